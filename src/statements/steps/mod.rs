//! Follows a worked solution: each step against the one before, and an answer against its question.
//!
//! `lead` tells how a condition is joined to the last, `compare` what becomes of the solutions, and `verdict` how loud that
//! is. `phrases` finds the answers that have no `=`.

mod compare;
mod lead;
pub mod phrases;
pub mod step;
mod verdict;

use std::ops::Range;

use compare::{Change, Comparison};
use lead::Joint;
pub use lead::Lead;
use step::Step;

use super::method::{Method, Technique};
use super::read::cues::{Cue, Setting};
use super::scope::outline::Request;
use super::scope::{Position, Scope};
use super::verdict::Judgement;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;

/// So many conditions may go together in a step, and so many questions are remembered.
const MAX_MEMBERS: usize = 12;
const MAX_QUESTIONS: usize = 30;

/// The conditions that make one step: the rows of a system, or a list of roots.
#[derive(Clone)]
struct Group {
    members: Vec<Step>,
    are_alternatives: bool,
    is_system: bool,
}

impl Group {
    fn of(step: Step) -> Group {
        Group { members: vec![step], are_alternatives: false, is_system: false }
    }

    fn whole(&self) -> Step {
        Step::of_all(&self.members, if self.are_alternatives { Function::Or } else { Function::And })
    }

    fn last(&self) -> &Step {
        &self.members[self.members.len() - 1]
    }

    fn has_unknown(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.unknowns().contains(name))
    }
}

/// An equation that the page has posed.
struct Question {
    group: Group,
    frame: usize,
    /// Whether the page says to solve it, and does not only name it.
    is_asked: bool,
}

/// The step that is being read, and how it stands to what came before.
struct Current {
    group: Group,
    joint: Joint,
    before: Option<Group>,
    /// If the step before is wrong, the one before that.
    last_sound: Option<Step>,
    /// It is `None` for a first step.
    change: Option<Change>,
    /// Whether it is an answer to the page's question, whatever step comes before it.
    answers_question: bool,
    /// Whether some step up to the one before has held, and whether one has failed.
    has_held: bool,
    has_failed: bool,
    is_question: bool,
    /// Whether it is the question of the solution that has just started.
    starts_solution: bool,
}

/// What is known of a condition besides its tree.
pub struct Circumstances<'a> {
    pub setting: &'a Setting,
    pub scope: &'a Scope,
    pub is_boxed: bool,
    /// Whether its display goes on to a row that is solved.
    pub ends_solved: bool,
}

#[derive(Default)]
pub struct Work {
    pub lead: Lead,
    current: Option<Current>,
    questions: Vec<Question>,
    position: Position,
    /// Whether this frame has said «resuelve».
    is_asked_here: bool,
    /// The verdicts on the steps of this passage, by their links. A later one for a link takes the place of an earlier.
    pub verdicts: Vec<(Range<usize>, Judgement)>,
}

impl Work {
    /// Ends a passage, whose links later verdicts cannot reach.
    pub fn end_passage(&mut self) {
        let groups =
            self.current.iter_mut().flat_map(|current| current.before.iter_mut().chain([&mut current.group]));
        let groups = groups.chain(self.questions.iter_mut().map(|question| &mut question.group));
        groups.flat_map(|group| &mut group.members).for_each(|member| member.link = 0..0);
    }

    /// Starts afresh in another exercise or item. A solution starts from its question.
    pub fn follow(&mut self, scope: &Scope) {
        if std::mem::take(&mut self.lead.asks) {
            self.is_asked_here = true;
            self.lead.mark_request();
        }
        let position = scope.position();
        if std::mem::replace(&mut self.position, position) == position {
            return;
        }
        let mut own =
            self.questions.iter().filter(|question| question.frame == position.frame && question.is_asked);
        let only = own.next().filter(|_| own.next().is_none() && position.is_in_solution);
        self.current =
            only.map(|question| Current { starts_solution: true, ..Current::first(question.group.clone()) });
        (self.lead, self.is_asked_here) = (Lead::default(), false);
    }

