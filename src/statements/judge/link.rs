//! The verdict on one link: the outcome of comparing its sides, made as loud as its purpose asks.

use num_traits::Signed;

use super::comparison::{Outcome, compare};
use super::habits::{self, Mismatch};
use super::{constants, message};
use crate::maths::eval::CONSTANTS;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::Kind;
use crate::statements::purpose::{self, Purpose};
use crate::statements::read::chain::Link;
use crate::statements::verdict::{Judgement, Moduli, Verdict};

pub fn judge(link: &Link, budget: &Budget) -> Judgement {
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
            let finding = message::falsehood(link, &at.left, &at.right);
            return Verdict::Doubtful(format!("doubtful equation: {finding}")).into();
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
        Err(error) => return Reason::from(error).into(),
        Ok(Outcome::Unclear) => return Reason::Ambiguous.into(),
        Ok(Outcome::Holds { is_exact: true }) => return Verdict::Proved.into(),
        Ok(Outcome::Holds { is_exact: false }) => return Verdict::Tested.into(),
        Ok(Outcome::Fails { is_guess: true, .. }) => return Reason::from(ArithmeticError::NoPattern).into(),
        Ok(Outcome::Fails { at, .. }) => at,
    };
    let counterexample = || message::counterexample(link, &at);
    match purpose {
        Purpose::Calculation => failed_calculation(link, &at.left, &at.right),
        Purpose::Condition => Reason::Definition.into(),
        Purpose::MarkedIdentity => Verdict::False(format!("false identity: {}", counterexample())).into(),
        Purpose::Identity if link.is_cut() || habits::may_be_vectors(link) => Reason::Ambiguous.into(),
        Purpose::Identity => Verdict::Doubtful(format!("doubtful equation: {}", counterexample())).into(),
    }
}

/// The verdict on two values that are not in the link's relation.
fn failed_calculation(link: &Link, a: &Value, b: &Value) -> Judgement {
    let (is_foreign, is_modular) =
        (link.context.dialect == Dialect::Unknown, link.modulus_for(a, b).is_some());
    // A site's author can rephrase, so there only the ends of a sentence such as «la mitad de 8 = 4» are let off.
    if link.is_cut() && (is_foreign || (link.left.is_bare() && link.right.is_bare())) {
        return Reason::Words.into();
    }
    let Link { left, relation, right, .. } = *link;
    let mismatch = Mismatch { left, right, a, b, relation, text: link.context.text };
    if !is_modular
        && !link.is_marked_identity()
        && (mismatch.may_mean_otherwise() || (is_foreign && mismatch.is_informal()))
    {
        return Reason::Ambiguous.into();
    }
    let finding = message::falsehood(link, a, b);
    if is_foreign && !is_modular && mismatch.is_rounding() {
        return Verdict::Rounded(format!("rounded result: {finding}")).into();
    }
    let noun = if relation.is_equality() || link.is_approximate() { "equation" } else { "statement" };
    let moduli = if is_modular { None } else { moduli(link, a, b) };
    Judgement { moduli, ..Verdict::False(format!("false {noun}: {finding}")).into() }
}

/// The moduli in which a false equality of whole numbers would hold.
fn moduli(link: &Link, a: &Value, b: &Value) -> Option<Moduli> {
    let has_percentages = link.sides().iter().any(|side| side.has(&Kind::Percent));
    if link.relation != Relation::Equal || link.has_decimals() || has_percentages {
        return None;
    }
    let greatest_cell = |value: &Value| {
        value.cells().into_iter().filter_map(|cell| cell.re.integer().ok()).map(Signed::abs).max()
    };
    let results = [(link.left, a), (link.right, b)].into_iter().filter(|(side, _)| side.is_result());
    Some(Moduli {
        greatest: a.greatest_modulus(b).ok()?,
        result: results.filter_map(|(_, value)| greatest_cell(value)).min(),
    })
}
