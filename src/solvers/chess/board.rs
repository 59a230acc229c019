//! Square boards and their squares.

use std::fmt;

use super::symmetry::{Symmetry, Vector};
use crate::solvers::BadInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub file: i32,
    pub rank: i32,
}

impl Square {
    pub const D4: Square = Square { file: 3, rank: 3 };

    pub fn plus(self, step: Vector) -> Square {
        Square { file: self.file + step.x, rank: self.rank + step.y }
    }

    /// Whether two kings here could not stand together: the same square or neighbours.
    pub fn touches(self, other: Square) -> bool {
        (self.file - other.file).abs() <= 1 && (self.rank - other.rank).abs() <= 1
    }

    pub fn is_dark(self) -> bool {
        (self.file + self.rank) % 2 == 0
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    side: i32,
}

impl Board {
    pub const STANDARD: Board = Board { side: 8 };
    pub const MIN_SIDE: i32 = 3;
    pub const MAX_SIDE: i32 = 10;

    pub fn parse(side: &str) -> Result<Board, BadInput> {
        match side.trim().parse() {
            Ok(side @ Self::MIN_SIDE..=Self::MAX_SIDE) => Ok(Board { side }),
            _ => Err(BadInput(format!(
                "a board's side is a whole number from {} to {}, not `{side}`",
                Self::MIN_SIDE,
                Self::MAX_SIDE
            ))),
        }
    }

    pub fn side(self) -> i32 {
        self.side
    }

    pub fn area(self) -> usize {
        (self.side * self.side) as usize
    }

    pub fn contains(self, square: Square) -> bool {
        (0..self.side).contains(&square.file) && (0..self.side).contains(&square.rank)
    }

    /// Squares are counted along each rank, from a1.
    pub fn index(self, square: Square) -> usize {
        (square.rank * self.side + square.file) as usize
    }

    pub fn square(self, index: usize) -> Square {
        Square { file: index as i32 % self.side, rank: index as i32 / self.side }
    }

    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.area()).map(move |index| self.square(index))
    }

    /// The squares one king's step away.
    pub fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        Vector::window(1).map(move |step| square.plus(step)).filter(move |&next| self.contains(next))
    }

    pub fn named(self, name: &str) -> Result<Square, BadInput> {
        let wanted = name.trim().to_lowercase();
        self.squares().find(|square| square.to_string() == wanted).ok_or_else(|| {
            BadInput(format!(
                "`{name}` is not a square; they run from a1 to {}",
                self.square(self.area() - 1)
            ))
        })
    }

    pub fn ensure_distinct(self, squares: &[Square]) -> Result<(), BadInput> {
        match self.squares().find(|square| squares.iter().filter(|&other| other == square).count() > 1) {
            Some(square) => Err(BadInput(format!("two pieces stand on {square}"))),
            None => Ok(()),
        }
    }

    /// Where a square lands when the whole board is turned or mirrored.
    pub fn image(self, symmetry: Symmetry, square: Square) -> Square {
        // Doubled coordinates put the centre of the board on a whole number.
        let last = self.side - 1;
        let moved = symmetry.apply(Vector::new(2 * square.file - last, 2 * square.rank - last));
        Square { file: (moved.x + last) / 2, rank: (moved.y + last) / 2 }
    }
}
