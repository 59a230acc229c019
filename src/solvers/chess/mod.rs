//! Fairy chess pieces: how they move, how many there are and whether they mate.

pub mod batch;
pub mod betza;
mod bits;
pub mod board;
pub mod census;
pub mod counting;
pub mod ending;
mod kings;
pub mod lattice;
pub mod lemma;
pub mod mobility;
pub mod piece;
// The `main` of `plain.rs` runs only when that file is compiled alone.
#[allow(dead_code)]
pub mod plain;
mod reach;
pub mod symmetry;
pub mod table;

#[cfg(test)]
mod tests;

/// The source of the plain solver, which the site publishes for a reader to run.
pub const PLAIN_SOURCE: &str = include_str!("plain.rs");
