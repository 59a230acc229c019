//! Finds the statements of a text and gives each link of each a verdict.
//!
//! The text is cut into tokens (`lexer`), and the tokens into runs that read as one chain of relations (`runs`). Under each
//! fair reading of a run (`readings`), `chain` goes through its links and `link` compares two sides. `sentence` finds what
//! is said in words.

mod chain;
mod habits;
mod letters;
mod lexer;
mod link;
mod message;
mod readings;
mod runs;
mod sentence;
mod side;
pub mod statement;

#[cfg(test)]
mod tests;

use std::ops::Range;

use statement::{Statement, Terms};

use super::passage::{Annotation, Form, Passage, Ranges, Role, Shape, mask};
use crate::facts::phrase::Notation;
use crate::maths::numerals::Dialect;
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

const RELATIONS: &str = "=<>≤≥≠≈≡≢⩽⩾≃≅∣∤|";

/// A text to find statements in, with the shapes of its formulas.
pub struct Text {
    masked: String,
    shapes: Vec<Shape>,
}

impl Text {
    pub fn plain(written: &str) -> Text {
        Text { masked: written.into(), shapes: Vec::new() }
    }

    /// `None` if it can hold no statement. `unread` are parts that mean nothing to arithmetic.
    pub fn of(passage: &Passage, unread: impl IntoIterator<Item = Range<usize>>) -> Option<Text> {
        let written = passage.text.as_str();
        if !written.contains(|c| RELATIONS.contains(c))
            && !written.contains(" es ")
            && !written.contains(" son ")
        {
            return None;
        }
        let formulas = passage.formulas();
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
            formulas.overlapping(range).is_some_and(|(formula, _)| formula != range && formulas.covers(range))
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
        let shapes = passage.shapes.iter().filter(|shape| !hidden.covers(&shape.range)).cloned().collect();
        Some(Text { masked, shapes })
    }

    /// `terms` gives the ways to judge the statement at a place, and the best verdict stands.
    pub fn statements(
        &self,
        dialect: Dialect,
        terms: impl Fn(&Range<usize>) -> Vec<Terms>,
    ) -> Vec<Statement> {
        let annotations = self.shapes.iter().filter_map(|shape| match shape.form {
            Form::Formula { annotation, .. } => Some((shape.range.clone(), annotation)),
            _ => None,
        });
        let annotations = Ranges::new(annotations);
        let tokens = runs::settled(lexer::tokenize(&self.masked, &self.shapes, dialect));
        let mut statements = sentence::find(&tokens, &self.masked);
        for run in runs::split(&tokens, &self.masked, dialect) {
            let range = run.range();
            let annotation = annotations.overlapping(&range).map_or(Annotation::Plain, |found| found.1);
            let judged = terms(&range).into_iter().map(|terms| {
                readings::judge(&run, &chain::Court { text: &self.masked, dialect, annotation, terms })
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
