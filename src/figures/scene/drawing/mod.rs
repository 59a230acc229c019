//! A construction as a figure: its picture at the start, and the data with which a script redraws it.

pub mod axes;
mod description;
mod marks;
mod outline;
mod placing;
mod sketch;
mod survey;
pub mod view;

use axes::{Axes, round_size};
use num_traits::ToPrimitive;
use outline::{Outline, point_at, slots_of};
use placing::Crowding;
use serde_json::{Value as Json, json};
use sketch::{Dot, Inscription, LABEL_SIZE, Sketch, Stroke};
use view::View;

use super::meaning::Construction;
use super::meaning::movers::{Control, Mover};
use super::problem::{Outcome, Problem};
use super::program::floats::{Floats, MAX_WORK};
use super::program::term::slots;
use super::reading::Reading;
use super::values::Values;
use super::wording::Wording;
use crate::facts::phrase::{Markup, Phrase};
use crate::figures::figure::{Figure, Readout, Row};
use crate::figures::palette;
use crate::figures::panel::{Label, Panel};
use crate::figures::shape::{Point, Shape, circle, group, path, rect};
use crate::spanish::digits::Style;

const ZOOM: f64 = 1.55;
/// A dragged point snaps to round coordinates about so many pixels apart, and an arrow key moves it about so many.
const SNAP_PIXELS: f64 = 0.9;
const KEY_PIXELS: f64 = 3.5;

fn painted(stroke: &Stroke, outline: &Outline) -> Shape {
    // A path needs some data, and a lone move draws nothing.
    let mut shape = path(if outline.path.is_empty() { "M0 0" } else { &outline.path }).set("fill", "none");
    if stroke.width > 0.0 {
        shape = shape.outline(stroke.ink, stroke.width);
    }
    if let Some((ink, opacity)) = stroke.fill {
        shape = shape.fill(ink).measure("fill-opacity", opacity);
    }
    if stroke.is_faint {
        shape = shape.opacity(0.35);
    }
    if let Some(dashes) = stroke.dashes { shape.dashed(dashes) } else { shape }
}

fn dot_shape(dot: &Dot, at: Option<Point>, movers: &[Mover]) -> Shape {
    let disc = |radius: f64| circle((0.0, 0.0), radius);
    let body = |radius: f64| match dot.is_hollow {
        true => disc(radius).fill(palette::PAPER).stroke(dot.ink, 1.3),
        false => disc(radius).fill(dot.ink).stroke(palette::PAPER, 0.8),
    };
    let shape = match dot.mover {
        Some(index) => group([disc(9.0).fill(dot.ink).opacity(0.18).class("halo"), body(4.2)])
            .set("data-point", &movers[index].name),
        None => group([body(3.0)]),
    };
    let shape = shape.class("dot").placed(at.unwrap_or_default(), 1.0);
    if at.is_some() { shape } else { shape.set("display", "none") }
}

fn axes_of(scene: &Construction, view: &View, wording: &Wording) -> Outcome<Axes> {
    let Some(frame) = &scene.frame else {
        return Ok(Axes::of(view, view.has_axes, [false; 2], [None, None]));
    };
    let has_pi = |end: &super::program::term::Term| {
        end.constant().is_some_and(|end| end.half_turns().is_some() && end.fraction().is_none())
    };
    let in_pi = frame.ranges.map(|range| range.iter().flatten().any(has_pi));
    let title =
        |axis: usize| frame.titles[axis].as_ref().map(|words| Ok(wording.label(words)?.phrase)).transpose();
    Ok(Axes::of(view, frame.has_grid, in_pi, [title(0)?, title(1)?]))
}

