//! Cuts an expression of `calc` into tokens, with each name replaced by its value.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Refusal, unknown};
use crate::facts::Fact;
use crate::maths::number::Number;
use crate::maths::number::exact::{self, Operator, Rational, whole};
use crate::maths::number::real::Real;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::literal::Literal;
use crate::maths::syntax::token::{Kind, Token};
use crate::maths::syntax::tree::{Expr, Fold};

/// What a name stands for: a fact, a number that the author typed elsewhere, or a list.
pub enum Operand {
    Fact(Arc<Fact>),
    Typed(Rational),
    /// The variable of a function that is plotted.
    Variable,
    /// An item that is no number is `None`.
    List(Vec<Option<Operand>>),
}

pub const VARIABLE: &str = "x";

pub type Resolver<'a> = &'a dyn Fn(&str) -> Result<Operand, Refusal>;

/// What a token that holds a value was read from.
pub enum TokenSource {
    Fact(Arc<Fact>),
    Typed(Rational),
    /// A constant or a list, with its name in Spanish.
    Other(String),
}

/// A list this short is named by its items.
const MAX_NAMED: usize = 8;

/// A longer spelling comes before its prefix.
const SIGNS: [(&[&str], Kind); 16] = [
    (&["==", "="], Kind::Relation(Relation::Equal)),
    (&["!=", "≠"], Kind::Relation(Relation::Unequal)),
    (&["<=", "≤"], Kind::Relation(Relation::AtMost)),
    (&[">=", "≥"], Kind::Relation(Relation::AtLeast)),
    (&["<"], Kind::Relation(Relation::Less)),
    (&[">"], Kind::Relation(Relation::Greater)),
    (&["+"], Kind::Operator(Operator::Add)),
    (&["-", "−"], Kind::Operator(Operator::Subtract)),
    (&["^", "**"], Kind::Operator(Operator::Power)),
    (&["*", "×", "·"], Kind::Operator(Operator::Multiply)),
    (&["/", "÷"], Kind::Operator(Operator::Divide)),
    (&["%"], Kind::Operator(Operator::Remainder)),
    (&["!"], Kind::Bang),
    (&["("], Kind::Open),
    (&[")"], Kind::Close),
    (&[","], Kind::Comma),
];

/// The functions that formulas show by a sign. The others have the same names as in a formula.
const FUNCTIONS: [(&str, Function); 7] = [
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("ceil", Function::Ceiling),
    ("sqrt", Function::Root),
    ("root", Function::Root),
    ("binomial", Function::Binomial),
    ("is_prime", Function::IsPrime),
];
const OTHER_NAMES: [&str; 15] = [
    "min", "max", "gcd", "lcm", "sum", "count", "exp", "ln", "log", "sin", "cos", "tan", "arcsin", "arccos",
    "arctan",
];

/// Anything outside ASCII that is no operator may be part of a name, as a printed fact is.
fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || "_.".contains(c)
        || !(c.is_ascii() || c.is_whitespace() || "−×·÷≠≤≥".contains(c))
}

fn leading_name(text: &str) -> &str {
    &text[..text.find(|c| !is_name_part(c)).unwrap_or(text.len())]
}

pub fn expected(what: &str, rest: &str) -> Refusal {
    let place = if rest.is_empty() { "the end".into() } else { format!("`{rest}`") };
    Refusal::template(format!("expected {what} at {place}"))
}

pub struct Lexer<'a> {
    expression: &'a str,
    resolve: Resolver<'a>,
    at: usize,
    pub tokens: Vec<Token>,
    /// The expression with each name replaced by the full name of its fact.
    pub text: String,
    pub facts: Vec<Arc<Fact>>,
    /// What each value was read from, by the index of its token.
    pub sources: BTreeMap<usize, TokenSource>,
    /// Whether it has worked out a list or a constant.
    pub has_computed: bool,
}

