//! Tests a relation between two trees in machine floats, at seeded samples that meet some conditions.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use super::Machine;
use super::program::{Compiler, Program, Test};
use crate::maths::eval::{Conventions, identity};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols};

const SEED: u64 = 1736;
/// A test stops after so many samples have decided: in general, and where each costs an integral, a limit or a series.
const WANTED: (usize, usize) = (12, 5);
/// A relation that is decided at fewer samples than these is not tested.
const LEAST: usize = 3;
/// The most samples that are drawn, and the most of them that meet the conditions and are evaluated.
const DRAWS: usize = 600;
const EVALUATED: (usize, usize) = (60, 24);
/// Two values must be known to so many digits to be called equal. They are never said to share more than the second.
const DIGITS: (f64, f64) = (6.0, 12.0);
/// The values of a simple counterexample, simplest first.
const SIMPLE: [f64; 6] = [1.0, 2.0, 0.5, 3.0, -1.0, 0.0];

/// A sample at which a relation fails.
#[derive(Clone, Debug)]
pub struct Witness {
    pub values: Vec<(String, f64)>,
    pub left: Vec<Interval>,
    pub right: Vec<Interval>,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Holds { digits: u8, samples: usize },
    Fails { witness: Witness, holds_somewhere: bool },
}

#[derive(Clone, Copy)]
pub struct Sampling<'a> {
    pub sides: [&'a Expr; 2],
    pub relation: Relation,
    pub conditions: &'a [&'a Expr],
    pub conventions: Conventions,
    /// How far apart two values may be and still be equal, as when one is printed with few decimals.
    pub tolerance: f64,
    /// A number with at least so many decimals stands for every number that rounds to it.
    pub rounded_from: Option<usize>,
}

/// The free letters of a tree that are neither π nor e.
pub fn variables(expr: &Expr) -> Symbols<'_> {
    let mut symbols = expr.symbols();
    symbols.retain(|name| !["π", "e"].contains(name));
    symbols
}

fn cells(expr: &Expr) -> (usize, &[Expr]) {
    match &expr.kind {
        ExprKind::Matrix { columns, cells } => (*columns, cells),
        _ => (1, std::slice::from_ref(expr)),
    }
}

/// The two sides and the conditions, compiled.
struct Compiled<'a> {
    sampling: &'a Sampling<'a>,
    names: Vec<&'a str>,
    sides: [Vec<Program>; 2],
    conditions: Vec<Test>,
    /// Whether a value comes from a method whose error is estimated and not proved.
    is_estimated: bool,
    budget: &'a Budget,
}

