//! An axis: its range, its round ticks, and where a value falls on it.

use std::sync::Arc;

use num_traits::{Signed, ToPrimitive, Zero};

use crate::facts::phrase::{Notation, Phrase, RAISED, phrase};
use crate::facts::printed::Printed;
use crate::facts::{Fact, Origin};
use crate::maths::number::exact::{self, Rational, digits_before_point, power_of_ten, whole};

/// A tick has at most this many digits. Past that, the axis's title takes a factor or an offset.
const MAX_DIGITS: i32 = 6;

/// An offset with more digits than this would not fit on a line.
const MAX_OFFSET_DIGITS: i32 = 34;

/// The values that an axis must hold.
#[derive(Clone)]
pub struct Extent {
    pub low: Rational,
    pub high: Rational,
    /// Whether all the values are whole numbers, in which case the ticks are too.
    pub is_whole: bool,
    pub is_log: bool,
}

impl Extent {
    /// Finds the extent of some values, or `None` if there are none.
    pub fn of<'a>(values: impl Iterator<Item = &'a Rational> + Clone, is_log: bool) -> Option<Extent> {
        let (low, high) = (values.clone().min()?.clone(), values.clone().max()?.clone());
        Some(Extent { low, high, is_whole: values.into_iter().all(Rational::is_integer), is_log })
    }

    pub fn with_zero(self) -> Extent {
        Extent { low: self.low.min(whole(0)), high: self.high.max(whole(0)), ..self }
    }
}

pub struct Axis {
    low: Rational,
    span: Rational,
    pub is_log: bool,
    /// Whether its places are the numbers that its ticks say, so that zero means something.
    pub is_numeric: bool,
    /// The low end and the span as floats, for speed, when rounding them makes no visible difference.
    as_floats: Option<(f64, f64)>,
    pub ticks: Vec<(Rational, Phrase)>,
    /// What to do to a tick's number to get its value.
    pub factor: Option<Phrase>,
}

/// Takes the base-10 logarithm of a value of any size, even one that would overflow a float.
fn logarithm(value: &Rational) -> f64 {
    let of = |number: &num_bigint::BigInt| {
        let excess = number.bits().saturating_sub(64);
        (number >> excess).to_f64().unwrap_or(1.0).log10() + excess as f64 * 2f64.log10()
    };
    of(value.numer()) - of(value.denom())
}

/// The least of 1, 2 or 5 times a power of ten that is not below a size.
pub fn round_step(least: &Rational) -> Rational {
    let unit = power_of_ten(digits_before_point(least) - 1);
    [1, 2, 5]
        .map(|times| &unit * whole(times))
        .into_iter()
        .find(|step| step >= least)
        .unwrap_or(unit * whole(10))
}

/// Prints a number as an index, which names a place on an axis and is not a result.
pub fn tick(value: Rational, decimals: usize) -> Phrase {
    let name = format!("tick.{}", exact::plain(&value));
    let printed = Printed::from(Fact::number(name, "Marca de un eje".into(), value, Arc::new(Origin::Index)));
    if decimals == 0 { printed.into() } else { printed.with_decimals(decimals as i32).into() }
}

fn power(exponent: i32) -> Phrase {
    let raised = Phrase::label(Notation::Index, exponent.to_string().replace('-', "−"));
    phrase![Phrase::label(Notation::Index, "10"), raised.styled(RAISED)]
}

impl Axis {
    /// Makes an axis of at most about `intervals` intervals. If `is_rounded`, it starts and ends at ticks.
    pub fn new(extent: &Extent, intervals: u32, is_rounded: bool) -> Axis {
        if extent.is_log {
            Axis::logarithmic(extent, intervals)
        } else {
            Axis::linear(extent, intervals, is_rounded, None)
        }
    }

    /// Makes an axis whose ticks are multiples of `unit`, as the edges of a histogram's bins are.
    pub fn in_steps(extent: &Extent, intervals: u32, unit: &Rational) -> Axis {
        Axis::linear(extent, intervals, false, Some(unit))
    }

