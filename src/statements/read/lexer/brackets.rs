//! Brackets that make one operand of all that they hold: a set, an inner product, a probability.

use std::collections::BTreeSet;

use crate::maths::eval::value_of;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token, merged};
use crate::maths::syntax::tree::{BAR, Expr, ExprKind};
use crate::passages::readable;

/// A probability, a mean or a variance is a number with a long name. These are the ways to start one.
const MEASURES: [(&str, &str); 8] =
    [("P", "P"), ("p", "P"), ("Pr", "P"), ("ℙ", "P"), ("E", "E"), ("𝔼", "E"), ("Var", "Var"), ("Cov", "Cov")];
/// A longer event or set is not read.
const MAX_TOKENS: usize = 400;

/// The items between the commas or semicolons that no bracket encloses.
fn items<'a>(tokens: &'a [Token], text: &str) -> Vec<&'a [Token]> {
    let mut depth = 0;
    let is_separator = |token: &Token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0 && (token.kind == Kind::Comma || &text[token.range.clone()] == ";")
    };
    tokens.split(is_separator).collect()
}

/// An element in its simplest form, if it is a number, a letter, a set or a tuple of those.
fn element(tree: &Expr) -> Option<String> {
    match &tree.kind {
        ExprKind::Symbol(name) => Some(name.clone()),
        ExprKind::Set(elements) => Some(Value::Set(elements.clone()).to_string()),
        ExprKind::Matrix { cells, .. } => {
            Some(format!("({})", cells.iter().map(element).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => Some(value_of(tree).ok()?.fraction()?.to_string()),
    }
}

fn set(inside: &[Token], text: &str) -> Option<Kind> {
    // Each of `{1,3, 5}` and `{1.500}` may be two sets.
    let is_ambiguous = |token: &Token| {
        let written = &text[token.range.clone()];
        let may_be_list =
            written.contains(',') && !written.starts_with('0') && !text[token::span(inside)].contains(';');
        matches!(&token.kind, Kind::Number(readings) if readings.len() != 1 || may_be_list)
    };
    if inside.len() > MAX_TOKENS || inside.iter().any(is_ambiguous) {
        return None;
    }
    let items = items(inside, text).into_iter().filter(|_| !inside.is_empty());
    let elements = items.map(|item| element(&parser::parse(item, Syntax::Written).ok()?));
    Some(Kind::Known(ExprKind::Set(elements.collect::<Option<BTreeSet<_>>>()?).into()))
}

/// An event as its name has it, the same however its bars and complements are typed.
fn event(tokens: &[Token], text: &str) -> Option<String> {
    let mut name = String::new();
    for token in tokens {
        match &token.kind {
            // With a variable in it, as in `P(X = k)`, it is a function.
            Kind::Indexed { index, .. } if index.iter().any(|part| part.letter().is_some()) => return None,
            Kind::Letter(letter) if letter.starts_with(char::is_lowercase) => return None,
            Kind::Letter(letter) | Kind::Indexed { name: letter, .. } => {
                name += &letter.replace('′', &BAR.to_string())
            }
            Kind::Stack(Stack::Superscript, parts) if matches!(&parts[0][..], [mark] if matches!(mark.letter(), Some("c" | "C"))) => {
                name.push(BAR)
            }
            Kind::Stack(_, parts) => {
                name += &format!(
                    "[{}]",
                    parts.iter().map(|part| event(part, text)).collect::<Option<Vec<_>>>()?.join(";")
                )
            }
            Kind::Opaque(Reason::Notation) | Kind::Ellipsis => return None,
            _ => name += readable(&text[token.range.clone()]).trim(),
        }
    }
    let name = name.replace(['∣', '/'], "|");
    let sorted = |part: &str| match (part.contains(['(', '[']), part.contains('∩'), part.contains('∪')) {
        (false, true, false) => Vec::from_iter(BTreeSet::from_iter(part.split('∩'))).join("∩"),
        (false, false, true) => Vec::from_iter(BTreeSet::from_iter(part.split('∪'))).join("∪"),
        _ => part.into(),
    };
    Some(Vec::from_iter(name.split('|').map(sorted)).join("|"))
}

/// The name that some brackets make with the tokens before them, and how many of those it takes.
fn measure(before: &[Token], inside: &[Token], text: &str) -> Option<(Kind, usize)> {
    let is_event = |token: &Token| token.kind == Kind::Word || token.letter().is_some();
    if inside.len() > MAX_TOKENS || !inside.iter().any(is_event) {
        return None;
    }
    (1..=3.min(before.len())).rev().find_map(|length| {
        let written = &text[token::span(&before[before.len() - length..])];
        let (_, measure) = MEASURES.iter().find(|(spelling, _)| *spelling == written)?;
        Some((Kind::Letter(format!("{measure}({})", event(inside, text)?)), length))
    })
}

/// Makes one operand of each set, inner product and probability, and of any bracket that holds a condition and is part of a side.
pub fn closed(tokens: Vec<Token>, text: &str) -> Vec<Token> {
    let (mut closed, mut open) = (Vec::<Token>::new(), Vec::<(usize, bool, bool)>::new());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let sign = &text[token.range.clone()];
        let (opens, closes) = (
            token.kind == Kind::Open || ["{", "⟨"].contains(&sign),
            token.kind == Kind::Close || ["}", "⟩"].contains(&sign),
        );
        if let Some((_, has_condition, has_rows)) = open.last_mut() {
            *has_condition |= matches!(token.kind, Kind::Relation(_) | Kind::Break);
            *has_rows |= token.kind == Kind::Break && sign.starts_with(['\n', '\t']);
        }
        closed.push(token);
        if opens {
            open.push((closed.len() - 1, false, false));
        } else if closes && let Some((start, has_condition, has_rows)) = open.pop() {
            if has_rows {
                open.last_mut().into_iter().for_each(|outer| outer.2 = true);
                continue;
            }
            let is_bound = |token: &Token| !matches!(token.kind, Kind::Break | Kind::Comma);
            let is_part = closed[..start].last().is_some_and(is_bound) || tokens.peek().is_some_and(is_bound);
            let inside = &closed[start + 1..closed.len() - 1];
            let (kind, taken) = match &text[closed[start].range.clone()] {
                "{" => (set(inside, text).unwrap_or(Kind::Opaque(Reason::NotNumbers)), 0),
                "⟨" => match items(inside, text)[..] {
                    [a, b] => (Kind::Stack(Stack::Of(Function::InnerProduct), vec![a.into(), b.into()]), 0),
                    _ => (Kind::Opaque(Reason::NotNumbers), 0),
                },
                _ if let Some(name) = measure(&closed[..start], inside, text) => name,
                _ if has_condition && is_part => (Kind::Opaque(Reason::UnknownFunction), 0),
                _ => continue,
            };
            let start = (start - taken).max(open.last().map_or(0, |outer| outer.0 + 1));
            let whole = merged(kind, &closed[start..]);
            closed.truncate(start);
            closed.push(whole);
        }
    }
    closed
}
