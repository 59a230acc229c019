//! Points, paths and their transformations.

use std::rc::Rc;

use num_traits::ToPrimitive;

use super::{Answer, Binding, Function, Misuse, Needed, exactly, function, numbers, point_and_other, points};
use crate::figures::scene::geometry::circle::{Arc, Circle};
use crate::figures::scene::geometry::curve::Curve;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::straight::{Reach, Straight};
use crate::figures::scene::geometry::transform::Similarity;
use crate::figures::scene::geometry::{Family, Shape, polygon};
use crate::figures::scene::meaning::value::Value;
use crate::figures::scene::meaning::{Construction, movers};

const MAX_VERTICES: i32 = 100;
const TRIANGLE: &str = "(point, point, point)";

pub const ALL: &[Function] = &[
    function(movers::POINT, "(x, y)", |_, values| match numbers(values).needed()?[..] {
        [x, y] => Ok(Point { x, y }.into()),
        _ => Err(Misuse::Sorts),
    }),
    function("midpoint punto_medio", "(point, point) or (segment)", |_, values| {
        exactly(values).map(|[a, b]| a.midpoint(b).into())
    }),
    function("foot pie", "(point, line)", |_, values| {
        point_and_line(values).map(|(point, line)| line.foot(point).into())
    }),
    function("centroid baricentro", "(point, point, point) or (polygon)", |_, values| {
        let points = points(values).filter(|points| !points.is_empty()).needed()?;
        let is_polygon = matches!(values, [Value::Shape(Shape::Polygon(_))]);
        Ok(if is_polygon { polygon::centroid(&points) } else { polygon::mean(&points) }.into())
    }),
    function("circumcenter circumcentre circuncentro", TRIANGLE, |_, values| {
        exactly(values).map(|[a, b, c]| Circle::circumscribed(a, b, c).centre.into())
    }),
    function("incenter incentre incentro", TRIANGLE, |_, values| {
        exactly(values).map(|[a, b, c]| polygon::incircle(a, b, c).centre.into())
    }),
    function("orthocenter orthocentre ortocentro", TRIANGLE, |_, values| {
        exactly(values).map(|[a, b, c]| polygon::orthocentre(a, b, c).into())
    }),
    function("center centre centro", "(circle)", |_, values| match values {
        [Value::Shape(shape)] => Ok(shape.circle().needed()?.centre.into()),
        _ => Err(Misuse::Sorts),
    }),
    function("vertex vertice", "(polygon, number from 1)", |_, values| match values {
        [Value::Shape(Shape::Polygon(vertices)), index] => {
            Ok((*vertices.get((whole_number(index)? as usize).wrapping_sub(1)).needed()?).into())
        }
        _ => Err(Misuse::Sorts),
    }),
    function("segment segmento", "(point, point)", |_, values| straight(values, Reach::Segment)),
    function("line recta", "(point, point) or (point, vector)", |_, values| straight(values, Reach::Line)),
    function("ray semirrecta", "(point, point) or (point, vector)", |_, values| straight(values, Reach::Ray)),
    function("vector", "(point, point), (point) or (x, y)", vector),
    function(
        "polygon poligono triangle triangulo",
        "(point, point, point, …) or (point, point, number of sides)",
        polygon_of,
    ),
    function(
        "circle circunferencia circulo",
        "(centre, point), (centre, radius) or (point, point, point)",
        circle,
    ),
    function("incircle inscrita", TRIANGLE, |_, values| {
        exactly(values).map(|[a, b, c]| Shape::Circle(polygon::incircle(a, b, c)).into())
    }),
    function("arc arco", "(centre, point, point) or (circle, point, point)", |_, values| {
        Ok(Shape::Arc(arc(values)?).into())
    }),
    function("sector", "(centre, point, point) or (circle, point, point)", |_, values| {
        Ok(Shape::Arc(Arc { is_sector: true, ..arc(values)? }).into())
    }),
    function("ellipse elipse", "(focus, focus, point) or (focus, focus, semimajor axis)", ellipse),
    function("perpendicular_bisector mediatriz", "(point, point) or (segment)", |_, values| {
        exactly(values).map(|[a, b]| Straight::perpendicular_bisector(a, b).into())
    }),
    function("angle_bisector bisectriz", "(point, vertex, point) or (line, line)", angle_bisector),
    function("parallel_through paralela_por paralela", "(point, line)", |_, values| {
        point_and_line(values).map(|(point, line)| Straight::line_along(point, line.direction()).into())
    }),
    function("perpendicular_through perpendicular_por", "(point, line)", |_, values| {
        point_and_line(values)
            .map(|(point, line)| Straight::line_along(point, line.direction().turned()).into())
    }),
    function(
        "locus lugar lugar_geometrico",
        "(point, the point on a path or the slider that moves it)",
        locus,
    ),
    function("rotate gira rota", "(object, angle) or (object, angle, centre)", |scene, values| {
        let (angle, centre) = (values.get(1).and_then(Value::number).needed()?, centre(scene, values)?);
        let is_degrees = |typed: i32| typed.abs() >= 15 && typed % 5 == 0;
        if whole_number(&values[1]).is_ok_and(is_degrees) {
            return Err(Misuse::Other("an angle is in radians unless it has its sign, as `90°` does"));
        }
        moved(&values[0], &|point| centre + (point - centre).times(Point::at_angle(angle)), false)
    }),
    function("dilate homotecia", "(object, factor) or (object, factor, centre)", |scene, values| {
        let (factor, centre) = (values.get(1).and_then(Value::number).needed()?, centre(scene, values)?);
        moved(&values[0], &|point| centre + (point - centre) * factor, false)
    }),
    function("translate traslada", "(object, vector)", |_, values| match values {
        [object, way] => {
            way.coordinates().needed().and_then(|way| moved(object, &|point| point + way, false))
        }
        _ => Err(Misuse::Sorts),
    }),
    function("reflect refleja simetrico", "(object, line), (object, point) or (point, circle)", reflect),
    function("sequence secuencia", "(object, k, from, to)", sequence).binding(Binding::Counter),
    function("text texto", "(\"text\", point)", |_, values| match point_and_other(values)? {
        (point, Value::Text(words)) => Ok(Shape::Text(words.clone(), point).into()),
        _ => Err(Misuse::Sorts),
    }),
];

