//! Runs a program in machine floats, as `static/js/scene-program.js` does. NaN stands for what is undefined.

use super::term::{Term, slots};
use super::{Kind, MAX_TURNS, Node, Operation, Program, Slot};

/// How many operations one drawing may take. Past them, every loop is undefined.
pub const MAX_WORK: usize = 3_000_000;
/// What is left of a number when it cancels, relative to its size, is rounding and is taken for zero. That is how two
/// parallels fail to meet and a tangent touches.
const DUST: f64 = 1e-11;
const TOLERANCE: f64 = 1e-9;
/// The last factorial that a float holds.
const MAX_FACTORIAL: f64 = 170.0;

fn without_dust(value: f64, size: f64) -> f64 {
    if value.abs() < DUST * size.abs() { 0.0 } else { value }
}

fn are_equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()) + DUST * DUST
}

fn gcd(a: f64, b: f64) -> f64 {
    if b == 0.0 { a.abs() } else { gcd(b, a % b) }
}

fn apply(operation: Operation, a: f64, b: f64, c: f64) -> f64 {
    let result = match operation {
        Operation::Exists => f64::from(!a.is_nan()),
        _ if a.is_nan() => f64::NAN,
        Operation::Choose if a != 0.0 => b,
        Operation::Choose => c,
        _ if b.is_nan() => f64::NAN,
        Operation::Add => without_dust(a + b, a),
        Operation::Subtract => without_dust(a - b, a),
        Operation::Multiply => a * b,
        Operation::Divide => a / b,
        Operation::Power => libm::pow(a, b),
        Operation::Sqrt => a.sqrt(),
        Operation::Exp => libm::exp(a),
        Operation::Ln => libm::log(a),
        Operation::Sin => without_dust(libm::sin(a), a.abs().min(1.0)),
        Operation::Cos => without_dust(libm::cos(a), 1.0),
        Operation::Atan => libm::atan(a),
        Operation::Floor if are_equal(a, a.round()) => a.round(),
        Operation::Floor => a.floor(),
        Operation::Abs => a.abs(),
        Operation::Factorial if a.fract() == 0.0 && (0.0..=MAX_FACTORIAL).contains(&a) => {
            (1..=a as u32).map(f64::from).product()
        }
        Operation::Gcd if a.fract() == 0.0 && b.fract() == 0.0 => gcd(a, b),
        Operation::Factorial | Operation::Gcd => f64::NAN,
        Operation::Less => f64::from(a < b && !are_equal(a, b)),
        Operation::Equal => f64::from(are_equal(a, b)),
        Operation::Estimate => a,
    };
    if result.is_finite() { result } else { f64::NAN }
}

#[derive(Clone)]
pub struct Floats<'p> {
    program: &'p Program,
    pub values: Vec<f64>,
    /// How many operations it has done.
    pub work: usize,
}

impl<'p> Floats<'p> {
    /// Starts with every input where the author put it.
    pub fn new(program: &'p Program) -> Floats<'p> {
        Floats { program, values: program.nodes().iter().map(|node| node.first).collect(), work: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > MAX_WORK
    }

    pub fn run(&mut self, steps: &[Slot]) {
        self.run_in(&self.program.nodes(), steps);
    }

    fn run_in(&mut self, nodes: &[Node], steps: &[Slot]) {
        self.work += steps.len() + 1;
        for &slot in steps {
            self.values[slot] = match &nodes[slot].kind {
                Kind::Apply(operation, operands) => {
                    let operand = |index: usize| operands.get(index).map_or(0.0, |&slot| self.values[slot]);
                    apply(*operation, operand(0), operand(1), operand(2))
                }
                Kind::Repeat(repeat, steps) => {
                    let from = self.values[repeat.from];
                    let turns = (self.values[repeat.to] - from + TOLERANCE).floor() + 1.0;
                    let mut total =
                        if turns <= MAX_TURNS as f64 { self.values[repeat.start] } else { f64::NAN };
                    for turn in 0..turns as usize {
                        if total.is_nan() || self.is_exhausted() {
                            total = f64::NAN;
                            break;
                        }
                        (self.values[repeat.counter], self.values[repeat.total]) =
                            (from + turn as f64, total);
                        self.run_in(nodes, steps);
                        total = self.values[repeat.body];
                    }
                    total
                }
                _ => continue,
            };
        }
    }

    /// Makes room for what has been added to the program since this run began.
    pub fn catch_up(&mut self) {
        self.values.extend(self.program.nodes()[self.values.len()..].iter().map(|node| node.first));
    }

    pub fn all<const N: usize>(&mut self, terms: [Term; N]) -> [f64; N] {
        self.catch_up();
        self.run(&self.program.steps(&slots(&terms)));
        terms.map(|term| self.values[term.slot])
    }
}
