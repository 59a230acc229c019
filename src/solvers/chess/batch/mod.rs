//! The endings of many pieces at once, as a second opinion on the census.
//!
//! This solver visits one position at a time, and a word holds one bit for each piece. `ending` does the
//! opposite, with a bit for each square, and the two share no code.

mod pieces;

use multiversion::multiversion;
pub use pieces::MAX_PIECES;
use pieces::{Pieces, Tally};

const SIDE: i32 = 8;
const AREA: usize = 64;

/// A step (dx, dy), taken in every direction, and whether it may be repeated.
pub type Step = (i32, i32, bool);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub mobility_total: u32,
    pub side_by_side: bool,
    pub legal: u32,
    pub wins: u32,
    pub mates: u32,
    /// The length of the longest mate, or zero for a piece that never wins.
    pub longest_mate: usize,
}

fn coordinates(square: usize) -> (i32, i32) {
    (square as i32 % SIDE, square as i32 / SIDE)
}

fn square_at((x, y): (i32, i32)) -> Option<usize> {
    ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then_some((y * SIDE + x) as usize)
}

fn touch(a: usize, b: usize) -> bool {
    let (a, b) = (coordinates(a), coordinates(b));
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

/// Where a square goes when the board is turned over until the white king is in the triangle a1, d1, d4.
fn fold(king: usize, square: usize) -> usize {
    let (king, square) = (coordinates(king), coordinates(square));
    let near = |of_king: i32, along: i32| if of_king < SIDE / 2 { along } else { SIDE - 1 - along };
    let (x, y) = (near(king.0, square.0), near(king.1, square.1));
    let is_above_diagonal = near(king.1, king.1) > near(king.0, king.0);
    (if is_above_diagonal { x * SIDE + y } else { y * SIDE + x }) as usize
}

/// For each pair of squares, finds the pieces that go from one to the other. Moves stop before `blocker`.
fn moves(pieces: &[Vec<Step>], blocker: Option<usize>) -> Table {
    let mut users = std::collections::BTreeMap::<Step, Pieces>::new();
    for (index, steps) in pieces.iter().enumerate() {
        for &(a, b, slides) in steps {
            for (x, y) in [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)] {
                *users.entry((x, y, slides)).or_default() |= Pieces::only(index);
            }
        }
    }
    let mut moves = empty_table();
    for (from, reached) in moves.iter_mut().enumerate() {
        let (x, y) = coordinates(from);
        for (&(dx, dy, slides), &users) in &users {
            for times in 1..if slides { SIDE } else { 2 } {
                match square_at((x + times * dx, y + times * dy)) {
                    Some(to) if Some(to) != blocker => reached[to] |= users,
                    _ => break,
                }
            }
        }
    }
    moves
}

/// A set of pieces for each square of the piece.
type Row = [Pieces; AREA];
/// A row for each square of the black king.
type Table = Vec<Row>;

fn empty_table() -> Table {
    vec![[Pieces::NONE; AREA]; AREA]
}

/// All the positions with the white king on one square of the triangle.
struct Home {
    king: usize,
    /// How many squares of the board are equivalent to `king` by symmetry.
    weight: u32,
    /// The black king's legal squares, each with those that he may step to.
    black: Vec<(usize, Vec<usize>)>,
    /// For each square, the squares from which it is reached, each with the pieces that make that move.
    arrivals: Vec<Vec<(usize, Pieces)>>,
    /// The legal positions with White to move that are not yet won.
    open: Table,
    /// The positions with Black to move that are neither stalemate nor lost yet.
    alive: Table,
}

impl Home {
    fn new(king: usize, pieces: &[Vec<Step>]) -> Home {
        let everyone = (0..pieces.len()).fold(Pieces::NONE, |set, piece| set | Pieces::only(piece));
        let apart = || (0..AREA).filter(move |&square| !touch(king, square));
        let steps = |from: usize| apart().filter(|&to| to != from && touch(from, to)).collect();
        let moves = moves(pieces, Some(king));
        let arrivals = |to: usize| {
            (0..AREA).map(|from| (from, moves[from][to])).filter(|found| !found.1.is_empty()).collect()
        };
        let mut home = Home {
            king,
            weight: (0..AREA).filter(|&square| fold(square, square) == king).count() as u32,
            black: apart().map(|black| (black, steps(black))).collect(),
            arrivals: (0..AREA).map(arrivals).collect(),
            open: empty_table(),
            alive: empty_table(),
        };
        for black in apart() {
            for piece in (0..AREA).filter(|&piece| piece != king && piece != black) {
                home.open[black][piece] = everyone.without(moves[piece][black]);
            }
        }
        for (black, steps) in &home.black {
            let can_move = home.escapes(steps);
            // A position in which the black king can take the piece is never lost.
            for piece in (0..AREA).filter(|piece| *piece != king && piece != black && !steps.contains(piece))
            {
                home.alive[*black][piece] = can_move[piece] | moves[piece][*black];
            }
        }
        home
    }

