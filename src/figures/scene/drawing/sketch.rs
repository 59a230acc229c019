//! Gathers what a scene draws: its strokes with their looks, its points, and its labels.

use super::marks::{Pen, spot};
use super::outline::{Part, Spot};
use super::placing::Tag;
use super::view::View;
use crate::facts::phrase::Phrase;
use crate::figures::palette::{self, Ink};
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::straight::Reach;
use crate::figures::scene::meaning::style::Style;
use crate::figures::scene::meaning::value::Value;
use crate::figures::scene::meaning::{Construction, Exhibit};
use crate::figures::scene::problem::{Outcome, Problem};
use crate::figures::scene::reading::Reading;
use crate::figures::scene::wording::Wording;
use crate::figures::text;

pub const LABEL_SIZE: f64 = 14.0;
/// The room that a changing number is given.
const VALUE_WIDTH: f64 = 32.0;
const CURVE_INKS: [Ink; 4] = [palette::LINE, palette::DIAGONAL, palette::LEAP, palette::ALERT];

pub struct Stroke {
    pub parts: Vec<Part>,
    pub ink: Ink,
    pub width: f64,
    pub dashes: Option<&'static str>,
    pub is_faint: bool,
    /// Its fill, with how opaque that is.
    pub fill: Option<(Ink, f64)>,
}

pub struct Dot {
    pub at: Spot,
    pub ink: Ink,
    pub is_hollow: bool,
    /// Which of the scene's movers it is, if it moves.
    pub mover: Option<usize>,
}

pub enum Inscription<'p> {
    Fixed(Phrase),
    Changing(Reading<'p>),
}

pub struct Note<'p> {
    pub tag: Tag,
    pub inscription: Inscription<'p>,
    pub ink: Ink,
}

#[derive(Default)]
pub struct Sketch<'p> {
    pub strokes: Vec<Stroke>,
    pub dots: Vec<Dot>,
    pub notes: Vec<Note<'p>>,
    /// How many curves have taken a colour in turn.
    curves: usize,
}

/// A family looks as its members do.
fn member<'s, 'p>(shape: &'s Shape<'p>) -> &'s Shape<'p> {
    if let Shape::Family(family) = shape { member(&family.member) } else { shape }
}

/// The number that `{value}` writes beside something.
fn measure<'p>(value: &Value<'p>) -> Option<Value<'p>> {
    if value.number().is_some() || value.point().is_some() {
        return Some(value.clone());
    }
    let members = value.members();
    let named = |name: &str| members.iter().find(|member| member.0.starts_with(name));
    Some(["length", "area", "radius", "slope"].into_iter().find_map(named)?.1.clone())
}