    /// Whether a condition goes together with the step that is being read, and if so, whether as an alternative.
    fn joins(current: &Current, step: &Step, joint: Joint, leads_on: bool) -> Option<bool> {
        let (group, last) = (&current.group, current.group.last());
        let is_complete = current.change == Some(Change::None);
        let has_one_unknown = step.unknowns().len() == 1
            && group.members.iter().all(|member| member.unknowns() == step.unknowns());
        let is_root = has_one_unknown && step.has_equality() && last.has_equality();
        let are_solved = step.is_solved() && last.is_solved();
        let lacks_roots = match current.change {
            Some(Change::Differs { .. }) => are_solved,
            _ => current.change == Some(Change::Loses),
        };
        match joint {
            _ if group.members.len() == MAX_MEMBERS || (last.link.is_empty() && current.change.is_none()) => {
                None
            }
            Joint::Or
                if !has_one_unknown && step.unknowns() != last.unknowns() && group.members.len() > 1 =>
            {
                None
            }
            Joint::Or => Some(true),
            Joint::Beside | Joint::Row if is_complete && leads_on => None,
            Joint::Beside if is_root => (are_solved || lacks_roots).then_some(true),
            Joint::Row if is_root => (group.is_system
                || (lacks_roots && (are_solved || current.joint != Joint::Row)))
                .then_some(true),
            Joint::Row if has_one_unknown && !group.is_system => None,
            // In `x = 1, y = 2, x = 3` a second solution starts.
            Joint::Beside | Joint::Row
                if step.is_solved()
                    && step.has_equality()
                    && group.members.iter().any(|member| {
                        member.is_solved() && member.has_equality() && member.unknowns() == step.unknowns()
                    }) =>
            {
                None
            }
            Joint::Beside | Joint::Row if !group.are_alternatives => Some(false),
            _ => None,
        }
    }

    /// The best that an answer makes of the questions that it may be for.
    fn against_questions(&self, answer: &Step, scope: &Scope) -> Option<(Comparison, Step)> {
        let visible = self.questions.iter().rev().filter(|question| scope.is_within(question.frame));
        let open = visible.map(|question| question.group.whole()).filter(|question| {
            question.unknowns() == answer.unknowns() && question.has_equality() == answer.has_equality()
        });
        let compared = open.take(4).map(|question| (compare::steps(&question, answer), question));
        compared.reduce(|best, other| {
            if other.0.change < best.0.change && other.0.change <= Change::Loses { other } else { best }
        })
    }

    /// Judges the step that is being read, as far as it goes yet.
    fn judge(&mut self, around: &Circumstances) {
        let Some(mut current) = self.current.take() else { return };
        let after = current.group.whole();
        let mut found = current.before.as_ref().map(|group| {
            let before = group.whole();
            match compare::steps(&before, &after) {
                // In `y = 1, 2x = 4 ⇒ x = 2` the arrow starts at the last of a list.
                found if found.change >= Change::Unknown && group.members.len() > 1 => {
                    (compare::steps(group.last(), &after), group.last().clone())
                }
                found => (found, before),
            }
        });
        // One wrong line differs from both its neighbours, and is reported once.
        if let (Some((Comparison { change: Change::Differs { .. }, .. }, _)), Some(sound)) =
            (&found, &current.last_sound)
            && let mended @ Comparison { change: Change::None | Change::Gains | Change::Loses, .. } =
                compare::steps(sound, &after)
        {
            found = Some((mended, sound.clone()));
        }
        let mut joint = current.joint;
        let is_unmatched = found.as_ref().is_none_or(|found| found.0.change >= Change::Unknown);
        if (current.answers_question || (is_unmatched && after.is_solved()))
            && let Some(answered) = self.against_questions(&after, around.scope)
            && (joint == Joint::Answer || answered.0.change == Change::None)
            && (!current.has_failed || is_unmatched)
        {
            (found, joint) = (Some(answered), Joint::Answer);
        } else if joint == Joint::Answer && current.answers_question {
            joint = Joint::Loose;
        }
        // Rows that do not narrow an equation down are a list of equations.
        let is_simpler = found.as_ref().is_some_and(|(_, before)| after.size() < before.size())
            && around.scope.request().is_none();
        let is_list = joint == Joint::Row
            && !current.has_held
            && !around.ends_solved
            && !after.is_solved()
            && !is_simpler;
        if is_list {
            joint = Joint::Loose;
        }
        let found =
            found.filter(|(found, before)| verdict::is_step(found, before, &after, joint, current.has_held));
        current.change = found.as_ref().map(|found| found.0.change.clone());
        match found {
            Some((found, before)) => self.record(&current, verdict::of(&found, &before, joint), &before),
            None if is_list || current.group.is_system || current.group.members.len() > 1 => {
                let groups =
                    current.before.iter().filter(|_| is_list && !current.has_failed).chain([&current.group]);
                let equations = groups.flat_map(|group| &group.members).filter(|member| !member.is_solved());
                self.verdicts.extend(equations.map(|member| (member.link.clone(), Reason::Condition.into())));
            }
            None => {}
        }
        self.current = Some(current);
    }

