//! Pegs and discs.

use serde_json::json;

use super::facts;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::Node;
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{Point, Shape, arrowhead, group, path, rect, rect_around, rounded};
use crate::solvers::hanoi::{self, Move, peg_letter};
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MAX_STEPPED: usize = 6;
const MAX_DRAWN: usize = 8;

pub fn discs(given: &Arguments, least: usize, most: usize) -> Result<usize, Refusal> {
    let discs = hanoi::parse_discs(&given.text("discs")?)?;
    (least..=most).contains(&discs).then_some(discs).ok_or_else(|| {
        Refusal::argument(format!("this figure can be read with {least} to {most} discs, not {discs}"))
    })
}

struct Stand {
    width: f64,
    discs: usize,
    /// How many discs each peg has room for.
    room: usize,
    thickness: f64,
}

impl Stand {
    const HEADROOM: f64 = 26.0;

    fn small(discs: usize) -> Stand {
        Stand { width: 174.0, discs, room: discs, thickness: 15.0 }
    }

    fn floor(&self) -> f64 {
        Self::HEADROOM + self.thickness * (self.room as f64 + 0.6)
    }

    fn peg(&self, peg: usize) -> f64 {
        self.width * (1.0 + 2.0 * peg as f64) / 6.0
    }

    fn place(&self, peg: usize, level: usize) -> Point {
        (self.peg(peg), self.floor() - self.thickness * (level as f64 + 0.5))
    }

    /// Draws a disc centred on the origin.
    fn disc(&self, disc: usize, is_marked: bool) -> Shape {
        let widest = self.width / 3.0 - 4.0;
        let width = widest * (0.38 + 0.62 * (disc - 1) as f64 / (self.discs.max(2) - 1) as f64);
        let body = rect_around((0.0, 0.0), width, self.thickness - 1.0)
            .corners(self.thickness / 2.2)
            .fill(facts::ink(disc));
        let gleam = rect(
            (-width / 2.0 + self.thickness / 3.0, -self.thickness * 0.34),
            width - self.thickness / 1.5,
            self.thickness * 0.16,
        );
        let body = if is_marked { body.stroke(palette::TEXT, 2.0) } else { body.stroke(palette::EBONY, 0.6) };
        group([body, gleam.corners(1.5).fill(palette::IVORY).opacity(0.45)]).set("data-disc", disc)
    }

    /// `moved` marks the discs that have just moved, with an arrow between their pegs.
    fn panel(&self, solution: &Node, position: &[usize], moved: Option<(&[usize], usize, usize)>) -> Panel {
        let mut panel = Panel::new(self.width, self.floor() + 26.0);
        for peg in 0..3 {
            let rod = rect((self.peg(peg) - 2.5, Self::HEADROOM), 5.0, self.floor() - Self::HEADROOM + 2.0);
            panel.draw(rod.corners(2.5).fill(palette::WOOD).stroke(palette::GRAIN, 0.6));
            panel.write(
                Label::new((self.peg(peg), self.floor() + 17.0), peg_letter(peg).to_string())
                    .ink(palette::MUTED)
                    .size(self.thickness * 0.8),
            );
        }
        panel.draw(
            rect((1.0, self.floor()), self.width - 2.0, 7.0)
                .corners(3.0)
                .fill(palette::WOOD)
                .stroke(palette::GRAIN, 0.6),
        );
        let mut said = Vec::new();
        for (peg, stack) in hanoi::stacks(position).iter().enumerate().filter(|(_, stack)| !stack.is_empty())
        {
            let number = |disc: &usize| solution.phrase(&format!("discs.{}.number", disc - 1));
            for (level, disc) in stack.iter().enumerate() {
                let is_marked = moved.is_some_and(|(discs, ..)| discs.contains(disc));
                panel.draw(self.disc(*disc, is_marked).placed(self.place(peg, level), 1.0));
                panel.write(
                    Label::new(self.place(peg, level), number(disc))
                        .bold()
                        .ink(palette::EBONY)
                        .set("data-disc", disc),
                );
            }
            let noun = if stack.len() == 1 { "el disco " } else { "los discos " };
            said.push(phrase![
                format!("{}En {}, {noun}", if said.is_empty() { "" } else { " " }, peg_letter(peg)),
                Phrase::list(stack.iter().map(number)),
                "."
            ]);
        }
        if let Some((_, from, to)) = moved {
            let (start, end, y) = (self.peg(from), self.peg(to), Self::HEADROOM - 5.0);
            let bend = (rounded((start + end) / 2.0), y - 14.0 - (start - end).abs() / 8.0);
            panel.draw(
                path(format!(
                    "M{} {y}Q{} {} {} {}",
                    rounded(start),
                    bend.0,
                    bend.1,
                    rounded(end - (end - start).signum() * 4.0),
                    y - 2.0
                ))
                .outline(palette::TEXT, 1.3),
            );
            panel.draw(arrowhead(bend, (end, y), 8.0).fill(palette::TEXT));
        }
        panel.described(Phrase(said.into_iter().flat_map(|sentence| sentence.0).collect()))
    }
}

