//! Quarto's `::: {.hidden}`, whose text is not published. Its macros and its anchors still count.

use std::ops::Range;
use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute as attribute;
use regex::Regex;

use super::Reader;
use super::lift::Found;
use super::tree::{Block, Inline, Text};
use crate::formula::numbering;

impl Reader<'_> {
    /// An empty anchor for each id of some blocks, which stand in a range of the text.
    pub(super) fn anchors_of(&mut self, blocks: &[Block], range: &Range<usize>) -> Block {
        static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"<[a-zA-Z][^<>]*\s(?:id|name)=["']([^"'<>]+)|\\label\{([^{}]+)\}"#).unwrap()
        });
        let mut ids = Vec::new();
        for found in WRITTEN.captures_iter(&self.original[range.clone()]) {
            ids.push(found.get(1).map_or_else(|| numbering::id(&found[2]), |id| id.as_str().into()));
        }
        for lifted in self.lifted_in(range) {
            match &lifted.found {
                Found::Formula(_, attributes) | Found::Attributes(attributes) => {
                    ids.extend(attributes.id.clone())
                }
                Found::Fence(fence) => {
                    ids.extend(fence.attributes.as_ref().and_then(|attributes| attributes.id.clone()))
                }
                _ => {}
            }
            self.used_attributes.insert(lifted.range.start);
        }
        for block in blocks {
            block.walk(&mut |block| match block {
                Block::Heading(heading) => ids.push(heading.id.clone()),
                Block::Float(float) => ids.push(float.id.clone()),
                _ => {}
            });
        }
        ids.sort();
        ids.dedup();
        let text = ids.iter().map(|id| format!(r#"<span id="{}"></span>"#, attribute(id))).collect();
        Block::Bare(vec![Inline::Html(Text { text, span: None })])
    }
}
