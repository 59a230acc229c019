//! From a scene's statements to a construction: its named values, what moves, and what is drawn, shown and claimed.

mod expression;
pub mod functions;
pub mod movers;
mod operators;
pub mod style;
pub mod value;

use std::rc::Rc;

use indexmap::IndexMap;
use movers::Mover;
use style::Style;
use value::{Condition, Definition, Value};

use super::FactAt;
use super::geometry::Shape;
use super::geometry::curve::{Curve, Sort};
use super::problem::{Outcome, Problem};
use super::program::Program;
use super::program::floats::Floats;
use super::program::numerical::Formula;
use super::program::term::Term;
use super::syntax::{Expr, ExprKind, Group, Item, Setting, Span, Statement, Word, is_among};
use crate::diagnostic::unknown;

/// How far to each side a graph is searched when the scene gives no range.
const USUAL_REACH: i32 = 10;

/// Something that is drawn or shown.
pub struct Exhibit<'p> {
    pub value: Value<'p>,
    pub name: Option<String>,
    pub style: Style,
    pub span: Span,
}

pub struct Claim<'p> {
    pub condition: Condition<'p>,
    pub expr: Expr,
}

/// What `axes` or `view` asks for.
#[derive(Default)]
pub struct Frame<'p> {
    pub has_axes: bool,
    pub has_grid: bool,
    /// The ranges of x and of y.
    pub ranges: [Option<[Term<'p>; 2]>; 2],
    pub titles: [Option<Word>; 2],
}

pub struct Construction<'p> {
    pub program: &'p Program,
    pub text: &'p str,
    facts: FactAt<'p>,
    /// Every name that the scene defines, further down too.
    all_names: Vec<String>,
    pub names: IndexMap<String, Value<'p>>,
    /// The parameters and counters of what is being read.
    locals: Vec<(String, Value<'p>)>,
    depth: usize,
    pub movers: Vec<Mover<'p>>,
    pub drawn: Vec<Exhibit<'p>>,
    pub shown: Vec<Exhibit<'p>>,
    pub claims: Vec<Claim<'p>>,
    pub frame: Option<Frame<'p>>,
    pub alt: Option<Word>,
    pub needs_even_scales: bool,
}

/// Finds a named argument by its spellings.
fn setting<'s>(settings: &'s [Setting], spellings: &str) -> Option<&'s Expr> {
    settings.iter().find(|setting| is_among(&setting.name.text, spellings))?.value.as_ref()
}

fn accept_only(settings: &[Setting], known: &[&str]) -> Outcome<()> {
    for Setting { name, .. } in settings {
        if !known.iter().any(|spellings| is_among(&name.text, spellings)) {
            let known = known.iter().flat_map(|spellings| spellings.split(' '));
            return Err(Problem::new(&name.span, unknown("argument", &name.text, known)));
        }
    }
    Ok(())
}

