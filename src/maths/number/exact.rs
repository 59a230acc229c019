//! Arithmetic with no rounding, on numbers of bounded size.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub type Rational = num_rational::BigRational;

pub const MAX_DIGITS: usize = 30_000;
pub const MAX_BITS: u64 = MAX_DIGITS as u64 * 10 / 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithmeticError {
    DivisionByZero,
    TooLarge,
    Irrational,
    NotNatural,
    NotWhole,
    Undefined,
    WrongArguments,
    /// The digits that are kept cannot tell.
    TooClose,
    TooCostly,
    NoPattern,
    /// No numerical method reached a value that can be trusted.
    NoConvergence,
    /// It has a function that is not defined, or a node that this evaluator does not take.
    Unknown,
}

pub type Computed<T> = Result<T, ArithmeticError>;

impl fmt::Display for ArithmeticError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DivisionByZero => write!(f, "division by zero"),
            Self::TooLarge => write!(f, "the result is too large; the limit is about {MAX_DIGITS} digits"),
            Self::Irrational => write!(f, "the result is not a fraction, so it cannot be held exactly"),
            Self::NotNatural => write!(f, "a whole number, zero or more, is needed here"),
            Self::NotWhole => write!(f, "a whole number is needed here"),
            Self::Undefined => write!(f, "an operation is not defined for its values"),
            Self::WrongArguments => write!(f, "a function does not take these arguments"),
            Self::TooClose => write!(f, "deciding it needs more than the 120 digits that are kept"),
            Self::TooCostly => write!(f, "working it out would take too long"),
            Self::NoConvergence => write!(f, "no method gives it a value that can be trusted"),
            Self::Unknown => write!(f, "it has an unknown function or sequence"),
            Self::NoPattern => write!(f, "its dots follow no plain pattern"),
        }
    }
}

pub fn whole(number: impl Into<BigInt>) -> Rational {
    Rational::from_integer(number.into())
}

pub fn power_of_ten(exponent: i32) -> Rational {
    whole(10).pow(exponent)
}

fn bits(value: &Rational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

fn bounded(value: Rational) -> Computed<Rational> {
    if bits(&value) > MAX_BITS { Err(ArithmeticError::TooLarge) } else { Ok(value) }
}

/// Takes one step of Euclid's method first, since the binary method is slow on numbers of unlike size.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (large, small) = if a.bits() > b.bits() { (a, b) } else { (b, a) };
    if small.is_zero() {
        return large.abs();
    }
    let rest = large % small;
    match (small.magnitude().to_u128(), rest.magnitude().to_u128()) {
        (Some(small), Some(rest)) => small.gcd(&rest).into(),
        _ => small.gcd(&rest),
    }
}

/// `add` and `multiply` cancel before they multiply, so that a long fraction is never reduced whole.
fn add(a: &Rational, b: &Rational) -> Rational {
    let shared = gcd(a.denom(), b.denom());
    let above = a.numer() * (b.denom() / &shared) + b.numer() * (a.denom() / &shared);
    let common = gcd(&above, &shared);
    if above.is_zero() {
        return whole(0);
    }
    Rational::new_raw(above / &common, (a.denom() / shared) * (b.denom() / common))
}

fn multiply(a: &Rational, b: &Rational) -> Rational {
    let (one, other) = (gcd(a.numer(), b.denom()), gcd(b.numer(), a.denom()));
    Rational::new_raw((a.numer() / &one) * (b.numer() / &other), (a.denom() / other) * (b.denom() / one))
}

pub fn apply(operator: Operator, a: &Rational, b: &Rational) -> Computed<Rational> {
    let whole_numbers = a.is_integer() && b.is_integer();
    bounded(match operator {
        Operator::Divide | Operator::Remainder if b.is_zero() => return Err(ArithmeticError::DivisionByZero),
        Operator::Add if whole_numbers => whole(a.numer() + b.numer()),
        Operator::Subtract if whole_numbers => whole(a.numer() - b.numer()),
        Operator::Multiply if whole_numbers => whole(a.numer() * b.numer()),
        Operator::Remainder if whole_numbers => whole(a.numer().mod_floor(b.numer())),
        Operator::Add => add(a, b),
        Operator::Subtract => add(a, &-b),
        Operator::Multiply => multiply(a, b),
        Operator::Divide => multiply(a, &b.recip()),
        Operator::Remainder => add(a, &-multiply(&multiply(a, &b.recip()).floor(), b)),
        Operator::Power => power(a, b)?,
    })
}

/// About how many operations on machine words `apply` takes.
pub fn cost(operator: Operator, a: &Rational, b: &Rational) -> u64 {
    let [own, other] = [a, b].map(|value| bits(value) / 64 + 1);
    let whole_numbers = a.is_integer() && b.is_integer();
    match operator {
        Operator::Add | Operator::Subtract if whole_numbers => 100 + own + other,
        Operator::Multiply | Operator::Remainder if whole_numbers => 100 + own * other,
        Operator::Power => {
            let times = b.numer().magnitude().to_u32().map_or(0, u64::from);
            let result = (bits(a).saturating_sub(1) * times).min(MAX_BITS) / 64;
            500 + result * result + if b.is_integer() { 0 } else { 20_000 + 64 * own * own }
        }
        _ => 1_000 + 16 * own * other + 64 * own.min(other).pow(2),
    }
}

