//! A real number known to lie within a distance of a long binary fraction. Every operation widens that
//! distance by all that it may have lost, so rounding never makes two equal numbers differ.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::sync::LazyLock;

use dashu_float::round::mode::HalfEven;
use dashu_float::{ConstCache, Context, FBig, FpResult, Repr};
use dashu_int::IBig;
use num_bigint::BigInt;

use super::exact::{self, ArithmeticError, Computed, Rational};

type Float = FBig<HalfEven, 2>;
type Function = fn(&Context<HalfEven>, &Repr<2>, Option<&mut ConstCache>) -> FpResult<Float>;

/// The precision is about 120 decimal digits.
const BITS: usize = 400;
/// Two numbers must share about 30 decimal digits to be called equal.
const AGREEING_BITS: isize = 104;
/// Past 2 to this power, an angle has no digits left after its whole turns.
const MAX_ANGLE_BITS: isize = 256;
const MAX_EXPONENT: i64 = 60_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Real {
    middle: Float,
    radius: Float,
}

fn float(whole: impl Into<IBig>) -> Float {
    Float::from(whole.into()).with_precision(BITS).value()
}

fn quotient(value: &Rational) -> Float {
    let convert = |whole: &BigInt| float(IBig::from_le_bytes(&whole.to_signed_bytes_le()));
    convert(value.numer()) / convert(value.denom())
}

fn fraction(value: &Float) -> Rational {
    let significand = BigInt::from_signed_bytes_le(&value.repr().significand().to_le_bytes());
    let exponent = value.repr().exponent();
    // The significand is odd, so this is in lowest terms.
    Rational::new_raw(significand << exponent.max(0), BigInt::from(1) << (-exponent).max(0))
}

fn call(function: Function, argument: &Float) -> Computed<Float> {
    thread_local!(static CONSTANTS: RefCell<ConstCache> = RefCell::default());
    let result = CONSTANTS
        .with_borrow_mut(|constants| function(&Context::new(BITS), argument.repr(), Some(constants)));
    result.map(|rounded| rounded.value()).map_err(|_| ArithmeticError::Undefined)
}

fn size(value: &Float) -> Float {
    if *value < Float::ZERO { -value.clone() } else { value.clone() }
}

/// Gives the exponent of the least power of two above the value's size.
fn magnitude(value: &Float) -> isize {
    value.repr().exponent() + value.repr().digits() as isize
}

impl Real {
    /// Widens the radius by what a few roundings may have cost the middle and the radius itself.
    fn rounded(middle: Float, radius: Float) -> Real {
        let radius = &radius + ((size(&middle) + &radius) >> (BITS as isize - 4));
        // A zero may come back with no precision, on which the functions panic.
        let [middle, radius] = [middle, radius].map(|part| part.with_precision(BITS).value());
        Real { middle, radius }
    }

    fn bounded(middle: Float, radius: Float) -> Computed<Real> {
        let is_too_large = |value: &Float| magnitude(value).unsigned_abs() as u64 > 2 * exact::MAX_BITS;
        if is_too_large(&middle) || is_too_large(&radius) {
            return Err(ArithmeticError::TooLarge);
        }
        Ok(Real::rounded(middle, radius))
    }

    pub fn of(value: &Rational) -> Real {
        Real::rounded(quotient(value), float(0))
    }

    pub fn within(value: &Rational, error: &Rational) -> Real {
        Real::rounded(quotient(value), quotient(error))
    }

    pub fn pi() -> Real {
        static PI: LazyLock<Real> = LazyLock::new(|| Real::rounded(Float::pi(BITS), float(0)));
        PI.clone()
    }

    pub fn e() -> Real {
        static E: LazyLock<Real> = LazyLock::new(|| Real::rounded(Float::e(BITS), float(0)));
        E.clone()
    }

    pub fn middle(&self) -> Rational {
        fraction(&self.middle)
    }

    pub fn radius(&self) -> Rational {
        fraction(&self.radius)
    }

    /// Gives the sign, or `None` if the number is too near zero to tell.
    pub fn sign(&self) -> Option<Ordering> {
        (size(&self.middle) > self.radius.clone() << 1).then(|| self.middle.cmp(&Float::ZERO))
    }

    pub fn compare(&self, other: &Real) -> Computed<Ordering> {
        let difference = self.add(&other.negated())?;
        let scale = size(&self.middle).max(float(1));
        match difference.sign() {
            Some(order) => Ok(order),
            None if difference.radius < scale >> AGREEING_BITS => Ok(Ordering::Equal),
            None => Err(ArithmeticError::TooClose),
        }
    }

    pub fn negated(&self) -> Real {
        Real { middle: -self.middle.clone(), radius: self.radius.clone() }
    }

    pub fn abs(&self) -> Real {
        Real { middle: size(&self.middle), radius: self.radius.clone() }
    }

    pub fn add(&self, other: &Real) -> Computed<Real> {
        Real::bounded(&self.middle + &other.middle, &self.radius + &other.radius)
    }

    pub fn multiply(&self, other: &Real) -> Computed<Real> {
        let radius =
            size(&self.middle) * &other.radius + (size(&other.middle) + &other.radius) * &self.radius;
        Real::bounded(&self.middle * &other.middle, radius)
    }

    pub fn reciprocal(&self) -> Computed<Real> {
        self.sign().ok_or(ArithmeticError::DivisionByZero)?;
        Real::bounded(float(1) / &self.middle, (&self.radius / (&self.middle * &self.middle)) << 1)
    }

    pub fn sqrt(&self) -> Computed<Real> {
        match self.sign() {
            Some(Ordering::Less) => Err(ArithmeticError::Undefined),
            Some(_) => {
                let root = self.middle.sqrt();
                let radius = &self.radius / &root;
                Real::bounded(root, radius)
            }
            None => Real::bounded(float(0), self.radius.sqrt() << 1),
        }
    }

    pub fn exp(&self) -> Computed<Real> {
        if size(&self.middle) > float(MAX_EXPONENT) {
            return Err(ArithmeticError::TooLarge);
        } else if self.radius > float(1) {
            return Err(ArithmeticError::TooClose);
        }
        let (argument, error) = self.without_dust();
        let power = call(Context::exp, &argument)?;
        let radius = (&power * error) << 1;
        Real::bounded(power, radius)
    }

    pub fn ln(&self) -> Computed<Real> {
        if self.sign() != Some(Ordering::Greater) {
            return Err(ArithmeticError::Undefined);
        }
        Real::bounded(call(Context::ln, &self.middle)?, (&self.radius / &self.middle) << 1)
    }

    /// Counts a minute value as error, since functions are slow to round on one.
    fn without_dust(&self) -> (Float, Float) {
        if magnitude(&self.middle) < -(BITS as isize) {
            return (float(0), &self.radius + size(&self.middle));
        }
        (self.middle.clone(), self.radius.clone())
    }

    /// Applies a function whose slope never passes 1, so that the error cannot grow.
    fn gently(&self, function: Function) -> Computed<Real> {
        if magnitude(&self.middle) > MAX_ANGLE_BITS {
            return Err(ArithmeticError::TooClose);
        }
        let (argument, error) = self.without_dust();
        Real::bounded(call(function, &argument)?, error)
    }

    pub fn sin(&self) -> Computed<Real> {
        self.gently(Context::sin)
    }

    pub fn cos(&self) -> Computed<Real> {
        self.gently(Context::cos)
    }

    pub fn atan(&self) -> Computed<Real> {
        self.gently(Context::atan)
    }
}

#[cfg(test)]
mod tests;
