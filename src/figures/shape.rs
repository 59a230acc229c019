//! SVG elements with rounded coordinates and colours from the palette.

use svg::Node;
use svg::node::element::Element;

use super::palette::Ink;

pub type Point = (f64, f64);

/// Rounds to two decimals. Adding zero turns a negative zero into a plain one.
pub fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0 + 0.0
}

#[derive(Clone, Debug)]
pub struct Shape(pub(super) Element);

impl Shape {
    pub fn new(name: &str) -> Shape {
        Shape(Element::new(name))
    }

    pub fn set(mut self, name: &str, value: impl ToString) -> Shape {
        self.0.assign(name, value.to_string());
        self
    }

    pub fn measure(self, name: &str, value: f64) -> Shape {
        self.set(name, rounded(value))
    }

    pub fn class(self, class: &str) -> Shape {
        let classes =
            self.0.get_attributes().get("class").map_or(class.to_owned(), |old| format!("{old} {class}"));
        self.set("class", classes)
    }

    pub fn fill(self, ink: Ink) -> Shape {
        self.set("fill", ink.light).class(&format!("f-{}", ink.name))
    }

    pub fn stroke(self, ink: Ink, width: f64) -> Shape {
        self.set("stroke", ink.light).measure("stroke-width", width).class(&format!("s-{}", ink.name))
    }

    /// A stroke with no fill.
    pub fn outline(self, ink: Ink, width: f64) -> Shape {
        self.set("fill", "none")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .stroke(ink, width)
    }

    pub fn dashed(self, pattern: &str) -> Shape {
        self.set("stroke-dasharray", pattern)
    }

    pub fn opacity(self, opacity: f64) -> Shape {
        self.measure("opacity", opacity)
    }

    pub fn corners(self, radius: f64) -> Shape {
        self.measure("rx", radius)
    }

    /// Scales about the origin, which then moves to a point.
    pub fn placed(self, (x, y): Point, scale: f64) -> Shape {
        let scale =
            if scale == 1.0 { String::new() } else { format!(" scale({})", (scale * 1e4).round() / 1e4) };
        self.set("transform", format!("translate({} {}){scale}", rounded(x), rounded(y)))
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Shape>) -> Shape {
        children.into_iter().for_each(|child| self.0.append(child.0));
        self
    }
}

pub fn group(children: impl IntoIterator<Item = Shape>) -> Shape {
    Shape::new("g").holding(children)
}

pub fn rect((x, y): Point, width: f64, height: f64) -> Shape {
    Shape::new("rect").measure("x", x).measure("y", y).measure("width", width).measure("height", height)
}

pub fn rect_around((x, y): Point, width: f64, height: f64) -> Shape {
    rect((x - width / 2.0, y - height / 2.0), width, height)
}

pub fn circle((x, y): Point, radius: f64) -> Shape {
    Shape::new("circle").measure("cx", x).measure("cy", y).measure("r", radius)
}

pub fn path(data: impl ToString) -> Shape {
    Shape::new("path").set("d", data)
}

/// Path data that joins points with straight lines.
pub fn through(points: &[Point]) -> String {
    let step = |(index, (x, y)): (usize, &Point)| {
        format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, rounded(*x), rounded(*y))
    };
    points.iter().enumerate().map(step).collect()
}

pub fn line(from: Point, to: Point) -> Shape {
    path(through(&[from, to]))
}

pub fn polygon(points: &[Point]) -> Shape {
    path(through(points) + "Z")
}

/// The point some distance from `from` on the way to `to`.
pub fn towards(from: Point, to: Point, distance: f64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let share = distance / (dx * dx + dy * dy).sqrt().max(f64::MIN_POSITIVE);
    (from.0 + dx * share, from.1 + dy * share)
}

/// The head of an arrow that arrives at `tip` from the direction of `from`.
pub fn arrowhead(from: Point, tip: Point, size: f64) -> Shape {
    let base = towards(tip, from, size);
    let (across_x, across_y) = ((tip.1 - base.1) * 0.5, (base.0 - tip.0) * 0.5);
    polygon(&[tip, (base.0 + across_x, base.1 + across_y), (base.0 - across_x, base.1 - across_y)])
}

pub fn arrow(from: Point, tip: Point, ink: Ink, width: f64) -> Shape {
    let head = width * 3.4;
    group([
        line(from, towards(tip, from, head * 0.8)).outline(ink, width),
        arrowhead(from, tip, head).fill(ink),
    ])
}