/// Draws the sketch at the start.
fn picture(
    scene: &Construction,
    view: &View,
    sketch: &mut Sketch,
    axes: Axes,
    inscriptions: Vec<Phrase>,
    floats: &mut Floats,
) -> Panel {
    let (width, height) = view.size;
    let (mut panel, mut crowding) = (Panel::new(width, height), Crowding::new(view.size));
    axes.lines.iter().for_each(|line| crowding.add_run(line));
    axes.boxes.iter().for_each(|&bounds| crowding.add_box(bounds));
    axes.shapes.into_iter().for_each(|shape| panel.draw(shape));
    axes.labels.into_iter().for_each(|label| panel.write(label));
    let mut paths = Vec::new();
    for stroke in &sketch.strokes {
        let outline = Outline::of(&stroke.parts, floats, view.size);
        outline.runs.iter().for_each(|run| crowding.add_run(run));
        paths.push(painted(stroke, &outline));
    }
    // An inner picture cuts off what leaves it, and needs no id as a clipping path would.
    panel.draw(
        Shape::new("svg").measure("width", width).measure("height", height).class("strokes").holding(paths),
    );
    panel.draw(rect((0.0, 0.0), width, height).corners(3.0).outline(palette::RULE, 0.7));

    let in_sight = |spot| {
        point_at(floats, spot)
            .filter(|(x, y)| (-1.0..=width + 1.0).contains(x) && (-1.0..=height + 1.0).contains(y))
    };
    let dots = Vec::from_iter(sketch.dots.iter().filter_map(|dot| in_sight(dot.at)));
    dots.iter().for_each(|&at| crowding.add_dot(at));
    sketch.dots.iter().for_each(|dot| panel.draw(dot_shape(dot, in_sight(dot.at), &scene.movers)));
    let mean = |axis: fn(&Point) -> f64| dots.iter().map(axis).sum::<f64>() / dots.len().max(1) as f64;
    let middle = (mean(|dot| dot.0), mean(|dot| dot.1));
    for (note, words) in sketch.notes.iter_mut().zip(inscriptions) {
        let anchor = in_sight(note.tag.anchor);
        if let Some((x, y)) = anchor.filter(|_| !note.tag.is_pinned) {
            // A label would rather be on the outside of the construction, and else above.
            let outwards = (x - middle.0, y - middle.1 - 1.0);
            let length = outwards.0.hypot(outwards.1).max(1e-9);
            note.tag.direction = (outwards.0 / length, outwards.1 / length);
        }
        let at = anchor.map(|anchor| crowding.place(&mut note.tag, anchor));
        let label =
            Label::new(at.unwrap_or_default(), words).size(LABEL_SIZE).ink(note.ink).set("data-tag", "");
        // On a fill, a halo would show as a blot.
        let label = if note.tag.direction == (0.0, 0.0) && note.tag.is_pinned {
            label
        } else {
            label.haloed().set("stroke-width", 2.2)
        };
        panel.write(if at.is_some() { label } else { label.set("display", "none") });
    }
    panel
}

fn mover_json(mover: &Mover) -> Json {
    let inputs = slots(&mover.inputs);
    match &mover.control {
        Control::Free(point) => json!({ "name": mover.name, "inputs": inputs, "point": marks::spot(*point) }),
        Control::Held(held) => json!({
            "name": mover.name, "inputs": inputs, "point": marks::spot(held.point),
            "grip": { "pointer": marks::spot(held.pointer), "steps": held.point.program().steps(&slots(&held.grip)), "results": slots(&held.grip) },
        }),
        Control::Slider(slider) => json!({
            "name": mover.name, "inputs": inputs,
            "slider": { "from": slider.from.float(), "step": slider.step.float(), "steps": slider.steps },
        }),
    }
}

/// The sliders' values and then what `show` asks for, each with its label.
fn readings<'p>(
    scene: &Construction<'p>,
    wording: &Wording,
) -> Outcome<Vec<(super::wording::Words, Reading<'p>)>> {
    let mut readings = Vec::new();
    for mover in &scene.movers {
        if let Control::Slider(slider) = &mover.control {
            let label =
                slider.label.as_ref().map_or(Ok(wording.name(&mover.name)), |label| wording.label(label))?;
            readings.push((label, Reading::of_slider(mover.inputs[0], slider)));
        }
    }
    for exhibit in &scene.shown {
        let label = match (&exhibit.style.label, &exhibit.name) {
            (Some(label), _) => wording.label(label)?,
            (None, Some(name)) => wording.name(name),
            (None, None) => wording.code(&scene.text[exhibit.span.clone()]),
        };
        readings.push((label, Reading::of(&exhibit.value, &exhibit.style)));
    }
    Ok(readings)
}

