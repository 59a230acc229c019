//! A bar for each value: upright, or lying down when their labels need the room.

use num_traits::ToPrimitive;

use super::input::{self, Datum};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::chart::axis::{Axis, Extent, tick};
use crate::figures::chart::frame::{self, Frame, HEIGHT, WIDTH};
use crate::figures::figure::Figure;
use crate::figures::palette;
use crate::figures::panel::{Label, Panel, TEXT_SIZE};
use crate::figures::shape::{Shape, line, rect};
use crate::figures::text::{self, LINE_HEIGHT};
use crate::maths::number::exact::whole;
use crate::subjects::Output;
use crate::subjects::arguments::{Argument, Arguments};

const MAX_BARS: usize = 200;
/// The alt text reads out up to this many bars. With more, it gives only the extremes.
const MAX_SPOKEN: usize = 12;
const LABEL_ROOM: f64 = 130.0;

struct Bar<'a> {
    label: Phrase,
    value: Option<Datum<'a>>,
    is_highlighted: bool,
}

struct Chart<'a> {
    bars: Vec<Bar<'a>>,
    extent: Extent,
    x_label: Phrase,
    y_label: Phrase,
}

impl Bar<'_> {
    fn shown(&self) -> Phrase {
        self.value.map_or("sin dato".into(), Datum::phrase)
    }

    fn reading(&self) -> Phrase {
        phrase![
            "«",
            self.label.clone(),
            "», ",
            self.shown(),
            if self.is_highlighted { ", destacada" } else { "" }
        ]
    }

    /// A bar that stands out has an outline too, for those who cannot tell the colours apart.
    fn painted(&self, shape: Shape) -> Shape {
        if self.is_highlighted {
            shape.fill(palette::SERIES[1]).stroke(palette::TEXT, 1.5)
        } else {
            shape.fill(palette::ACCENT)
        }
    }
}