    /// The pieces against which the black king has a step that is not known to lose.
    #[inline(always)]
    fn escapes(&self, steps: &[usize]) -> Row {
        let mut found = [Pieces::NONE; AREA];
        for &to in steps {
            for (found, &open) in found.iter_mut().zip(&self.open[to]) {
                *found |= open;
            }
        }
        found
    }

    /// Finds the positions that Black is now seen to lose.
    #[inline(always)]
    fn lose(&mut self, lost: &mut Table) {
        for (black, steps) in &self.black {
            let (escapes, alive, lost) = (self.escapes(steps), &mut self.alive[*black], &mut lost[*black]);
            for piece in 0..AREA {
                lost[piece] = alive[piece].without(escapes[piece]);
                alive[piece] = alive[piece] & escapes[piece];
            }
        }
    }

    /// Closes the positions from which White reaches a lost one, and returns the pieces that had any.
    /// `lost` is indexed by the white king's square.
    #[inline(always)]
    fn win(&mut self, lost: &[Table], folds: &[[usize; AREA]]) -> Pieces {
        let king_steps: Vec<usize> =
            (0..AREA).filter(|&to| to != self.king && touch(self.king, to)).collect();
        let mut winners = Pieces::NONE;
        for &(black, _) in &self.black {
            let mut won = [Pieces::NONE; AREA];
            for (arrivals, &lost) in self.arrivals.iter().zip(&lost[self.king][black]) {
                if !lost.is_empty() {
                    for &(from, pieces) in arrivals {
                        won[from] |= pieces & lost;
                    }
                }
            }
            for &to in &king_steps {
                let lost = &lost[folds[to][to]][folds[to][black]];
                for (won, &piece) in won.iter_mut().zip(&folds[to]) {
                    *won |= lost[piece];
                }
            }
            for (open, &won) in self.open[black].iter_mut().zip(&won) {
                winners |= won & *open;
                *open = open.without(won);
            }
        }
        winners
    }
}

/// How many positions of the whole board each piece has in some tables, one for each home.
fn count<'a>(homes: &'a [Home], table: impl Fn(&'a Home) -> &'a Table) -> Tally {
    let mut tally = Tally::default();
    for home in homes {
        for &pieces in table(home).iter().flatten() {
            tally.add(pieces, home.weight);
        }
    }
    tally
}

/// Solves up to `MAX_PIECES` endings on the 8×8 board.
#[multiversion(targets("x86_64+avx2"))]
pub fn solve(pieces: &[Vec<Step>]) -> Vec<Outcome> {
    let folds: Vec<[usize; AREA]> =
        (0..AREA).map(|king| std::array::from_fn(|square| fold(king, square))).collect();
    let triangle = (0..AREA).filter(|&king| folds[king][king] == king);
    let mut homes: Vec<Home> = triangle.map(|king| Home::new(king, pieces)).collect();
    let legal = count(&homes, |home| &home.open);

    let mut lost = vec![Table::new(); AREA];
    for home in &mut homes {
        lost[home.king] = empty_table();
        home.lose(&mut lost[home.king]);
    }
    let mates = count(&homes, |home| &lost[home.king]);
    let mut winners_by_length: Vec<Pieces> = Vec::new();
    loop {
        let mut winners = Pieces::NONE;
        for home in &mut homes {
            winners |= home.win(&lost, &folds);
        }
        if winners.is_empty() {
            break;
        }
        winners_by_length.push(winners);
        for home in &mut homes {
            home.lose(&mut lost[home.king]);
        }
    }
    let never_won = count(&homes, |home| &home.open);

    let (mut mobility, mut side_by_side) = (Tally::default(), Pieces::NONE);
    for reached in moves(pieces, None) {
        for (to, &attackers) in reached.iter().enumerate() {
            mobility.add(attackers, 1);
            let (x, y) = coordinates(to);
            for beside in [(x + 1, y), (x, y + 1)].into_iter().filter_map(square_at) {
                side_by_side |= attackers & reached[beside];
            }
        }
    }
    let outcome = |piece: usize| Outcome {
        mobility_total: mobility.of(piece),
        side_by_side: side_by_side.has(piece),
        legal: legal.of(piece),
        wins: legal.of(piece) - never_won.of(piece),
        mates: mates.of(piece),
        longest_mate: winners_by_length.iter().filter(|winners| winners.has(piece)).count(),
    };
    (0..pieces.len()).map(outcome).collect()
}
