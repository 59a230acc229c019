//! Tries a link whose sides have been resolved: exactly where that is possible, and otherwise in machine floats.

use num_traits::ToPrimitive;

use super::comparison::{Outcome, compare};
use super::memory::Memory;
use super::message;
use crate::maths::eval::derivative::derivative;
use crate::maths::eval::numeric::sampling::{Finding, Sampling, Witness, variables};
use crate::maths::eval::{CONSTANTS, Conventions, endless, objects};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::statements::method::{Precision, Technique, needs_floats};
use crate::statements::read::chain::Link;
use crate::statements::read::side;
use crate::text::bilingual::{Bilingual, bilingual};

/// A constant of integration has one of these letters, with any subscript or primes.
const INTEGRATION_CONSTANTS: [char; 4] = ['C', 'c', 'K', 'k'];

pub enum Tried {
    Holds { technique: Technique, precision: Precision, samples: usize },
    Fails(Failure),
}

pub struct Failure {
    /// What is wrong, for a message.
    pub finding: Bilingual,
    /// The values of the sides, if no letter is free and both are finite.
    pub values: Option<Box<[Value; 2]>>,
    pub has_free_letters: bool,
    pub holds_somewhere: bool,
    /// Whether both sides change with the same letters. If they do not, the link is an equation.
    pub vary_alike: bool,
    /// Whether it rests on a pattern that was taken on little evidence.
    pub is_guess: bool,
}

pub struct Trial<'a> {
    /// Its sides' trees have been resolved.
    pub link: Link<'a>,
    pub conditions: &'a [&'a Expr],
    /// Whether the sides are antiderivatives, which may differ by a constant.
    pub is_up_to_constant: bool,
    /// Numbers with so many decimals or more may have been rounded.
    pub rounded_from: usize,
    pub budget: &'a Budget,
}

pub fn antiderivative_variable(tree: &Expr) -> Option<&str> {
    tree.parts().find_map(|part| match &part.kind {
        ExprKind::Integral { variable, bounds: None, .. } => Some(variable.as_str()),
        _ => None,
    })
}

fn test(sampling: &Sampling, budget: &Budget) -> Computed<Finding> {
    static FINDINGS: Memory<Finding> = Memory::new();
    let Sampling { sides, relation, conditions, conventions, tolerance, rounded_from } = *sampling;
    let question = (sides, relation, conditions, conventions, tolerance.to_bits(), rounded_from);
    FINDINGS.recall(question, budget, || sampling.test(budget))
}

