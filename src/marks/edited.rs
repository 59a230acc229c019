//! Texts that remember how they were edited, so that an offset leads back to a source.

use std::ops::Range;

use super::position::{SourceMap, Span};

/// A text after some edits, which remembers where they were.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// Each edit's range in the edited text and in the original.
    edits: Vec<(Range<usize>, Range<usize>)>,
}

impl Edited {
    pub fn new(original: String, mut edits: Vec<(Range<usize>, String)>) -> Edited {
        if edits.is_empty() {
            return Edited { text: original, edits: Vec::new() };
        }
        edits.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut done) = (Edited::default(), 0);
        for (range, replacement) in edits {
            edited.text.push_str(&original[done..range.start]);
            edited.edits.push((edited.text.len()..edited.text.len() + replacement.len(), range.clone()));
            edited.text.push_str(&replacement);
            done = range.end;
        }
        edited.text.push_str(&original[done..]);
        edited
    }

    fn last_edit(&self, offset: usize) -> Option<&(Range<usize>, Range<usize>)> {
        self.edits[..self.edits.partition_point(|(now, _)| now.start <= offset)].last()
    }

    fn is_generated(&self, offset: usize) -> bool {
        self.last_edit(offset).is_some_and(|(now, _)| now.contains(&offset))
    }

    fn original_offset(&self, offset: usize) -> usize {
        match self.last_edit(offset) {
            Some((now, before)) if now.contains(&offset) => before.start,
            Some((now, before)) => before.end + offset - now.end,
            None => offset,
        }
    }
}

/// Finished HTML, with no marks or placeholders left, that knows where each part of it came from.
pub struct Traced {
    pub expanded: Edited,
    /// The map of the text as it was before its placeholders were expanded.
    pub map: SourceMap,
}

impl Traced {
    pub fn html(&self) -> &str {
        &self.expanded.text
    }

    pub fn into_html(self) -> String {
        self.expanded.text
    }

    pub fn span_at(&self, offset: usize) -> Option<Span> {
        self.map.span_at(self.expanded.original_offset(offset))
    }

    /// Whether Trebejo wrote this byte in place of a placeholder.
    pub fn is_generated(&self, offset: usize) -> bool {
        self.expanded.is_generated(offset)
    }
}