    /// Gives a verdict to each member of a step, and to those of the step before if that was the first.
    fn record(&mut self, current: &Current, judgement: Judgement, before: &Step) {
        let members = &current.group.members;
        // Of several roots, the one to point at is the first that is none.
        let is_wrong =
            |member: &Step| matches!(compare::steps(before, member).change, Change::Differs { .. });
        let blamed = (judgement.verdict.fails() && members.len() > 1)
            .then(|| members.iter().position(is_wrong))
            .flatten();
        for (at, member) in members.iter().enumerate() {
            let is_spared = judgement.verdict.fails() && at != blamed.unwrap_or(members.len() - 1);
            self.verdicts.push((
                member.link.clone(),
                if is_spared { Reason::Doubtful.into() } else { judgement.clone() },
            ));
        }
        if !current.has_held && !current.has_failed {
            let start = match judgement.verdict.holds() {
                true => Judgement::tested(Method::of(Technique::FirstStep)),
                false => Reason::Condition.into(),
            };
            let first = current.before.iter().flat_map(|group| &group.members);
            self.verdicts.extend(first.map(|member| (member.link.clone(), start.clone())));
        }
    }

    /// Remembers the step that is being read as one that a later answer may be for.
    fn pose(&mut self, is_extended: bool, scope: &Scope) {
        let Some(current) = self.current.as_ref().filter(|current| current.is_question) else { return };
        if is_extended || self.questions.len() == MAX_QUESTIONS {
            self.questions.remove(if is_extended { self.questions.len() - 1 } else { 0 });
        }
        let is_asked = self.is_asked(scope);
        self.questions.push(Question { group: current.group.clone(), frame: self.position.frame, is_asked });
    }

