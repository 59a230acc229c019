//! Leads from a part of a finished page back to the place in its source.

use std::ops::Range;

use crate::diagnostic::Place;
use crate::formula::layout;
use crate::formula::trace::Trace;
use crate::marks::edited::Traced;
use crate::marks::position::Files;
use crate::passages::Passage;
use crate::statements::verdict::{Judgement, Statement};

/// A part of a finished page.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Its place in the file.
    pub raw: Range<usize>,
    pub text: String,
    /// The place of the whole statement, if it is one link of it. Otherwise this is `raw` again.
    pub whole: Range<usize>,
    /// The formula in which it has to be looked for. Marks of position lead only to a formula as a whole.
    formula: Option<InFormula>,
}

#[derive(Clone, Debug)]
struct InFormula {
    raw: Range<usize>,
    /// The formula says nothing else.
    is_alone: bool,
}

impl Excerpt {
    pub fn new(passage: &Passage, range: &Range<usize>) -> Excerpt {
        let raw = passage.raw(range);
        Excerpt { whole: raw.clone(), raw, text: passage.text[range.clone()].into(), formula: None }
    }

    pub fn of_link(passage: &Passage, statement: &Statement, link: &Judgement) -> Excerpt {
        let whole = passage.raw(&statement.range);
        let Some(formula) = passage.formula_around(&(link.range.start..link.range.start + 1)) else {
            return Excerpt { whole, ..Excerpt::new(passage, &statement.range_of(link)) };
        };
        let is_punctuation = |c: char| c.is_whitespace() || ".,;".contains(c);
        let all = passage.text[formula.tree.place.clone()].trim_matches(is_punctuation);
        let is_alone = statement.links.len() == 1 && all.len() <= statement.range.len();
        let formula = Some(InFormula { raw: formula.tree.source.clone(), is_alone });
        Excerpt { formula, whole, ..Excerpt::new(passage, &link.range) }
    }
}

pub struct Locator<'a> {
    page: &'a Traced,
    files: &'a Files,
    /// The last formula that was traced, by where it starts, since one formula may hold many faults.
    last: Option<(usize, Trace)>,
}

impl<'a> Locator<'a> {
    pub fn new(page: &'a Traced, files: &'a Files) -> Locator<'a> {
        Locator { page, files, last: None }
    }

    pub fn place(&mut self, Excerpt { raw, text, formula, .. }: &Excerpt) -> Option<Place> {
        let Some(formula) = formula else { return self.files.place(self.page.span_at(raw.start), text) };
        let whole = self.files.place(self.page.span_at(formula.raw.start), "")?;
        let (latex, start) = (whole.text(), formula.raw.start);
        if formula.is_alone && !latex.contains('\n') {
            return Some(whole);
        }
        self.last.take_if(|last| last.0 != start);
        let mathml = &self.page.html()[formula.raw.clone()];
        let (_, trace) = self.last.get_or_insert_with(|| (start, Trace::new(&layout::parse(mathml), latex)));
        let Some(part) = trace.source_of(&(raw.start - start..raw.end - start), latex) else {
            return Some(whole);
        };
        Some(Place::new(&whole.source, whole.range.start + part.start..whole.range.start + part.end))
    }
}
