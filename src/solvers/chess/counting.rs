//! How many symmetric pieces a board allows.

use std::collections::HashSet;

use num_bigint::BigUint;
use num_integer::gcd;

use super::board::Board;
use super::symmetry::{Vector, orbits};

/// Sliding differs from leaping only if a second step fits on the board.
pub fn is_short(orbit: Vector, board: Board) -> bool {
    2 * orbit.length() < board.side()
}

/// The ways to ignore, leap or slide each orbit, less the piece that ignores them all.
pub fn descriptions(board: Board) -> BigUint {
    let choices = |orbit| if is_short(orbit, board) { 3u32 } else { 2 };
    orbits(board.side() - 1).into_iter().map(choices).product::<BigUint>() - 1u32
}

/// The pieces that differ under some placement of blockers. Directions are independent, so they multiply.
pub fn different_pieces(board: Board) -> BigUint {
    let reach = board.side() - 1;
    let directions = orbits(reach).into_iter().filter(|orbit| gcd(orbit.x, orbit.y) == 1);
    directions.map(|direction| behaviours((reach / direction.length()) as usize)).product::<BigUint>() - 1u32
}

/// The different ways to behave along one line of `squares` squares.
fn behaviours(squares: usize) -> usize {
    let mut found: HashSet<Vec<u16>> = HashSet::from([vec![0; 1 << squares]]);
    for stride in 1..=squares {
        let reached = |blockers: usize, range: usize| {
            let mut reached = 0;
            for square in (stride - 1..squares).step_by(stride).take(range) {
                reached |= 1 << square;
                if blockers >> square & 1 == 1 {
                    break;
                }
            }
            reached
        };
        let extend = |before: &Vec<u16>, range: usize| -> Vec<u16> {
            before.iter().enumerate().map(|(blockers, old)| old | reached(blockers, range)).collect()
        };
        found = found.iter().flat_map(|before| [0, 1, squares].map(|range| extend(before, range))).collect();
    }
    found.len()
}
