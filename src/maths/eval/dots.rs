//! Sums and products with dots. A pattern is taken only if it gives every term that is shown.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, Operator, Rational, whole};
use crate::maths::number::value::Value;
use crate::maths::syntax::tree::{Expr, ExprKind, Fold};

const MAX_TERMS: u64 = 1_000_000;
/// The letters that most likely count the terms.
const COUNTERS: [&str; 4] = ["n", "m", "k", "N"];

/// The value of a tree, with some symbols set.
type Evaluate<'a> = dyn FnMut(&Expr, &[(&str, Value)]) -> Computed<Value> + 'a;
/// The total, and whether the pattern rests on too few terms to be sure of. `None` if the pattern does not fit.
type Fitted = Computed<Option<(Value, bool)>>;

pub fn affordable(terms: &BigInt) -> Computed<u64> {
    terms.to_u64().filter(|terms| *terms <= MAX_TERMS).ok_or(ArithmeticError::TooCostly)
}

pub fn folded(
    fold: Fold,
    count: u64,
    budget: &Budget,
    mut term: impl FnMut(u64) -> Computed<Value>,
) -> Computed<Value> {
    if count == 0 {
        return Ok(whole(u8::from(fold == Fold::Product)).into());
    }
    let mut total = term(0)?;
    for at in 1..count {
        total = total.apply(fold.operator(), &term(at)?, budget)?;
    }
    Ok(total)
}

/// Whether two nodes are the same but for their children.
fn are_alike(a: &Expr, b: &Expr) -> bool {
    let [mut a, mut b] = [a.clone(), b.clone()];
    for node in [&mut a, &mut b] {
        node.change_children(|child| *child = ExprKind::Dots.into());
    }
    a == b
}

/// What two terms share, with a numbered symbol in each place where they differ. `holes` takes the two parts there.
fn template<'a>(a: &'a Expr, b: &'a Expr, holes: &mut Vec<[&'a Expr; 2]>) -> Expr {
    if !are_alike(a, b) {
        holes.push([a, b]);
        return Expr::symbol((holes.len() - 1).to_string());
    }
    let (mut shared, mut pairs) = (a.clone(), a.children().into_iter().zip(b.children()));
    shared.change_children(|child| {
        if let Some((own, other)) = pairs.next() {
            *child = template(own, other, holes);
        }
    });
    shared
}

/// Whether a term has the shape of a template. `found` takes the parts that stand in its holes.
fn fills<'a>(template: &Expr, term: &'a Expr, found: &mut Vec<&'a Expr>) -> bool {
    if template.name().is_some_and(|name| name.parse::<usize>().is_ok()) {
        found.push(term);
        return true;
    }
    let mut pairs = template.children().into_iter().zip(term.children());
    are_alike(template, term) && pairs.all(|(part, other)| fills(part, other, found))
}

fn has_power(term: &Expr) -> bool {
    term.has(|part| matches!(part, ExprKind::Power { .. }))
}

fn fraction(expr: &Expr, evaluate: &mut Evaluate) -> Computed<Rational> {
    evaluate(expr, &[])?.fraction().cloned().ok_or(ArithmeticError::NoPattern)
}

pub struct Dots<'a> {
    pub fold: Fold,
    pub shown: &'a [Expr],
    pub last: &'a Expr,
    pub budget: &'a Budget,
}

