//! Nodes and the edges between them.

use super::edges::{self, NODE_HEIGHT, Nodes, point_on};
use super::input;
use crate::diagnostic::{Refusal, unknown};
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::network::{Layers, Network};
use crate::figures::panel::{Label, MAX_WIDTH, Panel};
use crate::figures::shape::{Point, rect_around};
use crate::figures::{palette, text};
use crate::subjects::Output;
use crate::subjects::arguments::{Argument, Arguments};

const MAX_NODES: usize = 200;
const MAX_EDGES: usize = 1000;
const MAX_SPOKEN: usize = 20;
const LAYOUTS: [&str; 3] = ["tree", "layers", "circle"];
const SIZE: f64 = 14.0;

#[derive(Default)]
struct Graph {
    /// The nodes' names, as the author spells them.
    names: Vec<String>,
    labels: Vec<Phrase>,
    edges: Vec<(usize, usize)>,
    edge_labels: Vec<Phrase>,
}

impl Graph {
    fn node(&mut self, written: &Argument, given: &Arguments) -> Result<usize, Refusal> {
        let name = written.spelling().map_err(|refusal| refusal.about("a node"))?;
        if let Some(known) = self.names.iter().position(|known| *known == name) {
            return Ok(known);
        } else if self.names.len() == MAX_NODES {
            return Err(Refusal::argument(format!("a graph has at most {MAX_NODES} nodes")));
        }
        self.labels.push(input::label(
            given,
            match given.get("labels") {
                Some(Argument::Group(labels)) => labels.get(&name).unwrap_or(written),
                Some(_) => return Err(Refusal::argument("`labels` is written {\"node\": \"label\"}")),
                None => written,
            },
        )?);
        self.names.push(name);
        Ok(self.names.len() - 1)
    }

    fn read(given: &Arguments) -> Result<Graph, Refusal> {
        let mut graph = Graph::default();
        for node in given.list("nodes")? {
            graph.node(node, given)?;
        }
        let is_only_nodes = !graph.names.is_empty() && given.list("edges")?.is_empty();
        for (index, edge) in
            if is_only_nodes { &[] } else { input::items(given, "edges", MAX_EDGES)? }.iter().enumerate()
        {
            let parts = if let Argument::List(parts) = edge { parts.as_slice() } else { &[] };
            let ([from, to] | [from, to, _]) = parts else {
                return Err(Refusal::argument(format!(
                    "`edges[{index}]` must be [from, to] or [from, to, label]"
                )));
            };
            let ends = (graph.node(from, given)?, graph.node(to, given)?);
            graph.edges.push(ends);
            graph
                .edge_labels
                .push(parts.get(2).map_or(Ok(Phrase::default()), |label| input::label(given, label))?);
        }
        Ok(graph)
    }

    /// Which nodes and which edges stand out.
    fn highlighted(&self, given: &Arguments, is_directed: bool) -> Result<(Vec<bool>, Vec<bool>), Refusal> {
        let (mut nodes, mut edges) = (vec![false; self.names.len()], vec![false; self.edges.len()]);
        let find = |written: &Argument| {
            let name = written.spelling()?;
            let found = self.names.iter().position(|known| *known == name);
            found.ok_or_else(|| Refusal::argument(unknown("node", &name, &self.names)).about("`highlight`"))
        };
        for item in given.list("highlight")? {
            let Argument::List(ends) = item else {
                nodes[find(item)?] = true;
                continue;
            };
            let ends = ends.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            let edge = self
                .edges
                .iter()
                .position(|&(from, to)| ends == [from, to] || (!is_directed && ends == [to, from]));
            edges[edge.ok_or_else(|| Refusal::argument("`highlight` holds a pair that is no edge"))?] = true;
        }
        Ok((nodes, edges))
    }

