//! Limits, by the asymptotic expansion of their body.

use super::asymptotic::Expansion;
use super::program::{Program, Ranged};
use super::scale::{Scale, Term};
use super::{Machine, passes};
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::syntax::tree::{Approach, Fold};

/// How many terms are kept. More are tried when the first ones all cancel.
const LENGTHS: [usize; 3] = [3, 8, 16];

/// The variable that moves, and what it is in terms of X.
struct Motion {
    variable: usize,
    expansion: Expansion,
    steps_a_node: u64,
}

impl Machine<'_> {
    /// The value of an integral or a sum whose bounds alone move, at the limits of those bounds.
    fn at_final_bounds(&mut self, binder: &Program, ranged: &Ranged, motion: &Motion) -> Computed<Interval> {
        if ranged.body.reads(motion.variable) {
            return Err(ArithmeticError::NoConvergence);
        }
        let bounds = [self.expand(&ranged.from, motion)?.limit()?, self.expand(&ranged.to, motion)?.limit()?];
        match binder {
            Program::Series(fold, _) => self.series(*fold, ranged, bounds),
            _ => self.integral(ranged, bounds),
        }
    }

    fn expand(&mut self, program: &Program, motion: &Motion) -> Computed<Expansion> {
        self.budget.spend(motion.steps_a_node)?;
        let moving = &motion.expansion;
        if !program.reads(motion.variable) {
            let value = self.value(program)?;
            return if value.is_narrow() {
                Ok(moving.constant(value))
            } else {
                Err(ArithmeticError::NoConvergence)
            };
        }
        match program {
            Program::Variable(_) => Ok(moving.clone()),
            Program::Fold(fold, terms) => {
                let mut total = moving.constant(f64::from(*fold == Fold::Product).into());
                for term in terms {
                    let term = self.expand(term, motion)?;
                    total = if *fold == Fold::Sum { total.plus(&term) } else { total.times(&term) };
                }
                Ok(total)
            }
            Program::Power(base, exponent) => {
                self.expand(base, motion)?.power(&self.expand(exponent, motion)?)
            }
            Program::Primitive(primitive, argument) => self.expand(argument, motion)?.through(*primitive),
            Program::Cases(branches) => {
                for (test, value) in branches {
                    if passes(test, &mut |difference| self.expand(difference, motion)?.sign())? {
                        return self.expand(value, motion);
                    }
                }
                Err(ArithmeticError::Undefined)
            }
            Program::Integral(ranged) | Program::Series(_, ranged) => {
                let value = self.at_final_bounds(program, ranged, motion)?;
                if value.is_infinity() {
                    return Err(ArithmeticError::TooLarge);
                }
                Ok(moving.constant(value).plus(&moving.bounded_by(Scale::vanishing())))
            }
            Program::Constant(_) | Program::Limit { .. } => Err(ArithmeticError::NoConvergence),
        }
    }

    /// Reads something off the expansion of a body as its variable tends to a target, from above or from below.
    pub(super) fn near_target<T>(
        &mut self,
        (body, variable): (&Program, usize),
        (target, is_from_above): (Interval, bool),
        read: impl Fn(&Expansion) -> Computed<T>,
    ) -> Computed<T> {
        for length in LENGTHS {
            match self
                .expand(body, &Motion::towards(variable, target, is_from_above, length))
                .and_then(|found| read(&found))
            {
                Err(ArithmeticError::TooClose) => {}
                other => return other,
            }
        }
        Err(ArithmeticError::NoConvergence)
    }

    fn one_sided_limit(
        &mut self,
        body: &Program,
        variable: usize,
        target: Interval,
        is_from_above: bool,
    ) -> Computed<Interval> {
        // An integral or a sum that grows without bound has no expansion, but a multiple of one has a limit.
        if let Program::Fold(Fold::Product, factors) = body
            && let Some((last, constants)) = factors.split_last()
            && body.has_binder()
            && !constants.iter().any(|factor| factor.reads(variable))
        {
            let constant = self.value(&Program::Fold(Fold::Product, constants.into()))?;
            return Ok(constant.times(self.one_sided_limit(last, variable, target, is_from_above)?));
        } else if let Program::Integral(ranged) | Program::Series(_, ranged) = body {
            return self.at_final_bounds(
                body,
                ranged,
                &Motion::towards(variable, target, is_from_above, LENGTHS[0]),
            );
        }
        self.near_target((body, variable), (target, is_from_above), Expansion::limit)
    }

    pub(super) fn limit(
        &mut self,
        body: &Program,
        variable: usize,
        target: Interval,
        approach: Approach,
    ) -> Computed<Interval> {
        if !target.is_narrow() && !target.is_infinity() {
            return Err(ArithmeticError::Undefined);
        } else if approach != Approach::Both || target.is_infinity() {
            return self.one_sided_limit(body, variable, target, approach == Approach::Right);
        }
        match [true, false].map(|is_from_above| self.one_sided_limit(body, variable, target, is_from_above)) {
            [Ok(right), Ok(left)]
                if right == left || right.minus(left).sign().is_ok_and(|sign| sign.is_eq()) =>
            {
                Ok(right.hull(left))
            }
            // Books differ on whether 1/x tends to ∞, and a limit that does not exist has no other value to give.
            [Ok(_), Ok(_)] => Err(ArithmeticError::NoConvergence),
            // At the edge of a domain, as for x ln x at 0, there is only one side.
            [only, Err(ArithmeticError::Undefined)] | [Err(ArithmeticError::Undefined), only] => only,
            [Err(error), _] | [_, Err(error)] => Err(error),
        }
    }
}

impl Motion {
    /// The variable is ±X towards an infinity, and c ± 1/X towards a number c.
    fn towards(variable: usize, target: Interval, is_from_above: bool, length: usize) -> Motion {
        let term = |coefficient: Interval, power| Term { coefficient, scale: Scale::power_of_x(power) };
        let terms = if target.is_infinity() {
            vec![term(target.low.signum().into(), 1.0)]
        } else {
            vec![term(target, 0.0), term(if is_from_above { 1.0 } else { -1.0 }.into(), -1.0)]
        };
        Motion {
            variable,
            expansion: Expansion::new(terms, None, length),
            steps_a_node: 200 * length.pow(3) as u64,
        }
    }
}
