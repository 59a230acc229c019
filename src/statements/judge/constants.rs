//! Whether e, i and π are the constants, or letters of the author's own as in `v − e + f = 2`.

use num_traits::Signed;

use super::comparison::Outcome;
use super::memory::Memory;
use crate::maths::eval::{Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, Rational, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind, Fold};
use crate::statements::read::chain::Link;
use crate::statements::read::side::{self, Side, distance};

/// A letter may be an unknown if a whole number up to this makes the link true, or as many hundredths, as a rate is.
const MAX_SOLUTION: u8 = 100;

/// Whether the way that e, i or π is used leaves no doubt that it is the constant.
fn is_used_as_constant(letter: &str, part: &Expr) -> bool {
    let holds = |expr: &Expr| expr.symbols().contains(letter);
    match (letter, &part.kind, part.function()) {
        ("e", ExprKind::Power { base, exponent }, _) if base.is_symbol("e") => **exponent != Expr::whole(2),
        ("π" | "i", ExprKind::Power { base, exponent }, _) if base.is_symbol("e") => holds(exponent),
        ("e", _, Some(Function::Ln | Function::Log))
        | ("π", _, Some(Function::Circular(_)))
        | ("π" | "i", _, Some(Function::Exp)) => holds(part),
        ("π", _, Some(Function::InverseCircular(_))) => true,
        ("i", _, Some(Function::Conjugate)) => holds(part),
        ("i", ExprKind::Root { radicand, index: None }, _) => radicand.is_negative(),
        _ => false,
    }
}

/// Whether a letter is in a power, a divisor, a modulus, or a product with itself.
fn is_worked_on(letter: &str, part: &Expr) -> bool {
    let holds = |expr: &Expr| expr.symbols().contains(letter);
    match &part.kind {
        ExprKind::Power { base, exponent } => holds(base) || (letter != "i" && holds(exponent)),
        ExprKind::Reciprocal { .. }
        | ExprKind::Call { function: Function::Abs | Function::Conjugate, .. } => holds(part),
        ExprKind::Fold { fold: Fold::Product, terms } => terms.iter().filter(|term| holds(term)).count() > 1,
        _ => false,
    }
}

/// Whether two values are within a seventh of each other.
fn is_near_miss(a: &Value, b: &Value) -> bool {
    let size = a.number().map(|number| number.approximate().abs());
    distance(a, b).zip(size.ok()).is_some_and(|(distance, size)| distance * whole(7) < size)
}

/// Whether some whole number or some rate, in the place of a letter, makes a link true.
fn has_plain_solution(letter: &str, link: &Link) -> bool {
    static SOLVED: Memory<bool> = Memory::new();
    let (sides, budget) = (link.sides().map(Side::tree), Budget::default());
    let mut evaluator = Evaluator::new(&budget, Conventions::default(), &[]);
    let solves = |value: Rational| {
        let [a, b] = sides.map(|side| evaluator.value_with(side, &[(letter, value.clone().into())]));
        a.and_then(|a| a.is(link.relation, &b?)) == Ok(true)
    };
    let mut candidates =
        (2..=MAX_SOLUTION).map(whole).chain((1..MAX_SOLUTION).map(|value| whole(value) / whole(100)));
    SOLVED.recall((letter, sides, link.relation), &budget, || Ok(candidates.any(solves))) == Ok(true)
}

/// Whether e, i or π is the constant in a relation that does not hold with it. It may be the author's own letter.
fn is_constant_in_failure(letter: &str, link: &Link, values: Option<[&Value; 2]>) -> bool {
    let Link { left, relation, right, .. } = *link;
    let parts = || link.parts();
    if parts().any(|part| is_used_as_constant(letter, part)) {
        return true;
    }
    let is_near = letter != "i" && values.is_some_and(|[a, b]| is_near_miss(a, b));
    let is_approximate = relation == Relation::Approximate || link.is_truncated();
    if [left, right].iter().any(|side| side.tree().is_symbol(letter)) {
        return is_near && is_approximate;
    } else if link.has_decimals() {
        return is_near || (is_approximate && letter == "π");
    }
    let uses = parts().filter(|part| part.is_symbol(letter)).count();
    let is_everywhere =
        uses > 2 || (letter == "π" && left.symbols().contains(letter) && right.symbols().contains(letter));
    // In `1000(1 + i)^5 = 1500`, i is a rate of interest.
    let is_capital = |side: &Side| side.numerals().next().is_some_and(|first| first.value >= whole(100));
    let is_interest = letter == "i" && uses == 1 && is_capital(left) && is_capital(right);
    (is_everywhere || is_near || parts().any(|part| is_worked_on(letter, part)))
        && !is_interest
        && (values.is_none() || !has_plain_solution(letter, link))
}

/// Whether a letter is the constant, given the outcome of trying the link with all three as constants.
/// `is_closed` says that the link has no other letters.
pub fn is_constant(letter: &str, link: &Link, outcome: &Computed<Outcome>, is_closed: bool) -> bool {
    match outcome {
        Ok(Outcome::Holds { .. })
            if link.relation.is_equality() || link.is_approximate() || letter == "π" =>
        {
            true
        }
        // `e > 1` and `i ≠ 0` are said of other things too.
        Ok(Outcome::Holds { .. }) => !link.sides().iter().any(|side| side.tree().is_symbol(letter)),
        Ok(Outcome::Unclear) => true,
        Ok(Outcome::Fails { at, .. }) => {
            is_constant_in_failure(letter, link, is_closed.then_some([&at.left, &at.right]))
        }
        Err(error) => *error == ArithmeticError::TooCostly || (letter != "i" && is_closed),
    }
}

/// `π = 3,14` may define a letter, but is far more likely a rounded value of the constant.
pub fn is_rounded(link: &Link, a: &Value, b: &Value) -> bool {
    let is_within_last_digit = distance(a, b)
        .zip(side::unit(link.left, link.right, false))
        .is_some_and(|(distance, unit)| distance < unit * whole(2));
    link.relation == Relation::Equal && link.has_decimals() && is_within_last_digit && is_near_miss(a, b)
}
