//! Moves as vectors, and the group D₄ that acts on them.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

/// The three kinds of stabiliser that a non-zero vector can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Straight,
    Diagonal,
    Oblique,
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Straight, Family::Diagonal, Family::Oblique];
}

impl Vector {
    pub const ZERO: Vector = Vector::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Vector {
        Vector { x, y }
    }

    /// Every non-zero vector up to a length.
    pub fn window(reach: i32) -> impl Iterator<Item = Vector> + Clone {
        (-reach..=reach)
            .flat_map(move |y| (-reach..=reach).map(move |x| Vector::new(x, y)))
            .filter(|&vector| vector != Vector::ZERO)
    }

    /// The length is measured in king's steps.
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    pub fn family(self) -> Family {
        if self.x == 0 || self.y == 0 {
            Family::Straight
        } else if self.x.abs() == self.y.abs() {
            Family::Diagonal
        } else {
            Family::Oblique
        }
    }

    pub fn keeps_colour(self) -> bool {
        (self.x + self.y) % 2 == 0
    }

    pub fn orbit(self) -> BTreeSet<Vector> {
        Symmetry::ALL.iter().map(|symmetry| symmetry.apply(self)).collect()
    }

    pub fn stabiliser(self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|symmetry| symmetry.apply(self) == self).collect()
    }

    /// The member of the orbit with x ≥ y ≥ 0.
    pub fn representative(self) -> Vector {
        Vector::new(self.length(), self.x.abs().min(self.y.abs()))
    }
}

/// An integer matrix, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(pub [i32; 4]);

impl Symmetry {
    /// The four anticlockwise turns, then the mirrors: vertical axis, horizontal axis and the two diagonals.
    pub const ALL: [Symmetry; 8] = [
        Symmetry([1, 0, 0, 1]),
        Symmetry([0, -1, 1, 0]),
        Symmetry([-1, 0, 0, -1]),
        Symmetry([0, 1, -1, 0]),
        Symmetry([-1, 0, 0, 1]),
        Symmetry([1, 0, 0, -1]),
        Symmetry([0, 1, 1, 0]),
        Symmetry([0, -1, -1, 0]),
    ];

    pub fn apply(self, vector: Vector) -> Vector {
        let [a, b, c, d] = self.0;
        Vector::new(a * vector.x + b * vector.y, c * vector.x + d * vector.y)
    }

    pub fn is_turn(self) -> bool {
        let [a, b, c, d] = self.0;
        a * d - b * c == 1
    }

    /// How many vectors up to a length stay where they are, zero included.
    pub fn fixed_points(self, reach: i32) -> usize {
        1 + Vector::window(reach).filter(|&vector| self.apply(vector) == vector).count()
    }
}

/// One vector of each orbit up to a length, found by enumeration, shortest first.
pub fn orbits(reach: i32) -> Vec<Vector> {
    let largest: BTreeSet<Vector> = Vector::window(reach).filter_map(|v| v.orbit().pop_last()).collect();
    largest.into_iter().collect()
}

/// The number of orbits by Burnside's lemma, the orbit of zero included.
pub fn burnside(reach: i32) -> usize {
    Symmetry::ALL.iter().map(|symmetry| symmetry.fixed_points(reach)).sum::<usize>() / Symmetry::ALL.len()
}