impl<'a> Compiled<'a> {
    fn new(sampling: &'a Sampling, budget: &'a Budget) -> Computed<Compiled<'a>> {
        let mut names = &variables(sampling.sides[0]) | &variables(sampling.sides[1]);
        names.extend(sampling.conditions.iter().flat_map(|condition| variables(condition)));
        let names = Vec::from_iter(names);
        let [left, right] = sampling.sides.map(cells);
        // A pair with an infinite end is an interval.
        let is_interval = |cells: &[Expr]| {
            cells.len() > 1 && cells.iter().any(|cell| cell.unsigned().kind == ExprKind::Infinity)
        };
        if names.contains(&"i")
            || is_interval(left.1)
            || is_interval(right.1)
            || (left.0, left.1.len()) != (right.0, right.1.len())
        {
            return Err(ArithmeticError::Unknown);
        }
        let mut compiler = Compiler::new(&names, sampling.conventions);
        let conditions =
            sampling.conditions.iter().map(|condition| compiler.test(condition)).collect::<Computed<_>>()?;
        compiler.rounded_from = sampling.rounded_from;
        let mut compile =
            |cells: &'a [Expr]| cells.iter().map(|cell| compiler.compile(cell)).collect::<Computed<Vec<_>>>();
        let sides = [compile(left.1)?, compile(right.1)?];
        let is_estimated = sides.iter().flatten().any(Program::has_binder);
        Ok(Compiled { sampling, names, sides, conditions, is_estimated, budget })
    }

    fn admits(&self, sample: &[f64]) -> bool {
        let mut machine = Machine::new(sample, self.budget, false);
        self.conditions.iter().all(|condition| machine.passes(condition) == Ok(true))
    }

    fn values(&self, side: usize, sample: &[f64], is_thorough: bool) -> Computed<Vec<Interval>> {
        let mut machine = Machine::new(sample, self.budget, is_thorough);
        self.sides[side].iter().map(|cell| machine.value(cell)).collect()
    }

    /// The order of two values, and if they are equal, to how many digits.
    fn order(&self, a: Interval, b: Interval) -> Computed<(Ordering, f64)> {
        if a.is_infinity() && b.is_infinity() {
            return Ok((a.low.total_cmp(&b.low), DIGITS.1));
        } else if ![a, b].iter().all(|value| value.is_bounded() || value.is_infinity()) {
            return Err(ArithmeticError::TooClose);
        } else if a.is_infinity() || b.is_infinity() {
            // A series or an integral with a parameter is meant where it converges.
            return if self.names.is_empty() || self.has_infinity() {
                Ok((a.low.total_cmp(&b.low), 0.0))
            } else {
                Err(ArithmeticError::NoConvergence)
            };
        }
        let Sampling { tolerance, rounded_from, .. } = *self.sampling;
        let (gap, error) = ((a.middle() - b.middle()).abs(), a.radius() + b.radius());
        let size = if a.contains(0.0) || b.contains(0.0) {
            a.size().max(b.size()).max(1.0)
        } else {
            a.size().max(b.size())
        };
        let (slack, margin) = if self.is_estimated {
            (1e-10 * size.min(a.size().max(b.size())), 1e-5 * a.size().max(b.size()))
        } else {
            (0.0, 0.0)
        };
        if gap <= tolerance + error + slack {
            let digits = -libm::log10((error + slack) / size);
            let is_sharp = digits >= DIGITS.0 || (rounded_from.is_some() && digits >= 1.0);
            return if is_sharp {
                Ok((Ordering::Equal, digits.min(DIGITS.1)))
            } else {
                Err(ArithmeticError::TooClose)
            };
        }
        if gap
            <= tolerance + 8.0 * error + if tolerance > 0.0 { margin.min(tolerance / 100.0) } else { margin }
        {
            return Err(ArithmeticError::TooClose);
        }
        Ok((a.middle().total_cmp(&b.middle()), 0.0))
    }

    fn has_infinity(&self) -> bool {
        self.sampling.sides.iter().any(|side| side.unsigned().kind == ExprKind::Infinity)
    }

    /// To how many digits the relation holds between two lists of values. It is `None` if it fails.
    fn digits(&self, relation: Relation, left: &[Interval], right: &[Interval]) -> Computed<Option<f64>> {
        let (mut order, mut digits) = (Ordering::Equal, DIGITS.1);
        for (a, b) in left.iter().zip(right) {
            let found = self.order(*a, *b)?;
            (order, digits) =
                (order.then(found.0), if found.0.is_eq() { digits.min(found.1) } else { digits });
        }
        Ok(relation.admits(order).ok_or(ArithmeticError::Unknown)?.then_some(digits))
    }

    /// A failure that rests on an integral stands only if a second, finer partition gives the same values.
    fn try_at(&self, sample: &[f64], wants_second_opinion: bool) -> Computed<Result<f64, Witness>> {
        let relation = self.sampling.relation;
        let [left, right] = [self.values(0, sample, false)?, self.values(1, sample, false)?];
        if let Some(digits) = self.digits(relation, &left, &right)? {
            return Ok(Ok(digits));
        }
        if self.is_estimated && wants_second_opinion {
            let [other_left, other_right] = [self.values(0, sample, true)?, self.values(1, sample, true)?];
            if let Some(digits) = self.digits(relation, &other_left, &other_right)? {
                return Ok(Ok(digits));
            } else if self
                .digits(Relation::Equal, &left, &other_left)?
                .and(self.digits(Relation::Equal, &right, &other_right)?)
                .is_none()
            {
                return Err(ArithmeticError::NoConvergence);
            }
        }
        let values = self.names.iter().map(|name| (*name).into()).zip(sample.iter().copied()).collect();
        Ok(Err(Witness { values, left, right }))
    }

    /// Which variables take whole values only.
    fn counters(&self) -> Vec<bool> {
        let trees = self.sampling.sides.iter().chain(self.sampling.conditions);
        let counters = Symbols::from_iter(trees.flat_map(|tree| identity::counters(tree)));
        self.names.iter().map(|name| counters.contains(name) || ["n", "m", "k", "N"].contains(name)).collect()
    }

    /// The numbers that conditions, cases and absolute values name, near which samples are drawn too.
    fn landmarks(&self) -> Vec<f64> {
        let trees = self.sampling.sides.iter().chain(self.sampling.conditions);
        let kinks = trees.clone().flat_map(|tree| tree.parts()).filter(|part| part.has_kink());
        let comparisons = trees.flat_map(|tree| tree.parts()).filter(|part| part.is_condition());
        let mut landmarks = vec![0.0];
        for number in kinks.flat_map(Expr::parts).filter_map(|part| part.fraction()?.to_f64()) {
            landmarks.extend([number, -number]);
        }
        for side in comparisons.flat_map(Expr::children).filter(|side| variables(side).is_empty()) {
            let program = Compiler::new(&[], Conventions::default()).compile(side);
            let value = program.and_then(|program| Machine::new(&[], self.budget, false).value(&program));
            landmarks.extend(value.ok().filter(|value| value.is_narrow()).map(Interval::middle));
        }
        landmarks
    }

    /// Looks for a counterexample in which the variables are small whole numbers or a half.
    fn simplest(&self, counters: &[bool]) -> Option<Witness> {
        (0..2 * SIMPLE.len()).find_map(|turn| {
            let shift = |at: usize| if turn < SIMPLE.len() { 0 } else { at };
            let sample =
                Vec::from_iter((0..counters.len()).map(|at| SIMPLE[(turn + shift(at)) % SIMPLE.len()]));
            let is_allowed =
                sample.iter().zip(counters).all(|(value, is_counter)| !is_counter || *value >= 1.0);
            (is_allowed && self.admits(&sample)).then(|| self.try_at(&sample, false).ok()?.err())?
        })
    }
}

