//! Compiles one of Tera's expressions into another, in which every operation is a call of ours.
//!
//! The grammar and the precedences are Tera's, but that `~` binds less tightly than arithmetic. Tera refuses
//! every expression in which that would matter.

use std::fmt::Write;
use std::ops::Range;

use super::Problem;
use super::parser::Parser;
use super::tokens::{Kind, Token};
use crate::diagnostic::unknown;
use crate::template::run;

const TERNARY: u8 = 0;
const NOT: u8 = 5;
const TEST: u8 = 5;
const PIPE: u8 = 17;
const NEGATION: u8 = 20;
const CONSTANTS: [&str; 7] = ["true", "false", "True", "False", "none", "None", "null"];
const KEYWORDS: [&str; 8] = ["and", "or", "not", "is", "in", "if", "else", "for"];
const LOOP_FIELDS: [&str; 5] = ["index", "index0", "first", "last", "length"];

/// How tightly an operator binds what is on its left and on its right.
fn strength(sign: &str) -> Option<(u8, u8)> {
    Some(match sign {
        "in" | "not in" => (5, 6),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => (7, 8),
        "~" => (9, 10),
        "+" | "-" => (11, 12),
        "*" | "/" | "//" | "%" => (13, 14),
        "**" => (16, 15),
        _ => return None,
    })
}

/// An operand, kept open for the members that may follow it. Its code can always be followed by a filter.
struct Path {
    /// This names the variable that the path starts from, if there is one.
    name: String,
    root: String,
    keys: Vec<String>,
    /// If this is set, a missing member is not a fault.
    is_optional: bool,
    range: Range<usize>,
}

impl Path {
    fn of(code: String, range: Range<usize>) -> Path {
        Path { name: String::new(), root: code, keys: Vec::new(), is_optional: false, range }
    }
}

impl Parser<'_, '_> {
    pub fn expression(&mut self) -> Result<String, Problem> {
        self.binding(TERNARY)
    }

    /// Compiles an expression that stops before `if`.
    pub fn operand_of_if(&mut self) -> Result<String, Problem> {
        self.binding(TERNARY + 1)
    }

    fn binding(&mut self, weakest: u8) -> Result<String, Problem> {
        let path = self.open_expression(weakest)?;
        Ok(self.close(path))
    }

    fn close(&self, Path { name, root, keys, is_optional, range }: Path) -> String {
        if name.is_empty() && keys.is_empty() {
            return root;
        }
        let mut code = format!("lookup({}, _name=\"{name}\", root={root}", self.compiler.at(&range));
        for (index, key) in keys.iter().enumerate() {
            let _ = write!(code, ", key{index}={key}");
        }
        code + if is_optional { ", optional=true)" } else { ")" }
    }

    fn open_expression(&mut self, weakest: u8) -> Result<Path, Problem> {
        let start = self.next_start();
        let mut left = self.operand()?;
        while let Some(token) = self.rest.first() {
            let sign = if token.is("not") { "not in" } else { token.text };
            let code = match (sign, strength(sign)) {
                ("." | "?." | "[" | "?", _) => {
                    left = self.member(left)?;
                    continue;
                }
                ("|", _) if PIPE >= weakest => self.piped(left)?,
                ("is", _) if TEST >= weakest => self.test(left)?,
                ("or", _) if weakest <= 1 => self.chain(left, "or", 2)?,
                ("and", _) if weakest <= 3 => self.chain(left, "and", 4)?,
                ("if", _) if weakest == TERNARY => self.ternary(left)?,
                (_, Some((on_left, on_right))) if on_left >= weakest => {
                    sign.split(' ').try_for_each(|word| self.expect(word))?;
                    let (left, right) = (self.close(left), self.binding(on_right)?);
                    format!("{left} | operate({}, _name=\"{sign}\", with={right})", self.at(start))
                }
                _ => break,
            };
            left = Path::of(code, start..self.last.end);
        }
        Ok(left)
    }

