//! Mathematics as it is written: numerals, tokens, and the tree that the parser makes of them.

pub mod function;
pub mod literal;
pub mod number_words;
pub mod numerals;
pub mod parser;
pub mod reason;
pub mod token;
pub mod tree;
pub mod unit;
