//! A chain of relations, such as `a = b < c`, and its links.

use std::ops::Range;

use super::Context;
use super::runs::Run;
use super::side::Side;
use crate::maths::eval::{Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Token, span};
use crate::maths::syntax::tree::{Expr, Fold, Symbols};
use crate::passages::Annotation;

pub struct Modulus {
    pub value: Value,
    /// Where the statement writes it. The page's own modulus is written nowhere.
    pub range: Option<Range<usize>>,
}

pub struct Chain<'a> {
    pub context: &'a Context<'a>,
    /// The tokens of each side.
    pub written: Vec<&'a [Token]>,
    /// Each side, or why it cannot be read.
    pub sides: Vec<Result<Side<'a>, Reason>>,
    /// The relation between each side and the next, with where its sign starts.
    pub relations: Vec<(Relation, usize)>,
    /// The modulus of a closing `(mod n)`, or else the page's.
    pub modulus: Result<Option<Modulus>, Reason>,
}

/// Two sides and the relation between them.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub context: &'a Context<'a>,
    pub left: &'a Side<'a>,
    pub relation: Relation,
    pub right: &'a Side<'a>,
    pub modulus: Option<&'a Modulus>,
    /// Whether another link comes before it.
    pub is_tail: bool,
}

/// Splits off a closing `(mod n)` or `mod n`, and gives the tokens before it and those of n.
fn split_modulus(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let last_side = tokens.iter().rposition(|token| token.relation().is_some()).unwrap_or(0);
    let at =
        (last_side + 1..tokens.len()).find(|&at| tokens[at].kind == Kind::Operator(Operator::Remainder))?;
    Some(match tokens[at - 1].kind {
        Kind::Open => (&tokens[..at - 1], &tokens[at + 1..(tokens.len() - 1).max(at + 1)]),
        _ => (&tokens[..at], &tokens[at + 1..]),
    })
}

/// The term of a series that is written with no bounds. Two such series are the same if their terms are.
fn general_term(side: &[Token]) -> Option<&[Token]> {
    let [Token { kind: Kind::Series(Fold::Sum), .. }, term @ ..] = side else { return None };
    let is_one_term = term.first()?.starts_operand() && !token::has(term, &Kind::Series(Fold::Sum));
    (is_one_term && token::all(term).any(|token| token.letter() == Some("n"))).then_some(term)
}

fn read_modulus(tokens: &[Token], budget: &Budget) -> Option<Modulus> {
    let tree = parser::parse(tokens, Syntax::Written).ok()?;
    let value = Evaluator::new(budget, Conventions::default(), &["π"]).value(&tree).ok()?;
    let is_usable = value.number().is_ok_and(|number| !number.is_exact_zero());
    is_usable.then(|| Modulus { value, range: Some(span(tokens)) })
}

impl<'a> Chain<'a> {
    /// `tokens` are those of the run under one reading of its numerals: each number takes its first value.
    pub fn read(run: &Run, tokens: &'a [Token], context: &'a Context, budget: &Budget) -> Chain<'a> {
        let (tokens, modulus) = match split_modulus(tokens) {
            Some((rest, modulus)) => (rest, read_modulus(modulus, budget).map(Some).ok_or(Reason::NoModulus)),
            None => {
                let of_page = context.page.modulus.clone();
                (tokens, Ok(of_page.map(|value| Modulus { value: value.into(), range: None })))
            }
        };
        let relations =
            Vec::from_iter(tokens.iter().filter_map(|token| Some((token.relation()?, token.range.start))));
        let written = Vec::from_iter(tokens.split(|token| token.relation().is_some()));
        let are_series = written.iter().all(|side| general_term(side).is_some())
            && relations.iter().all(|relation| relation.0 == Relation::Equal);
        let mut sides = Vec::new();
        for (at, side) in written.iter().enumerate() {
            let is_cut = (at == 0 && run.cut_before) || (at == relations.len() && run.cut_after);
            let is_exempt = context.annotation == Annotation::Unchecked;
            let side = general_term(side).filter(|_| are_series).unwrap_or(side);
            sides.push(if is_exempt { Err(Reason::Exempt) } else { Side::read(side, context.text, is_cut) });
        }
        Chain { context, written, sides, relations, modulus }
    }

    /// The link between two of its sides, which need not be neighbours.
    pub fn link(&self, left: usize, relation: Relation, right: usize) -> Result<Link<'_>, Reason> {
        let is_tail = left > 0;
        let (left, right) = match (&self.sides[left], &self.sides[right]) {
            (Ok(left), Ok(right)) => (left, right),
            (Err(Reason::Definition), Err(reason)) | (Err(reason), _) | (_, Err(reason)) => {
                return Err(*reason);
            }
        };
        let is_congruence = relation.is_equality() || relation == Relation::Incongruent;
        let modulus = match self.modulus.as_ref().map_err(|reason| *reason)? {
            Some(modulus) if is_congruence => Some(modulus),
            Some(stated @ Modulus { range: Some(_), .. }) if relation == Relation::Unequal => Some(stated),
            Some(Modulus { range: Some(_), .. }) => return Err(Reason::Ambiguous),
            _ => None,
        };
        Ok(Link { context: self.context, left, relation, right, modulus, is_tail })
    }

    /// Where a link is: from its sign to the end of its right side.
    pub fn range_of_link(&self, index: usize) -> Range<usize> {
        let start = self.relations[index].1;
        start..span(self.written[index + 1]).end.max(start)
    }
}

impl<'a> Link<'a> {
    pub fn sides(&self) -> [&'a Side<'a>; 2] {
        [self.left, self.right]
    }

    pub fn symbols(&self) -> Symbols<'a> {
        &self.left.symbols() | &self.right.symbols()
    }

    /// Every node of both sides, in their likeliest readings.
    pub fn parts(&self) -> impl Iterator<Item = &'a Expr> {
        self.left.tree().parts().chain(self.right.tree().parts())
    }

    pub fn is_marked_identity(&self) -> bool {
        self.context.annotation == Annotation::Identity
    }

    pub fn has_decimals(&self) -> bool {
        self.left.has_decimals() || self.right.has_decimals()
    }

    /// Whether the words beside the link may hold a part of it.
    pub fn is_cut(&self) -> bool {
        self.left.is_cut || self.right.is_cut
    }

    pub fn is_truncated(&self) -> bool {
        self.left.is_truncated || self.right.is_truncated
    }

    pub fn is_approximate(&self) -> bool {
        self.relation == Relation::Approximate || (self.relation == Relation::Equal && self.is_truncated())
    }

    /// The modulus under which two values are compared. The page's own leaves alone what is not exact and real.
    pub fn modulus_for(&self, a: &Value, b: &Value) -> Option<&'a Value> {
        let modulus = self.modulus?;
        let is_real = || a.cells().into_iter().chain(b.cells()).all(|cell| cell.real().is_ok());
        let applies =
            modulus.range.is_some() || (a.is_exact() && b.is_exact() && !self.has_decimals() && is_real());
        applies.then_some(&modulus.value)
    }
}
