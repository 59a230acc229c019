//! Exact values that know their name, their meaning and where they come from.

pub mod calc;
pub mod given;
pub mod library;
pub mod measurements;
pub mod node;
pub mod own_solver;
pub mod phrase;
pub mod printed;
pub mod proof;
pub mod site;

use std::cmp::Ordering;
use std::sync::Arc;

use num_traits::Zero;

use crate::maths::number::Number;
use crate::maths::number::exact::{self, Rational};
use crate::maths::number::real::Real;

const LISTED_DIGITS: i32 = 30;

#[derive(Debug)]
pub struct Fact {
    pub name: String,
    /// What the value means, in one line of Spanish.
    pub meaning: String,
    pub value: Rational,
    /// Whether the value is a yes or a no, held as 1 or 0.
    pub is_flag: bool,
    pub origin: Arc<Origin>,
}

/// Where a value comes from. The texts are in Spanish, for the page of numbers.
#[derive(Debug, PartialEq, Eq)]
pub enum Origin {
    Solver {
        topic: String,
        method: String,
        second_proof: Option<String>,
    },
    /// A chunk of a page, or an expression in its text.
    Code {
        method: String,
    },
    Calc {
        reads_facts: bool,
        /// Whether the calculation reads facts, and each of them has a second proof.
        is_confirmed: bool,
        /// For a result that is no fraction, how far from it the value may be.
        error: Option<Rational>,
    },
    /// A value of a scene at its start.
    Scene {
        /// For a value that is no fraction, how far from it the truth may be.
        error: Option<Rational>,
        /// Whether a numerical method gave it, so that its error is estimated and not bounded.
        is_estimate: bool,
    },
    Given {
        source: String,
        url: Option<String>,
    },
    /// A number that the author picked.
    Chosen,
    /// A place in a sequence, such as a tick or the number of a move, which is not a result.
    Index,
}

impl Fact {
    pub fn number(name: String, meaning: String, value: Rational, origin: Arc<Origin>) -> Arc<Fact> {
        Arc::new(Fact { name, meaning, value, is_flag: false, origin })
    }

    pub fn is_given(&self) -> bool {
        matches!(*self.origin, Origin::Given { .. })
    }

    pub fn is_computed(&self) -> bool {
        matches!(
            *self.origin,
            Origin::Solver { .. } | Origin::Code { .. } | Origin::Calc { .. } | Origin::Scene { .. }
        )
    }

    pub fn second_proof(&self) -> Option<&str> {
        match &*self.origin {
            Origin::Solver { second_proof, .. } => second_proof.as_deref(),
            Origin::Calc { is_confirmed: true, .. } => {
                Some("Cada resultado que entra en la cuenta tiene la suya.")
            }
            _ => None,
        }
    }

    pub fn chosen(value: Rational) -> Arc<Fact> {
        Fact::number(
            format!("chosen.{}", exact::plain(&value)),
            "Un número elegido".into(),
            value,
            Arc::new(Origin::Chosen),
        )
    }

    /// The HTML attribute that marks the fact on a page.
    pub fn attribute(&self) -> &'static str {
        match *self.origin {
            Origin::Solver { .. } | Origin::Code { .. } | Origin::Calc { .. } | Origin::Scene { .. } => {
                "data-fact"
            }
            Origin::Given { .. } => "data-given",
            Origin::Chosen => "data-chosen",
            Origin::Index => "data-index",
        }
    }

    pub fn error(&self) -> Option<&Rational> {
        if let Origin::Calc { error, .. } | Origin::Scene { error, .. } = &*self.origin {
            error.as_ref()
        } else {
            None
        }
    }

    pub fn as_number(&self) -> Number {
        self.error().map_or_else(
            || Number::Exact(self.value.clone()),
            |error| Number::Real(Real::within(&self.value, error)),
        )
    }

    /// For a value that is no fraction, the power of ten of the last digit that lists show.
    pub fn listed_place(&self) -> Option<i32> {
        let certain = exact::digits_before_point(self.error()?) + 2;
        Some(if self.as_number().sign().is_ok_and(Ordering::is_ne) {
            certain.max(exact::digits_before_point(&self.value) - LISTED_DIGITS)
        } else {
            0
        })
    }

    pub fn is_true(&self) -> bool {
        !self.value.is_zero()
    }

    /// The value for programs and messages.
    pub fn plain(&self) -> String {
        match self.listed_place().map(exact::power_of_ten) {
            _ if self.is_flag => self.is_true().to_string(),
            Some(step) => exact::plain(&((&self.value / &step).round() * step)),
            None => exact::plain(&self.value),
        }
    }
}
