//! Tera's tests, as in `is odd`. A fact is a number.

use num_integer::Integer;
use num_traits::Zero;

use super::call::{Call, Outcome};
use super::compare::{self, Plain};
use crate::diagnostic::Refusal;
use crate::template::value::{self, Meaning};
use crate::text::reserved::FAILED;

pub const NAMES: [&str; 17] = [
    "defined",
    "undefined",
    "none",
    "bool",
    "number",
    "integer",
    "float",
    "string",
    "array",
    "map",
    "iterable",
    "odd",
    "even",
    "divisible_by",
    "starting_with",
    "ending_with",
    "containing",
];

/// Whether a value is of a sort, by Tera's name for it.
pub fn is_of_sort(sort: &str, meaning: &Meaning) -> bool {
    let is_decimal = match meaning {
        Meaning::Fact(printed) if !printed.fact.is_flag => Some(!printed.fact.value.is_integer()),
        Meaning::Typed(literal) => Some(literal.is_decimal()),
        _ => None,
    };
    match (sort, meaning) {
        ("number", _) => is_decimal.is_some(),
        ("integer", _) => is_decimal == Some(false),
        ("float", _) => is_decimal == Some(true),
        ("bool", Meaning::Fact(printed)) => printed.fact.is_flag,
        ("bool", Meaning::Flag(_))
        | ("string" | "iterable", Meaning::Text(_))
        | ("array" | "iterable", Meaning::List(_))
        | ("map" | "iterable", Meaning::Group(_)) => true,
        _ => false,
    }
}

fn is_multiple(call: &Call, of: num_bigint::BigInt) -> Result<bool, Refusal> {
    let number = value::number(call.value, call.inserts()).filter(|number| number.is_integer());
    let number = number.ok_or_else(|| call.needs("a whole number"))?;
    Ok(!of.is_zero() && number.numer().is_multiple_of(&of))
}

fn holds(call: &Call) -> Result<bool, Refusal> {
    let text_and_pattern = || match (Plain::of(call.value, call.inserts()), call.text("pat")?) {
        (Plain::Text(text), Some(pattern)) => Ok((text, pattern)),
        (_, None) => Err(call.missing("pat")),
        _ => Err(call.needs("a text")),
    };
    Ok(match call.name() {
        "defined" => !call.value.is_undefined(),
        "undefined" => call.value.is_undefined(),
        "none" => call.value.is_none(),
        "even" => is_multiple(call, 2.into())?,
        "odd" => !is_multiple(call, 2.into())?,
        "divisible_by" => {
            let divisor =
                value::number(call.required("divisor")?, call.inserts()).filter(|number| number.is_integer());
            is_multiple(
                call,
                divisor.ok_or_else(|| Refusal::template("`divisor` is a whole number"))?.to_integer(),
            )?
        }
        "starting_with" => text_and_pattern().map(|(text, pattern)| text.starts_with(&pattern))?,
        "ending_with" => text_and_pattern().map(|(text, pattern)| text.ends_with(&pattern))?,
        "containing" if matches!(call.meaning(), Meaning::Text(_)) => {
            text_and_pattern().map(|(text, pattern)| text.contains(&pattern))?
        }
        "containing" => compare::contains(call.value, call.required("pat")?, call.inserts())?,
        sort => is_of_sort(sort, &call.meaning()),
    })
}

pub fn apply(call: &Call) -> Outcome {
    if value::is_failed(call.value) || call.arguments().any(|(_, argument)| value::is_failed(argument)) {
        return Ok(FAILED.into());
    }
    Ok((holds(call)? != call.argument("_negated").is_some()).into())
}
