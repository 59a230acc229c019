//! How pieces look. Most outlines are those of Noto Sans Symbols 2.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::figures::palette::{EBONY, IVORY};
use crate::figures::shape::{Point, Shape, circle, group, path, polygon};

pub const BLACK_KING: &str = "k";
pub const BLACK_PAWN: &str = "p";
pub const WHITE_PAWN: &str = "P";
/// The looks that an author may ask for.
pub const NAMES: [&str; 11] = ["K", "Q", "R", "B", "N", "P", "RN", "BN", "QN", "disc", "wedge"];

#[derive(Deserialize)]
struct Outline {
    lines: String,
    silhouette: String,
}

static OUTLINES: LazyLock<HashMap<String, Outline>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/pieces.json")).expect("the outlines are valid")
});

const TOWER: &str =
    "M-340-400h150v110h115v-110h150v110h115v-110h150v230l-50 50v410l70 40v80h-720v-80l70-40v-410l-50-50z";
const MITRE: &str = "M0-360C150-270 350-130 350 70q0 130-80 220l70 \
    40v80h-680v-80l70-40q-80-90-80-220C-350-130-150-270 0-360z";

/// Draws a piece that is part knight. The other part gives the outline, which is what shows at a small size,
/// and the knight is an emblem inside it.
fn with_knight(outline: Shape) -> Shape {
    let knight = path(&OUTLINES["N"].silhouette)
        .fill(EBONY)
        .set("transform", "translate(0 95) scale(0.6) translate(-500 -500)");
    group([outline, knight])
}

/// Picks the glyph of a piece shown beside the white king. A second king is a disc, to tell them apart.
pub fn beside_king(betza: &str) -> &str {
    if betza == "K" { "disc" } else { betza }
}

/// Draws a piece in a box of 1000 units centred on the origin.
fn drawn(name: &str) -> Shape {
    let body = |shape: Shape| shape.fill(IVORY).stroke(EBONY, 44.0).set("stroke-linejoin", "round");
    // By custom, the nightrider is an inverted knight and the grasshopper an inverted queen.
    let (outline, turn) = match name {
        "NN" => (OUTLINES.get("N"), "rotate(180) "),
        "gQ" => (OUTLINES.get("Q"), "rotate(180) "),
        _ => (OUTLINES.get(name), ""),
    };
    match (outline, name) {
        (_, "RN") => with_knight(body(path(TOWER))),
        (_, "BN") => with_knight(group([body(circle((0.0, -400.0), 62.0)), body(path(MITRE))])),
        (Some(Outline { lines, silhouette }), _) => {
            // The halo keeps thin parts, such as the queen's points, in sight on a dark board.
            let halo = path(silhouette)
                .fill(IVORY)
                .stroke(IVORY, if [BLACK_KING, BLACK_PAWN].contains(&name) { 12.0 } else { 30.0 })
                .set("stroke-linejoin", "round");
            group([halo, path(lines).fill(EBONY)]).set("transform", format!("{turn}translate(-500 -500)"))
        }
        (None, "wedge") => {
            let corners = [(0.0, -390.0), (250.0, -270.0), (330.0, 370.0), (-330.0, 370.0), (-250.0, -270.0)];
            group([body(polygon(&corners)), circle((0.0, 40.0), 90.0).fill(EBONY)])
        }
        (None, _) => group([
            body(circle((0.0, 0.0), 370.0)),
            circle((0.0, 0.0), 240.0).outline(EBONY, 26.0),
            circle((0.0, 0.0), 90.0).fill(EBONY),
        ]),
    }
}

/// `name` is one of `NAMES` or a Betza string; a piece with no look of its own is a disc.
pub fn piece(name: &str, centre: Point, size: f64) -> Shape {
    group([drawn(name)]).placed(centre, size / 1000.0).set("data-piece", name)
}
