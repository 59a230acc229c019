//! The language of `calc` and of claims: arithmetic and conditions over facts.

mod echo;
mod explanation;
mod lexer;

use std::sync::Arc;

use lexer::{Lexer, Resolver, expected};
pub use lexer::{Operand, VARIABLE};

use super::{Fact, Origin};
use crate::diagnostic::{Code, Refusal};
use crate::maths::eval::value_of;
use crate::maths::number::Number;
use crate::maths::number::exact::{ArithmeticError, Rational, whole};
use crate::maths::syntax::function::Function;
use crate::maths::syntax::parser::{self, Expected, MAX_DEPTH, Syntax};
use crate::maths::syntax::token::{Kind, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::spanish::digits::Style;

const MAX_LENGTH: usize = 2000;

pub struct Calculation {
    pub value: Rational,
    /// How far from `value` a result that is no fraction may be.
    error: Option<Rational>,
    /// The expression with each name replaced by the full name of its fact.
    pub text: String,
    /// The expression in Spanish, with its values.
    pub explanation: String,
    pub facts: Vec<Arc<Fact>>,
    pub is_condition: bool,
    has_computed: bool,
    echo: Option<Arc<Fact>>,
}

impl Calculation {
    /// A lone number is refused: it would be typed, not computed. One that is handed back keeps its own origin.
    pub fn into_fact(self) -> Result<Arc<Fact>, Refusal> {
        match (self.has_computed, self.facts.as_slice()) {
            (false, []) => {
                return Err(Refusal::new(
                    Code::NoOrigin,
                    format!("`{}` is a typed number, not a calculation", self.text),
                ));
            }
            (false, [fact]) if fact.value == self.value => return Ok(fact.clone()),
            _ if let Some(echo) = self.echo => return Ok(echo),
            _ => {}
        }
        let reads_facts = !self.facts.is_empty();
        let is_confirmed = reads_facts && self.facts.iter().all(|fact| fact.second_proof().is_some());
        let origin = Arc::new(Origin::Calc { reads_facts, is_confirmed, error: self.error });
        let (meaning, value) = (self.explanation, self.value);
        Ok(Arc::new(Fact { name: self.text, meaning, value, is_flag: self.is_condition, origin }))
    }
}

/// In `min(2,5, 3)` the spaces suggest that the first comma is a decimal one.
fn refuse_decimal_commas(tokens: &[Token], expression: &str) -> Result<(), Refusal> {
    let mut calls: Vec<(usize, Vec<usize>)> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => calls.push((token.range.end, Vec::new())),
            Kind::Comma => calls.last_mut().into_iter().for_each(|call| call.1.push(at)),
            Kind::Close if let Some((start, commas)) = calls.pop() => {
                let is_digit = |c: char| c.is_ascii_digit();
                let is_tight = |&&comma: &&usize| {
                    let [before, after] =
                        [comma - 1, comma + 1].map(|at| &expression[tokens[at].range.clone()]);
                    before.chars().all(is_digit)
                        && after.starts_with(is_digit)
                        && !tokens[comma].spaced
                        && !tokens[comma + 1].spaced
                };
                if let Some(&comma) = commas
                    .iter()
                    .find(is_tight)
                    .filter(|_| commas.iter().any(|comma| tokens[comma + 1].spaced))
                {
                    let (arguments, at) =
                        (&expression[start..token.range.start], tokens[comma].range.start - start);
                    let (before, after) = (&arguments[..at], &arguments[at + 1..]);
                    return Err(Refusal::template(format!(
                        "`{arguments}` has two readings: `{before}.{after}`, with a decimal, or \
                         `{before}, {after}`; write the one that you mean"
                    )));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn parse(tokens: &[Token], expression: &str) -> Result<Expr, Refusal> {
    let tree = parser::parse(tokens, Syntax::Code).map_err(|unreadable| {
        let rest = &expression[unreadable.at.unwrap_or(expression.len())..];
        match unreadable.expected {
            Expected::Operand => expected("a number or a name", rest),
            Expected::Operator => expected("an operator", rest),
            Expected::Close => expected("`)`", rest),
            Expected::LessNesting => {
                Refusal::template(format!("the expression nests too deeply; the limit is {MAX_DEPTH} levels"))
            }
        }
    })?;
    refuse_decimal_commas(tokens, expression)?;
    for part in tree.parts() {
        match &part.kind {
            ExprKind::Call { function: Function::And | Function::Or | Function::Not, arguments }
                if !arguments.iter().all(Expr::is_condition) =>
            {
                return Err(Refusal::template("`and`, `or` and `not` join conditions, such as `a == b`"));
            }
            ExprKind::Log { base: None, .. } => {
                return Err(Refusal::template(
                    "`log` needs its base, as in `log(1000, 10)`; the natural logarithm is `ln`",
                ));
            }
            _ => {}
        }
    }
    Ok(tree)
}

fn read<'a>(expression: &'a str, resolve: Resolver<'a>) -> Result<(Lexer<'a>, Expr), Refusal> {
    if expression.len() > MAX_LENGTH {
        return Err(Refusal::template(format!(
            "the expression is too long; the limit is {MAX_LENGTH} bytes"
        )));
    }
    let lexer = Lexer::read(expression, resolve)?;
    let tree = parse(&lexer.tokens, expression)?;
    Ok((lexer, tree))
}

/// An expression whose only name is `VARIABLE`.
pub fn function(expression: &str) -> Result<Expr, Refusal> {
    let resolve = |name: &str| match name {
        VARIABLE => Ok(Operand::Variable),
        _ => Err(Refusal::argument(format!(
            "`{name}` is not the variable, which is `{VARIABLE}`; join a value to the text with `~`"
        ))),
    };
    Ok(read(expression.trim(), &resolve)?.1)
}

pub fn evaluate(expression: &str, resolve: Resolver, style: &Style) -> Result<Calculation, Refusal> {
    let expression = expression.trim();
    let (lexer, tree) = read(expression, resolve)?;
    let (tokens, text) = (&lexer.tokens, &lexer.text);
    let number = value_of(&tree).and_then(|value| value.number().cloned()).map_err(|error| match error {
        ArithmeticError::WrongArguments | ArithmeticError::Undefined => {
            Refusal::template(format!("in `{text}`, {error}"))
        }
        _ => Refusal::template(error.to_string()),
    })?;
    let (value, error) = match number {
        // Only the test of a large prime gives an inexact yes.
        Number::Real(_) if tree.is_condition() => (whole(1), None),
        Number::Real(real) => (real.middle(), Some(real.radius())),
        Number::Exact(value) => (value, None),
    };
    // A sign is no operation.
    let operates = |pair: &[Token]| pair[0].ends_operand() && pair[1].kind != Kind::Close;
    let calls = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Function(function) if function != Function::Not));
    Ok(Calculation {
        has_computed: lexer.has_computed || calls || tokens.windows(2).any(operates),
        echo: if error.is_none() && !tree.is_condition() { echo::find(&lexer, &value) } else { None },
        is_condition: tree.is_condition(),
        explanation: explanation::of(expression, &lexer, tree.is_condition(), style),
        value,
        error,
        text: lexer.text,
        facts: lexer.facts,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(expression: &str) -> Result<String, Refusal> {
        let resolve = |name: &str| {
            if name == "n" { Ok(Operand::Typed(whole(-3))) } else { Err(Refusal::template("unknown")) }
        };
        Ok(evaluate(expression, &resolve, &Style::default())?.into_fact()?.plain())
    }

    #[test]
    fn precedence_and_exactness() {
        let expected = [
            ("2^64 - 1", "18446744073709551615"),
            ("-2^2", "-4"),
            ("2^-1 * 3", "1.5"),
            ("2^3^2", "512"),
            ("10 - 3 - 2", "5"),
            ("0.1 + 0.2 == 0.3", "true"),
            ("1/3 + 1/3", "2/3"),
            ("n^2", "9"),
            ("-7 mod 3", "2"),
            ("3 < 2 < 5", "false"),
            ("not 1 == 2 and 4! != 25", "true"),
            ("binomial(52, 5) + max(1, 2)", "2598962"),
        ];
        for (expression, value) in expected {
            assert_eq!(run(expression).unwrap(), value, "{expression}");
        }
    }

    #[test]
    fn typed_numbers_and_runaways_are_refused() {
        for expression in [
            "35",
            "(35)",
            "-35",
            "n",
            "9^9^9",
            "1/0",
            "",
            "2 +",
            "3,5 + 1",
            "1.000 + 1",
            "99999!",
            &"(".repeat(500),
        ] {
            assert!(run(expression).is_err(), "{expression}");
        }
    }
}
