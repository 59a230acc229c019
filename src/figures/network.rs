//! Where the nodes of a graph go. Every layout is the same on every build.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use super::shape::Point;

/// The number of passes that move each node towards its neighbours in other layers.
const SWEEPS: usize = 8;

pub struct Network {
    pub nodes: usize,
    pub edges: Vec<(usize, usize)>,
    pub is_directed: bool,
}

/// Each node's layer, and its place along it in widths of a node.
pub type Layers = Vec<(usize, f64)>;

impl Network {
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.nodes];
        for &(from, to) in &self.edges {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        neighbours
    }

    /// Each component's search starts at its first node that no arrow reaches. Gives the nodes in the order
    /// in which they are found, each with its parent.
    fn spanning_forest(&self) -> Vec<(usize, Option<usize>)> {
        let mut starts: Vec<usize> = (0..self.nodes).collect();
        starts.sort_by_key(|&node| self.is_directed && self.edges.iter().any(|edge| edge.1 == node));
        // If the arrows lead towards the root, as in Collatz's tree, start at a node that no arrow leaves.
        let ends_in = |node: usize| self.edges.iter().filter(|edge| edge.1 == node).count();
        if self.is_directed && (0..self.nodes).any(|node| ends_in(node) > 1) && self.edges.len() < self.nodes
        {
            starts.sort_by_key(|&node| self.edges.iter().any(|edge| edge.0 == node));
        }
        let (neighbours, mut seen, mut found) = (self.neighbours(), vec![false; self.nodes], Vec::new());
        for start in starts {
            let mut queue = VecDeque::from([(start, None)]);
            while let Some((node, parent)) = queue.pop_front() {
                if !std::mem::replace(&mut seen[node], true) {
                    found.push((node, parent));
                    queue.extend(neighbours[node].iter().map(|&next| (next, Some(node))));
                }
            }
        }
        found
    }

    /// The first edge that closes a cycle, whichever way its arrows go.
    pub fn cycle(&self) -> Option<(usize, usize)> {
        let mut component: Vec<usize> = (0..self.nodes).collect();
        self.edges.iter().copied().find(|&(from, to)| {
            let (kept, merged) = (component[from], component[to]);
            component.iter_mut().filter(|own| **own == merged).for_each(|own| *own = kept);
            kept == merged
        })
    }

    /// Each subtree is packed against the ones before it, and each parent is centred over its children.
    pub fn tree(&self) -> Layers {
        let forest = self.spanning_forest();
        let mut subtrees: Vec<Vec<(usize, usize, f64)>> = vec![Vec::new(); self.nodes];
        let pack = |members: Vec<usize>, subtrees: &mut Vec<Vec<(usize, usize, f64)>>| {
            let (mut packed, mut roots) = (Vec::<(usize, usize, f64)>::new(), Vec::new());
            for member in members {
                let own = std::mem::take(&mut subtrees[member]);
                let clashes = own.iter().flat_map(|new| {
                    packed.iter().filter(move |old| old.1 == new.1).map(move |old| old.2 + 1.0 - new.2)
                });
                let shift = clashes.fold(0.0, f64::max);
                packed.extend(own.into_iter().map(|(node, depth, along)| (node, depth, along + shift)));
                roots.push(shift);
            }
            (packed, roots.last().map_or(0.0, |last| last / 2.0))
        };
        let children = |parent: Option<usize>| {
            forest.iter().filter(|found| found.1 == parent).map(|found| found.0).collect()
        };
        for &(node, _) in forest.iter().rev() {
            let (below, middle) = pack(children(Some(node)), &mut subtrees);
            subtrees[node] =
                below.into_iter().map(|(node, depth, along)| (node, depth + 1, along - middle)).collect();
            subtrees[node].push((node, 0, 0.0));
        }
        let mut layers = vec![(0, 0.0); self.nodes];
        for (node, depth, along) in pack(children(None), &mut subtrees).0 {
            layers[node] = (depth, along);
        }
        layers
    }

    /// The longest way to each node along arrows, if they close no cycle.
    pub fn depths_by_arrows(&self) -> Option<Vec<usize>> {
        let mut depths = vec![0; self.nodes];
        for _ in 0..=self.nodes * usize::from(self.is_directed) {
            let mut has_moved = !self.is_directed;
            for &(from, to) in self.edges.iter().filter(|(from, to)| from != to) {
                has_moved |= depths[to] <= depths[from];
                depths[to] = depths[to].max(depths[from] + 1);
            }
            if !has_moved {
                return Some(depths);
            }
        }
        None
    }

    pub fn layers(&self) -> Layers {
        let depths = self.depths_by_arrows().unwrap_or_else(|| {
            let mut depths = vec![0; self.nodes];
            for (node, parent) in self.spanning_forest() {
                depths[node] = parent.map_or(0, |parent| depths[parent] + 1);
            }
            depths
        });
        let (neighbours, deepest) = (self.neighbours(), depths.iter().copied().max().unwrap_or(0));
        let mut along = vec![0.0; self.nodes];
        for sweep in 0..=SWEEPS {
            let is_downward = sweep % 2 == 0;
            for depth in (0..=deepest).map(|step| if is_downward { step } else { deepest - step }) {
                let pull = |node: usize| {
                    let settled = neighbours[node]
                        .iter()
                        .filter(|&&other| depths[other] != depth && (depths[other] < depth) == is_downward);
                    let places = Vec::from_iter(settled.map(|&other| along[other]));
                    if places.is_empty() {
                        along[node]
                    } else {
                        places.iter().sum::<f64>() / places.len() as f64
                    }
                };
                let mut layer = Vec::from_iter(
                    (0..self.nodes).filter(|&node| depths[node] == depth).map(|node| (pull(node), node)),
                );
                layer.sort_by(|a, b| a.0.total_cmp(&b.0));
                for (place, &(_, node)) in layer.iter().enumerate() {
                    along[node] = place as f64 - (layer.len() - 1) as f64 / 2.0;
                }
            }
        }
        depths.into_iter().zip(along).collect()
    }

    /// Places the nodes clockwise from the top, with neighbours at least `spacing` apart.
    pub fn circle(&self, spacing: f64) -> Vec<Point> {
        let turn = TAU / self.nodes.max(2) as f64;
        let radius = (spacing / 2.0 / (turn / 2.0).sin()).max(if self.nodes > 4 { 100.0 } else { 60.0 });
        (0..self.nodes)
            .map(|node| (node as f64 * turn).sin_cos())
            .map(|(sin, cos)| (radius * sin, -radius * cos))
            .collect()
    }
}
