//! Finds the statements of a text and gives each link of each a verdict.
//!
//! It takes three steps. `read` turns the text into chains of relations, `purpose` decides what each link is for, and
//! `judge` compares its sides.

mod judge;
mod purpose;
pub mod read;
pub mod verdict;

#[cfg(test)]
mod tests;

use std::ops::Range;

use judge::{readings, sentence};
use read::{Context, PageSettings, lexer, runs};
use verdict::Statement;

use crate::facts::phrase::Notation;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::{Annotation, Formula, Passage, Ranges, Role, mask};
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

const RELATIONS: &str = "=<>≤≥≠≈≡≢⩽⩾≃≅∣∤|";

/// A text to find statements in, with the trees of its formulas.
pub struct Text<'a> {
    masked: String,
    /// The parts that are masked, each with its mask.
    hidden: Ranges<char>,
    formulas: &'a [Formula],
}

impl<'a> Text<'a> {
    pub fn plain(written: &str) -> Text<'a> {
        Text { masked: written.into(), hidden: Ranges::default(), formulas: &[] }
    }

    /// Gives `None` if the passage can hold no statement. `unread` are parts that mean nothing to arithmetic.
    pub fn of(passage: &'a Passage, unread: impl IntoIterator<Item = Range<usize>>) -> Option<Text<'a>> {
        let written = passage.text.as_str();
        if !written.contains(|c| RELATIONS.contains(c))
            && !written.contains(" es ")
            && !written.contains(" son ")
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
        Some(Text { masked, hidden, formulas: &passage.formulas })
    }

    /// `settings_at` gives the ways to judge the statement at a place, and the best verdict stands.
    pub fn statements(
        &self,
        dialect: Dialect,
        settings_at: impl Fn(&Range<usize>) -> Vec<PageSettings>,
    ) -> Vec<Statement> {
        let annotations =
            Ranges::new(self.formulas.iter().map(|formula| (formula.tree.place.clone(), formula.annotation)));
        let tokens = runs::settled(lexer::tokenize(&self.masked, self.formulas, &self.hidden, dialect));
        let mut statements = sentence::find(&tokens, &self.masked);
        for run in runs::split(&tokens, &self.masked, dialect) {
            let range = run.range();
            let annotation = annotations.overlapping(&range).map_or(Annotation::Plain, |found| found.1);
            let judged = settings_at(&range).into_iter().map(|page| {
                readings::judge(&run, &Context { text: &self.masked, dialect, annotation, page })
            });
            statements.extend(
                judged
                    .min_by_key(|found| Vec::from_iter(found.iter().map(Statement::badness)))
                    .unwrap_or_default(),
            );
        }
        statements.sort_by_key(|statement| statement.range.start);
        statements
    }
}
