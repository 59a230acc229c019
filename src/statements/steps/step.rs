//! A step of a solution: one condition on some unknowns, or several that go together.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::objects;
use crate::maths::eval::resolve::{Meaning, Resolver};
use crate::maths::eval::substitute::substitute;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::Computed;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind, Fold};
use crate::passages::Excerpt;
use crate::statements::judge::Knowledge;
use crate::statements::read::letters;
use crate::statements::scope::{Binding, Premise, Scope};
use crate::statements::verdict::Constraint;

/// A step keeps at most so many readings, and the values of so many letters.
const MAX_READINGS: usize = 4;
const MAX_VALUES: usize = 12;

/// What the page had said that a letter is, when a step was reached.
#[derive(Clone)]
pub struct KnownValue {
    pub value: Expr,
    pub is_trusted: bool,
    pub origin: Excerpt,
}

#[derive(Clone)]
pub struct Step {
    /// Its condition under each reading, without the author's functions.
    pub readings: Vec<Expr>,
    pub tolerance: f64,
    pub values: BTreeMap<String, KnownValue>,
    /// The side conditions that hold where it stands.
    pub limits: Vec<Expr>,
    /// Whether it is asserted, and each function that it uses is trusted.
    pub is_sure: bool,
    pub origin: Excerpt,
    /// The link that bears its verdict.
    pub link: Range<usize>,
}

fn comparisons(condition: &Expr) -> Vec<(&Expr, Relation, &Expr)> {
    match &condition.kind {
        ExprKind::Compare { relation, left, right } => vec![(left, *relation, right)],
        _ => condition.children().into_iter().flat_map(comparisons).collect(),
    }
}

/// Whether a condition only compares letters with numbers, as `x = 2` and `0 < t ≤ 1` do.
fn is_solved(condition: &Expr) -> bool {
    let gives = |name: &Expr, value: &Expr| name.name().is_some() && variables(value).is_empty();
    comparisons(condition).into_iter().all(|(left, _, right)| gives(left, right) || gives(right, left))
}

/// A matrix or a vector that the page has named is no unknown.
fn with_matrices(condition: &Expr, scope: &Scope, budget: &Budget) -> Computed<Expr> {
    let named = condition.symbols().into_iter().filter_map(|name| match scope.binding(name)? {
        (Binding { meaning: Meaning::Value(value), .. }, true) if value.is_matrix() => Some((name, value)),
        _ => None,
    });
    substitute(condition, &Vec::from_iter(named), budget)
}

impl Step {
    /// It is `None` if a function in it is unknown, or its letters may not be numbers.
    pub fn new(
        constraint: &Constraint,
        link: Range<usize>,
        origin: Excerpt,
        knowledge: &Knowledge,
    ) -> Option<Step> {
        let (scope, budget) = (knowledge.scope, Budget::default());
        let meaning_of = |name: &str| scope.meaning(name);
        let mut resolver = Resolver::new(&meaning_of, false, &[], &budget);
        let readings = constraint.readings.iter().take(MAX_READINGS).map(|reading| {
            let resolved = resolver.resolve(reading).ok()?;
            let with_matrices = with_matrices(&resolved, scope, &budget).ok()?;
            objects::cell_by_cell(
                &objects::with_usual_names(&with_matrices, &[&with_matrices], &budget).ok()?,
                &budget,
            )
            .ok()
        });
        let readings: Vec<Expr> = readings.collect::<Option<_>>()?;
        let mut waiting = Vec::from_iter(variables(&readings[0]).into_iter().map(str::to_owned));
        if waiting.is_empty() || letters::are_no_numbers(&readings[0]) {
            return None;
        }
        let mut used = resolver.used.iter().filter_map(|name| scope.binding(name));
        let is_sure = !resolver.has_guessed && used.all(|(_, is_trusted)| is_trusted);
        let mut values = BTreeMap::new();
        while let Some(name) = waiting.pop().filter(|_| values.len() < MAX_VALUES) {
            if let Some((binding, is_trusted)) = scope.binding(&name).filter(|_| !values.contains_key(&name))
                && let Meaning::Value(value) = &binding.meaning
                && let Ok(value) = resolver.resolve(value)
            {
                waiting.extend(variables(&value).into_iter().map(str::to_owned));
                values.insert(name, KnownValue { value, is_trusted, origin: binding.origin.clone() });
            }
        }
        let is_limit = |premise: &&Premise| {
            premise.is_stipulated && premise.origin.raw != origin.raw && is_solved(&premise.test)
        };
        let limits = knowledge.conditions.iter().copied().chain(scope.conditions()).filter(is_limit);
        let limits = limits.map(|premise| premise.test.clone()).collect();
        Some(Step { readings, tolerance: constraint.tolerance, values, limits, is_sure, origin, link })
    }

