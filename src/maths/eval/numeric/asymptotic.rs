//! Arithmetic on asymptotic expansions: the first terms of a function of X as X tends to infinity, and a bound on the rest.
//!
//! A limit is read off the first term, so no finite value of X is ever taken for infinity.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_PI_2, TAU};

use super::program::Primitive;
use super::scale::{Scale, Term, collect};
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;

#[derive(Clone, Debug)]
pub struct Expansion {
    /// The greatest comes first.
    pub terms: Vec<Term>,
    /// What is left out is at most a multiple of this, which is below every term. With `None`, nothing is left out.
    pub rest: Option<Scale>,
    /// How many terms are kept.
    length: usize,
}

/// An expansion, parted by how its terms behave.
struct Parts {
    growing: Vec<Term>,
    constant: Interval,
    vanishing: Expansion,
}

fn greater(a: Option<Scale>, b: Option<Scale>) -> Option<Scale> {
    a.into_iter().chain(b).max_by(Scale::compare)
}

fn fraction(above: f64, below: f64) -> Interval {
    Interval::rounded(above / below, above / below)
}

fn inverse_factorial(number: usize) -> Interval {
    (2..=number).fold(Interval::ONE, |product, factor| product.times(fraction(1.0, factor as f64)))
}

/// The sign of the k-th term of an alternating series.
fn alternating(k: usize) -> f64 {
    if k.is_multiple_of(2) { 1.0 } else { -1.0 }
}

impl Expansion {
    pub fn new(terms: impl IntoIterator<Item = Term>, mut rest: Option<Scale>, length: usize) -> Expansion {
        let mut terms = collect(terms);
        terms.retain(|term| rest.as_ref().is_none_or(|rest| term.scale.compare(rest).is_gt()));
        if terms.len() > length {
            rest = terms.drain(length..).next().map(|term| term.scale);
        }
        Expansion { terms, rest, length }
    }

    fn of_term(&self, coefficient: Interval, scale: Scale) -> Expansion {
        Expansion::new([Term { coefficient, scale }], None, self.length)
    }

    pub fn constant(&self, value: Interval) -> Expansion {
        self.of_term(value, Scale::default())
    }

    /// A function of which only a bound is known, such as sin X.
    pub fn bounded_by(&self, scale: Scale) -> Expansion {
        Expansion::new([], Some(scale), self.length)
    }

    /// A bound on the whole. It is `None` for zero.
    pub fn bound(&self) -> Option<Scale> {
        self.terms.first().map(|first| first.scale.clone()).or(self.rest.clone())
    }

    fn first(&self) -> Computed<&Term> {
        let error =
            if self.rest.is_some() { ArithmeticError::TooClose } else { ArithmeticError::DivisionByZero };
        self.terms.first().ok_or(error)
    }

    /// Its sign for every large X.
    pub fn sign(&self) -> Computed<Ordering> {
        if self.bound().is_none() { Ok(Ordering::Equal) } else { self.first()?.coefficient.sign() }
    }

    pub fn limit(&self) -> Computed<Interval> {
        match self.bound().map(|bound| bound.trend()) {
            None | Some(Ordering::Less) => Ok(Interval::ZERO),
            Some(Ordering::Equal) => Ok(self.first()?.coefficient),
            Some(Ordering::Greater) => Ok(self.first()?.coefficient.times(f64::INFINITY.into())),
        }
    }

    pub fn plus(&self, other: &Expansion) -> Expansion {
        let rest = greater(self.rest.clone(), other.rest.clone());
        Expansion::new(self.terms.iter().chain(&other.terms).cloned(), rest, self.length)
    }

    pub fn times(&self, other: &Expansion) -> Expansion {
        let left_out = |a: &Expansion, b: &Expansion| Some(a.rest.as_ref()?.times(&b.bound()?));
        let products = self.terms.iter().flat_map(|own| other.terms.iter().map(|term| own.times(term)));
        Expansion::new(products, greater(left_out(self, other), left_out(other, self)), self.length)
    }

    fn scaled(&self, factor: Interval) -> Expansion {
        self.times(&self.constant(factor))
    }

