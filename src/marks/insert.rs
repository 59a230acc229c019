//! Things that cross Tera and Markdown as placeholders: numbers, figures and the frames around them.

use std::ops::Range;
use std::sync::{Arc, OnceLock, RwLock};

use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::counted::Counted;
use crate::facts::Fact;
use crate::facts::measurements::Measurements;
use crate::facts::node::Node;
use crate::facts::own_solver::Solution;
use crate::facts::phrase::{MISSING, Part, Phrase};
use crate::facts::printed::{NumberFormat, Printed};
use crate::figures::figure::Figure;
use crate::maths::syntax::literal::Literal;
use crate::spanish::digits::Style;
use crate::text::reserved::{self, PLACEHOLDER_BYTES, placeholders};

#[derive(Debug)]
pub enum Insert {
    Failed,
    Number(Printed),
    /// A number with no origin that Tera could not hold exactly, or that may need brackets.
    Typed(Literal),
    Phrase(Phrase),
    /// What a reference prints or leads to, which is known once every page has been read.
    Later(Arc<OnceLock<Phrase>>),
    /// A column of a table, until a template asks for its cells.
    Column(Arc<Measurements>),
    Drawing(Figure),
    /// A figure's first panel alone, as decoration: in the page, or linked as a file.
    Thumbnail {
        drawing: Arc<Insert>,
        file: Option<String>,
    },
    /// A tag that only Trebejo may write.
    Tag(String),
    /// Starts a numbered figure or table, or names a theorem.
    Numbered {
        kind: Counted,
        id: String,
        sortable: bool,
    },
    End,
}

impl Insert {
    pub fn numbers(&self) -> Vec<&Printed> {
        match self {
            Insert::Number(printed) => vec![printed],
            Insert::Phrase(phrase) => phrase.numbers(),
            Insert::Drawing(figure) => figure.phrases().flat_map(Phrase::numbers).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Insert::Number(printed) => printed.value().is_negative(),
            Insert::Typed(literal) => literal.value.is_negative(),
            _ => false,
        }
    }

    pub fn is_date(&self) -> bool {
        matches!(self, Insert::Phrase(Phrase(parts)) if matches!(parts[..], [Part::Date { .. }]))
    }

    pub fn is_fraction(&self) -> bool {
        matches!(self, Insert::Number(printed)
            if printed.form == NumberFormat::Fraction && !printed.value().is_integer())
    }

    pub fn figure(&self) -> Option<&Figure> {
        if let Insert::Drawing(figure) = self { Some(figure) } else { None }
    }

    pub fn phrase(&self) -> Option<Phrase> {
        match self {
            Insert::Number(printed) => Some(printed.clone().into()),
            Insert::Typed(literal) => Some(literal.shown().into()),
            Insert::Phrase(phrase) => Some(phrase.clone()),
            Insert::Later(known) if let Some(phrase) = known.get() => Some(phrase.clone()),
            Insert::Failed | Insert::Later(_) => Some(MISSING.to_string().into()),
            Insert::Tag(_) => Some(Phrase::default()),
            _ => None,
        }
    }
}

/// Lists the CSV data of a figure's drawings, each with the suffix of its file's name.
pub fn tables(drawings: &[Arc<Insert>]) -> impl Iterator<Item = (String, &str)> {
    let all = drawings.iter().filter_map(|drawing| drawing.figure()?.csv.as_deref());
    all.zip(1..)
        .map(|(csv, number)| (if number == 1 { ".csv".into() } else { format!(".{number}.csv") }, csv))
}

/// Placeholders from the first of these numbers up to the second stand for deferred entries.
const FIRST_DEFERRED: usize = 1 << 28;
const MAX_DEFERRED: usize = 0xfff0 << 15;

/// Many values, of which a page prints few. Each is made only when its placeholder is read.
#[derive(Clone)]
pub enum Deferred {
    Solution(Arc<Solution>),
    Column(Arc<Measurements>),
}

impl Deferred {
    fn size(&self) -> usize {
        match self {
            Deferred::Solution(solution) => solution.size(),
            Deferred::Column(list) => list.column.rows(),
        }
    }

