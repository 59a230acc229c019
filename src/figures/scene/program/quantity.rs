//! A number that stays exact through the square roots and the angles of school geometry.

use std::cmp::Ordering;

use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Operation;
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{self, ArithmeticError, Computed, Operator, Rational, whole};
use crate::maths::number::real::Real;

/// A higher power of a root or of π is worked out as a real.
const MAX_EXACT_POWER: i32 = 64;

#[derive(Clone, Debug)]
pub enum Quantity {
    /// `factor · √radicand · π^pi`. The radicand is 1 or no square, so that a ratio of lengths can be a fraction again.
    Exact {
        factor: Rational,
        radicand: Rational,
        pi: i32,
    },
    Real(Real),
}

impl From<Rational> for Quantity {
    fn from(factor: Rational) -> Quantity {
        Quantity::Exact { factor, radicand: whole(1), pi: 0 }
    }
}

impl From<Number> for Quantity {
    fn from(number: Number) -> Quantity {
        match number {
            Number::Exact(value) => value.into(),
            Number::Real(real) => Quantity::Real(real),
        }
    }
}

fn ratio(above: i32, below: i32) -> Rational {
    Rational::new(above.into(), below.into())
}

fn exactly(operator: Operator, a: &Rational, b: &Rational, budget: &Budget) -> Computed<Rational> {
    budget.spend(exact::cost(operator, a, b))?;
    exact::apply(operator, a, b)
}

fn square_root(value: &Rational) -> Option<Rational> {
    exact::apply(Operator::Power, value, &ratio(1, 2)).ok()
}

impl Quantity {
    fn new(factor: Rational, radicand: Rational, pi: i32) -> Quantity {
        if factor.is_zero() || radicand.is_zero() {
            return whole(0).into();
        }
        match Some(&radicand).filter(|radicand| !radicand.is_one()).and_then(square_root) {
            Some(root) => Quantity::Exact { factor: factor * root, radicand: whole(1), pi },
            None => Quantity::Exact { factor, radicand, pi },
        }
    }

    pub fn pi() -> Quantity {
        Quantity::new(whole(1), whole(1), 1)
    }

    pub fn is_exact(&self) -> bool {
        matches!(self, Quantity::Exact { .. })
    }

    fn multiple_of_pi_to(&self, power: i32) -> Option<&Rational> {
        match self {
            Quantity::Exact { factor, radicand, pi }
                if radicand.is_one() && (*pi == power || factor.is_zero()) =>
            {
                Some(factor)
            }
            _ => None,
        }
    }

    pub fn fraction(&self) -> Option<&Rational> {
        self.multiple_of_pi_to(0)
    }

    /// The fraction that π is multiplied by to give it.
    pub fn half_turns(&self) -> Option<&Rational> {
        self.multiple_of_pi_to(1)
    }

    /// Gives NaN for a value that is too large for a float.
    pub fn float(&self) -> f64 {
        let float = |value: &Rational| value.to_f64().unwrap_or(f64::NAN);
        let value = match self {
            Quantity::Exact { factor, radicand, pi } => {
                float(factor) * float(radicand).sqrt() * libm::pow(std::f64::consts::PI, f64::from(*pi))
            }
            Quantity::Real(real) => float(&real.middle()),
        };
        if value.is_finite() { value } else { f64::NAN }
    }

    pub fn number(&self, budget: &Budget) -> Computed<Number> {
        let (factor, radicand, pi) = match self {
            Quantity::Exact { factor, radicand, pi } => (factor, radicand, *pi),
            Quantity::Real(real) => return Ok(Number::Real(real.clone())),
        };
        let mut number = Number::Exact(factor.clone());
        if !radicand.is_one() {
            let root = Number::Exact(radicand.clone()).through(Real::sqrt, budget)?;
            number = number.apply(Operator::Multiply, &root, budget)?;
        }
        for _ in 0..pi.abs() {
            let operator = if pi > 0 { Operator::Multiply } else { Operator::Divide };
            number = number.apply(operator, &Number::Real(Real::pi()), budget)?;
        }
        Ok(number)
    }

    pub fn negated(&self) -> Quantity {
        match self {
            Quantity::Exact { factor, radicand, pi } => {
                Quantity::Exact { factor: -factor, radicand: radicand.clone(), pi: *pi }
            }
            Quantity::Real(real) => Quantity::Real(real.negated()),
        }
    }

    pub fn abs(&self) -> Quantity {
        match self {
            Quantity::Exact { factor, .. } if factor.is_negative() => self.negated(),
            Quantity::Exact { .. } => self.clone(),
            Quantity::Real(real) => Quantity::Real(real.abs()),
        }
    }

