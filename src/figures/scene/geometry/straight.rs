//! Lines, rays, segments and vectors.

use super::point::Point;
use crate::figures::scene::program::term::Term;

/// How far a straight path goes beyond its two points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Line,
    Ray,
    Segment,
    Vector,
}

impl Reach {
    pub fn sort(self) -> &'static str {
        ["a line", "a ray", "a segment", "a vector"][self as usize]
    }

    pub fn is_bounded(self) -> bool {
        matches!(self, Reach::Segment | Reach::Vector)
    }
}

#[derive(Clone, Copy)]
pub struct Straight<'p> {
    pub from: Point<'p>,
    pub to: Point<'p>,
    pub reach: Reach,
}

impl<'p> Straight<'p> {
    pub fn line_along(from: Point<'p>, direction: Point<'p>) -> Straight<'p> {
        Straight { from, to: from + direction, reach: Reach::Line }
    }

    pub fn perpendicular_bisector(a: Point<'p>, b: Point<'p>) -> Straight<'p> {
        Straight::line_along(a.midpoint(b), (b - a).turned())
    }

    /// The bisector of the angle that two directions make at a vertex.
    pub fn angle_bisector(vertex: Point<'p>, one: Point<'p>, other: Point<'p>) -> Straight<'p> {
        let sum = one + other * (one.square() / other.square()).sqrt();
        Straight::line_along(vertex, Point::choose(sum.square().greater(0), sum, one.turned()))
    }

    pub fn direction(self) -> Point<'p> {
        self.to - self.from
    }

    /// The point that is some share of the way from its first point to its second.
    pub fn at(self, share: Term<'p>) -> Point<'p> {
        self.from + self.direction() * share
    }

    /// The share of the way at which the foot of a point falls.
    pub fn share_of(self, point: Point<'p>) -> Term<'p> {
        (point - self.from).dot(self.direction()) / self.direction().square()
    }

    pub fn foot(self, point: Point<'p>) -> Point<'p> {
        self.at(self.share_of(point))
    }

    pub fn clamped(self, share: Term<'p>) -> Term<'p> {
        match self.reach {
            Reach::Line => share,
            Reach::Ray => share.max(0),
            Reach::Segment | Reach::Vector => share.max(0).min(1),
        }
    }

    /// A point of its line, which is undefined if it falls outside its reach.
    pub fn within_reach(self, point: Point<'p>) -> Point<'p> {
        if self.reach == Reach::Line {
            return point;
        }
        let share = self.share_of(point);
        point.only_if(self.clamped(share).equals(share))
    }

    pub fn nearest(self, point: Point<'p>) -> Point<'p> {
        self.at(self.clamped(self.share_of(point)))
    }

    /// It is zero on the line, and has a different sign on each side.
    pub fn side_of(self, point: Point<'p>) -> Term<'p> {
        self.direction().as_direction().cross(point - self.from)
    }

    /// Where the two lines meet, whatever their reach.
    pub fn meet(self, other: Straight<'p>) -> Point<'p> {
        self.at((other.from - self.from).cross(other.direction()) / self.direction().cross(other.direction()))
    }

    pub fn slope(self) -> Term<'p> {
        self.direction().y / self.direction().x
    }
}
