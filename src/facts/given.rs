//! Numbers taken from a source instead of computed.

use std::sync::Arc;

use super::measurements::{Declaration, Tables};
use super::node::Node;
use super::phrase::{Part, Phrase};
use super::printed::{NumberFormat, Printed};
use super::{Fact, Origin};
use crate::diagnostic::{Code, Faults, Refusal};
use crate::formula::Typesetter;
use crate::maths::number::exact::Rational;
use crate::maths::syntax::literal::Literal;
use crate::maths::syntax::numerals::{self, Dialect};
use crate::source::bibliography::Citable;
use crate::source::table;
use crate::source::value::{Entry, Kind, Value};

/// The origin of a number from a source. `code` is the fault code for the place that declares it.
pub fn origin(
    source: Option<&str>,
    url: Option<&str>,
    citable: &Citable,
    code: Code,
) -> Result<Arc<Origin>, Refusal> {
    let Some(source) = source.map(str::trim).filter(|source| !source.is_empty()) else {
        return Err(Refusal::new(code, "a given number needs a `source`, which the reader is shown"));
    };
    if url.is_some_and(|url| !url.starts_with("https://") && !url.starts_with("http://")) {
        return Err(Refusal::new(code, "a source's `url` starts with https:// or http://"));
    }
    let bracketed = source.strip_prefix("[@").and_then(|cited| cited.strip_suffix(']'));
    if let Some(cited) = bracketed.or(source.strip_prefix('@')).filter(|_| !citable.is_empty()) {
        let (key, place) =
            cited.split_once(',').map_or((cited, String::new()), |(key, place)| (key, format!(",{place}")));
        let entry = citable.find(key.trim()).map_err(|message| Refusal::new(Code::BrokenLink, message))?;
        let work = entry.cite().map_err(|fault| {
            Refusal::new(Code::Data, format!("{}:{}: {}", fault.file, fault.line(), fault.message))
        })?;
        let source =
            Typesetter::default().plain_text(&work.entry("").concat()).trim_end_matches('.').to_owned()
                + &place;
        return Ok(Arc::new(Origin::Given { source, url: url.map(Into::into).or(work.link.clone()) }));
    }
    Ok(Arc::new(Origin::Given { source: source.into(), url: url.map(Into::into) }))
}

/// What is needed to turn one declared value into a given fact.
pub struct Giving<'a> {
    pub name: &'a str,
    pub origin: Arc<Origin>,
    pub dialect: Dialect,
    pub code: Code,
}

impl Giving<'_> {
    fn fact(&self, name: String, value: Rational) -> Arc<Fact> {
        Fact::number(name, "Dato tomado de una fuente".into(), value, self.origin.clone())
    }

    pub fn number(&self, literal: &Literal) -> Result<Node, Refusal> {
        let point_is_decimal = matches!(self.dialect, Dialect::Site { decimal: '.', .. });
        match literal.ambiguous() {
            Some(ambiguous) if !point_is_decimal => Err(Refusal::new(self.code, ambiguous.to_string())),
            _ => Ok(Node::Fact(self.fact(self.name.into(), literal.value.clone()))),
        }
    }

    /// Reads a text such as "10×8", making each number in it a given fact.
    pub fn text(&self, text: &str) -> Result<Node, Refusal> {
        let text = text.trim();
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Err(self.neither(&format!("«{text}»")));
        }
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let numeral = &rest[start..start + numerals::length(&rest[start..])];
            let Some(reading) = numerals::readings(numeral, self.dialect).pop() else {
                let message = format!("«{numeral}» is not a number in this site's style");
                return Err(Refusal::new(self.code, message)
                    .hint("write it without quotes or groups, as in 25000 or 2.5"));
            };
            let is_padded = numeral.starts_with('0') && reading.last_place == 0;
            if numeral == text && reading.last_place == 0 && !is_padded {
                return Ok(Node::Fact(self.fact(self.name.into(), reading.value)));
            }
            parts.push(Part::Text(rest[..start].into()));
            parts.push(Part::Number(Printed {
                fact: self.fact(format!("{}.{}", self.name, parts.len() / 2), reading.value),
                form: if is_padded {
                    NumberFormat::Ungrouped { width: numeral.len() }
                } else {
                    NumberFormat::Digits
                },
                rounding: Some(reading.last_place).filter(|&place| place < 0),
            }));
            rest = &rest[start + numeral.len()..];
        }
        parts.push(Part::Text(rest.into()));
        Ok(Node::Phrase(Phrase(parts)))
    }

    pub fn neither(&self, found: &str) -> Refusal {
        Refusal::new(
            self.code,
            format!("a given value is a number, or a text with digits such as \"10×8\", not {found}"),
        )
    }
}

