//! Tokens to a statement: the operators, from the weakest to the strongest.

use super::lexer::{self, Kind, Token};
use super::{Expr, ExprKind, Group, Item, Setting, Span, Statement, Word, is_among};
use crate::diagnostic::suggestion;
use crate::figures::scene::problem::{Outcome, Problem};
use crate::maths::number::exact::{Operator, whole};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::parser::MAX_DEPTH;

const DRAW: &str = "draw dibuja";
const SHOW: &str = "show muestra";
const CLAIM: &str = "claim afirma";
const AXES: &str = "axes ejes";
const VIEW: &str = "view vista";
const ALT: &str = "alt descripcion";

const RELATIONS: [(&str, Relation); 7] = [
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 4] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("mod", Operator::Remainder),
];

/// Gives `None` for an empty line. A line that fails comes with the name that it meant to define, if any.
pub fn parse_line(text: &str, line: Span) -> Result<Option<Statement>, (Problem, Option<String>)> {
    let defined = || {
        let (head, _) = text[line.clone()].split_once('=')?;
        Some(head.split('(').next()?.trim().to_owned())
    };
    let tokens = lexer::tokenize(text, line.clone()).map_err(|problem| (problem, defined()))?;
    if tokens.is_empty() {
        return Ok(None);
    }
    let mut parser = Parser { text, rest: &tokens, last: line.start..line.start, depth: 0 };
    parser.whole_line().map(Some).map_err(|problem| (problem, defined()))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a [Token],
    /// Where the last token that was taken is.
    last: Span,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn ahead(&self, tokens: usize) -> Option<&'a Kind> {
        self.rest.get(tokens).map(|token| &token.kind)
    }

    fn sees(&self, tokens: usize, spellings: &str) -> bool {
        match self.ahead(tokens) {
            Some(Kind::Sign(word)) => is_among(word, spellings),
            Some(Kind::Name(word)) => is_among(word, spellings),
            _ => false,
        }
    }

    fn bump(&mut self) {
        if let Some((first, rest)) = self.rest.split_first() {
            (self.last, self.rest) = (first.span.clone(), rest);
        }
    }

    fn eat(&mut self, spellings: &str) -> bool {
        let found = self.sees(0, spellings);
        if found {
            self.bump();
        }
        found
    }

    fn eat_one_of<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|sign| self.eat(sign.0)).map(|sign| sign.1)
    }

    fn expected(&self, what: &str) -> Problem {
        let Some(next) = self.rest.first() else {
            return Problem::new(&self.last, format!("expected {what} after this"));
        };
        let problem = Problem::new(
            &next.span,
            format!("expected {what}, and found `{}`", &self.text[next.span.clone()]),
        );
        let follows_number = self.text[self.last.clone()].ends_with(|c: char| c.is_ascii_digit() || c == ')');
        if follows_number && (matches!(next.kind, Kind::Name(_)) || self.sees(0, "(")) {
            return problem.hint("a product needs its sign, as in `2*x`");
        }
        problem
    }

    fn expect(&mut self, sign: &str) -> Outcome<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn word(&mut self) -> Outcome<Word> {
        let Some(Kind::Name(text)) = self.ahead(0) else { return Err(self.expected("a name")) };
        self.bump();
        Ok(Word { text: text.clone(), span: self.last.clone() })
    }

    fn quoted(&mut self) -> Outcome<Word> {
        let Some(Kind::Text(text)) = self.ahead(0) else {
            return Err(self.expected("a text in double quotes"));
        };
        self.bump();
        Ok(Word { text: text.clone(), span: self.last.clone() })
    }

    fn whole_line(&mut self) -> Outcome<Statement> {
        let statement = self.statement()?;
        if self.rest.is_empty() {
            return Ok(statement);
        }
        let problem = self.expected("an operator or the end of the line");
        let is_in_number = self.sees(0, ",") && matches!(self.ahead(1), Some(Kind::Number(_)));
        Err(if is_in_number { problem.hint("in a scene, decimals have a point: `1.5`") } else { problem })
    }

    fn statement(&mut self) -> Outcome<Statement> {
        let name = self.word()?;
        if self.eat("=") {
            let value = self.expression()?;
            let styles = if self.sees(0, "{") { Some(self.styles()?) } else { None };
            return Ok(Statement::Value { name, value, styles });
        }
        let is = |spellings: &str| is_among(&name.text, spellings);
        if is(DRAW) {
            return Ok(Statement::Draw(self.groups()?));
        } else if is(SHOW) {
            return Ok(Statement::Show(self.groups()?));
        } else if is(CLAIM) {
            return Ok(Statement::Claim(self.expression()?));
        } else if is(ALT) {
            return Ok(Statement::Alt(self.quoted()?));
        } else if is(AXES) || is(VIEW) {
            let (arguments, settings) = if self.eat("(") { self.arguments()? } else { Default::default() };
            return match arguments.first() {
                Some(first) => Err(Problem::new(&first.span, "name each range, as in `x=[-5, 5]`")),
                None => Ok(Statement::View { has_axes: is(AXES), settings }),
            };
        }
        let closing = self.rest.iter().position(|token| token.kind == Kind::Sign(")"));
        if !self.sees(0, "(") || !closing.is_some_and(|at| self.sees(at + 1, "=")) {
            let keywords =
                [DRAW, SHOW, CLAIM, AXES, VIEW, ALT].into_iter().flat_map(|words| words.split(' '));
            let advice = suggestion(&name.text, keywords)
                .unwrap_or("a line is `name = …`, `f(x) = …`, `axes(…)`, `draw`, `show` or `claim`".into());
            return Err(Problem::new(
                &name.span,
                format!("a line cannot start with `{}`; {advice}", name.text),
            ));
        }
        self.bump();
        let mut parameters = vec![self.word()?];
        while self.eat(",") {
            parameters.push(self.word()?);
        }
        self.expect(")")?;
        self.expect("=")?;
        Ok(Statement::Function { name, parameters, body: self.expression()? })
    }

    /// Styles hold for all the items since the last styles.
    fn groups(&mut self) -> Outcome<Vec<Group>> {
        let (mut groups, mut items) = (Vec::new(), Vec::new());
        loop {
            let mut label = None;
            if matches!(self.ahead(0), Some(Kind::Text(_))) {
                label = Some(self.quoted()?);
                self.expect("=")?;
            }
            items.push(Item { label, expr: self.expression()? });
            if self.sees(0, "{") {
                groups.push(Group { items: std::mem::take(&mut items), styles: self.styles()? });
            }
            if !self.eat(",") {
                groups.push(Group { items, styles: Vec::new() });
                return Ok(groups);
            }
        }
    }

    fn styles(&mut self) -> Outcome<Vec<Setting>> {
        self.expect("{")?;
        let mut styles = Vec::new();
        while !self.eat("}") {
            let name = self.word().map_err(|_| self.expected("a style or `}`"))?;
            styles.push(Setting { name, value: if self.eat("=") { Some(self.signed()?) } else { None } });
            self.eat(",");
        }
        Ok(styles)
    }

    /// Reads up to the closing bracket.
    fn arguments(&mut self) -> Outcome<(Vec<Expr>, Vec<Setting>)> {
        let (mut arguments, mut named) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            if matches!(self.ahead(0), Some(Kind::Name(_))) && self.sees(1, "=") {
                let name = self.word()?;
                self.bump();
                named.push(Setting { name, value: Some(self.expression()?) });
            } else if named.is_empty() {
                arguments.push(self.expression()?);
            } else {
                let problem = self.expected("another named argument");
                let is_number = matches!(self.ahead(0), Some(Kind::Number(_)));
                return Err(if is_number {
                    problem.hint("in a scene, decimals have a point: `1.5`")
                } else {
                    problem
                });
            }
            if !self.sees(0, ")") && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
        }
        Ok((arguments, named))
    }

    fn start(&self) -> usize {
        self.rest.first().map_or(self.last.end, |token| token.span.start)
    }

    /// Makes a node that runs from `start` to the last token taken.
    fn node(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: start..self.last.end }
    }

    fn deepen(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Problem::new(
                &self.last,
                format!("this nests too deeply; the limit is {MAX_DEPTH} levels"),
            ));
        }
        Ok(())
    }

    fn joined(
        &mut self,
        joint: &str,
        part: fn(&mut Self) -> Outcome<Expr>,
        kind: fn(Vec<Expr>) -> ExprKind,
    ) -> Outcome<Expr> {
        let (start, mut parts) = (self.start(), vec![part(self)?]);
        while self.eat(joint) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { self.node(start, kind(parts)) })
    }

    fn expression(&mut self) -> Outcome<Expr> {
        self.joined("or o", |parser| parser.joined("and y", Parser::comparison, ExprKind::All), ExprKind::Any)
    }

    fn comparison(&mut self) -> Outcome<Expr> {
        let start = self.start();
        if (matches!(self.ahead(1), Some(Kind::Name(_) | Kind::Number(_))) || self.sees(1, "("))
            && self.eat("not no")
        {
            self.deepen()?;
            let inner = self.comparison()?;
            self.depth -= 1;
            return Ok(self.node(start, ExprKind::Not(inner.into())));
        }
        let (first, mut rest) = (self.sum()?, Vec::new());
        while let Some(relation) = self.eat_one_of(&RELATIONS) {
            rest.push((relation, self.sum()?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(start, ExprKind::Comparison { first: first.into(), rest })
        })
    }

    fn arithmetic(
        &mut self,
        signs: &[(&str, Operator)],
        part: fn(&mut Self) -> Outcome<Expr>,
    ) -> Outcome<Expr> {
        let (start, first, mut rest) = (self.start(), part(self)?, Vec::new());
        while let Some(operator) = self.eat_one_of(signs) {
            rest.push((operator, part(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(start, ExprKind::Arithmetic { first: first.into(), rest })
        })
    }

    fn sum(&mut self) -> Outcome<Expr> {
        self.arithmetic(&SUMS, |parser| parser.arithmetic(&PRODUCTS, Parser::signed))
    }

    fn signed(&mut self) -> Outcome<Expr> {
        let (start, depth) = (self.start(), self.depth);
        self.deepen()?;
        let expr = match self.eat_one_of(&SUMS) {
            Some(Operator::Subtract) => {
                let inner = self.signed()?;
                self.node(start, ExprKind::Negative(inner.into()))
            }
            Some(_) => self.signed()?,
            None => self.power()?,
        };
        self.depth = depth;
        Ok(expr)
    }

    fn power(&mut self) -> Outcome<Expr> {
        let (start, base) = (self.start(), self.suffixed()?);
        let exponent = match self.eat_one_of(&[("²", 2), ("³", 3)]) {
            Some(power) => self.node(self.last.start, ExprKind::Number(whole(power))),
            None if self.eat("^") => self.signed()?,
            None => return Ok(base),
        };
        Ok(self.node(
            start,
            ExprKind::Arithmetic { first: base.into(), rest: vec![(Operator::Power, exponent)] },
        ))
    }

    fn suffixed(&mut self) -> Outcome<Expr> {
        let (start, mut expr) = (self.start(), self.operand()?);
        loop {
            let kind = if self.eat("!") {
                ExprKind::Factorial(expr.into())
            } else if self.eat("°") {
                ExprKind::Degrees(expr.into())
            } else if self.eat(".") {
                ExprKind::Member { owner: expr.into(), name: self.word()? }
            } else if matches!(expr.kind, ExprKind::Name(_) | ExprKind::Call { .. }) && self.eat("(") {
                let (arguments, named) = self.arguments()?;
                ExprKind::Call { callee: expr.into(), arguments, named }
            } else {
                return Ok(expr);
            };
            self.deepen()?;
            expr = self.node(start, kind);
        }
    }

    fn operand(&mut self) -> Outcome<Expr> {
        let start = self.start();
        let kind = match self.ahead(0) {
            Some(Kind::Number(value)) => ExprKind::Number(value.clone()),
            Some(Kind::Name(name)) => ExprKind::Name(name.clone()),
            Some(Kind::Text(text)) => ExprKind::Text(text.clone()),
            _ if self.eat("(") => {
                let first = self.expression()?;
                let kind = if self.eat(",") {
                    ExprKind::Pair([first, self.expression()?].into())
                } else {
                    first.kind
                };
                self.expect(")")?;
                return Ok(self.node(start, kind));
            }
            _ if self.eat("[") => {
                let mut items = vec![self.expression()?];
                while self.eat(",") {
                    items.push(self.expression()?);
                }
                self.expect("]")?;
                return Ok(self.node(start, ExprKind::List(items)));
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.bump();
        Ok(self.node(start, kind))
    }
}
