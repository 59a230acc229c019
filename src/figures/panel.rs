//! One picture. A figure holds one or many, which reflow on a narrow screen.

use svg::Node;
use svg::node::Blob;

use super::palette::{self, Ink};
use super::shape::{Point, Shape, rounded};
use crate::facts::phrase::{Markup, Part, Phrase};
use crate::spanish::digits::Style;

/// Together, these three constants keep all text at 11 px or more on a screen of 360 px.
pub const TEXT_SIZE: f64 = 13.0;
pub const MAX_WIDTH: f64 = 372.0;
pub const LEAST_SCALE: f64 = 0.88;

#[derive(Clone, Debug)]
pub struct Label {
    shape: Shape,
    phrase: Phrase,
    ink: Ink,
}

impl Label {
    /// Makes a label centred on a point.
    pub fn new((x, y): Point, phrase: impl Into<Phrase>) -> Label {
        let shape = Shape::new("text")
            .measure("x", x)
            .measure("y", y)
            .set("dy", ".33em")
            .set("text-anchor", "middle");
        Label { shape, phrase: phrase.into(), ink: palette::TEXT }
    }

    pub fn set(self, name: &str, value: impl ToString) -> Label {
        Label { shape: self.shape.set(name, value), ..self }
    }

    pub fn starting(self) -> Label {
        self.set("text-anchor", "start")
    }

    pub fn ending(self) -> Label {
        self.set("text-anchor", "end")
    }

    pub fn bold(self) -> Label {
        self.set("font-weight", 600)
    }

    /// Outlines the text in the background colour, so that it can be read over lines.
    pub fn haloed(self) -> Label {
        let shape = self
            .shape
            .stroke(palette::PAPER, 3.5)
            .set("paint-order", "stroke")
            .set("stroke-linejoin", "round");
        Label { shape, ..self }
    }

    pub fn size(self, size: f64) -> Label {
        self.set("font-size", size.max(TEXT_SIZE))
    }

    pub fn ink(self, ink: Ink) -> Label {
        Label { ink, ..self }
    }

    pub(super) fn shape(&self, style: &Style) -> Shape {
        let mut shape = self.shape.clone().fill(self.ink);
        let content = match self.phrase.0.as_slice() {
            [Part::Number(printed)] if !printed.fact.is_flag => {
                shape = printed
                    .attributes()
                    .into_iter()
                    .fold(shape, |shape, (name, value)| shape.set(name, value));
                self.phrase.write(Markup::Plain, style)
            }
            _ => self.phrase.write(Markup::Svg, style),
        };
        shape.0.append(Blob::new(content));
        shape
    }
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub width: f64,
    pub height: f64,
    /// What a screen reader says. A panel with none is decoration.
    pub alt: Option<Phrase>,
    pub title: Option<Phrase>,
    pub note: Option<Phrase>,
    /// What a reader is told on pointing at a place.
    pub readings: Vec<(Point, Phrase)>,
    /// Readings that the author marked. Near one of them, a pointer reads it and no other.
    pub marked_readings: Vec<(Point, Phrase)>,
    /// Markup that was drawn elsewhere, each piece followed by a text.
    pub(super) foreign: Vec<(String, Phrase)>,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
}

impl Panel {
    pub fn new(width: f64, height: f64) -> Panel {
        Panel {
            width,
            height,
            alt: None,
            title: None,
            note: None,
            readings: Vec::new(),
            marked_readings: Vec::new(),
            foreign: Vec::new(),
            shapes: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn draw(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// Labels lie over all the shapes.
    pub fn write(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn described(self, alt: impl Into<Phrase>) -> Panel {
        Panel { alt: Some(alt.into()), ..self }
    }

    pub fn decoration(&self) -> Panel {
        Panel { alt: None, ..self.clone() }
    }

    pub fn titled(self, title: impl Into<Phrase>) -> Panel {
        Panel { title: Some(title.into()), ..self }
    }

    pub fn noted(self, note: impl Into<Phrase>) -> Panel {
        Panel { note: Some(note.into()), ..self }
    }

    pub(super) fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        [&self.alt, &self.title, &self.note]
            .into_iter()
            .flatten()
            .chain(self.labels.iter().map(|label| &label.phrase))
            .chain(self.foreign.iter().map(|piece| &piece.1))
    }

    pub(super) fn contents(&self, style: &Style) -> impl Iterator<Item = Shape> {
        let foreign = (!self.foreign.is_empty()).then(|| {
            let markup: String = self
                .foreign
                .iter()
                .map(|(markup, text)| markup.clone() + &text.write(Markup::Svg, style))
                .collect();
            let mut holder = Shape::new("g");
            holder.0.append(Blob::new(markup));
            holder
        });
        self.shapes.iter().cloned().chain(foreign).chain(self.labels.iter().map(|label| label.shape(style)))
    }

    /// An `<svg>` for use inside a page.
    pub fn inline(&self, style: &Style) -> String {
        let frame =
            Shape::new("svg").set("viewBox", format!("0 0 {} {}", rounded(self.width), rounded(self.height)));
        let frame =
            frame.measure("width", self.width).measure("height", self.height).set("font-size", TEXT_SIZE);
        let frame = match &self.alt {
            Some(alt) => alt
                .attributes("aria-label", style)
                .into_iter()
                .fold(frame.set("role", "img"), |frame, (k, v)| frame.set(&k, v)),
            None => frame.set("aria-hidden", true),
        };
        frame.holding(self.contents(style)).markup()
    }
}

impl Shape {
    /// Writes the shape without line breaks: the `svg` crate puts them around every child, and a text would
    /// show them as spaces.
    pub(super) fn markup(&self) -> String {
        self.0.to_string().replace('\n', "")
    }
}
