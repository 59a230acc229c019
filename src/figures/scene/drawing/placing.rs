//! Puts each label where it covers least. `static/js/scene-drawing.js` does the same as things move.

use std::f64::consts::TAU;

use serde::Serialize;

use super::outline::Spot;
use crate::figures::chart::frame::Bounds;
use crate::figures::shape::Point;

/// The side of the cells in which what is drawn is noted.
const CELL: f64 = 3.0;
const HEIGHT: f64 = 13.0;
const DIRECTIONS: u32 = 16;
/// How much further than usual a label may go from its point, with what that costs.
const DETOURS: [(f64, f64); 2] = [(0.0, 0.0), (8.0, 3.0)];
/// What it costs to cover a cell of a line, and one of a label or a point or beyond the picture.
const LINE_COST: u8 = 1;
const SOLID_COST: u8 = 4;
const MAX_MARKS: f64 = 400.0;

/// Where a label belongs.
#[derive(Serialize)]
pub struct Tag {
    pub anchor: Spot,
    pub width: f64,
    /// The room between it and its anchor.
    pub gap: f64,
    /// On which side it would rather be. It is zero for a label that is centred on its anchor.
    pub direction: Point,
    pub is_pinned: bool,
    pub offset: Point,
}

/// What is drawn, cell by cell.
pub struct Crowding {
    size: Point,
    columns: usize,
    cells: Vec<u8>,
}

fn around((x, y): Point, width: f64, height: f64) -> Bounds {
    [x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0]
}

impl Crowding {
    pub fn new(size: Point) -> Crowding {
        let [columns, rows] = [size.0, size.1].map(|side| (side / CELL).ceil() as usize);
        Crowding { size, columns, cells: vec![0; columns * rows] }
    }

    fn cell(&self, x: f64, y: f64) -> Option<usize> {
        let is_inside = (0.0..self.size.0).contains(&x) && (0.0..self.size.1).contains(&y);
        is_inside.then(|| (y / CELL) as usize * self.columns + (x / CELL) as usize)
    }

    fn cells_of(&self, [left, top, right, bottom]: Bounds) -> Vec<Option<usize>> {
        let middles = |low: f64, high: f64| {
            ((low / CELL).floor() as i32..=(high / CELL).floor() as i32)
                .map(|index| (f64::from(index) + 0.5) * CELL)
        };
        middles(top, bottom).flat_map(|y| middles(left, right).map(move |x| self.cell(x, y))).collect()
    }

    pub fn add_run(&mut self, run: &[Point]) {
        for pair in run.windows(2) {
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let marks = (dx.hypot(dy) / CELL).ceil().clamp(1.0, MAX_MARKS);
            for share in (0..=marks as u32).map(|mark| f64::from(mark) / marks) {
                if let Some(cell) = self.cell(pair[0].0 + dx * share, pair[0].1 + dy * share) {
                    self.cells[cell] = self.cells[cell].max(LINE_COST);
                }
            }
        }
    }

    pub fn add_box(&mut self, bounds: Bounds) {
        for cell in self.cells_of(bounds).into_iter().flatten() {
            self.cells[cell] = SOLID_COST;
        }
    }

    pub fn add_dot(&mut self, at: Point) {
        self.add_box(around(at, 5.0, 5.0));
    }

    /// Chooses the middle of a label, and notes its new side in the tag.
    pub fn place(&mut self, tag: &mut Tag, (x, y): Point) -> Point {
        let middle = |(dx, dy): Point, detour: f64| {
            let reach = |along: f64, extent: f64| {
                along * (tag.gap + detour) + (along * 1.5).clamp(-1.0, 1.0) * extent / 2.0
            };
            (x + reach(dx, tag.width) + tag.offset.0, y + reach(dy, HEIGHT) + tag.offset.1)
        };
        let (mut least, mut direction, mut best) = (f64::INFINITY, tag.direction, middle(tag.direction, 0.0));
        for (detour, price) in DETOURS.into_iter().filter(|_| !tag.is_pinned) {
            for index in 0..DIRECTIONS {
                let (dy, dx) = libm::sincos(f64::from(index) * TAU / f64::from(DIRECTIONS));
                let at = middle((dx, dy), detour);
                let cells = self.cells_of(around(at, tag.width + 2.0, HEIGHT + 2.0)).into_iter();
                let covered: f64 =
                    cells.map(|cell| f64::from(cell.map_or(SOLID_COST, |cell| self.cells[cell]))).sum();
                let cost = covered + price - (dx * tag.direction.0 + dy * tag.direction.1);
                if cost < least {
                    (least, direction, best) = (cost, (dx, dy), at);
                }
            }
        }
        tag.direction = direction;
        self.add_box(around(best, tag.width, HEIGHT));
        best
    }
}
