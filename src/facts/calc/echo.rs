//! Tells a result from a typed number that an expression only hands back, as in `1937 + 0`.

use std::sync::Arc;

use num_traits::Signed;

use super::lexer::{Lexer, TokenSource};
use crate::facts::{Fact, Origin};
use crate::maths::eval::value_of;
use crate::maths::number::Number;
use crate::maths::number::exact::{Rational, whole};
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::token::Kind;

/// Each is evaluated twice more, so only the first few are tried.
const MAX_CANDIDATES: usize = 4;

fn typed_value(source: &TokenSource) -> Option<&Rational> {
    match source {
        TokenSource::Typed(value) => Some(value),
        TokenSource::Fact(fact) if *fact.origin == Origin::Chosen || fact.is_given() => Some(&fact.value),
        _ => None,
    }
}

/// The result with the typed number at a place replaced, and every other result that it reads moved.
fn with_another(lexer: &Lexer, at: usize, value: &Rational) -> Option<Rational> {
    let mut tokens = lexer.tokens.clone();
    let known = |value: Rational| Kind::Known(Number::Exact(value).into());
    for (&place, source) in &lexer.sources {
        match source {
            _ if place == at => tokens[place].kind = known(value.clone()),
            TokenSource::Fact(fact) if typed_value(source).is_none() => {
                tokens[place].kind = known(&fact.value + whole(1))
            }
            _ => {}
        }
    }
    match value_of(&parser::parse(&tokens, Syntax::Code).ok()?).ok()?.number().ok()? {
        Number::Exact(result) => Some(result.clone()),
        Number::Real(_) => None,
    }
}

/// What the result really is, if it is a typed or given number and would follow that number wherever it went.
pub fn find(lexer: &Lexer, result: &Rational) -> Option<Arc<Fact>> {
    let typed = lexer.sources.iter().filter_map(|(&at, source)| Some((at, typed_value(source)?)));
    let (at, _) = typed.filter(|(_, value)| value.abs() == result.abs()).take(MAX_CANDIDATES).find(
        |&(at, value)| {
            let others =
                [value * whole(1000) + whole(7), value / whole(1000) + Rational::new(1.into(), 7.into())];
            let follows = |other: &Rational| {
                with_another(lexer, at, other).is_some_and(|found| found.abs() == other.abs())
            };
            others.iter().all(follows)
        },
    )?;
    match &lexer.sources[&at] {
        TokenSource::Fact(fact) if fact.is_given() => Some(fact.clone()).filter(|fact| fact.value == *result),
        _ => Some(Fact::chosen(result.clone())),
    }
}
