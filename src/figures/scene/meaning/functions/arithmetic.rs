//! The functions of `calc`, made from a program's few operations.

use super::{Answer, Binding, Function, Misuse, Needed, function, numbers};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::transform::Similarity;
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::value::Value;
use crate::figures::scene::program::Operation;
use crate::figures::scene::program::term::Term;
use crate::maths::syntax::function::{Function as Named, Ratio};

/// The functions that have the same names as in a formula, to suggest one.
pub const OTHER_NAMES: &str = "min max gcd mcd lcm mcm exp ln log sin sen cos tan arcsin arccos arctan";

pub const ALL: &[Function] = &[
    function("abs", "(number or vector)", |_, values| match values {
        [only] => Ok(only.number().map(Term::abs).or(only.coordinates().map(Point::length)).needed()?.into()),
        _ => Err(Misuse::Sorts),
    }),
    function("floor suelo", "(number)", |_, values| Ok(one(values)?.floor().into())),
    function("ceil techo", "(number)", |_, values| Ok((-(-one(values)?).floor()).into())),
    function("round redondea", "(number)", |_, values| Ok(((one(values)? * 2 + 1) / 2).floor().into())),
    function("sqrt root raiz", "(number) or (number, index)", |_, values| {
        match numbers(values).needed()?[..] {
            [radicand] => Ok(radicand.sqrt().into()),
            [radicand, index] => Ok(radicand.pow(index.inverse()).into()),
            _ => Err(Misuse::Sorts),
        }
    }),
    function("binomial", "(n, k)", binomial),
    function("is_prime es_primo", "(number)", is_prime),
    function("degrees grados", "(angle)", |scene, values| {
        Ok((one(values)? * 180 / scene.program.pi()).into())
    }),
    function("count cuenta", "(list)", |scene, values| match values {
        [Value::List(items)] => Ok(scene.program.whole(items.len() as i32).into()),
        _ => Err(Misuse::Sorts),
    }),
    function("sum suma", "(term, k, from, to) or (list)", sum).binding(Binding::Counter),
    function("product producto", "(factor, k, from, to)", |_, values| match numbers(values).needed()?[..] {
        [factor, counter, from, to] => Ok(factor.multiplied(counter, from, to).into()),
        _ => Err(Misuse::Sorts),
    })
    .binding(Binding::Counter),
    function("if si", "(condition, value) or (condition, value, other value)", conditional),
];

fn one<'p>(values: &[Value<'p>]) -> Result<Term<'p>, Misuse> {
    if let [only] = values { only.number().needed() } else { Err(Misuse::Sorts) }
}

fn is_natural(number: Term) -> Term {
    number.abs().floor().equals(number)
}

fn binomial<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let ([n, k], index) = (numbers(values).needed()?.try_into().ok().needed()?, scene.program.variable());
    let product = ((n - index + 1) / index).multiplied(index, 1, k);
    Ok(product.only_if(is_natural(n).and(is_natural(k))).into())
}

fn is_prime<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let (number, divisor) = (one(values)?, scene.program.variable());
    let divisors = number.modulo(divisor).equals(0).summed(divisor, 2, number.abs().sqrt());
    Ok(Value::condition(is_natural(number).and(number.greater(1)).and(divisors.equals(0))))
}

fn sum<'p>(scene: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let [term, bounds @ ..] = values else { return Err(Misuse::Sorts) };
    match (term, &numbers(bounds).needed()?[..]) {
        (Value::List(items), []) => Ok(numbers(items)
            .needed()?
            .into_iter()
            .fold(scene.program.whole(0), |total, item| total + item)
            .into()),
        (Value::Number(term), &[counter, from, to]) => Ok(term.term.summed(counter, from, to).into()),
        (_, &[counter, from, to]) => {
            Ok(term.point().needed()?.map(|term| term.summed(counter, from, to)).into())
        }
        _ => Err(Misuse::Sorts),
    }
}

