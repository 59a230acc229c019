//! Numbers, texts, lists and groups, as they are written in a tag.

use std::fmt::Write;

use super::Problem;
use super::parser::Parser;
use super::tokens::Kind;
use crate::marks::insert::Insert;
use crate::maths::syntax::literal::Literal;
use crate::source::escapes;

/// Tera's limit on list literals.
const MAX_LIST_DEPTH: usize = 2;

impl Parser<'_, '_> {
    /// Compiles a number. A decimal becomes a placeholder, because Tera would read it as a float.
    pub fn number(&mut self, sign: &str) -> Result<String, Problem> {
        let written = format!("{sign}{}", self.take().map_or("", |token| token.text));
        let literal = Literal::parse(&written)
            .ok_or_else(|| Problem::new(&self.last, "this is not a number such as 12 or 0.5"))?;
        Ok(match written.parse::<i64>() {
            Ok(whole) if whole > i64::MIN => format!("({whole})"),
            _ => format!(
                "\"{}\"",
                self.compiler.resources.registry.inserts.placeholder(Insert::Typed(literal))
            ),
        })
    }

    pub fn text(&mut self) -> Result<String, Problem> {
        const HINT: &str = "write each backslash twice";
        let Some(token) = self.rest.first().filter(|token| matches!(token.kind, Kind::Text)) else {
            return Err(self.expected("a text in quotes"));
        };
        self.take();
        let (mut decoded, mut letters) = (String::new(), token.text.chars());
        while let Some(letter) = letters.next() {
            decoded.push(match (letter, if letter == '\\' { letters.next() } else { None }) {
                (_, None) => letter,
                (_, Some(same @ ('"' | '\'' | '/' | '\\'))) => same,
                (_, Some('n')) => '\n',
                (_, Some('t')) => '\t',
                (_, Some('r')) => '\r',
                (_, Some(other)) => {
                    return Err(Problem::new(&token.range, format!("`\\{other}` is no escape; {HINT}")));
                }
            });
        }
        match escapes::find(&decoded) {
            Some(bad) if token.text.contains('\\') => {
                Err(Problem::new(&token.range, format!("{bad}; {HINT}")))
            }
            _ => Ok(token.text.into()),
        }
    }

    pub fn list(&mut self) -> Result<String, Problem> {
        self.list_depth += 1;
        if self.list_depth > MAX_LIST_DEPTH {
            let message = format!(
                "lists nest too deeply in this tag; the limit is {MAX_LIST_DEPTH} levels, so name an inner \
                 one with `set`"
            );
            return Err(Problem::new(&self.rest[0].range, message));
        }
        let items = self.inside("[", |parser| parser.separated(Self::item))?;
        self.list_depth -= 1;
        Ok(format!("[{}]", items.join(", ")))
    }

    pub fn spread(&mut self, into_group: bool) -> Result<String, Problem> {
        let start = self.next_start();
        self.expect("...")?;
        let code = self.expression()?;
        Ok(format!("...{code} | spread({}{})", self.at(start), if into_group { ", group=true" } else { "" }))
    }

    fn item(&mut self) -> Result<String, Problem> {
        if self.sees("...") {
            return self.spread(false);
        }
        let mut code = self.expression()?;
        if self.eat("for") {
            self.list_depth -= 1;
            let _ = write!(code, " for {}", self.iteration(Self::operand_of_if)?);
            if self.eat("if") {
                let _ = write!(code, " if {} | weigh", self.operand_of_if()?);
            }
            self.list_depth += 1;
            self.finish()?;
        }
        Ok(code)
    }

    pub fn entry(&mut self) -> Result<String, Problem> {
        let key = match self.rest.first() {
            Some(token) if token.is("...") => return self.spread(true),
            Some(token) if token.text.parse::<i64>().is_ok() || token.text.parse::<bool>().is_ok() => {
                self.take().unwrap_or(token).text.to_owned()
            }
            _ => self.text()?,
        };
        self.expect(":")?;
        Ok(format!("{key}: {}", self.expression()?))
    }
}
