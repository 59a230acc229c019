//! The notation of calculus: functions at their arguments, derivatives, integrals and limits.

use super::{Parsed, Parser, Syntax, Unreadable};
use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Approach, Bounds, Expr, ExprKind, Fold};

/// Nobody writes out a derivative of a higher order than this.
const MAX_ORDER: u8 = 12;

/// Splits `x = 2` into its variable and its value. A bound seldom names its variable.
fn named_bound(tokens: &[Token]) -> (Option<&str>, &[Token]) {
    match tokens {
        [variable, equals, value @ ..] if equals.relation() == Some(Relation::Equal) => {
            (variable.letter(), value)
        }
        _ => (None, tokens),
    }
}

/// Takes the sign of `0^+` or `0^-` off a limit's target.
fn with_approach(target: &[Token]) -> (&[Token], Approach) {
    let Some((last, rest)) = target.split_last() else { return (target, Approach::Both) };
    let sign = match &last.kind {
        Kind::Stack(Stack::Superscript, parts) if let [sign] = &parts[0][..] => sign,
        _ => last,
    };
    match sign.kind {
        Kind::Operator(Operator::Add) => (rest, Approach::Right),
        Kind::Operator(Operator::Subtract) => (rest, Approach::Left),
        _ => (target, Approach::Both),
    }
}

fn order_of(token: &Token) -> Option<u8> {
    let Kind::Number(values) = &token.kind else { return None };
    u8::try_from(values.first()?.value.to_integer()).ok().filter(|order| *order <= MAX_ORDER)
}

/// The variables of `dx^2` or `∂x ∂y`, once for each derivative.
fn variables_below(mut tokens: &[Token]) -> Option<Vec<&str>> {
    let mut variables = Vec::new();
    while let Some(Token { kind: Kind::Differential(variable), .. }) = tokens.split_off_first() {
        let mut order = 1;
        if let Some(Token { kind: Kind::Stack(Stack::Superscript, parts), .. }) = tokens.first() {
            let [number] = &parts[0][..] else { return None };
            order = order_of(number)?;
            tokens = &tokens[1..];
        }
        variables.extend(std::iter::repeat_n(variable.as_str(), order.into()));
    }
    Some(variables)
}

/// Whether the first term of some tokens has a limit in it.
fn starts_with_limit(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let ends_term = |token: &Token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth < 0 || (depth == 0 && matches!(token.kind, Kind::Operator(Operator::Add | Operator::Subtract)))
    };
    token::has(tokens.split(ends_term).next().unwrap_or_default(), &Kind::Limit)
}

fn prime(operand: Expr, order: Expr) -> Expr {
    ExprKind::Prime { operand: operand.into(), order: order.into() }.into()
}

impl<'a> Parser<'a> {
    fn applied(&mut self, callee: Expr) -> Parsed {
        if self.eat(&Kind::Open) { Ok(callee.apply(self.bracketed()?)) } else { Ok(callee) }
    }

    /// Reads what follows the name in `f(x)`, `f^{(4)}(x)`, `f^{-1}(x)` or `f^2(x)`.
    pub(super) fn application(&mut self, name: &str) -> Parsed {
        let Some(script) = self.eat_script(Stack::Superscript) else {
            return self.applied(Expr::symbol(name));
        };
        let exponent = self.whole(script)?;
        if script[0].kind == Kind::Open {
            self.applied(prime(Expr::symbol(name), exponent))
        } else if exponent == Expr::whole(1).negative() {
            self.applied(Expr::symbol(format!("{name}⁻¹")))
        } else if exponent == Expr::whole(2) {
            // A higher one is as often the order of a derivative.
            Ok(self.applied(Expr::symbol(name))?.power(exponent))
        } else {
            Err(self.refuse(Reason::UnknownFunction))
        }
    }

