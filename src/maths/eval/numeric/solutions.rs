//! Compares the real solutions of two conditions, by finding some of each and trying them in the other.

use std::cmp::Ordering;

use super::Machine;
use super::program::{Compiler, Program, Test};
use super::roots::{self, Curve};
use super::sampling::variables;
use crate::maths::eval::Conventions;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::tree::Expr;

const SEED: u64 = 1545;
const MAX_UNKNOWNS: usize = 10;
/// A condition is taken as at most so many systems, and each is solved from so many points.
const MAX_SYSTEMS: usize = 16;
const STARTS: usize = 12;
/// How many points are drawn for inequalities in several unknowns.
const DRAWS: usize = 60;
/// Beyond this a function may underflow to zero, so a point of the grid there is no evidence of an equality.
const TRUSTED_UP_TO: f64 = 8.0;

pub type Point = Vec<(String, f64)>;

#[derive(Clone, Debug, Default)]
pub struct Overlap {
    /// Whether a point was found that solves both.
    pub is_shared: bool,
    /// Whether one does so only at the precision that is printed.
    pub is_rounded: bool,
    /// For each condition, a solution of it that the other lacks.
    pub only_in: [Option<Point>; 2],
}

#[derive(Clone, Copy)]
pub struct Solutions<'a> {
    /// Comparisons, and what `and` and `or` make of them.
    pub conditions: [&'a Expr; 2],
    /// How far each may be from the bare numbers that it prints as results.
    pub tolerances: [f64; 2],
    /// Only the points that meet these count.
    pub limits: &'a [&'a Expr],
    pub conventions: Conventions,
}

/// Whether a test passes at a point. It is `None` if floats cannot tell. A test that is undefined there does not pass.
fn truth(test: &Test, point: &[Interval], is_lenient: bool, budget: &Budget) -> Option<bool> {
    match test {
        Test::Sign(relation, difference) => match Machine::over(point, budget).value(difference) {
            Err(ArithmeticError::Undefined | ArithmeticError::DivisionByZero) => Some(false),
            Ok(value) if !value.contains(0.0) => relation.admits(value.low.total_cmp(&0.0)),
            Ok(value) if is_lenient && value.is_bounded() => Some(true),
            Ok(value) if value.radius() < 1e-2 => relation.admits(Ordering::Equal),
            _ => None,
        },
        Test::All(tests) | Test::Any(tests) => {
            let decisive = matches!(test, Test::Any(_));
            let truths = Vec::from_iter(tests.iter().map(|test| truth(test, point, is_lenient, budget)));
            if truths.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!truths.contains(&None)).then_some(!decisive)
            }
        }
    }
}

fn differences(test: &Test) -> Vec<(Relation, &Program)> {
    match test {
        Test::Sign(relation, difference) => vec![(*relation, difference)],
        Test::All(tests) | Test::Any(tests) => tests.iter().flat_map(differences).collect(),
    }
}

/// The systems of equations of which a solution of the test solves one. A system is empty if only inequalities are left.
fn systems(test: &Test) -> Vec<Vec<&Program>> {
    match test {
        Test::Sign(Relation::Equal | Relation::Approximate, difference) => vec![vec![difference]],
        Test::Sign(..) => vec![Vec::new()],
        Test::Any(tests) => tests.iter().flat_map(systems).take(MAX_SYSTEMS).collect(),
        Test::All(tests) => tests.iter().map(systems).fold(vec![Vec::new()], |all, next| {
            let joined =
                all.iter().flat_map(|known| next.iter().map(move |more| [&known[..], more].concat()));
            joined.take(MAX_SYSTEMS).collect()
        }),
    }
}

/// Every zero, pole and end of a domain, and a point in each stretch between them.
fn points_on_line(tests: &[Test], budget: &Budget) -> Vec<Vec<Interval>> {
    let (grid, all) = (roots::grid(), Vec::from_iter(tests.iter().flat_map(differences)));
    let mut points =
        Vec::from_iter(all.iter().flat_map(|(_, program)| Curve { program, budget }.landmarks(&grid)));
    let mut cuts = Vec::from_iter(points.iter().map(|point| point.middle()));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|a, b| (*a - *b).abs() <= 1e-4 * a.abs().max(1e-6));
    let ends = cuts.first().zip(cuts.last()).map(|(first, last)| [first.ceil() - 1.0, last.floor() + 1.0]);
    let between = cuts.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).chain(ends.into_iter().flatten());
    let has_stretches =
        all.iter().any(|(relation, _)| !matches!(relation, Relation::Equal | Relation::Approximate));
    let others = between.chain([0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 5.0, -5.0]);
    points.extend(others.filter(|x| has_stretches || x.abs() <= TRUSTED_UP_TO).map(Interval::from));
    points.into_iter().map(|point| vec![point]).collect()
}

