//! Definite and improper integrals. Divergence is told by the integrand's expansion, and never by a large value.

use super::Machine;
use super::program::Ranged;
use super::quadrature::{Path, Quadrature};
use super::scale::Scale;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;

/// How many panels a thorough integral starts from: a lone one, and one of several that are nested.
/// They are odd, so that no edge but the ends is one of those that halving gives.
const THOROUGH_PANELS: (usize, usize) = (47, 3);

impl Machine<'_> {
    /// The infinity to which the integral tends at one end, or zero if it converges there or that cannot be told.
    fn divergence(&mut self, ranged: &Ranged, end: f64, is_lower: bool) -> Computed<Interval> {
        // Near a number the variable is c ± 1/X, whose differential is dX/X².
        let differential = Scale::power_of_x(if end.is_finite() { -2.0 } else { 0.0 });
        let target = if end.is_finite() { Interval::around(end, end.abs() * 1e-15) } else { end.into() };
        let found = self.near_target((&ranged.body, ranged.variable), (target, is_lower), |expansion| {
            let first =
                expansion.terms.first().filter(|first| !first.scale.times(&differential).is_summable());
            Ok(first.map_or(Interval::ZERO, |first| first.coefficient.times(f64::INFINITY.into())))
        });
        if found == Err(ArithmeticError::TooCostly) { found } else { Ok(found.unwrap_or(Interval::ZERO)) }
    }

    fn along(&mut self, ranged: &Ranged, path: Path) -> Computed<Interval> {
        let is_innermost = !ranged.body.has_binder();
        let panels = match self.is_thorough {
            true if is_innermost && self.open_integrals == 1 => THOROUGH_PANELS.0,
            true => THOROUGH_PANELS.1,
            false => 1,
        };
        let integrand = &mut |x| self.value_at(&ranged.body, ranged.variable, x);
        Quadrature { integrand, path, seeks_peaks: is_innermost }
            .integrate(panels, !matches!(path, Path::Straight { .. }))
    }

    fn between_numbers(&mut self, ranged: &Ranged, from: f64, to: f64) -> Computed<Interval> {
        match self.along(ranged, Path::Straight { from, to }) {
            Err(ArithmeticError::NoConvergence) => self.along(ranged, Path::Eased { from, to }),
            found => found,
        }
    }

    /// Where a tail such as that of e^x/(1 + e^x)² can be cut: it is negligible and decays fast, and floats overflow beyond.
    fn cut_before_overflow(&mut self, ranged: &Ranged, from: f64, sign: f64) -> Option<f64> {
        let end = (f64::INFINITY * sign).into();
        let bound =
            self.near_target((&ranged.body, ranged.variable), (end, true), |expansion| Ok(expansion.bound()));
        let mut negligible = None;
        for doublings in (3..12).take_while(|_| bound.iter().flatten().any(Scale::decays_geometrically)) {
            let point = from + sign * f64::from(1 << doublings);
            match self.value_at(&ranged.body, ranged.variable, point.into()) {
                Ok(value) if value.is_bounded() => negligible = (value.size() < 1e-18).then_some(point),
                _ => return negligible,
            }
        }
        None
    }

    fn out_to_infinity(&mut self, ranged: &Ranged, from: f64, sign: f64) -> Computed<Interval> {
        match self.cut_before_overflow(ranged, from, sign) {
            Some(cut) => self.between_numbers(ranged, from.min(cut), from.max(cut)),
            None => self.along(ranged, Path::Endless { from, sign }),
        }
    }

    fn rising_integral(&mut self, ranged: &Ranged, from: f64, to: f64) -> Computed<Interval> {
        let divergence = |machine: &mut Self| {
            Ok(machine.divergence(ranged, from, true)?.plus(machine.divergence(ranged, to, false)?))
        };
        if from.is_finite() && to.is_finite() {
            return match self.between_numbers(ranged, from, to) {
                Err(ArithmeticError::NoConvergence) => Some(divergence(self)?)
                    .filter(|sum| sum.is_infinity())
                    .ok_or(ArithmeticError::NoConvergence),
                found => found,
            };
        }
        let at_ends = divergence(self)?;
        if at_ends != Interval::ZERO {
            return Ok(at_ends);
        }
        match (from.is_finite(), to.is_finite()) {
            (true, _) => self.out_to_infinity(ranged, from, 1.0),
            (_, true) => self.out_to_infinity(ranged, to, -1.0),
            _ => Ok(self.out_to_infinity(ranged, 0.0, 1.0)?.plus(self.out_to_infinity(ranged, 0.0, -1.0)?)),
        }
    }

    pub(super) fn integral(&mut self, ranged: &Ranged, bounds: [Interval; 2]) -> Computed<Interval> {
        if !bounds.iter().all(|bound| bound.is_narrow() || bound.is_infinity()) {
            return Err(ArithmeticError::TooClose);
        }
        let [from, to] = bounds.map(|bound| if bound.contains(0.0) { 0.0 } else { bound.middle() });
        if from == to {
            return Ok(Interval::ZERO);
        }
        self.open_integrals += 1;
        let value = self.rising_integral(ranged, from.min(to), from.max(to));
        self.open_integrals -= 1;
        Ok(if from < to { value? } else { value?.negated() })
    }
}
