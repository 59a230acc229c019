//! An expression's value, from those of its parts and from the names that are known.

use std::rc::Rc;

use super::value::{Definition, Value};
use super::{Construction, functions, operators};
use crate::diagnostic::{suggestion, unknown};
use crate::facts::node::Node;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::problem::{Outcome, Problem};
use crate::figures::scene::program::Operation;
use crate::figures::scene::program::Source;
use crate::figures::scene::program::numerical::Formula;
use crate::figures::scene::program::term::Term;
use crate::figures::scene::syntax::{Expr, ExprKind, Span, Word, is_among};
use crate::maths::number::exact::Operator;

/// How deep expressions may go, counting those of the functions that they call.
const MAX_DEPTH: usize = 200;

/// The variable of a graph.
pub const X: &str = "x";

impl<'p> Construction<'p> {
    pub fn quote(&self, span: &Span) -> String {
        format!("`{}`", &self.text[span.clone()])
    }

    pub fn misfit(&self, expr: &Expr, found: &Value, wanted: &str) -> Problem {
        Problem::new(
            &expr.span,
            format!("{} is {}, and {wanted} is needed here", self.quote(&expr.span), found.sort()),
        )
    }

    pub fn defined(&self, name: &str) -> Option<&Value<'p>> {
        let local = self.locals.iter().rfind(|local| local.0 == name).map(|local| &local.1);
        local.or_else(|| self.names.get(name))
    }

    /// Reads something with one more name, which hides any other of its spelling.
    pub fn with_local<T>(&mut self, name: &str, value: Value<'p>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.locals.push((name.into(), value));
        let result = read(self);
        self.locals.pop();
        result
    }

    pub fn value(&mut self, expr: &Expr) -> Outcome<Value<'p>> {
        self.program.spend(1);
        if self.depth >= MAX_DEPTH {
            return Err(Problem::new(
                &expr.span,
                format!("functions call each other too deeply; the limit is {MAX_DEPTH} levels"),
            ));
        } else if self.program.is_full() {
            return Err(Problem::already_reported());
        }
        self.depth += 1;
        let value = self.value_of_kind(expr);
        self.depth -= 1;
        if let Ok(Value::Failed) = value { Err(Problem::already_reported()) } else { value }
    }

    /// Where x has a meaning, a function stands for its value there, as in `graph(f - g)`.
    fn operand(&mut self, expr: &Expr) -> Outcome<Value<'p>> {
        let value = self.value(expr)?;
        match self.locals.iter().rfind(|local| local.0 == X) {
            Some((_, x)) if matches!(value, Value::Defined(_) | Value::Formula(_)) => {
                self.called(&value, vec![x.clone()], &expr.span)
            }
            _ => Ok(value),
        }
    }

    pub fn number(&mut self, expr: &Expr) -> Outcome<Term<'p>> {
        let value = self.operand(expr)?;
        value.number().ok_or_else(|| self.misfit(expr, &value, "a number"))
    }

    fn truth(&mut self, expr: &Expr) -> Outcome<Term<'p>> {
        let value = self.value(expr)?;
        value.truth().ok_or_else(|| self.misfit(expr, &value, "a condition"))
    }

    fn joined(&mut self, parts: &[Expr], join: fn(Term<'p>, Term<'p>) -> Term<'p>) -> Outcome<Value<'p>> {
        let mut joined = self.truth(&parts[0])?;
        for part in &parts[1..] {
            joined = join(joined, self.truth(part)?);
        }
        Ok(Value::condition(joined))
    }

    fn value_of_kind(&mut self, expr: &Expr) -> Outcome<Value<'p>> {
        let program = self.program;
        Ok(match &expr.kind {
            ExprKind::Number(value) => program.known(value.clone().into(), Source::Typed).into(),
            ExprKind::Text(text) => Value::Text(Word { text: text.clone(), span: expr.span.clone() }),
            ExprKind::Name(name) => self.named(name, &expr.span)?,
            ExprKind::List(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Outcome<_>>()?)
            }
            ExprKind::Pair(pair) => Point { x: self.number(&pair[0])?, y: self.number(&pair[1])? }.into(),
            ExprKind::Member { owner, name } => self.member(expr, owner, name)?,
            ExprKind::Call { callee, arguments, named } => {
                let builtin = callee.name().filter(|name| !self.is_callable(name) && !name.ends_with('\''));
                if let Some(name) = builtin {
                    return self.builtin(
                        &Word { text: name.into(), span: callee.span.clone() },
                        arguments,
                        named,
                        &expr.span,
                    );
                } else if let Some(first) = named.first() {
                    return Err(Problem::new(&first.name.span, "this function takes no named argument"));
                }
                let function = self.value(callee)?;
                let values = arguments.iter().map(|argument| self.value(argument)).collect::<Outcome<_>>()?;
                self.called(&function, values, &callee.span)?
            }
            ExprKind::Negative(inner) => match self.operand(inner)? {
                Value::Number(measure) if !measure.is_angle => (-measure.term).into(),
                value => operators::apply(Operator::Multiply, &value, &program.whole(-1).into())
                    .ok_or_else(|| self.misfit(inner, &value, "a number, a point or a vector"))?,
            },
            ExprKind::Factorial(inner) => self.number(inner)?.through(Operation::Factorial).into(),
            ExprKind::Degrees(inner) => Value::angle(self.number(inner)? * (program.pi() / 180)),
            ExprKind::Arithmetic { first, rest } => {
                let mut left = self.operand(first)?;
                for (operator, part) in rest {
                    let right = self.operand(part)?;
                    left = operators::apply(*operator, &left, &right).ok_or_else(|| {
                        let span = expr.span.start..part.span.end;
                        Problem::new(
                            &span,
                            format!("this operation does not take {} and {}", left.sort(), right.sort()),
                        )
                    })?;
                }
                left
            }
            ExprKind::Comparison { first, rest } => {
                let (mut left, mut links) = (self.operand(first)?, Vec::new());
                for (relation, part) in rest {
                    let right = self.operand(part)?;
                    links.push(operators::compare(*relation, &left, &right).ok_or_else(|| {
                        Problem::new(
                            &expr.span,
                            format!("{} and {} cannot be compared in this way", left.sort(), right.sort()),
                        )
                    })?);
                    left = right;
                }
                match links[..] {
                    [only] => Value::Condition(only),
                    _ => Value::condition(
                        links[1..].iter().fold(links[0].term, |all, link| all.and(link.term)),
                    ),
                }
            }
            ExprKind::Not(inner) => Value::condition(self.truth(inner)?.negation()),
            ExprKind::All(parts) => self.joined(parts, Term::and)?,
            ExprKind::Any(parts) => self.joined(parts, Term::or)?,
        })
    }

    /// A name such as `area` may be given to a number, and the function is still there.
    fn is_callable(&self, name: &str) -> bool {
        self.defined(name).is_some_and(|value| {
            matches!(value, Value::Defined(_) | Value::Formula(_)) || !functions::is_known(name)
        })
    }

    pub fn called(
        &mut self,
        function: &Value<'p>,
        arguments: Vec<Value<'p>>,
        span: &Span,
    ) -> Outcome<Value<'p>> {
        let definition: Rc<Definition> = match (function, function.formula(), &arguments[..]) {
            (Value::Defined(definition), ..) => definition.clone(),
            (_, Some(formula), [Value::Number(argument)]) => return Ok(formula.at(argument.term).into()),
            (_, Some(_), _) => {
                return Err(Problem::new(span, format!("{} takes one number", self.quote(span))));
            }
            _ => {
                let problem = Problem::new(
                    span,
                    format!("{} is {}, not a function", self.quote(span), function.sort()),
                );
                return Err(problem.hint("a product needs its sign, as in `a*(x + 1)`"));
            }
        };
        if arguments.len() != definition.parameters.len() {
            let names =
                Vec::from_iter(definition.parameters.iter().map(|name| name.text.as_str())).join(", ");
            return Err(Problem::new(
                span,
                format!("{} takes ({names}), and is given {}", self.quote(span), arguments.len()),
            ));
        }
        let names = definition.parameters.iter().map(|name| name.text.clone());
        let outer = std::mem::replace(&mut self.locals, names.zip(arguments).collect());
        let value = self.operand(&definition.body);
        self.locals = outer;
        value
    }

    /// Reads an expression in x, or the name of a function, as a formula. A shape is left as it is.
    pub fn in_x(&mut self, expr: &Expr) -> Outcome<Value<'p>> {
        if let Ok(shape @ Value::Shape(_)) = self.value(expr) {
            return Ok(shape);
        }
        let variable = self.program.variable();
        let value = self.with_local(X, variable.into(), |own| own.operand(expr))?;
        Ok(value.number().map_or(value, |body| Value::Formula(Formula { variable, body })))
    }

    fn named(&mut self, name: &str, span: &Span) -> Outcome<Value<'p>> {
        if let Some(value) = self.defined(name) {
            return Ok(value.clone());
        }
        if let Some(stem) = name.strip_suffix('\'').filter(|stem| {
            self.defined(stem.trim_end_matches('\''))
                .is_some_and(|value| matches!(value, Value::Defined(_)) || value.formula().is_some())
        }) {
            let function = self.in_x(&Expr { kind: ExprKind::Name(stem.into()), span: span.clone() })?;
            let derivative = function.formula().and_then(Formula::derivative);
            return derivative
                .map(Value::Formula)
                .ok_or_else(|| Problem::new(span, functions::NO_DERIVATIVE));
        }
        if let Some(fact) = self.fact(&[name], span)? {
            return Ok(fact);
        }
        let program = self.program;
        match name {
            "pi" | "π" => Ok(program.pi().into()),
            "e" => Ok(program.whole(1).exp().into()),
            _ if is_among(name, "true verdadero cierto si") => Ok(Value::condition(program.whole(1))),
            _ if is_among(name, "false falso no") => Ok(Value::condition(program.whole(0))),
            _ if functions::is_of_one_number(name) => {
                let (variable, word) = (program.variable(), Word { text: name.into(), span: span.clone() });
                let argument = [Expr { kind: ExprKind::Name(X.into()), span: span.clone() }];
                let body =
                    self.with_local(X, variable.into(), |own| own.builtin(&word, &argument, &[], span))?;
                Ok(body.number().map_or(body, |body| Value::Formula(Formula { variable, body })))
            }
            _ => Err(self.unknown_name(name, span)),
        }
    }

    fn unknown_name(&self, name: &str, span: &Span) -> Problem {
        if self.all_names.iter().any(|known| known == name) {
            return Problem::new(
                span,
                format!("`{name}` is used before its definition; a line sees only those above it"),
            );
        }
        let known = Vec::from_iter(self.names.keys().chain(self.locals.iter().map(|local| &local.0)));
        let problem = Problem::new(span, unknown("name", name, &known));
        if name == X {
            problem.hint("x has a meaning only inside `graph(…)` and its kin, or in a function: `f(x) = …`")
        } else if name.chars().all(|letter| known.iter().any(|known| **known == letter.to_string())) {
            problem.hint("a segment is `segment(A, B)`, its length `distance(A, B)`, and a product `a*b`")
        } else if suggestion(name, &known).is_none() {
            problem.hint(
                "a scene sees its own names and facts, such as `given.radio`, and not a template's variables",
            )
        } else {
            problem
        }
    }

    /// Gives `None` if no fact starts with the path's first name.
    fn fact(&self, path: &[&str], span: &Span) -> Outcome<Option<Value<'p>>> {
        let Some(found) = (self.facts)(path) else { return Ok(None) };
        let node = found.map_err(|refusal| Problem::of(span, refusal))?;
        let no_number =
            || Problem::new(span, format!("{} is not a number or a list of numbers", self.quote(span)));
        self.of_node(&node).map(Some).ok_or_else(no_number)
    }

    fn of_node(&self, node: &Node) -> Option<Value<'p>> {
        match node {
            Node::Fact(fact) => {
                let term = self.program.known(fact.as_number().into(), Source::Fact(fact.clone()));
                Some(if fact.is_flag { Value::condition(term) } else { term.into() })
            }
            Node::List(items) => {
                Some(Value::List(items.iter().map(|item| self.of_node(item)).collect::<Option<_>>()?))
            }
            Node::Column(_) => self.of_node(&Node::List(node.facts().into_iter().map(Node::Fact).collect())),
            Node::Failed => Some(Value::Failed),
            _ => None,
        }
    }

    fn member(&mut self, whole: &Expr, owner: &Expr, name: &Word) -> Outcome<Value<'p>> {
        let (mut path, mut root) = (Vec::new(), whole);
        while let ExprKind::Member { owner, name } = &root.kind {
            path.insert(0, name.text.as_str());
            root = owner;
        }
        if let Some(first) = root.name().filter(|first| self.defined(first).is_none()) {
            path.insert(0, first);
            return self.fact(&path, &whole.span)?.ok_or_else(|| self.unknown_name(first, &root.span));
        }
        let value = self.value(owner)?;
        if let (Value::List(items), Ok(index)) = (&value, name.text.parse::<usize>()) {
            let too_far =
                || Problem::new(&name.span, format!("this is a list of {}, counted from 0", items.len()));
            return items.get(index).cloned().ok_or_else(too_far);
        }
        let members = value.members();
        match members.iter().find(|member| is_among(&name.text, member.0)) {
            Some(member) => Ok(member.1.clone()),
            None => {
                let known = members.iter().flat_map(|member| member.0.split(' '));
                Err(Problem::new(
                    &name.span,
                    unknown(&format!("member of {}", value.sort()), &name.text, known),
                ))
            }
        }
    }
}
