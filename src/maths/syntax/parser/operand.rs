//! The operands: numbers, letters, brackets, functions and what is stacked.

use super::{Expected, Parsed, Parser, Syntax, Unreadable, parse};
use crate::maths::number::Number;
use crate::maths::number::exact::{Operator, Rational};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token, has};
use crate::maths::syntax::tree::{Branch, Expr, ExprKind, Fold};

/// What is written under and over a `∑`.
struct IndexRange<'a> {
    index: &'a str,
    from: &'a [Token],
    to: Option<&'a [Token]>,
}

fn whole_number(tokens: &[Token]) -> Option<&Rational> {
    let [Token { kind: Kind::Number(readings), .. }] = tokens else { return None };
    readings.first().map(|reading| &reading.value).filter(|value| value.is_integer())
}

fn is_proper_fraction(token: &Token) -> bool {
    let Kind::Stack(Stack::Fraction, parts) = &token.kind else { return false };
    whole_number(&parts[0]).zip(whole_number(&parts[1])).is_some_and(|(above, below)| above < below)
}

/// An argument with no brackets ends before the next function, sum, integral, limit or derivative.
fn ends_argument(next: &Kind) -> bool {
    use Kind::{Function, Integral, Limit, Series};
    matches!(next, Function(_) | Series(_) | Integral | Limit | Kind::Stack(Stack::Derivative { .. }, _))
}

impl<'a> Parser<'a> {
    pub(super) fn operand(&mut self) -> Parsed {
        let unexpected = self.expected(Expected::Operand);
        let token = self.rest.split_off_first().ok_or(unexpected)?;
        match &token.kind {
            Kind::Number(readings) => {
                let number = Expr::from(Number::Exact(readings.first().ok_or(unexpected)?.value.clone()));
                if self.syntax == Syntax::Loose && self.rest.first().is_some_and(is_proper_fraction) {
                    return Ok(Expr::fold(Fold::Sum, [number, self.operand()?]));
                }
                Ok(number)
            }
            Kind::Known(expr) => Ok(expr.clone()),
            Kind::Letter(name) => Ok(Expr::symbol(name)),
            Kind::Indexed { name, index } => self.indexed(name, index),
            Kind::Callee(name) => self.application(name),
            Kind::Integral => self.integral(),
            Kind::Limit => self.limit(),
            Kind::Gradient => self.gradient(),
            Kind::Stack(Stack::Derivative { is_partial }, parts) => {
                self.derivative(*is_partial, &parts[0], &parts[1])
            }
            Kind::Stack(Stack::Cases, parts) => self.cases(parts),
            Kind::Ellipsis => Ok(ExprKind::Dots.into()),
            Kind::Open => {
                let mut cells = self.bracketed()?;
                match cells.len() {
                    1 => Ok(cells.remove(0)),
                    _ if self.syntax == Syntax::Code => Err(unexpected),
                    columns => Ok(ExprKind::Matrix { columns, cells }.into()),
                }
            }
            Kind::Bar => self.between_bars(&Kind::Bar, Function::Abs),
            Kind::DoubleBar => self.between_bars(&Kind::DoubleBar, Function::Norm),
            Kind::Function(Function::And | Function::Or) => Err(unexpected),
            Kind::Function(function) => self.call(*function),
            Kind::Series(fold) => self.series(*fold),
            Kind::Stack(Stack::Fraction, parts) => Ok(self.whole(&parts[0])?.over(self.whole(&parts[1])?)),
            Kind::Stack(Stack::Of(function), parts) => Ok(Expr::call(*function, self.each(parts)?)),
            Kind::Stack(Stack::Matrix { columns }, cells) => {
                Ok(ExprKind::Matrix { columns: *columns, cells: self.each(cells)? }.into())
            }
            _ => Err(unexpected),
        }
    }

    /// A subscript that holds the variable of a sum or a limit makes a term of a sequence.
    fn indexed(&mut self, name: &str, index: &'a [Token]) -> Parsed {
        let stem = name.split('_').next().unwrap_or(name);
        let runs = token::all(index).any(|token| {
            self.indices.iter().any(|variable| token.letter().is_some_and(|letter| letter.contains(variable)))
        });
        match parse(index, self.syntax) {
            Ok(index) if runs => Ok(Expr::term(stem, index)),
            Err(_) if runs => Err(self.refuse(Reason::UnknownFunction)),
            Ok(index) => {
                Ok(ExprKind::Indexed { name: name.into(), stem: stem.into(), index: index.into() }.into())
            }
            Err(_) => Ok(Expr::symbol(name)),
        }
    }

    fn cases(&mut self, parts: &'a [Vec<Token>]) -> Parsed {
        let mut branches = Vec::new();
        for [value, condition] in parts.as_chunks().0 {
            let condition = if condition.is_empty() { None } else { Some(self.whole(condition)?) };
            branches.push(Branch { value: self.whole(value)?, condition });
        }
        Ok(ExprKind::Cases { branches }.into())
    }

    fn each(&mut self, parts: &'a [Vec<Token>]) -> Result<Vec<Expr>, Unreadable> {
        parts.iter().map(|part| self.whole(part)).collect()
    }

