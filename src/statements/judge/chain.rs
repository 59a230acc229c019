//! The verdicts on the links of one chain.

use super::informed::Place;
use super::trial::antiderivative_variable;
use super::{Knowledge, copy, link, unknowns};
use crate::maths::eval::CONSTANTS;
use crate::maths::eval::resolve::Meaning;
use crate::maths::number::budget::Budget;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{Kind, Token};
use crate::maths::syntax::tree::ExprKind;
use crate::passages::Annotation;
use crate::statements::purpose;
use crate::statements::read::chain::Chain;
use crate::statements::read::cues::Cue;
use crate::statements::read::runs::Run;
use crate::statements::read::side::Side;
use crate::statements::scope::definition;
use crate::statements::verdict::{Judgement, Statement, Verdict};

/// A side that its neighbour does not confirm is compared with at most so many earlier ones.
const MAX_BRIDGES: usize = 6;

/// An identity may start or end in a name for its value: `f(x) = (x + 1)² = x² + 2x + 1`. Its other links must be tested.
fn demand_tests(links: &mut [Judgement], sides: &[&[Token]]) {
    let is_name = |side: &[Token]| {
        matches!(
            side,
            [Token { kind: Kind::Letter(_) | Kind::Indexed { .. }, .. }]
                | [Token { kind: Kind::Callee(_) | Kind::Opaque(Reason::UnknownFunction), .. }, ..]
        ) && !side.iter().any(|token| token.is_infix())
    };
    let has_tested = links.iter().any(|link| link.verdict.holds());
    let last = links.len() - 1;
    for (at, link) in links.iter_mut().enumerate() {
        let gives_name = last > 0
            && ((at == 0 && is_name(sides[0])) || (at == last && has_tested && is_name(sides[last + 1])));
        match link.verdict {
            _ if gives_name && !link.verdict.holds() => link.verdict = Verdict::Unchecked(Reason::Definition),
            Verdict::Unchecked(reason) => link.verdict = Verdict::Untestable(reason),
            _ => {}
        }
    }
}

struct Judge<'a> {
    chain: &'a Chain<'a>,
    knowledge: &'a Knowledge<'a>,
    /// Whether its first side is a name that it defines.
    defines: bool,
    integration_variables: Vec<&'a str>,
    /// The first side that has an indefinite integral.
    first_antiderivative: Option<usize>,
    budget: &'a Budget,
}

