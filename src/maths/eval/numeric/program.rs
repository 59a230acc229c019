//! A tree made ready to be evaluated many times in machine floats: few operations, and variables by number.

use std::f64::consts::{E, FRAC_PI_2, PI};

use num_traits::ToPrimitive;

use crate::maths::eval::{Conventions, value_of};
use crate::maths::number::Number;
use crate::maths::number::exact::{self, ArithmeticError, Computed};
use crate::maths::number::interval::Interval;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::{Function, Ratio};
use crate::maths::syntax::tree::{Approach, Expr, ExprKind, Fold};

/// The functions from which all the others are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Negative,
    Reciprocal,
    Root(u32),
    Exp,
    Ln,
    Sin,
    Cos,
    Atan,
    Abs,
    Floor,
    Gamma,
    Normal,
}

#[derive(Clone, Debug)]
pub enum Program {
    Constant(Interval),
    Variable(usize),
    Fold(Fold, Vec<Program>),
    Power(Box<Program>, Box<Program>),
    Primitive(Primitive, Box<Program>),
    Cases(Vec<(Test, Program)>),
    Integral(Box<Ranged>),
    Series(Fold, Box<Ranged>),
    Limit { variable: usize, target: Box<Program>, approach: Approach, body: Box<Program> },
}

/// A body whose variable runs between two bounds.
#[derive(Clone, Debug)]
pub struct Ranged {
    pub variable: usize,
    pub from: Program,
    pub to: Program,
    pub body: Program,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// The relation of a difference to zero.
    Sign(Relation, Program),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    fn has(&self, is_wanted: &dyn Fn(&Program) -> bool) -> bool {
        match self {
            Test::Sign(_, program) => program.has(is_wanted),
            Test::All(tests) | Test::Any(tests) => tests.iter().any(|test| test.has(is_wanted)),
        }
    }
}

impl Program {
    pub fn has(&self, is_wanted: &dyn Fn(&Program) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Program::Constant(_) | Program::Variable(_) => false,
                Program::Fold(_, terms) => terms.iter().any(|term| term.has(is_wanted)),
                Program::Power(first, second) | Program::Limit { target: first, body: second, .. } => {
                    first.has(is_wanted) || second.has(is_wanted)
                }
                Program::Primitive(_, argument) => argument.has(is_wanted),
                Program::Cases(branches) => {
                    branches.iter().any(|(test, value)| test.has(is_wanted) || value.has(is_wanted))
                }
                Program::Integral(ranged) | Program::Series(_, ranged) => {
                    [&ranged.from, &ranged.to, &ranged.body].iter().any(|part| part.has(is_wanted))
                }
            }
    }

    pub fn reads(&self, variable: usize) -> bool {
        self.has(&|part| matches!(part, Program::Variable(read) if *read == variable))
    }

    pub fn has_binder(&self) -> bool {
        self.has(&|part| matches!(part, Program::Integral(_) | Program::Series(..) | Program::Limit { .. }))
    }

    fn through(self, primitive: Primitive) -> Program {
        Program::Primitive(primitive, self.into())
    }

    fn plus(self, other: Program) -> Program {
        Program::Fold(Fold::Sum, vec![self, other])
    }

    fn minus(self, other: Program) -> Program {
        self.plus(other.through(Primitive::Negative))
    }

    fn times(self, other: Program) -> Program {
        Program::Fold(Fold::Product, vec![self, other])
    }

    fn over(self, divisor: Program) -> Program {
        self.times(divisor.through(Primitive::Reciprocal))
    }

    fn raised_to(self, exponent: f64) -> Program {
        Program::Power(self.into(), exactly(exponent).into())
    }

    fn factorial(self) -> Program {
        self.plus(exactly(1.0)).through(Primitive::Gamma)
    }
}

fn exactly(value: f64) -> Program {
    Program::Constant(value.into())
}

fn about(value: f64) -> Program {
    Program::Constant(Interval::rounded(value, value))
}

