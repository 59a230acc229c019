//! Numerical methods, written as programs so that the browser needs none of its own.

use super::Operation;
use super::term::{Operand, Term};

/// The rule of Gauss and Legendre with five points on [−1, 1]: each place with its weight, from the middle out.
const GAUSS: [(f64, f64); 3] = [
    (0.0, 0.568_888_888_888_888_9),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_47),
    (0.906_179_845_938_664, 0.236_926_885_056_189_08),
];
/// Into how many cells a search for a zero or for a least value cuts its range.
const SEARCH_CELLS: i32 = 240;
const HALVINGS: i32 = 40;

/// A function of one variable.
#[derive(Clone, Copy)]
pub struct Formula<'p> {
    pub variable: Term<'p>,
    pub body: Term<'p>,
}

impl<'p> Formula<'p> {
    pub fn at(self, argument: Term<'p>) -> Term<'p> {
        self.body.replacing(&[(self.variable, argument)])
    }

    pub fn map(self, change: impl FnOnce(Term<'p>) -> Term<'p>) -> Formula<'p> {
        Formula { body: change(self.body), ..self }
    }

    pub fn derivative(self) -> Option<Formula<'p>> {
        Some(Formula { body: self.body.derivative(self.variable)?, ..self })
    }

    /// Integrates over some cells, which crowd at the ends, where roots are steep. They are not symmetric, so that the
    /// two sides of a pole do not cancel.
    fn quadrature(self, from: Term<'p>, to: Term<'p>, cells: impl Operand<'p>) -> Term<'p> {
        let (program, turn) = (from.program, from.program.variable());
        let cells = cells.term(program);
        let point = turn.modulo(5) - 2;
        let (is_middle, is_inner) = (point.equals(0), point.abs().equals(1));
        let place = is_inner.choose(point * GAUSS[1].0, point * (GAUSS[2].0 / 2.0));
        let weight = is_middle.choose(GAUSS[0].1, is_inner.choose(GAUSS[1].1, GAUSS[2].1));
        let even = ((turn / 5).floor() + (place + 1) / 2) / cells;
        let skewed = even * (even + 3) / 4;
        let share = skewed.square() * (-(skewed * 2) + 3);
        let stretch = skewed * (-skewed + 1) * 6 * (even * 2 + 3) / 4;
        let term = self.at(from + (to - from) * share) * stretch * weight / (cells * 2);
        (term * (to - from)).summed(turn, 0, cells * 5 - 1)
    }

    /// It is undefined where the rules disagree, as they do if it diverges.
    pub fn integral(self, from: Term<'p>, to: Term<'p>) -> Term<'p> {
        if let Some(exact) = self.body.exact_integral(self.variable, from, to) {
            return exact;
        }
        let size = self.map(Term::abs).quadrature(from, to, 8).abs();
        let quick = self.quadrature(from, to, 16);
        let is_rough = (quick - self.quadrature(from, to, 11)).abs().greater(size * 1e-9);
        // Only a kink or a jump is worth the finer rules. Those can agree by chance, so their error has a floor.
        let [fine, other] = [96, 67].map(|cells| self.quadrature(from, to, is_rough * cells));
        let spread = (fine - other).abs() * 8 + (fine - quick).abs() / 4 + size * 5e-5;
        let error = is_rough.choose(spread.only_if(spread.less(size * 0.04)), size * 1e-8);
        is_rough.choose(fine, quick).with(Operation::Estimate, error)
    }

    /// The `index`th place of a range, from 1, at which the function changes its sign by passing through zero.
    pub fn zero(self, from: Term<'p>, to: Term<'p>, index: Term<'p>) -> Term<'p> {
        let program = from.program;
        let [round, cell, halving] = [(); 3].map(|()| program.variable());
        let width = (to - from) / SEARCH_CELLS;
        let (left, right) = (self.at(from + width * cell), self.at(from + width * (cell + 1)));
        // Across a pole, the middle of a cell is not between its ends.
        let middle = self.at(from + width * (cell + 0.5));
        let passes = (left * right).less(0).and(middle.is_between(left.min(right), left.max(right)));
        let crosses = left.equals(0).or(cell.equals(SEARCH_CELLS - 1).and(right.equals(0))).or(passes);
        let crosses = crosses.exists().and(crosses);
        let found = program.whole(-1).repeated(round, 1, index, |previous| {
            let none = program.whole(SEARCH_CELLS);
            none.repeated(cell, previous + 1, SEARCH_CELLS - 1, |first| {
                crosses.choose(first.min(cell), first)
            })
        });
        let start = from + width * found.only_if(found.less(SEARCH_CELLS));
        let (at_start, step) = (self.at(start), width / program.whole(2).pow(halving));
        let zero = start.repeated(halving, 1, HALVINGS, |low| {
            let keeps_sign = (self.at(low + step) * at_start).greater(0);
            keeps_sign.exists().and(keeps_sign).choose(low + step, low)
        });
        // The sign changes at a jump too.
        let is_zero = self.at(zero).abs().greater(at_start.abs() * 1e-3 + 1e-9).negation();
        zero.only_if(is_zero).with(Operation::Estimate, (to - from).abs() * 1e-9)
    }

    /// The place of a range at which the function is least, as far as a search in narrower and narrower ranges tells.
    pub fn lowest(self, from: Term<'p>, to: Term<'p>) -> Term<'p> {
        const NARROWING: i32 = 12;
        let (program, mut best) = (from.program, from);
        let mut width = (to - from) / SEARCH_CELLS;
        for (first, last) in [(0, SEARCH_CELLS)].into_iter().chain([(-NARROWING, NARROWING); 5]) {
            let cell = program.variable();
            let place = (best + width * cell).max(from.min(to)).min(from.max(to));
            let here = self.at(place);
            best = best.repeated(cell, first, last, |best| {
                let so_far = self.at(best);
                here.exists().and(so_far.exists().negation().or(here.less(so_far))).choose(place, best)
            });
            width = width / NARROWING;
        }
        best
    }
}
