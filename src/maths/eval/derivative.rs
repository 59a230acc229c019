//! Differentiates a tree.

use super::substitute::{substitute, within_limits};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::{Function, Ratio};
use crate::maths::syntax::tree::{Branch, Expr, ExprKind, Fold};

/// What it costs to copy one node, which the rules do far more than anything else.
const NODE_STEPS: u64 = 2_000;

fn sum(mut terms: Vec<Expr>) -> Expr {
    terms.retain(|term| *term != Expr::whole(0));
    if terms.is_empty() { Expr::whole(0) } else { Expr::fold(Fold::Sum, terms) }
}

fn product(mut factors: Vec<Expr>) -> Expr {
    if factors.contains(&Expr::whole(0)) {
        return Expr::whole(0);
    }
    factors.retain(|factor| *factor != Expr::whole(1));
    if factors.is_empty() { Expr::whole(1) } else { Expr::fold(Fold::Product, factors) }
}

fn ln(argument: &Expr) -> Expr {
    if argument.is_symbol("e") { Expr::whole(1) } else { Expr::call(Function::Ln, [argument.clone()]) }
}

/// The derivative of a function of one argument, at that argument.
fn slope(function: Function, u: &Expr) -> Computed<Expr> {
    use Function::{Circular, Hyperbolic, InverseCircular, InverseHyperbolic};
    use Ratio::{Cosecant, Cosine, Cotangent, Secant, Sine, Tangent};
    let of = |function| Expr::call(function, [u.clone()]);
    let (one, square) = (|| Expr::whole(1), |base: Expr| base.power(Expr::whole(2)));
    let over_root = |radicand: Expr| Expr::call(Function::Root, [radicand]).reciprocal();
    Ok(match function {
        Function::Exp => of(Function::Exp),
        Function::Ln => u.clone().reciprocal(),
        Function::Abs => u.clone().over(of(Function::Abs)),
        Circular(Sine) => of(Circular(Cosine)),
        Circular(Cosine) => of(Circular(Sine)).negative(),
        Circular(Tangent) => square(of(Circular(Secant))),
        Circular(Cotangent) => square(of(Circular(Cosecant))).negative(),
        Circular(Secant) => of(function).times(of(Circular(Tangent))),
        Circular(Cosecant) => of(function).times(of(Circular(Cotangent))).negative(),
        Hyperbolic(Sine) => of(Hyperbolic(Cosine)),
        Hyperbolic(Cosine) => of(Hyperbolic(Sine)),
        Hyperbolic(Tangent) => square(of(Hyperbolic(Secant))),
        Hyperbolic(Cotangent) => square(of(Hyperbolic(Cosecant))).negative(),
        Hyperbolic(Secant) => of(function).times(of(Hyperbolic(Tangent))).negative(),
        Hyperbolic(Cosecant) => of(function).times(of(Hyperbolic(Cotangent))).negative(),
        InverseCircular(Sine) => over_root(one().minus(square(u.clone()))),
        InverseCircular(Cosine) => over_root(one().minus(square(u.clone()))).negative(),
        InverseCircular(Tangent) => one().plus(square(u.clone())).reciprocal(),
        InverseCircular(Cotangent) => one().plus(square(u.clone())).reciprocal().negative(),
        InverseHyperbolic(Sine) => over_root(square(u.clone()).plus(one())),
        InverseHyperbolic(Cosine) => over_root(square(u.clone()).minus(one())),
        InverseHyperbolic(Tangent) => one().minus(square(u.clone())).reciprocal(),
        _ => return Err(ArithmeticError::Unknown),
    })
}

struct Differentiator<'a> {
    variable: &'a str,
    budget: &'a Budget,
}

