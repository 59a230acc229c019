//! The verdicts on the links of one chain.

use super::link;
use crate::maths::eval::CONSTANTS;
use crate::maths::number::budget::Budget;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{Kind, Token};
use crate::passages::Annotation;
use crate::statements::read::chain::Chain;
use crate::statements::read::runs::Run;
use crate::statements::verdict::{Judgement, Statement, Verdict};

fn judge_link(chain: &Chain, left: usize, relation: Relation, right: usize, budget: &Budget) -> Judgement {
    match chain.link(left, relation, right) {
        Ok(link) => link::judge(&link, budget),
        Err(reason) => reason.into(),
    }
}

/// An identity may start or end in a name for its value: `f(x) = (x + 1)² = x² + 2x + 1`. Its other links must be tested.
fn demand_tests(links: &mut [Judgement], sides: &[&[Token]]) {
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
        let gives_name = last > 0
            && ((at == 0 && is_name(sides[0])) || (at == last && has_tested && is_name(sides[last + 1])));
        match link.verdict {
            _ if gives_name && !link.verdict.holds() => link.verdict = Verdict::Unchecked(Reason::Definition),
            Verdict::Unchecked(reason) => link.verdict = Verdict::Untestable(reason),
            _ => {}
        }
    }
}

pub fn judge(run: &Run, chain: &Chain, budget: &Budget) -> Statement {
    let mut statement = Statement { range: run.range(), links: Vec::new(), checked: Vec::new() };
    let is_number = |at: usize| chain.sides[at].as_ref().is_ok_and(|side| side.symbols().is_empty());
    let has_only_constants = |at: usize| {
        chain.sides[at].as_ref().is_ok_and(|side| side.symbols().iter().all(|name| CONSTANTS.contains(name)))
    };
    // The last side that is a number, and what the chain has said of it since.
    let mut last_number: Option<(usize, Relation)> = None;
    for (left, &(relation, _)) in chain.relations.iter().enumerate() {
        let right = left + 1;
        let mut judgement = judge_link(chain, left, relation, right, budget);
        let mut agrees_with = (judgement.is_calculation && judgement.verdict.holds()).then_some(left);
        last_number = match last_number {
            _ if is_number(left) => Some((left, relation)),
            Some((side, first)) => first.followed_by(relation).map(|both| (side, both)),
            None => None,
        };
        // In `3 + 4 = y = 8` no link is false, and the chain is.
        if let Some((first, relation)) = last_number
            && first != left
            && is_number(right)
            && !(has_only_constants(left) && judgement.is_calculation)
        {
            let bridge = judge_link(chain, first, relation, right, budget);
            agrees_with = bridge.verdict.holds().then_some(first);
            // Two things that are near a third have no precision to keep.
            if bridge.verdict.fails() && relation != Relation::Approximate {
                judgement = bridge;
            }
        }
        if let Some(other) = agrees_with {
            statement
                .checked
                .extend([other, right].iter().flat_map(|&at| &chain.sides[at]).map(|side| side.range()));
            statement
                .checked
                .extend(chain.modulus.iter().flatten().filter_map(|modulus| modulus.range.clone()));
        }
        statement.links.push(Judgement { range: chain.range_of_link(left), ..judgement });
    }
    if chain.context.annotation == Annotation::Identity && !statement.links.is_empty() {
        demand_tests(&mut statement.links, &chain.written);
    }
    statement
}
