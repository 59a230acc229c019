//! The tree of a formula's layout: what is beside, above or inside what.
//!
//! It is read from MathML, so it is the same for a formula that we converted and for one that an author wrote as HTML.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::html::{self, Tag, Token};

/// Deeper elements are read as if they were not there, which bounds every recursion over the tree.
const MAX_DEPTH: usize = 320;
/// A space this wide, such as a `\quad`, can separate two statements.
const WIDE_EMS: f32 = 0.9;
/// MathML writes these between a function or a factor and the next one, and for a delimiter that is left out.
const INVISIBLE: [char; 4] = ['\u{2061}', '\u{2062}', '\u{2063}', '\u{fe00}'];
const BRACKETS: &str = "()[]{}|‖⟨⟩⌊⌋⌈⌉";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Row,
    Identifier,
    Number,
    /// A sign, a bracket or the name of a function.
    Operator {
        has_space_before: bool,
        has_space_after: bool,
    },
    /// Prose, as in `\text`.
    Words,
    /// Text that is in no element of its own, such as a placeholder.
    Characters,
    Space {
        ems: Option<f32>,
    },
    Fraction,
    /// A fraction with no line, as in a binomial coefficient.
    Stack,
    /// Its children are the radicand and, unless it is a square root, the index.
    Root,
    /// Its children are a base, the script below if it has one, and the script above if it has one.
    Scripts {
        has_below: bool,
        /// The scripts are under and over the base, and not beside it.
        is_stacked: bool,
    },
    Table {
        /// It lines up the rows of a display, and is no matrix or list of cases.
        is_aligned: bool,
    },
    TableRow,
    Cell {
        /// It centres a numbered equation, or holds its number.
        is_margin: bool,
    },
    Struck,
    Phantom,
    /// A layout that has no reading, or one with the wrong number of children.
    Other,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub layout: Layout,
    pub children: Vec<Node>,
    /// What a leaf shows.
    pub text: String,
    /// Whether its element says that it is not in italics.
    is_plain: bool,
    /// Whether a class of its element may draw something around it, as that of `\boxed` does.
    pub is_framed: bool,
    /// False if its element says that it keeps its size.
    is_stretchy: bool,
    /// Where its element is in the MathML, tags included.
    pub source: Range<usize>,
    /// Where a leaf's text is in the MathML.
    pub text_source: Range<usize>,
    /// Where it is in the text of its passage, once that has been written.
    pub place: Range<usize>,
}

/// The parts of a node whose layout is `Scripts`.
pub struct Scripts<'a> {
    pub base: &'a Node,
    pub below: Option<&'a Node>,
    pub above: Option<&'a Node>,
    pub is_stacked: bool,
}

impl Node {
    fn new(layout: Layout, source: Range<usize>) -> Node {
        let text_source = source.end..source.end;
        Node {
            layout,
            children: Vec::new(),
            text: String::new(),
            is_plain: false,
            is_framed: false,
            is_stretchy: false,
            source,
            text_source,
            place: 0..0,
        }
    }

    pub fn is_leaf(&self) -> bool {
        use Layout::{Characters, Identifier, Number, Operator, Words};
        matches!(self.layout, Identifier | Number | Operator { .. } | Words | Characters)
    }

    /// Whether it is a name that is set upright, as that of a unit is.
    pub fn is_upright(&self) -> bool {
        self.layout == Layout::Identifier && (self.is_plain || self.text.chars().count() > 1)
    }

    /// The leaf at an offset of its passage's text.
    pub fn leaf_at(&self, offset: usize) -> Option<&Node> {
        match self.children.get(self.children.partition_point(|child| child.place.end <= offset)) {
            Some(child) => child.leaf_at(offset),
            None => Some(self).filter(|node| node.is_leaf() && node.place.contains(&offset)),
        }
    }

    pub fn is_operator(&self) -> bool {
        matches!(self.layout, Layout::Operator { .. })
    }

    /// Whether it is an operator that starts with one of some signs.
    pub fn is_sign_among(&self, signs: &str) -> bool {
        self.is_operator() && self.text.starts_with(|sign| signs.contains(sign))
    }

