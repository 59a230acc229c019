//! Rows of square cells, with values, heat, tiles, marks and a path.

use num_traits::ToPrimitive;

use super::input::{self, Datum, MAX_READINGS};
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::{Phrase, phrase};
use crate::figures::chart::axis::{Axis, Extent, tick};
use crate::figures::chart::frame::WIDTH;
use crate::figures::figure::Figure;
use crate::figures::panel::{Label, Panel, TEXT_SIZE};
use crate::figures::shape::{Point, Shape, arrowhead, circle, path, rect, rect_around, through, towards};
use crate::figures::{palette, text};
use crate::maths::number::exact::whole;
use crate::subjects::Output;
use crate::subjects::arguments::{Argument, Arguments};

const MAX_SIDE: usize = 60;
const MAX_PLACES: usize = 10_000;
const MAX_SPOKEN: usize = 36;
const LARGEST_CELL: f64 = 44.0;
const MARGIN: f64 = 2.0;

/// A row and a column.
type Cell = (usize, usize);

struct Grid<'a> {
    rows: usize,
    columns: usize,
    /// A row may be short, as in Pascal's triangle.
    cells: Vec<&'a [Argument]>,
}

fn index(argument: &Argument) -> Option<usize> {
    let value = Datum::of(argument, String::new).ok()?.value();
    value.to_usize().filter(|_| value.is_integer())
}

fn cell_name((row, column): Cell) -> Phrase {
    phrase!["fila ", tick(whole(row), 0), ", columna ", tick(whole(column), 0)]
}

fn heat(tile: Shape, share: f64) -> Shape {
    tile.fill(palette::ACCENT).opacity(0.04 + 0.46 * share)
}