fn conditional<'p>(_: &Construction<'p>, values: &[Value<'p>]) -> Answer<'p> {
    let condition = values.first().and_then(Value::truth).needed()?;
    match &values[1..] {
        [Value::Number(only)] => Ok(only.term.only_if(condition).into()),
        [Value::Shape(shape)] => {
            let hidden = Similarity { image: &|point| point.only_if(condition), is_mirror: false };
            Ok(hidden.of(shape).needed()?.into())
        }
        [Value::Number(a), Value::Number(b)] if a.is_angle && b.is_angle => {
            Ok(Value::angle(condition.choose(a.term, b.term)))
        }
        [Value::Number(a), Value::Number(b)] => Ok(condition.choose(a.term, b.term).into()),
        [a, b] => Ok(Point::choose(condition, a.point().needed()?, b.point().needed()?).into()),
        _ => Err(Misuse::Sorts),
    }
}

/// One of the six ratios, from a sine and a cosine.
fn ratio<'p>(ratio: Ratio, sine: Term<'p>, cosine: Term<'p>) -> Term<'p> {
    match ratio {
        Ratio::Sine => sine,
        Ratio::Cosine => cosine,
        Ratio::Tangent => sine / cosine,
        Ratio::Cosecant => sine.inverse(),
        Ratio::Secant => cosine.inverse(),
        Ratio::Cotangent => cosine / sine,
    }
}

fn inverse_circular(ratio: Ratio, x: Term) -> Term {
    let quarter = x.program.pi() / 2;
    match ratio {
        Ratio::Sine => x.abs().equals(1).choose(quarter * x, (x / (-x.square() + 1).sqrt()).atan()),
        Ratio::Cosine => quarter - inverse_circular(Ratio::Sine, x),
        Ratio::Tangent => x.atan(),
        Ratio::Cosecant => inverse_circular(Ratio::Sine, x.inverse()),
        Ratio::Secant => inverse_circular(Ratio::Cosine, x.inverse()),
        Ratio::Cotangent => quarter - x.atan(),
    }
}

fn inverse_hyperbolic(ratio: Ratio, x: Term) -> Term {
    match ratio {
        Ratio::Sine => (x + (x.square() + 1).sqrt()).ln(),
        Ratio::Cosine => (x + (x.square() - 1).sqrt()).ln(),
        Ratio::Tangent => ((x + 1) / (-x + 1)).ln() / 2,
        Ratio::Cosecant => inverse_hyperbolic(Ratio::Sine, x.inverse()),
        Ratio::Secant => inverse_hyperbolic(Ratio::Cosine, x.inverse()),
        Ratio::Cotangent => inverse_hyperbolic(Ratio::Tangent, x.inverse()),
    }
}

/// Applies a function that has the same name as in a formula.
pub fn named<'p>(function: Named, values: &[Value<'p>]) -> Answer<'p> {
    if let (Named::Determinant, [a, b]) = (function, values) {
        return Ok(a.coordinates().needed()?.cross(b.coordinates().needed()?).into());
    }
    let terms = numbers(values).needed()?;
    let folded = |join: fn(Term<'p>, Term<'p>) -> Term<'p>| terms.iter().copied().reduce(join).needed();
    let term = match (function, &terms[..]) {
        (Named::Min, _) => folded(Term::min)?,
        (Named::Max, _) => folded(Term::max)?,
        (Named::Gcd, _) => folded(|a, b| a.with(Operation::Gcd, b))?,
        (Named::Lcm, _) => {
            folded(|a, b| (a * b).equals(0).choose(0, (a * b).abs() / a.with(Operation::Gcd, b)))?
        }
        (Named::Exp, [x]) => x.exp(),
        (Named::Ln, [x]) => x.ln(),
        (Named::Log, [x, base]) => x.ln() / base.ln(),
        (Named::Log, [_]) => {
            return Err(Misuse::Other(
                "`log` needs its base, as in `log(x, 10)`; the natural logarithm is `ln`",
            ));
        }
        (Named::Circular(which), [x]) => ratio(which, x.sin(), x.cos()),
        (Named::Hyperbolic(which), &[x]) => {
            ratio(which, (x.exp() - (-x).exp()) / 2, (x.exp() + (-x).exp()) / 2)
        }
        (Named::InverseCircular(which), [x]) => inverse_circular(which, *x),
        (Named::InverseHyperbolic(which), [x]) => inverse_hyperbolic(which, *x),
        _ => return Err(Misuse::Sorts),
    };
    let keeps_angles = matches!(function, Named::Min | Named::Max) && values.iter().all(Value::is_angle);
    Ok(if keeps_angles { Value::angle(term) } else { term.into() })
}
