//! HTML as tags and text, each with its place in the file.

mod emitter;

use std::borrow::Cow;
use std::ops::Range;

use emitter::Visitor;
use html5gum::Tokenizer;

/// Whether an element never has content or an end tag, however it is written.
pub fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "track"
            | "wbr"
    )
}

#[derive(Debug)]
pub struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub value_range: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Tag<'a> {
    pub name: Cow<'a, str>,
    pub range: Range<usize>,
    pub attributes: Vec<Attribute<'a>>,
    /// Whether the tag is void or self-closing, and so has no content and no end tag.
    pub is_empty: bool,
}

impl Tag<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &*attribute.value)
    }

    /// Where another attribute can be written.
    pub fn after_name(&self) -> usize {
        self.range.start + 1 + self.name.len()
    }
}

/// Whether an attribute is shown or read aloud.
pub fn is_spoken(tag: &Tag, attribute: &str) -> bool {
    match attribute {
        "alt" | "title" | "aria-label" | "aria-description" | "placeholder" | "label" => true,
        "value" => tag.name == "input" && !matches!(tag.get("type"), Some("hidden" | "checkbox" | "radio")),
        "content" => tag.get("name").or(tag.get("property")).is_some_and(|name| {
            ["description", "title", "alt", "author", "site_name"].iter().any(|ending| name.ends_with(ending))
        }),
        _ => false,
    }
}

pub enum Token<'t, 'a> {
    Open(&'t Tag<'a>),
    Close(&'t str, Range<usize>),
    /// The range of a text in the source, where its character references are not decoded.
    Text(Range<usize>),
}

pub fn tokenize<'a>(html: &'a str, visit: &mut dyn FnMut(Token<'_, 'a>)) {
    let Ok(()) = Tokenizer::new_with_emitter(html, Visitor::new(html, visit)).finish();
}
