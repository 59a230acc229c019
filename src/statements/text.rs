//! A text to find statements in.

use std::ops::Range;

use super::read::{lexer, points, runs};
use crate::facts::phrase::Notation;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::token::Token;
use crate::passages::{Annotation, Excerpt, Passage, Ranges, Role, mask};
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

const RELATIONS: &str = "=<>≤≥≠≈≡≢⩽⩾≃≅∣∤|∈∉⊂⊆≔∼→⟶";

/// With one of these, a formula that has no relation may give roots or a point.
const HINTS: [&str; 7] = [" tiene ", "punto", "vértice", "áximo", "ínimo", "nflexión", "\u{20d7}"];

pub struct Text<'a> {
    pub masked: String,
    /// The parts that are masked, each with its mask.
    hidden: Ranges<char>,
    /// Plain text has none.
    pub passage: Option<&'a Passage>,
}

impl<'a> Text<'a> {
    pub fn plain(written: &str) -> Text<'a> {
        Text { masked: written.into(), hidden: Ranges::default(), passage: None }
    }

    /// Gives `None` if the passage can hold no statement. `unread` are parts that mean nothing to arithmetic.
    pub fn of(passage: &'a Passage, unread: Vec<Range<usize>>, may_be_answer: bool) -> Option<Text<'a>> {
        let written = passage.text.as_str();
        if !may_be_answer
            && !written.contains(|c| RELATIONS.contains(c))
            && !written.contains(" es ")
            && !written.contains(" son ")
            && (passage.formulas.is_empty() || !HINTS.iter().any(|hint| written.contains(hint)))
        {
            return None;
        }
        let mut hidden = Vec::from_iter(unread.into_iter().map(|range| (range, SYMBOL_MASK)));
        for span in &passage.spans {
            match &span.role {
                Role::Notation(Notation::Counter) | Role::NoteMark => {
                    hidden.push((span.range.clone(), BREAK_MASK))
                }
                Role::Notation(Notation::Subscript) => hidden.push((span.range.clone(), SYMBOL_MASK)),
                _ => {}
            }
        }
        // A formula has its own way with subscripts and names.
        let is_in_formula = |range: &Range<usize>| {
            passage.formula_around(range).is_some_and(|formula| formula.tree.place != *range)
        };
        hidden.retain(|(range, with)| *with == BREAK_MASK || !is_in_formula(range));
        for span in &passage.spans {
            if matches!(&span.role, Role::Number(mark) if mark.base.is_some()) {
                hidden.push((span.range.clone(), SYMBOL_MASK));
            }
        }
        let (mut masked, hidden) =
            (written.to_owned(), Ranges::new(hidden.into_iter().filter(|hidden| !hidden.0.is_empty())));
        for (range, with) in hidden.iter() {
            mask(&mut masked, range, *with);
        }
        Some(Text { masked, hidden, passage: Some(passage) })
    }

    pub fn tokens(&self, dialect: Dialect) -> Vec<Token> {
        let formulas = self.passage.map_or(&[][..], |passage| &passage.formulas);
        let tokens =
            runs::settled(lexer::tokenize(&self.masked, formulas, &self.hidden, dialect), &self.masked);
        points::with_equal_signs(tokens, &self.masked)
    }

    /// Whether a short part of it has no prose, and goes from one display to another.
    pub fn has_only_displays(&self, range: &Range<usize>) -> bool {
        const MAX_BYTES: usize = 2000;
        let Some(passage) = self.passage.filter(|_| range.len() < MAX_BYTES) else { return false };
        let mut at = range.start;
        while at < range.end {
            at = match passage.formula_at(&(at..at + 1)) {
                Some(formula) if self.masked[formula.tree.place.start..].starts_with('\n') => {
                    formula.tree.place.end
                }
                None if self.masked[at..].starts_with('\n') => at + 1,
                _ => return false,
            };
        }
        true
    }

    pub fn annotation_at(&self, range: &Range<usize>) -> Annotation {
        self.passage
            .and_then(|passage| passage.formula_at(range))
            .map_or(Annotation::Plain, |formula| formula.annotation)
    }

    /// A definition or a condition, for a message to point at. Only formulas have letters, so plain text has none.
    pub fn excerpt(&self, range: &Range<usize>) -> Option<Excerpt> {
        Some(Excerpt::in_statement(self.passage?, range, range, true))
    }
}
