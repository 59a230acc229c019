//! A piece's mobility and ending, by the plain solver and from published tables.

use std::collections::BTreeSet;

use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::Opinion;
use crate::solvers::chess::plain::{self, Square, Step};
use crate::subjects::chess::pieces::parse_key;

/// The longest mates on boards from 3×3 to 10×10: OEIS A225551 to A225555, by V. Kotesovec. Zero is no mate.
const PUBLISHED_MATES: [(&str, [usize; 8]); 5] = [
    ("Q", [1, 4, 6, 7, 8, 10, 11, 12]),
    ("R", [3, 7, 10, 12, 14, 16, 18, 21]),
    ("QN", [0, 1, 2, 3, 4, 4, 5, 5]),
    ("RN", [3, 5, 7, 8, 10, 11, 13, 14]),
    ("BN", [3, 8, 9, 11, 14, 17, 21, 24]),
];

const PLAIN: Proof = Proof {
    title: "the plain ending solver against the fast one",
    description: "El solucionador sencillo, que no comparte código con el rápido, repite la \
        movilidad y el final.",
    covers: |_| true,
    run: solve_plainly,
};

const PUBLISHED: Proof = Proof {
    title: "the published mates against the fast solver",
    description: "Coincide además con el que publicó V. Kotesovec en la OEIS.",
    covers: |path| path == "longest_mate",
    run: |_, key| {
        let mut opinion = Opinion::default();
        if let Some(moves @ 1..) = published_mate(key) {
            opinion.count("longest_mate", moves);
        }
        Ok(opinion)
    },
};

fn published_mate(key: &str) -> Option<usize> {
    let (betza, _, board) = parse_key(key).ok()?;
    let (_, by_side) = PUBLISHED_MATES.iter().find(|entry| entry.0 == betza)?;
    Some(by_side[board.side() as usize - 3])
}

/// The plain solver knows only symmetric leapers and riders.
pub fn for_piece(key: &str) -> Vec<&'static Proof> {
    match (steps_and_side(key), published_mate(key)) {
        (Err(_), _) => Vec::new(),
        (Ok(_), None) => vec![&PLAIN],
        (Ok(_), Some(_)) => vec![&PLAIN, &PUBLISHED],
    }
}

/// Reads a key as steps and a board's side. The plain solver's own steps are used for the pieces that it
/// knows, so that the Betza parser is tested too.
fn steps_and_side(key: &str) -> Result<(Vec<Step>, i32), Refusal> {
    let (betza, piece, board) = parse_key(key)?;
    if let Some((_, steps)) = plain::pieces().into_iter().find(|known| known.0 == betza) {
        return Ok((steps, board.side()));
    }
    let orbits = piece.orbits().map_err(Refusal::argument)?;
    Ok((orbits.iter().map(|&(vector, range)| (vector.x, vector.y, range.into())).collect(), board.side()))
}

fn describe_moves(steps: &[Step], side: i32, opinion: &mut Opinion) {
    let (least, total, most, diameter) = plain::mobility(steps, side);
    opinion.count("mobility_min", least);
    opinion.count("mobility_total", total);
    opinion.count("mobility_max", most);
    opinion.ratio("mobility_mean", total, side * side);
    opinion.count("diameter", diameter);

    let reach = |from: Square| plain::reach(steps, side, from, None);
    let (mut parities, mut side_by_side) = (BTreeSet::new(), false);
    for from in plain::squares(side) {
        let reached = reach(from);
        for &(x, y) in &reached {
            parities.insert((x + y + from.0 + from.1) % 2);
            side_by_side |= reached.contains(&(x + 1, y)) || reached.contains(&(x, y + 1));
        }
    }
    opinion.flag("colour_bound", !parities.contains(&1));
    opinion.flag("changes_colour", parities == BTreeSet::from([1]));
    opinion.flag("side_by_side", side_by_side);

    // Every move can be taken back, so one square's reach decides for all.
    let (mut seen, mut pending) = (BTreeSet::new(), vec![(0, 0)]);
    while let Some(square) = pending.pop() {
        if seen.insert(square) {
            pending.extend(reach(square));
        }
    }
    opinion.flag("connected", seen.len() == plain::squares(side).len());
}

fn solve_plainly(_: &Library, key: &str) -> Result<Opinion, Refusal> {
    let ((steps, side), mut opinion) = (steps_and_side(key)?, Opinion::default());
    describe_moves(&steps, side, &mut opinion);
    let outcome = plain::solve(&steps, side);
    let wins: u32 = outcome.wins_by_length.iter().sum();
    opinion.count("legal", outcome.legal);
    opinion.count("wins", wins);
    opinion.ratio("win_share", wins, outcome.legal.max(1));
    opinion.count("mates", outcome.mates);
    opinion.count("stalemates", outcome.stalemates);
    if wins > 0 {
        opinion.count("longest_mate", outcome.wins_by_length.len());
    }
    opinion.list("histogram", outcome.wins_by_length);
    Ok(opinion)
}
