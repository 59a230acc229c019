//! Text, emphasis, links and images.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::events::{Events, children, first_element};
use super::lift::{Found, Lifted};
use super::references::{ReferenceStyle, Scope};
use super::strays::NOT_RUN;
use super::tree::{Inline, Link, Text};
use super::{Reader, TextKind};
use crate::diagnostic::Code;
use crate::marks::counted::Counted;
use crate::marks::insert::Insert;
use crate::text::reserved::{self, GUARD, LIFTED, PLACEHOLDER_BYTES};
use crate::text::{address, bytes};

/// The value of `previous` after a formula, code or a label, so that a quotation mark treats it as a word.
const A_WORD: Option<char> = Some('x');

/// Whether a line starts like «a)» or «b)». Markdown has no such lists, and would run the lines together.
fn starts_lettered_item(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '>']);
    matches!(line.strip_prefix('(').unwrap_or(line).as_bytes(), [b'a'..=b'h', b')' | b'.', b' ', ..])
}

/// Turns `50%`, `3cm` or a bare number of pixels into a CSS length.
fn css_length(written: &str) -> Option<String> {
    let unit = written.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_length =
        unit.len() < written.len() && ["", "%", "px", "em", "cm", "mm", "in", "pt"].contains(&unit);
    is_length.then(|| format!("{written}{}", if unit.is_empty() { "px" } else { "" }))
}

impl<'a> Reader<'a> {
    /// The content of a paragraph, a heading or a cell.
    pub(super) fn line(&mut self, events: &Events<'a>) -> Vec<Inline> {
        (self.previous, self.is_in_link) = (None, self.text_kind == TextKind::Line);
        self.quotes.end_paragraph();
        self.inlines(events)
    }

    fn inlines(&mut self, mut events: &Events<'a>) -> Vec<Inline> {
        let mut line = Vec::new();
        while !events.is_empty() {
            let element = first_element(events);
            events = &events[element.len()..];
            self.inline(element, &mut line);
        }
        line
    }

