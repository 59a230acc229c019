//! Figures of vectors: the three families, their images and the whole grid.

use serde_json::json;

use super::board::{self, Use, chequer, family_shape};
use super::geometry::{self, REACH};
use super::{atlas, names};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{Point, Shape, arrow, circle, group, line, path, rect, rect_around, towards};
use crate::solvers::chess::board::Board;
use crate::solvers::chess::piece::Gait;
use crate::solvers::chess::symmetry::{self, Family, Symmetry, Vector};
use crate::spanish::capitalised;
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

/// The side of the small window that holds the shortest vector of each family.
const WINDOW: i32 = 5;

fn shortest(family: Family) -> Vector {
    symmetry::orbits(WINDOW / 2).into_iter().find(|orbit| orbit.family() == family).unwrap_or(Vector::ZERO)
}

fn printed(library: &Library, vector: Vector) -> Result<Phrase, Refusal> {
    Ok(library.lookup(&["chess", "vector", &geometry::key(vector.x, vector.y)])?.phrase("text"))
}

fn offset(centre: Point, cell: f64, vector: Vector) -> Point {
    (centre.0 + f64::from(vector.x) * cell, centre.1 - f64::from(vector.y) * cell)
}

fn pointer(centre: Point, cell: f64, vector: Vector) -> Shape {
    let tip = towards(offset(centre, cell, vector), centre, cell * 0.24);
    arrow(centre, tip, names::family(vector.family()).ink, cell / 13.0)
}

pub fn families(library: &Library, _: &Arguments) -> Result<Output, Refusal> {
    let (cell, size) = (22.0, 22.0 * f64::from(WINDOW));
    let centre = (size / 2.0, size / 2.0);
    let mut panels = Vec::new();
    for family in Family::ALL {
        let (vector, style) = (shortest(family), names::family(family));
        let marks = vector
            .orbit()
            .into_iter()
            .map(|image| board::marker(family, Use::Both).placed(offset(centre, cell, image), 0.52));
        // A flag in one corner shows that the board has moved, when nothing else does.
        let flag = path("M7 18V4l10 3.5L7 11")
            .fill(palette::MUTED)
            .stroke(palette::MUTED, 1.2)
            .set("stroke-linejoin", "round");
        let mut panel = Panel::new(size, size);
        let turning = group([chequer(WINDOW, cell), flag])
            .holding(marks)
            .holding([pointer(centre, cell, vector), circle(centre, 2.6).fill(palette::TEXT)]);
        panel.draw(turning.class("turning"));
        let orbit = Phrase::list(
            vector.orbit().into_iter().map(|image| printed(library, image)).collect::<Result<Vec<_>, _>>()?,
        );
        let title =
            Phrase::from(capitalised(style.adjective)).styled(format!("concept tint-{}", style.ink.name));
        panels.push(
            panel
                .described(phrase![
                    "Los vectores más cortos de la familia ",
                    style.adjective,
                    ": ",
                    orbit,
                    "."
                ])
                .titled(title)
                .noted(printed(library, vector)?),
        );
    }
    let vectors = Family::ALL.map(|family| [shortest(family).x, shortest(family).y]);
    let symmetries = Symmetry::ALL
        .iter()
        .zip(names::SYMMETRIES)
        .map(|(symmetry, name)| json!({ "name": name, "matrix": symmetry.0 }));
    let data = json!({ "vectors": vectors, "symmetries": symmetries.collect::<Vec<_>>() });
    Ok(Output::Figure(Figure::of(panels, 3, 1.6).with_widget("symmetries", &[], data)))
}