fn power(base: &Rational, exponent: &Rational) -> Computed<Rational> {
    if base.is_zero() && exponent.is_negative() {
        return Err(ArithmeticError::DivisionByZero);
    }
    let base = root(base, exponent.denom())?;
    let mut times = exponent.numer().clone();
    if bits(&base) <= 1 && !times.is_zero() {
        // For 0, 1 and −1 only the exponent's parity matters.
        times = times.mod_floor(&2.into()) + 2;
    }
    let times = times
        .to_i32()
        .filter(|times| u64::from(times.unsigned_abs()) * bits(&base).saturating_sub(1) <= MAX_BITS);
    Ok(base.pow(times.ok_or(ArithmeticError::TooLarge)?))
}

fn root(value: &Rational, index: &BigInt) -> Computed<Rational> {
    if index.is_one() {
        return Ok(value.clone());
    }
    let index = index.to_u16().filter(|index| index % 2 == 1 || !value.is_negative());
    let index = index.ok_or(ArithmeticError::Irrational)?;
    let root = Rational::new(value.numer().nth_root(index.into()), value.denom().nth_root(index.into()));
    if root.pow(index.into()) == *value { Ok(root) } else { Err(ArithmeticError::Irrational) }
}

pub fn factorial(value: &Rational) -> Computed<Rational> {
    if !value.is_integer() || value.is_negative() {
        return Err(ArithmeticError::NotNatural);
    }
    let last = value.to_integer().to_u16().ok_or(ArithmeticError::TooLarge)?;
    (1..=last).try_fold(whole(1), |product, factor| bounded(whole(product.numer() * factor)))
}

pub fn binomial(n: &Rational, k: &Rational) -> Computed<Rational> {
    if [n, k].iter().any(|value| !value.is_integer() || value.is_negative()) {
        return Err(ArithmeticError::NotNatural);
    }
    let (mut result, mut done) = (whole(u8::from(k <= n)), BigInt::ZERO);
    while done < k.to_integer().min(n.numer() - k.numer()) {
        let product = apply(Operator::Multiply, &result, &whole(n.numer() - &done))?;
        done += 1;
        result = whole(product.numer() / &done);
    }
    Ok(result)
}

/// Reads `12`, `-0.25`, `1e3` or `1/3`.
pub fn parse(text: &str) -> Option<Rational> {
    if let Some((above, below)) = text.split_once('/') {
        return apply(Operator::Divide, &parse_decimal(above)?, &parse_decimal(below)?).ok();
    }
    parse_decimal(text)
}

pub fn parse_decimal(text: &str) -> Option<Rational> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix('-').unwrap_or(mantissa);
    let (units, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [units, decimals].concat();
    if units.is_empty() || mantissa.ends_with('.') || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - i32::try_from(decimals.len()).ok()?;
    let magnitude = whole((digits.len() <= MAX_DIGITS).then(|| digits.parse::<BigInt>())?.ok()?);
    let value = apply(Operator::Multiply, &magnitude, &power_of_ten(exponent)).ok()?;
    Some(if unsigned.len() < mantissa.len() { -value } else { value })
}

/// The power of ten that a value first falls short of: 3 for 250, and −1 for 0.05.
pub fn digits_before_point(value: &Rational) -> i32 {
    let size = value.abs();
    let guess = size.numer().to_string().len() as i32 - size.denom().to_string().len() as i32;
    guess + i32::from(!size.is_zero() && size >= power_of_ten(guess))
}

/// How many decimals a value needs; `None` if they never end.
pub fn decimals_needed(value: &Rational) -> Option<usize> {
    let twos = value.denom().trailing_zeros().unwrap_or(0);
    let (mut rest, mut fives) = (value.denom() >> twos, 0);
    while (&rest % 5u8).is_zero() {
        rest /= 5u8;
        fives += 1;
    }
    rest.is_one().then_some(twos.max(fives) as usize)
}

/// Writes a value with a point and exactly so many decimals. Halves round away from zero.
pub fn fixed(value: &Rational, decimals: usize) -> String {
    // This works in whole numbers, since reducing a fraction is most of the cost of a long table.
    let (above, below) = (value.numer().magnitude(), value.denom().magnitude());
    let scaled = (above * BigUint::from(10u8).pow(decimals as u32) * 2u8 + below) / (below * 2u8);
    let digits = scaled.to_string();
    let digits = "0".repeat((decimals + 1).saturating_sub(digits.len())) + &digits;
    let (units, fraction) = digits.split_at(digits.len() - decimals);
    let sign = if value.is_negative() && !scaled.is_zero() { "-" } else { "" };
    if decimals == 0 { format!("{sign}{units}") } else { format!("{sign}{units}.{fraction}") }
}

/// Writes a value as a decimal if that ends, and as a fraction if not.
pub fn plain(value: &Rational) -> String {
    decimals_needed(value).map_or_else(|| value.to_string(), |decimals| fixed(value, decimals))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_round_trips() {
        for text in ["0", "-12", "8.75", "-0.001", "1/3", "18446744073709551615"] {
            assert_eq!(plain(&parse(text).unwrap()), text);
        }
        assert_eq!(parse("1.5e3"), Some(whole(1500)));
        assert!(["", "1.", "a", "1/0", "1_0", "--1", "1,5"].iter().all(|text| parse(text).is_none()));
    }

    #[test]
    fn powers_are_exact_or_refused() {
        let power = |a: &str, b: &str| {
            apply(Operator::Power, &parse(a).unwrap(), &parse(b).unwrap()).map(|v| plain(&v))
        };
        assert_eq!(power("2", "-3").unwrap(), "0.125");
        assert_eq!(power("27/8", "2/3").unwrap(), "2.25");
        assert_eq!(power("-1", "99999999999999999999").unwrap(), "-1");
        assert_eq!(power("2", "1/2"), Err(ArithmeticError::Irrational));
        assert_eq!(power("9", "387420489"), Err(ArithmeticError::TooLarge));
    }
}