    /// The step that some make together, with `and` or `or`. It stands where the first does.
    pub fn of_all(steps: &[Step], joint: Function) -> Step {
        let mut all = steps[0].clone();
        if let [_, others @ ..] = steps
            && !others.is_empty()
        {
            let most = steps.iter().map(|step| step.readings.len()).max().unwrap_or(1);
            let reading = |at: usize| {
                Vec::from_iter(steps.iter().map(|step| step.readings[at % step.readings.len()].clone()))
            };
            all.readings = (0..most).map(|at| Expr::call(joint, reading(at))).collect();
            for other in others {
                all.tolerance = all.tolerance.max(other.tolerance);
                all.is_sure &= other.is_sure;
                for (name, value) in &other.values {
                    all.values.entry(name.clone()).or_insert_with(|| value.clone());
                }
            }
        }
        all
    }

    pub fn unknowns(&self) -> BTreeSet<&str> {
        variables(&self.readings[0])
    }

    pub fn is_solved(&self) -> bool {
        is_solved(&self.readings[0])
    }

    /// Whether it gives its unknowns their values, as `x = 2` does and `x < 2` does not.
    pub fn gives_values(&self) -> bool {
        self.is_solved() && self.has_equality()
    }

    pub fn is_linear(&self) -> bool {
        let has_unknowns = |part: &&Expr| !variables(part).is_empty();
        self.readings[0].parts().filter(has_unknowns).all(|part| match &part.kind {
            ExprKind::Fold { fold: Fold::Product, terms } => terms.iter().filter(has_unknowns).count() == 1,
            ExprKind::Fold { .. } | ExprKind::Negative { .. } => true,
            _ => part.is_condition() || part.name().is_some(),
        })
    }

    /// Whether it is defined, and has no corner, wherever its unknowns are real.
    pub fn is_smooth(&self) -> bool {
        self.readings[0].parts().filter(|part| !variables(part).is_empty()).all(|part| match &part.kind {
            ExprKind::Power { base, exponent } => {
                variables(base).is_empty()
                    || exponent
                        .fraction()
                        .is_some_and(|power| power.is_integer() && *power.numer() >= 0.into())
            }
            ExprKind::Reciprocal { .. }
            | ExprKind::Root { .. }
            | ExprKind::Log { .. }
            | ExprKind::Cases { .. } => false,
            _ => !part.has_kink() && part.function() != Some(Function::Ln),
        })
    }

    pub fn size(&self) -> usize {
        self.readings[0].parts().count()
    }

    pub fn has_equality(&self) -> bool {
        comparisons(&self.readings[0])
            .iter()
            .any(|(_, relation, _)| matches!(relation, Relation::Equal | Relation::Approximate))
    }

    /// The roots `x₁` and `x₂` are values of the x that is being solved for.
    pub fn drop_subscript(&mut self, is_unknown: impl Fn(&str) -> bool) {
        let Some(name) = self.unknowns().first().map(|name| name.to_string()) else { return };
        if let Some((stem, _)) =
            name.split_once('_').filter(|(stem, _)| is_unknown(stem) && !is_unknown(&name))
            && self.is_solved()
        {
            let (stem, budget) = (Expr::symbol(stem), Budget::default());
            for reading in &mut self.readings {
                *reading =
                    substitute(reading, &[(&name, &stem)], &budget).unwrap_or_else(|_| reading.clone());
            }
        }
    }
}
