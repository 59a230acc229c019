//! What a plot draws: lists of points, or functions.

use num_traits::ToPrimitive;

use super::across::{Abscissa, Across};
use super::curve::{self, Curve};
use super::input::{self, Datum, MAX_VALUES};
use crate::diagnostic::Refusal;
use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::chart::axis::tick;
use crate::figures::chart::trace::LOOKS;
use crate::maths::number::exact::{self, Rational, whole};
use crate::subjects::arguments::{Argument, Arguments};

enum Source<'a> {
    Lists { x: Option<Vec<Option<Abscissa<'a>>>>, y: Vec<Option<Datum<'a>>> },
    Function(String),
}

pub struct Series<'a> {
    pub name: Phrase,
    pub is_dots: bool,
    /// The points in order, with `None` for a gap.
    pub points: Vec<Option<(Rational, Rational)>>,
    /// The least and the greatest value that the upright axis should hold.
    pub range: [Rational; 2],
    source: Source<'a>,
}

impl<'a> Series<'a> {
    /// Reads one series from `own`, falling back on `plot` for the arguments that all series share.
    fn read(own: &'a Arguments, plot: &'a Arguments, across: &Across) -> Result<Series<'a>, Refusal> {
        let holder = |name: &str| if own.get(name).is_some() { own } else { plot };
        let (name, is_dots) = (input::optional_label(own, "name")?, holder("points").flag("points")?);
        if let Some(expression) = own.get("f").map(curve::expression).transpose()? {
            if own.get("x").or(own.get("y")).is_some() || plot.flag("log_x")? {
                return Err(Refusal::argument("`f` goes with `from` and `to`, not with `x`, `y` or `log_x`"));
            }
            let ends = (curve::end(holder("from"), "from")?, curve::end(holder("to"), "to")?);
            let Curve { samples, low, high } = curve::sample(&expression, ends, plot.flag("log")?)?;
            let points = samples.into_iter().map(|(x, y)| Some((x, y?))).collect();
            return Ok(Series {
                name,
                is_dots,
                points,
                range: [low, high],
                source: Source::Function(expression),
            });
        }
        let y = input::numbers(own, "y", MAX_VALUES)?;
        let x = holder("x").get("x").map(|_| across.places(holder("x"))).transpose()?;
        input::same_length(("x", x.as_ref().map_or(y.len(), Vec::len)), ("y", y.len()))?;
        let point = |index: usize| {
            let across = x.as_ref().map_or(Some(whole(index)), |x| Some(x[index].as_ref()?.value().clone()));
            Some((across?, y[index]?.value().clone()))
        };
        let points: Vec<_> = (0..y.len()).map(point).collect();
        let heights = || points.iter().flatten().map(|point| &point.1);
        let (Some(low), Some(high)) = (heights().min().cloned(), heights().max().cloned()) else {
            return Err(Refusal::argument("no point has both `x` and `y`, so there is nothing to draw"));
        };
        Ok(Series { name, is_dots, points, range: [low, high], source: Source::Lists { x, y } })
    }

    pub fn all(plot: &'a Arguments, across: &Across) -> Result<Vec<Series<'a>>, Refusal> {
        if plot.get("series").is_none() {
            return Ok(vec![Series::read(plot, plot, across)?]);
        } else if plot.get("y").or(plot.get("f")).is_some() {
            return Err(Refusal::argument("give `series`, or else `y` or `f`, not both"));
        }
        let mut all = Vec::new();
        for (index, item) in input::items(plot, "series", LOOKS)?.iter().enumerate() {
            let about = |refusal: Refusal| refusal.about(&format!("`series[{index}]`"));
            let Argument::Group(own) = item else {
                return Err(about(Refusal::argument("a series is written {\"name\": \"…\", \"y\": […]}")));
            };
            own.accept_only(&["name", "x", "y", "f", "from", "to", "points"]).map_err(about)?;
            all.push(Series::read(own, plot, across).map_err(about)?);
        }
        Ok(all)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.source, Source::Function(_))
    }

    /// A point's coordinates, with their origins.
    pub fn coordinates(&self, index: usize) -> Phrase {
        let (x, y) = match (&self.source, &self.points[index]) {
            (Source::Lists { x, y }, _) => {
                let across = x
                    .as_ref()
                    .and_then(|x| x[index].as_ref())
                    .map_or_else(|| tick(whole(index), 0), Abscissa::phrase);
                (across, y[index].map(Datum::phrase).unwrap_or_default())
            }
            (Source::Function(_), Some((x, y))) => (input::chosen(x), input::chosen(y)),
            (Source::Function(_), None) => Default::default(),
        };
        phrase!["(", x, "; ", y, ")"]
    }

    /// Gives a point's CSV row. A gap in a list keeps its row if it has an x.
    pub fn row(&self, index: usize) -> Option<[String; 2]> {
        match &self.source {
            Source::Lists { x, y } => {
                let across =
                    x.as_ref().map_or(Some(index.to_string()), |x| Some(x[index].as_ref()?.plain()))?;
                Some([across, y[index].map(Datum::plain).unwrap_or_default()])
            }
            Source::Function(_) => {
                let decimal = |value: &Rational| {
                    value
                        .to_f64()
                        .filter(|float| float.is_finite())
                        .map_or(exact::plain(value), |float| float.to_string())
                };
                self.points[index].as_ref().map(|(x, y)| [decimal(x), decimal(y)])
            }
        }
    }

    pub fn description(&self) -> Phrase {
        let name = if self.name.0.is_empty() {
            Phrase::default()
        } else {
            phrase!["Serie «", self.name.clone(), "». "]
        };
        if let Source::Function(expression) = &self.source {
            return phrase![name, "La función ", Phrase::label(Notation::Code, expression), "."];
        }
        let places = || (0..self.points.len()).filter(|&index| self.points[index].is_some());
        let at_height = |height: &Rational| {
            places().find(|&index| self.points[index].as_ref().is_some_and(|point| point.1 == *height))
        };
        let (first, last) = (places().next().unwrap_or(0), places().next_back().unwrap_or(0));
        if first == last {
            return phrase![name, "Un solo punto: ", self.coordinates(first), "."];
        }
        let mut said = phrase![name, "Va de ", self.coordinates(first), " a ", self.coordinates(last)];
        for (what, height) in [("mínimo", &self.range[0]), ("máximo", &self.range[1])] {
            if let Some(index) = at_height(height).filter(|index| ![first, last].contains(index)) {
                said = phrase![said, format!(", con el {what} en "), self.coordinates(index)];
            }
        }
        phrase![said, "."]
    }
}