    fn shifted(&self, value: Interval) -> Expansion {
        self.plus(&self.constant(value))
    }

    /// It fails if not even the constant term is known.
    fn parts(&self) -> Computed<Parts> {
        if self.rest.as_ref().is_some_and(|rest| rest.trend().is_ge()) {
            return Err(ArithmeticError::TooClose);
        }
        let those =
            |trend: Ordering| self.terms.iter().filter(move |term| term.scale.trend() == trend).cloned();
        Ok(Parts {
            growing: those(Ordering::Greater).collect(),
            constant: those(Ordering::Equal).next().map_or(Interval::ZERO, |term| term.coefficient),
            vanishing: Expansion::new(those(Ordering::Less), self.rest.clone(), self.length),
        })
    }

    /// Puts it, which tends to zero, into the power series that has these coefficients.
    fn in_series(&self, coefficient: impl Fn(usize) -> Interval) -> Expansion {
        let (mut sum, mut power) = (self.constant(coefficient(0)), self.clone());
        for k in 1..=self.length {
            sum = sum.plus(&power.scaled(coefficient(k)));
            power = power.times(self);
        }
        Expansion::new(sum.terms, greater(sum.rest, power.bound()), self.length)
    }

    /// Writes it as first · (1 + ε), and gives the first term and ε.
    fn factored(&self) -> Computed<(&Term, Expansion)> {
        let first = self.first()?;
        let others = Expansion::new(self.terms[1..].iter().cloned(), self.rest.clone(), self.length);
        Ok((first, others.times(&self.of_term(first.coefficient.reciprocal()?, first.scale.reciprocal()))))
    }

    fn raised_to(&self, power: Interval) -> Computed<Expansion> {
        if let Some(times @ 0.0..=4.0) = power.whole() {
            return Ok(
                (0..times as usize).fold(self.constant(Interval::ONE), |product, _| product.times(self))
            );
        } else if self.terms.is_empty() && power.low > 0.0 {
            return Ok(Expansion::new([], self.rest.as_ref().map(|rest| rest.raised_to(power)), self.length));
        }
        let (first, small) = self.factored()?;
        let factor = |j: usize| power.minus((j as f64).into());
        let binomial = |k: usize| (0..k).map(factor).fold(inverse_factorial(k), Interval::times);
        Ok(small
            .in_series(binomial)
            .times(&self.of_term(first.coefficient.power(power)?, first.scale.raised_to(power))))
    }

    pub fn power(&self, exponent: &Expansion) -> Computed<Expansion> {
        let is_constant =
            exponent.rest.is_none() && exponent.terms.iter().all(|term| term.scale.trend().is_eq());
        if is_constant {
            return self.raised_to(exponent.limit()?);
        }
        match self.sign()? {
            Ordering::Equal if exponent.sign()?.is_gt() => Ok(self.clone()),
            // In a sequence, (−1)^n changes its sign for ever.
            Ordering::Less => {
                let size = self.scaled((-1.0).into()).power(exponent)?;
                Ok(Expansion::new([], size.bound(), self.length))
            }
            _ => self.ln()?.times(exponent).exp(),
        }
    }

    fn exp(&self) -> Computed<Expansion> {
        if self.rest.as_ref().is_some_and(|rest| rest.trend().is_eq()) {
            return Ok(self.bounded_by(Scale::exp(&self.terms)));
        }
        let Parts { growing, constant, vanishing } = self.parts()?;
        let factor = constant.exp();
        if !factor.is_bounded() || factor.contains(0.0) {
            return Err(ArithmeticError::TooLarge);
        }
        Ok(vanishing.in_series(inverse_factorial).times(&self.of_term(factor, Scale::exp(&growing))))
    }

    fn ln(&self) -> Computed<Expansion> {
        let (first, small) = self.factored()?;
        let of_scale = Expansion::new(first.scale.ln().ok_or(ArithmeticError::TooLarge)?, None, self.length);
        let of_coefficient = first.coefficient.ln()?;
        let coefficient =
            |k: usize| if k == 0 { of_coefficient } else { fraction(-alternating(k), k as f64) };
        Ok(small.in_series(coefficient).plus(&of_scale))
    }

