//! The verdict on one link: the outcome of comparing its sides, made as loud as its purpose asks.

use super::comparison::{Outcome, compare};
use super::informed::{Informed, Place, has_conjugates};
use super::{Knowledge, constants, failure, habits, message, quantities, rounding};
use crate::maths::eval::numeric::sampling::{Finding, Sampling, variables};
use crate::maths::eval::{CONSTANTS, Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, whole};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token;
use crate::maths::syntax::tree::Expr;
use crate::statements::purpose::{self, Purpose};
use crate::statements::read::chain::Link;
use crate::statements::read::cues;
use crate::statements::read::side::{self, Side};
use crate::statements::scope::outline::{self, Request};
use crate::statements::verdict::{Judgement, Verdict};
use crate::text::bilingual::bilingual;

/// The sentence of a link is looked at no further back than this.
const SENTENCE_BYTES: usize = 300;

pub fn judge(link: &Link, knowledge: &Knowledge, place: Place, budget: &Budget) -> Judgement {
    let in_numbers = |link: &Link| with_each_sign(link, knowledge, place, budget);
    let has_units = link.sides().iter().any(|side| side.quantity.is_some());
    let found = if has_units { quantities::judge(link, in_numbers) } else { in_numbers(link) };
    let is_of_product =
        |part: &Expr| matches!(part.function(), Some(Function::Norm | Function::InnerProduct));
    if found.verdict.fails()
        && let Some(reason) = excuse(link, knowledge)
    {
        return reason.into();
    }
    if found.verdict.fails() && knowledge.scope.has_own_product && link.parts().any(is_of_product) {
        return Reason::UnsureMeaning.into();
    }
    if matches!(found.verdict, Verdict::Doubtful(_))
        && knowledge.scope.may_be_modular()
        && !link.has_decimals()
        && !link.context.page.is_quoted
    {
        return Reason::NoModulus.into();
    }
    found
}

/// Why a link that fails is no mistake: it means something else, the text rejects it too, or it only estimates.
fn excuse(link: &Link, knowledge: &Knowledge) -> Option<Reason> {
    let (text, page) = (link.context.text, &link.context.page);
    if page.is_quoted || page.is_strict || link.is_marked_identity() {
        return None;
    }
    if habits::has_bracketed_pair(link) {
        return Some(Reason::Ambiguous);
    }
    let before = &text[..token::span(link.left.tokens).start];
    let sentence =
        before[before.floor_char_boundary(before.len().saturating_sub(SENTENCE_BYTES))..].rsplit(". ").next();
    if knowledge.scope.request() == Some(Request::Judge) || sentence.is_some_and(outline::asks_to_judge) {
        return Some(Reason::Offered);
    }
    let after = &text[token::span(link.right.tokens).end..];
    let is_last = !after.trim_start().starts_with(['=', '≠', '<', '>', '≤', '≥', '≈']);
    if is_last && link.relation != Relation::Unequal && cues::is_rejected(after) {
        return Some(Reason::Rejected);
    }
    let is_estimate = link.relation == Relation::Approximate && knowledge.setting.is_estimate;
    (is_estimate || has_rounded_coefficients(link)).then_some(Reason::NoPrecision)
}

/// Whether the sides of `9,81·160 y² = 1569,5 y²` differ by no more than rounding a coefficient to four digits explains.
fn has_rounded_coefficients(link: &Link) -> bool {
    let letters = &variables(link.left.tree()) | &variables(link.right.tree());
    if letters.is_empty() || link.relation != Relation::Equal || !link.has_decimals() {
        return false;
    }
    let budget = Budget::default();
    let is_near_from = |first: usize| {
        let values =
            Vec::from_iter(letters.iter().zip(first..).map(|(name, value)| (*name, whole(value).into())));
        let mut evaluator = Evaluator::new(&budget, Conventions::default(), &["π"]);
        let [Ok(a), Ok(b)] = link.sides().map(|side| evaluator.value_with(side.tree(), &values)) else {
            return false;
        };
        side::distance(&a, &b).map(|distance| distance * whole(2000)) < side::distance(&a, &whole(0).into())
    };
    [1, 2, 30].into_iter().all(is_near_from)
}

/// Each value of a side with `±` must be a value of the other side, in either order.
fn with_each_sign(link: &Link, knowledge: &Knowledge, place: Place, budget: &Budget) -> Judgement {
    let signed = link.sides().iter().filter(|side| side.lower_readings.is_some()).count();
    if signed == 0 {
        return with_one_sign(link, knowledge, place, budget);
    }
    let [left, right] = link.sides().map(Side::with_each_sign);
    let pair = |at: usize, other: usize| {
        with_one_sign(&Link { left: &left[at], right: &right[other], ..*link }, knowledge, place, budget)
    };
    let worse = |[upper, lower]: [Judgement; 2]| if upper.verdict.holds() { lower } else { upper };
    let straight = [pair(0, 0), pair(1, 1)];
    let holds_once = straight.iter().any(|found| found.verdict.holds());
    match worse(straight) {
        found if !found.verdict.fails() => found,
        _ if signed == 1 && holds_once => Reason::Partial.into(),
        _ if let crossed = worse([pair(0, 1), pair(1, 0)])
            && crossed.verdict.holds() =>
        {
            crossed
        }
        // The errors of measures are rounded apart, and add up whatever their signs.
        _ if link.has_decimals() && signed == 2 => Reason::Ambiguous.into(),
        found => found,
    }
}

