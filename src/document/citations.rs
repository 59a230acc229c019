//! Citations, each work's entry beside the first of them, and the list of works that closes a page.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Reader;
use super::lift::{Cited, Found};
use super::tree::{Block, Div, Heading, Inline, Link, Note, Text};
use crate::diagnostic::{Code, Fault, Place, Refusal};
use crate::facts::phrase::{Notation, Phrase};
use crate::formula::Typesetter;
use crate::marks::insert::Insert;
use crate::spanish::order;
use crate::spanish::works::Work;

/// If a page ends in a heading with one of these ids, the list of works goes under it.
const HEADINGS: [&str; 4] = ["referencias", "bibliografía", "references", "obras-citadas"];

struct CitedWork<'a> {
    work: &'a Work,
    /// Where its entry is written.
    place: &'a Place,
    /// Its authors, as this page names them.
    who: String,
    /// The letter that tells it from others of the same authors and year.
    letter: String,
}

#[derive(Default)]
pub struct Citations<'a> {
    /// The cited works, by key.
    works: BTreeMap<&'a str, CitedWork<'a>>,
    /// The keys, in the order in which they are first cited.
    cited: Vec<&'a str>,
    /// How many works of `cited` have had their entry put beside a block.
    placed: usize,
}

fn text(text: impl Into<String>) -> Inline {
    Inline::Text(Text { text: text.into(), span: None })
}

fn id_of(key: &str) -> String {
    format!("ref-{key}")
}

/// Where Pandoc's `::: {#refs}` stands: the blocks that hold it, and its place among them.
fn place_of_list(blocks: &mut Vec<Block>) -> Option<(&mut Vec<Block>, usize)> {
    let is_place = |block: &Block| matches!(block, Block::Div(div) if div.id.as_deref() == Some("refs"));
    if let Some(at) = blocks.iter().position(is_place) {
        return Some((blocks, at));
    }
    blocks
        .iter_mut()
        .find_map(|block| if let Block::Div(div) = block { place_of_list(&mut div.blocks) } else { None })
}

impl<'a> Reader<'a> {
    fn look_up(&mut self, key: &str, range: &Range<usize>) -> Option<(&'a Work, &'a Place)> {
        let found = self.context.citable.find(key);
        let range = range.start - usize::from(self.original[..range.start].ends_with('['))..range.end;
        let entry = found
            .map_err(|message| self.minor_problems.push((range, Refusal::new(Code::BrokenLink, message))))
            .ok()?;
        if let Some(place) = &entry.namesake {
            let message = format!(
                "the key `{key}` is on line {} too, and that entry is the one cited",
                entry.place.line()
            );
            self.faults.push(
                Fault::at(Code::Data, place.clone(), message)
                    .hint("give each entry a key of its own")
                    .into_notice(),
            );
        }
        Some((entry.cite().map_err(|fault| self.faults.push(fault.clone())).ok()?, &entry.place))
    }

    /// Looks up every cited work.
    /// It runs before the blocks are read, since «A. Gil» and «1901a» depend on all that the page cites.
    pub(super) fn gather_citations(&mut self) {
        let mut alike: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for lifted in self.lifted {
            if let Found::Citation(Cited { key, .. }) = &lifted.found
                && let Some((work, place)) = self.look_up(key, &lifted.range)
            {
                alike.entry((work.who(), &work.year)).or_default().insert(key.as_str(), (work, place));
            }
        }
        let mut lettered: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((who, year), works) in alike {
            for (key, (work, place)) in &works {
                let namesakes = works
                    .values()
                    .filter_map(|(other, _)| work.makers().first()?.told_from(other.makers().first()?));
                let who = namesakes
                    .max_by_key(String::len)
                    .map_or(who.clone(), |given| format!("{given}\u{a0}{who}"));
                lettered
                    .entry((who.clone(), year))
                    .or_default()
                    .push((*key, CitedWork { work, place, who, letter: String::new() }));
            }
        }
        for mut works in lettered.into_values() {
            works.sort_by_cached_key(|(_, cited)| order::alphabetical_key(&cited.work.title));
            let is_alone = works.len() == 1;
            for ((key, mut cited), letter) in works.into_iter().zip(('a'..='z').cycle()) {
                cited.letter.extend((!is_alone).then_some(letter));
                self.citations.works.insert(key, cited);
            }
        }
    }

    fn label(&self, words: &str) -> Inline {
        let inserts = &self.registry.inserts;
        text(inserts.of_phrase(Phrase::label(Notation::Source, inserts.for_machine(words))))
    }

