//! Facts about every piece made of the short orbits.

use std::fmt::Write;
use std::sync::Arc;

use super::pieces;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::Draft;
use crate::solvers::chess::board::Board;
use crate::solvers::chess::census::{self, Entry};
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MATE_TICK: usize = 5;
const MOBILITY_TICK: usize = 10;

pub fn entries(library: &Library) -> Arc<Vec<Entry>> {
    library.memo("census", || census::run(&|| ()))
}

fn always_mates(entry: &Entry) -> bool {
    entry.wins == entry.legal
}

fn orbit_count(entry: &Entry) -> usize {
    entry.description.orbits().len()
}

fn listed<'a>(entries: impl Iterator<Item = &'a Entry>) -> Draft {
    let mut entries: Vec<&Entry> = entries.collect();
    entries.sort_by_key(|entry| (entry.mobility_total, entry.description.betza()));
    Draft::list(entries.iter().map(|entry| Draft::text(entry.description.betza())))
}

/// Lists the multiples of `step` from zero to the first that is at or past `largest`.
fn ticks(largest: usize, step: usize) -> Draft {
    Draft::list((0..=largest.div_ceil(step)).map(|tick| Draft::index(tick * step, "Marca de un eje")))
}

pub fn facts(library: &Library, _: &str) -> Result<Draft, Refusal> {
    let entries = entries(library);
    let matching =
        |test: &dyn Fn(&Entry) -> bool| entries.iter().filter(|entry| test(entry)).collect::<Vec<_>>();
    let count = |test: &dyn Fn(&Entry) -> bool, meaning: &str| Draft::count(matching(test).len(), meaning);
    let longest = entries.iter().filter_map(|entry| entry.longest_mate).max().unwrap_or(0);
    let quickest = matching(&always_mates).iter().filter_map(|entry| entry.longest_mate).min().unwrap_or(0);
    let by_length: Vec<usize> =
        (1..=longest).map(|moves| matching(&|entry| entry.longest_mate == Some(moves)).len()).collect();
    let (commonest, most) = (1..)
        .zip(&by_length)
        .max_by_key(|&(_, pieces)| pieces)
        .map_or((0usize, 0), |(moves, &pieces)| (moves, pieces));
    let fewest_orbits = matching(&always_mates).into_iter().map(orbit_count).min().unwrap_or(0);
    let is_leaper = |entry: &Entry| entry.description.orbits().iter().all(|orbit| orbit.1 == 1);
    let leaper_orbits = matching(&|entry| always_mates(entry) && is_leaper(entry))
        .into_iter()
        .map(orbit_count)
        .min()
        .unwrap_or(0);
    let most_mobile = entries.iter().map(|entry| entry.mobility_total as usize).max().unwrap_or(0);
    let standing = |betza: &'static str| -> Result<(&str, Draft), Refusal> {
        let own = pieces::solved(library, betza)?.0.longest_mate();
        let faster = count(
            &|entry| always_mates(entry) && entry.longest_mate < own,
            &format!("Piezas que siempre ganan con un mate más largo menor que el de {betza}"),
        );
        let slower = count(
            &|entry| always_mates(entry) && entry.longest_mate > own,
            &format!("Piezas que siempre ganan con un mate más largo mayor que el de {betza}"),
        );
        Ok((betza, Draft::group([("faster", faster), ("slower", slower)])))
    };
    Ok(Draft::group([
        ("total", Draft::count(entries.len(), "Piezas del censo")),
        ("always", count(&always_mates, "Piezas que ganan desde toda posición legal")),
        (
            "sometimes",
            count(
                &|entry| entry.wins > 0 && !always_mates(entry),
                "Piezas que ganan solo desde algunas posiciones",
            ),
        ),
        ("never", count(&|entry| entry.wins == 0, "Piezas que no ganan desde ninguna posición")),
        ("longest_mate", Draft::count(longest, "Jugadas del mate más largo del censo")),
        ("longest_pieces", listed(matching(&|entry| entry.longest_mate == Some(longest)).into_iter())),
        (
            "quickest_mate",
            Draft::count(quickest, "El menor mate más largo entre las piezas que siempre ganan"),
        ),
        ("commonest_mate", Draft::count(commonest, "El mate más largo que más se repite")),
        ("commonest_pieces", Draft::count(most, "Piezas con el mate más largo que más se repite")),
        (
            "simplest_orbits",
            Draft::count(fewest_orbits, "Menor número de órbitas de una pieza que siempre gana"),
        ),
        (
            "simplest",
            listed(matching(&|entry| always_mates(entry) && orbit_count(entry) == fewest_orbits).into_iter()),
        ),
        (
            "simplest_count",
            count(
                &|entry| always_mates(entry) && orbit_count(entry) == fewest_orbits,
                "Piezas que siempre ganan con ese número de órbitas",
            ),
        ),
        (
            "simplest_leaper_orbits",
            Draft::count(leaper_orbits, "Menor número de órbitas de una pieza que solo salta y siempre gana"),
        ),
        (
            "simplest_leapers",
            listed(
                matching(&|entry| {
                    always_mates(entry) && is_leaper(entry) && orbit_count(entry) == leaper_orbits
                })
                .into_iter(),
            ),
        ),
        (
            "side_by_side",
            count(&|entry| entry.side_by_side, "Piezas que atacan dos casillas con un lado común"),
        ),
        (
            "side_by_side_never",
            count(
                &|entry| entry.side_by_side && entry.wins == 0,
                "Piezas que atacan dos casillas con un lado común y nunca ganan",
            ),
        ),
        (
            "mates_without_side_by_side",
            count(
                &|entry| !entry.side_by_side && entry.mates > 0,
                "Piezas que dan mate sin atacar dos casillas con un lado común",
            ),
        ),
        (
            "standing",
            Draft::group(
                ["QN", "RN", "BN", "Q", "R"].into_iter().map(standing).collect::<Result<Vec<_>, _>>()?,
            ),
        ),
        (
            "by_length",
            Draft::list(by_length.iter().zip(1..).map(|(&pieces, moves)| {
                Draft::count(pieces, format!("Piezas cuyo mate más largo es de {moves}"))
            })),
        ),
        ("mate_axis", ticks(longest, MATE_TICK)),
        ("mobility_axis", ticks(most_mobile.div_ceil(Board::STANDARD.area()), MOBILITY_TICK)),
        ("pieces_axis", ticks(most, 10usize.pow(most.max(1).ilog10()))),
    ]))
}

pub fn csv(library: &Library, _: &Arguments) -> Result<Output, Refusal> {
    // Asking for the facts puts the census on the list that `check` proves.
    library.get("chess.census")?;
    let mut text = String::from(
        "betza,movilidad_total,posiciones_legales,posiciones_ganadas,mate_mas_largo,posiciones_de_mate\r\n",
    );
    for Entry { description, mobility_total, legal, wins, longest_mate, mates, .. } in entries(library).iter()
    {
        let longest = longest_mate.map(|moves| moves.to_string()).unwrap_or_default();
        let _ = write!(text, "{},{mobility_total},{legal},{wins},{longest},{mates}\r\n", description.betza());
    }
    Ok(Output::Download { address: "descargas/censo.csv".into(), text })
}