fn solution(library: &Library, discs: usize) -> Result<Node, Refusal> {
    library.get(&format!("hanoi.solution.{discs}"))
}

fn after(discs: usize, moves: usize) -> Vec<usize> {
    hanoi::position_after(discs, &moves.into()).unwrap_or_default()
}

pub fn steps(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let discs = discs(given, 1, MAX_STEPPED)?;
    let (stand, solution) = (Stand::small(discs), solution(library, discs)?);
    let mut panels = vec![stand.panel(&solution, &after(discs, 0), None).titled("Inicio")];
    for (Move { disc, from, to }, done) in hanoi::moves(discs).zip(1..) {
        let panel = stand.panel(&solution, &after(discs, done), Some((&[disc], from, to)));
        panels.push(panel.titled(phrase!["Movimiento ", Phrase::label(Notation::Counter, done)]));
    }
    let in_words = |step: &Node| {
        phrase!["El ", step.phrase("disc"), " va de ", step.phrase("from"), " a ", step.phrase("to"), "."]
    };
    Ok(Output::Figure(Figure {
        steps: solution.items("moves").iter().map(in_words).collect(),
        ..Figure::of(panels, 4, 1.15)
    }))
}

pub fn phases(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let discs = discs(given, 2, MAX_DRAWN)?;
    let (stand, solution) = (Stand::small(discs), solution(library, discs)?);
    let moves = |discs: usize| -> Result<Phrase, Refusal> {
        Ok(phrase![
            library.get(&format!("hanoi.discs.{discs}"))?.phrase("moves"),
            if discs == 1 { " movimiento" } else { " movimientos" }
        ])
    };
    let (upper, half): (Vec<usize>, _) = ((1..discs).collect(), hanoi::moves(discs - 1).count());
    let panels = vec![
        stand.panel(&solution, &after(discs, 0), None).titled("Inicio"),
        stand
            .panel(&solution, &after(discs, half), Some((&upper, 0, 1)))
            .titled("Apartar los de arriba")
            .noted(moves(discs - 1)?),
        stand
            .panel(&solution, &after(discs, half + 1), Some((&[discs], 0, 2)))
            .titled("Mover el mayor")
            .noted(moves(1)?),
        stand
            .panel(&solution, &after(discs, 2 * half + 1), Some((&upper, 1, 2)))
            .titled("Ponerlos encima")
            .noted(moves(discs - 1)?),
    ];
    Ok(Output::Figure(Figure::of(panels, 4, 1.15)))
}

pub fn play(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let discs = discs(given, 1, MAX_DRAWN)?;
    let stand = Stand { width: 360.0, discs, room: MAX_DRAWN, thickness: 18.0 };
    let mut panel = stand.panel(&solution(library, discs)?, &after(discs, 0), None);
    let tower = |discs| {
        group((1..=discs).map(|disc| Stand { discs, ..stand }.disc(disc, false))).set("data-tower", discs)
    };
    panel.draw(Shape::new("defs").holding((1..=MAX_DRAWN).map(tower)));
    let data = json!({
        "discs": discs,
        "fewest": (1..=MAX_DRAWN).map(|discs| hanoi::moves(discs).count()).collect::<Vec<_>>(),
        "pegs": ([0, 1, 2].map(|peg| stand.peg(peg))),
        "floor": stand.floor(),
        "thickness": stand.thickness,
    });
    Ok(Output::Figure(Figure::of(vec![panel], 1, 1.5).with_widget("hanoi", &[], data)))
}