fn ratio_of(ratio: Ratio, sine: Program, cosine: Program) -> Program {
    match ratio {
        Ratio::Sine => sine,
        Ratio::Cosine => cosine,
        Ratio::Tangent => sine.over(cosine),
        Ratio::Cotangent => cosine.over(sine),
        Ratio::Cosecant => sine.through(Primitive::Reciprocal),
        Ratio::Secant => cosine.through(Primitive::Reciprocal),
    }
}

fn of_one_argument(function: Function, x: Program) -> Computed<Program> {
    use Primitive::{Abs, Atan, Cos, Exp, Floor, Gamma, Ln, Negative, Normal, Root, Sin};
    let (one, square) = (|| exactly(1.0), || x.clone().raised_to(2.0));
    Ok(match function {
        Function::Factorial => x.factorial(),
        Function::Percent => x.over(exactly(100.0)),
        Function::Degrees => x.times(about(PI / 180.0)),
        Function::Abs => x.through(Abs),
        Function::Floor => x.through(Floor),
        Function::Ceiling => x.through(Negative).through(Floor).through(Negative),
        Function::Exp => x.through(Exp),
        Function::Ln => x.through(Ln),
        Function::Gamma => x.through(Gamma),
        Function::Normal => x.through(Normal),
        Function::Circular(ratio) => ratio_of(ratio, x.clone().through(Sin), x.through(Cos)),
        Function::Hyperbolic(ratio) => {
            let (rising, falling) = (x.clone().through(Exp), x.through(Negative).through(Exp));
            let sine = rising.clone().minus(falling.clone()).over(exactly(2.0));
            ratio_of(ratio, sine, rising.plus(falling).over(exactly(2.0)))
        }
        Function::InverseCircular(Ratio::Tangent) => x.through(Atan),
        Function::InverseCircular(Ratio::Sine) => {
            let below = one().minus(square()).through(Root(2)).plus(one());
            x.over(below).through(Atan).times(exactly(2.0))
        }
        Function::InverseCircular(Ratio::Cosine) => {
            about(FRAC_PI_2).minus(of_one_argument(Function::InverseCircular(Ratio::Sine), x)?)
        }
        Function::InverseHyperbolic(Ratio::Sine) => square().plus(one()).through(Root(2)).plus(x).through(Ln),
        Function::InverseHyperbolic(Ratio::Cosine) => {
            square().minus(one()).through(Root(2)).plus(x).through(Ln)
        }
        Function::InverseHyperbolic(Ratio::Tangent) => {
            one().plus(x.clone()).over(one().minus(x)).through(Ln).over(exactly(2.0))
        }
        _ => return Err(ArithmeticError::Unknown),
    })
}

pub struct Compiler<'a> {
    /// The name of each variable, by its number. A binder adds its own while its body is compiled.
    names: Vec<&'a str>,
    conventions: Conventions,
    /// How many more nodes may be made. A function such as the tangent copies its argument, so nesting multiplies them.
    room: usize,
    /// A number with at least so many decimals stands for every number that rounds to it.
    pub rounded_from: Option<usize>,
    /// How far a comparison may be from a bare number that is one of its sides.
    pub tolerance: f64,
}

