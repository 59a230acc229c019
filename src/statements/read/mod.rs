//! The first step: from a text to chains of relations. Nothing here decides whether one is true.
//!
//! `lexer` makes one stream of tokens from prose and formulas, `runs` cuts it where statements end, and `chain` parses
//! the sides of a run.

pub mod chain;
pub mod conditions;
pub mod cues;
pub mod display;
pub mod letters;
pub mod lexer;
pub mod points;
pub mod runs;
pub mod side;
pub mod word_list;

use crate::maths::number::exact::Rational;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::Annotation;

/// What a page says of how to read its statements.
#[derive(Clone, Default)]
pub struct PageSettings {
    pub modulus: Option<Rational>,
    /// A lenient page was written elsewhere, so its numerals may have other signs than the site's.
    pub is_lenient: bool,
    /// On a strict page a rounded value takes `≈`.
    pub is_strict: bool,
    /// The statement is quoted as false, so nothing around it excuses it.
    pub is_quoted: bool,
}

impl PageSettings {
    pub fn allows_rounding(&self) -> bool {
        !self.is_strict && !self.is_quoted
    }
}

/// All that the reading of a statement depends on, besides its tokens.
#[derive(Clone)]
pub struct Context<'a> {
    /// The text that the tokens point into.
    pub text: &'a str,
    pub dialect: Dialect,
    pub annotation: Annotation,
    pub page: PageSettings,
}
