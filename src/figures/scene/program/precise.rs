//! Runs a program exactly as far as it can, and from there on with many digits and a bound on their error.

use std::cmp::Ordering;

use num_traits::{Signed, Zero};

use super::floats::Floats;
use super::quantity::Quantity;
use super::term::Term;
use super::{Kind, Loop, MAX_TURNS, Node, Operation, Program, Slot};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{self, ArithmeticError, Computed, Operator, Rational, whole};
use crate::maths::number::real::Real;

/// What any operation costs, and one in floats.
const OPERATION_STEPS: u64 = 300;
const FLOAT_STEPS: u64 = 20;
/// Two estimates that overlap count as equal if they are known to one part in so many.
const LEAST_ESTIMATE_PRECISION: i32 = 200;

pub struct Precise<'p, 'b> {
    program: &'p Program,
    budget: &'b Budget,
    /// It works out the estimates.
    floats: Floats<'p>,
    values: Vec<Option<Computed<Quantity>>>,
    /// Whether every comparison so far was certain.
    pub is_certain: bool,
    has_estimates: bool,
}

fn is_estimate(node: &Node) -> bool {
    matches!(node.kind, Kind::Apply(Operation::Estimate, _))
}

/// Whether a term rests on a numerical method.
pub fn is_estimated(term: Term) -> bool {
    let slots = term.program.reached(&[term.slot], |_, _| true);
    slots.into_iter().any(|slot| is_estimate(&term.program.nodes()[slot]))
}

fn truth(holds: bool) -> Quantity {
    whole(u8::from(holds)).into()
}

impl<'p, 'b> Precise<'p, 'b> {
    /// Starts with every input where the author put it.
    pub fn new(program: &'p Program, budget: &'b Budget) -> Precise<'p, 'b> {
        let values = vec![None; program.nodes().len()];
        Precise {
            program,
            budget,
            floats: Floats::new(program),
            values,
            is_certain: true,
            has_estimates: false,
        }
    }

    /// Sets an input, before anything is asked for.
    pub fn set(&mut self, slot: Slot, value: Quantity) {
        self.floats.values[slot] = value.float();
        self.values[slot] = Some(Ok(value));
    }

    pub fn value(&mut self, term: Term) -> Computed<Quantity> {
        let (program, nodes) = (self.program, self.program.nodes());
        self.values.resize(nodes.len(), None);
        self.floats.catch_up();
        // What is under an estimate is left to the floats.
        let mut wanted = vec![false; nodes.len()];
        let mut pending = vec![term.slot];
        while let Some(slot) = pending.pop() {
            if !std::mem::replace(&mut wanted[slot], true) && !is_estimate(&nodes[slot]) {
                pending.extend(nodes[slot].operands());
            }
        }
        let mut steps = program.ready(Vec::from_iter((0..nodes.len()).filter(|&slot| wanted[slot])), &[]);
        steps.retain(|&slot| self.values[slot].is_none());
        self.run(&nodes, &steps, &wanted);
        self.at(&nodes, term.slot)
    }

    fn at(&self, nodes: &[Node], slot: Slot) -> Computed<Quantity> {
        match (&self.values[slot], &nodes[slot].kind) {
            (Some(value), _) => value.clone(),
            (None, Kind::Known(value, _) | Kind::Input(value)) => Ok(value.clone()),
            _ => Err(ArithmeticError::Undefined),
        }
    }

    fn run(&mut self, nodes: &[Node], steps: &[Slot], wanted: &[bool]) {
        for &slot in steps.iter().filter(|&&slot| wanted[slot]) {
            let value = self.budget.spend(OPERATION_STEPS).and_then(|()| match &nodes[slot].kind {
                Kind::Apply(Operation::Estimate, operands) => self.estimate(slot, operands),
                Kind::Apply(operation, operands) => self.apply(nodes, *operation, operands),
                Kind::Repeat(repeat, steps) => self.repeat(nodes, repeat, steps, wanted),
                _ => self.at(nodes, slot),
            });
            self.values[slot] = Some(value);
        }
    }

