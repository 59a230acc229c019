//! What the signs of arithmetic and comparison mean for numbers, points and vectors.

use super::value::{Condition, Measure, Value};
use crate::figures::scene::geometry::straight::Straight;
use crate::figures::scene::program::term::Term;
use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;

/// Whether the result is still an angle, as half an angle is, and neither an arc's length nor a count of degrees is.
fn gives_angle(operator: Operator, a: &Measure, b: &Measure) -> bool {
    let scales = |angle: &Measure, factor: &Measure| {
        angle.is_angle
            && !factor.is_angle
            && (factor.term.fraction().is_some() || angle.term.constant().is_some())
    };
    match operator {
        Operator::Add | Operator::Subtract | Operator::Remainder => a.is_angle || b.is_angle,
        Operator::Multiply => scales(a, b) || scales(b, a),
        Operator::Divide => {
            a.is_angle
                && !b.is_angle
                && b.term.constant().is_none_or(|divisor| divisor.half_turns().is_none())
        }
        Operator::Power => false,
    }
}

fn of_numbers<'p>(operator: Operator, a: Term<'p>, b: Term<'p>) -> Term<'p> {
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => a.modulo(b),
        Operator::Power => a.pow(b),
    }
}

/// Gives `None` if the operator does not take such values. A result of vectors alone starts where the first does.
pub fn apply<'p>(operator: Operator, left: &Value<'p>, right: &Value<'p>) -> Option<Value<'p>> {
    if let (Value::Number(a), Value::Number(b)) = (left, right) {
        let term = of_numbers(operator, a.term, b.term);
        return Some(if gives_angle(operator, a, b) { Value::angle(term) } else { term.into() });
    }
    let result = match (operator, left.coordinates(), right.coordinates()) {
        (Operator::Add, Some(a), Some(b)) => a + b,
        (Operator::Subtract, Some(a), Some(b)) => a - b,
        (Operator::Multiply, Some(a), Some(b)) => return Some(a.dot(b).into()),
        (Operator::Multiply, Some(a), None) => a * right.number()?,
        (Operator::Multiply, None, Some(b)) => b * left.number()?,
        (Operator::Divide, Some(a), None) => a / right.number()?,
        _ => return None,
    };
    Some(match left.arrow().or(right.arrow()).filter(|_| left.point().or(right.point()).is_none()) {
        Some(arrow) => Straight { to: arrow.from + result, ..arrow }.into(),
        None => result.into(),
    })
}

pub fn compare<'p>(relation: Relation, left: &Value<'p>, right: &Value<'p>) -> Option<Condition<'p>> {
    let sides = left.number().zip(right.number());
    let are_equal = || match (sides.or(left.truth().zip(right.truth())), left.coordinates()) {
        (Some((a, b)), _) => Some(a.equals(b)),
        (None, point) => Some(point?.equals(right.coordinates()?)),
    };
    let term = match (relation, sides) {
        (Relation::Equal, _) => are_equal()?,
        (Relation::Unequal, _) => are_equal()?.negation(),
        (Relation::Less, Some((a, b))) => a.less(b),
        (Relation::AtMost, Some((a, b))) => a.greater(b).negation(),
        (Relation::Greater, Some((a, b))) => a.greater(b),
        (Relation::AtLeast, Some((a, b))) => a.less(b).negation(),
        _ => return None,
    };
    Some(Condition { term, sides: sides.map(Into::into), are_angles: left.is_angle() || right.is_angle() })
}
