//! Faults: what is wrong, where, and what to do about it.

pub mod parallel;
mod place;
mod snippet;
mod spelling;

pub use place::{Place, Source};
pub use spelling::{is_near_miss, suggestion, unknown};

/// A message quotes so much of a definition.
const MAX_PREMISE_BYTES: usize = 60;

/// The kind of a fault. Programs and our own logic go by this, never by a message's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    NoOrigin,
    FalseStatement,
    /// A statement that may be a slip.
    Doubtful,
    /// An identity that cannot be tested.
    Untestable,
    /// A number that is not what its fact says, or that cannot be read.
    WrongNumber,
    BrokenLink,
    Latex,
    Markup,
    Template,
    /// What a solver or a figure was asked for.
    Argument,
    Setting,
    Data,
    /// An author's own solver failed.
    Solver,
    SecondProof,
    /// A file that cannot be read.
    File,
    /// The output folder, or two sources with one address.
    Output,
    /// The output is not what its sources give.
    Stale,
    /// A port, a thread or a watch that the system denies.
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Fault,
    /// A fault that a lenient level takes for a warning.
    FaultUnlessLenient,
    /// It stops the build only at the strict level.
    Warning,
    /// A warning that stops no build, because a sound site may draw it.
    Notice,
}

/// A fault from code that does not know where it was called from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Refusal {
        Refusal { code, message: message.into(), hint: None }
    }

    pub fn argument(message: impl ToString) -> Refusal {
        Refusal::new(Code::Argument, message.to_string())
    }

    pub fn template(message: impl Into<String>) -> Refusal {
        Refusal::new(Code::Template, message)
    }

    pub fn hint(self, hint: impl Into<String>) -> Refusal {
        Refusal { hint: Some(hint.into()), ..self }
    }

    /// Says what the message is about.
    pub fn about(self, subject: &str) -> Refusal {
        Refusal { message: format!("{subject}: {}", self.message), ..self }
    }

    /// With no place, the fault names no file until `Fault::or_in` gives it one.
    pub fn at(self, place: impl Into<Option<Place>>) -> Fault {
        let (Refusal { code, message, hint }, place) = (self, place.into());
        let file = place.as_ref().map(|place| place.source.name.clone()).unwrap_or_default();
        Fault {
            code,
            severity: Severity::Fault,
            message,
            hint: hint.map(Into::into),
            file,
            place,
            premises: Box::default(),
            wrong_number: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct WrongNumber {
    pub fact: String,
    pub printed: String,
    pub expected: String,
}

/// Its rarer parts are boxed, because many functions return one.
#[derive(Clone, Debug)]
pub struct Fault {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<Box<str>>,
    pub file: String,
    pub place: Option<Place>,
    /// The definitions and conditions that a statement fails with.
    pub premises: Box<[Place]>,
    pub wrong_number: Option<Box<WrongNumber>>,
}

/// A list of faults holds the warnings too.
pub type Faults = Vec<Fault>;

impl Fault {
    pub fn in_file(code: Code, file: impl Into<String>, message: impl Into<String>) -> Fault {
        Fault { file: file.into(), ..Refusal::new(code, message).at(None) }
    }

    pub fn at(code: Code, place: Place, message: impl Into<String>) -> Fault {
        Refusal::new(code, message).at(place)
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into().into()), ..self }
    }

    /// Points at what a statement was judged with, and names those places in the message too.
    pub fn given(mut self, premises: Vec<Place>) -> Fault {
        let named = premises.iter().map(|place| {
            let first_line = place.text().lines().next().unwrap_or_default().trim_matches(['$', ' ']);
            let elsewhere = if place.source.name == self.file {
                String::new()
            } else {
                format!(" of {}", place.source.name)
            };
            // A piece of a table, or one that starts inside a command, would only puzzle.
            if first_line.contains('&') || first_line.matches('{').count() != first_line.matches('}').count()
            {
                return format!("the formula on line {}{elsewhere}", place.line());
            }
            let shown = &first_line[..first_line.floor_char_boundary(MAX_PREMISE_BYTES)];
            format!(
                "`{shown}{}` on line {}{elsewhere}",
                if shown.len() < first_line.len() { "…" } else { "" },
                place.line()
            )
        });
        if !premises.is_empty() {
            self.message += &format!("; given {}", Vec::from_iter(named).join(" and "));
        }
        Fault { premises: premises.into(), ..self }
    }

    /// Names a file, if the fault has none yet.
    pub fn or_in(self, file: &str) -> Fault {
        if self.file.is_empty() { Fault { file: file.into(), ..self } } else { self }
    }

    pub fn into_warning(self) -> Fault {
        Fault { severity: Severity::Warning, ..self }
    }

    pub fn into_notice(self) -> Fault {
        Fault { severity: Severity::Notice, ..self }
    }

    pub fn is_warning(&self) -> bool {
        matches!(self.severity, Severity::Warning | Severity::Notice)
    }

    /// A fault in a whole file is on its first line.
    pub fn line(&self) -> usize {
        self.place.as_ref().map_or(1, Place::line)
    }

    pub fn column(&self) -> usize {
        self.place.as_ref().map_or(1, Place::column)
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Faults {
        vec![fault]
    }
}

/// Puts faults in reading order, once each: a title or a loop repeats the same one.
pub fn tidy(mut faults: Faults) -> Faults {
    fn key(fault: &Fault) -> (&str, Option<usize>, &str) {
        (&fault.file, fault.place.as_ref().map(|place| place.range.start), &fault.message)
    }
    faults.sort_by(|a, b| key(a).cmp(&key(b)));
    faults.dedup_by(|a, b| key(a) == key(b));
    faults
}
