//! Tests a claim at the start and at many positions of what moves.
//!
//! Floats try every position, and are never trusted to call a claim false: a failure is worked out again precisely.

use rustc_hash::FxHashSet;

use super::drawing::view::View;
use super::meaning::movers::{Control, Mover};
use super::meaning::{Claim, Construction};
use super::positions::{Position, Positions};
use super::problem::{Outcome, Problem};
use super::program::floats::Floats;
use super::program::precise::{Precise, is_estimated};
use super::program::term::Term;
use super::syntax::{Expr, ExprKind, is_among};
use crate::diagnostic::{Code, Refusal};
use crate::figures::figure::TestedClaim;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::ArithmeticError;
use crate::spanish::lists::{Conjunction, separator};

/// At how many positions a claim that holds in floats is also worked out precisely.
const PRECISE_POSITIONS: usize = 16;
/// A claim that is defined at fewer positions has not been tested.
const LEAST_POSITIONS: usize = 6;
/// What the claims of a scene may spend between them, precisely and in floats.
const STEPS: u64 = 2_000_000_000;
const FLOAT_WORK: usize = 30_000_000;

/// How a reader is told each condition that has a name.
const IN_WORDS: [(&str, &str); 5] = [
    ("collinear alineados colineales", "están alineados"),
    ("concurrent concurrentes", "pasan por un mismo punto"),
    ("concyclic conciclicos cociclicos", "están en una misma circunferencia"),
    ("parallel paralelas paralelos", "tienen la misma dirección"),
    ("perpendicular perpendiculares", "son perpendiculares"),
];

#[derive(Default)]
struct Tally {
    held: usize,
    /// How many of those were worked out precisely, and whether some needed more than exact arithmetic.
    precise: usize,
    is_inexact: bool,
    skipped: usize,
}

struct Test<'t, 'p> {
    scene: &'t Construction<'p>,
    claim: &'t Claim<'p>,
    movers: &'t [&'t Mover<'p>],
    budget: Budget,
    tally: Tally,
}

fn short(value: f64) -> String {
    let digits: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    (digits + 0.0).to_string()
}

impl<'p> Test<'_, 'p> {
    fn at(&self, position: &Position) -> Precise<'p, '_> {
        let mut precise = Precise::new(self.scene.program, &self.budget);
        position.iter().for_each(|(slot, value)| precise.set(*slot, value.clone()));
        precise
    }

    /// Whether the claim holds, and whether that is certain.
    fn precisely(&self, position: &Position) -> Result<(bool, bool), ArithmeticError> {
        let mut precise = self.at(position);
        Ok((precise.value(self.claim.condition.term)?.float() != 0.0, precise.is_certain))
    }

    fn failure(&self, position: &Position) -> Problem {
        let (budget, condition) = (Budget::default(), self.claim.condition);
        let mut precise = Precise::new(self.scene.program, &budget);
        position.iter().for_each(|(slot, value)| precise.set(*slot, value.clone()));
        let mut float = |term: Term| precise.value(term).map_or(f64::NAN, |value| value.float());
        let places = Vec::from_iter(self.movers.iter().map(|mover| match (&mover.control, mover.point()) {
            (_, Some(point)) => {
                format!("{} = ({}, {})", mover.name, short(float(point.x)), short(float(point.y)))
            }
            (Control::Slider(slider), _) if slider.is_angle => {
                format!("{} = {}°", mover.name, short(float(mover.inputs[0])))
            }
            _ => format!("{} = {}", mover.name, short(float(mover.inputs[0]))),
        }));
        let mut message = format!("false claim: {} does not hold", self.scene.quote(&self.claim.expr.span));
        if !places.is_empty() {
            message += &format!(
                "{} with {}",
                if position.is_empty() { " as drawn," } else { "" },
                places.join(", ")
            );
        }
        if let Some(sides) = condition.sides {
            let [a, b] =
                sides.map(|side| if condition.are_angles { float(side).to_degrees() } else { float(side) });
            let [a, b] =
                if short(a) == short(b) { [a, b].map(|side| side.to_string()) } else { [a, b].map(short) };
            let unit = if condition.are_angles { "°" } else { "" };
            message += &format!("; its sides are {a}{unit} and {b}{unit}");
        }
        let problem = Problem::of(&self.claim.expr.span, Refusal::new(Code::FalseStatement, message));
        let is_beyond_turns = |sides: [Term; 2]| {
            sides.iter().filter_map(|side| side.constant()).any(|side| side.float() > 15.0)
        };
        if condition.are_angles && condition.sides.is_some_and(is_beyond_turns) {
            return problem.hint("an angle is in radians unless it has its sign, as `180°` does");
        } else if position.is_empty() {
            return problem;
        }
        problem.hint(
            "a claim must hold wherever the reader moves things; keep a point still with `fixed=true`, hold it \
             with `on=`, or allow for the other case with `or`",
        )
    }

    /// Counts a precise verdict. Gives false when the budget has run out.
    fn count(&mut self, verdict: Result<(bool, bool), ArithmeticError>) -> bool {
        match verdict {
            Ok((true, is_certain)) => {
                self.tally.held += 1;
                self.tally.precise += 1;
                self.tally.is_inexact |= !is_certain;
            }
            Err(ArithmeticError::TooCostly) => return false,
            _ => self.tally.skipped += 1,
        }
        true
    }

    /// Gives whether every position that the reader can reach was tried.
    fn run(&mut self, view: &View, float_work: usize) -> Outcome<bool> {
        let (program, term) = (self.scene.program, self.claim.condition.term);
        let verdict = self.precisely(&Position::new());
        if let Ok((false, _)) = verdict {
            return Err(self.failure(&Position::new()));
        }
        self.count(verdict);
        let mut positions = Positions::new(program, self.movers, view);
        let (steps, mut floats, mut work) = (program.steps(&[term.slot]), Floats::new(program), 0);
        let inputs = Vec::from_iter(self.movers.iter().flat_map(|mover| &mover.inputs));
        let key =
            |floats: &Floats| Vec::from_iter(inputs.iter().map(|input| floats.values[input.slot].to_bits()));
        let (mut seen, reserve) = (FxHashSet::from_iter([key(&floats)]), self.budget.left() / 10 * 9);
        while let Some(position) = positions.next() {
            position.iter().for_each(|(slot, value)| floats.values[*slot] = value.float());
            if !seen.insert(key(&floats)) {
                continue;
            }
            floats.run(&steps);
            work += std::mem::take(&mut floats.work);
            let in_floats = floats.values[term.slot];
            let wants_precise = self.tally.precise < PRECISE_POSITIONS && self.budget.left() > reserve;
            if in_floats.is_nan() {
                self.tally.skipped += 1;
            } else if in_floats == 1.0 && !wants_precise {
                self.tally.held += 1;
            } else {
                let verdict = self.precisely(&position);
                if matches!(verdict, Ok((false, _)))
                    && !matches!(self.precisely(&positions.beside(&position)), Ok((true, _)))
                {
                    return Err(self.failure(&position));
                } else if !self.count(verdict) {
                    return Ok(false);
                }
            }
            if work > float_work {
                return Ok(false);
            }
        }
        Ok(positions.total.is_some())
    }

    fn explanation(&self, is_complete: bool) -> String {
        let Tally { held, precise, is_inexact, skipped } = self.tally;
        let how = match is_inexact {
            _ if is_estimated(self.claim.condition.term) => "dentro del error estimado de su método numérico",
            true => "con treinta cifras o más",
            false => "con aritmética exacta",
        };
        if self.movers.is_empty() {
            return format!("No depende de nada que se mueva, y se cumple {how}.");
        }
        let which = if is_complete { "en todas las que hay" } else { "elegidas al azar" };
        let mut said = format!(
            "Se cumple en {held} {} de lo que se mueve, {which}",
            if held == 1 { "posición" } else { "posiciones" }
        );
        said += &match precise {
            _ if precise == held => format!(", {how}."),
            0 => ", con unas nueve cifras.".into(),
            _ => format!(": en {precise} {how}, y en las demás con unas nueve cifras."),
        };
        if skipped > 0 {
            said += &format!(
                " Se {} en que la construcción degenera.",
                if skipped == 1 { "saltó una".into() } else { format!("saltaron {skipped}") }
            );
        }
        if is_complete { said } else { said + " No es una demostración." }
    }
}

