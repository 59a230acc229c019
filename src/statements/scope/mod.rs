//! What a page has said of its letters so far, and how far each thing can be trusted where we are.
//!
//! A scope is a guess. A binding that is not trusted can still confirm a statement, but never casts doubt on one.

pub mod definition;
mod frames;
pub mod outline;

use definition::Definition;
use frames::{Frame, Part};
pub use frames::{Position, Standing};
use outline::Block;

use super::read::cues::{Cue, Setting};
use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::resolve::{Lambda, Meaning, PRIME};
use crate::maths::syntax::tree::Expr;
use crate::passages::Excerpt;

/// A frame forgets its definitions when it has this many, and keeps so many conditions, which bounds each look-up.
const MAX_BINDINGS: usize = 500;
const MAX_CONDITIONS: usize = 6;
/// For how many passages a definition is trusted: any of a section, and a value or a function of an exercise or an item.
const SECTION_REACH: usize = 25;
const VALUE_REACH: usize = 50;
const FUNCTION_REACH: usize = 120;
/// These letters are variables far more often than constants, so a value that is only supposed does not last.
const USUAL_VARIABLES: [&str; 9] = ["x", "y", "z", "t", "n", "k", "θ", "u", "h"];

/// Where a binding is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    None,
    /// An item has rebound the name, so after the list it may mean either.
    InsideItems,
    /// One item has bound the name, and another may mean something else by it.
    OutsideItems,
    Full,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub meaning: Meaning,
    pub origin: Excerpt,
    pub is_result: bool,
    trust: Trust,
    /// Whether it was made in a solution.
    is_of_solution: bool,
    /// How many passages had been read when it was made.
    made_at: usize,
    /// The item that it comes from, once that has ended.
    item: Option<Part>,
}

/// A condition on some letters, and where the page states it.
#[derive(Clone, Debug)]
pub struct Premise {
    pub test: Expr,
    /// Whether words such as «con» bring it in. Any other inequality may be a step of a solution.
    pub is_stipulated: bool,
    pub origin: Excerpt,
}

#[derive(Default)]
pub struct Scope {
    /// The section comes first.
    frames: Vec<Frame>,
    /// The exercise or theorem that has ended last, which a solution or a proof carries on.
    last_block: Option<Frame>,
    /// How many divisions, items and asides are open.
    depth: usize,
    frames_made: usize,
    /// The passage that last named a finite field.
    finite_field_at: Option<usize>,
    /// How many passages have been read.
    passages: usize,
    /// The names whose values hold only to the end of the current sentence.
    supposed: Vec<String>,
    /// Whether the page has spoken of an inner product that may not be the usual one.
    pub has_own_product: bool,
    /// The cue of a sentence that the last passage left unfinished, as before a display.
    pub open_cue: Cue,
}

fn body_of(meaning: &Meaning) -> Option<&Expr> {
    match meaning {
        Meaning::Value(body) | Meaning::Recurrence { body, .. } => Some(body),
        Meaning::Function(function) => Some(&function.body),
        Meaning::Unknown => None,
    }
}

/// The functions that a frame defines, without their derivatives.
fn functions_of(frame: &Frame) -> impl Iterator<Item = (&str, &Lambda)> {
    frame.bindings.iter().filter_map(|(name, binding)| match &binding.meaning {
        Meaning::Function(function) if !name.contains([PRIME, '_']) => Some((name.as_str(), function)),
        _ => None,
    })
}

/// Whether a name is that of a derivative or a term of another: `f′` and `f_x` of f, `a_1` of `a_`.
fn is_derived(name: &str, from: &str) -> bool {
    name.strip_prefix(from)
        .is_some_and(|rest| rest.starts_with([PRIME, '_']) || (from.ends_with('_') && !rest.is_empty()))
}

impl Scope {
    /// The frames whose names can be seen, innermost first.
    fn visible(&self) -> impl Iterator<Item = &Frame> {
        let theorem = self
            .frames
            .iter()
            .rposition(|frame| matches!(frame.part, Part::Block(Block::Theorem | Block::Definition)));
        self.frames[theorem.unwrap_or(0)..].iter().rev()
    }

