//! Where two paths meet.

use super::Shape;
use super::circle::Circle;
use super::curve::{Curve, Sort};
use super::point::Point;
use super::straight::Straight;
use crate::figures::scene::program::term::Term;

/// The two points where a circle meets a line or another circle: `middle − half` and `middle + half`. They keep their
/// order as things move, since the direction of `half` changes smoothly.
#[derive(Clone, Copy)]
pub struct Chord<'p> {
    pub middle: Point<'p>,
    half: Point<'p>,
}

impl<'p> Chord<'p> {
    fn on_line(line: Straight<'p>, circle: Circle<'p>) -> Chord<'p> {
        let (middle, direction) = (line.foot(circle.centre), line.direction());
        Chord { middle, half: direction * (-circle.power_of(middle) / direction.square()).sqrt() }
    }

    /// The first point is on the left of the way from one centre to the other.
    fn of_circles(one: Circle<'p>, other: Circle<'p>) -> Chord<'p> {
        let between = other.centre - one.centre;
        let middle =
            one.centre + between * ((between.square() + one.square - other.square) / (between.square() * 2));
        Chord { middle, half: between.turned() * -(-one.power_of(middle) / between.square()).sqrt() }
    }

    pub fn of(one: &Shape<'p>, other: &Shape<'p>) -> Option<Chord<'p>> {
        match (one, other, one.circle(), other.circle()) {
            (.., Some(one), Some(other)) => Some(Chord::of_circles(one, other)),
            (Shape::Straight(line), _, _, Some(circle)) | (_, Shape::Straight(line), Some(circle), _) => {
                Some(Chord::on_line(*line, circle))
            }
            _ => None,
        }
    }

    pub fn ends(self) -> [Point<'p>; 2] {
        [self.middle - self.half, self.middle + self.half]
    }
}

impl<'p> Shape<'p> {
    /// The circle that it is, or is an arc of.
    pub fn circle(&self) -> Option<Circle<'p>> {
        match self {
            Shape::Circle(circle) => Some(*circle),
            Shape::Arc(arc) => Some(arc.circle()),
            _ => None,
        }
    }

    /// A point of the whole line, circle or graph, which is undefined unless this part of it holds it.
    pub fn holding(&self, point: Point<'p>) -> Point<'p> {
        match self {
            Shape::Straight(straight) => straight.within_reach(point),
            Shape::Arc(arc) => point.only_if(arc.holds(point)),
            Shape::Curve(curve) if curve.sort == Sort::Graph => {
                point.only_if(point.x.is_between(curve.from, curve.to))
            }
            _ => point,
        }
    }

    /// A number that is zero on the whole line, circle or graph, and changes its sign across it.
    pub fn level(&self, point: Point<'p>) -> Option<Term<'p>> {
        match self {
            Shape::Straight(straight) => Some(straight.side_of(point)),
            Shape::Curve(curve) => Some(point.y - curve.height()?.at(point.x)),
            _ => Some(self.circle()?.power_of(point)),
        }
    }
}

/// The `index`th point, from 1, at which a curve crosses another path.
pub fn along<'p>(curve: Curve<'p>, other: &Shape<'p>, index: Term<'p>) -> Option<Point<'p>> {
    let level = curve.formula(other.level(curve.point)?);
    Some(other.holding(curve.at(level.zero(curve.from, curve.to, index))))
}
