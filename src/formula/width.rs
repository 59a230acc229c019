//! About how wide a formula is, in ems of the theme's font.
//!
//! A style sheet cannot measure a formula, so it is told this. In a book of analysis, the true widths were
//! from 85 % to 106 % of the estimates.

use super::layout::{Layout, Node};
use crate::text::reserved;

pub const RELATIONS: &str = "=≠≈≡≢<>≤≥⩽⩾≪≫∼≃≅≔∝∈∉∋⊂⊆⊊⊃⊇→←↔↦⟶⟵⟷⟼∣∤⊥∥≺≻";
pub const IMPLICATIONS: &str = "⇒⇐⇔⟹⟸⟺";
pub const SUMS: &str = "+−±∓∪∩∖⊕∨∧";
pub const PRODUCTS: &str = "⋅·×÷∗∘⊗";

/// The size of a script, and that of the parts of a fraction in a line of text.
const SMALLER: f32 = 0.72;
const CELL_PADDING: f32 = 0.8;

fn of_sign(sign: char) -> f32 {
    match sign {
        '.' | ',' | ';' | ':' | '!' | '|' | '′' | ' ' | '\u{a0}' | '\u{202f}' | 'i' | 'l' => 0.28,
        '(' | ')' | '[' | ']' | '{' | '}' | 'j' | 't' | 'r' | 'I' | '⋅' | '·' | '/' => 0.38,
        '0'..='9' => 0.5,
        'm' | 'w' => 0.8,
        'M' | 'W' | '∞' | '…' | '⋯' | '→' | '⇒' | '⇔' | '↔' | '∑' | '∏' => 1.0,
        '⟹' | '⟸' | '⟺' | '⟶' | '⟵' | '⟷' | '⟼' => 1.6,
        _ if sign.is_lowercase() => 0.53,
        // A printed number has two such characters, and its digits are not known yet.
        _ if reserved::is_private(sign) => 2.0,
        _ => 0.72,
    }
}

/// The room that an operator leaves on its two sides.
fn spacing(node: &Node) -> f32 {
    let Layout::Operator { has_space_before, has_space_after } = node.layout else { return 0.0 };
    let each = if node.is_sign_among(RELATIONS) || node.is_sign_among(IMPLICATIONS) || node.text == ":" {
        0.28
    } else if node.is_sign_among(SUMS) || node.is_sign_among(PRODUCTS) {
        0.22
    } else if node.is_sign_among("()[]{}|′!") {
        0.0
    } else {
        0.15
    };
    each * f32::from(u8::from(has_space_before) + u8::from(has_space_after))
}

/// The width of a table whose cells are as wide as `of_cell` says, given each with its column.
pub fn of_table(table: &Node, mut of_cell: impl FnMut(&Node, usize) -> f32) -> f32 {
    let mut columns = Vec::new();
    for row in &table.children {
        columns.resize(columns.len().max(row.children.len()), 0.0_f32);
        for (index, cell) in row.children.iter().enumerate() {
            columns[index] = columns[index].max(of_cell(cell, index));
        }
    }
    columns.iter().map(|column| column + CELL_PADDING).sum::<f32>() - CELL_PADDING
}

pub fn of_run(nodes: &[Node]) -> f32 {
    nodes.iter().map(of).sum()
}

/// A node's width on one line, in the style of a display.
pub fn of(node: &Node) -> f32 {
    let widest = |nodes: &[Node]| nodes.iter().map(of).fold(0.0, f32::max);
    match node.layout {
        Layout::Words => node.text.chars().map(of_sign).sum::<f32>() * 0.92,
        _ if node.is_leaf() => node.text.chars().map(of_sign).sum::<f32>() + spacing(node),
        Layout::Space { ems } => ems.unwrap_or(0.0),
        Layout::Fraction | Layout::Stack => widest(&node.children) + 0.12,
        Layout::Root => of_run(&node.children) + 0.9,
        Layout::Scripts { is_stacked, .. } => {
            let (base, scripts) = (of(&node.children[0]), widest(&node.children[1..]) * SMALLER);
            if is_stacked { base.max(scripts) } else { base + scripts }
        }
        Layout::Table { .. } => of_table(node, |cell, _| of(cell)),
        Layout::Cell { is_margin: true } if !node.children.is_empty() => 3.0,
        // Brackets that grow are wider too.
        Layout::Row if node.is_fenced() => of_run(&node.children) + 0.5,
        _ => of_run(&node.children),
    }
}
