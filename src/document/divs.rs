//! Blocks between fences, and quotes that start with an alert: theorems and their kin, callouts, and plain
//! divs.

use pulldown_cmark::{Event, Tag};

use super::attributes::Attributes;
use super::events::{Events, MAX_DEPTH, children, first_element};
use super::lift::Found;
use super::tree::{Block, Div, Float, Inline, Text};
use super::{Reader, TextKind, steps};
use crate::marks::counted::Counted;
use crate::spanish::capitalised;

/// The kinds of callout, with the titles that they have unless given one.
const CALLOUTS: [(&str, &str); 12] = [
    ("note", "Nota"),
    ("info", "Nota"),
    ("tip", "Consejo"),
    ("hint", "Pista"),
    ("important", "Importante"),
    ("warning", "Advertencia"),
    ("caution", "Cuidado"),
    ("danger", "Cuidado"),
    ("example", "Ejemplo"),
    ("question", "Pregunta"),
    ("summary", "Resumen"),
    ("remark", "Observación"),
];

fn words(text: &str) -> Inline {
    Inline::Text(Text { text: text.into(), span: None })
}

/// The class and the usual title of a callout.
fn callout(kind: &str) -> (String, &'static str) {
    let (kind, title) = CALLOUTS.into_iter().find(|known| known.0 == kind).unwrap_or(CALLOUTS[0]);
    (format!("aside callout-{kind}"), title)
}

/// The class of a block that has a title and no number, and its usual title.
fn titled(attributes: &Attributes) -> Option<(String, &'static str)> {
    let kind = attributes.classes.iter().find_map(|class| class.strip_prefix("callout"));
    match kind {
        Some(kind) => Some(callout(kind.trim_start_matches('-'))),
        None if attributes.has("proof") => Some(("proof".into(), "Demostración")),
        None if attributes.has("remark") => Some(callout("remark")),
        None => None,
    }
}

impl<'a> Reader<'a> {
    /// Where the fence that starts some events is, and its attributes if it opens a block.
    pub(super) fn fence(&self, element: &Events<'a>) -> Option<(usize, Option<&'a Attributes>)> {
        let lifted = self.lifted_in(&element[0].1).first().filter(|_| element[0].0 == Event::Rule)?;
        let Found::Fence(fence) = &lifted.found else { return None };
        Some((lifted.range.start, fence.attributes.as_ref()))
    }

    /// Takes the heading that starts a block, if there is one, as the block's title.
    fn take_title(&mut self, rest: &mut &Events<'a>) -> Vec<Inline> {
        let element = first_element(rest);
        if !matches!(element.first(), Some((Event::Start(Tag::Heading { .. }), _))) {
            return Vec::new();
        }
        *rest = &rest[element.len()..];
        self.line(children(element))
    }

    /// Reads up to the closing fence, taking the blocks from `rest`. `at` is where the opening one is.
    pub(super) fn div(
        &mut self,
        at: usize,
        attributes: &Attributes,
        opening: &Events<'a>,
        rest: &mut &Events<'a>,
    ) -> Option<Block> {
        if self.open_divs >= MAX_DEPTH {
            return None;
        }
        let (numbered, titled) = (self.numbered_at(at), titled(attributes));
        let is_float = numbered.as_ref().is_some_and(|(_, label)| label.kind.is_float());
        let has_title =
            !is_float && (numbered.is_some() || titled.is_some() || attributes.get("title").is_some());
        let is_hidden = attributes.has("hidden") && self.text_kind != TextKind::Foreign;
        let was_hidden = self.notes.are_hidden;
        self.notes.are_hidden |= is_hidden;
        let title = if has_title { self.take_title(rest) } else { Vec::new() };
        let mut blocks = Vec::new();
        self.open_divs += 1;
        while !rest.is_empty() {
            if let Some((_, None)) = self.fence(rest) {
                *rest = &rest[1..];
                break;
            }
            blocks.extend(self.next_block(rest));
        }
        self.open_divs -= 1;
        self.notes.are_hidden = was_hidden;
        if is_hidden {
            let end = rest.first().map_or(self.text.len(), |next| next.1.start);
            return Some(self.anchors_of(&blocks, &(at..end.max(at))));
        }
        if attributes.has(steps::CLASS) {
            return Some(self.steps(blocks, &opening[0].1));
        }
        let (id, is_folded) = (attributes.id.clone(), attributes.get("collapse") == Some("true"));
        let span = self.span_of(&opening[0].1);
        let mut div =
            Div { class: attributes.classes.join(" "), id, heading: title, is_folded, blocks, span };
        match (numbered, titled) {
            (Some((id, label)), _) if is_float => {
                let columns = attributes.get("layout-ncol").and_then(|columns| columns.parse().ok());
                return Some(Block::Float(Float {
                    columns,
                    ..self.float_of(id, label, div.blocks, &opening[0].1)
                }));
            }
            (Some((id, label)), titled) => {
                let joint = (!div.heading.is_empty()).then(|| words(" · "));
                div.heading.splice(0..0, [Inline::Anchor(label, id)].into_iter().chain(joint));
                (div.class, div.id) = (
                    titled
                        .filter(|_| label.kind.is_named_by_id())
                        .map_or_else(|| class_of(label.kind), |titled| titled.0),
                    None,
                );
                div.is_folded |= label.kind == Counted::Solution;
            }
            (None, Some((class, usual))) => {
                div.class = class;
                if div.heading.is_empty() {
                    div.heading.push(words(usual));
                }
            }
            (None, None) => {}
        }
        Some(Block::Div(div))
    }

    /// Reads a quote, which becomes a callout if it starts with an alert such as `[!NOTE]`.
    pub(super) fn quote(&mut self, element: &Events<'a>) -> Block {
        let mut inside = children(element);
        let heading = inside.first().filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
        let alert = heading
            .and_then(|(_, range)| self.lifted_in(range).first())
            .map(|lifted| (&lifted.found, &lifted.range));
        let Some((Found::Alert(kind), range)) = alert else { return Block::Quote(self.blocks(inside)) };
        let ((class, usual), mut heading) = (callout(kind), self.take_title(&mut inside));
        if heading.is_empty() {
            heading.push(words(
                &Counted::of_class(kind).map_or(usual.into(), |counted| capitalised(counted.noun())),
            ));
        }
        let (is_folded, span) = (self.original[range.clone()].ends_with('-'), self.span_of(range));
        Block::Div(Div { class, id: None, heading, is_folded, blocks: self.blocks(inside), span })
    }
}

/// The CSS classes of a numbered block. Kinds with no style of their own get a theorem's frame.
fn class_of(kind: Counted) -> String {
    match kind {
        Counted::Theorem | Counted::Example | Counted::Exercise | Counted::Solution => kind.class().into(),
        Counted::Remark
        | Counted::Tip
        | Counted::Note
        | Counted::Warning
        | Counted::Important
        | Counted::Caution => callout(kind.class()).0,
        _ => format!("theorem {}", kind.class()),
    }
}
