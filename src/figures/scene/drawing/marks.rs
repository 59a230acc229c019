//! Each shape as lines in pixels: cut to the view, with its arrowhead, its marks and a place for its label.

use super::outline::{Part, Spot, slots_of};
use super::view::View;
use crate::figures::scene::geometry::circle::Arc;
use crate::figures::scene::geometry::curve::{Curve, Sort};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::straight::{Reach, Straight};
use crate::figures::scene::geometry::{Shape, polygon};
use crate::figures::scene::program::Slot;
use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::term::Term;

/// How many pieces a curve and an arc start with, before they are cut where they bend.
const CURVE_SAMPLES: u32 = 96;
const ARC_SAMPLES: u32 = 6;
const CORNER_RADIUS: f64 = 17.0;
const RIGHT_ANGLE_SIDE: f64 = 9.0;
const ARROWHEAD: f64 = 9.0;
const TICK_SPACING: f64 = 3.5;

pub fn spot(point: Point) -> Spot {
    [point.x.slot, point.y.slot]
}

fn line(points: &[Point]) -> Part {
    Part::Line { points: points.iter().copied().map(spot).collect() }
}

fn ring(points: &[Point]) -> Part {
    Part::Ring { parts: vec![line(points)] }
}

/// The parts of a shape, by how they are painted.
#[derive(Default)]
pub struct Marks {
    pub main: Vec<Part>,
    /// These are thin and never dashed.
    pub ticks: Vec<Part>,
    /// These are solid.
    pub heads: Vec<Part>,
}

pub struct Pen<'v> {
    pub view: &'v View,
    /// How many marks of equality each shape bears.
    pub ticks: u8,
    /// The counters of the families that are being drawn.
    pub counters: Vec<Slot>,
}

