//! Cuts a long text where no statement is cut, so that memory holds one part at a time.

use std::ops::Range;

use super::latex::UNREAD;

const PART_BYTES: usize = 512 << 10;

/// The offset after the last blank line that is outside code.
fn paragraph_end(text: &str) -> Option<usize> {
    let (mut end, mut offset, mut closing) = (None, 0, None::<String>);
    for line in text.split_inclusive('\n') {
        offset += line.len();
        let bare = line.trim();
        if closing.is_some() {
            closing.take_if(|awaited| bare.starts_with(awaited.as_str()));
        } else if bare.is_empty() && line.ends_with('\n') {
            end = Some(offset);
        } else if bare.starts_with("```") || bare.starts_with("~~~") {
            closing = Some(bare.chars().take_while(|c| "`~".contains(*c)).collect());
        } else if let Some(rest) = bare.strip_prefix("\\begin{") {
            closing =
                UNREAD.iter().find(|name| rest.starts_with(**name)).map(|name| format!("\\end{{{name}"));
        }
    }
    end
}

fn first_part_length(text: &str) -> usize {
    if text.len() <= PART_BYTES {
        return text.len();
    }
    let window = &text[..text.floor_char_boundary(PART_BYTES)];
    let after_last = |ending: &str| window.rfind(ending).map(|at| at + ending.len());
    let weaker = || [".\n", ". ", "\n", "; ", ", ", " "].into_iter().find_map(after_last);
    paragraph_end(window).or_else(weaker).unwrap_or(window.len())
}

pub fn of(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let end = start + first_part_length(&text[start..]);
        parts.push(start..end);
        start = end;
    }
    parts
}
