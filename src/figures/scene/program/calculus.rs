//! New terms from old ones: substitution, derivatives and the integrals of polynomials.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::term::{Term, slots};
use super::{Kind, Loop, Operation, Slot};

/// A polynomial of a higher degree is integrated numerically.
const MAX_EXACT_DEGREE: u32 = 10;

/// Adds two rates, of which `None` is zero.
fn plus<'p>(a: Option<Term<'p>>, b: Option<Term<'p>>) -> Option<Term<'p>> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a + b),
        _ => a.or(b),
    }
}

impl<'p> Term<'p> {
    fn kind(self) -> Kind {
        self.program.nodes()[self.slot].kind.clone()
    }

    /// Puts the second term of each pair in the place of the first.
    pub fn replacing(self, pairs: &[(Term<'p>, Term<'p>)]) -> Term<'p> {
        let program = self.program;
        let mut new = FxHashMap::from_iter(pairs.iter().map(|(old, new)| (old.slot, new.slot)));
        let oldest = new.keys().copied().min().unwrap_or(Slot::MAX);
        for slot in program.reached(&[self.slot], |slot, _| slot > oldest && !new.contains_key(&slot)) {
            if program.is_full() {
                return program.undefined();
            }
            let moved = |slot: Slot| new.get(&slot).copied().unwrap_or(slot);
            let rebuilt = match program.term(slot).kind() {
                Kind::Apply(operation, operands) => {
                    program.apply(operation, &Vec::from_iter(operands.into_iter().map(moved)))
                }
                Kind::Repeat(old, _) => {
                    let [from, to, start, body] = [old.from, old.to, old.start, old.body].map(moved);
                    program.repeat(Loop { from, to, start, body, ..old })
                }
                _ => continue,
            };
            new.insert(slot, rebuilt.slot);
        }
        program.term(new.get(&self.slot).copied().unwrap_or(self.slot))
    }

    /// The slots under this one that depend on a variable, in order.
    fn parts_with(self, variable: Term) -> Vec<Slot> {
        self.program.reached(&[self.slot], |_, node| node.free.contains(&variable.slot))
    }

    /// Gives `None` if it has a part with no rule, such as a factorial of the variable.
    pub fn derivative(self, variable: Term<'p>) -> Option<Term<'p>> {
        let program = self.program;
        let mut rates = FxHashMap::from_iter([(variable.slot, program.whole(1))]);
        for slot in self.parts_with(variable) {
            let term = program.term(slot);
            let rate = match term.kind() {
                Kind::Apply(operation, operands) => {
                    let operands =
                        operands.iter().map(|&slot| (program.term(slot), rates.get(&slot).copied()));
                    term.rate(operation, &Vec::from_iter(operands))?
                }
                Kind::Repeat(repeat, _) => {
                    let is_sum = matches!(program.term(repeat.body).kind(),
                        Kind::Apply(Operation::Add, terms) if terms[0] == repeat.total
                            && !program.term(terms[1]).depends_on(program.term(repeat.total)));
                    if !is_sum {
                        return None;
                    }
                    let [counter, from, to] =
                        [repeat.counter, repeat.from, repeat.to].map(|slot| program.term(slot));
                    let of_terms = rates.get(&repeat.body).map(|rate| rate.summed(counter, from, to));
                    plus(rates.get(&repeat.start).copied(), of_terms)
                }
                _ => continue,
            };
            rates.extend(rate.map(|rate| (slot, rate)));
        }
        Some(rates.get(&self.slot).map_or(program.whole(0), |rate| rate.only_if(self.exists())))
    }

    /// The rate of this term, from its operands with theirs.
    fn rate(
        self,
        operation: Operation,
        operands: &[(Term<'p>, Option<Term<'p>>)],
    ) -> Option<Option<Term<'p>>> {
        let ((a, da), (b, db)) = (operands[0], operands[operands.len().min(2) - 1]);
        let or_zero = |rate: Option<Term<'p>>| rate.unwrap_or(self.program.whole(0));
        Some(match operation {
            Operation::Add => plus(da, db),
            Operation::Subtract => plus(da, db.map(|db| -db)),
            Operation::Multiply => plus(da.map(|da| da * b), db.map(|db| a * db)),
            Operation::Divide => plus(da.map(|da| da / b), db.map(|db| -(self * db / b))),
            Operation::Power => {
                let of_base = da.map(|da| b.equals(0).choose(0, b * a.with(Operation::Power, b - 1) * da));
                plus(of_base, db.map(|db| self * a.ln() * db))
            }
            Operation::Sqrt => da.map(|da| da / (self * 2)),
            Operation::Exp => da.map(|da| da * self),
            Operation::Ln => da.map(|da| da / a),
            Operation::Sin => da.map(|da| da * a.cos()),
            Operation::Cos => da.map(|da| -(da * a.sin())),
            Operation::Atan => da.map(|da| da / (a * a + 1)),
            Operation::Abs => da.map(|da| da * a / self),
            Operation::Choose => Some(a.choose(or_zero(db), or_zero(operands[2].1))),
            Operation::Estimate => da.map(|da| {
                let error = or_zero(db).abs() + b;
                self.program.apply(Operation::Estimate, &slots(&[da, error]))
            }),
            Operation::Floor | Operation::Less | Operation::Equal | Operation::Exists => None,
            Operation::Factorial | Operation::Gcd => return None,
        })
    }

    /// Its degree, if it is plainly a polynomial in a variable.
    fn degree(self, variable: Term) -> Option<u32> {
        let mut degrees = FxHashMap::from_iter([(variable.slot, 1u32)]);
        for slot in self.parts_with(variable).into_iter().filter(|&slot| slot != variable.slot) {
            let Kind::Apply(operation, operands) = self.program.term(slot).kind() else { return None };
            let of = |index: usize| degrees.get(&operands[index]).copied().unwrap_or(0);
            let degree = match operation {
                Operation::Add | Operation::Subtract => of(0).max(of(1)),
                Operation::Multiply => of(0) + of(1),
                Operation::Divide if of(1) == 0 => of(0),
                Operation::Power => {
                    let power =
                        self.program.term(operands[1]).fraction().filter(|power| power.is_integer())?;
                    of(0).checked_mul(power.to_u32()?)?
                }
                _ => return None,
            };
            degrees.insert(slot, Some(degree).filter(|&degree| degree <= MAX_EXACT_DEGREE)?);
        }
        Some(degrees.get(&self.slot).copied().unwrap_or(0))
    }

    /// Integrates a polynomial exactly, by its Taylor expansion at the lower bound.
    pub fn exact_integral(self, variable: Term<'p>, from: Term<'p>, to: Term<'p>) -> Option<Term<'p>> {
        let (mut total, mut weight, mut derivative) = (self.program.whole(0), self.program.whole(1), self);
        for order in 1..=self.degree(variable)? as i32 + 1 {
            weight = weight * (to - from) / order;
            total = total + derivative.replacing(&[(variable, from)]) * weight;
            derivative = derivative.derivative(variable)?;
        }
        Some(total)
    }
}