/// A count that is written as a number, and cannot move.
pub fn whole_number(value: &Value) -> Result<i32, Misuse> {
    let fraction = value.number().needed()?.fraction().filter(|fraction| fraction.is_integer());
    fraction
        .and_then(|fraction| fraction.to_i32())
        .ok_or(Misuse::Other("the last argument must be a whole number that does not move"))
}

/// Two further points stand for their line.
fn point_and_line<'p>(values: &[Value<'p>]) -> Result<(Point<'p>, Straight<'p>), Misuse> {
    if values.len() == 3 {
        return exactly(values).map(|[point, from, to]| (point, Straight { from, to, reach: Reach::Line }));
    }
    let (point, line) = point_and_other(values)?;
    Ok((point, line.straight().needed()?))
}

fn straight<'p>(values: &[Value<'p>], reach: Reach) -> Answer<'p> {
    let [from, to] = match values {
        [from, Value::Shape(Shape::Straight(along))] => {
            from.point().map(|from| [from, from + along.direction()]).needed()?
        }
        _ => exactly(values)?,
    };
    Ok(Straight { from, to, reach }.into())
}

fn vector<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let to = match values {
        [Value::Shape(Shape::Point(to))] => *to,
        [Value::Number(x), Value::Number(y)] => Point { x: x.term, y: y.term },
        _ => return straight(values, Reach::Vector),
    };
    Ok(Straight { from: Point::origin(scene.program), to, reach: Reach::Vector }.into())
}

fn polygon_of<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let vertices = match values {
        [a, b, sides @ Value::Number(_)] => match whole_number(sides)? {
            sides @ 3..=MAX_VERTICES => polygon::regular(a.point().needed()?, b.point().needed()?, sides),
            _ => return Err(Misuse::Other("a regular polygon has from 3 to 100 sides")),
        },
        _ => points(values).filter(|vertices| vertices.len() >= 3).needed()?,
    };
    Ok(Shape::Polygon(vertices).into())
}

