//! What is wrong with a part of a scene.

use std::ops::Range;

use crate::diagnostic::Refusal;

/// The bytes of a scene's text that something was read from.
pub type Span = Range<usize>;

#[derive(Debug)]
pub struct Problem {
    pub span: Span,
    /// It is `None` where the cause is an earlier line, which has been reported.
    pub refusal: Option<Refusal>,
}

pub type Outcome<T> = Result<T, Problem>;

impl Problem {
    pub fn new(span: &Span, message: impl ToString) -> Problem {
        Problem::of(span, Refusal::argument(message))
    }

    pub fn of(span: &Span, refusal: Refusal) -> Problem {
        Problem { span: span.clone(), refusal: Some(refusal) }
    }

    pub fn already_reported() -> Problem {
        Problem { span: 0..0, refusal: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Problem {
        Problem { refusal: self.refusal.map(|refusal| refusal.hint(hint)), ..self }
    }
}
