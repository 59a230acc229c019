//! What the reader can move: free points, points on a path, and sliders.

use num_traits::{Signed, ToPrimitive};

use super::style::LABEL;
use super::value::Value;
use super::{Construction, accept_only, setting};
use crate::figures::chart::axis::round_step;
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::problem::{Outcome, Problem};
use crate::figures::scene::program::Operation;
use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::precise::Precise;
use crate::figures::scene::program::quantity::Quantity;
use crate::figures::scene::program::term::Term;
use crate::figures::scene::syntax::{Expr, ExprKind, Setting, Span, Word, is_among};
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{Computed, Rational, whole};

pub const POINT: &str = "point punto";
pub const SLIDER: &str = "slider deslizador";
pub const ON: &str = "on sobre en";
pub const FIXED: &str = "fixed fijo";
const STEP: &str = "step paso";
const VALUE: &str = "value valor";

/// A slider with no step of its own has at most so many.
const USUAL_STEPS: i32 = 100;
const MAX_STEPS: f64 = 1e6;
/// A place on a curve that was found by a search is rounded to so many decimals.
const PLACE_DECIMALS: i32 = 6;

pub struct Mover<'p> {
    pub name: String,
    /// The numbers that moving it sets.
    pub inputs: Vec<Term<'p>>,
    pub control: Control<'p>,
}

pub enum Control<'p> {
    Free(Point<'p>),
    Held(Held<'p>),
    Slider(Slider<'p>),
}

/// A point on a path.
pub struct Held<'p> {
    pub point: Point<'p>,
    pub path: Shape<'p>,
    /// An input for where the reader points, and the values that the mover's inputs then take.
    pub pointer: Point<'p>,
    pub grip: Vec<Term<'p>>,
}

/// The ends and the step are in the unit that the reader sees, which is degrees for an angle.
pub struct Slider<'p> {
    pub value: Term<'p>,
    pub from: Quantity,
    pub step: Quantity,
    pub steps: u32,
    pub is_angle: bool,
    pub label: Option<Word>,
}

impl Slider<'_> {
    /// Its input after some steps.
    pub fn after(&self, steps: u32) -> Computed<Quantity> {
        let budget = Budget::default();
        let way = self.step.combined(Operation::Multiply, &whole(steps).into(), &budget)?;
        self.from.combined(Operation::Add, &way, &budget)
    }
}

impl<'p> Mover<'p> {
    pub fn point(&self) -> Option<Point<'p>> {
        match &self.control {
            Control::Free(point) | Control::Held(Held { point, .. }) => Some(*point),
            Control::Slider(_) => None,
        }
    }

    /// The values of its inputs at some share of its whole way. A free point has no way.
    pub fn along(&self, share: Term<'p>) -> Option<Vec<Term<'p>>> {
        match &self.control {
            Control::Free(_) => None,
            Control::Held(held) => Some(held.path.place_along(share)),
            Control::Slider(slider) => {
                Some(vec![share * (slider.step.float() * f64::from(slider.steps)) + slider.from.float()])
            }
        }
    }
}

impl<'p> Construction<'p> {
    fn at_start(&self, term: Term<'p>, span: &Span) -> Outcome<Quantity> {
        let value = Precise::new(self.program, &Budget::default()).value(term).ok();
        let undefined = || Problem::new(span, format!("{} has no value at the start", self.quote(span)));
        value.filter(|value| value.float().is_finite()).ok_or_else(undefined)
    }

