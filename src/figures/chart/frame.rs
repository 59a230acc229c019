//! Two axes with their titles, around the area where a chart's marks go.

use super::axis::{Axis, Extent};
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::palette::{self, Ink};
use crate::figures::panel::{Label, Panel, TEXT_SIZE};
use crate::figures::shape::{Point, Shape, line, rect};
use crate::figures::text::{self, LINE_HEIGHT};
use crate::maths::number::exact::{Rational, whole};

pub const WIDTH: f64 = 356.0;
pub const HEIGHT: f64 = 200.0;
const ZOOM: f64 = 1.45;
const TITLE_SIZE: f64 = 14.0;
/// The space between two labels.
const GAP: f64 = 8.0;

/// Left, top, right and bottom.
pub type Bounds = [f64; 4];

pub struct Frame {
    pub panel: Panel,
    pub area: Bounds,
    up: Axis,
    across: Option<Axis>,
    /// The boxes that annotations and their leader lines already occupy.
    taken: Vec<Bounds>,
}

fn with_factor(title: &Phrase, axis: &Axis) -> Phrase {
    match &axis.factor {
        Some(factor) if title.0.is_empty() => factor.clone(),
        Some(factor) => phrase![title.clone(), " (", factor.clone(), ")"],
        None => title.clone(),
    }
}

/// Writes a title's lines from `top` down, and returns where they end.
pub fn write_title(panel: &mut Panel, title: &Phrase, top: f64, is_centred: bool) -> f64 {
    let mut bottom = top;
    for words in text::lines(title, WIDTH - GAP, TITLE_SIZE) {
        let label =
            Label::new((if is_centred { WIDTH / 2.0 } else { 2.0 }, bottom + 9.0), words).size(TITLE_SIZE);
        panel.write(if is_centred { label } else { label.starting() });
        bottom += LINE_HEIGHT + 2.0;
    }
    bottom
}

pub fn figure(panel: Panel) -> Figure {
    Figure::of(vec![panel], 1, ZOOM)
}

impl Frame {
    /// Draws the vertical axis. `right_margin` is room for what stands beside the area.
    pub fn new(up: &Extent, title: &Phrase, height: f64, right_margin: f64) -> Frame {
        let (mut panel, up) = (Panel::new(WIDTH, 0.0), Axis::new(up, (height / 32.0) as u32, true));
        let top = write_title(&mut panel, &with_factor(title, &up), 0.0, false) + 16.0;
        let left = text::widest(up.ticks.iter().map(|tick| &tick.1), TEXT_SIZE) + GAP;
        let area = [left, top, WIDTH - right_margin.max(GAP), top + height];
        panel.height = area[3] + GAP;
        let mut frame = Frame { panel, area, up, across: None, taken: Vec::new() };
        for (value, words) in &frame.up.ticks {
            let y = frame.y(value);
            let ink = if *value == whole(0) { palette::MUTED } else { palette::RULE };
            frame.panel.draw(line((left, y), (area[2], y)).outline(ink, 0.7));
            frame.panel.write(Label::new((left - 6.0, y), words.clone()).ending().ink(palette::MUTED));
        }
        frame
    }

    /// Draws the horizontal axis, with as many ticks as fit. `axis` makes it for a number of intervals.
    pub fn across(&mut self, title: &Phrase, axis: impl Fn(u32) -> Axis) {
        let room = self.area[2] - self.area[0];
        let widest = |axis: &Axis| text::widest(axis.ticks.iter().map(|tick| &tick.1), TEXT_SIZE);
        let fits = |axis: &Axis| (widest(axis) + 2.0 * GAP) * axis.ticks.len() as f64 <= room;
        let axis = (2..=10).rev().map(&axis).find(fits).unwrap_or_else(|| axis(2));
        let (bottom, overhang) = (self.area[3], widest(&axis) / 2.0);
        self.panel.draw(line((self.area[0], bottom), (self.area[2], bottom)).outline(palette::MUTED, 0.8));
        // The area is inset, so that no mark stands on the vertical axis and no tick's number
        // leaves the panel.
        self.area[0] = (self.area[0] + GAP).max(overhang);
        self.area[2] = self.area[2].min(WIDTH - overhang - 1.0);
        let (title, ticks) = (with_factor(title, &axis), axis.ticks.clone());
        let axis_has_zero = axis.is_numeric && !axis.is_log && (0.01..0.99).contains(&axis.share(&whole(0)));
        self.across = Some(axis);
        if axis_has_zero {
            let x = self.x(&whole(0));
            self.panel.draw(line((x, self.area[1]), (x, bottom)).outline(palette::MUTED, 0.7));
        }
        for (value, words) in ticks {
            let x = self.x(&value);
            self.panel.draw(line((x, bottom), (x, bottom + 4.0)).outline(palette::MUTED, 0.8));
            self.panel.write(Label::new((x, bottom + 15.0), words).ink(palette::MUTED));
        }
        self.panel.height = write_title(&mut self.panel, &title, bottom + 25.0, true) + 2.0;
    }

