//! Tera's operators. Arithmetic is exact, and only for typed numbers.

use num_traits::{Signed, ToPrimitive};
use tera::Value;

use super::call::{Call, Outcome};
use super::compare;
use crate::diagnostic::Refusal;
use crate::maths::number::exact::{self, ArithmeticError, Operator, Rational};
use crate::maths::syntax::literal::Literal;
use crate::template::value::{self, Meaning};
use crate::text::reserved::FAILED;

pub fn apply(call: &Call) -> Outcome {
    let (sign, left, right, inserts) = (call.name(), call.value, call.required("with")?, call.inserts());
    if sign == "~" {
        let joined = format!("{}{}", call.shown(left)?, call.shown(right)?);
        call.rendering.spend_on_bytes(joined.len());
        return Ok(value::text(&joined, false));
    }
    if value::holds_failure(left) || value::holds_failure(right) {
        return Ok(FAILED.into());
    }
    match sign {
        "in" => compare::contains(right, left, inserts).map(Value::from),
        "not in" => compare::contains(right, left, inserts).map(|found| (!found).into()),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => compare::holds(sign, left, right, inserts).map(Value::from),
        _ => {
            let result = arithmetic(sign, &operand(call, left)?, &operand(call, right)?);
            Ok(value::typed(result.map_err(|error| Refusal::template(error.to_string()))?, inserts))
        }
    }
}

pub fn negate(call: &Call) -> Outcome {
    if value::is_failed(call.value) {
        return Ok(FAILED.into());
    }
    let number = operand(call, call.value)?;
    Ok(value::typed(Literal::computed(-&number.value, number.is_decimal()), call.inserts()))
}

pub fn through_calc() -> Refusal {
    Refusal::template("a template can do arithmetic only on typed numbers, not on a fact")
        .hint("arithmetic on facts is exact, through `calc`: {{ \"name * 2\" | calc }}")
}

fn operand(call: &Call, value: &Value) -> Result<Literal, Refusal> {
    match value::meaning(value, call.inserts()) {
        Meaning::Typed(literal) => Ok(literal),
        Meaning::Fact(_) => Err(through_calc()),
        other => Err(Refusal::template(format!(
            "arithmetic needs numbers, not {}; texts are joined with `~`",
            other.sort()
        ))),
    }
}

fn arithmetic(sign: &str, left: &Literal, right: &Literal) -> Result<Literal, ArithmeticError> {
    let (a, b) = (&left.value, &right.value);
    // As in Tera, a remainder is never negative.
    let remainder = || exact::apply(Operator::Remainder, a, &b.abs());
    let value = match sign {
        "+" => exact::apply(Operator::Add, a, b)?,
        "-" => exact::apply(Operator::Subtract, a, b)?,
        "*" => exact::apply(Operator::Multiply, a, b)?,
        "/" => exact::apply(Operator::Divide, a, b)?,
        "%" => remainder()?,
        "//" => (a - remainder()?) / b,
        _ => exact::apply(Operator::Power, a, b).or_else(|error| approximate_power(a, b, error))?,
    };
    let is_decimal =
        left.is_decimal() || right.is_decimal() || sign == "/" || (sign == "**" && b.is_negative());
    Ok(Literal::computed(value, is_decimal))
}

/// Approximates an irrational power to the digits that Tera gives, which suits a drawing's coordinates.
fn approximate_power(
    base: &Rational,
    exponent: &Rational,
    error: ArithmeticError,
) -> Result<Rational, ArithmeticError> {
    match (error, base.to_f64(), exponent.to_f64()) {
        (ArithmeticError::Irrational, Some(base), Some(exponent)) => {
            exact::parse(&format!("{:e}", base.powf(exponent))).ok_or(error)
        }
        _ => Err(error),
    }
}
