//! Compares a marked number, as printed, with its fact.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use unicode_normalization::UnicodeNormalization;

use crate::maths::number::exact::{self, Rational, power_of_ten, whole};
use crate::maths::syntax::number_words;
use crate::maths::syntax::numerals::{self, Dialect};
use crate::passages::NumberTag;

fn read_roman(text: &str) -> Option<Rational> {
    let worth = |letter| "IVXLCDM".find(letter).map(|place| [1, 5, 10, 50, 100, 500, 1000][place]);
    let values: Vec<i64> = text.chars().map(worth).collect::<Option<_>>()?;
    let signed = values
        .iter()
        .enumerate()
        .map(|(at, &value)| if values.get(at + 1) > Some(&value) { -value } else { value });
    Some(whole(signed.sum::<i64>()))
}

/// The value of the whole text and, for digits, the power of ten of its last one.
fn read(text: &str, base: Option<&str>, dialect: Dialect) -> Option<(Rational, Option<i32>)> {
    match base {
        Some("2") => return Some((whole(BigInt::parse_bytes(text.as_bytes(), 2)?), None)),
        Some(_) => return Some((read_roman(text)?, None)),
        None => {}
    }
    if let Some(unsigned) = ["−", "-", "menos ", "Menos "].iter().find_map(|sign| text.strip_prefix(sign)) {
        return read_unsigned(unsigned, dialect).map(|(value, place)| (-value, place));
    }
    read_unsigned(text, dialect)
}

fn read_unsigned(text: &str, dialect: Dialect) -> Option<(Rational, Option<i32>)> {
    let digits = |numeral: &str| numerals::readings(numeral, dialect).pop();
    let (numeral, suffix) = text.split_at(numerals::length(text));
    if numeral.is_empty() {
        return number_words::read(text)
            .filter(|read| read.1 == text.len())
            .map(|(value, _)| (whole(value), None));
    }
    if let Some(below) = suffix.strip_prefix('/') {
        return Some((
            digits(numeral)?.value / Some(digits(below)?.value).filter(|below| !below.is_zero())?,
            None,
        ));
    }
    let power = match number_words::scale_suffix(suffix) {
        _ if suffix.trim() == "%" => -2,
        (power, length) if length == suffix.len() => power,
        _ => return None,
    };
    let reading = digits(numeral)?.scaled(power);
    Some((reading.value, Some(reading.last_place)))
}

/// The value of a number that an author typed, in words or in digits of any shape.
pub fn typed(text: &str, dialect: Dialect) -> Option<Rational> {
    let lowered: String = text.nfkc().map(|c| if c == '⁄' { '/' } else { c }).collect();
    let read = read_unsigned(&lowered, dialect).or_else(|| read_unsigned(&lowered, Dialect::Unknown));
    read.map(|(value, _)| value)
}

/// `Ok` holds the printed value. `Err` says how the print is wrong.
pub fn compare(
    text: &str,
    mark: &NumberTag,
    truth: &Rational,
    dialect: Dialect,
) -> Result<Rational, &'static str> {
    let (printed, last_place) =
        read(text.trim(), mark.base.as_deref(), dialect).ok_or("cannot be read as a number")?;
    if mark.value.as_ref().is_some_and(|value| exact::parse(value).as_ref() != Some(&printed))
        && printed == *truth
    {
        return Err("has a `value` attribute that disagrees with it");
    }
    let Some(rounding) = &mark.rounding else {
        return if printed == *truth { Ok(printed) } else { Err("is wrong") };
    };
    let step = exact::parse(rounding).filter(Signed::is_positive).ok_or("states no valid rounding")?;
    let error = (&printed - truth).abs() * whole(2);
    let is_nearest = error < step || (error == step && printed.abs() > truth.abs());
    let shows_step = last_place.is_none_or(|place| power_of_ten(place) <= step);
    if !(is_nearest && shows_step && (&printed / &step).is_integer()) {
        return Err("is wrong at its stated rounding");
    }
    if text.ends_with('%') && printed != *truth && (printed.is_zero() || printed == whole(1)) {
        return Err("rounds to all or nothing");
    }
    Ok(printed)
}
