//! How the solutions of a step stand to those of the one before.

use super::group::Group;
use super::step::{KnownValue, Step};
use crate::maths::eval::Conventions;
use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::numeric::solutions::{Overlap, Point, Solutions};
use crate::maths::eval::substitute::substitute;
use crate::maths::number::budget::Budget;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::Excerpt;
use crate::statements::judge::memory::Memory;

/// The steps of arithmetic for comparing two steps of a solution, which is a tenth of what a statement has.
const BUDGET: u64 = 40_000_000;
/// A value may name a letter that has a value too, so many times over.
const MAX_SUBSTITUTIONS: usize = 3;

/// The kinds are in order, from the best for the author.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Change {
    None,
    Gains,
    Loses,
    /// The two agree for positive values, which may be all that is meant.
    IfPositive,
    /// Each has a solution that the other lacks.
    Differs {
        lost: Point,
        gained: Point,
    },
    /// The first has a solution, and none was found of the second.
    Excludes {
        lost: Point,
    },
    /// No solution was found of the first.
    Unknown,
    OtherUnknowns,
}

impl Change {
    pub fn is_wrong(&self) -> bool {
        matches!(self, Change::Differs { .. })
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self, Change::Excludes { .. } | Change::Unknown | Change::OtherUnknowns)
    }
}

#[derive(Clone)]
pub struct Comparison {
    pub change: Change,
    /// A solution that is lost or gained, if that is all the change.
    pub witness: Option<Point>,
    pub is_rounded: bool,
    pub uses_limits: bool,
    /// The values that it rests on.
    pub premises: Vec<Excerpt>,
    pub is_sure: bool,
}

impl From<Change> for Comparison {
    fn from(change: Change) -> Comparison {
        Comparison {
            change,
            witness: None,
            is_rounded: false,
            uses_limits: false,
            premises: Vec::new(),
            is_sure: true,
        }
    }
}

fn overlap(solutions: Solutions, budget: &Budget) -> Comparison {
    static OVERLAPS: Memory<Overlap> = Memory::new();
    let question = (
        solutions.conditions,
        solutions.tolerances.map(f64::to_bits),
        solutions.limits,
        solutions.conventions,
    );
    let Ok(overlap) = OVERLAPS.recall(question, budget, || solutions.compare(budget)) else {
        return Change::Unknown.into();
    };
    let witness = overlap.only_in.iter().flatten().next().cloned();
    let change = match overlap.only_in {
        [Some(lost), Some(gained)] => Change::Differs { lost, gained },
        [Some(lost), None] if !overlap.is_shared => Change::Excludes { lost },
        _ if !overlap.is_shared => Change::Unknown,
        [Some(_), None] => Change::Loses,
        [None, Some(_)] => Change::Gains,
        [None, None] => Change::None,
    };
    Comparison {
        witness,
        is_rounded: overlap.is_rounded,
        uses_limits: !solutions.limits.is_empty(),
        ..change.into()
    }
}

/// The usual ways to read the angles and logarithms of two conditions.
fn conventions(conditions: [&Expr; 2]) -> Vec<Conventions> {
    let uses =
        |is_wanted: fn(&Expr) -> bool| conditions.iter().any(|condition| condition.parts().any(is_wanted));
    let mut all = vec![Conventions::default()];
    if uses(|part| matches!(part.function(), Some(Function::Circular(_) | Function::InverseCircular(_))))
        && !uses(|part| part.is_symbol("π"))
    {
        all.push(Conventions { in_degrees: true, ..Conventions::default() });
    }
    if uses(|part| matches!(part.kind, ExprKind::Log { base: None, .. })) {
        all.insert(0, Conventions { log_base: Some(10), ..Conventions::default() });
    }
    all
}

/// Keeps the better of two, or the first if they are of one kind.
fn better(best: Comparison, other: Comparison) -> Comparison {
    let is_same_kind = std::mem::discriminant(&best.change) == std::mem::discriminant(&other.change);
    if !is_same_kind && other.change < best.change { other } else { best }
}

struct Pair<'a> {
    steps: [&'a Step; 2],
    budget: Budget,
}

