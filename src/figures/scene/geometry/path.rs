//! A point that stays on a path, held by numbers that keep their meaning when the path moves.

use super::Shape;
use super::point::Point;
use super::polygon;
use super::straight::Reach;
use crate::figures::scene::program::term::Term;

/// On a circle the numbers are a direction and not an angle, so that a rational point stays rational.
impl<'p> Shape<'p> {
    /// The numbers of the place that is nearest to a point. It is `None` if this is no path.
    pub fn place_near(&self, point: Point<'p>) -> Option<Vec<Term<'p>>> {
        Some(match self {
            Shape::Straight(straight) => vec![straight.clamped(straight.share_of(point))],
            Shape::Circle(circle) => {
                let (outwards, east) = (point - circle.centre, Point::at_angle(point.program().whole(0)));
                Point::choose(outwards.square().greater(0), outwards, east).terms().into()
            }
            Shape::Arc(arc) => {
                let held = arc.clamped(arc.circle().towards(point - arc.centre));
                (held - arc.centre).relative_to(arc.first_side()).terms().into()
            }
            Shape::Polygon(vertices) => {
                let places = polygon::sides(vertices).zip(0..).map(|(side, index)| {
                    (side.clamped(side.share_of(point)) + index, (side.nearest(point) - point).square())
                });
                let nearer = |(best, least): (Term<'p>, Term<'p>), (place, gap): (Term<'p>, Term<'p>)| {
                    (gap.less(least).choose(place, best), gap.min(least))
                };
                vec![places.reduce(nearer)?.0]
            }
            Shape::Curve(curve) => vec![curve.nearest_parameter(point)],
            _ => return None,
        })
    }

    /// The numbers of the place that is some share of the way along.
    pub fn place_along(&self, share: Term<'p>) -> Vec<Term<'p>> {
        let pi = share.program.pi();
        let unbounded = |angle: Term<'p>| angle.sin() / angle.cos();
        match self {
            Shape::Straight(straight) if straight.reach == Reach::Line => {
                vec![unbounded((share - 0.5) * pi) + 0.5]
            }
            Shape::Straight(straight) if straight.reach == Reach::Ray => vec![unbounded(share * pi / 2)],
            Shape::Circle(_) => Point::at_angle(share * pi * 2).terms().into(),
            Shape::Arc(arc) => Point::at_angle(share * arc.angle()).terms().into(),
            Shape::Polygon(vertices) => vec![share * vertices.len() as i32],
            Shape::Curve(curve) => vec![curve.from + (curve.to - curve.from) * share],
            _ => vec![share],
        }
    }

    pub fn point_at(&self, place: &[Term<'p>]) -> Option<Point<'p>> {
        match (self, place) {
            (Shape::Straight(straight), &[share]) => Some(straight.at(share)),
            (Shape::Circle(circle), &[x, y]) => Some(circle.towards(Point { x, y })),
            (Shape::Arc(arc), &[x, y]) => {
                Some(arc.clamped(arc.circle().towards(arc.first_side().times(Point { x, y }))))
            }
            (Shape::Polygon(vertices), &[way]) => {
                let points =
                    polygon::sides(vertices).zip(0..).map(|(side, index)| (side.at(way - index), index));
                let later =
                    |(earlier, _), (point, index)| (Point::choose(way.less(index), earlier, point), index);
                Some(points.reduce(later)?.0)
            }
            (Shape::Curve(curve), &[parameter]) => Some(curve.at(parameter)),
            _ => None,
        }
    }
}
