//! Footnotes, numbered in the order in which they are first called.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Reader;
use super::events::{Events, children};
use super::tree::{Block, Inline, Note};
use crate::diagnostic::Code;

#[derive(Default)]
pub struct Notes<'a> {
    /// Each note's definition, and its number once it has been called, by its name in lower case.
    defined: HashMap<String, (&'a Events<'a>, Option<usize>)>,
    called: Vec<&'a Events<'a>>,
    /// How many of those called have been put beside their block.
    placed: usize,
    /// Whether the text that is being read is hidden, so that its notes are too.
    pub are_hidden: bool,
    hidden: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn define_note(&mut self, name: &str, definition: &'a Events<'a>) {
        if self.notes.defined.insert(name.to_lowercase(), (definition, None)).is_some() {
            self.refuse(Code::Markup, &definition[0].1, "this note is defined twice");
        }
    }

    pub(super) fn note_call(&mut self, name: &str, range: &Range<usize>) -> Option<Inline> {
        let Some((definition, number)) = self.notes.defined.get_mut(&name.to_lowercase()) else {
            self.refuse(Code::BrokenLink, range, "this note is never defined");
            return None;
        };
        if self.notes.are_hidden {
            self.notes.hidden.insert(name.to_lowercase());
            return None;
        }
        let is_first = number.is_none();
        if is_first {
            self.notes.called.push(definition);
        }
        Some(Inline::NoteCall { number: *number.get_or_insert(self.notes.called.len()), is_first })
    }

    /// Adds to a block the notes that were called since the last one, and those that they call.
    pub(super) fn with_notes(&mut self, block: Block) -> Block {
        let mut notes = Vec::new();
        while let Some(&definition) = self.notes.called.get(self.notes.placed) {
            self.notes.placed += 1;
            notes.push(Note { number: Some(self.notes.placed), blocks: self.blocks(children(definition)) });
        }
        notes.extend(self.entries_beside());
        if notes.is_empty() { block } else { Block::Noted(Box::new(block), notes) }
    }

    pub(super) fn refuse_uncalled_notes(&mut self) {
        let has_parts_left_out = !self.notes.defined.is_empty()
            && ["-profile", "-format", ".hidden"].iter().any(|key| self.woven.contains(key));
        for (name, (definition, number)) in std::mem::take(&mut self.notes.defined) {
            let is_called_in_part_left_out = || {
                self.woven.to_lowercase().matches(&format!("[^{name}]")).count()
                    > self.original.to_lowercase().matches(&format!("[^{name}]")).count()
            };
            if number.is_none()
                && !self.notes.hidden.contains(&name)
                && !(has_parts_left_out && is_called_in_part_left_out())
            {
                let message = "nothing refers to this note, so it would not be published";
                self.refuse(Code::Markup, &definition[0].1, message);
            }
        }
    }
}