/// `problems` gets the faults of single things, and the error is one that stops the whole drawing.
pub fn figure<'p>(
    scene: &Construction<'p>,
    view: &View,
    wording: &Wording,
    values: &Values,
    problems: &mut Vec<Problem>,
) -> Outcome<Figure> {
    let (program, style) = (scene.program, values.style);
    let (mut sketch, axes) = (Sketch::of(scene, view, wording, problems), axes_of(scene, view, wording)?);
    let readings = readings(scene, wording)?;
    let changing = Vec::from_iter(sketch.notes.iter().map(|note| match &note.inscription {
        Inscription::Changing(reading) => Some(reading.clone()),
        Inscription::Fixed(_) => None,
    }));

    let mut results = Vec::from_iter(sketch.strokes.iter().flat_map(|stroke| slots_of(&stroke.parts)));
    results.extend(sketch.dots.iter().flat_map(|dot| dot.at));
    results.extend(sketch.notes.iter().flat_map(|note| note.tag.anchor));
    results.extend(
        readings
            .iter()
            .map(|reading| &reading.1)
            .chain(changing.iter().flatten())
            .flat_map(|reading| slots(&reading.terms)),
    );
    let (steps, mut floats) = (program.steps(&results), Floats::new(program));
    floats.run(&steps);

    let mut inscriptions = Vec::new();
    for (index, note) in sketch.notes.iter().enumerate() {
        inscriptions.push(match &note.inscription {
            Inscription::Fixed(words) => words.clone(),
            Inscription::Changing(reading) => {
                reading.at_start(values, &format!("draw.{index}"), "Una medida de la figura")?.words
            }
        });
    }
    let mut readouts = Vec::new();
    for (index, (label, reading)) in readings.iter().enumerate() {
        let meaning = format!("El valor de {}", label.phrase.write(Markup::Plain, style));
        let shown = reading.at_start(values, &format!("show.{index}"), &meaning)?;
        readouts.push(Readout {
            label: label.phrase.clone(),
            label_html: label.html.clone(),
            sign: shown.sign,
            value: shown.words,
        });
    }
    let fixed = json!({ "lines": axes.lines, "boxes": axes.boxes });
    let panel = picture(scene, view, &mut sketch, axes, inscriptions, &mut floats);
    if floats.is_exhausted() {
        return Err(Problem::new(
            &(0..0),
            format!("this scene takes too long to draw; the limit is {MAX_WORK} operations"),
        ));
    }
    let alt =
        scene.alt.as_ref().map_or(Ok(description::of(scene)), |words| Ok(wording.label(words)?.phrase))?;
    let row = Row { readouts, ..Row::new(vec![panel.described(alt)], 1, ZOOM) };
    let figure = Figure { rows: vec![row], ..Figure::default() };
    if scene.movers.is_empty() {
        return Ok(figure);
    }

    for mover in &scene.movers {
        results.extend(slots(&mover.inputs));
        if let Control::Held(held) = &mover.control {
            results.extend(slots(&held.grip));
        }
    }
    let round = |pixels: f64| view.scale.map(|scale| round_size(pixels / scale).to_f64());
    let Style { decimal, group } = style;
    let data = json!({
        "program": program.json(&results), "steps": steps, "view": view, "snap": round(SNAP_PIXELS), "stride": round(KEY_PIXELS),
        "movers": Vec::from_iter(scene.movers.iter().map(mover_json)),
        "strokes": Vec::from_iter(sketch.strokes.iter().map(|stroke| &stroke.parts)),
        "dots": Vec::from_iter(sketch.dots.iter().map(|dot| dot.at)),
        "tags": Vec::from_iter(sketch.notes.iter().map(|note| &note.tag)),
        "inscriptions": Vec::from_iter(changing.iter().map(|reading| reading.as_ref().map(Reading::json))),
        "readouts": Vec::from_iter(readings.iter().map(|reading| reading.1.json())),
        "fixed": fixed, "decimal": decimal, "group": group,
    });
    Ok(figure.with_widget("scene", &["scene-program", "scene-drawing"], data))
}
