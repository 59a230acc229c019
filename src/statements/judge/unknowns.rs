//! What a chain says of its unknowns, for when it turns out to be a step of a solution.

use num_traits::ToPrimitive;

use crate::maths::eval::numeric::sampling::variables;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::Annotation;
use crate::statements::read::chain::{Chain, Link};
use crate::statements::read::conditions::all_of;
use crate::statements::read::side::{self, Side};
use crate::statements::verdict::{Constraint, Judgement, Verdict};

/// A longer chain is a calculation, and no step.
const MAX_LINKS: usize = 12;

/// Whether a tree has a letter that is no function's name.
fn has_unknowns(tree: &Expr) -> bool {
    let callee = |part: &'_ Expr| match &part.kind {
        ExprKind::Apply { callee, .. } => callee.name().map(str::to_owned),
        _ => None,
    };
    let functions = Vec::from_iter(tree.parts().filter_map(callee));
    variables(tree).into_iter().any(|name| name != "i" && !functions.iter().any(|function| function == name))
}

/// Whether a link limits its letters. One that holds for all their values does not, and one that is wrong of a function is no step.
fn limits(link: &Link, judgement: &Judgement, is_alone: bool) -> bool {
    let is_plain = link.sides().iter().all(|side| side.is_elementary())
        && !link.symbols().iter().any(|name| name.contains('′'));
    match judgement.verdict {
        Verdict::Tested
            if !link.relation.is_equality()
                && judgement.method.is_some_and(|method| method.uses_conditions) =>
        {
            is_plain && is_alone
        }
        Verdict::Proved | Verdict::Tested => {
            judgement.is_calculation && is_plain && link.sides().iter().any(|side| has_unknowns(side.tree()))
        }
        Verdict::Doubtful(_) => is_alone && is_plain && !judgement.is_calculation,
        Verdict::Unchecked(_) => link.sides().iter().any(|side| !variables(side.tree()).is_empty()),
        _ => false,
    }
}

/// The condition that some links make together, in their likeliest reading or in their other one.
fn condition(links: &[Link], is_other_reading: bool) -> Expr {
    let with_sign = |sign: usize| {
        let tree = |side: &Side| {
            let readings = side.lower_readings.as_ref().filter(|_| sign == 1).unwrap_or(&side.readings);
            readings[if is_other_reading { readings.len() - 1 } else { 0 }].clone()
        };
        all_of(links.iter().map(|link| tree(link.left).compare(link.relation, tree(link.right))).collect())
    };
    let has_two_signs = links.iter().flat_map(Link::sides).any(|side| side.lower_readings.is_some());
    if has_two_signs { Expr::call(Function::Or, [with_sign(0), with_sign(1)]) } else { with_sign(0) }
}

/// How far a value may be from the result that a link prints.
fn tolerance(link: &Link) -> f64 {
    let is_rounded = link.is_approximate() || link.has_decimals();
    let unit =
        side::unit(link.left, link.right, link.relation == Relation::Approximate).filter(|_| is_rounded);
    unit.and_then(|unit| unit.to_f64())
        .map_or(0.0, |unit| if link.is_truncated() { unit } else { unit / 2.0 })
}

pub fn of(chain: &Chain, judgements: &[Judgement]) -> Option<Constraint> {
    let is_modular = !matches!(chain.modulus, Ok(None));
    if judgements.len() > MAX_LINKS || is_modular || chain.context.annotation != Annotation::Plain {
        return None;
    }
    let link_at = |at: usize| chain.link(at, chain.relations[at].0, at + 1).ok();
    let mut open = Vec::from_iter((0..judgements.len()).filter_map(|at| Some((at, link_at(at)?))));
    open.retain(|(at, link)| limits(link, &judgements[*at], judgements.len() == 1));
    if open.iter().any(|(_, link)| link.is_cut() || link.relation.admits(std::cmp::Ordering::Less).is_none())
    {
        return None;
    }
    // In `f′(x) = 2x − 2 = 0` the first link only says what is being set to zero.
    if let [(0, head), _, ..] = &open[..]
        && head.relation == Relation::Equal
        && (!head.left.tree().is_compound() || !head.left.is_elementary())
        && head.right.tree().is_compound()
    {
        open.remove(0);
    }
    let (first, mut links) = (open.first()?.0, Vec::from_iter(open.iter().map(|(_, link)| *link)));
    // After a root of one sign, as in `θ = arccos ½ = ±π/3`, the last side is the one that gives all the values.
    if let ([link], Some(Ok(last))) = (&mut links[..], chain.sides.last())
        && last.lower_readings.is_some()
        && link.right.lower_readings.is_none()
    {
        link.right = last;
    }
    let mut readings = vec![condition(&links, false)];
    if links.iter().flat_map(Link::sides).any(|side| side.readings.len() > 1) {
        readings.push(condition(&links, true));
    }
    Some(Constraint { link: first, readings, tolerance: links.iter().map(tolerance).fold(0.0, f64::max) })
}
