//! The lines of a scene in pixels, and how they become a path. `static/js/scene-drawing.js` does the same.

use std::f64::consts::TAU;

use serde::Serialize;

use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::{MAX_TURNS, Slot};
use crate::figures::shape::{Point, rounded, through};

/// What is further from the picture than this is not drawn.
const MAX_COORDINATE: f64 = 1e6;
/// A curve is kept this near the picture, where it is cut off anyway.
const OVERHANG: f64 = 400.0;
/// How far a curve may be from the chords that it is drawn with.
const FLATNESS: f64 = 0.12;
/// After so many halvings, points that are still apart are on the two sides of a jump.
const MAX_HALVINGS: u32 = 12;
const MAX_JUMP: f64 = 3.0;
const MAX_CURVE_POINTS: usize = 3000;
const CIRCLE_POINTS: u32 = 48;

pub type Spot = [Slot; 2];

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Part {
    Line {
        points: Vec<Spot>,
    },
    Circle {
        centre: Spot,
        radius: Slot,
    },
    Curve {
        variable: Slot,
        from: Slot,
        to: Slot,
        steps: Vec<Slot>,
        point: Spot,
        samples: u32,
    },
    /// One closed line through the points of some parts.
    Ring {
        parts: Vec<Part>,
    },
    Each {
        variable: Slot,
        from: Slot,
        to: Slot,
        steps: Vec<Slot>,
        parts: Vec<Part>,
    },
}

pub fn slots_of(parts: &[Part]) -> Vec<Slot> {
    let of_part = |part: &Part| match part {
        Part::Line { points } => points.concat(),
        Part::Circle { centre, radius } => vec![centre[0], centre[1], *radius],
        Part::Curve { from, to, point, .. } => vec![*from, *to, point[0], point[1]],
        Part::Ring { parts } => slots_of(parts),
        Part::Each { from, to, parts, .. } => [vec![*from, *to], slots_of(parts)].concat(),
    };
    parts.iter().flat_map(of_part).collect()
}

/// What some parts come to at one position.
#[derive(Default)]
pub struct Outline {
    pub path: String,
    /// The lines that labels keep off.
    pub runs: Vec<Vec<Point>>,
}

pub fn point_at(floats: &Floats, [x, y]: Spot) -> Option<Point> {
    Some((floats.values[x], floats.values[y]))
        .filter(|(x, y)| x.abs() < MAX_COORDINATE && y.abs() < MAX_COORDINATE)
}

impl Outline {
    pub fn of(parts: &[Part], floats: &mut Floats, size: Point) -> Outline {
        let mut outline = Outline::default();
        outline.add(parts, floats, size);
        outline
    }

    fn add_run(&mut self, run: Vec<Point>, ending: &str) {
        if run.len() > 1 {
            self.path += &(through(&run) + ending);
            self.runs.push(run);
        }
    }

