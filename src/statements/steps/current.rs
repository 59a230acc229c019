//! The step that is being read, and how it stands to those before it.

use std::ops::Range;

use super::compare::{self, Change, Comparison};
use super::group::{Group, MAX_MEMBERS};
use super::lead::{Joint, Lead};
use super::questions::Questions;
use super::step::Step;
use super::verdict;
use crate::maths::syntax::reason::Reason;
use crate::statements::method::{Method, Technique};
use crate::statements::read::cues::{Cue, Setting};
use crate::statements::scope::Scope;
use crate::statements::verdict::Judgement;

/// Verdicts on links, by their places.
pub type Verdicts = Vec<(Range<usize>, Judgement)>;

/// What is known of a condition besides its tree.
pub struct Circumstances<'a> {
    pub setting: &'a Setting,
    pub scope: &'a Scope,
    pub is_boxed: bool,
    /// Whether its display goes on to a row that is solved.
    pub ends_solved: bool,
    /// Whether its sentence says nothing more.
    pub ends_sentence: bool,
}

pub struct Current {
    pub group: Group,
    joint: Joint,
    pub before: Option<Group>,
    /// If the step before is wrong, the one before that.
    last_sound: Option<Step>,
    /// What became of the solutions. It is `None` for a first step.
    change: Option<Change>,
    /// Whether some step up to the one before has held, and whether one has failed.
    has_held: bool,
    has_failed: bool,
    /// Whether it is an answer to the page's question, whatever step comes before it.
    pub answers_question: bool,
    pub is_question: bool,
    /// Whether it is the question of the solution that has just started.
    pub starts_solution: bool,
}

impl Current {
    pub fn first(group: Group) -> Current {
        Current {
            group,
            joint: Joint::None,
            before: None,
            last_sound: None,
            change: None,
            has_held: false,
            has_failed: false,
            answers_question: false,
            is_question: false,
            starts_solution: false,
        }
    }

    pub fn of_question(group: Group) -> Current {
        Current { starts_solution: true, ..Current::first(group) }
    }

    pub fn after(previous: Option<Current>, joint: Joint, group: Group) -> Current {
        let first = Current { joint, ..Current::first(group) };
        let Some(previous) = previous.filter(|_| joint != Joint::None) else { return first };
        let (is_reached, is_wrong) =
            (previous.change.is_some(), previous.change.as_ref().is_some_and(Change::is_wrong));
        Current {
            has_held: is_reached && (previous.has_held || previous.change <= Some(Change::Loses)),
            has_failed: is_reached && (previous.has_failed || is_wrong),
            last_sound: previous.before.filter(|_| is_wrong).map(|group| group.whole()),
            before: Some(previous.group),
            ..first
        }
    }

    /// Whether a condition goes together with this step, and if so, whether as an alternative.
    pub fn takes_in(&self, step: &Step, joint: Joint, leads_on: bool) -> Option<bool> {
        let (group, last) = (&self.group, self.group.last());
        let has_one_unknown = step.unknowns().len() == 1
            && group.members.iter().all(|member| member.unknowns() == step.unknowns());
        let is_root = has_one_unknown && step.has_equality() && last.has_equality();
        let are_solved = step.is_solved() && last.is_solved();
        let lacks_roots = self.change == Some(Change::Loses)
            || (are_solved && self.change.as_ref().is_some_and(Change::is_wrong));
        let is_closed = group.members.len() == MAX_MEMBERS || (last.link.is_empty() && self.change.is_none());
        match joint {
            _ if is_closed => None,
            Joint::Or => (step.unknowns() == last.unknowns() || group.members.len() == 1).then_some(true),
            // In `2x = 4 ⇒ x = 2, 3x = 9 ⇒ x = 3` a second derivation starts.
            Joint::Beside | Joint::Row if self.change == Some(Change::None) && leads_on => None,
            Joint::Beside if is_root => (are_solved || lacks_roots).then_some(true),
            Joint::Row if is_root && group.is_system => Some(true),
            Joint::Row if is_root => {
                (lacks_roots && (are_solved || self.joint != Joint::Row)).then_some(true)
            }
            Joint::Row if has_one_unknown && !group.is_system => None,
            // In `x = 1, y = 2, x = 3` a second solution starts.
            Joint::Beside | Joint::Row => {
                (!group.are_alternatives && !group.gives_same_unknown(step)).then_some(false)
            }
            _ => None,
        }
    }

