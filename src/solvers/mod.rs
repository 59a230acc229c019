//! Pure mathematics: no HTML, no Spanish, no files.

pub mod chess;
pub mod hanoi;
pub mod nim;

/// Input that a solver cannot take, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadInput(String);

impl std::fmt::Display for BadInput {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}
