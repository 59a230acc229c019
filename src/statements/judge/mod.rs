//! The third step: verdicts.
//!
//! `readings` tries each fair reading of a run, `chain` goes through the links of one, and `link` concludes from what
//! `comparison` finds of two sides. For calculus, and for what the page has defined, `informed` resolves the sides and
//! `trial` compares them. `sentence` judges what is said in words.

mod chain;
mod comparison;
mod constants;
mod copy;
mod failure;
mod habits;
mod informed;
mod link;
pub mod memory;
mod message;
mod quantities;
pub mod readings;
mod rounding;
pub mod sentence;
mod trial;
mod unknowns;

use super::read::cues::Setting;
use super::scope::{Premise, Scope};

/// What the page has said when a statement is reached.
pub struct Knowledge<'a> {
    pub scope: &'a Scope,
    pub setting: &'a Setting,
    /// The conditions of the statement's own sentence.
    pub conditions: &'a [&'a Premise],
}
