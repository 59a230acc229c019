//! Fairy chess pieces.

mod atlas;
mod board;
mod census;
mod charts;
mod endings;
mod geometry;
mod glyph;
mod inventor;
mod lattice;
mod moves;
mod names;
mod pieces;
mod proofs;
mod vectors;

use super::{Function, Listing, Output, Subject};
use crate::facts::library::Topic;

const ENUMERATION: &str =
    "Enumeración de todos los vectores y de sus imágenes por las simetrías del cuadrado.";

pub const SUBJECT: Subject = Subject {
    name: "chess",
    topics: &[
        Topic {
            name: "board",
            examples: &[],
            method: "Recuento de casillas y de colocaciones de los reyes.",
            solve: geometry::board,
            second_proofs: |_| vec![&proofs::geometry::BOARD],
        },
        Topic {
            name: "symmetries",
            examples: &[],
            method: ENUMERATION,
            solve: geometry::symmetries,
            second_proofs: |_| vec![&proofs::geometry::SYMMETRIES],
        },
        Topic {
            name: "orbits",
            examples: &[],
            method: ENUMERATION,
            solve: geometry::orbits,
            second_proofs: |_| vec![&proofs::geometry::BURNSIDE],
        },
        Topic {
            name: "vector",
            examples: &["2_1"],
            method: "El vector pedido y sus imágenes por las simetrías.",
            solve: geometry::vector,
            second_proofs: |_| vec![&proofs::geometry::VECTOR],
        },
        Topic {
            name: "count",
            examples: &["8"],
            method: "Un producto: de filas por columnas, o de las opciones de cada órbita o dirección.",
            solve: geometry::count,
            second_proofs: |_| vec![&proofs::geometry::DIVISIBILITY, &proofs::geometry::SQUARES],
        },
        Topic {
            name: "lattice",
            examples: &[],
            method: "Cierre del conjunto de piezas por la unión.",
            solve: lattice::facts,
            second_proofs: |_| vec![&proofs::lattice::SETS],
        },
        Topic {
            name: "piece",
            examples: &names::TABLE,
            method: "Movimientos desde cada casilla y análisis retrógrado del final, con tableros de bits.",
            solve: pieces::facts,
            second_proofs: proofs::pieces::for_piece,
        },
        Topic {
            name: "census",
            examples: &[],
            method: "Análisis retrógrado del final de cada pieza, con tableros de bits.",
            solve: census::facts,
            second_proofs: |_| vec![&proofs::census::BATCH],
        },
    ],
    functions: &[
        Function {
            name: "piece",
            parameters: &["betza", "board"],
            run: |library, given| {
                library
                    .lookup(&[
                        "chess",
                        "piece",
                        &pieces::key(&given.text("betza")?, &given.text_or("board", "8")?),
                    ])
                    .map(Output::Facts)
            },
        },
        Function {
            name: "vector",
            parameters: &["x", "y"],
            run: |library, given| {
                library
                    .lookup(&["chess", "vector", &geometry::key(given.text("x")?, given.text("y")?)])
                    .map(Output::Facts)
            },
        },
        Function {
            name: "board",
            parameters: &["side"],
            run: |library, given| {
                library.lookup(&["chess", "count", &given.text("side")?, "board"]).map(Output::Facts)
            },
        },
        Function { name: "chess_moves", parameters: &["betza", "from", "own", "enemy"], run: moves::figure },
        Function { name: "chess_lattice", parameters: &["steps"], run: lattice::figure },
        Function { name: "chess_families", parameters: &[], run: vectors::families },
        Function { name: "chess_orbits", parameters: &[], run: vectors::orbits },
        Function { name: "chess_grid", parameters: &["pieces"], run: vectors::grid },
        Function { name: "chess_atlas", parameters: &["pieces"], run: atlas::figure },
        Function { name: "chess_parity", parameters: &["pieces", "mate"], run: endings::parity },
        Function { name: "chess_ending", parameters: &["betza", "others", "defend"], run: endings::longest },
        Function { name: "chess_census_mates", parameters: &[], run: charts::longest_mates },
        Function { name: "chess_census_mobility", parameters: &["mark"], run: charts::mobility },
        Function { name: "chess_inventor", parameters: &["betza"], run: inventor::figure },
        Function { name: "chess_census_csv", parameters: &[], run: census::csv },
        Function {
            name: "chess_plain_solver",
            parameters: &[],
            run: |_, _| Ok(Output::Listing(PLAIN_SOLVER)),
        },
    ],
};

const PLAIN_SOLVER: Listing = Listing {
    page: "solucionador",
    title: "El solucionador sencillo",
    introduction: "Este programa resuelve el final de rey y pieza contra rey sin atajos y sin bibliotecas. \
        No comparte código con el solucionador rápido, y por eso sirve de segunda opinión. Para ejecutarlo \
        basta el compilador de Rust: `rustc -O plain.rs && ./plain`.",
    download: "descargas/plain.rs",
    language: "rust",
    code: crate::solvers::chess::PLAIN_SOURCE,
};
