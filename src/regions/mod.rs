//! Finds the parts of a Markdown text that are not prose: code and formulas. Templates and
//! documents must agree on them.

mod formulas;
pub mod indented;
pub mod scenes;

use std::ops::Range;

pub use formulas::{Formula, formulas_in, group_length};
use rustc_hash::FxHashMap;

/// Finds the code or formula at an offset of one text. Offsets must be asked for in rising order.
pub struct Finder<'a> {
    text: &'a str,
    paragraph_end: usize,
    /// Delimiters that are known not to close before the paragraph ends.
    unclosed: Vec<&'a str>,
    /// Where each environment ends, once one has been asked for.
    environments: Option<FxHashMap<usize, usize>>,
}

/// What can stand before a block on its line: indentation, and the signs of quotes and lists.
pub fn is_margin(c: char) -> bool {
    c.is_ascii_digit() || " \t>-*+.)".contains(c)
}

/// The margin before an offset, if nothing else stands there on its line.
pub fn margin_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches(is_margin);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..at])
}

/// What the next lines of a block start with: the same quotes, and spaces for the sign of a list.
pub fn continuation(margin: &str) -> String {
    margin.chars().map(|c| if ">\t".contains(c) { c } else { ' ' }).collect()
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// A block of code between fences.
pub struct Fenced<'a> {
    pub info: &'a str,
    pub body: Range<usize>,
    pub end: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str) -> Finder<'a> {
        Finder { text, paragraph_end: 0, unclosed: Vec::new(), environments: None }
    }

    fn paragraph_end(&mut self, at: usize) -> usize {
        if at >= self.paragraph_end {
            let mut lines = self.text[at..].split_inclusive('\n');
            let first = lines.next().unwrap_or_default();
            let rest = lines.take_while(|line| !line.trim_matches([' ', '\t', '\n', '>']).is_empty());
            self.paragraph_end = at + first.len() + rest.map(str::len).sum::<usize>();
            self.unclosed.clear();
        }
        self.paragraph_end
    }

    /// Where `delimiter` starts, between an offset and the paragraph's end, at the first place
    /// that `closes` accepts.
    fn closing(
        &mut self,
        from: usize,
        delimiter: &'a str,
        closes: impl Fn(&str, &str) -> bool,
    ) -> Option<usize> {
        let end = self.paragraph_end(from - 1).max(from);
        if self.unclosed.contains(&delimiter) {
            return None;
        }
        let mut ends = self.text[from..end].match_indices(delimiter).map(|(offset, _)| from + offset);
        let found = ends.find(|&at| closes(&self.text[..at], &self.text[at + delimiter.len()..]));
        if found.is_none() {
            self.unclosed.push(delimiter);
        }
        found
    }

    fn run(&self, at: usize) -> &'a str {
        let rest = &self.text[at..];
        &rest[..rest.bytes().take_while(|byte| *byte == rest.as_bytes()[0]).count()]
    }

    pub fn fenced(&self, at: usize) -> Option<Fenced<'a>> {
        let run = Some(self.run(at)).filter(|run| run.len() >= 3)?;
        margin_before(self.text, at)?;
        let info = &self.text[at + run.len()..line_end(self.text, at)];
        if run.starts_with('`') && info.contains('`') {
            return None;
        }
        let start = self.text.len().min(at + run.len() + info.len() + 1);
        let mut body = start..start;
        for line in self.text[start..].split_inclusive('\n') {
            let bare = line.trim_start_matches([' ', '\t', '>']).trim_end();
            if bare.starts_with(run) && bare.trim_start_matches(&run[..1]).is_empty() {
                return Some(Fenced { info, end: body.end + line.trim_end().len(), body });
            }
            body.end += line.len();
        }
        Some(Fenced { info, end: body.end, body })
    }

    /// Finds the end of the code that starts at a backtick or a tilde. If no code starts there, gives the end
    /// of that run of backticks or tildes.
    pub fn code_end(&mut self, at: usize) -> usize {
        if let Some(fenced) = self.fenced(at) {
            return fenced.end;
        }
        let run = self.run(at);
        if run.starts_with('~') {
            return at + run.len();
        }
        let closes = |before: &str, after: &str| !before.ends_with('`') && !after.starts_with('`');
        self.closing(at + run.len(), run, closes).unwrap_or(at) + run.len()
    }
}