impl<'a> Grid<'a> {
    fn read(given: &'a Arguments) -> Result<Grid<'a>, Refusal> {
        let mut cells = Vec::new();
        for row in given.get("cells").map_or(Ok(&[][..]), |_| input::items(given, "cells", MAX_SIDE))? {
            let Argument::List(row) = row else {
                return Err(Refusal::argument("`cells` is a list of rows, each a list"));
            };
            cells.push(row.as_slice());
        }
        let side = |name: &str, needed: usize| match given.get(name).map_or(Some(needed), index) {
            Some(side @ 1..=MAX_SIDE) if side >= needed => Ok(side),
            Some(side @ 1..=MAX_SIDE) => {
                Err(Refusal::argument(format!("`{name}` is {side}, but `cells` has {needed}")))
            }
            _ => Err(Refusal::argument(format!(
                "a grid needs `cells`, or `rows` and `columns`, and has from 1 to {MAX_SIDE} {name}"
            ))),
        };
        let longest = cells.iter().map(|row| row.len()).max().unwrap_or(0);
        Ok(Grid { rows: side("rows", cells.len())?, columns: side("columns", longest)?, cells })
    }

    fn filled(&self) -> impl Iterator<Item = (Cell, &'a Argument)> {
        let all = self.cells.iter().enumerate().flat_map(|(row, &cells)| {
            cells.iter().enumerate().map(move |(column, cell)| ((row, column), cell))
        });
        all.filter(|(_, cell)| !matches!(cell, Argument::Nothing))
    }

    fn places(&self, name: &str, written: &[Argument]) -> Result<Vec<Cell>, Refusal> {
        if written.len() > MAX_PLACES {
            return Err(Refusal::argument(format!("`{name}` has at most {MAX_PLACES} items")));
        }
        let place = |(at, item): (usize, &Argument)| {
            self.place(&format!("{name}[{at}]"), if let Argument::List(parts) = item { parts } else { &[] })
        };
        written.iter().enumerate().map(place).collect()
    }

    fn place(&self, name: &str, parts: &[Argument]) -> Result<Cell, Refusal> {
        let [row, column] = parts else {
            return Err(Refusal::argument(format!("`{name}` must be [row, column]")));
        };
        index(row)
            .zip(index(column))
            .filter(|&(row, column)| row < self.rows && column < self.columns)
            .ok_or_else(|| {
                let (rows, columns) = (self.rows - 1, self.columns - 1);
                Refusal::argument(format!(
                    "`{name}` is off the grid, whose rows go from 0 to {rows} and columns from 0 to {columns}"
                ))
            })
    }

    /// Reads the tiles, each as the first and last corners of the rectangle that holds its cells.
    fn tiles(&self, given: &Arguments) -> Result<Vec<(Cell, Cell)>, Refusal> {
        let mut tiles: Vec<(Cell, Cell)> = Vec::new();
        for (at, tile) in given.list("tiles")?.iter().enumerate() {
            let name = format!("tiles[{at}]");
            let cells = match tile {
                // A tile may be a flat list of four numbers, because a template tag nests lists
                // only two deep.
                Argument::List(flat)
                    if let [Argument::Typed(_) | Argument::Fact(_), _, _, _] = flat.as_slice() =>
                {
                    flat.chunks(2).map(|pair| self.place(&name, pair)).collect::<Result<_, _>>()?
                }
                Argument::List(cells) => self.places(&name, cells)?,
                _ => Vec::new(),
            };
            let corner = |pick: fn(usize, usize) -> usize| {
                cells.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
            };
            let (first, last) = corner(usize::min).zip(corner(usize::max)).ok_or_else(|| {
                Refusal::argument("a tile is two corners, [row, column, row, column], or a list of cells")
            })?;
            if let Some(other) = tiles.iter().position(|(start, end)| {
                first.0 <= end.0 && start.0 <= last.0 && first.1 <= end.1 && start.1 <= last.1
            }) {
                return Err(Refusal::argument(format!("`tiles[{at}]` overlaps `tiles[{other}]`")));
            }
            tiles.push((first, last));
        }
        Ok(tiles)
    }
}

fn description(labels: &[(Cell, Phrase)], has_tiles: bool, route: &[Cell], marks: &[Cell]) -> Phrase {
    let mut said = Phrase::from(if has_tiles { "Cuadrícula con fichas encima" } else { "Cuadrícula" });
    for (index, (cell, label)) in labels.iter().enumerate().take(MAX_SPOKEN) {
        let starts_row = index == 0 || labels[index - 1].0.0 != cell.0;
        said = if starts_row {
            phrase![said, ". Fila ", tick(whole(cell.0), 0), ": ", label.clone()]
        } else {
            phrase![said, "; ", label.clone()]
        };
    }
    said = phrase![said, if labels.len() > MAX_SPOKEN { "; y sigue." } else { "." }];
    if let (Some(&first), Some(&last)) = (route.first(), route.last()) {
        said = phrase![said, " Un camino va de la ", cell_name(first), ", a la ", cell_name(last), "."];
    }
    marks
        .iter()
        .take(MAX_SPOKEN)
        .fold(said, |said, &mark| phrase![said, " Marca en la ", cell_name(mark), "."])
}

/// Lists the cells of a route, including those whose centres a long step passes over.
fn every_cell(route: &[Cell]) -> Vec<Cell> {
    let mut cells = Vec::from_iter(route.first().copied());
    for step in route.windows(2) {
        let (from, to) = (step[0], step[1]);
        let parts = num_integer::gcd(from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let between = |start: usize, end: usize, part: usize| (start * (parts - part) + end * part) / parts;
        cells.extend((1..=parts).map(|part| (between(from.0, to.0, part), between(from.1, to.1, part))));
    }
    cells
}

/// Draws the path through the cells' centres. If the cells have text, the line stops short of it.
fn draw_route(panel: &mut Panel, centres: &[Point], side: f64, has_text: bool) {
    let (width, clearance) = ((side / 14.0).clamp(1.2, 3.0), if has_text { side * 0.33 } else { 0.0 });
    let steps = Vec::from_iter(
        centres
            .windows(2)
            .map(|step| [towards(step[0], step[1], clearance), towards(step[1], step[0], clearance)]),
    );
    panel.draw(path(String::from_iter(steps.iter().map(|step| through(step)))).outline(palette::LINE, width));
    if let Some(&[from, tip]) = steps.last() {
        panel.draw(arrowhead(from, towards(tip, from, -width), width * 3.6).fill(palette::LINE));
    }
    if let Some(&start) = centres.first() {
        panel.draw(if has_text {
            circle(start, clearance + 2.0).outline(palette::LINE, width)
        } else {
            circle(start, width * 1.8).fill(palette::LINE)
        });
    }
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let (grid, is_heat) = (Grid::read(given)?, given.flag("heat")?);
    let (route, marks) =
        (grid.places("path", given.list("path")?)?, grid.places("marks", given.list("marks")?)?);
    let labels = grid
        .filled()
        .map(|(cell, value)| Ok((cell, input::label(given, value)?)))
        .collect::<Result<Vec<_>, Refusal>>()?;
    let (tiles, needed) =
        (grid.tiles(given)?, text::widest(labels.iter().map(|label| &label.1), TEXT_SIZE) + 5.0);
    let fitting = ((WIDTH - 2.0 * MARGIN) / grid.columns.max(grid.rows * 2 / 3) as f64).min(LARGEST_CELL);
    // A heat map that is too fine for its numbers goes without them. Any other grid grows, and
    // scrolls on a phone.
    let has_text = !labels.is_empty() && (!is_heat || needed.max(16.0) <= fitting);
    let (width, height) =
        if has_text { (fitting.max(needed).max(16.0), fitting.max(16.0)) } else { (fitting, fitting) };
    let centre =
        |(row, column): Cell| (MARGIN + width * (column as f64 + 0.5), MARGIN + height * (row as f64 + 0.5));
    let (right, bottom) = (MARGIN + width * grid.columns as f64, MARGIN + height * grid.rows as f64);
    let (mut panel, mut legend) = (Panel::new(right + MARGIN, bottom + MARGIN), Vec::new());

    if is_heat {
        let name = |(row, column): Cell| move || format!("cells[{row}][{column}]");
        let values = grid
            .filled()
            .map(|(cell, value)| Ok((cell, Datum::of(value, name(cell))?)))
            .collect::<Result<Vec<_>, Refusal>>()?;
        let extent = Extent::of(values.iter().map(|value| value.1.value()), false)
            .ok_or_else(|| Refusal::argument("`heat` needs numbers in `cells`"))?;
        let axis = Axis::new(&extent, 1, false);
        for (cell, datum) in &values {
            panel.draw(heat(rect_around(centre(*cell), width, height), axis.share(datum.value())));
        }
        for end in [&extent.low, &extent.high].into_iter().skip(usize::from(extent.low == extent.high)) {
            let mut swatch = Panel::new(16.0, 16.0);
            swatch.draw(heat(rect((0.0, 0.0), 16.0, 16.0), axis.share(end)));
            swatch.draw(rect((0.0, 0.0), 16.0, 16.0).outline(palette::RULE, 1.0));
            legend.extend(
                values.iter().find(|value| value.1.value() == end).map(|value| (swatch, value.1.phrase())),
            );
        }
    }
    let across =
        (1..grid.rows).map(|row| MARGIN + height * row as f64).map(|y| through(&[(MARGIN, y), (right, y)]));
    let down = (1..grid.columns)
        .map(|column| MARGIN + width * column as f64)
        .map(|x| through(&[(x, MARGIN), (x, bottom)]));
    panel.draw(path(String::from_iter(across.chain(down))).outline(palette::RULE, (width / 20.0).min(1.0)));
    panel.draw(rect((MARGIN, MARGIN), right - MARGIN, bottom - MARGIN).outline(palette::MUTED, 1.2));
    for &(first, last) in &tiles {
        let (a, b) = (centre(first), centre(last));
        let tile = rect_around(
            ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0),
            b.0 - a.0 + width * 0.84,
            b.1 - a.1 + height * 0.84,
        )
        .corners(height / 7.0);
        let ink = if last.0 - first.0 > last.1 - first.1 { palette::LINE } else { palette::DIAGONAL };
        panel.draw(tile.clone().fill(palette::PAPER));
        panel.draw(tile.fill(ink).set("fill-opacity", 0.25).stroke(ink, 1.6));
    }
    for &mark in &marks {
        let ring = rect_around(centre(mark), width - 4.0, height - 4.0)
            .corners(height / 5.0)
            .outline(palette::DIAGONAL, 2.4);
        panel.draw(if has_text { ring } else { circle(centre(mark), height * 0.27).fill(palette::DIAGONAL) });
    }
    draw_route(&mut panel, &Vec::from_iter(every_cell(&route).into_iter().map(centre)), height, has_text);
    let size = if needed * 1.3 <= width && height >= 28.0 { 16.0 } else { TEXT_SIZE };
    for (cell, label) in labels.iter().filter(|_| has_text) {
        panel.write(Label::new(centre(*cell), label.clone()).size(size));
    }
    let stride = if has_text { labels.len().div_ceil(MAX_READINGS) } else { 1 };
    panel.readings.extend(
        labels.iter().step_by(stride).map(|(cell, label)| {
            (centre(*cell), phrase![cell_name(*cell).capitalised(), ": ", label.clone()])
        }),
    );

    let mut rows = vec![["fila", "columna", "contenido"].map(String::from).into()];
    let mut add =
        |(row, column): Cell, content: String| rows.push(vec![row.to_string(), column.to_string(), content]);
    for ((cell, value), (_, label)) in grid.filled().zip(&labels) {
        add(cell, Datum::of(value, String::new).map_or_else(|_| input::cell(label, ""), Datum::plain));
    }
    route.iter().zip(1..).for_each(|(&cell, step)| add(cell, format!("paso {step}")));
    marks.iter().for_each(|&cell| add(cell, "marca".into()));
    tiles.iter().zip(1..).for_each(|(&(first, last), tile)| {
        [first, last].into_iter().for_each(|cell| add(cell, format!("ficha {tile}")))
    });
    let panel = panel.described(input::alt(given, description(&labels, !tiles.is_empty(), &route, &marks))?);
    let figure = Figure { csv: input::csv(rows), ..Figure::of(vec![panel], 1, 1.25).with_legend(legend) };
    Ok(Output::Figure(if labels.is_empty() { figure } else { figure.with_readout() }))
}
