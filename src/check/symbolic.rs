//! Tells the numbers that are part of a symbolic formula from those that state a value.

use std::ops::Range;

use crate::facts::phrase::MISSING;
use crate::formula::layout::{Layout, Node};
use crate::passages::{Passage, Ranges};
use crate::statements::read::display::{self, Gap, Item};

const SEPARATORS: &str = ",;:⇒⇔⟹⟺∧∨∴";
const EQUALITIES: &str = "=≈≃";

fn is_array(node: &Node) -> bool {
    node.layout == Layout::Table { is_aligned: false }
}

/// `\text{Var}` is a name, and `\text{ para todo }` is prose.
fn is_prose(node: &Node) -> bool {
    node.layout == Layout::Words
        && !node.text.trim().is_empty()
        && !node.text.chars().all(char::is_alphabetic)
}

/// The nodes inside one that are shown at full size or raised. A subscript says nothing of what its base is.
fn outside_subscripts(node: &Node) -> Vec<&Node> {
    let mut nodes = vec![node];
    for child in &node.children {
        if !node.subscript().is_some_and(|subscript| std::ptr::eq(subscript, child)) {
            nodes.extend(outside_subscripts(child));
        }
    }
    nodes
}

/// A root counts as a symbol, since it names a number as π does.
fn has_symbol(nodes: &[&Node]) -> bool {
    let is_symbol = |node: &Node| {
        let has_letter = node.text.contains(|c: char| c.is_alphabetic() || c == MISSING || "∞∅√".contains(c));
        node.layout == Layout::Root || (has_letter && node.text != "mod" && !is_prose(node))
    };
    nodes.iter().flat_map(|node| outside_subscripts(node)).any(is_symbol)
}

/// The sign that a node is, or that bears its scripts, as the bracket of `(a + b)^2` does.
fn sign(node: &Node) -> &str {
    node.scripts().map_or(&node.text, |scripts| sign(scripts.base))
}

/// Cuts nodes at the separators that no bracket encloses.
fn split<'n, 'a>(nodes: &'n [&'a Node], is_separator: impl Fn(&Node) -> bool) -> Vec<&'n [&'a Node]> {
    let mut depth = 0usize;
    let is_cut = |node: &&Node| {
        match sign(node) {
            "(" | "[" | "{" | "⟨" => depth += 1,
            ")" | "]" | "}" | "⟩" => depth = depth.saturating_sub(1),
            _ => return depth == 0 && is_separator(node),
        }
        false
    };
    nodes.split(is_cut).collect()
}

/// A letter or a word, with any subscript, accent, prime or star.
fn is_name(node: &Node) -> bool {
    match node.scripts() {
        Some(scripts) => {
            let is_mark =
                |above: &Node| above.is_leaf() && (scripts.is_stacked || above.is_sign_among("′″‴∗*"));
            is_name(scripts.base) && scripts.above.is_none_or(is_mark)
        }
        None => node.is_leaf() && node.text.starts_with(char::is_alphabetic) && !is_prose(node),
    }
}

/// `T`, `x_1`, `f(3)`, `P(X > 2)`, `f'(a)`, `\sen x` or `|G|`.
fn is_lone_name(side: &[&Node]) -> bool {
    let is_shown = |node: &&Node| !node.first_text().is_empty();
    let mut nodes = Vec::from_iter(side.iter().copied().filter(is_shown));
    nodes.pop_if(|last| ["|", "‖"].contains(&last.text.as_str()));
    let rest = match &nodes[..] {
        [bar, rest @ ..] if ["|", "‖", "#"].contains(&bar.text.as_str()) => rest,
        all => all,
    };
    let arguments = match rest {
        [function, name, arguments @ ..] if function.is_operator() && is_name(function) && is_name(name) => {
            arguments
        }
        [name, arguments @ ..] if is_name(name) => arguments,
        _ => return false,
    };
    // In `f(a) + g(b)` the sign stands outside the brackets.
    arguments.last().is_none_or(|last| [")", "]"].contains(&sign(last)))
        && split(arguments, |_| true).len() == 1
}

/// Whether a side is a number or a calculation, and no vector, set or matrix.
fn is_value(side: &[&Node]) -> bool {
    let is_collection = |node: &Node| {
        is_array(node)
            || node.text == "{"
            || (node.text == "," && matches!(node.layout, Layout::Operator { has_space_after: true, .. }))
    };
    !has_symbol(side) && !side.iter().flat_map(|node| outside_subscripts(node)).any(is_collection)
}

/// The nodes of each statement of a formula.
fn statements(formula: &Node) -> Vec<Vec<&Node>> {
    let (mut statements, mut current) = (Vec::new(), Vec::new());
    for item in display::items(formula, &|_, table, _| is_array(table)) {
        match item {
            Item::Node(node) => current.push(node),
            Item::Gap(Gap::Continuation, _) => {}
            Item::Gap(..) => statements.push(std::mem::take(&mut current)),
        }
    }
    statements.push(current);
    statements
}

/// The sides of a formula in which numbers are notation.
fn symbolic_sides(formula: &Node, has_dots: bool) -> Vec<Range<usize>> {
    let (mut found, mut follows_name) = (Vec::new(), false);
    for statement in statements(formula) {
        for clause in split(&statement, |node| node.is_sign_among(SEPARATORS) || is_prose(node)) {
            let sides = split(clause, |node| sign(node).starts_with(|c| EQUALITIES.contains(c)));
            if has_symbol(clause) {
                follows_name = !has_dots && sides.iter().any(|side| is_lone_name(side));
            } else if sides.len() > 1 {
                continue;
            }
            // In `n = 3, 4` the clause «4» is one more value of the name.
            for side in sides.into_iter().filter(|side| !follows_name || !is_value(side)) {
                found.extend(
                    side.first().zip(side.last()).map(|(first, last)| first.place.start..last.place.end),
                );
            }
        }
    }
    found
}

/// The parts of a passage's formulas in which a number is notation.
pub struct Symbolic {
    sides: Ranges<()>,
    /// A number in a formula's prose is held to the rule as any other.
    prose: Ranges<()>,
}

impl Symbolic {
    pub fn find(passage: &Passage) -> Symbolic {
        let (mut sides, mut prose) = (Vec::new(), Vec::new());
        for tree in passage.formulas.iter().map(|formula| &formula.tree).filter(|tree| has_symbol(&[tree])) {
            let text = &passage.text[tree.place.clone()];
            let has_dots = text.contains(['…', '⋯']) || text.contains("...");
            sides.extend(symbolic_sides(tree, has_dots).into_iter().map(|side| (side, ())));
            let words =
                tree.leaves().filter(|leaf| leaf.layout == Layout::Words && !leaf.text.trim().is_empty());
            prose.extend(words.map(|leaf| (leaf.place.clone(), ())));
        }
        Symbolic { sides: Ranges::new(sides), prose: Ranges::new(prose) }
    }

    pub fn covers(&self, number: &Range<usize>) -> bool {
        self.sides.covers(number) && self.prose.overlapping(number).is_none()
    }
}
