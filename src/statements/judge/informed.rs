//! The verdict on a link that has calculus in it, or letters that the page has said something of.

use super::Knowledge;
use super::trial::{Failure, Trial, Tried, antiderivative_variable};
use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::objects;
use crate::maths::eval::resolve::{Meaning, Resolver};
use crate::maths::eval::substitute::{substitute, with_values_as_letters};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::tree::{BAR, Expr, ExprKind, is_vector};
use crate::statements::method::{Method, Precision};
use crate::statements::purpose::{self, has_calculus};
use crate::statements::read::chain::Link;
use crate::statements::read::cues::Cue;
use crate::statements::read::letters;
use crate::statements::read::side::Side;
use crate::statements::scope::Premise;
use crate::statements::verdict::{Judgement, Verdict};
use crate::text::bilingual::bilingual;

/// A formula for the terms of a recurrence is tried at so many indices.
const TERMS_TRIED: i64 = 8;
/// A link is tried under at most so many sets of conditions.
const MAX_CONDITION_SETS: usize = 6;

/// What a link's place in its chain says of it.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    /// It gives a name a meaning, so it cannot be wrong.
    pub defines: bool,
    /// An indefinite integral stands before it, so its sides may differ by a constant.
    pub follows_antiderivative: bool,
    /// Whether its chain has other links.
    pub has_neighbours: bool,
    /// Its chain has other equalities, so it is a calculation and no equation that the words around it pose.
    pub is_in_chain: bool,
    /// The variables of the chain's integrals.
    pub integration_variables: &'a [&'a str],
}

/// The sides of a link without the author's names.
struct Resolved<'a> {
    sides: [Side<'a>; 2],
    /// The names whose definitions each side used.
    used: [Vec<String>; 2],
    has_guessed: bool,
}

pub struct Informed<'a> {
    pub link: &'a Link<'a>,
    pub knowledge: &'a Knowledge<'a>,
    pub place: Place<'a>,
    pub budget: &'a Budget,
}

/// In `z z̄ = |z|²`, z and w are complex: each is given a real and an imaginary part.
fn with_complex_letters(tree: &Expr, budget: &Budget) -> Computed<Expr> {
    let complex = |name: &str| {
        Expr::symbol(format!("Re {name}")).plus(Expr::symbol("i").times(Expr::symbol(format!("Im {name}"))))
    };
    let mut values = Vec::new();
    for name in tree.symbols().into_iter().filter(|name| name.starts_with(['z', 'w'])) {
        let bare = name.replace(BAR, "");
        values.push((
            name,
            if bare == name { complex(name) } else { Expr::call(Function::Conjugate, [complex(&bare)]) },
        ));
    }
    substitute(tree, &Vec::from_iter(values.iter().map(|(name, value)| (*name, value))), budget)
}

/// Whether a link conjugates a letter z or w. A bar over z alone may be a mean, so it takes a second sign.
pub fn has_conjugates(link: &Link) -> bool {
    let symbols = link.symbols();
    let is_barred = |name: &&str| {
        name.starts_with(['z', 'w']) && name.contains(BAR) && symbols.contains(name.replace(BAR, "").as_str())
    };
    link.parts().any(|part| {
        part.function() == Some(Function::Conjugate) && part.symbols().iter().any(|name| *name != "i")
    }) || (symbols.iter().any(is_barred)
        && (symbols.contains("i") || link.parts().any(|part| part.function() == Some(Function::Abs))))
}

