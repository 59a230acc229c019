//! Intersections and tangents, of which there may be two to choose from.

use super::shapes::whole_number;
use super::{Answer, Binding, Function, Misuse, NO_DERIVATIVE, Needed, function};
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::crossing::{self, Chord};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::movers::Control;
use crate::figures::scene::meaning::value::Value;
use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::term::{Term, slots};

/// At how many positions near the start a condition is tried, to tell whether it holds by construction.
const PROBES: usize = 3;

pub const ALL: &[Function] = &[
    function(
        "intersection intersect interseccion corte",
        "(path, path) or (path, path, 1 or 2)",
        intersection,
    )
    .binding(Binding::FirstTwo),
    function(
        "tangent tangente",
        "(point, circle), (point, circle, 1 or 2) or (point or x, function)",
        tangent,
    )
    .binding(Binding::Second),
];

/// Which of some conditions hold at the start, and still do when everything is moved a little.
fn hold_by_construction(scene: &Construction, conditions: &[Term]) -> Vec<bool> {
    let (steps, mut floats) = (scene.program.steps(&slots(conditions)), Floats::new(scene.program));
    let (mut holds, mut random) = (vec![true; conditions.len()], fastrand::Rng::with_seed(1));
    for _ in 0..PROBES {
        floats.run(&steps);
        for (holds, condition) in holds.iter_mut().zip(conditions) {
            *holds &= floats.values[condition.slot] == 1.0;
        }
        for input in scene.movers.iter().flat_map(|mover| &mover.inputs) {
            let value = &mut floats.values[input.slot];
            *value += (random.f64() - 0.5) * 0.02 * value.abs().max(0.1);
        }
    }
    scene.program.spend(floats.work / 16);
    holds
}

/// Which of two the last argument asks for.
fn choice(values: &[Value]) -> Result<Option<usize>, Misuse> {
    match values.get(2).map(whole_number).transpose()? {
        None => Ok(None),
        Some(index @ 1..=2) => Ok(Some(index as usize - 1)),
        Some(_) => Err(Misuse::Other("there are two at most, so the last argument is 1 or 2")),
    }
}

/// A point that is known to be on both paths, with which end of the chord it is at the start.
fn shared_point<'p>(
    scene: &Construction<'p>,
    paths: [&Shape<'p>; 2],
    chord: Chord<'p>,
) -> Option<(Point<'p>, usize)> {
    let mut known = Vec::from_iter(scene.names.values().filter_map(Value::point));
    for path in paths {
        if let Shape::Straight(straight) = path {
            known.extend([straight.from, straight.to]);
        }
    }
    let [first, second] = chord.ends();
    let size = (second - first).square();
    let is_at = |point: Point<'p>, end: Point<'p>| (point - end).square().less(size * 1e-14);
    let conditions =
        Vec::from_iter(known.iter().flat_map(|&point| [is_at(point, first), is_at(point, second)]));
    let found = hold_by_construction(scene, &conditions).into_iter().position(|holds| holds)?;
    Some((known[found / 2], found % 2))
}

/// Where one end of a chord is a known point, the ends would trade places as the other passed through it. So that one
/// is taken as it is, and the other as its mirror image.
fn end_of_chord<'p>(
    scene: &Construction<'p>,
    paths: [&Shape<'p>; 2],
    chord: Chord<'p>,
    choice: Option<usize>,
) -> Point<'p> {
    let (mut ends, mut preferred) = (chord.ends(), 0);
    if let Some((point, end)) = shared_point(scene, paths, chord) {
        (ends[end], ends[1 - end], preferred) = (point, chord.middle * 2 - point, 1 - end);
    }
    let ends = ends.map(|end| paths[0].holding(paths[1].holding(end)));
    let exists = |index: usize| scene.float(ends[index].x).is_finite();
    ends[choice.unwrap_or_else(|| {
        if exists(preferred) || !exists(1 - preferred) { preferred } else { 1 - preferred }
    })]
}

/// A function stands for its graph.
fn path<'p>(scene: &Construction<'p>, value: &Value<'p>) -> Result<Shape<'p>, Misuse> {
    match value {
        Value::Shape(shape) => Ok(shape.clone()),
        Value::Formula(formula) => Ok(Shape::Curve(scene.whole_graph(*formula))),
        _ => Err(Misuse::Sorts),
    }
}

fn intersection<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let ([one, other] | [one, other, _]) = values else { return Err(Misuse::Sorts) };
    let (one, other) = (&path(scene, one)?, &path(scene, other)?);
    if let Some(chord) = Chord::of(one, other) {
        return Ok(end_of_chord(scene, [one, other], chord, choice(values)?).into());
    }
    let index = values.get(2).map_or(Some(scene.program.whole(1)), Value::number).needed()?;
    let along = |path: &Shape<'p>, other: &Shape<'p>| match path {
        Shape::Curve(curve) => crossing::along(*curve, other, index),
        _ => None,
    };
    match (one, other) {
        (Shape::Straight(_), Shape::Straight(_)) if choice(values)? == Some(1) => {
            Err(Misuse::Other("two lines meet at one point, so there is no second"))
        }
        (Shape::Straight(a), Shape::Straight(b)) => Ok(a.within_reach(b.within_reach(a.meet(*b))).into()),
        (Shape::Polygon(_), _) | (_, Shape::Polygon(_)) => {
            Err(Misuse::Other("name one side of the polygon, as `segment(A, B)`"))
        }
        _ => Ok(along(one, other).or_else(|| along(other, one)).needed()?.into()),
    }
}

fn tangent<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let ([first, second] | [first, second, _]) = values else { return Err(Misuse::Sorts) };
    let (place, touched) = if second.point().is_some() { (second, first) } else { (first, second) };
    let touched = path(scene, touched)?;
    if let Some(circle) = touched.circle() {
        let point = place.point().needed()?;
        if hold_by_construction(scene, &[(point - circle.centre).square().equals(circle.square)])[0] {
            return Ok(circle.tangent_at(point).into());
        }
        return Ok(circle.tangents_from(point)[choice(values)?.unwrap_or(0)].into());
    }
    let Shape::Curve(curve) = touched else { return Err(Misuse::Sorts) };
    let held = scene.movers.iter().filter(|mover| matches!(mover.control, Control::Held(_)));
    let parameter = match place.point() {
        None => place.number().needed()?,
        Some(point) if curve.height().is_some() => point.x,
        Some(point) => {
            held.map(|mover| mover.inputs[0]).find(|&input| curve.at(input) == point).ok_or(Misuse::Other(
                "the tangent of a curve is taken at a value of its parameter, or at a point defined `on=` it",
            ))?
        }
    };
    Ok(curve.tangent_at(parameter).ok_or(Misuse::Other(NO_DERIVATIVE))?.into())
}
