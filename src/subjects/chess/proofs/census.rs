//! A second proof of the whole census, by a solver that takes many pieces at once.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::{Opinion, disagreement};
use crate::solvers::chess::batch::{self, Outcome, Step};
use crate::subjects::chess::census::entries;

pub const BATCH: Proof = Proof {
    title: "a second census against the first",
    description: "Otro programa, que no comparte código con el primero, repite el censo entero: resuelve \
        muchas piezas a la vez, posición por posición.",
    covers: |_| true,
    run: |library, _| {
        let census = solve_all();
        compare_rows(library, &census)?;
        Ok(totals(&census))
    },
};

type Census = HashMap<Vec<Step>, Outcome>;

fn solve_all() -> Census {
    let mut pieces: Vec<Vec<Step>> = vec![Vec::new()];
    for (x, y) in (1..=3).flat_map(|x| (0..=x).map(move |y| (x, y))) {
        for known in pieces.clone() {
            pieces.extend([false, true].map(|slides| [known.as_slice(), &[(x, y, slides)]].concat()));
        }
    }
    pieces.remove(0);
    // A batch takes as long as its slowest piece, so the weak ones go together.
    pieces.sort_by_key(|steps| steps.iter().map(|&(x, y, _)| (8 - x) * (8 - y)).sum::<i32>());
    let outcomes: Vec<Outcome> = pieces.par_chunks(batch::MAX_PIECES).flat_map_iter(batch::solve).collect();
    pieces.into_iter().zip(outcomes).collect()
}

/// Compares the two censuses piece by piece, because the table and the charts publish the rows too.
fn compare_rows(library: &Library, census: &Census) -> Result<(), Refusal> {
    for entry in entries(library).iter() {
        let orbits = entry.description.orbits();
        let mut steps: Vec<Step> =
            orbits.iter().map(|(vector, range)| (vector.x, vector.y, *range > 1)).collect();
        steps.sort_unstable();
        let first = Outcome {
            mobility_total: entry.mobility_total,
            side_by_side: entry.side_by_side,
            legal: entry.legal,
            wins: entry.wins,
            mates: entry.mates,
            longest_mate: entry.longest_mate.unwrap_or(0),
        };
        let second = census.get(&steps);
        if second != Some(&first) {
            let betza = entry.description.betza();
            return Err(disagreement(format!(
                "`{betza}` has {first:?}, but the second proof gives {second:?}"
            )));
        }
    }
    Ok(())
}

fn totals(census: &Census) -> Opinion {
    let mut opinion = Opinion::default();
    let mut count = |path: &str, test: &dyn Fn(&Outcome) -> bool| {
        opinion.count(path, census.values().filter(|outcome| test(outcome)).count());
    };
    count("total", &|_| true);
    count("always", &|piece| piece.wins == piece.legal);
    count("sometimes", &|piece| (1..piece.legal).contains(&piece.wins));
    count("never", &|piece| piece.wins == 0);
    count("side_by_side", &|piece| piece.side_by_side);
    count("side_by_side_never", &|piece| piece.side_by_side && piece.wins == 0);
    count("mates_without_side_by_side", &|piece| !piece.side_by_side && piece.mates > 0);

    let (line, diagonal, leap) = ((1, 0, true), (1, 1, true), (2, 1, false));
    let unions = [
        ("QN", vec![line, diagonal, leap]),
        ("RN", vec![line, leap]),
        ("BN", vec![diagonal, leap]),
        ("Q", vec![line, diagonal]),
        ("R", vec![line]),
    ];
    for (name, steps) in unions {
        let own = census[&steps].longest_mate;
        count(&format!("standing.{name}.faster"), &|piece| {
            piece.wins == piece.legal && piece.longest_mate < own
        });
        count(&format!("standing.{name}.slower"), &|piece| {
            piece.wins == piece.legal && piece.longest_mate > own
        });
    }

    let longest = census.values().map(|piece| piece.longest_mate).max().unwrap_or(0);
    let mut by_length = vec![0usize; longest + 1];
    let (mut by_orbits, mut leaper_orbits, mut quickest) =
        (BTreeMap::<usize, usize>::new(), usize::MAX, longest);
    for (steps, piece) in census {
        by_length[piece.longest_mate] += 1;
        if piece.wins == piece.legal {
            *by_orbits.entry(steps.len()).or_default() += 1;
            quickest = quickest.min(piece.longest_mate);
            if steps.iter().all(|step| !step.2) {
                leaper_orbits = leaper_orbits.min(steps.len());
            }
        }
    }
    let commonest = (1..=longest).max_by_key(|&moves| by_length[moves]).unwrap_or(0);
    let (fewest_orbits, simplest) = by_orbits.pop_first().unwrap_or_default();
    opinion.count("longest_mate", longest);
    opinion.count("quickest_mate", quickest);
    opinion.count("commonest_mate", commonest);
    opinion.count("commonest_pieces", by_length[commonest]);
    opinion.count("simplest_orbits", fewest_orbits);
    opinion.count("simplest_count", simplest);
    opinion.count("simplest_leaper_orbits", leaper_orbits);
    opinion.list("by_length", by_length.split_off(1));
    opinion
}