    fn insert(&self, entry: usize) -> Option<Insert> {
        match self {
            Deferred::Solution(solution) => match solution.node(entry) {
                Node::Fact(fact) => Some(Insert::Number(fact.into())),
                _ => None,
            },
            Deferred::Column(list) => {
                list.number(entry).map(Insert::Number).or_else(|| list.label(entry).map(Insert::Phrase))
            }
        }
    }
}

pub struct Inserts {
    all: RwLock<Vec<Arc<Insert>>>,
    /// What is deferred, each with the number of its first placeholder.
    deferred: RwLock<Vec<(usize, Deferred)>>,
    /// Every fact that has been handed to a template, by name. A solution's facts are entered
    /// when they are first used.
    ledger: RwLock<FxHashMap<String, Arc<Fact>>>,
}

impl Default for Inserts {
    fn default() -> Inserts {
        Inserts {
            all: RwLock::new(vec![Arc::new(Insert::Failed)]),
            deferred: RwLock::default(),
            ledger: RwLock::default(),
        }
    }
}

impl Inserts {
    fn enter_facts(&self, insert: &Insert) {
        for Printed { fact, .. } in insert.numbers() {
            if self.fact(&fact.name).is_none() {
                self.ledger.write().unwrap().insert(fact.name.clone(), fact.clone());
            }
        }
    }

    pub fn placeholder(&self, insert: Insert) -> String {
        self.enter_facts(&insert);
        let mut all = self.all.write().unwrap();
        all.push(Arc::new(insert));
        reserved::placeholder(all.len() - 1)
    }

    /// Sets a placeholder aside for each entry, and returns the number of the first. It is `None` if they have run out.
    pub fn defer(&self, entries: Deferred) -> Option<usize> {
        let mut deferred = self.deferred.write().unwrap();
        let first = deferred.last().map_or(FIRST_DEFERRED, |(first, last)| first + last.size());
        if first + entries.size() > MAX_DEFERRED {
            return None;
        }
        deferred.push((first, entries));
        Some(first)
    }

    fn get(&self, number: usize) -> Option<Arc<Insert>> {
        if number < FIRST_DEFERRED {
            return self.all.read().unwrap().get(number).cloned();
        }
        let deferred = self.deferred.read().unwrap();
        let (first, entries) =
            deferred.get(deferred.partition_point(|(first, entries)| first + entries.size() <= number))?;
        let insert = entries.insert(number - first)?;
        self.enter_facts(&insert);
        Some(Arc::new(insert))
    }

    pub fn of_phrase(&self, phrase: impl Into<Phrase>) -> String {
        self.placeholder(Insert::Phrase(phrase.into()))
    }

    pub fn fact(&self, name: &str) -> Option<Arc<Fact>> {
        self.ledger.read().unwrap().get(name).cloned()
    }

    pub fn facts(&self) -> Vec<Arc<Fact>> {
        self.ledger.read().unwrap().values().cloned().collect()
    }

    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, Arc<Insert>)> {
        placeholders(text).filter_map(|(range, number)| Some((range, self.get(number)?)))
    }

    /// Gives the insert of a text that is exactly one placeholder.
    pub fn sole(&self, text: &str) -> Option<Arc<Insert>> {
        (text.len() == PLACEHOLDER_BYTES).then(|| self.find(text).next())?.map(|found| found.1)
    }

    /// Turns a text into a phrase, with numbers in place of its placeholders. Figures are dropped.
    pub fn phrase(&self, text: &str) -> Phrase {
        let (mut parts, mut done) = (Vec::new(), 0);
        for (range, insert) in self.find(text) {
            if done < range.start {
                parts.push(Part::Text(reserved::unquoted(&text[done..range.start]).into()));
            }
            parts.extend(insert.phrase().unwrap_or_default().0);
            done = range.end;
        }
        if done < text.len() {
            parts.push(Part::Text(reserved::unquoted(&text[done..]).into()));
        }
        Phrase(parts)
    }

    /// A text with its numbers written for a program: in an address, a script or an argument.
    pub fn for_machine(&self, text: &str) -> String {
        self.phrase(text).for_machine()
    }

    /// A text as a template's filters see it: plain numbers as Tera writes them, and the others
    /// as they are printed.
    pub fn for_template(&self, text: &str) -> String {
        self.phrase(text).spelt(&|printed| match printed.form {
            NumberFormat::Digits => printed.for_machine(),
            _ => printed.text(&Style::default(), "").unwrap_or_default(),
        })
    }
}
