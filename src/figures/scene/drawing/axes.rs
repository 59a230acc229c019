//! A scene's grid and its two axes, which cross at the origin if that is in sight.

use num_traits::{One, Signed, ToPrimitive, Zero};

use super::view::View;
use crate::facts::phrase::{Notation, Phrase};
use crate::figures::chart::axis::{round_step, tick};
use crate::figures::chart::frame::Bounds;
use crate::figures::panel::{Label, TEXT_SIZE};
use crate::figures::shape::{Point, Shape, path, through};
use crate::figures::{palette, text};
use crate::maths::number::exact::{self, Rational, whole};

/// The least room between two ticks, in pixels.
const TICK_ROOM: f64 = 26.0;

/// The least round number that is not below a size.
pub fn round_size(least: f64) -> Rational {
    round_step(&Rational::from_float(least).filter(Signed::is_positive).unwrap_or(whole(1)))
}

fn of_pi(times: &Rational) -> Phrase {
    let (above, below) = (times.numer().abs(), times.denom());
    let sign = if times.is_negative() { "−" } else { "" };
    let above = if above.is_one() { String::new() } else { above.to_string() };
    let below = if below.is_one() { String::new() } else { format!("/{below}") };
    Phrase::label(Notation::Index, format!("{sign}{above}π{below}"))
}

/// Each tick's value with its number, which zero lacks.
fn ticks([low, high]: [f64; 2], least: f64, is_in_pi: bool) -> Vec<(f64, Option<Phrase>)> {
    let unit = if is_in_pi { std::f64::consts::PI } else { 1.0 };
    let quarters = [4, 2].map(|parts| whole(parts).recip()).into_iter().filter(|_| is_in_pi);
    let step = quarters
        .into_iter()
        .find(|step| step.to_f64() >= Some(least / unit))
        .unwrap_or(round_size(least / unit));
    let size = step.to_f64().unwrap_or(1.0) * unit;
    let decimals = exact::decimals_needed(&step).unwrap_or(2);
    let tick = |index: i64| {
        let value = &step * whole(index);
        let words = if is_in_pi { of_pi(&value) } else { tick(value.clone(), decimals) };
        (index as f64 * size, (!value.is_zero()).then_some(words))
    };
    ((low / size).ceil() as i64..=(high / size).floor() as i64).take(100).map(tick).collect()
}

#[derive(Default)]
pub struct Axes {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    /// What other labels keep off.
    pub lines: Vec<Vec<Point>>,
    pub boxes: Vec<Bounds>,
}

impl Axes {
    fn write(&mut self, (x, y): Point, words: Phrase, view: &View) {
        let half = text::width(&words, TEXT_SIZE) / 2.0;
        let bounds = [x - half, y - 6.0, x + half, y + 6.0];
        let meets = |other: &Bounds| {
            bounds[0] < other[2] && other[0] < bounds[2] && bounds[1] < other[3] && other[1] < bounds[3]
        };
        let is_inside =
            bounds[0] >= 0.0 && bounds[1] >= 0.0 && bounds[2] <= view.size.0 && bounds[3] <= view.size.1;
        if is_inside && !self.boxes.iter().any(meets) {
            self.boxes.push(bounds);
            self.labels.push(Label::new((x, y), words).ink(palette::MUTED));
        }
    }

    /// `in_pi` says of each axis whether it counts in multiples of π.
    pub fn of(
        view: &View,
        has_grid: bool,
        in_pi: [bool; 2],
        [x_title, y_title]: [Option<Phrase>; 2],
    ) -> Axes {
        let (mut axes, (width, height), [x_range, y_range]) = (Axes::default(), view.size, view.extent());
        let widest =
            |ticks: &[(f64, Option<Phrase>)]| text::widest(ticks.iter().flat_map(|tick| &tick.1), TEXT_SIZE);
        let room = TICK_ROOM.max(widest(&ticks(x_range, TICK_ROOM / view.scale[0], in_pi[0])) + 10.0);
        let across = ticks(x_range, room / view.scale[0], in_pi[0]);
        // The cells are square if the two scales are the same.
        let room =
            if view.scale[0] == view.scale[1] && in_pi[0] == in_pi[1] { room } else { TICK_ROOM + 6.0 };
        let up = ticks(y_range, room / view.scale[1], in_pi[1]);
        if has_grid {
            let upright = across
                .iter()
                .map(|tick| view.pixel_of(tick.0, 0.0).0)
                .map(|x| through(&[(x, 0.0), (x, height)]));
            let level =
                up.iter().map(|tick| view.pixel_of(0.0, tick.0).1).map(|y| through(&[(0.0, y), (width, y)]));
            axes.shapes
                .push(path(String::from_iter(upright.chain(level))).outline(palette::RULE, 0.5).opacity(0.8));
        }
        if !view.has_axes {
            return axes;
        }
        let (x, y) = view.pixel_of(0.0, 0.0);
        axes.lines.extend((0.0..=height).contains(&y).then(|| vec![(0.0, y), (width, y)]));
        axes.lines.extend((0.0..=width).contains(&x).then(|| vec![(x, 0.0), (x, height)]));
        axes.shapes.extend(axes.lines.iter().map(|line| path(through(line)).outline(palette::MUTED, 0.8)));
        // The numbers stay in sight when their axis does not.
        let (x, y) = (x.max(widest(&up) + 5.0).min(width), y.clamp(20.0, height - 18.0));
        let half_width = |words: &Phrase| text::width(words, TEXT_SIZE) / 2.0;
        if let Some(title) = x_title {
            axes.write((width - half_width(&title) - 4.0, y - 10.0), title, view);
        }
        if let Some(title) = y_title {
            axes.write(
                ((x + 6.0).min(width - 2.0 * half_width(&title)) + half_width(&title), 10.0),
                title,
                view,
            );
        }
        for (value, words) in across.into_iter().filter_map(|(value, words)| Some((value, words?))) {
            axes.write((view.pixel_of(value, 0.0).0, y + 10.0), words, view);
        }
        for (value, words) in up.into_iter().filter_map(|(value, words)| Some((value, words?))) {
            axes.write((x - half_width(&words) - 4.0, view.pixel_of(0.0, value).1), words, view);
        }
        axes
    }
}
