//! Runs other programs: an author's solvers and chunks, whose results it keeps, and the browser that prints.

pub mod browser;
pub mod cache;
pub mod inputs;
pub mod interpreter;
pub mod process;
pub mod transcript;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use cache::Entry;

use crate::diagnostic::{Code, Fault, Faults, Place};

/// How the cache is used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reuse {
    #[default]
    Cached,
    /// Everything is run, and its results are kept.
    Fresh,
    /// Everything is run and compared with the cache, which is left as it is.
    Compared,
}

/// Some work whose result can be kept.
pub trait Task {
    type Failure;

    fn run(&self) -> Result<String, Self::Failure>;

    /// What it is, for a message, and where it is written.
    fn subject(&self) -> (String, Place);

    /// Whether a result that was kept has all that is needed now.
    fn is_enough(&self, _result: &str) -> bool {
        true
    }

    /// Whether two results would give the same site.
    fn agree(&self, one: &str, other: &str) -> bool {
        one.lines().eq(other.lines())
    }
}

#[derive(Default)]
pub struct Runner {
    pub reuse: Reuse,
    /// How many results have been taken from the cache.
    reused: AtomicUsize,
    named_files: Mutex<BTreeSet<PathBuf>>,
    /// Why a fresh result is not the one that was kept.
    discrepancies: Mutex<Faults>,
}

impl Runner {
    pub fn new(reuse: Reuse) -> Runner {
        Runner { reuse, ..Runner::default() }
    }

    pub fn reused(&self) -> usize {
        self.reused.load(Ordering::Relaxed)
    }

    /// Notes files that a preview must watch, wherever they are.
    pub fn follow(&self, files: impl Iterator<Item = PathBuf>) {
        self.named_files.lock().unwrap().extend(files);
    }

    pub fn named_files(&self) -> BTreeSet<PathBuf> {
        self.named_files.lock().unwrap().clone()
    }

    pub fn discrepancies(&self) -> Faults {
        self.discrepancies.lock().unwrap().clone()
    }

    /// The result that was kept, if it may stand for a run.
    pub fn kept(&self, task: &impl Task, entry: &Entry) -> Option<String> {
        let result =
            (self.reuse == Reuse::Cached).then(|| entry.read())?.filter(|result| task.is_enough(result))?;
        self.reused.fetch_add(1, Ordering::Relaxed);
        Some(result)
    }

    /// Runs a task, and keeps its result or compares it with the one that was kept.
    pub fn run<T: Task>(&self, task: &T, entry: &Entry, faults: &mut Faults) -> Result<String, T::Failure> {
        let (result, (subject, place)) = (task.run()?, task.subject());
        if self.reuse != Reuse::Compared {
            if let Err(error) = entry.write(&result) {
                let message =
                    format!("the result of {subject} cannot be kept in `{}`: {error}", cache::FOLDER);
                faults.push(Fault::at(Code::File, place, message).into_notice());
            }
        } else if entry.read().is_some_and(|kept| !task.agree(&kept, &result)) {
            let fault = if task.agree(&task.run()?, &result) {
                Fault::at(Code::Stale, place, format!("{subject} now gives another result than the one in the cache")).hint(
                    "run `trebejo build --fresh`; if it reads a file that it does not name, list that under `inputs`",
                )
            } else {
                Fault::at(Code::Stale, place, format!("the result of {subject} differs from run to run")).hint(
                    "give it a seed, as in `random.seed(1)`, `np.random.default_rng(1)` or `set.seed(1)`, and print no times",
                )
            };
            self.discrepancies.lock().unwrap().push(fault);
        }
        Ok(result)
    }
}
