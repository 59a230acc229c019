//! Which part of the plane a scene shows, and at what size.

use super::survey::{Extent, Survey};
use crate::figures::chart::frame::WIDTH;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::movers::Control;
use crate::figures::scene::program::floats::Floats;

const LEAST_HEIGHT: f64 = 200.0;
const MAX_HEIGHT: f64 = 356.0;
/// The height of a picture whose axes have different scales.
const STRETCHED_HEIGHT: f64 = 240.0;
/// The room around what is drawn, around a range that the author gives, and for the numbers of an axis at the edge.
const MARGIN: f64 = 26.0;
const EDGE: f64 = 8.0;
/// A free point needs somewhere to be dragged to.
const FREE_MARGIN: f64 = 50.0;

#[derive(Clone, Copy, serde::Serialize)]
pub struct View {
    /// The coordinates of its top left corner.
    pub left: f64,
    pub top: f64,
    /// The pixels in a unit of x, and in one of y.
    pub scale: [f64; 2],
    pub size: (f64, f64),
    #[serde(skip)]
    pub has_axes: bool,
}

impl View {
    pub fn extent(&self) -> Extent {
        [
            [self.left, self.left + self.size.0 / self.scale[0]],
            [self.top - self.size.1 / self.scale[1], self.top],
        ]
    }

    pub fn pixel<'p>(&self, point: Point<'p>) -> Point<'p> {
        Point { x: (point.x - self.left) * self.scale[0], y: (point.y - self.top) * -self.scale[1] }
    }

    pub fn pixel_of(&self, x: f64, y: f64) -> (f64, f64) {
        ((x - self.left) * self.scale[0], (self.top - y) * self.scale[1])
    }
}

fn free_points<'s, 'p>(scene: &'s Construction<'p>) -> impl Iterator<Item = Point<'p>> + 's {
    scene
        .movers
        .iter()
        .filter_map(|mover| if let Control::Free(point) = mover.control { Some(point) } else { None })
}

pub fn fit<'p>(scene: &Construction<'p>) -> View {
    let program = scene.program;
    let survey = Survey::of(scene);
    let has_axes = scene.frame.as_ref().map_or(survey.has_graph, |frame| frame.has_axes);
    let ranges = scene.frame.as_ref().map_or([None; 2], |frame| frame.ranges);
    let declared = ranges.map(|range| Some(Floats::new(program).all(range?)));
    let taken =
        if let [Some(x), Some(y)] = declared { [x, y] } else { survey.extent(scene, declared[0], has_axes) };

    let longest = taken.map(|[low, high]| high - low).into_iter().fold(0.0, f64::max);
    let ranges = [0, 1].map(|axis| {
        let [low, high] = declared[axis].unwrap_or(taken[axis]);
        let least = if longest > 1e-9 * low.abs().max(1e-3) { longest * 1e-6 } else { f64::INFINITY };
        if declared[axis].is_some() || high - low > least { [low, high] } else { [low - 1.0, high + 1.0] }
    });
    let spans = ranges.map(|[low, high]| high - low);
    let margin = |axis: usize| {
        let near_edge = |point: &Point| {
            let [value] = Floats::new(program).all([point.terms()[axis]]);
            (value - ranges[axis][0]).min(ranges[axis][1] - value) < spans[axis] / 10.0
        };
        if free_points(scene).any(|point| near_edge(&point)) { FREE_MARGIN } else { MARGIN }
    };
    let margins = [0, 1].map(|axis| {
        let is_given = declared[axis].is_some() || (axis == 0 && survey.has_whole_graph);
        let has_numbers = has_axes && ranges[axis][0] > -spans[axis] / 12.0;
        if is_given { [if has_numbers { MARGIN } else { EDGE }, EDGE] } else { [margin(axis); 2] }
    });
    let [margin_x, margin_y] = margins.map(|[low, high]| low + high);

    let scale_x = (WIDTH - margin_x) / spans[0];
    let natural = spans[1] * scale_x + margin_y;
    let is_whole_declared = declared.iter().all(Option::is_some);
    let must_be_even = survey.is_even || !(survey.has_graph || (has_axes && is_whole_declared));
    let (scale, size) = if must_be_even || (LEAST_HEIGHT..=MAX_HEIGHT).contains(&natural) {
        let scale = scale_x.min((MAX_HEIGHT - margin_y) / spans[1]);
        let width =
            if declared[0].is_some() { (spans[0] * scale + margin_x).max(LEAST_HEIGHT) } else { WIDTH };
        let least = if declared[1].is_some() { 60.0 } else { LEAST_HEIGHT };
        ([scale; 2], (width.round(), (spans[1] * scale + margin_y).max(least).round()))
    } else {
        ([scale_x, (STRETCHED_HEIGHT - margin_y) / spans[1]], (WIDTH, STRETCHED_HEIGHT))
    };
    let slack = |axis: usize, pixels: f64| {
        (pixels - margins[axis][0] - margins[axis][1] - spans[axis] * scale[axis]) / 2.0
    };
    let left = ranges[0][0] - (margins[0][0] + slack(0, size.0)) / scale[0];
    let top = ranges[1][1] + (margins[1][1] + slack(1, size.1)) / scale[1];
    View { left, top, scale, size, has_axes }
}
