//! Leads from a part of a formula's MathML back to the LaTeX that it was made from.
//!
//! The converter keeps no positions, and macros and templates stand between the two. So the signs that the tree shows
//! are lined up with those that the LaTeX spells, as two versions of a text are. This is done only for a fault.

use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp};

use super::layout::Node;
use super::tokens::{self, is_named_command};

/// These commands take an argument that is not shown where it stands.
const UNSHOWN: [&str; 7] = ["\\begin", "\\end", "\\label", "\\tag", "\\color", "\\textcolor", "\\hspace"];

/// Some signs, each with its place.
#[derive(Default)]
struct Signs {
    signs: Vec<char>,
    places: Vec<usize>,
}

impl Signs {
    fn add(&mut self, text: &str, place: usize) {
        for sign in text.chars().filter(|sign| !sign.is_whitespace()) {
            self.signs.push(sign);
            self.places.push(place);
        }
    }

    fn of_tree(tree: &Node) -> Signs {
        let mut shown = Signs::default();
        for node in tree.leaves() {
            shown.add(&node.text, node.text_source.start);
        }
        shown
    }

    fn of_latex(latex: &str) -> Signs {
        let (mut spelt, mut symbols, mut is_unshown) = (Signs::default(), FxHashMap::default(), false);
        for (place, token) in tokens::with_places(latex) {
            match token.as_str() {
                _ if is_unshown => is_unshown = token != "}",
                "{" | "}" | "^" | "_" | "&" | "$" | "\\\\" | "\\(" | "\\)" | "\\[" | "\\]" => {}
                "-" => spelt.add("−", place),
                "'" => spelt.add("′", place),
                command if UNSHOWN.contains(&command) => is_unshown = true,
                command if is_named_command(command) => {
                    spelt.add(symbols.entry(token.clone()).or_insert_with(|| super::symbol(command)), place)
                }
                other => spelt.add(other.trim_start_matches('\\'), place),
            }
        }
        spelt
    }
}

/// For each sign that both have, in reading order: its place in the MathML and its place in the LaTeX.
pub struct Trace(Vec<(usize, usize)>);

impl Trace {
    pub fn new(tree: &Node, latex: &str) -> Trace {
        let (shown, spelt) = (Signs::of_tree(tree), Signs::of_latex(latex));
        let mut pairs = Vec::new();
        for step in similar::capture_diff_slices(Algorithm::Myers, &shown.signs, &spelt.signs) {
            if let DiffOp::Equal { old_index, new_index, len } = step {
                pairs.extend((0..len).map(|at| (shown.places[old_index + at], spelt.places[new_index + at])));
            }
        }
        Trace(pairs)
    }

    /// The LaTeX of a part of the MathML, as far as the end of its first line.
    pub fn source_of(&self, part: &Range<usize>, latex: &str) -> Option<Range<usize>> {
        let first = self.0.partition_point(|pair| pair.0 < part.start);
        let (inside, after) =
            self.0[first..].split_at(self.0[first..].partition_point(|pair| pair.0 < part.end));
        let end = after.first().map_or(latex.len(), |pair| pair.1);
        let line_from = |start: usize| {
            let line = latex[start..end.max(start)].lines().next().unwrap_or_default();
            let line =
                line.split("\\\\").next().unwrap_or_default().split("\\end").next().unwrap_or_default();
            start..start + line.trim_end_matches(['$', '&', ' ']).len()
        };
        let line = line_from(inside.first()?.1);
        // A relation that ends its line leads to a side on the next.
        Some(match inside.get(1) {
            Some(&(_, second)) if second >= line.end => {
                let line_start = latex[..second].rfind('\n').map_or(second, |at| at + 1);
                line_from(second - latex[line_start..second].trim_start_matches([' ', '&', '>']).len())
            }
            _ => line,
        })
    }
}
