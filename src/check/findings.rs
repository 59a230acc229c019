//! What reading a finished file finds.

use std::ops::Range;

use super::links::Links;
use crate::diagnostic::{Code, Fault, Place, Refusal, Severity, WrongNumber};
use crate::facts::phrase::Notation;
use crate::maths::syntax::reason::Reason;
use crate::passages::Excerpt;
use crate::statements::method::Method;
use crate::statements::verdict::{Extent, Tally, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Computed(String),
    Checked,
    /// It says again a result that was checked.
    Repeated,
    Given(String),
    Chosen,
    /// It is given by an exercise or by a «sea», and so is chosen.
    Datum,
    Unproved,
    Notation(Notation),
    /// The number has a fault.
    Refused,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub kind: Kind,
    pub text: String,
    /// Its place in the file.
    pub raw: Range<usize>,
    pub anchor: String,
    pub slot: Option<Slot>,
    /// The words around it, for a number that has no fact to describe it.
    pub context: String,
}

/// Which of a file's insertions is kept for naming an element's row on the page of numbers.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub struct Heading {
    /// Its place in the file.
    pub at: usize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub at: Excerpt,
    pub refusal: Refusal,
    pub severity: Severity,
    /// The definitions and conditions that a statement fails with.
    pub premises: Vec<Excerpt>,
    pub wrong_number: Option<Box<WrongNumber>>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub condition: String,
    /// The condition in Spanish, with its values.
    pub explanation: String,
    pub raw: Range<usize>,
    pub slot: Option<Slot>,
    pub text: String,
    pub anchor: String,
}

#[derive(Clone, Debug)]
pub enum Shown {
    Text,
    /// Its MathML.
    Formula(String),
}

/// A statement in prose, or all those of one formula.
#[derive(Clone, Debug)]
pub struct Stated {
    pub raw: Range<usize>,
    pub anchor: String,
    pub verdicts: Vec<Verdict>,
    /// How those of its links were tested that were not in the usual way.
    pub methods: Vec<Method>,
    /// For a scene's claim, how it was tested.
    pub account: Option<String>,
    pub text: String,
    /// How to list it.
    pub shown: Shown,
    pub slot: Option<Slot>,
}

impl Stated {
    pub fn extent(&self) -> Extent {
        Extent::of(self.verdicts.iter())
    }

    /// Why links were not checked, once each.
    pub fn reasons(&self) -> Vec<Reason> {
        let mut reasons: Vec<Reason> = Vec::new();
        for reason in self.verdicts.iter().filter_map(Verdict::reason) {
            if !reasons.iter().any(|known| known.in_spanish() == reason.in_spanish()) {
                reasons.push(reason);
            }
        }
        reasons
    }

    /// Tells the reader how it was tested, by its least precise test of each kind, and why any link was not.
    pub fn explanation(&self) -> String {
        let mut methods = self.methods.clone();
        methods.sort_by_key(|method| (method.technique, method.precision));
        methods.dedup_by_key(|method| method.technique);
        let reasons = self.reasons().into_iter().map(|reason| reason.in_spanish().into());
        Vec::from_iter(methods.into_iter().map(Method::in_spanish).chain(reasons).chain(self.account.clone()))
            .join(" ")
    }
}

/// All that reading one file finds.
#[derive(Debug, Default)]
pub struct Findings {
    pub numbers: Vec<Number>,
    /// Each «sí» or «no» that a solver gave. They have rows, and are not counted as numbers.
    pub flags: Vec<Number>,
    pub claims: Vec<Claim>,
    pub statements: Vec<Stated>,
    /// The statements that are quoted as false, and are false.
    pub refuted: Vec<Stated>,
    pub headings: Vec<Heading>,
    /// Whether it shows some text, besides its title.
    pub has_text: bool,
    pub problems: Vec<Problem>,
    pub links: Links,
    /// Where each attribute that states an origin is.
    pub marks: Vec<usize>,
    /// The numbers that only a lenient level lets through.
    pub tolerated: Vec<Number>,
    /// What to insert, and where, to mark each typed number as what it was found to be.
    pub insertions: Vec<(usize, String)>,
}

impl Findings {
    /// `at` is where a start tag takes an attribute. One with an id of its own gets no slot.
    pub fn slot_in_tag(&mut self, html: &str, at: usize) -> Option<Slot> {
        let attributes = &html[at..at + html[at..].find('>')?];
        (!attributes.contains(" id=")).then(|| self.slot(at))
    }

    pub fn slot(&mut self, at: usize) -> Slot {
        self.insertions.push((at, String::new()));
        self.insertions.len() - 1
    }
}

impl Problem {
    pub fn new(at: Excerpt, refusal: Refusal) -> Problem {
        let severity = if refusal.code == Code::Doubtful { Severity::Warning } else { Severity::Fault };
        Problem { at, refusal, severity, premises: Vec::new(), wrong_number: None }
    }

    pub fn fault_at(self, place: Option<Place>) -> Fault {
        Fault { severity: self.severity, wrong_number: self.wrong_number, ..self.refusal.at(place) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub computed: usize,
    pub checked: usize,
    pub given: usize,
    pub chosen: usize,
    pub unproved: usize,
    pub notation: usize,
    pub statements: Tally,
}

impl Counts {
    pub fn of<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Counts {
        let mut counts = Counts::default();
        for number in numbers {
            match number.kind {
                Kind::Computed(_) => counts.computed += 1,
                Kind::Checked | Kind::Repeated => counts.checked += 1,
                Kind::Given(_) => counts.given += 1,
                Kind::Chosen | Kind::Datum => counts.chosen += 1,
                Kind::Unproved => counts.unproved += 1,
                Kind::Notation(_) => counts.notation += 1,
                Kind::Refused => {}
            }
        }
        counts
    }

    pub fn with_statements<'a>(mut self, statements: impl IntoIterator<Item = &'a Stated>) -> Counts {
        self.statements.add(statements.into_iter().flat_map(|stated| &stated.verdicts));
        self
    }

    pub fn by_name(self) -> [(&'static str, usize); 6] {
        [
            ("computed", self.computed),
            ("checked", self.checked),
            ("given", self.given),
            ("chosen", self.chosen),
            ("unproved", self.unproved),
            ("notation", self.notation),
        ]
    }
}
