//! The one definition of movement, shared by the solvers and the pictures.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Square};
use super::symmetry::{Symmetry, Vector};

/// A range that no board exhausts.
pub const UNLIMITED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Repeats its step until it lands on a piece. A leap is a range of one.
    Ride,
    /// A leap that a piece on the way blocks.
    Lame,
    /// Must pass over one piece; the range counts from there.
    Hop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub step: Vector,
    pub range: u8,
    pub gait: Gait,
    pub moves: bool,
    pub captures: bool,
}

impl Ray {
    /// The squares that repeating the step visits, whatever stands there.
    fn line(self, board: Board, from: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(from.plus(self.step)), move |square| Some(square.plus(self.step)))
            .take_while(move |&square| board.contains(square))
    }

    /// The squares that a rider reaches on an empty board, nearest first.
    pub fn ride(self, board: Board, from: Square) -> impl Iterator<Item = Square> {
        self.line(board, from).take(self.range.into())
    }

    /// Where a piece blocks a lame leap, which goes straight first and then diagonally.
    pub fn legs(self, from: Square) -> Vec<Square> {
        let mut legs = Vec::new();
        let (mut left, mut square) = (self.step, from);
        while self.gait == Gait::Lame && left.length() > 1 {
            let along = |part: i32| if part.abs() == left.length() { part.signum() } else { 0 };
            let unit = Vector::new(along(left.x), along(left.y));
            left = Vector::new(left.x - unit.x, left.y - unit.y);
            square = square.plus(unit);
            legs.push(square);
        }
        legs
    }

    /// The squares in reach, up to and including the first occupied one.
    pub fn reach(self, board: Board, from: Square, occupied: &[Square]) -> Vec<Square> {
        if self.legs(from).iter().any(|leg| occupied.contains(leg)) {
            return Vec::new();
        }
        let mut line = self.line(board, from);
        if self.gait == Gait::Hop {
            line.find(|square| occupied.contains(square));
        }
        let mut reached = Vec::new();
        for square in line.take(self.range.into()) {
            reached.push(square);
            if occupied.contains(&square) {
                break;
            }
        }
        reached
    }
}

/// Whether a piece's moves keep the colour of its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Keeps,
    Changes,
    Mixed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub rays: Vec<Ray>,
}

impl Piece {
    /// The piece that rides every vector of the given orbits, each with its range.
    pub fn from_orbits(orbits: impl IntoIterator<Item = (Vector, u8)>) -> Piece {
        let mut rays: Vec<Ray> = Vec::new();
        for (vector, range) in orbits {
            let first = rays.len();
            for step in Symmetry::ALL.map(|symmetry| symmetry.apply(vector)) {
                if rays[first..].iter().all(|ray| ray.step != step) {
                    rays.push(Ray { step, range, gait: Gait::Ride, moves: true, captures: true });
                }
            }
        }
        Piece { rays }
    }

    /// Where a white piece can go, moves and captures together.
    pub fn destinations(
        &self,
        board: Board,
        from: Square,
        own: &[Square],
        enemy: &[Square],
    ) -> BTreeSet<Square> {
        let occupied = [own, enemy].concat();
        let allowed = |ray: &Ray, square: &Square| {
            if enemy.contains(square) { ray.captures } else { ray.moves && !own.contains(square) }
        };
        self.rays
            .iter()
            .flat_map(|ray| {
                ray.reach(board, from, &occupied).into_iter().filter(|square| allowed(ray, square))
            })
            .collect()
    }

    pub fn colour(&self, board: Board) -> Colour {
        let (mut keeps, mut changes) = (false, false);
        for from in board.squares() {
            for ray in &self.rays {
                // A hopper can land anywhere past the first square, given a hurdle.
                let landings: Vec<Square> = match ray.gait {
                    Gait::Hop => ray.line(board, from).skip(1).collect(),
                    Gait::Ride | Gait::Lame => ray.ride(board, from).collect(),
                };
                keeps |= landings.iter().any(|to| to.is_dark() == from.is_dark());
                changes |= landings.iter().any(|to| to.is_dark() != from.is_dark());
            }
        }
        match (keeps, changes) {
            (_, false) => Colour::Keeps,
            (false, true) => Colour::Changes,
            (true, true) => Colour::Mixed,
        }
    }

    /// The piece as orbits with their ranges, or why it is not a symmetric leaper or rider.
    pub fn orbits(&self) -> Result<Vec<(Vector, u8)>, &'static str> {
        let (mut moves, mut captures) = (BTreeMap::new(), BTreeMap::new());
        for ray in &self.rays {
            match ray.gait {
                Gait::Hop => return Err("it hops over a hurdle"),
                Gait::Lame if ray.step.length() > 1 => return Err("its leap can be blocked"),
                Gait::Lame | Gait::Ride => {}
            }
            for (ranges, applies) in [(&mut moves, ray.moves), (&mut captures, ray.captures)] {
                if applies {
                    let range = ranges.entry(ray.step).or_insert(0);
                    *range = ray.range.max(*range);
                }
            }
        }
        if moves != captures {
            return Err("it does not capture as it moves");
        }
        if moves.iter().any(|(step, range)| step.orbit().iter().any(|image| moves.get(image) != Some(range)))
        {
            return Err("it does not move alike in every direction");
        }
        Ok(moves.into_iter().filter(|(step, _)| *step == step.representative()).collect())
    }
}
