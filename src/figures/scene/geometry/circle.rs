//! Circles and their arcs.

use super::point::Point;
use super::straight::Straight;
use crate::figures::scene::program::term::Term;

#[derive(Clone, Copy)]
pub struct Circle<'p> {
    pub centre: Point<'p>,
    /// The square of the radius, which is a fraction more often than the radius is.
    pub square: Term<'p>,
}

impl<'p> Circle<'p> {
    pub fn with_radius(centre: Point<'p>, radius: Term<'p>) -> Circle<'p> {
        Circle { centre, square: radius.square().only_if(radius.less(0).negation()) }
    }

    pub fn through(centre: Point<'p>, point: Point<'p>) -> Circle<'p> {
        Circle { centre, square: (point - centre).square() }
    }

    pub fn circumscribed(a: Point<'p>, b: Point<'p>, c: Point<'p>) -> Circle<'p> {
        let (u, v) = (b - a, c - a);
        Circle::through(a + (v * u.square() - u * v.square()).turned() / (v.cross(u) * 2), a)
    }

    pub fn radius(self) -> Term<'p> {
        self.square.sqrt()
    }

    /// The power of a point: zero on the circle, and negative inside.
    pub fn power_of(self, point: Point<'p>) -> Term<'p> {
        (point - self.centre).square() - self.square
    }

    /// Its point in a direction from the centre.
    pub fn towards(self, direction: Point<'p>) -> Point<'p> {
        self.centre + direction * (self.square / direction.square()).sqrt()
    }

    pub fn tangent_at(self, point: Point<'p>) -> Straight<'p> {
        Straight::line_along(point, (point - self.centre).turned())
    }

    /// The tangents from a point, each of which runs from it towards where it touches.
    pub fn tangents_from(self, point: Point<'p>) -> [Straight<'p>; 2] {
        let (inwards, length) = (self.centre - point, self.power_of(point).sqrt());
        [self.radius(), -self.radius()]
            .map(|across| Straight::line_along(point, inwards.times(Point { x: length, y: across })))
    }
}

/// It goes anticlockwise from its start until it is in the direction of `end`.
#[derive(Clone, Copy)]
pub struct Arc<'p> {
    pub centre: Point<'p>,
    pub start: Point<'p>,
    pub end: Point<'p>,
    /// Whether it is closed by its two radii.
    pub is_sector: bool,
}

impl<'p> Arc<'p> {
    pub fn new(centre: Point<'p>, start: Point<'p>, end: Point<'p>) -> Arc<'p> {
        Arc { centre, start, end, is_sector: false }
    }

    /// The arc between the same sides that is at most a half turn.
    pub fn shorter(self) -> Arc<'p> {
        let is_long = self.first_side().cross(self.end - self.centre).less(0);
        let (start, end) =
            (Point::choose(is_long, self.end, self.start), Point::choose(is_long, self.start, self.end));
        Arc { start, end, ..self }
    }

    pub fn circle(self) -> Circle<'p> {
        Circle::through(self.centre, self.start)
    }

    pub fn first_side(self) -> Point<'p> {
        self.start - self.centre
    }

    pub fn angle(self) -> Term<'p> {
        self.first_side().angle_to(self.end - self.centre)
    }

    pub fn at(self, share: Term<'p>) -> Point<'p> {
        self.centre + self.first_side().times(Point::at_angle(self.angle() * share))
    }

    pub fn last(self) -> Point<'p> {
        self.circle().towards(self.end - self.centre)
    }

    /// Whether it holds a point of its circle.
    pub fn holds(self, point: Point<'p>) -> Term<'p> {
        (self.last() - self.start).cross(point - self.start).greater(0).negation()
    }

    /// A point of its circle, or the nearer end if it does not hold that.
    pub fn clamped(self, point: Point<'p>) -> Point<'p> {
        let is_near_start = (point - self.start).square().less((point - self.last()).square());
        Point::choose(self.holds(point), point, Point::choose(is_near_start, self.start, self.last()))
    }
}
