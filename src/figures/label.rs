//! Formulas in a figure's labels, set on one line: SVG text has no MathML.

use num_traits::Signed;

use crate::diagnostic::Refusal;
use crate::facts::phrase::{LOWERED, Notation, Part, Phrase, RAISED, VARIABLE};
use crate::facts::printed::NumberFormat;
use crate::formula::Typesetter;
use crate::formula::line::{self, Piece};
use crate::formula::numerals::PrintedNumber;
use crate::text::reserved;

/// The part of a label that a placeholder stands for. A label numbers its own placeholders, by their parts' places.
fn part_at<'a>(placeholder: &str, label: &'a Phrase) -> Option<&'a Part> {
    label.0.get(reserved::placeholders(placeholder).next()?.1)
}

fn phrase_of(pieces: Vec<Piece>, label: &Phrase) -> Phrase {
    let mut parts = Vec::new();
    for piece in pieces {
        let phrase = match piece {
            Piece::Text(text) if let Some(part) = part_at(&text, label) => Phrase(vec![part.clone()]),
            Piece::Text(text) => text.into(),
            Piece::Variable(letter) => Phrase::from(letter).styled(VARIABLE),
            Piece::Numeral(digits) => Phrase::label(Notation::Formula, digits),
            Piece::Space => "\u{2009}".into(),
            Piece::Raised(inner) => phrase_of(inner, label).styled(RAISED),
            Piece::Lowered(inner) => phrase_of(inner, label).styled(LOWERED),
        };
        parts.extend(phrase.0);
    }
    Phrase(parts)
}

/// Sets one formula, whose placeholders stand for parts of `label`.
pub fn formula(latex: &str, label: &Phrase, typesetter: &Typesetter) -> Result<Phrase, Refusal> {
    let number_at = |token: &str| {
        let Part::Number(printed) = part_at(token, label)? else { return None };
        let is_fraction = printed.form == NumberFormat::Fraction && !printed.value().is_integer();
        Some(PrintedNumber { is_negative: printed.value().is_negative(), is_fraction, digits: None })
    };
    let tree = typesetter.layout(latex, &number_at);
    let tree = tree.map_err(|refusal| refusal.about("the formula of a label cannot be set"))?;
    Ok(phrase_of(line::with_scripts(&tree), label))
}

/// The label as one text, with a placeholder for each part that is no text and with `$` for every delimiter.
fn spelling(label: &Phrase) -> String {
    let mut spelling = String::new();
    for (index, part) in label.0.iter().enumerate() {
        match part {
            Part::Text(text) => spelling += text,
            _ => spelling += &reserved::placeholder(index),
        }
    }
    spelling.replace(r"\(", "$").replace(r"\)", "$")
}

/// Sets the formulas of a label. `prose` is given each text outside them.
pub fn set(
    label: &Phrase,
    typesetter: &Typesetter,
    prose: impl Fn(&str) -> Phrase,
) -> Result<Phrase, Refusal> {
    let spelling = spelling(label);
    // A lone dollar is a currency.
    let has_formulas = spelling.matches('$').count().is_multiple_of(2);
    let mut parts = Vec::new();
    for (index, piece) in spelling.split(|sign| sign == '$' && has_formulas).enumerate() {
        if index % 2 == 1 {
            parts.extend(formula(piece, label, typesetter)?.0);
            continue;
        }
        let mut done = 0;
        for (range, index) in reserved::placeholders(piece) {
            parts.extend(prose(&piece[done..range.start]).0);
            parts.extend(label.0.get(index).cloned());
            done = range.end;
        }
        parts.extend(prose(&piece[done..]).0);
    }
    Ok(Phrase(parts))
}
