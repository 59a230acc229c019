//! A real number known to lie between two machine floats. It has some 15 digits, and is a thousand times as fast as
//! `Real`, which integrals and series need. Its functions are those of `libm`, which give the same bits on every machine.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use num_traits::ToPrimitive;

use super::Number;
use super::exact::{ArithmeticError, Computed};

/// Each operation widens its result by this share, which is more than it can have lost.
const ROUNDING: f64 = 4.5e-16;
/// Whole numbers below this are held exactly.
const EXACT_BELOW: f64 = 9e15;
/// An interval narrower than this share of its size is one number with its rounding.
const NARROW: f64 = 1e-7;

/// If both ends are the same infinity, it is that infinity. A value that overflows keeps one end finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl From<f64> for Interval {
    fn from(exact: f64) -> Interval {
        Interval { low: exact, high: exact }
    }
}

impl From<&Number> for Interval {
    fn from(number: &Number) -> Interval {
        let value = number.approximate().to_f64().unwrap_or(f64::MAX);
        if number.integer().is_ok() && value.abs() < EXACT_BELOW {
            value.into()
        } else {
            Interval::rounded(value, value)
        }
    }
}

impl Interval {
    pub const ZERO: Interval = Interval { low: 0.0, high: 0.0 };
    pub const ONE: Interval = Interval { low: 1.0, high: 1.0 };
    pub const ANY: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };

    /// The interval between two results that were rounded.
    pub fn rounded(low: f64, high: f64) -> Interval {
        let (low, high) = (low.min(f64::MAX), high.max(f64::MIN));
        Interval { low: low - low.abs() * ROUNDING, high: high + high.abs() * ROUNDING }
    }

    pub fn around(middle: f64, radius: f64) -> Interval {
        Interval::rounded(middle - radius, middle + radius)
    }

    pub fn middle(self) -> f64 {
        if self.low == self.high { self.low } else { self.low / 2.0 + self.high / 2.0 }
    }

    pub fn radius(self) -> f64 {
        if self.low == self.high { 0.0 } else { self.high / 2.0 - self.low / 2.0 }
    }

    pub fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_bounded(self) -> bool {
        self.size().is_finite()
    }

    pub fn is_infinity(self) -> bool {
        self.low == self.high && self.low.is_infinite()
    }

    pub fn is_narrow(self) -> bool {
        self.is_bounded() && self.radius() <= NARROW * self.size().max(1.0)
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The whole number that it is, to all its digits.
    pub fn whole(self) -> Option<f64> {
        Some(self.middle().round()).filter(|nearest| self.contains(*nearest) && self.radius() < 1e-6)
    }

    /// Its sign, where a narrow interval around zero is zero.
    pub fn sign(self) -> Computed<Ordering> {
        if !self.contains(0.0) {
            Ok(self.low.total_cmp(&0.0))
        } else if self.is_narrow() {
            Ok(Ordering::Equal)
        } else {
            Err(ArithmeticError::TooClose)
        }
    }

    fn is_whole_point(self) -> bool {
        self.low == self.high && self.low == (self.low as i64) as f64 && self.low.abs() < EXACT_BELOW
    }

    /// The result of adding or multiplying, which is exact for whole numbers that are not huge.
    fn result(self, other: Interval, low: f64, high: f64) -> Interval {
        if low == high && low.abs() < EXACT_BELOW && self.is_whole_point() && other.is_whole_point() {
            return low.into();
        }
        Interval::rounded(low, high)
    }

    pub fn negated(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }

    pub fn abs(self) -> Interval {
        let low = if self.contains(0.0) { 0.0 } else { self.low.abs().min(self.high.abs()) };
        Interval { low, high: self.size() }
    }

    /// ∞ − ∞ may be anything.
    pub fn plus(self, other: Interval) -> Interval {
        let (low, high) = (self.low + other.low, self.high + other.high);
        if low.is_nan() || high.is_nan() {
            Interval::ANY
        } else if self.is_infinity() || other.is_infinity() {
            Interval { low, high }
        } else {
            self.result(other, low, high)
        }
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(other.negated())
    }

    /// 0 · ∞ may be anything.
    pub fn times(self, other: Interval) -> Interval {
        let ends =
            [self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high];
        let (mut low, mut high) = (ends[0], ends[0]);
        for end in ends {
            if end.is_nan() {
                return Interval::ANY;
            }
            (low, high) = (low.min(end), high.max(end));
        }
        if self.is_infinity() || other.is_infinity() {
            Interval { low, high }
        } else {
            self.result(other, low, high)
        }
    }

    pub fn reciprocal(self) -> Computed<Interval> {
        if self == Interval::ZERO {
            Err(ArithmeticError::DivisionByZero)
        } else if self.contains(0.0) {
            Ok(Interval::ANY)
        } else {
            Ok(Interval::rounded(1.0 / self.high, 1.0 / self.low))
        }
    }

    pub fn over(self, divisor: Interval) -> Computed<Interval> {
        Ok(self.times(divisor.reciprocal()?))
    }

    /// Applies a function that never decreases.
    pub fn rising(self, function: impl Fn(f64) -> f64) -> Interval {
        let low = function(self.low);
        if self.is_infinity() && low.is_infinite() {
            return low.into();
        }
        Interval::rounded(low, if self.low == self.high { low } else { function(self.high) })
    }

    /// The part of it that is not negative. Rounding may have pushed a zero a little below.
    fn not_negative(self) -> Computed<Interval> {
        if self.high < 0.0 {
            Err(ArithmeticError::Undefined)
        } else {
            Ok(Interval { low: self.low.max(0.0), ..self })
        }
    }

    pub fn ln(self) -> Computed<Interval> {
        if self.high <= 0.0 {
            Err(ArithmeticError::Undefined)
        } else {
            Ok(self.not_negative()?.rising(libm::log))
        }
    }

    pub fn exp(self) -> Interval {
        self.rising(libm::exp)
    }

    /// An odd root takes a negative number too.
    pub fn root(self, index: u32) -> Computed<Interval> {
        Ok(match index {
            2 => self.not_negative()?.rising(libm::sqrt),
            3 => self.rising(libm::cbrt),
            _ if index % 2 == 1 && self.high < 0.0 => self.negated().root(index)?.negated(),
            _ => self.power(Interval::from(f64::from(index)).reciprocal()?)?,
        })
    }

    fn whole_power(self, exponent: f64) -> Computed<Interval> {
        if exponent < 0.0 {
            return self.whole_power(-exponent)?.reciprocal();
        } else if exponent == 0.0 && !self.is_bounded() {
            return Ok(Interval::ANY);
        }
        let base = if exponent % 2.0 == 0.0 { self.abs() } else { self };
        Ok(match exponent {
            2.0 => base.times(base),
            3.0 if !base.contains(0.0) => base.times(base).times(base),
            _ => base.rising(|base| libm::pow(base, exponent)),
        })
    }

    pub fn power(self, exponent: Interval) -> Computed<Interval> {
        if exponent.is_infinity() && self.abs().contains(1.0) {
            // 1^∞ may be anything.
            return Ok(Interval::ANY);
        } else if let Some(whole) = exponent.whole() {
            return self.whole_power(whole);
        } else if self == Interval::ZERO && exponent.low > 0.0 {
            return Ok(self);
        }
        Ok(self.ln()?.times(exponent).exp())
    }

    pub fn sin(self) -> Computed<Interval> {
        self.wave(libm::sin, FRAC_PI_2)
    }

    pub fn cos(self) -> Computed<Interval> {
        self.wave(libm::cos, 0.0)
    }

    /// Applies a sine or a cosine, which is 1 at `crest`.
    fn wave(self, function: fn(f64) -> f64, crest: f64) -> Computed<Interval> {
        if self.is_infinity() {
            return Err(ArithmeticError::Undefined);
        } else if self.radius() < 1e-6 {
            return Ok(Interval::around(function(self.middle()), self.radius() + self.size() * ROUNDING));
        }
        let passes = |angle: f64| angle + ((self.low - angle) / TAU).ceil() * TAU <= self.high;
        let (first, last) = (function(self.low), function(self.high));
        let low = if passes(crest + PI) { -1.0 } else { first.min(last) };
        Ok(Interval::rounded(low, if passes(crest) { 1.0 } else { first.max(last) }))
    }

    pub fn floor(self) -> Interval {
        self.whole().map_or(Interval { low: self.low.floor(), high: self.high.floor() }, Interval::from)
    }

    pub fn gamma(self) -> Computed<Interval> {
        /// Where Γ is least among the positive numbers.
        const LOWEST_AT: f64 = 1.461_632_144_968_362;
        if self.low <= 0.0 && self.low.ceil() <= self.high {
            return Err(ArithmeticError::Undefined);
        }
        let at = |value: f64| Interval::rounded(libm::tgamma(value), libm::tgamma(value));
        let mut values = at(self.low).hull(at(self.high));
        if self.contains(LOWEST_AT) || (self.low < 0.0 && !self.is_narrow()) {
            values = values.hull(Interval::ZERO);
        }
        // The library's Γ is good to a few more units of the last place than its other functions.
        Ok(values.times(Interval::around(1.0, 1e-14)))
    }

    /// The distribution function of the standard normal.
    pub fn normal(self) -> Interval {
        let values = self.rising(|z| libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0);
        values.times(Interval::around(1.0, 1e-13))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::number::budget::Budget;
    use crate::maths::number::exact::Rational;
    use crate::maths::number::real::Real;

    /// `Real` works to 120 digits with another library.
    #[test]
    fn a_function_of_an_interval_holds_its_value_at_every_point() {
        type Pair = (fn(Interval) -> Computed<Interval>, fn(&Real) -> Computed<Real>);
        let functions: [Pair; 5] = [
            (Interval::sin, Real::sin),
            (Interval::cos, Real::cos),
            (Interval::ln, Real::ln),
            (|x| x.root(2), Real::sqrt),
            (|x| Ok(x.exp()), Real::exp),
        ];
        let mut random = fastrand::Rng::with_seed(7);
        for (in_floats, exactly) in functions.repeat(20) {
            let (point, width) = (random.u32(1..40_000), [0.0, 1e-8, 0.5, 7.0][random.usize(..4)]);
            let low = f64::from(point) / 1024.0;
            let bounds = in_floats(Interval { low, high: low + width }).unwrap();
            let value =
                Number::Exact(Rational::new(point.into(), 1024.into())).through(exactly, &Budget::default());
            assert!(
                bounds.contains(value.unwrap().approximate().to_f64().unwrap()),
                "{low} {width} {bounds:?}"
            );
        }
    }
}
