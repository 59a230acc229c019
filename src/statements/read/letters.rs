//! What the letters of a statement stand for: numbers, functions, or things that are no numbers.

use std::collections::BTreeSet;

use super::side::Side;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols};

/// The name of a vector has this after its letter, or is bold.
pub const ARROW: char = '\u{20d7}';

pub fn is_bold(letter: char) -> bool {
    matches!(letter, '𝐀'..='𝐳' | '𝑨'..='𝒛')
}

fn is_vector(name: &str) -> bool {
    name.contains(|c| c == ARROW || is_bold(c))
}

/// The tokens after the bracket that follows the letter at the start of a row, its exponent aside.
fn bracket_after(row: &[Token]) -> Option<&[Token]> {
    match row {
        [letter, raised, ..]
            if letter.letter() == Some("e") && matches!(raised.kind, Kind::Stack(Stack::Superscript, _)) =>
        {
            None
        }
        [_, open, rest @ ..] if open.kind == Kind::Open => Some(rest),
        [_, Token { kind: Kind::Stack(Stack::Superscript, _), .. }, open, rest @ ..]
            if open.kind == Kind::Open =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// Nobody writes a product as `f(x)`, `y(0)` or `d(x, y)`. A matrix or a binomial has brackets of its own.
fn is_argument(inside: &[Token]) -> Option<bool> {
    match inside {
        [Token { kind: Kind::Stack(Stack::Matrix { .. } | Stack::Of(Function::Binomial), _), .. }, ..] => {
            None
        }
        [only, next, ..] if only.letter().is_some() || only.is_number() => {
            Some(matches!(next.kind, Kind::Close | Kind::Comma))
        }
        _ => Some(false),
    }
}

/// A letter before a bracket is a function, unless the statement also uses it as a number. A vector is no number.
/// `is_function` says what the page has made of a name, if it has defined it.
pub fn mark_functions(tokens: &mut [Token], is_function: &dyn Fn(&str) -> Option<bool>) {
    let mut numbers = BTreeSet::new();
    for row in token::rows(tokens) {
        for (at, token) in row.iter().enumerate() {
            match &token.kind {
                Kind::Differential(variable) => _ = numbers.insert(variable.clone()),
                // Beside an integral, `π(4 − y)` counts no primes.
                Kind::Integral => _ = numbers.insert("π".into()),
                _ if bracket_after(&row[at..]).and_then(is_argument).is_none() => {
                    numbers.extend(token.letter().map(str::to_owned))
                }
                _ => {}
            }
        }
    }
    token::change_rows(tokens, &mut |row| {
        for at in 0..row.len() {
            let Some(name) = row[at].letter() else { continue };
            let is_called = bracket_after(&row[at..]).and_then(is_argument).is_some_and(|is_argument| {
                is_argument || is_function(name).unwrap_or(!numbers.contains(name))
            });
            if is_called {
                row[at].kind = Kind::Callee(name.into());
            } else if is_vector(name) {
                row[at].kind = Kind::Opaque(Reason::NotNumbers);
            }
        }
    });
}

/// The capital letters that are outside any function such as a sine.
fn capitals(expr: &Expr) -> Symbols<'_> {
    match expr.name() {
        Some(name) if name.starts_with(|c: char| c.is_ascii_uppercase()) => [name].into(),
        _ if expr.function().is_some_and(Function::is_transcendental) => Symbols::new(),
        _ => expr.children().into_iter().flat_map(capitals).collect(),
    }
}

/// Whether a tree has a vector, or capitals that may be matrices. A formula of physics divides by its capitals.
pub fn are_no_numbers(tree: &Expr) -> bool {
    let is_transposed = |part: &Expr| matches!(&part.kind, ExprKind::Power { base, exponent } if exponent.is_negative() && !capitals(base).is_empty());
    tree.symbols().into_iter().any(is_vector) || (capitals(tree).len() > 1 && tree.parts().any(is_transposed))
}

/// `AB = BA` holds for numbers, and is seldom said of them.
pub fn may_be_matrices(left: &Side, right: &Side) -> bool {
    (&capitals(left.tree()) | &capitals(right.tree())).len() > 1
}
