//! Sums whose dots never end: `1 + 1/2 + 1/4 + …`, and expansions such as `e^x = 1 + x + x²/2 + …`.

use super::numeric::sampling::{Finding, Sampling, variables};
use super::substitute::substitute;
use super::value_of;
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, Rational, whole};
use crate::maths::syntax::function::{Function, Ratio};
use crate::maths::syntax::tree::{Approach, Expr, ExprKind, Fold};

/// The index of a series that the program makes up. No author can write it.
const INDEX: &str = "n#";

/// Two trees to compare in place of those of a link.
pub struct Rewritten {
    pub sides: [Expr; 2],
    /// Whether a pattern was taken on little evidence.
    pub is_guess: bool,
    /// Whether they say that the terms shown start the other side's expansion, and are not the sides' own values.
    pub is_expansion: bool,
}

fn are_equal(a: &Expr, b: &Expr, budget: &Budget) -> bool {
    matches!(Sampling::equality([a, b]).test(budget), Ok(Finding::Holds { .. }))
}

fn series(index: &str, first: i64, body: Expr) -> Expr {
    let (from, to) = (Expr::whole(first).into(), Expr::from(ExprKind::Infinity).into());
    ExprKind::Series { fold: Fold::Sum, variable: index.into(), from, to, body: body.into() }.into()
}

/// The series of a general term such as `x^n/n!`, if that gives the terms that are shown.
fn by_general_term(shown: &[Expr], general: &Expr, budget: &Budget) -> Option<Expr> {
    let index =
        variables(general).into_iter().find(|name| !shown.iter().any(|term| term.depends_on(name)))?;
    let fits = |first: &i64| {
        (*first..).zip(shown).all(|(place, term)| {
            substitute(general, &[(index, &Expr::whole(place))], budget)
                .is_ok_and(|given| are_equal(&given, term, budget))
        })
    };
    Some(series(index, (0..=3).find(fits)?, general.clone()))
}