    /// Whether it is a row with a bracket that grows with its content.
    pub fn is_fenced(&self) -> bool {
        [self.children.first(), self.children.last()]
            .into_iter()
            .flatten()
            .any(|end| end.is_stretchy && end.is_sign_among(BRACKETS))
    }

    pub fn scripts(&self) -> Option<Scripts<'_>> {
        let Layout::Scripts { has_below, is_stacked } = self.layout else { return None };
        let below = self.children.get(1).filter(|_| has_below);
        let above = self.children.get(1 + usize::from(has_below));
        Some(Scripts { base: &self.children[0], below, above, is_stacked })
    }

    /// Its script below, unless that is the label of a brace, which is a quantity and no index.
    pub fn subscript(&self) -> Option<&Node> {
        let scripts = self.scripts()?;
        let is_braced = scripts.is_stacked
            && scripts.base.scripts().is_some_and(|inner| inner.is_stacked && inner.below.is_some());
        scripts.below.filter(|_| !is_braced)
    }

    pub fn is_wide_space(&self) -> bool {
        matches!(self.layout, Layout::Space { ems: Some(WIDE_EMS..) })
    }

    /// The node and all that it holds, in reading order.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.children.iter().rev())))
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Node> {
        self.descendants().filter(|node| node.is_leaf())
    }

    /// The text of its first leaf that shows any.
    pub fn first_text(&self) -> &str {
        let mut texts = self.children.iter().map(Node::first_text);
        texts.find(|text| !text.is_empty()).unwrap_or(self.text.trim())
    }

    /// Settles what only its children can tell.
    fn finish(&mut self, name: &str) {
        if self.is_leaf() && !self.children.is_empty() {
            self.layout = Layout::Row;
        } else if name == "msqrt" && self.children.len() != 1 {
            let mut radicand = Node::new(Layout::Row, self.text_source.start..self.source.end);
            radicand.children = std::mem::take(&mut self.children);
            self.children.push(radicand);
        }
        let wanted = match name {
            "mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover" => 2,
            "msubsup" | "munderover" => 3,
            _ => return,
        };
        if self.children.len() != wanted {
            self.layout = Layout::Other;
        }
    }
}

/// Whether `breaks` adds elements of this name.
fn is_for_breaks(name: &str) -> bool {
    matches!(name, "mrow" | "mi")
}

fn layout_of(tag: &Tag, is_first_child: bool) -> Layout {
    let scripts = |has_below, is_stacked| Layout::Scripts { has_below, is_stacked };
    match &*tag.name {
        "mi" => Layout::Identifier,
        "mn" => Layout::Number,
        "mo" => Layout::Operator {
            has_space_before: tag.get("lspace") != Some("0"),
            has_space_after: tag.get("rspace") != Some("0"),
        },
        "mtext" => Layout::Words,
        "mspace" => Layout::Space {
            ems: tag.get("width").map(|width| width.trim_end_matches("em").parse().unwrap_or(0.0)),
        },
        "mfrac" if tag.get("linethickness").is_some_and(|thickness| thickness.starts_with('0')) => {
            Layout::Stack
        }
        "mfrac" => Layout::Fraction,
        "msqrt" | "mroot" => Layout::Root,
        "msup" => scripts(false, false),
        "msub" | "msubsup" => scripts(true, false),
        "mover" => scripts(false, true),
        "munder" | "munderover" => scripts(true, true),
        "mtable" => Layout::Table { is_aligned: is_first_child && tag.get("displaystyle") == Some("true") },
        "mtr" => Layout::TableRow,
        "mtd" => {
            Layout::Cell { is_margin: tag.get("class").is_some_and(|class| class.starts_with("margin")) }
        }
        "menclose" => Layout::Struck,
        "mphantom" => Layout::Phantom,
        "mmultiscripts" => Layout::Other,
        _ => Layout::Row,
    }
}

/// Makes a tree from the tokens of some HTML, starting at a formula's first tag.
pub struct Builder<'a> {
    html: &'a str,
    /// The elements that have not closed, with their names. The first is the whole formula.
    open: Vec<(Cow<'a, str>, Node)>,
    /// For each open row that is only there to break lines, how many elements were open around it.
    rows_for_breaks: Vec<usize>,
    /// Where the last token ended.
    position: usize,
}

