//! The blocks that Markdown takes for code because they are indented.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Finder;
use crate::text::bytes;

/// A line is code if it is indented this many columns past its container.
pub const CODE: usize = 4;

pub struct Indented {
    /// The block runs from its first non-blank character to the end of its last line.
    pub range: Range<usize>,
    /// The column at which the text of the enclosing list item starts, or zero outside a list.
    pub container: usize,
    /// The column of the block's first non-blank character.
    pub depth: usize,
}

pub fn columns(margin: &str) -> usize {
    margin.chars().fold(0, |column, c| if c == '\t' { column + CODE - column % CODE } else { column + 1 })
}

/// The spaces and tabs that start a line.
pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub fn blocks(text: &str) -> Vec<Indented> {
    static ITEM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A(?:(?<note>\[\^[^\]]+\]:)|(?:[-*+:]|\d{1,9}[.)])[ \t]{1,4})").unwrap()
    });
    let mut blocks: Vec<Indented> = Vec::new();
    if !text.starts_with(' ') && !bytes::contains(text, "\n    ") && !bytes::contains(text, "\t") {
        return blocks;
    }
    // The columns at which the text of each open list item starts.
    let mut containers: Vec<usize> = Vec::new();
    let (finder, mut start, mut fence_end) = (Finder::new(text), 0, 0);
    let (mut is_in_paragraph, mut is_in_code) = (false, false);
    for line in text.split_inclusive('\n') {
        let margin = indentation(line);
        let words = line[margin.len()..].trim_end();
        let (at, depth) = (start + margin.len(), columns(margin));
        start += line.len();
        if words.is_empty() || at < fence_end {
            is_in_paragraph = false;
            continue;
        }
        if !is_in_paragraph || ITEM.is_match(words) {
            containers.retain(|&container| container <= depth);
        }
        let container = containers.last().copied().unwrap_or(0);
        if !is_in_paragraph && depth >= container + CODE {
            match blocks.last_mut().filter(|_| is_in_code) {
                Some(block) => block.range.end = at + words.len(),
                None => blocks.push(Indented { range: at..at + words.len(), container, depth }),
            }
            is_in_code = true;
            continue;
        }
        let mut content = at;
        while let Some(item) = ITEM.captures(&text[content..start]) {
            content += item[0].len();
            let width = columns(&text[start - line.len()..content]);
            containers.push(if item.name("note").is_some() { depth + CODE } else { width });
        }
        if text[content..].starts_with(['`', '~']) {
            fence_end = finder.fenced(content).map_or(0, |fenced| fenced.end);
        }
        (is_in_paragraph, is_in_code) = (!words.starts_with('#'), false);
    }
    blocks
}