/// The polynomial in `INDEX` that takes some values at 0, 1, 2…, if at least one of them confirms it.
fn polynomial(mut values: Vec<Rational>) -> Option<Expr> {
    let (mut terms, mut basis) = (Vec::new(), Expr::whole(1));
    while values.iter().any(|value| *value != whole(0)) {
        let degree = terms.len() as i64;
        terms.push(basis.clone().times(Number::Exact(values[0].clone()).into()));
        basis = basis.times(Expr::symbol(INDEX).minus(Expr::whole(degree))).over(Expr::whole(degree + 1));
        values = values.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    (!values.is_empty() && terms.len() <= 4).then(|| Expr::fold(Fold::Sum, terms))
}

/// The series that some numbers start, and whether that is a guess. Only a constant ratio is taken as certain.
fn by_pattern(shown: &[Expr], budget: &Budget) -> Option<(Expr, bool)> {
    let values: Vec<Rational> =
        shown.iter().map(|term| value_of(term).ok()?.fraction().cloned()).collect::<Option<_>>()?;
    if values.len() < 3 || values.contains(&whole(0)) {
        return None;
    }
    let (index, ratio) = (Expr::symbol(INDEX), &values[1] / &values[0]);
    let starts_with = |general: Expr| by_general_term(shown, &general, budget);
    if let Some(geometric) =
        starts_with(shown[0].clone().times(Expr::from(Number::Exact(ratio.clone())).power(index.clone())))
    {
        return Some((geometric, false));
    }
    let sign = if ratio < whole(0) { -1 } else { 1 };
    let signs = Expr::whole(sign).power(index.clone());
    let denominators = (0..).zip(&values).map(|(place, value)| whole(sign).pow(place) / value).collect();
    let by_factorials = starts_with(signs.clone().over(Expr::call(Function::Factorial, [index])));
    Some((by_factorials.or_else(|| starts_with(signs.over(polynomial(denominators)?)))?, true))
}

/// The points around which terms may be an expansion: 0, the a of a power of x − a, and ∞.
fn centres(last: &Expr, variable: &str) -> Vec<Expr> {
    let mut centres = vec![Expr::whole(0)];
    for part in last.parts() {
        if let ExprKind::Fold { fold: Fold::Sum, terms } = &part.kind
            && let [first, shift] = &terms[..]
            && first.is_symbol(variable)
        {
            centres.push(shift.clone().negative());
        }
    }
    centres.push(ExprKind::Infinity.into());
    centres
}

/// Enough terms of a power series to compare with so many that are shown.
fn start_of(side: &Expr, count: usize, budget: &Budget) -> Computed<Expr> {
    let mut start = side.clone();
    if let ExprKind::Series { fold: Fold::Sum, variable, from, to, body } = &side.kind
        && to.kind == ExprKind::Infinity
    {
        let term = |step: usize| {
            substitute(body, &[(variable, &from.as_ref().clone().plus(Expr::whole(step as i64)))], budget)
        };
        return Ok(Expr::fold(Fold::Sum, (0..2 * count + 2).map(term).collect::<Computed<Vec<_>>>()?));
    }
    start.try_change_children(|child| start_of(child, count, budget).map(|found| *child = found))?;
    Ok(start)
}

/// What the terms leave of the other side must be negligible beside the last of them.
fn as_expansion(shown: &[Expr], other: &Expr, budget: &Budget) -> Computed<[Expr; 2]> {
    let [.., before, last] = shown else { return Err(ArithmeticError::NoPattern) };
    let letters = variables(last);
    let variable = letters.get("x").or(letters.last()).ok_or(ArithmeticError::NoPattern)?;
    let rest = start_of(other, shown.len(), budget)?.minus(Expr::fold(Fold::Sum, shown));
    for centre in centres(last, variable) {
        let beside = |part: &Expr, whole: &Expr| {
            part.clone().over(whole.clone()).limit(variable, centre.clone(), Approach::Right)
        };
        if are_equal(&beside(last, before), &Expr::whole(0), budget) {
            // The arctangent keeps an infinite quotient from being taken for a series that does not converge.
            let quotient = Expr::call(Function::InverseCircular(Ratio::Tangent), [beside(&rest, last)]);
            return Ok([quotient, Expr::whole(0)]);
        }
    }
    Err(ArithmeticError::NoPattern)
}

/// Rewrites a link in which one side is a sum that ends in dots.
pub fn rewrite(sides: [&Expr; 2], budget: &Budget) -> Computed<Rewritten> {
    let at = usize::from(!sides[0].is_endless());
    let (ExprKind::Fold { terms, .. }, other) = (&sides[at].kind, sides[1 - at]) else {
        return Err(ArithmeticError::NoPattern);
    };
    let in_place = |series: Expr, is_guess| {
        let mut sides = [series, other.clone()];
        sides.rotate_left(at);
        Rewritten { sides, is_guess, is_expansion: false }
    };
    let groups = Vec::from_iter(terms.split(Expr::is_dots));
    match groups[..] {
        _ if other.is_endless() => Err(ArithmeticError::NoPattern),
        [shown, [general], []] if let Some(series) = by_general_term(shown, general, budget) => {
            Ok(in_place(series, false))
        }
        [shown, []] if let Some((series, is_guess)) = by_pattern(shown, budget) => {
            Ok(in_place(series, is_guess))
        }
        [shown, []] => {
            Ok(Rewritten { sides: as_expansion(shown, other, budget)?, is_guess: false, is_expansion: true })
        }
        // A general term that does not give the terms shown is wrong only if they are.
        [shown, [_], []] => {
            let sides = as_expansion(shown, other, budget)?;
            if are_equal(&sides[0], &sides[1], budget) {
                return Err(ArithmeticError::NoPattern);
            }
            Ok(Rewritten { sides, is_guess: false, is_expansion: true })
        }
        _ => Err(ArithmeticError::NoPattern),
    }
}
