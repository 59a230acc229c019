//! King and one piece against a bare king, solved as plainly as possible.
//!
//! Run it with `rustc -O plain.rs && ./plain`.
//! It needs no library and shares no code with Trebejo's fast solver: it is the second opinion.

pub type Square = (i32, i32);

/// A step (dx, dy), taken in every direction, and how many times it may be repeated.
pub type Step = (i32, i32, i32);

/// Each man's square, by its number.
#[derive(Clone, Copy)]
struct Position {
    king: usize,
    piece: usize,
    black: usize,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// Legal positions with White to move.
    pub legal: u32,
    /// How many of them are a mate in 1, in 2, and so on.
    pub wins_by_length: Vec<u32>,
    /// Positions with Black to move.
    pub mates: u32,
    pub stalemates: u32,
}

fn touch(a: Square, b: Square) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

pub fn squares(side: i32) -> Vec<Square> {
    (0..side * side).map(|n| (n % side, n / side)).collect()
}

/// Where a piece goes from a square. It stops before the blocker.
pub fn reach(steps: &[Step], side: i32, from: Square, blocker: Option<Square>) -> Vec<Square> {
    let mut found = Vec::new();
    for &(a, b, range) in steps {
        let mirrored = [(a, b), (-a, b), (a, -b), (-a, -b)];
        for (dx, dy) in mirrored.iter().flat_map(|&(x, y)| vec![(x, y), (y, x)]) {
            for times in 1..=range {
                let to = (from.0 + times * dx, from.1 + times * dy);
                if to.0 < 0 || to.1 < 0 || to.0 >= side || to.1 >= side || Some(to) == blocker {
                    break;
                }
                found.push(to);
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

pub fn solve(steps: &[Step], side: i32) -> Outcome {
    let board = squares(side);
    let area = board.len();
    let index = |p: Position| (p.king * area + p.black) * area + p.piece;
    let number = |square: Square| (square.1 * side + square.0) as usize;
    let numbers = |squares: Vec<Square>| squares.into_iter().map(number).collect::<Vec<_>>();

    // Only the white king blocks the piece. The black king cannot hide behind itself.
    let king_moves: Vec<_> =
        board.iter().map(|&from| numbers(reach(&[(1, 0, 1), (1, 1, 1)], side, from, None))).collect();
    let mut piece_moves = vec![Vec::new(); area];
    let mut positions = Vec::new();
    for king in 0..area {
        for piece in 0..area {
            piece_moves[king].push(numbers(reach(steps, side, board[piece], Some(board[king]))));
            for black in 0..area {
                if piece != king && piece != black && !touch(board[king], board[black]) {
                    positions.push(Position { king, piece, black });
                }
            }
        }
    }
    let mut in_check = vec![false; area.pow(3)];
    for &p in &positions {
        in_check[index(p)] = piece_moves[p.king][p.piece].contains(&p.black);
    }

    // Taking an undefended piece is a move too. It leads to a position that is never marked as won.
    let black_steps = |p: Position| king_moves[p.black].iter().map(move |&black| Position { black, ..p });
    let black_moves = |p: Position| {
        black_steps(p).filter(|&q| !touch(board[q.king], board[q.black]) && !in_check[index(q)])
    };
    let white_steps = |p: Position| {
        let by_king = king_moves[p.king].iter().map(move |&king| Position { king, ..p });
        let by_piece = piece_moves[p.king][p.piece].iter().map(move |&piece| Position { piece, ..p });
        by_king.chain(by_piece)
    };

    // With White to move: legal, and not yet won. With Black to move: how many moves are not yet seen to lose.
    let mut open = vec![false; in_check.len()];
    let mut escapes = vec![0; in_check.len()];
    let mut outcome = Outcome::default();
    let mut lost = Vec::new();
    for &p in &positions {
        open[index(p)] = !in_check[index(p)];
        escapes[index(p)] = black_moves(p).count() as u8;
        outcome.legal += u32::from(open[index(p)]);
        if escapes[index(p)] == 0 && in_check[index(p)] {
            lost.push(p);
        } else if escapes[index(p)] == 0 {
            outcome.stalemates += 1;
        }
    }
    outcome.mates = lost.len() as u32;

    // Work backwards from the mates, a half-move at a time. Each step can be taken back, so the same ones serve.
    loop {
        let mut won = Vec::new();
        for before in lost.drain(..).flat_map(white_steps) {
            if open[index(before)] {
                open[index(before)] = false;
                won.push(before);
            }
        }
        if won.is_empty() {
            return outcome;
        }
        outcome.wins_by_length.push(won.len() as u32);
        for before in won.into_iter().flat_map(black_steps) {
            if escapes[index(before)] == 1 {
                lost.push(before);
            }
            escapes[index(before)] = escapes[index(before)].saturating_sub(1);
        }
    }
}

/// The least, total and greatest number of moves on an empty board, and the longest journey.
pub fn mobility(steps: &[Step], side: i32) -> (usize, usize, usize, usize) {
    let counts: Vec<_> = squares(side).iter().map(|&from| reach(steps, side, from, None).len()).collect();
    let mut diameter = 0;
    for start in squares(side) {
        let mut seen = vec![(start, 0)];
        let mut next = 0;
        while let Some(&(from, distance)) = seen.get(next) {
            diameter = diameter.max(distance);
            for to in reach(steps, side, from, None) {
                if seen.iter().all(|known| known.0 != to) {
                    seen.push((to, distance + 1));
                }
            }
            next += 1;
        }
    }
    (*counts.iter().min().unwrap(), counts.iter().sum(), *counts.iter().max().unwrap(), diameter)
}

/// The article's pieces, by their names in Betza notation.
pub fn pieces() -> Vec<(&'static str, Vec<Step>)> {
    const FAR: i32 = 99;
    let steps_of = |letter| match letter {
        'W' => vec![(1, 0, 1)],
        'F' => vec![(1, 1, 1)],
        'K' => vec![(1, 0, 1), (1, 1, 1)],
        'R' => vec![(1, 0, FAR)],
        'B' => vec![(1, 1, FAR)],
        'Q' => vec![(1, 0, FAR), (1, 1, FAR)],
        _ => vec![(2, 1, 1)],
    };
    let names = "W F N R B K Q WN FN RN BN QN RF BW KN RFN BWN".split(' ');
    let mut pieces: Vec<_> = names.map(|name| (name, name.chars().flat_map(steps_of).collect())).collect();
    pieces.push(("NN", vec![(2, 1, FAR)]));
    pieces
}

fn main() {
    println!("piece   mean  min  max  diameter   legal    wins  longest mate");
    for (name, steps) in pieces() {
        let (min, total, max, diameter) = mobility(&steps, 8);
        let outcome = solve(&steps, 8);
        let wins: u32 = outcome.wins_by_length.iter().sum();
        let longest = if wins == 0 { "-".to_string() } else { outcome.wins_by_length.len().to_string() };
        let (mean, legal) = (total as f64 / 64.0, outcome.legal);
        println!("{name:<5} {mean:>6.2} {min:>4} {max:>4} {diameter:>9} {legal:>7} {wins:>7} {longest:>13}");
    }
}
