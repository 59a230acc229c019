//! Moving a shape without changing its form.

use std::rc::Rc;

use super::circle::{Arc, Circle};
use super::curve::{Curve, Sort};
use super::point::Point;
use super::straight::Straight;
use super::{Family, Shape};

pub struct Similarity<'t, 'p> {
    pub image: &'t dyn Fn(Point<'p>) -> Point<'p>,
    /// Whether it turns anticlockwise into clockwise.
    pub is_mirror: bool,
}

impl<'p> Similarity<'_, 'p> {
    fn arc(&self, arc: Arc<'p>) -> Arc<'p> {
        let [start, end] = if self.is_mirror { [arc.last(), arc.start] } else { [arc.start, arc.end] };
        Arc { centre: (self.image)(arc.centre), start: (self.image)(start), end: (self.image)(end), ..arc }
    }

    /// Gives `None` for a region, which is one only while it stands upright.
    pub fn of(&self, shape: &Shape<'p>) -> Option<Shape<'p>> {
        let image = self.image;
        Some(match shape {
            Shape::Point(point) => Shape::Point(image(*point)),
            Shape::Straight(straight) => {
                Shape::Straight(Straight { from: image(straight.from), to: image(straight.to), ..*straight })
            }
            Shape::Circle(Circle { centre, square }) => {
                let beside = *centre + Point::at_angle(square.program.whole(0));
                let stretch = (image(beside) - image(*centre)).square();
                Shape::Circle(Circle { centre: image(*centre), square: *square * stretch })
            }
            Shape::Arc(arc) => Shape::Arc(self.arc(*arc)),
            Shape::Corner(arc) => Shape::Corner(self.arc(*arc)),
            Shape::Polygon(vertices) => Shape::Polygon(vertices.iter().copied().map(image).collect()),
            Shape::Curve(curve) => {
                Shape::Curve(Curve { point: image(curve.point), sort: Sort::Parametric, ..*curve })
            }
            Shape::Family(family) => {
                Shape::Family(Rc::new(Family { member: self.of(&family.member)?, ..**family }))
            }
            Shape::Text(words, at) => Shape::Text(words.clone(), image(*at)),
            Shape::Region(_) => return None,
        })
    }
}
