//! Turns a page into passages: prose, formulas written out on one line, figure text and spoken attributes.

use std::borrow::Cow;
use std::ops::Range;

use super::mathml::{self, Layout, Spelling, Surroundings};
use super::passage::{Form, Medium, NumberTag, Passage, Role, Shape, Span};
use crate::facts::phrase::Notation;
use crate::text::html::{self, Tag, Token, is_spoken};

/// Deeper elements are read as if they were not there.
const MAX_DEPTH: usize = 512;

fn is_block(name: &str) -> bool {
    matches!(
        name,
        "p" | "li"
            | "div"
            | "td"
            | "th"
            | "tr"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
            | "ul"
            | "ol"
            | "dl"
            | "dt"
            | "dd"
            | "table"
            | "caption"
            | "figure"
            | "figcaption"
            | "blockquote"
            | "pre"
            | "hr"
            | "section"
            | "article"
            | "aside"
            | "nav"
            | "header"
            | "footer"
            | "main"
            | "body"
            | "head"
            | "title"
            | "details"
            | "summary"
            | "button"
            | "option"
            | "label"
            | "legend"
            | "textarea"
            | "address"
            | "svg"
            | "text"
            | "desc"
    )
}

fn declared_role(tag: &Tag) -> Option<Role> {
    let owned = |name| tag.get(name).map(str::to_owned);
    let mark = |attribute: &str, name: &str| {
        Role::Number(NumberTag {
            name: name.into(),
            attribute: attribute.into(),
            value: owned("value"),
            rounding: owned("data-round"),
            base: owned("data-base"),
            attributes_at: tag.after_name(),
        })
    };
    tag.attributes.iter().find_map(|attribute| match &*attribute.name {
        "data-chosen" if attribute.value.is_empty() => None,
        "data-fact" | "data-given" | "data-chosen" | "data-index" => {
            Some(mark(&attribute.name, &attribute.value))
        }
        "data-unproved" => Some(Role::Unproved),
        "data-flag" => {
            Some(Role::Flag { name: attribute.value.to_string(), attributes_at: tag.after_name() })
        }
        "data-claim" => Some(Role::Claim {
            condition: attribute.value.to_string(),
            explanation: owned("data-why").unwrap_or_default(),
            attributes_at: tag.after_name(),
        }),
        "data-wrong" => Some(Role::Wrong),
        "data-notation" => {
            Notation::ALL.into_iter().find(|kind| kind.key() == attribute.value).map(Role::Notation)
        }
        _ => None,
    })
}

#[derive(Default)]
struct Element<'a> {
    name: Cow<'a, str>,
    is_block: bool,
    /// It is one of the headings that the page of numbers lists, or is inside one.
    is_in_heading: bool,
    layout: Layout,
    children: usize,
    start: usize,
    roles: Vec<Role>,
    /// Written when it closes: its own, and then what its parent puts after it.
    suffix: &'static str,
    separator: &'static str,
    /// Where it starts with its own prefix.
    outer_start: usize,
    /// Which of the passage's shapes it is.
    shape: Option<usize>,
    /// Inside a formula, its children; for a table, its cells.
    parts: Vec<Range<usize>>,
    row_lengths: Vec<usize>,
    is_hidden: bool,
    /// For a `<title>`: its text with the origins of its numbers.
    origin: Option<String>,
}

struct Reader<'a, 'v> {
    html: &'a str,
    passage: Passage,
    open: Vec<Element<'a>>,
    /// The end of the last thing read, which is where text that is not in the file is said to be.
    position: usize,
    formulas: usize,
    visit: &'v mut dyn FnMut(&Passage),
}

/// Calls `on_tag` for every start tag and `visit` for every passage.
pub fn read(html: &str, mut on_tag: impl FnMut(&Tag), visit: &mut dyn FnMut(&Passage)) {
    let mut reader =
        Reader { html, passage: Passage::default(), open: Vec::new(), position: 0, formulas: 0, visit };
    html::tokenize(html, &mut |token| match token {
        Token::Open(tag) => {
            on_tag(tag);
            reader.open(tag);
        }
        Token::Close(name, _) => reader.close(name),
        Token::Text(range) => reader.text(range),
    });
    reader.flush();
}

