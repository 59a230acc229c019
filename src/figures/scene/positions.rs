//! The seeded positions at which a claim is tested.

use num_traits::ToPrimitive;

use super::drawing::axes::round_size;
use super::drawing::view::View;
use super::meaning::movers::{Control, Mover};
use super::program::floats::Floats;
use super::program::quantity::Quantity;
use super::program::term::{Term, slots};
use super::program::{Program, Slot};
use crate::maths::number::exact::{Rational, whole};

const SEED: u64 = 25;
const SAMPLES: usize = 300;
/// Sliders with no more positions than this between them are tried at every one.
const MAX_LISTED: usize = 1200;
/// Into about how many parts the view is cut, for the coordinates of a free point.
const PARTS: f64 = 4000.0;

/// A value for each input.
pub type Position = Vec<(Slot, Quantity)>;

/// A short decimal near a value, so that a position can be told and typed.
fn decimal_near(value: f64, precision: f64) -> Quantity {
    let step = round_size(precision);
    (Rational::from_float((value / step.to_f64().unwrap_or(1.0)).round()).unwrap_or(whole(0)) * step).into()
}

pub struct Positions<'m, 'p> {
    movers: &'m [&'m Mover<'p>],
    view: &'m View,
    /// For each point on a path, its inputs at the value of `share`, and the steps that work them out.
    ways: Vec<(Vec<Term<'p>>, Vec<Slot>)>,
    share: Term<'p>,
    floats: Floats<'p>,
    random: fastrand::Rng,
    /// How many positions there are, if it gives them all.
    pub total: Option<usize>,
    given: usize,
}

impl<'m, 'p> Positions<'m, 'p> {
    pub fn new(program: &'p Program, movers: &'m [&'m Mover<'p>], view: &'m View) -> Positions<'m, 'p> {
        let share = program.input(whole(0).into());
        let ways = movers.iter().map(|mover| mover.along(share).unwrap_or_default());
        let ways = ways.map(|along| (along.clone(), program.steps(&slots(&along)))).collect();
        let total = movers.iter().try_fold(1, |total: usize, mover| match &mover.control {
            Control::Slider(slider) => {
                Some(total * (slider.steps as usize + 1)).filter(|&total| total <= MAX_LISTED)
            }
            _ => None,
        });
        let (floats, random) = (Floats::new(program), fastrand::Rng::with_seed(SEED));
        Positions { movers, view, ways, share, floats, random, total, given: 0 }
    }

    /// Every third position is near the start, where what the author drew still exists.
    fn coordinate(&mut self, input: Term, [low, high]: [f64; 2]) -> Quantity {
        let start = input.program.nodes()[input.slot].first;
        let value = match self.given % 3 {
            1 => start + (self.random.f64() - 0.5) * (high - low) / 5.0,
            _ => low + self.random.f64() * (high - low),
        };
        decimal_near(value, (high - low) / PARTS)
    }

    /// A position a hair's breadth from another, to tell a failure from a coincidence such as three points in line.
    pub fn beside(&mut self, position: &Position) -> Position {
        let mut moved = position.clone();
        for (slot, value) in &mut moved {
            let is_point = self
                .movers
                .iter()
                .any(|mover| mover.point().is_some() && slots(&mover.inputs).contains(slot));
            if is_point {
                let size = value.float().abs().max(1e-6);
                *value = decimal_near(value.float() + size * 1e-5 * (self.random.f64() - 0.5), size * 1e-9);
            }
        }
        moved
    }
}

impl Iterator for Positions<'_, '_> {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        if self.given == self.total.unwrap_or(SAMPLES) {
            return None;
        }
        let (mut position, mut listed) = (Position::new(), self.given);
        for (index, mover) in self.movers.iter().enumerate() {
            let values = match &mover.control {
                Control::Free(point) => {
                    let [across, up] = self.view.extent();
                    vec![self.coordinate(point.x, across), self.coordinate(point.y, up)]
                }
                Control::Held(_) => {
                    let (along, steps) = &self.ways[index];
                    self.floats.values[self.share.slot] = 0.002 + 0.996 * self.random.f64();
                    self.floats.run(steps);
                    let values = along.iter().map(|term| self.floats.values[term.slot]);
                    values.map(|value| decimal_near(value, value.abs() * 1e-5)).collect()
                }
                Control::Slider(slider) => {
                    let stops = slider.steps as usize + 1;
                    let stop = match (self.total, self.random.u8(..12)) {
                        (Some(_), _) => listed % stops,
                        (None, 0) => 0,
                        (None, 1) => stops - 1,
                        _ => self.random.u32(..stops as u32) as usize,
                    };
                    listed /= stops;
                    vec![slider.after(stop as u32).unwrap_or(slider.from.clone())]
                }
            };
            for (input, value) in mover.inputs.iter().zip(values) {
                self.floats.values[input.slot] = value.float();
                position.push((input.slot, value));
            }
        }
        self.given += 1;
        Some(position)
    }
}
