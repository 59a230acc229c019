//! Remembers the outcomes of comparisons, so that the preview does not work out again what an edit has left alone.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};

/// All is forgotten at this many outcomes, which bounds the memory.
const MAX_OUTCOMES: usize = 40_000;
/// Cheaper work than this is not worth remembering.
const LEAST_STEPS: u64 = 2_000;

/// Each outcome with the steps that it took, by the hash of its question.
type Outcomes<T> = FxHashMap<u64, (Computed<T>, u64)>;

pub struct Memory<T>(LazyLock<Mutex<Outcomes<T>>>);

impl<T: Clone> Memory<T> {
    pub const fn new() -> Memory<T> {
        Memory(LazyLock::new(Mutex::default))
    }

    /// The budget is charged as if the work were done again, so a verdict does not depend on what was judged before.
    pub fn recall(
        &self,
        question: impl Hash,
        budget: &Budget,
        work: impl FnOnce() -> Computed<T>,
    ) -> Computed<T> {
        let mut hasher = DefaultHasher::new();
        question.hash(&mut hasher);
        let (key, before) = (hasher.finish(), budget.left());
        let known = self.0.lock().unwrap().get(&key).cloned();
        if let Some((outcome, steps)) = known {
            // Work that used up its budget might go otherwise with any other.
            let is_same = if matches!(outcome, Err(ArithmeticError::TooCostly)) {
                steps == before
            } else {
                steps < before
            };
            if is_same {
                return budget.spend(steps).and(outcome);
            }
        }
        let outcome = work();
        let steps = before - budget.left();
        if steps >= LEAST_STEPS && (budget.left() > 0 || matches!(outcome, Err(ArithmeticError::TooCostly))) {
            let mut outcomes = self.0.lock().unwrap();
            if outcomes.len() == MAX_OUTCOMES {
                outcomes.clear();
            }
            outcomes.insert(key, (outcome.clone(), steps));
        }
        outcome
    }
}