fn circle<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let circle = match (values, points(values).as_deref()) {
        ([_, _], Some(&[centre, point])) => Circle::through(centre, point),
        (_, Some(&[a, b, c])) => Circle::circumscribed(a, b, c),
        ([centre, Value::Number(radius)], _) => Circle::with_radius(centre.point().needed()?, radius.term),
        ([centre, Value::Shape(Shape::Straight(radius))], _) if radius.reach.is_bounded() => {
            Circle { centre: centre.point().needed()?, square: radius.direction().square() }
        }
        _ => return Err(Misuse::Sorts),
    };
    Ok(Shape::Circle(circle).into())
}

fn arc<'p>(values: &[Value<'p>]) -> Result<Arc<'p>, Misuse> {
    if let [Value::Shape(Shape::Circle(circle)), ends @ ..] = values {
        return exactly(ends)
            .map(|[start, end]| Arc::new(circle.centre, circle.towards(start - circle.centre), end));
    }
    exactly(values).map(|[centre, start, end]| Arc::new(centre, start, end))
}

fn ellipse<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let [foci @ .., size] = values else { return Err(Misuse::Sorts) };
    let [one, other] = exactly(foci)?;
    let through = size.point().map(|point| ((point - one).length() + (point - other).length()) / 2);
    Ok(Shape::Curve(Curve::ellipse(one, other, through.or(size.number()).needed()?)).into())
}

fn angle_bisector<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    if let [one, other] = values {
        let (one, other) = (one.straight().needed()?, other.straight().needed()?);
        return Ok(Straight::angle_bisector(one.meet(other), one.direction(), other.direction()).into());
    }
    exactly(values).map(|[a, vertex, b]| Straight::angle_bisector(vertex, a - vertex, b - vertex).into())
}

fn locus<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let [traced, driver] = values else { return Err(Misuse::Sorts) };
    let is_driver = |mover: &&movers::Mover<'p>| match &mover.control {
        movers::Control::Slider(slider) => driver.number() == Some(slider.value),
        _ => driver.point() == mover.point(),
    };
    let (mover, share) = (scene.movers.iter().find(is_driver), scene.program.variable());
    let (mover, along) = mover.and_then(|mover| Some((mover, mover.along(share)?))).ok_or(Misuse::Other(
        "the second argument of a locus is a slider, or a point that was defined with `on=`",
    ))?;
    let pairs = Vec::from_iter(mover.inputs.iter().copied().zip(along));
    let point = traced.point().needed()?.map(|coordinate| coordinate.replacing(&pairs));
    if !point.terms().iter().any(|coordinate| coordinate.depends_on(share)) {
        return Err(Misuse::Other("the first point of this locus does not depend on what moves"));
    }
    Ok(Shape::Curve(Curve::swept(share, point)).into())
}

/// The third argument, or else the origin.
fn centre<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Result<Point<'p>, Misuse> {
    match values {
        [_, _] => Ok(Point::origin(scene.program)),
        [_, _, centre] => centre.point().needed(),
        _ => Err(Misuse::Sorts),
    }
}

fn moved<'p>(object: &Value<'p>, image: &dyn Fn(Point<'p>) -> Point<'p>, is_mirror: bool) -> Answer<'p> {
    Ok(Similarity { image, is_mirror }.of(object.shape().needed()?).needed()?.into())
}

fn reflect<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let [object, Value::Shape(mirror)] = values else { return Err(Misuse::Sorts) };
    match mirror {
        Shape::Point(centre) => moved(object, &|point| *centre * 2 - point, false),
        Shape::Straight(line) => moved(object, &|point| line.foot(point) * 2 - point, true),
        Shape::Circle(circle) => {
            let outwards = object.point().needed()? - circle.centre;
            Ok((circle.centre + outwards * (circle.square / outwards.square())).into())
        }
        _ => Err(Misuse::Sorts),
    }
}

fn sequence<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let [member, bounds @ ..] = values else { return Err(Misuse::Sorts) };
    let [counter, from, to] = numbers(bounds).needed()?.try_into().ok().needed()?;
    let member = member.shape().filter(|member| !matches!(member, Shape::Text(..))).needed()?.clone();
    Ok(Shape::Family(Rc::new(Family { counter, from, to, member })).into())
}
