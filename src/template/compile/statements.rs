//! What stands between `{%` and `%}`. Blocks are matched here, so that a bad one hides no other fault.

use std::ops::Range;

use super::parser::Parser;
use super::tokens::Token;
use super::{Compiler, Open, Problem, Unit};
use crate::diagnostic::unknown;
use crate::text::reserved::FAILED;

const BLOCKS: [&str; 6] = ["if", "for", "set", "filter", "block", "component"];
const OTHERS: [&str; 9] =
    ["elif", "else", "set_global", "include", "extends", "break", "continue", "raw", "endraw"];

/// Gives the closing tag of a block as its author writes it, or `None` if the statement opens no block.
fn closer_of(tokens: &[Token]) -> Option<String> {
    match tokens[0].text {
        "<" => {
            let dots = tokens.iter().skip(2).step_by(2).take_while(|token| token.is(".")).count();
            Some(format!(
                "</{}>",
                tokens.iter().skip(1).take(1 + 2 * dots).map(|token| token.text).collect::<String>()
            ))
        }
        "set" | "set_global" => tokens.get(2).is_none_or(|sign| sign.is("|")).then(|| "endset".into()),
        keyword => BLOCKS.contains(&keyword).then(|| format!("end{keyword}")),
    }
}

impl Compiler<'_> {
    pub(super) fn statement(&mut self, tokens: &[Token], tag: &Range<usize>) {
        let keyword = tokens[0].text;
        if keyword == "</" {
            return self.close(&tokens.iter().map(|token| token.text).collect::<String>(), tag);
        }
        if keyword.strip_prefix("end").is_some_and(|block| BLOCKS.contains(&block)) {
            return self.close(keyword, tag);
        }
        let (start, depth) = (self.text.len(), self.open.len());
        let mut parser = Parser::new(self, tokens, tag);
        let compiled = parser.statement(tag).and_then(|statements| parser.finish().map(|()| statements));
        let is_sound = compiled.is_ok();
        let statements = compiled.unwrap_or_else(|problem| {
            self.problems.push(problem);
            stand_in(tokens)
        });
        let placing = self.placing(tag).filter(|_| keyword == "<" && is_sound);
        if let Some(closer) = closer_of(tokens) {
            let closing_code = match statements.first().and_then(|opening| opening.strip_prefix('<')) {
                Some(call) => Some(format!("</{}>", call.split(' ').next().unwrap_or_default())),
                None => statements.first().map(|_| closer.clone()),
            };
            // A layout that extends another can hold nothing outside its blocks, so a bad block there is
            // dropped.
            let is_dropped = !is_sound && (keyword == "component" || (depth == 0 && self.parent.is_some()));
            let dropped_from = is_dropped.then_some(start);
            self.open.push(Open {
                closer,
                closing_code,
                tag: tag.clone(),
                dropped_from,
                has_else: false,
                is_placed: placing.is_some(),
            });
        }
        if keyword == "<" || keyword == "include" {
            // What an embedded template writes is put down to the tag that calls it.
            self.write_mark(tag);
        }
        if let Some(filter) = placing {
            self.write_statement(&format!("filter {filter}"), tag);
        }
        for statement in statements {
            self.write_statement(&statement, tag);
        }
    }

    fn close(&mut self, closer: &str, tag: &Range<usize>) {
        let Some(depth) = self.open.iter().rposition(|open| open.closer == closer) else {
            let awaited =
                self.open.last().map(|open| format!("; the open block ends with `{}`", open.closer));
            return self.problems.push(Problem::new(
                tag,
                format!("`{closer}` closes nothing{}", awaited.unwrap_or_default()),
            ));
        };
        self.close_unclosed(depth + 1);
        self.close_last(tag);
    }

    /// Closes the blocks past a depth, each of which is a fault.
    pub(super) fn close_unclosed(&mut self, depth: usize) {
        while let Some(open) = self.open.get(depth..).and_then(<[Open]>::last) {
            let tag = open.tag.clone();
            self.problems
                .push(Problem::new(&tag, format!("this is never closed with `{{% {} %}}`", open.closer)));
            self.close_last(&tag);
        }
    }

    fn close_last(&mut self, tag: &Range<usize>) {
        let Some(open) = self.open.pop() else { return };
        if let Some(start) = open.dropped_from {
            self.text.truncate(start);
            self.map.truncate(start);
        } else if let Some(code) = open.closing_code {
            self.write_statement(&code, tag);
            if open.is_placed {
                self.write_statement("endfilter", tag);
            }
        }
    }
}

