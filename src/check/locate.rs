//! Leads from a part of a finished page back to the place in its source.

use crate::diagnostic::Place;
use crate::formula::layout;
use crate::formula::trace::Trace;
use crate::marks::edited::Traced;
use crate::marks::position::Files;
use crate::passages::Excerpt;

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