impl Chart<'_> {
    /// Draws upright bars, or returns `None` if the labels do not fit. Numeric labels may be thinned out.
    fn upright(&self, are_numbers: bool) -> Option<Panel> {
        let mut frame = Frame::new(&self.extent, &self.y_label, HEIGHT, 0.0);
        let [left, _, right, bottom] = frame.area;
        let slot = (right - left) / self.bars.len() as f64;
        let labels: Vec<Vec<Phrase>> =
            self.bars.iter().map(|bar| text::lines(&bar.label, slot - 4.0, TEXT_SIZE)).collect();
        let stride = ((text::widest(labels.iter().flatten(), TEXT_SIZE) + 3.0) / slot).ceil() as usize;
        let stride = [1, 2, 5, 10, 20, 50].into_iter().find(|&round| round >= stride)?;
        let rows = labels.iter().map(Vec::len).max().unwrap_or(0);
        if rows > 2 || (stride > 1 && (!are_numbers || stride as f64 * slot > 90.0)) {
            return None;
        }
        let values: Vec<Phrase> =
            self.bars.iter().map(|bar| bar.value.map(Datum::phrase).unwrap_or_default()).collect();
        let values_fit = text::widest(&values, TEXT_SIZE) + 3.0 <= slot;
        let half = (slot * 0.4).min(32.0);
        for (index, (bar, lines)) in self.bars.iter().zip(labels).enumerate() {
            let x = left + slot * (index as f64 + 0.5);
            for (words, row) in lines.into_iter().zip(1..).filter(|_| index % stride == 0) {
                frame.panel.write(Label::new((x, bottom + LINE_HEIGHT * f64::from(row) - 2.0), words));
            }
            let Some(value) = bar.value.map(Datum::value) else { continue };
            frame.panel.draw(bar.painted(frame.column((x - half, x + half), value)));
            frame.panel.readings.push(((x, frame.y(value)), bar.reading()));
            // A negative bar's number goes above the zero line, where there is always room.
            let top = if *value < whole(0) { frame.y(&whole(0)) } else { frame.y(value) };
            if values_fit {
                frame.panel.write(Label::new((x, top - 9.0), bar.shown()).bold().haloed());
            }
        }
        let top = bottom + LINE_HEIGHT * rows as f64 + 8.0;
        frame.panel.height = frame::write_title(&mut frame.panel, &self.x_label, top, true) + 2.0;
        Some(frame.panel)
    }

    /// Draws horizontal bars, each with its number, so no axis is needed. The numbers go above the bars if
    /// they do not fit beside them.
    fn horizontal(&self) -> Panel {
        let mut panel = Panel::new(WIDTH, 0.0);
        let title = match (self.y_label.0.is_empty(), self.x_label.0.is_empty()) {
            (false, false) => phrase![self.y_label.clone(), ", por «", self.x_label.clone(), "»"],
            _ => phrase![self.y_label.clone(), self.x_label.clone()],
        };
        let mut top = frame::write_title(&mut panel, &title, 0.0, false) + 4.0;
        let labels: Vec<Vec<Phrase>> =
            self.bars.iter().map(|bar| text::lines(&bar.label, LABEL_ROOM, TEXT_SIZE)).collect();
        let left = text::widest(labels.iter().flatten(), TEXT_SIZE) + 8.0;
        let numbers = text::widest(&Vec::from_iter(self.bars.iter().map(Bar::shown)), TEXT_SIZE) + 8.0;
        let are_numbers_above = left + numbers > WIDTH - 110.0;
        let length = (WIDTH - left - if are_numbers_above { 4.0 } else { numbers }).max(60.0);
        panel.width = WIDTH.max(left + length.max(numbers));
        let axis = Axis::new(&self.extent, 1, false);
        let foot = left + if self.extent.is_log { 0.0 } else { length * axis.share(&whole(0)) };
        let first = top;
        for (bar, lines) in self.bars.iter().zip(labels) {
            let height =
                (LINE_HEIGHT * lines.len() as f64).max(if are_numbers_above { 36.0 } else { 18.0 }) + 6.0;
            let (middle, rows) = (top + height / 2.0, lines.len() as f64);
            for (words, row) in lines.into_iter().zip(0..) {
                panel.write(
                    Label::new(
                        (left - 6.0, middle + LINE_HEIGHT * (f64::from(row) - (rows - 1.0) / 2.0)),
                        words,
                    )
                    .ending(),
                );
            }
            let end = bar.value.map_or(foot, |datum| left + length * axis.share(datum.value()));
            let (number_at, y) = if are_numbers_above {
                ((left + 2.0, middle - 10.0), middle + 8.0)
            } else {
                ((end.max(foot) + 5.0, middle), middle)
            };
            panel.draw(bar.painted(rect((end.min(foot), y - 8.0), (end - foot).abs(), 16.0)));
            panel.write(Label::new(number_at, bar.shown()).starting().bold().haloed());
            panel.readings.push(((end, y), bar.reading()));
            top += height;
        }
        panel.draw(line((foot, first), (foot, top)).outline(palette::MUTED, 0.8));
        panel.height = top + 2.0;
        panel
    }

    fn description(&self) -> Phrase {
        let of = if self.y_label.0.is_empty() {
            Phrase::default()
        } else {
            phrase![" de «", self.y_label.clone(), "»"]
        };
        let mut said = phrase!["Gráfico de barras", of];
        if self.bars.len() <= MAX_SPOKEN {
            for (index, bar) in self.bars.iter().enumerate() {
                said = phrase![said, if index == 0 { ": " } else { "; " }, bar.reading()];
            }
            return phrase![said, "."];
        }
        let known = || self.bars.iter().filter_map(|bar| Some((bar.value?.value(), bar)));
        let [highest, lowest] = [known().max_by_key(|bar| bar.0), known().min_by_key(|bar| bar.0)]
            .map(|found| found.map(|(_, bar)| bar.reading()).unwrap_or_default());
        phrase![said, ". La mayor: ", highest, ". La menor: ", lowest, "."]
    }
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let values = input::numbers(given, "values", MAX_BARS)?;
    let written = given.list("labels")?;
    let labels: Vec<Phrase> = match given.get("labels") {
        Some(_) => written.iter().map(|label| input::label(given, label)).collect::<Result<_, _>>()?,
        None => (0..values.len()).map(|index| tick(whole(index), 0)).collect(),
    };
    input::same_length(("values", values.len()), ("labels", labels.len()))?;
    let (is_log, known) = (given.flag("log")?, values.iter().flatten().map(|datum| datum.value()));
    input::positive("values", known.clone().filter(|_| is_log))?;
    let extent = Extent::of(known, is_log).expect("there is a number");
    let mut highlighted = vec![false; values.len()];
    for (index, item) in given.list("highlight")?.iter().enumerate() {
        let place = Datum::of(item, || format!("highlight[{index}]"))?.value();
        let bar =
            place.to_usize().filter(|_| place.is_integer()).and_then(|place| highlighted.get_mut(place));
        *bar.ok_or_else(|| {
            Refusal::argument(format!(
                "`highlight` holds {place}, and the bars are counted from 0 to {}",
                values.len() - 1
            ))
        })? = true;
    }
    let bars = labels.into_iter().zip(values).zip(highlighted);
    let chart = Chart {
        // On a logarithmic axis, the least bar must rise from its foot.
        extent: if is_log { Extent { low: &extent.low / whole(2), ..extent } } else { extent.with_zero() },
        bars: bars.map(|((label, value), is_highlighted)| Bar { label, value, is_highlighted }).collect(),
        x_label: input::optional_label(given, "x_label")?,
        y_label: input::optional_label(given, "y_label")?,
    };
    let are_numbers = written.iter().all(|label| !matches!(label, Argument::Text(_)));
    let panel = chart.upright(are_numbers).unwrap_or_else(|| chart.horizontal());
    let rows = chart
        .bars
        .iter()
        .map(|bar| vec![input::cell(&bar.label, ""), bar.value.map(Datum::plain).unwrap_or_default()]);
    let csv = input::csv(
        [vec![input::cell(&chart.x_label, "etiqueta"), input::cell(&chart.y_label, "valor")]]
            .into_iter()
            .chain(rows),
    );
    Ok(Output::Figure(Figure {
        csv,
        ..frame::figure(panel.described(input::alt(given, chart.description())?)).with_readout()
    }))
}
