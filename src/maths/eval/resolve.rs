//! Rewrites a tree without the author's own names or derivatives, so that it can be evaluated.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::derivative::derivative;
use super::implied;
use super::numeric::sampling::variables;
use super::substitute::{substitute, within_limits};
use super::{CONSTANTS, Conventions, Evaluator};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{ArithmeticError, Computed};
use crate::maths::syntax::function::Function;
use crate::maths::syntax::tree::{Approach, Expr, ExprKind};

const UNKNOWN: ArithmeticError = ArithmeticError::Unknown;
/// How deep the rewriting may recurse, definitions inside definitions included.
const MAX_DEPTH: usize = 100;
/// How many terms of a recurrence are worked out, and how many derivatives are taken in a row.
const MAX_TERMS: i64 = 2_000;
const MAX_ORDER: i64 = 12;
const NODE_STEPS: u64 = 300;
/// The likeliest variables of a derivative or an evaluation that names none.
const USUAL_VARIABLES: [&str; 2] = ["x", "t"];
pub const PRIME: char = '′';

/// The usual names of the set that holds all others.
const UNIVERSES: [&str; 3] = ["Ω", "U", "E"];

/// What a definition says that a name is. A sequence is a function whose name ends in `_`.
#[derive(Clone, Debug)]
pub enum Meaning {
    Value(Expr),
    Function(Lambda),
    /// The term at `index + shift` in terms of earlier ones, as in `a_{n+1} = 2a_n`.
    Recurrence {
        index: String,
        shift: i64,
        body: Expr,
    },
    /// The name has been given a meaning that cannot be read, or several.
    Unknown,
}

