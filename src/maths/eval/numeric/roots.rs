//! Looks for the zeros of some programs. A zero may be missed, so only those that are found prove anything.

use super::Machine;
use super::program::Program;
use crate::maths::number::budget::Budget;
use crate::maths::number::interval::Interval;

/// The grid has a point at every quarter up to the first of these, and then grows geometrically up to the second.
const GRID_ENDS: (i32, f64) = (8, 1e10);
/// A periodic function has endless zeros, of which so many are taken, nearest to the origin first.
const MAX_ZEROS: usize = 12;
const HALVINGS: usize = 70;
const NEWTON_STEPS: usize = 60;
/// A zero that is known to less than this share of its size is not isolated.
const WIDEST: f64 = 1e-3;

pub fn value(program: &Program, point: &[Interval], budget: &Budget) -> Option<Interval> {
    Machine::over(point, budget).value(program).ok().filter(|value| value.is_bounded())
}

/// Points of the whole line, in order, that are dense where equations are usually solved.
pub fn grid() -> Vec<f64> {
    let small = [1e-12, 1e-9, 1e-6, 1e-4, 1e-3, 1.0 / 128.0, 1.0 / 32.0, 1.0 / 16.0, 0.125];
    let usual = (1..4 * GRID_ENDS.0).map(|quarters| f64::from(quarters) / 4.0);
    let grow = |last: &f64| Some((last * if *last < 400.0 { 1.2 } else { 4.0 }).round());
    let large = std::iter::successors(Some(f64::from(GRID_ENDS.0)), grow).take_while(|x| *x < GRID_ENDS.1);
    let positive = Vec::from_iter(small.into_iter().chain(usual).chain(large));
    positive.iter().rev().map(|x| -x).chain([0.0]).chain(positive.iter().copied()).collect()
}

/// A program of one variable.
pub struct Curve<'a> {
    pub program: &'a Program,
    pub budget: &'a Budget,
}

impl Curve<'_> {
    fn at(&self, x: f64) -> Option<Interval> {
        value(self.program, &[x.into()], self.budget)
    }

    /// The sign of its value, which is `None` where it has none.
    fn sign(&self, x: f64) -> Option<i8> {
        self.at(x).map(|value| if value.contains(0.0) { 0 } else { value.low.signum() as i8 })
    }

    /// Closes in on where the sign stops being that at `from`: a zero, a pole or an end of the domain.
    fn change(&self, mut from: f64, mut to: f64) -> [f64; 2] {
        let sign = self.sign(from);
        for _ in 0..HALVINGS {
            let middle = from / 2.0 + to / 2.0;
            if middle == from || middle == to {
                break;
            } else if self.sign(middle) == sign {
                from = middle;
            } else {
                to = middle;
            }
        }
        [from, to]
    }

    /// Goes down a valley of its size, and gives a point of another sign if it meets one.
    fn valley(&self, mut low: f64, mut high: f64) -> Option<f64> {
        let sign = self.sign(low)?;
        for _ in 0..HALVINGS {
            let inner = [low + (high - low) * 0.45, low + (high - low) * 0.55];
            let values =
                [self.at(inner[0])?, self.at(inner[1])?].map(|value| value.times(f64::from(sign).into()));
            if let Some(at) = values.iter().position(|value| value.low <= 0.0) {
                return Some(inner[at]);
            } else if values[0].middle() < values[1].middle() {
                high = inner[1];
            } else {
                low = inner[0];
            }
        }
        Some(low).filter(|x| {
            value(self.program, &[Interval::around(*x, high - low)], self.budget)
                .is_some_and(|value| value.contains(0.0))
        })
    }

    /// The least interval around a point at whose ends the value is plainly not zero.
    fn isolate(&self, x: f64) -> Option<Interval> {
        let size = if x == 0.0 { 1.0 } else { x.abs().max(1e-9) };
        let radii = std::iter::successors(Some(size * 1e-14), |radius| Some(radius * 10.0));
        let mut radii = radii.take_while(|radius| *radius <= WIDEST * size.max(1.0));
        let radius =
            radii.find(|radius| self.sign(x - radius) != Some(0) && self.sign(x + radius) != Some(0))?;
        Some(Interval::around(x, radius))
    }

    /// Its zeros and poles, and the ends of its domain.
    pub fn landmarks(&self, grid: &[f64]) -> Vec<Interval> {
        let values = Vec::from_iter(grid.iter().map(|x| self.at(*x)));
        let sign = |at: usize| {
            values[at].map(|value| if value.contains(0.0) { 0 } else { value.low.signum() as i8 })
        };
        let size = |at: usize| values[at].map_or(0.0, Interval::size);
        let mut places = Vec::from_iter(1..grid.len() - 1);
        places.sort_by(|a, b| grid[*a].abs().total_cmp(&grid[*b].abs()));
        let (mut found, mut searches) = (Vec::<Interval>::new(), 0);
        for at in places {
            let (before, x, after) = (grid[at - 1], grid[at], grid[at + 1]);
            let is_valley = sign(at - 1) == sign(at)
                && sign(at + 1) == sign(at)
                && size(at) * (1.0 + 1e-9) < size(at - 1).max(size(at + 1))
                && size(at) <= size(at - 1).min(size(at + 1));
            let points = match (sign(at), sign(at + 1)) {
                _ if searches == 2 * MAX_ZEROS || found.len() >= MAX_ZEROS => break,
                (Some(0), _) if found.iter().any(|known| known.contains(x)) => continue,
                (Some(0), _) if sign(at - 1) == Some(0) && sign(at + 1) == Some(0) && x != 0.0 => continue,
                // Another zero may hide between this one and the next point of the grid.
                (Some(0), _) => [before, after]
                    .into_iter()
                    .map(|end| (x + (end - x) / 1024.0, end))
                    .filter(|(near, end)| {
                        self.sign(*near).zip(self.sign(*end)).is_some_and(|(a, b)| a * b < 0)
                    })
                    .map(|(near, end)| self.change(near, end)[1])
                    .chain([x])
                    .collect(),
                (own, next) if own != next && next != Some(0) => vec![self.change(x, after)[1]],
                _ if is_valley => match self.valley(before, after) {
                    Some(low) if self.sign(low) == Some(0) || self.sign(low) == sign(at) => vec![low],
                    Some(low) => vec![self.change(before, low)[1], self.change(after, low)[1]],
                    None => Vec::new(),
                },
                _ => continue,
            };
            searches += 1;
            found.extend(points.into_iter().filter_map(|x| self.isolate(x)));
        }
        found
    }
}

