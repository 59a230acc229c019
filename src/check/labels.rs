//! Digits that are known by their shape to be no quantity: those of an address, a chess square or a subscript.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::facts::phrase::Notation;

/// Finds the labels of a text. Where two overlap, the earlier and wider one is meant.
pub fn recognised(text: &str) -> Vec<(Range<usize>, Notation)> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u:https?://|www\.|doi:)[^\s<>«»]+|[\w.+-]+@[\w-]+\.[\w.]+").unwrap()
    });
    // A boundary that knew of accents would make the search many times slower, so they are looked at afterwards.
    static SQUARE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\b[A-Z]?[a-j]?x?(?:[a-j](?:10|[1-9])){1,2}\b").unwrap());
    static SUBSCRIPT: LazyLock<Regex> = LazyLock::new(|| Regex::new("[₀-₉]+").unwrap());

    let mut labels = Vec::new();
    let lower = text.to_ascii_lowercase();
    if ["://", "www.", "doi:", "@"].iter().any(|sign| lower.contains(sign)) {
        labels.extend(ADDRESS.find_iter(text).map(|found| (found.range(), Notation::Address)));
    }
    for square in SQUARE.find_iter(text).map(|found| found.range()) {
        if !text[..square.start].ends_with(char::is_alphabetic)
            && !text[square.end..].starts_with(char::is_alphabetic)
        {
            labels.push((square, Notation::Square));
        }
    }
    labels.extend(SUBSCRIPT.find_iter(text).map(|found| (found.range(), Notation::Subscript)));
    labels
}
