//! A piece of the reader's own making, beside its place in the census.

use serde_json::json;

use super::board::{self, View};
use super::moves::{self, Scene};
use super::{census, charts};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::maths::number::exact::whole;
use crate::solvers::chess::betza::ATOMS;
use crate::solvers::chess::board::Square;
use crate::solvers::chess::census::Entry;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const LOOK: &str = "disc";

fn encoded(entry: &Entry) -> [char; 2] {
    [entry.longest_mate.unwrap_or(0), charts::mean_mobility(entry) as usize]
        .map(|value| char::from(b'#' + value as u8))
}

/// The won and the legal positions of each piece that wins only from some, by its number in the census.
fn partial_winners(entries: &[Entry]) -> serde_json::Value {
    let partial = entries.iter().zip(1..).filter(|(entry, _)| (1..entry.legal).contains(&entry.wins));
    partial
        .map(|(entry, number): (_, usize)| (number.to_string(), json!([entry.wins, entry.legal])))
        .collect()
}

pub fn figure(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (betza, entries) = (given.text_or("betza", "BN")?, census::entries(library));
    let not_listed =
        || Refusal::argument(format!("`{betza}` is not a piece of the census, as its table spells them"));
    let entry = entries.iter().find(|entry| entry.description.betza() == betza).ok_or_else(not_listed)?;
    let facts = library.lookup(&["chess", "piece", &betza])?;
    let verdict: Phrase = match entry.longest_mate {
        None => "No da mate nunca.".into(),
        Some(_) if entry.wins < entry.legal => phrase![
            "Gana solo desde ",
            facts.phrase("wins"),
            " de las ",
            facts.phrase("legal"),
            " posiciones, en ",
            facts.phrase("longest_mate"),
            " jugadas como mucho."
        ],
        Some(_) => phrase!["Gana siempre: da mate en ", facts.phrase("longest_mate"), " jugadas como mucho."],
    };
    let scene = Scene { glyph: LOOK.into(), ..Scene::of(&betza)? };
    let mut board = scene
        .panel(View::LARGE, "La pieza".into(), Square::D4)
        .titled(phrase!["La pieza ", moves::notation(&betza)])
        .noted(verdict);
    board.draw(board::templates([LOOK]));

    let (mut frame, _) = charts::cloud(library, 130.0)?;
    let at = frame.at(&whole(charts::mean_mobility(entry)), &whole(entry.longest_mate.unwrap_or(0)));
    let (origin, unit) = (frame.at(&whole(0), &whole(0)), frame.at(&whole(1), &whole(1)));
    frame.panel.draw(charts::pin(7.5).stroke(palette::PAPER, 1.5).placed(at, 1.0).class("pin"));
    let data = json!({
        "orbits": ATOMS.map(|(letter, vector)| (letter, vector.x, vector.y)),
        "results": String::from_iter(entries.iter().flat_map(encoded)),
        "sometimes": partial_winners(&entries),
        "chart": [origin.0, origin.1, unit.0 - origin.0, unit.1 - origin.1],
        "betza": betza,
    });
    let chart = frame.panel.described("La pieza, entre las del censo, por movilidad media y mate más largo.");
    let mut legend = board::family_legend(|style| style.adjective);
    legend.extend(charts::cloud_legend());
    legend.push((board::swatch(charts::pin(12.0)), "su lugar en el censo".into()));
    Ok(Output::Figure(Figure::of(vec![board, chart], 2, 1.12).with_legend(legend).with_widget(
        "inventor",
        &["board"],
        data,
    )))
}
