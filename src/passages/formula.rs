//! Writes a formula's tree into the text of its passage, where its numbers are looked for as those of prose are.
//!
//! Every part that the formula shows by position is bracketed, so that no two numerals run together.

use super::{Annotation, Formula, Passage, Role, Span};
use crate::facts::phrase::Notation;
use crate::formula::layout::{Builder, Layout, Node};
use crate::text::html::Tag;

/// A formula whose end tag has not been reached.
pub struct OpenFormula<'a> {
    html: &'a str,
    pub builder: Builder<'a>,
    annotation: Annotation,
    is_display: bool,
    attributes_at: usize,
    /// What its elements say of themselves, each with the place of its tag in the file.
    pub roles: Vec<(usize, Role)>,
}

impl<'a> OpenFormula<'a> {
    pub fn new(html: &'a str, math: &Tag<'a>) -> OpenFormula<'a> {
        let annotation = if math.get("data-unchecked").is_some() {
            Annotation::Unchecked
        } else if math.get("data-identity").is_some() {
            Annotation::Identity
        } else {
            Annotation::Plain
        };
        OpenFormula {
            html,
            builder: Builder::new(html, math),
            annotation,
            is_display: math.get("display") == Some("block"),
            attributes_at: math.after_name(),
            roles: Vec::new(),
        }
    }

    pub fn write_to(self, passage: &mut Passage) {
        let (mut tree, start) = (self.builder.finish(), passage.text.len());
        let line_break = if self.is_display { "\n" } else { "" };
        let mut writer = Writer { html: self.html, passage, roles: &self.roles };
        writer.sign(line_break, tree.source.start);
        writer.node(&mut tree);
        writer.sign(line_break, tree.source.end);
        tree.place = start..passage.text.len();
        passage.formulas.push(Formula {
            tree,
            annotation: self.annotation,
            attributes_at: self.attributes_at,
        });
    }
}

/// What is written before and after a node's content.
fn around(node: &Node) -> (&'static str, &'static str) {
    match node.layout {
        Layout::Fraction => ("(", ")"),
        Layout::Stack => ("binomial(", ")"),
        Layout::Root if node.children.len() == 1 => ("√(", ")"),
        Layout::Root => ("root(", ")"),
        Layout::Space { .. } if node.is_wide_space() => ("\t", ""),
        Layout::Space { .. } => ("\u{2009}", ""),
        Layout::TableRow => ("\n", ""),
        Layout::Cell { is_margin } if !is_margin || !node.children.is_empty() => ("\t", ""),
        Layout::Identifier | Layout::Operator { .. } if node.text == "mod" => (" ", " "),
        Layout::Operator { .. } if node.text.starts_with(':') => (" ", " "),
        Layout::Operator { has_space_after: true, .. } if node.text.starts_with(',') => ("", " "),
        _ => ("", ""),
    }
}

/// What is written before and after each of a node's children, if they are not simply side by side.
fn around_child(parent: &Node, index: usize) -> (&'static str, &'static str) {
    match (parent.layout, index) {
        (Layout::Root, _) if parent.children.len() == 1 => ("", ""),
        (Layout::Fraction | Layout::Stack | Layout::Root, 0) => ("(", ")"),
        (Layout::Fraction, _) => ("/(", ")"),
        (Layout::Stack | Layout::Root, _) => (", (", ")"),
        (_, 1) if parent.subscript().is_some() => ("", ""),
        (Layout::Scripts { .. } | Layout::Other, 1..) => ("^(", ")"),
        _ => ("", ""),
    }
}

struct Writer<'a> {
    html: &'a str,
    passage: &'a mut Passage,
    roles: &'a [(usize, Role)],
}

impl Writer<'_> {
    /// Writes something that is not in the file, and is said to be at a place of it.
    fn sign(&mut self, sign: &str, at: usize) {
        if !sign.is_empty() {
            self.passage.push(sign, at..at);
        }
    }

    fn node(&mut self, node: &mut Node) {
        let ((opening, closing), start) = (around(node), self.passage.text.len());
        self.sign(opening, node.source.start);
        let content_start = self.passage.text.len();
        if !node.text.is_empty() {
            self.passage.push_html(self.html, node.text_source.clone());
        }
        for index in 0..node.children.len() {
            let (before, after) = around_child(node, index);
            let child = &mut node.children[index];
            self.sign(before, child.source.start);
            self.node(child);
            self.sign(after, child.source.end);
        }
        let content = content_start..self.passage.text.len();
        if let Ok(index) = self.roles.binary_search_by_key(&node.source.start, |role| role.0) {
            self.passage.spans.push(Span { range: content.clone(), role: self.roles[index].1.clone() });
        }
        if node.layout == Layout::Number && node.source != node.text_source {
            let attributes_at = node.source.start + "<mn".len();
            self.passage.spans.push(Span { range: content, role: Role::MathNumber(attributes_at) });
        }
        if let Some(subscript) = node.subscript() {
            let role = Role::Notation(Notation::Subscript);
            self.passage.spans.push(Span { range: subscript.place.clone(), role });
        }
        self.sign(closing, node.source.end);
        node.place = start..self.passage.text.len();
    }
}