impl<'a> Lexer<'a> {
    pub fn read(expression: &'a str, resolve: Resolver<'a>) -> Result<Lexer<'a>, Refusal> {
        let mut lexer = Lexer {
            expression,
            resolve,
            at: 0,
            tokens: Vec::new(),
            text: String::new(),
            facts: Vec::new(),
            sources: BTreeMap::new(),
            has_computed: false,
        };
        while lexer.at < expression.len() {
            lexer.step()?;
        }
        Ok(lexer)
    }

    fn push(&mut self, kind: Kind, length: usize, written: &str) {
        let (end, spaced) = (self.at + length, self.text.ends_with(' '));
        self.tokens.push(Token { kind, range: self.at..end, spaced, in_formula: false });
        self.text.push_str(written);
        self.at = self.expression.len() - self.expression[end..].trim_start().len();
        if self.at > end {
            self.text.push(' ');
        }
    }

    fn step(&mut self) -> Result<(), Refusal> {
        let rest = &self.expression[self.at..];
        for (spellings, kind) in SIGNS {
            if let Some(spelling) = spellings.iter().find(|spelling| rest.starts_with(**spelling)) {
                self.push(kind, spelling.len(), spelling);
                return Ok(());
            }
        }
        let word = leading_name(rest);
        let kind = match word {
            "" => {
                return Err(expected(
                    if self.tokens.last().is_some_and(Token::ends_operand) {
                        "an operator"
                    } else {
                        "a number or a name"
                    },
                    rest,
                ));
            }
            "not" => Kind::Function(Function::Not),
            // Elsewhere these may be names.
            "and" | "or" | "mod" if self.tokens.last().is_some_and(Token::ends_operand) => match word {
                "and" => Kind::Function(Function::And),
                "or" => Kind::Function(Function::Or),
                _ => Kind::Operator(Operator::Remainder),
            },
            _ if self.tokens.last().is_some_and(Token::ends_operand) => {
                return Err(expected("an operator", rest));
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                let value = exact::parse(word).ok_or_else(|| expected("a number such as 12 or 0.5", rest))?;
                if let Some(ambiguous) = Literal::parse(word).as_ref().and_then(Literal::ambiguous) {
                    return Err(Refusal::template(ambiguous.to_string()));
                }
                self.sources.insert(self.tokens.len(), TokenSource::Typed(value.clone()));
                Kind::Known(Expr::from(Number::Exact(value)))
            }
            "sum" | "count" if rest[word.len()..].starts_with('(') => return self.list(word),
            _ if rest[word.len()..].starts_with('(') => {
                let own = FUNCTIONS.iter().find(|function| function.0 == word).map(|function| function.1);
                let names = FUNCTIONS.iter().map(|function| function.0).chain(OTHER_NAMES);
                Kind::Function(
                    own.or(Function::named(word))
                        .ok_or_else(|| Refusal::template(unknown("function", word, names)))?,
                )
            }
            _ => return self.name(word),
        };
        self.push(kind, word.len(), word);
        Ok(())
    }

    /// Its value, and how it is written in the expression's name.
    fn number(&mut self, operand: Operand) -> Option<(Expr, String)> {
        let (expr, written) = match operand {
            Operand::List(_) => return None,
            Operand::Variable => (Expr::symbol(VARIABLE), VARIABLE.into()),
            Operand::Typed(value) => (Expr::from(Number::Exact(value.clone())), exact::plain(&value)),
            Operand::Fact(fact) => {
                self.facts.push(fact.clone());
                let number = Expr::from(fact.as_number());
                (
                    if fact.is_flag { number.compare(Relation::Equal, Expr::whole(1)) } else { number },
                    fact.name.clone(),
                )
            }
        };
        Some((expr, if written.chars().all(is_name_part) { written } else { format!("({written})") }))
    }

    /// Reads a name. A site's own `e` or `pi` is taken before the constant.
    fn name(&mut self, name: &str) -> Result<(), Refusal> {
        let (expr, written) = match ((self.resolve)(name), name) {
            (Ok(operand), _) => {
                let is_list = || {
                    Refusal::template(format!(
                        "`{name}` is not a number; a list goes in `sum({name})` or `count({name})`, \
                         and its first item is `{name}.0`"
                    ))
                };
                let source = match &operand {
                    Operand::Fact(fact) => TokenSource::Fact(fact.clone()),
                    Operand::Typed(value) => TokenSource::Typed(value.clone()),
                    Operand::Variable => TokenSource::Other(name.into()),
                    Operand::List(_) => return Err(is_list()),
                };
                self.sources.insert(self.tokens.len(), source);
                self.number(operand).ok_or_else(is_list)?
            }
            (Err(_), "pi" | "π" | "e") => {
                self.has_computed = true;
                self.sources.insert(self.tokens.len(), TokenSource::Other(name.replace("pi", "π")));
                (Expr::from(Number::Real(if name == "e" { Real::e() } else { Real::pi() })), name.into())
            }
            (Err(refusal), _) => return Err(refusal),
        };
        self.push(Kind::Known(expr), name.len(), &written);
        Ok(())
    }

    /// Reads `sum(NAME)` or `count(NAME)`.
    fn list(&mut self, function: &str) -> Result<(), Refusal> {
        let call = self.expression[self.at..].split_inclusive(')').next().unwrap_or_default();
        let name = call[function.len() + 1..].trim_end_matches(')').trim();
        let needs_list =
            || Refusal::template(format!("`{function}` takes the name of a list, as in `{function}(lista)`"));
        if !call.ends_with(')')
            || name.is_empty()
            || leading_name(name) != name
            || name.starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(needs_list());
        }
        let Operand::List(items) = (self.resolve)(name)? else { return Err(needs_list()) };
        let count = items.len();
        let (terms, names): (Vec<Expr>, Vec<String>) =
            items.into_iter().filter_map(|item| self.number(item?)).unzip();
        if function == "sum" && terms.len() < count {
            return Err(Refusal::template(format!("`{name}` holds something that is not a number")));
        }
        // The name of a fact must tell it from any other, and a variable's does not.
        let members = match names.first().and_then(|first| first.strip_suffix(".0")) {
            Some(stem)
                if (0..count).map(|index| format!("{stem}.{index}")).eq(names.iter().cloned())
                    && self.is_whole_list(stem, count) =>
            {
                stem.into()
            }
            _ if names.len() == count && count <= MAX_NAMED => names.join(", "),
            _ => format!("{name} #{}", &blake3::hash(format!("{count} {names:?}").as_bytes()).to_hex()[..8]),
        };
        let value = if function == "sum" {
            Expr::fold(Fold::Sum, [vec![Expr::whole(0)], terms].concat())
        } else {
            Expr::from(Number::Exact(whole(count)))
        };
        self.has_computed = true;
        let said = if function == "sum" { "la suma de una lista" } else { "la longitud de una lista" };
        self.sources.insert(self.tokens.len(), TokenSource::Other(said.into()));
        self.push(Kind::Known(value), call.len(), &format!("{function}({members})"));
        Ok(())
    }

    fn is_whole_list(&self, name: &str, count: usize) -> bool {
        matches!((self.resolve)(name), Ok(Operand::List(items)) if items.len() == count)
    }
}
