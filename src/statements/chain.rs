//! Goes through the links of one reading of a run.

use std::ops::Range;

use super::link::Comparison;
use super::runs::Run;
use super::side::Side;
use super::verdict::{Link, Statement, Terms, Verdict};
use crate::maths::eval::{CONSTANTS, Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{Kind, Token, span};
use crate::passages::Annotation;

/// All that a verdict depends on besides the tokens.
#[derive(Clone)]
pub struct Court<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub annotation: Annotation,
    pub terms: Terms,
}

type Modulus = Option<Result<(Value, Range<usize>), Reason>>;

/// Splits off a closing `(mod n)` or `mod n`.
fn without_modulus<'a>(tokens: &'a [Token], budget: &Budget) -> (&'a [Token], Modulus) {
    let last_side = tokens.iter().rposition(|token| token.relation().is_some()).unwrap_or(0);
    let Some(at) =
        (last_side + 1..tokens.len()).find(|&at| tokens[at].kind == Kind::Operator(Operator::Remainder))
    else {
        return (tokens, None);
    };
    let (body, written) = match tokens[at - 1].kind {
        Kind::Open => (&tokens[..at - 1], &tokens[at + 1..(tokens.len() - 1).max(at + 1)]),
        _ => (&tokens[..at], &tokens[at + 1..]),
    };
    let tree = parser::parse(written, Syntax::Written).ok();
    let value =
        tree.and_then(|tree| Evaluator::new(budget, Conventions::default(), &["π"]).value(&tree).ok());
    let value = value.filter(|value| value.number().is_ok_and(|number| !number.is_exact_zero()));
    (body, Some(value.map(|value| (value, span(written))).ok_or(Reason::NoModulus)))
}

/// An identity may start or end in a name for its value: `f(x) = (x + 1)² = x² + 2x + 1`.
fn demand_tests(links: &mut [Link], sides: &[&[Token]]) {
    let is_name = |side: &[Token]| {
        matches!(
            side,
            [Token { kind: Kind::Letter(_), .. }]
                | [Token { kind: Kind::Opaque(Reason::UnknownFunction), .. }, ..]
        ) && !side.iter().any(|token| token.is_infix())
    };
    let has_tested = links.iter().any(|link| link.verdict.holds());
    let last = links.len() - 1;
    for (at, link) in links.iter_mut().enumerate() {
        let names = last > 0
            && ((at == 0 && is_name(sides[0])) || (at == last && has_tested && is_name(sides[last + 1])));
        match link.verdict {
            _ if names && !link.verdict.holds() => *link = Reason::Definition.into(),
            Verdict::Unchecked(reason) => *link = Verdict::Untestable(reason).into(),
            _ => {}
        }
    }
}

impl Court<'_> {
    fn compare(
        &self,
        left: &Side,
        relation: Relation,
        right: &Side,
        stated: &Modulus,
        budget: &Budget,
    ) -> (Link, bool) {
        let of_page = self.terms.modulus.clone().map(Value::from);
        let is_congruence = matches!(relation, Relation::Equal | Relation::Congruent | Relation::Incongruent);
        let modulus = match stated {
            Some(Err(reason)) => return ((*reason).into(), false),
            Some(Ok((modulus, _))) if is_congruence || relation == Relation::Unequal => Some(modulus),
            Some(Ok(_)) => return (Reason::Ambiguous.into(), false),
            None => of_page.as_ref().filter(|_| is_congruence),
        };
        let (is_page_modulus, is_asserted) = (stated.is_none(), self.annotation == Annotation::Identity);
        Comparison {
            left,
            relation,
            right,
            modulus,
            is_page_modulus,
            is_asserted,
            dialect: self.dialect,
            text: self.text,
            budget,
        }
        .judge()
    }

    /// Each number takes its first reading.
    pub fn judge(&self, run: &Run, tokens: &[Token], budget: &Budget) -> Statement {
        let mut statement = Statement { range: run.range(), links: Vec::new(), checked: Vec::new() };
        let (tokens, modulus) = without_modulus(tokens, budget);
        let relations = Vec::from_iter(tokens.iter().filter_map(Token::relation));
        let written = Vec::from_iter(tokens.split(|token| token.relation().is_some()));
        let is_cut = |at: usize| (at == 0 && run.cut_before) || (at == relations.len() && run.cut_after);
        let read = |(at, side)| {
            if self.annotation == Annotation::Unchecked {
                Err(Reason::Exempt)
            } else {
                Side::read(side, is_cut(at))
            }
        };
        let sides = Vec::from_iter(written.iter().copied().enumerate().map(read));
        let is_number = |side: &&Side| side.symbols().is_empty();
        // The last side that is a number, and what the chain has said of it since.
        let mut anchor: Option<(&Side, Relation)> = None;
        for (pair, &relation) in sides.windows(2).zip(&relations) {
            let (mut link, is_closed) = match pair {
                [Ok(left), Ok(right)] => self.compare(left, relation, right, &modulus, budget),
                [Err(Reason::Definition), Err(reason)] | [Err(reason), _] | [_, Err(reason)] => {
                    ((*reason).into(), false)
                }
                _ => continue,
            };
            let mut agreed = pair[0].as_ref().ok().filter(|_| is_closed && link.verdict.holds());
            anchor = match pair[0].as_ref().ok().filter(is_number) {
                Some(left) => Some((left, relation)),
                None => anchor.and_then(|(side, first)| Some((side, first.followed_by(relation)?))),
            };
            // In `3 + 4 = y = 8` no link is false, and the chain is.
            let is_open =
                |side: &Side| side.symbols().iter().any(|name| !CONSTANTS.contains(name)) || !is_closed;
            if let (Some((first, relation)), Some(right)) = (anchor, pair[1].as_ref().ok().filter(is_number))
                && !pair[0].as_ref().is_ok_and(|left| is_number(&left) || !is_open(left))
            {
                let bridge = self.compare(first, relation, right, &modulus, budget).0;
                agreed = Some(first).filter(|_| bridge.verdict.holds());
                // What is near a third thing has no precision to keep.
                if bridge.verdict.fails() && relation != Relation::Approximate {
                    link = bridge;
                }
            }
            if let (Some(left), Ok(right)) = (agreed, &pair[1]) {
                statement.checked.extend([left.range(), right.range()]);
                statement.checked.extend(modulus.iter().flatten().map(|modulus| modulus.1.clone()));
            }
            statement.links.push(link);
        }
        if self.annotation == Annotation::Identity && !statement.links.is_empty() {
            demand_tests(&mut statement.links, &written);
        }
        statement
    }
}