impl<'p> Sketch<'p> {
    pub fn of(
        scene: &Construction<'p>,
        view: &View,
        wording: &Wording,
        problems: &mut Vec<Problem>,
    ) -> Sketch<'p> {
        let mut sketch = Sketch::default();
        let is_drawn = |name: &str| scene.drawn.iter().any(|exhibit| exhibit.name.as_deref() == Some(name));
        let undrawn = scene.movers.iter().filter(|mover| !is_drawn(&mover.name)).filter_map(|mover| {
            let (name, style) = (Some(mover.name.clone()), Style::default());
            Some(Exhibit { value: mover.point()?.into(), name, style, span: 0..0 })
        });
        let undrawn = Vec::from_iter(undrawn);
        for (index, exhibit) in undrawn.iter().chain(&scene.drawn).enumerate() {
            // A point that is drawn again takes its last style.
            let later = &scene.drawn[(index + 1).saturating_sub(undrawn.len())..];
            if exhibit.value.point().is_some()
                && exhibit.name.is_some()
                && later.iter().any(|other| other.name == exhibit.name)
            {
                continue;
            }
            problems.extend(sketch.add(exhibit, scene, view, wording).err());
        }
        // Fills lie under lines, and what moves lies on top. Labels that cannot give way are placed first.
        sketch.strokes.sort_by_key(|stroke| stroke.fill.is_none_or(|(_, opacity)| opacity == 1.0));
        sketch.dots.sort_by_key(|dot| dot.mover.is_some());
        sketch.notes.sort_by_key(|note| !note.tag.is_pinned);
        sketch
    }

    fn add(
        &mut self,
        exhibit: &Exhibit<'p>,
        scene: &Construction<'p>,
        view: &View,
        wording: &Wording,
    ) -> Outcome<()> {
        let (style, Some(shape)) = (&exhibit.style, exhibit.value.shape()) else { return Ok(()) };
        let mut pen = Pen { view, ticks: style.ticks, counters: Vec::new() };
        let ink = match shape {
            Shape::Point(point) => {
                let mover = scene.movers.iter().position(|mover| exhibit.name.as_ref() == Some(&mover.name));
                let ink = style.ink.unwrap_or(if mover.is_some() { palette::ACCENT } else { palette::TEXT });
                self.dots.push(Dot {
                    at: spot(view.pixel(*point)),
                    ink,
                    is_hollow: style.is_filled == Some(false),
                    mover,
                });
                ink
            }
            _ => self.add_strokes(shape, style, &mut pen),
        };
        let is_named =
            style.is_named.unwrap_or(exhibit.value.point().is_some() || matches!(shape, Shape::Corner(_)));
        let inscription = match (shape, &style.label, &exhibit.name) {
            _ if style.shows_value => {
                let no_value =
                    || Problem::new(&exhibit.span, format!("{} has no value to write", shape.sort()));
                let reading = Reading::of(&measure(&exhibit.value).ok_or_else(no_value)?, style);
                Inscription::Changing(reading)
            }
            (Shape::Text(words, _), ..) | (_, Some(words), _) => {
                Inscription::Fixed(wording.label(words)?.phrase)
            }
            (.., Some(name)) if is_named => Inscription::Fixed(wording.name(name).phrase),
            _ => return Ok(()),
        };
        let width = match &inscription {
            Inscription::Fixed(words) => text::width(words, LABEL_SIZE),
            Inscription::Changing(reading) => VALUE_WIDTH * reading.terms.len() as f64,
        };
        if let Some((anchor, is_beside)) = pen.anchor(shape, width) {
            self.notes.push(Note { tag: tag(anchor, is_beside, width, style), inscription, ink });
        }
        Ok(())
    }

    /// Gives the colour of the shape's label.
    fn add_strokes(&mut self, shape: &Shape<'p>, style: &Style, pen: &mut Pen) -> Ink {
        let (usual_ink, width, usual_fill) = match (member(shape), shape) {
            (Shape::Straight(straight), _) if straight.reach == Reach::Vector => (palette::TEXT, 1.7, None),
            (Shape::Straight(straight), _) if straight.reach == Reach::Segment => (palette::TEXT, 1.4, None),
            (Shape::Straight(_), _) => (palette::MUTED, 1.1, None),
            (Shape::Circle(_), _) => (palette::LINE, 1.4, None),
            (Shape::Arc(arc), _) => (palette::LINE, 1.4, arc.is_sector.then_some(0.14)),
            (Shape::Corner(_), _) => (palette::DIAGONAL, 0.9, Some(0.2)),
            (Shape::Polygon(_), Shape::Family(_)) => (palette::DIAGONAL, 0.7, Some(0.2)),
            (Shape::Polygon(_), _) => (palette::TEXT, 1.4, Some(0.1)),
            (Shape::Region(_), _) => (palette::LINE, 0.0, Some(0.2)),
            (Shape::Curve(_), _) => {
                self.curves += usize::from(style.ink.is_none());
                (CURVE_INKS[self.curves.saturating_sub(1) % CURVE_INKS.len()], 1.9, None)
            }
            _ => (palette::TEXT, 1.0, None),
        };
        let ink = style.ink.unwrap_or(usual_ink);
        let opacity = match style.is_filled {
            Some(is_filled) => is_filled.then_some(0.22),
            None => usual_fill.map(|usual: f64| if style.ink.is_some() { usual.max(0.16) } else { usual }),
        };
        let fill = opacity.map(|opacity| (if ink == palette::TEXT { palette::LINE } else { ink }, opacity));
        // A line that is given a colour is meant to stand out.
        let is_stressed = style.ink.is_some_and(|ink| ink != palette::MUTED) && width == 1.1;
        let (marks, width) = (pen.marks(shape), style.width.unwrap_or(if is_stressed { 1.6 } else { width }));
        let is_faint = style.is_faint;
        let strokes = [
            Stroke { parts: marks.main, ink, width, dashes: style.dashes, is_faint, fill },
            Stroke { parts: marks.ticks, ink, width: 1.1, dashes: None, is_faint, fill: None },
            Stroke { parts: marks.heads, ink, width: 0.0, dashes: None, is_faint, fill: Some((ink, 1.0)) },
        ];
        self.strokes.extend(strokes.into_iter().filter(|stroke| !stroke.parts.is_empty()));
        ink
    }
}

fn tag(anchor: Point, is_beside: bool, width: f64, style: &Style) -> Tag {
    let (right, up) = style.side;
    let length = right.hypot(up);
    Tag {
        anchor: spot(anchor),
        width: width.ceil(),
        gap: 7.0,
        direction: if length > 0.0 { (right / length, -up / length) } else { (0.0, 0.0) },
        is_pinned: length > 0.0 || !is_beside,
        offset: (style.offset.0, -style.offset.1),
    }
}
