//! Replaces each placeholder of a finished page with what its place allows: markup, plain text or a bare
//! value.

use std::ops::Range;

use html_escape::{decode_html_entities, encode_double_quoted_attribute as attribute, encode_text};

use crate::diagnostic::Faults;
use crate::facts::phrase::Markup;
use crate::marks::edited::{Edited, Traced};
use crate::marks::insert::{Insert, Inserts};
use crate::marks::{Registry, position};
use crate::maths::syntax::numerals::superscript_digit;
use crate::spanish::digits::Style;
use crate::text::address;
use crate::text::html::{self, Tag, Token, is_spoken};
use crate::text::reserved::{self, has_placeholder};

struct Expander<'a> {
    html: &'a str,
    inserts: &'a Inserts,
    style: &'a Style,
    root: &'a str,
    edits: Vec<(Range<usize>, String)>,
    /// How far placeholders have been dealt with.
    done: usize,
}

/// Expands a page's placeholders. `spare` is a buffer to reuse, since allocating one for every page is slow.
/// `root` is the path to the top of the site.
pub fn expand(
    marked: &str,
    spare: String,
    registry: &Registry,
    style: &Style,
    root: &str,
    faults: &mut Faults,
) -> Traced {
    let ((html, map), inserts) =
        (position::strip_over(&reserved::unquoted(marked), spare), &registry.inserts);
    for (range, insert) in inserts.find(&html) {
        for unprintable in insert.numbers().into_iter().filter_map(|printed| printed.text(style, "").err()) {
            faults.push(unprintable.at(registry.files.place(map.span_at(range.start), "")));
        }
    }
    let mut expander = Expander { html: &html, inserts, style, root, edits: Vec::new(), done: 0 };
    let (mut svgs, mut formulas, mut last_tag) = (0usize, 0usize, None);
    if has_placeholder(&html) {
        html::tokenize(&html, &mut |token| match token {
            Token::Open(tag) => {
                svgs += usize::from(tag.name == "svg" && !tag.is_empty);
                formulas += usize::from(tag.name == "math" && !tag.is_empty);
                last_tag = ["title", "script", "style"]
                    .into_iter()
                    .find(|name| tag.name == *name)
                    .map(|name| (name, tag.range.end - 1));
                expander.attributes(tag);
            }
            Token::Close(name, _) => {
                svgs = svgs.saturating_sub(usize::from(name == "svg"));
                formulas = formulas.saturating_sub(usize::from(name == "math"));
                last_tag = None;
            }
            Token::Text(range) => match last_tag {
                Some(("title", tag_end)) => expander.title(tag_end, range),
                Some(_) => {}
                None if formulas > 0 => expander.text(range, Markup::MathMl),
                None => expander.text(range, if svgs > 0 { Markup::Svg } else { Markup::Html }),
            },
        });
        expander.skip_to(html.len());
    }
    let edits = expander.edits;
    Traced { expanded: Edited::new(html, edits), map }
}

impl Expander<'_> {
    /// Gives bare values to the placeholders left before `end`.
    /// They are where no reader sees them, as in an address, a script or a comment.
    fn skip_to(&mut self, end: usize) {
        for (range, _) in self.inserts.find(&self.html[self.done.min(end)..end]) {
            let range = self.done + range.start..self.done + range.end;
            self.edits
                .push((range.clone(), attribute(&self.inserts.for_machine(&self.html[range])).into_owned()));
        }
        self.done = self.done.max(end);
    }

    fn replace(&mut self, range: Range<usize>, replacement: String) {
        self.skip_to(range.start);
        self.done = range.end;
        self.edits.push((range, replacement));
    }

    fn attributes(&mut self, tag: &Tag) {
        let mut origins = String::new();
        for spoken in
            tag.attributes.iter().filter(|given| has_placeholder(&given.value) && is_spoken(tag, &given.name))
        {
            let mut written =
                self.inserts.phrase(&spoken.value).attributes(&spoken.name, self.style).into_iter();
            let plain =
                written.next().map(|(_, plain)| html_escape::encode_quoted_attribute(&plain).into_owned());
            self.replace(spoken.value_range.clone(), plain.unwrap_or_default());
            origins.extend(written.map(|(name, value)| format!(r#" {name}="{}""#, attribute(&value))));
        }
        if !origins.is_empty() {
            self.edits.push((tag.after_name()..tag.after_name(), origins));
        }
    }

    fn title(&mut self, tag_end: usize, range: Range<usize>) {
        if has_placeholder(&self.html[range.clone()]) {
            let phrase = self.inserts.phrase(&decode_html_entities(&self.html[range.clone()]));
            self.replace(
                tag_end..tag_end,
                format!(r#" data-origin-text="{}""#, attribute(&phrase.write(Markup::Html, self.style))),
            );
            self.replace(range, encode_text(&phrase.write(Markup::Plain, self.style)).into_owned());
        }
    }

    /// Whether an exponent starts here.
    fn is_raised(&self, at: usize) -> bool {
        let ahead = &self.html[at..];
        ahead.starts_with(|c| c == '^' || superscript_digit(c).is_some())
            || (ahead.starts_with("<sup>") && !ahead.starts_with("<sup><a"))
    }

    /// The next few words, past any tags.
    fn following(&self, at: usize) -> String {
        let ahead = &self.html[at..self.html.floor_char_boundary(at + 120)];
        let end = ["</p", "</li", "</t", "</h", "</div"]
            .iter()
            .filter_map(|block| ahead.find(block))
            .min()
            .unwrap_or(ahead.len());
        ahead[..end].split(['<', '>']).step_by(2).collect::<String>().replace(reserved::is_reserved, "")
    }

    fn text(&mut self, text: Range<usize>, markup: Markup) {
        for (range, insert) in self.inserts.find(&self.html[text.clone()]) {
            let range = text.start + range.start..text.start + range.end;
            let written = match &*insert {
                Insert::Tag(tag) if markup == Markup::Html => tag.clone(),
                Insert::Drawing(figure) => figure.html(self.style, self.root),
                Insert::Thumbnail { file: Some(file), .. } => {
                    format!(r#"<img src="{}{}" alt="" loading="lazy">"#, self.root, address::url(file))
                }
                Insert::Thumbnail { drawing, .. } => {
                    let first = drawing.figure().and_then(|figure| figure.panels().next());
                    first.map(|panel| panel.decoration().inline(self.style)).unwrap_or_default()
                }
                other => other.phrase().unwrap_or_default().write_before(
                    markup,
                    self.style,
                    &self.following(range.end),
                ),
            };
            let is_divisor =
                insert.is_fraction() && self.html[..range.start].trim_end().ends_with(['÷', '/']);
            let is_base = (insert.is_negative() || insert.is_fraction()) && self.is_raised(range.end);
            let needs_brackets = markup != Markup::MathMl && (is_divisor || is_base);
            self.replace(range, if needs_brackets { format!("({written})") } else { written });
        }
    }
}
