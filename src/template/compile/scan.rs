//! Finds the real Tera tags in a source: not those in code, and not LaTeX's braces.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Problem;
use crate::regions::indented::{self, Indented};
use crate::regions::{self, Finder};

/// This matches a tag with no space after its braces, in the forms that cannot be LaTeX.
static UNSPACED_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^\{\{(?:"|[A-Za-z_]\w+(?:\.\w+)+\s*(?:\}\}|\|))"#).unwrap());

static CONTAINER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A<(/?)(?:div|section|details|figure|center|table|[uod]l|svg)[\s>]").unwrap()
});

/// This matches how Jekyll and Hugo write the top of the site, or a link from there. None of it would be
/// valid here otherwise.
static FOREIGN_LINK: LazyLock<Regex> = LazyLock::new(|| {
    let (top, filter) = (r"\{\{\s*site\.(?:baseurl|url)", r"\s*\|\s*(?:relative|absolute)_url");
    let jekyll =
        format!(r#"\{{%\s*link\s+/?([^\s%]+)\s*%\}}|\{{\{{\s*["']/?([^"'\n]*)["']{filter}\s*\}}\}}"#);
    let hugo = r#"\{\{[<%]\s*(?:rel)?ref\s+"(?<relative>[^"\n]+)"\s*[>%]\}\}"#;
    Regex::new(&format!(r"\A(?:(?:{top}(?:{filter})?\s*\}}\}})+(?:{jekyll}|/)?|{jekyll}|{hugo})")).unwrap()
});

#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Text(Range<usize>),
    /// This is code that its author indented on purpose, from its first visible character.
    Code(Range<usize>),
    /// This is a path from the top of the site, without its first slash.
    FromRoot(Range<usize>),
    /// This text takes the place of a range, as a chunk's output does.
    Replaced(Range<usize>, String),
    /// The ranges are the whole tag and what is between its delimiters.
    Print(Range<usize>, Range<usize>),
    Statement(Range<usize>, Range<usize>),
}

struct Scanner<'a> {
    text: &'a str,
    is_markdown: bool,
    pieces: Vec<Piece>,
    problems: Vec<Problem>,
    /// Where the text that is not yet in a piece starts.
    pending: usize,
    at: usize,
    /// Where the formula, or the `<script>` or `<style>`, that is being read ends.
    math_end: usize,
    script_end: usize,
    finder: Finder<'a>,
    /// These indented stretches are still ahead, with the nearest last.
    indented: Vec<Indented>,
    /// This holds, for each open block, the indentation of the first line of its body.
    bodies: Vec<usize>,
    open_elements: usize,
}

pub fn scan(text: &str, is_markdown: bool) -> (Vec<Piece>, Vec<Problem>) {
    let mut scanner = Scanner {
        text,
        is_markdown,
        pieces: Vec::new(),
        problems: Vec::new(),
        pending: 0,
        at: 0,
        math_end: 0,
        script_end: 0,
        finder: Finder::new(text),
        indented: if is_markdown { indented::blocks(text) } else { Vec::new() },
        bodies: Vec::new(),
        open_elements: 0,
    };
    scanner.indented.reverse();
    // This finds the signs that `step` knows in few comparisons, at the price of also stopping at `|`.
    let is_special = |byte: u8| {
        (b'{'..=b'~').contains(&byte) | (byte | 1 == b'%') | (byte == b'`') | (byte == b'\\') | (byte == b'<')
    };
    while scanner.at < text.len() {
        let end = scanner.indented.last().map_or(text.len(), |block| block.range.start.max(scanner.at));
        match crate::text::bytes::find(&text[scanner.at..end], is_special) {
            Some(skipped) => {
                scanner.at += skipped;
                scanner.step();
            }
            None => scanner.reach_indented(end),
        }
    }
    scanner.flush(text.len());
    (scanner.pieces, scanner.problems)
}

/// Where a tag's closing delimiter starts, past strings and nested braces.
fn tag_end(inside: &str, closer: &str) -> Option<usize> {
    let (bytes, mut depth, mut at) = (inside.as_bytes(), 0usize, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            _ if depth == 0 && bytes[at..].starts_with(closer.as_bytes()) => return Some(at),
            b'{' if matches!(bytes.get(at + 1), Some(b'%')) || bytes[at..].starts_with(b"{{ ") => {
                return None;
            }
            b'{' => depth += 1,
            b'}' => depth = depth.checked_sub(1)?,
            b'"' | b'\'' | b'`' => {
                at += 1;
                while *bytes.get(at)? != byte {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
            }
            _ => {}
        }
        at += 1;
    }
    None
}