    /// Takes the next condition of the page.
    pub fn take(&mut self, mut step: Step, around: &Circumstances) {
        let Circumstances { setting, scope, .. } = *around;
        self.follow(scope);
        if setting.is_stipulated
            && !self.lead.supposes()
            && !setting.leads_on
            && !step.has_equality()
            && step.is_solved()
        {
            return self.lead.skip_side_condition();
        }
        let groups = self.current.iter().flat_map(|current| current.before.iter().chain([&current.group]));
        let groups = Vec::from_iter(groups.chain(self.questions.last().map(|question| &question.group)));
        step.drop_subscript(|name| groups.iter().any(|group| group.has_unknown(name)));
        step.is_sure &= setting.cue != Cue::Denial && !scope.may_be_modular();
        let lead = std::mem::take(&mut self.lead);
        let mut joint = lead.joint(step.is_solved());
        if let Some(current) = &mut self.current
            && let Some(are_alternatives) =
                Work::joins(current, &step, joint, setting.leads_on).filter(|_| !lead.has_brace)
        {
            current.group.members.push(step);
            current.group.are_alternatives = are_alternatives;
            self.judge(around);
            return self.pose(true, scope);
        }
        let previous = self.current.take();
        if step.is_solved() && around.is_boxed {
            joint = Joint::Answer;
        } else if let Some(previous) = &previous {
            joint = previous.joint_to(&step, joint, &lead, setting.leads_on);
        }
        let is_asked = self.is_asked(scope) && (setting.cue == Cue::Equation || scope.request().is_some());
        let is_new = !matches!(joint, Joint::Implies | Joint::Equivalent | Joint::Answer)
            && (joint != Joint::Row || previous.is_none());
        let mut current = Current {
            joint,
            answers_question: joint == Joint::Answer && (!lead.is_of_last_equation() || around.is_boxed),
            is_question: (lead.names_equation || is_asked)
                && is_new
                && !step.is_solved()
                && !self.position.is_in_solution,
            ..Current::first(Group { is_system: lead.has_brace, ..Group::of(step) })
        };
        if let Some(previous) = previous.filter(|_| joint != Joint::None) {
            let is_reached = previous.change.is_some();
            current.has_held = is_reached && (previous.has_held || previous.change <= Some(Change::Loses));
            current.has_failed = is_reached
                && (previous.has_failed || matches!(previous.change, Some(Change::Differs { .. })));
            let is_wrong = matches!(previous.change, Some(Change::Differs { .. }));
            current.last_sound = previous.before.filter(|_| is_wrong).map(|group| group.whole());
            current.before = Some(previous.group);
        }
        self.current = Some(current);
        self.judge(around);
        self.pose(false, scope);
    }

    fn is_asked(&self, scope: &Scope) -> bool {
        self.is_asked_here || scope.request() == Some(Request::Solve)
    }

    /// Whether the solution of a question has started, and has said nothing yet.
    pub fn awaits_answer(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.starts_solution)
    }

    /// Takes the equation that «las raíces de x² − 1» speaks of.
    pub fn take_subject(&mut self, step: Step, scope: &Scope) {
        self.follow(scope);
        self.current = Some(Current::first(Group::of(step)));
        self.lead = Lead::of_answer();
    }

    /// The only unknown of the equation that an answer with no letter may be for.
    /// It also says whether that is an equality. A value that `is_alone` in its passage answers only if it is the whole solution.
    pub fn unknown(&self, is_alone: bool, scope: &Scope) -> Option<(String, bool)> {
        let last =
            self.current.as_ref().map(|current| &current.group).filter(|_| self.lead.is_of_last_equation());
        if is_alone && !self.awaits_answer() {
            return None;
        }
        let asked = self.questions.iter().rev().find(|question| scope.is_within(question.frame));
        let step = last.or(asked.map(|question| &question.group))?.whole();
        let [only] = Vec::from_iter(step.unknowns())[..] else { return None };
        Some((only.into(), step.has_equality()))
    }
}

impl Current {
    fn first(group: Group) -> Current {
        Current {
            group,
            joint: Joint::None,
            before: None,
            last_sound: None,
            change: None,
            answers_question: false,
            has_held: false,
            has_failed: false,
            is_question: false,
            starts_solution: false,
        }
    }

    /// How the next step is joined to this one, given what the words between them say.
    fn joint_to(&self, next: &Step, joint: Joint, lead: &Lead, leads_on: bool) -> Joint {
        let is_solved = self.group.last().is_solved();
        match joint {
            _ if next.is_solved() && self.is_question && lead.is_copula() => Joint::Answer,
            _ if self.starts_solution && lead.is_plain() && next.is_solved() => Joint::Answer,
            _ if self.starts_solution && lead.is_plain() => Joint::Implies,
            // In «es decir, 2x = 4 y x = 2» the list goes on with the steps.
            Joint::Beside if self.change.is_some() && !is_solved && !leads_on => Joint::Implies,
            // After a result, «luego» starts something new.
            Joint::Implies if !lead.has_arrow() && is_solved && !next.is_solved() => Joint::Loose,
            Joint::Row if lead.has_brace || (is_solved && !next.is_solved()) => Joint::Loose,
            Joint::Beside | Joint::Or => Joint::Loose,
            joint => joint,
        }
    }
}
