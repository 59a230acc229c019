//! The graph of all positions: a Sierpinski triangle with the solution along one side.

use super::figures;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::phrase;
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{Point, circle, group, line, path, rect_around, through};
use crate::solvers::hanoi::{Graph, peg_letter};
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MAX_DISCS: usize = 6;
/// With up to this many discs, each position has room for its name.
const MAX_NAMED: usize = 3;
/// The corner of each peg: A at the top, and C at the bottom right.
const CORNERS: [Point; 3] = [(180.0, 22.0), (24.0, 292.0), (336.0, 292.0)];

/// The largest disc picks a third of the triangle, inside which the other two pegs change places.
fn place(position: &[usize]) -> Point {
    let mut corners = CORNERS;
    let (mut x, mut y) = (0.0, 0.0);
    for (disc, &peg) in position.iter().enumerate().rev() {
        let weight = f64::from(1 << disc) / f64::from((1 << position.len()) - 1);
        (x, y) = (x + corners[peg].0 * weight, y + corners[peg].1 * weight);
        corners.swap((peg + 1) % 3, (peg + 2) % 3);
    }
    (x, y)
}

pub fn figure(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let graph = Graph { discs: figures::discs(given, 1, MAX_DISCS)?, pegs: 3 };
    let at = |number: usize| place(&graph.position(number));
    let solution = graph.shortest_path();
    let mut panel = Panel::new(360.0, 320.0);
    let edges = (0..graph.size()).flat_map(|from| {
        graph.neighbours(from).into_iter().filter(move |&to| from < to).map(move |to| (from, to))
    });
    panel.draw(
        path(edges.map(|(from, to)| through(&[at(from), at(to)])).collect::<String>())
            .outline(palette::MUTED, 0.9),
    );
    panel.draw(
        path(through(&solution.iter().map(|&number| at(number)).collect::<Vec<_>>()))
            .outline(palette::ACCENT, 3.5),
    );
    if graph.discs <= MAX_NAMED {
        for number in 0..graph.size() {
            let node = rect_around(at(number), 34.0, 21.0).corners(10.5);
            let name = Label::new(
                at(number),
                graph.position(number).into_iter().rev().map(peg_letter).collect::<String>(),
            );
            let is_on_path = solution.contains(&number);
            panel.draw(if is_on_path {
                node.fill(palette::WASH).stroke(palette::ACCENT, 2.0)
            } else {
                node.fill(palette::CARD).stroke(palette::MUTED, 0.8)
            });
            panel.write(if is_on_path { name.bold().ink(palette::ACCENT) } else { name });
        }
    } else {
        let radius = 52.0 / f64::from(1 << graph.discs);
        panel.draw(group((0..graph.size()).map(|number| circle(at(number), radius))).fill(palette::MUTED));
        panel.draw(
            group(solution.iter().map(|&number| circle(at(number), radius * 1.5))).fill(palette::ACCENT),
        );
        for (peg, (x, y)) in CORNERS.into_iter().enumerate() {
            let label = Label::new(
                (x + [0.0, 8.0, -8.0][peg], if peg == 0 { y - 14.0 } else { y + 16.0 }),
                format!("todos en {}", peg_letter(peg)),
            );
            panel.write(label.ink(palette::MUTED));
        }
    }
    let facts = library.get(&format!("hanoi.discs.{}", graph.discs))?;
    let alt = phrase![
        "Grafo de las ",
        facts.phrase("positions"),
        " posiciones, con forma de triángulo de Sierpinski. La solución más corta baja por el lado derecho."
    ];
    let swatch = |ink, width| {
        let mut swatch = Panel::new(26.0, 12.0);
        swatch.draw(line((2.0, 6.0), (24.0, 6.0)).outline(ink, width));
        swatch
    };
    let legend = [
        (swatch(palette::MUTED, 0.9), "un movimiento".into()),
        (swatch(palette::ACCENT, 3.5), "la solución más corta".into()),
    ];
    Ok(Output::Figure(Figure::of(vec![panel.described(alt)], 1, 1.45).with_legend(legend)))
}
