//! A solved ending, position by position, and best play read from it.

use super::board::{Board, Square};
use super::kings::{fold, triangle};
use super::piece::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub king: Square,
    pub piece: Square,
    pub black: Square,
}

pub struct Table {
    piece: Piece,
    board: Board,
    homes: Vec<Square>,
    /// The distance to mate, indexed by the white king's home, the piece's square and the black king's. Zero
    /// means that White does not win.
    moves_to_mate: Vec<u8>,
}

impl Table {
    pub(super) fn new(piece: Piece, board: Board) -> Table {
        let homes = triangle(board);
        Table { moves_to_mate: vec![0; homes.len() * board.area().pow(2)], piece, board, homes }
    }

    fn slot(&self, lane: usize, piece: usize, black: usize) -> usize {
        (lane * self.board.area() + piece) * self.board.area() + black
    }

    pub(super) fn record(&mut self, lane: usize, piece: usize, black: usize, moves: usize) {
        let slot = self.slot(lane, piece, black);
        self.moves_to_mate[slot] = u8::try_from(moves).expect("no mate on these boards takes 256 moves");
    }

    /// The white king's squares that the table covers, and its entries.
    pub fn raw(&self) -> (&[Square], &[u8]) {
        (&self.homes, &self.moves_to_mate)
    }

    /// How many moves White needs to mate with White to move, or `None` if there is no win.
    pub fn mate_in(&self, position: Position) -> Option<u8> {
        let (lane, symmetry) = fold(self.board, &self.homes, position.king);
        let index = |square| self.board.index(self.board.image(symmetry, square));
        Some(self.moves_to_mate[self.slot(lane, index(position.piece), index(position.black))])
            .filter(|&moves| moves > 0)
    }

    /// The squares that the piece attacks, through the black king too.
    pub fn attacks(&self, position: Position) -> Vec<Square> {
        self.piece.destinations(self.board, position.piece, &[], &[position.king]).into_iter().collect()
    }

    fn black_moves(&self, position: Position) -> Vec<Position> {
        let attacked = self.attacks(position);
        let squares = self.board.neighbours(position.black);
        squares
            .filter(|to| !to.touches(position.king) && !attacked.contains(to))
            .map(|black| Position { black, ..position })
            .collect()
    }

    fn white_moves(&self, position: Position) -> Vec<Position> {
        let steps = self
            .board
            .neighbours(position.king)
            .filter(|&to| to != position.piece && !to.touches(position.black));
        let rides =
            self.piece.destinations(self.board, position.piece, &[position.king, position.black], &[]);
        let by_piece = rides.into_iter().map(|piece| Position { piece, ..position });
        steps.map(|king| Position { king, ..position }).chain(by_piece).collect()
    }

    /// With Black to move: how many more moves White needs, zero at mate.
    fn resistance(&self, position: Position) -> Option<u8> {
        let replies = self.black_moves(position);
        if replies.is_empty() {
            return self.attacks(position).contains(&position.black).then_some(0);
        }
        replies.into_iter().try_fold(0, |longest, reply| Some(longest.max(self.mate_in(reply)?)))
    }

    /// A longest mate with best play on both sides: its start, then the position after each half-move.
    pub fn longest_line(&self) -> Vec<Position> {
        let area = self.board.area();
        let deepest = self.moves_to_mate.iter().enumerate().max_by_key(|&(_, moves)| moves);
        let Some((slot, 1..)) = deepest else { return Vec::new() };
        let (piece, black) = (self.board.square(slot / area % area), self.board.square(slot % area));
        let mut line = Vec::new();
        let mut next = Some(Position { king: self.homes[slot / area / area], piece, black });
        while let Some(position) = next {
            let options = self.white_moves(position).into_iter();
            let best = options.min_by_key(|&after| self.resistance(after).unwrap_or(u8::MAX));
            line.push(position);
            line.extend(best);
            next = best.and_then(|after| {
                self.black_moves(after).into_iter().max_by_key(|&reply| self.mate_in(reply))
            });
        }
        line
    }
}
