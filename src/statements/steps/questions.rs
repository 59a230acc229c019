//! The equations that a page has posed, which a later answer may be for.

use super::compare::{self, Change, Comparison};
use super::group::Group;
use super::step::Step;
use crate::statements::scope::Scope;

/// So many questions are remembered, and an answer is tried in so many.
const MAX_QUESTIONS: usize = 30;
const MAX_TRIED: usize = 4;

pub struct Question {
    pub group: Group,
    pub frame: usize,
    /// Whether the page says to solve it, and does not only name it.
    pub is_asked: bool,
}

#[derive(Default)]
pub struct Questions(Vec<Question>);

impl Questions {
    pub fn add(&mut self, mut question: Question) {
        if self.0.len() == MAX_QUESTIONS {
            self.0.remove(0);
        }
        question.group.forget_links();
        self.0.push(question);
    }

    /// The last question has turned out to have one more equation.
    pub fn replace_last(&mut self, question: Question) {
        self.0.pop();
        self.add(question);
    }

    /// Those that can be seen from here, the latest first.
    pub fn visible<'a>(&'a self, scope: &'a Scope) -> impl Iterator<Item = &'a Question> {
        self.0.iter().rev().filter(|question| scope.is_within(question.frame))
    }

    /// What a frame says to solve, if that is one thing.
    pub fn only_in(&self, frame: usize) -> Option<&Group> {
        let mut own = self.0.iter().filter(|question| question.frame == frame && question.is_asked);
        own.next().filter(|_| own.next().is_none()).map(|question| &question.group)
    }

    /// The best that an answer makes of the questions that it may be for, and that question.
    pub fn answered_by(&self, answer: &Step, scope: &Scope) -> Option<(Comparison, Step)> {
        let is_alike = |question: &Step| {
            question.unknowns() == answer.unknowns() && question.has_equality() == answer.has_equality()
        };
        let open = self.visible(scope).map(|question| question.group.whole()).filter(is_alike);
        let compared = open.take(MAX_TRIED).map(|question| (compare::steps(&question, answer), question));
        compared.reduce(|best, other| {
            if other.0.change < best.0.change && other.0.change <= Change::Loses { other } else { best }
        })
    }
}
