//! Facts about the board, its vectors and their orbits.

use super::names;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::{Draft, TEXT};
use crate::solvers::chess::board::Board;
use crate::solvers::chess::symmetry::{self, Family, Symmetry, Vector};
use crate::solvers::chess::{counting, lemma};

pub const REACH: i32 = 7;
const MAX_COORDINATE: i32 = 1_000_000;

fn size(board: Board) -> Vec<(&'static str, Draft)> {
    vec![
        ("side", Draft::argument(board.side(), "Casillas de cada lado del tablero")),
        ("squares", Draft::count(board.area(), "Casillas del tablero")),
        (TEXT, Draft::pattern("{side}×{side}")),
    ]
}

pub fn board(_: &Library, _: &str) -> Result<Draft, Refusal> {
    let board = Board::STANDARD;
    let (kings, with_gap) = lemma::uncovered_side_squares(board);
    let area = board.area();
    Ok(Draft::group(size(board).into_iter().chain([
        ("reach", Draft::count(board.side() - 1, "Mayor desplazamiento que cabe en una fila")),
        ("window", Draft::count(2 * board.side() - 1, "Valores posibles de cada coordenada de un vector")),
        ("grid", Draft::pattern("{window}×{window}")),
        (
            "axis",
            Draft::list(
                (-REACH..=REACH).map(|at| Draft::index(at, "Coordenada en la cuadrícula de vectores")),
            ),
        ),
        ("others", Draft::count(area - 1, "Casillas distintas de una dada")),
        ("placements", Draft::count(area.pow(3), "Colocaciones de dos reyes y una pieza, legales o no")),
        (
            "distinct_placements",
            Draft::count(area * (area - 1) * (area - 2), "Colocaciones sin dos piezas en la misma casilla"),
        ),
        (
            "apart_placements",
            Draft::count(kings * (area - 2), "Colocaciones en las que, además, los reyes no se tocan"),
        ),
        ("king_pairs", Draft::count(kings, "Colocaciones legales de los dos reyes")),
        (
            "king_pairs_with_gap",
            Draft::count(
                with_gap,
                "Las que dejan junto al rey negro, a un paso recto, una casilla que el blanco no cubre",
            ),
        ),
    ])))
}