/// Solutions of each system, from small whole numbers first and with each unknown solved for in turn.
fn points_in_space(tests: &[Test], unknowns: usize, budget: &Budget) -> Vec<Vec<Interval>> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut draw = |turn: usize| {
        let mut coordinate = || match turn {
            ..3 => f64::from(random.u8(1..=5)),
            _ if turn.is_multiple_of(2) => f64::from(random.u16(100..3000)) / 1024.0,
            _ => f64::from(random.i16(-5000..5000)) / 1024.0,
        };
        Vec::from_iter((0..unknowns).map(|_| coordinate()))
    };
    let mut points = Vec::new();
    for system in tests.iter().flat_map(systems) {
        if system.is_empty() {
            points.extend((0..DRAWS).map(|turn| draw(turn).into_iter().map(Interval::from).collect()));
            continue;
        }
        for turn in 0..STARTS {
            let order = Vec::from_iter((0..unknowns).map(|at| (at + turn / 2) % unknowns));
            points.extend(roots::common_zero(&system, &draw(turn), &order, budget));
        }
    }
    // The edge of an inequality tells `<` from `≤`, and shows a bound that is slightly off.
    let edges = tests
        .iter()
        .flat_map(differences)
        .filter(|(relation, _)| relation.admits(Ordering::Less) != relation.admits(Ordering::Greater));
    let order = Vec::from_iter(0..unknowns);
    for (_, edge) in edges.take(MAX_SYSTEMS) {
        points.extend((0..3).filter_map(|turn| roots::common_zero(&[edge], &draw(turn), &order, budget)));
    }
    points
}

/// Whether two points differ by no more than a share of their size.
fn are_near(a: &[Interval], b: &[Interval], share: f64) -> bool {
    a.iter().zip(b).all(|(a, b)| (a.middle() - b.middle()).abs() <= share * a.size().max(b.size()))
}

impl Solutions<'_> {
    pub fn compare(&self, budget: &Budget) -> Computed<Overlap> {
        let names = Vec::from_iter(&variables(self.conditions[0]) | &variables(self.conditions[1]));
        if names.is_empty() || names.len() > MAX_UNKNOWNS || names.contains(&"i") {
            return Err(ArithmeticError::Unknown);
        }
        let mut compiler = Compiler::new(&names, self.conventions);
        let limits =
            Test::All(self.limits.iter().map(|limit| compiler.test(limit)).collect::<Computed<_>>()?);
        let exact = [compiler.test(self.conditions[0])?, compiler.test(self.conditions[1])?];
        let mut rounded = Vec::new();
        for (condition, tolerance) in self.conditions.into_iter().zip(self.tolerances) {
            (compiler.rounded_from, compiler.tolerance) = (Some(2), tolerance);
            let has_decimals =
                condition.parts().any(|part| part.fraction().is_some_and(|number| !number.is_integer()));
            rounded.push(if has_decimals || tolerance > 0.0 {
                Some(compiler.test(condition)?)
            } else {
                None
            });
        }
        let points = match names.len() {
            1 => points_on_line(&exact, budget),
            unknowns => points_in_space(&exact, unknowns, budget),
        };
        let (mut overlap, mut excused, mut lone) = (Overlap::default(), Vec::new(), Vec::new());
        let mut shared = Vec::new();
        for point in points.iter().filter(|point| truth(&limits, point, false, budget) == Some(true)) {
            let owner = match exact.each_ref().map(|test| truth(test, point, false, budget)) {
                [Some(true), Some(true)] => {
                    shared.push(point);
                    continue;
                }
                [Some(true), Some(false)] => 0,
                [Some(false), Some(true)] => 1,
                _ => continue,
            };
            match &rounded[1 - owner] {
                Some(other) if truth(other, point, true, budget) == Some(true) => {
                    excused.push((owner, point))
                }
                _ => lone.push((owner, point)),
            }
        }
        for (owner, point) in lone {
            // The rounded value itself solves only the condition that prints it.
            let is_twin = |(other, exact): &(usize, &Vec<Interval>)| {
                *other != owner && (names.len() > 1 || are_near(exact, point, 0.2))
            };
            let repeats_shared =
                rounded[owner].is_some() && shared.iter().any(|exact| are_near(exact, point, 1e-3));
            if overlap.only_in[owner].is_none() && !repeats_shared && !excused.iter().any(is_twin) {
                overlap.only_in[owner] = Some(
                    names.iter().map(|name| name.to_string()).zip(point.iter().map(|x| x.middle())).collect(),
                );
            }
        }
        overlap.is_rounded = !excused.is_empty();
        overlap.is_shared = overlap.is_rounded || !shared.is_empty();
        budget.spend(1).map(|()| overlap)
    }
}