/// Solves rows of coefficients that end in a constant. The unknowns that they leave free are zero.
fn solve_linear(mut rows: Vec<Vec<f64>>, unknowns: usize) -> Vec<f64> {
    let mut pivots: Vec<(usize, usize)> = Vec::new();
    for row in 0..rows.len() {
        let scale = rows[row][..unknowns].iter().fold(0.0f64, |most, cell| most.max(cell.abs()));
        for &(above, column) in &pivots {
            let (pivot_row, factor) = (rows[above].clone(), rows[row][column] / rows[above][column]);
            rows[row].iter_mut().zip(pivot_row).for_each(|(cell, other)| *cell -= factor * other);
        }
        let is_usable = |column: &usize| rows[row][*column].abs() > 1e-6 * scale;
        // The last unknown that can be is solved for, so that the first ones keep their simple values.
        pivots.extend((0..unknowns).rev().find(is_usable).map(|column| (row, column)));
    }
    let mut solution = vec![0.0; unknowns];
    for &(row, column) in pivots.iter().rev() {
        let known: f64 = rows[row].iter().zip(&solution).map(|(cell, value)| cell * value).sum();
        solution[column] = (rows[row][unknowns] - known) / rows[row][column];
    }
    solution
}

/// A common zero of some programs, by Newton's method from a point. The unknowns are solved for in `order`, last first.
pub fn common_zero(
    programs: &[&Program],
    start: &[f64],
    order: &[usize],
    budget: &Budget,
) -> Option<Vec<Interval>> {
    let residues = |point: &[f64]| -> Option<Vec<f64>> {
        let point = Vec::from_iter(point.iter().map(|x| Interval::from(*x)));
        programs.iter().map(|program| Some(value(program, &point, budget)?.middle())).collect()
    };
    let (mut point, mut now) = (start.to_vec(), residues(start)?);
    for _ in 0..NEWTON_STEPS {
        let mut rows = vec![Vec::new(); programs.len()];
        for &unknown in order {
            let (mut moved, step) = (point.clone(), 1e-7 * point[unknown].abs().max(1e-2));
            moved[unknown] += step;
            let slopes = residues(&moved)?.into_iter().zip(&now).map(|(there, here)| (there - here) / step);
            rows.iter_mut().zip(slopes).for_each(|(row, slope)| row.push(slope));
        }
        rows.iter_mut().zip(&now).for_each(|(row, residue)| row.push(-residue));
        let steps = solve_linear(rows, order.len());
        // A step that leaves the domain is shortened.
        (point, now) = [1.0, 0.5, 0.1].into_iter().find_map(|share| {
            let mut next = point.clone();
            order.iter().zip(&steps).for_each(|(unknown, step)| next[*unknown] += share * step);
            residues(&next).map(|residues| (next, residues))
        })?;
        let longest = steps.iter().fold(0.0f64, |most, step| most.max(step.abs()));
        let size = point.iter().fold(1.0f64, |most, x| most.max(x.abs()));
        if size > 1e7 {
            return None;
        } else if longest <= 1e-10 * size {
            return Some(point.into_iter().map(|x| Interval::around(x, 1e-8 * size)).collect());
        }
    }
    None
}
