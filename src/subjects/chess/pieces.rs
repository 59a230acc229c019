//! Facts about one piece: its mobility and its ending.

use std::sync::Arc;

use super::names;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::Draft;
use crate::solvers::chess::board::Board;
use crate::solvers::chess::mobility::Mobility;
use crate::solvers::chess::piece::{Colour, Piece};
use crate::solvers::chess::table::Table;
use crate::solvers::chess::{betza, ending, lemma};

/// Names a piece in a fact's path: `RN` on the standard board, `RN_10` on a board of side 10.
pub fn key(betza: &str, side: &str) -> String {
    if side == "8" { betza.into() } else { format!("{betza}_{side}") }
}

pub fn parse(text: &str) -> Result<Piece, Refusal> {
    betza::parse(text).map_err(Refusal::argument)
}

pub fn parse_key(key: &str) -> Result<(&str, Piece, Board), Refusal> {
    let (betza, side) = key.split_once('_').unwrap_or((key, "8"));
    Ok((betza, parse(betza)?, Board::parse(side)?))
}

/// The solved ending, which facts and figures share.
pub fn solved(library: &Library, key: &str) -> Result<Arc<(ending::Ending, Table)>, Refusal> {
    let (betza, piece, board) = parse_key(key)?;
    let orbits = piece
        .orbits()
        .map_err(|why| Refusal::argument(format!("the ending of `{betza}` is not solved, because {why}")))?;
    Ok(library.memo(key, || ending::solve_with_table(&orbits, board)))
}

pub fn facts(library: &Library, key: &str) -> Result<Draft, Refusal> {
    let (betza, piece, board) = parse_key(key)?;
    let about = |what: &str| format!("{what} ({betza}, tablero de {0}×{0})", board.side());
    let mobility = Mobility::of(&piece, board);
    let colour = piece.colour(board);
    let mut facts = vec![
        ("betza", Draft::Code(betza.into())),
        ("name", Draft::Code(names::piece(betza).into())),
        (
            "mobility_total",
            Draft::count(mobility.total(), about("Suma de los movimientos desde todas las casillas")),
        ),
        (
            "mobility_mean",
            Draft::ratio(mobility.total(), board.area(), about("Movimientos por casilla, de media")),
        ),
        ("mobility_min", Draft::count(mobility.min(), about("Movimientos desde la peor casilla"))),
        ("mobility_max", Draft::count(mobility.max(), about("Movimientos desde la mejor casilla"))),
        (
            "diameter",
            Draft::count(mobility.diameter, about("Jugadas del viaje más largo entre casillas comunicadas")),
        ),
        ("connected", Draft::flag(mobility.connected, about("Llega de cualquier casilla a cualquier otra"))),
        ("colour_bound", Draft::flag(colour == Colour::Keeps, about("Nunca cambia de color"))),
        ("changes_colour", Draft::flag(colour == Colour::Changes, about("Cambia de color en cada jugada"))),
    ];
    if let Ok(solved) = solved(library, key) {
        let ending = &solved.0;
        let histogram = ending
            .histogram
            .iter()
            .zip(1..)
            .map(|(&wins, moves)| Draft::count(wins, about(&format!("Posiciones con mate en {moves}"))));
        facts.extend([
            (
                "side_by_side",
                Draft::flag(
                    lemma::attacks_side_by_side(&piece, board),
                    about("Ataca dos casillas con un lado común"),
                ),
            ),
            ("legal", Draft::count(ending.legal, about("Posiciones legales con el turno de las blancas"))),
            ("wins", Draft::count(ending.wins(), about("Posiciones ganadas con el turno de las blancas"))),
            (
                "win_share",
                Draft::ratio(ending.wins(), ending.legal.max(1), about("Proporción de posiciones ganadas")),
            ),
            (
                "longest_mate",
                ending
                    .longest_mate()
                    .map_or(Draft::Absent, |moves| Draft::count(moves, about("Jugadas del mate más largo"))),
            ),
            ("mates", Draft::count(ending.mates, about("Posiciones de mate"))),
            ("stalemates", Draft::count(ending.stalemates, about("Posiciones de rey ahogado"))),
            ("histogram", Draft::list(histogram)),
        ]);
    }
    Ok(Draft::group(facts))
}
