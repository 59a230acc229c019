//! Numbers a page's figures, tables and theorems, and reads the figures and tables.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use super::blocks::trimmed;
use super::events::{Events, children, first_element};
use super::fence::Fence;
use super::lift::{Found, Lifted};
use super::references::Target;
use super::tree::{Block, Drawing, Float, Inline, Label, Text};
use super::{Reader, plain};
use crate::diagnostic::Code;
use crate::facts::phrase::MISSING;
use crate::marks::counted::Counted;
use crate::marks::insert::Insert;
use crate::text::reserved::{FAILED, GUARD};

/// What starts the caption of a table.
const CAPTION_SIGNS: [&str; 4] = [": ", "Table: ", "table: ", SPANISH_SIGN];
/// With no id, a paragraph that starts so may be prose.
const SPANISH_SIGN: &str = "Tabla: ";

/// Each id and label, by the offset of the placeholder, the fence or the attributes that ask for it.
pub type Numbering = HashMap<usize, (String, Label)>;

/// Something that asks for a number.
struct Request {
    range: Range<usize>,
    kind: Counted,
    id: String,
    is_unnumbered: bool,
    /// Where the innermost figure or table that holds it asks for its own.
    whole: Option<usize>,
}

/// Whether a line holds only images, or a raw `<svg>` or `<img>`.
pub(super) fn is_picture(line: &[Inline]) -> bool {
    let starts_with =
        |tag: &str| matches!(line.first(), Some(Inline::Html(html)) if html.text.starts_with(tag));
    let is_part = |inline: &Inline| match inline {
        Inline::Text(text) => text.text.trim().is_empty(),
        other => matches!(other, Inline::Image(_) | Inline::SoftBreak),
    };
    line.iter().all(is_part)
        || ((starts_with("<svg") || starts_with("<img")) && matches!(line.last(), Some(Inline::Html(_))))
}

