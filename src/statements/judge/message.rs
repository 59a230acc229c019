//! Says what is wrong with a link.

use num_traits::Signed;

use crate::maths::eval::identity::Counterexample;
use crate::maths::eval::numeric::sampling::Witness;
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::complex::{Complex, briefly};
use crate::maths::number::exact::{self, Operator, Rational, whole};
use crate::maths::number::interval::Interval;
use crate::maths::number::matrix::Matrix;
use crate::maths::number::real::Real;
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::readable;
use crate::statements::read::chain::Link;
use crate::statements::read::side::{self, Side};
use crate::text::bilingual::{Bilingual, bilingual};

/// A side of more characters than this is not repeated in a message.
const MAX_SHOWN: usize = 40;

/// Writes tokens on one line, as they might be typed.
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
            Kind::Stack(Stack::Of(Function::InnerProduct), _) => format!("⟨{}⟩", parts.join(", ")),
            Kind::Stack(Stack::Of(function), _) => {
                format!("{}({})", format!("{function:?}").to_lowercase(), parts.join(", "))
            }
            Kind::Stack(Stack::Derivative { is_partial }, _) => {
                format!("{}{}/{}", if *is_partial { "∂" } else { "d" }, parts[0], parts[1])
            }
            Kind::Stack(Stack::Cases, _) => "{…}".into(),
            Kind::Letter(name) | Kind::Indexed { name, .. } | Kind::Callee(name) => name.clone(),
            Kind::Differential(variable) if !written.starts_with('∂') => {
                format!("{}d{variable}", if at > 0 { " " } else { "" })
            }
            Kind::Known(Expr { kind: ExprKind::Number(recurring), .. }) => {
                format!("{}…", exact::fixed(&recurring.approximate(), 8))
            }
            Kind::Unit(_) => format!(" {}", written.replace(['(', ')'], "").trim()),
            // The differential has left the top of its fraction.
            Kind::Number(_) if written.starts_with('d') => "1".into(),
            Kind::Limit
                if !matches!(
                    tokens.get(at + 1).map(|next| &next.kind),
                    Some(Kind::Stack(Stack::Subscript, _))
                ) =>
            {
                "lim ".into()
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

/// A side as it is written, unless it is long. The line of source that a fault shows has it anyway.
fn shown(side: &Side, text: &str) -> Option<String> {
    Some(spelt(side.tokens, text)).filter(|written| written.chars().count() <= MAX_SHOWN)
}

fn brief(value: &Value) -> String {
    value.number().map_or_else(|_| value.to_string(), briefly)
}

fn in_decimals(value: &Value) -> String {
    match value.fraction() {
        Some(fraction) if exact::decimals_needed(fraction).is_none() => {
            Number::Real(Real::of(fraction)).to_string()
        }
        Some(fraction) => exact::plain(fraction),
        None => value.to_string(),
    }
}

/// Says how two values are not in the relation of their link.
pub fn falsehood(link: &Link, a: &Value, b: &Value) -> Bilingual {
    let Link { left, relation, right, .. } = *link;
    let (text, modulus) = (link.context.text, link.modulus_for(a, b));
    // Giving the value of a plain side would only say it again.
    let is_plain = |side: &Side, value: &Value| {
        let bare = |text: &str| text.replace('−', "-").replace(' ', "");
        let is_scientific = side.precision(|numeral| numeral.last_place).is_some() && side.has_decimals();
        shown(side, text)
            .is_some_and(|written| side.is_bare() || is_scientific || bare(&written) == bare(&brief(value)))
    };
    let describe = |side: &Side, value: &Value, name: &Bilingual| {
        let is_whole = value.fraction().is_none_or(Rational::is_integer);
        let remainder = modulus
            .filter(|_| is_whole)
            .and_then(|modulus| value.apply(Operator::Remainder, modulus, &Budget::default()).ok());
        let written = shown(side, text)
            .map_or_else(|| bilingual!("the {name} side", "la parte {name:#}"), Bilingual::from);
        match remainder {
            Some(remainder) => bilingual!("{written} leaves {remainder}", "{written:#} da resto {remainder}"),
            None if is_plain(side, value) => written,
            None => bilingual!("{written} is {value}", "{written:#} es {value}"),
        }
    };
    let placed = |side: &Side, value: &Value, name: &Bilingual| match shown(side, text) {
        Some(_) => bilingual!("on the {name} {}", "a la {name:#}, {:#}", describe(side, value, name)),
        None => describe(side, value, name),
    };
    let (left_name, right_name) = (bilingual!("left", "izquierda"), bilingual!("right", "derecha"));
    let both =
        || bilingual!("{}; {}", "{:#}; {:#}", placed(left, a, &left_name), placed(right, b, &right_name));
    let is_rounded = side::distance(a, b)
        .zip(side::unit(left, right, true))
        .is_some_and(|(distance, unit)| distance * whole(2) <= unit);
    let advice = if link.is_cut() {
        bilingual!(
            " (words beside it are not read; if they are part of it, write them in symbols)",
            " (las palabras de al lado no se leen; si son parte de la cuenta, escríbelas con símbolos)"
        )
    } else if let Ok(difference) = a.apply(Operator::Subtract, b, &Budget::default())
        && a != b
        && a.to_string() == b.to_string()
    {
        bilingual!(" (they differ by {difference})", " (difieren en {difference})")
    } else if is_rounded
        && relation == Relation::Equal
        && b.fraction() != Some(&whole(0))
        && modulus.is_none()
        && !a.fraction().zip(b.fraction()).is_some_and(|(a, b)| a.is_integer() && b.is_integer())
    {
        bilingual!(" (a rounded value takes ≈)", " (un valor redondeado lleva ≈)")
    } else {
        Bilingual::default()
    };
    let (on_left, on_right) = (describe(left, a, &left_name), describe(right, b, &right_name));
    let finding = match (relation, modulus, is_plain(left, a), is_plain(right, b)) {
        (Relation::Equal | Relation::Approximate, None, false, true) => {
            bilingual!("{on_left}, not {on_right}", "{on_left:#}, y no {on_right:#}")
        }
        (Relation::Equal | Relation::Approximate, None, true, false) => {
            bilingual!("{on_right}, not {on_left}", "{on_right:#}, y no {on_left:#}")
        }
        (Relation::Equal | Relation::Approximate, None, true, true)
            if !left.is_bare() && right.has_decimals() =>
        {
            bilingual!(
                "{on_left} is {}, not {on_right}",
                "{on_left:#} es {}, y no {on_right:#}",
                in_decimals(a)
            )
        }
        (Relation::Divides, ..) => bilingual!("{a} does not divide {b}", "{a} no divide a {b}"),
        (Relation::DoesNotDivide, ..) => bilingual!("{a} divides {b}", "{a} divide a {b}"),
        (_, Some(modulus), ..) => bilingual!("modulo {modulus}, {}", "módulo {modulus}, {:#}", both()),
        _ => both(),
    };
    bilingual!("{finding}{advice}", "{finding:#}{advice:#}")
}

pub fn counterexample(link: &Link, at: &Counterexample) -> Bilingual {
    let values =
        at.values.iter().map(|(name, value)| format!("{name} = {}", briefly(&Number::Exact(value.clone()))));
    let [a, b] = [&at.left, &at.right].map(brief);
    let values = Vec::from_iter(values).join(", ");
    let finding = bilingual!(
        "with {values} the left is {a} and the right is {b}",
        "para {values}, el primer miembro vale {a} y el segundo, {b}"
    );
    between_sides(link, finding)
}

/// A part of a side, as it is written.
pub fn part(link: &Link, part: &Expr) -> String {
    let rows = link.sides().into_iter().flat_map(|side| token::rows(side.tokens));
    let is_inside = |token: &&Token| part.span.start <= token.range.start && token.range.end <= part.span.end;
    let mut written = rows.map(|row| Vec::from_iter(row.iter().filter(is_inside).cloned()));
    written
        .find(|tokens| !tokens.is_empty())
        .map(|tokens| spelt(&tokens, link.context.text))
        .unwrap_or_default()
}

/// A finite value, to the digits that every method vouches for. One that is that near a simple fraction is it.
fn number_in(interval: Interval) -> Option<Number> {
    if !interval.is_bounded() {
        return None;
    } else if interval.contains(0.0) {
        return Some(Number::Exact(whole(0)));
    }
    let digits = (-libm::log10(interval.radius() / interval.size())).clamp(6.0, 9.0) as usize;
    let value = exact::parse(&format!("{:.*e}", digits - 1, interval.middle()))?;
    let is_short =
        exact::decimals_needed(&value).is_some_and(|decimals| decimals < 5) && value.abs() < whole(10_000);
    Some(if is_short {
        Number::Exact(value)
    } else {
        Number::Real(Real::within(&value, &(value.abs() / whole(10u64.pow(12)))))
    })
}

fn value_in(cells: &[Interval]) -> Option<Value> {
    let cells: Vec<Complex> =
        cells.iter().map(|cell| number_in(*cell).map(Complex::from)).collect::<Option<_>>()?;
    Some(if let [only] = &cells[..] {
        Value::Scalar(only.clone())
    } else {
        Value::Matrix(Matrix { rows: vec![cells] })
    })
}

/// The values of both sides at a witness, unless one is infinite.
pub fn values_of(witness: &Witness) -> Option<[Value; 2]> {
    Some([value_in(&witness.left)?, value_in(&witness.right)?])
}

/// Says where a test in machine floats failed. The values are those of the sides, or of their derivatives.
pub fn witness(link: &Link, Witness { values, left, right }: &Witness, is_derivative: bool) -> Bilingual {
    let infinity = |cells: &[Interval]| if cells[0].high < 0.0 { "−∞" } else { "+∞" }.into();
    let [a, b] =
        [left, right].map(|cells| value_in(cells).map_or_else(|| infinity(cells), |value| brief(&value)));
    let what = if is_derivative {
        bilingual!("the derivative of the ", "la derivada del ")
    } else {
        bilingual!("the ", "el ")
    };
    let mut finding = bilingual!(
        "{what}left is {a} and {what}right is {b}",
        "{what:#}primer miembro vale {a} y {what:#}segundo, {b}"
    );
    if !values.is_empty() {
        let values = values.iter().map(|(name, value)| format!("{name} = {}", (value * 1e4).round() / 1e4));
        let values = Vec::from_iter(values).join(", ");
        finding = bilingual!("with {values} {finding}", "para {values}, {finding:#}");
    }
    between_sides(link, finding)
}

fn between_sides(link: &Link, finding: Bilingual) -> Bilingual {
    match link.sides().map(|side| shown(side, link.context.text)) {
        [Some(left), Some(right)] => {
            bilingual!(
                "between {left} and {right}, {finding}",
                "al comparar «{left}» con «{right}», {finding:#}"
            )
        }
        _ => finding,
    }
}
