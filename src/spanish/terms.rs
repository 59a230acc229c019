//! Words as a search compares them. `static/js/terms.js` does the same in the browser.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A number, however it is grouped, a word, or a sign that names something.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"[0-9]{1,3}(?:[\s.,'’][0-9]{3})+(?-u:\b)(?:[.,][0-9]+)?",
        r"|[0-9]+(?:[.,][0-9]+)?",
        r"|\p{L}[\p{L}\p{M}]*",
        r"|[∞∑∏∫√∂∇∅]",
    ))
    .unwrap()
});

/// A number with no groups and with a decimal comma. In «1.234» the point stays, as it may be either sign.
fn number(token: &str) -> String {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let Some(at) = token.rfind(['.', ',']) else { return digits(token) };
    let (whole, sign, rest) = (&token[..at], &token[at..=at], &token[at + 1..]);
    if whole.contains(sign) || rest != digits(rest) {
        digits(token)
    } else if sign == "." && rest.len() == 3 && whole.len() <= 3 && whole != "0" {
        token.into()
    } else {
        format!("{},{rest}", digits(whole))
    }
}

/// Reduces a token to a search term, with no accents and with an ending that a singular and its plural share:
/// «matriz» and «matrices» give «matric».
fn term(token: &str) -> String {
    if token.starts_with(|c: char| c.is_ascii_digit()) {
        return number(token);
    }
    let mut term = if token.is_ascii() {
        token.to_ascii_lowercase()
    } else {
        token
            .nfkd()
            .filter(|c| !is_combining_mark(*c))
            .collect::<String>()
            .to_lowercase()
            .replace('ł', "l")
            .replace('ø', "o")
    };
    while term.chars().count() > 3 && term.ends_with(['e', 's']) {
        term.pop();
    }
    term.strip_suffix('z').map_or(term.clone(), |stem| format!("{stem}c"))
}

pub fn of(text: &str) -> impl Iterator<Item = String> {
    TOKEN.find_iter(text).map(|token| term(token.as_str()))
}