    /// How the next step is joined to this one, given what the words between them say.
    pub fn joint_to(&self, next: &Step, joint: Joint, lead: &Lead, leads_on: bool) -> Joint {
        let is_solved = self.group.last().is_solved();
        match joint {
            _ if next.is_solved() && self.is_question && lead.is_copula() => Joint::Answer,
            _ if self.starts_solution && lead.is_plain() && next.is_solved() => Joint::Answer,
            _ if self.starts_solution && lead.is_plain() => Joint::Implies,
            Joint::Implies if lead.picks && !self.group.is_system => Joint::Loose,
            // In «es decir, 2x = 4 y x = 2» the list goes on with the steps.
            Joint::Beside if self.change.is_some() && !is_solved && !leads_on => Joint::Implies,
            // After a result, «luego» starts something new.
            Joint::Implies if !lead.has_arrow() && is_solved && !next.is_solved() => Joint::Loose,
            Joint::Row if lead.has_brace || (is_solved && !next.is_solved()) => Joint::Loose,
            // Rows that each have an arrow of their own are separate derivations.
            Joint::Row if leads_on && matches!(self.joint, Joint::Implies | Joint::Equivalent) => {
                Joint::Loose
            }
            Joint::Beside | Joint::Or => Joint::Loose,
            joint => joint,
        }
    }

    /// Compares this step with the one that it comes from, and gives that too.
    fn against_before(&self, after: &Step) -> Option<(Comparison, Step)> {
        let group = self.before.as_ref()?;
        let mut before = group.whole();
        let mut found = compare::steps(&before, after);
        // In `y = 1, 2x = 4 ⇒ x = 2` the arrow starts at the last of a list.
        if found.change.is_undecided() && group.members.len() > 1 {
            before = group.last().clone();
            found = compare::steps(&before, after);
        }
        // One wrong line differs from both its neighbours, and is reported once.
        if let Some(sound) = self.last_sound.as_ref().filter(|_| found.change.is_wrong()) {
            let mended = compare::steps(sound, after);
            if mended.change <= Change::Loses {
                return Some((mended, sound.clone()));
            }
        }
        Some((found, before))
    }

    /// Rows that do not narrow an equation down are a list of equations.
    fn is_listed(&self, after: &Step, around: &Circumstances) -> bool {
        let is_simpler = self.before.as_ref().is_some_and(|before| after.size() < before.last().size());
        let narrows = self.has_held
            || around.ends_solved
            || after.is_solved()
            || (is_simpler && around.scope.request().is_none());
        self.joint == Joint::Row && !narrows
    }