impl<'a> Informed<'a> {
    fn resolve_side(
        &self,
        side: &Side<'a>,
        uses_values: bool,
        index: Option<(&str, i64)>,
    ) -> Computed<(Side<'a>, Vec<String>, bool)> {
        let meaning_of = |name: &str| self.knowledge.scope.meaning(name);
        let mut resolver =
            Resolver::new(&meaning_of, uses_values, self.place.integration_variables, self.budget);
        resolver.keeps_unknown_functions = self
            .link
            .sides()
            .iter()
            .all(|side| side.tree().is_compound() && !matches!(side.tree().kind, ExprKind::Apply { .. }))
            && self.link.relation == Relation::Equal
            && !self.link.is_marked_identity();
        let mut readings = Vec::new();
        for reading in &side.readings {
            let at_index = index
                .map(|(name, place)| substitute(reading, &[(name, &Expr::whole(place))], self.budget))
                .transpose()?;
            let resolved = resolver
                .resolve(at_index.as_ref().unwrap_or(reading))
                .and_then(|tree| with_values_as_letters(&tree));
            match resolved.and_then(|tree| {
                if has_conjugates(self.link) { with_complex_letters(&tree, self.budget) } else { Ok(tree) }
            }) {
                Ok(tree) => readings.push(tree),
                Err(error) if readings.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        Ok((Side { readings, ..side.clone() }, resolver.used, resolver.has_guessed))
    }

    fn resolve(&self, uses_values: bool, index: Option<(&str, i64)>) -> Computed<Resolved<'a>> {
        let (left, right) = (
            self.resolve_side(self.link.left, uses_values, index)?,
            self.resolve_side(self.link.right, uses_values, index)?,
        );
        let mut sides = [left.0, right.0];
        if sides.iter().any(|side| side.symbols().iter().any(|name| name.starts_with('I') || is_vector(name)))
        {
            let trees = sides.each_ref().map(|side| side.tree().clone());
            for reading in sides.iter_mut().flat_map(|side| &mut side.readings) {
                *reading = objects::with_usual_names(reading, &trees.each_ref(), self.budget)?;
            }
        }
        Ok(Resolved { sides, used: [left.1, right.1], has_guessed: left.2 || right.2 })
    }

    /// The sets of conditions under which the link may be meant, the likeliest first. The first may be empty.
    fn condition_sets(&self, resolved: &Resolved) -> Vec<Vec<&'a Premise>> {
        let letters = &variables(resolved.sides[0].tree()) | &variables(resolved.sides[1].tree());
        let is_relevant = |premise: &&Premise| {
            let own = variables(&premise.test);
            !own.is_disjoint(&letters) && !premise.test.has(|part| matches!(part, ExprKind::Apply { .. }))
        };
        let near = Vec::from_iter(self.knowledge.conditions.iter().copied().filter(is_relevant));
        // One inequality after another may be a step of solving it, and then it is no premise.
        let is_lent = |premise: &&Premise| {
            !self.link.is_marked_identity() && (premise.is_stipulated || self.link.relation.is_equality())
        };
        let earlier = Vec::from_iter(self.knowledge.scope.conditions().filter(is_relevant).filter(is_lent));
        let mut sets = vec![near.clone()];
        if near.len() + earlier.len() > 1 {
            sets.push([&near[..], &earlier[..]].concat());
        }
        if self.link.relation == Relation::Equal {
            sets.extend(near.iter().filter(|_| near.len() > 1).chain(&earlier).map(|premise| vec![*premise]));
        }
        sets.dedup_by(|a, b| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| std::ptr::eq(*a, *b)));
        sets.truncate(MAX_CONDITION_SETS);
        sets
    }

    /// Tries the link under each set of conditions. If none makes it hold, the first that decides it speaks.
    fn attempt(&self, resolved: &Resolved) -> Computed<(Tried, Vec<&'a Premise>)> {
        let [left, right] = &resolved.sides;
        let mut bindings =
            resolved.used.iter().flatten().filter_map(|name| self.knowledge.scope.binding(name));
        let rounded_from = if bindings.any(|(binding, _)| binding.is_result) { 1 } else { 2 };
        let has_antiderivative =
            resolved.sides.iter().any(|side| antiderivative_variable(side.tree()).is_some());
        let has_letters = resolved.sides.iter().all(|side| !variables(side.tree()).is_empty());
        let is_up_to_constant = has_antiderivative || (self.place.follows_antiderivative && has_letters);
        let mut outcome = Err(ArithmeticError::Undefined);
        for (index, premises) in self.condition_sets(resolved).into_iter().enumerate() {
            let conditions = &Vec::from_iter(premises.iter().map(|premise| &premise.test));
            let link = Link { left, right, ..*self.link };
            match (Trial { link, conditions, is_up_to_constant, rounded_from, budget: self.budget }).run() {
                Ok(holds @ Tried::Holds { .. }) => return Ok((holds, premises)),
                found if index == 0 || (outcome.is_err() && found.is_ok()) => {
                    outcome = found.map(|tried| (tried, premises))
                }
                _ => {}
            }
            // An equation whose sides have other letters, or a sum that cannot be worked out, is so under any conditions.
            if matches!(
                &outcome,
                Ok((Tried::Fails(Failure { vary_alike: false, holds_somewhere: false, .. }), _))
                    | Err(ArithmeticError::Unknown | ArithmeticError::TooCostly)
            ) && self.knowledge.conditions.is_empty()
            {
                break;
            }
        }
        outcome
    }

    /// Whether a link that has free letters, and fails, says that its sides are the same for all their values.
    fn is_identity(&self, resolved: &Resolved, failure: &Failure, premises: &[&Premise]) -> bool {
        let (setting, written) = (self.knowledge.setting, self.link.sides().map(|side| side.tree()));
        let is_function = |name: &String| !matches!(self.knowledge.scope.meaning(name), Some(Meaning::Value(value)) if variables(value).is_empty() || value.is_matrix());
        let [left, right] = resolved.used.each_ref().map(|used| used.iter().any(is_function));
        let has_operator = |tree: &&Expr| {
            tree.has(|part| {
                matches!(
                    part,
                    ExprKind::Integral { .. }
                        | ExprKind::Limit { .. }
                        | ExprKind::Series { .. }
                        | ExprKind::Prime { .. }
                        | ExprKind::Evaluation { .. }
                )
            })
        };
        let differentiates = written.iter().any(|tree| has_calculus(tree))
            || self.link.symbols().iter().any(|name| name.contains('′'));
        if self.link.relation != Relation::Equal {
            // With more letters, or a bare one, an inequality is a hypothesis or needs those of the whole proof.
            let [on_left, on_right] = resolved.sides.each_ref().map(|side| variables(side.tree()));
            let is_limited = premises.iter().any(|premise| variables(&premise.test) == on_left);
            let is_compound =
                resolved.sides.iter().all(|side| side.tree().is_compound() || side.tree().is_symbol("x"))
                    && self.link.parts().any(Expr::is_compound);
            return setting.is_universal
                && is_limited
                && is_compound
                && on_left.len() == 1
                && on_left == on_right;
        }
        let is_piecewise = written.iter().any(|tree| matches!(tree.kind, ExprKind::Cases { .. }));
        // `f(x) = g(x)` and `y′ = 2y` are equations, whatever is known of f, g and y.
        let names_one_side = left != right || written.iter().any(has_operator);
        let is_step = setting.leads_on && !differentiates && (left || right || premises.is_empty());
        // A partial derivative may lose a letter by the very slip, as in `∂(x²y)/∂x = 2x`.
        let is_partial =
            |tree: &Expr| tree.has(|part| matches!(part, ExprKind::Derivative { is_partial: true, .. }));
        let [on_left, on_right] = resolved.sides.each_ref().map(|side| variables(side.tree()));
        let loses_letter = is_partial(written[0])
            && !on_right.is_empty()
            && on_right.is_subset(&on_left)
            && on_left.iter().all(|name| ["x", "y", "z"].contains(name));
        (failure.vary_alike || loses_letter)
            && (!failure.holds_somewhere || is_piecewise || (setting.is_universal && !differentiates))
            && !is_step
            && if left || right {
                names_one_side
            } else {
                differentiates
                    || is_piecewise
                    || has_conjugates(self.link)
                    || (self.place.is_in_chain
                        && self.link.parts().any(|part| matches!(part.kind, ExprKind::Apply { .. })))
                    || resolved.sides.iter().any(|side| side.tree().parts().any(Expr::is_matrix))
                    || self.link.symbols().contains("Γ")
                    || self.is_limited_identity(premises)
            }
    }

    /// «Si a < 0, |a| = a» asserts an identity, and «2x + 1 = 7, con x > 0» does not.
    fn is_limited_identity(&self, premises: &[&Premise]) -> bool {
        let is_near =
            |premise: &&Premise| self.knowledge.conditions.iter().any(|near| std::ptr::eq(*near, *premise));
        premises.iter().any(is_near) && self.link.parts().any(Expr::has_kink)
    }

    /// Whether a link with no free letter left, which fails, is an assertion about what the page has defined.
    fn is_assertion(&self, resolved: &Resolved) -> bool {
        let is_function = |name: &String| {
            self.knowledge.scope.meaning(name).is_some_and(|meaning| meaning.value().is_none())
        };
        let has_function = resolved.used.iter().flatten().any(is_function)
            || self.link.parts().any(|part| matches!(part.kind, ExprKind::Apply { .. }));
        let has_calculus = self.link.sides().iter().any(|side| has_calculus(side.tree()));
        let is_equality = matches!(self.link.relation, Relation::Equal | Relation::Approximate);
        let uses_only_values =
            !has_function && !has_calculus && resolved.used.iter().any(|used| !used.is_empty());
        // In `(1 0; 0 1) = H` the letter names what was reached.
        if self.link.right.tree().name().is_some()
            && self.link.left.symbols().is_empty()
            && self.link.left.tree().is_matrix()
        {
            return false;
        }
        // A step of a solution gives a value to a number, and what it says of a known matrix is a result.
        let is_matrix = |name: &String| {
            self.knowledge
                .scope
                .meaning(name)
                .and_then(|meaning| meaning.value())
                .is_some_and(Expr::is_matrix)
        };
        let may_be_step = self.knowledge.setting.leads_on
            || (self.knowledge.setting.cue == Cue::Solution
                && !resolved.used.iter().flatten().any(is_matrix));
        // With values alone, `n > 30` is a condition, and `2x + 1 = 7` before an arrow is a step.
        !uses_only_values
            || ((is_equality
                || matches!(self.link.relation, Relation::In | Relation::NotIn | Relation::Subset))
                && (self.place.is_in_chain || !may_be_step))
    }

    /// In the heading of a table, `x & f(x) = x²` is no product.
    fn spans_cells(&self) -> bool {
        let written = &self.link.context.text[self.link.left.range()];
        written.contains('\t')
            && !written.contains('\n')
            && !self.link.left.tree().has(|part| matches!(part, ExprKind::Matrix { .. }))
    }

    fn conclude(&self, resolved: &Resolved, failure: Failure, premises: &[&Premise]) -> Judgement {
        let bindings = Vec::from_iter(
            resolved.used.iter().flatten().filter_map(|name| self.knowledge.scope.binding(name)),
        );
        let mut origins = Vec::from_iter(
            bindings
                .iter()
                .map(|found| &found.0.origin)
                .chain(premises.iter().map(|premise| &premise.origin))
                .cloned(),
        );
        origins.sort_by_key(|origin| origin.raw.start);
        origins.dedup_by_key(|origin| origin.raw.start);
        let stands_alone = bindings.is_empty() && !self.link.symbols().contains("Φ");
        let is_calculation = stands_alone
            && !failure.has_free_letters
            && self.link.sides().iter().all(|side| !is_of_a_variable(side.tree()));
        let is_claim = if failure.has_free_letters {
            self.is_identity(resolved, &failure, premises)
        } else {
            self.is_assertion(resolved)
        };
        let has_function = bindings.iter().any(|(binding, _)| binding.meaning.value().is_none());
        let is_supposed = matches!(self.knowledge.setting.cue, Cue::Supposition | Cue::Introduction);
        let is_worked_out =
            self.place.is_in_chain || (has_function && !failure.has_free_letters && !is_supposed);
        let verdict = match failure.values {
            _ if self.place.defines => Verdict::Unchecked(Reason::Definition),
            _ if failure.is_guess || resolved.has_guessed || self.spans_cells() => {
                Verdict::Unchecked(Reason::Ambiguous)
            }
            _ if bindings.iter().any(|(_, is_trusted)| !is_trusted) => {
                Verdict::Unchecked(Reason::UnsureMeaning)
            }
            _ if self.link.is_marked_identity() => {
                Verdict::False(bilingual!("false identity: {}", "identidad falsa: {:#}", failure.finding))
            }
            Some(values) if is_calculation => {
                return super::failure::of_calculation(self.link, &values[0], &values[1]);
            }
            _ if self.link.is_cut() => Verdict::Unchecked(Reason::Words),
            None if is_calculation => {
                Verdict::False(bilingual!("false equation: {}", "igualdad falsa: {:#}", failure.finding))
            }
            // Φ is also Euler's function, a flux and the golden ratio. Only the normal's values are decimals below 1.
            _ if bindings.is_empty() && !stands_alone && !self.link.has_decimals() => {
                Verdict::Unchecked(Reason::UnknownFunction)
            }
            _ if is_claim && !purpose::is_posed(self.knowledge.setting, is_worked_out) => {
                let noun = if self.link.relation.is_equality() {
                    bilingual!("equation", "igualdad")
                } else {
                    bilingual!("statement", "afirmación")
                };
                Verdict::Doubtful(bilingual!("doubtful {noun}: {}", "{noun:#} dudosa: {:#}", failure.finding))
            }
            _ if failure.holds_somewhere => Verdict::Unchecked(Reason::Partial),
            _ => Verdict::Unchecked(Reason::Definition),
        };
        // An identity that fails everywhere does so whatever conditions stand near it.
        let is_standalone_identity =
            stands_alone && self.link.sides().iter().any(|side| has_calculus(side.tree()));
        Judgement { premises: if is_standalone_identity { Vec::new() } else { origins }, ..verdict.into() }
    }

    fn judge_resolved(&self, resolved: &Resolved) -> Judgement {
        let [left, right] = resolved.sides.each_ref().map(Side::tree);
        let is_restated_value = left == right
            && !left.is_compound()
            && self.link.left.tree().name().is_some_and(|name| !name.contains(['_', '′']));
        if letters::has_unknown_object(&left.clone().compare(self.link.relation, right.clone())) {
            return Reason::NotNumbers.into();
        }
        match self.attempt(resolved) {
            _ if is_restated_value => Reason::Definition.into(),
            Ok((Tried::Holds { technique, precision, samples }, premises)) => {
                let bindings =
                    resolved.used.iter().flatten().filter_map(|name| self.knowledge.scope.binding(name));
                let (uses_definitions, is_sure) =
                    (bindings.clone().next().is_some(), bindings.clone().all(|found| found.1));
                let method = Method {
                    technique,
                    precision,
                    samples,
                    uses_definitions,
                    uses_conditions: !premises.is_empty(),
                };
                let verdict =
                    if precision == Precision::Exact && is_sure { Verdict::Proved } else { Verdict::Tested };
                let is_calculation = variables(left).union(&variables(right)).all(|name| *name == "i");
                Judgement { method: Some(method), is_calculation, is_sure, ..verdict.into() }
            }
            Ok((Tried::Fails(failure), premises)) => self.conclude(resolved, failure, &premises),
            Err(error) => Reason::from(error).into(),
        }
    }

    /// The letter of the indices of a recurrence's terms, as n is in `a_n = 2^n − 1`.
    fn recurrence_index(&self) -> Option<&'a str> {
        self.link.parts().find_map(|part| match &part.kind {
            ExprKind::Indexed { stem, index, .. }
                if matches!(
                    self.knowledge.scope.meaning(&format!("{stem}_")),
                    Some(Meaning::Recurrence { .. })
                ) =>
            {
                index.symbols().first().copied()
            }
            _ => None,
        })
    }

    /// A recurrence has terms only at whole indices, so a formula for them is tried at the first few.
    fn term_by_term(&self, index: &str) -> Judgement {
        let (mut held, mut last) = (0, Reason::UnknownFunction.into());
        for resolved in (2..2 + TERMS_TRIED)
            .filter_map(|place| Some((place, self.resolve(true, Some((index, place))).ok()?)))
        {
            last = self.judge_resolved(&resolved.1);
            match &mut last.verdict {
                Verdict::Doubtful(message) | Verdict::False(message) => {
                    *message =
                        bilingual!("{message}, at {index} = {}", "{message:#}, en {index} = {}", resolved.0);
                    return last;
                }
                Verdict::Proved | Verdict::Tested => held += 1,
                _ => return last,
            }
        }
        let method = last.method.map(|method| Method { samples: held, ..method });
        if held * 2 > TERMS_TRIED as usize {
            Judgement { method, ..Verdict::Tested.into() }
        } else {
            Reason::UnknownFunction.into()
        }
    }

    /// Tries the link with the page's functions, and then with its values too. It gives `None` if they add nothing.
    pub fn judge(&self) -> Option<Judgement> {
        if let Some(index) = self.recurrence_index() {
            return Some(self.term_by_term(index));
        }
        let is_elementary = self.link.sides().iter().all(|side| side.is_elementary())
            && !has_conjugates(self.link)
            && !self.link.parts().any(Expr::has_kink)
            && !self.link.symbols().iter().any(|name| *name == "I" || is_vector(name));
        let (mut judgements, mut tried) = (Vec::new(), Vec::new());
        for uses_values in [false, true] {
            let resolved = match self.resolve(uses_values, None) {
                Ok(resolved) => resolved,
                Err(error) => {
                    judgements.push(Judgement::from(Reason::from(error)));
                    continue;
                }
            };
            let uses_nothing = resolved.used.iter().all(Vec::is_empty);
            let adds_nothing = is_elementary
                && uses_nothing
                && !self.place.follows_antiderivative
                && self.condition_sets(&resolved).iter().all(Vec::is_empty);
            if adds_nothing || tried.contains(&resolved.used) {
                continue;
            }
            let judgement = self.judge_resolved(&resolved);
            if judgement.verdict.holds() {
                return Some(judgement);
            }
            judgements.push(judgement);
            tried.push(resolved.used);
        }
        // Of two failures, the one that needs fewer premises is the surer.
        let failure = judgements.iter().position(|judgement| judgement.verdict.fails());
        failure.map(|at| judgements.swap_remove(at)).or(judgements.pop())
    }
}

/// Whether a tree is a derivative with no point to take it at, whose variable is free even if its value is constant.
fn is_of_a_variable(tree: &Expr) -> bool {
    let is_derivative = tree.has(|part| matches!(part, ExprKind::Derivative { .. } | ExprKind::Prime { .. }));
    is_derivative && !tree.has(|part| matches!(part, ExprKind::Evaluation { .. }))
}
