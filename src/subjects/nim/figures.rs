//! Rows of matches beside their binary table, and the table of nim-sums.

use serde_json::json;

use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::{Node, TEXT};
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::facts::printed::{NumberFormat, Printed};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, MAX_WIDTH, Panel};
use crate::figures::shape::{Point, Shape, group, line, path, rect, rect_around};
use crate::solvers::nim;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MAX_ROWS: usize = 8;
const MAX_MATCHES: u64 = 31;
const MAX_POSITIONS: usize = 40;
const MAX_TABLE: u64 = 15;
const ROW: f64 = 48.0;
const HEADER: f64 = 22.0;
const COLUMN: f64 = 22.0;
const HEAD: &str = "M0-20c3.4 0 4.6 3.4 4.2 6.4C3.9-11 2.6-9 0-9s-3.9-2-4.2-4.6C-4.6-16.6-3.4-20 0-20z";

/// Draws an upright match centred on the origin. A taken match leaves only its outline.
fn match_stick(is_taken: bool) -> Shape {
    let stick = rect((-2.1, -11.0), 4.2, 31.0).corners(1.0);
    if is_taken {
        return group([stick, path(HEAD)]).outline(palette::MUTED, 0.9).dashed("2 2.2");
    }
    let shine = path("M-1.8-16.5q-.6 1.5-.3 3").outline(palette::IVORY, 1.0).opacity(0.7);
    group([stick.fill(palette::WOOD).stroke(palette::GRAIN, 0.6), path(HEAD).fill(palette::FLAME), shine])
        .class("match")
}

fn odd_column(corner: Point, width: f64, height: f64) -> Shape {
    rect(corner, width, height).corners(6.0).fill(palette::WASH).stroke(palette::ACCENT, 1.3)
}

/// Where things go, the same for every position of a game.
struct Layout {
    step: f64,
    sizes_at: f64,
    bits: usize,
}

impl Layout {
    fn of(heaps: &[u64]) -> Result<Layout, Refusal> {
        let longest = heaps.iter().copied().max().unwrap_or(0);
        if heaps.len() > MAX_ROWS || longest > MAX_MATCHES {
            return Err(Refusal::argument(format!(
                "this figure would be too large to read; the limit is {MAX_ROWS} rows of \
                 {MAX_MATCHES} matches"
            )));
        }
        let bits = nim::column_counts(heaps).len();
        let step = ((MAX_WIDTH - 52.0 - COLUMN * bits as f64) / longest.max(1) as f64).min(17.0);
        Ok(Layout { step, sizes_at: (18.0 + step * longest as f64).max(64.0), bits })
    }

    fn column(&self, index: usize) -> f64 {
        self.sizes_at + 30.0 + COLUMN * index as f64
    }

    /// `before` holds the rows before the last move, and `first` the game's first position.
    fn panel(&self, first: &Node, facts: &Node, heaps: &[u64], before: &[u64]) -> Panel {
        let bottom = HEADER + ROW * heaps.len() as f64;
        let mut panel = Panel::new(self.column(self.bits) - 2.0, bottom + 30.0);
        panel.draw(rect((0.0, 0.0), panel.width, panel.height).corners(8.0).fill(palette::CARD));
        let counts = nim::column_counts(heaps);
        for index in 0..self.bits {
            let x = self.column(index);
            panel.write(Label::new((x, 14.0), first.fact(&format!("weights.{index}"))).ink(palette::MUTED));
            let own = (index + counts.len()).checked_sub(self.bits);
            let ones = facts.fact(&own.map_or("higher_columns".into(), |own| format!("columns.{own}")));
            let total = Label::new((x, bottom + 13.0), ones).size(16.0).bold();
            let is_odd = own.is_some_and(|own| counts[own] % 2 == 1);
            if is_odd {
                panel.draw(odd_column((x - 10.0, HEADER + 4.0), 20.0, bottom - HEADER + 21.0));
            }
            panel.write(total.ink(if is_odd { palette::ACCENT } else { palette::TEXT }));
        }
        panel.draw(
            line((self.column(0) - 10.0, bottom), (self.column(self.bits) - 12.0, bottom))
                .outline(palette::MUTED, 0.8),
        );
        panel.write(Label::new((self.sizes_at + 12.0, bottom + 13.0), "unos").ending().ink(palette::MUTED));
        for (row, (&size, &earlier)) in heaps.iter().zip(before).enumerate() {
            let (y, fact) = (HEADER + ROW * (row as f64 + 0.5), facts.fact(&format!("heaps.{row}")));
            panel.draw(group(
                (0..earlier).map(|index| {
                    match_stick(index >= size).placed((16.0 + self.step * index as f64, y), 1.0)
                }),
            ));
            panel.write(Label::new((self.sizes_at + 4.0, y), fact.clone()).size(16.0).bold());
            let places: Vec<String> =
                (0..self.bits).map(|index| format!("{:.1}", self.column(index))).collect();
            panel.write(
                Label::new(
                    (0.0, y),
                    Printed::from(fact).with_form(NumberFormat::Binary { width: self.bits }),
                )
                .set("x", places.join(" "))
                .size(16.0),
            );
        }
        let columns = Phrase::list((0..counts.len()).map(|index| facts.phrase(&format!("columns.{index}"))));
        let parity = if nim::nim_sum(heaps) == 0 { "par" } else { "impar" };
        let rows = Phrase::list((0..heaps.len()).map(|row| facts.phrase(&format!("heaps.{row}"))));
        panel.described(phrase![
            "Cerillas por fila: ",
            rows,
            ". Unos por columna: ",
            columns,
            ". La posición es ",
            parity,
            "."
        ])
    }
}

