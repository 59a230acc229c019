//! The lightest honest way to give a typed number an origin.

use std::ops::Range;

use super::incidental::{self, Incidental};
use crate::statements::read::word_list::words;

/// The things that a page numbers by itself.
const COUNTED: [&str; 9] =
    ["figura", "tabla", "teorema", "lema", "corolario", "proposicion", "definicion", "ejemplo", "ejercicio"];

/// Where the number stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Prose,
    Formula,
    /// It is in an equation that could not be evaluated, or that proves nothing.
    Equation,
    /// It is in the statement of an exercise or an example.
    Exercise,
}

/// `value` is the number as front matter would list it.
pub fn no_origin(text: &str, number: &Range<usize>, value: &str, setting: Setting) -> String {
    let (before, written, after) = (&text[..number.start], &text[number.clone()], &text[number.end..]);
    let listing = format!("add `chosen: [{value}]` to the front matter");
    let chosen = format!("if you chose it, as an example or a parameter, {listing}");
    let computed = "if it is a result, write the sum that gives it, or compute it: {{ \"3^3\" | calc }}";
    let given =
        format!("if it comes from elsewhere, name the source: {{{{ {value} | given(source=\"…\") }}}}");
    let is_raised_or_fraction = written.starts_with(|c: char| c.is_numeric() && !c.is_ascii_digit());
    let is_coefficient =
        after.starts_with(['n', 'k', 'x', 'y']) && !after[1..].starts_with(char::is_alphabetic);
    let is_counted = COUNTED.contains(
        &words(&before[before.ceil_char_boundary(before.len().saturating_sub(20))..])
            .next_back()
            .unwrap_or_default()
            .as_str(),
    ) && before.trim_end().ends_with(char::is_alphabetic)
        && written.starts_with(|c: char| c.is_ascii_digit());
    match (setting, incidental::kind_of(text, number, false)) {
        _ if is_counted => {
            "refer to a figure, a table or a theorem as [](#its-id), and it is numbered for you".into()
        }
        _ if before.ends_with(char::is_alphabetic) && written.starts_with(|c: char| c.is_ascii_digit()) => {
            "if this is a name, write it as `code`, or list it under `names` in [numbers] of site.toml".into()
        }
        (_, Some(Incidental::Ordinal)) => "write an ordinal in words".into(),
        (Setting::Prose, Some(Incidental::SmallWord)) => {
            format!(
                "if it only counts things that you name, {listing}, or raise `words_from` in [numbers] of site.toml"
            )
        }
        (Setting::Prose, Some(Incidental::Label)) => {
            format!(
                "if this is a label, {listing}, or list it with its word under `names` in [numbers] of site.toml"
            )
        }
        (Setting::Prose, Some(Incidental::Year | Incidental::Date)) => format!("{given}; {chosen}"),
        (Setting::Exercise, _) => format!("if it is one of the exercise's data, {listing}"),
        (Setting::Prose, _) if is_raised_or_fraction || is_coefficient => {
            "if this is part of a formula, write it as one: $3n$, $x^2$, $\\frac{1}{2}$".into()
        }
        (Setting::Formula, _) if written.contains(',') => {
            format!("this reads as a decimal; if it is two numbers, put a space after the comma; {chosen}")
        }
        (Setting::Equation, _) if written.contains(',') => {
            format!("if this is two numbers, put a space after the comma; {chosen}; {computed}")
        }
        (Setting::Equation, _) => {
            format!("its equation states this value and does not prove it: {chosen}; {computed}")
        }
        _ => format!("{chosen}; {computed}; {given}"),
    }
}
