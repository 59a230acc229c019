//! Second proofs of the facts of Nim: a search that uses no binary, and arithmetic that uses no bits.

use super::facts::{parse, parse_most, parse_move};
use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::{Opinion, disagreement};
use crate::solvers::nim::{self, Play, Search};

/// The game tree is searched when it has at most this many positions.
const MAX_SEARCHED: u64 = 5000;

fn can_be_searched(heaps: &[u64]) -> bool {
    let size = heaps.iter().try_fold(1u64, |size, heap| size.checked_mul(heap.checked_add(1)?));
    size.is_some_and(|size| size <= MAX_SEARCHED)
}

const fn play(misere: bool) -> Play {
    if misere { Play::Misere } else { Play::Normal }
}

fn is_about_winning(path: &str) -> bool {
    path.starts_with("winning") || path.starts_with("moves.")
}

pub fn for_position<const MISERE: bool>(key: &str) -> Vec<&'static Proof> {
    let mut proofs = vec![&HALVING];
    if parse(key).is_ok_and(|heaps| can_be_searched(&heaps)) {
        proofs.push(&Proof {
            title: "game search against the nim-sum",
            description: "La búsqueda en el árbol del juego, que no sabe de binario, da el mismo ganador y \
                las mismas jugadas ganadoras.",
            covers: is_about_winning,
            run: |library, key| search_position(library, key, play(MISERE)),
        });
    }
    proofs
}

const HALVING: Proof = Proof {
    title: "halving the rows against the binary columns",
    description: "Partir las filas por la mitad una y otra vez, contando las que dejan una cerilla suelta, \
        da las mismas columnas y los mismos totales.",
    covers: |path| !is_about_winning(path),
    run: halve,
};

fn halve(_: &Library, key: &str) -> Result<Opinion, Refusal> {
    let (mut heaps, mut opinion) = (parse(key)?, Opinion::default());
    let mut columns = Vec::new();
    while columns.is_empty() || heaps.iter().any(|&heap| heap > 0) {
        columns.insert(0, heaps.iter().map(|heap| u128::from(heap % 2)).sum::<u128>());
        heaps.iter_mut().for_each(|heap| *heap /= 2);
    }
    opinion.count("rows", key.matches('_').count() + 1);
    opinion.count("matches", columns.iter().fold(0, |total, ones| 2 * total + ones));
    opinion.count("sum", columns.iter().fold(0, |total, ones| 2 * total + ones % 2));
    opinion.list("columns", columns);
    Ok(opinion)
}

fn search_position(library: &Library, key: &str, play: Play) -> Result<Opinion, Refusal> {
    let exception = library.memo(&format!("nim search {play:?}"), || {
        let mut search = Search::new(play);
        nim::positions(4, 7).find(|heaps| !search.agrees_on(heaps))
    });
    if let Some(heaps) = &*exception {
        return Err(disagreement(format!("the rule and the search disagree on {heaps:?}")));
    }
    let (heaps, mut search, mut opinion) = (parse(key)?, Search::new(play), Opinion::default());
    let moves = search.winning_moves(&heaps);
    opinion.flag("winning", search.is_winning(&heaps));
    opinion.count("winning_moves", moves.len());
    for (index, found) in moves.iter().enumerate() {
        opinion.count(format!("moves.{index}.heap"), found.heap + 1);
        opinion.count(format!("moves.{index}.take"), found.take);
        opinion.count(format!("moves.{index}.leave"), heaps[found.heap] - found.take);
    }
    Ok(opinion)
}

pub fn for_move<const MISERE: bool>(key: &str) -> Vec<&'static Proof> {
    if !parse_move(key).is_ok_and(|(before, _)| can_be_searched(&before)) {
        return Vec::new();
    }
    vec![&Proof {
        title: "game search against a played move",
        description: "Entre todas las jugadas posibles se busca la que lleva a esa posición, y se juzga \
            con el árbol del juego.",
        covers: |_| true,
        run: |_, key| search_move(key, play(MISERE)),
    }]
}

fn search_move(key: &str, play: Play) -> Result<Opinion, Refusal> {
    let ((before, after), mut opinion) = (parse_move(key)?, Opinion::default());
    let good = Search::new(play).winning_moves(&before);
    for (heap, &size) in before.iter().enumerate() {
        for take in 1..=size {
            let mut reached = before.clone();
            reached[heap] -= take;
            if reached == after {
                let wins = good.contains(&nim::Move { heap, take });
                opinion.count("heap", heap + 1);
                opinion.count("take", take);
                opinion.flag("wins", wins);
                opinion.flag("is_mistake", !wins && !good.is_empty());
            }
        }
    }
    Ok(opinion)
}

pub const TABLE_SEARCH: Proof = Proof {
    title: "game search against the table of nim-sums",
    description: "La búsqueda en el árbol del juego, que no sabe de binario, encuentra las mismas \
        posiciones perdidas.",
    covers: |_| true,
    run: search_table,
};

fn search_table(_: &Library, key: &str) -> Result<Opinion, Refusal> {
    let (most, mut search, mut opinion) = (parse_most(key)?, Search::new(Play::Normal), Opinion::default());
    let (mut positions, mut losing) = (0u32, 0u32);
    for first in 0..=most {
        for second in 0..=most {
            for third in 0..=most {
                positions += 1;
                losing += u32::from(!search.is_winning(&[first, second, third]));
            }
            if let Some(third) = (0..=2 * most).find(|&third| !search.is_winning(&[first, second, third])) {
                opinion.count(format!("sums.{first}.{second}"), third);
            }
        }
    }
    opinion.count("positions", positions);
    opinion.count("losing", losing);
    Ok(opinion)
}