    pub fn x(&self, value: &Rational) -> f64 {
        self.area[0]
            + (self.area[2] - self.area[0]) * self.across.as_ref().map_or(0.0, |axis| axis.share(value))
    }

    pub fn y(&self, value: &Rational) -> f64 {
        self.area[3] - (self.area[3] - self.area[1]) * self.up.share(value)
    }

    pub fn at(&self, x: &Rational, y: &Rational) -> Point {
        (self.x(x), self.y(y))
    }

    /// A bar from zero, or from the foot of a logarithmic axis. The least value above zero still
    /// leaves a trace.
    pub fn column(&self, (left, right): (f64, f64), value: &Rational) -> Shape {
        let foot = if self.up.is_log { self.area[3] } else { self.y(&whole(0)) };
        let height = if *value == whole(0) { 0.0 } else { (self.y(value) - foot).abs().max(1.5) };
        rect((left, if *value < whole(0) { foot } else { foot - height }), right - left, height)
    }

    /// Labels a point, on the side where that covers the fewest of `marks` and no other label.
    pub fn annotate(&mut self, (x, y): Point, words: &Phrase, ink: Ink, marks: &[Point]) {
        let lines = text::lines(words, 150.0, TEXT_SIZE);
        let (width, height) = (text::widest(&lines, TEXT_SIZE) + 4.0, LINE_HEIGHT * lines.len() as f64);
        let mut places: Vec<Bounds> = Vec::new();
        for distance in [7.0, 24.0, 42.0, 60.0, 80.0] {
            for (dx, dy) in [
                (0.0, -1.0),
                (1.0, -1.0),
                (-1.0, -1.0),
                (1.0, 0.0),
                (-1.0, 0.0),
                (1.0, 1.0),
                (-1.0, 1.0),
                (0.0, 1.0),
            ] {
                let left = (x + dx * (width / 2.0 + distance) - width / 2.0)
                    .min(self.area[2] - width)
                    .max(self.area[0]);
                let top = y + dy * (height / 2.0 + distance) - height / 2.0;
                places.push([left, top, left + width, top + height]);
            }
        }
        let cost = |place: &Bounds| {
            let holds = |&(x, y): &Point| {
                (place[0] - 4.0..place[2] + 4.0).contains(&x) && (place[1] - 3.0..place[3] + 3.0).contains(&y)
            };
            let meets = |place: &Bounds, other: &Bounds| {
                place[0] < other[2] && other[0] < place[2] && place[1] < other[3] && other[1] < place[3]
            };
            let is_outside = place[1] < self.area[1] - 14.0 || place[3] > self.area[3];
            let leader = [place[2].min(x), place[3].min(y), place[0].max(x), place[1].max(y)];
            let is_covered = self.taken.iter().any(|other| meets(place, other) || meets(&leader, other));
            (is_outside || is_covered || holds(&(x, y)), marks.iter().any(holds))
        };
        let place = places.into_iter().min_by_key(cost).expect("there are places");
        let nearest = (x.clamp(place[0], place[2]), y.clamp(place[1], place[3]));
        if (nearest.0 - x).hypot(nearest.1 - y) > 14.0 {
            self.panel.draw(line((x, y), nearest).outline(ink, 0.8));
            self.taken.push([nearest.0.min(x), nearest.1.min(y), nearest.0.max(x), nearest.1.max(y)]);
        }
        for (words, row) in lines.into_iter().zip(0..) {
            let at = (place[0] + width / 2.0, place[1] + LINE_HEIGHT * (0.5 + f64::from(row)));
            self.panel.write(Label::new(at, words).bold().ink(ink).haloed());
        }
        self.taken.push(place);
    }
}
