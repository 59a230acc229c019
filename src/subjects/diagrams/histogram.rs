//! How many values fall in each of some equal intervals.

use std::sync::Arc;

use num_traits::{Signed, ToPrimitive};

use super::input::{self, Datum, MAX_VALUES};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::facts::{Fact, Origin};
use crate::figures::chart::axis::{Axis, Extent, round_step, tick};
use crate::figures::chart::frame::{self, Frame, HEIGHT};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, TEXT_SIZE};
use crate::figures::text;
use crate::maths::number::exact::{self, Rational, whole};
use crate::subjects::Output;
use crate::subjects::arguments::Arguments;

const MAX_BINS: usize = 300;
/// Whole values that span fewer than this many get a bar each.
const MAX_SINGLE_BINS: usize = 40;

/// Takes the author's width, or picks a round one that gives at most about twice the bins of Sturges's rule.
fn bin_width(given: &Arguments, extent: &Extent, values: usize) -> Result<Rational, Refusal> {
    if let Some(width) = given.get("width") {
        let width = Datum::of(width, || "width".into())?.value().clone();
        return Some(width)
            .filter(Signed::is_positive)
            .ok_or_else(|| Refusal::argument("`width` must be more than zero"));
    } else if extent.low == extent.high
        || (extent.is_whole && &extent.high - &extent.low < whole(MAX_SINGLE_BINS))
    {
        return Ok(whole(1));
    }
    let width = round_step(&((&extent.high - &extent.low) / whole(2 * (values.ilog2() + 2))));
    Ok(if extent.is_whole { width.ceil() } else { width })
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let values: Vec<&Rational> =
        input::numbers(given, "values", MAX_VALUES)?.into_iter().flatten().map(Datum::value).collect();
    let extent = Extent::of(values.iter().copied(), false).expect("there is a number");
    let width = bin_width(given, &extent, values.len())?;
    // Integer division avoids reducing a fraction, which would take most of the time.
    let bin_of = |value: &Rational| {
        num_integer::Integer::div_floor(&(value.numer() * width.denom()), &(value.denom() * width.numer()))
    };
    let first = bin_of(&extent.low);
    let too_many = || Refusal::argument(format!("this `width` gives more than {MAX_BINS} bins; widen it"));
    let last =
        (bin_of(&extent.high) - &first).to_usize().filter(|last| *last < MAX_BINS).ok_or_else(too_many)?;
    let mut counts = vec![0usize; last + 1];
    for value in &values {
        counts[(bin_of(value) - &first).to_usize().unwrap_or(0)] += 1;
    }

    let edge = |bin: usize| whole(&first + bin) * &width;
    let decimals = exact::decimals_needed(&width).map_or(3, |_| 0);
    // A bin that can hold only one value is named after it, and stands over it.
    let is_single = extent.is_whole && width == whole(1);
    let start = |bin: usize| if is_single { edge(bin) - &width / whole(2) } else { edge(bin) };
    let interval = |first: usize, last: usize| match (is_single, tick(edge(first), decimals)) {
        (true, value) if first == last => phrase!["valor ", value],
        (true, from) => phrase!["desde ", from, " hasta ", tick(edge(last), decimals)],
        (false, from) => phrase!["desde ", from, " hasta menos de ", tick(edge(last + 1), decimals)],
    };
    let topic = format!(
        "histogram.{}",
        &blake3::hash(format!("{first} {width} {counts:?}").as_bytes()).to_hex()[..8]
    );
    let method = "Recuento de los valores de un intervalo, que incluye su comienzo y no su final.".into();
    let origin = Arc::new(Origin::Solver { topic: topic.clone(), method, second_proof: None });
    let count = |bin: usize| {
        Phrase::from(Fact::number(
            format!("{topic}.{bin}"),
            "Valores en un intervalo del histograma".into(),
            whole(counts[bin]),
            origin.clone(),
        ))
    };
    let tallest = (0..=last).rev().max_by_key(|&bin| counts[bin]).unwrap_or(0);

    let x_label = input::optional_label(given, "x_label")?;
    let y_label = if given.get("y_label").is_some() {
        input::optional_label(given, "y_label")?
    } else {
        "Frecuencia".into()
    };
    let mut frame = Frame::new(
        &Extent { low: whole(0), high: whole(counts[tallest]), is_whole: true, is_log: false },
        &y_label,
        HEIGHT,
        0.0,
    );
    let across = Extent { low: start(0), high: start(last + 1), ..extent };
    frame.across(&x_label, |intervals| Axis::in_steps(&across, intervals, &width));
    let slot = frame.x(&edge(1)) - frame.x(&edge(0));
    let counts_fit = text::width(&count(tallest), TEXT_SIZE) + 3.0 <= slot;
    for (bin, &held) in counts.iter().enumerate() {
        let (left, top) = frame.at(&start(bin), &whole(held));
        let gap = (slot / 10.0).min(0.6);
        frame.panel.draw(frame.column((left + gap, left + slot - gap), &whole(held)).fill(palette::ACCENT));
        frame
            .panel
            .readings
            .push(((left + slot / 2.0, top), phrase![interval(bin, bin).capitalised(), ": ", count(bin)]));
        if counts_fit && held > 0 {
            frame.panel.write(Label::new((left + slot / 2.0, top - 9.0), count(bin)).bold().haloed());
        }
    }

    let of = if x_label.0.is_empty() { Phrase::default() } else { phrase![" de «", x_label, "»"] };
    let alt = phrase![
        "Histograma",
        of,
        ", ",
        interval(0, last),
        if is_single { ". La barra más alta es la del " } else { ". La barra más alta va " },
        interval(tallest, tallest),
        ", con frecuencia ",
        count(tallest),
        "."
    ];
    let rows = (0..=last)
        .map(|bin| vec![exact::plain(&edge(bin)), exact::plain(&edge(bin + 1)), counts[bin].to_string()]);
    let csv = input::csv([["desde", "hasta", "frecuencia"].map(String::from).into()].into_iter().chain(rows));
    Ok(Output::Figure(Figure {
        csv,
        ..frame::figure(frame.panel.described(input::alt(given, alt)?)).with_readout()
    }))
}