impl Differentiator<'_> {
    fn of_product(&self, factors: &[Expr]) -> Computed<Expr> {
        let mut terms = Vec::new();
        for (at, factor) in factors.iter().enumerate().filter(|(_, factor)| factor.depends_on(self.variable))
        {
            self.budget.spend(NODE_STEPS * factors.iter().flat_map(Expr::parts).count() as u64)?;
            terms.push(product([&factors[..at], &[self.of(factor)?], &factors[at + 1..]].concat()));
        }
        Ok(sum(terms))
    }

    fn of_power(&self, power: &Expr, base: &Expr, exponent: &Expr) -> Computed<Expr> {
        let lowered = match exponent.fraction() {
            Some(fraction) if fraction.is_integer() => Number::whole(fraction.numer() - 1).into(),
            _ => exponent.clone().minus(Expr::whole(1)),
        };
        let lowered = if lowered == Expr::whole(0) { Expr::whole(1) } else { base.clone().power(lowered) };
        let by_base = product(vec![exponent.clone(), lowered, self.of(base)?]);
        Ok(sum(vec![by_base, product(vec![power.clone(), ln(base), self.of(exponent)?])]))
    }

    /// Leibniz's rule.
    fn of_integral(&self, integral: &Expr, own: &str, [from, to]: [&Expr; 2], body: &Expr) -> Computed<Expr> {
        let at = |bound: &Expr| {
            Ok(product(vec![substitute(body, &[(own, bound)], self.budget)?, self.of(bound)?]))
        };
        let mut terms = vec![at(to)?, product(vec![Expr::whole(-1), at(from)?])];
        if own != self.variable && body.depends_on(self.variable) {
            terms.push(self.under_binder(integral, body)?);
        }
        Ok(sum(terms))
    }

    /// The same binder over the derivative of its body.
    fn under_binder(&self, binder: &Expr, body: &Expr) -> Computed<Expr> {
        let mut result = binder.clone();
        if let ExprKind::Integral { body: inside, .. } | ExprKind::Series { body: inside, .. } =
            &mut result.kind
        {
            **inside = self.of(body)?;
        }
        Ok(result)
    }

    /// Where two pieces meet, neither's derivative is that of the whole, so it is left undefined there.
    fn of_cases(&self, branches: &[Branch]) -> Computed<Expr> {
        let mut edges = Vec::new();
        for part in branches.iter().flat_map(|branch| &branch.condition).flat_map(Expr::parts) {
            if let ExprKind::Compare { left, right, .. } = &part.kind {
                edges.push(left.as_ref().clone().compare(Relation::Equal, right.as_ref().clone()));
            }
        }
        let mut derived = vec![Branch {
            value: Expr::whole(0).reciprocal(),
            condition: Some(Expr::call(Function::Or, edges)),
        }];
        for Branch { value, condition } in branches {
            derived.push(Branch { value: self.of(value)?, condition: condition.clone() });
        }
        Ok(ExprKind::Cases { branches: derived }.into())
    }

    fn of_each(&self, trees: &[Expr]) -> Computed<Vec<Expr>> {
        trees.iter().map(|tree| self.of(tree)).collect()
    }

    fn of(&self, expr: &Expr) -> Computed<Expr> {
        self.budget.spend(NODE_STEPS * expr.parts().count() as u64 / 8)?;
        if !expr.is_matrix() && !expr.depends_on(self.variable) {
            return Ok(Expr::whole(0));
        }
        Ok(match &expr.kind {
            ExprKind::Symbol(_) | ExprKind::Indexed { .. } => Expr::whole(1),
            ExprKind::Fold { terms, .. } if terms.iter().any(Expr::is_dots) => {
                return Err(ArithmeticError::NoPattern);
            }
            ExprKind::Fold { fold: Fold::Sum, terms } => sum(self.of_each(terms)?),
            ExprKind::Fold { fold: Fold::Product, terms } => self.of_product(terms)?,
            ExprKind::Negative { operand } => self.of(operand)?.negative(),
            ExprKind::Reciprocal { operand } => {
                self.of(operand)?.over(operand.as_ref().clone().power(Expr::whole(2))).negative()
            }
            ExprKind::Power { base, exponent } => self.of_power(expr, base, exponent)?,
            ExprKind::Root { radicand, index }
                if !index.as_ref().is_some_and(|index| index.depends_on(self.variable)) =>
            {
                let index = index.as_deref().cloned().unwrap_or(Expr::whole(2));
                product(vec![expr.clone(), self.of(radicand)?]).over(index.times(radicand.as_ref().clone()))
            }
            ExprKind::Log { argument, base } => {
                // With no base this is ln u · log e, which holds whichever base is meant.
                let of_e = ExprKind::Log { argument: Expr::symbol("e").into(), base: base.clone() };
                match base {
                    Some(base) if base.depends_on(self.variable) => self.of(&ln(argument).over(ln(base)))?,
                    _ => product(vec![self.of(&ln(argument))?, of_e.into()]),
                }
            }
            ExprKind::Call { function, arguments } if let [argument] = &arguments[..] => {
                product(vec![slope(*function, argument)?, self.of(argument)?])
            }
            ExprKind::Matrix { columns, cells } => {
                ExprKind::Matrix { columns: *columns, cells: self.of_each(cells)? }.into()
            }
            ExprKind::Series { fold: Fold::Sum, from, to, body, .. }
                if !from.depends_on(self.variable) && !to.depends_on(self.variable) =>
            {
                self.under_binder(expr, body)?
            }
            ExprKind::Integral { variable, bounds: None, body } if variable == self.variable => {
                body.as_ref().clone()
            }
            ExprKind::Integral { variable, bounds: Some(bounds), body } => {
                self.of_integral(expr, variable, [&bounds.from, &bounds.to], body)?
            }
            ExprKind::Cases { branches } => self.of_cases(branches)?,
            _ => return Err(ArithmeticError::Unknown),
        })
    }
}

/// The derivative of a tree that has been resolved, and so holds no function of the author's.
pub fn derivative(expr: &Expr, variable: &str, budget: &Budget) -> Computed<Expr> {
    within_limits(Differentiator { variable, budget }.of(expr)?, budget)
}