impl Meaning {
    pub fn value(&self) -> Option<&Expr> {
        if let Meaning::Value(value) = self { Some(value) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Lambda {
    pub parameters: Vec<String>,
    pub body: Expr,
}

pub struct Resolver<'a> {
    meaning_of: &'a dyn Fn(&str) -> Option<&'a Meaning>,
    budget: &'a Budget,
    /// Whether letters are replaced by their values. Functions always are.
    uses_values: bool,
    /// The variables of the integrals nearby, one of which an evaluation bracket is likely to have.
    integration_variables: &'a [&'a str],
    /// The names that binders and parameters hide, and the definitions that are being expanded.
    hidden: Vec<String>,
    /// The terms of the recurrence that is being worked out.
    terms: Option<(String, BTreeMap<i64, Expr>)>,
    depth: usize,
    /// Whether a function that the page has not defined is left as it is, and is no error.
    pub keeps_unknown_functions: bool,
    /// The names whose definitions were used.
    pub used: Vec<String>,
    /// Whether the result rests on a reading that may not be the author's, and so can confirm but not refute.
    pub has_guessed: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(
        meaning_of: &'a dyn Fn(&str) -> Option<&'a Meaning>,
        uses_values: bool,
        integration_variables: &'a [&'a str],
        budget: &'a Budget,
    ) -> Resolver<'a> {
        let (hidden, used) = (Vec::new(), Vec::new());
        Resolver {
            meaning_of,
            budget,
            uses_values,
            integration_variables,
            hidden,
            terms: None,
            depth: 0,
            keeps_unknown_functions: false,
            used,
            has_guessed: false,
        }
    }

    fn meaning(&self, name: &str) -> Option<&'a Meaning> {
        if self.hidden.iter().any(|hidden| hidden == name) { None } else { (self.meaning_of)(name) }
    }

    fn value_of(&self, name: &str) -> Option<&'a Expr> {
        self.meaning(name)?.value()
    }

    fn is_undefined(&self, callee: &Expr) -> bool {
        callee.name().is_some_and(|name| (self.meaning_of)(name.trim_end_matches(PRIME)).is_none())
    }

    /// Resolves a tree in which some names keep no meaning from outside.
    pub fn hiding(&mut self, names: &[&str], expr: &Expr) -> Computed<Expr> {
        let outer = self.hidden.len();
        self.hidden.extend(names.iter().map(|name| name.to_string()));
        let resolved = self.resolve(expr);
        self.hidden.truncate(outer);
        resolved
    }

    /// Resolves the body of a definition.
    fn expand(&mut self, name: &str, parameters: &[String], body: &Expr) -> Computed<Expr> {
        if !self.used.iter().any(|used| used == name) {
            self.used.push(name.into());
        }
        let names = Vec::from_iter(parameters.iter().map(String::as_str).chain([name]));
        within_limits(self.hiding(&names, body)?, self.budget)
    }

    fn whole_number(&self, expr: &Expr) -> Option<i64> {
        let value = Evaluator::new(self.budget, Conventions::default(), &[]).value(expr).ok()?;
        value.number().ok()?.integer().ok()?.to_i64()
    }

    /// The one variable that is meant among some.
    fn likeliest_variable(&self, candidates: &[&str]) -> Computed<String> {
        let among =
            |usual: &[&str]| Vec::from_iter(candidates.iter().copied().filter(|name| usual.contains(name)));
        let lists = [candidates.to_vec(), among(self.integration_variables), among(&USUAL_VARIABLES)];
        lists.into_iter().find(|list| list.len() == 1).map(|list| list[0].into()).ok_or(UNKNOWN)
    }

    fn differentiate(&self, function: Lambda, variable: &str) -> Computed<Lambda> {
        if !function.parameters.iter().any(|parameter| parameter == variable) {
            return Err(UNKNOWN);
        }
        Ok(Lambda { body: derivative(&function.body, variable, self.budget)?, ..function })
    }

    fn primed(&self, mut function: Lambda, order: i64) -> Computed<Lambda> {
        let ([variable], 0..=MAX_ORDER) = (&function.parameters.clone()[..], order) else {
            return Err(UNKNOWN);
        };
        for _ in 0..order {
            function = self.differentiate(function, variable)?;
        }
        Ok(function)
    }

    /// An expression such as the right side of `y = x² + a`, as a function of its likeliest variable.
    fn as_function(&self, body: Expr) -> Computed<Lambda> {
        let variable = self.likeliest_variable(&Vec::from_iter(variables(&body)))?;
        Ok(Lambda { parameters: vec![variable], body })
    }

    /// The function of a name: a defined one, its derivative `f′`, or its partial derivative `f_xy`.
    fn function_named(&mut self, name: &str) -> Computed<Lambda> {
        match (self.meaning(name), name.split_once('_')) {
            (Some(Meaning::Function(Lambda { parameters, body })), _) => {
                // After `D(x) = ln x` and `x(t) = 2 + t`, `D′(t)` is said of the composition.
                self.has_guessed |= parameters
                    .iter()
                    .any(|parameter| matches!(self.meaning(parameter), Some(Meaning::Function(_))));
                Ok(Lambda { body: self.expand(name, parameters, body)?, parameters: parameters.clone() })
            }
            (Some(Meaning::Value(body)), _) => {
                let body = self.expand(name, &USUAL_VARIABLES.map(String::from), body)?;
                self.as_function(body)
            }
            (Some(_), _) => Err(UNKNOWN),
            (None, Some((stem, letters)))
                if letters.starts_with(char::is_alphabetic)
                    && !stem.is_empty()
                    && self.function_named(stem).is_ok() =>
            {
                let mut function = self.function_named(stem)?;
                for letter in letters.trim_end_matches(PRIME).chars() {
                    function = self.differentiate(function, &letter.to_string())?;
                }
                Ok(function)
            }
            (None, _) if let Some(lower) = name.strip_suffix(PRIME) => {
                let function = self.function_named(lower)?;
                self.primed(function, 1)
            }
            (None, _) => {
                let known = [("Γ", Function::Gamma), ("Φ", Function::Normal)]
                    .into_iter()
                    .find(|known| known.0 == name);
                Ok(Lambda {
                    parameters: vec!["x".into()],
                    body: Expr::call(known.ok_or(UNKNOWN)?.1, [Expr::symbol("x")]),
                })
            }
        }
    }

    fn function(&mut self, callee: &Expr) -> Computed<Lambda> {
        match &callee.kind {
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => self.function_named(name),
            ExprKind::Prime { operand, order } => {
                let (function, order) = (self.function(operand)?, self.resolve(order)?);
                self.primed(function, self.whole_number(&order).ok_or(UNKNOWN)?)
            }
            ExprKind::Derivative { variable, body, .. } => {
                let function = match body.name().map(|name| (name, self.meaning(name))) {
                    // After `z = x²y`, z is a function of all its letters.
                    Some((name, Some(Meaning::Value(value)))) => {
                        let body = self.expand(name, std::slice::from_ref(variable), value)?;
                        Lambda { parameters: variables(&body).into_iter().map(Into::into).collect(), body }
                    }
                    _ => self.function(body)?,
                };
                self.differentiate(function, variable)
            }
            ExprKind::Gradient { operand } => {
                let Lambda { parameters, body } = self.function(operand)?;
                let cells = parameters.iter().map(|variable| derivative(&body, variable, self.budget));
                let body =
                    ExprKind::Matrix { columns: parameters.len(), cells: cells.collect::<Computed<_>>()? }
                        .into();
                Ok(Lambda { parameters, body })
            }
            ExprKind::Compose { outer, inner } => {
                let (outer, Lambda { parameters, body }) = (self.function(outer)?, self.function(inner)?);
                Ok(Lambda { parameters, body: self.call(&outer, &[body])? })
            }
            _ => Err(UNKNOWN),
        }
    }

    fn call(&self, function: &Lambda, arguments: &[Expr]) -> Computed<Expr> {
        let arguments = match arguments {
            [Expr { kind: ExprKind::Matrix { cells, .. }, .. }] if function.parameters.len() > 1 => cells,
            _ => arguments,
        };
        if arguments.len() != function.parameters.len() {
            return Err(UNKNOWN);
        }
        let values = Vec::from_iter(function.parameters.iter().map(String::as_str).zip(arguments));
        substitute(&function.body, &values, self.budget)
    }

    /// A function that is written without arguments, such as `df/dx`, is taken at its own parameters.
    fn at_own_parameters(&mut self, callee: &Expr) -> Computed<Expr> {
        let function = self.function(callee)?;
        let arguments = function.parameters.iter().map(|name| self.resolve(&Expr::symbol(name)));
        let arguments = arguments.collect::<Computed<Vec<_>>>()?;
        // A bare `F_xx` is often meant at a point, or of an implicit function.
        self.has_guessed |= function.parameters.len() > 1 && variables(&function.body).is_empty();
        self.call(&function, &arguments)
    }

    fn first_term(&mut self, sequence: &str, place: i64) -> Option<Computed<Expr>> {
        let name = format!("{sequence}{place}");
        let Some(Meaning::Value(value)) = self.meaning(&name) else { return None };
        Some(self.expand(&name, &[], value))
    }

    /// Works a recurrence out from its first terms, up to the one at `last`.
    fn unroll(
        &mut self,
        sequence: &str,
        last: i64,
        (index, shift, body): (&str, i64, &Expr),
    ) -> Computed<Expr> {
        self.used.push(sequence.into());
        self.terms = Some((sequence.into(), BTreeMap::new()));
        let mut is_computing = false;
        for place in 0..=last {
            let term = substitute(body, &[(index, &Expr::whole(place - shift))], self.budget)
                .and_then(|term| self.resolve(&term));
            // A term that the page gives is taken only while the recurrence cannot give it.
            let term = match term {
                Ok(term) if self.terms.as_ref().is_some_and(|terms| !terms.1.is_empty()) => {
                    is_computing = true;
                    term
                }
                Err(error) if is_computing || error == ArithmeticError::TooCostly => return Err(error),
                _ if let Some(given) = self.first_term(sequence, place) => given?,
                _ => continue,
            };
            let value = Evaluator::new(self.budget, Conventions::default(), &CONSTANTS[..2]).value(&term);
            let term = value
                .and_then(|value| value.number().cloned())
                .map_or_else(|_| within_limits(term, self.budget), |number| Ok(number.into()))?;
            self.terms.as_mut().map(|terms| terms.1.insert(place, term));
        }
        self.terms.as_mut().and_then(|terms| terms.1.remove(&last)).ok_or(UNKNOWN)
    }

    fn term(&mut self, sequence: &str, index: Expr) -> Computed<Expr> {
        let place = self.whole_number(&index);
        if let Some((_, terms)) = self.terms.as_ref().filter(|terms| terms.0 == sequence) {
            return place.and_then(|place| terms.get(&place)).cloned().ok_or(UNKNOWN);
        }
        match (self.meaning(sequence), place) {
            (Some(Meaning::Recurrence { index, shift, body }), Some(place @ 0..=MAX_TERMS))
                if self.terms.is_none() =>
            {
                let term = self.unroll(sequence, place, (index, *shift, body));
                self.terms = None;
                term
            }
            (None, Some(place)) => self.first_term(sequence, place).unwrap_or(Err(UNKNOWN)),
            _ => {
                let function = self.function_named(sequence)?;
                self.call(&function, &[index])
            }
        }
    }

    fn symbol(&mut self, symbol: &Expr, name: &str) -> Computed<Expr> {
        match (self.meaning(name), &symbol.kind) {
            (_, ExprKind::Indexed { stem, index, .. })
                if self.meaning(&format!("{stem}_")).is_some()
                    && !self.hidden.iter().any(|hidden| hidden == name) =>
            {
                let index = self.resolve(index)?;
                self.term(&format!("{stem}_"), index)
            }
            (Some(Meaning::Value(value)), _) if self.uses_values => self.expand(name, &[], value),
            (Some(Meaning::Function(_)), _) if !name.contains([PRIME, '_']) => Err(UNKNOWN),
            (None | Some(Meaning::Function(_)), _) if name.contains([PRIME, '_']) => {
                let used = self.used.len();
                self.at_own_parameters(symbol).or_else(|_| {
                    self.used.truncate(used);
                    Ok(symbol.clone())
                })
            }
            (None, _)
                if self.uses_values
                    && let Some(implied) = implied::value(name, &|other| self.value_of(other)) =>
            {
                self.resolve(&implied)
            }
            _ => Ok(symbol.clone()),
        }
    }

    /// Resolves what is to be differentiated or integrated. A letter such as u, after `u = x²`, must not pass for a constant.
    fn in_terms_of(&mut self, variable: &str, body: &Expr) -> Computed<Expr> {
        let resolved = self.hiding(&[variable], body)?;
        let depends = |name: &str| matches!(self.meaning(name), Some(Meaning::Value(value)) if value.depends_on(variable));
        self.has_guessed |= resolved.symbols().into_iter().any(|name| name != variable && depends(name));
        Ok(resolved)
    }

    fn derivative(&mut self, whole: &Expr, variable: &str, is_partial: bool, body: &Expr) -> Computed<Expr> {
        let mut innermost = body;
        while let ExprKind::Derivative { body, .. } = &innermost.kind {
            innermost = body;
        }
        match &innermost.kind {
            _ if innermost.name().is_some_and(|name| name != variable) => {
                return self.at_own_parameters(whole);
            }
            // In `∂f(1, 2)/∂x` the derivative is taken first.
            ExprKind::Apply { callee, arguments }
                if std::ptr::eq(innermost, body)
                    && !arguments.iter().any(|argument| argument.depends_on(variable)) =>
            {
                let callee =
                    ExprKind::Derivative { variable: variable.into(), is_partial, body: callee.clone() };
                return self.resolve(&Expr::from(callee).apply(arguments.clone()));
            }
            _ => {}
        }
        let body = self.in_terms_of(variable, body)?;
        // In a total derivative, another letter may be an implicit function of the variable.
        let may_be_function = |name: &str| {
            name != variable && (["y", "z", "u", "v"].contains(&name) || variable == "t" && name == "x")
        };
        self.has_guessed |= !is_partial
            && (variables(&body).into_iter().any(may_be_function)
                || !body.depends_on(variable) && !variables(&body).is_empty());
        let (derived, point) =
            (derivative(&body, variable, self.budget)?, self.resolve(&Expr::symbol(variable))?);
        substitute(&derived, &[(variable, &point)], self.budget)
    }

    fn evaluation(
        &mut self,
        body: &Expr,
        variable: Option<&str>,
        from: Option<&Expr>,
        to: &Expr,
    ) -> Computed<Expr> {
        let variable = match variable {
            Some(variable) => variable.into(),
            None => {
                let uses_values = std::mem::take(&mut self.uses_values);
                let plain = self.resolve(body);
                self.uses_values = uses_values;
                let plain = plain?;
                let all = Vec::from_iter(variables(&plain));
                let is_taken = |name: &&str| {
                    self.hidden.iter().any(|hidden| hidden == name)
                        || from.into_iter().chain([to]).any(|bound| bound.depends_on(name))
                };
                let free = Vec::from_iter(all.iter().copied().filter(|name| !is_taken(name)));
                self.has_guessed |= free.is_empty();
                self.likeliest_variable(if free.is_empty() { &all } else { &free })?
            }
        };
        let body = self.in_terms_of(&variable, body)?;
        let mut at = |bound: &Expr| match self.resolve(bound)? {
            bound if bound.unsigned().kind == ExprKind::Infinity => {
                Ok(body.clone().limit(&variable, bound, Approach::Both))
            }
            bound => substitute(&body, &[(&variable, &bound)], self.budget),
        };
        match from {
            Some(from) => Ok(at(to)?.minus(at(from)?)),
            None => at(to),
        }
    }

    /// After `u = x²`, an integral in u is followed back to one in x.
    fn indefinite_integral(&mut self, variable: &str, body: &Expr) -> Computed<Expr> {
        let (mut variable, mut body) = (variable.to_owned(), self.in_terms_of(variable, body)?);
        let substitution = self.resolve(&Expr::symbol(&variable))?;
        if let [new] = Vec::from_iter(variables(&substitution))[..]
            && new != variable
        {
            self.has_guessed = true;
            body = substitute(&body, &[(&variable, &substitution)], self.budget)?.times(derivative(
                &substitution,
                new,
                self.budget,
            )?);
            variable = new.into();
        }
        Ok(ExprKind::Integral { variable, bounds: None, body: body.into() }.into())
    }

    fn rewrite(&mut self, expr: &Expr) -> Computed<Expr> {
        match &expr.kind {
            ExprKind::Symbol(name) | ExprKind::Indexed { name, .. } => self.symbol(expr, name),
            ExprKind::Apply { callee, arguments } => {
                let mut arguments =
                    arguments.iter().map(|argument| self.resolve(argument)).collect::<Computed<Vec<_>>>()?;
                if let Some(sequence) = callee.name().filter(|name| name.ends_with('_')) {
                    return self.term(sequence, arguments.remove(0));
                }
                match self.function(callee) {
                    Err(UNKNOWN) if self.keeps_unknown_functions && self.is_undefined(callee) => {
                        Ok(callee.as_ref().clone().apply(arguments))
                    }
                    function => self.call(&function?, &arguments),
                }
            }
            ExprKind::Derivative { variable, is_partial, body } => {
                self.derivative(expr, variable, *is_partial, body)
            }
            ExprKind::Prime { operand, order } => {
                let body = self.hiding(&USUAL_VARIABLES, operand)?;
                let function = if variables(&body).is_empty() {
                    Lambda { parameters: vec!["x".into()], body }
                } else {
                    self.as_function(body)?
                };
                // `(uv)′` and `(y²)′` are said of functions.
                self.has_guessed |=
                    variables(&function.body).iter().any(|name| ["y", "u", "v", "f", "g"].contains(name));
                Ok(self.primed(function, self.whole_number(order).ok_or(UNKNOWN)?)?.body)
            }
            ExprKind::Gradient { .. } => self.at_own_parameters(expr),
            ExprKind::Compose { .. } => Err(UNKNOWN),
            ExprKind::Call { function: Function::Complement, arguments }
                if let Some(universe) = UNIVERSES.into_iter().find(|name| self.value_of(name).is_some()) =>
            {
                self.resolve(&Expr::call(
                    Function::Difference,
                    [Expr::symbol(universe), arguments[0].clone()],
                ))
            }
            ExprKind::Evaluation { body, variable, from, to } => {
                self.evaluation(body, variable.as_deref(), from.as_deref(), to)
            }
            ExprKind::Integral { variable, bounds: None, body } => self.indefinite_integral(variable, body),
            _ => {
                let (mut resolved, mut children) = (expr.clone(), expr.children().into_iter());
                resolved.try_change_children(|child| {
                    *child = match (children.next(), expr.binding()) {
                        (Some(written), Some((variable, body))) if std::ptr::eq(written, body) => {
                            self.in_terms_of(variable, body)?
                        }
                        _ => self.resolve(child)?,
                    };
                    Ok(())
                })?;
                Ok(resolved)
            }
        }
    }

    pub fn resolve(&mut self, expr: &Expr) -> Computed<Expr> {
        self.budget.spend(NODE_STEPS)?;
        if self.depth == MAX_DEPTH {
            return Err(ArithmeticError::TooCostly);
        }
        self.depth += 1;
        let resolved = self.rewrite(expr);
        self.depth -= 1;
        resolved
    }
}
