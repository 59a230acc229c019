//! The second step: what a link is for. That decides whether it is tried, and how loud a failure is.

use super::read::chain::Link;
use super::read::cues::{Cue, Setting};
use super::read::letters;
use super::read::side::{self, Side};
use super::scope::Scope;
use super::scope::definition::Definition;
use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::resolve::{Meaning, PRIME};
use crate::maths::eval::{CONSTANTS, implied};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols};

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
    } else if link.relation == Relation::Equal
        && is_compound
        && left == right
        && !left.iter().any(|name| name.ends_with(')'))
    {
        Purpose::Identity
    } else {
        Purpose::Condition
    }
}

/// `36 = 36` is true and proves nothing.
pub fn is_vacuous(Link { left, relation, right, .. }: &Link) -> bool {
    use Relation::{DoesNotDivide, Greater, Incongruent, Less, Unequal};
    let is_same = left.tree() == right.tree()
        && left.quantity == right.quantity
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
    } else if link.sides().iter().any(|side| letters::has_unknown_object(side.tree())) {
        Some(Reason::NotNumbers)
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

/// Whether a formula that is shaped as a definition asserts what earlier definitions give, and so may be wrong.
pub fn restates(Definition { name, meaning, .. }: &Definition, scope: &Scope, setting: &Setting) -> bool {
    let cue = setting.cue;
    let stem = name.split([PRIME, '_']).next().unwrap_or(name);
    match (meaning, scope.meaning(name)) {
        // In «la derivada de la función es f′(x) = 2x» nothing is introduced.
        _ if name.contains(PRIME)
            && !setting.is_governed
            && cue != Cue::Denial
            && scope.meaning(stem).is_some() =>
        {
            true
        }
        _ if matches!(cue, Cue::Introduction | Cue::Supposition | Cue::Denial) => false,
        // `f(a) = 2a` is a value of the f that is known, and `f(x) = 2x` may be a new one.
        (Meaning::Function(new), Some(Meaning::Function(known))) if new.parameters != known.parameters => {
            !name.ends_with('_')
        }
        (Meaning::Function(_), Some(Meaning::Recurrence { .. })) => true,
        // After `A = πr²`, a number for A is a result, and another formula may be another curve.
        (Meaning::Value(value), Some(Meaning::Value(formula))) => {
            cue == Cue::Consequence && !variables(formula).is_empty() && variables(value).is_empty()
        }
        (_, Some(_)) => (cue == Cue::Consequence && !scope.is_free(name)) || name.contains(PRIME),
        (_, None) if implied::value(name, &|other| scope.meaning(other)?.value()).is_some() => true,
        // `f′(x) = 2x` follows from f, and `a_3 = 7` from `a_n`.
        (_, None) => {
            stem != name && (scope.meaning(stem).is_some() || scope.meaning(&format!("{stem}_")).is_some())
        }
    }
}

/// Whether a tree differentiates, integrates, or passes to a limit.
pub fn has_calculus(tree: &Expr) -> bool {
    tree.parts().any(|part| match &part.kind {
        ExprKind::Derivative { .. } | ExprKind::Prime { .. } | ExprKind::Gradient { .. } => true,
        ExprKind::Integral { .. } | ExprKind::Evaluation { .. } | ExprKind::Limit { .. } => true,
        ExprKind::Series { to, .. } => to.kind == ExprKind::Infinity,
        _ => part.is_endless(),
    })
}

/// Whether an equality that is shaped as an identity is to be solved, by the words and the arrows around it.
pub fn is_equation(link: &Link, is_in_chain: bool, setting: &Setting, scope: &Scope) -> bool {
    let is_posed = match setting.cue {
        Cue::Denial => true,
        _ if is_in_chain => return false,
        _ if setting.is_universal => false,
        _ if scope.request().is_some() => true,
        Cue::Equation | Cue::Solution => true,
        Cue::Supposition | Cue::Introduction => setting.is_governed,
        Cue::None => scope.is_in_question(),
        Cue::Consequence => false,
    };
    let has_unknowns = link.symbols().iter().any(|name| !CONSTANTS.contains(name));
    (is_posed || setting.leads_on) && has_unknowns && !link.context.page.is_quoted
}

/// The true reason for a link that says something of its letters and was not tried.
/// `defines` says that it is shaped as a definition.
pub fn reason_not_tried(link: &Link, defines: bool, setting: &Setting, scope: &Scope) -> Reason {
    let is_asserted = setting.cue == Cue::Consequence || (setting.cue == Cue::None && scope.is_in_claim());
    let has_terms = link.parts().any(|part| match &part.kind {
        ExprKind::Indexed { index, .. } => !index.symbols().is_empty(),
        part => matches!(part, ExprKind::Apply { .. }),
    });
    match setting.cue {
        Cue::None | Cue::Introduction if defines && !is_asserted && !setting.leads_on => Reason::Definition,
        Cue::Introduction | Cue::Supposition | Cue::Equation => Reason::Condition,
        _ if setting.leads_on || setting.is_stipulated || scope.is_in_question() => Reason::Condition,
        _ if has_terms => Reason::UnknownFunction,
        _ => Reason::UnknownLetters,
    }
}

/// Whether the words around a link make it something to solve or suppose, and no assertion.
/// A link that `is_calculation` has nothing to solve for, or is one of a chain.
pub fn is_posed(setting: &Setting, is_calculation: bool) -> bool {
    match setting.cue {
        Cue::Denial => true,
        _ if is_calculation => false,
        Cue::Equation => true,
        // In «si a = 3, a² = 9» the supposition ends at the comma.
        Cue::Supposition => !setting.is_listed && setting.is_governed,
        Cue::Introduction => !setting.is_listed && setting.is_governed,
        Cue::None | Cue::Solution | Cue::Consequence => false,
    }
}