impl Pen<'_> {
    fn curve(&self, variable: Term, pixel: Point, [from, to]: [Term; 2], samples: u32) -> Part {
        let steps = variable.program.steps_in_loop(&spot(pixel), &[variable.slot], &self.counters);
        Part::Curve {
            variable: variable.slot,
            from: from.slot,
            to: to.slot,
            steps,
            point: spot(pixel),
            samples,
        }
    }

    fn graph(&self, curve: &Curve) -> Part {
        self.curve(curve.variable, self.view.pixel(curve.point), self.range(curve), CURVE_SAMPLES)
    }

    /// The part of a graph's range that is in sight.
    fn range<'p>(&self, curve: &Curve<'p>) -> [Term<'p>; 2] {
        let [left, right] = self.view.extent()[0].map(|x| curve.variable.program.float(x));
        match curve.sort {
            Sort::WholeGraph => [left, right],
            Sort::Graph => [curve.from, curve.to].map(|x| x.max(left).min(right)),
            Sort::Parametric => [curve.from, curve.to],
        }
    }

    /// Draws an arc that is in pixels, where y goes down and so angles turn the other way.
    fn arc<'p>(&self, centre: Point<'p>, side: Point<'p>, angle: Term<'p>) -> Part {
        let turn = angle.program.variable();
        self.curve(
            turn,
            centre + side.times(Point::at_angle(-turn)),
            [angle.program.whole(0), angle],
            ARC_SAMPLES,
        )
    }

    /// The ends, in pixels, of what is in sight of a straight path.
    fn ends<'p>(&self, straight: &Straight<'p>) -> [Point<'p>; 2] {
        let (from, to) = (self.view.pixel(straight.from), self.view.pixel(straight.to));
        if straight.reach.is_bounded() {
            return [from, to];
        }
        let direction = (to - from).unit();
        let crossings = |start: Term<'p>, rate: Term<'p>, side: f64| {
            let rate = rate.equals(0).choose(1e-9, rate);
            let (near, far) = (-start / rate, (-start + side) / rate);
            (near.min(far), near.max(far))
        };
        let (across, up) = (
            crossings(from.x, direction.x, self.view.size.0),
            crossings(from.y, direction.y, self.view.size.1),
        );
        let (enters, leaves) = (across.0.max(up.0), across.1.min(up.1));
        let enters = if straight.reach == Reach::Ray { enters.max(0) } else { enters };
        [enters.only_if(enters.less(leaves)), leaves].map(|way| from + direction * way)
    }

    /// Short strokes across a line, side by side along it.
    fn ticks<'p>(&self, at: Point<'p>, along: Point<'p>) -> impl Iterator<Item = Part> {
        let count = f64::from(self.ticks);
        (0..self.ticks).map(move |index| {
            let middle = at + along * (TICK_SPACING * (f64::from(index) - (count - 1.0) / 2.0));
            line(&[middle - along.turned() * 4, middle + along.turned() * 4])
        })
    }

    /// The vertex of an angle, and the directions of its first side and of its bisector, in pixels.
    fn corner<'p>(&self, arc: &Arc<'p>) -> [Point<'p>; 3] {
        let vertex = self.view.pixel(arc.centre);
        let side = (self.view.pixel(arc.start) - vertex).unit();
        [vertex, side, side.times(Point::at_angle(-arc.angle() / 2))]
    }

    fn add_corner(&self, arc: &Arc, marks: &mut Marks) {
        let ([vertex, side, bisector], angle) = (self.corner(arc), arc.angle());
        let is_right = angle.equals(angle.program.pi() / 2);
        let (along, across) = (side * RIGHT_ANGLE_SIDE, side.turned() * -RIGHT_ANGLE_SIDE);
        marks.main.push(ring(&[
            vertex.only_if(is_right),
            vertex + along,
            vertex + along + across,
            vertex + across,
        ]));
        let (vertex, side) = (vertex.only_if(is_right.negation()), side * CORNER_RADIUS);
        marks
            .main
            .push(Part::Ring { parts: vec![line(&[vertex, vertex + side]), self.arc(vertex, side, angle)] });
        marks.ticks.extend(self.ticks(vertex + bisector * CORNER_RADIUS, bisector.turned()));
    }

    fn add_straight(&self, straight: &Straight, marks: &mut Marks) {
        let [from, to] = self.ends(straight);
        let along = (to - from).unit();
        marks.ticks.extend(self.ticks(from.midpoint(to), along));
        if straight.reach != Reach::Vector {
            return marks.main.push(line(&[from, to]));
        }
        let head = along * (to - from).length().min(ARROWHEAD);
        marks.main.push(line(&[from, to - head * 0.8]));
        marks.heads.push(ring(&[to, to - head + head.turned() * 0.42, to - head - head.turned() * 0.42]));
    }

    pub fn marks(&mut self, shape: &Shape) -> Marks {
        let (mut marks, view) = (Marks::default(), self.view);
        match shape {
            Shape::Point(point) => marks.heads.push(Part::Circle {
                centre: spot(view.pixel(*point)),
                radius: point.program().float(2.4).slot,
            }),
            Shape::Straight(straight) => self.add_straight(straight, &mut marks),
            Shape::Circle(circle) => {
                let radius = (circle.radius() * view.scale[0]).slot;
                marks.main.push(Part::Circle { centre: spot(view.pixel(circle.centre)), radius });
            }
            Shape::Arc(arc) => {
                let ([centre, start], [_, _, bisector]) =
                    ([arc.centre, arc.start].map(|point| view.pixel(point)), self.corner(arc));
                let rim = self.arc(centre, start - centre, arc.angle());
                marks.main.push(if arc.is_sector {
                    Part::Ring { parts: vec![line(&[centre, start]), rim] }
                } else {
                    rim
                });
                marks
                    .ticks
                    .extend(self.ticks(centre + bisector * (start - centre).length(), bisector.turned()));
            }
            Shape::Corner(arc) => self.add_corner(arc, &mut marks),
            Shape::Polygon(vertices) => {
                let pixels = Vec::from_iter(vertices.iter().map(|&vertex| view.pixel(vertex)));
                marks.main.push(ring(&pixels));
                for side in polygon::sides(&pixels).filter(|_| self.ticks > 0) {
                    marks.ticks.extend(self.ticks(side.from.midpoint(side.to), side.direction().unit()));
                }
            }
            Shape::Curve(curve) => marks.main.push(self.graph(curve)),
            Shape::Region(region) => {
                let edges =
                    [(region.upper, [region.from, region.to]), (region.lower, [region.to, region.from])];
                let parts =
                    edges.map(|(formula, range)| self.graph(&Curve::graph(formula, range, Sort::Graph)));
                marks.main.push(Part::Ring { parts: parts.into() });
            }
            Shape::Family(family) => {
                let (variable, outer) = (family.counter.slot, self.counters.clone());
                self.counters.push(variable);
                let member = self.marks(&family.member);
                self.counters.pop();
                let each = |parts: Vec<Part>| {
                    let steps = family.counter.program.steps_in_loop(&slots_of(&parts), &[variable], &outer);
                    let (from, to) = (family.from.slot, family.to.slot);
                    if parts.is_empty() {
                        parts
                    } else {
                        vec![Part::Each { variable, from, to, steps, parts }]
                    }
                };
                marks =
                    Marks { main: each(member.main), ticks: each(member.ticks), heads: each(member.heads) };
            }
            Shape::Text(..) => {}
        }
        marks
    }

    /// A point of a curve that is well in sight at the start, as far along as there is one.
    fn beside_curve<'p>(&self, curve: &Curve<'p>) -> Point<'p> {
        const MARGIN: f64 = 24.0;
        let ([from, to], (width, height)) = (self.range(curve), self.view.size);
        let (share, mut floats) = (from.program.variable(), Floats::new(from.program));
        let pixel = self.view.pixel(curve.at(from + (to - from) * share));
        floats.all(pixel.terms());
        let steps = from.program.steps_in_loop(&spot(pixel), &[share.slot], &[]);
        let mut is_in_sight = |tried: &f64| {
            floats.values[share.slot] = *tried;
            floats.run(&steps);
            let [x, y] = spot(pixel).map(|slot| floats.values[slot]);
            (MARGIN..width - MARGIN).contains(&x) && (MARGIN..height - MARGIN).contains(&y)
        };
        let found = (0..44).rev().map(|step| f64::from(step) / 48.0).find(&mut is_in_sight).unwrap_or(0.5);
        pixel.map(|coordinate| coordinate.replacing(&[(share, from.program.float(found))]))
    }

    /// Where a shape's label belongs, in pixels, and whether it goes beside that place and not on it.
    pub fn anchor<'p>(&self, shape: &Shape<'p>, label_width: f64) -> Option<(Point<'p>, bool)> {
        let pixel = |point| self.view.pixel(point);
        Some(match shape {
            Shape::Point(point) => (pixel(*point), true),
            Shape::Text(_, point) => (pixel(*point), false),
            Shape::Straight(straight) => {
                let [from, to] = self.ends(straight);
                (
                    if straight.reach.is_bounded() {
                        from.midpoint(to)
                    } else {
                        to - (to - from).unit() * 24
                    },
                    true,
                )
            }
            Shape::Circle(circle) => {
                (pixel(circle.towards(Point::at_angle(circle.square.program.whole(1)))), true)
            }
            Shape::Arc(arc) => {
                let middle = arc.at(arc.centre.program().float(0.5));
                (
                    pixel(if arc.is_sector { (middle * 3 + arc.centre * 2) / 5 } else { middle }),
                    !arc.is_sector,
                )
            }
            Shape::Corner(arc) => {
                let [vertex, _, bisector] = self.corner(arc);
                let extent =
                    |direction: Point<'p>| direction.x.abs() * (label_width / 2.0) + direction.y.abs() * 6;
                // A narrow angle has room for its label only further out.
                let room = (extent(bisector.turned()) / (arc.angle() / 2).sin().max(0.01)).min(56);
                (vertex + bisector * (extent(bisector) + CORNER_RADIUS + 3).max(room), false)
            }
            Shape::Polygon(vertices) => (pixel(polygon::mean(vertices)), false),
            Shape::Curve(curve) => (self.beside_curve(curve), true),
            Shape::Region(region) => {
                let x = (region.from + region.to) / 2;
                (pixel(Point { x, y: (region.upper.at(x) + region.lower.at(x)) / 2 }), false)
            }
            Shape::Family(family) => {
                let (point, is_beside) = self.anchor(&family.member, label_width)?;
                let middle = family.from + ((family.to - family.from) / 2).floor();
                (point.map(|coordinate| coordinate.replacing(&[(family.counter, middle)])), is_beside)
            }
        })
    }
}