    fn description(&self, network: &Network, marked: &[bool]) -> Phrase {
        let kind = match (network.cycle(), network.is_directed) {
            (None, _) => "Grafo sin ciclos",
            (_, true) => "Grafo dirigido",
            (_, false) => "Grafo",
        };
        let mut said = Phrase::from(kind);
        for (index, &(from, to)) in self.edges.iter().enumerate().take(MAX_SPOKEN) {
            let joint = if network.is_directed { " hacia " } else { " con " };
            said = phrase![
                said,
                if index == 0 { ": " } else { "; " },
                self.labels[from].clone(),
                joint,
                self.labels[to].clone()
            ];
            if !self.edge_labels[index].0.is_empty() {
                said = phrase![said, ", «", self.edge_labels[index].clone(), "»"];
            }
        }
        said = phrase![said, if self.edges.len() > MAX_SPOKEN { "; y más aristas." } else { "." }];
        for (label, _) in self.labels.iter().zip(marked).filter(|(_, is_marked)| **is_marked).take(MAX_SPOKEN)
        {
            said = phrase![said, " Se destaca ", label.clone(), "."];
        }
        said
    }
}

/// Places the layers from the top down, or from left to right if that suits a phone's width better.
fn in_rows(layers: &Layers, widest: f64, has_labels: bool) -> Vec<Point> {
    let along = || layers.iter().map(|place| place.1);
    let breadth = along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min);
    let depth = layers.iter().map(|place| place.0).max().unwrap_or(0) as f64;
    let (room, gap) = (MAX_WIDTH - 30.0 - widest, if has_labels { 40.0 } else { 24.0 });
    let is_too_broad = breadth * (widest + 5.0) > room;
    if depth * (widest + gap) <= room && (is_too_broad || (breadth == 0.0 && depth > 0.0)) {
        let step = (room / depth.max(1.0)).min(widest + 60.0);
        return layers
            .iter()
            .map(|&(layer, along)| (layer as f64 * step, along * (NODE_HEIGHT + 6.0)))
            .collect();
    }
    let step = (room / breadth.max(1.0)).clamp(widest + 5.0, widest + 46.0);
    layers.iter().map(|&(layer, along)| (along * step, layer as f64 * (NODE_HEIGHT + gap + 4.0))).collect()
}

