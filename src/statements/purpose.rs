//! The second step: what a link is for. That decides whether it is tried, and how loud a failure is.

use super::read::chain::Link;
use super::read::letters;
use super::read::side::{self, Side};
use crate::maths::eval::CONSTANTS;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::tree::Symbols;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has no free letter, as in `3 + 4 = 7`. If it fails, it is false.
    Calculation,
    /// Its author marked it `{.identity}`. If it fails at a sample, it is false.
    MarkedIdentity,
    /// Both sides are compound and have the same letters, as in `(a + b)² = a² + b²`. If it fails, it is doubtful.
    Identity,
    /// It may hold for some values only, as `a² + b² = c²` does. If it fails, nothing is said.
    Condition,
}

/// `constants` are those of e, i and π that have their usual meaning in the link.
pub fn of(link: &Link, constants: &[&str]) -> Purpose {
    let constants = Symbols::from_iter(constants.iter().copied());
    let [left, right] = link.sides().map(|side| &side.symbols() - &constants);
    let is_compound = link.sides().iter().all(|side| side.tree().is_compound());
    if left.is_empty() && right.is_empty() {
        Purpose::Calculation
    } else if link.is_marked_identity() {
        Purpose::MarkedIdentity
    } else if link.relation == Relation::Equal && is_compound && left == right {
        Purpose::Identity
    } else {
        Purpose::Condition
    }
}

/// `36 = 36` is true and proves nothing.
fn is_vacuous(Link { left, relation, right, .. }: &Link) -> bool {
    use Relation::{DoesNotDivide, Greater, Incongruent, Less, Unequal};
    let is_same = left.tree() == right.tree()
        && ((left.is_bare() && right.is_bare()) || left.outline() == right.outline());
    is_same && !matches!(relation, Unequal | Incongruent | Less | Greater | DoesNotDivide)
}

/// `y = 2x + 1` gives a meaning to y.
fn defines(name: &Side, other: &Side) -> bool {
    name.tree().name().is_some_and(|own| !CONSTANTS.contains(&own) && !other.symbols().contains(own))
}

/// Why a link is not tried at all, if that is plain from how it is written.
pub fn reason_to_skip(link: &Link) -> Option<Reason> {
    let has_variables = link.symbols().iter().any(|name| !CONSTANTS.contains(name));
    let is_congruence = matches!(link.relation, Relation::Congruent | Relation::Incongruent);
    if is_vacuous(link) {
        Some(Reason::Vacuous)
    } else if link.is_marked_identity() && !link.is_approximate() {
        None
    } else if defines(link.left, link.right)
        || defines(link.right, link.left)
        || (has_variables && (!link.relation.is_equality() || link.is_truncated()))
    {
        Some(Reason::Definition)
    } else if is_congruence && link.modulus.is_none() && !has_variables {
        Some(Reason::NoModulus)
    } else if link.is_approximate() && side::unit(link.left, link.right, false).is_none() {
        Some(Reason::NoPrecision)
    } else {
        letters::may_be_matrices(link.left, link.right).then_some(Reason::NotNumbers)
    }
}
