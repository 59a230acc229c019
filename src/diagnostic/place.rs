//! A text, and a place in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A text with the name that its author knows it by.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// The line that holds an offset, counted from 1, and where that line starts.
    pub(super) fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1))
                .collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Place {
        let start = source.text.floor_char_boundary(range.start);
        Place { source: source.clone(), range: start..source.text.ceil_char_boundary(range.end.max(start)) }
    }

    pub fn line(&self) -> usize {
        self.source.line_at(self.range.start).0
    }

    /// The column, in characters and counted from 1.
    pub fn column(&self) -> usize {
        self.source.text[self.source.line_at(self.range.start).1..self.range.start].chars().count() + 1
    }

    pub fn whole_line(&self) -> &str {
        let line_start = self.source.line_at(self.range.start).1;
        self.source.text[line_start..].lines().next().unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }
}
