//! The words, images and sections that their attributes keep off this site. `prepare` does the same for fenced blocks.

use std::ops::Range;

use super::lift::{self, Found, Lifted};
use super::prepare::Edits;
use crate::regions;
use crate::source::bibliography::Citable;
use crate::text::bytes;

/// The level of the heading that starts a line, if one does.
fn heading_level(line: &str) -> Option<usize> {
    let level = line.bytes().take_while(|byte| *byte == b'#').count();
    (level > 0 && line[level..].starts_with(' ')).then_some(level)
}

/// The section whose heading has an offset. It ends at the next heading as high, or with the block that it is in.
fn section_at(text: &str, at: usize) -> Option<Range<usize>> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let (level, mut finder) = (heading_level(&text[start..])?, regions::Finder::new(text));
    let (mut end, mut open_blocks) = (regions::line_end(text, at), 0);
    while let Some(rest) = text.get(end + 1..) {
        let line = rest.lines().next().unwrap_or_default();
        if line.starts_with(":::") {
            open_blocks += if line.trim_end().ends_with(":::") { -1 } else { 1 };
        }
        if open_blocks < 0 || (open_blocks == 0 && heading_level(line).is_some_and(|other| other <= level)) {
            break;
        }
        let is_code = line.starts_with("```") || line.starts_with("~~~");
        end = regions::line_end(text, if is_code { finder.code_end(end + 1) } else { end + 1 });
    }
    Some(start..end)
}

/// With `None` for the profiles, every one counts as asked for, and hidden words are kept.
pub fn edits(text: &str, profiles: Option<&[String]>) -> Edits {
    let mut edits = Edits::new();
    if !["content-", "-profile", ".hidden"].iter().any(|class| bytes::contains(text, class)) {
        return edits;
    }
    let lifted = lift::find(text, &lift::code(text, profiles.is_some()), Citable::none());
    let (mut open, mut closed, mut done, mut dropped_to) = (Vec::new(), None, 0, 0);
    for Lifted { range, found } in &lifted {
        // The brackets of a formula are its own, and are passed over with it.
        let end = if matches!(found, Found::Bracket) { range.end } else { range.start };
        for (at, sign) in
            text[done..end].match_indices(['[', ']']).filter(|(at, _)| !text[..done + at].ends_with('\\'))
        {
            if sign == "[" {
                open.push(done + at)
            } else {
                closed = open.pop().map(|start| start..done + at + 1)
            }
        }
        done = range.end;
        let Found::Attributes(attributes) = found else { continue };
        let is_link =
            |words: &Range<usize>| text[words.end..].starts_with('(') && text[..range.start].ends_with(')');
        let words = closed.take().filter(|words| words.end == range.start || is_link(words));
        let is_hidden = attributes.has("hidden") && profiles.is_some() && words.is_some();
        if range.start < dropped_to {
            continue;
        } else if attributes.is_left_out(profiles) || is_hidden {
            let with_sign = |words: Range<usize>| {
                words.start - usize::from(text[..words.start].ends_with('!'))..range.end
            };
            let Some(part) = words.map(with_sign).or_else(|| section_at(text, range.start)) else { continue };
            edits.retain(|(inner, _)| inner.start < part.start);
            dropped_to = part.end;
            edits.push((part, String::new()));
        } else if let Some(words) =
            words.filter(|words| attributes.is_conditional() && words.end == range.start)
        {
            edits.extend([
                (words.start..words.start + 1, String::new()),
                (words.end - 1..range.end, String::new()),
            ]);
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    edits
}
