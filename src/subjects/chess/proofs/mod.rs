//! Second proofs of the chess facts. None calls the code that found them first.

pub mod census;
pub mod geometry;
pub mod lattice;
pub mod pieces;
