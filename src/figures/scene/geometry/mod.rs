//! The objects of a scene and their constructions, as formulas in a program's terms.

pub mod circle;
pub mod crossing;
pub mod curve;
pub mod path;
pub mod point;
pub mod polygon;
pub mod straight;
pub mod transform;

use std::rc::Rc;

use circle::{Arc, Circle};
use curve::{Curve, Region};
use point::Point;
use straight::Straight;

use super::program::term::Term;
use super::syntax::Word;

/// Anything that can be drawn.
#[derive(Clone)]
pub enum Shape<'p> {
    Point(Point<'p>),
    Straight(Straight<'p>),
    Circle(Circle<'p>),
    Arc(Arc<'p>),
    Polygon(Vec<Point<'p>>),
    Curve(Curve<'p>),
    Region(Region<'p>),
    /// The mark of an angle, which opens anticlockwise from the first side of the arc.
    Corner(Arc<'p>),
    Family(Rc<Family<'p>>),
    Text(Word, Point<'p>),
}

/// One shape for each value of a counter.
pub struct Family<'p> {
    pub counter: Term<'p>,
    pub from: Term<'p>,
    pub to: Term<'p>,
    pub member: Shape<'p>,
}

impl Shape<'_> {
    /// What it is, for a message.
    pub fn sort(&self) -> &'static str {
        match self {
            Shape::Point(_) => "a point",
            Shape::Straight(straight) => straight.reach.sort(),
            Shape::Circle(_) => "a circle",
            Shape::Arc(_) => "an arc",
            Shape::Polygon(_) => "a polygon",
            Shape::Curve(_) => "a curve",
            Shape::Region(_) => "a region",
            Shape::Corner(_) => "an angle",
            Shape::Family(_) => "a sequence",
            Shape::Text(..) => "a text",
        }
    }
}