/// `source` and `url` hold for the table that they are in, and for those inside it.
#[derive(Clone, Copy, Default)]
struct Citation<'a> {
    source: Option<&'a str>,
    url: Option<&'a str>,
}

impl<'a> Citation<'a> {
    fn within(self, table: &'a [Entry]) -> Citation<'a> {
        let text =
            |key: &str| table.iter().find(|entry| entry.key == key).and_then(|entry| entry.value.as_text());
        if text("source").is_some() { Citation { source: text("source"), url: text("url") } } else { self }
    }
}

/// Reads `given` tables.
pub struct Declarations<'a> {
    pub dialect: Dialect,
    pub code: Code,
    /// The site's CSV files, and the folder where they are looked for besides `content`.
    pub tables: &'a Tables,
    pub folder: &'a str,
    pub citable: &'a Citable,
    pub faults: &'a mut Faults,
}

impl Declarations<'_> {
    /// Reads a table of given values. The names of their facts start with `prefix`.
    pub fn read<'t>(&mut self, prefix: &str, table: &'t [Entry]) -> Vec<(&'t Entry, Node)> {
        self.members(prefix, table, Citation::default())
    }

    fn members<'t>(
        &mut self,
        name: &str,
        table: &'t [Entry],
        inherited: Citation<'t>,
    ) -> Vec<(&'t Entry, Node)> {
        let citation = inherited.within(table);
        let mut members = Vec::new();
        for entry in table.iter().filter(|entry| entry.key != "source" && entry.key != "url") {
            let name = if entry.key == "value" { name.to_owned() } else { format!("{name}.{}", entry.key) };
            members.push((entry, self.member(&name, entry, citation)));
        }
        members
    }

    fn member<'t>(&mut self, name: &str, entry: &'t Entry, citation: Citation<'t>) -> Node {
        if let Some(file) = entry.value.get("file").filter(|file| file.as_text().is_some_and(table::is_table))
        {
            let (citation, folder, code) = (citation.within(entry.value.entries()), self.folder, self.code);
            let declared = origin(citation.source, citation.url, self.citable, code)
                .map(|origin| Declaration { name, settings: &entry.value, file, folder, origin, code });
            let declared = declared.map_err(|refusal| self.faults.push(refusal.at(file.place.clone())));
            let Some(columns) = declared.ok().and_then(|declared| self.tables.read(&declared, self.faults))
            else {
                return Node::Failed;
            };
            return Node::Group(columns.into_iter().map(|(name, list)| (name, Node::Column(list))).collect());
        }
        if let Kind::Table(inner) = &entry.value.kind {
            return match self.members(name, inner, citation).as_slice() {
                [(only, node)] if only.key == "value" => node.clone(),
                several => Node::Group(
                    several.iter().map(|(entry, node)| (entry.key.clone(), node.clone())).collect(),
                ),
            };
        }
        let given = match origin(citation.source, citation.url, self.citable, self.code) {
            Ok(origin) => {
                let giving = Giving { name, origin, dialect: self.dialect, code: self.code };
                give(&giving, &entry.value).map_err(|refusal| refusal.at(entry.value.place.clone()))
            }
            Err(refusal) => Err(refusal.at(entry.place.clone())),
        };
        given.unwrap_or_else(|fault| {
            self.faults.push(fault);
            Node::Failed
        })
    }
}

fn give(giving: &Giving, value: &Value) -> Result<Node, Refusal> {
    match &value.kind {
        Kind::Number(literal) => giving.number(literal),
        Kind::Text(text) => giving.text(text),
        Kind::Unreadable => Ok(Node::Failed),
        _ => Err(giving.neither(value.sort())),
    }
}