    /// Reads what may follow an operand: `∘ g`, primes, the arguments of a composition, or the bounds of `[F]_a^b`.
    pub(super) fn with_calculus_suffixes(&mut self, mut operand: Expr) -> Parsed {
        while self.eat(&Kind::Compose) {
            if operand.parts().count() > MAX_ORDER.into() {
                return Err(self.refuse(Reason::Notation));
            }
            let (Some(Kind::Letter(name) | Kind::Callee(name)), Some(_)) =
                (self.next(), self.rest.split_off_first())
            else {
                return Err(self.refuse(Reason::Notation));
            };
            operand = ExprKind::Compose { outer: operand.into(), inner: Expr::symbol(name).into() }.into();
        }
        let is_function = matches!(operand.kind, ExprKind::Compose { .. });
        if let Some(&Kind::Primes(order)) = self.next() {
            self.rest = &self.rest[1..];
            operand = prime(operand, Expr::whole(order as i64));
        } else if let Some(Kind::Stack(Stack::Superscript, parts)) = self.next()
            && let [Token { kind: Kind::Open, .. }, order, Token { kind: Kind::Close, .. }] = &parts[0][..]
            && order.is_number()
            && !operand.symbols().is_empty()
        {
            let (Some(name @ ("y" | "f" | "g")), Some(order)) = (operand.name(), order_of(order)) else {
                // `(x^5)^{(3)}` may be a derivative or a power.
                return Err(self.refuse(Reason::Ambiguous));
            };
            self.rest = &self.rest[1..];
            return Ok(Expr::symbol(format!("{name}{}", "′".repeat(order.into()))));
        }
        if is_function {
            return self.applied(operand);
        }
        match self.next() {
            Some(Kind::Stack(Stack::Subscript, _)) if !operand.symbols().is_empty() => {
                self.evaluation(operand)
            }
            _ => Ok(operand),
        }
    }

    fn evaluation(&mut self, body: Expr) -> Parsed {
        let (variable, below) = named_bound(self.eat_script(Stack::Subscript).unwrap_or_default());
        let below = self.whole(below)?.into();
        let (from, to) = match self.eat_script(Stack::Superscript) {
            Some(above) => (Some(below), self.whole(named_bound(above).1)?.into()),
            None if variable.is_some() => (None, below),
            None => return Err(self.refuse(Reason::Notation)),
        };
        Ok(ExprKind::Evaluation { body: body.into(), variable: variable.map(Into::into), from, to }.into())
    }

    pub(super) fn sees_evaluation_bar(&self) -> bool {
        matches!(
            self.rest,
            [Token { kind: Kind::Bar, .. }, Token { kind: Kind::Stack(Stack::Subscript, _), .. }, ..]
        )
    }

    /// A bar with bounds evaluates the terms before it that no other bar has, or in the loose reading, the last alone.
    pub(super) fn evaluate_at_bar(&mut self, terms: &mut Vec<Expr>) -> Result<(), Unreadable> {
        if self.is_in_bars || !self.sees_evaluation_bar() {
            return Ok(());
        }
        self.rest = &self.rest[1..];
        let is_done = |term: &Expr| {
            term.has(|part| matches!(part, ExprKind::Evaluation { .. } | ExprKind::Integral { .. }))
        };
        let first = terms.iter().rposition(is_done).map_or(0, |done| done + 1).min(terms.len() - 1);
        let body = terms.split_off(if self.syntax == Syntax::Loose { terms.len() - 1 } else { first });
        terms.push(self.evaluation(Expr::fold(Fold::Sum, body))?);
        Ok(())
    }

    /// What `d/dx` applies to. After a bracket it may stop there, and without one it may take a whole sum.
    fn differentiated(&mut self) -> Parsed {
        match (self.next() == Some(&Kind::Open), self.syntax == Syntax::Loose) {
            (true, false) => {
                self.juxtaposed(|next| !matches!(next, Kind::Stack(Stack::Derivative { .. }, _)))
            }
            (true, true) => self.signed(),
            (false, false) => self.product(),
            (false, true) => self.sum(),
        }
    }

