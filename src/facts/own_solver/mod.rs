//! An author's own solver: a command whose JSON output becomes facts.

mod failure;
mod process;
mod solution;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use failure::Failure;
pub use solution::{Solution, Structure};

use crate::diagnostic::{Code, Refusal};
use crate::facts::Origin;
use crate::source::settings::Solver;

fn solve(solver: &Solver, root: &Path) -> Result<Arc<Solution>, Failure> {
    let name = solver.name.as_str();
    let output = crate::source::normalise(name, process::run(solver, root)?).map_err(|_| Failure::NotUtf8)?;
    let method =
        solver.method.clone().unwrap_or_else(|| format!("Programa del autor: {}", solver.command.join(" ")));
    let origin = Arc::new(Origin::Solver { topic: name.into(), method, second_proof: None });
    Solution::read(name, origin, output).map(Arc::new)
}

#[derive(Default)]
pub struct Results {
    /// The solutions so far, keyed by the solver's name, command and method.
    solutions: Mutex<BTreeMap<String, Arc<Solution>>>,
    named_files: Mutex<BTreeSet<PathBuf>>,
    are_used: AtomicBool,
}

impl Results {
    /// Runs a solver, unless it has run already.
    pub fn of(&self, solver: &Solver, root: &Path) -> Result<Arc<Solution>, Refusal> {
        let name = &solver.name;
        self.are_used.store(true, Ordering::Relaxed);
        let files = solver.command.iter().filter_map(|word| root.join(word).canonicalize().ok());
        self.named_files.lock().unwrap().extend(files.filter(|path| path.is_file()));
        let key = format!("{name} {:?} {:?}", solver.command, solver.method);
        if let Some(facts) = self.solutions.lock().unwrap().get(&key) {
            return Ok(facts.clone());
        }
        let facts = solve(solver, root).map_err(|failure| {
            Refusal::new(
                Code::Solver,
                format!("the solver `{name}` {}", failure.describe(&solver.command[0])),
            )
        })?;
        self.solutions.lock().unwrap().insert(key, facts.clone());
        Ok(facts)
    }

    /// The programs and inputs that the solvers' commands have named.
    pub fn named_files(&self) -> BTreeSet<PathBuf> {
        self.named_files.lock().unwrap().clone()
    }

    /// Whether the site has had any solver.
    pub fn are_used(&self) -> bool {
        self.are_used.load(Ordering::Relaxed)
    }

    /// Makes every solver run again.
    pub fn forget(&self) {
        self.solutions.lock().unwrap().clear();
    }
}