impl Judge<'_> {
    fn side_is(&self, at: usize, is_wanted: impl Fn(&Side) -> bool) -> bool {
        self.chain.sides[at].as_ref().is_ok_and(is_wanted)
    }

    /// Whether a link is one of several equalities, and not the one among them that may be an equation:
    /// the last of `f′(x) = 2x − 2 = 0`, or the first of `⇒ y − 1 = 2y/2y² = 1/y`.
    fn is_worked_out(&self, left: usize, right: usize) -> bool {
        let (setting, relations) = (self.knowledge.setting, &self.chain.relations);
        let last = relations.len();
        if last < 2
            || !relations
                .iter()
                .all(|(relation, _)| matches!(relation, Relation::Equal | Relation::Approximate))
        {
            return false;
        }
        let is_posed = setting.leads_on || setting.cue == Cue::Equation;
        let ends_in_value = self.side_is(last, |side| side.is_result());
        let ends_in_equation = ends_in_value
            || (last == 2 && (setting.leads_on || self.side_is(last, |side| side.symbols().len() == 1)));
        let starts_in_equation =
            !ends_in_value && self.side_is(0, |side| side.is_elementary() && side.tree().is_compound());
        !(right == last && is_posed && ends_in_equation)
            && !(left == 0 && (is_posed || setting.cue == Cue::Solution) && starts_in_equation)
    }

    fn link(&self, left: usize, relation: Relation, right: usize) -> Judgement {
        let place = Place {
            defines: self.defines && left == 0,
            follows_antiderivative: self.first_antiderivative.is_some_and(|first| first < left),
            has_neighbours: self.chain.relations.len() > 1,
            is_in_chain: self.is_worked_out(left, right),
            integration_variables: &self.integration_variables,
        };
        let link = match self.chain.link(left, relation, right) {
            Ok(link) => link,
            Err(reason) => return reason.into(),
        };
        let (judgement, Knowledge { setting, scope, .. }) =
            (link::judge(&link, self.knowledge, place, self.budget), self.knowledge);
        match judgement.verdict {
            Verdict::Unchecked(reason) if place.defines || reason == Reason::Definition => {
                purpose::reason_not_tried(&link, place.defines, setting, scope).into()
            }
            _ => judgement,
        }
    }

    /// Compares a side with earlier ones, over those that say nothing: in `3 + 4 = y = 8` no link is false, and the chain is.
    /// The same serves for `0/0` between two limits, and for the steps of a change of variable.
    fn bridge(&self, right: usize) -> Option<(usize, Judgement)> {
        let is_number = |at: usize| self.side_is(at, |side| side.symbols().is_empty());
        let is_calculus = |at: usize| self.side_is(at, |side| !side.is_elementary());
        let mut relation = self.chain.relations[right - 1].0;
        for left in (0..right - 1).rev().take(MAX_BRIDGES) {
            relation = self.chain.relations[left].0.followed_by(relation)?;
            let are_numbers = is_number(left) && is_number(right);
            // The determinant with i, j and k that gives a cross product is not read.
            let is_cross = self.side_is(left, |side| side.tree().function() == Some(Function::Cross));
            if are_numbers
                || (is_cross && is_number(right))
                || (is_calculus(left) && self.chain.sides[right].is_ok())
            {
                let judgement = self.link(left, relation, right);
                // Two things that are near a third have no precision to keep.
                if judgement.verdict.holds()
                    || (judgement.verdict.fails() && relation != Relation::Approximate)
                {
                    return Some((left, judgement));
                } else if are_numbers && !is_calculus(left) {
                    return None;
                }
            }
        }
        None
    }

    fn statement(&self, run: &Run) -> Statement {
        let (chain, mut statement) = (self.chain, Statement { range: run.range(), ..Statement::default() });
        for (left, &(relation, _)) in chain.relations.iter().enumerate() {
            let right = left + 1;
            let mut judgement = self.link(left, relation, right);
            let mut agrees_with = (judgement.is_calculation && judgement.verdict.holds()).then_some(left);
            if matches!(judgement.verdict, Verdict::Unchecked(_))
                && let Some((earlier, bridge)) = self.bridge(right)
            {
                agrees_with = (bridge.is_calculation && bridge.verdict.holds()).then_some(earlier);
                if bridge.verdict.fails() {
                    judgement = bridge;
                }
            }
            if let Some(other) = agrees_with {
                if matches!(relation, Relation::Equal | Relation::Approximate) {
                    statement.result = chain.sides[right].as_ref().ok().map(Side::range);
                }
                statement
                    .checked
                    .extend([other, right].iter().flat_map(|&at| &chain.sides[at]).map(Side::range));
                statement
                    .checked
                    .extend(chain.modulus.iter().flatten().filter_map(|modulus| modulus.range.clone()));
            }
            statement.links.push(Judgement { range: chain.range_of_link(left), ..judgement });
        }
        if chain.context.annotation == Annotation::Identity && !statement.links.is_empty() {
            demand_tests(&mut statement.links, &chain.written);
        }
        statement.constraint = unknowns::of(chain, &statement.links);
        statement
    }
}

pub fn judge(run: &Run, chain: &Chain, knowledge: &Knowledge, budget: &Budget) -> Statement {
    let shaped = definition::of(chain);
    let miscopy = shaped.as_ref().and_then(|found| copy::judge(found, knowledge));
    let restates =
        shaped.as_ref().is_some_and(|found| purpose::restates(found, knowledge.scope, knowledge.setting));
    // If a known function is given again and differs, as in other coordinates, neither formula is trusted afterwards.
    let definition = shaped.filter(|found| {
        !restates || matches!(knowledge.scope.meaning(&found.name), Some(Meaning::Function(_)))
    });
    let trees = || chain.sides.iter().flatten().map(Side::tree);
    let integration_variables = trees().flat_map(|tree| tree.parts()).filter_map(|part| match &part.kind {
        ExprKind::Integral { variable, .. } => Some(variable.as_str()),
        _ => None,
    });
    let has_antiderivative = |side: &Result<Side, Reason>| {
        side.as_ref().is_ok_and(|side| antiderivative_variable(side.tree()).is_some())
    };
    let judge = Judge {
        chain,
        knowledge,
        defines: definition.is_some() && !restates,
        integration_variables: integration_variables.collect(),
        first_antiderivative: chain.sides.iter().position(has_antiderivative),
        budget,
    };
    let symbols = trees().skip(usize::from(judge.defines)).flat_map(|tree| tree.symbols());
    // A formula such as `A = πr²` does not make r an unknown: its value may come next.
    let is_formula = definition.as_ref().is_some_and(|found| matches!(found.meaning, Meaning::Value(_)));
    let variables = symbols
        .filter(|name| !CONSTANTS.contains(name) && (!is_formula || name.starts_with(['x', 'y', 't'])))
        .map(Into::into)
        .collect();
    let mut statement = Statement { definition, variables, ..judge.statement(run) };
    if let (Some(doubt), Some(first)) = (miscopy, statement.links.first_mut())
        && matches!(first.verdict, Verdict::Unchecked(_))
    {
        *first = Judgement { range: first.range.clone(), ..doubt };
    }
    statement
}
