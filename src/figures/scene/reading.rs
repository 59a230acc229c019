//! A value that is written in or under a scene, and changes as it moves. `static/js/scene.js` writes it the same way.

use std::sync::Arc;

use serde_json::json;

use super::meaning::movers::Slider;
use super::meaning::style::Style as Look;
use super::meaning::value::Value;
use super::problem::Outcome;
use super::program::term::{Term, slots};
use super::values::Values;
use crate::facts::Fact;
use crate::facts::phrase::{Markup, Phrase, phrase};
use crate::facts::printed::Printed;
use crate::maths::number::Number;
use crate::maths::number::exact::{self, power_of_ten};
use crate::spanish::digits::Style;

pub const DECIMALS: u8 = 2;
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

/// A fact with at most about so many decimals, and whether they are all that it has.
pub fn shown(fact: &Arc<Fact>, decimals: u8, style: &Style) -> (Phrase, bool) {
    let (decimals, printed) = (i32::from(decimals), Printed::from(fact.clone()));
    let rounded = (&fact.value / power_of_ten(-decimals)).round() * power_of_ten(-decimals);
    if fact.is_flag || (fact.error().is_none() && rounded == fact.value) {
        return (printed.into(), true);
    }
    if fact.as_number().compare(&Number::Exact(rounded.clone())).is_ok_and(|order| order.is_eq()) {
        return (printed.with_decimals(exact::decimals_needed(&rounded).unwrap_or(0) as i32).into(), true);
    }
    // A value at the very edge of a rounding needs one more decimal, and an estimate may have fewer.
    let tried = [decimals, decimals + 1].into_iter().chain((-9..decimals).rev());
    let printable = tried
        .map(|decimals| printed.clone().with_decimals(decimals))
        .find(|printed| printed.text(style, "").is_ok());
    (printable.map_or("?".into(), Phrase::from), false)
}

/// Coordinates with a decimal comma are parted by a semicolon.
pub fn pair([x, y]: [Phrase; 2], style: &Style) -> Phrase {
    let has_comma = [&x, &y].iter().any(|number| number.write(Markup::Plain, style).contains(','));
    phrase!["(", x, if has_comma { "; " } else { ", " }, y, ")"]
}

impl<'p> Reading<'p> {
    /// The value is a number, a condition, a point or a vector.
    pub fn of(value: &Value<'p>, look: &Look) -> Reading<'p> {
        let (terms, form, unit) = match (value.number(), value.coordinates()) {
            (Some(angle), _) if look.is_in_degrees.unwrap_or(value.is_angle()) => {
                (vec![angle * 180 / angle.program.pi()], Form::Number, "°")
            }
            (Some(number), _) => (vec![number], Form::Number, ""),
            (None, Some(point)) => (point.terms().into(), Form::Point, ""),
            (None, None) => (Vec::from_iter(value.truth()), Form::Condition, ""),
        };
        let decimals = look.decimals.unwrap_or(if unit.is_empty() { DECIMALS } else { DEGREE_DECIMALS });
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