/// Gives the statements that replace a bad one. If there are none, its body is left where it stands.
fn stand_in(tokens: &[Token]) -> Vec<String> {
    let name = tokens.get(1).filter(|name| name.is_word() && name.text.is_ascii());
    match (tokens[0].text, name, closer_of(tokens)) {
        ("if", ..) => vec!["if true".into()],
        ("for", name, _) => vec![format!("for {} in [\"{FAILED}\"]", name.map_or("_item", |name| name.text))],
        (keyword @ ("set" | "set_global"), Some(name), None) => {
            vec![format!("{keyword} {} = \"{FAILED}\"", name.text)]
        }
        _ => Vec::new(),
    }
}

impl Parser<'_, '_> {
    /// Compiles one statement into one or more of Tera's.
    fn statement(&mut self, tag: &Range<usize>) -> Result<Vec<String>, Problem> {
        if self.sees("<") {
            let call = self.component_call()?;
            self.expect(">")?;
            return Ok(vec![format!("{call} >")]);
        }
        let keyword = self.name()?;
        let code = match keyword.text {
            "if" => format!("if {} | weigh", self.expression()?),
            "elif" | "else" => self.branch(keyword)?,
            "for" => format!("for {}", self.iteration(Self::expression)?),
            "set" | "set_global" => format!("{} {}", keyword.text, self.assignment()?),
            "filter" => format!("filter {} | emit({})", self.filters()?, self.compiler.at(tag)),
            "component" if self.compiler.open.is_empty() => return self.definition(),
            "component" => {
                return Err(Problem::new(&keyword.range, "a component is defined outside any other block"));
            }
            "block" | "extends" if matches!(self.compiler.unit, Unit::Page(_)) => {
                let message = format!(
                    "`{}` belongs in a layout; a page chooses its own with `template` in its front matter",
                    keyword.text
                );
                return Err(Problem::new(&keyword.range, message));
            }
            "block" => format!("block {}", self.block_name()?),
            "include" => format!("include {}", self.template_name()?),
            "extends" => {
                let parent = self.template_name()?;
                self.compiler.parent = Some(parent[1..parent.len() - 1].to_owned());
                format!("extends {parent}")
            }
            "break" | "continue" if self.compiler.is_in_loop() => keyword.text.into(),
            "break" | "continue" => {
                return Err(Problem::new(&keyword.range, format!("`{}` belongs in a loop", keyword.text)));
            }
            other => {
                let ends = BLOCKS.map(|block| format!("end{block}"));
                let known = BLOCKS.into_iter().chain(OTHERS).chain(ends.iter().map(String::as_str));
                return Err(Problem::new(&keyword.range, unknown("statement", other, known)));
            }
        };
        Ok(vec![code])
    }

    fn branch(&mut self, keyword: &Token) -> Result<String, Problem> {
        let is_else = keyword.is("else");
        match self.compiler.open.last_mut() {
            Some(open)
                if !open.has_else && (open.closer == "endif" || (is_else && open.closer == "endfor")) =>
            {
                open.has_else = is_else;
            }
            _ => {
                return Err(Problem::new(
                    &keyword.range,
                    format!("this `{}` belongs to no `if`", keyword.text),
                ));
            }
        }
        Ok(if is_else { "else".into() } else { format!("elif {} | weigh", self.or_failed(Self::expression)) })
    }

    fn assignment(&mut self) -> Result<String, Problem> {
        let name = self.name()?.text;
        self.compiler.variables.push(name.into());
        if self.rest.is_empty() {
            return Ok(name.into());
        }
        if self.eat("|") {
            return Ok(format!("{name} | {}", self.filters()?));
        }
        self.expect("=")?;
        Ok(format!("{name} = {}", self.expression()?))
    }

    fn filters(&mut self) -> Result<String, Problem> {
        let mut filters = vec![self.filter()?];
        while self.eat("|") {
            filters.push(self.filter()?);
        }
        Ok(filters.join(" | "))
    }

    fn block_name(&mut self) -> Result<&str, Problem> {
        let name = self.name()?;
        if let Some(parent) = self.compiler.parent.as_ref().filter(|_| self.compiler.open.is_empty()) {
            let known = self.compiler.outlines.blocks_of(parent);
            if !known.contains(name.text) {
                return Err(Problem::new(
                    &name.range,
                    unknown(&format!("block of `{parent}`"), name.text, known),
                ));
            }
        }
        Ok(name.text)
    }

    /// Reads a template's name, and gives it with its quotes.
    fn template_name(&mut self) -> Result<String, Problem> {
        let quoted = self.text()?;
        let (name, outlines) = (&quoted[1..quoted.len() - 1], self.compiler.outlines);
        if !outlines.templates.contains_key(name) {
            return Err(Problem::new(&self.last, unknown("template", name, outlines.templates.keys())));
        }
        match self.compiler.unit {
            Unit::Template(own) if outlines.leads_to(name, own) => {
                Err(Problem::new(&self.last, format!("`{name}` leads back to this template, in a circle")))
            }
            _ => Ok(quoted),
        }
    }
}
