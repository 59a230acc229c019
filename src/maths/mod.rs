//! Mathematics that knows of no page: numbers, the one tree for expressions, and its evaluation.
//!
//! Prose, formulas and `calc` each have a lexer that gives tokens. `syntax` makes a tree of them, and `eval` gives the
//! tree a value, which is made of the types of `number`.

pub mod eval;
pub mod number;
pub mod syntax;
