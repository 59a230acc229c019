//! Graphs, curves, derivatives, integrals and Riemann sums.

use std::rc::Rc;

use super::shapes::whole_number;
use super::{Answer, Binding, Function, Misuse, Needed, function, numbers};
use crate::figures::scene::geometry::curve::{Curve, Region, Sort};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::{Family, Shape};
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::value::{Measure, Value};
use crate::figures::scene::syntax::is_among;

pub const NO_DERIVATIVE: &str =
    "this has a part, such as a factorial, a product or a crossing, whose derivative is not known";
pub const RIEMANN: &str = "riemann";
pub const RULE: &str = "rule regla";
const MAX_ORDER: i32 = 10;
const BETWEEN: &str = "(function, from, to) or (function, function, from, to)";

pub const ALL: &[Function] = &[
    function("graph grafica", "(function) or (function, from, to)", graph).binding(Binding::First),
    function("curve curva", "(x, y, t, from, to) or (point, t, from, to)", curve).binding(Binding::Counter),
    function("derivative derivada", "(function) or (function, order)", derivative).binding(Binding::First),
    function("region", BETWEEN, |_, values| Ok(Shape::Region(region(values)?).into()))
        .binding(Binding::BeforeBounds),
    function("integral", BETWEEN, |_, values| {
        let region = region(values)?;
        Ok(Value::Number(Measure {
            term: region.integral(),
            is_angle: false,
            picture: Some(Shape::Region(region)),
        }))
    })
    .binding(Binding::BeforeBounds),
    function(RIEMANN, "(function, from, to, number of rectangles)", riemann).binding(Binding::First),
];

fn graph<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let formula = values.first().and_then(Value::formula).needed()?;
    match numbers(&values[1..]).needed()?[..] {
        [] => Ok(Shape::Curve(scene.whole_graph(formula)).into()),
        [from, to] => Ok(Shape::Curve(Curve::graph(formula, [from, to], Sort::Graph)).into()),
        _ => Err(Misuse::Sorts),
    }
}

fn curve<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let (point, bounds) = match values {
        [Value::Shape(Shape::Point(point)), bounds @ ..] => (*point, bounds),
        [Value::Number(x), Value::Number(y), bounds @ ..] => (Point { x: x.term, y: y.term }, bounds),
        _ => return Err(Misuse::Sorts),
    };
    let [variable, from, to] = numbers(bounds).needed()?.try_into().ok().needed()?;
    Ok(Shape::Curve(Curve { variable, point, from, to, sort: Sort::Parametric }).into())
}

fn derivative<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    const ORDER: &str =
        "the second argument of a derivative is its order, a number from 1 to 10; its value at a is `f'(a)`";
    let mut formula = values.first().and_then(Value::formula).needed()?;
    if !formula.body.depends_on(formula.variable) {
        return Err(Misuse::Other(
            "a derivative is taken of a function or of a formula in x, and this has no x",
        ));
    }
    let order = match &values[1..] {
        [] => 1,
        [order] => whole_number(order)
            .ok()
            .filter(|order| (1..=MAX_ORDER).contains(order))
            .ok_or(Misuse::Other(ORDER))?,
        _ => return Err(Misuse::Sorts),
    };
    for _ in 0..order {
        formula = formula.derivative().ok_or(Misuse::Other(NO_DERIVATIVE))?;
    }
    Ok(Value::Formula(formula))
}

fn region<'p>(values: &[Value<'p>]) -> Result<Region<'p>, Misuse> {
    let [graphs @ .., from, to] = values else { return Err(Misuse::Sorts) };
    let (from, to) = (from.number().needed()?, to.number().needed()?);
    match graphs.iter().map(Value::formula).collect::<Option<Vec<_>>>().needed()?[..] {
        [upper] => Ok(Region { upper, lower: upper.map(|_| from.program.whole(0)), from, to }),
        [upper, lower] => Ok(Region { upper, lower, from, to }),
        _ => Err(Misuse::Sorts),
    }
}

fn riemann<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    const RULES: &str =
        "the rule is \"left\", \"right\", \"middle\" or \"trapezoid\", or a share of the width from 0 to 1";
    let [formula, from, to, count, rule @ ..] = values else { return Err(Misuse::Sorts) };
    let (formula, from, to) = (formula.formula().needed()?, from.number().needed()?, to.number().needed()?);
    let (count, counter) = (count.number().needed()?.floor(), scene.program.variable());
    let [start, end] = [0, 1].map(|share| scene.program.whole(share));
    // Where in its cell each top corner takes its height.
    let shares = match rule {
        [] => [start, start],
        [Value::Number(share)] => [share.term, share.term],
        [Value::Text(rule)] if is_among(&rule.text, "left izquierda") => [start, start],
        [Value::Text(rule)] if is_among(&rule.text, "right derecha") => [end, end],
        [Value::Text(rule)] if is_among(&rule.text, "middle midpoint medio centro") => [end / 2, end / 2],
        [Value::Text(rule)] if is_among(&rule.text, "trapezoid trapecio") => [start, end],
        _ => return Err(Misuse::Other(RULES)),
    };
    let width = (to - from) / count;
    let (left, right) = (from + width * counter, from + width * (counter + 1));
    let [at_left, at_right] = shares.map(|share| formula.at(left + width * share));
    let corners = [(left, start), (right, start), (right, at_right), (left, at_left)];
    let member = Shape::Polygon(corners.map(|(x, y)| Point { x, y }).into());
    let picture = Shape::Family(Rc::new(Family { counter, from: start, to: count - 1, member }));
    let term = (at_left + at_right).summed(counter, 0, count - 1) * width / 2;
    Ok(Value::Number(Measure { term, is_angle: false, picture: Some(picture) }))
}
