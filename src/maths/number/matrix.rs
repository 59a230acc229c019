//! Matrices. A vector is one with a single row.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::Number;
use super::budget::Budget;
use super::complex::{Complex, repeated};
use super::exact::{ArithmeticError, Computed, Operator};

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// The rows all have the same length, which is not zero.
    pub rows: Vec<Vec<Complex>>,
}

fn whole(value: i8) -> Complex {
    Number::whole(value).into()
}

impl Matrix {
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.rows[0].len())
    }

    pub fn build(
        (rows, columns): (usize, usize),
        cell: impl Fn(usize, usize) -> Computed<Complex>,
    ) -> Computed<Matrix> {
        let row = |row| (0..columns).map(|column| cell(row, column)).collect();
        Ok(Matrix { rows: (0..rows).map(row).collect::<Computed<_>>()? })
    }

    pub fn map(&self, change: impl Fn(&Complex) -> Computed<Complex>) -> Computed<Matrix> {
        Matrix::build(self.shape(), |row, column| change(&self.rows[row][column]))
    }

    pub fn transposed(&self) -> Computed<Matrix> {
        let (rows, columns) = self.shape();
        Matrix::build((columns, rows), |row, column| Ok(self.rows[column][row].clone()))
    }

    /// Its cells, if it is one row or one column.
    pub fn as_vector(&self) -> Option<Vec<&Complex>> {
        let (rows, columns) = self.shape();
        (rows.min(columns) == 1).then(|| self.rows.iter().flatten().collect())
    }

    pub fn dot(&self, other: &Matrix, budget: &Budget) -> Computed<Complex> {
        let (a, b) = self
            .as_vector()
            .zip(other.as_vector())
            .filter(|(a, b)| a.len() == b.len())
            .ok_or(ArithmeticError::Undefined)?;
        let mut sum = whole(0);
        for (a, b) in a.into_iter().zip(b) {
            sum = sum.apply(Operator::Add, &a.apply(Operator::Multiply, b, budget)?, budget)?;
        }
        Ok(sum)
    }

    pub fn cross(&self, other: &Matrix, budget: &Budget) -> Computed<Matrix> {
        let (a, b) = self
            .as_vector()
            .zip(other.as_vector())
            .filter(|(a, b)| a.len() == 3 && b.len() == 3)
            .ok_or(ArithmeticError::Undefined)?;
        Matrix::build(self.shape(), |row, column| {
            let product = |first: usize, second: usize| {
                a[(row + column + first) % 3].apply(
                    Operator::Multiply,
                    b[(row + column + second) % 3],
                    budget,
                )
            };
            product(1, 2)?.apply(Operator::Subtract, &product(2, 1)?, budget)
        })
    }

    pub fn trace(&self, budget: &Budget) -> Computed<Complex> {
        let mut diagonal = (0..self.identity()?.rows.len()).map(|at| &self.rows[at][at]);
        diagonal.try_fold(whole(0), |sum, cell| sum.apply(Operator::Add, cell, budget))
    }

    pub fn rank(&self, budget: &Budget) -> Computed<usize> {
        let (mut rows, mut rank) = (self.rows.clone(), 0);
        for column in 0..self.shape().1 {
            let Some(found) =
                (rank..rows.len()).find(|&row| rows[row][column].equals(&whole(0)) == Ok(false))
            else {
                continue;
            };
            rows.swap(found, rank);
            let pivot = rows[rank].clone();
            rank += 1;
            for row in &mut rows[rank..] {
                let factor = row[column].apply(Operator::Divide, &pivot[column], budget)?;
                for (cell, above) in row.iter_mut().zip(&pivot) {
                    *cell = cell.apply(
                        Operator::Subtract,
                        &factor.apply(Operator::Multiply, above, budget)?,
                        budget,
                    )?;
                }
            }
        }
        Ok(rank)
    }

    /// The identity of its size, if it is square.
    fn identity(&self) -> Computed<Matrix> {
        if self.shape().0 != self.shape().1 {
            return Err(ArithmeticError::Undefined);
        }
        Matrix::build(self.shape(), |row, column| Ok(whole(i8::from(row == column))))
    }

    pub fn multiply(&self, other: &Matrix, budget: &Budget) -> Computed<Matrix> {
        if self.shape().1 != other.shape().0 {
            return Err(ArithmeticError::Undefined);
        }
        Matrix::build((self.shape().0, other.shape().1), |row, column| {
            let mut sum = whole(0);
            for (cell, other_row) in self.rows[row].iter().zip(&other.rows) {
                sum = sum.apply(
                    Operator::Add,
                    &cell.apply(Operator::Multiply, &other_row[column], budget)?,
                    budget,
                )?;
            }
            Ok(sum)
        })
    }

    pub fn power(&self, times: &BigInt, budget: &Budget) -> Computed<Matrix> {
        let base = if times.is_negative() {
            self.eliminate(budget)?.1.ok_or(ArithmeticError::DivisionByZero)?
        } else {
            self.clone()
        };
        let times = times.magnitude().to_u64().ok_or(ArithmeticError::TooLarge)?;
        repeated(&base, self.identity()?, times, |a, b| a.multiply(b, budget))
    }

    /// The determinant and the inverse, by Gauss and Jordan.
    pub fn eliminate(&self, budget: &Budget) -> Computed<(Complex, Option<Matrix>)> {
        let beside = self.identity()?.rows;
        let mut rows: Vec<Vec<Complex>> =
            self.rows.iter().zip(beside).map(|(left, right)| [left.clone(), right].concat()).collect();
        let (size, mut determinant) = (rows.len(), whole(1));
        for column in 0..size {
            let Some(found) = (column..size).find(|&row| rows[row][column].equals(&whole(0)) == Ok(false))
            else {
                // Adding these cells gives a zero that carries their error bounds.
                let mut zero = whole(0);
                for row in &rows[column..] {
                    zero = zero.apply(Operator::Add, &row[column], budget)?;
                }
                return Ok((determinant.apply(Operator::Multiply, &zero, budget)?, None));
            };
            rows.swap(found, column);
            let pivot = rows[column][column].clone();
            determinant = determinant.apply(Operator::Multiply, &pivot, budget)?;
            if found != column {
                determinant = determinant.negated();
            }
            let unit: Vec<Complex> = rows[column]
                .iter()
                .map(|cell| cell.apply(Operator::Divide, &pivot, budget))
                .collect::<Computed<_>>()?;
            for row in &mut rows {
                let factor = row[column].clone();
                for (cell, above) in row.iter_mut().zip(&unit) {
                    *cell = cell.apply(
                        Operator::Subtract,
                        &factor.apply(Operator::Multiply, above, budget)?,
                        budget,
                    )?;
                }
            }
            rows[column] = unit;
        }
        Ok((determinant, Some(Matrix { rows: rows.into_iter().map(|row| row[size..].to_vec()).collect() })))
    }
}
