//! Snapshots of how formulas are read. `UPDATE_EXPECT=1 cargo test` rewrites them.

use std::fmt::Write;

use expect_test::expect_file;

use crate::formula::numbering::Line;
use crate::formula::{self, macros::Macros};
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::{readable, reader};
use crate::statements::read::side::Side;
use crate::statements::read::{letters, runs};
use crate::statements::text::Text;

const FORMULAS: &str = r"(a+b)^2 = a^2 + 2ab - \frac{b}{2}
    \sum_{k=1}^{n} 2k-1 = n^2
    \sqrt[3]{x} \log_2 8 = \sen^2 x \cdot |{-1}|
    1/2x = \ln(x)^2
    1 + 2 + \dots + n = \binom{n+1}{2}
    \begin{pmatrix} 1 & 0{,}5 \end{pmatrix}^t = (1, 2)
    x_1' + \bar{x} = 30^\circ
    \begin{aligned} 3! &= 3 \cdot 2 && \text{por definición} \\ &= 6 \end{aligned}";

/// One line for each node: what it is, and the text that its span covers.
fn write_tree(expr: &Expr, text: &str, depth: usize, out: &mut String) {
    let name = match &expr.kind {
        ExprKind::Number(number) => format!("Number {number}"),
        ExprKind::Symbol(name) => format!("Symbol {name}"),
        ExprKind::Fold { fold, .. } => format!("{fold:?}"),
        ExprKind::Call { function, .. } => format!("{function:?}"),
        ExprKind::Series { fold, variable, .. } => format!("{fold:?} over {variable}"),
        other => format!("{other:?}").split(' ').next().unwrap().into(),
    };
    writeln!(out, "{:<32}«{}»", format!("{}{name}", "  ".repeat(depth)), readable(&text[expr.span.clone()]))
        .unwrap();
    expr.for_each_child(|child| write_tree(child, text, depth + 1, out));
}

fn write_sides(text: &Text, out: &mut String) {
    let tokens = text.tokens(Dialect::Unknown);
    for mut run in runs::split(&tokens, &text.masked, Dialect::Unknown) {
        letters::mark_functions(&mut run.tokens, &|_| None);
        for side in run.tokens.split(|token| token.relation().is_some()) {
            for (index, tree) in Side::read(side, &text.masked, false).unwrap().readings.iter().enumerate() {
                writeln!(out, "  {}", if index == 0 { "side" } else { "or else" }).unwrap();
                write_tree(tree, &text.masked, 2, out);
            }
        }
    }
}

#[test]
fn formulas_give_these_trees() {
    let mut out = String::new();
    for latex in FORMULAS.lines().map(str::trim) {
        let tokens = formula::read(latex, &mut Macros::default()).unwrap();
        let mathml =
            formula::mathml(&mut [Line { tokens, ..Line::default() }], true, ',', &|_| None).unwrap();
        writeln!(out, "{latex}").unwrap();
        reader::read(&mathml, |_| {}, &mut |passage| {
            write_sides(&Text::of(passage, Vec::new(), false).unwrap(), &mut out)
        });
    }
    expect_file!["trees.txt"].assert_eq(&out);
}
