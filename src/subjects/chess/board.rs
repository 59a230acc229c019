//! Boards and the marks on them. A family has a colour and a shape: square, diamond, circle.

use super::names;
use crate::facts::phrase::{Notation, Phrase};
use crate::figures::palette::{self, Ink};
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{self, Point, Shape, circle, group, path, polygon, rect, rect_around};
use crate::solvers::chess::board::{Board, Square};
use crate::solvers::chess::symmetry::Family;

/// The side of a square on a large board. Marks are drawn at this size and scaled.
pub const CELL: f64 = 44.0;
pub const SMALL_CELL: f64 = 19.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Both,
    MoveOnly,
    CaptureOnly,
    /// A piece here would block a leap.
    Blocks,
    /// The far end of a slide.
    Trail,
}

pub fn family_shape(family: Family, size: f64) -> Shape {
    match family {
        Family::Straight => rect_around((0.0, 0.0), 1.76 * size, 1.76 * size).corners(size / 6.0),
        Family::Diagonal => {
            polygon(&[(0.0, -1.24 * size), (1.24 * size, 0.0), (0.0, 1.24 * size), (-1.24 * size, 0.0)])
        }
        Family::Oblique => circle((0.0, 0.0), size),
    }
}

/// Draws the mark for a kind of move, centred on the origin.
pub fn marker(family: Family, usage: Use) -> Shape {
    let ink = names::family(family).ink;
    match usage {
        Use::Both => family_shape(family, 10.0).fill(ink),
        Use::MoveOnly => family_shape(family, 9.0).fill(palette::PAPER).stroke(ink, 4.0),
        Use::CaptureOnly => path("M-9-9L9 9M9-9L-9 9").outline(ink, 5.5),
        Use::Blocks => path("M-15 3L3-15M-15 15L15-15M-3 15L15-3").outline(palette::MUTED, 2.6),
        Use::Trail => path("M0 0").outline(ink, 5.0).opacity(0.45),
    }
}

pub fn swatch(shape: Shape) -> Panel {
    let mut panel = Panel::new(20.0, 20.0);
    panel.draw(group([shape]).placed((10.0, 10.0), 0.62));
    panel
}

pub fn family_legend(name: fn(names::FamilyStyle) -> &'static str) -> Vec<(Panel, Phrase)> {
    Family::ALL.map(|family| (swatch(marker(family, Use::Both)), name(names::family(family)).into())).into()
}

/// Light and dark squares, with a dark one at the bottom left.
pub fn chequer(side: i32, cell: f64) -> Shape {
    let size = f64::from(side) * cell;
    let squares = (0..side * side)
        .map(|index| (index % side, index / side))
        .filter(|(file, rank)| (file + rank) % 2 == 0);
    let dark = squares.map(|(file, rank)| {
        format!("M{} {}h{cell}v{cell}h-{cell}z", f64::from(file) * cell, size - f64::from(rank + 1) * cell)
    });
    group([
        rect((0.0, 0.0), size, size).fill(palette::LIGHT_SQUARE),
        path(dark.collect::<String>()).fill(palette::DARK_SQUARE),
        rect((0.5, 0.5), size - 1.0, size - 1.0).outline(palette::RULE, 1.0),
    ])
}

#[derive(Clone, Copy)]
pub struct View {
    pub cell: f64,
}

impl View {
    pub const LARGE: View = View { cell: CELL };
    pub const SMALL: View = View { cell: SMALL_CELL };

    pub fn centre(self, square: Square) -> Point {
        (
            (f64::from(square.file) + 0.5) * self.cell,
            (f64::from(Board::STANDARD.side() - square.rank) - 0.5) * self.cell,
        )
    }

    /// Draws an empty board. Only a large one has room for its coordinates.
    pub fn panel(self) -> Panel {
        let board = Board::STANDARD;
        let size = f64::from(board.side()) * self.cell;
        let mut panel = Panel::new(size, size);
        panel.draw(chequer(board.side(), self.cell));
        for at in (0..board.side()).filter(|_| self.cell >= CELL) {
            let corner = Square { file: at, rank: at };
            let (x, y) = self.centre(corner);
            panel.write(
                Label::new((x + 16.0, size - 8.0), corner.file_letter().to_string()).ink(palette::MUTED),
            );
            panel.write(
                Label::new((6.0, y - 13.0), Phrase::label(Notation::Square, at + 1)).ink(palette::MUTED),
            );
        }
        panel
    }

    pub fn mark(self, from: Square, to: Square, family: Family, usage: Use) -> Shape {
        // Marks on a small board are a little larger than their share, to stay legible.
        let scale = if self.cell < CELL { 1.15 * self.cell / CELL } else { 1.0 };
        match usage {
            Use::Trail => marker(family, usage)
                .set("d", shape::through(&[self.centre(from), self.centre(to)]))
                .measure("stroke-width", 5.0 * scale),
            _ => marker(family, usage).placed(self.centre(to), scale),
        }
    }

    pub fn highlight(self, square: Square, ink: Ink) -> Shape {
        rect_around(self.centre(square), self.cell, self.cell).fill(ink).opacity(0.4)
    }

    pub fn piece(self, name: &str, square: Square) -> Shape {
        super::glyph::piece(name, self.centre(square), self.cell * if self.cell < CELL { 1.35 } else { 0.98 })
    }
}

/// The letter by which scripts know a kind of mark.
pub fn mark_code(family: Family, usage: Use) -> char {
    char::from(b'a' + 5 * family as u8 + usage as u8)
}

/// The character by which scripts know a square.
pub fn square_code(square: Square) -> char {
    char::from(b'=' + Board::STANDARD.index(square) as u8)
}

/// Every kind of mark and some pieces, undrawn, for scripts to copy.
pub fn templates<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Shape {
    let uses = [Use::Both, Use::MoveOnly, Use::CaptureOnly, Use::Blocks, Use::Trail];
    let marks = Family::ALL.into_iter().flat_map(|family| {
        uses.map(|usage| marker(family, usage).set("data-mark", mark_code(family, usage)))
    });
    let pieces: std::collections::BTreeSet<&str> = pieces.into_iter().collect();
    Shape::new("defs")
        .holding(marks)
        .holding(pieces.into_iter().map(|name| super::glyph::piece(name, (0.0, 0.0), CELL)))
}