    /// Reads a definition as something that moves, if it is one.
    pub(super) fn mover(&mut self, name: &str, expr: &Expr) -> Outcome<Option<Value<'p>>> {
        let ExprKind::Call { callee, arguments, named } = &expr.kind else { return Ok(None) };
        let is = |spellings| callee.name().is_some_and(|name| is_among(name, spellings));
        let mover = match &arguments[..] {
            _ if is(SLIDER) => Some(self.slider(arguments, named, &expr.span)?),
            [x, y] if is(POINT) => self.moving_point([x, y], named, &expr.span)?,
            _ => None,
        };
        let Some((inputs, control)) = mover else { return Ok(None) };
        let value = match &control {
            Control::Free(point) | Control::Held(Held { point, .. }) => (*point).into(),
            Control::Slider(slider) if slider.is_angle => Value::angle(slider.value),
            Control::Slider(slider) => slider.value.into(),
        };
        self.movers.push(Mover { name: name.into(), inputs, control });
        Ok(Some(value))
    }

    fn moving_point(
        &mut self,
        coordinates: [&Expr; 2],
        named: &[Setting],
        span: &Span,
    ) -> Outcome<Option<(Vec<Term<'p>>, Control<'p>)>> {
        accept_only(named, &[ON, FIXED])?;
        let (program, is_fixed) = (self.program, self.flag(setting(named, FIXED))? == Some(true));
        let is_typed =
            coordinates.iter().all(|expr| expr.is_plain_number(&|name| self.defined(name).is_some()));
        let Some(on) = setting(named, ON) else {
            if is_fixed || !is_typed {
                return Ok(None);
            }
            let mut inputs = Vec::new();
            for expr in coordinates {
                let term = self.number(expr)?;
                inputs.push(program.input(self.at_start(term, &expr.span)?));
            }
            return Ok(Some((inputs.clone(), Control::Free(Point { x: inputs[0], y: inputs[1] }))));
        };
        if is_fixed {
            return Err(Problem::new(span, "a point on a path moves along it, so it cannot be fixed"));
        }
        let wanted = Point { x: self.number(coordinates[0])?, y: self.number(coordinates[1])? };
        let found = self.in_x(on)?;
        let graph = found.formula().filter(|_| found.shape().is_none());
        let path = graph.map(|formula| Shape::Curve(self.whole_graph(formula)));
        let path = path.or(found.shape().cloned()).filter(|path| path.place_near(wanted).is_some());
        let path = path.ok_or_else(|| self.misfit(on, &found, "a line, a circle, a polygon or a curve"))?;
        let inputs = Vec::from_iter(
            self.first_place(&path, wanted, &on.span)?.into_iter().map(|start| program.input(start)),
        );
        let pointer = Point { x: program.input(whole(0).into()), y: program.input(whole(0).into()) };
        let grip = match &path {
            // The nearest place would leap from one wave of a graph to the next.
            Shape::Curve(curve) if curve.height().is_some() => vec![pointer.x.max(curve.from).min(curve.to)],
            _ => path.place_near(pointer).unwrap_or_default(),
        };
        let point = path.point_at(&inputs).expect("a path takes the places that it gives");
        Ok(Some((inputs, Control::Held(Held { point, path, pointer, grip }))))
    }

    fn first_place(&self, path: &Shape<'p>, wanted: Point<'p>, span: &Span) -> Outcome<Vec<Quantity>> {
        let place = path.place_near(wanted).unwrap_or_default();
        let Shape::Curve(curve) = path else {
            return place.into_iter().map(|term| self.at_start(term, span)).collect();
        };
        if curve.height().is_some() && self.float(curve.at(wanted.x).equals(wanted)) == 1.0 {
            return Ok(vec![self.at_start(wanted.x, span)?]);
        }
        let [parameter, x] = Floats::new(self.program).all([place[0], curve.at(place[0]).x]);
        let unit = 10i32.pow(PLACE_DECIMALS as u32);
        let rounded = Rational::from_float((parameter * f64::from(unit)).round()).filter(|_| x.is_finite());
        Ok(vec![
            (rounded.ok_or_else(|| Problem::new(span, "this curve has no point at the start"))?
                / whole(unit))
            .into(),
        ])
    }

    fn slider(
        &mut self,
        arguments: &[Expr],
        named: &[Setting],
        span: &Span,
    ) -> Outcome<(Vec<Term<'p>>, Control<'p>)> {
        accept_only(named, &[STEP, VALUE, LABEL])?;
        let ([from, to] | [from, to, _]) = arguments else {
            return Err(Problem::new(span, "a slider is `slider(from, to, step=…, value=…)`"));
        };
        let written =
            [Some(from), Some(to), arguments.get(2).or(setting(named, STEP)), setting(named, VALUE)];
        let (program, mut is_angle) = (self.program, false);
        for expr in written.into_iter().flatten() {
            is_angle |= self.value(expr)?.is_angle();
        }
        let unit = if is_angle { program.pi() / 180 } else { program.whole(1) };
        let mut in_units = |expr: &Expr| Ok(self.number(expr)? / unit);
        let (low, high) = (in_units(from)?, in_units(to)?);
        let (step, start) =
            (written[2].map(&mut in_units).transpose()?, written[3].map(in_units).transpose()?);

        let (first, length) = (self.at_start(low, &from.span)?, self.at_start(high - low, &to.span)?);
        if length.float() <= 0.0 {
            return Err(Problem::new(span, "a slider goes from a lower number to a higher one"));
        }
        let step = match (step, length.fraction()) {
            (Some(step), _) => self.at_start(step, span)?,
            (None, Some(length)) => usual_step(length, is_angle).into(),
            (None, None) => self.at_start((high - low) / (2 * 60), span)?,
        };
        let steps = (length.float() / step.float() + 1e-9).floor();
        if !(1.0..=MAX_STEPS).contains(&steps) {
            let problem = Problem::new(
                span,
                "a slider's step is positive, and fits in its range from once to a million times",
            );
            return Err(problem.hint("in a scene, decimals have a point: `0.5`"));
        }
        let label = self.words(setting(named, LABEL))?;
        let mut slider = Slider { value: low, from: first, step, steps: steps as u32, is_angle, label };
        let start = match (start, written[3]) {
            (Some(start), Some(expr)) if self.float(start.is_between(low, high)) != 1.0 => {
                return Err(Problem::new(&expr.span, "this value is outside the slider's range"));
            }
            (Some(start), _) => self.at_start(start, span)?,
            _ => slider.after(slider.steps.div_ceil(2)).map_err(|error| Problem::new(span, error))?,
        };
        let input = program.input(start);
        slider.value = if is_angle { input * unit } else { input };
        Ok((vec![input], Control::Slider(slider)))
    }
}

/// A round step that reaches the slider's end, if there is one.
fn usual_step(length: &Rational, is_angle: bool) -> Rational {
    let most = round_step(&(length.abs() / whole(USUAL_STEPS)));
    let most = if is_angle { most.min(whole(1)) } else { most };
    let steps = [1, 2, 5, 10].map(|parts| &most / whole(parts));
    let is_round =
        |step: &Rational| (length / step).is_integer() && (length / step).to_f64() <= Some(MAX_STEPS);
    steps.into_iter().find(is_round).unwrap_or(length / whole(USUAL_STEPS))
}
