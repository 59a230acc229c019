//! Second proofs of the length of a solution and of its moves.

use num_bigint::BigUint;

use super::facts::parse;
use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::{Opinion, disagreement};
use crate::solvers::hanoi::{self, Graph, Move};

/// The positions are searched when there are at most this many.
const MAX_SEARCHED: usize = 70_000;
const MAX_SEARCHED_PEGS: usize = 10;
/// Every split of the tower is tried when that takes at most this many sums.
const MAX_SPLITS: usize = 1_000_000;

const SEARCH: Proof = Proof {
    title: "breadth-first search against the count of moves",
    description: "Una búsqueda en anchura recorre y cuenta todas las posiciones, y \
        encuentra el mismo mínimo.",
    covers: is_counted,
    run: |_, key| {
        let (graph, mut opinion) = (parse(key)?, Opinion::default());
        opinion.count("moves", graph.shortest_path().len() - 1);
        opinion.count("positions", 1 + graph.search().iter().flatten().count());
        Ok(opinion)
    },
};

const DOUBLING: Proof = Proof {
    title: "the recurrence against 2^n − 1",
    description: "Añadir los discos de uno en uno, con la recurrencia, da el mismo número. Hay demasiadas \
        posiciones para una búsqueda.",
    covers: is_counted,
    run: by_recurrence,
};

const SPLITS: Proof = Proof {
    title: "every split of the tower against the Frame–Stewart count",
    description: "Añadir los discos de uno en uno, probando todas las maneras de partir la torre, da el \
        mismo número. Eso confirma la cuenta del método, no que sea el mejor.",
    ..DOUBLING
};

/// The proofs cover every fact but `proved`, which comes from the literature.
fn is_counted(path: &str) -> bool {
    path != "proved"
}

pub fn for_count(key: &str) -> Vec<&'static Proof> {
    let Ok(Graph { discs, pegs }) = parse(key) else { return Vec::new() };
    match pegs.checked_pow(discs as u32) {
        Some(..=MAX_SEARCHED) if pegs <= MAX_SEARCHED_PEGS => vec![&SEARCH],
        _ if pegs == 3 => vec![&DOUBLING],
        _ if discs * discs * pegs <= MAX_SPLITS => vec![&SPLITS],
        _ => Vec::new(),
    }
}

fn by_recurrence(_: &Library, key: &str) -> Result<Opinion, Refusal> {
    let Graph { discs, pegs } = parse(key)?;
    // `moves` is indexed by the height of the tower, and is first filled in for three pegs.
    let (mut moves, mut positions) = (vec![BigUint::ZERO], BigUint::from(1u8));
    for height in 0..discs {
        moves.push(&moves[height] + 1u8 + &moves[height]);
        positions *= pegs;
    }
    for _ in 3..pegs {
        let with_a_peg_less = moves.clone();
        for height in 1..=discs {
            let splits = (0..height).map(|parked| &moves[parked] * 2u8 + &with_a_peg_less[height - parked]);
            moves[height] = splits.min().unwrap_or_default();
        }
    }
    let mut opinion = Opinion::default();
    opinion.count("moves", moves.swap_remove(discs));
    opinion.count("positions", positions);
    Ok(opinion)
}

pub const PATH_SEARCH: Proof = Proof {
    title: "breadth-first search against the list of moves",
    description: "Una búsqueda en anchura por todas las posiciones mueve los mismos discos entre las \
        mismas varillas.",
    covers: |_| true,
    run: search_moves,
};

fn search_moves(_: &Library, key: &str) -> Result<Opinion, Refusal> {
    let (graph, mut found) = (parse(key)?, Vec::new());
    for pair in graph.shortest_path().windows(2) {
        let (before, after) = (graph.position(pair[0]), graph.position(pair[1]));
        let moved = (0..graph.discs).filter(|&disc| before[disc] != after[disc]);
        found.extend(moved.map(|disc| Move { disc: disc + 1, from: before[disc], to: after[disc] }));
    }
    // Pegs are printed as letters and are not facts, so the moves are compared here directly.
    if !hanoi::moves(graph.discs).eq(found.iter().copied()) {
        return Err(disagreement("the search takes another path".into()));
    }
    let mut opinion = Opinion::default();
    for (index, step) in found.iter().enumerate() {
        opinion.count(format!("moves.{index}.disc.number"), step.disc);
    }
    for index in 0..graph.discs {
        opinion.count(
            format!("discs.{index}.moves"),
            found.iter().filter(|step| step.disc == index + 1).count(),
        );
    }
    Ok(opinion)
}