    fn estimate(&mut self, slot: Slot, operands: &[Slot]) -> Computed<Quantity> {
        let steps = self.program.reached(operands, |_, _| true);
        (self.floats.work, self.has_estimates) = (0, true);
        self.floats.run(&self.program.ready(steps, &self.program.nodes()[slot].free));
        self.budget.spend(FLOAT_STEPS * self.floats.work as u64)?;
        let operand = |index: usize| {
            Rational::from_float(self.floats.values[operands[index]]).ok_or(ArithmeticError::Undefined)
        };
        Ok(Quantity::Real(Real::within(&operand(0)?, &operand(1)?)))
    }

    fn repeat(
        &mut self,
        nodes: &[Node],
        repeat: &Loop,
        steps: &[Slot],
        wanted: &[bool],
    ) -> Computed<Quantity> {
        let (mut counter, mut total) = (self.at(nodes, repeat.from)?, self.at(nodes, repeat.start)?);
        let last = self.at(nodes, repeat.to)?;
        if last.float() - counter.float() >= MAX_TURNS as f64 {
            return Err(ArithmeticError::Undefined);
        }
        while counter.compare(&last, self.budget)?.0.is_le() {
            self.set(repeat.counter, counter.clone());
            self.set(repeat.total, total);
            self.run(nodes, steps, wanted);
            total = self.at(nodes, repeat.body)?;
            counter = counter.combined(Operation::Add, &whole(1).into(), self.budget)?;
        }
        Ok(total)
    }

    fn order(&mut self, a: &Quantity, b: &Quantity) -> Computed<Ordering> {
        let (order, is_certain) = a.compare(b, self.budget)?;
        self.is_certain &= is_certain;
        Ok(order)
    }

    fn are_equal(&mut self, a: &Quantity, b: &Quantity) -> Computed<bool> {
        match self.order(a, b) {
            Err(ArithmeticError::TooClose) if self.has_estimates => {
                self.is_certain = false;
                let size = a.number(self.budget)?.approximate().abs().max(whole(1));
                match a.combined(Operation::Subtract, b, self.budget)? {
                    Quantity::Real(gap) if gap.radius() * whole(LEAST_ESTIMATE_PRECISION) < size => Ok(true),
                    _ => Err(ArithmeticError::TooClose),
                }
            }
            order => Ok(order?.is_eq()),
        }
    }

    fn apply(&mut self, nodes: &[Node], operation: Operation, operands: &[Slot]) -> Computed<Quantity> {
        let (budget, first) = (self.budget, self.at(nodes, operands[0]));
        if operation == Operation::Exists {
            return Ok(truth(first.is_ok()));
        }
        let a = first?;
        let operand = |index: usize| self.at(nodes, operands[index]);
        match operation {
            Operation::Choose => operand(if a.fraction().is_some_and(Zero::is_zero) { 2 } else { 1 }),
            Operation::Sqrt => a.sqrt(budget),
            Operation::Exp => a.exp(budget),
            Operation::Ln => a.ln(budget),
            Operation::Sin => a.sin(budget),
            Operation::Cos => a.cos(budget),
            Operation::Atan => a.atan(budget),
            Operation::Abs => Ok(a.abs()),
            Operation::Floor => Ok(a.number(budget)?.floor()?.into()),
            Operation::Factorial => {
                let number = a.fraction().ok_or(ArithmeticError::NotNatural)?;
                budget.spend(exact::cost(Operator::Power, number, number))?;
                Ok(exact::factorial(number)?.into())
            }
            Operation::Gcd => {
                let (a, b) = (a.number(budget)?, operand(1)?.number(budget)?);
                Ok(Number::whole(exact::gcd(a.integer()?, b.integer()?)).into())
            }
            Operation::Less => {
                let b = operand(1)?;
                Ok(truth(self.order(&a, &b)?.is_lt()))
            }
            Operation::Equal => {
                let b = operand(1)?;
                Ok(truth(self.are_equal(&a, &b)?))
            }
            _ => a.combined(operation, &operand(1)?, budget),
        }
    }
}
