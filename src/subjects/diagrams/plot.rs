//! Lines, dots and the graphs of functions.

use super::across::{Abscissa, Across};
use super::curve;
use super::input::{self, Datum, MAX_READINGS, MAX_VALUES};
use super::levels::ReferenceLine;
use super::series::Series;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::chart::axis::Extent;
use crate::figures::chart::frame::{self, Frame, HEIGHT};
use crate::figures::chart::trace::{self, Look};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, TEXT_SIZE};
use crate::figures::shape::{Point, Shape, circle, line};
use crate::figures::text::{self, LINE_HEIGHT};
use crate::maths::number::exact::Rational;
use crate::subjects::Output;
use crate::subjects::arguments::{Argument, Arguments};

/// The most segments or dots that the whole picture draws.
const MAX_DRAWN: usize = 6000;
const MAX_MARKS: usize = 12;
/// A line through at most this many points also shows them as dots.
const MAX_DOTTED: usize = 25;
const NAME_ROOM: f64 = 84.0;
/// The gap between the plot area and a series's name, which holds a sample of its line or marker.
const NAME_INDENT: f64 = 22.0;

struct MarkedPoint<'a> {
    x: Abscissa<'a>,
    y: Datum<'a>,
    label: Phrase,
    /// What a reader who points at it is told.
    reading: Phrase,
}

fn marks<'a>(given: &'a Arguments, across: &Across) -> Result<Vec<MarkedPoint<'a>>, Refusal> {
    let mut marks = Vec::new();
    for item in given.get("marks").map_or(Ok(&[][..]), |_| input::items(given, "marks", MAX_MARKS))? {
        let (x, y, label) = match item {
            Argument::Group(mark) => {
                mark.accept_only(&["x", "y", "label"])?;
                (mark.value("x")?, mark.value("y")?, mark.get("label"))
            }
            Argument::List(parts) if let [x, y] | [x, y, _] = parts.as_slice() => (x, y, parts.get(2)),
            _ => {
                return Err(Refusal::argument(
                    "a mark is [x, y], [x, y, \"label\"] or {\"x\": …, \"y\": …, \"label\": \"…\"}",
                ));
            }
        };
        let (x, y) = (across.place(x, 0, || "a mark's x".into())?, Datum::of(y, || "a mark's y".into())?);
        let place = phrase!["(", x.phrase(), "; ", y.phrase(), ")"];
        let (label, reading) = match label.map(|label| input::label(given, label)).transpose()? {
            Some(label) => (label.clone(), phrase![label, ": ", place]),
            None => (place.clone(), place),
        };
        marks.push(MarkedPoint { x, y, label, reading });
    }
    Ok(marks)
}

fn extents(
    given: &Arguments,
    all: &[Series],
    marks: &[MarkedPoint],
    lines: &[ReferenceLine],
) -> Result<(Extent, Extent), Refusal> {
    let points = all.iter().flat_map(|series| series.points.iter().flatten());
    if points.clone().count() > MAX_VALUES {
        return Err(Refusal::argument(format!("a plot has at most {MAX_VALUES} points")));
    }
    let xs = points.clone().map(|point| &point.0).chain(marks.iter().map(|mark| mark.x.value()));
    let ys = all.iter().flat_map(|series| &series.range).chain(marks.iter().map(|mark| mark.y.value()));
    let (xs, ys) = (
        xs.chain(lines.iter().filter_map(ReferenceLine::x)),
        ys.chain(lines.iter().filter_map(ReferenceLine::y)),
    );
    let (log_x, log) = (given.flag("log_x")?, given.flag("log")?);
    input::positive("x", xs.clone().filter(|_| log_x))?;
    input::positive("y", ys.clone().filter(|_| log))?;
    let (across, up) = Extent::of(xs, log_x).zip(Extent::of(ys, log)).expect("every series has a point");
    let limit = |name: &str, usual: Rational| given.get(name).map_or(Ok(usual), |_| curve::end(given, name));
    let (low, high) = (limit("y_min", up.low)?, limit("y_max", up.high)?);
    input::positive("y_min", [&low].into_iter().filter(|_| log))?;
    if low > high {
        return Err(Refusal::argument("`y_min` and `y_max` leave no room for the values"));
    }
    Ok((
        across,
        Extent { low, high, is_whole: points.into_iter().all(|point| point.1.is_integer()), is_log: log },
    ))
}

