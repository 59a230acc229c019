//! Where a rider goes from each square, for every place of the white king at once.
//!
//! The black king never blocks the rider: with White to move, he would be in check.

use super::bits::{Bits, Lanes};
use super::kings::Kings;
use super::piece::Piece;
use super::symmetry::Vector;

/// A square that the white king can cut off, with the lanes in which the way is clear.
type Blockable<B, const N: usize> = (usize, Lanes<B, N>);

/// The moves of one orbit from one square.
pub struct OrbitReach<B, const N: usize> {
    /// The squares that the orbit reaches wherever the white king stands.
    free: B,
    blockable: Vec<Blockable<B, N>>,
}

impl<B: Bits, const N: usize> OrbitReach<B, N> {
    pub fn by_square(orbit: (Vector, u8), kings: &Kings<B, N>) -> Vec<Self> {
        let (board, piece) = (kings.board, Piece::from_orbits([orbit]));
        let from_square = |from| {
            let mut reach = OrbitReach { free: B::EMPTY, blockable: Vec::new() };
            for ray in &piece.rays {
                let mut clear = None;
                for square in ray.ride(board, from) {
                    let to = board.index(square);
                    match clear {
                        None => reach.free = reach.free | B::only(to),
                        Some(lanes) => reach.blockable.push((to, lanes)),
                    }
                    if kings.homes.contains(&square) {
                        clear = Some(clear.map_or(kings.vacant[to], |lanes| lanes & kings.vacant[to]));
                    }
                }
            }
            reach
        };
        board.squares().map(from_square).collect()
    }
}

/// The moves of a whole piece from every square.
pub struct Reach<'a, B, const N: usize> {
    /// For each square, its free squares and its stretch of `blockable`.
    squares: Vec<(B, std::ops::Range<usize>)>,
    blockable: Vec<&'a Blockable<B, N>>,
}

impl<'a, B: Bits, const N: usize> Reach<'a, B, N> {
    #[inline(always)]
    pub fn union(orbits: &[&'a [OrbitReach<B, N>]], area: usize) -> Self {
        let mut reach = Reach { squares: Vec::with_capacity(area), blockable: Vec::with_capacity(4 * area) };
        for at in 0..area {
            let free = orbits.iter().fold(B::EMPTY, |free, orbit| free | orbit[at].free);
            let start = reach.blockable.len();
            for orbit in orbits {
                reach
                    .blockable
                    .extend(orbit[at].blockable.iter().filter(|(to, _)| free & B::only(*to) == B::EMPTY));
            }
            reach.squares.push((free, start..reach.blockable.len()));
        }
        reach
    }

    #[inline(always)]
    pub fn attacks(&self, from: usize) -> Lanes<B, N> {
        let (free, blockable) = &self.squares[from];
        let mut attacks = Lanes::all(*free);
        for &&(to, clear) in &self.blockable[blockable.clone()] {
            attacks = attacks | clear & Lanes::all(B::only(to));
        }
        attacks
    }

    /// The positions with the piece on `from` in which a move of it leads into `targets`.
    #[inline(always)]
    pub fn lead_into(&self, from: usize, targets: &[Lanes<B, N>]) -> Lanes<B, N> {
        let (free, blockable) = &self.squares[from];
        let mut leads = Lanes::EMPTY;
        for to in free.squares() {
            leads = leads | targets[to];
        }
        for &&(to, clear) in &self.blockable[blockable.clone()] {
            leads = leads | targets[to] & clear;
        }
        leads
    }
}
