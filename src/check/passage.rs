//! A stretch of text that reads as one line, such as a paragraph, a cell or an alt text.

use std::ops::Range;

use crate::facts::phrase::Notation;
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

/// Separates things that do not read as one, such as two formulas on a line.
pub const BREAK: char = '\u{2029}';
/// Stands between the letters of a formula, so that they spell no word.
pub const INVISIBLE_TIMES: char = '\u{2062}';
/// In an aligned display: a remark starts, and a row carries on from before the remark above it.
pub const ASIDE: char = '\u{2063}';
pub const CONTINUED: char = '\u{2028}';
/// Functions that a formula shows by position, and a line must name.
pub const BINOMIAL: char = '⦗';
pub const NTH_ROOT: char = '⎷';

/// What a page says of one of its numbers.
#[derive(Clone, Debug, Default)]
pub struct NumberTag {
    pub name: String,
    /// The attribute that holds the name.
    pub attribute: String,
    pub value: Option<String>,
    pub rounding: Option<String>,
    pub base: Option<String>,
    /// The place in the file where its tag takes an attribute.
    pub attributes_at: usize,
}

#[derive(Clone, Debug)]
pub enum Role {
    Number(NumberTag),
    /// A typed number that a build has marked so.
    Unproved,
    Flag {
        name: String,
        attributes_at: usize,
    },
    Notation(Notation),
    Claim {
        condition: String,
        explanation: String,
        attributes_at: usize,
    },
    /// An equation quoted as false.
    Wrong,
    /// Prose inside a formula.
    Words,
    /// A matrix, or cases.
    Array,
    /// An `<mn>`, with the place in the file where it takes an attribute.
    MathNumber(usize),
    /// A raised link: a note's mark, not a power.
    NoteMark,
    Struck,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub range: Range<usize>,
    pub role: Role,
}

/// What an author says of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    Plain,
    Unchecked,
    Identity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A whole one, with the place in the file where it takes an attribute.
    Formula {
        annotation: Annotation,
        attributes_at: usize,
    },
    Name {
        is_text: bool,
    },
    Fraction,
    Binomial,
    Root,
    /// A base and one or two scripts, beside it or stacked on it.
    Scripts {
        has_below: bool,
        is_stacked: bool,
    },
    /// Its parts are its cells. `columns` is `None` if its rows differ.
    Table {
        columns: Option<usize>,
    },
    Struck,
    Hidden,
    Other,
}

/// A part of a formula that its text on one line would not show for certain.
#[derive(Clone, Debug)]
pub struct Shape {
    pub form: Form,
    pub range: Range<usize>,
    pub parts: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Html,
    Svg,
    /// An attribute or a title, which holds no markup.
    Plain,
}

#[derive(Debug, Default)]
pub struct Passage {
    pub text: String,
    pub spans: Vec<Span>,
    /// In the order of their start tags.
    pub shapes: Vec<Shape>,
    pub medium: Medium,
    /// The id of the nearest heading or figure before it.
    pub anchor: String,
    pub is_heading: bool,
    /// Where each piece of the text starts, and what it was in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Passage {
    pub fn is_untouched(&self) -> bool {
        self.pieces.is_empty() && self.spans.is_empty() && self.shapes.is_empty()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.shapes.clear();
        self.pieces.clear();
    }

    /// Each with what its author says of it, and the place in the file where it takes an attribute.
    pub fn formulas(&self) -> Ranges<(Annotation, usize)> {
        Ranges::new(self.shapes.iter().filter_map(|shape| match shape.form {
            Form::Formula { annotation, attributes_at } => {
                Some((shape.range.clone(), (annotation, attributes_at)))
            }
            _ => None,
        }))
    }

    pub fn push(&mut self, text: &str, raw: Range<usize>) {
        self.pieces.push((self.text.len(), raw));
        self.text.push_str(text);
    }

