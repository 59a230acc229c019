//! Reads finished pages as a reader sees them: the one place that enforces the rule for numbers.
//!
//! It has a reader of numerals of its own, so that a fault in the code that prints them cannot hide itself.

pub mod findings;
pub mod folder;
mod hints;
mod incidental;
pub mod inspection;
mod labels;
mod links;
pub mod locate;
mod marked;
pub mod page;
pub mod provenance;
pub mod rows;
pub mod rule;
mod symbolic;
mod verdicts;
pub mod written;
