//! What the letters of a statement stand for: numbers, functions, or things that are no numbers.

use std::collections::BTreeSet;

use super::side::Side;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols, is_vector};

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

/// A letter before a bracket is a function, unless the statement also uses it as a number.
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
            }
        }
    });
}

/// In a statement with no integral, a differential such as `dx` is a number like any other.
pub fn mark_differentials(tokens: &mut [Token]) {
    fn mark(row: &mut [Token]) {
        for token in row {
            match &mut token.kind {
                Kind::Differential(variable) => token.kind = Kind::Letter(format!("d{variable}")),
                Kind::Stack(Stack::Derivative { .. }, _) => {}
                Kind::Stack(_, parts) => parts.iter_mut().for_each(|part| mark(part)),
                _ => {}
            }
        }
    }
    // In `dV/dt` the first d is a letter by itself.
    if !token::all(tokens).any(|token| token.kind == Kind::Integral || token.letter() == Some("d")) {
        mark(tokens);
    }
}

/// `[x]` may be an integer part, and the primes of `30° 15′` are minutes, so neither is read.
pub fn hide_other_meanings(tokens: &mut [Token], text: &str) {
    token::change_rows(tokens, &mut |row| {
        for at in 1..row.len() {
            let written = |at: usize| row.get(at).map_or("", |token| &text[token.range.clone()]);
            let has_bounds =
                row.get(at + 2).is_some_and(|next| matches!(next.kind, Kind::Stack(Stack::Subscript, _)));
            let is_integer_part =
                row[at].letter().is_some() && written(at - 1) == "[" && written(at + 1) == "]" && !has_bounds;
            if is_integer_part || (matches!(row[at].kind, Kind::Primes(_)) && row[at - 1].is_number()) {
                row[at].kind = Kind::Opaque(Reason::Ambiguous);
            }
        }
    });
}

/// Makes a cross product of each `×` and `∧` in a statement that has vectors. `is_matrix` says that of a name.
pub fn mark_cross_products(tokens: &mut [Token], text: &str, is_matrix: &dyn Fn(&str) -> bool) {
    let shows_vector = |token: &Token| {
        matches!(token.kind, Kind::Comma | Kind::Stack(Stack::Matrix { .. }, _))
            || token.letter().is_some_and(|name| is_vector(name) || is_matrix(name))
    };
    if text[token::span(tokens)].contains(['×', '∧']) && token::all(tokens).any(shows_vector) {
        token::change_rows(tokens, &mut |row| {
            let signs = row
                .iter_mut()
                .filter(|token| token.is_infix() && ["×", "∧"].contains(&&text[token.range.clone()]));
            signs.for_each(|sign| sign.kind = Kind::Infix(Function::Cross));
        });
    }
}

/// The capital letters that are outside any function such as a sine.
fn capitals(expr: &Expr) -> Symbols<'_> {
    match expr.name() {
        Some(name)
            if name.starts_with(|c: char| c.is_ascii_uppercase() || c == 'Ω') && !name.ends_with(')') =>
        {
            [name].into()
        }
        _ if expr.function().is_some_and(Function::is_transcendental) => Symbols::new(),
        _ => expr.children().into_iter().flat_map(capitals).collect(),
    }
}

/// Whether a tree has a letter that is no number: a vector, or one whose determinant, norm or union is taken.
pub fn has_unknown_object(tree: &Expr) -> bool {
    let has_matrices =
        tree.has(|part| matches!(part, ExprKind::Matrix { columns, cells } if cells.len() > *columns));
    let is_on_object = |part: &Expr| match part.function() {
        Some(Function::Abs) => {
            !capitals(part).is_empty() && !part.has(|inner| matches!(inner, ExprKind::Apply { .. }))
        }
        Some(Function::Rank) => !part.symbols().is_empty(),
        Some(function) if function.takes_no_numbers() => {
            let is_shown = |argument: &Expr| {
                argument.has(|inner| matches!(inner, ExprKind::Matrix { .. } | ExprKind::Set(_)))
            };
            !part.children().into_iter().all(is_shown)
        }
        _ => false,
    };
    tree.symbols().into_iter().any(is_vector)
        || tree.parts().any(is_on_object)
        || (has_matrices && !outer_capitals(tree).is_empty())
}

/// The capital letters that are outside the cells of any matrix.
fn outer_capitals(expr: &Expr) -> Symbols<'_> {
    match expr.name() {
        Some(_) => capitals(expr),
        None if expr.is_matrix() => Symbols::new(),
        None => expr.children().into_iter().flat_map(outer_capitals).collect(),
    }
}

/// Whether a condition may be on matrices. A formula of physics divides by its capitals, and inverts none.
pub fn are_no_numbers(tree: &Expr) -> bool {
    let is_inverse = |part: &Expr| matches!(&part.kind, ExprKind::Power { base, exponent } if exponent.is_negative() && !capitals(base).is_empty());
    has_unknown_object(tree) || (capitals(tree).len() > 1 && tree.parts().any(is_inverse))
}

/// `AB = BA` holds for numbers, and is seldom said of them. Nobody divides by a matrix.
pub fn may_be_matrices(left: &Side, right: &Side) -> bool {
    let divides =
        |part: &Expr| matches!(part.kind, ExprKind::Reciprocal { .. }) && !capitals(part).is_empty();
    (&capitals(left.tree()) | &capitals(right.tree())).len() > 1
        && !left.tree().parts().chain(right.tree().parts()).any(divides)
}