impl<'a> Reader<'a> {
    /// The attributes of the image that is the whole of a paragraph.
    fn sole_image_attributes(&self, paragraph: &Events<'a>) -> Option<&'a Lifted> {
        let (Event::Start(Tag::Paragraph), (Event::Start(Tag::Image { .. }), image)) =
            (&paragraph[0].0, paragraph.get(1)?)
        else {
            return None;
        };
        let is_alone = self.text[image.end..paragraph[0].1.end].trim_matches([GUARD, ' ', '\n']).is_empty();
        self.lifted_in(&(image.end..image.end + 1)).first().filter(|_| is_alone)
    }

    /// The sign that makes a paragraph a table's caption.
    fn caption_sign(&self, events: &Events<'a>) -> Option<&'static str> {
        let (Event::Start(Tag::Paragraph), range) = events.first()? else { return None };
        CAPTION_SIGNS.into_iter().find(|sign| self.text[range.clone()].starts_with(sign))
    }

    /// The paragraph that is the caption of the table beside it, if these events start with either of the two.
    fn caption_beside<'e>(&self, events: &'e Events<'a>) -> Option<(&'e Events<'a>, &'e Events<'a>)> {
        let is_table = |element: &Events| matches!(element.first(), Some((Event::Start(Tag::Table(_)), _)));
        if !is_table(events) && self.caption_sign(events).is_none() {
            return None;
        }
        let first = first_element(events);
        let second = first_element(&events[first.len()..]);
        let (caption, table) = if is_table(first) { (second, first) } else { (first, second) };
        let sign = self.caption_sign(caption).filter(|_| is_table(table))?;
        let has_id = self.lifted_in(&caption[0].1).last().is_some_and(|last| {
            matches!(&last.found, Found::Attributes(attributes) if attributes.counted() == Some(Counted::Table))
        });
        (has_id || sign != SPANISH_SIGN).then_some((caption, table))
    }

    /// Everything that needs a number, by its offset.
    fn requests(&self, events: &Events<'a>) -> BTreeMap<usize, Request> {
        let mut requests = BTreeMap::new();
        for (range, insert) in self.registry.inserts.find(self.text) {
            if let Insert::Numbered { kind, id, .. } = &*insert {
                requests.insert(
                    range.start,
                    Request { range, kind: *kind, id: id.clone(), is_unnumbered: false, whole: None },
                );
            }
        }
        // For each block that is open, where the figure or table that it is or is in starts.
        let (mut open, mut captioned_to) = (Vec::<Option<usize>>::new(), 0);
        for (index, (event, range)) in events.iter().enumerate().filter(|_| !self.lifted.is_empty()) {
            let (lifted, wanted) = match event {
                Event::Rule => (self.lifted_in(range).first(), None),
                _ if index >= captioned_to
                    && let Some((caption, table)) = self.caption_beside(&events[index..]) =>
                {
                    captioned_to = index + caption.len() + table.len();
                    (self.lifted_in(&caption[0].1).last(), Some(Counted::Table))
                }
                Event::Start(Tag::Paragraph) => {
                    (self.sole_image_attributes(&events[index..]), Some(Counted::Figure))
                }
                _ => continue,
            };
            let whole = open.last().copied().flatten();
            let (range, attributes) = match lifted {
                Some(Lifted { range, found: Found::Attributes(attributes) }) => (range.clone(), attributes),
                Some(Lifted { range, found: Found::Fence(Fence { attributes: Some(attributes), .. }) }) => {
                    open.push(if attributes.counted().is_some_and(Counted::is_float) {
                        Some(range.start)
                    } else {
                        whole
                    });
                    (range.clone(), attributes)
                }
                Some(Lifted { found: Found::Fence(_), .. }) => {
                    open.pop();
                    continue;
                }
                _ => continue,
            };
            if let Some(kind) =
                attributes.counted().filter(|kind| wanted.is_none_or(|wanted| wanted == *kind))
            {
                let (id, is_unnumbered) =
                    (attributes.id.clone().unwrap_or_default(), attributes.is_unnumbered);
                requests.insert(range.start, Request { range, kind, id, is_unnumbered, whole });
            }
        }
        requests
    }

    /// Numbers the figures, tables and theorems before the blocks are read, so that a heading can refer
    /// forward.
    pub(super) fn number_floats(&mut self, events: &Events<'a>) {
        let (mut counts, mut letters) = (HashMap::new(), HashMap::new());
        for Request { range, kind, id, is_unnumbered, whole } in self.requests(events).into_values() {
            let label =
                match whole.and_then(|whole| self.numbered_at(whole)).filter(|(_, whole)| whole.kind == kind)
                {
                    _ if is_unnumbered => Label { kind, number: None, letter: None },
                    Some((_, of_whole)) => Label {
                        letter: letters.entry((kind, of_whole.number)).or_insert(('a'..='z').cycle()).next(),
                        ..of_whole
                    },
                    None => Label {
                        kind,
                        number: Some(*counts.entry(kind).and_modify(|count| *count += 1).or_insert(1)),
                        letter: None,
                    },
                };
            let id = self.registry.inserts.for_machine(&id);
            let usual = match label.number {
                Some(_) => format!("{}-{}", kind.noun(), label.numeral()),
                None => format!("{}-sin-número-{}", kind.noun(), self.numbering.len() + 1),
            };
            let is_unnamed = id.is_empty()
                || id.contains(MISSING)
                || (id.ends_with('-') && id.matches('-').count() == 1 && Counted::of_id(&id).is_some());
            let mut id = if is_unnamed { usual.clone() } else { id };
            // A drawing's id names its files, so it allows fewer signs.
            let signs = if self.lifted_in(&range).is_empty() { "-_" } else { "-_:." };
            if !id.chars().all(|c| c.is_alphanumeric() || signs.contains(c)) {
                let message = format!("the id `{id}` may hold only letters, digits, `-` and `_`");
                self.refuse(Code::Markup, &range, message);
            } else if !self.claim(&id, &range) {
                id = self.ids.unique(&usual);
            }
            self.references
                .targets
                .insert(id.clone(), Target::Numbered { name: label.phrase(), number: label.numeral() });
            self.numbering.insert(range.start, (id, label));
        }
    }

    pub(super) fn numbered_at(&self, offset: usize) -> Option<(String, Label)> {
        self.numbering.get(&offset).cloned()
    }

    /// The name of the theorem whose placeholder is at an offset.
    pub(super) fn anchor_at(&self, offset: usize) -> Option<Inline> {
        let (id, label) = self.numbered_at(offset)?;
        (label.kind == Counted::Theorem).then_some(Inline::Anchor(label, id))
    }

    /// The insert that is the whole of a paragraph.
    fn sole_insert(&self, element: &Events<'a>) -> Option<Arc<Insert>> {
        match element {
            [(Event::Start(Tag::Paragraph), _), (Event::Text(text), _), _] => {
                self.registry.inserts.sole(text)
            }
            _ => None,
        }
    }

    pub(super) fn drawing(&self, element: &Events<'a>) -> Option<Drawing> {
        let figure = self.sole_insert(element).filter(|insert| insert.figure().is_some())?;
        let range = &element[1].1;
        Some(Drawing {
            placeholder: Text { text: self.text[range.clone()].into(), span: self.span_of(range) },
            figure,
        })
    }

    /// If `opening` starts a figure or a table, reads it whole, taking its other blocks from `rest`.
    pub(super) fn float(&mut self, opening: &Events<'a>, rest: &mut &Events<'a>) -> Option<Float> {
        let Insert::Numbered { kind: Counted::Figure | Counted::Table, sortable, .. } =
            *self.sole_insert(opening)?
        else {
            return None;
        };
        let (id, label) = self.numbered_at(opening[1].1.start)?;
        let mut blocks = Vec::new();
        while !rest.is_empty() {
            let element = first_element(rest);
            if let Some(Insert::End) = self.sole_insert(element).as_deref() {
                *rest = &rest[element.len()..];
                break;
            }
            blocks.extend(self.next_block(rest));
        }
        Some(Float { is_sortable: sortable, ..self.float_of(id, label, blocks, &opening[0].1) })
    }

    /// Builds a figure or a table from its blocks. The paragraphs of text become the caption.
    pub(super) fn float_of(
        &mut self,
        id: String,
        label: Label,
        blocks: Vec<Block>,
        opening: &Range<usize>,
    ) -> Float {
        let (inserts, span) = (&self.registry.inserts, self.span_of(opening));
        let mut float = Float {
            label,
            id,
            is_sortable: false,
            columns: None,
            content: Vec::new(),
            caption: Vec::new(),
            span,
        };
        let mut has_failed = false;
        for block in blocks {
            match block {
                Block::Paragraph(line) if !is_picture(&line) => {
                    has_failed |= matches!(&line[..], [Inline::Text(only)] if only.text == FAILED);
                    float.caption.push(line);
                }
                Block::Paragraph(line)
                    if matches!(line[..], [Inline::Image(_)])
                        && plain::as_read(&line, inserts, self.style).trim().is_empty() =>
                {
                    self.refuse(
                        Code::Markup,
                        opening,
                        "a figure's image needs its alt text: ![what it shows](…)",
                    );
                    float.content.push(Block::Paragraph(line));
                }
                other => float.content.push(other),
            }
        }
        let lacks_caption = float.caption.is_empty() && label.letter.is_none();
        if (float.content.is_empty() || lacks_caption) && !has_failed {
            let what = if label.kind == Counted::Table { "a table" } else { "a picture" };
            self.refuse(
                Code::Markup,
                opening,
                format!("this needs {what} and a caption, with an empty line between them"),
            );
        }
        float
    }

    /// Reads a numbered image that stands alone, as in `![Pie](a.png){#fig-x}`.
    pub(super) fn captioned_image(&mut self, paragraph: &Events<'a>) -> Option<Float> {
        let lifted = self.sole_image_attributes(paragraph)?;
        let (id, label) = self.numbered_at(lifted.range.start)?;
        let Inline::Image(mut image) = self.line(children(paragraph)).into_iter().next()? else {
            return None;
        };
        let caption = vec![image.content.clone()];
        if let Some(alt) = self.take_attributes(Some(lifted)).and_then(|attributes| attributes.get("fig-alt"))
        {
            image.content = vec![Inline::Text(Text { text: alt.into(), span: image.span })];
        }
        image.id = None;
        let (span, content) = (image.span, vec![Block::Paragraph(vec![Inline::Image(image)])]);
        Some(Float { label, id, is_sortable: false, columns: None, content, caption, span })
    }

    /// Takes a table with `: Pie {#tbl-x}` above or under it off some events. It is numbered if it has such an id.
    pub(super) fn captioned_table(&mut self, rest: &mut &Events<'a>) -> Option<Block> {
        let (paragraph, element) = self.caption_beside(rest)?;
        let (Event::Start(Tag::Table(columns)), sign) = (&element[0].0, self.caption_sign(paragraph)?.len())
        else {
            return None;
        };
        let numbered =
            self.lifted_in(&paragraph[0].1).last().and_then(|lifted| self.numbered_at(lifted.range.start));
        *rest = &rest[paragraph.len() + element.len()..];
        self.attributes_ending(&paragraph[0].1);
        let (table, mut caption) =
            (Block::Table(self.table(element, columns)), trimmed(self.line(children(paragraph))));
        if let Some(Inline::Text(first)) = caption.first_mut() {
            first.text = first.text.get(sign..).unwrap_or_default().into();
        }
        let Some((id, label)) = numbered else {
            return Some(Block::Several(vec![table, Block::Paragraph(caption)]));
        };
        let span = self.span_of(&element[0].1);
        Some(Block::Float(Float {
            label,
            id,
            is_sortable: false,
            columns: None,
            content: vec![table],
            caption: vec![caption],
            span,
        }))
    }
}