fn places(given: &Arguments, graph: &Graph, network: &Network, widest: f64) -> Result<Vec<Point>, Refusal> {
    let usual = match (network.cycle(), network.depths_by_arrows()) {
        (None, _) => "tree",
        (_, Some(_)) => "layers",
        (_, None) => "circle",
    };
    let has_labels = graph.edge_labels.iter().any(|label| !label.0.is_empty());
    match (given.text_or("layout", usual)?.as_str(), network.cycle()) {
        ("tree", Some((from, to))) => Err(Refusal::argument(format!(
            "this is no tree: the edge from `{}` to `{}` closes a cycle; use `layout=\"layers\"` or \
             `\"circle\"`",
            graph.names[from], graph.names[to]
        ))),
        ("tree", None) => Ok(in_rows(&network.tree(), widest, has_labels)),
        ("layers", _) => Ok(in_rows(&network.layers(), widest, has_labels)),
        ("circle", _) => Ok(network.circle(widest + if network.nodes > 12 { 6.0 } else { 30.0 })),
        (other, _) => Err(Refusal::argument(unknown("layout", other, LAYOUTS))),
    }
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let graph = Graph::read(given)?;
    let network = Network {
        nodes: graph.names.len(),
        edges: graph.edges.clone(),
        is_directed: given.flag("directed")?,
    };
    let (marked_nodes, marked_edges) = graph.highlighted(given, network.is_directed)?;
    let widths: Vec<f64> =
        graph.labels.iter().map(|label| (text::width(label, SIZE) + 12.0).max(NODE_HEIGHT)).collect();
    let drawing = Nodes {
        places: places(given, &graph, &network, widths.iter().copied().fold(0.0, f64::max))?,
        widths,
    };
    let mut courses = Vec::new();
    for (index, &edge) in graph.edges.iter().enumerate() {
        let twins = graph.edges[..index].iter().filter(|&&other| other == edge).count();
        let has_twins =
            graph.edges.iter().filter(|&&other| other == edge || other == (edge.1, edge.0)).count() > 1;
        courses.push(drawing.course(edge, twins, has_twins));
    }

    // Collect the centre and half-width of every node, label and edge's midpoint, to size the panel.
    let mut footprints = Vec::from_iter(
        drawing.places.iter().zip(&drawing.widths).map(|(&place, width)| (place, width / 2.0)),
    );
    let label_widths: Vec<f64> = graph.edge_labels.iter().map(|label| text::width(label, SIZE)).collect();
    let label_places = edges::label_places(&courses, &label_widths);
    footprints.extend(label_places.iter().zip(&label_widths).map(|(&place, width)| (place, width / 2.0)));
    footprints.extend(courses.iter().map(|&course| (point_on(course, 0.5), 2.0)));
    let least = |of: &dyn Fn(Point, f64) -> f64| {
        footprints.iter().map(|&(place, half)| of(place, half)).fold(f64::MAX, f64::min)
    };
    let (left, top) = (least(&|place, half| place.0 - half) - 5.0, least(&|place, _| place.1) - 18.0);
    let (right, bottom) = (5.0 - least(&|place, half| -place.0 - half), 18.0 - least(&|place, _| -place.1));
    let mut panel = Panel::new((right - left).ceil(), (bottom - top).ceil());
    let moved = |(x, y): Point| (x - left, y - top);

    for (index, label) in graph.edge_labels.iter().enumerate() {
        let pen = if marked_edges[index] { (palette::ACCENT, 3.2) } else { (palette::MUTED, 1.3) };
        edges::draw(&mut panel, courses[index].map(moved), pen, network.is_directed);
        if !label.0.is_empty() {
            panel.write(Label::new(moved(label_places[index]), label.clone()));
        }
    }
    for (&place, &width) in label_places.iter().zip(&label_widths).filter(|(_, width)| **width > 0.0) {
        panel.draw(rect_around(moved(place), width + 2.0, 15.0).corners(5.0).fill(palette::PAPER));
    }
    for (node, label) in graph.labels.iter().enumerate() {
        let at = moved(drawing.places[node]);
        let pill = rect_around(at, drawing.widths[node], NODE_HEIGHT).corners(NODE_HEIGHT / 2.0);
        let name = Label::new(at, label.clone()).size(SIZE);
        panel.draw(if marked_nodes[node] {
            pill.fill(palette::WASH).stroke(palette::ACCENT, 3.0)
        } else {
            pill.fill(palette::CARD).stroke(palette::MUTED, 1.2)
        });
        panel.write(if marked_nodes[node] { name.bold().ink(palette::ACCENT) } else { name });
        let next = graph.edges.iter().filter_map(|&(from, to)| {
            if from == node { Some(to) } else { (to == node && !network.is_directed).then_some(from) }
        });
        let next = Phrase::list(next.take(MAX_SPOKEN).map(|other| graph.labels[other].clone()));
        let joint = if next.0.is_empty() {
            ""
        } else if network.is_directed {
            ", hacia "
        } else {
            ", con "
        };
        panel.readings.push((at, phrase![label.clone(), joint, next]));
    }

    let rows = graph.edges.iter().zip(&graph.edge_labels).map(|(&(from, to), label)| {
        [&graph.names[from].as_str().into(), &graph.names[to].as_str().into(), label]
            .map(|words| input::cell(words, ""))
            .into()
    });
    let csv = input::csv([["desde", "hasta", "etiqueta"].map(String::from).into()].into_iter().chain(rows));
    let panel = panel.described(input::alt(given, graph.description(&network, &marked_nodes))?);
    Ok(Output::Figure(Figure { csv, ..Figure::of(vec![panel], 1, 1.3).with_readout() }))
}
