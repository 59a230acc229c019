//! The state of one rendering. Tera calls back with no way to pass it along, so it is the thread's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tera::Value;

use crate::diagnostic::{Faults, Refusal};
use crate::facts::measurements::Measurements;
use crate::marks::position::Span;
use crate::template::{Names, Request, Resources};

/// One page may take this many loop turns, prints, operators and look-ups in all.
pub const MAX_STEPS: usize = 2_000_000;
/// The most text that a template may write, or hold in one value.
pub const MAX_BYTES: usize = 64 << 20;
const BYTES_A_STEP: usize = 256;

pub struct Rendering {
    pub resources: Arc<Resources>,
    pub globals: Arc<Names>,
    /// These variables are offered as suggestions for a misspelt name.
    pub variables: Vec<String>,
    /// This is the last tag reached that has a span. Those of embedded templates have none, so their faults
    /// are reported at the caller.
    pub position: Cell<Option<Span>>,
    pub last_weighed: RefCell<Value>,
    pub faults: RefCell<Faults>,
    pub requests: RefCell<Vec<Request>>,
    /// The columns of tables that it has made lists of.
    pub columns: RefCell<FxHashMap<*const Measurements, Value>>,
    steps: Cell<usize>,
}

thread_local! {
    /// The renderings form a stack, since a thread that waits for a solver may take up another page.
    static UNDER_WAY: RefCell<Vec<Rc<Rendering>>> = RefCell::default();
}

pub(super) fn current() -> Rc<Rendering> {
    UNDER_WAY.with_borrow(|stack| stack.last().cloned()).expect("Tera runs only inside `Rendering::during`")
}

impl Rendering {
    pub fn new(
        resources: Arc<Resources>,
        globals: Arc<Names>,
        variables: Vec<String>,
        start: Option<Span>,
    ) -> Rc<Rendering> {
        Rc::new(Rendering {
            resources,
            globals,
            variables,
            position: Cell::new(start),
            last_weighed: RefCell::new(Value::none()),
            faults: RefCell::default(),
            requests: RefCell::default(),
            columns: RefCell::default(),
            steps: Cell::new(0),
        })
    }

    pub fn during<T>(self: &Rc<Self>, render: impl FnOnce() -> T) -> T {
        UNDER_WAY.with_borrow_mut(|stack| stack.push(self.clone()));
        let result = render();
        UNDER_WAY.with_borrow_mut(Vec::pop);
        result
    }

    pub fn report(&self, refusal: Refusal) {
        let place = self.resources.registry.files.place(self.position.get(), "");
        self.faults.borrow_mut().push(refusal.at(place));
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// Charges steps for a value's size. A value past the limit uses them all up.
    pub fn spend_on_bytes(&self, bytes: usize) {
        self.spend(if bytes > MAX_BYTES { MAX_STEPS } else { bytes / BYTES_A_STEP });
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }
}
