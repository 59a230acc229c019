//! The conditions that make one step together: the rows of a system, or a list of roots.

use super::step::Step;
use crate::maths::syntax::function::Function;

/// A longer list starts another group.
pub const MAX_MEMBERS: usize = 12;

#[derive(Clone)]
pub struct Group {
    /// There is at least one.
    pub members: Vec<Step>,
    pub are_alternatives: bool,
    /// Whether a brace holds it.
    pub is_system: bool,
}

impl Group {
    pub fn of(step: Step) -> Group {
        Group { members: vec![step], are_alternatives: false, is_system: false }
    }

    pub fn whole(&self) -> Step {
        Step::of_all(&self.members, if self.are_alternatives { Function::Or } else { Function::And })
    }

    pub fn last(&self) -> &Step {
        &self.members[self.members.len() - 1]
    }

    pub fn has_unknown(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.unknowns().contains(name))
    }

    /// Whether it gives a value to the unknown that a step does.
    pub fn gives_same_unknown(&self, step: &Step) -> bool {
        step.gives_values()
            && self.members.iter().any(|member| member.gives_values() && member.unknowns() == step.unknowns())
    }

    /// Its passage has ended, so no later verdict can reach its links.
    pub fn forget_links(&mut self) {
        self.members.iter_mut().for_each(|member| member.link = 0..0);
    }
}
