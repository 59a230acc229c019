//! TOML, YAML and JSON, read into values that keep their places. No number passes through a float.

mod json;
mod toml;
mod yaml;

use std::ops::Range;
use std::sync::Arc;

use super::escapes;
use super::value::{Kind, Value};
use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::maths::number::exact::MAX_DIGITS;
use crate::maths::syntax::literal::Literal;

/// How deeply lists and tables may nest.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Toml,
    Yaml,
    Json,
}

impl Format {
    pub fn of(extension: &str) -> Option<Format> {
        match extension.to_lowercase().as_str() {
            "toml" => Some(Format::Toml),
            "yaml" | "yml" => Some(Format::Yaml),
            "json" => Some(Format::Json),
            _ => None,
        }
    }
}

/// The part of a file that is being read. Ranges count from its start.
struct Input<'a> {
    format: Format,
    source: &'a Arc<Source>,
    start: usize,
    text: &'a str,
    code: Code,
    faults: &'a mut Faults,
}

/// Parses a part of a file. What cannot be read becomes `Kind::Unreadable`, with a fault of `code`.
pub fn parse(
    format: Format,
    source: &Arc<Source>,
    part: Range<usize>,
    code: Code,
    faults: &mut Faults,
) -> Value {
    let mut input = Input { format, source, start: part.start, text: &source.text[part], code, faults };
    match format {
        Format::Toml => toml::parse(&mut input),
        Format::Yaml => yaml::parse(&mut input),
        Format::Json => json::parse(&mut input),
    }
}

impl Input<'_> {
    fn place(&self, range: &Range<usize>) -> Place {
        Place::new(self.source, self.start + range.start..self.start + range.end)
    }

    fn value(&self, kind: Kind, range: &Range<usize>) -> Value {
        Value { kind, place: self.place(range) }
    }

    fn refuse(&mut self, range: &Range<usize>, message: impl Into<String>, hint: Option<&str>) -> Value {
        let fault = Fault::at(self.code, self.place(range), message);
        self.faults.push(Fault { hint: hint.map(Into::into), ..fault });
        self.value(Kind::Unreadable, range)
    }

    fn backslash_hint(&self) -> &'static str {
        match self.format {
            Format::Json => "write each backslash twice",
            Format::Toml | Format::Yaml => "put a text that holds LaTeX between single quotes: '$\\beta$'",
        }
    }

    /// Reports a syntax error, with a hint at the usual causes that the parser does not know.
    fn refuse_syntax(&mut self, range: &Range<usize>, complaint: &str) -> Value {
        let line = self.place(range).whole_line().to_owned();
        let hint = if line.contains(['\u{a0}', '“', '”']) {
            Some("this line has a no-break space or curly quotes; retype them as plain ones")
        } else if line.contains('"') && line.contains('\\') {
            Some(self.backslash_hint())
        } else if self.format == Format::Yaml && (line.contains("{{") || line.matches(": ").count() > 1) {
            Some("put a text that holds `: ` or a tag between single quotes")
        } else {
            None
        };
        let format = ["TOML", "YAML", "JSON"][self.format as usize];
        self.refuse(range, format!("this is not valid {format}: {complaint}"), hint)
    }

    fn refuse_depth(&mut self, range: &Range<usize>) -> Value {
        self.refuse(range, format!("this nests too deeply; the limit is {MAX_DEPTH} levels"), None)
    }

    fn number(&mut self, written: &str, range: &Range<usize>) -> Value {
        match Literal::parse(written) {
            Some(literal) => self.value(Kind::Number(literal), range),
            None => self.refuse(
                range,
                format!("this is not a finite number of at most {MAX_DIGITS} digits"),
                None,
            ),
        }
    }

    fn text(&mut self, text: &str, range: &Range<usize>) -> Value {
        let written = self.text.get(range.clone()).unwrap_or_default();
        let has_escapes = written.starts_with('"') && written.contains('\\');
        match escapes::find(text) {
            Some(bad) if has_escapes => self.refuse(range, bad.to_string(), Some(self.backslash_hint())),
            _ => self.value(Kind::Text(text.into()), range),
        }
    }

    /// Checks a key like any text, since an escape could put a reserved character in it.
    fn key(&mut self, key: &str, range: &Range<usize>) -> String {
        self.text(key, range).as_text().unwrap_or_default().to_owned()
    }
}
