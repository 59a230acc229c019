//! The value of a tree.

pub mod derivative;
mod dots;
pub mod endless;
mod functions;
pub mod identity;
pub mod implied;
pub mod numeric;
pub mod objects;
pub mod resolve;
pub mod substitute;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::complex::Complex;
use crate::maths::number::exact::{ArithmeticError, Computed, Operator, whole};
use crate::maths::number::matrix::Matrix;
use crate::maths::number::real::Real;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Branch, Expr, ExprKind, Fold};

/// What it costs to visit a node.
const NODE_STEPS: u64 = 150;
pub const CONSTANTS: [&str; 3] = ["π", "e", "i"];

/// What notation leaves to the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conventions {
    /// The base of a `\log` that shows none. `None` is e.
    pub log_base: Option<u8>,
    pub in_degrees: bool,
    /// Where dots fit two patterns, as in `1 + 2 + … + 64`, this takes the less likely.
    pub other_pattern: bool,
}

pub struct Evaluator<'a> {
    budget: &'a Budget,
    conventions: Conventions,
    /// The values of the symbols. If a name is here twice, the later one holds.
    bound: Vec<(String, Value)>,
    /// Whether some dots were continued on little evidence.
    pub has_guessed: bool,
}

pub fn constant(name: &str) -> Option<Value> {
    match name {
        "π" => Some(Number::Real(Real::pi()).into()),
        "e" => Some(Number::Real(Real::e()).into()),
        "i" => Some(Value::Scalar(Complex::new(Number::whole(0), Number::whole(1)))),
        _ => None,
    }
}

/// The value of a tree that has no symbols.
pub fn value_of(expr: &Expr) -> Computed<Value> {
    Evaluator::new(&Budget::default(), Conventions::default(), &[]).value(expr)
}

impl<'a> Evaluator<'a> {
    /// `constants` are those of `CONSTANTS` that have their usual meaning.
    pub fn new(budget: &'a Budget, conventions: Conventions, constants: &[&str]) -> Evaluator<'a> {
        let bound = constants.iter().filter_map(|&name| Some((name.into(), constant(name)?))).collect();
        Evaluator { budget, conventions, bound, has_guessed: false }
    }

    pub fn value_with(&mut self, expr: &Expr, values: &[(&str, Value)]) -> Computed<Value> {
        let outer = self.bound.len();
        self.bound.extend(values.iter().map(|(name, value)| ((*name).into(), value.clone())));
        let value = self.value(expr);
        self.bound.truncate(outer);
        value
    }

    fn symbol(&self, name: &str) -> Computed<&Value> {
        self.bound
            .iter()
            .rev()
            .find(|bound| bound.0 == name)
            .map(|bound| &bound.1)
            .ok_or(ArithmeticError::Undefined)
    }

    pub fn value(&mut self, expr: &Expr) -> Computed<Value> {
        self.budget.spend(NODE_STEPS)?;
        match &expr.kind {
            ExprKind::Number(number) => Ok(number.clone().into()),
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => self.symbol(name).cloned(),
            ExprKind::Set(elements) => Ok(Value::Set(elements.clone())),
            ExprKind::Dots => Err(ArithmeticError::NoPattern),
            ExprKind::Fold { fold, terms } => self.fold(*fold, terms),
            ExprKind::Negative { operand } => self.value(operand)?.map(|cell| Ok(cell.negated())),
            ExprKind::Reciprocal { operand } => {
                Value::from(whole(1)).apply(Operator::Divide, &self.value(operand)?, self.budget)
            }
            ExprKind::Power { base, exponent } => self.power(base, exponent),
            ExprKind::Root { .. } => self.call(Function::Root, expr),
            ExprKind::Log { .. } => self.call(Function::Log, expr),
            ExprKind::Call { function, .. } => self.call(*function, expr),
            ExprKind::Matrix { columns, cells } => {
                let values = self.values(cells)?;
                let cell = |row: usize, column: usize| values[row * columns + column].scalar().cloned();
                Matrix::build((cells.len() / columns, *columns), cell).map(Value::Matrix)
            }
            ExprKind::Compare { relation, left, right } => {
                self.value(left)?.is(*relation, &self.value(right)?).map(functions::truth)
            }
            ExprKind::Series { fold, variable, from, to, body } => {
                self.series(*fold, variable, [from, to], body)
            }
            ExprKind::Cases { branches } => self.cases(branches),
            _ => Err(ArithmeticError::Unknown),
        }
    }

    fn cases(&mut self, branches: &[Branch]) -> Computed<Value> {
        for Branch { value, condition } in branches {
            if condition
                .as_ref()
                .map_or(Ok(true), |condition| Ok(self.value(condition)? == functions::truth(true)))?
            {
                return self.value(value);
            }
        }
        Err(ArithmeticError::Undefined)
    }

    fn values<'e>(&mut self, trees: impl IntoIterator<Item = &'e Expr>) -> Computed<Vec<Value>> {
        trees.into_iter().map(|tree| self.value(tree)).collect()
    }