/// Makes the facts of a vector's coordinates. `number` drafts each as an argument or as a result.
fn coordinates(vector: Vector, number: fn(i32, &'static str) -> Draft) -> Vec<(&'static str, Draft)> {
    vec![
        ("x", number(vector.x, "Columnas que avanza el vector")),
        ("y", number(vector.y, "Filas que avanza el vector")),
        (TEXT, Draft::pattern("({x}, {y})")),
    ]
}

/// Names a vector in a fact's path, with `m` for a minus sign, as in `m2_1`.
pub fn key(x: impl ToString, y: impl ToString) -> String {
    format!("{}_{}", x.to_string(), y.to_string()).replace('-', "m")
}

pub fn parse_vector(key: &str) -> Result<Vector, Refusal> {
    let part = |text: &str| {
        text.replace('m', "-").parse().ok().filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
    };
    let vector = key.split_once('_').and_then(|(x, y)| Some(Vector::new(part(x)?, part(y)?)));
    vector.ok_or_else(|| {
        Refusal::argument(format!(
            "a vector is two whole numbers from −{MAX_COORDINATE} to {MAX_COORDINATE}, \
             named as in `2_1` or `m2_1`"
        ))
    })
}

pub fn vector(_: &Library, key: &str) -> Result<Draft, Refusal> {
    let vector = parse_vector(key)?;
    Ok(Draft::group(coordinates(vector, Draft::argument).into_iter().chain([
        ("length", Draft::count(vector.length(), "Longitud del vector, en pasos de rey")),
        ("orbit", Draft::count(vector.orbit().len(), "Vectores de su órbita")),
        ("stabiliser", Draft::count(vector.stabiliser().len(), "Simetrías que lo dejan fijo")),
        ("keeps_colour", Draft::flag(vector.keeps_colour(), "Conserva el color de la casilla")),
    ])))
}

pub fn symmetries(_: &Library, _: &str) -> Result<Draft, Refusal> {
    let turns = Symmetry::ALL.iter().filter(|symmetry| symmetry.is_turn()).count();
    let each = Symmetry::ALL.iter().zip(names::SYMMETRIES).map(|(symmetry, name)| {
        let formula = symmetry.apply(Vector::new(1, 2));
        let letter = |part: i32| {
            format!("{}{}", if part < 0 { "−" } else { "" }, if part.abs() == 1 { 'x' } else { 'y' })
        };
        Draft::group([
            ("name", Draft::text(name)),
            ("image", Draft::text(format!("({}, {})", letter(formula.x), letter(formula.y)))),
            (
                "matrix",
                Draft::list(
                    symmetry.0.map(|entry| Draft::count(entry, format!("Entrada de la matriz: {name}"))),
                ),
            ),
            (
                "fixed",
                Draft::count(symmetry.fixed_points(REACH), format!("Vectores fijos, con el nulo: {name}")),
            ),
        ])
    });
    let angle = |quarters: usize| {
        Draft::group([
            ("degrees", Draft::count(360 * quarters / turns, "Grados del giro")),
            (TEXT, Draft::pattern("{degrees}°")),
        ])
    };
    Ok(Draft::group([
        ("total", Draft::count(Symmetry::ALL.len(), "Simetrías del cuadrado")),
        ("turns", Draft::count(turns, "Giros del cuadrado, con la identidad")),
        ("mirrors", Draft::count(Symmetry::ALL.len() - turns, "Reflexiones del cuadrado")),
        ("angles", Draft::list((0..turns).map(angle))),
        ("each", Draft::list(each)),
        (
            "burnside",
            Draft::count(
                symmetry::burnside(REACH),
                "Órbitas según el lema de Burnside, con la del vector nulo",
            ),
        ),
    ]))
}

pub fn orbits(_: &Library, _: &str) -> Result<Draft, Refusal> {
    let orbits = symmetry::orbits(REACH);
    let family = |family: Family| {
        let style = names::family(family);
        let members: Vec<Vector> = orbits.iter().copied().filter(|orbit| orbit.family() == family).collect();
        let count = |value: usize, what: &str| {
            Draft::count(value, format!("{what} de la familia {}", style.adjective))
        };
        let facts = Draft::group([
            ("orbits", count(members.len(), "Órbitas")),
            ("size", count(members[0].orbit().len(), "Vectores en cada órbita")),
            ("stabiliser", count(members[0].stabiliser().len(), "Simetrías que fijan un vector")),
            (
                "vectors",
                count(Vector::window(REACH).filter(|vector| vector.family() == family).count(), "Vectores"),
            ),
            ("shortest", Draft::group(coordinates(members[0], Draft::count))),
        ]);
        (style.key, facts)
    };
    let by_length = (1..=REACH).map(|length| {
        Draft::group([
            ("length", Draft::index(length, "Longitud, en pasos de rey")),
            (
                "orbits",
                Draft::count(
                    orbits.iter().filter(|orbit| orbit.length() == length).count(),
                    format!("Órbitas de longitud {length}"),
                ),
            ),
            (
                "is_short",
                Draft::flag(
                    counting::is_short(Vector::new(length, 0), Board::STANDARD),
                    "Cabe un segundo paso en el tablero",
                ),
            ),
        ])
    });
    let mut stabilisers: Vec<(usize, bool)> = orbits
        .iter()
        .map(|orbit| orbit.stabiliser())
        .map(|s| (s.len(), s.iter().all(|g| g.0[1] == 0)))
        .collect();
    stabilisers.sort_unstable();
    stabilisers.dedup();
    let totals = [
        ("total", Draft::count(orbits.len(), "Órbitas de vectores no nulos en el tablero de 8×8")),
        (
            "vectors",
            Draft::count(Vector::window(REACH).count(), "Vectores no nulos que caben en el tablero de 8×8"),
        ),
        (
            "families",
            Draft::count(stabilisers.len(), "Clases de estabilizador, es decir, familias de vectores"),
        ),
        ("by_length", Draft::list(by_length)),
    ];
    Ok(Draft::group(totals.into_iter().chain(Family::ALL.map(family))))
}

pub fn count(_: &Library, side: &str) -> Result<Draft, Refusal> {
    let board = Board::parse(side)?;
    let (short, long): (Vec<Vector>, _) =
        symmetry::orbits(board.side() - 1).into_iter().partition(|&orbit| counting::is_short(orbit, board));
    Ok(Draft::group([
        ("board", Draft::group(size(board))),
        ("short", Draft::count(short.len(), "Órbitas cortas: deslizarse no es lo mismo que saltar")),
        ("long", Draft::count(long.len(), "Órbitas largas: solo cabe un paso")),
        (
            "short_length",
            Draft::count(
                short.iter().map(|orbit| orbit.length()).max().unwrap_or(0),
                "Mayor longitud de una órbita corta",
            ),
        ),
        ("descriptions", Draft::count(counting::descriptions(board), "Descripciones de piezas simétricas")),
        (
            "pieces",
            Draft::count(
                counting::different_pieces(board),
                "Piezas simétricas que se comportan de modo distinto",
            ),
        ),
    ]))
}
