//! Which commas of a formula are decimal, and the brackets that a printed number needs.

use std::ops::Range;

use super::tokens::{Token, is_digit};
use crate::text::reserved::CARRIER;

const SPACES: [&str; 9] = [" ", "\\,", "\\;", "\\:", "\\!", "\\ ", "~", "\\quad", "\\qquad"];
const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "\\cdot", "\\times", "\\div", "\\pm", "\\mp"];
const DOTS: [&str; 3] = ["\\dots", "\\ldots", "\\cdots"];
const STYLES: [&str; 5] = ["\\mathbf", "\\mathrm", "\\mathit", "\\boldsymbol", "\\bm"];
/// The one argument of these functions cannot be a list.
const FUNCTIONS: [&str; 11] =
    ["\\ln", "\\log", "\\exp", "\\sin", "\\cos", "\\tan", "\\arctan", "\\Phi", "sen}", "tg}", "senh}"];
/// These commands take a lone digit as an argument, as in `x^2,5`.
const DIGIT_TAKERS: [&str; 5] = ["^", "_", "\\frac", "\\tfrac", "\\dfrac"];

fn is_ignorable(token: &str) -> bool {
    SPACES.contains(&token) || token == "\\left" || token == "\\right"
}

/// The last token that shows, and those before it.
fn last_shown(tokens: &[Token]) -> (&str, &[Token]) {
    let at = tokens.iter().rposition(|token| !is_ignorable(token));
    at.map_or(("", &[]), |at| (&tokens[at], &tokens[..at]))
}

fn first_shown(tokens: &[Token]) -> (&str, &[Token]) {
    let at = tokens.iter().position(|token| !is_ignorable(token));
    at.map_or(("", &[]), |at| (&tokens[at], &tokens[at + 1..]))
}

fn is_operand(token: &str) -> bool {
    token.starts_with(|c: char| {
        c.is_alphanumeric() || ")!".contains(c) || crate::text::reserved::is_private(c)
    })
}

/// A number that a template printed, which stands in a formula as a placeholder.
pub struct PrintedNumber {
    pub is_negative: bool,
    pub is_fraction: bool,
    /// A typed number goes back to being digits. A fact has none here, and keeps its placeholder.
    pub digits: Option<String>,
}

/// Tells which number a token stands for, if it stands for one.
pub type NumberAt<'a> = &'a dyn Fn(&str) -> Option<PrintedNumber>;

/// Whether a printed number would bind to what is around it: −3² is not (−3)², nor 2/3² (2/3)², nor a−3 a(−3).
fn needs_brackets(number: &PrintedNumber, before: &[Token], after: &[Token]) -> bool {
    let ((last, earlier), (next, later)) = (last_shown(before), first_shown(after));
    if (last, next) == ("{", "}") {
        // Braces that are no command's argument, or only a style's, hide nothing from a reader.
        let (owner, outside) = last_shown(earlier);
        if STYLES.contains(&owner) {
            return needs_brackets(number, outside, later);
        }
        let is_argument =
            ["^", "_", "}", "]"].contains(&owner) || (owner.starts_with('\\') && !OPERATORS.contains(&owner));
        return !is_argument && needs_brackets(number, earlier, later);
    }
    let is_bound = ["^", "!"].contains(&next) || ["/", "\\div"].contains(&last);
    let is_factor = is_operand(last) && !before.last().is_some_and(|space| space.contains("quad"));
    (number.is_fraction && (is_bound || next.starts_with(char::is_alphabetic)))
        || (number.is_negative && (is_bound || is_factor || OPERATORS.contains(&last)))
}

/// Brackets the printed numbers that need it, and turns the typed ones back into digits.
pub fn with_brackets(tokens: &[Token], number_at: NumberAt) -> Vec<Token> {
    let mut out = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let Some(printed) = number_at(token) else {
            out.push(token.clone());
            continue;
        };
        let number = match &printed.digits {
            Some(digits) => digits.chars().map(String::from).collect(),
            None => vec![token.clone()],
        };
        if needs_brackets(&printed, &tokens[..at], &tokens[at + 1..]) {
            out.extend([vec!["(".into()], number, vec![")".into()]].concat());
        } else {
            out.extend(number);
        }
    }
    out
}

/// A run of digits, with the commas, points and thin spaces between them.
struct Run {
    range: Range<usize>,
    /// Its text has `;` for each comma that is not in braces, and so may part a list.
    text: String,
}

