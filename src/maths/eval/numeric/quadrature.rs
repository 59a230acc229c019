//! Adaptive quadrature by the 21-point rule of Gauss and Kronrod, with a guard against peaks that fall between its nodes.

use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;

/// The nodes of half the rule, each with its weight in Kronrod's rule and in that of Gauss, as QUADPACK gives them.
const RULE: [(f64, f64, f64); 11] = [
    (0.995_657_163_025_808_1, 0.011_694_638_867_371_874, 0.0),
    (0.973_906_528_517_171_7, 0.032_558_162_307_964_725, 0.066_671_344_308_688_14),
    (0.930_157_491_355_708_2, 0.054_755_896_574_351_995, 0.0),
    (0.865_063_366_688_984_5, 0.075_039_674_810_919_96, 0.149_451_349_150_580_6),
    (0.780_817_726_586_416_9, 0.093_125_454_583_697_6, 0.0),
    (0.679_409_568_299_024_4, 0.109_387_158_802_297_64, 0.219_086_362_515_982_04),
    (0.562_757_134_668_604_7, 0.123_491_976_262_065_84, 0.0),
    (0.433_395_394_129_247_2, 0.134_709_217_311_473_34, 0.269_266_719_309_996_35),
    (0.294_392_862_701_460_2, 0.142_775_938_577_060_09, 0.0),
    (0.148_874_338_981_631_22, 0.147_739_104_901_338_49, 0.295_524_224_714_752_87),
    (0.0, 0.149_445_554_002_916_9, 0.0),
];
/// It refines until the error is this share of the integral of the absolute value, and settles for the second share.
const WANTED: f64 = 1e-9;
const ACCEPTED: f64 = 1e-7;
const MAX_SPLITS: usize = 150;
/// How many times a panel is halved in search of a peak.
const PEAK_HALVINGS: usize = 44;

/// How the unit interval is laid over the interval of integration.
#[derive(Clone, Copy)]
pub enum Path {
    Straight {
        from: f64,
        to: f64,
    },
    /// It slows down at both ends, which tames the integrand of `√x` or `1/√x` there.
    Eased {
        from: f64,
        to: f64,
    },
    /// It eases from a number towards the infinity of this sign.
    Endless {
        from: f64,
        sign: f64,
    },
}

impl Path {
    /// The point at a share of the way, and the speed there.
    fn at(self, share: f64) -> (f64, f64) {
        let ease = |share: f64| share * share * (3.0 - 2.0 * share);
        let (done, left, speed) = (ease(share), ease(1.0 - share), 6.0 * share * (1.0 - share));
        match self {
            Path::Straight { from, to } => (from + (to - from) * share, to - from),
            Path::Eased { from, to } if share < 0.5 => (from + (to - from) * done, (to - from) * speed),
            Path::Eased { from, to } => (to - (to - from) * left, (to - from) * speed),
            Path::Endless { from, sign } => (from + sign * (done / left).min(1e150), speed / (left * left)),
        }
    }
}

struct Panel {
    start: f64,
    end: f64,
    value: f64,
    /// The integral of the absolute value.
    size: f64,
    /// The error of the rule, which splitting reduces.
    error: f64,
    /// The error of the integrand's own values, which splitting does not.
    noise: f64,
    /// The range of the integrand at the nodes. It is taken when the panel has been searched for a peak.
    sampled: Option<Interval>,
}

pub struct Quadrature<'a> {
    /// Gives bounds on the integrand over an interval.
    pub integrand: &'a mut dyn FnMut(Interval) -> Computed<Interval>,
    pub path: Path,
    /// An integrand that holds another integral has no bounds over a wide interval, and is not searched.
    pub seeks_peaks: bool,
}