impl Pair<'_> {
    /// Compares two conditions in the same unknowns: alone, and then within what the page says of those.
    fn of_conditions(&self, conditions: [&Expr; 2]) -> Comparison {
        let unknowns = variables(conditions[0]);
        let limits = self
            .steps
            .iter()
            .flat_map(|step| &step.limits)
            .filter(|limit| variables(limit).is_subset(&unknowns));
        let limits = Vec::from_iter(limits.filter(|limit| !conditions.contains(limit)));
        let positive = Vec::from_iter(
            unknowns.iter().map(|name| Expr::symbol(*name).compare(Relation::Greater, Expr::whole(0))),
        );
        let mut best = Comparison::from(Change::Unknown);
        for conventions in conventions(conditions) {
            let solutions = Solutions {
                conditions,
                tolerances: self.steps.map(|step| step.tolerance),
                limits: &[],
                conventions,
            };
            let within = |limits: &[&Expr]| overlap(Solutions { limits, ..solutions }, &self.budget);
            let mut found = within(&[]);
            if found.change != Change::None && !limits.is_empty() {
                found = better(found, within(&limits));
            }
            let may_be_positive = unknowns.len() > 1 || unknowns.contains("n");
            if matches!(found.change, Change::Differs { .. })
                && may_be_positive
                && within(&Vec::from_iter(&positive)).change < Change::IfPositive
            {
                found = Change::IfPositive.into();
            }
            best = better(best, found);
        }
        best
    }

    fn value_of(&self, name: &str) -> Option<&KnownValue> {
        // The later step may know a letter only because the earlier one gave its value.
        let is_own = |known: &&KnownValue| known.origin.raw != self.steps[0].origin.raw;
        self.steps.iter().find_map(|step| step.values.get(name).filter(is_own))
    }

    /// Compares two conditions once the letters that are wanted have their values.
    fn with_values(
        &self,
        conditions: [&Expr; 2],
        is_wanted: impl Fn(&str, [&Expr; 2]) -> bool,
    ) -> Comparison {
        let (mut conditions, mut used) = (conditions.map(Expr::clone), Vec::new());
        for _ in 0..MAX_SUBSTITUTIONS {
            let names = (&variables(&conditions[0]) | &variables(&conditions[1])).into_iter();
            let known = Vec::from_iter(
                names
                    .filter(|name| is_wanted(name, conditions.each_ref()))
                    .filter_map(|name| Some((name, self.value_of(name)?))),
            );
            let values = Vec::from_iter(known.iter().map(|(name, known)| (*name, &known.value)));
            used.extend(known.iter().map(|(_, known)| *known));
            let [Ok(first), Ok(second)] =
                conditions.each_ref().map(|condition| substitute(condition, &values, &self.budget))
            else {
                return Change::Unknown.into();
            };
            conditions = [first, second];
        }
        let unknowns = variables(&conditions[0]);
        if used.is_empty() || unknowns.is_empty() || unknowns != variables(&conditions[1]) {
            return Change::OtherUnknowns.into();
        }
        let premises = used.iter().map(|known| known.origin.clone()).collect();
        Comparison {
            premises,
            is_sure: used.iter().all(|known| known.is_trusted),
            ..self.of_conditions(conditions.each_ref())
        }
    }

    fn of_readings(&self, conditions: [&Expr; 2]) -> Comparison {
        let has_values = self.steps.iter().any(|step| !step.values.is_empty());
        if variables(conditions[0]) != variables(conditions[1]) {
            return match has_values {
                true => self.with_values(conditions, |name, [first, second]| {
                    first.depends_on(name) != second.depends_on(name)
                }),
                false => Change::OtherUnknowns.into(),
            };
        }
        let alone = self.of_conditions(conditions);
        if has_values && matches!(alone.change, Change::Differs { .. }) {
            return better(alone, self.with_values(conditions, |_, _| true));
        }
        alone
    }
}

/// The best that any of their readings makes of two steps.
pub fn steps(before: &Step, after: &Step) -> Comparison {
    let (pair, mut best) = (
        Pair { steps: [before, after], budget: Budget::of(BUDGET) },
        Comparison::from(Change::OtherUnknowns),
    );
    for first in &before.readings {
        for second in &after.readings {
            if best.change != Change::None {
                best = better(best, pair.of_readings([first, second]));
            }
        }
    }
    best.is_sure &= before.is_sure && after.is_sure && before.has_equality() == after.has_equality();
    // An inequality in many letters is a bound in a proof, which rests on conditions that are said in words.
    best.is_sure &= after.has_equality() || after.unknowns().len() <= 2;
    best
}

/// Whether the solutions of a system solve an equation in some of its unknowns too. It gives the system as one step.
pub fn of_system(group: &Group, equation: &Step) -> Option<(Comparison, Step)> {
    let system = group.whole();
    let is_whole_system = group.members.len() >= system.unknowns().len().max(2)
        && system.has_equality()
        && !group.are_alternatives;
    if !is_whole_system || !equation.has_equality() || !equation.unknowns().is_subset(&system.unknowns()) {
        return None;
    }
    let mut found = steps(&system, &Step::of_all(&[system.clone(), equation.clone()], Function::And));
    // A system that is not linear is solved by cases, and some of those lead nowhere.
    found.is_sure &= system.is_linear();
    matches!(found.change, Change::None | Change::Excludes { .. }).then_some((found, system))
}

/// A point as a message gives it: `x = 7/2, y = 1`.
pub fn written(point: &Point) -> String {
    let number = |value: f64| {
        let is_whole = |times: f64| {
            (value * times - (value * times).round()).abs() < 1e-6 * times * value.abs().max(1e-3)
        };
        match (1..=24).map(f64::from).find(|below| is_whole(*below)) {
            Some(1.0) => format!("{}", value.round() + 0.0),
            Some(below) => format!("{}/{below}", (value * below).round()),
            None if value.abs() < 1e-3 => format!("{value:.3e}"),
            None => format!("{value:.4}"),
        }
    };
    Vec::from_iter(point.iter().map(|(name, value)| format!("{name} = {}", number(*value)))).join(", ")
}
