//! Reads finished pages as a reader sees them: the one place that enforces the rule for numbers.
//!
//! Nothing here runs the number formatter backwards.

pub mod equation;
pub mod findings;
pub mod folder;
mod hints;
pub mod inspection;
mod labels;
mod links;
mod marked;
mod mathml;
pub mod page;
pub mod passage;
pub mod provenance;
pub mod reader;
pub mod rows;
pub mod rule;
mod symbolic;
mod verdicts;
pub mod written;
