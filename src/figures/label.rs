//! Formulas in a figure's labels, set on one line: SVG text has no MathML.

use num_traits::Signed;

use crate::diagnostic::Refusal;
use crate::facts::Fact;
use crate::facts::phrase::{ACCENT, LOWERED, Notation, Part, Phrase, RAISED, VARIABLE};
use crate::facts::printed::{NumberFormat, Printed};
use crate::formula::Typesetter;
use crate::formula::line::{self, Piece};
use crate::formula::numerals::PrintedNumber;
use crate::maths::number::exact;
use crate::maths::syntax::numerals;
use crate::text::reserved;

pub const MAX_LETTERS: usize = 120;
/// The combining arrow and hat.
const ACCENTS: [char; 2] = ['\u{20d7}', '\u{302}'];

/// The numbers that are typed in a label are the author's choice.
pub fn with_chosen_numbers(text: &str) -> Phrase {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some((start, first)) = rest.char_indices().find(|(_, c)| c.is_numeric()) {
        let end =
            start + if first.is_ascii_digit() { numerals::length(&rest[start..]) } else { first.len_utf8() };
        let numeral = &rest[start..end];
        parts.extend(Phrase::from(&rest[..start]).0);
        parts.extend(match numeral.parse::<u64>() {
            Ok(value) => {
                Phrase::from(
                    Printed::from(Fact::chosen(exact::whole(value)))
                        .with_form(NumberFormat::Ungrouped { width: numeral.len() }),
                )
                .0
            }
            Err(_) => Phrase::label(Notation::Name, numeral).0,
        });
        rest = &rest[end..];
    }
    if !rest.is_empty() {
        parts.extend(Phrase::from(rest).0);
    }
    Phrase(parts)
}

/// The part of a label that a placeholder stands for. A label numbers its own placeholders, by their parts' places.
fn part_at<'a>(placeholder: &str, label: &'a Phrase) -> Option<&'a Part> {
    label.0.get(reserved::placeholders(placeholder).next()?.1)
}

/// The only prime in the fonts is made to be raised by MathML, and would lie on the line.
fn upright(text: &str) -> Phrase {
    text.replace('′', "’").replace('″', "’’").into()
}

/// Parts a text from its accents, which the fonts would draw beside their letters.
fn with_accents(text: &str, set: impl Fn(&str) -> Phrase) -> Phrase {
    let mut parts = Vec::new();
    for piece in text.split_inclusive(ACCENTS) {
        let (base, accent) = piece.split_at(piece.trim_end_matches(ACCENTS).len());
        parts.extend(set(base).0);
        if !accent.is_empty() {
            parts.extend(Phrase::from(accent).styled(ACCENT).0);
        }
    }
    Phrase(parts)
}

fn phrase_of(pieces: Vec<Piece>, label: &Phrase) -> Phrase {
    let mut parts = Vec::new();
    for piece in pieces {
        let phrase = match piece {
            Piece::Text(text) if let Some(part) = part_at(&text, label) => Phrase(vec![part.clone()]),
            Piece::Text(text) => with_accents(&text, upright),
            Piece::Variable(letter) => with_accents(&letter, |letter| Phrase::from(letter).styled(VARIABLE)),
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

/// The label as one text, with a placeholder for each part that is no text.
fn spelling(label: &Phrase) -> String {
    let mut spelling = String::new();
    for (index, part) in label.0.iter().enumerate() {
        match part {
            Part::Text(text) => spelling += text,
            _ => spelling += &reserved::placeholder(index),
        }
    }
    spelling
}

/// Cuts a label at the delimiters of its formulas, and says of each piece whether it is one.
pub fn pieces(label: &str) -> Vec<(String, bool)> {
    let label = label.replace(r"\(", "$").replace(r"\)", "$");
    // A lone dollar is a currency.
    let has_formulas = label.matches('$').count().is_multiple_of(2);
    let pieces = label.split(|sign| sign == '$' && has_formulas).enumerate();
    pieces.map(|(index, piece)| (piece.into(), index % 2 == 1)).collect()
}

/// Sets the formulas of a label. `prose` is given each text outside them.
pub fn set(
    label: &Phrase,
    typesetter: &Typesetter,
    prose: impl Fn(&str) -> Phrase,
) -> Result<Phrase, Refusal> {
    let mut parts = Vec::new();
    for (piece, is_formula) in &pieces(&spelling(label)) {
        if *is_formula {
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
