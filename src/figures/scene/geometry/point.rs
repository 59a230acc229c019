//! A point of the plane, which is also the vector from the origin to it.

use std::ops::{Add, Div, Mul, Sub};

use crate::figures::scene::program::Program;
use crate::figures::scene::program::term::{Operand, Term};

#[derive(Clone, Copy, PartialEq)]
pub struct Point<'p> {
    pub x: Term<'p>,
    pub y: Term<'p>,
}

impl<'p> Add for Point<'p> {
    type Output = Point<'p>;

    fn add(self, other: Point<'p>) -> Point<'p> {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<'p> Sub for Point<'p> {
    type Output = Point<'p>;

    fn sub(self, other: Point<'p>) -> Point<'p> {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<'p, O: Operand<'p>> Mul<O> for Point<'p> {
    type Output = Point<'p>;

    fn mul(self, factor: O) -> Point<'p> {
        self.map(|coordinate| coordinate * factor)
    }
}

impl<'p, O: Operand<'p>> Div<O> for Point<'p> {
    type Output = Point<'p>;

    fn div(self, divisor: O) -> Point<'p> {
        self.map(|coordinate| coordinate / divisor)
    }
}

impl<'p> Point<'p> {
    pub fn origin(program: &'p Program) -> Point<'p> {
        Point { x: program.whole(0), y: program.whole(0) }
    }

    /// The point of the unit circle at an angle.
    pub fn at_angle(angle: Term<'p>) -> Point<'p> {
        Point { x: angle.cos(), y: angle.sin() }
    }

    pub fn program(self) -> &'p Program {
        self.x.program
    }

    pub fn map(self, change: impl Fn(Term<'p>) -> Term<'p>) -> Point<'p> {
        Point { x: change(self.x), y: change(self.y) }
    }

    pub fn terms(self) -> [Term<'p>; 2] {
        [self.x, self.y]
    }

    pub fn choose(condition: Term<'p>, if_so: Point<'p>, if_not: Point<'p>) -> Point<'p> {
        Point { x: condition.choose(if_so.x, if_not.x), y: condition.choose(if_so.y, if_not.y) }
    }

    pub fn only_if(self, condition: Term<'p>) -> Point<'p> {
        self.map(|coordinate| coordinate.only_if(condition))
    }

    pub fn equals(self, other: Point<'p>) -> Term<'p> {
        self.x.equals(other.x) * self.y.equals(other.y)
    }

    pub fn dot(self, other: Point<'p>) -> Term<'p> {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Point<'p>) -> Term<'p> {
        self.x * other.y - self.y * other.x
    }

    pub fn square(self) -> Term<'p> {
        self.dot(self)
    }

    pub fn length(self) -> Term<'p> {
        self.square().sqrt()
    }

    pub fn unit(self) -> Point<'p> {
        self / self.length()
    }

    /// The vector, or an undefined one if it is zero and so points nowhere.
    pub fn as_direction(self) -> Point<'p> {
        self.only_if(self.square().greater(0))
    }

    /// A quarter turn anticlockwise.
    pub fn turned(self) -> Point<'p> {
        Point { x: -self.y, y: self.x }
    }

    /// Turns and stretches it as a complex number would.
    pub fn times(self, other: Point<'p>) -> Point<'p> {
        self * other.x + self.turned() * other.y
    }

    /// Its coordinates along a base vector and across it, both stretched by the base's length.
    pub fn relative_to(self, base: Point<'p>) -> Point<'p> {
        Point { x: base.dot(self), y: base.cross(self) }
    }

    pub fn midpoint(self, other: Point<'p>) -> Point<'p> {
        (self + other) / 2
    }

    /// The angle between two vectors, from zero to a half turn.
    pub fn angle_with(self, other: Point<'p>) -> Term<'p> {
        let (Point { x, y }, pi) = (other.relative_to(self), self.program().pi());
        let flat = x.less(0).choose(pi, self.program().whole(0).only_if(x.greater(0)));
        y.equals(0).choose(flat, pi / 2 - (x / y.abs()).atan())
    }

    /// The angle from this vector to another, anticlockwise and short of a whole turn.
    pub fn angle_to(self, other: Point<'p>) -> Term<'p> {
        let angle = self.angle_with(other);
        self.cross(other).less(0).choose(self.program().pi() * 2 - angle, angle)
    }
}
