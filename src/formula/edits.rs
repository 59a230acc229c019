//! Changes to a formula's MathML, at the places that its tree gives.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, &'static str)>);

impl Edits {
    /// Texts that are inserted at one place keep their order.
    pub fn insert(&mut self, at: usize, text: &'static str) {
        self.replace(at..at, text);
    }

    pub fn replace(&mut self, range: Range<usize>, text: &'static str) {
        self.0.push((range, text));
    }

    pub fn applied_to(mut self, mathml: &str) -> String {
        self.0.sort_by_key(|edit| edit.0.start);
        let (mut out, mut done) = (String::with_capacity(mathml.len() * 2), 0);
        for (range, text) in self.0 {
            out.extend([&mathml[done..range.start], text]);
            done = range.end;
        }
        out + &mathml[done..]
    }
}
