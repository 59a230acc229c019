//! A scene as plain arithmetic: a list of operations, each on the results of earlier ones.
//!
//! Geometry is written once, in terms of these. `floats` and `static/js/scene-program.js` run them for drawing, and
//! `precise` runs them for facts and claims. A result may be undefined, and so then is all that is made from it.

pub mod calculus;
pub mod floats;
pub mod numerical;
pub mod precise;
pub mod quantity;
pub mod term;

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use quantity::Quantity;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value as Json, json};
use term::Term;

use crate::facts::Fact;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{Rational, whole};

pub const MAX_OPERATIONS: usize = 50_000;
/// A longer sum is undefined.
pub const MAX_TURNS: usize = 10_000;
/// How many operations may be visited while a program is being built.
const MAX_VISITS: usize = 5_000_000;
/// What working out a constant at once may cost.
const FOLDING_STEPS: u64 = 5_000;

/// The place of an operation in its program.
pub type Slot = usize;

const UNDEFINED: Slot = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Atan,
    Floor,
    Abs,
    Factorial,
    Gcd,
    /// A condition gives 1 or 0.
    Less,
    Equal,
    Exists,
    /// The second operand if the first holds, or else the third. The one that is not chosen may be undefined.
    Choose,
    /// The first operand, which a numerical method found. The second estimates its error.
    Estimate,
}

/// Where a known number comes from.
#[derive(Clone, Debug)]
pub enum Source {
    Typed,
    Fact(Arc<Fact>),
    Derived,
}

/// `total` starts as `start`, and becomes `body` for each `counter` from `from` up to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loop {
    pub counter: Slot,
    pub total: Slot,
    pub from: Slot,
    pub to: Slot,
    pub start: Slot,
    pub body: Slot,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Undefined,
    Known(Quantity, Source),
    /// A number that is set from outside, with its value at the start.
    Input(Quantity),
    /// A number that a loop sets.
    Variable,
    Apply(Operation, Vec<Slot>),
    /// A loop, with the slots to work out at each turn.
    Repeat(Loop, Vec<Slot>),
}

pub struct Node {
    pub kind: Kind,
    /// The variables that it depends on, in order.
    free: Vec<Slot>,
    /// Its value before anything is run.
    pub first: f64,
}

impl Node {
    pub fn operands(&self) -> Vec<Slot> {
        match &self.kind {
            Kind::Apply(_, operands) => operands.clone(),
            Kind::Repeat(repeat, _) => vec![repeat.from, repeat.to, repeat.start, repeat.body],
            _ => Vec::new(),
        }
    }

    fn is_worked_out(&self) -> bool {
        matches!(self.kind, Kind::Apply(..) | Kind::Repeat(..))
    }
}

/// What tells an operation from the others, so that none is done twice.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number { value: Rational, is_typed: bool },
    Apply(Operation, Vec<Slot>),
    Repeat(Loop),
}

pub struct Program {
    nodes: RefCell<Vec<Node>>,
    slots: RefCell<FxHashMap<Key, Slot>>,
    visits: Cell<usize>,
}

impl Default for Program {
    fn default() -> Program {
        let undefined = Node { kind: Kind::Undefined, free: Vec::new(), first: f64::NAN };
        Program { nodes: RefCell::new(vec![undefined]), slots: RefCell::default(), visits: Cell::new(0) }
    }
}

