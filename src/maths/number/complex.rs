//! Complex numbers. A real one costs no more than it would alone.

use std::fmt;

use num_traits::{Signed, ToPrimitive};

use super::Number;
use super::budget::Budget;
use super::exact::{self, ArithmeticError, Computed, Operator};
use super::real::Real;

#[derive(Clone, Debug, PartialEq)]
pub struct Complex {
    pub re: Number,
    /// The imaginary part, unless it is exactly zero.
    im: Option<Box<Number>>,
}

impl From<Number> for Complex {
    fn from(re: Number) -> Complex {
        Complex { re, im: None }
    }
}

impl Complex {
    pub fn new(re: Number, im: Number) -> Complex {
        Complex { re, im: if im.is_exact_zero() { None } else { Some(Box::new(im)) } }
    }

    pub fn im(&self) -> Number {
        self.im.as_deref().cloned().unwrap_or(Number::whole(0))
    }

    pub fn real(&self) -> Computed<&Number> {
        match &self.im {
            Some(im) if im.sign()?.is_ne() => Err(ArithmeticError::Undefined),
            _ => Ok(&self.re),
        }
    }

    pub fn is_exact(&self) -> bool {
        self.re.exact().is_some() && self.im.as_ref().is_none_or(|im| im.exact().is_some())
    }

    pub fn equals(&self, other: &Complex) -> Computed<bool> {
        Ok(self.re.compare(&other.re)?.is_eq() && self.im().compare(&other.im())?.is_eq())
    }

    pub fn negated(&self) -> Complex {
        Complex { re: self.re.negated(), ..self.conjugate() }
    }

    pub fn conjugate(&self) -> Complex {
        Complex { re: self.re.clone(), im: self.im.as_ref().map(|im| Box::new(im.negated())) }
    }

    fn squared_size(&self, budget: &Budget) -> Computed<Number> {
        Ok(self.apply(Operator::Multiply, &self.conjugate(), budget)?.re)
    }

    pub fn abs(&self, budget: &Budget) -> Computed<Number> {
        if self.im.is_none() {
            return Ok(self.re.abs());
        }
        self.squared_size(budget)?.apply(Operator::Power, &Number::Exact(exact::whole(2).recip()), budget)
    }

    pub fn exp(&self, budget: &Budget) -> Computed<Complex> {
        let size = Complex::from(self.re.through(Real::exp, budget)?);
        let Some(angle) = &self.im else { return Ok(size) };
        let turn = Complex::new(angle.through(Real::cos, budget)?, angle.through(Real::sin, budget)?);
        size.apply(Operator::Multiply, &turn, budget)
    }

    pub fn apply(&self, operator: Operator, other: &Complex, budget: &Budget) -> Computed<Complex> {
        if self.im.is_none() && other.im.is_none() {
            return self.re.apply(operator, &other.re, budget).map(Complex::from);
        }
        let (a, b, c, d) = (&self.re, &self.im(), &other.re, &other.im());
        let times = |x: &Number, y: &Number| x.apply(Operator::Multiply, y, budget);
        match operator {
            Operator::Add | Operator::Subtract => {
                Ok(Complex::new(a.apply(operator, c, budget)?, b.apply(operator, d, budget)?))
            }
            Operator::Multiply => Ok(Complex::new(
                times(a, c)?.apply(Operator::Subtract, &times(b, d)?, budget)?,
                times(a, d)?.apply(Operator::Add, &times(b, c)?, budget)?,
            )),
            Operator::Divide => {
                let (above, below) = (
                    self.apply(Operator::Multiply, &other.conjugate(), budget)?,
                    other.squared_size(budget)?,
                );
                Ok(Complex::new(
                    above.re.apply(operator, &below, budget)?,
                    above.im().apply(operator, &below, budget)?,
                ))
            }
            Operator::Remainder => Err(ArithmeticError::Undefined),
            Operator::Power => self.power(other, budget),
        }
    }

    /// A power is defined only where it has one value: for a whole exponent, or a positive base.
    fn power(&self, exponent: &Complex, budget: &Budget) -> Computed<Complex> {
        let Ok(times) = exponent.real().and_then(Number::integer) else {
            let logarithm = Complex::from(self.real()?.through(Real::ln, budget)?);
            return logarithm.apply(Operator::Multiply, exponent, budget)?.exp(budget);
        };
        let one = Complex::from(Number::whole(1));
        let multiply = |a: &Complex, b: &Complex| a.apply(Operator::Multiply, b, budget);
        let power = repeated(
            self,
            one.clone(),
            times.magnitude().to_u64().ok_or(ArithmeticError::TooLarge)?,
            multiply,
        )?;
        if times.is_negative() { one.apply(Operator::Divide, &power, budget) } else { Ok(power) }
    }
}

/// A power, by squaring.
pub fn repeated<T>(base: &T, one: T, times: u64, multiply: impl Fn(&T, &T) -> Computed<T>) -> Computed<T> {
    let mut power = one;
    for bit in (0..u64::BITS - times.leading_zeros()).rev() {
        power = multiply(&power, &power)?;
        if times >> bit & 1 == 1 {
            power = multiply(&power, base)?;
        }
    }
    Ok(power)
}

/// Writes a number without the approximate value that follows a fraction in a message.
pub fn briefly(number: &Number) -> String {
    let text = number.to_string();
    text.split(", about").next().unwrap_or_default().into()
}

impl fmt::Display for Complex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Ok(real) = self.real() {
            return real.fmt(f);
        }
        let sign = if self.im().approximate().is_negative() { '-' } else { '+' };
        write!(f, "{} {sign} {} i", briefly(&self.re), briefly(&self.im().abs()))
    }
}
