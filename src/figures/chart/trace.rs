//! Lines and dots through any number of points, in a size that depends on the picture and not on the data.

use std::f64::consts::TAU;
use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::figures::palette::{self, Ink};
use crate::figures::shape::{Point, Shape, circle, group, path, polygon, rect_around};

/// A series with more points than this gets plain dots instead of its own marker.
const MAX_SHAPED: usize = 200;

/// How a series is told from the others, in colour and without it.
#[derive(Clone, Copy)]
pub struct Look {
    pub ink: Ink,
    dashes: &'static str,
    index: usize,
}

pub const LOOKS: usize = 8;

impl Look {
    pub fn of(index: usize) -> Look {
        const INKS: [Ink; 5] =
            [palette::ACCENT, palette::DIAGONAL, palette::LINE, palette::LEAP, palette::TEXT];
        const DASHES: [&str; LOOKS] =
            ["", "7 5", "0.5 4.5", "9 4 0.5 4", "3 5", "14 5", "9 4 0.5 4 0.5 4", "3 4 3 9"];
        Look { ink: INKS[index % INKS.len()], dashes: DASHES[index % LOOKS], index }
    }

    pub fn stroke(self, line: Shape, width: f64) -> Shape {
        let line = line.outline(self.ink, width);
        if self.dashes.is_empty() { line } else { line.dashed(self.dashes) }
    }

    /// A circle, a square, a triangle or a diamond: first filled, then hollow.
    pub fn marker(self, (x, y): Point, size: f64) -> Shape {
        let regular = |corners: u32| {
            let corner = |place: u32| (f64::from(place) * TAU / f64::from(corners)).sin_cos();
            polygon(&Vec::from_iter(
                (0..corners).map(corner).map(|(sin, cos)| (x + 1.35 * size * sin, y - 1.35 * size * cos)),
            ))
        };
        let shape = match self.index % 4 {
            0 => circle((x, y), size),
            1 => rect_around((x, y), 1.8 * size, 1.8 * size),
            corners => regular(corners as u32 + 1),
        };
        if self.index < 4 { shape.fill(self.ink) } else { shape.fill(palette::PAPER).stroke(self.ink, 1.4) }
    }
}

fn cell((x, y): Point, size: f64) -> (i32, i32) {
    ((x / size).round() as i32, (y / size).round() as i32)
}

/// Draws the points. Many points are merged on the finest grid that leaves at most `most` dots.
pub fn dots(points: &[Point], look: Look, most: usize) -> Shape {
    if points.len() <= MAX_SHAPED {
        let size = if points.len() <= 40 { 3.2 } else { 2.4 };
        return group(points.iter().map(|&point| look.marker(point, size)));
    }
    let mut size = 1.0;
    loop {
        let mut seen = FxHashSet::default();
        let cells =
            Vec::from_iter(points.iter().map(|&point| cell(point, size)).filter(|&cell| seen.insert(cell)));
        if cells.len() <= most {
            let mut data = String::new();
            for (x, y) in cells {
                let _ = write!(data, "M{} {}h0", f64::from(x) * size, f64::from(y) * size);
            }
            let cap = if look.index.is_multiple_of(2) { "round" } else { "square" };
            return path(data).outline(look.ink, size.max(2.2)).set("stroke-linecap", cap).opacity(0.8);
        }
        size += 1.0;
    }
}

/// Of consecutive points that share a thin column, keeps only the ends and the extremes, since
/// the rest do not show.
fn thinned(run: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in run.chunk_by(|a, b| (a.0 * 2.0).floor() == (b.0 * 2.0).floor()) {
        let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
        let extremes = [(0..column.len()).min_by(by_height), (0..column.len()).max_by(by_height)];
        let mut places = Vec::from_iter(extremes.into_iter().flatten().chain([0, column.len() - 1]));
        places.sort_unstable();
        places.dedup();
        kept.extend(places.into_iter().map(|place| column[place]));
    }
    kept
}

/// The part of a segment that lies between two heights.
fn clipped(from: Point, to: Point, (top, bottom): (f64, f64)) -> Option<(Point, Point)> {
    let inside = |(x, y): Point| {
        let edge = y.clamp(top, bottom);
        (if edge == y { x } else { x + (to.0 - from.0) * (edge - y) / (to.1 - from.1) }, edge)
    };
    (from.1.max(to.1) >= top && from.1.min(to.1) <= bottom).then(|| (inside(from), inside(to)))
}

/// A line through each run of points, cut off outside two heights, in at most about `most` segments.
pub fn lines(runs: &[Vec<Point>], heights: (f64, f64), look: Look, most: usize) -> Shape {
    let runs: Vec<Vec<Point>> = runs.iter().map(|run| thinned(run)).collect();
    let segments =
        runs.iter().flat_map(|run| run.windows(2)).filter_map(|pair| clipped(pair[0], pair[1], heights));
    let segments: Vec<(Point, Point)> = segments.collect();
    // A line that wanders is drawn on a coarser grid, where many of its segments coincide.
    let mut size = 0.1;
    loop {
        let mut seen = FxHashSet::default();
        let snapped = segments.iter().map(|&(from, to)| (cell(from, size), cell(to, size)));
        let kept = Vec::from_iter(
            snapped.filter(|&(from, to)| from != to && seen.insert((from.min(to), from.max(to)))),
        );
        if kept.len() <= most {
            let (mut data, mut last) = (String::new(), None);
            let spelt = |(x, y): (i32, i32)| {
                [x, y].map(|along| ((f64::from(along) * size * 10.0).round() / 10.0).to_string()).join(" ")
            };
            for &(from, to) in &kept {
                if last != Some(from) {
                    let _ = write!(data, "M{}", spelt(from));
                }
                let _ = write!(data, "L{}", spelt(to));
                last = Some(to);
            }
            return look.stroke(path(data), if kept.len() > 1000 { 1.0 } else { 2.0 });
        }
        size = (size * 1.6).ceil();
    }
}
