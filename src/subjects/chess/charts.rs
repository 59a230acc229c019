//! Charts of the census.

use std::collections::BTreeMap;

use super::{board, census, moves};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::Node;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::chart::axis::{Axis, Extent, tick};
use crate::figures::chart::frame::{self, Frame};
use crate::figures::palette;
use crate::figures::panel::Panel;
use crate::figures::shape::{Point, Shape, circle, group, polygon};
use crate::maths::number::exact::{Rational, whole};
use crate::solvers::chess::board::Board;
use crate::solvers::chess::census::Entry;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MATE_TITLE: &str = "Mate más largo, en jugadas";

fn up_to(high: Rational) -> Extent {
    Extent { low: whole(0), high, is_whole: true, is_log: false }
}

pub fn longest_mates(library: &Library, _: &Arguments) -> Result<Output, Refusal> {
    let facts = library.get("chess.census")?;
    let value = |path: &str| facts.fact(path).value.clone();
    let mut frame = Frame::new(&up_to(value("commonest_pieces")), &"Piezas".into(), 180.0, 0.0);
    frame.across(&MATE_TITLE.into(), |intervals| Axis::new(&up_to(value("longest_mate")), intervals, true));
    let (half, mut tops) = ((frame.x(&whole(1)) - frame.x(&whole(0))) * 0.4, Vec::new());
    for (pieces, moves) in facts.at("by_length").facts().into_iter().zip(1..) {
        let (x, y) = frame.at(&whole(moves), &pieces.value);
        frame.panel.draw(frame.column((x - half, x + half), &pieces.value).fill(palette::ACCENT));
        frame.panel.readings.push(((x, y), phrase!["Mate en ", tick(whole(moves), 0), ". Piezas: ", pieces]));
        tops.extend(
            (0..).map(|step| (x, y + 6.0 * f64::from(step))).take_while(|point| point.1 <= frame.area[3]),
        );
    }
    let peak = phrase![facts.phrase("commonest_pieces"), " piezas, mate en ", facts.phrase("commonest_mate")];
    frame.annotate(
        frame.at(&value("commonest_mate"), &value("commonest_pieces")),
        &peak,
        palette::TEXT,
        &tops,
    );
    frame.annotate(
        frame.at(&value("longest_mate"), &whole(1)),
        &phrase!["el récord: ", facts.phrase("longest_mate")],
        palette::TEXT,
        &tops,
    );
    let alt = phrase![
        "Histograma del mate más largo. La barra más alta es de ",
        peak,
        "; la cola llega hasta ",
        facts.phrase("longest_mate"),
        "."
    ];
    Ok(Output::Figure(frame::figure(frame.panel.described(alt)).with_readout()))
}

/// The mean number of moves from a square, rounded to a whole number.
pub fn mean_mobility(entry: &Entry) -> u32 {
    let area = Board::STANDARD.area() as u32;
    (entry.mobility_total + area / 2) / area
}

/// Draws the triangle that points out a piece on a chart, centred on the origin.
pub fn pin(size: f64) -> Shape {
    polygon(&[(0.0, -size), (size, 0.8 * size), (-size, 0.8 * size)]).fill(palette::ACCENT)
}

/// Plots every piece that mates by its mobility and its longest mate, and returns the dots' places too.
pub fn cloud(library: &Library, height: f64) -> Result<(Frame, Vec<Point>), Refusal> {
    let facts = library.get("chess.census")?;
    let mut cells: BTreeMap<(bool, u32, usize), u32> = BTreeMap::new();
    for entry in census::entries(library).iter() {
        if let Some(moves) = entry.longest_mate {
            *cells.entry((entry.wins < entry.legal, mean_mobility(entry), moves)).or_default() += 1;
        }
    }
    let mut frame =
        Frame::new(&up_to(facts.fact("longest_mate").value.clone()), &MATE_TITLE.into(), height, 0.0);
    let most_mobile = whole(cells.keys().map(|cell| cell.1).max().unwrap_or(1));
    frame.across(&"Movilidad media".into(), |intervals| {
        Axis::new(&up_to(most_mobile.clone()), intervals, true)
    });
    let (most, mut places) = (f64::from(cells.values().copied().max().unwrap_or(1)), Vec::new());
    let (mut always, mut sometimes) = (Vec::new(), Vec::new());
    for ((wins_sometimes, mobility, moves), pieces) in cells {
        let at = frame.at(&whole(mobility), &whole(moves));
        if wins_sometimes {
            sometimes.push(circle(at, 2.3));
        } else {
            always.push(circle(at, 1.1 + 3.0 * (f64::from(pieces) / most).sqrt()));
        }
        places.push(at);
    }
    frame.panel.draw(group(always).fill(palette::MUTED).set("fill-opacity", 0.55));
    frame.panel.draw(group(sometimes).outline(palette::TEXT, 0.8));
    Ok((frame, places))
}

pub fn mobility(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (facts, (mut frame, places)) = (library.get("chess.census")?, cloud(library, 260.0)?);
    for betza in given.texts("mark")? {
        let piece = library.lookup(&["chess", "piece", &betza])?;
        let Ok(Node::Fact(moves)) = piece.descend(&betza, &["longest_mate"]) else {
            return Err(Refusal::argument(format!("`{betza}` cannot mate")));
        };
        let (x, y) = frame.at(&piece.fact("mobility_mean").value, &moves.value);
        frame.annotate((x, y), &moves::name(&betza), palette::ACCENT, &places);
        frame.panel.draw(pin(5.5).stroke(palette::PAPER, 1.0).placed((x, y), 1.0));
    }
    let alt = phrase![
        "Nube de puntos de las piezas del censo que dan mate, por movilidad media y mate más largo, que \
         llega hasta ",
        facts.phrase("longest_mate"),
        "."
    ];
    Ok(Output::Figure(frame::figure(frame.panel.described(alt)).with_legend(cloud_legend())))
}

pub fn cloud_legend() -> [(Panel, Phrase); 2] {
    let dot = || circle((0.0, 0.0), 7.0);
    [
        (
            board::swatch(dot().fill(palette::MUTED).opacity(0.55)),
            "ganan siempre (a mayor punto, más piezas)".into(),
        ),
        (board::swatch(dot().outline(palette::TEXT, 1.8)), "ganan a veces".into()),
    ]
}
