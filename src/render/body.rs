//! What a layout needs of a document.
//! It is made as soon as the document is, so that no tree outlives its page's turn.

use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute as attribute;
use regex::Regex;

use super::prose::Prose;
use crate::document::tree::{Block, Document, Heading};
use crate::text::address;

/// By default, a page with at least this many headings gets a table of contents.
const LEAST_FOR_CONTENTS: usize = 3;

/// About how many bytes the default layout adds to a page.
const LAYOUT_BYTES: usize = 2048;

#[derive(Default)]
pub struct Body {
    /// The content. Its buffer has room for the whole page, which later reuses it.
    pub html: String,
    /// The items of its table of contents, if it has one.
    pub contents: Option<String>,
    /// The scripts that the figures and tables need, in order and with repeats.
    pub scripts: Vec<&'static str>,
    pub title_id: String,
}

impl Body {
    /// `wants_contents` is what the author has said, if anything.
    pub fn of(document: &Document, source_bytes: usize, wants_contents: Option<bool>, prose: Prose) -> Body {
        let headings = document.headings();
        let has_contents = wants_contents.unwrap_or(headings.len() >= LEAST_FOR_CONTENTS);
        let mut html = String::with_capacity(source_bytes + source_bytes / 8 + LAYOUT_BYTES);
        prose.blocks(&document.blocks, &mut html);
        Body {
            html,
            contents: has_contents.then(|| contents(&headings, prose)),
            scripts: scripts(document),
            title_id: document.title.as_ref().map(|title| title.id.clone()).unwrap_or_default(),
        }
    }
}

fn contents(headings: &[&Heading], prose: Prose) -> String {
    static LINKS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"<a class="note-ref".*?</a>|</?a\b[^>]*>"#).unwrap());
    let top = headings.iter().map(|heading| heading.level).min().unwrap_or(0);
    let mut items = String::new();
    for heading in headings.iter().filter(|heading| heading.level <= top + 1) {
        let class = attribute(&heading.class) + if heading.level > top { " inner" } else { "" };
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{}\"", class.trim()) };
        let (target, name) = (address::tidy_url(&heading.id), prose.line_html(&heading.content));
        let name = if name.contains('<') { LINKS.replace_all(&name, "") } else { name.as_str().into() };
        items.extend(["<li", &class, "><a href=\"#", &attribute(&target), "\">", &name, "</a></li>\n"]);
    }
    items
}

fn scripts(document: &Document) -> Vec<&'static str> {
    let mut wanted = Vec::new();
    for block in document.all_blocks() {
        match block {
            Block::Float(float) if float.is_sortable => wanted.push("sort"),
            Block::Steps(_) => wanted.push("steps"),
            Block::Drawing(drawing) => {
                if let Some(widget) = drawing.figure.figure().and_then(|figure| figure.widget.as_ref()) {
                    wanted.extend(widget.helpers);
                    wanted.push(widget.name);
                }
            }
            _ => {}
        }
    }
    wanted
}