/// The claim as a reader is told it.
fn in_words(expr: &Expr, text: &str) -> String {
    if let ExprKind::Call { callee, arguments, .. } = &expr.kind
        && let Some((_, said)) =
            IN_WORDS.iter().find(|known| callee.name().is_some_and(|name| is_among(name, known.0)))
        && arguments.len() > 1
    {
        let mut words = String::new();
        for (index, argument) in arguments.iter().enumerate() {
            let name = &text[argument.span.clone()];
            words.extend([separator(index, arguments.len(), Conjunction::And, || name.into()), name]);
        }
        return format!("{words} {said}");
    }
    text[expr.span.clone()].replace("==", "=").replace("<=", "≤").replace(">=", "≥").replace("!=", "≠")
}

pub fn test<'p>(scene: &Construction<'p>, claim: &Claim<'p>, view: &View) -> Outcome<TestedClaim> {
    let used = scene.program.reached(&[claim.condition.term.slot], |_, _| true);
    let is_used = |mover: &&Mover| mover.inputs.iter().any(|input| used.binary_search(&input.slot).is_ok());
    let (movers, claims) = (Vec::from_iter(scene.movers.iter().filter(is_used)), scene.claims.len());
    let mut test = Test {
        scene,
        claim,
        movers: &movers,
        budget: Budget::of(STEPS / claims as u64),
        tally: Tally::default(),
    };
    let is_complete = test.run(view, FLOAT_WORK / claims)?;
    let Tally { held, precise, is_inexact, .. } = test.tally;
    if held < if is_complete { 1 } else { LEAST_POSITIONS } {
        let why = match held {
            _ if test.budget.left() == 0 => "working it out would take too long",
            0 => "something in it never exists; `show` each of its parts to see which",
            _ => "something in it exists at hardly any position",
        };
        return Err(Problem::of(
            &claim.expr.span,
            Refusal::new(Code::Untestable, format!("this claim cannot be tested: {why}")),
        ));
    }
    Ok(TestedClaim {
        condition: scene.text[claim.expr.span.clone()].into(),
        words: in_words(&claim.expr, scene.text),
        is_proved: is_complete && precise == held && !is_inexact && !is_estimated(claim.condition.term),
        explanation: test.explanation(is_complete),
    })
}