/// A link that holds by itself needs nothing of its page. Any other is tried with what the page has said.
fn with_one_sign(link: &Link, knowledge: &Knowledge, place: Place, budget: &Budget) -> Judgement {
    let informed = || Informed { link, knowledge, place, budget }.judge();
    if purpose::is_vacuous(link) {
        return Reason::Vacuous.into();
    } else if link.sides().iter().any(|side| !side.is_elementary()) || has_conjugates(link) {
        return informed().unwrap_or(Reason::Limit.into());
    }
    let mut alone = by_itself(link, budget);
    if matches!(alone.verdict, Verdict::Doubtful(_))
        && !alone.is_calculation
        && purpose::is_equation(link, place.is_in_chain, knowledge.setting, knowledge.scope)
    {
        alone = Reason::Condition.into();
    }
    if alone.is_calculation
        || link.symbols().is_empty()
        || (link.context.page.is_quoted && alone.verdict.fails())
    {
        return alone;
    } else if alone.verdict.holds() {
        // The usual samples are near zero, and `|s + 3| = s + 3` fails only further out.
        let further = link.parts().any(Expr::has_kink).then(informed).flatten();
        return further
            .filter(|found| found.verdict.fails() || found.verdict.reason() == Some(Reason::Partial))
            .unwrap_or(alone);
    }
    // A proof may know the signs that make `|a/b| = a/b < 1` true.
    if alone.verdict.fails()
        && place.has_neighbours
        && !link.is_marked_identity()
        && link.parts().any(Expr::has_kink)
        && holds_for_positives(link, budget)
    {
        return Reason::Partial.into();
    }
    let knows_nothing = knowledge.scope.is_empty()
        && knowledge.conditions.is_empty()
        && knowledge.scope.conditions().next().is_none();
    if knows_nothing && alone.verdict.reason() != Some(Reason::NotNumbers) && !place.follows_antiderivative {
        return alone;
    }
    match informed() {
        // A value that may no longer be meant does not excuse an identity that fails.
        Some(informed) if informed.verdict.holds() && (informed.is_sure || !alone.verdict.fails()) => {
            informed
        }
        Some(informed) if informed.verdict.fails() && !alone.verdict.fails() => informed,
        _ => alone,
    }
}

fn holds_for_positives(link: &Link, budget: &Budget) -> bool {
    let sides = link.sides().map(Side::tree);
    let is_positive = |name| Expr::symbol(name).compare(Relation::Greater, Expr::whole(0));
    let conditions =
        Vec::from_iter((&variables(sides[0]) | &variables(sides[1])).into_iter().map(is_positive));
    let sampling = Sampling { conditions: &Vec::from_iter(&conditions), ..Sampling::equality(sides) };
    matches!(sampling.test(budget), Ok(Finding::Holds { .. } | Finding::Fails { holds_somewhere: true, .. }))
}

fn by_itself(link: &Link, budget: &Budget) -> Judgement {
    if let Some(reason) = purpose::reason_to_skip(link) {
        return reason.into();
    }
    let symbols = link.symbols();
    let candidates = Vec::from_iter(CONSTANTS.into_iter().filter(|name| symbols.contains(name)));
    let (mut outcome, is_closed) = (compare(link, &candidates, budget), candidates.len() == symbols.len());
    let mut constants = candidates.clone();
    constants.retain(|letter| constants::is_constant(letter, link, &outcome, is_closed));
    if constants != candidates {
        if let Ok(Outcome::Fails { at, .. }) = &outcome
            && is_closed
            && constants::is_rounded(link, &at.left, &at.right)
        {
            let rounding = rounding::of(link, &at.left, &at.right);
            if let Some(rounded) = rounding.and_then(|rounding| failure::as_rounded(link, rounding)) {
                return Judgement { is_calculation: true, ..rounded };
            }
            let finding = message::falsehood(link, &at.left, &at.right);
            return Verdict::Doubtful(bilingual!(
                "doubtful equation: {finding}",
                "igualdad dudosa: {finding:#}"
            ))
            .into();
        } else if !link.relation.is_equality() && !link.is_marked_identity() {
            return Reason::Definition.into();
        }
        outcome = compare(link, &constants, budget);
    }
    let purpose = purpose::of(link, &constants);
    Judgement { is_calculation: purpose == Purpose::Calculation, ..conclude(link, purpose, outcome) }
}

fn conclude(link: &Link, purpose: Purpose, outcome: Computed<Outcome>) -> Judgement {
    let at = match outcome {
        Err(ArithmeticError::Undefined | ArithmeticError::WrongArguments)
            if purpose == Purpose::Condition =>
        {
            return Reason::Definition.into();
        }
        Err(ArithmeticError::Undefined)
            if purpose == Purpose::Calculation
                && let Some(verdict) = failure::outside_domain(link) =>
        {
            return verdict.into();
        }
        Err(error) => return Reason::from(error).into(),
        Ok(Outcome::Unclear) => return Reason::Ambiguous.into(),
        Ok(Outcome::Holds { is_exact: true }) => return Verdict::Proved.into(),
        Ok(Outcome::Holds { is_exact: false }) => return Verdict::Tested.into(),
        Ok(Outcome::Fails { is_guess: true, .. }) => return Reason::from(ArithmeticError::NoPattern).into(),
        Ok(Outcome::Fails { at, .. }) => at,
    };
    let counterexample = || message::counterexample(link, &at);
    match purpose {
        Purpose::Calculation => failure::of_calculation(link, &at.left, &at.right),
        Purpose::Condition => Reason::Definition.into(),
        Purpose::MarkedIdentity => {
            Verdict::False(bilingual!("false identity: {}", "identidad falsa: {:#}", counterexample())).into()
        }
        Purpose::Identity if link.is_cut() || habits::may_be_vectors(link) => Reason::Ambiguous.into(),
        Purpose::Identity => {
            Verdict::Doubtful(bilingual!("doubtful equation: {}", "igualdad dudosa: {:#}", counterexample()))
                .into()
        }
    }
}
