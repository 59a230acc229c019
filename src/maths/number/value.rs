//! What an expression is worth, and how two values are related.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Number;
use super::budget::Budget;
use super::complex::{Complex, briefly};
use super::exact::{self, ArithmeticError, Computed, Operator, Rational};
use super::matrix::Matrix;
use super::relation::Relation;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar(Complex),
    Matrix(Matrix),
    /// Each element is as it would be written in its simplest form.
    Set(BTreeSet<String>),
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value::Scalar(number.into())
    }
}

impl From<Rational> for Value {
    fn from(value: Rational) -> Value {
        Number::Exact(value).into()
    }
}

impl Value {
    pub fn scalar(&self) -> Computed<&Complex> {
        if let Value::Scalar(scalar) = self { Ok(scalar) } else { Err(ArithmeticError::Undefined) }
    }

    pub fn number(&self) -> Computed<&Number> {
        self.scalar()?.real()
    }

    pub fn fraction(&self) -> Option<&Rational> {
        self.number().ok()?.exact()
    }

    pub fn cells(&self) -> Vec<&Complex> {
        match self {
            Value::Scalar(scalar) => vec![scalar],
            Value::Matrix(matrix) => matrix.rows.iter().flatten().collect(),
            Value::Set(_) => Vec::new(),
        }
    }

    fn shape(&self) -> (usize, usize) {
        if let Value::Matrix(matrix) = self { matrix.shape() } else { (1, 1) }
    }

    pub fn is_exact(&self) -> bool {
        self.cells().into_iter().all(Complex::is_exact)
    }

    pub fn map(&self, change: impl Fn(&Complex) -> Computed<Complex>) -> Computed<Value> {
        match self {
            Value::Scalar(scalar) => change(scalar).map(Value::Scalar),
            Value::Matrix(matrix) => matrix.map(change).map(Value::Matrix),
            Value::Set(_) => Err(ArithmeticError::Undefined),
        }
    }

    pub fn apply(&self, operator: Operator, other: &Value, budget: &Budget) -> Computed<Value> {
        match (self, operator, other) {
            (Value::Scalar(a), _, Value::Scalar(b)) => a.apply(operator, b, budget).map(Value::Scalar),
            (Value::Scalar(a), Operator::Multiply, _) => other.map(|b| a.apply(operator, b, budget)),
            (_, Operator::Multiply | Operator::Divide | Operator::Remainder, Value::Scalar(b)) => {
                self.map(|a| a.apply(operator, b, budget))
            }
            (Value::Matrix(a), Operator::Power, _) => {
                a.power(other.number()?.integer()?, budget).map(Value::Matrix)
            }
            (Value::Matrix(a), Operator::Multiply, Value::Matrix(b)) if a.shape().1 == b.shape().0 => {
                a.multiply(b, budget).map(Value::Matrix)
            }
            (Value::Matrix(a), Operator::Multiply, Value::Matrix(b)) if a.shape() == b.shape() => {
                a.dot(b, budget).map(Value::Scalar)
            }
            // A vector that is written as a tuple stands for a column, and its image is a tuple too.
            (Value::Matrix(a), Operator::Multiply, Value::Matrix(b)) if b.shape().0 == 1 => {
                a.multiply(&b.transposed()?, budget)?.transposed().map(Value::Matrix)
            }
            (Value::Set(a), Operator::Subtract, Value::Set(b)) => Ok(Value::Set(a - b)),
            (Value::Matrix(a), Operator::Add | Operator::Subtract, Value::Matrix(b))
                if a.shape() == b.shape() =>
            {
                let cell = |row: usize, column: usize| {
                    a.rows[row][column].apply(operator, &b.rows[row][column], budget)
                };
                Matrix::build(a.shape(), cell).map(Value::Matrix)
            }
            _ => Err(ArithmeticError::Undefined),
        }
    }

