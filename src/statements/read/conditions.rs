//! Conditions on letters: `x > 0`, `0 ≤ t < 1`, `x ∈ [a, b]`, `n ∈ ℕ`.

use std::cmp::Ordering;
use std::ops::Range;

use super::letters;
use super::runs::continues;
use crate::maths::number::Number;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};

/// Words of a case that say nothing of its condition, and those that say that it takes all the rest.
const FILLERS: [&str; 6] = ["si", "para", "cuando", "con", "if", "y"];
const OTHERWISE: [&str; 6] = ["otro", "otros", "resto", "contrario", "otherwise", "demas"];

/// A longer union of intervals is not read.
const MAX_SET_TOKENS: usize = 100;

/// A condition, and where it is written.
#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Expr,
    pub range: Range<usize>,
}

pub fn all_of(mut tests: Vec<Expr>) -> Expr {
    if tests.len() == 1 { tests.remove(0) } else { Expr::call(Function::And, tests) }
}

fn side(tokens: &[Token]) -> Option<Expr> {
    let mut tokens = tokens.to_vec();
    letters::mark_functions(&mut tokens, &|_| None);
    parser::parse(&tokens, Syntax::Written).ok()
}

/// The tests for a member of ℝ, ℝ⁺, ℕ, ℤ or an interval.
pub fn membership(member: Expr, set: &[Token], text: &str) -> Option<Vec<Expr>> {
    let compared = |relation, bound: Expr| member.clone().compare(relation, bound);
    let is_whole = || Expr::whole(1).compare(Relation::Divides, member.clone());
    let written = text[token::span(set)].trim();
    if set.len() > MAX_SET_TOKENS {
        return None;
    }
    Some(match (written.trim_end_matches(')'), set) {
        ("ℝ", _) => vec![compared(Relation::Less, ExprKind::Infinity.into())],
        ("ℝ^(+" | "ℝ+", _) => vec![compared(Relation::Greater, Expr::whole(0))],
        ("ℝ^(−" | "ℝ−", _) => vec![compared(Relation::Less, Expr::whole(0))],
        ("ℕ" | "ℤ^(+", _) => vec![is_whole(), compared(Relation::Greater, Expr::whole(0))],
        ("ℤ", _) => vec![is_whole()],
        (_, [Token { kind: Kind::Known(Expr { kind: ExprKind::Set(elements), .. }), .. }]) => {
            let values = elements
                .iter()
                .map(|element| Some(compared(Relation::Equal, Number::Exact(element.parse().ok()?).into())));
            vec![Expr::call(
                Function::Or,
                values.collect::<Option<Vec<_>>>().filter(|values| !values.is_empty())?,
            )]
        }
        _ if let Some(at) = set.iter().position(|token| &text[token.range.clone()] == "∪") => {
            let parts =
                [&set[..at], &set[at + 1..]].map(|part| membership(member.clone(), part, text).map(all_of));
            vec![Expr::call(Function::Or, parts.into_iter().collect::<Option<Vec<_>>>()?)]
        }
        (_, [_, inside @ .., _])
            if written.starts_with(['(', '[', ']']) && written.ends_with([')', ']', '[']) =>
        {
            let [low, high] = Vec::from_iter(inside.split(|token| token.kind == Kind::Comma))[..] else {
                return None;
            };
            vec![
                compared(
                    if written.starts_with('[') { Relation::AtLeast } else { Relation::Greater },
                    side(low)?,
                ),
                compared(if written.ends_with(']') { Relation::AtMost } else { Relation::Less }, side(high)?),
            ]
        }
        _ => return None,
    })
}

/// The tests of one chain of inequalities, or of one membership.
fn tests(tokens: &[Token], text: &str) -> Option<Vec<Expr>> {
    if let Some(at) = tokens.iter().position(|token| &text[token.range.clone()] == "∈") {
        return membership(side(&tokens[..at])?, &tokens[at + 1..], text);
    }
    let relations = Vec::from_iter(tokens.iter().filter_map(Token::relation));
    if relations.is_empty() {
        return None;
    }
    let sides: Vec<Expr> =
        tokens.split(|token| token.relation().is_some()).map(side).collect::<Option<_>>()?;
    Some(
        sides
            .windows(2)
            .zip(relations)
            .map(|(pair, relation)| pair[0].clone().compare(relation, pair[1].clone()))
            .collect(),
    )
}

/// The condition of one line of a piecewise value. It is `None` for «en otro caso».
pub fn of_case(tokens: &[Token], text: &str) -> Result<Option<Expr>, Reason> {
    let word = |token: &Token| match token.kind {
        Kind::Word | Kind::Opaque(Reason::Words) => first_word(&text[token.range.clone()]).0,
        _ => String::new(),
    };
    if tokens.iter().any(|token| OTHERWISE.contains(&word(token).as_str())) {
        return Ok(None);
    }
    let mut alternatives = Vec::new();
    for alternative in tokens.split(|token| word(token) == "o") {
        let (mut depth, mut all) = (0, Vec::new());
        let is_joint = |token: &Token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            token.kind == Kind::Break
                || (token.kind == Kind::Comma && depth == 0)
                || FILLERS.contains(&word(token).as_str())
        };
        for part in alternative.split(is_joint).filter(|part| !part.is_empty()) {
            all.extend(tests(part, text).ok_or(Reason::Words)?);
        }
        alternatives.push(Some(all).filter(|all| !all.is_empty()).map(all_of).ok_or(Reason::Words)?);
    }
    Ok(Some(Expr::call(Function::Or, alternatives)))
}

/// The letters that are listed just before a condition and share it, as a does in `a, b > 0`.
fn listed_before<'a>(mut before: &'a [Token], text: &str) -> Vec<&'a Token> {
    let mut letters = Vec::new();
    while let [rest @ .., letter, comma] = before
        && &text[comma.range.clone()] == ","
        && letter.letter().is_some()
        && rest.last().is_none_or(|last| matches!(last.kind, Kind::Break | Kind::Word))
        && letters.len() < 8
    {
        letters.push(letter);
        before = rest;
    }
    letters
}

/// Every inequality and membership of a text that has letters, and so may limit them.
pub fn find(tokens: &[Token], text: &str) -> Vec<Condition> {
    let (mut found, mut start) = (Vec::new(), 0);
    for end in (1..=tokens.len()).filter(|&end| end == tokens.len() || !continues(tokens, end)) {
        let (before, run) = (&tokens[..start], &tokens[start..end]);
        start = end;
        let limits = |token: &Token| matches!(token.relation(), Some(relation) if relation.admits(Ordering::Less).is_some() && !matches!(relation, Relation::Equal | Relation::Approximate));
        let is_member = |token: &Token| token.kind == Kind::Foreign && &text[token.range.clone()] == "∈";
        if !run.iter().any(|token| limits(token) || is_member(token))
            || run.iter().any(|token| token.relation().is_some() && !limits(token))
        {
            continue;
        }
        let Some(mut all) = tests(run, text) else { continue };
        for letter in listed_before(before, text).into_iter().filter(|_| run[0].letter().is_some()) {
            all.extend(tests(&[std::slice::from_ref(letter), &run[1..]].concat(), text).unwrap_or_default());
        }
        let test = all_of(all);
        if !test.symbols().is_empty() {
            found.push(Condition { test, range: token::span(run) });
        }
    }
    found
}