    pub(super) fn derivative(&mut self, is_partial: bool, operand: &'a [Token], below: &[Token]) -> Parsed {
        let variables = variables_below(below).ok_or(self.refuse(Reason::Limit))?;
        // In `\frac{\partial}{\partial x} f(1, 2)` the operand comes after, and in `\frac{df}{dx}` it is above.
        let mut body = if operand.is_empty() { self.differentiated()? } else { self.whole(operand)? };
        let is_function = !operand.is_empty() && body.name().is_some();
        for variable in variables {
            body = ExprKind::Derivative { variable: variable.into(), is_partial, body: body.into() }.into();
        }
        if !is_function {
            return Ok(body);
        }
        let derivative = self.applied(body)?;
        match &derivative.kind {
            // `\frac{dy}{dx}(x + 1)` is likelier a product.
            ExprKind::Apply { arguments, .. }
                if let [only] = &arguments[..]
                    && only.is_compound()
                    && !only.symbols().is_empty() =>
            {
                Err(self.refuse(Reason::Ambiguous))
            }
            _ => Ok(derivative),
        }
    }

    pub(super) fn gradient(&mut self) -> Parsed {
        let gradient = |operand: Box<Expr>| Expr::from(ExprKind::Gradient { operand });
        let operand = self.signed()?;
        Ok(match operand.kind {
            ExprKind::Apply { callee, arguments } => gradient(callee).apply(arguments),
            _ => gradient(operand.into()),
        })
    }

    pub(super) fn integral(&mut self) -> Parsed {
        let bounds = match (self.eat_script(Stack::Subscript), self.eat_script(Stack::Superscript)) {
            (Some(from), Some(to)) => Some(
                Bounds { from: self.whole(named_bound(from).1)?, to: self.whole(named_bound(to).1)? }.into(),
            ),
            (None, None) => None,
            _ => return Err(self.refuse(Reason::Limit)),
        };
        let is_bare = matches!(self.next(), Some(Kind::Differential(_)));
        let body = if is_bare { Expr::whole(1) } else { self.sum()? };
        let Some(Token { kind: Kind::Differential(variable), .. }) = self.rest.split_off_first() else {
            return Err(self.refuse(Reason::Limit));
        };
        // A physicist's `\int dx\, f(x)` has its integrand after the differential.
        if is_bare && self.rest.first().is_some_and(Token::starts_operand) {
            return Err(self.refuse(Reason::Ambiguous));
        }
        Ok(ExprKind::Integral { variable: variable.clone(), bounds, body: body.into() }.into())
    }

    /// The terms that a limit takes. It stops before one with a limit of its own, and in the likeliest reading, after the
    /// last that has its variable: in `−lim e^{1/x} + e` the sign is not that of e.
    fn terms_of_limit(&mut self, variable: &str) -> Parsed {
        let mut terms = vec![self.product()?];
        let (mut taken, mut rest) = (1, self.rest);
        while let Some(Kind::Operator(sign @ (Operator::Add | Operator::Subtract))) = self.next()
            && !starts_with_limit(&self.rest[1..])
        {
            self.rest = &self.rest[1..];
            let term = self.product()?;
            if term.depends_on(variable) || term.is_dots() || self.syntax == Syntax::Loose {
                (taken, rest) = (terms.len() + 1, self.rest);
            }
            terms.push(if *sign == Operator::Add || term.is_dots() { term } else { term.negative() });
        }
        terms.truncate(taken);
        self.rest = rest;
        Ok(Expr::fold(Fold::Sum, terms))
    }

    pub(super) fn limit(&mut self) -> Parsed {
        let (variable, target, approach) = match self.eat_script(Stack::Subscript) {
            Some([variable, Token { kind: Kind::Break, .. }, target @ ..]) => {
                let (target, approach) = with_approach(target);
                (variable.letter(), self.whole(target)?, approach)
            }
            // A limit with no target is that of a sequence.
            script @ (None | Some([_])) if script.is_none_or(|only| only[0].letter() == Some("n")) => {
                let index =
                    token::all(self.rest).filter_map(Token::letter).find(|letter| letter.ends_with('n'));
                (index.map(|_| "n"), ExprKind::Infinity.into(), Approach::Both)
            }
            _ => return Err(self.refuse(Reason::Limit)),
        };
        let variable = variable.ok_or(self.refuse(Reason::Limit))?;
        self.indices.push(variable);
        let body = self.terms_of_limit(variable)?;
        self.indices.pop();
        Ok(body.limit(variable, target, approach))
    }
}
