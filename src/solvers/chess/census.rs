//! The ending of every piece made of the nine short orbits.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::betza::ATOMS;
use super::board::Board;
use super::ending;
use super::lemma::attacks_side_by_side;
use super::piece::{Piece, UNLIMITED};
use super::symmetry::Vector;

pub const PIECES: usize = 3usize.pow(ATOMS.len() as u32) - 1;

/// A piece as a number in base three, a digit for each orbit: absent, leaping or sliding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description(usize);

impl Description {
    fn parts(self) -> impl Iterator<Item = (char, Vector, bool)> {
        ATOMS.into_iter().zip(0..).filter_map(move |((letter, vector), place)| {
            match self.0 / 3usize.pow(place) % 3 {
                0 => None,
                digit => Some((letter, vector, digit == 2)),
            }
        })
    }

    pub fn orbits(self) -> Vec<(Vector, u8)> {
        self.parts().map(|(_, vector, slides)| (vector, if slides { UNLIMITED } else { 1 })).collect()
    }

    pub fn betza(self) -> String {
        let written: String = self
            .parts()
            .map(|part| match part {
                ('W', _, true) => "R".to_owned(),
                ('F', _, true) => "B".to_owned(),
                (letter, _, slides) => letter.to_string().repeat(1 + usize::from(slides)),
            })
            .collect();
        written.replace("RB", "Q").replace("WF", "K").replace("WB", "BW")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub description: Description,
    pub mobility_total: u32,
    pub side_by_side: bool,
    pub legal: u32,
    pub wins: u32,
    pub mates: u32,
    pub longest_mate: Option<usize>,
}

fn examine(description: Description) -> Entry {
    let board = Board::STANDARD;
    let orbits = description.orbits();
    let ending = ending::solve(&orbits, board);
    let piece = Piece::from_orbits(orbits);
    // On an empty board a vector (x, y) fits from (8 − |x|)(8 − |y|) squares. Each is counted once.
    let corner = board.square(0);
    let rays = piece.rays.iter().filter(|ray| ray.step.x >= 0 && ray.step.y >= 0);
    let reached =
        rays.flat_map(|ray| ray.ride(board, corner)).fold(0u64, |set, to| set | 1 << board.index(to));
    let fits = |along: i32| if along == 0 { board.side() } else { 2 * (board.side() - along) };
    let vectors = board.squares().filter(|&to| reached >> board.index(to) & 1 == 1);
    Entry {
        description,
        mobility_total: vectors.map(|to| (fits(to.file) * fits(to.rank)) as u32).sum(),
        side_by_side: attacks_side_by_side(&piece, board),
        legal: ending.legal,
        wins: ending.wins(),
        mates: ending.mates,
        longest_mate: ending.longest_mate(),
    }
}

/// Solves every piece on all cores, calling `progress` after each.
pub fn run(progress: &(dyn Fn() + Sync)) -> Vec<Entry> {
    // The census starts its own threads. A page waits for it on a thread of the shared pool, and would
    // deadlock if that thread picked up a second page that needs it too.
    let entries: Vec<OnceLock<Entry>> = vec![OnceLock::new(); PIECES];
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|| {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for index in indices.take_while(|&index| index < PIECES) {
                    entries[index].get_or_init(|| examine(Description(index + 1)));
                    progress();
                }
            });
        }
    });
    entries.into_iter().filter_map(OnceLock::into_inner).collect()
}
