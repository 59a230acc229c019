//! Turns a page into passages: prose, formulas written out on one line, figure text and spoken attributes.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::formula::OpenFormula;
use super::{Boundary, Medium, NumberTag, Passage, Role, Span};
use crate::facts::phrase::Notation;
use crate::text::bytes;
use crate::text::html::{self, Tag, Token, is_spoken};

/// Deeper elements are read as if they were not there.
const MAX_DEPTH: usize = 512;

fn is_block(name: &str) -> bool {
    matches!(name, "p" | "div" | "blockquote" | "pre" | "hr" | "address" | "figure" | "figcaption")
        || matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "li" | "ul" | "ol" | "dl" | "dt" | "dd")
        || matches!(name, "table" | "caption" | "tr" | "td" | "th" | "details" | "summary")
        || matches!(
            name,
            "section" | "article" | "aside" | "nav" | "header" | "footer" | "main" | "body" | "head"
        )
        || matches!(
            name,
            "title" | "button" | "option" | "label" | "legend" | "textarea" | "svg" | "text" | "desc"
        )
}

fn starts_display(html: &str) -> bool {
    static DISPLAY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\A\n?<p><span class="formula"[^>]*><math[^>]* display="block""#).unwrap()
    });
    DISPLAY.is_match(html)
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
        "data-unproved-allowed" => Some(Role::Tolerant),
        "data-flag" => {
            Some(Role::Flag { name: attribute.value.to_string(), attributes_at: tag.after_name() })
        }
        "data-claim" if let Some(verdict) = tag.get("data-verdict") => Some(Role::Tested {
            is_proved: verdict == "proved",
            explanation: owned("data-why").unwrap_or_default(),
            attributes_at: tag.after_name(),
        }),
        "data-claim" => Some(Role::Claim {
            condition: attribute.value.to_string(),
            explanation: owned("data-why").unwrap_or_default(),
            attributes_at: tag.after_name(),
        }),
        "data-wrong" => Some(Role::Wrong),
        "class" if attribute.value == "tex-boxed" => Some(Role::Boxed),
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
    /// Whether it is, or is inside, one of the headings that the page of numbers lists.
    is_in_heading: bool,
    /// Whether its end is a boundary.
    is_division: bool,
    /// The number of the next item, if it is a numbered list.
    next_item: Option<u32>,
    start: usize,
    roles: Vec<Role>,
    /// This is written when it closes.
    suffix: &'static str,
    is_hidden: bool,
    /// A `<title>` holds no markup, so this has its text with the origins of its numbers.
    origin: Option<String>,
}

struct Reader<'a, 'v> {
    html: &'a str,
    passage: Passage,
    open: Vec<Element<'a>>,
    /// The end of the last thing read, which is where text that is not in the file is said to be.
    position: usize,
    formula: Option<OpenFormula<'a>>,
    has_outline: bool,
    /// How many items of lists it has read.
    items: u64,
    /// Whether it is between the paragraphs of two displays, which make one passage since one may carry on the other.
    is_between_displays: bool,
    visit: &'v mut dyn FnMut(&Passage),
}

/// Whether the blocks of a page matter to how it is judged: it has formulas, or may have exercises.
pub fn needs_outline(html: &str) -> bool {
    ["<math", ">Ejercicio", ">Ejemplo", ">Problema", ">Actividad"]
        .iter()
        .any(|sign| bytes::contains(html, sign))
}