impl<'a> Compiler<'a> {
    /// π and e are the constants unless they are among `variables`.
    pub fn new(variables: &[&'a str], conventions: Conventions) -> Compiler<'a> {
        Compiler { names: variables.into(), conventions, room: 100_000, rounded_from: None, tolerance: 0.0 }
    }

    fn within(&mut self, variable: &'a str, body: &'a Expr) -> Computed<(usize, Program)> {
        self.names.push(variable);
        let body = self.compile(body);
        self.names.pop();
        Ok((self.names.len(), body?))
    }

    fn ranged(
        &mut self,
        variable: &'a str,
        [from, to]: [&'a Expr; 2],
        body: &'a Expr,
    ) -> Computed<Box<Ranged>> {
        let (variable, body) = self.within(variable, body)?;
        Ok(Ranged { variable, from: self.compile(from)?, to: self.compile(to)?, body }.into())
    }

    /// The factors that do not depend on the variable go outside, which makes most iterated integrals a product.
    fn integral(&mut self, variable: &'a str, bounds: [&'a Expr; 2], body: &'a Expr) -> Computed<Program> {
        let mut ranged = self.ranged(variable, bounds, body)?;
        let (mut outside, mut inside, mut waiting) = (Vec::new(), Vec::new(), vec![ranged.body]);
        while let Some(factor) = waiting.pop() {
            match factor {
                Program::Fold(Fold::Product, factors) => waiting.extend(factors),
                _ if factor.reads(ranged.variable) => inside.push(factor),
                _ => outside.push(factor),
            }
        }
        ranged.body = Program::Fold(Fold::Product, inside);
        outside.push(Program::Integral(ranged));
        Ok(Program::Fold(Fold::Product, outside))
    }

    pub fn test(&mut self, condition: &'a Expr) -> Computed<Test> {
        match &condition.kind {
            ExprKind::Compare { relation: Relation::Divides, left, right } => {
                let times = self.compile(right)?.over(self.compile(left)?);
                Ok(Test::Sign(Relation::Equal, times.clone().minus(times.through(Primitive::Floor))))
            }
            ExprKind::Compare { relation, left, right } => {
                let mut difference = self.compile(left)?.minus(self.compile(right)?);
                if self.tolerance > 0.0
                    && [left, right].iter().any(|side| side.unsigned().fraction().is_some())
                {
                    difference = difference.plus(Program::Constant(Interval::around(0.0, self.tolerance)));
                }
                Ok(Test::Sign(*relation, difference))
            }
            ExprKind::Call { function: joint @ (Function::And | Function::Or), arguments } => {
                let tests = arguments.iter().map(|part| self.test(part)).collect::<Computed<_>>()?;
                Ok(if *joint == Function::And { Test::All(tests) } else { Test::Any(tests) })
            }
            _ => Err(ArithmeticError::Unknown),
        }
    }

    /// A fraction with a small denominator is a root, so that `(−8)^{1/3}` has a value.
    fn power(&mut self, base: &'a Expr, exponent: &'a Expr) -> Computed<Program> {
        if base.is_symbol("e") && !self.names.contains(&"e") {
            return Ok(self.compile(exponent)?.through(Primitive::Exp));
        }
        let is_quotient = exponent.is_compound()
            && exponent.parts().all(|part| part.name().is_none() && part.function().is_none());
        let value = if is_quotient { value_of(exponent).ok() } else { None };
        let parts = value
            .as_ref()
            .and_then(|value| value.fraction())
            .map(|value| (value.numer().to_i32(), value.denom().to_u32()));
        Ok(match parts {
            Some((Some(above), Some(below @ 2..=15))) => {
                self.compile(base)?.through(Primitive::Root(below)).raised_to(above.into())
            }
            _ => Program::Power(self.compile(base)?.into(), self.compile(exponent)?.into()),
        })
    }

    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Computed<Program> {
        let room = self.room;
        let mut arguments: Vec<Program> =
            arguments.iter().map(|part| self.compile(part)).collect::<Computed<_>>()?;
        self.room = self.room.checked_sub(3 * (room - self.room)).ok_or(ArithmeticError::TooCostly)?;
        match (function, arguments.pop(), arguments.pop(), arguments.is_empty()) {
            (Function::Degrees, Some(angle), None, _) if self.conventions.in_degrees => Ok(angle),
            (Function::Circular(_), Some(angle), None, _) if self.conventions.in_degrees => {
                of_one_argument(function, angle.times(about(PI / 180.0)))
            }
            (Function::InverseCircular(_), Some(ratio), None, _) if self.conventions.in_degrees => {
                Ok(of_one_argument(function, ratio)?.times(about(180.0 / PI)))
            }
            (_, Some(only), None, _) => of_one_argument(function, only),
            (Function::Binomial, Some(k), Some(n), true) => {
                Ok(n.clone().factorial().over(k.clone().factorial().times(n.minus(k).factorial())))
            }
            (Function::Min | Function::Max, Some(b), Some(a), true) => {
                let (sum, distance) = (a.clone().plus(b.clone()), a.minus(b).through(Primitive::Abs));
                let twice = if function == Function::Max { sum.plus(distance) } else { sum.minus(distance) };
                Ok(twice.over(exactly(2.0)))
            }
            _ => Err(ArithmeticError::Unknown),
        }
    }

    fn number(&self, number: &Number) -> Interval {
        let value = Interval::from(number);
        match number.exact().and_then(exact::decimals_needed).zip(self.rounded_from) {
            Some((decimals, least)) if decimals >= least || (decimals == 1 && value.size() >= 10.0) => {
                Interval::around(value.middle(), libm::pow(10.0, -(decimals as f64)) / 2.0)
            }
            _ => value,
        }
    }

    pub fn compile(&mut self, expr: &'a Expr) -> Computed<Program> {
        self.room = self.room.checked_sub(1).ok_or(ArithmeticError::TooCostly)?;
        Ok(match &expr.kind {
            ExprKind::Number(number) => Program::Constant(self.number(number)),
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => {
                match (self.names.iter().rposition(|known| known == name), name.as_str()) {
                    (Some(variable), _) => Program::Variable(variable),
                    (None, "π") => about(PI),
                    (None, "e") => about(E),
                    _ => return Err(ArithmeticError::Unknown),
                }
            }
            ExprKind::Infinity => exactly(f64::INFINITY),
            ExprKind::Fold { fold, terms } => {
                Program::Fold(*fold, terms.iter().map(|term| self.compile(term)).collect::<Computed<_>>()?)
            }
            ExprKind::Negative { operand } => self.compile(operand)?.through(Primitive::Negative),
            ExprKind::Reciprocal { operand } => self.compile(operand)?.through(Primitive::Reciprocal),
            ExprKind::Power { base, exponent } => self.power(base, exponent)?,
            ExprKind::Root { radicand, index: None } => self.compile(radicand)?.through(Primitive::Root(2)),
            ExprKind::Root { radicand, index: Some(index) } => {
                match index.fraction().filter(|index| index.is_integer()).and_then(ToPrimitive::to_u32) {
                    Some(index @ 2..) => self.compile(radicand)?.through(Primitive::Root(index)),
                    _ => Program::Power(
                        self.compile(radicand)?.into(),
                        self.compile(index)?.through(Primitive::Reciprocal).into(),
                    ),
                }
            }
            ExprKind::Log { argument, base } => {
                let logarithm = self.compile(argument)?.through(Primitive::Ln);
                match (base, self.conventions.log_base) {
                    (Some(base), _) => logarithm.over(self.compile(base)?.through(Primitive::Ln)),
                    (None, Some(base)) => logarithm.over(exactly(base.into()).through(Primitive::Ln)),
                    (None, None) => logarithm,
                }
            }
            ExprKind::Call { function, arguments } => self.call(*function, arguments)?,
            ExprKind::Series { fold, variable, from, to, body } => {
                Program::Series(*fold, self.ranged(variable, [from, to], body)?)
            }
            ExprKind::Integral { variable, bounds: Some(bounds), body } => {
                self.integral(variable, [&bounds.from, &bounds.to], body)?
            }
            ExprKind::Limit { variable, target, approach, body } => {
                let (variable, body) = self.within(variable, body)?;
                Program::Limit {
                    variable,
                    target: self.compile(target)?.into(),
                    approach: *approach,
                    body: body.into(),
                }
            }
            ExprKind::Cases { branches } => {
                let mut compiled = Vec::new();
                for branch in branches {
                    let test = branch
                        .condition
                        .as_ref()
                        .map_or(Ok(Test::All(Vec::new())), |condition| self.test(condition))?;
                    compiled.push((test, self.compile(&branch.value)?));
                }
                Program::Cases(compiled)
            }
            _ => return Err(ArithmeticError::Unknown),
        })
    }
}
