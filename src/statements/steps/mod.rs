//! Follows a worked solution: each step against the one before, and an answer against its question.
//!
//! `lead` tells how a condition is joined to the last, `current` what it is to be held to, `compare` what becomes of the
//! solutions, and `verdict` how loud that is. `phrases` finds the answers that have no `=`.

mod compare;
mod current;
mod group;
mod lead;
pub mod phrases;
mod questions;
pub mod step;
mod verdict;

pub use current::Circumstances;
use current::{Current, Verdicts};
use group::Group;
use lead::{Joint, Lead};
use questions::{Question, Questions};
use step::Step;

use super::read::cues::Cue;
use super::scope::outline::Request;
use super::scope::{Position, Scope};

#[derive(Default)]
pub struct Work {
    pub lead: Lead,
    current: Option<Current>,
    questions: Questions,
    position: Position,
    /// Whether this frame has said «resuelve».
    is_asked_here: bool,
    /// The verdicts on the steps of this passage. A later one for a link takes the place of an earlier.
    verdicts: Verdicts,
}

impl Work {
    /// Ends a passage, and gives the verdicts on its steps.
    pub fn end_passage(&mut self) -> Verdicts {
        if let Some(current) = &mut self.current {
            current.before.iter_mut().chain([&mut current.group]).for_each(Group::forget_links);
        }
        std::mem::take(&mut self.verdicts)
    }

    /// Starts afresh in another exercise or item. A solution starts from its question.
    pub fn follow(&mut self, scope: &Scope) {
        self.is_asked_here |= self.lead.take_request();
        let position = scope.position();
        if std::mem::replace(&mut self.position, position) != position {
            let question = self.questions.only_in(position.frame).filter(|_| position.is_in_solution);
            self.current = question.map(|group| Current::of_question(group.clone()));
            (self.lead, self.is_asked_here) = (Lead::default(), false);
        }
    }

    fn is_asked(&self, scope: &Scope) -> bool {
        self.is_asked_here || scope.request() == Some(Request::Solve)
    }

    /// The step that follows the current one, or that starts something new.
    fn next(&mut self, step: Step, lead: &Lead, around: &Circumstances) -> Current {
        let Circumstances { setting, scope, is_boxed, .. } = *around;
        let (previous, said) = (self.current.take(), lead.joint(step.is_solved()));
        let joint = match &previous {
            _ if step.is_solved() && is_boxed => Joint::Answer,
            Some(previous) => previous.joint_to(&step, said, lead, setting.leads_on),
            None => said,
        };
        let is_asked = self.is_asked(scope) && (setting.cue == Cue::Equation || scope.request().is_some());
        let follows = matches!(joint, Joint::Implies | Joint::Equivalent | Joint::Answer)
            || (joint == Joint::Row && previous.is_some());
        let is_question = (lead.names_equation || is_asked)
            && !follows
            && !step.is_solved()
            && !self.position.is_in_solution;
        let mut next =
            Current::after(previous, joint, Group { is_system: lead.has_brace, ..Group::of(step) });
        next.answers_question = joint == Joint::Answer && (!lead.is_of_last_equation() || is_boxed);
        next.is_question = is_question;
        next
    }

    /// Takes the next condition of the page.
    pub fn take(&mut self, mut step: Step, around: &Circumstances) {
        let Circumstances { setting, scope, .. } = *around;
        self.follow(scope);
        let is_side_condition = setting.is_stipulated && !self.lead.supposes() && !setting.leads_on;
        if is_side_condition && step.is_solved() && !step.has_equality() {
            return self.lead.skip_side_condition();
        }
        let nearby = self.current.iter().flat_map(|current| current.before.iter().chain([&current.group]));
        let nearby = Vec::from_iter(
            nearby.chain(self.questions.visible(scope).take(1).map(|question| &question.group)),
        );
        step.drop_subscript(|name| nearby.iter().any(|group| group.has_unknown(name)));
        step.is_sure &= setting.cue != Cue::Denial && !scope.may_be_modular();

        let lead = std::mem::take(&mut self.lead);
        let taken_in = self
            .current
            .as_ref()
            .filter(|_| !lead.has_brace)
            .and_then(|current| current.takes_in(&step, lead.joint(step.is_solved()), setting.leads_on));
        let mut current =
            match taken_in.and_then(|are_alternatives| Some((self.current.take()?, are_alternatives))) {
                Some((mut current, are_alternatives)) => {
                    current.group.members.push(step);
                    current.group.are_alternatives = are_alternatives;
                    current
                }
                None => self.next(step, &lead, around),
            };
        self.verdicts.extend(current.judge(&self.questions, around));
        if current.is_question {
            let question = Question {
                group: current.group.clone(),
                frame: self.position.frame,
                is_asked: self.is_asked(scope),
            };
            if taken_in.is_some() {
                self.questions.replace_last(question)
            } else {
                self.questions.add(question)
            }
        }
        self.current = Some(current);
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

    /// The only unknown of what an answer with no letter may be for, and whether that is an equality.
    /// A value that `is_alone` in its passage answers only if it is the whole solution.
    pub fn unknown(&self, is_alone: bool, scope: &Scope) -> Option<(String, bool)> {
        if is_alone && !self.awaits_answer() {
            return None;
        }
        let question = self.questions.visible(scope).next().map(|question| &question.group);
        // After a change of variable, the values are those of the new one.
        let is_in_new_unknown = |last: &Group| {
            !last.last().is_solved()
                && question.is_some_and(|question| question.whole().unknowns() != last.whole().unknowns())
        };
        let last = self.current.as_ref().map(|current| &current.group);
        let step = last
            .filter(|last| self.lead.is_of_last_equation() || is_in_new_unknown(last))
            .or(question)?
            .whole();
        let [only] = Vec::from_iter(step.unknowns())[..] else { return None };
        Some((only.into(), step.has_equality()))
    }
}