/// Calls `on_tag` for every start tag and `visit` for every passage.
pub fn read(html: &str, mut on_tag: impl FnMut(&Tag), visit: &mut dyn FnMut(&Passage)) {
    let has_outline = needs_outline(html);
    let mut reader = Reader {
        html,
        passage: Passage::default(),
        open: Vec::new(),
        position: 0,
        formula: None,
        has_outline,
        items: 0,
        is_between_displays: false,
        visit,
    };
    html::tokenize(html, &mut |token| match token {
        Token::Open(tag) => {
            on_tag(tag);
            reader.open(tag);
        }
        Token::Close(name, range) => reader.end_tag(name, range.end),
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
        if let Some(formula) = &mut self.formula {
            return formula.builder.text(range);
        }
        match self.open.last() {
            Some(element) if element.is_hidden || self.is_between_displays => {}
            // Most texts are the line breaks between blocks.
            _ if self.passage.text.is_empty() && self.html[range.clone()] == *"\n" => {}
            Some(Element { origin: Some(origin), .. }) => {
                let origin = origin.clone();
                self.plain_text(range, Some(&origin));
            }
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

    fn finish_formula(&mut self) {
        if let Some(formula) = self.formula.take() {
            formula.write_to(&mut self.passage);
        }
    }

    fn flush(&mut self) {
        self.finish_formula();
        if self.passage.is_untouched() || self.is_between_displays {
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
            self.passage.boundaries.clear();
        }
        self.passage.clear();
        for element in &mut self.open {
            element.start = 0;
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
        if name == "ol" || name == "li" {
            self.number_of_item(tag);
        }
        if name == "math" || self.formula.is_some() {
            return self.open_in_formula(tag);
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
        if is_block && self.has_outline {
            self.note_boundary(tag, &mut element);
        }
        self.begin(tag, &mut element);
        element.start = self.passage.text.len();
        self.open.push(element);
        if tag.is_empty {
            self.close(name);
        }
    }

    /// A list that does not count on from those above shows a number that its author typed.
    fn number_of_item(&mut self, tag: &Tag) {
        let given = tag.attributes.iter().find(|attribute| ["start", "value"].contains(&&*attribute.name));
        if let Some(given) =
            given.filter(|given| given.value.trim().parse().is_ok_and(|number: u64| number > self.items + 1))
        {
            let mut passage = Passage::default();
            passage.push_html(self.html, given.value_range.clone());
            (passage.medium, passage.anchor) = (Medium::Plain, self.passage.anchor.clone());
            passage.spans.push(Span { range: 0..passage.text.len(), role: Role::Tolerant });
            (self.visit)(&passage);
        }
        self.items += u64::from(tag.name == "li" && !self.is_inside("nav"));
    }

    fn note_boundary(&mut self, tag: &Tag, element: &mut Element) {
        let boundary = match &*tag.name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Boundary::Heading,
            "div" | "details" | "section" | "article" | "blockquote" => {
                Boundary::Division(tag.get("class").unwrap_or_default().into())
            }
            "nav" | "aside" | "figure" | "footer" | "head" => Boundary::Aside,
            "li" | "tr" => {
                let next = self.open.last_mut().and_then(|list| list.next_item.as_mut());
                Boundary::Item(next.map(|next| std::mem::replace(next, next.saturating_add(1))))
            }
            "ol" => {
                return element.next_item =
                    Some(tag.get("start").and_then(|start| start.parse().ok()).unwrap_or(1));
            }
            _ => return,
        };
        element.is_division = boundary != Boundary::Heading;
        self.passage.boundaries.push(boundary);
    }

    fn open_in_formula(&mut self, tag: &Tag<'a>) {
        self.is_between_displays = false;
        match &mut self.formula {
            Some(formula) => formula.builder.open(tag),
            None if tag.is_empty || self.open.last().is_some_and(|parent| parent.is_hidden) => {}
            None => self.formula = Some(OpenFormula::new(self.html, tag)),
        }
        if let (Some(formula), Some(role)) = (&mut self.formula, declared_role(tag)) {
            formula.roles.push((tag.range.start, role));
        }
    }

    /// Does what an element's name asks for.
    fn begin(&mut self, tag: &Tag, element: &mut Element) {
        match &*tag.name {
            "code" | "kbd" | "samp" => element.roles.push(Role::Notation(Notation::Code)),
            "sub" => element.roles.push(Role::Notation(Notation::Subscript)),
            "del" | "s" | "strike" => element.roles.push(Role::Struck),
            "sup" if self.is_inside("a") => element.roles.push(Role::NoteMark),
            "sup" => {
                self.write("^(");
                element.suffix = ")";
            }
            "a" => {
                if let Some(raised) = self.open.iter_mut().rev().take(2).find(|element| element.name == "sup")
                {
                    raised.start = raised.start.saturating_sub("^(".len());
                    raised.suffix = "";
                    raised.roles.push(Role::NoteMark);
                }
            }
            "br" => self.write("\n"),
            "img" => self.write("\t"),
            _ => {}
        }
    }

    fn end_tag(&mut self, name: &str, end: usize) {
        if let Some(formula) = &mut self.formula {
            if formula.builder.close(name, end) || (name != "math" && !self.is_inside(name)) {
                return;
            }
            self.finish_formula();
        }
        self.is_between_displays =
            name == "p" && self.passage.ends_in_display() && starts_display(&self.html[end..]);
        self.close(name);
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
            if element.is_division {
                self.passage.boundaries.push(Boundary::End);
            }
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
