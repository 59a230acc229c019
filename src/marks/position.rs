//! Carries source positions through Tera and Markdown, as marks inside the text.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::{Arc, RwLock};

use crate::diagnostic::{Place, Source};
use crate::text::reserved::{MARK_CLOSE, MARK_OPEN};

/// How far from its estimate a text is looked for, in bytes.
const SEARCH_RADIUS: usize = 200;

/// Where some text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    /// The end of the tag that generated the text, or `None` if the text is a copy of the source.
    pub end: Option<u32>,
}

impl Span {
    /// The span of a later part of the same text.
    pub fn advanced(self, bytes: usize) -> Span {
        if self.end.is_some() { self } else { Span { start: self.start + bytes as u32, ..self } }
    }

    /// Gives the span for text that is generated from `part` of this one.
    pub fn pinned(self, part: &Range<usize>) -> Span {
        let moved = self.advanced(part.start);
        Span { end: moved.end.or(Some(moved.start + part.len() as u32)), ..moved }
    }

    /// Writes the span without `write!`, which is slow for the hundreds of spans in a page.
    fn write(self, out: &mut impl Write) -> fmt::Result {
        let mut digits = itoa::Buffer::new();
        out.write_str(digits.format(self.file))?;
        for number in [self.start].into_iter().chain(self.end) {
            out.write_char(':')?;
            out.write_str(digits.format(number))?;
        }
        Ok(())
    }

    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Option<Span> {
        let mut numbers = [None; 3];
        let mut field = 0;
        for byte in text.bytes() {
            if byte == b':' {
                field += 1;
                continue;
            }
            let number = numbers.get_mut(field)?.get_or_insert(0u32);
            *number = number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)?;
        }
        Some(Span { file: numbers[0]?, start: numbers[1]?, end: numbers[2] })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f)
    }
}

/// Says that what is written next comes from a span.
pub fn mark(span: impl Into<Option<Span>>, out: &mut String) {
    if let Some(span) = span.into() {
        out.push(MARK_OPEN);
        let _ = span.write(out);
        out.push(MARK_CLOSE);
    }
}

/// The sources of a build, by number.
#[derive(Default)]
pub struct Files(RwLock<Vec<Arc<Source>>>);

impl Files {
    /// Registers a source, and returns the span of its first byte.
    pub fn add(&self, source: &Arc<Source>) -> Span {
        let mut files = self.0.write().unwrap();
        files.push(source.clone());
        Span { file: files.len() as u32 - 1, start: 0, end: None }
    }

    pub fn source(&self, span: Span) -> Option<Arc<Source>> {
        self.0.read().unwrap().get(span.file as usize).cloned()
    }

    /// Locates a text in its source. Escapes shift it a little from its span, so the nearest copy is taken.
    pub fn place(&self, span: Option<Span>, text: &str) -> Option<Place> {
        let span = span?;
        let source = self.source(span)?;
        let start = span.start as usize;
        let (window, estimate) = match span.end {
            Some(end) => (start..end as usize, start..end as usize),
            None => (
                start.saturating_sub(SEARCH_RADIUS)..start + text.len() + SEARCH_RADIUS,
                start..start + text.len(),
            ),
        };
        if text.is_empty() {
            return Some(Place::new(&source, estimate));
        }
        let window = Place::new(&source, window);
        let copies = window.text().match_indices(text).map(|(at, _)| window.range.start + at);
        let nearest = copies.min_by_key(|at| at.abs_diff(start));
        Some(Place::new(&source, nearest.map_or(estimate, |at| at..at + text.len())))
    }
}

/// Maps offsets in a text to their spans.
#[derive(Debug, Default)]
pub struct SourceMap(Vec<(usize, Span)>);

impl SourceMap {
    pub fn push(&mut self, offset: usize, span: Span) {
        self.0.push((offset, span));
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(self.0.partition_point(|entry| entry.0 < length));
    }

    pub fn span_at(&self, offset: usize) -> Option<Span> {
        let (start, span) = self.0[..self.0.partition_point(|entry| entry.0 <= offset)].last()?;
        Some(span.advanced(offset - start))
    }

    /// Gives the span of all the source that made a range. A tag is longer than what it prints, so the end is
    /// looked up separately.
    pub fn span_of(&self, range: &Range<usize>) -> Option<Span> {
        let first = self.span_at(range.start).or_else(|| self.span_at(self.breaks(range).next()?))?;
        match self.span_at(range.end.saturating_sub(1)) {
            Some(last) if last.file == first.file && last.start >= first.start => {
                Some(Span { end: Some(last.end.unwrap_or(last.start + 1)), ..first })
            }
            _ => Some(first.pinned(&(0..range.len()))),
        }
    }

    /// Puts the marks back into `text`, which is the part of the mapped text that begins at `start`.
    pub fn marked(&self, text: &str, start: usize) -> String {
        let (mut marked, mut done) = (String::new(), 0);
        let cuts = self.breaks(&(start..start + text.len())).map(|cut| text.floor_char_boundary(cut - start));
        for cut in cuts.chain([text.len()]) {
            mark(self.span_at(start + done), &mut marked);
            marked.push_str(&text[done..cut]);
            done = cut;
        }
        marked
    }

    /// A text with some ranges replaced, and its map. The ranges rise and do not overlap.
    pub fn edited(&self, text: &str, edits: &[(Range<usize>, String)]) -> (String, SourceMap) {
        let (mut marked, mut done) = (String::new(), 0);
        for (range, replacement) in edits {
            marked += &self.marked(&text[done..range.start], done);
            mark(self.span_of(range), &mut marked);
            marked += replacement;
            done = range.end;
        }
        strip(&(marked + &self.marked(&text[done..], done)))
    }

    /// The offsets inside a range at which the span changes.
    pub fn breaks(&self, range: &Range<usize>) -> impl Iterator<Item = usize> + use<'_> {
        let end = range.end;
        let first = self.0.partition_point(|entry| entry.0 <= range.start);
        self.0[first..].iter().map(|entry| entry.0).take_while(move |&offset| offset < end)
    }
}

/// Takes the marks out of a text.
pub fn strip(marked: &str) -> (String, SourceMap) {
    strip_over(marked, String::with_capacity(marked.len()))
}

/// Does the same as `strip`, reusing the memory of `text`.
pub fn strip_over(marked: &str, mut text: String) -> (String, SourceMap) {
    let (mut map, mut done) = (SourceMap::default(), 0);
    text.clear();
    for start in memchr::memchr_iter(MARK_OPEN as u8, marked.as_bytes()) {
        text.push_str(&marked[done..start]);
        let length = marked[start + 1..].bytes().take_while(|byte| matches!(byte, b'0'..=b':')).count();
        let end = start + 1 + length;
        if let Some(span) = Span::parse(&marked[start + 1..end]) {
            map.push(text.len(), span);
        }
        done = end + usize::from(marked[end..].starts_with(MARK_CLOSE));
    }
    text.push_str(&marked[done..]);
    (text, map)
}

pub fn unmarked(marked: &str) -> String {
    strip(marked).0
}

/// The marks that start a text, and the rest of it.
pub fn leading_marks(marked: &str) -> (&str, &str) {
    let mut rest = marked;
    while let Some((_, after)) = rest.strip_prefix(MARK_OPEN).and_then(|mark| mark.split_once(MARK_CLOSE)) {
        rest = after;
    }
    marked.split_at(marked.len() - rest.len())
}