impl Trial<'_> {
    fn has_free_letters(&self) -> bool {
        self.link.symbols().iter().any(|name| !CONSTANTS.contains(name))
    }

    /// How far a value may be from the decimals that print it. It is `None` if neither side is such a result.
    fn tolerance(&self) -> Option<f64> {
        let Link { left, right, relation, .. } = self.link;
        let is_approximate = self.link.is_approximate();
        let unit = side::unit(left, right, relation == Relation::Approximate && !self.link.is_truncated())?
            .to_f64()?;
        let may_be_rounded = is_approximate || (relation == Relation::Equal && unit < 1.0);
        may_be_rounded.then_some(
            if self.link.is_truncated() && !is_approximate { unit } else { unit / 2.0 } * (1.0 + 1e-9),
        )
    }

    /// The rounding, of the result or of the numbers that it comes from, that explains a failure.
    fn rounded_to(&self, sampling: Sampling) -> Option<Precision> {
        let tolerance = self.tolerance().unwrap_or(0.0);
        let holds = |sampling: Sampling| matches!(test(&sampling, self.budget), Ok(Finding::Holds { .. }));
        // The printed result has its tolerance already, and is not widened too.
        let printed = self.link.sides().map(|side| side.precision(|numeral| numeral.last_place).is_some());
        let widened = Sampling {
            rounded_from: Some(self.rounded_from),
            tolerance: if printed.contains(&true) { 0.0 } else { tolerance },
            ..sampling
        };
        if !matches!(sampling.relation, Relation::Equal | Relation::Approximate) {
            None
        } else if tolerance > 0.0 && holds(Sampling { tolerance, ..sampling }) {
            Some(Precision::Printed)
        } else {
            (sampling.sides.iter().any(|side| has_decimals(side)) && holds(widened))
                .then_some(Precision::OfOperands)
        }
    }

    fn failure(
        &self,
        sampling: &Sampling,
        witness: &Witness,
        holds_somewhere: bool,
        technique: Technique,
    ) -> Failure {
        let values = message::values_of(witness)
            .filter(|_| witness.values.is_empty() && technique != Technique::Expansion);
        let finding = match (&values, technique) {
            (Some([a, b]), _) => message::falsehood(&self.link, a, b),
            (None, Technique::Expansion) => {
                bilingual!(
                    "the terms that are shown do not start the expansion of the other side",
                    "los términos escritos no son el comienzo del desarrollo del otro lado"
                )
            }
            (None, _) => message::witness(&self.link, witness, technique == Technique::Differentiation),
        };
        Failure {
            finding,
            values: values.map(Box::new),
            has_free_letters: self.has_free_letters(),
            holds_somewhere,
            vary_alike: technique == Technique::Differentiation || sampling.vary_alike(witness, self.budget),
            is_guess: false,
        }
    }

    /// The derivatives of two antiderivatives. Any letter but the constant must be on both sides, or one may be a name.
    fn derivatives(&self, sides: [&Expr; 2]) -> Computed<[Expr; 2]> {
        let [left, right] = sides.map(variables);
        let letters = Vec::from_iter(
            (&left | &right).into_iter().filter(|name| !name.starts_with(INTEGRATION_CONSTANTS)),
        );
        let variable = match (sides.into_iter().find_map(antiderivative_variable), &letters[..]) {
            _ if letters.iter().any(|name| !left.contains(name) || !right.contains(name)) => {
                return Err(ArithmeticError::NoConvergence);
            }
            (Some(variable), _) | (None, &[variable]) => variable,
            _ if letters.contains(&"x") => "x",
            _ => return Err(ArithmeticError::NoConvergence),
        };
        let [left, right] = sides.map(|side| derivative(side, variable, self.budget));
        Ok([left?, right?])
    }

    fn in_floats(&self, sides: [&Expr; 2], conventions: Conventions) -> Computed<Tried> {
        let (mut technique, mut is_guess, mut rewritten) = (None, false, None);
        let [left, right] = sides.map(|side| objects::cell_by_cell(side, self.budget));
        let sides = [&left?, &right?];
        if self.is_up_to_constant {
            (technique, rewritten) = (Some(Technique::Differentiation), Some(self.derivatives(sides)?));
        } else if sides.iter().any(|side| side.is_endless()) {
            let found = endless::rewrite(sides, self.budget)?;
            (technique, is_guess, rewritten) =
                (found.is_expansion.then_some(Technique::Expansion), found.is_guess, Some(found.sides));
        }
        let sides = rewritten.as_ref().map_or(sides, |[left, right]| [left, right]);
        let technique = technique.unwrap_or_else(|| Technique::of(sides));
        let sampling = Sampling {
            relation: self.link.relation,
            conditions: self.conditions,
            conventions,
            ..Sampling::equality(sides)
        };
        match test(&sampling, self.budget) {
            Ok(Finding::Holds { digits, samples }) => {
                Ok(Tried::Holds { technique, precision: Precision::Digits(digits), samples })
            }
            Ok(Finding::Fails { .. }) | Err(ArithmeticError::TooClose)
                if let Some(precision) = self.rounded_to(sampling) =>
            {
                Ok(Tried::Holds { technique, precision, samples: 0 })
            }
            Ok(Finding::Fails { witness, holds_somewhere }) => Ok(Tried::Fails(Failure {
                is_guess,
                ..self.failure(&sampling, &witness, holds_somewhere, technique)
            })),
            Err(error) => Err(error),
        }
    }

    /// It holds if it does under any reading. Otherwise it fails as under the likeliest in which it is no equation.
    fn each_reading_in_floats(&self) -> Computed<Tried> {
        let has_bare_log =
            self.link.parts().any(|part| matches!(part.kind, ExprKind::Log { base: None, .. }));
        let mut outcome: Option<Computed<Tried>> = None;
        for &log_base in if has_bare_log { &[None, Some(10), Some(2)][..] } else { &[None] } {
            for left in &self.link.left.readings {
                for right in &self.link.right.readings {
                    match self.in_floats([left, right], Conventions { log_base, ..Conventions::default() }) {
                        holds @ Ok(Tried::Holds { .. }) => return holds,
                        other => _ = outcome.get_or_insert(other),
                    }
                }
            }
        }
        outcome.unwrap_or(Err(ArithmeticError::Undefined))
    }

    fn exactly(&self) -> Computed<Tried> {
        let (symbols, has_free_letters) = (self.link.symbols(), self.has_free_letters());
        let constants = Vec::from_iter(CONSTANTS.into_iter().filter(|name| symbols.contains(name)));
        let holds =
            |precision| Ok(Tried::Holds { technique: Technique::Substitution, precision, samples: 0 });
        let trees = self.link.sides().map(|side| side.tree());
        let (at, is_guess) = match compare(&self.link, &constants, self.budget)? {
            Outcome::Holds { is_exact: true } => return holds(Precision::Exact),
            Outcome::Holds { .. } if self.link.is_approximate() => return holds(Precision::Printed),
            Outcome::Holds { .. } => return holds(Precision::Digits(30)),
            Outcome::Fails { .. }
                if !has_free_letters
                    && let Some(precision) = self.rounded_to(Sampling {
                        relation: self.link.relation,
                        ..Sampling::equality(trees)
                    }) =>
            {
                return holds(precision);
            }
            Outcome::Fails { at, is_guess } => (at, is_guess),
            Outcome::Unclear => return Err(ArithmeticError::NoPattern),
        };
        let finding = if has_free_letters {
            message::counterexample(&self.link, &at)
        } else {
            message::falsehood(&self.link, &at.left, &at.right)
        };
        let [left, right] = trees.map(variables);
        let values = (!has_free_letters).then(|| Box::new([at.left, at.right]));
        let vary_alike = left == right || !has_free_letters;
        Ok(Tried::Fails(Failure {
            finding,
            values,
            has_free_letters,
            holds_somewhere: false,
            vary_alike,
            is_guess,
        }))
    }

    pub fn run(&self) -> Computed<Tried> {
        let trees = self.link.sides().map(|side| side.tree());
        if self.is_up_to_constant || trees.iter().any(|tree| needs_floats(tree) || tree.is_endless()) {
            return self.each_reading_in_floats();
        } else if !self.has_free_letters() || self.link.modulus.is_some_and(|modulus| modulus.range.is_some())
        {
            return self.exactly();
        }
        match self.each_reading_in_floats() {
            // Floats take no complex numbers, products of matrices or dots.
            Err(ArithmeticError::Unknown) if self.conditions.is_empty() => self.exactly(),
            outcome => outcome,
        }
    }
}

fn has_decimals(tree: &Expr) -> bool {
    tree.parts().any(|part| part.fraction().is_some_and(|number| !number.is_integer()))
}
