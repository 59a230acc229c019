//! Lists, and the sentences that Markdown takes for one.

use super::Reader;
use super::events::{Events, children, elements};
use super::tree::{Block, Inline, List, Text};

/// A list's first number is taken for a year if it is at least this.
const LEAST_YEAR: u64 = 1000;

impl<'a> Reader<'a> {
    /// An item's number with its point, as typed.
    fn marker(&self, item: &Events<'a>) -> Text {
        let written = self.text[item[0].1.clone()].trim_start();
        let digits = written.bytes().take_while(u8::is_ascii_digit).count();
        Text {
            text: format!("{} ", &written[..=digits]),
            span: self.map.span_at(item[0].1.end - written.len()),
        }
    }

    /// Whether a numbered list is really prose, as «1883. Nace.» is.
    /// A list would hide that number from the check of origins, and count on from it.
    fn is_prose(&self, items: &[&Events<'a>], start: u64) -> bool {
        let is_in_step = |(item, number): (&&Events<'a>, u64)| {
            let typed = self.marker(item).text.trim_end_matches(['.', ')', ' ']).parse();
            typed == Ok(number) || typed == Ok(start)
        };
        let continues_earlier_list = start <= self.list_items + 1;
        !continues_earlier_list
            && (items.len() == 1 || start >= LEAST_YEAR || !items.iter().zip(start..).all(is_in_step))
    }

    fn sentence(&mut self, item: &Events<'a>) -> Vec<Block> {
        let (mut line, mut blocks) = (vec![Inline::Text(self.marker(item))], self.blocks(children(item)));
        if let Some(Block::Bare(words) | Block::Paragraph(words)) = blocks.first_mut() {
            line.append(words);
            blocks.remove(0);
        }
        blocks.insert(0, Block::Paragraph(line));
        blocks
    }

    pub(super) fn list(&mut self, element: &Events<'a>, start: Option<u64>) -> Block {
        let written = elements(children(element));
        if start.is_some_and(|start| self.is_prose(&written, start)) {
            return Block::Several(written.into_iter().flat_map(|item| self.sentence(item)).collect());
        }
        let mut items = Vec::new();
        for item in written {
            self.list_items += 1;
            items.push(self.blocks(children(item)));
        }
        Block::List(List { start, items, span: self.span_of(&element[0].1) })
    }
}