    /// Writes «Bouton, 1901, p. 3» or, as a part of its sentence, «Bouton (1901, p. 3)».
    pub(super) fn citation(&mut self, cited: &'a Cited, range: &Range<usize>) -> Inline {
        let Cited { key, place, is_in_sentence, hides_author, end } = cited;
        let Some(CitedWork { work, who, letter, .. }) = self.citations.works.get(key.as_str()) else {
            return self.label(&format!("@{key}{place}"));
        };
        let (who, when) = (Typesetter::default().plain_text(who), work.when(letter));
        let words = self.label(&match (is_in_sentence, hides_author) {
            (true, false) => format!("{who} ({when}{place}{end}"),
            (true, true) => format!("({when}{place}{end}"),
            (false, false) => format!("{who}, {when}{place}{end}"),
            (false, true) => format!("{when}{place}{end}"),
        });
        if !self.citations.cited.contains(&key.as_str()) {
            self.citations.cited.push(key);
        }
        if self.is_in_link {
            return words;
        }
        Inline::Link(Link {
            target: format!("#{}", id_of(key)),
            content: vec![words],
            span: self.span_of(range),
            ..Link::default()
        })
    }

    /// Typesets the formulas between `$` in a text of an entry. One that cannot be set stays as it was typed.
    fn with_formulas(&mut self, words: &str, entry: &Place) -> Vec<Inline> {
        let (mut line, has_formulas) = (Vec::new(), words.matches('$').count().is_multiple_of(2));
        for (index, piece) in words.split(|c| c == '$' && has_formulas).enumerate() {
            let formula = if index % 2 == 1 { self.lone_formula(piece) } else { None };
            if formula.is_none() && piece.contains('\\') {
                let message = format!(
                    "this entry has LaTeX that is not known, and is shown as it is typed: `{}`",
                    piece.trim()
                );
                self.faults.push(Fault::at(Code::Latex, entry.clone(), message).into_notice());
            }
            line.push(formula.unwrap_or_else(|| text(piece)));
        }
        line
    }

    /// Writes a work's entry, with its numbers marked as notation.
    /// In the margin the link gets a short name, since a whole address does not fit.
    fn entry(&mut self, key: &str, is_in_margin: bool) -> Block {
        let CitedWork { work, place, ref letter, .. } = self.citations.works[key];
        let [before, italic, after] = work.entry(letter).map(|words| self.with_formulas(&words, place));
        let tag = |tag: &str| text(self.registry.inserts.placeholder(Insert::Tag(tag.into())));
        let mut line =
            [vec![tag(r#"<span data-notation="source">"#)], before, vec![Inline::Emphasis(italic)], after]
                .concat();
        if let Some(link) = &work.link {
            let name = match (is_in_margin, link.starts_with("https://doi.org/")) {
                (false, _) => link,
                (true, true) => "DOI",
                (true, false) => "Enlace",
            };
            line.extend([
                text(" "),
                Inline::Link(Link { target: link.clone(), content: vec![text(name)], ..Link::default() }),
            ]);
        }
        line.push(tag("</span>"));
        Block::Paragraph(line)
    }

    /// The entries of the works that were first cited since the last block.
    pub(super) fn entries_beside(&mut self) -> Vec<Note> {
        let from = std::mem::replace(&mut self.citations.placed, self.citations.cited.len());
        let keys = self.citations.cited[from..].to_vec();
        keys.into_iter().map(|key| Note { number: None, blocks: vec![self.entry(key, true)] }).collect()
    }

    fn heading_of_list(&mut self) -> Block {
        let id = self.ids.unique(HEADINGS[0]);
        Block::Heading(Heading {
            level: 2,
            id,
            class: String::new(),
            content: vec![text("Referencias")],
            span: None,
        })
    }

    pub(super) fn list_works(&mut self, blocks: &mut Vec<Block>) {
        let (mut keys, mut list) = (self.citations.cited.clone(), Vec::new());
        if keys.is_empty() {
            return;
        }
        keys.sort_by_cached_key(|key| {
            let CitedWork { work, who, letter, .. } = &self.citations.works[key];
            let names =
                Vec::from_iter(work.sorted_by().into_iter().map(|text| order::alphabetical_key(text).0));
            (names, work.year.parse::<u32>().ok(), who.clone(), work.when(letter))
        });
        for key in keys {
            let (class, id, blocks) = ("work".into(), Some(id_of(key)), vec![self.entry(key, false)]);
            list.push(Block::Div(Div {
                class,
                id,
                heading: Vec::new(),
                is_folded: false,
                blocks,
                span: None,
            }));
        }
        if let Some((around, at)) = place_of_list(blocks) {
            let is_heading = |block: &Block| matches!(block, Block::Heading(_));
            let has_heading = around[..at].last().is_some_and(is_heading);
            if let Block::Div(place) = &mut around[at] {
                if !has_heading && !place.blocks.iter().any(is_heading) {
                    place.blocks.insert(0, self.heading_of_list());
                }
                place.blocks.append(&mut list);
            }
        } else if !matches!(blocks.last(), Some(Block::Heading(last)) if HEADINGS.contains(&last.id.as_str()))
        {
            blocks.push(self.heading_of_list());
        }
        blocks.append(&mut list);
    }
}