impl<'a> Reader<'a, '_> {
    fn write(&mut self, scaffold: &str) {
        if !scaffold.is_empty() {
            self.passage.push(scaffold, self.position..self.position);
        }
    }

    fn is_inside(&self, name: &str) -> bool {
        self.open.iter().any(|element| element.name == name)
    }

    fn text(&mut self, range: Range<usize>) {
        self.position = range.end;
        match self.open.last() {
            Some(element) if element.is_hidden => {}
            // Most texts are the line breaks between blocks.
            _ if self.passage.text.is_empty() && self.html[range.clone()] == *"\n" => {}
            Some(Element { origin: Some(origin), .. }) => {
                let origin = origin.clone();
                self.plain_text(range, Some(&origin));
            }
            Some(element)
                if self.formulas > 0
                    && element.name != "mtext"
                    && self.html[range.clone()].trim().is_empty() => {}
            _ => self.passage.push_html(self.html, range),
        }
    }

    fn plain_text(&mut self, raw: Range<usize>, origin: Option<&str>) {
        let mut passage = Passage::default();
        passage.push_html(self.html, raw);
        (passage.medium, passage.anchor) = (Medium::Plain, self.passage.anchor.clone());
        if let Some(origin) = origin {
            read(origin, |_| {}, &mut |marked| {
                passage.spans = aligned(marked, &passage.text).unwrap_or_default()
            });
        }
        (self.visit)(&passage);
    }

    fn flush(&mut self) {
        if self.passage.is_untouched() && self.formulas == 0 {
            return;
        }
        if !self.passage.text.trim_start().is_empty() {
            let end = self.passage.text.len();
            for element in &self.open {
                self.passage.spans.extend(
                    element.roles.iter().map(|role| Span { range: element.start..end, role: role.clone() }),
                );
            }
            self.passage.medium = match self.open.last().map(|element| &*element.name) {
                Some("title" | "textarea" | "option") => Medium::Plain,
                Some("text") => Medium::Svg,
                _ => Medium::Html,
            };
            self.passage.is_heading = self.open.last().is_some_and(|element| element.is_in_heading);
            (self.visit)(&self.passage);
        }
        self.passage.clear();
        for element in &mut self.open {
            (element.start, element.outer_start, element.shape) = (0, 0, None);
            element.parts.clear();
        }
    }

    fn open(&mut self, tag: &Tag<'a>) {
        let (name, is_block) = (&*tag.name, is_block(&tag.name));
        self.position = tag.range.end;
        if is_block {
            // A paragraph or an item needs no end tag.
            if matches!(name, "p" | "li" | "td" | "tr")
                && self.open.last().is_some_and(|last| last.name == name)
            {
                self.close(name);
            }
            self.flush();
            if let ("h1" | "h2" | "h3" | "h4" | "figure", Some(id)) = (name, tag.get("id")) {
                id.clone_into(&mut self.passage.anchor);
            }
        }
        for attribute in tag.attributes.iter().filter(|attribute| is_spoken(tag, &attribute.name)) {
            self.plain_text(
                attribute.value_range.clone(),
                tag.get(&format!("data-origin-{}", attribute.name)),
            );
        }
        if self.open.len() >= MAX_DEPTH {
            return;
        }
        let is_hidden = matches!(name, "script" | "style" | "annotation" | "annotation-xml" | "metadata");
        let mut element = Element {
            name: tag.name.clone(),
            is_block,
            is_in_heading: matches!(name, "h1" | "h2" | "h3")
                || self.open.last().is_some_and(|parent| parent.is_in_heading),
            roles: Vec::from_iter(declared_role(tag)),
            is_hidden: is_hidden || self.open.last().is_some_and(|parent| parent.is_hidden),
            origin: tag.get("data-origin-text").filter(|_| name == "title").map(str::to_owned),
            ..Element::default()
        };
        if !mathml::is_margin(tag) {
            self.place_in_parent(&mut element);
        }
        element.outer_start = self.passage.text.len();
        if (self.formulas > 0 || name == "math")
            && let Some(form) = mathml::form(tag, &self.html[tag.range.end..])
        {
            element.shape = Some(self.passage.shapes.len());
            self.passage.shapes.push(Shape {
                form,
                range: element.outer_start..element.outer_start,
                parts: Vec::new(),
            });
        }
        self.begin(tag, &mut element);
        element.start = self.passage.text.len();
        self.formulas += usize::from(name == "math");
        self.open.push(element);
        if tag.is_empty {
            self.close(name);
        }
    }

    fn place_in_parent(&mut self, element: &mut Element) {
        let Some(parent) = self.open.last_mut() else { return };
        parent.children += 1;
        if (parent.layout, parent.children) == (Layout::Index, 2) {
            element.roles.push(Role::Notation(Notation::Subscript));
        }
        let (prefix, suffix) = parent.layout.around(parent.children);
        self.write(prefix);
        element.separator = suffix;
    }

    fn begin(&mut self, tag: &Tag, element: &mut Element) {
        let with_role = |role| Spelling { role: Some(role), ..Spelling::default() };
        let wrapped =
            |prefix: &str, suffix| Spelling { prefix: prefix.into(), suffix, ..Spelling::default() };
        let Spelling { role, prefix, suffix, layout } = match &*tag.name {
            "code" | "kbd" | "samp" => with_role(Role::Notation(Notation::Code)),
            "sub" => with_role(Role::Notation(Notation::Subscript)),
            "del" | "s" | "strike" => with_role(Role::Struck),
            "sup" if self.is_inside("a") => with_role(Role::NoteMark),
            "sup" => wrapped("^(", ")"),
            "a" => {
                if let Some(raised) = self.open.iter_mut().rev().take(2).find(|element| element.name == "sup")
                {
                    raised.start = raised.start.saturating_sub("^(".len());
                    raised.suffix = "";
                    raised.roles.push(Role::NoteMark);
                }
                Spelling::default()
            }
            "br" => wrapped("\n", ""),
            "img" => wrapped("\t", ""),
            name if name.starts_with('m') => {
                let (before, after) = (self.passage.text.as_str(), &self.html[tag.range.end..]);
                let place = self.open.last().map_or(1, |parent| parent.children);
                mathml::spelling(
                    tag,
                    &Surroundings {
                        before,
                        after,
                        place,
                        is_in_table: name == "mspace" && self.is_inside("mtd"),
                    },
                )
            }
            _ => Spelling::default(),
        };
        element.layout = layout;
        element.roles.extend(role);
        element.suffix = suffix;
        self.write(&prefix);
    }

    fn close(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|element| element.name == name) else { return };
        while self.open.len() > index {
            if self.open.last().is_some_and(|element| element.is_block) {
                self.flush();
            }
            let Some(mut element) = self.open.pop() else { return };
            let range = element.start..self.passage.text.len();
            if !element.roles.is_empty() && (!range.is_empty() || !element.is_block) {
                self.passage
                    .spans
                    .extend(element.roles.drain(..).map(|role| Span { range: range.clone(), role }));
            }
            self.write(element.suffix);
            if self.formulas > 0 {
                self.keep_shape(&mut element, range);
            }
            self.formulas -= usize::from(element.name == "math");
            self.write(element.separator);
        }
    }

    /// For an element of a formula that has just closed. `inner` leaves out its prefix and its suffix.
    fn keep_shape(&mut self, element: &mut Element, inner: Range<usize>) {
        let outer = element.outer_start..self.passage.text.len();
        if let Some(parent) = self.open.last_mut() {
            match &*element.name {
                "mtr" => {
                    parent.row_lengths.push(element.parts.len());
                    parent.parts.append(&mut element.parts);
                }
                "mtd" => parent.parts.push(inner.clone()),
                _ => parent.parts.push(outer.clone()),
            }
        }
        let Some(shape) = element.shape.and_then(|index| self.passage.shapes.get_mut(index)) else { return };
        shape.range = outer;
        shape.parts = if element.name == "msqrt" { vec![inner] } else { std::mem::take(&mut element.parts) };
        if let Form::Table { columns } = &mut shape.form {
            element.row_lengths.dedup();
            *columns = element
                .row_lengths
                .pop()
                .filter(|_| element.row_lengths.is_empty() && !shape.parts.is_empty());
        }
    }
}

/// Carries the marks of an attribute's side record over to the text that the attribute really holds.
fn aligned(marked: &Passage, text: &str) -> Option<Vec<Span>> {
    if marked.text == text {
        return Some(marked.spans.clone());
    }
    let holes: Vec<&Span> =
        marked.spans.iter().filter(|span| matches!(span.role, Role::Number(_) | Role::Notation(_))).collect();
    let (mut spans, mut done, mut at) = (Vec::new(), 0, 0);
    for (index, hole) in holes.iter().enumerate() {
        let before = marked.text.get(done..hole.range.start)?;
        let start = text[at..].starts_with(before).then_some(at + before.len())?;
        let after = marked
            .text
            .get(hole.range.end..holes.get(index + 1).map_or(marked.text.len(), |next| next.range.start))?;
        at = match &marked.text[hole.range.clone()] {
            same if text[start..].starts_with(&format!("{same}{after}")) && !after.is_empty() => {
                start + same.len()
            }
            _ if after.is_empty() => text.len(),
            _ => start + text[start..].find(after)?,
        };
        done = hole.range.end;
        spans.push(Span { range: start..at, role: hole.role.clone() });
    }
    Some(spans)
}
