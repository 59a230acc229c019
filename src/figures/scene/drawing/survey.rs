//! Finds how much of the plane a scene takes up, or how much of it is worth seeing.

use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::curve::{Curve, Sort};
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::meaning::Construction;
use crate::figures::scene::meaning::movers::Control;
use crate::figures::scene::program::floats::Floats;
use crate::figures::scene::program::term::{Term, slots};
use crate::maths::number::exact::whole;

const SAMPLES: u32 = 48;
/// A graph alone is searched for zeros and turns within this range, at so many places. With more than a few it is
/// taken for periodic.
const SEARCHED: [f64; 2] = [-60.0, 60.0];
const SEARCH_SAMPLES: u32 = 960;
const MAX_FEATURES: usize = 12;
/// So many things that move are followed from end to end, in a scene of at most so many operations.
const MAX_FOLLOWED: usize = 6;
const MAX_FOLLOWED_STEPS: usize = 5000;
/// How many times the view may grow to hold what a slider, or a point on a path, leads to.
const SLIDER_GROWTH: f64 = 5.5;
const POINT_GROWTH: f64 = 2.2;

/// The least and the greatest x, and the same of y.
pub type Extent = [[f64; 2]; 2];
type Place = [f64; 2];

/// Points that between them reach all of a scene, as `shares` go from 0 to 1.
pub struct Survey<'p> {
    shares: [Term<'p>; 2],
    /// The range of x of `graphs`, which have none of their own.
    across: [Term<'p>; 2],
    graphs: Vec<Point<'p>>,
    solid: Vec<Point<'p>>,
    /// These may run off to infinity.
    curves: Vec<Point<'p>>,
    /// Whether it has something that different scales would deform.
    pub is_even: bool,
    pub has_graph: bool,
    pub has_whole_graph: bool,
}

fn extent_of(places: &[Place]) -> Option<Extent> {
    let range = |axis: usize| {
        let values = places.iter().map(move |place| place[axis]);
        Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
    };
    Some([range(0)?, range(1)?])
}

fn diagonal(extent: Extent) -> f64 {
    (extent[0][1] - extent[0][0]).hypot(extent[1][1] - extent[1][0])
}

/// Leaves out the far parts of a curve that runs off, as a graph does at a pole. Says whether it does.
fn bulk(mut places: Vec<Place>) -> (Vec<Place>, bool) {
    let median = |axis: usize| {
        let mut values = Vec::from_iter(places.iter().map(|place| place[axis]));
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let (x, y) = (median(0), median(1));
    let distance = |place: &Place| (place[0] - x).hypot(place[1] - y);
    places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let [half, most, all] =
        [5, 8, 10].map(|tenths| places.get((places.len().max(1) - 1) * tenths / 10).map_or(0.0, distance));
    let runs_off = all > 2.5 * most;
    if runs_off {
        places.truncate(places.len() * if most > 3.0 * half { 5 } else { 8 } / 10);
    }
    (places, runs_off)
}

/// Where a graph crosses the axis or turns back, and not beside a pole.
fn features(graph: &[Place]) -> Vec<Place> {
    let mut found = Vec::new();
    for five in graph.windows(5) {
        let [far, before, here, after, beyond] = [0, 1, 2, 3, 4].map(|index| five[index][1]);
        let is_gentle =
            (before - here).abs() <= (far - before).abs() && (after - here).abs() <= (beyond - after).abs();
        if (here - before) * (after - here) < 0.0 && is_gentle {
            found.push(five[2]);
        } else if here * after < 0.0 || (here == 0.0 && before != 0.0 && after != 0.0) {
            found.push([five[2][0], 0.0]);
        }
    }
    found
}

impl<'p> Survey<'p> {
    pub fn of(scene: &Construction<'p>) -> Survey<'p> {
        let inputs = || [(); 2].map(|()| scene.program.input(whole(0).into()));
        let mut survey = Survey {
            shares: inputs(),
            across: inputs(),
            graphs: Vec::new(),
            solid: scene.movers.iter().filter_map(|mover| mover.point()).collect(),
            curves: Vec::new(),
            is_even: scene.needs_even_scales,
            has_graph: false,
            has_whole_graph: false,
        };
        scene.drawn.iter().filter_map(|exhibit| exhibit.value.shape()).for_each(|shape| survey.add(shape));
        survey
    }

    fn along(&self, curve: &Curve<'p>) -> Point<'p> {
        let [from, to] = if curve.sort == Sort::WholeGraph { self.across } else { [curve.from, curve.to] };
        curve.at(from + (to - from) * self.shares[0])
    }

    fn add(&mut self, shape: &Shape<'p>) {
        let share = self.shares[0];
        self.is_even |= matches!(shape, Shape::Circle(_) | Shape::Arc(_) | Shape::Corner(_));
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
                let point = self.along(curve);
                if curve.sort == Sort::WholeGraph { self.graphs.push(point) } else { self.curves.push(point) }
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
                let (solid, curves, graphs) = (self.solid.len(), self.curves.len(), self.graphs.len());
                self.add(&family.member);
                let counter = family.from + ((family.to - family.from) * self.shares[1] + 0.5).floor();
                for point in self.solid[solid..]
                    .iter_mut()
                    .chain(&mut self.curves[curves..])
                    .chain(&mut self.graphs[graphs..])
                {
                    *point = point.map(|coordinate| coordinate.replacing(&[(family.counter, counter)]));
                }
            }
        }
    }

    fn steps(&self, points: &[Point<'p>]) -> Vec<usize> {
        self.shares[0].program.steps(&slots(&Vec::from_iter(points.iter().flat_map(|point| point.terms()))))
    }

    /// The places that each of some points goes through.
    fn places(&self, points: &[Point<'p>], samples: u32, floats: &mut Floats) -> Vec<Vec<Place>> {
        let (mut places, steps) = (vec![Vec::new(); points.len()], self.steps(points));
        for sample in 0..=samples {
            // The two shares go at different paces, and both reach their ends.
            for (share, pace) in self.shares.iter().zip([1, 19]) {
                floats.values[share.slot] = f64::from(sample * pace % (samples + 1)) / f64::from(samples);
            }
            floats.run(&steps);
            for (places, point) in places.iter_mut().zip(points) {
                let place = point.terms().map(|term| floats.values[term.slot]);
                places.extend(place.iter().all(|coordinate| coordinate.abs() < 1e12).then_some(place));
            }
        }
        places
    }

    fn graphs_over(&self, range: [f64; 2], samples: u32, floats: &Floats) -> Vec<Vec<Place>> {
        let mut floats = floats.clone();
        for (end, value) in self.across.iter().zip(range) {
            floats.values[end.slot] = value;
        }
        self.places(&self.graphs, samples, &mut floats)
    }

    /// What to show of the graphs: their zeros and turns with the rest of the scene, and some way beyond those.
    fn of_graphs(&self, rest: &[Place], declared: Option<[f64; 2]>, floats: &Floats) -> Vec<Place> {
        let all_features =
            |graphs: &[Vec<Place>]| Vec::from_iter(graphs.iter().flat_map(|graph| features(graph)));
        let across = declared.unwrap_or_else(|| {
            let mut marks = if rest.is_empty() {
                all_features(&self.graphs_over(SEARCHED, SEARCH_SAMPLES, floats))
            } else {
                Vec::new()
            };
            marks.truncate(if marks.len() > MAX_FEATURES { 0 } else { MAX_FEATURES });
            marks.extend(rest.iter().chain(&[[0.0, 0.0]]));
            let [low, high] = extent_of(&marks).map_or([0.0; 2], |extent| extent[0]);
            let margin = match high - low {
                0.0..0.2 => 5.0,
                span => (span / 4.0).max(if rest.is_empty() { 1.5 } else { span.min(1.5) }),
            };
            [low - margin, high + margin]
        });
        let graphs = self.graphs_over(across, 4 * SAMPLES, floats);
        let marks = [all_features(&graphs), rest.into(), vec![[0.0, 0.0]]].concat();
        let ([low, high], width) =
            (extent_of(&marks).map_or([0.0; 2], |extent| extent[1]), across[1] - across[0]);
        let mut places = Vec::from_iter(graphs.into_iter().flat_map(|graph| bulk(graph).0));
        let beyond = if self.is_even { (width - (high - low)).max(0.0) / 2.0 } else { high - low };
        if self.is_even || high > low {
            places.iter_mut().for_each(|place| place[1] = place[1].clamp(low - beyond, high + beyond));
        }
        places.extend(across.map(|x| [x, low]));
        places
    }

    /// What the scene takes up, at the start and as far as its sliders and held points take it.
    pub fn extent(&self, scene: &Construction<'p>, declared: Option<[f64; 2]>, has_axes: bool) -> Extent {
        let (program, share) = (scene.program, self.shares[0]);
        let ways = scene.movers.iter().filter_map(|mover| Some((mover, mover.along(share)?)));
        let ways = Vec::from_iter(ways.take(if self.steps(&self.solid).len() < MAX_FOLLOWED_STEPS {
            MAX_FOLLOWED
        } else {
            0
        }));
        let mut floats = Floats::new(program);

        let mut places = self.places(&self.solid, SAMPLES, &mut floats).concat();
        let solid = extent_of(&places).filter(|&solid| diagonal(solid) > 0.0);
        for (mut curve, runs_off) in self.places(&self.curves, SAMPLES, &mut floats).into_iter().map(bulk) {
            // A curve with no end must not dwarf the construction that draws it.
            if let Some(solid) = solid.filter(|_| runs_off) {
                let is_near = |place: &Place, axis: usize| {
                    (solid[axis][0] - diagonal(solid)..=solid[axis][1] + diagonal(solid))
                        .contains(&place[axis])
                };
                curve.retain(|place| is_near(place, 0) && is_near(place, 1));
            }
            places.extend(curve);
        }
        if self.has_whole_graph {
            places.extend(self.of_graphs(&places, declared, &floats));
        }
        places.extend(has_axes.then_some([0.0, 0.0]));
        let Some(first) = extent_of(&places) else { return [[-5.0, 5.0], [-3.0, 3.0]] };

        let mut extent = first;
        for (mover, along) in ways {
            let is_slider = matches!(mover.control, Control::Slider(_)) && !self.has_graph;
            let (steps, most) = (
                program.steps(&slots(&along)),
                diagonal(first) * if is_slider { SLIDER_GROWTH } else { POINT_GROWTH },
            );
            for quarter in 0..=4 {
                let mut moved = floats.clone();
                moved.values[share.slot] = f64::from(quarter) / 4.0;
                moved.run(&steps);
                for (input, value) in mover.inputs.iter().zip(&along) {
                    moved.values[input.slot] = moved.values[value.slot];
                }
                let mut places = self.places(&self.solid, SAMPLES, &mut moved).concat();
                places.extend([0, 1].map(|end| [extent[0][end], extent[1][end]]));
                floats.work = moved.work;
                extent = extent_of(&places)
                    .filter(|&wider| diagonal(wider) <= most || diagonal(first) == 0.0)
                    .unwrap_or(extent);
            }
        }
        extent
    }
}
