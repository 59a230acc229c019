//! Which part of the plane a scene shows, and at what size.

use crate::figures::chart::frame::WIDTH;
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::curve::{Curve, Sort};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::movers::Control;
use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::term::{Term, slots};
use crate::maths::number::exact::whole;

const LEAST_HEIGHT: f64 = 200.0;
const MAX_HEIGHT: f64 = 356.0;
/// The height of a picture whose axes have different scales.
const STRETCHED_HEIGHT: f64 = 240.0;
/// The room around what is drawn, around a range that the author gives, and for the numbers of an axis at the edge.
const MARGIN: f64 = 26.0;
const EDGE: f64 = 8.0;
/// A free point needs somewhere to be dragged to.
const FREE_MARGIN: f64 = 50.0;
const SAMPLES: u32 = 48;
/// So many things that move are followed from end to end. The view holds what they draw if it grows no more than this.
const MAX_FOLLOWED: usize = 6;
const MAX_GROWTH: f64 = 2.2;

/// The least and the greatest x, and the same of y.
type Extent = [[f64; 2]; 2];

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

/// Points that between them reach all of a scene, as `shares` go from 0 to 1.
struct Survey<'p> {
    shares: [Term<'p>; 2],
    /// The x of the graphs that have no range of their own.
    across: [Term<'p>; 2],
    solid: Vec<Point<'p>>,
    /// These may run off to infinity.
    curves: Vec<Point<'p>>,
    has_round: bool,
    has_graph: bool,
    has_whole_graph: bool,
}

impl<'p> Survey<'p> {
    fn along(&self, curve: &Curve<'p>) -> Point<'p> {
        let [from, to] = if curve.sort == Sort::WholeGraph { self.across } else { [curve.from, curve.to] };
        curve.at(from + (to - from) * self.shares[0])
    }

    fn add(&mut self, shape: &Shape<'p>) {
        let share = self.shares[0];
        self.has_round |= matches!(shape, Shape::Circle(_) | Shape::Arc(_) | Shape::Corner(_));
        match shape {
            Shape::Point(point) | Shape::Text(_, point) => self.solid.push(*point),
            Shape::Straight(straight) if straight.reach.is_bounded() => {
                self.solid.extend([straight.from, straight.to])
            }
            Shape::Straight(_) => {}
            Shape::Circle(circle) => {
                self.solid.push(circle.towards(Point::at_angle(share * std::f64::consts::TAU)))
            }
            Shape::Arc(arc) => {
                self.solid.extend([arc.at(share)].into_iter().chain(arc.is_sector.then_some(arc.centre)))
            }
            Shape::Corner(arc) => self.solid.push(arc.centre),
            Shape::Polygon(vertices) => self.solid.extend(vertices),
            Shape::Curve(curve) => {
                self.has_graph |= curve.sort != Sort::Parametric;
                self.has_whole_graph |= curve.sort == Sort::WholeGraph;
                self.curves.push(self.along(curve));
            }
            Shape::Region(region) => {
                self.has_graph = true;
                self.solid.extend([region.from, region.to].map(|x| Point { x, y: region.lower.at(x) }));
                for formula in [region.upper, region.lower] {
                    self.curves.push(self.along(&Curve::graph(
                        formula,
                        [region.from, region.to],
                        Sort::Graph,
                    )));
                }
            }
            Shape::Family(family) => {
                let (solid, curves) = (self.solid.len(), self.curves.len());
                self.add(&family.member);
                let counter = family.from + ((family.to - family.from) * self.shares[1] + 0.5).floor();
                for point in self.solid[solid..].iter_mut().chain(&mut self.curves[curves..]) {
                    *point = point.map(|coordinate| coordinate.replacing(&[(family.counter, counter)]));
                }
            }
        }
    }

    /// The places that each of some points goes through.
    fn places(&self, points: &[Point<'p>], steps: &[usize], floats: &mut Floats) -> Vec<Vec<[f64; 2]>> {
        let mut places = vec![Vec::new(); points.len()];
        for sample in 0..=SAMPLES {
            // The two shares go at different paces, and both reach their ends.
            for (share, pace) in self.shares.iter().zip([1, 19]) {
                floats.values[share.slot] = f64::from(sample * pace % (SAMPLES + 1)) / f64::from(SAMPLES);
            }
            floats.run(steps);
            for (places, point) in places.iter_mut().zip(points) {
                let place = point.terms().map(|term| floats.values[term.slot]);
                places.extend(place.iter().all(|coordinate| coordinate.abs() < 1e12).then_some(place));
            }
        }
        places
    }
}

fn extent_of(places: &[[f64; 2]]) -> Option<Extent> {
    let range = |axis: usize| {
        let values = places.iter().map(move |place| place[axis]);
        Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
    };
    Some([range(0)?, range(1)?])
}

fn corners(extent: Extent) -> [[f64; 2]; 2] {
    [0, 1].map(|end| [extent[0][end], extent[1][end]])
}

fn diagonal(extent: Extent) -> f64 {
    (extent[0][1] - extent[0][0]).hypot(extent[1][1] - extent[1][0])
}

/// Leaves out the far parts of a curve that runs off, as a graph does at a pole.
fn bulk(mut places: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let median = |axis: usize| {
        let mut values = Vec::from_iter(places.iter().map(|place| place[axis]));
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let (x, y) = (median(0), median(1));
    let distance = |place: &[f64; 2]| (place[0] - x).hypot(place[1] - y);
    places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let distance_at =
        |tenths: usize| places.get((places.len().max(1) - 1) * tenths / 10).map_or(0.0, distance);
    if distance_at(10) > 2.5 * distance_at(8) {
        places.truncate(places.len() * if distance_at(8) > 3.0 * distance_at(5) { 5 } else { 8 } / 10);
    }
    places
}

/// What the scene takes up, at the start and as far as its sliders and held points take it.
fn taken<'p>(
    scene: &Construction<'p>,
    survey: &Survey<'p>,
    declared: Option<[f64; 2]>,
    has_axes: bool,
) -> Extent {
    let (program, share) = (scene.program, survey.shares[0]);
    let ways = scene.movers.iter().filter_map(|mover| Some((mover, mover.along(share)?)));
    let ways = Vec::from_iter(ways.take(MAX_FOLLOWED));
    let steps_of = |points: &[Point]| {
        program.steps(&slots(&Vec::from_iter(points.iter().flat_map(|point| point.terms()))))
    };
    let (solid_steps, curve_steps) = (steps_of(&survey.solid), steps_of(&survey.curves));
    let mut floats = Floats::new(program);

    let mut places = survey.places(&survey.solid, &solid_steps, &mut floats).concat();
    let across = declared.unwrap_or_else(|| match extent_of(&places) {
        Some([[low, high], _]) => {
            let margin =
                ((high - low) / 4.0).max(if high > low { 0.0 } else { 3.0 }).max(1.0_f64.min(high - low));
            [low.min(0.0) - margin, high.max(0.0) + margin]
        }
        None => [-5.0, 5.0],
    });
    for (end, value) in survey.across.iter().zip(across) {
        floats.values[end.slot] = value;
    }
    places.extend(survey.places(&survey.curves, &curve_steps, &mut floats).into_iter().flat_map(bulk));
    places.extend(has_axes.then_some([0.0, 0.0]));
    let Some(first) = extent_of(&places) else { return [[-5.0, 5.0], [-3.0, 3.0]] };

    let mut extent = first;
    for (mover, along) in ways {
        let steps = program.steps(&slots(&along));
        for quarter in (0..=4).take_while(|_| solid_steps.len() < 5000) {
            let mut moved = floats.clone();
            moved.values[share.slot] = f64::from(quarter) / 4.0;
            moved.run(&steps);
            for (input, value) in mover.inputs.iter().zip(&along) {
                moved.values[input.slot] = moved.values[value.slot];
            }
            let mut places = survey.places(&survey.solid, &solid_steps, &mut moved).concat();
            places.extend(corners(extent));
            floats.work = moved.work;
            extent = extent_of(&places)
                .filter(|&wider| diagonal(wider) <= MAX_GROWTH * diagonal(first))
                .unwrap_or(extent);
        }
    }
    extent
}

fn free_points<'s, 'p>(scene: &'s Construction<'p>) -> impl Iterator<Item = Point<'p>> + 's {
    scene
        .movers
        .iter()
        .filter_map(|mover| if let Control::Free(point) = mover.control { Some(point) } else { None })
}

pub fn fit<'p>(scene: &Construction<'p>) -> View {
    let program = scene.program;
    let inputs = || [(); 2].map(|()| program.input(whole(0).into()));
    let mut survey = Survey {
        shares: inputs(),
        across: inputs(),
        solid: scene.movers.iter().filter_map(|mover| mover.point()).collect(),
        curves: Vec::new(),
        has_round: false,
        has_graph: false,
        has_whole_graph: false,
    };
    scene.drawn.iter().filter_map(|exhibit| exhibit.value.shape()).for_each(|shape| survey.add(shape));
    let has_axes = scene.frame.as_ref().map_or(survey.has_graph, |frame| frame.has_axes);
    let ranges = scene.frame.as_ref().map_or([None; 2], |frame| frame.ranges);
    let declared = ranges.map(|range| Some(Floats::new(program).all(range?)));
    let taken =
        if let [Some(x), Some(y)] = declared { [x, y] } else { taken(scene, &survey, declared[0], has_axes) };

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
    let must_be_even = survey.has_round || !(survey.has_graph || (has_axes && is_whole_declared));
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
