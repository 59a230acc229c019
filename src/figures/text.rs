//! How much room a label takes.

use crate::facts::phrase::{Markup, Part, Phrase};
use crate::spanish::digits::Style;

pub const LINE_HEIGHT: f64 = 15.0;

/// Estimates a letter's width as a fraction of the font size, erring on the wide side.
fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | '\u{202f}' | '\u{a0}' | '.' | ',' | ';' | ':' | 'i' | 'í' | 'j' | 'l' | 'I' => 0.27,
        '(' | ')' | 'f' | 'r' | 't' | '/' | '-' => 0.37,
        'm' | 'w' | 'M' | 'W' | '%' | '…' | '—' => 0.87,
        _ if letter.is_uppercase() || !letter.is_alphanumeric() => 0.64,
        _ if letter > '\u{2e80}' => 1.0,
        _ => 0.54,
    }
}

pub fn width(phrase: &Phrase, size: f64) -> f64 {
    let mut total = 0.0;
    for part in &phrase.0 {
        total += match part {
            Part::Styled(_, inner) => width(inner, size),
            other => {
                size * Phrase(vec![other.clone()])
                    .write(Markup::Plain, &Style::default())
                    .chars()
                    .map(letter_width)
                    .sum::<f64>()
            }
        };
    }
    total
}

pub fn widest<'a>(phrases: impl IntoIterator<Item = &'a Phrase>, size: f64) -> f64 {
    phrases.into_iter().map(|phrase| width(phrase, size)).fold(0.0, f64::max)
}

/// Breaks a phrase at spaces. A word that is wider than the room has a line of its own.
pub fn lines(phrase: &Phrase, room: f64, size: f64) -> Vec<Phrase> {
    let mut parts = Vec::new();
    for part in &phrase.0 {
        match part {
            Part::Text(text) => parts.extend(text.split_inclusive(' ').map(|word| Part::Text(word.into()))),
            other => parts.push(other.clone()),
        }
    }
    let (mut lines, mut used) = (Vec::<Phrase>::new(), 0.0);
    for word in parts.split_inclusive(|part| matches!(part, Part::Text(text) if text.ends_with(' '))) {
        let word = Phrase(word.to_vec());
        let taken = width(&word, size);
        match lines.last_mut() {
            Some(line) if used + taken <= room + size * letter_width(' ') => {
                line.0.extend(word.0);
                used += taken;
            }
            _ => {
                lines.push(word);
                used = taken;
            }
        }
    }
    lines
}
