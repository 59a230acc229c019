//! Tests a relation between two trees at seeded samples of their symbols.

use num_traits::Signed;

use super::Evaluator;
use crate::maths::number::exact::{ArithmeticError, Computed, Rational, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols};

const SEED: u64 = 1883;
/// A test stops at so many different samples where both sides are defined, or after so many draws.
const WANTED: usize = 32;
/// Fewer are wanted where each costs a logarithm, an angle or a power to 120 digits.
const WANTED_OF_REALS: usize = 16;
const DRAWS: usize = 192;
/// A relation that is defined at fewer samples than these is not tested.
const LEAST: usize = 6;
const SWEPT_QUARTERS: i32 = 200;
/// The values of a simple counterexample, simplest first.
const SIMPLE: [i8; 8] = [1, 2, 3, 0, -1, 4, 5, -2];
const MAX_SIMPLE_TRIES: usize = 256;

#[derive(Clone)]
pub struct Counterexample {
    pub values: Vec<(String, Rational)>,
    pub left: Value,
    pub right: Value,
}

pub struct Identity<'a> {
    pub sides: [&'a Expr; 2],
    pub symbols: Vec<&'a str>,
    /// Whether every symbol takes whole values only, as in a congruence.
    pub all_whole: bool,
    /// An inequality may fail in a narrow gap, so a lone symbol also takes every quarter near zero.
    pub is_swept: bool,
    pub holds: &'a dyn Fn(&Value, &Value) -> Computed<bool>,
}

/// The symbols that count something, and so take only whole values.
pub fn counters(expr: &Expr) -> Symbols<'_> {
    use Function::{Binomial, Ceiling, Circular, Factorial, Floor, Gcd, Lcm, Remainder};
    let mut counters = Symbols::new();
    for part in expr.parts() {
        let usual_counters = || &part.symbols() & &Symbols::from(["n", "m", "k"]);
        counters.extend(match &part.kind {
            ExprKind::Call { function: Factorial | Binomial | Gcd | Lcm | Remainder, .. } => part.symbols(),
            ExprKind::Call { function: Floor | Ceiling | Circular(_), .. } => usual_counters(),
            ExprKind::Compare { relation: Relation::Divides, right, .. } => right.symbols(),
            ExprKind::Series { from, to, .. } => &from.symbols() | &to.symbols(),
            ExprKind::Root { index: Some(index), .. } => index.symbols(),
            ExprKind::Fold { terms, .. } if terms.iter().any(Expr::is_dots) => part.symbols(),
            ExprKind::Power { base, exponent } if base.is_negative() || base.is_matrix() => {
                exponent.symbols()
            }
            ExprKind::Power { .. } if part.symbols().is_superset(&["e", "i", "π"].into()) => {
                usual_counters()
            }
            _ => continue,
        });
    }
    counters
}

/// Draws go in turn through small whole numbers, fractions below 1, large ones, and ones of either sign.
fn draw(random: &mut fastrand::Rng, turn: usize, is_counter: bool) -> Rational {
    if is_counter {
        return whole(random.u8(1..=[6, 12, 30, 12][turn % 4]));
    }
    let fraction = Rational::new(random.u16(1..997).into(), 997.into());
    let scale = whole(10u32.pow(random.u32(1..=if turn % 8 < 4 { 1 } else { 6 })));
    match turn % 4 {
        0 => whole(random.i8(-4..=9)),
        1 => fraction,
        2 => fraction * scale,
        _ if random.bool() => fraction * scale,
        _ => -fraction * scale,
    }
}

/// The point of a small grid that has a number. The first ones are on its diagonal.
fn grid_point(number: usize, counters: &[bool]) -> Vec<Rational> {
    const GRID: [i8; 4] = [1, 2, -1, 0];
    let digit =
        |place: usize| if number < GRID.len() { number } else { number >> (2 * (place % 4)) } % GRID.len();
    let value = |(place, is_counter): (usize, &bool)| {
        whole(if *is_counter { digit(place) as i8 + 1 } else { GRID[digit(place)] })
    };
    counters.iter().enumerate().map(value).collect()
}

