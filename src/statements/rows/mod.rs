//! Row operations: one matrix, an arrow or a `∼`, and the next.

mod label;
mod verdict;

use std::ops::Range;

use super::scope::Scope;
use super::text::Text;
use super::verdict::{Judgement, Statement};
use crate::maths::eval::resolve::Meaning;
use crate::maths::number::exact::Rational;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::passages::Annotation;

/// A larger matrix is not reduced by hand.
const MAX_CELLS: usize = 400;

/// Two matrices as a text joins them.
pub struct RowStep<'a> {
    before: &'a [Token],
    /// What is written over and under the arrow.
    label: &'a [Vec<Token>],
    has_tilde: bool,
    after: &'a [Token],
    /// From the arrow to the end of the second matrix.
    pub range: Range<usize>,
}

fn is_matrix(tokens: &[Token]) -> bool {
    matches!(tokens, [open, Token { kind: Kind::Stack(Stack::Matrix { .. }, _), .. }, close] if open.kind == Kind::Open && close.kind == Kind::Close)
}

fn is_edge(token: &Token) -> bool {
    matches!(token.kind, Kind::Break | Kind::Word | Kind::Relation(_) | Kind::Stack(Stack::Label, _))
}

pub fn find<'a>(tokens: &'a [Token], text: &str) -> Vec<RowStep<'a>> {
    let mut steps = Vec::new();
    for start in (0..tokens.len().saturating_sub(2)).filter(|&at| is_matrix(&tokens[at..at + 3])) {
        let is_joint = |token: &&Token| {
            matches!(token.kind, Kind::Stack(Stack::Label, _))
                || (token.kind == Kind::Break
                    && text[token.range.clone()].trim().chars().all(|c| !c.is_ascii_punctuation()))
        };
        let (earlier, joint) =
            tokens[..start].split_at(start - tokens[..start].iter().rev().take_while(is_joint).count());
        let Some(arrow) = joint.iter().find(|token| {
            ["∼", "→", "⟶", "⇒", "⟹", "⇝", "⇔", "⟺", "↔", "⟷"].contains(&&text[token.range.clone()])
        }) else {
            continue;
        };
        let before = earlier.rsplit(is_edge).next().unwrap_or_default();
        let is_whole = tokens.get(start + 3).is_none_or(is_edge);
        if is_whole && (is_matrix(before) || matches!(before, [name] if name.letter().is_some())) {
            let label = joint.iter().map(Token::parts).find(|parts| !parts.is_empty()).unwrap_or_default();
            let (after, has_tilde) = (&tokens[start..start + 3], &text[arrow.range.clone()] == "∼");
            steps.push(RowStep {
                before,
                label,
                has_tilde,
                after,
                range: arrow.range.start..after[2].range.end,
            });
        }
    }
    steps
}

/// The rows of a matrix, without the bars that part an augmented one.
fn rows(tokens: &[Token], text: &str, scope: &Scope) -> Option<Vec<Vec<Expr>>> {
    let [_, Token { kind: Kind::Stack(Stack::Matrix { columns }, cells), .. }, _] = tokens else {
        let (binding, true) = scope.binding(tokens[0].letter()?)? else { return None };
        let Meaning::Value(Expr { kind: ExprKind::Matrix { columns, cells }, .. }) = &binding.meaning else {
            return None;
        };
        return Some(cells.chunks(*columns).map(<[Expr]>::to_vec).collect());
    };
    let is_bar = |token: &Token| ["|", "∣", "⋮", ":"].contains(&&text[token.range.clone()]);
    let row = |cells: &[Vec<Token>]| {
        let cells = cells.iter().map(|cell| {
            if cell.iter().filter(|token| is_bar(token)).count() == 1 {
                Vec::from_iter(cell.iter().filter(|token| !is_bar(token)).cloned())
            } else {
                cell.clone()
            }
        });
        cells
            .filter(|cell| !cell.is_empty())
            .map(|cell| parser::parse(&cell, Syntax::Written).ok())
            .collect::<Option<Vec<_>>>()
    };
    let rows: Vec<Vec<Expr>> = cells.chunks(*columns).map(row).collect::<Option<_>>()?;
    let is_even = rows.iter().all(|row| row.len() == rows[0].len() && row.len() > 1);
    (is_even && cells.len() <= MAX_CELLS).then_some(rows)
}

impl RowStep<'_> {
    /// It is `None` if the two matrices cannot be read, or do not look like a reduction.
    pub fn judge(&self, text: &Text, scope: &Scope, modulus: Option<&Rational>) -> Option<Statement> {
        let masked = text.masked.as_str();
        let matrices = [rows(self.before, masked, scope)?, rows(self.after, masked, scope)?];
        if text.annotation_at(&self.range) == Annotation::Unchecked {
            return None;
        }
        let has_decimals = token::all(self.before).chain(token::all(self.after)).any(|token| matches!(&token.kind, Kind::Number(readings) if readings.iter().any(|reading| reading.last_place < 0)));
        let operations = label::operations(self.label, masked);
        let is_label_unread = operations.is_none() && self.label.iter().any(|script| !script.is_empty());
        let reduction =
            verdict::Reduction { matrices, operations, has_tilde: self.has_tilde, has_decimals, modulus };
        let mut judgement = Judgement { range: self.range.clone(), ..reduction.judge(scope)? };
        if is_label_unread && judgement.verdict.holds() {
            judgement = Judgement { range: judgement.range, ..Reason::Notation.into() };
        } else if judgement.verdict.fails() {
            judgement.premises.extend(text.excerpt(&token::span(self.before)));
        }
        let checked =
            [token::span(self.before), self.range.clone()].into_iter().filter(|_| judgement.verdict.holds());
        Some(Statement {
            range: self.range.clone(),
            checked: checked.collect(),
            links: vec![judgement],
            ..Statement::default()
        })
    }
}
