//! Why a mating piece must attack two squares that share a side.

use super::board::{Board, Square};
use super::piece::Piece;
use super::symmetry::{Family, Vector};

fn straight_steps() -> impl Iterator<Item = Vector> {
    Vector::window(1).filter(|step| step.family() == Family::Straight)
}

/// The legal placements of the two kings, and those in which the black king has a square, one straight
/// step away, that the white king does not cover.
pub fn uncovered_side_squares(board: Board) -> (usize, usize) {
    let pairs = board.squares().flat_map(|white| board.squares().map(move |black| (white, black)));
    let legal = pairs.filter(|(white, black)| !white.touches(*black));
    let has_gap = |&(white, black): &(Square, Square)| {
        straight_steps().map(|step| black.plus(step)).any(|side| board.contains(side) && !white.touches(side))
    };
    (legal.clone().count(), legal.filter(has_gap).count())
}

/// Whether, from some square of the empty board, a rider attacks two squares that share a side.
pub fn attacks_side_by_side(piece: &Piece, board: Board) -> bool {
    board.squares().any(|from| {
        // A spare column keeps the last file of one rank apart from the first of the next.
        let width = board.side() + 1;
        let attacked = piece.rays.iter().flat_map(|ray| ray.ride(board, from));
        let set = attacked.fold(0u128, |set, to| set | 1 << (to.rank * width + to.file));
        set & (set >> 1 | set >> width) != 0
    })
}
