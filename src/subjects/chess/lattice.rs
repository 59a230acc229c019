//! The two lattices of pieces: their facts and their diagram.

use serde_json::json;

use super::board::{self, Use, View};
use super::moves::{self, Scene};
use super::{glyph, names};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::node::Draft;
use crate::facts::phrase::{Markup, Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{Point, Shape, circle, line, rect_around, towards};
use crate::solvers::chess::board::Square;
use crate::solvers::chess::lattice::{Blend, blends, closure, covers};
use crate::solvers::chess::symmetry::Family;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const SIZE: f64 = 352.0;

fn in_chess(blend: Blend) -> bool {
    Blend::CHESS.contains(&blend) || blend == Blend::KING
}

fn is_new(blend: Blend) -> bool {
    closure(&Blend::CHESS).contains(&blend) && !in_chess(blend)
}

fn rank(blend: Blend, with_steps: bool) -> u8 {
    blend.0.iter().map(|&level| if with_steps { level } else { level.min(1) }).sum()
}

pub fn facts(_: &Library, _: &str) -> Result<Draft, Refusal> {
    let (closed, wide) = (closure(&Blend::CHESS), blends(true));
    let mut unions = blends(false);
    unions.sort_by_key(|&blend| rank(blend, false));
    let union = |&blend: &Blend| {
        let holds = |part: usize, what: &str| {
            Draft::flag(blend.0[part] > 0, format!("{} tiene {what}", blend.betza()))
        };
        Draft::group([
            ("betza", Draft::text(blend.betza())),
            ("name", Draft::text(names::piece(&blend.betza()))),
            ("line", holds(0, "la línea")),
            ("diagonal", holds(1, "la diagonal")),
            ("leap", holds(2, "el salto")),
            (
                "in_chess",
                Draft::flag(in_chess(blend), format!("El ajedrez tiene la pieza {}", blend.betza())),
            ),
        ])
    };
    let new: Vec<Blend> = closed.iter().copied().filter(|&blend| is_new(blend)).collect();
    let is_needed = |&left_out: &Blend| {
        closure(&closed.iter().copied().filter(|&blend| blend != left_out).collect::<Vec<_>>())
            .contains(&left_out)
    };
    Ok(Draft::group([
        (
            "moves",
            Draft::count(
                unions.iter().filter(|&&blend| rank(blend, false) == 1).count(),
                "Movimientos básicos",
            ),
        ),
        ("unions", Draft::count(unions.len(), "Uniones no vacías de los movimientos básicos")),
        (
            "closure",
            Draft::count(
                closed.len(),
                "Piezas del menor conjunto cerrado que contiene torre, alfil, caballo y dama",
            ),
        ),
        ("in_chess", Draft::count(closed.len() - new.len(), "Uniones que tiene el ajedrez")),
        ("new", Draft::count(new.len(), "Uniones que añade Maharajah")),
        (
            "each_is_needed",
            Draft::flag(
                new.iter().all(is_needed),
                "Sin cualquiera de las piezas nuevas, el conjunto no es cerrado",
            ),
        ),
        ("pieces", Draft::list(unions.iter().map(union))),
        (
            "wide",
            Draft::group([
                ("total", Draft::count(wide.len(), "Piezas del retículo con pasos cortos")),
                (
                    "in_chess",
                    Draft::count(
                        wide.iter().filter(|&&blend| in_chess(blend)).count(),
                        "Las que tiene el ajedrez, con el rey",
                    ),
                ),
                (
                    "others",
                    Draft::count(
                        wide.iter().filter(|&&blend| !in_chess(blend) && !is_new(blend)).count(),
                        "Las que no están en Maharajah",
                    ),
                ),
                ("pieces", Draft::list(wide.iter().map(|blend| Draft::text(blend.betza())))),
            ]),
        ),
    ]))
}

fn position(blend: Blend, all: &[Blend], with_steps: bool) -> Point {
    let mut peers: Vec<Blend> =
        all.iter().copied().filter(|&other| rank(other, with_steps) == rank(blend, with_steps)).collect();
    peers.sort_by_key(|peer| i32::from(peer.0[1]) - i32::from(peer.0[0]));
    let across =
        peers.iter().position(|&peer| peer == blend).unwrap_or(0) as f64 - (peers.len() - 1) as f64 / 2.0;
    let up = f64::from(rank(blend, with_steps) - 1);
    if with_steps {
        (SIZE / 2.0 + across * 71.0, SIZE - 26.0 - up * 75.0)
    } else {
        (SIZE / 2.0 + across * 122.0, SIZE - 54.0 - up * 122.0)
    }
}

fn edge(from: Point, to: Point, family: Family) -> Shape {
    let edge = line(from, to).outline(names::family(family).ink, 2.4);
    match family {
        Family::Straight => edge,
        Family::Diagonal => edge.dashed("7 6"),
        Family::Oblique => edge.dashed("0.5 5.5").measure("stroke-width", 3.0),
    }
}

fn styled_node(node: Shape, blend: Blend) -> Shape {
    if is_new(blend) {
        node.fill(palette::WASH).stroke(palette::ACCENT, 3.5)
    } else if in_chess(blend) {
        node.fill(palette::LIGHT_SQUARE).stroke(palette::MUTED, 1.5)
    } else {
        node.fill(palette::PAPER).stroke(palette::MUTED, 1.2).dashed("3 3")
    }
}

fn made_of(blend: Blend) -> Phrase {
    let words =
        [["", "un paso recto", "la línea"], ["", "un paso diagonal", "la diagonal"], ["", "el salto", ""]];
    let parts = (0..3)
        .filter(|&part| blend.0[part] > 0)
        .map(|part| Phrase::from(words[part][usize::from(blend.0[part])]));
    phrase!["Tiene ", Phrase::list(parts), "."]
}

fn diagram(all: &[Blend], with_steps: bool) -> Panel {
    let mut panel = Panel::new(SIZE, SIZE);
    let at = |blend| position(blend, all, with_steps);
    for (lower, upper) in covers(all) {
        let added = (0..3).find(|&part| lower.0[part] != upper.0[part]).unwrap_or(0);
        panel.draw(edge(at(lower), at(upper), Family::ALL[added]));
        if !with_steps && at(lower).0 != at(upper).0 {
            panel.draw(
                board::marker(Family::ALL[added], Use::Both)
                    .placed(towards(at(lower), at(upper), 56.0), 0.62),
            );
        }
    }
    for &blend in all {
        let (betza, (x, y)) = (blend.betza(), at(blend));
        let node =
            if with_steps { rect_around((x, y), 54.0, 48.0).corners(12.0) } else { circle((x, y), 30.0) };
        panel.draw(styled_node(node, blend).set("data-node", &betza));
        let ink = if is_new(blend) { palette::ACCENT } else { palette::TEXT };
        if with_steps {
            panel.write(Label::new((x, y), betza).size(16.0).bold().ink(ink));
        } else {
            panel.draw(glyph::piece(&betza, (x, y), 44.0));
            let name_at = if rank(blend, false) == 3 { (x, y - 43.0) } else { (x, y + 43.0) };
            panel.draw(
                rect_around(name_at, names::piece(&betza).len() as f64 * 7.0 + 6.0, 17.0)
                    .fill(palette::PAPER)
                    .corners(4.0),
            );
            panel.write(Label::new(name_at, names::piece(&betza)).size(15.0).bold().ink(ink));
        }
    }
    let named = Phrase::list(all.iter().map(|blend| names::piece(&blend.betza()).into()));
    panel.described(phrase!["Retículo de piezas, en el que cada arista añade un movimiento: ", named, "."])
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let with_steps = given.flag("steps")?;
    let all = blends(with_steps);
    let scenes = all.iter().map(|blend| Scene::of(&blend.betza())).collect::<Result<Vec<_>, _>>()?;
    let (top, top_scene) = (all[all.len() - 1], &scenes[all.len() - 1]);
    let name = names::piece(&top_scene.betza);
    let mut board = top_scene
        .panel(View::LARGE, name.into(), Square::D4)
        .titled(phrase![name, " ", moves::notation(&top_scene.betza)])
        .noted(made_of(top));
    board.draw(board::templates(scenes.iter().map(|scene| scene.glyph.as_str())));

    let mut legend: Vec<(Panel, Phrase)> = Vec::new();
    for family in Family::ALL {
        let mut swatch = Panel::new(48.0, 20.0);
        swatch.draw(edge((2.0, 10.0), (30.0, 10.0), family));
        swatch.draw(board::marker(family, Use::Both).placed((39.0, 10.0), 0.62));
        legend.push((swatch, names::family(family).noun.into()));
    }
    let kinds = [
        (Blend::ROOK, "del ajedrez"),
        (top, "nueva en Maharajah"),
        (Blend([1, 0, 0]), "de otras tradiciones"),
    ];
    let kinds = kinds.into_iter().filter(|(blend, _)| all.contains(blend));
    legend.extend(
        kinds.map(|(blend, words)| {
            (board::swatch(styled_node(circle((0.0, 0.0), 13.0), blend)), words.into())
        }),
    );

    let data = all.iter().zip(&scenes).map(|(&blend, scene)| {
        let below =
            all.iter().filter(|&&other| blend.includes(other)).map(|other| other.betza()).collect::<Vec<_>>();
        json!({
            "betza": scene.betza,
            "name": names::piece(&scene.betza),
            "parts": made_of(blend).write(Markup::Plain, &Default::default()),
            "below": below,
            "marks": scene.encoded(Square::D4),
        })
    });
    let figure = Figure::of(vec![diagram(&all, with_steps), board], 2, 1.12).with_legend(legend);
    Ok(Output::Figure(figure.with_widget(
        "lattice",
        &["board"],
        json!({ "pieces": data.collect::<Vec<_>>() }),
    )))
}
