//! Measures, and the conditions that claims are made of.

use super::{Answer, Function, Misuse, Needed, exactly, function, point_and_other, points};
use crate::figures::scene::geometry::circle::{Arc, Circle};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::straight::{Reach, Straight};
use crate::figures::scene::geometry::{Shape, polygon};
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::value::{Measure, Value};
use crate::figures::scene::program::term::Term;

const SIDES: &str = "(point, vertex, point), (line, line) or (vector, vector)";

pub const ALL: &[Function] = &[
    function("distance distancia", "(point, point), (point, line) or (point, circle)", distance),
    function("length longitud perimeter perimetro", "(segment, vector, polygon, circle or arc)", length),
    function("radius radio", "(circle)", |_, values| Ok(only(values)?.circle().needed()?.radius().into())),
    function("angle angulo", SIDES, |_, values| {
        let arc = corner(values)?;
        Ok(marked(arc.first_side().angle_with(arc.end - arc.centre), arc.shorter()))
    }),
    function("oriented_angle angulo_orientado", SIDES, |_, values| {
        corner(values).map(|arc| marked(arc.angle(), arc))
    }),
    function("area", "(polygon, circle, sector or region) or (point, point, point, …)", area),
    function("slope pendiente", "(line) or (point, point)", |_, values| match values {
        [line] => Ok(line.straight().needed()?.slope().into()),
        _ => exactly(values).map(|[from, to]| Straight { from, to, reach: Reach::Line }.slope().into()),
    }),
    function("collinear alineados colineales", "(point, point, point, …)", collinear),
    function("concurrent concurrentes", "(line, line, line, …)", concurrent),
    function("concyclic conciclicos cociclicos", "(point, point, point, point, …)", |_, values| {
        let [a, b, c, ref others @ ..] = points(values).needed()?[..] else { return Err(Misuse::Sorts) };
        let circle = Circle::circumscribed(a, b, c);
        all(others.iter().map(|&point| (point - circle.centre).square().equals(circle.square)))
    }),
    function("parallel paralelas paralelos", "(line, line)", |_, values| {
        directions(values).map(|[a, b]| Value::condition(are_parallel(a, b)))
    }),
    function("perpendicular perpendiculares", "(line, line), unlike `perpendicular_through`", |_, values| {
        directions(values).map(|[a, b]| Value::condition(are_parallel(a.turned(), b)))
    }),
    function("lies_on esta_en", "(point, line, circle or graph)", |_, values| {
        let (point, path) = point_and_other(values)?;
        let path = path.shape().needed()?;
        Ok(Value::condition(path.level(point).needed()?.equals(0).and(path.holding(point).x.exists())))
    }),
];

fn only<'v, 'p>(values: &'v [Value<'p>]) -> Result<&'v Shape<'p>, Misuse> {
    if let [only] = values { only.shape().needed() } else { Err(Misuse::Sorts) }
}

fn distance<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let (point, other) = point_and_other(values)?;
    let nearest = match other.shape().needed()? {
        Shape::Point(other) => *other,
        Shape::Circle(circle) => {
            return Ok(((point - circle.centre).length() - circle.radius()).abs().into());
        }
        Shape::Curve(_) => return Err(Misuse::Sorts),
        path => path.place_near(point).and_then(|place| path.point_at(&place)).needed()?,
    };
    Ok((nearest - point).length().into())
}

fn length<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let length = match only(values)? {
        Shape::Point(point) => point.length(),
        Shape::Straight(straight) if straight.reach.is_bounded() => straight.direction().length(),
        Shape::Polygon(vertices) => polygon::perimeter(vertices),
        Shape::Circle(circle) => circle.radius() * scene.program.pi() * 2,
        Shape::Arc(arc) if arc.is_sector => arc.circle().radius() * (arc.angle() + 2),
        Shape::Arc(arc) => arc.circle().radius() * arc.angle(),
        _ => return Err(Misuse::Sorts),
    };
    Ok(length.into())
}

fn area_of<'p>(shape: &Shape<'p>) -> Option<Term<'p>> {
    Some(match shape {
        Shape::Polygon(vertices) => polygon::area(vertices),
        Shape::Circle(circle) => circle.square * circle.square.program.pi(),
        Shape::Arc(arc) if arc.is_sector => arc.circle().square * arc.angle() / 2,
        Shape::Region(region) => region.area(),
        Shape::Family(family) => area_of(&family.member)?.summed(family.counter, family.from, family.to),
        _ => return None,
    })
}

fn area<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    match points(values).filter(|vertices| vertices.len() >= 3) {
        Some(vertices) => Ok(polygon::area(&vertices).into()),
        None => Ok(area_of(only(values)?).needed()?.into()),
    }
}

/// The sides of an angle, as the ends of an arc about its vertex.
fn corner<'p>(values: &[Value<'p>]) -> Result<Arc<'p>, Misuse> {
    let [one, other] = values else {
        return exactly(values).map(|[start, vertex, end]| Arc::new(vertex, start, end));
    };
    let (one, other) = (one.straight().needed()?, other.straight().needed()?);
    let meeting = one.meet(other);
    let vertex = if one.reach == Reach::Vector {
        one.from
    } else {
        Point::choose(meeting.x.exists(), meeting, one.from)
    };
    Ok(Arc::new(vertex, vertex + one.direction(), vertex + other.direction()))
}

fn marked<'p>(term: Term<'p>, arc: Arc<'p>) -> Value<'p> {
    Value::Number(Measure { term, is_angle: true, picture: Some(Shape::Corner(arc)) })
}

/// It is undefined if any of the conditions is, and there must be one.
fn all<'p>(conditions: impl Iterator<Item = Term<'p>>) -> Answer<'p> {
    conditions.reduce(|all, condition| all * condition).map(Value::condition).needed()
}

fn are_parallel<'p>(a: Point<'p>, b: Point<'p>) -> Term<'p> {
    (a.x * b.y).equals(a.y * b.x)
}

fn directions<'p>(values: &[Value<'p>]) -> Result<[Point<'p>; 2], Misuse> {
    let direction = |value: &Value<'p>| value.straight().map(|line| line.direction().as_direction()).needed();
    if let [one, other] = values { Ok([direction(one)?, direction(other)?]) } else { Err(Misuse::Sorts) }
}

/// Every three must be in line, since any two may coincide.
fn collinear<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let points = points(values).filter(|points| !points.is_empty()).needed()?;
    let ways = Vec::from_iter(points[1..].iter().map(|&point| point - points[0]));
    all(ways
        .iter()
        .enumerate()
        .flat_map(|(index, &way)| ways[..index].iter().map(move |&other| are_parallel(way, other))))
}

fn concurrent<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let lines: Vec<Straight> = values.iter().map(Value::straight).collect::<Option<_>>().needed()?;
    let [one, other, ref rest @ ..] = lines[..] else { return Err(Misuse::Sorts) };
    all(rest.iter().map(|line| are_parallel(line.direction().as_direction(), one.meet(other) - line.from)))
}