    /// Reads the items up to the closing bracket.
    pub(super) fn bracketed(&mut self) -> Result<Vec<Expr>, Unreadable> {
        let was_in_bars = std::mem::take(&mut self.is_in_bars);
        let mut items = vec![self.expression()?];
        while self.eat(&Kind::Comma) {
            items.push(self.expression()?);
        }
        self.is_in_bars = was_in_bars;
        if self.eat(&Kind::Close) { Ok(items) } else { Err(self.expected(Expected::Close)) }
    }

    /// Reads up to the bar that closes an absolute value or a norm.
    fn between_bars(&mut self, bar: &Kind, function: Function) -> Parsed {
        let was_in_bars = std::mem::replace(&mut self.is_in_bars, true);
        let inner = self.expression()?;
        self.is_in_bars = was_in_bars;
        if !self.eat(bar) {
            return Err(self.expected(Expected::Close));
        }
        Ok(match inner.kind {
            // `||v||` is a norm.
            ExprKind::Call { function: Function::Abs, arguments } => Expr::call(Function::Norm, arguments),
            _ => Expr::call(function, [inner]),
        })
    }

    fn call(&mut self, mut function: Function) -> Parsed {
        let base = match self.eat_script(Stack::Subscript) {
            Some(script) if function == Function::Log => Some(self.whole(script)?),
            Some(_) => return Err(self.refuse(Reason::Notation)),
            None => None,
        };
        let mut exponent = self.exponent()?;
        if exponent.as_ref().is_some_and(Expr::is_negative) {
            let is_inverse = exponent.take() == Some(Expr::whole(1).negative());
            function = match function {
                Function::Circular(ratio) if is_inverse => Function::InverseCircular(ratio),
                Function::Hyperbolic(ratio) if is_inverse => Function::InverseHyperbolic(ratio),
                _ => return Err(self.refuse(Reason::Ambiguous)),
            };
        }
        let mut arguments = self.arguments(function)?;
        // `\log(2, 8)` does not say which is the base.
        if function == Function::Log && arguments.len() > 1 && self.syntax != Syntax::Code {
            return Err(self.refuse(Reason::Ambiguous));
        }
        arguments.extend(base);
        let call = Expr::call(function, arguments);
        Ok(match exponent {
            Some(exponent) => call.power(exponent),
            None => call,
        })
    }

    /// Reads the arguments of a function. With no brackets, they run to the next sign, bracket or function.
    fn arguments(&mut self, function: Function) -> Result<Vec<Expr>, Unreadable> {
        let is_loose = self.syntax == Syntax::Loose && function.is_transcendental();
        if !is_loose && self.eat(&Kind::Open) {
            return self.bracketed();
        } else if function == Function::Root {
            return Ok(vec![self.signed()?]);
        } else if self.next() == Some(&Kind::Open) {
            // In this reading of `\ln(x + 1)^2` the square is inside.
            return Ok(vec![self.signed()?]);
        }
        let argument = if is_loose {
            self.juxtaposed(|next| !ends_argument(next))?
        } else {
            self.juxtaposed(|next| !ends_argument(next) && *next != Kind::Open)?
        };
        // The divisor is likelier inside in `\sin \pi/2`, and outside in `\sin x/2`.
        let takes_divisor =
            is_loose != argument.symbols().contains("π") && self.rest.get(1).is_some_and(Token::is_number);
        if takes_divisor && self.eat(&Kind::Operator(Operator::Divide)) {
            return Ok(vec![argument.over(self.signed()?)]);
        }
        Ok(vec![argument])
    }

    /// Reads `k = 1` below and `n` above, `1 ≤ k ≤ n` below, or `k ≥ 1` below, which has no upper bound.
    fn bounds(&mut self) -> Option<IndexRange<'a>> {
        let (below, above) = (self.eat_script(Stack::Subscript)?, self.eat_script(Stack::Superscript));
        let relations = Vec::from_iter(below.iter().filter_map(Token::relation));
        let sides = Vec::from_iter(below.split(|token| token.relation().is_some()));
        match (&relations[..], &sides[..], above) {
            ([Relation::Equal], &[[index], from], Some(to))
            | ([Relation::AtMost, Relation::AtMost], &[from, [index], to], None) => {
                Some(IndexRange { index: index.letter()?, from, to: Some(to) })
            }
            ([Relation::AtLeast], &[[index], from], None) => {
                Some(IndexRange { index: index.letter()?, from, to: None })
            }
            _ => None,
        }
    }

    fn series(&mut self, fold: Fold) -> Parsed {
        let IndexRange { index, from, to } = self.bounds().ok_or(self.refuse(Reason::Notation))?;
        let (from, to) = (self.whole(from)?, to.map_or(Ok(ExprKind::Infinity.into()), |to| self.whole(to))?);
        self.indices.push(index);
        let is_greedy = self.syntax == Syntax::Loose && !has(self.rest, &Kind::Series(fold));
        let term = if is_greedy { self.sum()? } else { self.product()? };
        self.indices.pop();
        Ok(ExprKind::Series {
            fold,
            variable: index.into(),
            from: from.into(),
            to: to.into(),
            body: term.into(),
        }
        .into())
    }
}