impl<'a> Scanner<'a> {
    fn flush(&mut self, end: usize) {
        if self.pending < end {
            self.pieces.push(Piece::Text(self.pending..end));
            self.pending = end;
        }
    }

    /// Decides whether an indented stretch is code. An author may indent a block's body for legibility, so
    /// code there must be indented further. Indented markup inside an HTML element is never code.
    fn reach_indented(&mut self, at: usize) {
        self.at = at;
        let Some(Indented { range, depth, .. }) = self.indented.pop() else { return };
        let is_markup = self.open_elements > 0
            && ["<", "{{", "{%"].iter().any(|sign| self.text[range.clone()].starts_with(sign));
        let is_code = !is_markup && self.bodies.last().is_none_or(|body| depth >= body + indented::CODE);
        if is_code && range.start == at && at >= self.math_end.max(self.script_end) {
            self.flush(at);
            (self.at, self.pending) = (range.end, range.end);
            self.pieces.push(Piece::Code(range));
        }
    }

    /// Keeps count of the blocks that are open after a statement.
    fn nest(&mut self, statement: &str) {
        let keyword = statement.split(|c: char| !c.is_alphabetic() && c != '_').next().unwrap_or_default();
        let opens = statement.starts_with('<')
            || ["if", "for", "filter", "component"].contains(&keyword)
            || (keyword.starts_with("set") && !statement.contains('='));
        if statement.starts_with("</") || keyword.starts_with("end") {
            self.bodies.pop();
        } else if opens {
            let rest = &self.text[self.at..];
            let first = self.at + rest.len() - rest.trim_start().len();
            let margin = regions::margin_before(self.text, first).unwrap_or_default();
            self.bodies.push(indented::columns(indented::indentation(margin)));
        }
    }

    fn step(&mut self) {
        let rest = &self.text[self.at..];
        let is_prose = self.is_markdown && self.at >= self.math_end.max(self.script_end);
        let is_spaced =
            rest.get(2..).is_some_and(|after| after.starts_with([' ', '\n']) || after.starts_with("- "));
        let opens_tag = is_spaced || self.at >= self.math_end.max(self.script_end);
        match rest.as_bytes() {
            [b'{', b'{' | b'%', ..]
                if self.is_markdown
                    && let Some(link) = FOREIGN_LINK.captures(rest) =>
            {
                self.foreign_link(&link)
            }
            [b'{', b'{' | b'%', ..] if opens_tag => self.tag(rest),
            [b'{', b'{', ..] if UNSPACED_TAG.is_match(rest) => {
                self.problems.push(Problem::new(
                    &(self.at..self.at + 2),
                    "inside a formula, a tag needs its spaces: {{ name }}",
                ));
                self.at += 2;
            }
            [b'{', b'#', ..] if opens_tag && (is_spaced || !self.is_attribute(rest)) => self.comment(rest),
            // Only a closer after a space is a stray one, since these also end `{a, {b}}` and `{width=50%}`.
            [b'}' | b'%', b'}', ..] if is_prose && self.text[..self.at].ends_with(char::is_whitespace) => {
                self.problems
                    .push(Problem::new(&(self.at..self.at + 2), format!("`{}` closes no tag", &rest[..2])));
                self.at += 2;
            }
            [b'$' | b'\\' | b'`' | b'~', ..]
                if is_prose && let Some(formula) = self.finder.formula(self.at) =>
            {
                (self.at, self.math_end) =
                    (formula.latex.start + usize::from(formula.latex.start == self.at), formula.range.end);
            }
            [b'\\', b'$' | b'`' | b'\\' | b'{' | b'}' | b'%', ..] if self.is_markdown => self.at += 2,
            [b'$', b'$', ..] if is_prose => self.at += 2,
            [b'`' | b'~', ..] if is_prose => self.at = self.finder.code_end(self.at),
            [b'<', ..] if is_prose => {
                match CONTAINER.captures(rest) {
                    Some(tag) if tag[1].is_empty() => self.open_elements += 1,
                    Some(_) => self.open_elements = self.open_elements.saturating_sub(1),
                    None => {}
                }
                let element = ["script", "style"].into_iter().find(|name| rest[1..].starts_with(name));
                self.script_end =
                    element.map_or(0, |name| self.at + rest.find(&format!("</{name}")).unwrap_or(rest.len()));
                self.at += 1;
            }
            _ => self.at += 1,
        }
    }

