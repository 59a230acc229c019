//! The numbers in a table's cells, and which decimal sign they have.

use std::sync::LazyLock;

use regex::Regex;

use crate::maths::number::exact::{self, Rational};

/// Whether a text is a number with `decimal` as its decimal sign, and the other sign or a space between groups.
pub fn is_number(text: &str, decimal: char) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [(",", r"\."), (r"\.", ",")].map(|(decimal, group)| {
            let whole = format!(r"[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}\s][0-9]{{3}})+");
            let digits = format!("(?:{whole})(?:{decimal}[0-9]+)?|{decimal}[0-9]+");
            Regex::new(&format!(r"^[-+−]?(?:{digits})(?:[eE][-+]?[0-9]{{1,3}})?$")).unwrap()
        })
    });
    text.len() < exact::MAX_DIGITS / 2
        && (is_digits(text) || PATTERNS[usize::from(decimal == '.')].is_match(text))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn may_be_number(text: &str) -> bool {
    is_number(text, ',') || is_number(text, '.')
}

/// Whether a text is one number with a decimal comma and another with a decimal point, as `1.234` is.
pub fn is_ambiguous(text: &str) -> bool {
    text.contains(['.', ',']) && is_number(text, ',') && is_number(text, '.')
}

/// The value of a text that is a number.
pub fn value(text: &str, decimal: char) -> Option<Rational> {
    let digits = text.replace(|c: char| c.is_whitespace() || (c != decimal && ".,".contains(c)), "");
    let digits = digits.replace(decimal, ".").replace('−', "-");
    let (sign, digits) =
        digits.strip_prefix('-').map_or(("", digits.trim_start_matches('+')), |rest| ("-", rest));
    exact::parse(&format!("{sign}0{digits}"))
}

/// The decimal sign that most of the cells which can have only one use.
pub fn decimal_sign<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Option<char> {
    let (mut commas, mut points, mut has_unsure_comma) = (0, 0, false);
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        match (is_number(cell, ','), is_number(cell, '.')) {
            (true, false) => commas += 1,
            (false, true) => points += 1,
            // A spreadsheet parts its columns with semicolons because its comma is decimal.
            (true, true) if cell.contains(',') && delimiter == b';' => commas += 1,
            (true, true) => has_unsure_comma |= cell.contains(','),
            (false, false) => {}
        }
    }
    match (commas, points) {
        (0, 0) => (delimiter == b',' && !has_unsure_comma).then_some('.'),
        _ => Some(if commas >= points { ',' } else { '.' }),
    }
}