    /// Whoever writes a power with letters means a positive base, or a whole exponent and no 0⁰.
    fn power(&mut self, base: &Expr, exponent: &Expr) -> Computed<Value> {
        let (below, above) = (self.value(base)?, self.value(exponent)?);
        let is_whole = || {
            above.fraction().is_some_and(|exponent| exponent.is_integer())
                && !exponent.has(|part| matches!(part, ExprKind::Reciprocal { .. }))
        };
        let is_zero = |value: &Value| value.number().is_ok_and(Number::is_exact_zero);
        let has_letters = |expr: &Expr| !expr.symbols().is_empty();
        if (is_negative(&below) && has_letters(base) && has_letters(exponent) && !is_whole())
            || (is_zero(&below) && is_zero(&above) && has_letters(exponent) && !has_letters(base))
        {
            return Err(ArithmeticError::Undefined);
        }
        below.apply(Operator::Power, &above, self.budget)
    }

    fn call(&mut self, function: Function, call: &Expr) -> Computed<Value> {
        let mut values = self.values(call.children())?;
        let (budget, in_degrees) = (self.budget, self.conventions.in_degrees);
        let degree =
            || Value::from(Number::Real(Real::pi())).apply(Operator::Divide, &whole(180).into(), budget);
        match (function, &values[..]) {
            (Function::Degrees, [angle]) if in_degrees => Ok(angle.clone()),
            (Function::Degrees, [angle]) => angle.apply(Operator::Multiply, &degree()?, budget),
            (Function::Circular(_), [angle]) if in_degrees => {
                functions::apply(function, &[angle.apply(Operator::Multiply, &degree()?, budget)?], budget)
            }
            (Function::InverseCircular(_), _) if in_degrees => {
                functions::apply(function, &values, budget)?.apply(Operator::Divide, &degree()?, budget)
            }
            (Function::Log, [_]) => {
                values.push(self.conventions.log_base.map_or(Number::Real(Real::e()), Number::whole).into());
                functions::apply(function, &values, budget)
            }
            // A negative number has a square root only where i is in use.
            (Function::Root, [radicand]) if is_negative(radicand) => {
                let unit = self
                    .symbol("i")
                    .ok()
                    .filter(|unit| unit.number().is_err())
                    .ok_or(ArithmeticError::Undefined)?;
                let size = functions::apply(function, &[radicand.number()?.abs().into()], budget)?;
                size.apply(Operator::Multiply, unit, budget)
            }
            _ => functions::apply(function, &values, budget),
        }
    }

    fn fold(&mut self, fold: Fold, terms: &[Expr]) -> Computed<Value> {
        let (mut total, rest) = match terms.iter().position(Expr::is_dots) {
            Some(at) => {
                let (last, rest) = terms[at + 1..].split_first().ok_or(ArithmeticError::NoPattern)?;
                // In `1·2⋯3n` the last factor is not 3.
                let is_coefficient =
                    matches!(last.kind, ExprKind::Number(_)) && rest.first().and_then(Expr::name).is_some();
                if fold == Fold::Product && is_coefficient {
                    return Err(ArithmeticError::NoPattern);
                }
                let (budget, is_reversed) = (self.budget, self.conventions.other_pattern);
                let series = dots::Dots { fold, shown: &terms[..at], last, budget };
                let (total, is_guess) =
                    series.total(is_reversed, &mut |expr, values| self.value_with(expr, values))?;
                self.has_guessed |= is_guess;
                (total, rest)
            }
            None => (self.value(&terms[0])?, &terms[1..]),
        };
        for term in rest {
            total = match (fold, &term.kind) {
                (Fold::Product, ExprKind::Reciprocal { operand }) => {
                    total.apply(Operator::Divide, &self.value(operand)?, self.budget)?
                }
                _ => total.apply(fold.operator(), &self.value(term)?, self.budget)?,
            };
        }
        Ok(total)
    }

    fn series(&mut self, fold: Fold, variable: &str, [from, to]: [&Expr; 2], body: &Expr) -> Computed<Value> {
        let [from, to] = [self.value(from)?, self.value(to)?];
        let (from, to) = (from.number()?.integer()?, to.number()?.integer()?);
        let count: BigInt = to - from + 1;
        if count.is_negative() {
            return Err(ArithmeticError::Undefined);
        }
        let count = dots::affordable(&count)?;
        let budget = self.budget;
        dots::folded(fold, count, budget, |at| self.value_with(body, &[(variable, whole(from + at).into())]))
    }
}

fn is_negative(value: &Value) -> bool {
    value.number().and_then(Number::sign).is_ok_and(std::cmp::Ordering::is_lt)
}
