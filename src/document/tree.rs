//! A page as typed values. Its texts are unescaped, and hold each number as its placeholder.

use std::sync::Arc;

use super::references::References;
use crate::formula::macros::Macros;
use crate::formula::tokens::Token;
use crate::marks::counted::Counted;
use crate::marks::insert::Insert;
use crate::marks::position::Span;

#[derive(Default)]
pub struct Document {
    /// The first heading, if the page needed a title.
    pub title: Option<Heading>,
    pub blocks: Vec<Block>,
    pub references: References,
    /// The macros in force at the end of the page.
    pub macros: Macros,
}

pub enum Block {
    Paragraph(Vec<Inline>),
    /// Text with no paragraph around it: an item of a tight list, or raw HTML.
    Bare(Vec<Inline>),
    Heading(Heading),
    Quote(Vec<Block>),
    List(List),
    /// Terms, each followed by its definitions.
    Definitions(Vec<Block>),
    Term(Vec<Inline>),
    Definition(Vec<Block>),
    Div(Div),
    /// Blocks with nothing around them.
    Several(Vec<Block>),
    Table(Table),
    Code(CodeBlock),
    Rule,
    Drawing(Drawing),
    /// Pictures that are shown in turn, each with its text.
    Steps(Vec<Vec<Block>>),
    Float(Float),
    /// A block with the notes that it is the first to call.
    Noted(Box<Block>, Vec<Note>),
}

#[derive(Clone)]
pub enum Inline {
    Text(Text),
    Html(Text),
    Code(Text),
    Formula(Formula),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    Struck(Vec<Inline>),
    Link(Link),
    Image(Link),
    /// The box of a task, and whether it is ticked.
    Task(bool),
    /// A label where it is given, with the id that links lead to.
    Anchor(Label, String),
    NoteCall {
        number: usize,
        is_first: bool,
    },
    SoftBreak,
    HardBreak,
}

#[derive(Clone)]
pub struct Text {
    pub text: String,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub struct Formula {
    pub tokens: Vec<Token>,
    pub mathml: String,
    pub is_display: bool,
    pub id: Option<String>,
    pub span: Option<Span>,
}

#[derive(Clone, Default)]
pub struct Link {
    /// The address, or a placeholder for it if the link is a reference.
    pub target: String,
    pub title: String,
    pub id: Option<String>,
    /// The CSS for an image's size.
    pub size: String,
    pub content: Vec<Inline>,
    pub span: Option<Span>,
}

pub struct Heading {
    pub level: usize,
    pub id: String,
    pub class: String,
    pub content: Vec<Inline>,
    pub span: Option<Span>,
}

pub struct Div {
    pub class: String,
    pub id: Option<String>,
    /// The block's title, which is empty if it has none.
    pub heading: Vec<Inline>,
    pub is_folded: bool,
    pub blocks: Vec<Block>,
    pub span: Option<Span>,
}

pub struct List {
    /// The first number, or `None` for a bulleted list.
    pub start: Option<u64>,
    pub items: Vec<Vec<Block>>,
    pub span: Option<Span>,
}

#[derive(Clone, Copy)]
pub enum Alignment {
    Left,
    Centre,
    Right,
}

pub struct Table {
    pub columns: Vec<Alignment>,
    /// The first row is the header.
    pub rows: Vec<Vec<Vec<Inline>>>,
}

pub struct CodeBlock {
    pub language: String,
    pub code: Text,
}

pub struct Drawing {
    pub placeholder: Text,
    pub figure: Arc<Insert>,
}

/// A numbered figure or table.
pub struct Float {
    pub label: Label,
    pub id: String,
    pub is_sortable: bool,
    /// How many of its parts stand side by side, if the author has said.
    pub columns: Option<u8>,
    pub content: Vec<Block>,
    /// The paragraphs of the caption.
    pub caption: Vec<Vec<Inline>>,
    pub span: Option<Span>,
}

pub struct Note {
    /// `None` for the entry of a cited work.
    pub number: Option<usize>,
    pub blocks: Vec<Block>,
}

/// The kind and the number of a numbered block, as in «Figura 2».
#[derive(Clone, Copy)]
pub struct Label {
    pub kind: Counted,
    pub number: Option<usize>,
    /// The letter of a figure that is a part of another, whose number it has.
    pub letter: Option<char>,
}

impl Block {
    /// Visits this block and then those inside it, in reading order.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Block)) {
        visit(self);
        match self {
            Block::Quote(blocks)
            | Block::Definitions(blocks)
            | Block::Definition(blocks)
            | Block::Several(blocks)
            | Block::Div(Div { blocks, .. })
            | Block::Float(Float { content: blocks, .. }) => {
                blocks.iter().for_each(|block| block.walk(visit))
            }
            Block::List(List { items, .. }) | Block::Steps(items) => {
                items.iter().flatten().for_each(|block| block.walk(visit))
            }
            Block::Noted(block, notes) => {
                block.walk(visit);
                notes.iter().flat_map(|note| &note.blocks).for_each(|block| block.walk(visit));
            }
            _ => {}
        }
    }
}

impl Float {
    /// Whether its picture is an `<svg>` that the author wrote into the page.
    pub fn has_inline_svg(&self) -> bool {
        let is_svg = |line: &[Inline]| match line.first() {
            Some(Inline::Html(html)) => html.text.trim_start().starts_with("<svg"),
            _ => false,
        };
        self.drawings().next().is_none()
            && self
                .content
                .iter()
                .any(|block| matches!(block, Block::Paragraph(line) | Block::Bare(line) if is_svg(line)))
    }

    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        let blocks = self.content.iter().flat_map(|block| match block {
            Block::Steps(steps) => steps.iter().flatten().collect(),
            other => vec![other],
        });
        blocks.filter_map(|block| match block {
            Block::Drawing(drawing) => Some(drawing),
            _ => None,
        })
    }
}

impl Document {
    /// Every block, however deep, in reading order.
    pub fn all_blocks(&self) -> Vec<&Block> {
        let mut all = Vec::with_capacity(2 * self.blocks.len());
        for block in &self.blocks {
            block.walk(&mut |block| all.push(block));
        }
        all
    }

    pub fn headings(&self) -> Vec<&Heading> {
        let mut headings = Vec::new();
        for block in self.all_blocks() {
            if let Block::Heading(heading) = block {
                headings.push(heading);
            }
        }
        headings
    }

    pub fn floats(&self) -> Vec<&Float> {
        let mut floats = Vec::new();
        for block in self.all_blocks() {
            if let Block::Float(float) = block {
                floats.push(float);
            }
        }
        floats
    }

    pub fn first_drawing(&self) -> Option<&Drawing> {
        self.all_blocks().into_iter().find_map(|block| match block {
            Block::Drawing(drawing) => Some(drawing),
            _ => None,
        })
    }
}
