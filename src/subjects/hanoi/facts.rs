//! Facts about the length of a solution and about each of its moves.

use num_bigint::BigUint;

use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::{Draft, TEXT};
use crate::figures::palette::{Ink, SERIES};
use crate::solvers::hanoi::{self, Graph, Move};

const MAX_LISTED_DISCS: usize = 10;

/// Names a puzzle in a fact's path: `8` for eight discs on three pegs, `8_4` on four.
pub fn key(discs: &str, pegs: &str) -> String {
    if pegs == "3" { discs.into() } else { format!("{discs}_{pegs}") }
}

pub fn parse(key: &str) -> Result<Graph, Refusal> {
    let (discs, pegs) = key.split_once('_').unwrap_or((key, "3"));
    Ok(Graph { discs: hanoi::parse_discs(discs)?, pegs: hanoi::parse_pegs(pegs)? })
}

pub fn ink(disc: usize) -> Ink {
    SERIES[(disc - 1) % SERIES.len()]
}

pub fn count(_: &Library, key: &str) -> Result<Draft, Refusal> {
    let Graph { discs, pegs } = parse(key)?;
    let about = |what: &str| format!("{what} (discos: {discs}; varillas: {pegs})");
    Ok(Draft::group([
        ("discs", Draft::argument(discs, "Discos de la torre")),
        ("pegs", Draft::argument(pegs, "Varillas")),
        (
            "moves",
            Draft::count(
                hanoi::count(discs, pegs),
                about(if hanoi::is_proved(discs, pegs) {
                    "Movimientos de la solución más corta"
                } else {
                    "Movimientos de la mejor solución conocida"
                }),
            ),
        ),
        (
            "proved",
            Draft::flag(hanoi::is_proved(discs, pegs), about("Está demostrado que no hay otra más corta")),
        ),
        ("positions", Draft::count(BigUint::from(pegs).pow(discs as u32), about("Posiciones posibles"))),
    ]))
}

pub fn solution(_: &Library, key: &str) -> Result<Draft, Refusal> {
    let discs = hanoi::parse_discs(key)?;
    if discs > MAX_LISTED_DISCS {
        return Err(Refusal::argument(format!(
            "a page lists the moves for at most {MAX_LISTED_DISCS} discs"
        )));
    }
    let disc = |disc: usize| {
        let name = Draft::Pattern {
            class: format!("disc tint-{}", ink(disc).name),
            pattern: "disco {number}".into(),
        };
        let moves = Draft::count(
            hanoi::moves(discs).filter(|step| step.disc == disc).count(),
            format!("Veces que se mueve el disco {disc} de {discs}"),
        );
        Draft::group([
            ("number", Draft::index(disc, "Número del disco, del menor al mayor")),
            ("moves", moves),
            (TEXT, name),
        ])
    };
    let step = |(Move { disc: moved, from, to }, number): (Move, usize)| {
        let name = Draft::Pattern {
            class: format!("disc tint-{}", ink(moved).name),
            pattern: "disco {number}".into(),
        };
        Draft::group([
            ("number", Draft::index(number, "Número del movimiento")),
            (
                "disc",
                Draft::group([
                    ("number", Draft::count(moved, format!("Disco del movimiento {number}"))),
                    (TEXT, name),
                ]),
            ),
            ("from", Draft::text(hanoi::peg_letter(from))),
            ("to", Draft::text(hanoi::peg_letter(to))),
        ])
    };
    Ok(Draft::group([
        ("discs", Draft::list((1..=discs).map(disc))),
        ("moves", Draft::list(hanoi::moves(discs).zip(1..).map(step))),
    ]))
}