    /// What a name means here, and whether that is trusted.
    pub fn binding(&self, name: &str) -> Option<(&Binding, bool)> {
        let (mut is_in_item, mut is_in_block) = (false, false);
        let stem = name.split([PRIME, '_']).next().filter(|stem| *stem != name);
        for frame in self.visible() {
            if let Some(binding) = frame.bindings.get(name) {
                let wanted = if is_in_item { Trust::InsideItems } else { Trust::OutsideItems };
                let reach = match &binding.meaning {
                    _ if frame.part == Part::Section && !frame.is_in_solution => SECTION_REACH,
                    Meaning::Value(_) => VALUE_REACH,
                    _ => FUNCTION_REACH,
                };
                let is_near = self.passages - binding.made_at <= reach;
                return Some((
                    binding,
                    is_near && !is_in_block && [Trust::Full, wanted].contains(&binding.trust),
                ));
            }
            // The f′ of an outer frame is not that of this frame's own f.
            if stem.is_some_and(|stem| frame.bindings.contains_key(stem)) {
                return None;
            }
            is_in_item |= matches!(frame.part, Part::Item(_));
            is_in_block |= matches!(frame.part, Part::Block(_));
        }
        None
    }

    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.binding(name).map(|(binding, _)| &binding.meaning)
    }

    /// Whether a name has no meaning here, or only one that comes from another item or from outside the exercise.
    pub fn is_free(&self, name: &str) -> bool {
        let mut is_in_item = false;
        for frame in self.visible() {
            if let Some(binding) = frame.bindings.get(name) {
                return is_in_item && binding.item.is_some();
            } else if matches!(frame.part, Part::Block(_)) {
                break;
            }
            is_in_item |= matches!(frame.part, Part::Item(_));
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.visible().all(|frame| frame.bindings.is_empty())
    }

    /// Whether a name is a function or a value, if it is known as either.
    pub fn is_function(&self, name: &str) -> Option<bool> {
        match self.meaning(name.trim_end_matches(PRIME))? {
            Meaning::Function(_) => Some(true),
            Meaning::Value(_) if !name.ends_with(PRIME) => Some(false),
            _ => None,
        }
    }

    /// What the statement of an exercise has made of a name, if this is its solution.
    pub fn given_in_question(&self, name: &str) -> Option<&Binding> {
        let (binding, is_trusted) = self.binding(name)?;
        (is_trusted && !binding.is_of_solution && self.position().is_in_solution).then_some(binding)
    }

    /// The name and the variable of the function that is being studied, if the text has given only one.
    pub fn only_function(&self) -> Option<(&str, &str)> {
        let frame = self.visible().find(|frame| functions_of(frame).next().is_some())?;
        let [(name, function)] = Vec::from_iter(functions_of(frame).take(2))[..] else { return None };
        let [variable] = &function.parameters[..] else { return None };
        self.binding(name)?.1.then_some((name, variable))
    }

    pub fn is_matrix(&self, name: &str) -> bool {
        matches!(self.meaning(name), Some(Meaning::Value(value)) if value.is_matrix())
    }

    /// The conditions that earlier sentences have stated, the latest first.
    pub fn conditions(&self) -> impl Iterator<Item = &Premise> {
        self.visible().flat_map(|frame| frame.conditions.iter().rev())
    }

    pub fn assume(&mut self, condition: Premise) {
        let conditions = &mut self.innermost().conditions;
        if conditions.len() == MAX_CONDITIONS {
            conditions.remove(0);
        }
        conditions.push(condition);
    }

    /// A name that is new to an item or an exercise leaves the frames around that alone.
    fn distrust(&mut self, is_new: bool, is_affected: impl Fn(&str, &Binding) -> bool) {
        let first = if is_new { self.frames.len().saturating_sub(1) } else { 0 };
        for (name, binding) in self.frames[first..].iter_mut().flat_map(|frame| &mut frame.bindings) {
            if is_affected(name, binding) {
                binding.trust = Trust::None;
            }
        }
    }

    pub fn distrust_name(&mut self, name: &str) {
        for binding in self.frames.iter_mut().filter_map(|frame| frame.bindings.get_mut(name)) {
            binding.trust = Trust::None;
        }
    }

    pub fn end_sentence(&mut self) {
        for name in std::mem::take(&mut self.supposed) {
            self.distrust_name(&name);
        }
    }

    /// Notes that a statement has used letters as variables or unknowns, so that a later `x = 2` is a root or a case.
    pub fn use_as_variables<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) {
        for name in names {
            if self.meaning(name).is_none() {
                self.innermost().variables.insert(name.clone());
            }
        }
    }

    /// Whether a new value is to be trusted, and if so, whether only to the end of its sentence.
    fn trust_in_value(&self, name: &str, value: &Expr, cue: Cue) -> (bool, bool) {
        let was_variable = self.visible().any(|frame| frame.variables.contains(name));
        let is_usual_variable = USUAL_VARIABLES.contains(&name) && variables(value).is_empty();
        match cue {
            _ if ["e", "i"].contains(&name) => (false, false),
            // «Para x = 2 y x = 5» gives two cases.
            _ if self.supposed.iter().any(|supposed| supposed == name) => (false, false),
            Cue::Introduction => (true, is_usual_variable && was_variable),
            // A proof goes through cases, and does not say where each ends.
            Cue::Supposition => (
                true,
                is_usual_variable
                    || was_variable
                    || self.frames.iter().any(|frame| frame.part == Part::Block(Block::Theorem)),
            ),
            Cue::None | Cue::Consequence => (!was_variable && self.is_free(name), false),
            Cue::Equation | Cue::Solution | Cue::Denial => (false, false),
        }
    }

    /// Binds a name. `agrees` says that its definition was found to say what the one before did.
    pub fn define(
        &mut self,
        Definition { name, meaning, is_result }: Definition,
        setting: &Setting,
        origin: Excerpt,
        agrees: bool,
    ) {
        let (is_new, is_afresh) =
            (self.is_free(&name), matches!(setting.cue, Cue::Introduction | Cue::Supposition));
        let is_trusted = match &meaning {
            _ if agrees => return,
            // `f(x) = g(x)` is an equation, and f stays what it was.
            Meaning::Function(_)
                if !is_new && !is_afresh && (setting.leads_on || setting.cue == Cue::Equation) =>
            {
                return;
            }
            Meaning::Value(value) => {
                let (is_trusted, is_supposed) = self.trust_in_value(&name, value, setting.cue);
                if is_supposed {
                    self.supposed.push(name.clone());
                }
                is_trusted
            }
            // With no word to introduce it, `f(x) = 0` or `f(x) = g(x)` is an equation.
            Meaning::Function(function)
                if !function.parameters.iter().any(|parameter| function.body.depends_on(parameter))
                    && !name.ends_with('_') =>
            {
                let is_constant = setting.cue == Cue::Introduction && function.parameters == ["x"];
                if !is_constant && !is_new {
                    return;
                }
                is_constant
            }
            _ => setting.cue != Cue::Denial && (is_new || is_afresh),
        };
        if let Meaning::Function(function) = &meaning {
            function.parameters.iter().for_each(|parameter| self.distrust_name(parameter));
            self.innermost().variables.extend(function.parameters.iter().cloned());
        }
        if self.meaning(&name).is_some() {
            let keeps_first_terms = matches!(meaning, Meaning::Recurrence { .. });
            let stem = name.trim_end_matches('_');
            self.distrust(is_new, |other, binding| {
                let is_parameter =
                    matches!(&binding.meaning, Meaning::Function(own) if own.parameters.contains(&name));
                let uses_it = |body: &Expr| {
                    !is_parameter && body.symbols().iter().any(|used| *used == name || is_derived(used, stem))
                };
                (is_derived(other, &name) && !keeps_first_terms)
                    || body_of(&binding.meaning).is_some_and(uses_it)
            });
            self.innermost().bindings.retain(|other, _| !is_derived(other, &name) || keeps_first_terms);
        }
        let (made_at, is_of_solution) = (self.passages, self.position().is_in_solution);
        let bindings = &mut self.innermost().bindings;
        if bindings.len() == MAX_BINDINGS {
            bindings.clear();
        }
        let trust = if is_trusted { Trust::Full } else { Trust::None };
        bindings
            .insert(name, Binding { meaning, origin, is_result, trust, is_of_solution, made_at, item: None });
    }
}