    /// Gives `None` where the result has no exact form.
    fn exactly_combined(
        &self,
        operator: Operator,
        other: &Quantity,
        budget: &Budget,
    ) -> Computed<Option<Quantity>> {
        let (
            Quantity::Exact { factor, radicand, pi },
            Quantity::Exact { factor: other_factor, radicand: other_radicand, pi: other_pi },
        ) = (self, other)
        else {
            return Ok(None);
        };
        let combined = |a: &Rational, b: &Rational| exactly(operator, a, b, budget);
        Ok(match operator {
            Operator::Multiply | Operator::Divide => {
                let pi = if operator == Operator::Multiply { pi + other_pi } else { pi - other_pi };
                let radicand = if other_radicand.is_one() {
                    radicand.clone()
                } else {
                    combined(radicand, other_radicand)?
                };
                let factor = combined(factor, other_factor)?;
                (pi.abs() <= MAX_EXACT_POWER).then(|| Quantity::new(factor, radicand, pi))
            }
            Operator::Add | Operator::Subtract => {
                let (other_factor, radicand, pi) = if factor.is_zero() {
                    (other_factor.clone(), other_radicand, other_pi)
                } else if other_factor.is_zero() || (pi == other_pi && radicand == other_radicand) {
                    (other_factor.clone(), radicand, pi)
                } else if pi == other_pi
                    && let Some(root) =
                        square_root(&exactly(Operator::Divide, other_radicand, radicand, budget)?)
                {
                    (other_factor * root, radicand, pi)
                } else {
                    return Ok(None);
                };
                Some(Quantity::new(combined(factor, &other_factor)?, radicand.clone(), *pi))
            }
            _ => match other.fraction().filter(|power| power.is_integer()).and_then(ToPrimitive::to_i32) {
                Some(power)
                    if self.fraction().is_none()
                        && power.saturating_mul(*pi.max(&-pi).max(&1)).unsigned_abs()
                            <= MAX_EXACT_POWER as u32 =>
                {
                    Some(Quantity::new(
                        combined(factor, other_factor)?,
                        combined(radicand, other_factor)?,
                        pi * power,
                    ))
                }
                _ if other.fraction() == Some(&ratio(1, 2)) => Some(self.sqrt(budget)?),
                // The first term of a power series is 1 at every x.
                Some(0) => Some(whole(1).into()),
                _ => None,
            },
        })
    }

    /// Adds, subtracts, multiplies, divides or raises.
    pub fn combined(&self, operation: Operation, other: &Quantity, budget: &Budget) -> Computed<Quantity> {
        let operator = match operation {
            Operation::Add => Operator::Add,
            Operation::Subtract => Operator::Subtract,
            Operation::Multiply => Operator::Multiply,
            Operation::Divide => Operator::Divide,
            _ => Operator::Power,
        };
        match self.exactly_combined(operator, other, budget)? {
            Some(result) => Ok(result),
            None => Ok(self.number(budget)?.apply(operator, &other.number(budget)?, budget)?.into()),
        }
    }

    pub fn sqrt(&self, budget: &Budget) -> Computed<Quantity> {
        match self.fraction() {
            Some(value) if value.is_negative() => Err(ArithmeticError::Undefined),
            Some(value) => {
                budget.spend(exact::cost(Operator::Power, value, &ratio(1, 2)))?;
                Ok(Quantity::new(whole(1), value.clone(), 0))
            }
            None => self.through(Real::sqrt, budget),
        }
    }

    fn through(&self, function: fn(&Real) -> Computed<Real>, budget: &Budget) -> Computed<Quantity> {
        Ok(self.number(budget)?.through(function, budget)?.into())
    }

    pub fn exp(&self, budget: &Budget) -> Computed<Quantity> {
        if self.fraction().is_some_and(Zero::is_zero) {
            Ok(whole(1).into())
        } else {
            self.through(Real::exp, budget)
        }
    }

    pub fn ln(&self, budget: &Budget) -> Computed<Quantity> {
        if self.fraction().is_some_and(One::is_one) {
            Ok(whole(0).into())
        } else {
            self.through(Real::ln, budget)
        }
    }

    /// The sine of so many half turns, at the multiples of 30° and 45°.
    fn exact_sine(half_turns: &Rational) -> Option<Quantity> {
        let degrees = exact::apply(Operator::Remainder, &(half_turns * whole(180)), &whole(360)).ok()?;
        let degrees = Some(degrees).filter(Rational::is_integer)?.to_i32()?;
        let acute = (degrees % 180).min(180 - degrees % 180);
        let quarters = [0, 30, 45, 60, 90].iter().position(|&known| known == acute)?;
        Some(Quantity::new(ratio(if degrees < 180 { 1 } else { -1 }, 2), whole(quarters), 0))
    }

    pub fn sin(&self, budget: &Budget) -> Computed<Quantity> {
        match self.half_turns().and_then(Quantity::exact_sine) {
            Some(sine) => Ok(sine),
            None => self.through(Real::sin, budget),
        }
    }

    pub fn cos(&self, budget: &Budget) -> Computed<Quantity> {
        match self.half_turns().and_then(|turns| Quantity::exact_sine(&(turns + ratio(1, 2)))) {
            Some(cosine) => Ok(cosine),
            None => self.through(Real::cos, budget),
        }
    }

    pub fn atan(&self, budget: &Budget) -> Computed<Quantity> {
        if let Quantity::Exact { factor, radicand, pi: 0 } = self {
            let square = factor * factor * radicand;
            let known = [(whole(0), 0), (ratio(1, 3), 30), (whole(1), 45), (whole(3), 60)];
            if let Some((_, degrees)) = known.into_iter().find(|known| known.0 == square) {
                return Ok(Quantity::new(ratio(degrees, 180) * factor.signum(), whole(1), 1));
            }
        }
        self.through(Real::atan, budget)
    }

    /// Also says whether the order is certain, as it is not between reals that only agree to all their digits.
    pub fn compare(&self, other: &Quantity, budget: &Budget) -> Computed<(Ordering, bool)> {
        if let Some(Quantity::Exact { factor, .. }) =
            self.exactly_combined(Operator::Subtract, other, budget)?
        {
            return Ok((factor.cmp(&whole(0)), true));
        }
        let order = self.number(budget)?.compare(&other.number(budget)?)?;
        Ok((order, order.is_ne()))
    }
}
