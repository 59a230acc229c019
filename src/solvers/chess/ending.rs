//! King and piece against king, by retrograde analysis on bitboards.
//!
//! For each square of the piece and of the white king, one word holds a set of black-king squares.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::bits::{Bits, Lanes};
use super::board::Board;
use super::kings::Kings;
use super::piece::Piece;
use super::reach::{OrbitReach, Reach};
use super::symmetry::Vector;
use super::table::Table;

/// The totals of a solved ending, counted over the whole board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    /// Legal positions with White to move.
    pub legal: u32,
    /// How many legal positions are won by a mate in 1, 2, … moves.
    pub histogram: Vec<u32>,
    /// Checkmates, like stalemates, are counted with Black to move.
    pub mates: u32,
    pub stalemates: u32,
}

impl Ending {
    pub fn wins(&self) -> u32 {
        self.histogram.iter().sum()
    }

    pub fn longest_mate(&self) -> Option<usize> {
        Some(self.histogram.len()).filter(|&moves| moves > 0)
    }
}

/// Solves the ending of the piece that rides the given orbits.
pub fn solve(orbits: &[(Vector, u8)], board: Board) -> Ending {
    dispatch(orbits, board, None)
}

/// Solves the ending and keeps the distance to mate of every position.
pub fn solve_with_table(orbits: &[(Vector, u8)], board: Board) -> (Ending, Table) {
    let mut table = Table::new(Piece::from_orbits(orbits.iter().copied()), board);
    (dispatch(orbits, board, Some(&mut table)), table)
}

/// What all the pieces on one board share.
struct Shared<B, const N: usize> {
    kings: Kings<B, N>,
    /// Caches each orbit's moves, indexed by its two coordinates and its range, each capped at
    /// the board's side.
    orbits: Vec<OnceLock<Vec<OrbitReach<B, N>>>>,
}

impl<B: Bits, const N: usize> Shared<B, N> {
    fn new(board: Board) -> Self {
        let slots = (board.side() as usize + 1).pow(3);
        Shared { kings: Kings::new(board), orbits: (0..slots).map(|_| OnceLock::new()).collect() }
    }

    fn solve(&self, orbits: &[(Vector, u8)], table: Option<&mut Table>) -> Ending {
        let side = self.kings.board.side();
        let reach_of = |&(vector, range): &(Vector, u8)| {
            let Vector { x, y } = vector.representative();
            let slot =
                [x, y, range.into()].into_iter().fold(0, |slot, part| slot * (side + 1) + part.min(side));
            self.orbits[slot as usize]
                .get_or_init(|| OrbitReach::by_square((vector, range), &self.kings))
                .as_slice()
        };
        analyse(&orbits.iter().map(reach_of).collect::<Vec<_>>(), &self.kings, table)
    }
}

fn dispatch(orbits: &[(Vector, u8)], board: Board, table: Option<&mut Table>) -> Ending {
    // Lanes are the triangle's 10 or 15 squares, rounded up to whole vectors.
    static SMALL: [OnceLock<Shared<u64, 12>>; 9] = [const { OnceLock::new() }; 9];
    static LARGE: [OnceLock<Shared<u128, 16>>; 2] = [const { OnceLock::new() }; 2];
    let side = board.side() as usize;
    match SMALL.get(side) {
        Some(shared) => shared.get_or_init(|| Shared::new(board)).solve(orbits, table),
        None => LARGE[side - SMALL.len()].get_or_init(|| Shared::new(board)).solve(orbits, table),
    }
}

/// Counts the positions of the whole board that `sets` stands for, given the symmetries.
#[inline(always)]
fn count<B: Bits, const N: usize>(kings: &Kings<B, N>, sets: Lanes<B, N>) -> u32 {
    sets.0.iter().zip(kings.weights).map(|(set, weight)| set.count() * weight).sum()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn analyse<B: Bits, const N: usize>(
    orbits: &[&[OrbitReach<B, N>]],
    kings: &Kings<B, N>,
    mut table: Option<&mut Table>,
) -> Ending {
    let area = kings.board.area();
    let reach = Reach::union(orbits, area);
    let mut ending = Ending::default();
    // `open` holds the legal positions with White to move that are not yet known to be won.
    let mut open = vec![Lanes::EMPTY; area];
    // `hanging` holds the piece's square, in the lanes where the black king may take it.
    let mut hanging = open.clone();
    // `losable` holds the positions with Black to move that are not stalemate.
    let mut losable = open.clone();
    for at in 0..area {
        let attacks = reach.attacks(at);
        open[at] = kings.apart[at].without(attacks);
        hanging[at] = kings.unguarded & Lanes::all(B::only(at));
        let stuck = kings.apart[at].without(kings.around(open[at] | hanging[at]));
        losable[at] = kings.apart[at].without(stuck & open[at]);
        ending.legal += count(kings, open[at]);
        if !stuck.is_empty() {
            ending.mates += count(kings, stuck & attacks);
            ending.stalemates += count(kings, stuck & open[at]);
        }
    }

    let (mut lost, mut by_king, mut scratch) = (losable.clone(), vec![Lanes::EMPTY; area], kings.scratch());
    let mut undecided = if ending.mates == 0 { 0 } else { ending.legal };
    while undecided > 0 {
        for at in 0..area {
            lost[at] = losable[at].without(kings.around(open[at] | hanging[at]));
        }
        kings.step_into(&lost, &mut by_king, &mut scratch);
        let mut wins = 0;
        for at in 0..area {
            if open[at].is_empty() {
                continue;
            }
            let won = open[at] & (by_king[at] | reach.lead_into(at, &lost));
            open[at] = open[at].without(won);
            wins += count(kings, won);
            if let Some(table) = &mut table {
                for (lane, set) in won.0.into_iter().enumerate() {
                    set.squares().for_each(|black| table.record(lane, at, black, ending.histogram.len() + 1));
                }
            }
        }
        if wins == 0 {
            break;
        }
        ending.histogram.push(wins);
        undecided -= wins;
    }
    ending
}
