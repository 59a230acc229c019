//! The course of a graph's edges, around its nodes.

use crate::figures::palette::Ink;
use crate::figures::panel::Panel;
use crate::figures::shape::{Point, arrowhead, path, rounded, towards};

pub const NODE_HEIGHT: f64 = 28.0;

/// An edge as a curve: its start, its two handles and its end.
pub type Course = [Point; 4];

pub fn point_on([start, first, second, end]: Course, share: f64) -> Point {
    let rest = 1.0 - share;
    let blend = |of: fn(Point) -> f64| {
        rest.powi(3) * of(start)
            + 3.0 * rest * share * (rest * of(first) + share * of(second))
            + share.powi(3) * of(end)
    };
    (blend(|point| point.0), blend(|point| point.1))
}

pub struct Nodes {
    pub places: Vec<Point>,
    pub widths: Vec<f64>,
}

impl Nodes {
    fn covers(&self, node: usize, (x, y): Point, margin: f64) -> bool {
        let (centre, straight) = (self.places[node], (self.widths[node] - NODE_HEIGHT) / 2.0);
        ((x - centre.0).abs() - straight).max(0.0).hypot(y - centre.1) < NODE_HEIGHT / 2.0 + margin
    }

    /// Where the way from a node's centre to a point leaves the node.
    fn rim(&self, node: usize, aim: Point) -> Point {
        let mut steps = (0..400).map(|distance| towards(self.places[node], aim, distance.into()));
        steps.find(|&point| !self.covers(node, point, 1.0)).unwrap_or(aim)
    }

    /// Routes an edge. It is straight unless it is a loop, shares both ends with another edge (a twin) or
    /// would cross a node. `twins` counts the identical edges before it.
    pub fn course(&self, (from, to): (usize, usize), twins: usize, has_twins: bool) -> Course {
        let (a, b) = (self.places[from], self.places[to]);
        if from == to {
            // A loop goes on the side away from the other nodes.
            let count = self.places.len() as f64;
            let middle = self
                .places
                .iter()
                .fold((0.0, 0.01), |sum, place| (sum.0 + place.0 / count, sum.1 + place.1 / count));
            let (angle, reach) = (
                (a.1 - middle.1).atan2(a.0 - middle.0),
                40.0 + self.widths[from] / 2.0 + 14.0 * twins as f64,
            );
            let [left, right] = [angle - 0.55, angle + 0.55]
                .map(|angle| (a.0 + reach * angle.cos(), a.1 + reach * angle.sin()));
            return [self.rim(from, left), left, right, self.rim(to, right)];
        }
        let length = (b.0 - a.0).hypot(b.1 - a.1);
        let bent = |bend: f64| {
            let handle = |share: f64| {
                (
                    a.0 + (b.0 - a.0) * share + (b.1 - a.1) * bend / length,
                    a.1 + (b.1 - a.1) * share - (b.0 - a.0) * bend / length,
                )
            };
            let (first, second) = (handle(0.3), handle(0.7));
            let aims = if bend == 0.0 { (b, a) } else { (first, second) };
            let (start, end) = (self.rim(from, aims.0), self.rim(to, aims.1));
            if bend == 0.0 {
                [start, towards(start, end, 8.0), towards(end, start, 8.0), end]
            } else {
                [start, first, second, end]
            }
        };
        let is_clear = |course: &Course| {
            let mut others = (0..self.places.len()).filter(|node| ![from, to].contains(node));
            let samples = Vec::from_iter((1..40).map(|step| point_on(*course, f64::from(step) / 40.0)));
            others.all(|node| samples.iter().all(|&point| !self.covers(node, point, 3.0)))
        };
        let least = if has_twins { 14.0 + 18.0 * twins as f64 } else { 0.0 };
        let side = if from % 2 == 0 { 1.0 } else { -1.0 };
        [least, least + 38.0 * side, least - 38.0 * side, least + 66.0, least - 66.0]
            .map(bent)
            .into_iter()
            .find(is_clear)
            .unwrap_or(bent(least))
    }
}

/// Places each label as near the middle of its edge as the earlier ones allow. `widths` holds the
/// labels' widths.
pub fn label_places(courses: &[Course], widths: &[f64]) -> Vec<Point> {
    let mut places: Vec<Point> = Vec::new();
    for (&course, &width) in courses.iter().zip(widths) {
        let is_free = |at: &Point| {
            let meets = |(other, &taken): (&Point, &f64)| {
                taken > 0.0
                    && (at.0 - other.0).abs() < (width + taken) / 2.0 + 4.0
                    && (at.1 - other.1).abs() < 16.0
            };
            width == 0.0 || !places.iter().zip(widths).any(meets)
        };
        let free =
            [0.5, 0.36, 0.64, 0.26, 0.74].map(|share| point_on(course, share)).into_iter().find(is_free);
        places.push(free.unwrap_or(point_on(course, 0.5)));
    }
    places
}

pub fn draw(panel: &mut Panel, course: Course, (ink, width): (Ink, f64), is_directed: bool) {
    let [start, first, second, tip] = course;
    let end = if is_directed { towards(tip, second, 6.0) } else { tip };
    let [start, first, handle, end] =
        [start, first, second, end].map(|(x, y)| format!("{} {}", rounded(x), rounded(y)));
    panel.draw(path(format!("M{start}C{first} {handle} {end}")).outline(ink, width));
    if is_directed {
        panel.draw(arrowhead(second, tip, 6.5 + width).fill(ink));
    }
}