    fn add(&mut self, parts: &[Part], floats: &mut Floats, size: Point) {
        for part in parts {
            match part {
                Part::Line { points } => {
                    let run: Option<Vec<Point>> = points.iter().map(|&spot| point_at(floats, spot)).collect();
                    self.add_run(run.unwrap_or_default(), "");
                }
                Part::Circle { centre, radius } => {
                    let radius = floats.values[*radius];
                    let Some((x, y)) = point_at(floats, *centre).filter(|_| radius < MAX_COORDINATE) else {
                        continue;
                    };
                    let [left, right, y_shown, r] = [x - radius, x + radius, y, radius].map(rounded);
                    self.path += &format!(
                        "M{left} {y_shown}A{r} {r} 0 0 0 {right} {y_shown}A{r} {r} 0 0 0 {left} {y_shown}Z"
                    );
                    let turns = (0..=CIRCLE_POINTS)
                        .map(|index| libm::sincos(f64::from(index) * TAU / f64::from(CIRCLE_POINTS)));
                    self.runs.push(turns.map(|(sin, cos)| (x + radius * cos, y + radius * sin)).collect());
                }
                Part::Curve { variable, from, to, steps, point, samples } => {
                    let (from, to) = (floats.values[*from], floats.values[*to]);
                    let mut at = |parameter: f64| {
                        floats.values[*variable] = parameter;
                        floats.run(steps);
                        (floats.values[point[0]], floats.values[point[1]])
                    };
                    let runs = Tracer { at: &mut at, size, runs: vec![Vec::new()], points: 0 }
                        .trace(from, to, *samples);
                    runs.into_iter().for_each(|run| self.add_run(run, ""));
                }
                Part::Ring { parts } => {
                    let mut ring = Outline::of(parts, floats, size).runs.concat();
                    ring.extend(ring.first().copied());
                    self.add_run(ring, "Z");
                }
                Part::Each { variable, from, to, steps, parts } => {
                    let (from, to) = (floats.values[*from], floats.values[*to]);
                    for turn in 0..MAX_TURNS {
                        let is_within = from + turn as f64 <= to + 1e-9;
                        if !is_within || floats.is_exhausted() {
                            break;
                        }
                        floats.values[*variable] = from + turn as f64;
                        floats.run(steps);
                        self.add(parts, floats, size);
                    }
                }
            }
        }
    }
}

/// Follows a curve with more points where it bends, and lifts the pen where it jumps or is undefined.
struct Tracer<'a> {
    at: &'a mut dyn FnMut(f64) -> Point,
    size: Point,
    runs: Vec<Vec<Point>>,
    points: usize,
}

fn exists((x, y): Point) -> bool {
    !(x + y).is_nan()
}

impl Tracer<'_> {
    fn trace(mut self, from: f64, to: f64, samples: u32) -> Vec<Vec<Point>> {
        let mut last = (from, (self.at)(from));
        self.put(last.1, true);
        for index in 1..=samples {
            let parameter = from + (to - from) * f64::from(index) / f64::from(samples);
            let next = (parameter, (self.at)(parameter));
            self.join(last, next, 0);
            last = next;
        }
        self.runs
    }

    fn put(&mut self, (x, y): Point, is_joined: bool) {
        if !is_joined {
            self.runs.push(Vec::new());
        }
        if let Some(run) = self.runs.last_mut().filter(|_| exists((x, y))) {
            run.push((
                x.clamp(-OVERHANG, self.size.0 + OVERHANG),
                y.clamp(-OVERHANG, self.size.1 + OVERHANG),
            ));
        }
    }

    fn join(&mut self, (start, a): (f64, Point), (end, b): (f64, Point), halvings: u32) {
        if !exists(a) && !exists(b) {
            return;
        }
        let is_whole = exists(a) && exists(b);
        if halvings == MAX_HALVINGS || self.points > MAX_CURVE_POINTS {
            let is_near = halvings < MAX_HALVINGS || (a.0 - b.0).hypot(a.1 - b.1) < MAX_JUMP;
            return self.put(b, is_whole && is_near);
        }
        self.points += 1;
        let parameter = (start + end) / 2.0;
        let middle = (self.at)(parameter);
        let is_beyond = |test: &dyn Fn(Point) -> bool| [a, middle, b].into_iter().all(test);
        let is_out = is_beyond(&|point| point.0 < 0.0)
            || is_beyond(&|point| point.0 > self.size.0)
            || is_beyond(&|point| point.1 < 0.0)
            || is_beyond(&|point| point.1 > self.size.1);
        let is_flat = (middle.0 - (a.0 + b.0) / 2.0).hypot(middle.1 - (a.1 + b.1) / 2.0) < FLATNESS;
        if is_whole && (is_out || is_flat) {
            return self.put(b, true);
        }
        self.join((start, a), (parameter, middle), halvings + 1);
        self.join((parameter, middle), (end, b), halvings + 1);
    }
}