pub fn orbits(library: &Library, _: &Arguments) -> Result<Output, Refusal> {
    let (cell, size) = (30.0, 30.0 * f64::from(WINDOW));
    let centre = (size / 2.0, size / 2.0);
    let mut panels = Vec::new();
    for (symmetry, name) in Symmetry::ALL.into_iter().zip(names::SYMMETRIES) {
        let mut panel = Panel::new(size, size);
        panel.draw(chequer(WINDOW, cell));
        if let Some(axis) =
            Vector::window(1).find(|&step| !symmetry.is_turn() && symmetry.apply(step) == step)
        {
            panel.draw(
                line(offset(centre, size / 2.0, axis), offset(centre, -size / 2.0, axis))
                    .outline(palette::MUTED, 1.2)
                    .dashed("4 4"),
            );
        }
        let mut images = Vec::new();
        for family in Family::ALL {
            let (vector, ink) = (shortest(family), names::family(family).ink);
            let image = symmetry.apply(vector);
            panel.draw(family_shape(family, 6.0).outline(ink, 1.3).placed(offset(centre, cell, vector), 1.0));
            panel.draw(pointer(centre, cell, image));
            panel.draw(family_shape(family, 6.5).fill(ink).placed(offset(centre, cell, image), 1.0));
            images.push(printed(library, image)?.styled(format!("tinted tint-{}", ink.name)));
        }
        panel.draw(circle(centre, 3.0).fill(palette::TEXT));
        let alt = phrase![name, ": los vectores van a parar a ", Phrase::list(images.clone()), "."];
        let images = Phrase(images.into_iter().flat_map(|image| phrase![image, " "].0).collect());
        panels.push(panel.described(alt).titled(name).noted(images));
    }
    let mut legend = board::family_legend(|style| style.adjective);
    legend.push((
        board::swatch(circle((0.0, 0.0), 10.0).outline(palette::MUTED, 2.2)),
        "hueca: antes de la simetría".into(),
    ));
    Ok(Output::Figure(Figure::of(panels, 4, 1.25).with_legend(legend)))
}

pub fn grid(library: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (cell, margin) = (22.0, 22.0);
    let size = cell * f64::from(2 * REACH + 1);
    let centre = (margin + size / 2.0, size / 2.0);
    let mut panel = Panel::new(size + margin, size + margin);
    panel.draw(rect((margin, 0.0), size, size).fill(palette::CARD).corners(4.0).class("cells"));
    for family in Family::ALL {
        let ink = names::family(family).ink;
        let members = Vector::window(REACH).filter(|vector| vector.family() == family);
        let is_basic = |vector: &Vector| vector.representative() == shortest(family);
        let marks = members.map(|vector| {
            family_shape(family, if is_basic(&vector) { 7.5 } else { 4.4 })
                .placed(offset(centre, cell, vector), 1.0)
        });
        panel.draw(group(marks).fill(ink));
    }
    panel.draw(rect_around(centre, 2.0, 12.0).fill(palette::TEXT));
    panel.draw(rect_around(centre, 12.0, 2.0).fill(palette::TEXT));
    let facts = library.get("chess.board")?;
    for (index, at) in (-REACH..=REACH).enumerate() {
        let (value, (x, y)) =
            (facts.fact(&format!("axis.{index}")), offset(centre, cell, Vector::new(at, at)));
        panel.write(Label::new((x, size + 12.0), value.clone()).ink(palette::MUTED));
        panel.write(Label::new((margin - 5.0, y), value).ending().ink(palette::MUTED));
    }
    let orbits = library.get("chess.orbits")?;
    let count = |family| orbits.phrase(&format!("{}.vectors", names::family(family).key));
    let alt = phrase![
        "Cuadrícula de ",
        facts.phrase("grid"),
        " vectores: ",
        count(Family::Straight),
        " rectos sobre los ejes, ",
        count(Family::Diagonal),
        " diagonales y ",
        count(Family::Oblique),
        " oblicuos."
    ];

    let entries = atlas::entries(given)?;
    let uses = |scene: &super::moves::Scene, vector: Vector| {
        scene.piece.rays.iter().any(|ray| {
            let mut times = if ray.gait == Gait::Hop {
                2..=REACH
            } else {
                1..=i32::from(ray.range).min(Board::STANDARD.side())
            };
            times.any(|times| Vector::new(ray.step.x * times, ray.step.y * times) == vector)
        })
    };
    let representatives = symmetry::orbits(REACH);
    let cells = Vector::window(REACH).map(|vector| {
        json!({
            "at": [vector.x, vector.y],
            "family": names::family(vector.family()).adjective,
            "orbit": representatives.iter().position(|&orbit| orbit == vector.representative()),
            "pieces": (0..entries.len()).filter(|&index| uses(&entries[index].1, vector)).collect::<Vec<_>>(),
        })
    });
    let data = json!({
        "reach": REACH,
        "cells": cells.collect::<Vec<_>>(),
        "names": entries.iter().map(|entry| &entry.0.name).collect::<Vec<_>>(),
    });
    let figure = Figure::of(vec![panel.described(alt)], 1, 1.45)
        .with_legend(board::family_legend(|style| style.adjective));
    Ok(Output::Figure(figure.with_widget("grid", &[], data)))
}
