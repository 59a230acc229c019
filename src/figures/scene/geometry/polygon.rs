//! Polygons, and the centres of a triangle.

use super::circle::Circle;
use super::point::Point;
use super::straight::{Reach, Straight};
use crate::figures::scene::program::term::Term;

pub fn sides<'p>(vertices: &[Point<'p>]) -> impl Iterator<Item = Straight<'p>> {
    let next = vertices.iter().cycle().skip(1);
    vertices.iter().zip(next).map(|(&from, &to)| Straight { from, to, reach: Reach::Segment })
}

fn total<'p>(vertices: &[Point<'p>], of_side: impl Fn(Straight<'p>) -> Term<'p>) -> Term<'p> {
    sides(vertices).map(of_side).fold(vertices[0].program().whole(0), |total, term| total + term)
}

fn twice_signed_area<'p>(vertices: &[Point<'p>]) -> Term<'p> {
    total(vertices, |side| side.from.cross(side.to))
}

pub fn area<'p>(vertices: &[Point<'p>]) -> Term<'p> {
    twice_signed_area(vertices).abs() / 2
}

pub fn perimeter<'p>(vertices: &[Point<'p>]) -> Term<'p> {
    total(vertices, |side| side.direction().length())
}

pub fn mean<'p>(points: &[Point<'p>]) -> Point<'p> {
    points[1..].iter().fold(points[0], |total, &point| total + point) / points.len() as i32
}

/// The centre of mass of the area.
pub fn centroid<'p>(vertices: &[Point<'p>]) -> Point<'p> {
    if vertices.len() == 3 {
        return mean(vertices);
    }
    let moment = |coordinate: fn(Point<'p>) -> Term<'p>| {
        total(vertices, |side| coordinate(side.from + side.to) * side.from.cross(side.to))
    };
    Point { x: moment(|point| point.x), y: moment(|point| point.y) } / (twice_signed_area(vertices) * 3)
}

/// The regular polygon on the left of the side from `a` to `b`.
pub fn regular<'p>(a: Point<'p>, b: Point<'p>, count: i32) -> Vec<Point<'p>> {
    let mut vertices = vec![a, b];
    for corner in 1..count - 1 {
        let turn = Point::at_angle(a.program().pi() * (2 * corner) / count);
        vertices.push(vertices[corner as usize] + (b - a).times(turn));
    }
    vertices
}

/// The three altitudes meet there. It is found from two of them, and not from the other centres, so that a claim about
/// those tests something.
pub fn orthocentre<'p>(a: Point<'p>, b: Point<'p>, c: Point<'p>) -> Point<'p> {
    Straight::line_along(a, (c - b).turned()).meet(Straight::line_along(b, (a - c).turned()))
}

pub fn incircle<'p>(a: Point<'p>, b: Point<'p>, c: Point<'p>) -> Circle<'p> {
    let [at_a, at_b, at_c] = [c - b, a - c, b - a].map(Point::length);
    let (perimeter, twice_area) = (at_a + at_b + at_c, (b - a).cross(c - a));
    let centre = ((a * at_a + b * at_b + c * at_c) / perimeter).only_if(twice_area.equals(0).negation());
    Circle { centre, square: (twice_area / perimeter).square() }
}
