//! The functions that a scene knows, each by its English and its Spanish names.

mod analysis;
mod arithmetic;
mod crossings;
mod measures;
mod shapes;

pub use analysis::NO_DERIVATIVE;

use super::value::Value;
use super::{Construction, accept_only, movers, setting};
use crate::diagnostic::{suggestion, unknown};
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::problem::{Outcome, Problem};
use crate::figures::scene::program::term::Term;
use crate::figures::scene::syntax::{Expr, Setting, Span, Word, is_among};
use crate::maths::syntax::function::Function as Named;

/// What these make looks right only if both axes have one scale.
const KEEP_RIGHT_ANGLES: [&str; 6] =
    ["rotate", "reflect", "foot", "perpendicular_through", "perpendicular_bisector", "angle_bisector"];

/// Why a function gives nothing.
pub enum Misuse {
    /// Its arguments are of the wrong sorts.
    Sorts,
    Other(&'static str),
}

pub type Answer<'p> = Result<Value<'p>, Misuse>;

/// Lets `?` report an argument of the wrong sort.
trait Needed<T> {
    fn needed(self) -> Result<T, Misuse>;
}

impl<T> Needed<T> for Option<T> {
    fn needed(self) -> Result<T, Misuse> {
        self.ok_or(Misuse::Sorts)
    }
}

/// Which arguments are formulas, and in what.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    None,
    /// The first is in x.
    First,
    /// The second is in x.
    Second,
    FirstTwo,
    /// All but the two bounds at the end are in x.
    BeforeBounds,
    /// The last three are a name and its bounds, and the others are in that name.
    Counter,
}

struct Function {
    names: &'static str,
    /// Its arguments, for a message.
    usage: &'static str,
    binding: Binding,
    run: for<'p> fn(&Construction<'p>, &[Value<'p>]) -> Answer<'p>,
}

const fn function(
    names: &'static str,
    usage: &'static str,
    run: for<'p> fn(&Construction<'p>, &[Value<'p>]) -> Answer<'p>,
) -> Function {
    Function { names, usage, binding: Binding::None, run }
}

impl Function {
    const fn binding(self, binding: Binding) -> Function {
        Function { binding, ..self }
    }
}

fn all() -> impl Iterator<Item = &'static Function> {
    [shapes::ALL, crossings::ALL, measures::ALL, analysis::ALL, arithmetic::ALL].into_iter().flatten()
}

fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| is_among(name, function.names))
}

pub fn is_known(name: &str) -> bool {
    find(name).is_some() || Named::named(name).is_some()
}

/// Whether a name alone can stand for a function of x, as in `graph(sin)`.
pub fn is_of_one_number(name: &str) -> bool {
    is_among(name, "sqrt raiz abs") || Named::named(name).is_some_and(Named::is_transcendental)
}

fn numbers<'p>(values: &[Value<'p>]) -> Option<Vec<Term<'p>>> {
    values.iter().map(Value::number).collect()
}

/// The points among some values, where a polygon or a segment stands for its own.
fn points<'p>(values: &[Value<'p>]) -> Option<Vec<Point<'p>>> {
    match values {
        [Value::Shape(Shape::Polygon(vertices))] => Some(vertices.clone()),
        [Value::Shape(Shape::Straight(straight))] if straight.reach.is_bounded() => {
            Some(vec![straight.from, straight.to])
        }
        _ => values.iter().map(Value::point).collect(),
    }
}

fn exactly<'p, const N: usize>(values: &[Value<'p>]) -> Result<[Point<'p>; N], Misuse> {
    points(values).and_then(|points| points.try_into().ok()).needed()
}

/// A point and something else, in either order.
fn point_and_other<'v, 'p>(values: &'v [Value<'p>]) -> Result<(Point<'p>, &'v Value<'p>), Misuse> {
    let [first, second] = values else { return Err(Misuse::Sorts) };
    first.point().map(|point| (point, second)).or_else(|| Some((second.point()?, first))).needed()
}

