//! A piece's moves, drawn on a board.

use super::board::{self, Use, View};
use super::{glyph, names, pieces};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::panel::Panel;
use crate::figures::shape::group;
use crate::solvers::chess::board::{Board, Square};
use crate::solvers::chess::piece::{Gait, Piece};
use crate::solvers::chess::symmetry::Family;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const BOARD: Board = Board::STANDARD;

pub struct MoveMarker {
    pub square: Square,
    pub family: Family,
    pub usage: Use,
}

/// A white piece among others.
pub struct Scene {
    pub betza: String,
    pub piece: Piece,
    pub glyph: String,
    pub own: Vec<Square>,
    pub enemy: Vec<Square>,
}

pub fn square_list(squares: impl IntoIterator<Item = Square>) -> Phrase {
    Phrase::list(squares.into_iter().map(|square| Phrase::label(Notation::Square, square)))
}

/// A piece's name, or its notation, which may hold a digit.
pub fn name(betza: &str) -> Phrase {
    if names::piece(betza) == betza { notation(betza) } else { names::piece(betza).into() }
}

pub fn notation(betza: &str) -> Phrase {
    Phrase::label(Notation::Code, betza).styled("betza")
}

impl Scene {
    /// Sets a piece on an empty board. A hopper gets a few hurdles around d4, without which it has no moves.
    pub fn of(betza: &str) -> Result<Scene, Refusal> {
        let piece = pieces::parse(betza)?;
        let hops = piece.rays.iter().filter(|ray| ray.gait == Gait::Hop);
        let mut own: Vec<Square> = hops
            .rev()
            .step_by(2)
            .filter_map(|ray| {
                let near = Square::D4.plus(ray.step);
                [near.plus(ray.step), near].into_iter().find(|hurdle| BOARD.contains(hurdle.plus(ray.step)))
            })
            .collect();
        own.sort();
        own.dedup();
        Ok(Scene { betza: betza.into(), piece, glyph: betza.into(), own, enemy: Vec::new() })
    }

    /// Trails come first, so that they lie under the other marks.
    pub fn marks(&self, from: Square) -> Vec<MoveMarker> {
        let occupied = [self.own.as_slice(), &self.enemy].concat();
        let (mut trails, mut marks) = (Vec::<MoveMarker>::new(), Vec::<MoveMarker>::new());
        for ray in &self.piece.rays {
            let family = ray.step.family();
            let is_allowed = |square: &Square| {
                !self.own.contains(square) && (ray.captures || !self.enemy.contains(square))
            };
            let reached: Vec<Square> =
                ray.reach(BOARD, from, &occupied).into_iter().filter(is_allowed).collect();
            let usage = match (ray.moves, ray.captures) {
                (true, true) => Use::Both,
                (true, false) => Use::MoveOnly,
                (false, _) => Use::CaptureOnly,
            };
            if let Some(&square) = reached.last().filter(|_| ray.range > 1 || ray.gait == Gait::Hop) {
                trails.push(MoveMarker { square, family, usage: Use::Trail });
            }
            let legs =
                ray.legs(from).into_iter().filter(|_| !reached.is_empty()).map(|leg| (leg, Use::Blocks));
            for (square, usage) in reached.iter().map(|&square| (square, usage)).chain(legs) {
                match marks.iter_mut().find(|mark| {
                    mark.square == square && (mark.usage == Use::Blocks) == (usage == Use::Blocks)
                }) {
                    Some(mark) if mark.usage != usage => mark.usage = Use::Both,
                    Some(_) => {}
                    None => marks.push(MoveMarker { square, family, usage }),
                }
            }
        }
        trails.append(&mut marks);
        trails
    }

    /// The marks for scripts: two characters each, a square and a kind.
    pub fn encoded(&self, from: Square) -> String {
        self.marks(from)
            .iter()
            .flat_map(|mark| [board::square_code(mark.square), board::mark_code(mark.family, mark.usage)])
            .collect()
    }

    fn description(&self, name: Phrase, from: Square) -> Phrase {
        let marks = self.marks(from);
        let clauses = [
            (Use::Both, "llega a "),
            (Use::MoveOnly, "va sin capturar a "),
            (Use::CaptureOnly, "solo captura en "),
            (Use::Blocks, "se le puede bloquear en "),
        ];
        let mut said = phrase![name, " en ", Phrase::label(Notation::Square, from)];
        for (usage, verb) in clauses {
            let mut squares: Vec<Square> =
                marks.iter().filter(|mark| mark.usage == usage).map(|mark| mark.square).collect();
            squares.sort();
            if !squares.is_empty() {
                said = phrase![said, "; ", verb, square_list(squares)];
            }
        }
        phrase![said, "."]
    }

    pub fn panel(&self, view: View, name: Phrase, from: Square) -> Panel {
        let mut panel = view.panel();
        let others = [(&self.own, glyph::WHITE_PAWN), (&self.enemy, glyph::BLACK_PAWN)];
        let others = others
            .into_iter()
            .flat_map(|(squares, look)| squares.iter().map(move |&square| view.piece(look, square)));
        let (trails, marks): (Vec<MoveMarker>, Vec<MoveMarker>) =
            self.marks(from).into_iter().partition(|mark| mark.usage == Use::Trail);
        let draw = |mark: &MoveMarker| view.mark(from, mark.square, mark.family, mark.usage);
        let scene = group(trails.iter().map(draw))
            .holding(others)
            .holding(marks.iter().map(draw))
            .holding([view.piece(&self.glyph, from)]);
        panel.draw(scene.class("scene"));
        panel.described(self.description(name, from))
    }
}

/// Builds the legend for the kinds of mark that the scenes use.
pub fn legend<'a>(scenes: impl IntoIterator<Item = &'a Scene>, from: Square) -> Vec<(Panel, Phrase)> {
    let marks: Vec<MoveMarker> = scenes.into_iter().flat_map(|scene| scene.marks(from)).collect();
    let families = Family::ALL.into_iter().zip(board::family_legend(|style| style.noun));
    let mut legend: Vec<_> = families
        .filter(|(family, _)| marks.iter().any(|mark| mark.family == *family))
        .map(|entry| entry.1)
        .collect();
    for (usage, words) in [
        (Use::MoveOnly, "hueca: solo mueve"),
        (Use::CaptureOnly, "aspa: solo captura"),
        (Use::Blocks, "ahí se le bloquea"),
    ] {
        if let Some(mark) = marks.iter().find(|mark| mark.usage == usage) {
            legend.push((board::swatch(board::marker(mark.family, usage)), words.into()));
        }
    }
    legend
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let squares = |name| {
        given.texts(name)?.iter().map(|square| Ok(BOARD.named(square)?)).collect::<Result<Vec<_>, Refusal>>()
    };
    let mut scene = Scene::of(&given.text("betza")?)?;
    let (from, own, enemy) =
        (BOARD.named(&given.text_or("from", "d4")?)?, squares("own")?, squares("enemy")?);
    BOARD.ensure_distinct(&[&[from][..], &own, &enemy].concat())?;
    if !own.is_empty() || !enemy.is_empty() {
        (scene.own, scene.enemy) = (own, enemy);
    }
    scene.own.retain(|&square| square != from);
    let panel = scene.panel(View::LARGE, name(&scene.betza), from);
    Ok(Output::Figure(Figure::of(vec![panel], 1, 1.15).with_legend(legend([&scene], from))))
}