    /// Values of two shapes are not compared, since one of them means something else: `(4, 6) = 2`.
    pub fn pairs<'a>(
        &'a self,
        other: &'a Value,
    ) -> Computed<impl Iterator<Item = (&'a Complex, &'a Complex)>> {
        if self.shape() != other.shape() || [self, other].iter().any(|value| matches!(value, Value::Set(_))) {
            return Err(ArithmeticError::Undefined);
        }
        Ok(self.cells().into_iter().zip(other.cells()))
    }

    pub fn set(&self) -> Computed<&BTreeSet<String>> {
        if let Value::Set(elements) = self { Ok(elements) } else { Err(ArithmeticError::Undefined) }
    }

    fn is_in(&self, set: &Value) -> Computed<bool> {
        let (element, elements) =
            (self.fraction().ok_or(ArithmeticError::Undefined)?.to_string(), set.set()?);
        // A set of letters may hold any number.
        if elements.iter().any(|other| other.contains(char::is_alphabetic)) {
            return Err(ArithmeticError::Undefined);
        }
        Ok(elements.contains(&element))
    }

    pub fn equals(&self, other: &Value) -> Computed<bool> {
        if let (Value::Set(a), Value::Set(b)) = (self, other) {
            return Ok(a == b);
        }
        for (a, b) in self.pairs(other)? {
            if !a.equals(b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A fraction is read as a product with an inverse, so 1/2 is congruent to 3 modulo 5.
    pub fn is_congruent(&self, other: &Value, modulus: &Value, budget: &Budget) -> Computed<bool> {
        for (a, b) in self.pairs(other)? {
            let difference = a.real()?.apply(Operator::Subtract, b.real()?, budget)?;
            let times = difference.apply(Operator::Divide, modulus.number()?, budget)?;
            let is_multiple = match (difference.exact(), modulus.number()?.integer()) {
                (Some(difference), Ok(modulus)) => difference.numer().is_multiple_of(modulus),
                _ => times.floor()?.compare(&times)?.is_eq(),
            };
            if !is_multiple {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The greatest modulus in which two values of whole numbers are the same.
    pub fn greatest_modulus(&self, other: &Value) -> Computed<BigInt> {
        let mut modulus = BigInt::ZERO;
        for (a, b) in self.pairs(other)? {
            let [a, b] =
                [a, b].map(|cell| cell.real().ok().and_then(Number::exact).ok_or(ArithmeticError::NotWhole));
            modulus = exact::gcd(&modulus, exact::apply(Operator::Subtract, a?, b?)?.numer());
        }
        Ok(modulus)
    }

    fn divides(&self, other: &Value) -> Computed<bool> {
        let (divisor, multiple) = (self.number()?.integer()?, other.number()?.integer()?);
        Ok(multiple.is_zero() || divisor.is_one() || (!divisor.is_zero() && multiple.is_multiple_of(divisor)))
    }

    /// `≈` and `≡` need more than two values, and are taken here as `=`.
    pub fn is(&self, relation: Relation, other: &Value) -> Computed<bool> {
        let order = || self.number()?.compare(other.number()?);
        Ok(match relation {
            Relation::Equal | Relation::Approximate | Relation::Congruent => self.equals(other)?,
            Relation::Unequal | Relation::Incongruent => !self.equals(other)?,
            Relation::Less => order()?.is_lt(),
            Relation::AtMost => order()?.is_le(),
            Relation::Greater => order()?.is_gt(),
            Relation::AtLeast => order()?.is_ge(),
            Relation::Divides => self.divides(other)?,
            Relation::DoesNotDivide => !self.divides(other)?,
            Relation::In => self.is_in(other)?,
            Relation::NotIn => !self.is_in(other)?,
            Relation::Subset => self.set()?.is_subset(other.set()?),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Scalar(scalar) => scalar.fmt(f),
            Value::Set(elements) => {
                let mut elements = Vec::from_iter(elements.iter().map(String::as_str));
                elements.sort_by_key(|element| element.parse::<i64>().ok());
                write!(f, "{{{}}}", elements.join(", "))
            }
            Value::Matrix(matrix) => {
                let cell = |cell: &Complex| cell.real().map_or_else(|_| cell.to_string(), briefly);
                let rows = matrix.rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(", "));
                write!(f, "({})", Vec::from_iter(rows).join("; "))
            }
        }
    }
}
