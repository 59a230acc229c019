//! Tokens to a tree: the operators, from the weakest to the strongest.

mod calculus;
mod operand;

use crate::maths::number::exact::Operator;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind, Fold, is_vector};

pub const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// The syntax of `calc`: it has conditions, every product has its sign, and `mod` is as strong as a product.
    Code,
    Written,
    /// As `Written`, but it takes the other reading of what has two: `1/2x`, `\sin \pi/2`, `2\frac12`, `\sum 2k-1`.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Operand,
    Operator,
    Close,
    LessNesting,
}

#[derive(Clone, Copy, Debug)]
pub struct Unreadable {
    pub expected: Expected,
    /// Where the token that does not fit starts; `None` at the end.
    pub at: Option<usize>,
    pub reason: Reason,
}

type Parsed = Result<Expr, Unreadable>;

pub fn parse(tokens: &[Token], syntax: Syntax) -> Parsed {
    Parser { rest: &[], syntax, depth: 0, is_in_bars: false, indices: Vec::new() }.whole(tokens)
}

/// Gives one tree, or two if it can be read in two ways.
pub fn readings(tokens: &[Token]) -> Result<Vec<Expr>, Reason> {
    let mut readings = vec![parse(tokens, Syntax::Written).map_err(|unreadable| unreadable.reason)?];
    readings.extend(parse(tokens, Syntax::Loose));
    readings.dedup();
    Ok(readings)
}

fn joined(function: Function, mut parts: Vec<Expr>) -> Expr {
    if parts.len() == 1 { parts.remove(0) } else { Expr::call(function, parts) }
}

