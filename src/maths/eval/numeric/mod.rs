//! Evaluation in machine floats with error bounds, for what exact arithmetic cannot reach or would take long over.
//!
//! A method that cannot vouch for a value gives an error, so a slow limit or a narrow peak is never misjudged in silence.

mod asymptotic;
mod integrals;
mod limits;
pub mod program;
mod quadrature;
mod roots;
pub mod sampling;
mod scale;
pub mod solutions;
mod sums;

use std::cmp::Ordering;

use program::{Primitive, Program, Test};

use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::syntax::tree::Fold;

/// What it costs to visit a node.
const NODE_STEPS: u64 = 15;

pub struct Machine<'a> {
    /// The value of each variable, by its number.
    values: Vec<Interval>,
    budget: &'a Budget,
    /// Integrals start from a fine partition. That is slower, and serves as a second opinion.
    is_thorough: bool,
    /// How many integrals are being worked out around the current node.
    open_integrals: usize,
}

fn apply(primitive: Primitive, x: Interval) -> Computed<Interval> {
    match primitive {
        Primitive::Negative => Ok(x.negated()),
        Primitive::Reciprocal => x.reciprocal(),
        Primitive::Root(index) => x.root(index),
        Primitive::Exp => Ok(x.exp()),
        Primitive::Ln => x.ln(),
        Primitive::Sin => x.sin(),
        Primitive::Cos => x.cos(),
        Primitive::Atan => Ok(x.rising(libm::atan)),
        Primitive::Abs => Ok(x.abs()),
        Primitive::Floor => Ok(x.floor()),
        Primitive::Gamma => x.gamma(),
        Primitive::Normal => Ok(x.normal()),
    }
}

fn combine(fold: Fold, a: Interval, b: Interval) -> Interval {
    if fold == Fold::Sum { a.plus(b) } else { a.times(b) }
}

/// Whether a test passes, given how to find the sign of a difference.
fn passes(test: &Test, sign_of: &mut dyn FnMut(&Program) -> Computed<Ordering>) -> Computed<bool> {
    match test {
        Test::Sign(relation, difference) => {
            relation.admits(sign_of(difference)?).ok_or(ArithmeticError::Unknown)
        }
        Test::All(tests) | Test::Any(tests) => {
            let decisive = matches!(test, Test::Any(_));
            for test in tests {
                if passes(test, sign_of)? == decisive {
                    return Ok(decisive);
                }
            }
            Ok(!decisive)
        }
    }
}

impl<'a> Machine<'a> {
    pub fn new(values: &[f64], budget: &'a Budget, is_thorough: bool) -> Machine<'a> {
        Machine {
            values: values.iter().map(|&value| value.into()).collect(),
            budget,
            is_thorough,
            open_integrals: 0,
        }
    }

    /// A machine whose variables are known only to lie in some intervals.
    fn over(values: &[Interval], budget: &'a Budget) -> Machine<'a> {
        Machine { values: values.into(), budget, is_thorough: false, open_integrals: 0 }
    }

    fn value_at(&mut self, body: &Program, variable: usize, value: Interval) -> Computed<Interval> {
        self.values.resize(self.values.len().max(variable + 1), Interval::ANY);
        self.values[variable] = value;
        self.value(body)
    }

    pub fn passes(&mut self, test: &Test) -> Computed<bool> {
        passes(test, &mut |difference| self.value(difference)?.sign())
    }

    pub fn value(&mut self, program: &Program) -> Computed<Interval> {
        self.budget.spend(NODE_STEPS)?;
        match program {
            Program::Constant(value) => Ok(*value),
            Program::Variable(variable) => Ok(self.values[*variable]),
            Program::Fold(fold, terms) => {
                let Some((first, rest)) = terms.split_first() else {
                    return Ok(f64::from(*fold == Fold::Product).into());
                };
                let mut total = self.value(first)?;
                for term in rest {
                    total = combine(*fold, total, self.value(term)?);
                }
                Ok(total)
            }
            Program::Power(base, exponent) => self.value(base)?.power(self.value(exponent)?),
            Program::Primitive(primitive, argument) => apply(*primitive, self.value(argument)?),
            Program::Cases(branches) => {
                for (test, value) in branches {
                    if self.passes(test)? {
                        return self.value(value);
                    }
                }
                Err(ArithmeticError::Undefined)
            }
            Program::Integral(ranged) => {
                let bounds = [self.value(&ranged.from)?, self.value(&ranged.to)?];
                self.integral(ranged, bounds)
            }
            Program::Series(fold, ranged) => {
                let bounds = [self.value(&ranged.from)?, self.value(&ranged.to)?];
                self.series(*fold, ranged, bounds)
            }
            Program::Limit { variable, target, approach, body } => {
                let target = self.value(target)?;
                self.limit(body, *variable, target, *approach)
            }
        }
    }
}