    fn chain(&mut self, first: Path, keyword: &str, strength: u8) -> Result<String, Problem> {
        let mut code = format!("({} | weigh", self.close(first));
        while self.eat(keyword) {
            let _ = write!(code, " {keyword} {} | weigh", self.binding(strength)?);
        }
        Ok(code + ") | last_weighed")
    }

    fn ternary(&mut self, when_true: Path) -> Result<String, Problem> {
        self.expect("if")?;
        let condition = self.expression()?;
        self.expect("else")?;
        Ok(format!("({} if {condition} | weigh else {})", self.close(when_true), self.expression()?))
    }

    fn piped(&mut self, mut input: Path) -> Result<String, Problem> {
        self.expect("|")?;
        input.is_optional |= self.sees("default");
        Ok(format!("{} | {}", self.close(input), self.filter()?))
    }

    /// Compiles a filter's name and arguments.
    pub fn filter(&mut self) -> Result<String, Problem> {
        self.call("apply_filter", "filter", run::filter_names, "")
    }

    fn test(&mut self, mut input: Path) -> Result<String, Problem> {
        self.expect("is")?;
        let negation = if self.eat("not") { ", _negated=true" } else { "" };
        input.is_optional |= self.sees("defined") || self.sees("undefined");
        Ok(format!(
            "{} | {}",
            self.close(input),
            self.call("apply_test", "test", || run::TEST_NAMES.into_iter(), negation)?
        ))
    }

