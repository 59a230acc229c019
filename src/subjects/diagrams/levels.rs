//! The lines of a plot that mark one value, such as a mean or a date.

use super::across::{Abscissa, Across};
use super::input::{self, Datum};
use crate::diagnostic::Refusal;
use crate::facts::phrase::Phrase;
use crate::figures::chart::frame::Frame;
use crate::figures::palette;
use crate::figures::shape::{Point, line};
use crate::maths::number::exact::Rational;
use crate::subjects::arguments::{Argument, Arguments};

const MAX_LINES: usize = 12;

enum Place<'a> {
    Upright(Abscissa<'a>),
    Level(Datum<'a>),
}

pub struct ReferenceLine<'a> {
    place: Place<'a>,
    pub label: Phrase,
}

impl<'a> ReferenceLine<'a> {
    fn read(item: &'a Argument, plot: &Arguments, across: &Across) -> Result<ReferenceLine<'a>, Refusal> {
        let malformed =
            || Refusal::argument("a line is {\"y\": …} or {\"x\": …}, with a \"label\" if you like");
        let Argument::Group(own) = item else { return Err(malformed()) };
        own.accept_only(&["x", "y", "label"])?;
        let place = match (own.get("x"), own.get("y")) {
            (Some(x), None) => Place::Upright(across.place(x, 0, || "a line's x".into())?),
            (None, Some(y)) => Place::Level(Datum::of(y, || "a line's y".into())?),
            _ => return Err(malformed()),
        };
        let label = match (own.get("label"), &place) {
            (Some(label), _) => input::label(plot, label)?,
            (None, Place::Upright(x)) => x.phrase(),
            (None, Place::Level(y)) => y.phrase(),
        };
        Ok(ReferenceLine { place, label })
    }

    pub fn all(plot: &'a Arguments, across: &Across) -> Result<Vec<ReferenceLine<'a>>, Refusal> {
        let items = plot.get("lines").map_or(Ok(&[][..]), |_| input::items(plot, "lines", MAX_LINES))?;
        items.iter().map(|item| ReferenceLine::read(item, plot, across)).collect()
    }

    pub fn x(&self) -> Option<&Rational> {
        if let Place::Upright(x) = &self.place { Some(x.value()) } else { None }
    }

    pub fn y(&self) -> Option<&Rational> {
        if let Place::Level(y) = self.place { Some(y.value()) } else { None }
    }

    /// Draws it with its label, which keeps clear of what is `drawn`.
    pub fn draw(&self, frame: &mut Frame, drawn: &mut Vec<Point>) {
        let [left, top, right, bottom] = frame.area;
        let (from, to) = match &self.place {
            Place::Upright(x) => ((frame.x(x.value()), bottom), (frame.x(x.value()), top)),
            Place::Level(y) => ((left, frame.y(y.value())), (right, frame.y(y.value()))),
        };
        if !(top - 0.01..=bottom + 0.01).contains(&from.1) {
            return;
        }
        frame.panel.draw(line(from, to).outline(palette::TEXT, 1.0).dashed("4 4"));
        let along = |share: f64| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
        let clearance = |place: &Point| {
            drawn.iter().map(|point| (point.0 - place.0).hypot(point.1 - place.1)).fold(40.0, f64::min)
        };
        let place = [0.1, 0.3, 0.5, 0.7, 0.9]
            .map(along)
            .into_iter()
            .max_by(|a, b| clearance(a).total_cmp(&clearance(b)));
        drawn.extend((0..=60).map(|step| along(f64::from(step) / 60.0)));
        frame.annotate(place.unwrap_or(to), &self.label, palette::TEXT, drawn);
    }
}
