//! The third step: verdicts.
//!
//! `readings` tries each fair reading of a run, `chain` goes through the links of one, and `link` concludes from what
//! `comparison` finds of two sides. `sentence` judges what is said in words.

mod chain;
mod comparison;
mod constants;
mod habits;
mod link;
mod message;
pub mod readings;
pub mod sentence;
