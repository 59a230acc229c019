//! Compares the two sides of a link, under each usual reading of their notation.

use std::cell::Cell;

use num_traits::Signed;

use super::memory::Memory;
use crate::maths::eval::identity::{Counterexample, Identity};
use crate::maths::eval::{Conventions, Evaluator};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, Rational, power_of_ten, whole};
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::statements::purpose::{self, Purpose};
use crate::statements::read::chain::Link;
use crate::statements::read::side::{self, Side};

/// How many digits of a real can be compared with a printed decimal.
const REAL_DIGITS: i32 = 110;

#[derive(Clone)]
pub enum Outcome {
    Holds {
        is_exact: bool,
    },
    /// It holds only under a strained reading.
    Unclear,
    Fails {
        at: Box<Counterexample>,
        /// The failure rests on dots that were continued on little evidence.
        is_guess: bool,
    },
}

/// Whether two values are in the link's relation, at the precision that it prints.
pub fn holds(link: &Link, a: &Value, b: &Value, budget: &Budget) -> Computed<bool> {
    if let Some(modulus) = link.modulus_for(a, b) {
        return Ok(a.is_congruent(b, modulus, budget)? == link.relation.is_equality());
    } else if !link.is_approximate() {
        return a.is(link.relation, b);
    }
    let unit = side::unit(link.left, link.right, !link.is_truncated()).ok_or(ArithmeticError::Undefined)?;
    let distance = side::distance(a, b).ok_or(ArithmeticError::Undefined)?;
    for part in a.cells().into_iter().chain(b.cells()).flat_map(|cell| [cell.re.clone(), cell.im()]) {
        if let Number::Real(real) = part
            && (real.radius() * whole(1000) > unit || real.middle().abs() * power_of_ten(-REAL_DIGITS) > unit)
        {
            return Err(ArithmeticError::TooClose);
        }
    }
    // Digits before dots are rounded, or cut and so nearer to zero than the value.
    let is_cut_from = |side: &Side, printed: &Value, value: &Value| {
        let size = |value: &Value| value.number().map(|number| number.approximate().abs());
        side.is_truncated && size(printed).ok() <= size(value).ok()
    };
    let is_cut = is_cut_from(link.left, a, b) || is_cut_from(link.right, b, a);
    Ok(if is_cut { distance < unit } else { distance * whole(2) <= unit })
}

/// Whether a tree is a circular function of something with a number such as 90 or 180, as in `sen(180 − α)`.
pub fn is_of_school_angle(part: &Expr) -> bool {
    let is_angle = |number: &Rational| *number >= whole(30) && (number / whole(15)).is_integer();
    matches!(part.function(), Some(Function::Circular(_)))
        && part.parts().filter_map(Expr::fraction).any(is_angle)
}

/// The usual ways to read angles, logarithms and dots in a link, the likeliest first.
fn conventions(link: &Link, is_closed: bool) -> Vec<Conventions> {
    let parts = Vec::from_iter(link.parts());
    let uses = |is_wanted: fn(&Expr) -> bool| parts.iter().any(|part| is_wanted(part));
    let has_angles =
        uses(|part| matches!(part.function(), Some(Function::Circular(_) | Function::InverseCircular(_))));
    let angles: &[bool] = match uses(|part| part.function() == Some(Function::Degrees)) {
        true if uses(|part| part.is_symbol("π")) && has_angles => &[false],
        // In a conversion such as `30° · π/180`, the sign is only a unit.
        true if uses(|part| part.is_symbol("π")) => &[false, true],
        true => &[true, false],
        false
            if has_angles && (is_closed || uses(is_of_school_angle)) && !uses(|part| part.is_symbol("π")) =>
        {
            &[false, true]
        }
        false => &[false],
    };
    let has_bare_log = uses(|part| matches!(part.kind, ExprKind::Log { base: None, .. }));
    let bases: &[Option<u8>] = if has_bare_log { &[Some(10), None, Some(2)] } else { &[None] };
    let patterns: &[bool] = if uses(Expr::is_dots) { &[false, true] } else { &[false] };
    let mut all = Vec::new();
    for &in_degrees in angles {
        for &log_base in bases {
            all.extend(patterns.iter().map(|&other_pattern| Conventions {
                log_base,
                in_degrees,
                other_pattern,
            }));
        }
    }
    all
}

/// Whether two readings part a fraction of π that the likeliest ones take whole: nobody means (cos π)/3.
fn cuts_an_angle(link: &Link, left: &Expr, right: &Expr) -> bool {
    let is_of_pi = |part: &&Expr| match &part.kind {
        ExprKind::Call { function: Function::Circular(_), arguments } => arguments == &[Expr::symbol("π")],
        _ => false,
    };
    left.parts().chain(right.parts()).filter(is_of_pi).count() > link.parts().filter(is_of_pi).count()
}

/// A link holds if it does under any reading. Otherwise it fails as under the likeliest reading.
pub fn compare(link: &Link, constants: &[&str], budget: &Budget) -> Computed<Outcome> {
    static OUTCOMES: Memory<Outcome> = Memory::new();
    if link.modulus.is_some() {
        return try_readings(link, constants, budget);
    }
    let sides = link.sides().map(|side| {
        (
            &side.readings,
            side.is_truncated,
            side.precision(|numeral| numeral.precision),
            side.precision(|numeral| numeral.last_place),
        )
    });
    let question = (sides, link.relation, link.is_marked_identity(), constants);
    OUTCOMES.recall(question, budget, || try_readings(link, constants, budget))
}

fn try_readings(link: &Link, constants: &[&str], budget: &Budget) -> Computed<Outcome> {
    let symbols = Vec::from_iter(link.symbols().into_iter().filter(|name| !constants.contains(name)));
    let is_exact = Cell::new(symbols.is_empty() && !link.is_approximate());
    let holds = |a: &Value, b: &Value| {
        let holds = holds(link, a, b, budget)?;
        if holds && !(a.is_exact() && b.is_exact()) {
            is_exact.set(false);
        }
        Ok(holds)
    };
    let mut failure = None;
    for conventions in conventions(link, symbols.is_empty()) {
        for left in &link.left.readings {
            for right in &link.right.readings {
                let identity = Identity {
                    sides: [left, right],
                    symbols: symbols.clone(),
                    all_whole: link.modulus.is_some_and(|modulus| modulus.range.is_some()),
                    is_swept: link.is_marked_identity() && !link.relation.is_equality(),
                    holds: &holds,
                };
                let mut evaluator = Evaluator::new(budget, conventions, constants);
                match (identity.test(&mut evaluator), &failure) {
                    (Ok(None), Some(_)) if cuts_an_angle(link, left, right) => return Ok(Outcome::Unclear),
                    (Ok(None), _) => return Ok(Outcome::Holds { is_exact: is_exact.get() }),
                    (Ok(Some(mut at)), None) => {
                        // Only a counterexample that will be shown is worth simplifying.
                        if matches!(purpose::of(link, constants), Purpose::Identity | Purpose::MarkedIdentity)
                        {
                            at = identity.simplest(at, &mut evaluator);
                        }
                        failure =
                            Some(Ok(Outcome::Fails { at: Box::new(at), is_guess: evaluator.has_guessed }));
                    }
                    (Err(error), None) => failure = Some(Err(error)),
                    _ => {}
                }
            }
        }
    }
    failure.unwrap_or(Err(ArithmeticError::Undefined))
}