    /// Adds text from the file, decoding character references and dropping what is invisible.
    pub fn push_html(&mut self, html: &str, raw: Range<usize>) {
        let is_invisible =
            |c: char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let mut start = raw.start;
        let bytes = &html.as_bytes()[raw.clone()];
        // The first bytes of `&` and of the invisible characters but one, which only ever starts a file.
        for at in memchr::memchr3_iter(b'&', 0xc2, 0xe2, bytes).map(|at| at + raw.start) {
            let rest = &html[at..raw.end];
            let reference = rest
                .bytes()
                .take(34)
                .skip(1)
                .position(|b| !b.is_ascii_alphanumeric() && b != b'#')
                .map(|length| length + 2);
            let length = match (rest.chars().next(), reference) {
                (Some('&'), Some(length)) if rest.as_bytes()[length - 1] == b';' => length,
                (Some(c), _) if is_invisible(c) => c.len_utf8(),
                _ => continue,
            };
            self.push(&html[start..at], start..at);
            self.push(
                &html_escape::decode_html_entities(&rest[..length]).replace(is_invisible, ""),
                at..at + length,
            );
            start = at + length;
        }
        self.push(&html[start..raw.end], start..raw.end);
    }

    /// A part of the text with a few words on each side.
    pub fn around(&self, range: &Range<usize>) -> String {
        const REACH: usize = 45;
        let text = &self.text;
        let mut before = &text[text.floor_char_boundary(range.start.saturating_sub(REACH))..range.start];
        let mut after = &text[range.end..text.floor_char_boundary(range.end + REACH)];
        let (mut opening, mut closing) = ("", "");
        if before.len() < range.start {
            (opening, before) = ("…", before.split_once(' ').map_or("", |cut| cut.1));
        }
        if range.end + after.len() < text.len() {
            (after, closing) = (after.rsplit_once(' ').map_or("", |cut| cut.0), "…");
        }
        readable(&format!("{opening}{before}{}{after}{closing}", &text[range.clone()]))
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.0 <= offset).saturating_sub(1)
    }

    /// Where a part of the text is in the file.
    pub fn raw(&self, range: &Range<usize>) -> Range<usize> {
        let locate = |index: usize, offset: usize, is_end: bool| {
            let Some((start, raw)) = self.pieces.get(index) else { return 0 };
            let length = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.0) - start;
            match (length == raw.len(), is_end) {
                (true, _) => raw.start + offset - start,
                (false, true) => raw.end,
                (false, false) => raw.start,
            }
        };
        let last = range.end.saturating_sub(1).max(range.start);
        locate(self.piece_at(range.start), range.start, false)..locate(self.piece_at(last), range.end, true)
    }
}

/// Overwrites a range byte for byte, so that offsets stay valid.
pub fn mask(text: &mut String, range: &Range<usize>, with: char) {
    text.replace_range(range.clone(), &with.to_string().repeat(range.len()));
}

/// Ranges that do not overlap, each with a value, searched by position.
pub struct Ranges<T>(Vec<(Range<usize>, T)>);

impl<T> Default for Ranges<T> {
    fn default() -> Ranges<T> {
        Ranges(Vec::new())
    }
}

impl<T> Ranges<T> {
    /// Of two that overlap, the earlier and wider one stays.
    pub fn new(ranges: impl IntoIterator<Item = (Range<usize>, T)>) -> Ranges<T> {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        ranges.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        Ranges(ranges)
    }

    pub fn overlapping(&self, range: &Range<usize>) -> Option<&(Range<usize>, T)> {
        let first = self.0.partition_point(|(other, _)| other.end <= range.start);
        self.0.get(first).filter(|(other, _)| other.start < range.end)
    }

    pub fn covers(&self, range: &Range<usize>) -> bool {
        self.overlapping(range).is_some_and(|(other, _)| other.start <= range.start && range.end <= other.end)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Range<usize>, T)> {
        self.0.iter()
    }
}

/// A passage's text for people: without the signs that only its reader needs.
pub fn readable(text: &str) -> String {
    if crate::text::bytes::find(text, |byte| !(b' '..0xe0).contains(&byte)).is_none() {
        return text.into();
    }
    let named = text.replace(BINOMIAL, "binomial").replace(NTH_ROOT, "root");
    let kept = named.replace([INVISIBLE_TIMES, ASIDE, SYMBOL_MASK, BREAK_MASK], "");
    kept.split(['\n', '\t', BREAK, CONTINUED]).filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}
