//! Where the statements of a formula start and end: at rows, at cells that hold remarks, and at wide spaces.

use std::ops::Range;

use crate::formula::layout::{Layout, Node};

/// In an aligned display, the cells after these two hold remarks.
const EQUATION_CELLS: usize = 2;
/// How many pieces are looked through for the next text.
const LOOK_AHEAD: usize = 24;
const RELATIONS: &str = "=≈≡≠<>≤≥";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    NewStatement,
    /// What follows, up to the end of its row, comments on the row.
    Remark,
    /// A row carries on from the one above, skipping any remark there.
    Continuation,
}

pub enum Item<'a> {
    Node(&'a Node),
    Gap(Gap, Range<usize>),
}

/// Whether a table is one operand, given the nodes before and after it. Otherwise its cells are read in turn.
pub type IsOperand<'f> = &'f dyn Fn(Option<&Node>, &Node, Option<&Node>) -> bool;

enum Piece<'a> {
    Node { node: &'a Node, is_in_table: bool },
    RowStart(&'a Node),
    CellStart { cell: &'a Node, column: usize },
}

/// The nodes that stand side by side in a node, however its rows nest.
pub fn side_by_side<'a>(node: &'a Node, nodes: &mut Vec<&'a Node>) {
    match node.layout {
        Layout::Row | Layout::Struck | Layout::Cell { .. } => {
            node.children.iter().for_each(|child| side_by_side(child, nodes));
        }
        _ => nodes.push(node),
    }
}

fn gather<'a>(parent: &'a Node, is_in_table: bool, is_operand: IsOperand, pieces: &mut Vec<Piece<'a>>) {
    let mut nodes = Vec::new();
    side_by_side(parent, &mut nodes);
    for (index, &node) in nodes.iter().enumerate() {
        let (before, after) = (nodes[..index].last().copied(), nodes.get(index + 1).copied());
        if !matches!(node.layout, Layout::Table { .. }) || is_operand(before, node, after) {
            pieces.push(Piece::Node { node, is_in_table });
            continue;
        }
        for row in &node.children {
            pieces.push(Piece::RowStart(row));
            let mut column = 0;
            for cell in &row.children {
                pieces.push(Piece::CellStart { cell, column });
                column += usize::from(cell.layout != Layout::Cell { is_margin: true });
                gather(cell, true, is_operand, pieces);
            }
        }
    }
}

/// The first texts among some pieces, each with the number of cells that start before it.
fn texts_ahead<'a>(pieces: &[Piece<'a>]) -> impl Iterator<Item = (&'a str, usize)> {
    let mut cells = 0;
    pieces.iter().take(LOOK_AHEAD).filter_map(move |piece| match piece {
        Piece::Node { node, .. } => Some((node.first_text(), cells)).filter(|found| !found.0.is_empty()),
        Piece::CellStart { cell, .. } => {
            cells += usize::from(cell.layout != Layout::Cell { is_margin: true });
            None
        }
        Piece::RowStart(_) => None,
    })
}

/// A row carries on from the one above if it starts with a relation, or with an operator after an empty cell.
fn carries_on(ahead: &[Piece]) -> bool {
    let (text, cells) = texts_ahead(ahead).next().unwrap_or_default();
    text.starts_with(|sign| RELATIONS.contains(sign) || "+×⋅".contains(sign))
        || (cells > 1 && text.starts_with('−'))
}

/// What has been read of the current row.
#[derive(Default)]
struct RowSoFar<'a> {
    has_relation: bool,
    last: Option<&'a Node>,
    is_continuation: bool,
}

impl RowSoFar<'_> {
    fn awaits_term(&self) -> bool {
        self.last.is_some_and(|last| last.is_sign_among("+−×⋅"))
    }

    /// A system may give each term a cell, so only after a whole equation does a cell start something else.
    fn ends_equation(&self) -> bool {
        self.has_relation
            && !self.awaits_term()
            && !self.last.is_some_and(|last| last.is_sign_among(RELATIONS))
    }

    /// Whether a wide space only indents, or sets off a term, a side or a modulus of the same statement.
    fn goes_on_after_space(&self, ahead: &[Piece]) -> bool {
        let mut texts = texts_ahead(ahead).map(|found| found.0);
        let (next, after_next) = (texts.next().unwrap_or_default(), texts.next().unwrap_or_default());
        let is_indentation = self.is_continuation && self.last.is_none();
        is_indentation
            || self.awaits_term()
            || next.starts_with(['+', '='])
            || next == "mod"
            || after_next == "mod"
    }

    fn gap_at(&self, piece: &Piece, ahead: &[Piece]) -> Option<Gap> {
        match *piece {
            Piece::RowStart(_) if carries_on(ahead) || self.awaits_term() => Some(Gap::Continuation),
            Piece::RowStart(_) => Some(Gap::NewStatement),
            Piece::CellStart { cell, .. } if cell.layout == (Layout::Cell { is_margin: true }) => {
                (!cell.children.is_empty()).then_some(Gap::Remark)
            }
            Piece::CellStart { column, .. } => {
                (column >= EQUATION_CELLS && !carries_on(ahead) && self.ends_equation())
                    .then_some(Gap::Remark)
            }
            Piece::Node { node, is_in_table } if node.is_wide_space() && !self.goes_on_after_space(ahead) => {
                Some(if is_in_table { Gap::Remark } else { Gap::NewStatement })
            }
            Piece::Node { .. } => None,
        }
    }
}

/// The nodes of a formula in reading order, with the gaps between its statements.
pub fn items<'a>(formula: &'a Node, is_operand: IsOperand) -> Vec<Item<'a>> {
    let (mut pieces, mut items, mut row) = (Vec::new(), Vec::new(), RowSoFar::default());
    gather(formula, false, is_operand, &mut pieces);
    for (index, piece) in pieces.iter().enumerate() {
        let (Piece::Node { node, .. } | Piece::RowStart(node) | Piece::CellStart { cell: node, .. }) = *piece;
        match row.gap_at(piece, &pieces[index + 1..]) {
            Some(gap) => {
                // A passage writes one line break or tab for each.
                items.push(Item::Gap(gap, node.place.start..node.place.start + 1));
                row.last = None;
                if gap != Gap::Remark {
                    row = RowSoFar { is_continuation: gap == Gap::Continuation, ..RowSoFar::default() };
                }
            }
            None if matches!(piece, Piece::Node { .. }) => {
                items.push(Item::Node(node));
                row.has_relation |= node.is_sign_among(RELATIONS);
                if !matches!(node.layout, Layout::Space { .. }) {
                    row.last = Some(node);
                }
            }
            None => {}
        }
    }
    items
}
