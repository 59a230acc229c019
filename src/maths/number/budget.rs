//! A bound on the work of one evaluation. It counts steps, not time, so that a verdict is the same on every machine.

use std::cell::Cell;

use super::exact::{ArithmeticError, Computed};

/// A step is about one operation on a machine word.
const STEPS: u64 = 400_000_000;

pub struct Budget(Cell<u64>);

impl Default for Budget {
    fn default() -> Budget {
        Budget::of(STEPS)
    }
}

impl Budget {
    pub fn of(steps: u64) -> Budget {
        Budget(Cell::new(steps))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn spend(&self, steps: u64) -> Computed<()> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(ArithmeticError::TooCostly)
    }
}
