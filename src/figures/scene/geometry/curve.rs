//! Graphs, parametric curves and the regions between graphs.

use super::point::Point;
use super::straight::Straight;
use crate::figures::scene::program::numerical::Formula;
use crate::figures::scene::program::term::Term;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// A graph with no range of its own, which is drawn across the view.
    WholeGraph,
    Graph,
    Parametric,
}

#[derive(Clone, Copy)]
pub struct Curve<'p> {
    pub variable: Term<'p>,
    pub point: Point<'p>,
    pub from: Term<'p>,
    pub to: Term<'p>,
    pub sort: Sort,
}

impl<'p> Curve<'p> {
    pub fn graph(formula: Formula<'p>, [from, to]: [Term<'p>; 2], sort: Sort) -> Curve<'p> {
        Curve {
            variable: formula.variable,
            point: Point { x: formula.variable, y: formula.body },
            from,
            to,
            sort,
        }
    }

    /// The curve that a point goes along as a share goes from 0 to 1.
    pub fn swept(share: Term<'p>, point: Point<'p>) -> Curve<'p> {
        let [from, to] = [0, 1].map(|end| share.program.whole(end));
        Curve { variable: share, point, from, to, sort: Sort::Parametric }
    }

    /// `semiaxis` is half the sum of the distances to the foci.
    pub fn ellipse(one: Point<'p>, other: Point<'p>, semiaxis: Term<'p>) -> Curve<'p> {
        let (program, half) = (one.program(), (other - one) / 2);
        let (share, east) = (program.variable(), Point::at_angle(program.whole(0)));
        let along = Point::choose(half.square().greater(0), half.unit(), east);
        let (turn, minor) =
            (Point::at_angle(program.pi() * 2 * share), (semiaxis.square() - half.square()).sqrt());
        Curve::swept(share, one + half + along.times(Point { x: semiaxis * turn.x, y: minor * turn.y }))
    }

    pub fn formula(self, body: Term<'p>) -> Formula<'p> {
        Formula { variable: self.variable, body }
    }

    /// The function of which it is the graph.
    pub fn height(self) -> Option<Formula<'p>> {
        (self.sort != Sort::Parametric).then(|| self.formula(self.point.y))
    }

    pub fn at(self, parameter: Term<'p>) -> Point<'p> {
        self.point.map(|coordinate| self.formula(coordinate).at(parameter))
    }

    pub fn nearest_parameter(self, point: Point<'p>) -> Term<'p> {
        self.formula((self.point - point).square()).lowest(self.from, self.to)
    }

    pub fn tangent_at(self, parameter: Term<'p>) -> Option<Straight<'p>> {
        let rate = |coordinate| Some(self.formula(coordinate).derivative()?.at(parameter));
        Some(Straight::line_along(
            self.at(parameter),
            Point { x: rate(self.point.x)?, y: rate(self.point.y)? },
        ))
    }
}

/// What lies between two graphs, from one x to another.
#[derive(Clone, Copy)]
pub struct Region<'p> {
    pub upper: Formula<'p>,
    pub lower: Formula<'p>,
    pub from: Term<'p>,
    pub to: Term<'p>,
}

impl<'p> Region<'p> {
    fn gap(self) -> Formula<'p> {
        self.upper.map(|upper| upper - self.lower.at(self.upper.variable))
    }

    pub fn integral(self) -> Term<'p> {
        self.gap().integral(self.from, self.to)
    }

    pub fn area(self) -> Term<'p> {
        self.gap().map(Term::abs).integral(self.from, self.to).abs()
    }
}
