//! Finite and endless sums. The expansion of the term says whether one converges, and which method suits it.

use super::program::Ranged;
use super::{Machine, combine};
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::syntax::tree::Fold;

/// A series whose terms decay geometrically is added up until they are negligible, for at most so many.
const MAX_DIRECT_TERMS: usize = 2_000;
/// The other methods estimate the sum after this many terms and after twice as many, and the two must agree.
const HEAD_TERMS: usize = 48;
const AVERAGED_SUMS: usize = 20;

/// The value that two estimates agree on.
fn agreed(first: Interval, second: Interval) -> Computed<Interval> {
    let both = Interval::around(second.middle(), first.hull(second).radius() * 2.0);
    if both.is_narrow() { Ok(both) } else { Err(ArithmeticError::NoConvergence) }
}

/// Euler's acceleration of an alternating series: neighbouring partial sums are averaged, again and again.
fn averaged(partial_sums: &[Interval]) -> Interval {
    let mut sums = partial_sums[partial_sums.len() - AVERAGED_SUMS..].to_vec();
    while sums.len() > 1 {
        sums = sums.windows(2).map(|pair| pair[0].plus(pair[1]).times(0.5.into())).collect();
    }
    sums[0]
}

impl Machine<'_> {
    fn term(&mut self, ranged: &Ranged, index: f64) -> Computed<Interval> {
        let term = self.value_at(&ranged.body, ranged.variable, index.into())?;
        if term.is_bounded() { Ok(term) } else { Err(ArithmeticError::TooLarge) }
    }

    fn until_negligible(&mut self, ranged: &Ranged, first: f64) -> Computed<Interval> {
        let (mut sum, mut negligible) = (Interval::ZERO, 0);
        for index in 0..MAX_DIRECT_TERMS {
            let term = self.term(ranged, first + index as f64)?;
            sum = sum.plus(term);
            negligible = if term.size() < sum.size() * 1e-17 { negligible + 1 } else { 0 };
            if negligible == 6 {
                return Ok(sum.plus(Interval::around(0.0, sum.size() * 1e-14)));
            }
        }
        Err(ArithmeticError::NoConvergence)
    }

    /// The sum of the terms after the one at `last`, by the formula of Euler and Maclaurin.
    fn tail(&mut self, ranged: &Ranged, last: f64) -> Computed<Interval> {
        let slope = self.term(ranged, last + 1.0)?.minus(self.term(ranged, last)?);
        Ok(self.integral(ranged, [(last + 0.5).into(), f64::INFINITY.into()])?.plus(slope.over(24.0.into())?))
    }

    fn endless_sum(&mut self, ranged: &Ranged, first: f64) -> Computed<Interval> {
        let body = (&ranged.body, ranged.variable);
        let expansion =
            self.near_target(body, (f64::INFINITY.into(), true), |expansion| match expansion.bound() {
                // With no term and a large bound, the first terms may only have cancelled.
                Some(bound) if expansion.terms.is_empty() && bound.trend().is_ge() => {
                    Err(ArithmeticError::TooClose)
                }
                _ => Ok(expansion.clone()),
            })?;
        let (leading, Some(bound)) = (expansion.terms.first(), expansion.bound()) else {
            return Err(ArithmeticError::NoConvergence);
        };
        if let Some(leading) = leading.filter(|leading| !leading.scale.is_summable()) {
            // A sum with a term that is not defined has no value, not even an infinite one.
            self.term(ranged, first)?;
            return Ok(leading.coefficient.times(f64::INFINITY.into()));
        } else if bound.decays_geometrically() {
            return self.until_negligible(ranged, first);
        }
        let (mut terms, mut sums) = (Vec::new(), vec![Interval::ZERO]);
        for index in 0..2 * HEAD_TERMS {
            terms.push(self.term(ranged, first + index as f64)?);
            sums.push(sums[index].plus(terms[index]));
        }
        if leading.is_some() {
            let mut after =
                |count: usize| Ok(sums[count].plus(self.tail(ranged, first + count as f64 - 1.0)?));
            agreed(after(HEAD_TERMS)?, after(2 * HEAD_TERMS)?)
        } else if terms[HEAD_TERMS - AVERAGED_SUMS..].windows(2).all(|pair| pair[0].times(pair[1]).high < 0.0)
        {
            agreed(averaged(&sums[..=HEAD_TERMS]), averaged(&sums))
        } else {
            Err(ArithmeticError::NoConvergence)
        }
    }

    pub(super) fn series(
        &mut self,
        fold: Fold,
        ranged: &Ranged,
        [from, to]: [Interval; 2],
    ) -> Computed<Interval> {
        let first = from.whole().ok_or(ArithmeticError::NotWhole)?;
        if to.low == f64::INFINITY {
            return if fold == Fold::Sum {
                self.endless_sum(ranged, first)
            } else {
                Err(ArithmeticError::NoConvergence)
            };
        }
        let count = to.whole().ok_or(ArithmeticError::NotWhole)? - first + 1.0;
        if count < 0.0 {
            return Err(ArithmeticError::Undefined);
        }
        let mut total = f64::from(fold == Fold::Product).into();
        for index in 0..count as u64 {
            total = combine(fold, total, self.term(ranged, first + index as f64)?);
        }
        Ok(total)
    }
}
