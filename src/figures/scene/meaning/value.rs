//! What an expression of a scene stands for.

use std::rc::Rc;

use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::polygon;
use crate::figures::scene::geometry::straight::{Reach, Straight};
use crate::figures::scene::program::numerical::Formula;
use crate::figures::scene::program::term::Term;
use crate::figures::scene::syntax::{Expr, Word};

#[derive(Clone)]
pub enum Value<'p> {
    Number(Measure<'p>),
    Condition(Condition<'p>),
    Shape(Shape<'p>),
    Text(Word),
    List(Rc<[Value<'p>]>),
    /// A function of the author's, which is read anew for each call, so that it can take points too.
    Defined(Rc<Definition>),
    Formula(Formula<'p>),
    /// Its line has a fault.
    Failed,
}

#[derive(Clone)]
pub struct Measure<'p> {
    pub term: Term<'p>,
    /// Whether it is shown in degrees.
    pub is_angle: bool,
    /// How it is drawn: an angle as its mark, a sum as its rectangles.
    pub picture: Option<Shape<'p>>,
}

#[derive(Clone, Copy)]
pub struct Condition<'p> {
    pub term: Term<'p>,
    /// The two numbers that it compares, for the message of a claim that fails.
    pub sides: Option<[Term<'p>; 2]>,
    pub are_angles: bool,
}

pub struct Definition {
    pub parameters: Vec<Word>,
    pub body: Expr,
}

impl<'p> From<Term<'p>> for Value<'p> {
    fn from(term: Term<'p>) -> Value<'p> {
        Value::Number(Measure { term, is_angle: false, picture: None })
    }
}

impl<'p> From<Point<'p>> for Value<'p> {
    fn from(point: Point<'p>) -> Value<'p> {
        Value::Shape(Shape::Point(point))
    }
}

impl<'p> From<Straight<'p>> for Value<'p> {
    fn from(straight: Straight<'p>) -> Value<'p> {
        Value::Shape(Shape::Straight(straight))
    }
}

impl<'p> From<Shape<'p>> for Value<'p> {
    fn from(shape: Shape<'p>) -> Value<'p> {
        Value::Shape(shape)
    }
}

/// A member of a value, by its English and Spanish names.
pub type Member<'p> = (&'static str, Value<'p>);

impl<'p> Value<'p> {
    pub fn angle(term: Term<'p>) -> Value<'p> {
        Value::Number(Measure { term, is_angle: true, picture: None })
    }

    pub fn condition(term: Term<'p>) -> Value<'p> {
        Value::Condition(Condition { term, sides: None, are_angles: false })
    }

    /// What it is, for a message.
    pub fn sort(&self) -> &'static str {
        match self {
            Value::Number(_) | Value::Failed => "a number",
            Value::Condition(_) => "a condition",
            Value::Shape(shape) => shape.sort(),
            Value::Text(_) => "a text",
            Value::List(_) => "a list",
            Value::Defined(_) | Value::Formula(_) => "a function",
        }
    }

    pub fn number(&self) -> Option<Term<'p>> {
        if let Value::Number(measure) = self { Some(measure.term) } else { None }
    }

    pub fn is_angle(&self) -> bool {
        matches!(self, Value::Number(measure) if measure.is_angle)
    }

    pub fn truth(&self) -> Option<Term<'p>> {
        if let Value::Condition(condition) = self { Some(condition.term) } else { None }
    }

    pub fn shape(&self) -> Option<&Shape<'p>> {
        match self {
            Value::Shape(shape) => Some(shape),
            Value::Number(measure) => measure.picture.as_ref(),
            _ => None,
        }
    }

    pub fn point(&self) -> Option<Point<'p>> {
        if let Value::Shape(Shape::Point(point)) = self { Some(*point) } else { None }
    }

    pub fn straight(&self) -> Option<Straight<'p>> {
        if let Value::Shape(Shape::Straight(straight)) = self { Some(*straight) } else { None }
    }

    pub fn arrow(&self) -> Option<Straight<'p>> {
        self.straight().filter(|straight| straight.reach == Reach::Vector)
    }

    /// The coordinates of a point or of a vector.
    pub fn coordinates(&self) -> Option<Point<'p>> {
        self.point().or_else(|| Some(self.arrow()?.direction()))
    }

    pub fn formula(&self) -> Option<Formula<'p>> {
        match self {
            Value::Formula(formula) => Some(*formula),
            Value::Shape(Shape::Curve(curve)) => curve.height(),
            _ => None,
        }
    }

    /// What can follow it after a point, in a scene and in a template.
    pub fn members(&self) -> Vec<Member<'p>> {
        let coordinates = |point: Point<'p>| vec![("x", point.x.into()), ("y", point.y.into())];
        let Value::Shape(shape) = self else { return Vec::new() };
        match shape {
            Shape::Point(point) => coordinates(*point),
            Shape::Straight(straight) => {
                let mut members = self.coordinates().map(coordinates).unwrap_or_default();
                members.push(("slope pendiente", straight.slope().into()));
                if straight.reach.is_bounded() {
                    members.push(("length longitud", straight.direction().length().into()));
                }
                members
            }
            Shape::Polygon(vertices) => vec![
                ("area", polygon::area(vertices).into()),
                ("perimeter perimetro", polygon::perimeter(vertices).into()),
            ],
            Shape::Region(region) => vec![("area", region.area().into())],
            _ => shape.circle().map_or(Vec::new(), |circle| {
                vec![("center centre centro", circle.centre.into()), ("radius radio", circle.radius().into())]
            }),
        }
    }
}
