//! An author's own solver: a command whose JSON output becomes facts.

mod failure;
mod solution;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use failure::Failure;
pub use solution::{Solution, Structure};

use crate::compute::cache::Entry;
use crate::compute::inputs::Inputs;
use crate::compute::{Runner, Task, process};
use crate::diagnostic::{Code, Faults, Place, Refusal};
use crate::facts::Origin;
use crate::source::settings::Solver;

struct Solving<'a> {
    solver: &'a Solver,
    root: &'a Path,
}

impl Solving<'_> {
    fn read(&self, output: String) -> Result<Solution, Failure> {
        let Solver { name, command, method, .. } = self.solver;
        let method = method.clone().unwrap_or_else(|| format!("Programa del autor: {}", command.join(" ")));
        Solution::read(
            name,
            Arc::new(Origin::Solver { topic: name.clone(), method, second_proof: None }),
            output,
        )
    }
}

impl Task for Solving<'_> {
    type Failure = Failure;

    fn run(&self) -> Result<String, Failure> {
        let output =
            process::run(process::command(&self.solver.command, self.root), self.solver.timeout, None)?;
        let output = crate::source::normalise(&self.solver.name, output).map_err(|_| Failure::NotUtf8)?;
        // What cannot be read must not be kept.
        if self.solver.is_cached {
            self.read(output.clone())?;
        }
        Ok(output)
    }

    fn subject(&self) -> (String, Place) {
        (format!("the solver `{}`", self.solver.name), self.solver.place.clone())
    }
}

struct Solved {
    /// It changes with the solver's settings and, if it has declared them, with its inputs.
    key: String,
    knows_inputs: bool,
    solution: Arc<Solution>,
}

#[derive(Default)]
pub struct Results {
    /// The last solution of each solver, by its name.
    solutions: Mutex<BTreeMap<String, Solved>>,
    are_used: AtomicBool,
}

impl Results {
    /// Runs a solver, unless it has run already or its result is in the cache.
    pub fn of(
        &self,
        solver: &Solver,
        root: &Path,
        runner: &Runner,
        faults: &mut Faults,
    ) -> Result<Arc<Solution>, Refusal> {
        let (name, mut inputs) = (&solver.name, Inputs::default());
        self.are_used.store(true, Ordering::Relaxed);
        inputs.add_command(&solver.command, root);
        inputs.add_declared(solver.inputs.as_deref().unwrap_or_default(), &[root], faults);
        runner.follow(inputs.paths());
        let (knows_inputs, work) =
            (solver.is_cached || solver.inputs.is_some(), serde_json::json!(solver.command).to_string());
        let entry =
            Entry::new(root, &format!("solvers/{name}"), if knows_inputs { inputs.key(&work) } else { work });
        let key = format!("{} {:?}", entry.key, solver.method);
        if let Some(solved) = self.solutions.lock().unwrap().get(name).filter(|solved| solved.key == key) {
            return Ok(solved.solution.clone());
        }
        let solving = Solving { solver, root };
        let output = match solver.is_cached {
            true => runner.kept(&solving, &entry).map_or_else(|| runner.run(&solving, &entry, faults), Ok),
            false => solving.run(),
        };
        let solution = Arc::new(output.and_then(|output| solving.read(output)).map_err(|failure| {
            Refusal::new(
                Code::Solver,
                format!("the solver `{name}` {}", failure.describe(&solver.command[0])),
            )
        })?);
        self.solutions
            .lock()
            .unwrap()
            .insert(name.clone(), Solved { key, knows_inputs, solution: solution.clone() });
        Ok(solution)
    }

    /// Whether the site has had any solver.
    pub fn are_used(&self) -> bool {
        self.are_used.load(Ordering::Relaxed)
    }

    /// Makes every solver run again that has not said which files it reads.
    pub fn forget(&self) {
        self.solutions.lock().unwrap().retain(|_, solved| solved.knows_inputs);
    }
}