impl Quadrature<'_> {
    /// Bounds on the integrand between two shares of the path. They are `None` where it has none.
    fn bounds(&mut self, start: f64, end: f64) -> Computed<Option<Interval>> {
        let points = Interval::from(self.path.at(start).0).hull(self.path.at(end).0.into());
        match (self.integrand)(points) {
            Err(error @ (ArithmeticError::TooCostly | ArithmeticError::Unknown)) => Err(error),
            found => Ok(found.ok().filter(|bounds| bounds.is_bounded())),
        }
    }

    fn panel(&mut self, start: f64, end: f64) -> Computed<Panel> {
        let (middle, half) = ((start + end) / 2.0, (end - start) / 2.0);
        let mut panel = Panel { start, end, value: 0.0, size: 0.0, error: 0.0, noise: 0.0, sampled: None };
        let (mut by_gauss, mut gaps) = (0.0, 0);
        for (node, kronrod, gauss) in RULE {
            for share in
                [middle - half * node, middle + half * node].into_iter().take(if node == 0.0 { 1 } else { 2 })
            {
                let Some(value) = self.bounds(share, share)? else {
                    // One node may fall on a point such as the 0 of sen x/x, which splitting moves to an edge.
                    gaps += 1;
                    if gaps > 1 {
                        return Err(ArithmeticError::Undefined);
                    }
                    continue;
                };
                let speed = self.path.at(share).1 * half;
                panel.value += kronrod * speed * value.middle();
                panel.size += kronrod * speed * value.size();
                panel.noise += kronrod * speed * value.radius();
                by_gauss += gauss * speed * value.middle();
                panel.sampled = Some(panel.sampled.map_or(value, |sampled| sampled.hull(value)));
            }
        }
        panel.error =
            if gaps == 0 { (panel.value - by_gauss).abs() } else { panel.size.max(f64::MIN_POSITIVE) };
        Ok(panel)
    }

    /// Closes in on where the integrand's bounds most exceed what the nodes saw, and estimates the area that they missed.
    fn missed_area(&mut self, (mut start, mut end): (f64, f64), sampled: Interval) -> Computed<f64> {
        let expected = Interval::around(sampled.middle(), 2.0 * sampled.radius());
        let excess = |bounds: Interval| (bounds.high - expected.high).max(expected.low - bounds.low).max(0.0);
        let mut missed = 0.0f64;
        for _ in 0..PEAK_HALVINGS {
            let middle = (start + end) / 2.0;
            let [left, right] = [self.bounds(start, middle)?, self.bounds(middle, end)?]
                .map(|bounds| bounds.map_or(f64::INFINITY, excess));
            if left.max(right) <= expected.size() * WANTED {
                break;
            }
            if let Some(value) = self.bounds(middle, middle)? {
                missed = missed
                    .max((excess(value) - 2.0 * value.radius()) * self.path.at(middle).1 * (end - start));
            }
            (start, end) = if left > right { (start, middle) } else { (middle, end) };
        }
        Ok(missed)
    }

    /// Adds to the error of each panel that has not been searched yet the area of any peak that it hides.
    fn search(&mut self, panels: &mut [Panel]) -> Computed<()> {
        for panel in panels {
            if let Some(sampled) = panel.sampled.take().filter(|_| self.seeks_peaks) {
                panel.error += self.missed_area((panel.start, panel.end), sampled)?;
            }
        }
        Ok(())
    }

    /// Starts from so many panels, and splits the worst as long as it must and may.
    pub fn integrate(&mut self, first_panels: usize, may_split: bool) -> Computed<Interval> {
        let edge = |index: usize| index as f64 / first_panels as f64;
        let mut panels = Vec::new();
        for index in 0..first_panels {
            panels.push(self.panel(edge(index), edge(index + 1))?);
        }
        let total = |panels: &[Panel], part: fn(&Panel) -> f64| panels.iter().map(part).sum::<f64>();
        let is_within = |panels: &[Panel], share: f64| {
            total(panels, |panel| panel.error) <= share * total(panels, |panel| panel.size)
        };
        for _ in 0..if may_split { MAX_SPLITS } else { 0 } {
            if is_within(&panels, WANTED) {
                self.search(&mut panels)?;
                if is_within(&panels, WANTED) {
                    break;
                }
            }
            let worst =
                (0..panels.len()).max_by(|&a, &b| panels[a].error.total_cmp(&panels[b].error)).unwrap_or(0);
            let Panel { start, end, .. } = panels[worst];
            match [self.panel(start, (start + end) / 2.0), self.panel((start + end) / 2.0, end)] {
                [Ok(left), Ok(right)] => _ = panels.splice(worst..=worst, [left, right]),
                [Err(ArithmeticError::TooCostly), _] | [_, Err(ArithmeticError::TooCostly)] => {
                    return Err(ArithmeticError::TooCostly);
                }
                // Floats have run out near a singularity, and what has been reached may be enough.
                _ => break,
            }
        }
        if is_within(&panels, ACCEPTED) {
            self.search(&mut panels)?;
        }
        if !is_within(&panels, if may_split { ACCEPTED } else { WANTED }) {
            return Err(ArithmeticError::NoConvergence);
        }
        let error = total(&panels, |panel| panel.error + panel.noise + panel.size * 1e-14);
        Ok(Interval::around(total(&panels, |panel| panel.value), error))
    }
}
