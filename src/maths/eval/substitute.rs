//! Puts trees in the place of symbols.

use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::syntax::tree::{Expr, ExprKind};

/// A tree that the program makes may be this deep and have so many nodes. Every walk over a tree recurses.
const MAX_DEPTH: usize = 150;
const MAX_NODES: usize = 50_000;
const NODE_STEPS: u64 = 200;

fn depth(expr: &Expr) -> usize {
    let mut deepest = 0;
    expr.for_each_child(|child| deepest = deepest.max(depth(child)));
    deepest + 1
}

/// Gives back a tree that is not too large to work on.
pub fn within_limits(expr: Expr, budget: &Budget) -> Computed<Expr> {
    let nodes = expr.parts().count();
    budget.spend(NODE_STEPS * nodes as u64)?;
    if nodes > MAX_NODES || depth(&expr) > MAX_DEPTH { Err(ArithmeticError::TooCostly) } else { Ok(expr) }
}

fn replace(expr: &mut Expr, values: &[(&str, &Expr)], budget: &Budget) -> Computed<()> {
    if let Some((_, value)) = values.iter().find(|(name, _)| expr.is_symbol(name)) {
        budget.spend(NODE_STEPS * value.parts().count() as u64)?;
        *expr = (*value).clone();
        return Ok(());
    }
    let is_replaced = |name: &str| values.iter().any(|value| value.0 == name);
    let is_captured = |name: &str| is_replaced(name) || values.iter().any(|value| value.1.depends_on(name));
    match &mut expr.kind {
        ExprKind::Indexed { stem, index, .. } if index.symbols().into_iter().any(is_replaced) => {
            *expr = Expr::term(stem, index.as_ref().clone());
        }
        ExprKind::Integral { variable, bounds: None, .. } if is_replaced(variable) => {
            return Err(ArithmeticError::Unknown);
        }
        // A binder's variable takes a name that no author can write, so that it stays apart from the free ones.
        ExprKind::Series { variable, body, .. }
        | ExprKind::Limit { variable, body, .. }
        | ExprKind::Integral { variable, body, bounds: Some(_) }
            if is_captured(variable) =>
        {
            let mut fresh = format!("{variable}#");
            while is_captured(&fresh) || body.depends_on(&fresh) {
                fresh.push('#');
            }
            replace(body, &[(variable, &Expr::symbol(&fresh))], budget)?;
            *variable = fresh;
        }
        _ => {}
    }
    expr.try_change_children(|child| replace(child, values, budget))
}

/// The tree with each of some free symbols replaced, all at once.
pub fn substitute(expr: &Expr, values: &[(&str, &Expr)], budget: &Budget) -> Computed<Expr> {
    let values = Vec::from_iter(values.iter().copied().filter(|(name, value)| !value.is_symbol(name)));
    let mut result = expr.clone();
    replace(&mut result, &values, budget)?;
    within_limits(result, budget)
}

/// The tree with a letter in the place of each value of an unknown function, such as `f(a)`.
/// What holds for all values of those letters holds whatever the function is.
pub fn with_values_as_letters(expr: &Expr) -> Computed<Expr> {
    let has_values = expr.has(|part| matches!(part, ExprKind::Apply { .. }));
    match &expr.kind {
        _ if !has_values => Ok(expr.clone()),
        ExprKind::Apply { callee, arguments } => {
            let written = |argument: &Expr| {
                argument.name().map(str::to_owned).or(argument.fraction().map(ToString::to_string))
            };
            let arguments: Option<Vec<String>> = arguments.iter().map(written).collect();
            let (name, arguments) = callee
                .name()
                .filter(|name| !name.ends_with('_'))
                .zip(arguments)
                .ok_or(ArithmeticError::Unknown)?;
            Ok(Expr::symbol(format!("{name}({})", arguments.join(", "))))
        }
        // A letter would not change with the variable of a binder.
        ExprKind::Series { .. } | ExprKind::Limit { .. } | ExprKind::Integral { .. } => {
            Err(ArithmeticError::Unknown)
        }
        ExprKind::Fold { terms, .. } if terms.iter().any(Expr::is_dots) => Err(ArithmeticError::Unknown),
        _ => {
            let mut changed = expr.clone();
            changed
                .try_change_children(|child| with_values_as_letters(child).map(|letters| *child = letters))?;
            Ok(changed)
        }
    }
}