    /// Compiles a name among those `known`, with its arguments, into a call of `hook`.
    fn call<K: Iterator<Item = &'static str>>(
        &mut self,
        hook: &str,
        what: &str,
        known: impl Fn() -> K,
        more: &str,
    ) -> Result<String, Problem> {
        let name = self.name()?;
        let mut arguments = String::new();
        if self.sees("(") {
            arguments = self.inside("(", Self::arguments)?;
        }
        if !known().any(|known| known == name.text) {
            self.compiler.problems.push(Problem::new(&name.range, unknown(what, name.text, known())));
            return Ok(if what == "function" { super::failed_code() } else { "fail".into() });
        }
        Ok(format!("{hook}({}, _name=\"{}\"{more}{arguments})", self.at(name.range.start), name.text))
    }

    fn arguments(&mut self) -> Result<String, Problem> {
        let mut names = Vec::new();
        let arguments = self.separated(|parser| {
            if !parser.rest.get(1).is_some_and(|sign| sign.is("=")) {
                return Err(parser.expected("an argument with its name, as in `decimals=2`"));
            }
            let name = parser.name()?;
            if names.contains(&name.text) || name.text.starts_with('_') {
                return Err(Problem::new(
                    &name.range,
                    format!("the argument `{}` is given twice, or is not allowed", name.text),
                ));
            }
            names.push(name.text);
            parser.expect("=")?;
            Ok(format!(", {}={}", name.text, parser.expression()?))
        })?;
        Ok(arguments.concat())
    }

    /// Compiles `.name`, `[key]` or `[start:end]`, each of which may follow a `?`.
    fn member(&mut self, mut path: Path) -> Result<Path, Problem> {
        path.is_optional |= self.sees("?.") || self.eat("?");
        if self.eat(".") || self.eat("?.") {
            let member = self
                .rest
                .first()
                .filter(|token| token.is_word())
                .ok_or_else(|| self.expected("a member's name"))?;
            self.take();
            path.keys.push(format!("\"{}\"", member.text));
        } else {
            let mut parts = self.inside("[", Self::subscript)?;
            if parts.len() > 1 {
                let (start, optional) =
                    (path.range.start, if path.is_optional { ", optional=true" } else { "" });
                let mut code = format!("{} | slice({}{optional}", self.close(path), self.at(start));
                for (name, bound) in ["start", "end", "step"].into_iter().zip(parts) {
                    let _ = write!(code, ", {name}={}", bound.as_deref().unwrap_or("none"));
                }
                return Ok(Path::of(code + ")", start..self.last.end));
            }
            path.keys.push(
                parts.pop().flatten().ok_or_else(|| Problem::new(&self.last, "these brackets are empty"))?,
            );
        }
        path.range.end = self.last.end;
        Ok(path)
    }

    /// Reads one to three parts between colons, any of which may be left out.
    fn subscript(&mut self) -> Result<Vec<Option<String>>, Problem> {
        let mut parts = Vec::new();
        loop {
            parts.push(if self.rest.is_empty() || self.sees(":") { None } else { Some(self.expression()?) });
            if parts.len() == 3 || !self.eat(":") {
                return Ok(parts);
            }
        }
    }

    fn operand(&mut self) -> Result<Path, Problem> {
        let Some(token) = self.rest.first() else { return Err(self.expected("a value")) };
        let (start, next) = (token.range.start, self.rest.get(1));
        let code = match (&token.kind, token.text) {
            (Kind::Group(_), "(") => return self.inside("(", |parser| parser.open_expression(TERNARY)),
            (Kind::Group(_), "[") => self.list()?,
            (Kind::Group(_), _) => {
                format!("{{{}}}", self.inside("{", |parser| parser.separated(Self::entry))?.join(", "))
            }
            (Kind::Number, _) => self.number("")?,
            (Kind::Text, _) => self.text()?,
            (Kind::Sign, "<") => format!("({} />)", self.inline_component()?),
            (Kind::Sign, "-") => {
                self.take();
                match next {
                    Some(Token { kind: Kind::Number, .. }) => self.number("-")?,
                    _ => format!("{} | negate({})", self.binding(NEGATION)?, self.at(start)),
                }
            }
            (Kind::Word, "not") => {
                self.take();
                format!("(not {} | weigh)", self.binding(NOT)?)
            }
            (Kind::Word, constant) if CONSTANTS.contains(&constant) => self.name()?.text.into(),
            (Kind::Word, name) if !KEYWORDS.contains(&name) => return self.named(),
            _ => return Err(self.expected("a value")),
        };
        Ok(Path::of(code, start..self.last.end))
    }

    /// Compiles a variable, a field of `loop`, or a call.
    fn named(&mut self) -> Result<Path, Problem> {
        let (start, subjects) = (self.next_start(), self.compiler.resources.subjects);
        let is_call = self.rest.get(1).is_some_and(|next| next.is("("));
        let code = if is_call && self.eat("super") {
            self.inside("(", |_| Ok("super()".to_owned()))?
        } else if is_call {
            self.call("call_function", "function", || run::function_names(subjects), "")?
        } else if self.compiler.is_in_loop() && self.eat("loop") {
            self.expect(".")?;
            let field = self.name()?;
            if !LOOP_FIELDS.contains(&field.text) {
                return Err(Problem::new(&field.range, unknown("field of `loop`", field.text, LOOP_FIELDS)));
            }
            format!("loop.{}", field.text)
        } else {
            let name = self.name()?;
            return Ok(Path { name: name.text.into(), ..Path::of(name.text.into(), name.range.clone()) });
        };
        Ok(Path::of(code, start..self.last.end))
    }

    /// Compiles the `NAMES in ITEMS` of a loop or a comprehension.
    pub fn iteration(&mut self, items: fn(&mut Self) -> Result<String, Problem>) -> Result<String, Problem> {
        let mut names = vec![self.name()?.text];
        if self.eat(",") {
            names.push(self.name()?.text);
        }
        self.compiler.variables.extend(names.iter().map(|name| name.to_string()));
        self.expect("in")?;
        let start = self.next_start();
        let items = self.or_failed(items);
        let pairs = if names.len() == 2 { ", pairs=true" } else { "" };
        Ok(format!("{} in {items} | each({}{pairs})", names.join(", "), self.at(start)))
    }

    /// A bad expression is reported and stands as a failed value, so that the statement around it still
    /// holds.
    pub fn or_failed(&mut self, read: fn(&mut Self) -> Result<String, Problem>) -> String {
        read(self).unwrap_or_else(|problem| {
            self.compiler.problems.push(problem);
            self.rest = &[];
            super::failed_code()
        })
    }
}
