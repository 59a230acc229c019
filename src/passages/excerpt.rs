//! A part of a finished page, with what is needed to find it in the page's source.

use std::ops::Range;

use super::Passage;

#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Its place in the file.
    pub raw: Range<usize>,
    pub text: String,
    /// The place of the whole statement, if it is one link of it. Otherwise this is `raw` again.
    pub whole: Range<usize>,
    /// The formula in which it has to be looked for. Marks of position lead only to a formula as a whole.
    pub formula: Option<InFormula>,
}

#[derive(Clone, Debug)]
pub struct InFormula {
    pub raw: Range<usize>,
    /// Whether the formula says nothing else.
    pub is_alone: bool,
}

impl Excerpt {
    pub fn new(passage: &Passage, range: &Range<usize>) -> Excerpt {
        let raw = passage.raw(range);
        Excerpt { whole: raw.clone(), raw, text: passage.text[range.clone()].into(), formula: None }
    }

    /// A part of a statement. If it is the only part that could be meant, prose gives the whole statement instead.
    pub fn in_statement(
        passage: &Passage,
        part: &Range<usize>,
        statement: &Range<usize>,
        is_only: bool,
    ) -> Excerpt {
        let whole = passage.raw(statement);
        let Some(formula) = passage.formula_around(&(part.start..part.start + 1)) else {
            return Excerpt { whole, ..Excerpt::new(passage, if is_only { statement } else { part }) };
        };
        let is_punctuation = |c: char| c.is_whitespace() || ".,;".contains(c);
        let all = passage.text[formula.tree.place.clone()].trim_matches(is_punctuation);
        let formula =
            InFormula { raw: formula.tree.source.clone(), is_alone: is_only && all.len() <= statement.len() };
        Excerpt { formula: Some(formula), whole, ..Excerpt::new(passage, part) }
    }
}
