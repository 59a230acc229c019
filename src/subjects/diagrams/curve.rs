//! The points of a function's graph, with gaps where it is undefined or jumps.

use num_traits::Signed;

use crate::diagnostic::Refusal;
use crate::facts::calc::{self, VARIABLE};
use crate::maths::eval::{Conventions, Evaluator, value_of};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{self, ArithmeticError, Rational, power_of_ten, whole};
use crate::maths::syntax::tree::Expr;
use crate::subjects::arguments::{Argument, Arguments};

const INTERVALS: u32 = 240;
/// How many times an interval is halved to find the edge of the domain or a jump, and for how many intervals.
const HALVINGS: u32 = 12;
const MAX_REFINED: usize = 80;
const KEPT_DIGITS: i32 = 12;

type Sample = (Rational, Option<Rational>);

pub struct Curve {
    pub samples: Vec<Sample>,
    /// The values that the axis should hold. Near a pole the curve leaves them.
    pub low: Rational,
    pub high: Rational,
}

fn kept(number: &Number) -> Rational {
    let value = number.approximate();
    if number.exact().is_some() && value.denom().bits() <= 32 {
        return value;
    } else if number.sign().is_ok_and(|sign| sign.is_eq()) || number.sign().is_err() {
        return whole(0);
    }
    let unit = power_of_ten(exact::digits_before_point(&value) - KEPT_DIGITS);
    (value / &unit).round() * unit
}

/// The text of an expression. A fact that was joined to it is one operand: −3 followed by `^2` is 9.
pub fn expression(argument: &Argument) -> Result<String, Refusal> {
    match argument {
        Argument::Text(text) => Ok(text.spelt(&|printed| format!("({})", printed.for_machine()))),
        other => other.spelling(),
    }
}

/// A number, or an expression such as "2*pi".
pub fn end(given: &Arguments, name: &str) -> Result<Rational, Refusal> {
    let text @ Argument::Text(_) = given.value(name)? else {
        return Ok(super::input::Datum::of(given.value(name)?, || name.into())?.value().clone());
    };
    let value = value_of(&calc::function(&expression(text)?)?).and_then(|value| value.number().map(kept));
    value.map_err(|_| Refusal::argument(format!("`{name}` is a number, or an expression such as \"2*pi\"")))
}

struct Sampler<'a> {
    function: Expr,
    evaluator: Evaluator<'a>,
    is_log: bool,
}

impl Sampler<'_> {
    fn at(&mut self, x: Rational) -> Result<Sample, Refusal> {
        let value = self.evaluator.value_with(&self.function, &[(VARIABLE, x.clone().into())]);
        match value.and_then(|value| value.number().map(kept)) {
            Err(ArithmeticError::TooCostly) => Err(Refusal::argument("`f` takes too much work to draw")),
            found => Ok((x, found.ok().filter(|y| !self.is_log || y.is_positive()))),
        }
    }

    /// Closes in on the edge of the domain, or on the steepest part. If that stays steep, the curve is broken there.
    fn between(&mut self, mut left: Sample, mut right: Sample) -> Result<Vec<Sample>, Refusal> {
        let rise = |a: &Sample, b: &Sample| Some((a.1.as_ref()? - b.1.as_ref()?).abs());
        let (first_rise, mut found) = (rise(&left, &right), Vec::new());
        for _ in 0..HALVINGS {
            let middle = self.at((&left.0 + &right.0) / whole(2))?;
            found.push(middle.clone());
            match (rise(&left, &middle), rise(&middle, &right)) {
                (Some(first), Some(second)) if first > second => right = middle,
                (None, _) if left.1.is_some() || middle.1.is_some() => right = middle,
                _ => left = middle,
            }
        }
        if rise(&left, &right).zip(first_rise).is_some_and(|(last, first)| last * whole(4) > first) {
            found.push(((left.0 + right.0) / whole(2), None));
        }
        Ok(found)
    }
}

/// A sample that falls a hair from a pole, as π/2 does for the tangent, dwarfs both its neighbours.
fn drop_spikes(samples: &mut [Sample]) {
    for index in 0..samples.len() {
        let size = |index: usize| samples.get(index)?.1.as_ref().map(Signed::abs);
        let beside = size(index.wrapping_sub(1)).max(size(index + 1)).filter(|beside| *beside > whole(1));
        if beside.is_some_and(|beside| size(index) > Some(beside * power_of_ten(8))) {
            samples[index].1 = None;
        }
    }
}

/// All the values, unless a few lie so far out that they would flatten the rest.
fn range(mut values: Vec<Rational>, has_poles: bool) -> (Rational, Rational) {
    values.sort();
    let (last, tail) = (values.len() - 1, if has_poles { values.len() / 12 } else { 0 });
    let margin = (&values[last - tail] - &values[tail]) / whole(2);
    (
        (&values[tail] - &margin).max(values[0].clone()),
        (&values[last - tail] + margin).min(values[last].clone()),
    )
}

pub fn sample(expression: &str, (from, to): (Rational, Rational), is_log: bool) -> Result<Curve, Refusal> {
    if from >= to {
        return Err(Refusal::argument("`from` must be less than `to`"));
    }
    let budget = Budget::default();
    let function = calc::function(expression).map_err(|refusal| {
        refusal
            .about("`f`")
            .hint("write just its right side, with `*`, `^` and decimal points, as in \"0.5*x^2 + 1\"")
    })?;
    let mut sampler =
        Sampler { function, evaluator: Evaluator::new(&budget, Conventions::default(), &[]), is_log };
    let step = (&to - &from) / whole(INTERVALS);
    let mut samples = (0..=INTERVALS)
        .map(|place| sampler.at(&from + &step * whole(place)))
        .collect::<Result<Vec<_>, _>>()?;
    drop_spikes(&mut samples);
    let even: Vec<Rational> = samples.iter().filter_map(|sample| sample.1.clone()).collect();
    if even.is_empty() {
        let what = if is_log { "above zero, which a logarithmic axis needs," } else { "defined" };
        return Err(Refusal::argument(format!("`f` is nowhere {what} between `from` and `to`")));
    }

    let (low, high) = range(even.clone(), true);
    let steep = (&high - &low) / whole(30);
    let is_suspect = |pair: &&[Sample]| match (&pair[0].1, &pair[1].1) {
        (Some(a), Some(b)) => (a - b).abs() > steep,
        (a, b) => a.is_some() != b.is_some(),
    };
    let mut more = Vec::new();
    for pair in samples.windows(2).filter(is_suspect).take(MAX_REFINED) {
        more.extend(sampler.between(pair[0].clone(), pair[1].clone())?);
    }
    let (least, most) = range(even.clone(), false);
    let reach = (&most - &least) * whole(3);
    let has_poles = more
        .iter()
        .filter_map(|sample| sample.1.as_ref())
        .any(|y| *y > &most + &reach || *y < &least - &reach);
    samples.extend(more);
    samples.sort_by(|a, b| a.0.cmp(&b.0));
    let values =
        if has_poles { even } else { samples.iter().filter_map(|sample| sample.1.clone()).collect() };
    let (low, high) = range(values, has_poles);
    Ok(Curve { samples, low, high })
}