struct Parser<'a> {
    rest: &'a [Token],
    syntax: Syntax,
    depth: usize,
    /// The next bar after an operand closes an absolute value.
    is_in_bars: bool,
    /// The variables of the sums, products and limits that are being read.
    indices: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn next(&self) -> Option<&'a Kind> {
        self.rest.first().map(|token| &token.kind)
    }

    fn eat(&mut self, kind: &Kind) -> bool {
        let found = self.next() == Some(kind);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn eat_script(&mut self, script: Stack) -> Option<&'a [Token]> {
        let Some(Kind::Stack(stack, parts)) = self.next() else { return None };
        if *stack != script {
            return None;
        }
        self.rest = &self.rest[1..];
        parts.first().map(Vec::as_slice)
    }

    fn expected(&self, expected: Expected) -> Unreadable {
        let reason = match self.next() {
            Some(Kind::Opaque(reason)) => *reason,
            Some(Kind::Differential(_)) => Reason::Limit,
            Some(Kind::Word) => Reason::Words,
            _ => Reason::Notation,
        };
        Unreadable { expected, at: self.rest.first().map(|token| token.range.start), reason }
    }

    fn refuse(&self, reason: Reason) -> Unreadable {
        Unreadable { reason, ..self.expected(Expected::Operand) }
    }

    /// Gives a tree the span of the tokens that were taken since `before` was what was left.
    fn spanning(&self, before: &[Token], expr: Expr) -> Expr {
        Expr { span: token::span(&before[..before.len() - self.rest.len()]), ..expr }
    }

    fn deepen(&mut self) -> Result<(), Unreadable> {
        self.depth += 1;
        // The whole expression is entered too, and is no level.
        if self.depth > MAX_DEPTH + 1 { Err(self.expected(Expected::LessNesting)) } else { Ok(()) }
    }

    fn whole(&mut self, tokens: &'a [Token]) -> Parsed {
        let outer = (std::mem::replace(&mut self.rest, tokens), std::mem::take(&mut self.is_in_bars));
        let expr = self.expression()?;
        if !self.rest.is_empty() {
            return Err(self.expected(Expected::Operator));
        }
        (self.rest, self.is_in_bars) = outer;
        Ok(expr)
    }

    fn expression(&mut self) -> Parsed {
        if self.syntax == Syntax::Code {
            return self.list(Function::Or, |parser| parser.list(Function::And, Parser::comparison));
        }
        let sum = self.sum()?;
        if self.eat(&Kind::Operator(Operator::Remainder)) {
            return Ok(Expr::call(Function::Remainder, [sum, self.sum()?]));
        }
        Ok(sum)
    }

    fn list(&mut self, joint: Function, item: fn(&mut Self) -> Parsed) -> Parsed {
        let mut items = vec![item(self)?];
        while self.eat(&Kind::Function(joint)) {
            items.push(item(self)?);
        }
        Ok(joined(joint, items))
    }

    /// In `a < b < c` the second comparison is with `b`.
    fn comparison(&mut self) -> Parsed {
        let (mut left, mut links) = (self.sum()?, Vec::new());
        while let Some(relation) = self.rest.first().and_then(Token::relation) {
            self.rest = &self.rest[1..];
            let right = self.sum()?;
            links.push(std::mem::replace(&mut left, right.clone()).compare(relation, right));
        }
        Ok(if links.is_empty() { left } else { joined(Function::And, links) })
    }

    fn sum(&mut self) -> Parsed {
        let mut terms = vec![self.product()?];
        self.evaluate_at_bar(&mut terms)?;
        while let Some(Kind::Operator(sign @ (Operator::Add | Operator::Subtract))) = self.next() {
            let before = self.rest;
            self.rest = &self.rest[1..];
            let term = match self.product()? {
                term if *sign == Operator::Add || term.is_dots() => term,
                term => self.spanning(before, term.negative()),
            };
            match &mut terms[..] {
                // In `1 + 2 + … + n − 1` the last term may be n − 1.
                [.., dots, last]
                    if dots.is_dots()
                        && self.syntax == Syntax::Loose
                        && !term.is_compound()
                        && !last.symbols().is_empty() =>
                {
                    *last = Expr::fold(Fold::Sum, [last.clone(), term]);
                }
                _ => terms.push(term),
            }
            self.evaluate_at_bar(&mut terms)?;
        }
        Ok(Expr::fold(Fold::Sum, terms))
    }

    /// Whether a factor follows with no sign before it. `before` ends in the factor before.
    fn sees_factor(&self, before: &[Token]) -> bool {
        let Some(token) = self.rest.first().filter(|_| self.syntax != Syntax::Code) else { return false };
        let last = &before[before.len() - self.rest.len() - 1];
        match token.kind {
            // `x2` is a name or a slip, and `n2^n` a product.
            Kind::Number(_) if last.letter().is_some_and(|letter| letter != "π") => {
                matches!(self.rest.get(1), Some(Token { kind: Kind::Stack(Stack::Superscript, _), .. }))
            }
            Kind::Number(_) => token.in_formula && !last.is_number(),
            Kind::Bar | Kind::DoubleBar => !self.is_in_bars && !self.sees_evaluation_bar(),
            Kind::Ellipsis => true,
            _ => token.starts_operand(),
        }
    }

    /// Factors with no signs between them, for as long as each is wanted.
    fn juxtaposed(&mut self, is_wanted: fn(&Kind) -> bool) -> Parsed {
        let before = self.rest;
        let mut factors = vec![self.signed()?];
        while self.sees_factor(before) && self.next().is_some_and(is_wanted) {
            factors.push(self.signed()?);
        }
        Ok(Expr::fold(Fold::Product, factors))
    }

    fn product(&mut self) -> Parsed {
        let (before, depth) = (self.rest, self.depth);
        let mut factors = vec![self.signed()?];
        loop {
            if self.eat(&Kind::Operator(Operator::Multiply)) || self.sees_factor(before) {
                factors.push(self.signed()?);
            } else if let Some(&Kind::Infix(function)) = self.next() {
                self.rest = &self.rest[1..];
                self.deepen()?;
                factors = vec![Expr::call(
                    function,
                    [Expr::fold(Fold::Product, factors), self.juxtaposed(|_| true)?],
                )];
            } else if self.eat(&Kind::Operator(Operator::Divide)) {
                let divisor =
                    if self.syntax == Syntax::Loose { self.juxtaposed(|_| true)? } else { self.signed()? };
                factors.push(divisor.reciprocal());
            } else if self.syntax == Syntax::Code && self.eat(&Kind::Operator(Operator::Remainder)) {
                self.deepen()?;
                factors = vec![Expr::call(
                    Function::Remainder,
                    [Expr::fold(Fold::Product, factors), self.signed()?],
                )];
            } else {
                self.depth = depth;
                return Ok(Expr::fold(Fold::Product, factors));
            }
        }
    }

    fn signed(&mut self) -> Parsed {
        self.deepen()?;
        let before = self.rest;
        let expr = if self.eat(&Kind::Operator(Operator::Subtract)) {
            self.signed()?.negative()
        } else if self.syntax != Syntax::Code && self.eat(&Kind::Operator(Operator::Add)) {
            self.signed()?
        } else if self.eat(&Kind::Function(Function::Not)) {
            Expr::call(Function::Not, [self.comparison()?])
        } else {
            let operand = self.operand()?;
            let operand = self.with_calculus_suffixes(self.spanning(before, operand))?;
            let operand = self.suffixed(self.spanning(before, operand))?;
            self.with_unit(operand)
        };
        self.depth -= 1;
        Ok(self.spanning(before, expr))
    }

    fn exponent(&mut self) -> Result<Option<Expr>, Unreadable> {
        if let Some(script) = self.eat_script(Stack::Superscript) {
            return self.whole(script).map(Some);
        }
        if self.eat(&Kind::Operator(Operator::Power)) { self.signed().map(Some) } else { Ok(None) }
    }

    fn suffixed(&mut self, mut expr: Expr) -> Parsed {
        for (sign, function) in [
            (Kind::Bang, Function::Factorial),
            (Kind::Percent, Function::Percent),
            (Kind::Degree, Function::Degrees),
        ] {
            if self.eat(&sign) {
                expr = Expr::call(function, [expr]);
            }
        }
        let Some(exponent) = self.exponent()? else { return Ok(expr) };
        if ["t", "T", "c"].iter().any(|mark| exponent.is_symbol(mark)) {
            // These exponents may mark a transpose or a complement.
            let is_named = |name: &&str| {
                name.starts_with(char::is_uppercase)
                    || is_vector(name)
                    || (exponent.is_symbol("T") && *name != "e")
            };
            let is_matrix =
                expr.has(|part| matches!(part, ExprKind::Matrix { .. })) && !exponent.is_symbol("c");
            if is_matrix || expr.symbols().iter().any(is_named) {
                let function =
                    if exponent.is_symbol("c") { Function::Complement } else { Function::Transpose };
                return Ok(Expr::call(function, [expr]));
            }
        }
        Ok(expr.power(exponent))
    }

    /// A unit binds to its number before any sign does, so `6 m / 2 s` divides by the seconds.
    fn with_unit(&mut self, quantity: Expr) -> Expr {
        let Some(Kind::Unit(unit)) = self.next() else { return quantity };
        self.rest = &self.rest[1..];
        quantity.times(unit.clone())
    }
}
