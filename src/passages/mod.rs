//! Finished HTML as a reader sees it: a series of passages.
//!
//! A passage is a stretch of text that reads as one line, such as a paragraph, a cell or an alt text.

mod excerpt;
mod formula;
mod ranges;
pub mod reader;

use std::ops::Range;

pub use excerpt::Excerpt;
pub use ranges::Ranges;

use crate::facts::phrase::Notation;
use crate::formula::layout::Node;
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

/// The attributes with which a page states the origin of one of its numbers.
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
    /// A typed number that an earlier build published as unproved.
    Unproved,
    /// A text whose typed numbers draw only a warning: a subtitle, or the number that a list starts at.
    Tolerant,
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
    /// A scene's claim, which was tested when the scene was drawn.
    Tested {
        is_proved: bool,
        explanation: String,
        attributes_at: usize,
    },
    /// An equation quoted as false.
    Wrong,
    /// An `<mn>`, with the place in the file where it takes an attribute.
    MathNumber(usize),
    /// A raised link, which is the mark of a note and no power.
    NoteMark,
    Struck,
    /// A part of a formula that is framed, as a final answer is.
    Boxed,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub range: Range<usize>,
    pub role: Role,
}

/// What an author has written in braces after a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    Plain,
    Unchecked,
    Identity,
}

#[derive(Debug)]
pub struct Formula {
    pub tree: Node,
    pub annotation: Annotation,
    /// The place in the file where its tag takes an attribute.
    pub attributes_at: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Html,
    Svg,
    /// An attribute or a title, which holds no markup.
    Plain,
}

/// A start or an end of one of the blocks that a page is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// A division, with its classes.
    Division(String),
    /// An item of a list, with its number if it has one, or a row of a table.
    Item(Option<u32>),
    /// A table of contents, a note or a figure.
    Aside,
    /// The end of the last of these that is open.
    End,
    Heading,
}

#[derive(Debug, Default)]
pub struct Passage {
    /// What lies between the passage before and this one. It is kept only for a page that has formulas or exercises.
    pub boundaries: Vec<Boundary>,
    pub text: String,
    pub spans: Vec<Span>,
    pub formulas: Vec<Formula>,
    pub medium: Medium,
    /// The id of the nearest heading or figure before it.
    pub anchor: String,
    pub is_heading: bool,
    /// Where each piece of the text starts, and what it was in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Passage {
    pub fn is_untouched(&self) -> bool {
        self.pieces.is_empty() && self.spans.is_empty() && self.formulas.is_empty()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.formulas.clear();
        self.pieces.clear();
    }

    fn ends_in_display(&self) -> bool {
        self.text.ends_with('\n')
            && self.formulas.last().is_some_and(|last| last.tree.place.end == self.text.len())
    }

    /// The first formula that a part of the text touches.
    pub fn formula_at(&self, range: &Range<usize>) -> Option<&Formula> {
        let first = self.formulas.partition_point(|formula| formula.tree.place.end <= range.start);
        self.formulas.get(first).filter(|formula| formula.tree.place.start < range.end)
    }

    /// The formula that holds the whole of a part of the text.
    pub fn formula_around(&self, range: &Range<usize>) -> Option<&Formula> {
        self.formula_at(range)
            .filter(|formula| formula.tree.place.start <= range.start && range.end <= formula.tree.place.end)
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
    text.replace_range(range.clone(), &with.encode_utf8(&mut [0; 4]).repeat(range.len()));
}

/// A passage's text for people: on one line, and without masks.
pub fn readable(text: &str) -> String {
    if crate::text::bytes::find(text, |byte| byte < b' ').is_none() {
        return text.into();
    }
    let kept = text.replace([SYMBOL_MASK, BREAK_MASK], "");
    kept.split(['\n', '\t']).filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}