fn runs(tokens: &[Token]) -> Vec<Run> {
    let digits = |at: usize| tokens.iter().skip(at).take_while(|token| is_digit(token)).count();
    let (mut runs, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (start, length) = (at, digits(at));
        at += length.max(1);
        if length == 0 || DIGIT_TAKERS.contains(&last_shown(&tokens[..start]).0) {
            continue;
        }
        let mut text = tokens[start..at].concat();
        loop {
            let ahead: Vec<&str> = tokens[at..].iter().take(3).map(String::as_str).collect();
            let (sign, width) = match ahead[..] {
                ["{", ",", "}"] => (',', 3),
                [",", ..] => (';', 1),
                [".", ..] => ('.', 1),
                ["\\," | "\u{202f}", ..] if digits(at + 1) == 3 => ('\u{202f}', 1),
                _ => break,
            };
            let length = digits(at + width);
            if length == 0 {
                break;
            }
            text.push(sign);
            text += &tokens[at + width..at + width + length].concat();
            at += width + length;
        }
        runs.push(Run { range: start..at, text });
    }
    runs
}

/// What the place of a comma between digits says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comma {
    Decimal,
    List,
    /// `(1,2)` and `f(1,2)` are pairs, unless the formula shows otherwise.
    Pair {
        is_factor: bool,
    },
}

fn comma(tokens: &[Token], Run { range, text }: &Run) -> Comma {
    let (mut last, mut earlier) = last_shown(&tokens[..range.start]);
    let (next, later) = first_shown(&tokens[range.end..]);
    let (first, second) = text.split_once(';').unwrap_or_default();
    let tight_comma_follows = next == ","
        && later.first().is_some_and(|token| token != " " || DOTS.contains(&first_shown(later).0));
    let tight_comma_precedes = tokens[..range.start].last().is_some_and(|token| token == ",");
    let has_point = second.contains('.')
        || (first.contains('.') && first.split('.').skip(1).any(|group| group.len() != 3));
    if second.contains([';', ','])
        || first.contains(',')
        || has_point
        || (tight_comma_follows && !later.starts_with(&["\\ ".into()]))
        || tight_comma_precedes
    {
        return Comma::List;
    }
    if last == "-" {
        (last, earlier) = last_shown(earlier);
    }
    let nearby = &earlier[earlier.len().saturating_sub(8)..];
    let (owner, follower) = (last_shown(earlier).0, first_shown(later).0);
    match (last, next) {
        _ if second.len() > 1 && second.starts_with('0') => Comma::Decimal,
        ("(", ")")
            if FUNCTIONS.iter().any(|function| {
                nearby.concat().trim_end_matches("\\left").trim_end().ends_with(function)
            }) =>
        {
            Comma::Decimal
        }
        ("(", ")") if owner == "\\in" || ["\\gcd", "\\max", "\\min"].contains(&owner) => Comma::List,
        ("(", ")") => {
            let is_product = |sign: &str| ["\\cdot", "\\times", "/", "^"].contains(&sign);
            Comma::Pair { is_factor: is_product(follower) || is_product(owner) || is_digit(owner) }
        }
        ("[" | "]" | "(" | "\\{" | "\\langle", "]" | "[" | ")" | "\\}" | "\\rangle") => Comma::List,
        ("{", "}") if owner == "_" => Comma::List,
        _ => Comma::Decimal,
    }
}

/// Makes one token, after `CARRIER`, of each numeral that the converter would cut apart.
pub fn joined(tokens: &[Token], decimal: char) -> Vec<Token> {
    let runs = runs(tokens);
    let commas: Vec<_> = runs.iter().map(|run| run.text.contains(';').then(|| comma(tokens, run))).collect();
    let pairs = commas.iter().filter(|comma| matches!(comma, Some(Comma::Pair { .. }))).count();
    let in_runs: usize = runs.iter().map(|run| run.text.matches([';', ',']).count()).sum();
    let has_other_lists = tokens.iter().filter(|token| *token == ",").count() > in_runs;
    let has_decimals = commas.contains(&Some(Comma::Decimal));
    let (mut out, mut done) = (Vec::new(), 0);
    for (Run { range, text }, comma) in runs.iter().zip(commas) {
        let is_list = match comma {
            None => false,
            // Where the point is decimal, a comma can only part groups of three.
            Some(comma) if decimal == '.' => {
                comma != Comma::Decimal
                    || text.split(';').skip(1).any(|group| group.find('.').unwrap_or(group.len()) != 3)
            }
            Some(Comma::Pair { is_factor }) => !has_decimals && (pairs > 1 || has_other_lists || !is_factor),
            Some(comma) => comma == Comma::List,
        };
        out.extend_from_slice(&tokens[done..range.start]);
        done = range.end;
        let numerals =
            if is_list { text.split(';').map(String::from).collect() } else { vec![text.replace(';', ",")] };
        for (index, numeral) in numerals.into_iter().enumerate() {
            if index > 0 {
                out.push(",".into());
            }
            out.push(if numeral.contains([',', '\u{202f}']) {
                format!("{CARRIER}{numeral}")
            } else {
                numeral
            });
        }
    }
    out.extend_from_slice(&tokens[done..]);
    out
}
