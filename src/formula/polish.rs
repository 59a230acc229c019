//! Details of typesetting that the converter or the browser gets wrong, and that only a formula's tree can find.

use std::sync::LazyLock;

use regex::Regex;

use super::edits::Edits;
use super::layout::{self, Layout, Node};

/// These signs do not rise above an `x`.
const LOW_SIGNS: &str = "acegmnopqrsuvwxyzαγεηκμνπρστυω+−⋅";
const NO_SPACE: &str = r#"rspace="0"#;

/// Whether a root would hang below the line, as Chromium puts all the spare height of its sign there.
fn is_low_root(node: &Node) -> bool {
    let is_low = |part: &Node| {
        (part.is_leaf() || part.layout == Layout::Row)
            && part.text.chars().all(|sign| LOW_SIGNS.contains(sign))
    };
    node.layout == Layout::Root && node.children[0].descendants().all(is_low)
}

/// The name of a function that touches its argument. The converter takes any group after it for a bracket.
fn cramped_name<'a>(node: &'a Node, next: &Node) -> Option<&'a Node> {
    let name = node.scripts().map_or(node, |scripts| scripts.base);
    let is_cramped = matches!(name.layout, Layout::Operator { has_space_after: false, .. })
        && name.text.starts_with(char::is_alphabetic)
        && next.leaves().next().is_some_and(|first| !first.is_operator());
    is_cramped.then_some(name)
}

pub fn polished(mathml: String) -> String {
    static MAY_NEED_IT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"<msqrt>|<mroot>|rspace="0">[a-zA-Z]"#).unwrap());
    if !MAY_NEED_IT.is_match(&mathml) {
        return mathml;
    }
    let (tree, mut edits) = (layout::parse(&mathml), Edits::default());
    for node in tree.descendants() {
        if is_low_root(node) {
            edits.insert(node.source.start + "<msqrt".len(), r#" class="low""#);
        }
        if !matches!(node.layout, Layout::Row | Layout::Cell { .. }) {
            continue;
        }
        for name in node.children.windows(2).filter_map(|pair| cramped_name(&pair[0], &pair[1])) {
            if let Some(at) = mathml[name.source.clone()].find(NO_SPACE) {
                edits.insert(name.source.start + at + NO_SPACE.len(), ".1667em");
            }
        }
    }
    edits.applied_to(&mathml)
}
