//! A number on the real line: a fraction for as long as it can be held as one.

pub mod budget;
pub mod complex;
pub mod exact;
pub mod interval;
pub mod matrix;
pub mod real;
pub mod relation;
pub mod value;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use budget::Budget;
use exact::{ArithmeticError, Computed, Operator, Rational, whole};
use real::Real;

/// What a real operation and a real function cost.
const OPERATION_STEPS: u64 = 2_000;
const FUNCTION_STEPS: u64 = 150_000;
const SHOWN_DIGITS: i32 = 11;
/// A message cuts a longer number short.
const MAX_SHOWN: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Exact(Rational),
    Real(Real),
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Number::Exact(value) => (value.numer(), value.denom()).hash(hasher),
            Number::Real(real) => (real.middle().numer(), real.radius().numer()).hash(hasher),
        }
    }
}

impl Number {
    pub fn whole(value: impl Into<BigInt>) -> Number {
        Number::Exact(whole(value))
    }

    pub fn exact(&self) -> Option<&Rational> {
        if let Number::Exact(value) = self { Some(value) } else { None }
    }

    pub fn integer(&self) -> Computed<&BigInt> {
        self.exact().filter(|value| value.is_integer()).map(Rational::numer).ok_or(ArithmeticError::NotWhole)
    }

    /// The value, or a fraction very near it.
    pub fn approximate(&self) -> Rational {
        match self {
            Number::Exact(value) => value.clone(),
            Number::Real(real) => real.middle(),
        }
    }

    fn real(&self) -> Real {
        match self {
            Number::Exact(value) => Real::of(value),
            Number::Real(real) => real.clone(),
        }
    }

    pub fn is_exact_zero(&self) -> bool {
        self.exact().is_some_and(Zero::is_zero)
    }

    pub fn compare(&self, other: &Number) -> Computed<Ordering> {
        match (self, other) {
            (Number::Exact(a), Number::Exact(b)) => Ok((a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))),
            _ => self.real().compare(&other.real()),
        }
    }

    pub fn sign(&self) -> Computed<Ordering> {
        self.compare(&Number::whole(0))
    }

    pub fn negated(&self) -> Number {
        match self {
            Number::Exact(value) => Number::Exact(-value),
            Number::Real(real) => Number::Real(real.negated()),
        }
    }

    pub fn abs(&self) -> Number {
        match self {
            Number::Exact(value) => Number::Exact(value.abs()),
            Number::Real(real) => Number::Real(real.abs()),
        }
    }

    /// A real that is a whole number to all its digits is taken for it, and its floor stays inexact.
    pub fn floor(&self) -> Computed<Number> {
        let Number::Real(real) = self else { return Ok(Number::Exact(self.approximate().floor())) };
        let nearest = real.middle().round();
        if real.radius() * whole(4) > whole(1) {
            return Err(ArithmeticError::TooClose);
        }
        Ok(match real.compare(&Real::of(&nearest))? {
            Ordering::Equal => Number::Real(Real::of(&nearest)),
            Ordering::Less => Number::Exact(nearest - whole(1)),
            Ordering::Greater => Number::Exact(nearest),
        })
    }

    pub fn through(&self, function: fn(&Real) -> Computed<Real>, budget: &Budget) -> Computed<Number> {
        budget.spend(FUNCTION_STEPS)?;
        function(&self.real()).map(Number::Real)
    }

    pub fn apply(&self, operator: Operator, other: &Number, budget: &Budget) -> Computed<Number> {
        if let (Number::Exact(a), Number::Exact(b)) = (self, other) {
            budget.spend(exact::cost(operator, a, b))?;
            match exact::apply(operator, a, b) {
                Err(ArithmeticError::Irrational) => {}
                result => return result.map(Number::Exact),
            }
        }
        budget.spend(OPERATION_STEPS)?;
        let (a, b) = (self.real(), other.real());
        Ok(Number::Real(match operator {
            Operator::Add => a.add(&b)?,
            Operator::Subtract => a.add(&b.negated())?,
            Operator::Multiply if self.is_exact_zero() || other.is_exact_zero() => {
                return Ok(Number::whole(0));
            }
            Operator::Multiply => a.multiply(&b)?,
            Operator::Divide => a.multiply(&b.reciprocal()?)?,
            Operator::Remainder => {
                let times = self.apply(Operator::Divide, other, budget)?.floor()?;
                a.add(&b.multiply(&times.real())?.negated())?
            }
            Operator::Power => return self.real_power(other, budget),
        }))
    }

    fn real_power(&self, exponent: &Number, budget: &Budget) -> Computed<Number> {
        match exponent.exact() {
            Some(two) if *two == whole(2) => return self.apply(Operator::Multiply, self, budget),
            Some(half) if *half == whole(2).recip() => return self.through(Real::sqrt, budget),
            _ => {}
        }
        match self.sign()? {
            Ordering::Greater => {
                let logarithm = self.through(Real::ln, budget)?;
                logarithm.apply(Operator::Multiply, exponent, budget)?.through(Real::exp, budget)
            }
            Ordering::Less => {
                let odd_root = exponent.exact().filter(|exponent| exponent.denom().is_odd());
                let is_negative = odd_root.ok_or(ArithmeticError::Undefined)?.numer().is_odd();
                let size = self.abs().real_power(exponent, budget)?;
                Ok(if is_negative { size.negated() } else { size })
            }
            Ordering::Equal if exponent.sign()?.is_le() => Err(ArithmeticError::Undefined),
            // Zero to all its digits, which a power of one or more only brings nearer.
            Ordering::Equal if self.is_exact_zero() || exponent.compare(&Number::whole(1))?.is_ge() => {
                Ok(self.clone())
            }
            Ordering::Equal => Err(ArithmeticError::TooClose),
        }
    }
}

/// The first digits of a value, with an exponent if it is far from 1.
fn leading_digits(value: &Rational) -> String {
    let power = exact::digits_before_point(value) - 1;
    if (-6..SHOWN_DIGITS).contains(&power) {
        let text = exact::fixed(value, (SHOWN_DIGITS - 1 - power) as usize);
        return if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.').into()
        } else {
            text
        };
    }
    format!("{} × 10^{power}", leading_digits(&(value * exact::power_of_ten(-power))))
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Number::Real(real) if real.sign().is_none() => write!(f, "0"),
            Number::Real(real) => {
                let digits = leading_digits(&real.middle());
                let is_all = exact::parse(&digits)
                    .is_some_and(|shown| self.compare(&Number::Exact(shown)) == Ok(Ordering::Equal));
                write!(f, "{}{digits}", if is_all { "" } else { "about " })
            }
            Number::Exact(value) if value.to_string().len() > MAX_SHOWN => {
                write!(f, "about {}", leading_digits(value))
            }
            Number::Exact(value) if exact::decimals_needed(value).is_some() => {
                write!(f, "{}", exact::plain(value))
            }
            Number::Exact(value) => write!(f, "{value}, about {}", exact::fixed(value, 6)),
        }
    }
}