impl<'p> Construction<'p> {
    pub fn new(
        program: &'p Program,
        text: &'p str,
        facts: FactAt<'p>,
        all_names: Vec<String>,
    ) -> Construction<'p> {
        Construction {
            program,
            text,
            facts,
            all_names,
            names: IndexMap::new(),
            locals: Vec::new(),
            depth: 0,
            movers: Vec::new(),
            drawn: Vec::new(),
            shown: Vec::new(),
            claims: Vec::new(),
            frame: None,
            alt: None,
            needs_even_scales: false,
        }
    }

    /// Notes that a name's line has a fault, so that the lines which use it draw none.
    pub fn give_up(&mut self, name: &str) {
        self.names.entry(name.into()).or_insert(Value::Failed);
    }

    fn define(&mut self, name: &Word, value: impl FnOnce(&mut Self) -> Outcome<Value<'p>>) -> Outcome<()> {
        if self.names.contains_key(&name.text) {
            return Err(Problem::new(&name.span, format!("`{}` is defined twice", name.text)));
        }
        let value = value(self).inspect_err(|_| self.give_up(&name.text))?;
        self.names.insert(name.text.clone(), value);
        Ok(())
    }

    pub fn read(&mut self, statement: Statement) -> Outcome<()> {
        match statement {
            Statement::Value { name, value, styles } => {
                self.define(&name, |own| {
                    own.mover(&name.text, &value)?.map_or_else(|| own.value(&value), Ok)
                })?;
                if let Some(styles) = styles {
                    let expr = Expr { kind: ExprKind::Name(name.text), span: name.span };
                    self.draw(Group { items: vec![Item { label: None, expr }], styles })?;
                }
            }
            Statement::Function { name, parameters, body } => {
                self.define(&name, |_| Ok(Value::Defined(Rc::new(Definition { parameters, body }))))?
            }
            Statement::Draw(groups) => groups.into_iter().try_for_each(|group| self.draw(group))?,
            Statement::Show(groups) => groups.into_iter().try_for_each(|group| self.show(group))?,
            Statement::Claim(expr) => match self.value(&expr)? {
                Value::Condition(condition) => self.claims.push(Claim { condition, expr }),
                other => return Err(self.misfit(&expr, &other, "a condition, such as `a == b`,")),
            },
            Statement::View { has_axes, settings } => self.frame = Some(self.frame_of(has_axes, &settings)?),
            Statement::Alt(words) => self.alt = Some(words),
        }
        Ok(())
    }

    fn exhibit(&mut self, Item { label, expr }: &Item, style: &Style) -> Outcome<Exhibit<'p>> {
        let style = Style { label: label.clone().or(style.label.clone()), ..style.clone() };
        let name = expr.name().filter(|name| self.names.contains_key(*name)).map(Into::into);
        Ok(Exhibit { value: self.value(expr)?, name, style, span: expr.span.clone() })
    }

    fn draw(&mut self, group: Group) -> Outcome<()> {
        let style = self.style(&group.styles)?;
        for item in &group.items {
            let mut exhibit = self.exhibit(item, &style)?;
            if matches!(exhibit.value, Value::Defined(_) | Value::Formula(_))
                && let Some(formula) = self.in_x(&item.expr)?.formula()
            {
                exhibit.value = Shape::Curve(self.whole_graph(formula)).into();
            }
            if exhibit.value.shape().is_none() {
                let problem = self.misfit(&item.expr, &exhibit.value, "something to draw");
                return Err(
                    problem.hint("`show` prints a value under the figure, and `text(\"…\", P)` writes in it")
                );
            }
            self.drawn.push(exhibit);
        }
        Ok(())
    }

    fn show(&mut self, group: Group) -> Outcome<()> {
        let style = self.style(&group.styles)?;
        for item in &group.items {
            let exhibit = self.exhibit(item, &style)?;
            if exhibit.value.number().or(exhibit.value.truth()).is_none()
                && exhibit.value.coordinates().is_none()
            {
                return Err(self.misfit(&item.expr, &exhibit.value, "a number, a point or a condition"));
            }
            self.shown.push(exhibit);
        }
        Ok(())
    }

    /// The value that a number has at the start.
    fn float(&self, term: Term) -> f64 {
        let [value] = Floats::new(self.program).all([term]);
        value
    }

    fn flag(&mut self, expr: Option<&Expr>) -> Outcome<Option<bool>> {
        let Some(expr) = expr else { return Ok(None) };
        let value = self.value(expr)?;
        let truth = value.truth().ok_or_else(|| self.misfit(expr, &value, "`true` or `false`"))?;
        Ok(Some(self.float(truth) == 1.0))
    }

    fn words(&mut self, expr: Option<&Expr>) -> Outcome<Option<Word>> {
        let Some(expr) = expr else { return Ok(None) };
        match self.value(expr)? {
            Value::Text(words) => Ok(Some(words)),
            other => Err(self.misfit(expr, &other, "a text in double quotes")),
        }
    }

    fn range(&mut self, expr: Option<&Expr>) -> Outcome<Option<[Term<'p>; 2]>> {
        let Some(expr) = expr else { return Ok(None) };
        let ends = match self.value(expr)? {
            Value::List(ends) if ends.len() == 2 => ends[0].number().zip(ends[1].number()).map(Into::into),
            other => other.point().map(|pair| pair.terms()),
        };
        let is_sound = |[low, high]: &[Term; 2]| {
            let (low, high) = (self.float(*low), self.float(*high));
            (1e-9..1e12).contains(&(high - low)) && low.abs() < (high - low) * 1e6
        };
        let message = "a range is two numbers, the lower first and not too close, as in `[-5, 5]`";
        ends.filter(is_sound).map(Some).ok_or_else(|| Problem::new(&expr.span, message))
    }

    fn frame_of(&mut self, has_axes: bool, settings: &[Setting]) -> Outcome<Frame<'p>> {
        const KNOWN: [&str; 5] = ["x", "y", "grid cuadricula", "x_label etiqueta_x", "y_label etiqueta_y"];
        accept_only(settings, &KNOWN)?;
        let [x, y, grid, x_label, y_label] = KNOWN.map(|spellings| setting(settings, spellings));
        Ok(Frame {
            has_axes,
            has_grid: self.flag(grid)?.unwrap_or(has_axes),
            ranges: [self.range(x)?, self.range(y)?],
            titles: [self.words(x_label)?, self.words(y_label)?],
        })
    }

    /// A graph with no range of its own is searched for points in the range of the axes, or else in the usual one.
    fn whole_graph(&self, formula: Formula<'p>) -> Curve<'p> {
        let declared = self.frame.as_ref().and_then(|frame| frame.ranges[0]);
        let usual = [-USUAL_REACH, USUAL_REACH].map(|end| self.program.whole(end));
        Curve::graph(formula, declared.unwrap_or(usual), Sort::WholeGraph)
    }
}
