//! Says what is wrong with a link.

use super::side::{self, Side};
use crate::maths::eval::identity::Counterexample;
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::complex::briefly;
use crate::maths::number::exact::{self, Operator, Rational, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::readable;

const MAX_SHOWN: usize = 120;

/// Tokens on one line, as they might be typed.
pub fn spelt(tokens: &[Token], text: &str) -> String {
    if !tokens.iter().any(|token| token.in_formula) {
        return readable(&text[token::span(tokens)]);
    }
    let mut line = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let parts = Vec::from_iter(token.parts().iter().map(|part| spelt(part, text)));
        let enclosed = |index: usize| match &token.parts()[index][..] {
            [only] if only.parts().is_empty() => parts[index].clone(),
            _ => format!("({})", parts[index]),
        };
        let last = at.checked_sub(1).map(|before| &tokens[before]);
        let is_between = last.is_some_and(|last| last.ends_operand() || last.kind == Kind::Bar);
        let is_word = |token: &Token| {
            matches!(token.kind, Kind::Function(_) | Kind::Stack(..) | Kind::Number(_))
                && !token.range.is_empty()
        };
        if token.starts_operand()
            && token.kind != Kind::Open
            && last.is_some_and(|last| {
                (is_word(last) && !last.is_number()) || (last.ends_operand() && is_word(token))
            })
        {
            line.push(' ');
        }
        let written = readable(&text[token.range.clone()]);
        line += &match &token.kind {
            Kind::Stack(Stack::Fraction, _) => format!("{}/{}", enclosed(0), enclosed(1)),
            Kind::Stack(Stack::Superscript, _) => format!("^{}", enclosed(0)),
            Kind::Stack(Stack::Subscript, _) => format!("_{}", enclosed(0)),
            Kind::Stack(Stack::Of(Function::Root), _) if parts.len() == 1 => format!("√{}", enclosed(0)),
            Kind::Stack(Stack::Matrix { columns }, _) => {
                Vec::from_iter(parts.chunks(*columns).map(|row| row.join(", "))).join("; ")
            }
            Kind::Stack(Stack::Of(Function::Binomial), _) => {
                format!("{} choose {}", enclosed(0), enclosed(1))
            }
            Kind::Stack(Stack::Of(function), _) => format!(
                "{}({})",
                if *function == Function::Root { "root" } else { "conjugate" },
                parts.join(", ")
            ),
            Kind::Letter(name) => name.clone(),
            Kind::Known(Expr { kind: ExprKind::Number(recurring), .. }) => {
                format!("{}…", exact::fixed(&recurring.approximate(), 8))
            }
            Kind::Degree => "°".into(),
            Kind::Ellipsis => "…".into(),
            Kind::Comma => ", ".into(),
            Kind::Operator(Operator::Add | Operator::Subtract | Operator::Remainder) if is_between => {
                format!(" {written} ")
            }
            _ => written,
        };
    }
    line
}

fn shown(side: &Side, text: &str) -> String {
    let mut written = spelt(side.tokens, text);
    if let Some((at, _)) = written.char_indices().nth(MAX_SHOWN) {
        written.replace_range(at.., "…");
    }
    written
}

fn brief(value: &Value) -> String {
    value.number().map_or_else(|_| value.to_string(), briefly)
}

pub fn falsehood(
    sides: [&Side; 2],
    relation: Relation,
    [a, b]: [&Value; 2],
    modulus: Option<&Value>,
    text: &str,
) -> String {
    let [left, right] = sides;
    // Its value would only say it again.
    let is_plain = |side: &Side, value: &Value| {
        let bare = |text: &str| text.replace('−', "-").replace(' ', "");
        let is_scientific = side.precision(|numeral| numeral.last_place).is_some() && side.has_decimals();
        side.is_bare() || is_scientific || bare(&shown(side, text)) == bare(&brief(value))
    };
    let describe = |side: &Side, value: &Value| {
        let is_whole = value.fraction().is_none_or(Rational::is_integer);
        match modulus
            .filter(|_| is_whole)
            .and_then(|modulus| value.apply(Operator::Remainder, modulus, &Budget::default()).ok())
        {
            Some(remainder) => format!("{} leaves {remainder}", shown(side, text)),
            None if is_plain(side, value) => shown(side, text),
            None => format!("{} is {value}", shown(side, text)),
        }
    };
    let is_rounded = side::distance(a, b)
        .zip(side::unit(left, right, true))
        .is_some_and(|(distance, unit)| distance * whole(2) <= unit);
    let advice = if left.is_cut || right.is_cut {
        " (words beside it are not read; if they are part of it, write them in symbols)"
    } else if is_rounded
        && relation == Relation::Equal
        && modulus.is_none()
        && !a.fraction().zip(b.fraction()).is_some_and(|(a, b)| a.is_integer() && b.is_integer())
    {
        " (a rounded value takes ≈)"
    } else {
        ""
    };
    let (on_left, on_right) = (describe(left, a), describe(right, b));
    let finding = match (relation, modulus, is_plain(left, a), is_plain(right, b)) {
        (Relation::Equal | Relation::Approximate, None, false, true) => format!("{on_left}, not {on_right}"),
        (Relation::Equal | Relation::Approximate, None, true, false) => format!("{on_right}, not {on_left}"),
        (Relation::Divides, ..) => format!("{a} does not divide {b}"),
        (Relation::DoesNotDivide, ..) => format!("{a} divides {b}"),
        (_, Some(modulus), ..) => format!("modulo {modulus}, on the left {on_left}; on the right {on_right}"),
        _ => format!("on the left {on_left}; on the right {on_right}"),
    };
    finding + advice
}

pub fn counterexample([left, right]: [&Side; 2], at: &Counterexample, text: &str) -> String {
    let values =
        at.values.iter().map(|(name, value)| format!("{name} = {}", briefly(&Number::Exact(value.clone()))));
    let [a, b] = [&at.left, &at.right].map(brief);
    let sides = format!("between {} and {}", shown(left, text), shown(right, text));
    format!("{sides}, with {} the left is {a} and the right is {b}", Vec::from_iter(values).join(", "))
}
