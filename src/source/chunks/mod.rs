//! The Python and R in a page: chunks between fences, and inline expressions.

pub mod options;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use options::ChunkOption;
use regex::Regex;

use crate::diagnostic::{Faults, Place, Source};
use crate::regions::{self, Finder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    R,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Python, Language::R];

    /// Its word in a fence and in `site.toml`.
    pub fn key(self) -> &'static str {
        ["python", "r"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Python", "R"][self as usize]
    }
}

pub struct Chunk {
    pub language: Language,
    pub is_inline: bool,
    /// All of it, with its fences or its backticks.
    pub place: Place,
    /// The code, without its options and its margin.
    pub code: String,
    /// Where the code starts in the page.
    code_start: usize,
    pub options: Vec<ChunkOption>,
}

impl Chunk {
    fn line_at(&self, start: usize) -> Place {
        let text = &self.place.source.text;
        let line = &text[start..regions::line_end(text, start).min(self.place.range.end).max(start)];
        Place::new(
            &self.place.source,
            start + line.len() - line.trim_start().len()..start + line.trim_end().len(),
        )
    }

    /// Its first line.
    pub fn opening(&self) -> Place {
        self.line_at(self.place.range.start)
    }

    /// A line of its code, counted from 1.
    pub fn line(&self, number: usize) -> Place {
        let lines = self.place.source.text[self.code_start..].split_inclusive('\n');
        let before =
            lines.take(number.clamp(1, self.code.lines().count().max(1)) - 1).map(str::len).sum::<usize>();
        if self.is_inline { self.place.clone() } else { self.line_at(self.code_start + before) }
    }
}

fn language(word: &str, languages: &[Language]) -> Option<Language> {
    languages.iter().copied().find(|language| language.key().eq_ignore_ascii_case(word))
}

/// Takes off a line as much as it has of the margin of a list or a quote.
fn without_margin<'a>(line: &'a str, margin: &str) -> &'a str {
    &line[line.bytes().zip(margin.bytes()).take_while(|(own, of_margin)| own == of_margin).count()..]
}

fn fenced(
    source: &Arc<Source>,
    at: usize,
    block: regions::Fenced,
    languages: &[Language],
    faults: &mut Faults,
) -> Option<Chunk> {
    static HEADER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A\s*\{\s*([a-zA-Z]+)(?:[\s,](.*))?\}\s*\z").unwrap());
    let (text, header) = (&source.text, HEADER.captures(block.info)?);
    let language = language(&header[1], languages)?;
    let margin = regions::continuation(regions::margin_before(text, at).unwrap_or_default());
    let info_start = regions::line_end(text, at) - block.info.len();
    let mut options = header.get(2).map_or(Vec::new(), |written| {
        options::of_header(
            written.as_str(),
            &Place::new(source, info_start + written.start()..info_start + written.end()),
        )
    });
    let (mut code_start, mut option_lines, mut code) = (block.body.start, Vec::new(), String::new());
    for line in text[block.body].split_inclusive('\n') {
        let own = without_margin(line, &margin);
        match own.trim_start().strip_prefix("#|").or(own.strip_prefix("# |")).filter(|_| code.is_empty()) {
            Some(option) => option_lines.push(Place::new(
                source,
                code_start + line.len() - option.len()..code_start + line.trim_end().len(),
            )),
            None if code.is_empty() && own.trim().is_empty() => {}
            None => code += own,
        }
        code_start += if code.is_empty() { line.len() } else { 0 };
    }
    options.extend(options::of_comments(&option_lines, faults));
    Some(Chunk {
        language,
        is_inline: false,
        place: Place::new(source, at..block.end),
        code,
        code_start,
        options,
    })
}

fn inline(source: &Arc<Source>, at: usize, languages: &[Language]) -> Option<Chunk> {
    static INLINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A`(?:\{([a-zA-Z]+)\}|(r))[ \t]+([^`=<>*/^\s](?:[^`\n]|\n[^`\n])*)`").unwrap()
    });
    let found = INLINE.captures(&source.text[at..])?;
    let (whole, [word, code]) = found.extract();
    let range: Range<usize> = at..at + whole.len();
    let (place, code) = (Place::new(source, range), code.trim().into());
    Some(Chunk {
        language: language(word, languages)?,
        is_inline: true,
        place,
        code,
        code_start: at,
        options: Vec::new(),
    })
}

/// The chunks in some languages, from where a page's Markdown starts.
pub fn find(source: &Arc<Source>, body: usize, languages: &[Language], faults: &mut Faults) -> Vec<Chunk> {
    let (text, mut chunks, mut done) = (source.text.as_str(), Vec::new(), body);
    if languages.is_empty() {
        return chunks;
    }
    let mut finder = Finder::new(text);
    for at in memchr::memchr2_iter(b'`', b'~', text.as_bytes()) {
        if at < done || text[..at].ends_with('\\') {
            continue;
        }
        let chunk = match finder.fenced(at) {
            Some(block) => fenced(source, at, block, languages, faults),
            None => inline(source, at, languages),
        };
        done = chunk.as_ref().map_or_else(|| finder.code_end(at), |chunk| chunk.place.range.end);
        chunks.extend(chunk);
    }
    chunks
}