impl<'p> Construction<'p> {
    fn arguments(&mut self, binding: Binding, exprs: &[Expr]) -> Outcome<Vec<Value<'p>>> {
        if let (Binding::Counter, [bodies @ .., counter, from, to]) = (binding, exprs) {
            let no_name = || {
                Problem::new(&counter.span, "the name of a variable is needed here, before its two bounds")
            };
            let (name, variable) =
                (counter.name().ok_or_else(no_name)?, Value::from(self.program.variable()));
            let mut values: Vec<Value> = self.with_local(name, variable.clone(), |own| {
                bodies.iter().map(|body| own.value(body)).collect::<Outcome<_>>()
            })?;
            values.extend([variable, self.value(from)?, self.value(to)?]);
            return Ok(values);
        }
        let is_in_x = |index: usize| match binding {
            Binding::First => index == 0,
            Binding::Second => index == 1,
            Binding::FirstTwo => index < 2,
            Binding::BeforeBounds => index + 2 < exprs.len(),
            Binding::None | Binding::Counter => false,
        };
        exprs
            .iter()
            .enumerate()
            .map(|(index, expr)| if is_in_x(index) { self.in_x(expr) } else { self.value(expr) })
            .collect()
    }

    fn unknown_function(&self, name: &Word) -> Problem {
        if is_among(&name.text, movers::SLIDER) {
            return Problem::new(
                &name.span,
                "a slider needs a name and a line of its own: `n = slider(0, 5)`",
            );
        } else if self.all_names.contains(&name.text) {
            let message =
                format!("`{}` is used before its definition; a line sees only those above it", name.text);
            return Problem::new(&name.span, message);
        }
        let known = all().map(|function| function.names).chain([movers::SLIDER, arithmetic::OTHER_NAMES]);
        let known = known.flat_map(|names| names.split(' ')).chain(self.names.keys().map(String::as_str));
        let message = match suggestion(&name.text, known) {
            Some(nearest) => format!("unknown function `{}`; {nearest}", name.text),
            None => unknown("function", &name.text, [""; 0]),
        };
        Problem::new(&name.span, message)
    }

    pub(super) fn builtin(
        &mut self,
        name: &Word,
        exprs: &[Expr],
        named: &[Setting],
        span: &Span,
    ) -> Outcome<Value<'p>> {
        let (function, of_formulas) = (find(&name.text), Named::named(&name.text));
        if function.is_none() && of_formulas.is_none() {
            return Err(self.unknown_function(name));
        }
        let mut values =
            self.arguments(function.map_or(Binding::None, |function| function.binding), exprs)?;
        if is_among(&name.text, analysis::RIEMANN) {
            accept_only(named, &[analysis::RULE])?;
            values.extend(setting(named, analysis::RULE).map(|rule| self.value(rule)).transpose()?);
        } else if is_among(&name.text, movers::POINT) {
            accept_only(named, &[movers::ON, movers::FIXED])?;
            if let Some(on) = setting(named, movers::ON) {
                return Err(Problem::new(
                    &on.span,
                    "a point on a path is written `P = point(x, y, on=…)`, on a line of its own",
                ));
            }
        } else {
            accept_only(named, &[])?;
        }
        self.needs_even_scales |= function
            .is_some_and(|function| KEEP_RIGHT_ANGLES.iter().any(|name| is_among(name, function.names)));
        let answer = match (function, of_formulas) {
            (Some(function), _) => (function.run)(self, &values),
            (None, named) => named.needed().and_then(|named| arithmetic::named(named, &values)),
        };
        answer.map_err(|misuse| match misuse {
            Misuse::Other(message) => Problem::new(span, message),
            Misuse::Sorts => {
                let usage = function.map_or("(number)", |function| function.usage);
                let sorts = Vec::from_iter(values.iter().map(Value::sort)).join(", ");
                let problem =
                    Problem::new(span, format!("`{}` takes {usage}, and is given ({sorts})", name.text));
                let is_decimal = |pair: &[Expr]| {
                    pair[0].span.end + 1 == pair[1].span.start
                        && self.text[..pair[0].span.end].ends_with(|c: char| c.is_ascii_digit())
                        && self.text[pair[1].span.start..].starts_with(|c: char| c.is_ascii_digit())
                };
                if exprs.windows(2).any(is_decimal) {
                    problem.hint("in a scene, decimals have a point: `1.5`")
                } else {
                    problem
                }
            }
        })
    }
}
