//! The operations that are written on an arrow: `F_2 − 2F_1`, `f_1 ↔ f_2`, `R_3 → R_3/2`.

use crate::maths::number::relation::Relation;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::token::{Kind, Token};
use crate::maths::syntax::tree::Expr;

const ROWS: [char; 6] = ['F', 'f', 'R', 'r', 'E', 'L'];
const COLUMNS: [char; 2] = ['C', 'c'];
const MAX_OPERATIONS: usize = 8;

#[derive(Clone)]
pub enum Operation {
    Swap(usize, usize),
    /// A row takes the value of a combination of rows. If the label does not say which, it is one of those.
    Replace {
        targets: Vec<usize>,
        by: Expr,
    },
}

pub struct Operations {
    /// It is empty if the label only says whether they are on rows or on columns.
    pub list: Vec<Operation>,
    pub are_on_columns: bool,
}

/// The row or the column that a name such as `F_2` or `f′_2` stands for, from zero.
pub fn place_of(name: &str) -> Option<usize> {
    let (letter, number) = name.split_once('_')?;
    let is_line = letter.starts_with(ROWS) || letter.starts_with(COLUMNS);
    number.trim_end_matches('′').parse::<usize>().ok().filter(|_| is_line)?.checked_sub(1)
}

/// Gives a subscript to the number of `F2`.
fn with_subscripts(tokens: &[Token], text: &str) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        match joined.last_mut() {
            Some(Token { kind: Kind::Letter(name), .. }) if token.is_number() && !name.contains('_') => {
                *name += &format!("_{}", &text[token.range.clone()]);
            }
            _ => joined.push(token.clone()),
        }
    }
    joined
}

fn operation(tokens: &[Token], text: &str) -> Option<Operation> {
    let is_arrow = |token: &Token| token.kind == Kind::Break || token.relation() == Some(Relation::Equal);
    let sides =
        tokens.split(is_arrow).map(|side| parser::parse(&with_subscripts(side, text), Syntax::Written).ok());
    let sides: Vec<Expr> = sides.collect::<Option<_>>()?;
    let place = |side: &Expr| place_of(side.name()?);
    match &sides[..] {
        [by] => {
            let mut names =
                Vec::from_iter(by.parts().filter_map(|part| Some((part.span.start, place(part)?))));
            names.sort();
            let targets = Vec::from_iter(names.into_iter().map(|(_, place)| place));
            (by.is_compound() || by.is_negative())
                .then(|| Operation::Replace { targets, by: by.clone() })
                .filter(|_| by.parts().any(|part| place(part).is_some()))
        }
        [a, b] if let (Some(a), Some(b)) = (place(a), place(b)) => Some(Operation::Swap(a, b)),
        [target, by] | [by, target] if let Some(target) = place(target) => {
            Some(Operation::Replace { targets: vec![target], by: by.clone() })
        }
        _ => None,
    }
}

/// It is `None` if there is no label, or some part of it is not read.
pub fn operations(label: &[Vec<Token>], text: &str) -> Option<Operations> {
    let is_separator = |token: &Token| {
        let written = text[token.range.clone()].trim();
        token.kind == Kind::Comma
            || token.kind == Kind::Word
            || (token.kind == Kind::Break && ["", ";"].contains(&written))
    };
    if let [side] = label
        && let [letter] = &side[..]
        && let Some(letter @ ("f" | "F" | "c" | "C")) = letter.letter()
    {
        return Some(Operations { list: Vec::new(), are_on_columns: letter.starts_with(COLUMNS) });
    }
    let parts = label.iter().flat_map(|script| script.split(is_separator)).filter(|part| !part.is_empty());
    let list: Vec<Operation> = parts.map(|part| operation(part, text)).collect::<Option<_>>()?;
    let are_on_columns = label
        .iter()
        .flatten()
        .filter_map(Token::letter)
        .any(|name| name.starts_with(COLUMNS) && name.contains('_'));
    (1..=MAX_OPERATIONS).contains(&list.len()).then_some(Operations { list, are_on_columns })
}