impl<'a> Builder<'a> {
    pub fn new(html: &'a str, math: &Tag<'a>) -> Builder<'a> {
        let whole = Node::new(Layout::Row, math.range.clone());
        Builder {
            html,
            open: vec![(math.name.clone(), whole)],
            rows_for_breaks: Vec::new(),
            position: math.range.end,
        }
    }

    fn innermost(&mut self) -> &mut Node {
        let last = self.open.len() - 1;
        &mut self.open[last].1
    }

    pub fn open(&mut self, tag: &Tag<'a>) {
        self.position = tag.range.end;
        if self.open.len() >= MAX_DEPTH {
            return;
        }
        if is_for_breaks(&tag.name) && matches!(tag.get("class"), Some("lines" | "whole")) {
            self.rows_for_breaks.push(self.open.len());
            return;
        }
        let parent = self.innermost();
        if !parent.text.is_empty() {
            // A leaf that turns out to hold elements keeps its text as its first child.
            let leaf = Node { source: parent.text_source.clone(), ..parent.clone() };
            parent.text.clear();
            parent.children.push(leaf);
        }
        let layout = match layout_of(tag, parent.children.is_empty()) {
            // Bold or italic prose is an HTML element inside the leaf.
            Layout::Row if parent.is_leaf() => parent.layout,
            layout => layout,
        };
        let is_plain = layout == Layout::Identifier && tag.get("mathvariant") == Some("normal");
        let is_framed = layout == Layout::Row && tag.get("class").is_some();
        let is_stretchy = tag.name == "mo" && tag.get("stretchy") != Some("false");
        let node = Node { is_plain, is_framed, is_stretchy, ..Node::new(layout, tag.range.clone()) };
        self.open.push((tag.name.clone(), node));
        if tag.is_empty {
            self.close_innermost();
        }
    }

    pub fn text(&mut self, range: Range<usize>) {
        self.position = range.end;
        let written = &self.html[range.clone()];
        let mut text = html_escape::decode_html_entities(written).into_owned();
        text.retain(|sign| !INVISIBLE.contains(&sign));
        let parent = self.innermost();
        if parent.layout != Layout::Words && written.trim().is_empty() {
            return;
        }
        if parent.is_leaf() && parent.children.is_empty() && parent.text.is_empty() {
            (parent.text, parent.text_source) = (text, range);
        } else {
            let layout = if parent.is_leaf() { parent.layout } else { Layout::Characters };
            parent.children.push(Node { text, text_source: range.clone(), ..Node::new(layout, range) });
        }
    }

    /// Closes an element inside the formula. It returns false if none of that name is open.
    pub fn close(&mut self, name: &str, end: usize) -> bool {
        self.position = end;
        if is_for_breaks(name) && self.rows_for_breaks.pop_if(|depth| *depth == self.open.len()).is_some() {
            return true;
        }
        let Some(index) = self.open.iter().rposition(|open| open.0 == name).filter(|index| *index > 0) else {
            return false;
        };
        while self.open.len() > index {
            self.close_innermost();
        }
        true
    }

    fn close_innermost(&mut self) {
        let Some((name, mut node)) = self.open.pop() else { return };
        node.source.end = self.position;
        node.finish(&name);
        if !matches!(&*name, "annotation" | "annotation-xml" | "script" | "style" | "metadata") {
            self.innermost().children.push(node);
        }
    }

    pub fn finish(mut self) -> Node {
        while self.open.len() > 1 {
            self.close_innermost();
        }
        let mut whole = self.open.remove(0).1;
        whole.source.end = self.position;
        whole
    }
}

/// The tree of one `<math>` element.
pub fn parse(mathml: &str) -> Node {
    let mut builder: Option<Builder> = None;
    html::tokenize(mathml, &mut |token| match (token, &mut builder) {
        (Token::Open(tag), None) => builder = Some(Builder::new(mathml, tag)),
        (Token::Open(tag), Some(builder)) => builder.open(tag),
        (Token::Close(name, range), Some(builder)) => _ = builder.close(name, range.end),
        (Token::Text(range), Some(builder)) => builder.text(range),
        _ => {}
    });
    builder.map_or(Node::new(Layout::Row, 0..0), Builder::finish)
}