impl Program {
    pub fn nodes(&self) -> Ref<'_, Vec<Node>> {
        self.nodes.borrow()
    }

    /// Whether it has passed its limits. All that is added from then on is undefined.
    pub fn is_full(&self) -> bool {
        self.nodes().len() >= MAX_OPERATIONS || self.visits.get() >= MAX_VISITS
    }

    pub fn spend(&self, visits: usize) {
        self.visits.set(self.visits.get() + visits);
    }

    pub fn term(&self, slot: Slot) -> Term<'_> {
        Term { program: self, slot }
    }

    fn push(&self, kind: Kind, free: Vec<Slot>) -> Term<'_> {
        if self.is_full() {
            return self.undefined();
        }
        let first = match &kind {
            Kind::Known(value, _) | Kind::Input(value) => value.float(),
            _ => f64::NAN,
        };
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { kind, free, first });
        self.term(nodes.len() - 1)
    }

    fn shared<'p>(&'p self, key: Key, make: impl FnOnce() -> Term<'p>) -> Term<'p> {
        if let Some(&slot) = self.slots.borrow().get(&key) {
            return self.term(slot);
        }
        let term = make();
        self.slots.borrow_mut().insert(key, term.slot);
        term
    }

    pub fn undefined(&self) -> Term<'_> {
        self.term(UNDEFINED)
    }

    pub fn known(&self, value: Quantity, source: Source) -> Term<'_> {
        let is_typed = matches!(source, Source::Typed);
        match value.fraction().cloned().filter(|_| !matches!(source, Source::Fact(_))) {
            Some(fraction) => self.shared(Key::Number { value: fraction, is_typed }, || {
                self.push(Kind::Known(value, source), Vec::new())
            }),
            None => self.push(Kind::Known(value, source), Vec::new()),
        }
    }

    pub fn whole(&self, value: i32) -> Term<'_> {
        self.known(whole(value).into(), Source::Derived)
    }

    /// A number that only drawing or a numerical method needs.
    pub fn float(&self, value: f64) -> Term<'_> {
        Rational::from_float(value)
            .map_or(self.undefined(), |value| self.known(value.into(), Source::Derived))
    }

    pub fn pi(&self) -> Term<'_> {
        self.known(Quantity::pi(), Source::Derived)
    }

    pub fn input(&self, start: Quantity) -> Term<'_> {
        self.push(Kind::Input(start), Vec::new())
    }

    pub fn variable(&self) -> Term<'_> {
        let slot = self.nodes().len();
        self.push(Kind::Variable, vec![slot])
    }

    fn free_in(&self, slots: &[Slot]) -> Vec<Slot> {
        let nodes = self.nodes();
        let mut free = Vec::from_iter(slots.iter().flat_map(|&slot| &nodes[slot].free).copied());
        free.sort_unstable();
        free.dedup();
        free
    }

    /// Arithmetic on known numbers is done at once, so that an exponent such as 1/3 is seen for what it is.
    fn folded(&self, operation: Operation, operands: &[Slot]) -> Option<Quantity> {
        let [a, b] = *operands else { return None };
        let (a, b) = (self.term(a).constant()?, self.term(b).constant()?);
        let is_arithmetic = matches!(
            operation,
            Operation::Add | Operation::Subtract | Operation::Multiply | Operation::Divide
        );
        if !is_arithmetic {
            return None;
        }
        a.combined(operation, &b, &Budget::of(FOLDING_STEPS)).ok().filter(Quantity::is_exact)
    }

    pub fn apply(&self, operation: Operation, operands: &[Slot]) -> Term<'_> {
        self.spend(1);
        self.shared(Key::Apply(operation, operands.into()), || match self.folded(operation, operands) {
            Some(value) => self.known(value, Source::Derived),
            None => self.push(Kind::Apply(operation, operands.into()), self.free_in(operands)),
        })
    }

    pub fn repeat(&self, repeat: Loop) -> Term<'_> {
        self.shared(Key::Repeat(repeat), || {
            let own = [repeat.counter, repeat.total];
            let mut free = self.free_in(&[repeat.from, repeat.to, repeat.start, repeat.body]);
            free.retain(|variable| !own.contains(variable));
            self.push(Kind::Repeat(repeat, self.steps_in_loop(&[repeat.body], &own, &free)), free)
        })
    }

    /// The slots that some results are made from, in order. It goes no further than those that `is_wanted` refuses.
    pub fn reached(&self, results: &[Slot], is_wanted: impl Fn(Slot, &Node) -> bool) -> Vec<Slot> {
        let (nodes, mut seen, mut pending) = (self.nodes(), FxHashSet::default(), results.to_vec());
        while let Some(slot) = pending.pop() {
            if is_wanted(slot, &nodes[slot]) && seen.insert(slot) {
                pending.extend(nodes[slot].operands());
            }
        }
        self.spend(seen.len());
        let mut slots = Vec::from_iter(seen);
        slots.sort_unstable();
        slots
    }

    /// Keeps the slots that can be worked out once some variables are set.
    fn ready(&self, mut slots: Vec<Slot>, set: &[Slot]) -> Vec<Slot> {
        let nodes = self.nodes();
        slots.retain(|&slot| {
            nodes[slot].is_worked_out() && nodes[slot].free.iter().all(|variable| set.contains(variable))
        });
        slots
    }

    /// What to work out, outside any loop, to have some results.
    pub fn steps(&self, results: &[Slot]) -> Vec<Slot> {
        self.ready(self.reached(results, |_, _| true), &[])
    }

    /// What to work out again when a loop sets its `own` variables, inside loops that have set the `outer` ones.
    pub fn steps_in_loop(&self, results: &[Slot], own: &[Slot], outer: &[Slot]) -> Vec<Slot> {
        let mut slots = self.reached(results, |_, node| !node.free.is_empty());
        slots.retain(|&slot| self.nodes()[slot].free.iter().any(|variable| own.contains(variable)));
        self.ready(slots, &[own, outer].concat())
    }

    /// The program for the browser. Slots that no result needs hold a zero, so that the others keep their places.
    pub fn json(&self, results: &[Slot]) -> Json {
        let slots = self.reached(results, |_, _| true);
        let mut items = vec![json!(0); slots.last().map_or(0, |last| last + 1)];
        for slot in slots {
            let node = &self.nodes()[slot];
            items[slot] = match &node.kind {
                Kind::Apply(operation, operands) => {
                    [json!(operation)].into_iter().chain(operands.iter().map(|&slot| json!(slot))).collect()
                }
                Kind::Repeat(Loop { counter, total, from, to, start, body }, steps) => {
                    json!({ "counter": counter, "total": total, "from": from, "to": to, "start": start, "body": body, "steps": steps })
                }
                _ => json!(node.first),
            };
        }
        Json::Array(items)
    }
}
