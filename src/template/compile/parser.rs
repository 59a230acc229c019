//! A cursor over the tokens of one tag.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::{Compiler, Problem};

/// Reads the tokens of a tag, or of one pair of brackets.
pub struct Parser<'p, 'c> {
    pub compiler: &'p mut Compiler<'c>,
    pub rest: &'p [Token<'p>],
    /// The last token taken, or at first the opening delimiter.
    pub last: Range<usize>,
    pub list_depth: usize,
}

impl<'p, 'c> Parser<'p, 'c> {
    pub fn new(
        compiler: &'p mut Compiler<'c>,
        tokens: &'p [Token<'p>],
        tag: &Range<usize>,
    ) -> Parser<'p, 'c> {
        Parser { compiler, rest: tokens, last: tag.start..tag.start + 2, list_depth: 0 }
    }

    pub fn sees(&self, text: &str) -> bool {
        self.rest.first().is_some_and(|token| token.is(text))
    }

    pub fn take(&mut self) -> Option<&'p Token<'p>> {
        let token = self.rest.split_off_first()?;
        self.last = token.range.clone();
        Some(token)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.sees(text) && self.take().is_some()
    }

    pub fn expected(&self, what: &str) -> Problem {
        match self.rest.first() {
            Some(token) => Problem::new(&token.range, format!("expected {what}, not `{}`", token.text)),
            None => Problem::new(&self.last, format!("expected {what} after this")),
        }
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Problem> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn finish(&self) -> Result<(), Problem> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// Takes the name of a variable, an argument or a filter.
    pub fn name(&mut self) -> Result<&'p Token<'p>, Problem> {
        match self.rest.first() {
            Some(token) if token.is_word() && token.text.is_ascii() => Ok(self.take().unwrap_or(token)),
            Some(token) if token.is_word() => Err(Problem::new(
                &token.range,
                "a name in a template is made of the letters a to z, digits and `_`",
            )),
            _ => Err(self.expected("a name")),
        }
    }

    /// Reads what is inside the brackets that come next, to its end.
    pub fn inside<T>(
        &mut self,
        bracket: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let Some(group @ Token { kind: Kind::Group(inside), .. }) =
            self.rest.first().filter(|token| token.is(bracket))
        else {
            return Err(self.expected(&format!("`{bracket}`")));
        };
        let after = std::mem::replace(&mut self.rest, inside);
        self.last = group.range.start..group.range.start + 1;
        let read = read(self)?;
        self.finish()?;
        (self.rest, self.last) = (&after[1..], group.range.clone());
        Ok(read)
    }

    /// Reads items between commas, to the end of their brackets.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let mut items = Vec::new();
        while !self.rest.is_empty() {
            items.push(item(self)?);
            if !self.rest.is_empty() {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// The argument that says where a call is, from `start` to the last token taken.
    pub fn at(&self, start: usize) -> String {
        self.compiler.at(&(start..self.last.end))
    }

    pub fn next_start(&self) -> usize {
        self.rest.first().map_or(self.last.end, |token| token.range.start)
    }
}
