//! The tokens that prose, formulas and `calc` are all cut into.

use std::ops::Range;

use super::function::Function;
use super::numerals::Numeral;
use super::reason::Reason;
use super::tree::{Expr, Fold};
use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;

/// What a formula shows by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stack {
    Fraction,
    Superscript,
    Subscript,
    /// Its parts are that function's arguments.
    Of(Function),
    /// Its parts are its cells, row by row.
    Matrix {
        columns: usize,
    },
    /// `df/dx`. Its parts are what follows the d above, which may be nothing, and the differentials below.
    Derivative {
        is_partial: bool,
    },
    /// Its parts are the value and the condition of each line in turn. An empty condition is «en otro caso».
    Cases,
    /// Its parts are what is written over and under an arrow. It stands between two breaks, in no statement.
    Label,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// It holds one value for each way to read the numeral, and none if that is malformed.
    Number(Vec<Numeral>),
    /// What the lexer has made a tree of: a name of `calc`, a recurring decimal, ∞ or a condition.
    Known(Expr),
    Letter(String),
    /// A letter with a subscript, which `name` includes.
    Indexed {
        name: String,
        index: Vec<Token>,
    },
    /// A letter that names a function, before its arguments.
    Callee(String),
    /// An operand that has no value here.
    Opaque(Reason),
    Operator(Operator),
    /// An operator that has no arithmetic here, such as ⊕.
    Foreign,
    Relation(Relation),
    Function(Function),
    Series(Fold),
    Integral,
    /// `dx`, with the name of its variable.
    Differential(String),
    Limit,
    Gradient,
    /// A sign that stands between its two arguments, such as `∪`.
    Infix(Function),
    /// The `∘` between two functions.
    Compose,
    /// The primes after a bracket, by their number.
    Primes(usize),
    Stack(Stack, Vec<Vec<Token>>),
    Open,
    Close,
    Bar,
    DoubleBar,
    /// A unit of measure, after the number that it is of.
    Unit(Expr),
    Comma,
    Percent,
    Degree,
    Bang,
    Ellipsis,
    Word,
    Break,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Whether a space comes before it.
    pub spaced: bool,
    pub in_formula: bool,
}

/// Two tokens are equal if they say the same, wherever each was written.
impl PartialEq for Token {
    fn eq(&self, other: &Token) -> bool {
        self.kind == other.kind
    }
}

impl Token {
    pub fn starts_operand(&self) -> bool {
        match self.kind {
            Kind::Stack(stack, _) => !matches!(stack, Stack::Superscript | Stack::Subscript),
            Kind::Open | Kind::Function(_) | Kind::Series(_) => true,
            Kind::Integral | Kind::Limit | Kind::Gradient => true,
            _ => self.is_atom(),
        }
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom()
            || matches!(self.kind, Kind::Differential(_) | Kind::Primes(_) | Kind::Unit(_))
            || matches!(
                self.kind,
                Kind::Stack(..) | Kind::Close | Kind::Percent | Kind::Degree | Kind::Bang | Kind::Ellipsis
            )
    }

    fn is_atom(&self) -> bool {
        self.letter().is_some()
            || matches!(
                self.kind,
                Kind::Number(_) | Kind::Known(_) | Kind::Callee(_) | Kind::Opaque(_) | Kind::Word
            )
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_infix(&self) -> bool {
        matches!(self.kind, Kind::Operator(_) | Kind::Foreign | Kind::Compose | Kind::Infix(_))
    }

    pub fn relation(&self) -> Option<Relation> {
        if let Kind::Relation(relation) = self.kind { Some(relation) } else { None }
    }

    pub fn letter(&self) -> Option<&str> {
        match &self.kind {
            Kind::Letter(name) | Kind::Indexed { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[Vec<Token>] {
        if let Kind::Stack(_, parts) = &self.kind { parts } else { &[] }
    }
}

/// The remarks of a display come after its rows, so the last token may not be the last in the text.
pub fn span(tokens: &[Token]) -> Range<usize> {
    let start = tokens.first().map_or(0, |first| first.range.start);
    start..tokens.last().map_or(0, |last| last.range.end).max(start)
}

/// One token in the place of several.
pub fn merged(kind: Kind, tokens: &[Token]) -> Token {
    Token { kind, range: span(tokens), ..tokens[0].clone() }
}

/// A row of tokens, and all the rows that are stacked in it.
pub fn rows(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut rows, mut done) = (vec![tokens], 0);
    while let Some(&row) = rows.get(done) {
        rows.extend(row.iter().flat_map(Token::parts).map(Vec::as_slice));
        done += 1;
    }
    rows
}

pub fn all(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    rows(tokens).into_iter().flatten()
}

pub fn has(tokens: &[Token], kind: &Kind) -> bool {
    all(tokens).any(|token| token.kind == *kind)
}

pub fn change_rows(tokens: &mut [Token], change: &mut impl FnMut(&mut [Token])) {
    change(tokens);
    for token in tokens {
        if let Kind::Stack(_, parts) = &mut token.kind {
            parts.iter_mut().for_each(|part| change_rows(part, change));
        }
    }
}