fn legend(with_taken: bool) -> Vec<(Panel, Phrase)> {
    let (mut taken, mut odd) = (Panel::new(12.0, 26.0), Panel::new(16.0, 22.0));
    taken.draw(match_stick(true).placed((6.0, 13.0), 0.62));
    odd.draw(odd_column((1.0, 1.0), 14.0, 20.0));
    with_taken
        .then(|| (taken, "cerilla retirada".into()))
        .into_iter()
        .chain([(odd, "columna impar".into())])
        .collect()
}

fn single(library: &Library, given: &Arguments) -> Result<(Vec<u64>, Panel), Refusal> {
    let written = given.value("heaps")?;
    let (heaps, facts) = (super::heaps(written)?, super::position(library, given, written)?);
    let panel = Layout::of(&heaps)?.panel(&facts, &facts, &heaps, &heaps);
    Ok((heaps, panel))
}

pub fn position(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    Ok(Output::Figure(Figure::of(vec![single(library, given)?.1], 1, 1.4).with_legend(legend(false))))
}

pub fn play(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (heaps, mut panel) = single(library, given)?;
    panel.draw(Shape::new("defs").holding([
        match_stick(false).set("data-mark", "match"),
        match_stick(true).set("data-mark", "taken"),
    ]));
    let data = json!({
        "heaps": heaps,
        "misere": given.flag("misere")?,
        "maxRows": MAX_ROWS,
        "maxMatches": MAX_MATCHES,
    });
    Ok(Output::Figure(Figure::of(vec![panel], 1, 1.4).with_widget("nim", &[], data)))
}

pub fn sequence(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let all = given.list("positions")?.iter().map(super::heaps).collect::<Result<Vec<_>, _>>()?;
    if all.len() > MAX_POSITIONS {
        return Err(Refusal::argument(format!(
            "this figure would be too large to read; the limit is {MAX_POSITIONS} positions"
        )));
    }
    let game = super::game(library, given)?;
    let players = match given.texts("players")? {
        named if named.len() == 2 => named,
        named if named.is_empty() => vec!["El primero".into(), "El segundo".into()],
        _ => return Err(Refusal::argument("`players` is a list of two names")),
    };
    let (layout, positions) = (Layout::of(&all[0])?, game.items("positions"));
    let verdict = if positions[0].fact("winning").is_true() {
        "Quien empieza puede ganar."
    } else {
        "Quien empieza está perdido."
    };
    let start = layout.panel(&positions[0], &positions[0], &all[0], &all[0]);
    let mut panels = vec![start.titled(phrase!["Inicio: ", positions[0].phrase(TEXT)]).noted(verdict)];
    for (turn, played) in game.items("moves").iter().enumerate() {
        let verdict = match (played.fact("wins").is_true(), played.fact("is_mistake").is_true()) {
            (true, _) => "Jugada ganadora.",
            (_, true) => "Un error: podía ganar.",
            _ => "Ya estaba perdido.",
        };
        let panel = layout.panel(&positions[0], played.at("to"), &all[turn + 1], &all[turn]);
        let title = phrase![
            Phrase::label(Notation::Counter, turn + 1),
            ". ",
            players[turn % 2].as_str(),
            " deja ",
            played.phrase("to")
        ];
        panels.push(panel.titled(title).noted(phrase![
            "Quita ",
            played.phrase("take"),
            " de la fila ",
            played.phrase("heap"),
            ". ",
            verdict
        ]));
    }
    Ok(Output::Figure(Figure::of(panels, 3, 1.15).with_legend(legend(true))))
}

pub fn table(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let most = given.text_or("most", "7")?;
    let side = most.parse::<u64>().ok().filter(|most| (1..=MAX_TABLE).contains(most)).map(|most| most + 1);
    let side = side.ok_or_else(|| {
        Refusal::argument(format!(
            "`most` is from 1 to {MAX_TABLE}; a larger table would be too large to read"
        ))
    })?;
    let facts = library.lookup(&["nim", "table", &most])?;
    let (margin, cell) = (18.0, (332.0 / (side + 1) as f64).min(38.0));
    let size = margin + cell * (side + 1) as f64;
    let centre = |index: u64| margin + cell * (index as f64 + 1.5);
    let mut panel = Panel::new(size, size);
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let sum = nim::nim_sum(&[row, column]) as usize;
        let tile = rect_around((centre(column), centre(row)), cell - 2.0, cell - 2.0).corners(cell / 9.0);
        panel.draw(tile.fill(palette::SERIES[sum % palette::SERIES.len()]));
        panel.write(
            Label::new((centre(column), centre(row)), facts.fact(&format!("sums.{row}.{column}")))
                .size(cell * 0.44)
                .ink(palette::EBONY),
        );
    }
    for index in 0..side {
        let size = facts.fact(&format!("sums.0.{index}"));
        for at in [(centre(index), margin + cell / 2.0), (margin + cell / 2.0, centre(index))] {
            panel.write(Label::new(at, size.clone()).size(cell * 0.44).bold());
        }
    }
    let middle = (centre(0) + centre(side - 1)) / 2.0;
    panel.write(Label::new((middle, 9.0), "segunda fila").ink(palette::MUTED));
    panel.write(
        Label::new((0.0, 0.0), "primera fila")
            .ink(palette::MUTED)
            .set("transform", format!("translate(9 {middle:.1}) rotate(-90)")),
    );
    let alt = phrase![
        "Tabla de la suma nim de dos filas de hasta ",
        facts.phrase("most"),
        " cerillas. Es simétrica, y en su diagonal solo hay ceros."
    ];
    Ok(Output::Figure(Figure::of(vec![panel.described(alt)], 1, 1.2)))
}