    /// The sine, or after one quarter of a turn, the cosine.
    fn sine(&self, quarters: usize) -> Computed<Expansion> {
        let Some(parts) = self.parts().ok().filter(|parts| parts.growing.is_empty()) else {
            return Ok(self.bounded_by(Scale::default()));
        };
        let (sine, cosine) = (parts.constant.sin()?, parts.constant.cos()?);
        let derivatives = [sine, cosine, sine.negated(), cosine.negated()];
        Ok(parts.vanishing.in_series(|k| derivatives[(k + quarters) % 4].times(inverse_factorial(k))))
    }

    fn atan(&self) -> Computed<Expansion> {
        let coefficient =
            |k: usize| if k % 2 == 1 { fraction(alternating(k / 2), k as f64) } else { Interval::ZERO };
        let limit = self.limit()?;
        if limit.is_infinity() {
            let inverse = self.raised_to((-1.0).into())?.scaled((-1.0).into());
            return Ok(inverse.in_series(coefficient).shifted(fraction(FRAC_PI_2, limit.low.signum())));
        }
        // arctg x = arctg c + arctg((x − c)/(1 + cx)).
        let divisor = self.scaled(limit).shifted(Interval::ONE).raised_to((-1.0).into())?;
        Ok(self.parts()?.vanishing.times(&divisor).in_series(coefficient).shifted(limit.rising(libm::atan)))
    }

    fn floor(&self) -> Computed<Expansion> {
        let limit = self.limit()?;
        if limit.is_infinity() {
            return Ok(self.plus(&self.bounded_by(Scale::default())));
        }
        let is_just_below = limit.whole().is_some() && self.parts()?.vanishing.sign()?.is_lt();
        Ok(self.constant(limit.floor().minus(f64::from(is_just_below).into())))
    }

    /// For a function of which only the value at the limit is known, and that it is smooth there.
    fn near(&self, value: Interval) -> Computed<Expansion> {
        Ok(Expansion::new([], self.parts()?.vanishing.bound(), self.length).shifted(value))
    }

    /// At infinity this is Stirling's formula.
    fn gamma(&self) -> Computed<Expansion> {
        let limit = self.limit()?;
        if limit.low != f64::INFINITY {
            return self.near(limit.gamma()?);
        }
        let inverse = self.raised_to((-1.0).into())?;
        let leading = self.shifted((-0.5).into()).times(&self.ln()?).plus(&self.scaled((-1.0).into()));
        let correction = inverse.scaled(fraction(1.0, 12.0)).shifted(fraction(libm::log(TAU), 2.0));
        let left_out = Expansion::new([], inverse.raised_to(3.0.into())?.bound(), self.length);
        leading.plus(&correction).plus(&left_out).exp()
    }

    pub fn through(&self, primitive: Primitive) -> Computed<Expansion> {
        let is_negative = self.terms.first().is_some_and(|first| !first.is_positive());
        let negated = |expansion: &Expansion| expansion.scaled((-1.0).into());
        match primitive {
            Primitive::Negative => Ok(negated(self)),
            Primitive::Reciprocal => self.raised_to((-1.0).into()),
            Primitive::Root(index) if is_negative && index % 2 == 1 => {
                Ok(negated(&negated(self).through(primitive)?))
            }
            Primitive::Root(index) => self.raised_to(fraction(1.0, index.into())),
            Primitive::Exp => self.exp(),
            Primitive::Ln => self.ln(),
            Primitive::Sin => self.sine(0),
            Primitive::Cos => self.sine(1),
            Primitive::Atan => self.atan(),
            Primitive::Abs => Ok(if is_negative { negated(self) } else { self.clone() }),
            Primitive::Floor => self.floor(),
            Primitive::Gamma => self.gamma(),
            Primitive::Normal if self.limit()?.is_infinity() => {
                Ok(self.bounded_by(self.first()?.scale.reciprocal()).shifted(self.limit()?.normal()))
            }
            Primitive::Normal => self.near(self.limit()?.normal()),
        }
    }
}
