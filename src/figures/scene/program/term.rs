//! A result of a program, with which more of the program is written as ordinary formulas.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_integer::Integer;

use super::quantity::Quantity;
use super::{Kind, Loop, Operation, Program, Slot, Source};
use crate::maths::number::exact::Rational;

#[derive(Clone, Copy)]
pub struct Term<'p> {
    pub program: &'p Program,
    pub slot: Slot,
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}

/// A term, or a plain number that stands for one.
pub trait Operand<'p>: Copy {
    fn term(self, program: &'p Program) -> Term<'p>;
}

impl<'p> Operand<'p> for Term<'p> {
    fn term(self, _: &'p Program) -> Term<'p> {
        self
    }
}

impl<'p> Operand<'p> for i32 {
    fn term(self, program: &'p Program) -> Term<'p> {
        program.whole(self)
    }
}

impl<'p> Operand<'p> for f64 {
    fn term(self, program: &'p Program) -> Term<'p> {
        program.float(self)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl<'p, O: Operand<'p>> $name<O> for Term<'p> {
            type Output = Term<'p>;

            fn $method(self, other: O) -> Term<'p> {
                self.with(Operation::$operation, other)
            }
        }
    };
}
operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);

impl<'p> Neg for Term<'p> {
    type Output = Term<'p>;

    /// A sign is no calculation, so a typed number stays typed.
    fn neg(self) -> Term<'p> {
        match (self.source(), self.constant()) {
            (Some(Source::Typed), Some(value)) => self.program.known(value.negated(), Source::Typed),
            _ => self * -1,
        }
    }
}

pub fn slots(terms: &[Term]) -> Vec<Slot> {
    terms.iter().map(|term| term.slot).collect()
}

impl<'p> Term<'p> {
    pub fn through(self, operation: Operation) -> Term<'p> {
        self.program.apply(operation, &[self.slot])
    }

    pub fn with(self, operation: Operation, other: impl Operand<'p>) -> Term<'p> {
        self.program.apply(operation, &[self.slot, other.term(self.program).slot])
    }

    /// Its value, if that is known without running anything.
    pub fn constant(self) -> Option<Quantity> {
        if let Kind::Known(value, _) = &self.program.nodes()[self.slot].kind {
            Some(value.clone())
        } else {
            None
        }
    }

    pub fn fraction(self) -> Option<Rational> {
        self.constant()?.fraction().cloned()
    }

    /// Where it comes from, if it is only handed on. What the reader can set starts as the author's choice.
    pub fn source(self) -> Option<Source> {
        match &self.program.nodes()[self.slot].kind {
            Kind::Known(_, source) => Some(source.clone()),
            Kind::Input(_) => Some(Source::Typed),
            _ => None,
        }
    }

    pub fn depends_on(self, variable: Term) -> bool {
        self.program.nodes()[self.slot].free.contains(&variable.slot)
    }

    pub fn square(self) -> Term<'p> {
        self * self
    }

    pub fn inverse(self) -> Term<'p> {
        self.program.whole(1) / self
    }

    pub fn sqrt(self) -> Term<'p> {
        self.through(Operation::Sqrt)
    }

    pub fn abs(self) -> Term<'p> {
        self.through(Operation::Abs)
    }

    pub fn floor(self) -> Term<'p> {
        self.through(Operation::Floor)
    }

    pub fn exp(self) -> Term<'p> {
        self.through(Operation::Exp)
    }

    pub fn ln(self) -> Term<'p> {
        self.through(Operation::Ln)
    }

    pub fn sin(self) -> Term<'p> {
        self.through(Operation::Sin)
    }

    pub fn cos(self) -> Term<'p> {
        self.through(Operation::Cos)
    }

    pub fn atan(self) -> Term<'p> {
        self.through(Operation::Atan)
    }

    pub fn exists(self) -> Term<'p> {
        self.through(Operation::Exists)
    }

    /// A negative base has a real root if the root's index is odd.
    pub fn pow(self, exponent: impl Operand<'p>) -> Term<'p> {
        let exponent = exponent.term(self.program);
        match exponent.fraction().filter(|value| !value.is_integer() && value.denom().is_odd()) {
            Some(value) => {
                let size = self.abs().with(Operation::Power, exponent);
                if value.numer().is_odd() { self.less(0).choose(-size, size) } else { size }
            }
            None => self.with(Operation::Power, exponent),
        }
    }

    pub fn modulo(self, divisor: impl Operand<'p>) -> Term<'p> {
        self - (self / divisor).floor() * divisor
    }

    pub fn less(self, other: impl Operand<'p>) -> Term<'p> {
        self.with(Operation::Less, other)
    }

    pub fn greater(self, other: impl Operand<'p>) -> Term<'p> {
        other.term(self.program).less(self)
    }

    pub fn equals(self, other: impl Operand<'p>) -> Term<'p> {
        self.with(Operation::Equal, other)
    }

    /// Takes this term as a condition.
    pub fn choose(self, if_so: impl Operand<'p>, if_not: impl Operand<'p>) -> Term<'p> {
        let operands = [self, if_so.term(self.program), if_not.term(self.program)];
        self.program.apply(Operation::Choose, &slots(&operands))
    }

    pub fn and(self, other: Term<'p>) -> Term<'p> {
        self.choose(other, 0)
    }

    pub fn or(self, other: Term<'p>) -> Term<'p> {
        self.choose(1, other)
    }

    pub fn negation(self) -> Term<'p> {
        self.choose(0, 1)
    }

    /// This term where a condition holds, and undefined elsewhere.
    pub fn only_if(self, condition: Term<'p>) -> Term<'p> {
        condition.choose(self, self.program.undefined())
    }

    pub fn is_between(self, low: impl Operand<'p>, high: impl Operand<'p>) -> Term<'p> {
        self.less(low).or(self.greater(high)).negation()
    }

    pub fn min(self, other: impl Operand<'p>) -> Term<'p> {
        self.greater(other).choose(other, self)
    }

    pub fn max(self, other: impl Operand<'p>) -> Term<'p> {
        self.less(other).choose(other, self)
    }

    /// Takes this term as the start of a loop. `next` gives the new total from the last one.
    pub fn repeated(
        self,
        counter: Term<'p>,
        from: impl Operand<'p>,
        to: impl Operand<'p>,
        next: impl FnOnce(Term<'p>) -> Term<'p>,
    ) -> Term<'p> {
        let (program, total) = (self.program, self.program.variable());
        let (from, to, body) = (from.term(program).slot, to.term(program).slot, next(total).slot);
        program.repeat(Loop { counter: counter.slot, total: total.slot, from, to, start: self.slot, body })
    }

    pub fn summed(self, counter: Term<'p>, from: impl Operand<'p>, to: impl Operand<'p>) -> Term<'p> {
        self.program.whole(0).repeated(counter, from, to, |total| total + self)
    }

    pub fn multiplied(self, counter: Term<'p>, from: impl Operand<'p>, to: impl Operand<'p>) -> Term<'p> {
        self.program.whole(1).repeated(counter, from, to, |total| total * self)
    }
}
