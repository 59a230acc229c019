//! A scene's lines as trees. Expressions are those of `calc`, with texts, lists, members and named arguments.

mod lexer;
mod parser;

pub use parser::parse_line;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use super::problem::Span;
use crate::maths::number::exact::{Operator, Rational};
use crate::maths::number::relation::Relation;

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(Rational),
    Text(String),
    Name(String),
    /// `[a, b]`.
    List(Vec<Expr>),
    /// `(x, y)`.
    Pair(Box<[Expr; 2]>),
    Member {
        owner: Box<Expr>,
        name: Word,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        named: Vec<Setting>,
    },
    Negative(Box<Expr>),
    Factorial(Box<Expr>),
    Degrees(Box<Expr>),
    /// Operations of one strength, from left to right.
    Arithmetic {
        first: Box<Expr>,
        rest: Vec<(Operator, Expr)>,
    },
    Comparison {
        first: Box<Expr>,
        rest: Vec<(Relation, Expr)>,
    },
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

/// A named argument, or a style. A style may be a name alone.
#[derive(Debug)]
pub struct Setting {
    pub name: Word,
    pub value: Option<Expr>,
}

/// Something to draw or to show.
#[derive(Debug)]
pub struct Item {
    pub label: Option<Word>,
    pub expr: Expr,
}

/// Some items, and the styles after them.
#[derive(Debug)]
pub struct Group {
    pub items: Vec<Item>,
    pub styles: Vec<Setting>,
}

#[derive(Debug)]
pub enum Statement {
    /// A value with styles is drawn too.
    Value {
        name: Word,
        value: Expr,
        styles: Option<Vec<Setting>>,
    },
    Function {
        name: Word,
        parameters: Vec<Word>,
        body: Expr,
    },
    Draw(Vec<Group>),
    Show(Vec<Group>),
    Claim(Expr),
    /// `axes(…)`, or `view(…)`, which draws none.
    View {
        has_axes: bool,
        settings: Vec<Setting>,
    },
    Alt(Word),
}

/// A word of the language as the tables spell it, since «círculo» and «circulo» are both typed.
pub fn unaccented(word: &str) -> String {
    word.nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}

/// Whether a word is one of some spellings, which are parted by spaces.
pub fn is_among(word: &str, spellings: &str) -> bool {
    let word = unaccented(word);
    spellings.split(' ').any(|spelling| spelling == word)
}

impl Expr {
    pub fn name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// Whether it is made of numbers alone, as `-1/2` and `sqrt(3)` are. `is_defined` knows the scene's own names.
    pub fn is_plain_number(&self, is_defined: &dyn Fn(&str) -> bool) -> bool {
        let is_plain = |part: &Expr| part.is_plain_number(is_defined);
        match &self.kind {
            ExprKind::Number(_) => true,
            ExprKind::Name(name) => !is_defined(name),
            ExprKind::Negative(inner) | ExprKind::Factorial(inner) | ExprKind::Degrees(inner) => {
                is_plain(inner)
            }
            ExprKind::Arithmetic { first, rest } => {
                is_plain(first) && rest.iter().all(|part| is_plain(&part.1))
            }
            ExprKind::Call { callee, arguments, .. } => is_plain(callee) && arguments.iter().all(is_plain),
            _ => false,
        }
    }
}
