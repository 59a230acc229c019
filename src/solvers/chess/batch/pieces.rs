//! A set of the pieces that are being solved, as wide as a vector register.

use std::ops::{BitAnd, BitOr, BitOrAssign};

pub const MAX_PIECES: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Pieces([u64; MAX_PIECES / 64]);

impl Pieces {
    pub const NONE: Pieces = Pieces([0; MAX_PIECES / 64]);

    pub fn only(piece: usize) -> Pieces {
        let mut set = Pieces::NONE;
        set.0[piece / 64] = 1 << (piece % 64);
        set
    }

    pub fn has(self, piece: usize) -> bool {
        !(self & Pieces::only(piece)).is_empty()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline(always)]
    fn combined(mut self, other: Pieces, combine: impl Fn(u64, u64) -> u64) -> Pieces {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = combine(*word, other);
        }
        self
    }

    #[inline(always)]
    pub fn without(self, other: Pieces) -> Pieces {
        self.combined(other, |a, b| a & !b)
    }
}

impl BitAnd for Pieces {
    type Output = Pieces;

    #[inline(always)]
    fn bitand(self, other: Pieces) -> Pieces {
        self.combined(other, |a, b| a & b)
    }
}

impl BitOr for Pieces {
    type Output = Pieces;

    #[inline(always)]
    fn bitor(self, other: Pieces) -> Pieces {
        self.combined(other, |a, b| a | b)
    }
}

impl BitOrAssign for Pieces {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Pieces) {
        *self = *self | other;
    }
}

/// A count for each piece, in binary: one set for each digit.
#[derive(Default)]
pub struct Tally([Pieces; 20]);

impl Tally {
    /// Adds `weight`, which must be a power of two, to the count of each of `pieces`.
    pub fn add(&mut self, pieces: Pieces, weight: u32) {
        let (mut carry, mut digit) = (pieces, weight.ilog2() as usize);
        while !carry.is_empty() {
            (self.0[digit], carry) = (self.0[digit].combined(carry, |a, b| a ^ b), self.0[digit] & carry);
            digit += 1;
        }
    }

    pub fn of(&self, piece: usize) -> u32 {
        self.0.iter().rev().fold(0, |count, digit| 2 * count + u32::from(digit.has(piece)))
    }
}
