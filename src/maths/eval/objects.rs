//! What notation leaves unsaid of matrices and vectors, and their operations spelt out cell by cell.

use super::substitute::{substitute, within_limits};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Expr, ExprKind, Fold};

/// A determinant is spelt out up to this order.
const MAX_ORDER: usize = 5;
const UNIT_VECTORS: [[&str; 2]; 3] = [["i\u{20d7}", "𝐢"], ["j\u{20d7}", "𝐣"], ["k\u{20d7}", "𝐤"]];

type Rows = Vec<Vec<Expr>>;

fn matrix(rows: Rows) -> Expr {
    ExprKind::Matrix { columns: rows[0].len(), cells: rows.concat() }.into()
}

fn rows_of(expr: &Expr) -> Option<Rows> {
    let ExprKind::Matrix { columns, cells } = &expr.kind else { return None };
    Some(cells.chunks(*columns).map(<[Expr]>::to_vec).collect())
}

fn unit_row(size: usize, one: usize) -> Vec<Expr> {
    (0..size).map(|column| Expr::whole(i64::from(column == one))).collect()
}

/// Gives I its usual meaning beside a square matrix, and the vectors i, j and k theirs.
pub fn with_usual_names(tree: &Expr, others: &[&Expr], budget: &Budget) -> Computed<Expr> {
    let order = others.iter().flat_map(|other| other.parts()).find_map(|part| match &part.kind {
        ExprKind::Matrix { columns, cells } if cells.len() == columns * columns && *columns > 1 => {
            Some(*columns)
        }
        _ => None,
    });
    let mut values = Vec::new();
    for name in tree.symbols() {
        if let Some(order) = order.filter(|order| ["I", "𝐈", "I_n", &format!("I_{order}")].contains(&name))
        {
            values.push((name, matrix((0..order).map(|row| unit_row(order, row)).collect())));
        } else if let Some(axis) = UNIT_VECTORS.iter().position(|names| names.contains(&name)) {
            values.push((name, matrix(vec![unit_row(3, axis)])));
        }
    }
    substitute(tree, &Vec::from_iter(values.iter().map(|(name, value)| (*name, value))), budget)
}

fn determinant(rows: &[Vec<Expr>]) -> Expr {
    let [first, below @ ..] = rows else { return Expr::whole(1) };
    let term = |(column, cell): (usize, &Expr)| {
        let minor = Vec::from_iter(below.iter().map(|row| [&row[..column], &row[column + 1..]].concat()));
        let term = cell.clone().times(determinant(&minor));
        if column % 2 == 0 { term } else { term.negative() }
    };
    Expr::fold(Fold::Sum, Vec::from_iter(first.iter().enumerate().map(term)))
}

fn dot(a: &[Expr], b: &[Expr]) -> Option<Expr> {
    let products = a.iter().zip(b).map(|(a, b)| a.clone().times(b.clone()));
    (a.len() == b.len()).then(|| Expr::fold(Fold::Sum, Vec::from_iter(products)))
}

fn each_cell(rows: &Rows, change: impl Fn(Expr) -> Expr) -> Expr {
    matrix(rows.iter().map(|row| row.iter().cloned().map(&change).collect()).collect())
}

fn is_vector(rows: &Rows) -> bool {
    rows.len().min(rows[0].len()) == 1
}

fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}

fn combined(fold: Fold, a: Expr, b: &Expr) -> Option<Expr> {
    Some(match (fold, rows_of(&a), rows_of(b)) {
        (_, None, None) => Expr::fold(fold, [a, b.clone()]),
        (Fold::Product, None, Some(rows)) => each_cell(&rows, |cell| a.clone().times(cell)),
        (Fold::Product, Some(rows), None) => each_cell(&rows, |cell| cell.times(b.clone())),
        (Fold::Product, Some(a), Some(b)) if a[0].len() == b.len() => {
            let columns = transposed(&b);
            matrix(
                a.iter()
                    .map(|row| columns.iter().map(|column| dot(row, column)).collect())
                    .collect::<Option<_>>()?,
            )
        }
        (Fold::Product, Some(a), Some(b)) if is_vector(&a) && a.len() == b.len() => {
            dot(&a.concat(), &b.concat())?
        }
        (Fold::Sum, Some(a), Some(b)) if (a.len(), a[0].len()) == (b.len(), b[0].len()) => {
            let add = |(a, b): (Vec<Expr>, Vec<Expr>)| a.into_iter().zip(b).map(|(a, b)| a.plus(b)).collect();
            matrix(a.into_iter().zip(b).map(add).collect())
        }
        _ => return None,
    })
}

/// One node, some of whose children are matrices that are spelt out already.
fn spelt_out(node: &Expr) -> Option<Expr> {
    let children = node.children();
    if let ExprKind::Fold { fold, terms } = &node.kind {
        return terms[1..].iter().try_fold(terms[0].clone(), |total, term| combined(*fold, total, term));
    }
    let rows = rows_of(children[0])?;
    let cells = rows.concat();
    match (node.function(), children.get(1).and_then(|second| rows_of(second)).map(|second| second.concat()))
    {
        _ if node.is_negative() => Some(each_cell(&rows, Expr::negative)),
        (Some(Function::Transpose), _) => Some(matrix(transposed(&rows))),
        (Some(Function::Abs | Function::Norm), _) if is_vector(&rows) => {
            Some(Expr::call(Function::Root, [dot(&cells, &cells)?]))
        }
        (Some(Function::Abs | Function::Determinant), _)
            if rows.len() == rows[0].len() && rows.len() <= MAX_ORDER =>
        {
            Some(determinant(&rows))
        }
        (Some(Function::InnerProduct), Some(others)) if is_vector(&rows) => dot(&cells, &others),
        (Some(Function::Cross), Some(others)) if cells.len() == 3 && others.len() == 3 => {
            let product =
                |first: usize, second: usize| cells[first % 3].clone().times(others[second % 3].clone());
            let cells =
                Vec::from_iter((0..3).map(|at| product(at + 1, at + 2).minus(product(at + 2, at + 1))));
            Some(ExprKind::Matrix { columns: rows[0].len(), cells }.into())
        }
        _ => None,
    }
}

/// A tree with no matrix in it, or one matrix of such trees, which machine floats can evaluate.
pub fn cell_by_cell(expr: &Expr, budget: &Budget) -> Computed<Expr> {
    let mut node = expr.clone();
    if !expr.parts().skip(1).any(Expr::is_matrix) {
        return Ok(node);
    }
    node.try_change_children(|child| cell_by_cell(child, budget).map(|spelt| *child = spelt))?;
    match &node.kind {
        _ if !node.children().into_iter().any(Expr::is_matrix) => Ok(node),
        ExprKind::Compare { relation, left, right } if relation.is_equality() => {
            let (left, right) = rows_of(left).zip(rows_of(right)).ok_or(ArithmeticError::Unknown)?;
            let (left, right) = (left.concat(), right.concat());
            let pairs =
                Vec::from_iter(left.iter().zip(&right).map(|(a, b)| a.clone().compare(*relation, b.clone())));
            (left.len() == right.len())
                .then(|| Expr::call(Function::And, pairs))
                .ok_or(ArithmeticError::Unknown)
        }
        _ => within_limits(spelt_out(&node).ok_or(ArithmeticError::Unknown)?, budget),
    }
}
