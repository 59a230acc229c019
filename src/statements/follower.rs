//! Hands the conditions of one passage, and the words between them, to the worked solution that the page is in.

use std::collections::BTreeMap;
use std::ops::Range;

use super::SettingsAt;
use super::judge::Knowledge;
use super::method::Technique;
use super::read::points::GraphPoint;
use super::read::runs::Run;
use super::rows::RowStep;
use super::steps::phrases::{Content, Phrase};
use super::steps::step::Step;
use super::steps::{Circumstances, Work};
use super::text::Text;
use super::verdict::{Constraint, Judgement, Statement, Verdict};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::Token;
use crate::passages::{Ranges, Role};

/// What a passage says, in order.
pub enum Item<'a> {
    Run(Run),
    Phrase(Phrase),
    Rows(RowStep<'a>),
    Point(GraphPoint<'a>),
}

impl Item<'_> {
    pub fn range(&self) -> Range<usize> {
        match self {
            Item::Run(run) => run.range(),
            Item::Phrase(phrase) => phrase.range.clone(),
            Item::Rows(step) => step.range.clone(),
            Item::Point(point) => point.range(),
        }
    }
}

pub struct Follower<'a> {
    text: &'a Text<'a>,
    /// The tokens that have not been handed over, and where the last that was ends.
    rest: &'a [Token],
    done: usize,
    boxes: Ranges<()>,
    /// Where each run starts that begins with a lone letter, as `x = 2` does.
    solved: Vec<usize>,
    /// The answers that are no statements unless they get a verdict.
    phrases: Vec<Range<usize>>,
}

