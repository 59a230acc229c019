//! Cuts a line of a scene into tokens.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Span;
use crate::figures::scene::problem::{Outcome, Problem};
use crate::maths::number::exact::Rational;
use crate::maths::syntax::literal::Literal;

/// Each sign with its other spellings. A longer spelling comes before its prefix.
const SIGNS: [(&str, &[&str]); 25] = [
    ("==", &[]),
    ("!=", &["≠"]),
    ("<=", &["≤"]),
    (">=", &["≥"]),
    ("^", &["**"]),
    ("=", &[]),
    ("<", &[]),
    (">", &[]),
    ("+", &[]),
    ("-", &["−"]),
    ("*", &["×", "·"]),
    ("/", &["÷"]),
    ("%", &[]),
    ("!", &[]),
    // A Spanish keyboard has the sign of ordinals, and none for degrees.
    ("°", &["º"]),
    ("²", &[]),
    ("³", &[]),
    ("(", &[]),
    (")", &[]),
    ("[", &[]),
    ("]", &[]),
    ("{", &[]),
    ("}", &[]),
    (",", &[]),
    (".", &[]),
];
const QUOTES: [(char, char); 3] = [('"', '"'), ('“', '”'), ('«', '»')];
const PRIMES: [char; 3] = ['\'', '′', '’'];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Rational),
    Name(String),
    Text(String),
    Sign(&'static str),
}

pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

fn is_name_part(c: char) -> bool {
    (c.is_alphanumeric() && !"º²³".contains(c)) || c == '_' || is_combining_mark(c) || PRIMES.contains(&c)
}

fn numeral_length(text: &str) -> usize {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    for joint in [".", "e", "e-", "e+"] {
        if text[end..].starts_with(joint) && digits(end + joint.len()) > end + joint.len() {
            end = digits(end + joint.len());
        }
    }
    end
}

/// Reads the token that starts `rest`, and gives its length. After a point, digits are the name of a member.
fn token(rest: &str, previous: Option<&Kind>) -> Result<(Kind, usize), (String, usize)> {
    let first = rest.chars().next().unwrap_or_default();
    let follows_owner = matches!(previous, Some(Kind::Name(_) | Kind::Sign(")")));
    let is_numeral = first.is_ascii_digit() || (first == '.' && !follows_owner && numeral_length(rest) > 0);
    if is_numeral && previous != Some(&Kind::Sign(".")) {
        let length = numeral_length(rest);
        let literal = Literal::parse(&rest[..length]).ok_or(("this number is too long".into(), length))?;
        return match literal.ambiguous() {
            Some(ambiguous) => Err((ambiguous.to_string(), length)),
            None => Ok((Kind::Number(literal.value.clone()), length)),
        };
    }
    if let Some((open, close)) = QUOTES.into_iter().find(|quotes| quotes.0 == first) {
        let inside = &rest[open.len_utf8()..];
        let length =
            inside.find(close).ok_or((format!("this text is never closed with `{close}`"), rest.len()))?;
        return Ok((Kind::Text(inside[..length].into()), open.len_utf8() + length + close.len_utf8()));
    }
    if PRIMES.contains(&first) {
        return Err(("a text goes between double quotes, as in \"esto\"".into(), first.len_utf8()));
    }
    if is_name_part(first) {
        let length = rest.find(|c| !is_name_part(c)).unwrap_or(rest.len());
        return Ok((Kind::Name(rest[..length].replace(PRIMES, "'").nfc().collect()), length));
    }
    for (sign, others) in SIGNS {
        if let Some(spelling) = [sign].iter().chain(others).find(|spelling| rest.starts_with(**spelling)) {
            return Ok((Kind::Sign(sign), spelling.len()));
        }
    }
    let advice = match first {
        ';' => "; arguments are parted by commas, and each statement has its own line",
        '|' => "; an absolute value is `abs(…)`, and a length `distance(…)`",
        '\\' | '$' => "; LaTeX goes only in a label, between double quotes",
        _ => "",
    };
    Err((format!("`{first}` means nothing in a scene{advice}"), first.len_utf8()))
}

pub fn tokenize(text: &str, line: Span) -> Outcome<Vec<Token>> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), line.start);
    loop {
        let rest = text[at..line.end].trim_start();
        at = line.end - rest.len();
        if rest.is_empty() || rest.starts_with('#') {
            return Ok(tokens);
        }
        let (kind, length) = token(rest, tokens.last().map(|last| &last.kind))
            .map_err(|(message, length)| Problem::new(&(at..at + length), message))?;
        tokens.push(Token { kind, span: at..at + length });
        at += length;
    }
}
