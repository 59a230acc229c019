//! Figures of solved endings.

use serde_json::json;

use super::board::{self, View};
use super::moves::{self, Scene};
use super::{glyph, names, pieces};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::figure::{Figure, Widget};
use crate::figures::palette;
use crate::figures::panel::Panel;
use crate::figures::shape::group;
use crate::solvers::chess::board::{Board, Square};
use crate::solvers::chess::piece::Colour;
use crate::solvers::chess::table::Position;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

fn longest_line(library: &Library, betza: &str) -> Result<Vec<Position>, Refusal> {
    // Asking for the facts puts this piece on the list that `check` proves.
    pieces::parse(betza)?;
    library.lookup(&["chess", "piece", betza])?;
    Some(pieces::solved(library, betza)?.1.longest_line())
        .filter(|line| !line.is_empty())
        .ok_or_else(|| Refusal::argument(format!("`{betza}` cannot mate")))
}

fn square(square: Square) -> Phrase {
    Phrase::label(Notation::Square, square)
}

/// At mate, the piece's attacks on and around the black king are marked.
fn position_panel(view: View, betza: &str, position: Position, is_mate: bool) -> Result<Panel, Refusal> {
    let scene = Scene { own: vec![position.king], ..Scene::of(betza)? };
    let marks =
        scene.marks(position.piece).into_iter().filter(|mark| is_mate && mark.square.touches(position.black));
    let marks = marks.map(|mark| view.mark(position.piece, mark.square, mark.family, mark.usage));
    let men = [
        ("K", position.king),
        (glyph::beside_king(betza), position.piece),
        (glyph::BLACK_KING, position.black),
    ];
    let mut panel = view.panel();
    let drawn = group(is_mate.then(|| view.highlight(position.black, palette::ALERT))).holding(marks);
    panel.draw(drawn.holding(men.map(|(look, at)| view.piece(look, at))).class("scene"));
    Ok(panel.described(phrase![
        if is_mate { "Mate. " } else { "" },
        "Rey blanco en ",
        square(position.king),
        ", ",
        moves::name(betza),
        " en ",
        square(position.piece),
        " y rey negro en ",
        square(position.black),
        "."
    ]))
}

pub fn parity(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let scenes =
        given.texts("pieces")?.iter().map(|betza| Scene::of(betza)).collect::<Result<Vec<_>, _>>()?;
    let mut panels = Vec::new();
    for scene in &scenes {
        let verdict = match scene.piece.colour(Board::STANDARD) {
            Colour::Keeps => "Nunca cambia de color.",
            Colour::Changes => "Siempre cambia de color.",
            Colour::Mixed => "Ataca los dos colores.",
        };
        panels.push(
            scene
                .panel(View::SMALL, moves::name(&scene.betza), Square::D4)
                .titled(moves::name(&scene.betza))
                .noted(verdict),
        );
    }
    let betza = given.text("mate")?;
    let line = longest_line(library, &betza)?;
    let mate = position_panel(View::SMALL, &betza, line[line.len() - 1], true)?;
    panels.push(mate.titled("Mate").noted(phrase!["Rey y ", moves::name(&betza), "."]));
    Ok(Output::Figure(Figure::of(panels, 4, 1.45).with_legend(moves::legend(&scenes, Square::D4))))
}

/// A script that hands the page the distance to mate of every position, one character each.
fn table_script(library: &Library, betza: &str) -> Result<(String, String), Refusal> {
    let solved = pieces::solved(library, betza)?;
    let (homes, entries) = solved.1.raw();
    let encoded = entries
        .iter()
        .map(|&moves| char::from_u32(u32::from(b'0') + u32::from(moves)))
        .collect::<Option<String>>();
    let table = json!({
        "homes": homes.iter().map(|&home| Board::STANDARD.index(home)).collect::<Vec<_>>(),
        "moves": encoded,
    });
    Ok((
        format!("datos/final-{betza}.js"),
        format!("(window.solvedEndings ??= {{}})[{}] = {table};\n", json!(betza)),
    ))
}

pub fn longest(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (betza, defended) = (given.text("betza")?, given.texts("defend")?);
    let mut all = vec![betza.clone()];
    for other in defended.iter().cloned().chain(given.texts("others")?) {
        all.extend((!all.contains(&other)).then_some(other));
    }
    let line = longest_line(library, &betza)?;
    let length = library.lookup(&["chess", "piece", &betza])?.phrase("longest_mate");
    let mut start = position_panel(View::LARGE, &betza, line[0], false)?.titled(phrase![
        moves::name(&betza),
        ": mate en ",
        length
    ]);
    start.draw(board::templates(
        all.iter().map(|betza| glyph::beside_king(betza)).chain(["K", glyph::BLACK_KING]),
    ));
    let end = position_panel(View::LARGE, &betza, line[line.len() - 1], true)?.titled("La posición final");

    let step = |turn: usize| {
        let (before, after) = (line[turn], line[turn + 1]);
        let white = if after.king == before.king {
            phrase![moves::name(&betza), " a ", square(after.piece)]
        } else {
            phrase!["Rey blanco a ", square(after.king)]
        };
        phrase![
            white,
            line.get(turn + 2).map_or("; mate".into(), |reply| phrase!["; negro a ", square(reply.black)])
        ]
    };
    let mut data = Vec::new();
    for betza in &all {
        let squares = |position: &Position| {
            [position.king, position.piece, position.black].map(|at| Board::STANDARD.index(at))
        };
        let rays: Vec<_> =
            pieces::parse(betza)?.rays.iter().map(|ray| [ray.step.x, ray.step.y, ray.range.into()]).collect();
        let line: Vec<_> = longest_line(library, betza)?.iter().map(squares).collect();
        data.push(json!({
            "betza": betza,
            "name": names::piece(betza),
            "look": glyph::beside_king(betza),
            "line": line,
            "rays": rays,
            "table": defended.iter().position(|known| known == betza),
        }));
    }
    let tables = defended.iter().map(|betza| table_script(library, betza)).collect::<Result<_, _>>()?;
    Ok(Output::Figure(Figure {
        steps: (0..line.len()).step_by(2).map(step).collect(),
        widget: Some(Widget { name: "ending", helpers: &["board"], data: json!({ "pieces": data }), tables }),
        ..Figure::of(vec![start.noted("Juegan las blancas."), end], 2, 1.12)
    }))
}
