//! Paragraphs, headings, lists, tables and code.

use pulldown_cmark::{Event, Tag};

use super::events::{Events, children, elements, first_element};
use super::references::Target;
use super::tree::{Alignment, Block, CodeBlock, Heading, Inline, Table, Text};
use super::{Macros, Reader, TextKind, plain};
use crate::diagnostic::Code;
use crate::facts::phrase::{Notation, Phrase, phrase};

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
        ),
        other => *other != Event::Rule,
    }
}

fn is_blank(line: &[Inline]) -> bool {
    line.iter().all(|inline| match inline {
        Inline::Text(text) => text.text.trim_matches(' ').is_empty(),
        other => matches!(other, Inline::SoftBreak),
    })
}

/// Removes a line's trailing spaces, such as the one that stood before its attributes.
pub(super) fn trimmed(mut line: Vec<Inline>) -> Vec<Inline> {
    while let Some(Inline::Text(last)) = line.last_mut() {
        last.text.truncate(last.text.trim_end_matches(' ').len());
        if !last.text.is_empty() {
            break;
        }
        line.pop();
    }
    line
}

impl<'a> Reader<'a> {
    pub(super) fn page(&mut self, events: &'a Events<'a>, macros: &mut Macros) -> Vec<Block> {
        for (at, (event, range)) in events.iter().enumerate() {
            match event {
                Event::Start(Tag::Heading { .. }) => {
                    if let Some(id) =
                        self.attributes_ending(range).and_then(|attributes| attributes.id.as_ref())
                    {
                        self.ids.claim(id);
                    }
                }
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    self.define_note(name, first_element(&events[at..]))
                }
                _ => {}
            }
        }
        self.number_floats(events);
        self.read_formulas(macros);
        self.gather_citations();
        let (mut rest, mut blocks) = (events, Vec::new());
        while !rest.is_empty() {
            if let Some(block) = self.next_block(&mut rest) {
                blocks.push(self.with_notes(block));
            }
        }
        self.refuse_uncalled_notes();
        self.list_works(&mut blocks);
        blocks
    }

    pub(super) fn blocks(&mut self, mut events: &Events<'a>) -> Vec<Block> {
        let mut blocks = Vec::new();
        while !events.is_empty() {
            blocks.extend(self.next_block(&mut events));
        }
        blocks
    }

    /// Takes one block off the events. `None` for one that shows nothing where it stands.
    pub(super) fn next_block(&mut self, rest: &mut &Events<'a>) -> Option<Block> {
        let events = *rest;
        let mut length = 0;
        while events.get(length).is_some_and(|(event, _)| is_inline(event)) {
            length += first_element(&events[length..]).len();
        }
        if length > 0 {
            *rest = &events[length..];
            return Some(Block::Bare(self.line(&events[..length])));
        }
        if let Some(table) = self.captioned_table(rest) {
            return Some(table);
        }
        let element = first_element(events);
        *rest = &events[element.len()..];
        if let Some((at, attributes)) = self.fence(element) {
            return self.div(at, attributes?, element, rest);
        }
        if let Some(float) = self.float(element, rest).or_else(|| self.captioned_image(element)) {
            return Some(Block::Float(float));
        }
        if let Some(drawing) = self.drawing(element) {
            return Some(Block::Drawing(drawing));
        }
        self.block(element)
    }

    fn block(&mut self, element: &Events<'a>) -> Option<Block> {
        Some(match &element[0].0 {
            Event::Start(Tag::Paragraph) => {
                Block::Paragraph(Some(self.line(children(element))).filter(|line| !is_blank(line))?)
            }
            Event::Start(Tag::BlockQuote(_)) => self.quote(element),
            Event::Start(Tag::List(start)) => self.list(element, *start),
            Event::Start(Tag::DefinitionList) => Block::Definitions(self.blocks(children(element))),
            Event::Start(Tag::DefinitionListTitle) => Block::Term(self.line(children(element))),
            Event::Start(Tag::DefinitionListDefinition) => Block::Definition(self.blocks(children(element))),
            Event::Start(Tag::HtmlBlock) => Block::Bare(self.line(children(element))),
            Event::Start(Tag::Heading { level, .. }) => {
                let is_title = self.text_kind == TextKind::UntitledPage && self.title.is_none();
                let heading = self.heading(element, *level as usize, is_title);
                if is_title {
                    self.title = Some(heading);
                    return None;
                }
                Block::Heading(heading)
            }
            Event::Start(Tag::Table(columns)) => Block::Table(self.table(element, columns)),
            Event::Start(Tag::CodeBlock(kind)) if let Some(scene) = self.scene(kind, &element[0].1) => scene,
            Event::Start(Tag::CodeBlock(kind)) => match self.code_block(element, kind)? {
                // Of Pandoc's raw blocks, only those of HTML are kept.
                CodeBlock { language, code } if language == "=html" => Block::Bare(vec![Inline::Html(code)]),
                CodeBlock { language, .. } if language.starts_with('=') => return None,
                code => Block::Code(code),
            },
            Event::Rule => Block::Rule,
            _ => return None,
        })
    }

    fn heading(&mut self, element: &Events<'a>, level: usize, is_title: bool) -> Heading {
        let (inserts, attributes) = (&self.registry.inserts, self.attributes_ending(&element[0].1));
        let mut content = trimmed(self.line(children(element)));
        let id = match attributes.and_then(|attributes| attributes.id.clone()) {
            Some(id) => id,
            None => self.ids.unique(&plain::slug(&content, inserts, self.style)),
        };
        let is_excepted =
            attributes.is_some_and(|attributes| attributes.is_unnumbered || attributes.has("part"));
        let is_numbered = self.context.numbers_sections && !is_title && !is_excepted;
        let target = match is_numbered.then(|| self.sections.next(level)).flatten() {
            Some(number) => {
                let label = Phrase::label(Notation::Counter, &number).styled("section-number");
                content.insert(0, Inline::Text(Text { text: inserts.of_phrase(label) + " ", span: None }));
                Target::Numbered {
                    name: phrase!["Sección\u{a0}", Phrase::label(Notation::Counter, &number)],
                    number,
                }
            }
            None => Target::Heading(plain::words(&content, inserts)),
        };
        self.references.targets.entry(id.clone()).or_insert(target);
        let class = attributes.map(|attributes| attributes.classes.join(" ")).unwrap_or_default();
        Heading { level, id, class, content, span: self.span_of(&element[0].1) }
    }

    pub(super) fn table(&mut self, element: &Events<'a>, columns: &[pulldown_cmark::Alignment]) -> Table {
        let mut rows = Vec::new();
        for row in elements(children(element)) {
            let cells = elements(children(row));
            let row_end = row[0].1.end;
            let read_to = cells.iter().map(|cell| cell[0].1.end).max().unwrap_or(0).min(row_end);
            if !self.text[read_to..row_end].trim_matches(['|', ' ', '\t', '\n']).is_empty() {
                let message =
                    "this row has more cells than the table has columns; write a bar inside a cell as `\\|`";
                self.refuse(Code::Markup, &(read_to..row_end), message);
            }
            rows.push(cells.into_iter().map(|cell| self.line(children(cell))).collect());
        }
        let alignment = |column: &pulldown_cmark::Alignment| match column {
            pulldown_cmark::Alignment::Right => Alignment::Right,
            pulldown_cmark::Alignment::Center => Alignment::Centre,
            pulldown_cmark::Alignment::Left | pulldown_cmark::Alignment::None => Alignment::Left,
        };
        Table { columns: columns.iter().map(alignment).collect(), rows }
    }
}