impl Identity<'_> {
    /// Tries one sample. It gives `Ok(None)` if the relation holds there.
    fn try_at(&self, sample: &[Rational], evaluator: &mut Evaluator) -> Computed<Option<Counterexample>> {
        let values = Vec::from_iter(
            self.symbols.iter().zip(sample).map(|(name, value)| (*name, Value::from(value.clone()))),
        );
        let (left, right) =
            (evaluator.value_with(self.sides[0], &values)?, evaluator.value_with(self.sides[1], &values)?);
        if (self.holds)(&left, &right)? {
            return Ok(None);
        }
        let values = self.symbols.iter().map(|name| (*name).into()).zip(sample.iter().cloned()).collect();
        Ok(Some(Counterexample { values, left, right }))
    }

    /// Which of its symbols take only whole values, from 1.
    fn counters(&self) -> Vec<bool> {
        let counters = &counters(self.sides[0]) | &counters(self.sides[1]);
        self.symbols.iter().map(|name| self.all_whole || counters.contains(name)).collect()
    }

    /// Gives `Ok(None)` if it holds at every sample where it is defined. With no symbols, it is tried once.
    pub fn test(&self, evaluator: &mut Evaluator) -> Computed<Option<Counterexample>> {
        if self.symbols.is_empty() {
            return self.try_at(&[], evaluator);
        }
        let (counters, mut random) = (self.counters(), fastrand::Rng::with_seed(SEED));
        let (mut drawn, mut held, mut error) = (Vec::new(), 0, ArithmeticError::Undefined);
        let is_costly = |part: &Expr| {
            part.function().is_some_and(Function::is_transcendental)
                || matches!(&part.kind, ExprKind::Power { exponent, .. } if exponent.unsigned().fraction().is_none())
        };
        let wanted =
            if self.sides.iter().any(|side| side.parts().any(is_costly)) { WANTED_OF_REALS } else { WANTED };
        for turn in 0..DRAWS {
            let sample =
                Vec::from_iter(counters.iter().map(|&is_counter| draw(&mut random, turn, is_counter)));
            if held == wanted {
                break;
            } else if drawn.contains(&sample) {
                continue;
            }
            match self.try_at(&sample, evaluator) {
                Ok(None) => held += 1,
                Ok(found) => return Ok(found),
                Err(ArithmeticError::TooCostly) => return Err(ArithmeticError::TooCostly),
                Err(other) => error = other,
            }
            drawn.push(sample);
        }
        if self.is_swept && counters == [false] {
            for quarters in -SWEPT_QUARTERS..=SWEPT_QUARTERS {
                if let Ok(Some(found)) = self.try_at(&[whole(quarters) / whole(4)], evaluator) {
                    return Ok(Some(found));
                }
            }
        }
        // A strict inequality in several letters most often fails where they are equal, opposite or zero.
        if self.is_swept && counters.len() > 1 {
            let samples = (0..MAX_SIMPLE_TRIES).map(|number| grid_point(number, &counters));
            if let Some(found) =
                samples.into_iter().find_map(|sample| self.try_at(&sample, evaluator).ok().flatten())
            {
                return Ok(Some(found));
            }
        }
        if held >= LEAST { Ok(None) } else { Err(error) }
    }

    /// Looks among small whole numbers, and then makes each value of the one that is known as simple as it can.
    pub fn simplest(&self, mut known: Counterexample, evaluator: &mut Evaluator) -> Counterexample {
        let counters = self.counters();
        let mut fails_at = |sample: &[Rational]| {
            let is_allowed =
                sample.iter().zip(&counters).all(|(value, is_counter)| !is_counter || value.is_positive());
            is_allowed.then(|| self.try_at(sample, evaluator).ok().flatten()).flatten()
        };
        let count = self.symbols.len() as u32;
        for base in 1..=SIMPLE.len() {
            let Some(samples) = base.checked_pow(count).filter(|samples| *samples <= MAX_SIMPLE_TRIES) else {
                break;
            };
            for number in 0..samples {
                let digits = Vec::from_iter((0..count).map(|place| number / base.pow(place) % base));
                if digits.contains(&(base - 1))
                    && let Some(found) =
                        fails_at(&Vec::from_iter(digits.iter().map(|&digit| whole(SIMPLE[digit]))))
                {
                    return found;
                }
            }
        }
        for at in 0..self.symbols.len() {
            let mut sample = Vec::from_iter(known.values.iter().map(|value| value.1.clone()));
            for simpler in SIMPLE.map(whole).into_iter().chain([whole(2).recip(), sample[at].round()]) {
                sample[at] = simpler;
                if let Some(found) = fails_at(&sample) {
                    known = found;
                    break;
                }
            }
        }
        known
    }
}
