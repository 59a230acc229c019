//! Compares two sides.

use num_traits::Signed;

use super::side::{self, Side};
use super::verdict::{Link, Moduli, Verdict};
use super::{habits, letters, message};
use crate::maths::eval::identity::{Counterexample, Identity};
use crate::maths::eval::{CONSTANTS, Conventions, Evaluator};
use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed, power_of_ten, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::Kind;
use crate::maths::syntax::tree::{Expr, ExprKind, Symbols};

/// How many digits of a real can be compared with a printed decimal.
const REAL_DIGITS: i32 = 110;

pub struct Comparison<'a> {
    pub left: &'a Side<'a>,
    pub relation: Relation,
    pub right: &'a Side<'a>,
    pub modulus: Option<&'a Value>,
    /// The modulus is the page's, and so leaves alone what is not whole.
    pub is_page_modulus: bool,
    /// The author has marked it as an identity.
    pub is_asserted: bool,
    pub dialect: Dialect,
    /// What its tokens point into.
    pub text: &'a str,
    pub budget: &'a Budget,
}

enum Outcome {
    Holds {
        is_exact: bool,
    },
    /// It holds only under a strained reading.
    Unclear,
    Fails {
        at: Box<Counterexample>,
        is_guess: bool,
    },
}

impl Comparison<'_> {
    fn sides(&self) -> [&Side<'_>; 2] {
        [self.left, self.right]
    }

    fn symbols(&self) -> Symbols<'_> {
        &self.left.symbols() | &self.right.symbols()
    }

    fn is_equality(&self) -> bool {
        matches!(self.relation, Relation::Equal | Relation::Congruent)
    }

    fn is_truncated(&self) -> bool {
        self.left.is_truncated || self.right.is_truncated
    }

    fn is_approximate(&self) -> bool {
        self.relation == Relation::Approximate || (self.relation == Relation::Equal && self.is_truncated())
    }

    /// `36 = 36` is true and proves nothing.
    fn is_vacuous(&self) -> bool {
        let [left, right] = self.sides();
        let is_same_number = left.is_bare() && right.is_bare() && left.tree() == right.tree();
        let is_same = is_same_number || (left.outline() == right.outline() && left.tree() == right.tree());
        is_same
            && !matches!(
                self.relation,
                Relation::Unequal
                    | Relation::Incongruent
                    | Relation::Less
                    | Relation::Greater
                    | Relation::DoesNotDivide
            )
    }

    fn modulus_for(&self, a: &Value, b: &Value) -> Option<&Value> {
        let is_exact =
            a.is_exact() && b.is_exact() && !self.left.has_decimals() && !self.right.has_decimals();
        let is_real = || a.cells().into_iter().chain(b.cells()).all(|cell| cell.real().is_ok());
        self.modulus.filter(|_| !self.is_page_modulus || (is_exact && is_real()))
    }

    fn holds(&self, a: &Value, b: &Value) -> Computed<bool> {
        if let Some(modulus) = self.modulus_for(a, b) {
            return Ok(a.is_congruent(b, modulus, self.budget)? == self.is_equality());
        } else if !self.is_approximate() {
            return a.is(self.relation, b);
        }
        let unit =
            side::unit(self.left, self.right, !self.is_truncated()).ok_or(ArithmeticError::Undefined)?;
        let distance = side::distance(a, b).ok_or(ArithmeticError::Undefined)?;
        for part in a.cells().into_iter().chain(b.cells()).flat_map(|cell| [cell.re.clone(), cell.im()]) {
            if let Number::Real(real) = part
                && (real.radius() * whole(1000) > unit
                    || real.middle().abs() * power_of_ten(-REAL_DIGITS) > unit)
            {
                return Err(ArithmeticError::TooClose);
            }
        }
        Ok(if self.is_truncated() { distance < unit } else { distance * whole(2) <= unit })
    }

    /// The likeliest first.
    fn conventions(&self, is_closed: bool) -> Vec<Conventions> {
        let parts = Vec::from_iter(self.left.tree().parts().chain(self.right.tree().parts()));
        let uses = |is_wanted: fn(&Expr) -> bool| parts.iter().any(|part| is_wanted(part));
        let has_angles = uses(|part| {
            matches!(part.function(), Some(Function::Circular(_) | Function::InverseCircular(_)))
        });
        let angles: &[bool] = match uses(|part| part.function() == Some(Function::Degrees)) {
            true if uses(|part| part.is_symbol("π")) && has_angles => &[false],
            // In a conversion such as `30° · π/180`, the sign is only a unit.
            true if uses(|part| part.is_symbol("π")) => &[false, true],
            true => &[true, false],
            false if has_angles && is_closed && !uses(|part| part.is_symbol("π")) => &[false, true],
            false => &[false],
        };
        let has_bare_log = uses(|part| matches!(part.kind, ExprKind::Log { base: None, .. }));
        let bases: &[Option<u8>] = if has_bare_log { &[Some(10), None, Some(2)] } else { &[None] };
        let patterns: &[bool] = if uses(Expr::is_dots) { &[false, true] } else { &[false] };
        let mut all = Vec::new();
        for &in_degrees in angles {
            for &log_base in bases {
                all.extend(patterns.iter().map(|&other_pattern| Conventions {
                    log_base,
                    in_degrees,
                    other_pattern,
                }));
            }
        }
        all
    }

    /// It holds if it does under any reading, and else fails as under the likeliest that has a value.
    fn attempt(&self, constants: &[&str]) -> Computed<Outcome> {
        let symbols = Vec::from_iter(self.symbols().into_iter().filter(|name| !constants.contains(name)));
        let (mut failure, is_exact) =
            (None, std::cell::Cell::new(symbols.is_empty() && !self.is_approximate()));
        for conventions in self.conventions(symbols.is_empty()) {
            for left in &self.left.readings {
                for right in &self.right.readings {
                    let holds = |a: &Value, b: &Value| {
                        self.holds(a, b).inspect(|&holds| {
                            is_exact.set(is_exact.get() && (!holds || (a.is_exact() && b.is_exact())))
                        })
                    };
                    let identity = Identity {
                        sides: [left, right],
                        symbols: symbols.clone(),
                        all_whole: self.modulus.is_some() && !self.is_page_modulus,
                        is_swept: self.is_asserted && !self.is_equality(),
                        holds: &holds,
                    };
                    let mut evaluator = Evaluator::new(self.budget, conventions, constants);
                    match (identity.test(&mut evaluator), &failure) {
                        // Nobody means (cos π)/3, but it is what they wrote.
                        (Ok(None), Some(_)) if self.is_cut_angle(left, right) => return Ok(Outcome::Unclear),
                        (Ok(None), _) => return Ok(Outcome::Holds { is_exact: is_exact.get() }),
                        (Ok(Some(found)), None) => {
                            let at = if self.is_suspect(constants) {
                                identity.simplest(found, &mut evaluator)
                            } else {
                                found
                            };
                            failure = Some(Ok(Outcome::Fails {
                                at: Box::new(at),
                                is_guess: evaluator.has_guessed,
                            }));
                        }
                        (Err(error), None) => failure = Some(Err(error)),
                        _ => {}
                    }
                }
            }
        }
        failure.unwrap_or(Err(ArithmeticError::Undefined))
    }

    /// Whether these readings part a fraction of π that the likeliest ones take whole.
    fn is_cut_angle(&self, left: &Expr, right: &Expr) -> bool {
        let cuts = |reading: &Expr| {
            reading
                .parts()
                .filter(|part| {
                    matches!(part.function(), Some(Function::Circular(_)))
                        && part.children()[0].is_symbol("π")
                })
                .count()
        };
        cuts(left) + cuts(right) > cuts(self.left.tree()) + cuts(self.right.tree())
    }

    /// Whether failing for some values of its symbols is worth a word.
    fn is_suspect(&self, constants: &[&str]) -> bool {
        let [left, right] =
            self.sides().map(|side| &side.symbols() - &Symbols::from_iter(constants.iter().copied()));
        let is_compound = self.left.tree().is_compound() && self.right.tree().is_compound();
        !(left.is_empty() && right.is_empty())
            && (self.is_asserted || (self.relation == Relation::Equal && is_compound && left == right))
    }

    /// What is known before any value is.
    fn obstacle(&self) -> Option<Reason> {
        let has_variables = self.symbols().iter().any(|name| !CONSTANTS.contains(name));
        let defines = |name: &Side, other: &Side| {
            name.tree().name().is_some_and(|own| !CONSTANTS.contains(&own) && !other.symbols().contains(own))
        };
        if self.is_vacuous() {
            Some(Reason::Vacuous)
        } else if self.is_asserted && !self.is_approximate() {
            None
        } else if defines(self.left, self.right)
            || defines(self.right, self.left)
            || (has_variables && (!self.is_equality() || self.is_truncated()))
        {
            Some(Reason::Definition)
        } else if matches!(self.relation, Relation::Congruent | Relation::Incongruent)
            && self.modulus.is_none()
            && !has_variables
        {
            Some(Reason::NoModulus)
        } else if self.is_approximate() && side::unit(self.left, self.right, false).is_none() {
            Some(Reason::NoPrecision)
        } else {
            letters::may_be_matrices(self.left, self.right).then_some(Reason::NotNumbers)
        }
    }

    /// Also says whether it was checked with no symbol left free.
    pub fn judge(&self) -> (Link, bool) {
        if let Some(reason) = self.obstacle() {
            return (reason.into(), false);
        }
        let symbols = self.symbols();
        let mut constants = Vec::from_iter(CONSTANTS.into_iter().filter(|name| symbols.contains(name)));
        let mut outcome = self.attempt(&constants);
        let is_closed = constants.len() == symbols.len();
        let values = match &outcome {
            Ok(Outcome::Fails { at, .. }) if is_closed => Some([&at.left, &at.right]),
            _ => None,
        };
        let is_settled = |letter: &str| match outcome {
            // `e > 1` and `i ≠ 0` are said of other things too.
            Ok(Outcome::Holds { .. }) if self.is_equality() || self.is_approximate() || letter == "π" => {
                true
            }
            Ok(Outcome::Holds { .. }) => !self.sides().iter().any(|side| side.tree().is_symbol(letter)),
            Ok(Outcome::Unclear) => true,
            Ok(Outcome::Fails { .. }) => letters::is_constant(letter, self.sides(), self.relation, values),
            Err(error) => error == ArithmeticError::TooCostly || (letter != "i" && is_closed),
        };
        let settled = Vec::from_iter(constants.iter().copied().filter(|letter| is_settled(letter)));
        if settled != constants {
            if let Some([a, b]) = values.filter(|[a, b]| self.is_rounded_constant(a, b)) {
                return (
                    Verdict::Doubtful(format!(
                        "doubtful equation: {}",
                        message::falsehood(self.sides(), self.relation, [a, b], None, self.text)
                    ))
                    .into(),
                    false,
                );
            } else if !self.is_equality() && !self.is_asserted {
                return (Reason::Definition.into(), false);
            }
            constants = settled;
            outcome = self.attempt(&constants);
        }
        let is_closed = constants.len() == symbols.len();
        let link = match outcome {
            Err(ArithmeticError::Undefined | ArithmeticError::WrongArguments)
                if !is_closed && !self.is_suspect(&constants) =>
            {
                Reason::Definition.into()
            }
            Err(error) => Reason::from(error).into(),
            Ok(Outcome::Unclear) => Reason::Ambiguous.into(),
            Ok(Outcome::Holds { is_exact }) => {
                if is_exact { Verdict::Proved } else { Verdict::Tested }.into()
            }
            Ok(Outcome::Fails { is_guess: true, .. }) => Reason::from(ArithmeticError::NoPattern).into(),
            Ok(Outcome::Fails { at, .. }) if is_closed => self.failure(&at.left, &at.right),
            Ok(Outcome::Fails { .. }) if !self.is_suspect(&constants) => Reason::Definition.into(),
            Ok(Outcome::Fails { at, .. }) if self.is_asserted => Verdict::False(format!(
                "false identity: {}",
                message::counterexample(self.sides(), &at, self.text)
            ))
            .into(),
            Ok(Outcome::Fails { .. })
                if self.left.is_cut
                    || self.right.is_cut
                    || habits::may_be_vectors(self.sides(), self.text) =>
            {
                Reason::Ambiguous.into()
            }
            Ok(Outcome::Fails { at, .. }) => Verdict::Doubtful(format!(
                "doubtful equation: {}",
                message::counterexample(self.sides(), &at, self.text)
            ))
            .into(),
        };
        (link, is_closed)
    }

    /// `π = 3,14` may define a letter, but hardly does.
    fn is_rounded_constant(&self, a: &Value, b: &Value) -> bool {
        let is_within_last_digit = side::distance(a, b)
            .zip(side::unit(self.left, self.right, false))
            .is_some_and(|(distance, unit)| distance < unit * whole(2));
        self.relation == Relation::Equal
            && (self.left.has_decimals() || self.right.has_decimals())
            && is_within_last_digit
            && letters::is_near_miss(a, b)
    }

    /// For two values that are not in the relation.
    fn failure(&self, a: &Value, b: &Value) -> Link {
        let [left, right] = self.sides();
        let (is_cut, modulus) = (left.is_cut || right.is_cut, self.modulus_for(a, b));
        let is_unknown_dialect = self.dialect == Dialect::Unknown;
        // A site's author can rephrase, so there only the ends of a sentence such as «la mitad de 8 = 4» are let off.
        if is_cut && (is_unknown_dialect || (left.is_bare() && right.is_bare())) {
            return Reason::Words.into();
        }
        let pair = habits::Pair { left, right, a, b, relation: self.relation, text: self.text };
        if modulus.is_none()
            && (pair.may_mean_otherwise() || (is_unknown_dialect && pair.is_informal()))
            && !self.is_asserted
        {
            return Reason::Ambiguous.into();
        }
        let finding = message::falsehood(self.sides(), self.relation, [a, b], modulus, self.text);
        if is_unknown_dialect && modulus.is_none() && pair.is_rounding() {
            return Verdict::Rounded(format!("rounded result: {finding}")).into();
        }
        let is_whole = self.relation == Relation::Equal
            && modulus.is_none()
            && self.sides().iter().all(|side| !side.has_decimals() && !side.has(&Kind::Percent));
        let result = |value: &Value| {
            value.cells().into_iter().filter_map(|cell| cell.re.integer().ok()).map(Signed::abs).max()
        };
        let moduli = a.greatest_modulus(b).ok().filter(|_| is_whole).map(|greatest| Moduli {
            greatest,
            result: [(left, a), (right, b)]
                .into_iter()
                .filter(|(side, _)| side.is_result())
                .filter_map(|(_, value)| result(value))
                .min(),
        });
        let noun = if self.is_equality() || self.is_approximate() { "equation" } else { "statement" };
        Link { verdict: Verdict::False(format!("false {noun}: {finding}")), moduli }
    }
}
