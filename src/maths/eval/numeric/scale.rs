//! Orders of growth as a variable X tends to infinity, such as X², ln X or e^X/X.

use std::cmp::Ordering;

use crate::maths::number::interval::Interval;

/// X and its first three iterated logarithms.
const LEVELS: usize = 4;
/// Powers come from arithmetic on floats, so two this close are the same.
const SAME_POWER: f64 = 1e-10;

/// The product of a power of X, of ln X, of ln ln X and so on, and of the exponential of some terms that grow.
#[derive(Clone, Debug, Default)]
pub struct Scale {
    pub powers: [f64; LEVELS],
    /// The greatest comes first. None is a multiple of an iterated logarithm, which would be one of the powers.
    pub exponent: Vec<Term>,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub coefficient: Interval,
    pub scale: Scale,
}

impl Term {
    pub fn times(&self, other: &Term) -> Term {
        Term { coefficient: self.coefficient.times(other.coefficient), scale: self.scale.times(&other.scale) }
    }

    pub fn is_positive(&self) -> bool {
        self.coefficient.low > 0.0
    }
}

/// Puts the greatest term first, adds up those of one scale, and drops those that cancel.
pub fn collect(terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let mut collected: Vec<Term> = Vec::new();
    for term in terms {
        match collected.binary_search_by(|known| term.scale.compare(&known.scale)) {
            Ok(at) => collected[at].coefficient = collected[at].coefficient.plus(term.coefficient),
            Err(at) => collected.insert(at, term),
        }
    }
    collected.retain(|term| !term.coefficient.contains(0.0));
    collected
}

impl Scale {
    /// X at level 0, ln X at level 1, and so on.
    pub fn level(level: usize) -> Option<Scale> {
        let mut scale = Scale::default();
        *scale.powers.get_mut(level)? = 1.0;
        Some(scale)
    }

    pub fn power_of_x(power: f64) -> Scale {
        Scale { powers: [power, 0.0, 0.0, 0.0], exponent: Vec::new() }
    }

    /// The slowest decay that can be written. It stands for what tends to zero at an unknown rate.
    pub fn vanishing() -> Scale {
        Scale { powers: [0.0, 0.0, 0.0, -SAME_POWER * 10.0], exponent: Vec::new() }
    }

    /// The exponential of terms that grow.
    pub fn exp(terms: &[Term]) -> Scale {
        let mut scale = Scale::default();
        for term in terms {
            let is_level =
                |level: &usize| Scale::level(*level).is_some_and(|known| known.compare(&term.scale).is_eq());
            match (1..LEVELS).find(is_level) {
                Some(level) => scale.powers[level - 1] = term.coefficient.middle(),
                None => scale.exponent.push(term.clone()),
            }
        }
        scale
    }

    /// The terms of its logarithm. It has none that can be written if the last level is in use.
    pub fn ln(&self) -> Option<Vec<Term>> {
        let mut terms = self.exponent.clone();
        for (level, &power) in self.powers.iter().enumerate().filter(|(_, power)| power.abs() > SAME_POWER) {
            terms.push(Term {
                coefficient: Interval::around(power, power.abs() * 1e-14),
                scale: Scale::level(level + 1)?,
            });
        }
        Some(terms)
    }

    pub fn times(&self, other: &Scale) -> Scale {
        let powers = std::array::from_fn(|level| self.powers[level] + other.powers[level]);
        Scale { powers, exponent: collect(self.exponent.iter().chain(&other.exponent).cloned()) }
    }

    pub fn raised_to(&self, power: Interval) -> Scale {
        let multiple =
            |term: &Term| Term { coefficient: term.coefficient.times(power), scale: term.scale.clone() };
        Scale {
            powers: self.powers.map(|own| own * power.middle()),
            exponent: collect(self.exponent.iter().map(multiple)),
        }
    }

    pub fn reciprocal(&self) -> Scale {
        self.raised_to((-1.0).into())
    }

    /// Whether it grows, stays at 1 or decays.
    pub fn trend(&self) -> Ordering {
        let level = self.powers.iter().position(|power| power.abs() > SAME_POWER);
        let outgrows = |term: &Term, level: usize| {
            Scale::level(level + 1).is_none_or(|log| term.scale.compare(&log).is_gt())
        };
        match (self.exponent.first(), level) {
            (Some(term), _) if level.is_none_or(|level| outgrows(term, level)) => {
                term.coefficient.middle().total_cmp(&0.0)
            }
            (_, Some(level)) => self.powers[level].total_cmp(&0.0),
            _ => Ordering::Equal,
        }
    }

    pub fn compare(&self, other: &Scale) -> Ordering {
        self.times(&other.reciprocal()).trend()
    }

    /// Whether its sum, or its integral up to infinity, is finite: whether it is below 1/(X ln X ln ln X …).
    pub fn is_summable(&self) -> bool {
        self.times(&Scale { powers: [1.0; LEVELS], exponent: Vec::new() }).trend().is_lt()
    }

    /// Whether it decays at least as fast as the terms of a geometric series.
    pub fn decays_geometrically(&self) -> bool {
        self.exponent
            .first()
            .is_some_and(|term| !term.is_positive() && term.scale.compare(&Scale::power_of_x(1.0)).is_ge())
    }
}