/// The first draws are positive and small, where most formulas are meant. Later ones take either sign and go further.
fn draw(random: &mut fastrand::Rng, turn: usize, is_counter: bool, landmarks: &[f64]) -> f64 {
    let landmark = landmarks[random.usize(..landmarks.len())];
    if is_counter {
        return f64::from(random.u8(1..=6)) + if turn < 12 { 0.0 } else { landmark.floor().max(0.0) };
    }
    let share = f64::from(random.u16(107..917)) / 1024.0;
    let sign = if turn % 4 >= 2 && (turn < 4 || random.bool()) { -1.0 } else { 1.0 };
    let distance = match turn {
        ..12 if turn.is_multiple_of(2) => share,
        ..12 => 1.0 + 3.0 * share,
        _ => share * [0.125, 1.0, 4.0, 32.0][random.usize(..4)],
    };
    sign * distance + if turn < 2 { 0.0 } else { landmark }
}

impl<'a> Sampling<'a> {
    /// A test that two trees are equal, with no condition or tolerance.
    pub fn equality(sides: [&'a Expr; 2]) -> Sampling<'a> {
        let conventions = Conventions::default();
        Sampling {
            sides,
            relation: Relation::Equal,
            conditions: &[],
            conventions,
            tolerance: 0.0,
            rounded_from: None,
        }
    }

    pub fn test(&self, budget: &Budget) -> Computed<Finding> {
        let compiled = Compiled::new(self, budget)?;
        if compiled.names.is_empty() {
            return Ok(match compiled.try_at(&[], true)? {
                Ok(digits) => Finding::Holds { digits: digits as u8, samples: 0 },
                Err(witness) => Finding::Fails { witness, holds_somewhere: false },
            });
        }
        let (wanted, most) =
            if compiled.is_estimated { (WANTED.1, EVALUATED.1) } else { (WANTED.0, EVALUATED.0) };
        let (counters, landmarks, mut random) =
            (compiled.counters(), compiled.landmarks(), fastrand::Rng::with_seed(SEED));
        let (mut drawn, mut held, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        let mut error = ArithmeticError::Undefined;
        for turn in 0..DRAWS {
            let sample = Vec::from_iter(
                counters.iter().map(|&is_counter| draw(&mut random, turn, is_counter, &landmarks)),
            );
            if held.len() + failures.len() == wanted
                || drawn.len() == most
                || (turn > most && self.conditions.is_empty())
            {
                break;
            } else if drawn.contains(&sample) || !compiled.admits(&sample) {
                continue;
            }
            match compiled.try_at(&sample, failures.is_empty()) {
                Ok(Ok(digits)) => held.push(digits),
                Ok(Err(witness)) => failures.push(witness),
                Err(ArithmeticError::TooCostly) => return Err(ArithmeticError::TooCostly),
                Err(other) => error = other,
            }
            drawn.push(sample);
        }
        if held.len() + failures.len() < LEAST {
            return Err(error);
        }
        // A whole number may satisfy a false formula by chance, as n = 1 does n² = n.
        let holds_somewhere = held.len() > usize::from(counters.contains(&true)) * failures.len() / 2;
        Ok(match failures.into_iter().next() {
            None => Finding::Holds {
                digits: held.iter().copied().fold(DIGITS.1, f64::min) as u8,
                samples: held.len(),
            },
            Some(first) => {
                Finding::Fails { witness: compiled.simplest(&counters).unwrap_or(first), holds_somewhere }
            }
        })
    }

    /// Whether each side changes with the same variables around a witness, as the two sides of an identity must.
    pub fn vary_alike(&self, witness: &Witness, budget: &Budget) -> bool {
        let [left, right] = self.sides.map(variables);
        let Ok(compiled) = Compiled::new(self, budget) else { return false };
        (&left ^ &right).into_iter().all(|name| {
            let (side, known) = if left.contains(name) { (0, &witness.left) } else { (1, &witness.right) };
            [1.0, 2.0].into_iter().all(|step| {
                let moved =
                    |(other, value): &(String, f64)| if other == name { value + step } else { *value };
                let values = compiled.values(side, &Vec::from_iter(witness.values.iter().map(moved)), false);
                values.is_ok_and(|values| {
                    matches!(compiled.digits(Relation::Equal, known, &values), Ok(Some(_)))
                })
            })
        })
    }
}
