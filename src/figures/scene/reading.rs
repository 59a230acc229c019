//! A value that is written in or under a scene, and changes as it moves.

use serde_json::json;

use super::meaning::movers::Slider;
use super::meaning::style::Style;
use super::meaning::value::Value;
use super::numerals::{DECIMALS, pair, shown};
use super::problem::Outcome;
use super::program::term::{Term, slots};
use super::values::Values;
use crate::facts::phrase::{Phrase, phrase};
use crate::maths::number::exact;

const DEGREE_DECIMALS: u8 = 1;
const MAX_SLIDER_DECIMALS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Number,
    Point,
    Condition,
    Slider,
}

#[derive(Clone)]
pub struct Reading<'p> {
    pub terms: Vec<Term<'p>>,
    form: Form,
    unit: &'static str,
    decimals: u8,
}

pub struct Shown {
    /// `=`, or `≈` before a rounded value, or nothing.
    pub sign: &'static str,
    pub words: Phrase,
}

impl<'p> Reading<'p> {
    /// The value is a number, a condition, a point or a vector.
    pub fn of(value: &Value<'p>, style: &Style) -> Reading<'p> {
        let (terms, form, unit) = match (value.number(), value.coordinates()) {
            (Some(angle), _) if style.is_in_degrees.unwrap_or(value.is_angle()) => {
                (vec![angle * 180 / angle.program.pi()], Form::Number, "°")
            }
            (Some(number), _) => (vec![number], Form::Number, ""),
            (None, Some(point)) => (point.terms().into(), Form::Point, ""),
            (None, None) => (Vec::from_iter(value.truth()), Form::Condition, ""),
        };
        let decimals = style.decimals.unwrap_or(if unit.is_empty() { DECIMALS } else { DEGREE_DECIMALS });
        Reading { terms, form, unit, decimals }
    }

    pub fn of_slider(input: Term<'p>, slider: &Slider) -> Reading<'p> {
        let needed =
            [&slider.step, &slider.from].map(|value| value.fraction().and_then(exact::decimals_needed));
        let decimals = needed.iter().flatten().fold(DECIMALS.into(), |most: usize, &needed| most.max(needed));
        let (unit, decimals) =
            (if slider.is_angle { "°" } else { "" }, decimals.min(MAX_SLIDER_DECIMALS) as u8);
        Reading { terms: vec![input], form: Form::Slider, unit, decimals }
    }

    pub fn json(&self) -> serde_json::Value {
        json!({ "slots": slots(&self.terms), "form": self.form, "unit": self.unit, "decimals": self.decimals })
    }

    pub fn at_start(&self, values: &Values, name: &str, meaning: &str) -> Outcome<Shown> {
        let (mut numbers, mut is_exact) = (Vec::new(), true);
        for (&term, axis) in self.terms.iter().zip([".x", ".y"]) {
            let name = if self.form == Form::Point { format!("{name}{axis}") } else { name.into() };
            let Some(fact) = values.fact(term, &name, meaning, self.form == Form::Condition)? else {
                return Ok(Shown { sign: "", words: "no existe".into() });
            };
            let (number, is_all) = shown(&fact, self.decimals, values.style);
            numbers.push(number);
            is_exact &= is_all;
        }
        let sign = match self.form {
            Form::Condition | Form::Slider => "",
            _ if is_exact => "=",
            _ => "≈",
        };
        let words = match <[Phrase; 2]>::try_from(numbers) {
            Ok(coordinates) => pair(coordinates, values.style),
            Err(mut single) => phrase![single.remove(0), self.unit],
        };
        Ok(Shown { sign, words })
    }
}