impl Dots<'_> {
    pub fn total(&self, is_reversed: bool, evaluate: &mut Evaluate) -> Computed<(Value, bool)> {
        let is_sequence = |term: &Expr| term.symbols().iter().any(|name| name.contains('_'));
        let are_letters = matches!(self.shown, [.., a, b] if a.name().is_some() && b.name().is_some());
        if self.shown.is_empty() || are_letters || is_sequence(self.last) {
            return Err(ArithmeticError::NoPattern);
        }
        let mut patterns = [Dots::general_term, Dots::changing_parts, Dots::arithmetic, Dots::geometric];
        if has_power(self.last) {
            patterns.swap(2, 3);
        }
        if is_reversed {
            patterns.reverse();
        }
        for pattern in patterns {
            match pattern(self, evaluate) {
                Ok(Some(found)) => return Ok(found),
                Err(error @ (ArithmeticError::TooCostly | ArithmeticError::TooLarge)) => return Err(error),
                _ => {}
            }
        }
        Err(ArithmeticError::NoPattern)
    }

    /// Whether terms counted from the first are those that are shown.
    fn fits(
        &self,
        evaluate: &mut Evaluate,
        term: &impl Fn(u64, &mut Evaluate) -> Computed<Value>,
    ) -> Computed<bool> {
        for (at, shown) in (0..).zip(self.shown) {
            match term(at, evaluate) {
                Ok(value) if value.equals(&evaluate(shown, &[])?)? => {}
                Err(ArithmeticError::TooCostly) => return Err(ArithmeticError::TooCostly),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// `1 + 4 + 9 + … + n²`: the last term gives the others.
    fn general_term(&self, evaluate: &mut Evaluate) -> Fitted {
        let mut counters = Vec::from_iter(self.last.symbols());
        counters.retain(|name| self.shown.iter().all(|term| !term.symbols().contains(name)));
        counters.sort_by_key(|name| !COUNTERS.contains(name));
        for counter in counters {
            for first in [1u64, 0, 2, 3] {
                let term = |at: u64, evaluate: &mut Evaluate| {
                    evaluate(self.last, &[(counter, whole(first + at).into())])
                };
                let count = fraction(&Expr::symbol(counter), evaluate)? - whole(first) + whole(1);
                if count.is_integer() && count.is_positive() && self.fits(evaluate, &term)? {
                    let total =
                        folded(self.fold, affordable(count.numer())?, self.budget, |at| term(at, evaluate))?;
                    return Ok(Some((total, self.shown.len() == 1 && first > 1)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the signs alternate, the last two terms before the dots, and the last of all.
    /// If the signs alternate, the terms come without them.
    fn ends(&self) -> (bool, Option<&Expr>, &Expr, &Expr) {
        let alternates = self.shown.len() > 1
            && self.shown.windows(2).all(|pair| pair[0].is_negative() != pair[1].is_negative());
        let mut terms = self
            .shown
            .iter()
            .chain([self.last])
            .rev()
            .map(|term| if alternates { term.unsigned() } else { term });
        let (last, before) = (terms.next().unwrap_or(self.last), terms.next().unwrap_or(self.last));
        (alternates, terms.next(), before, last)
    }

    /// `1/(1·2) + 1/(2·3) + … + 1/(99·100)`: parts of the term go up by steps.
    fn changing_parts(&self, evaluate: &mut Evaluate) -> Fitted {
        let (_, _, before, last) = self.ends();
        let mut holes = Vec::new();
        let template = template(before, last, &mut holes);
        if template.is_compound() { self.by_steps(&template, &holes, evaluate) } else { Ok(None) }
    }

    fn arithmetic(&self, evaluate: &mut Evaluate) -> Fitted {
        let (_, _, before, last) = self.ends();
        self.by_steps(&Expr::symbol("0"), &[[before, last]], evaluate)
    }

    fn by_steps(&self, template: &Expr, holes: &[[&Expr; 2]], evaluate: &mut Evaluate) -> Fitted {
        let (alternates, earlier, before, _) = self.ends();
        let mut earlier_parts = Vec::new();
        let has_steps = earlier.is_some_and(|earlier| fills(template, earlier, &mut earlier_parts));
        let (mut parts, mut hidden) = (Vec::new(), None);
        for (index, [from, to]) in holes.iter().enumerate() {
            let (from, to) = (fraction(from, evaluate)?, fraction(to, evaluate)?);
            let step = if has_steps {
                &from - fraction(earlier_parts[index], evaluate)?
            } else {
                (&to - &from).signum()
            };
            let steps = (!step.is_zero())
                .then(|| (to - &from) / &step)
                .filter(|steps| steps.is_integer() && steps.is_positive());
            if steps.is_none() || hidden.replace(steps.clone()).is_some_and(|others| others != steps) {
                return Ok(None);
            }
            parts.push((index.to_string(), from - &step * whole(self.shown.len() - 1), step));
        }
        let Some(hidden) = hidden.flatten() else { return Ok(None) };
        let count = hidden + whole(self.shown.len());
        let starts_negative = alternates && self.shown[0].is_negative();
        let term = |at: u64, evaluate: &mut Evaluate| {
            let values = parts
                .iter()
                .map(|(name, first, step)| (name.as_str(), Value::from(first + step * whole(at))));
            let size = evaluate(template, &Vec::from_iter(values))?;
            if alternates && (at % 2 == 1) != starts_negative {
                size.map(|cell| Ok(cell.negated()))
            } else {
                Ok(size)
            }
        };
        let last_place = count.to_u64().ok_or(ArithmeticError::TooLarge)? - 1;
        if !self.fits(evaluate, &term)? || !term(last_place, evaluate)?.equals(&evaluate(self.last, &[])?)? {
            return Ok(None);
        }
        // `1 + 4 + … + 100` may be squares.
        let is_plain = |(_, first, step): &(String, Rational, Rational)| match self.shown.len() {
            1 => first.is_one(),
            2 => {
                step.abs().is_one() || step.abs() == whole(2) || step == first || !before.symbols().is_empty()
            }
            _ => true,
        };
        let total = match &parts[..] {
            [(_, first, step)] if self.fold == Fold::Sum && !alternates && !template.is_compound() => {
                ((first + step * whole(last_place) / whole(2)) * count).into()
            }
            _ => folded(self.fold, affordable(count.numer())?, self.budget, |at| term(at, evaluate))?,
        };
        Ok(Some((total, !parts.iter().all(is_plain))))
    }

    fn geometric(&self, evaluate: &mut Evaluate) -> Fitted {
        let [first, second, ..] = self.shown else { return Ok(None) };
        let (first, last) = (evaluate(first, &[])?, evaluate(self.last, &[])?);
        let ratio = evaluate(second, &[])?.apply(Operator::Divide, &first, self.budget)?;
        let term = |at: u64, _: &mut Evaluate| {
            first.apply(
                Operator::Multiply,
                &ratio.apply(Operator::Power, &whole(at).into(), self.budget)?,
                self.budget,
            )
        };
        let size = |value: &Value| value.number().map(Number::abs);
        let direction = size(&ratio)?.compare(&Number::whole(1))?;
        if direction.is_eq()
            || size(&ratio)?.is_exact_zero()
            || size(&last)?.is_exact_zero()
            || !self.fits(evaluate, &term)?
        {
            return Ok(None);
        }
        let (mut count, mut reached) = (1, first.clone());
        while size(&last)?.compare(&size(&reached)?)? == direction {
            (count, reached) = (count + 1, reached.apply(Operator::Multiply, &ratio, self.budget)?);
        }
        if count <= self.shown.len() as u64 || !reached.equals(&last)? {
            return Ok(None);
        }
        let is_halving_or_doubling =
            [whole(2), whole(2).recip()].iter().any(|plain| ratio.fraction() == Some(plain));
        let is_guess = self.shown.len() == 2 && !is_halving_or_doubling && !has_power(self.last);
        Ok(Some((folded(self.fold, count, self.budget, |at| term(at, evaluate))?, is_guess)))
    }
}