    /// What this step is held to: the step before, or else a question. It is `None` if it follows from nothing.
    fn compared(&self, questions: &Questions, around: &Circumstances) -> Option<(Comparison, Step, Joint)> {
        let (after, scope) = (self.group.whole(), around.scope);
        let found = self.against_before(&after);
        let is_unmatched = found.as_ref().is_none_or(|(found, before)| {
            found.change.is_undecided()
                || (self.joint == Joint::Answer
                    && !verdict::is_step(found, before, &after, self.joint, self.has_held))
        });
        let is_step = |(found, before, joint): &(Comparison, Step, Joint)| {
            verdict::is_step(found, before, &after, *joint, self.has_held)
        };
        if ((self.answers_question && !self.has_failed) || (is_unmatched && after.is_solved()))
            && let Some((answered, question)) = questions.answered_by(&after, scope)
            && (self.joint == Joint::Answer || answered.change == Change::None)
        {
            return Some((answered, question, Joint::Answer));
        }
        if let Some(system) =
            self.before.as_ref().filter(|group| group.is_system && self.joint == Joint::Implies)
            && self.group.members.len() == 1
            && let Some((implied, system)) = compare::of_system(system, &after)
        {
            return Some((implied, system, Joint::OfSystem));
        }
        let joint =
            if self.answers_question || self.is_listed(&after, around) { Joint::Loose } else { self.joint };
        let found = found.map(|(found, before)| (found, before, joint)).filter(is_step);
        let is_supposed =
            matches!(around.setting.cue, Cue::Supposition | Cue::Introduction) && after.is_solved();
        if found.as_ref().is_none_or(|(found, ..)| found.change.is_undecided())
            && !self.is_question
            && let Some(question) = questions.only_in(scope.position().frame)
            && let Some((mut implied, system)) = compare::of_system(question, &after)
        {
            implied.is_sure &=
                !is_supposed && (scope.position().is_in_solution || self.joint == Joint::Implies);
            return Some((implied, system, Joint::OfSystem));
        }
        found
    }

    /// Whether an answer is the last word on its question. One that solves the step before may list candidates, or one case.
    fn is_final(&self, found: &Comparison, question: &Step, around: &Circumstances) -> bool {
        let answer = self.group.whole();
        let may_be_provisional = answer.has_equality() || found.change == Change::Loses;
        let solves_last_step = || {
            self.against_before(&answer).is_some_and(|(last, step)| {
                last.change == Change::None && step.origin.raw != question.origin.raw
            })
        };
        let counts = answer.unknowns().iter().any(|name| ["n", "k", "m"].contains(name));
        around.ends_sentence
            && found.witness.is_some()
            && !counts
            && !(may_be_provisional && solves_last_step())
    }

    /// Judges this step as far as it goes yet.
    pub fn judge(&mut self, questions: &Questions, around: &Circumstances) -> Verdicts {
        let compared = self.compared(questions, around);
        self.change = compared.as_ref().map(|(found, ..)| found.change.clone());
        let Some((found, before, joint)) = compared else { return self.as_conditions(around) };
        let judgement = verdict::of(
            &found,
            &before,
            joint,
            joint == Joint::Answer && self.is_final(&found, &before, around),
        );
        let mut verdicts = self.shared_out(&judgement, &before);
        if !self.has_held && !self.has_failed && joint != Joint::OfSystem {
            let first_step = Judgement::tested(Method::of(Technique::FirstStep));
            let start = if judgement.verdict.holds() { first_step } else { Reason::Condition.into() };
            let members = self.before.iter().flat_map(|group| &group.members);
            verdicts.extend(members.map(|member| (member.link.clone(), start.clone())));
        }
        verdicts
    }

    /// The equations of a system or a list are conditions, and no identities.
    fn as_conditions(&self, around: &Circumstances) -> Verdicts {
        let is_listed = self.is_listed(self.group.last(), around);
        if !is_listed && !self.group.is_system && self.group.members.len() == 1 {
            return Vec::new();
        }
        let groups = self.before.iter().filter(|_| is_listed && !self.has_failed).chain([&self.group]);
        let equations = groups.flat_map(|group| &group.members).filter(|member| !member.is_solved());
        equations.map(|member| (member.link.clone(), Reason::Condition.into())).collect()
    }

    /// Gives each member the verdict on the whole. Of several roots, the one to doubt is the first that is none.
    fn shared_out(&self, judgement: &Judgement, before: &Step) -> Verdicts {
        let members = &self.group.members;
        let is_wrong = |member: &Step| compare::steps(before, member).change.is_wrong();
        let blamed =
            judgement.verdict.fails().then(|| members.iter().position(is_wrong).unwrap_or(members.len() - 1));
        let own = |at: usize| {
            if blamed.is_none_or(|blamed| blamed == at) { judgement.clone() } else { Reason::Doubtful.into() }
        };
        members.iter().enumerate().map(|(at, member)| (member.link.clone(), own(at))).collect()
    }
}
