//! Cuts a long text where no statement is cut, so that memory holds one part at a time.

use std::ops::Range;
use std::sync::Arc;

use super::listings::UNREAD;
use crate::diagnostic::Source;

const PART_BYTES: usize = 512 << 10;

/// A stretch of one file.
pub struct Piece {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Piece {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }
}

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

/// Short pieces share a part, so that a solution in one file still follows its exercise in another.
pub fn of(pieces: &[Piece]) -> Vec<Vec<Piece>> {
    let (mut parts, mut room) = (Vec::<Vec<Piece>>::new(), 0);
    for Piece { source, range } in pieces {
        let mut start = range.start;
        while start < range.end {
            let length = first_part_length(&source.text[start..range.end]);
            let piece = Piece { source: source.clone(), range: start..start + length };
            match parts.last_mut().filter(|_| length <= room) {
                Some(part) => part.push(piece),
                None => {
                    parts.push(vec![piece]);
                    room = PART_BYTES;
                }
            }
            (start, room) = (start + length, room - length);
        }
    }
    parts
}