    fn inline(&mut self, element: &Events<'a>, line: &mut Vec<Inline>) {
        let (event, range) = &element[0];
        match event {
            Event::Text(text) => self.around_lifted(text, range, Self::prose, line),
            Event::InlineHtml(html) if self.text_kind == TextKind::Line => self.prose(html, range, line),
            Event::InlineHtml(html) | Event::Html(html) => self.around_lifted(html, range, Self::html, line),
            Event::Code(code) => {
                let is_r =
                    code.strip_prefix("r ").is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
                if is_r || code.starts_with("{r} ") || code.starts_with("{python} ") {
                    self.warn(range, NOT_RUN);
                }
                line.push(Inline::Code(Text {
                    text: self.code_text(code, range),
                    span: self.span_of(range),
                }));
                self.previous = A_WORD;
            }
            Event::TaskListMarker(is_done) => line.push(Inline::Task(*is_done)),
            Event::FootnoteReference(name) => line.extend(self.note_call(name, range)),
            Event::SoftBreak | Event::HardBreak => {
                let is_hard = *event == Event::HardBreak || starts_lettered_item(&self.text[range.end..]);
                line.push(if is_hard { Inline::HardBreak } else { Inline::SoftBreak });
                self.previous = Some(' ');
            }
            Event::Start(Tag::Emphasis) if self.is_product(range) => self.starred(element, "*", line),
            Event::Start(Tag::Strong) if self.is_product(range) => self.starred(element, "**", line),
            Event::Start(Tag::Emphasis) => line.push(Inline::Emphasis(self.inlines(children(element)))),
            Event::Start(Tag::Strong) => line.push(Inline::Strong(self.inlines(children(element)))),
            Event::Start(Tag::Strikethrough) => line.push(Inline::Struck(self.inlines(children(element)))),
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let before = self.previous.take();
                line.push(Inline::Image(self.link(element, dest_url, title)));
                self.previous = before;
            }
            Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                line.push(Inline::Link(self.link(element, &format!("mailto:{dest_url}"), "")));
            }
            Event::Start(Tag::Link { dest_url, .. }) if children(element).is_empty() => {
                line.extend(self.empty_link(dest_url, range));
                self.previous = A_WORD;
            }
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                line.push(Inline::Link(self.link(element, dest_url, title)))
            }
            _ => {}
        }
    }

    /// Whether the stars that Markdown took for emphasis are multiplication signs, as in `2*3*4`.
    fn is_product(&self, range: &Range<usize>) -> bool {
        let is_operand = |c: char| c.is_ascii_digit() || "()".contains(c) || reserved::is_private(c);
        let (before, inside, after) =
            (&self.text[..range.start], &self.text[range.clone()], &self.text[range.end..]);
        let joins = |left: &str, right: &str| {
            left.ends_with(is_operand)
                && !left.ends_with('(')
                && right.starts_with(is_operand)
                && !right.starts_with(')')
        };
        inside.starts_with('*')
            && joins(before, inside.trim_start_matches('*'))
            && joins(inside.trim_end_matches('*'), after)
    }

    fn starred(&mut self, element: &Events<'a>, stars: &str, line: &mut Vec<Inline>) {
        let sign = || Inline::Text(Text { text: stars.into(), span: None });
        line.push(sign());
        line.extend(self.inlines(children(element)));
        line.push(sign());
    }

    /// An event's text with what was lifted from it put back, for where nothing is markup.
    pub(super) fn as_written(&mut self, text: &str, range: &Range<usize>) -> String {
        if self.lifted_in(range).is_empty() && !text.contains(GUARD) {
            return text.into();
        }
        self.used_attributes.extend(self.lifted_in(range).iter().map(|lifted| lifted.range.start));
        let start = self.text[range.clone()].find(text).map(|offset| range.start + offset);
        start.map_or(text, |start| &self.original[start..start + text.len()]).replace([GUARD, LIFTED], "")
    }

    /// Gives `read` the parts of an event's text that lie between its formulas, addresses and references.
    fn around_lifted(
        &mut self,
        text: &str,
        range: &Range<usize>,
        read: fn(&mut Self, &str, &Range<usize>, &mut Vec<Inline>),
        line: &mut Vec<Inline>,
    ) {
        if self.lifted_in(range).is_empty() || !text.contains(LIFTED) || self.text[range.clone()] != *text {
            return read(self, text, range, line);
        }
        let (whole, mut done) = (self.text, range.start);
        for lifted in
            self.lifted_in(range).iter().filter(|lifted| whole[lifted.range.clone()].starts_with(LIFTED))
        {
            read(self, &whole[done..lifted.range.start], &(done..lifted.range.start), line);
            match &lifted.found {
                Found::Citation(cited) => line.push(self.citation(cited, &lifted.range)),
                _ => line.extend(self.inline_of(lifted)),
            }
            (done, self.previous) = (lifted.range.end.min(range.end), A_WORD);
        }
        read(self, &whole[done..range.end], &(done..range.end), line);
    }

    fn inline_of(&mut self, Lifted { range, found }: &Lifted) -> Option<Inline> {
        match found {
            Found::Reference { id, form, noun } => {
                let mut reference = self.reference(Scope::Site, id, *form, range);
                match &mut reference {
                    Inline::Link(link) => {
                        link.content.insert(0, Inline::Text(Text { text: noun.clone(), span: link.span }))
                    }
                    Inline::Text(name) => name.text.insert_str(0, noun),
                    _ => {}
                }
                Some(reference)
            }
            Found::Tag(tag) => Some(Inline::Html(Text { text: (*tag).into(), span: self.span_of(range) })),
            Found::Text(text) => Some(Inline::Text(Text { text: (*text).into(), span: self.span_of(range) })),
            Found::Address => {
                let (written, span) = (&self.original[range.clone()], self.map.span_at(range.start));
                let written = html_escape::decode_html_entities(written).into_owned();
                let scheme = match &written {
                    _ if address::is_external(&written) && written.contains("://") => "",
                    www if www.starts_with("www.") => "http://",
                    _ => "mailto:",
                };
                let (target, text) =
                    (format!("{scheme}{written}"), Inline::Text(Text { text: written, span }));
                Some(if self.is_in_link {
                    text
                } else {
                    Inline::Link(Link { target, content: vec![text], span, ..Link::default() })
                })
            }
            _ => self.formulas.remove(&range.start),
        }
    }

    /// Cuts an event's text where its origin changes.
    fn pieces<'t>(&self, text: &'t str, range: &Range<usize>) -> impl Iterator<Item = Text> + use<'a, 't> {
        let (map, first, mut start) = (self.map, range.start, 0);
        let is_copy = self.text.get(range.clone()) == Some(text);
        let cuts = map.breaks(range).take_while(move |_| is_copy).map(move |cut| cut - first);
        cuts.chain([text.len()]).map(move |end| {
            let piece = Text { text: text[start..end].into(), span: map.span_at(first + start) };
            start = end;
            piece
        })
    }

    fn html(&mut self, html: &str, range: &Range<usize>, line: &mut Vec<Inline>) {
        for (found, _) in reserved::placeholders(html) {
            let at = range.start + found.start;
            if let Some(anchor) = self.anchor_at(at) {
                self.html(&html[..found.start], &(range.start..at), line);
                line.push(anchor);
                return self.html(&html[found.end..], &(at + PLACEHOLDER_BYTES..range.end), line);
            }
        }
        self.look_for_false_html(html, range);
        let written = self.as_written(html, range);
        let (opened, closed) = (written.rfind("<a "), written.rfind("</a>"));
        if opened != closed {
            self.is_in_link = opened > closed;
        }
        line.extend(self.pieces(&written, range).map(Inline::Html));
    }

    fn prose(&mut self, text: &str, range: &Range<usize>, line: &mut Vec<Inline>) {
        self.look_for_strays(range);
        for (_, insert) in self.registry.inserts.find(text) {
            if matches!(*insert, Insert::Drawing(_) | Insert::End) {
                let message = "a figure or a table stands alone, not inside a sentence or a cell";
                self.refuse(Code::Markup, range, message);
            }
        }
        for piece in self.pieces(text, range) {
            line.push(Inline::Text(Text { text: self.typeset(piece.text), span: piece.span }));
        }
    }

    /// Turns straight quotes into Spanish ones.
    fn typeset(&mut self, text: String) -> String {
        if bytes::find(&text, |byte| (byte == b'"') | (byte < 7)).is_none() {
            self.previous = text.chars().next_back().or(self.previous);
            return text;
        }
        let mut typeset = String::with_capacity(text.len());
        for c in text.chars().filter(|&c| c != GUARD) {
            let shown = if c == '"' { self.quotes.mark(self.previous) } else { c };
            typeset.push(shown);
            self.previous = Some(shown);
        }
        typeset
    }

    pub(super) fn reference(
        &mut self,
        scope: Scope,
        id: &str,
        form: ReferenceStyle,
        range: &Range<usize>,
    ) -> Inline {
        let ([name, target], span) = (self.refer(scope, id, form, range), self.span_of(range));
        let name = Inline::Text(Text { text: name, span });
        if self.is_in_link {
            name
        } else {
            Inline::Link(Link { target, content: vec![name], span, ..Link::default() })
        }
    }

    fn address_of(&self, target: &str) -> String {
        let target = self.registry.inserts.for_machine(target);
        if self.context.has_quarto_pages { address::quarto_as_markdown(&target) } else { target }
    }

    /// `[](#id)` and `[](otra.md#id)` print the name of what they lead to.
    fn empty_link(&mut self, target: &str, range: &Range<usize>) -> Option<Inline> {
        let target = self.address_of(target);
        let Some((page, id)) = target.rsplit_once('#').filter(|_| !address::is_external(&target)) else {
            let message = "this link has no text; only one to a figure, a table, a theorem, \
                           an equation or a heading gets one";
            self.refuse(Code::BrokenLink, range, message);
            return None;
        };
        let scope = if page.is_empty() { Scope::ThisPage } else { Scope::Page(page.into()) };
        Some(self.reference(
            scope,
            &percent_encoding::percent_decode_str(id).decode_utf8_lossy(),
            ReferenceStyle::Name,
            range,
        ))
    }

    fn link(&mut self, element: &Events<'a>, target: &str, title: &str) -> Link {
        let (event, range) = &element[0];
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        let was_in_link = std::mem::replace(&mut self.is_in_link, true);
        let target = self.as_written(target, range);
        let mut link = Link {
            target: self.address_of(&target),
            title: self.as_written(title, range),
            content: self.inlines(children(element)),
            span: self.span_of(range),
            ..Link::default()
        };
        self.is_in_link = was_in_link;
        let Some(attributes) = self.attributes_after(range) else { return link };
        link.id = attributes.id.clone();
        for side in ["width", "height"].into_iter().filter(|_| is_image) {
            link.size
                .extend(attributes.get(side).and_then(css_length).map(|length| format!("{side}:{length};")));
        }
        if attributes.counted() == Some(Counted::Figure) && self.numbered_at(range.end).is_none() {
            self.warn(
                range,
                "this image is no numbered figure, because it does not stand alone in its paragraph",
            );
        }
        link
    }
}
