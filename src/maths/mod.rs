//! Numbers as they are written, the one tree for expressions, and its evaluation.
//!
//! Prose, MathML and `calc` each have a lexer that gives `token`s. `parser` makes a `tree` of them, `evaluate` gives it a
//! `value`, and `identity` compares two trees at samples of their symbols.

pub mod budget;
pub mod complex;
mod dots;
pub mod evaluate;
pub mod exact;
pub mod function;
mod functions;
pub mod identity;
pub mod literal;
mod matrix;
pub mod number;
pub mod number_words;
pub mod numerals;
pub mod parser;
pub mod real;
pub mod reason;
pub mod relation;
pub mod token;
pub mod tree;
pub mod value;
