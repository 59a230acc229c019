//! Citations, each work's entry beside the first of them, and the list of works that closes a page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Reader;
use super::lift::{Cited, Found};
use super::tree::{Block, Div, Heading, Inline, Link, Note, Text};
use crate::diagnostic::{Code, Refusal};
use crate::facts::phrase::{Notation, Phrase};
use crate::marks::insert::Insert;
use crate::spanish::order;
use crate::spanish::works::Work;

/// If a page ends in a heading with one of these ids, the list of works goes under it.
const HEADINGS: [&str; 4] = ["referencias", "bibliografía", "references", "obras-citadas"];

#[derive(Default)]
pub struct Citations<'a> {
    /// The cited works by key, each with the letter that tells it from others of the same authors and year.
    works: BTreeMap<&'a str, (&'a Work, String)>,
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

/// Splits the text after a key into the place cited («, cap. 2, pp. 3–5») and the author's own words.
fn place_and_remark(after: &str) -> (&str, &str) {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"(?:\(?\p{Lu}?\.?\d[\w.()–-]*|[IVXLCivxlc]+)";
        Regex::new(&format!(
            r"\A\s*(?:[\p{{L}}.º§]+\s*){{0,2}}{number}(?:\s+(?:y|e|a|and)\s+(?:{number}|ss\.))?\s*\z"
        ))
        .unwrap()
    });
    let places = after.split(',').take_while(|part| part.is_empty() || PLACE.is_match(part));
    after.split_at(places.map(|part| part.len() + 1).sum::<usize>().saturating_sub(1))
}

impl<'a> Reader<'a> {
    /// Looks up every cited work.
    /// It runs before the blocks are read, since the letter in «1901a» depends on all that the page cites.
    pub(super) fn gather_citations(&mut self) {
        let mut alike: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for lifted in self.lifted {
            let Found::Citation { cited, .. } = &lifted.found else { continue };
            for Cited { key, .. } in cited {
                match self.context.citable.find(key) {
                    Ok(work) => {
                        let by_title = alike.entry((work.who(), &work.year)).or_default();
                        by_title
                            .insert((order::alphabetical_key(&work.entry("").concat()), key.as_str()), work);
                    }
                    Err(message) => self
                        .minor_problems
                        .push((lifted.range.clone(), Refusal::new(Code::BrokenLink, message))),
                }
            }
        }
        for works in alike.into_values() {
            let is_alone = works.len() == 1;
            for (((_, key), work), letter) in works.into_iter().zip(('a'..='z').cycle()) {
                self.citations
                    .works
                    .insert(key, (work, if is_alone { String::new() } else { letter.into() }));
            }
        }
    }

    fn label(&self, words: &str) -> Inline {
        let inserts = &self.registry.inserts;
        text(inserts.of_phrase(Phrase::label(Notation::Source, inserts.for_machine(words))))
    }

    /// Writes «(Bouton, 1901, p. 3)» or, as a part of its sentence, «Bouton (1901, p. 3)».
    pub(super) fn citation(
        &mut self,
        cited: &'a [Cited],
        is_in_sentence: bool,
        range: &Range<usize>,
    ) -> Vec<Inline> {
        let mut line = Vec::from_iter((!is_in_sentence).then(|| text("(")));
        for (index, Cited { before, key, after, hides_author }) in cited.iter().enumerate() {
            // The author's own words stay ordinary text, so their numbers need an origin.
            let words = |words: String| Inline::Text(Text { text: words, span: self.span_of(range) });
            line.push(words(format!("{}{before}", if index > 0 { "; " } else { "" })));
            let Some((work, letter)) = self.citations.works.get(key.as_str()) else {
                line.push(self.label(&format!("@{key}{after}")));
                continue;
            };
            let (who, when) = (work.who(), work.when(letter));
            let (place, remark) = place_and_remark(after);
            let mut content = vec![self.label(&match (is_in_sentence, hides_author) {
                (true, _) => format!("{who} ({when}{place}"),
                (false, true) => format!("{when}{place}"),
                (false, false) => format!("{who}, {when}{place}"),
            })];
            content.push(words(format!("{remark}{}", if is_in_sentence { ")" } else { "" })));
            if self.is_in_link {
                line.extend(content);
            } else {
                let target = format!("#{}", id_of(key));
                line.push(Inline::Link(Link {
                    target,
                    content,
                    span: self.span_of(range),
                    ..Link::default()
                }));
            }
            if !self.citations.cited.contains(&key.as_str()) {
                self.citations.cited.push(key);
            }
        }
        line.extend((!is_in_sentence).then(|| text(")")));
        line
    }

    /// Typesets the formulas between `$` in a text. A formula that cannot be set stays as plain text.
    fn with_formulas(&self, words: &str) -> Vec<Inline> {
        let mut line = Vec::new();
        for (index, piece) in
            words.split(|c| c == '$' && words.matches('$').count().is_multiple_of(2)).enumerate()
        {
            line.push(
                Some(piece)
                    .filter(|_| index % 2 == 1)
                    .and_then(|latex| self.lone_formula(latex))
                    .unwrap_or_else(|| text(piece)),
            );
        }
        line
    }

    /// Writes a work's entry, with its numbers marked as notation.
    /// In the margin the link gets a short name, since a whole address does not fit.
    fn entry(&self, key: &str, is_in_margin: bool) -> Block {
        let (work, letter) = &self.citations.works[key];
        let tag = |tag: &str| text(self.registry.inserts.placeholder(Insert::Tag(tag.into())));
        let [before, italic, after] = work.entry(letter).map(|words| self.with_formulas(&words));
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
        self.citations.cited[from..]
            .iter()
            .map(|key| Note { number: None, blocks: vec![self.entry(key, true)] })
            .collect()
    }

    pub(super) fn list_works(&mut self, blocks: &mut Vec<Block>) {
        let mut keys = self.citations.cited.clone();
        if keys.is_empty() {
            return;
        }
        // Drop the empty `#refs` div with which Pandoc marks the place of the list.
        blocks.pop_if(|last| match last {
            Block::Div(div) => div.blocks.is_empty() && div.id.as_deref() == Some("refs"),
            _ => false,
        });
        if !matches!(blocks.last(), Some(Block::Heading(last)) if HEADINGS.contains(&last.id.as_str())) {
            let id = self.ids.unique(HEADINGS[0]);
            blocks.push(Block::Heading(Heading {
                level: 2,
                id,
                class: String::new(),
                content: vec![text("Referencias")],
                span: None,
            }));
        }
        keys.sort_by_cached_key(|key| {
            let (work, letter) = &self.citations.works[key];
            order::alphabetical_key(&work.entry(letter)[0])
        });
        for key in keys {
            let (class, id) = ("work".into(), Some(id_of(key)));
            blocks.push(Block::Div(Div {
                class,
                id,
                heading: Vec::new(),
                is_folded: false,
                blocks: vec![self.entry(key, false)],
                span: None,
            }));
        }
    }
}