/// Draws a series's dots. Returns its line, to go over all the dots, and points along it for labels to keep
/// clear of.
fn draw(frame: &mut Frame, series: &Series, look: Look, shared_by: usize) -> (Option<Shape>, Vec<Point>) {
    let places: Vec<Option<Point>> =
        series.points.iter().map(|point| point.as_ref().map(|(x, y)| frame.at(x, y))).collect();
    let runs: Vec<Vec<Point>> =
        places.split(Option::is_none).map(|run| run.iter().flatten().copied().collect()).collect();
    let (top, bottom) = (frame.area[1] - 0.01, frame.area[3] + 0.01);
    let is_inside = |point: &Point| (top..=bottom).contains(&point.1);
    let shows_dots = |run: &&Vec<Point>| {
        series.is_dots || (!series.is_function() && (run.len() == 1 || places.len() <= MAX_DOTTED))
    };
    let dots = Vec::from_iter(runs.iter().filter(shows_dots).flatten().copied().filter(is_inside));
    let curve = (!series.is_dots).then(|| trace::lines(&runs, (top, bottom), look, MAX_DRAWN / shared_by));
    frame.panel.draw(trace::dots(&dots, look, MAX_DRAWN / shared_by));

    let stride = places.len().div_ceil(MAX_READINGS / shared_by);
    let name = if series.name.0.is_empty() { Phrase::default() } else { phrase![series.name.clone(), ": "] };
    let mut drawn: Vec<Point> = Vec::new();
    for (index, place) in
        places.iter().enumerate().filter(|(index, _)| index % stride == 0 || index + 1 == places.len())
    {
        let Some(place) = place.filter(is_inside) else { continue };
        frame.panel.readings.push((place, phrase![name.clone(), series.coordinates(index)]));
        if let Some(&last) = drawn.last().filter(|_| !series.is_dots) {
            let steps = ((place.0 - last.0).hypot(place.1 - last.1) / 6.0) as u32;
            let along = |step: u32| f64::from(step) / f64::from(steps);
            drawn.extend((1..steps).map(|step| {
                (last.0 + (place.0 - last.0) * along(step), last.1 + (place.1 - last.1) * along(step))
            }));
        }
        drawn.push(place);
    }
    (curve, drawn)
}

/// Each name stands to the right, as near the height at which its series ends as the others let it.
fn write_names(frame: &mut Frame, mut names: Vec<(f64, Vec<Phrase>, Look, bool)>, left: f64) {
    names.retain(|name| !name.1.is_empty());
    names.sort_by(|a, b| a.0.total_cmp(&b.0));
    let height = |lines: &[Phrase]| LINE_HEIGHT * lines.len() as f64 + 3.0;
    let (mut floor, mut left_to_place) =
        (frame.area[1], names.iter().map(|name| height(&name.1)).sum::<f64>());
    for (end, lines, look, is_dots) in names {
        let y = end.min(frame.area[3] + 12.0 - left_to_place).max(floor);
        (floor, left_to_place) = (y + height(&lines), left_to_place - height(&lines));
        frame.panel.height = frame.panel.height.max(floor);
        let sample = line((left + 5.0, y), (left + NAME_INDENT - 3.0, y));
        frame.panel.draw(if is_dots {
            look.marker((left + NAME_INDENT - 8.0, y), 3.2)
        } else {
            look.stroke(sample, 2.0)
        });
        for (words, row) in lines.into_iter().zip(0..) {
            let at = (left + NAME_INDENT, y + LINE_HEIGHT * f64::from(row));
            frame.panel.write(Label::new(at, words).starting().bold().ink(look.ink));
        }
    }
}

