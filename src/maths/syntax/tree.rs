//! The expression tree.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::function::Function;
use crate::maths::number::Number;
use crate::maths::number::exact::{Operator, Rational};
use crate::maths::number::relation::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Product,
}

impl Fold {
    pub fn operator(self) -> Operator {
        if self == Fold::Sum { Operator::Add } else { Operator::Multiply }
    }
}

/// From where a variable comes to its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approach {
    Both,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Bounds {
    pub from: Expr,
    pub to: Expr,
}

/// One line of a piecewise definition. «En otro caso» has no condition.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Branch {
    pub value: Expr,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Where it is in the text that it was read from. It is empty for a tree that the program made.
    pub span: Range<usize>,
}

/// Two trees are equal if they say the same, wherever each was written.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.kind == other.kind
    }
}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.kind.hash(hasher);
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum ExprKind {
    Number(Number),
    /// A letter with its subscript, accent and primes: `x_1′`.
    Symbol(String),
    /// A symbol such as `a_{n+1}`, which is a term of a sequence if the page has defined `a_n`.
    /// The index is part of its name and no child, since `x_i` need not depend on any i.
    Indexed {
        name: String,
        stem: String,
        index: Box<Expr>,
    },
    Infinity,
    /// A finite set, with each element as it would be written in its simplest form.
    Set(BTreeSet<String>),
    /// The dots that stand for some terms of a `Fold`.
    Dots,
    /// A sum or a product of terms. What is subtracted is `Negative`, and a divisor is `Reciprocal`.
    Fold {
        fold: Fold,
        terms: Vec<Expr>,
    },
    Negative {
        operand: Box<Expr>,
    },
    Reciprocal {
        operand: Box<Expr>,
    },
    Power {
        base: Box<Expr>,
        exponent: Box<Expr>,
    },
    /// A square root has no index.
    Root {
        radicand: Box<Expr>,
        index: Option<Box<Expr>>,
    },
    Log {
        argument: Box<Expr>,
        base: Option<Box<Expr>>,
    },
    Call {
        function: Function,
        arguments: Vec<Expr>,
    },
    /// Its cells go row by row. A tuple is a matrix of one row.
    Matrix {
        columns: usize,
        cells: Vec<Expr>,
    },
    Compare {
        relation: Relation,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `∑` or `∏`, which binds its variable in its body.
    Series {
        fold: Fold,
        variable: String,
        from: Box<Expr>,
        to: Box<Expr>,
        body: Box<Expr>,
    },
    /// A definite integral binds its variable. An indefinite one has no bounds, and is a function of it.
    Integral {
        variable: String,
        bounds: Option<Box<Bounds>>,
        body: Box<Expr>,
    },
    Limit {
        variable: String,
        target: Box<Expr>,
        approach: Approach,
        body: Box<Expr>,
    },
    Cases {
        branches: Vec<Branch>,
    },

    // `eval::resolve` rewrites the nodes below in terms of those above.
    /// A function of the author's, at some arguments: `f(3)`, `f′(x)`.
    Apply {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// `f ∘ g`.
    Compose {
        outer: Box<Expr>,
        inner: Box<Expr>,
    },
    Derivative {
        variable: String,
        is_partial: bool,
        body: Box<Expr>,
    },
    /// A derivative that does not name its variable: `(x²)′`, `f^{(4)}`.
    Prime {
        operand: Box<Expr>,
        order: Box<Expr>,
    },
    Gradient {
        operand: Box<Expr>,
    },
    /// `[F]_a^b`, or with no `from`, `F|_{x=a}`. It seldom names its variable.
    Evaluation {
        body: Box<Expr>,
        variable: Option<String>,
        from: Option<Box<Expr>>,
        to: Box<Expr>,
    },
}

/// The name of a vector has this after its letters, or is bold.
pub const ARROW: char = '\u{20d7}';

/// The name of a letter with a bar ends in this.
pub const BAR: char = '\u{304}';

pub fn is_bold(letter: char) -> bool {
    matches!(letter, '𝐀'..='𝐳' | '𝑨'..='𝒛')
}

pub fn is_vector(name: &str) -> bool {
    name.contains(|c| c == ARROW || is_bold(c))
}

pub type Symbols<'a> = BTreeSet<&'a str>;

/// A new node spans its children.
impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Expr {
        let (mut expr, mut span) = (Expr { kind, span: 0..0 }, 0..0);
        expr.for_each_child(|child| {
            if span.is_empty() {
                span = child.span.clone();
            } else if !child.span.is_empty() {
                span = span.start.min(child.span.start)..span.end.max(child.span.end);
            }
        });
        expr.span = span;
        expr
    }
}

impl From<Number> for Expr {
    fn from(number: Number) -> Expr {
        ExprKind::Number(number).into()
    }
}

/// Visits the children of a node in reading order. It is a macro so that it serves shared and mutable references.
macro_rules! visit_children {
    ($kind:expr, $visit:ident, $($borrow:tt)+) => {
        match $($borrow)+ $kind {
            ExprKind::Number(_) | ExprKind::Symbol(_) | ExprKind::Indexed { .. } => {}
            ExprKind::Infinity | ExprKind::Dots | ExprKind::Set(_) => {}
            ExprKind::Negative { operand }
            | ExprKind::Reciprocal { operand }
            | ExprKind::Gradient { operand }
            | ExprKind::Derivative { body: operand, .. } => $visit(operand),
            ExprKind::Fold { terms: children, .. }
            | ExprKind::Call { arguments: children, .. }
            | ExprKind::Matrix { cells: children, .. } => {
                for child in children {
                    $visit(child);
                }
            }
            ExprKind::Power { base: first, exponent: second }
            | ExprKind::Compare { left: first, right: second, .. }
            | ExprKind::Limit { target: first, body: second, .. }
            | ExprKind::Compose { outer: first, inner: second }
            | ExprKind::Prime { operand: first, order: second } => {
                $visit(first);
                $visit(second);
            }
            ExprKind::Root { radicand: first, index: second }
            | ExprKind::Log { argument: first, base: second } => {
                $visit(first);
                if let Some(second) = second {
                    $visit(second);
                }
            }
            ExprKind::Series { from, to, body, .. } => {
                $visit(from);
                $visit(to);
                $visit(body);
            }
            ExprKind::Integral { bounds, body, .. } => {
                if let Some(bounds) = bounds {
                    let Bounds { from, to } = $($borrow)+ **bounds;
                    $visit(from);
                    $visit(to);
                }
                $visit(body);
            }
            ExprKind::Cases { branches } => {
                for Branch { value, condition } in branches {
                    $visit(value);
                    if let Some(condition) = condition {
                        $visit(condition);
                    }
                }
            }
            ExprKind::Apply { callee, arguments } => {
                $visit(callee);
                for argument in arguments {
                    $visit(argument);
                }
            }
            ExprKind::Evaluation { body, from, to, .. } => {
                $visit(body);
                if let Some(from) = from {
                    $visit(from);
                }
                $visit(to);
            }
        }
    };
}

impl Expr {
    pub fn whole(value: i64) -> Expr {
        Number::whole(value).into()
    }

    pub fn symbol(name: impl Into<String>) -> Expr {
        ExprKind::Symbol(name.into()).into()
    }

    /// A lone term is itself.
    pub fn fold(fold: Fold, terms: impl Into<Vec<Expr>>) -> Expr {
        match <[Expr; 1]>::try_from(terms.into()) {
            Ok([only]) => only,
            Err(terms) => ExprKind::Fold { fold, terms }.into(),
        }
    }

    pub fn plus(self, other: Expr) -> Expr {
        Expr::fold(Fold::Sum, [self, other])
    }

    pub fn minus(self, other: Expr) -> Expr {
        self.plus(other.negative())
    }

    pub fn times(self, other: Expr) -> Expr {
        Expr::fold(Fold::Product, [self, other])
    }

    pub fn apply(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        ExprKind::Apply { callee: self.into(), arguments: arguments.into() }.into()
    }

    pub fn limit(self, variable: &str, target: Expr, approach: Approach) -> Expr {
        ExprKind::Limit { variable: variable.into(), target: target.into(), approach, body: self.into() }
            .into()
    }

    /// A term of a sequence is the value of a function whose name ends in `_`.
    pub fn term(stem: &str, index: Expr) -> Expr {
        Expr::symbol(format!("{stem}_")).apply([index])
    }

    pub fn negative(self) -> Expr {
        ExprKind::Negative { operand: self.into() }.into()
    }

    pub fn reciprocal(self) -> Expr {
        ExprKind::Reciprocal { operand: self.into() }.into()
    }

    pub fn over(self, divisor: Expr) -> Expr {
        Expr::fold(Fold::Product, [self, divisor.reciprocal()])
    }

    pub fn power(self, exponent: Expr) -> Expr {
        ExprKind::Power { base: self.into(), exponent: exponent.into() }.into()
    }

    pub fn compare(self, relation: Relation, right: Expr) -> Expr {
        ExprKind::Compare { relation, left: self.into(), right: right.into() }.into()
    }

    /// A root takes its index, and a logarithm its base, as a second argument.
    pub fn call(function: Function, arguments: impl Into<Vec<Expr>>) -> Expr {
        let mut arguments = arguments.into();
        if !matches!(function, Function::Root | Function::Log) || !(1..=2).contains(&arguments.len()) {
            return ExprKind::Call { function, arguments }.into();
        }
        let (first, second) = (arguments.remove(0).into(), arguments.pop().map(Box::new));
        match function {
            Function::Root => ExprKind::Root { radicand: first, index: second }.into(),
            _ => ExprKind::Log { argument: first, base: second }.into(),
        }
    }

    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        visit_children!(self.kind, visit, &)
    }

    pub fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        self.for_each_child(|child| children.push(child));
        children
    }

    /// Changes each child in place.
    pub fn change_children(&mut self, mut change: impl FnMut(&mut Expr)) {
        visit_children!(self.kind, change, &mut)
    }

    /// Changes each child in place, up to the first error.
    pub fn try_change_children<E>(
        &mut self,
        mut change: impl FnMut(&mut Expr) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        self.change_children(|child| {
            if result.is_ok() {
                result = change(child);
            }
        });
        result
    }

    /// The node itself and all that it holds.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|part| part.for_each_child(|child| waiting.push(child)))
        })
    }

    pub fn has(&self, is_wanted: impl Fn(&ExprKind) -> bool) -> bool {
        self.parts().any(|part| is_wanted(&part.kind))
    }

    /// The function that it applies, if that has a name.
    pub fn function(&self) -> Option<Function> {
        match self.kind {
            ExprKind::Call { function, .. } => Some(function),
            ExprKind::Root { .. } => Some(Function::Root),
            ExprKind::Log { .. } => Some(Function::Log),
            _ => None,
        }
    }

    /// Its free symbols: those that no binder around them binds.
    pub fn symbols(&self) -> Symbols<'_> {
        let mut free = Symbols::new();
        self.add_symbols(&mut free);
        free
    }

    /// If it is a binder: its variable, and the child in which that is bound, which is always its last.
    pub fn binding(&self) -> Option<(&str, &Expr)> {
        match &self.kind {
            ExprKind::Series { variable, body, .. }
            | ExprKind::Limit { variable, body, .. }
            | ExprKind::Integral { variable, bounds: Some(_), body } => Some((variable, body)),
            _ => None,
        }
    }

    fn add_symbols<'a>(&'a self, free: &mut Symbols<'a>) {
        if let Some((variable, body)) = self.binding() {
            free.extend(body.symbols().into_iter().filter(|name| *name != variable));
            self.for_each_child(|child| {
                if !std::ptr::eq(child, body) {
                    child.add_symbols(free);
                }
            });
            return;
        }
        match &self.kind {
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => _ = free.insert(name),
            ExprKind::Integral { variable, .. } | ExprKind::Derivative { variable, .. } => {
                _ = free.insert(variable)
            }
            _ => {}
        }
        self.for_each_child(|child| child.add_symbols(free));
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.symbols().contains(name)
    }

    /// The number that it is, if it is written as one.
    pub fn fraction(&self) -> Option<&Rational> {
        if let ExprKind::Number(number) = &self.kind { number.exact() } else { None }
    }

    /// Whether its formula may change with the sign of its argument, as |x| and √(x²) do.
    pub fn has_kink(&self) -> bool {
        match self.function() {
            Some(Function::Root) => self.has(|part| matches!(part, ExprKind::Power { .. })),
            function => matches!(function, Some(Function::Abs | Function::Min | Function::Max)),
        }
    }

    /// Whether it is a sum whose dots never end.
    pub fn is_endless(&self) -> bool {
        matches!(&self.kind, ExprKind::Fold { fold: Fold::Sum, terms } if terms.last().is_some_and(Expr::is_dots))
    }

    pub fn is_negative(&self) -> bool {
        matches!(self.kind, ExprKind::Negative { .. })
    }

    pub fn unsigned(&self) -> &Expr {
        if let ExprKind::Negative { operand } = &self.kind { operand } else { self }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn is_symbol(&self, name: &str) -> bool {
        self.name() == Some(name)
    }

    pub fn is_dots(&self) -> bool {
        self.kind == ExprKind::Dots
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self.kind, ExprKind::Matrix { .. })
    }

    /// Whether it is more than a number or a letter with its sign.
    pub fn is_compound(&self) -> bool {
        use ExprKind::{Dots, Indexed, Infinity, Number, Symbol};
        !matches!(self.unsigned().kind, Number(_) | Symbol(_) | Indexed { .. } | Infinity | Dots)
    }

    /// Whether its value is a yes or a no.
    pub fn is_condition(&self) -> bool {
        matches!(self.kind, ExprKind::Compare { .. }) || self.function().is_some_and(Function::is_condition)
    }
}
