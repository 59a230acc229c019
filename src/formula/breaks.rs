//! Where a formula may go on to another line.
//!
//! Chromium breaks no formula, but it wraps boxes. So a long run of signs is put in a row of the class `lines`, and each
//! stretch between its best breaks in a row of its own, which may be `lines` again. A box goes to the next line before
//! it is broken inside, so relations break before sums do. The tree of the layout leaves these rows out.

use super::edits::Edits;
use super::layout::{self, Layout, Node};
use super::width::{self, IMPLICATIONS, PRODUCTS, RELATIONS, SUMS};

const LINES: &str = r#"<mrow class="lines">"#;
const WHOLE: &str = r#"<mrow class="whole">"#;

/// A formula up to this wide fits in a solution on a small phone. Like all widths here, it is in ems.
pub const NARROW: f32 = 13.0;
/// A stretch up to this wide is never broken.
const SHORT: f32 = 8.0;
/// What is narrower than this is not left alone on a line.
const LETTER: f32 = 1.5;
/// How far the style sheet indents the later lines of a `lines` row.
const INDENT: f32 = 1.0;
/// A column that could be broken to less than this would be too narrow to read.
const READABLE: f32 = 11.0;
/// The grid that the style sheet makes of an alignment has so many columns.
const MAX_COLUMNS: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Widths {
    /// On one line.
    pub natural: f32,
    /// What its rows need in order to keep their columns.
    pub aligned: f32,
    /// Broken wherever it can be.
    pub least: f32,
}

/// The places for a break, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    Clause,
    Relation,
    Item,
    Sum,
    Product,
    Factor,
}

/// The sign that a node is, perhaps with a label over it or with room around it.
fn sign_of(node: &Node) -> &Node {
    let mut shown = node.children.iter().filter(|child| !matches!(child.layout, Layout::Space { .. }));
    match (node.layout, shown.next(), shown.next()) {
        (Layout::Scripts { .. }, Some(base), _) | (Layout::Row, Some(base), None) => sign_of(base),
        _ => node,
    }
}

/// Whether a node is long, and can be broken inside.
fn is_open(node: &Node) -> bool {
    match node.layout {
        Layout::Row => !node.is_fenced() && !node.is_framed && width::of(node) > SHORT,
        Layout::Table { is_aligned } => {
            is_aligned
                && node.children.iter().all(|row| row.children.len() <= MAX_COLUMNS)
                && width::of(node) > SHORT
        }
        Layout::Words => node.children.is_empty() && width::of(node) > READABLE,
        _ => false,
    }
}

fn ends_operand(node: &Node) -> bool {
    let sign = sign_of(node);
    !sign.is_operator() || sign.is_sign_among(")]}⟩⌋⌉|‖!′.⋯…%")
}

fn break_between(before: &Node, after: &Node) -> Option<Break> {
    let sign = sign_of(after);
    let is_space = |node: &Node| matches!(node.layout, Layout::Space { .. });
    let is_sentence = |node: &Node| node.layout == Layout::Words && is_open(node);
    if is_space(after) || after.is_sign_among(",;.") {
        None
    } else if before.is_wide_space()
        || sign.is_sign_among(IMPLICATIONS)
        || is_sentence(before)
        || is_sentence(after)
    {
        Some(Break::Clause)
    } else if sign.is_sign_among(RELATIONS) {
        (ends_operand(before) || before.is_sign_among(",;")).then_some(Break::Relation)
    } else if before.is_sign_among(",;") {
        Some(Break::Item)
    } else if !ends_operand(before) {
        is_open(after).then_some(Break::Factor)
    } else if sign.is_sign_among(SUMS) {
        Some(Break::Sum)
    } else if before.layout == Layout::Words || after.layout == Layout::Words {
        Some(Break::Item)
    } else if sign.is_sign_among(PRODUCTS) {
        Some(Break::Product)
    } else {
        let is_name = |node: &Node| matches!(sign_of(node).layout, Layout::Identifier | Layout::Number);
        let is_between_brackets = sign_of(before).is_sign_among(")]") && !sign.is_sign_among(")]}|!′");
        let is_large = |node: &Node| !node.is_leaf() && width::of(node) > SHORT / 2.0;
        (is_between_brackets
            || (is_large(before) && !sign.is_operator())
            || (is_large(after) && !is_name(before)))
        .then_some(Break::Factor)
    }
}

/// The indexes of the nodes before which a run breaks best: outside the most brackets, and then at the weakest sign.
fn best_breaks(nodes: &[Node]) -> Vec<usize> {
    if width::of_run(nodes) <= SHORT {
        return Vec::new();
    }
    let is_bar = |node: &&Node| sign_of(node).is_sign_among("|‖");
    let has_paired_bars = nodes.iter().filter(is_bar).count().is_multiple_of(2);
    let (mut breaks, mut depth, mut is_inside_bars) = (Vec::new(), 0_usize, false);
    for (index, pair) in nodes.windows(2).enumerate() {
        let sign = sign_of(&pair[0]);
        if sign.is_sign_among("([{⟨⌊⌈") {
            depth += 1;
        } else if sign.is_sign_among(")]}⟩⌋⌉") {
            depth = depth.saturating_sub(1);
        }
        is_inside_bars ^= has_paired_bars && is_bar(&sign);
        let leaves_one_letter = index == 0 && width::of(&pair[0]) < LETTER;
        if let Some(kind) = break_between(&pair[0], &pair[1]).filter(|_| !leaves_one_letter) {
            breaks.push(((depth + usize::from(is_inside_bars), kind), index + 1));
        }
    }
    let best = breaks.iter().map(|found| found.0).min();
    breaks.into_iter().filter(|found| Some(found.0) == best).map(|found| found.1).collect()
}

