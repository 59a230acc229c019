//! How freely a piece moves on an empty board.

use std::collections::VecDeque;

use super::board::Board;
use super::piece::Piece;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mobility {
    /// The number of moves from each square.
    pub by_square: Vec<usize>,
    /// The most moves that the shortest way between two squares needs, over the pairs that have one.
    pub diameter: usize,
    pub connected: bool,
}

impl Mobility {
    pub fn of(piece: &Piece, board: Board) -> Mobility {
        let moves: Vec<Vec<usize>> = board
            .squares()
            .map(|from| {
                piece.destinations(board, from, &[], &[]).into_iter().map(|to| board.index(to)).collect()
            })
            .collect();
        let distances: Vec<Option<usize>> =
            (0..moves.len()).flat_map(|from| distances(&moves, from)).collect();
        Mobility {
            by_square: moves.iter().map(Vec::len).collect(),
            diameter: distances.iter().flatten().copied().max().unwrap_or(0),
            connected: distances.iter().all(Option::is_some),
        }
    }

    pub fn total(&self) -> usize {
        self.by_square.iter().sum()
    }

    pub fn min(&self) -> usize {
        self.by_square.iter().copied().min().unwrap_or(0)
    }

    pub fn max(&self) -> usize {
        self.by_square.iter().copied().max().unwrap_or(0)
    }
}

fn distances(moves: &[Vec<usize>], from: usize) -> Vec<Option<usize>> {
    let mut distances = vec![None; moves.len()];
    distances[from] = Some(0);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((square, distance)) = queue.pop_front() {
        for &next in &moves[square] {
            if distances[next].is_none() {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