fn description(all: &[Series], marks: &[MarkedPoint], x_label: &Phrase, y_label: &Phrase) -> Phrase {
    let mut said =
        Phrase::from(if all.iter().all(|series| series.is_dots) { "Nube de puntos" } else { "Gráfica" });
    for (opening, label) in [(" de «", y_label), (" frente a «", x_label)] {
        if !label.0.is_empty() {
            said = phrase![said, opening, label.clone(), "»"];
        }
    }
    said = phrase![said, "."];
    for series in all {
        said = phrase![said, " ", series.description()];
    }
    for mark in marks {
        said = phrase![said, " Se señala «", mark.label.clone(), "»."];
    }
    said
}

fn csv(all: &[Series], x_label: &Phrase, y_label: &Phrase) -> Option<String> {
    let named = |name: String, pair: [String; 2]| {
        if all.len() > 1 { [&[name][..], &pair].concat() } else { pair.into() }
    };
    let rows = all.iter().zip(1..).flat_map(|(series, number)| {
        let name = input::cell(&series.name, &format!("{number}"));
        (0..series.points.len())
            .filter_map(|index| series.row(index))
            .map(move |pair| named(name.clone(), pair))
    });
    input::csv(
        [named("serie".into(), [input::cell(x_label, "x"), input::cell(y_label, "y")])]
            .into_iter()
            .chain(rows),
    )
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let scale = Across::of(given)?;
    let (all, marks, lines) =
        (Series::all(given, &scale)?, marks(given, &scale)?, ReferenceLine::all(given, &scale)?);
    let (x_label, y_label) =
        (input::optional_label(given, "x_label")?, input::optional_label(given, "y_label")?);
    let (across, up) = extents(given, &all, &marks, &lines)?;
    let names: Vec<Vec<Phrase>> =
        all.iter().map(|series| text::lines(&series.name, NAME_ROOM, TEXT_SIZE)).collect();
    let widest = text::widest(names.iter().flatten(), TEXT_SIZE);
    if widest > 2.0 * NAME_ROOM {
        return Err(Refusal::argument("a series's name has a word too long to stand beside its line"));
    }
    let margin = if widest > 0.0 { widest + NAME_INDENT + 2.0 } else { 0.0 };
    let mut frame = Frame::new(&up, &y_label, HEIGHT, margin);
    frame.across(&x_label, |intervals| scale.axis(&across, intervals));

    let (mut curves, mut drawn, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (series, name)) in all.iter().zip(names).enumerate() {
        let (curve, own) = draw(&mut frame, series, Look::of(index), all.len());
        let end = own.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |point| point.1);
        ends.push((end, name, Look::of(index), series.is_dots));
        drawn.extend(own);
        curves.extend(curve);
    }
    for curve in curves {
        frame.panel.draw(curve);
    }
    write_names(&mut frame, ends, frame::WIDTH - margin);
    drawn.extend(marks.iter().map(|mark| frame.at(mark.x.value(), mark.y.value())));
    for line in &lines {
        line.draw(&mut frame, &mut drawn);
    }
    for mark in &marks {
        let at = frame.at(mark.x.value(), mark.y.value());
        frame.panel.draw(circle(at, 4.2).outline(palette::TEXT, 1.8));
        frame.panel.marked_readings.push((at, mark.reading.clone()));
        frame.annotate(at, &mark.label, palette::TEXT, &drawn);
    }
    let mut said = description(&all, &marks, &x_label, &y_label);
    for line in &lines {
        said = phrase![said, " Una línea señala «", line.label.clone(), "»."];
    }
    let panel = frame.panel.described(input::alt(given, said)?);
    Ok(Output::Figure(Figure { csv: csv(&all, &x_label, &y_label), ..frame::figure(panel).with_readout() }))
}