    fn linear(extent: &Extent, intervals: u32, is_rounded: bool, unit: Option<&Rational>) -> Axis {
        let (mut low, mut high) = (extent.low.clone(), extent.high.clone());
        if low == high {
            let margin = power_of_ten(digits_before_point(&low) - 1).max(whole(u8::from(low.is_zero())));
            (low, high) = (low - &margin, high + &margin);
        }
        let least = (&high - &low) / whole(intervals);
        let step = match unit {
            Some(unit) => unit * round_step(&(least / unit)).ceil(),
            None if extent.is_whole => round_step(&least).ceil(),
            None => round_step(&least),
        };
        if is_rounded {
            (low, high) = ((low / &step).floor() * &step, (high / &step).ceil() * &step);
        }
        let first = (&low / &step).ceil() * &step;
        let values: Vec<Rational> = std::iter::successors(Some(first.clone()), |value| Some(value + &step))
            .take_while(|value| *value <= high)
            .collect();

        let size = low.abs().max(high.abs());
        let is_crowded = digits_before_point(&size) - digits_before_point(&step) >= MAX_DIGITS;
        let offset = if is_crowded { first } else { whole(0) };
        let digits = digits_before_point(&(&low - &offset).abs().max((&high - &offset).abs()));
        let exponent = if (-2..=MAX_DIGITS).contains(&digits) { 0 } else { (digits - 1).div_euclid(3) * 3 };
        let shown = |value: &Rational| value / power_of_ten(exponent);
        let decimals = exact::decimals_needed(&shown(&step)).unwrap_or(2);
        let mut factor = if exponent == 0 {
            Phrase::default()
        } else {
            phrase!["× ", power(exponent), if is_crowded { ", " } else { "" }]
        };
        if is_crowded {
            let start = if digits_before_point(&offset) > MAX_OFFSET_DIGITS {
                "la marca más baja".into()
            } else {
                tick(offset.clone(), 0)
            };
            factor = phrase![factor, "desde ", start];
        }
        let span = &high - &low;
        let as_floats =
            low.to_f64().zip(span.to_f64()).filter(|(low, span)| span.is_normal() && low.abs() < span * 1e9);
        Axis {
            ticks: values
                .into_iter()
                .map(|value| (value.clone(), tick(shown(&(value - &offset)), decimals)))
                .collect(),
            factor: Some(factor).filter(|factor| !factor.0.is_empty()),
            low,
            span,
            is_log: false,
            is_numeric: true,
            as_floats,
        }
    }

    fn logarithmic(extent: &Extent, intervals: u32) -> Axis {
        let lowest = digits_before_point(&extent.low) - 1;
        let above = digits_before_point(&extent.high);
        let highest = (above - i32::from(extent.high == power_of_ten(above - 1))).max(lowest + 1);
        let stride = round_step(&(whole(highest - lowest) / whole(intervals))).ceil().to_i32().unwrap_or(1);
        let (lowest, highest) =
            (lowest.div_euclid(stride) * stride, (highest + stride - 1).div_euclid(stride) * stride);
        let is_short = lowest >= -3 && highest < MAX_DIGITS;
        let multiples: &[u8] =
            if is_short && 3 * (highest - lowest) <= intervals as i32 { &[1, 2, 5] } else { &[1] };
        let mut ticks = Vec::new();
        for exponent in (lowest..=highest).step_by(stride as usize) {
            for &times in multiples.iter().filter(|&&times| times == 1 || exponent < highest) {
                let value = power_of_ten(exponent) * whole(times);
                ticks.push((value.clone(), if is_short { tick(value, 0) } else { power(exponent) }));
            }
        }
        let as_floats = Some((lowest.into(), (highest - lowest).into()));
        Axis {
            low: whole(lowest),
            span: whole(highest - lowest),
            is_log: true,
            is_numeric: true,
            as_floats,
            ticks,
            factor: None,
        }
    }

    /// Gives a value's position on the axis, from 0 at the low end to 1 at the high one.
    pub fn share(&self, value: &Rational) -> f64 {
        let share = match self.as_floats {
            Some((low, span)) if self.is_log => (logarithm(value) - low) / span,
            Some((low, span)) => (value.to_f64().unwrap_or(low) - low) / span,
            None => ((value - &self.low) / &self.span).to_f64().unwrap_or(0.0),
        };
        share.clamp(-1e6, 1e6)
    }
}
