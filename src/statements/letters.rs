//! What the letters of a statement stand for: numbers, functions, constants, or things that are no numbers.

use std::collections::BTreeSet;

use num_traits::Signed;

use super::side::{Side, distance};
use crate::maths::eval::{Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{Rational, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind, Fold, Symbols};

/// A letter may be an unknown if a whole number up to this makes it true, or as many hundredths: a rate, an eccentricity.
const MAX_SOLUTION: u8 = 100;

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

/// A letter before a bracket is an unknown function, unless the statement also uses it as a number.
pub fn mark_functions(tokens: &mut [Token]) {
    let mut numbers = BTreeSet::new();
    for row in token::rows(tokens) {
        for (at, token) in row.iter().enumerate() {
            if bracket_after(&row[at..]).and_then(is_argument).is_none() {
                numbers.extend(token.letter().map(str::to_owned));
            }
        }
    }
    token::change_rows(tokens, &mut |row| {
        for at in 0..row.len() {
            let Some(name) = row[at].letter() else { continue };
            if bracket_after(&row[at..])
                .and_then(is_argument)
                .is_some_and(|is_argument| is_argument || !numbers.contains(name))
            {
                row[at].kind = Kind::Opaque(Reason::UnknownFunction);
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

/// `AB = BA` holds for numbers, and is seldom said of them.
pub fn may_be_matrices(left: &Side, right: &Side) -> bool {
    (&capitals(left.tree()) | &capitals(right.tree())).len() > 1
}

/// Whether the way that e, i or π is used leaves no doubt that it is the constant.
fn is_used_as_constant(letter: &str, part: &Expr) -> bool {
    let holds = |expr: &Expr| expr.symbols().contains(letter);
    match (letter, &part.kind, part.function()) {
        ("e", ExprKind::Power { base, exponent }, _) if base.is_symbol("e") => **exponent != Expr::whole(2),
        ("π" | "i", ExprKind::Power { base, exponent }, _) if base.is_symbol("e") => holds(exponent),
        ("e", _, Some(Function::Ln | Function::Log))
        | ("π", _, Some(Function::Circular(_)))
        | ("π" | "i", _, Some(Function::Exp)) => holds(part),
        ("π", _, Some(Function::InverseCircular(_))) => true,
        ("i", ExprKind::Root { radicand, index: None }, _) => radicand.is_negative(),
        _ => false,
    }
}

/// Whether a letter is in a power, a divisor, a modulus, or a product with itself.
fn is_worked_on(letter: &str, part: &Expr) -> bool {
    let holds = |expr: &Expr| expr.symbols().contains(letter);
    match &part.kind {
        ExprKind::Power { base, exponent } => holds(base) || (letter != "i" && holds(exponent)),
        ExprKind::Reciprocal { .. }
        | ExprKind::Call { function: Function::Abs | Function::Conjugate, .. } => holds(part),
        ExprKind::Fold { fold: Fold::Product, terms } => terms.iter().filter(|term| holds(term)).count() > 1,
        _ => false,
    }
}

/// Within a seventh of each other.
pub fn is_near_miss(a: &Value, b: &Value) -> bool {
    let size = a.number().map(|number| number.approximate().abs());
    distance(a, b).zip(size.ok()).is_some_and(|(distance, size)| distance * whole(7) < size)
}

/// Whether e, i or π is the constant in a relation that does not hold with it. It may be the author's own letter.
pub fn is_constant(
    letter: &str,
    [left, right]: [&Side; 2],
    relation: Relation,
    values: Option<[&Value; 2]>,
) -> bool {
    let parts = || left.tree().parts().chain(right.tree().parts());
    if parts().any(|part| is_used_as_constant(letter, part)) {
        return true;
    }
    let is_near = letter != "i" && values.is_some_and(|[a, b]| is_near_miss(a, b));
    let is_approximate = relation == Relation::Approximate || left.is_truncated || right.is_truncated;
    if [left, right].iter().any(|side| side.tree().is_symbol(letter)) {
        return is_near && is_approximate;
    } else if left.has_decimals() || right.has_decimals() {
        return is_near || (is_approximate && letter == "π");
    }
    let uses = parts().filter(|part| part.is_symbol(letter)).count();
    let is_everywhere =
        uses > 2 || (letter == "π" && left.symbols().contains(letter) && right.symbols().contains(letter));
    let budget = Budget::default();
    let mut evaluator = Evaluator::new(&budget, Conventions::default(), &[]);
    let mut solves = |value: Rational| {
        let [a, b] =
            [left, right].map(|side| evaluator.value_with(side.tree(), &[(letter, value.clone().into())]));
        a.and_then(|a| a.is(relation, &b?)) == Ok(true)
    };
    let mut candidates =
        (2..=MAX_SOLUTION).map(whole).chain((1..MAX_SOLUTION).map(|value| whole(value) / whole(100)));
    // `1000(1 + i)^5 = 1500`.
    let is_capital = |side: &Side| side.numerals().next().is_some_and(|first| first.value >= whole(100));
    let is_interest = letter == "i" && uses == 1 && is_capital(left) && is_capital(right);
    (is_everywhere || is_near || parts().any(|part| is_worked_on(letter, part)))
        && !is_interest
        && !candidates.any(&mut solves)
}