struct Breaker<'a> {
    mathml: &'a str,
    edits: Edits,
    aligned: f32,
}

impl Breaker<'_> {
    /// Puts some nodes in one row, and gives its least width.
    fn row(&mut self, nodes: &[Node]) -> f32 {
        let (Some(first), Some(last)) = (nodes.first(), nodes.last()) else { return 0.0 };
        let breaks = best_breaks(nodes);
        self.edits.insert(first.source.start, if breaks.is_empty() { WHOLE } else { LINES });
        let least = self.stretches(nodes, &breaks);
        // An operator with only words beside it would hand its spaces to the row around it.
        if nodes.iter().filter(|node| !matches!(node.layout, Layout::Words | Layout::Space { .. })).count()
            == 1
            && nodes.iter().any(|node| sign_of(node).is_operator())
        {
            self.edits.insert(last.source.end, r#"<mi class="whole"></mi>"#);
        }
        self.edits.insert(last.source.end, "</mrow>");
        least
    }

    /// Gives a row to each stretch between some breaks, or with none, breaks the inside of the widest node.
    fn stretches(&mut self, nodes: &[Node], breaks: &[usize]) -> f32 {
        if breaks.is_empty() {
            let natural = width::of_run(nodes);
            return match nodes.iter().max_by(|a, b| width::of(a).total_cmp(&width::of(b))) {
                Some(widest) if is_open(widest) => natural - width::of(widest) + self.inside(widest),
                _ => natural,
            };
        }
        let mut least = self.row(&nodes[..breaks[0]]);
        for (index, &start) in breaks.iter().enumerate() {
            let end = breaks.get(index + 1).copied().unwrap_or(nodes.len());
            // At the start of a row, a browser would take it for the sign of a number.
            if nodes[start].is_sign_among("+−±∓") {
                self.edits.insert(nodes[start].source.start + "<mo".len(), r#" form="infix""#);
            }
            least = least.max(self.row(&nodes[start..end]) + INDENT);
        }
        least
    }

    /// Lets a text wrap between its words, which the converter ties together.
    fn words(&mut self, node: &Node) -> f32 {
        let (start, end) = (node.source.start + "<mtext>".len(), node.source.end - "</mtext>".len());
        self.edits.insert(node.source.start + "<mtext".len(), r#" data-wraps="""#);
        for (at, space) in self.mathml[start..end].match_indices('\u{a0}') {
            let range = start + at..start + at + space.len();
            if range.start > start && range.end < end {
                self.edits.replace(range, " ");
            }
        }
        SHORT
    }

    /// Breaks a row, a text or the cells of a table, and gives the least width.
    fn inside(&mut self, node: &Node) -> f32 {
        // A bold or italic text is a row too, but of HTML elements, between which no MathML may go.
        if self.mathml[node.source.clone()].starts_with("<mtext") {
            return self.words(node);
        } else if node.layout == Layout::Row {
            return self.row(&node.children);
        }
        let cells = node.children.iter().flat_map(|row| row.children.iter().enumerate());
        let last_column = cells.filter(|cell| is_content(cell.1)).map(|cell| cell.0).max().unwrap_or(0);
        let mut least = 0.0_f32;
        let aligned = width::of_table(node, |cell, column| {
            if !is_content(cell) {
                return width::of(cell);
            }
            let own = self.row(&cell.children);
            least = least.max(own + INDENT);
            // While the columns are kept, only the last one is broken.
            if column < last_column { width::of(cell) } else { width::of(cell).min(own.max(READABLE)) }
        });
        self.aligned = self.aligned.max(aligned);
        least
    }
}

fn is_content(cell: &Node) -> bool {
    cell.layout == Layout::Cell { is_margin: false }
}

/// Gives a formula the rows at which it can break, unless it is narrow.
pub fn breakable(mathml: String) -> (String, Widths) {
    /// No sign takes fewer bytes than this for each em, so a short formula need not be read.
    const BYTES_PER_EM: f32 = 2.0;
    if mathml.len() as f32 <= NARROW * BYTES_PER_EM + "<math></math>".len() as f32 {
        return (mathml, Widths::default());
    }
    let tree = layout::parse(&mathml);
    let natural = width::of_run(&tree.children);
    if natural <= NARROW {
        return (mathml, Widths::default());
    }
    let mut breaker = Breaker { mathml: &mathml, edits: Edits::default(), aligned: 0.0 };
    // The formula is itself the outermost row, since that is the only one that Firefox wraps.
    let breaks = best_breaks(&tree.children);
    let least = if breaks.is_empty() {
        breaker.row(&tree.children)
    } else {
        breaker.edits.insert("<math".len(), r#" class="lines""#);
        breaker.stretches(&tree.children, &breaks)
    };
    (breaker.edits.applied_to(&mathml), Widths { natural, aligned: breaker.aligned, least })
}