impl<'a> Follower<'a> {
    pub fn new(text: &'a Text, tokens: &'a [Token], items: &[Item]) -> Follower<'a> {
        let spans = text.passage.iter().flat_map(|passage| &passage.spans);
        let boxes =
            spans.filter(|span| matches!(span.role, Role::Boxed)).map(|span| (span.range.clone(), ()));
        let solved = items.iter().filter_map(|item| match item {
            Item::Run(Run { tokens, .. })
                if tokens[0].letter().is_some() && tokens.get(1)?.relation().is_some() =>
            {
                Some(tokens[0].range.start)
            }
            _ => None,
        });
        Follower {
            text,
            rest: tokens,
            done: 0,
            boxes: Ranges::new(boxes),
            solved: solved.collect(),
            phrases: Vec::new(),
        }
    }

    /// Hands over the words and signs before an offset.
    pub fn read_to(&mut self, end: usize, work: &mut Work) {
        while let Some(token) = self.rest.first().filter(|token| token.range.start < end) {
            if token.range.start >= self.done {
                work.lead.read(token, &self.text.masked);
            }
            self.rest = &self.rest[1..];
        }
        let passage = self.text.passage;
        let formula = passage.and_then(|passage| passage.formula_at(&(end..end + 1)));
        if formula.is_some_and(|formula| {
            formula.tree.place.start >= self.done
                && self.text.masked[formula.tree.place.start..].starts_with('\n')
        }) {
            work.lead.start_row();
        }
    }

    /// A display often ends its sentence with no full stop.
    fn rest_of_sentence(&self, range: &Range<usize>, knowledge: &Knowledge) -> &str {
        let rest = self.text.masked.get(range.end..knowledge.setting.sentence.end).unwrap_or_default();
        let mut lines = rest.match_indices('\n').map(|(at, _)| at);
        &rest[..lines
            .find(|at| rest[*at..].trim_start().starts_with(char::is_uppercase))
            .unwrap_or(rest.len())]
    }

    fn step(
        &self,
        constraint: &Constraint,
        range: &Range<usize>,
        link: Range<usize>,
        knowledge: &Knowledge,
    ) -> Option<Step> {
        let mut step = Step::new(constraint, link, self.text.excerpt(range)?, knowledge)?;
        // What is rejected at once, as in «x = −1, que no vale», is not given as a solution.
        let rest = self.rest_of_sentence(range, knowledge);
        step.is_sure &=
            ![" no ", "descart", "absurd", "contradic", "imposible"].iter().any(|word| rest.contains(word));
        Some(step)
    }

    fn hand_over(&mut self, step: Step, range: &Range<usize>, knowledge: &Knowledge, work: &mut Work) {
        self.read_to(range.start, work);
        let next_solved = self.solved.get(self.solved.partition_point(|start| *start < range.start));
        let formula = self.text.passage.and_then(|passage| passage.formula_at(range));
        let is_near = |start: &usize| {
            formula.is_some_and(|formula| *start < formula.tree.place.end)
                || self.text.has_only_displays(&(range.start..*start))
        };
        let (ends_solved, is_boxed) =
            (next_solved.is_some_and(is_near), self.boxes.overlapping(range).is_some());
        let ends_sentence = !self.rest_of_sentence(range, knowledge).contains(char::is_alphanumeric);
        let Knowledge { setting, scope, .. } = *knowledge;
        work.take(step, &Circumstances { setting, scope, is_boxed, ends_solved, ends_sentence });
        self.done = range.end;
    }

    pub fn take(&mut self, statement: &Statement, knowledge: &Knowledge, work: &mut Work) {
        let Some(constraint) = &statement.constraint else { return };
        let link = statement.links[constraint.link].range.clone();
        if let Some(step) = self.step(constraint, &statement.range, link, knowledge) {
            self.hand_over(step, &statement.range, knowledge, work);
        }
    }

    pub fn take_phrase(
        &mut self,
        Phrase { range, content, is_alone }: &Phrase,
        knowledge: &Knowledge,
        work: &mut Work,
    ) {
        self.read_to(range.start, work);
        let Some(constraint) =
            content.constraint(work.unknown(*is_alone, knowledge.scope), knowledge.scope, &self.text.masked)
        else {
            return;
        };
        let place = match content {
            Content::Subject(subject) => subject.span.start.min(range.end - 1)..range.end,
            Content::CriticalPoints => range.end - 1..range.end,
            _ => range.clone(),
        };
        match (self.step(&constraint, &place, range.clone(), knowledge), content) {
            (Some(step), Content::Subject(_)) => work.take_subject(step, knowledge.scope),
            (Some(mut step), Content::CriticalPoints) => {
                // A point where the derivative does not exist may be called critical too.
                step.is_sure &= step.is_smooth();
                let function =
                    knowledge.scope.only_function().and_then(|(name, _)| knowledge.scope.binding(name));
                step.origin = function.map_or(step.origin, |(binding, _)| binding.origin.clone());
                work.take_subject(step, knowledge.scope);
            }
            (Some(step), _) => {
                self.phrases.push(range.clone());
                self.hand_over(step, range, knowledge, work);
            }
            (None, _) => {}
        }
    }

    /// Gives the statements the verdicts that they have as steps.
    pub fn finish(mut self, statements: &mut Vec<Statement>, work: &mut Work, settings_at: SettingsAt) {
        self.read_to(self.text.masked.len(), work);
        let mut verdicts = BTreeMap::from_iter(
            work.end_passage()
                .into_iter()
                .filter(|(link, _)| !link.is_empty())
                .map(|(link, judgement)| (link.start, judgement)),
        );
        let formula_of =
            |at: usize| self.text.passage?.formula_at(&(at..at + 1)).map(|formula| formula.attributes_at);
        // A first step counts as checked only in the formula of the step that it leads to.
        let starts =
            Vec::from_iter(verdicts.iter().filter(|(_, found)| is_first_step(found)).map(|(at, _)| *at));
        for at in starts {
            let next = verdicts.range(at..).find(|(_, found)| !is_first_step(found));
            if next.is_none_or(|(next, _)| formula_of(*next) != formula_of(at)) {
                verdicts.insert(at, Reason::Condition.into());
            }
        }
        for range in self.phrases {
            if verdicts.get(&range.start).is_some_and(|found| {
                !is_first_step(found) && found.verdict.reason() != Some(Reason::Condition)
            }) {
                let constraint = Some(Constraint { link: 0, readings: Vec::new(), tolerance: 0.0 });
                statements.push(Statement {
                    constraint,
                    ..Statement::of_one_link(range, Verdict::Unchecked(Reason::Words))
                });
            }
        }
        for statement in statements {
            let Some(at) = statement.constraint.take().map(|constraint| constraint.link) else { continue };
            let Some(as_step) = verdicts.remove(&statement.links[at].range.start) else { continue };
            let is_quoted = settings_at(&statement.range).iter().any(|page| page.is_quoted);
            if !is_quoted || as_step.verdict.fails() {
                judge_as_step(statement, at, as_step);
            }
        }
    }
}

fn is_first_step(judgement: &Judgement) -> bool {
    judgement.method.is_some_and(|method| method.technique == Technique::FirstStep)
}

/// Gives a link its verdict as a step, unless it has a firmer one from the values of its letters.
fn judge_as_step(statement: &mut Statement, at: usize, as_step: Judgement) {
    let own = &statement.links[at];
    let is_defined = own.verdict.reason() == Some(Reason::Definition)
        && as_step.verdict.reason() == Some(Reason::Condition);
    // An inequality that holds wherever its neighbour does may still lose solutions, or gain them.
    let leans_on_neighbour = own.method.is_some_and(|method| method.uses_conditions)
        && matches!(as_step.verdict.reason(), None | Some(Reason::LosesSolutions | Reason::GainsSolutions));
    if (own.verdict.holds() && !leans_on_neighbour)
        || is_defined
        || (!own.premises.is_empty() && own.verdict.fails() && !as_step.verdict.holds())
    {
        return;
    }
    if as_step.verdict.holds() && !is_first_step(&as_step) {
        statement.checked.push(statement.range.start..own.range.end);
        statement.result.get_or_insert(own.range.clone());
    }
    statement.links[at] = Judgement { range: own.range.clone(), ..as_step };
}