    fn foreign_link(&mut self, link: &Captures) {
        let path = link.iter().skip(1).flatten().next().map_or(0..0, |path| path.range());
        let path = self.at + path.start..self.at + path.end;
        self.flush(self.at);
        self.pieces.push(if link.name("relative").is_some() {
            Piece::Text(path)
        } else {
            Piece::FromRoot(path)
        });
        self.at += link[0].len();
        self.pending = self.at;
    }

    fn is_attribute(&self, rest: &str) -> bool {
        let end = rest.find(['}', '\n']).unwrap_or(rest.len());
        let follows_fence = self.text[..self.at].trim_end_matches(' ').ends_with(":::");
        self.is_markdown && (follows_fence || (rest[end..].starts_with('}') && !rest[..end].ends_with('#')))
    }

    /// Ends the text before a tag and skips the tag, with the spaces that `-` asks to trim on each side.
    fn cut_out(&mut self, tag: Range<usize>) -> Range<usize> {
        let inside = &self.text[tag.start + 2..tag.end - 2];
        let (trims_before, trims_after) =
            (inside.starts_with('-'), inside.len() > 1 && inside.ends_with('-'));
        self.flush(if trims_before { self.text[..tag.start].trim_end().len() } else { tag.start });
        self.at =
            if trims_after { self.text.len() - self.text[tag.end..].trim_start().len() } else { tag.end };
        self.pending = self.at;
        tag.start + 2 + usize::from(trims_before)..tag.end - 2 - usize::from(trims_after)
    }

    fn never_closed(&mut self, closer: &str) {
        self.problems
            .push(Problem::new(&(self.at..self.at + 2), format!("this tag is never closed with `{closer}`")));
        self.at += self.text[self.at..].find('\n').unwrap_or(self.text.len() - self.at);
    }

    fn comment(&mut self, rest: &str) {
        match rest[2..].find("#}") {
            Some(length) => _ = self.cut_out(self.at..self.at + length + 4),
            None => {
                self.never_closed("#}");
                self.at = self.text.len();
            }
        }
    }

    fn tag(&mut self, rest: &str) {
        let closer = if rest.starts_with("{{") { "}}" } else { "%}" };
        let Some(length) = tag_end(&rest[2..], closer) else { return self.never_closed(closer) };
        let tag = self.at..self.at + length + 4;
        let inside = self.cut_out(tag.clone());
        match (closer, self.text[inside.clone()].trim()) {
            ("}}", _) => self.pieces.push(Piece::Print(tag, inside)),
            (_, "raw") => self.raw(tag),
            (_, statement) => {
                self.nest(statement);
                self.drop_line_of(&tag);
                self.pieces.push(Piece::Statement(tag, inside));
            }
        }
    }

    /// Drops the line of a statement that stands alone, since an empty line would end a table or loosen a
    /// list.
    fn drop_line_of(&mut self, tag: &Range<usize>) {
        let before = &self.text[..tag.start];
        let is_plain = !self.text[tag.start + 2..].trim_start_matches(' ').starts_with(['-', '<'])
            && !self.text[tag.clone()].contains("include");
        if self.is_markdown && is_plain && self.at == tag.end && (before.is_empty() || before.ends_with('\n'))
        {
            let rest = self.text[self.at..].trim_start_matches([' ', '\t']);
            self.at = rest.strip_prefix('\n').map_or(self.at, |rest| self.text.len() - rest.len());
            self.pending = self.at;
        }
    }

    fn raw(&mut self, opening: Range<usize>) {
        let closing = self.text[self.at..].match_indices("{%").find_map(|(offset, _)| {
            let start = self.at + offset;
            let after = self.text[start + 2..].trim_start_matches([' ', '-']).strip_prefix("endraw")?;
            Some(start..self.text.len() - after.trim_start_matches([' ', '-']).strip_prefix("%}")?.len())
        });
        match closing {
            Some(closing) => _ = self.cut_out(closing),
            None => {
                self.problems.push(Problem::new(&opening, "this `raw` is never closed with `{% endraw %}`"));
                self.at = self.text.len();
            }
        }
    }
}
