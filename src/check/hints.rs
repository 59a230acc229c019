//! The lightest honest way to give a typed number an origin.

use std::ops::Range;

const LABELS: [&str; 9] =
    ["igura ", "abla ", "eorema ", "ema ", "orolario ", "roposición ", "efinición ", "jemplo ", "jercicio "];

/// Where the number stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Prose,
    Formula,
    /// It is in an equation that could not be evaluated, or that proves nothing.
    Equation,
}

/// `value` is the number as front matter would list it.
pub fn no_origin(text: &str, number: &Range<usize>, value: &str, setting: Setting) -> String {
    let (before, written, after) = (&text[..number.start], &text[number.clone()], &text[number.end..]);
    let chosen =
        format!("if you chose it, as an example or a parameter, add `chosen: [{value}]` to the front matter");
    let computed = "if it is a result, write the sum that gives it, or compute it: {{ \"3^3\" | calc }}";
    let given =
        format!("if it comes from elsewhere, name the source: {{{{ {value} | given(source=\"…\") }}}}");
    let is_year = written.len() == 4 && written.parse().is_ok_and(|year: u32| (1400..2100).contains(&year));
    let is_raised_or_fraction = written.starts_with(|c: char| c.is_numeric() && !c.is_ascii_digit());
    let is_coefficient =
        after.starts_with(['n', 'k', 'x', 'y']) && !after[1..].starts_with(char::is_alphabetic);
    let has_label = LABELS.iter().any(|noun| before.ends_with(noun)) && !before.ends_with("blema ");
    if has_label {
        "refer to a figure, a table or a theorem as [](#its-id), and it is numbered for you".into()
    } else if before.ends_with(char::is_alphabetic) && written.starts_with(|c: char| c.is_ascii_digit()) {
        "if this is a name, write it as `code`, or list it under `names` in [numbers] of site.toml".into()
    } else if after.trim_start_matches('.').starts_with(['º', 'ª']) {
        "write an ordinal in words".into()
    } else if setting == Setting::Prose && (is_raised_or_fraction || is_coefficient) {
        "if this is part of a formula, write it as one: $3n$, $x^2$, $\\frac{1}{2}$".into()
    } else if setting == Setting::Formula && written.contains(',') {
        format!("this reads as a decimal; if it is two numbers, put a space after the comma; {chosen}")
    } else if setting == Setting::Equation && written.contains(',') {
        format!("if this is two numbers, put a space after the comma; {chosen}; {computed}")
    } else if setting == Setting::Equation {
        format!("its equation states this value and does not prove it: {chosen}; {computed}")
    } else if is_year {
        format!("{given}; {chosen}")
    } else {
        format!("{chosen}; {computed}; {given}")
    }
}
