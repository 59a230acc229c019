//! A table of measurements, as a spreadsheet saves it.

mod layout;
mod numerals;

use std::sync::Arc;

use csv::StringRecord;
use layout::Layout;
use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::maths::number::exact::Rational;

pub const MAX_BYTES: usize = 16 << 20;
const MAX_COLUMNS: usize = 20_000;
/// A file of the greatest size has no more, unless its rows are cut short.
const MAX_CELLS: usize = MAX_BYTES;
const MAX_REPORTED: usize = 20;
/// R, pandas, Excel and the INE write these for a missing number.
const MISSING: [&str; 6] = ["NA", "NaN", "nan", "#N/A", "#N/D", ".."];
/// The name of a first column that has none, as the labels of R's and the INE's rows do.
const ROW_LABELS: &str = "fila";
/// A row of totals may have so many notes under it.
const MAX_NOTES: usize = 5;
const TOTALS: [&str; 8] = ["total", "totales", "suma", "sumas", "media", "promedio", "sum", "average"];

/// What an author says of a file, where it cannot be told from the file itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// The columns that are labels.
    pub text: Vec<String>,
    pub decimal: Option<char>,
    /// The line of the names, from 1.
    pub header: Option<usize>,
    /// How many rows at the end are no data.
    pub footer: Option<usize>,
}

pub enum Cell<'a> {
    Empty,
    /// A number, and how many digits it is written with if its column keeps leading zeros.
    Number(Rational, Option<usize>),
    Text(&'a str),
}

/// The cells stay text until one is asked for, since a number takes many times their room.
#[derive(Debug, Default)]
pub struct Column {
    pub name: String,
    texts: String,
    ends: Vec<u32>,
    /// The decimal sign, if it is a column of numbers.
    decimal: Option<char>,
    is_padded: bool,
}

impl Column {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    fn push(&mut self, text: &str) {
        self.texts += text;
        self.ends.push(self.texts.len() as u32);
    }

    fn text(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.texts[start as usize..self.ends[row] as usize]
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        (0..self.rows()).map(|row| self.text(row)).filter(|text| !text.is_empty())
    }

    pub fn is_numeric(&self) -> bool {
        self.decimal.is_some()
    }

    pub fn is_empty_at(&self, row: usize) -> bool {
        self.text(row).is_empty() || (self.is_numeric() && MISSING.contains(&self.text(row)))
    }

    pub fn cell(&self, row: usize) -> Cell<'_> {
        let text = self.text(row);
        match self.decimal.and_then(|decimal| numerals::value(text, decimal)) {
            _ if self.is_empty_at(row) => Cell::Empty,
            Some(value) => {
                Cell::Number(value, (self.is_padded && numerals::is_digits(text)).then_some(text.len()))
            }
            None => Cell::Text(text),
        }
    }

    /// Whether at least half of its filled cells are numbers.
    fn has_numbers(&self) -> bool {
        let numbers = self.filled().filter(|text| numerals::may_be_number(text)).count();
        numbers > 0 && 2 * numbers >= self.filled().count()
    }

    /// In `987` and `"1,234"` the comma likely parts thousands.
    fn has_thousands(&self) -> bool {
        self.filled().any(|text| text.len() == 3 && numerals::is_digits(text))
            && self.filled().any(numerals::is_ambiguous)
    }
}

pub fn is_table(address: &str) -> bool {
    address
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ["csv", "tsv"].contains(&ending.to_lowercase().as_str()))
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    options: &'a Options,
    layout: Layout,
    /// One for each cell of the row of names, be it empty.
    columns: Vec<Column>,
    /// Where each row of values starts.
    starts: Vec<u32>,
    faults: Faults,
}

impl Reader<'_> {
    /// A fault at a cell of the row that starts at an offset.
    fn at_cell(&self, start: usize, cell: &str, message: &str) -> Fault {
        let text = &self.source.text;
        let start = start + text[start..].find(|c| c != '\n').unwrap_or(0);
        let at = start + text[start..].lines().next().and_then(|line| line.rfind(cell)).unwrap_or(0);
        let place = Place::new(self.source, at..at + cell.len());
        let message = format!("row {}, {message}", place.line());
        Fault::at(Code::Data, place, message)
    }

    fn refuse(&mut self, start: usize, cell: &str, message: &str) {
        if self.faults.len() < MAX_REPORTED {
            self.faults.push(self.at_cell(start, cell, message));
        }
    }

    fn name_columns(&mut self, names: &StringRecord) {
        let mut taken = FxHashSet::default();
        for (index, written) in names.iter().enumerate() {
            let is_broken = written.contains('\n');
            let name = if is_broken {
                Vec::from_iter(written.split_whitespace()).join(" ")
            } else {
                written.trim().into()
            };
            if !name.is_empty() && !taken.insert(name.clone()) {
                let message = format!("column {}: another column is also named `{name}`", index + 1);
                self.refuse(self.layout.start, &name, &message);
            }
            self.columns.push(Column { name, ..Column::default() });
        }
        if self.options.header.is_none() && layout::are_values(names) && !names.is_empty() {
            let warning = self.at_cell(
                self.layout.start,
                &names[0],
                "these numbers are taken for the names of the columns",
            );
            self.faults.push(
                warning
                    .hint("add a row of names above them; if they are names, put `header = 1` beside `file`")
                    .into_notice(),
            );
        }
    }

    fn add_row(&mut self, row: &StringRecord, start: usize) {
        self.starts.push(start as u32);
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.push(row.get(index).unwrap_or_default().trim());
        }
    }

    fn read_rows(&mut self) -> Result<(), String> {
        let (source, first) = (self.source, self.layout.start);
        let (text, mut row) = (&source.text[first..], StringRecord::new());
        let mut records = layout::reader(text, self.layout.delimiter);
        let mut next = |row: &mut StringRecord| records.read_record(row).unwrap_or(false);
        next(&mut row);
        if row.len() > MAX_COLUMNS {
            return Err(format!("a table has at most {MAX_COLUMNS} columns"));
        }
        self.name_columns(&row);
        // In a lone column an empty line is an empty cell, unless the file has one after every row.
        let is_double_spaced = || text.trim().split("\n\n").all(|between| !between.trim().contains('\n'));
        let keeps_gaps = layout::filled(&row).count() == 1 && !is_double_spaced();
        let (mut gaps, mut strays) = (0, Vec::new());
        while next(&mut row) {
            let start = first + layout::offset(&row);
            gaps += source.text[start..].bytes().take_while(|byte| *byte == b'\n').count();
            if layout::filled(&row).next().is_none() {
                gaps += 1;
                continue;
            }
            let gaps = if keeps_gaps { std::mem::take(&mut gaps) } else { 0 };
            if (self.starts.len() + gaps) * self.columns.len() > MAX_CELLS {
                return Err(format!("a table has at most {MAX_CELLS} cells"));
            }
            for _ in 0..gaps {
                self.add_row(&StringRecord::new(), start);
            }
            let stray = row
                .iter()
                .map(str::trim)
                .enumerate()
                .skip(self.columns.len())
                .find(|(_, cell)| !cell.is_empty());
            if let Some((index, cell)) = stray.filter(|_| strays.len() < MAX_REPORTED) {
                strays.push((self.starts.len(), index, cell.to_owned()));
            }
            self.add_row(&row, start);
        }
        self.drop_footer();
        for (row, index, cell) in strays {
            let message = format!(
                "column {}: «{cell}» is past the last name; with decimal commas, part the columns with `;`, \
                 and if the names are on another line, say which with `header` beside `file`",
                index + 1
            );
            self.starts.get(row).copied().inspect(|start| self.refuse(*start as usize, &cell, &message));
        }
        if self.starts.is_empty() {
            return Err("a table needs a row of names and at least one of values".into());
        }
        Ok(())
    }

    /// Leaves out the last rows that the author says are no data, with the gaps above them.
    fn drop_footer(&mut self) {
        let mut rows = self.starts.len();
        for _ in 0..self.options.footer.unwrap_or(0).min(rows) {
            rows = rows.saturating_sub(1);
            while rows > 0 && self.columns.iter().all(|column| column.is_empty_at(rows - 1)) {
                rows -= 1;
            }
        }
        self.starts.truncate(rows);
        self.columns.iter_mut().for_each(|column| column.ends.truncate(rows));
    }

    fn warn_of_totals(&mut self) {
        let is_total = |text: &&str| {
            text.split([' ', ':'])
                .next()
                .is_some_and(|word| TOTALS.iter().any(|total| word.eq_ignore_ascii_case(total)))
        };
        let has_number =
            |row: &usize| self.columns.iter().any(|column| numerals::may_be_number(column.text(*row)));
        let Some(last) = (0..self.starts.len()).rev().take(MAX_NOTES + 1).find(has_number) else { return };
        let Some(labels) = self.columns.iter().find(|column| !column.is_empty_at(last)) else { return };
        let label = labels.text(last);
        // In a table of summaries, or one that has «Media» among its levels, the last row is like the others.
        let is_alone =
            || label.to_lowercase().starts_with("total") || labels.filled().filter(is_total).count() == 1;
        if self.options.footer.is_none() && is_total(&label) && is_alone() {
            let message =
                format!("«{label}» looks like a row of totals, and is read as one more row of data");
            let hint = format!(
                "to leave it out, put `footer = {}` beside `file`; if it is data, `footer = 0`",
                self.starts.len() - last
            );
            self.faults
                .push(self.at_cell(self.starts[last] as usize, label, &message).hint(hint).into_notice());
        }
    }

    fn decimal_sign(&mut self, numeric: &[Column], texts: &[Column]) -> Option<char> {
        // «12,5 %» and «3,50 €» are texts, and still show which sign is decimal.
        let amounts = texts
            .iter()
            .flat_map(Column::filled)
            .filter_map(|text| Some(text.strip_suffix(['%', '€'])?.trim_end()));
        let found = self.options.decimal.or_else(|| {
            numerals::decimal_sign(
                numeric.iter().flat_map(Column::filled).chain(amounts),
                self.layout.delimiter,
            )
        });
        let Some(column) = numeric
            .iter()
            .find(|column| found.is_none() && self.layout.delimiter == b',' && column.has_thousands())
        else {
            return found;
        };
        let row = (0..column.rows()).find(|row| numerals::is_ambiguous(column.text(*row)))?;
        let message = format!(
            "column `{}`: «{}» is read with a decimal point, and any comma as a thousands sign",
            column.name,
            column.text(row)
        );
        let warning = self.at_cell(self.starts[row] as usize, column.text(row), &message);
        self.faults.push(
            warning
                .hint("say which sign is decimal: `decimal = \".\"` or `decimal = \",\"` beside `file`")
                .into_notice(),
        );
        Some('.')
    }

    fn check_numbers(&mut self, column: &Column, decimal: Option<char>) {
        for row in (0..column.rows()).filter(|row| !column.is_empty_at(*row)) {
            let text = column.text(row);
            let complaint = match decimal {
                None if numerals::is_ambiguous(text) => {
                    "may be a decimal or have a thousands sign, and no other cell tells which; \
                     say which sign is decimal, with `decimal = \",\"` or `decimal = \".\"` beside `file`"
                        .to_owned()
                }
                _ if numerals::is_number(text, decimal.unwrap_or(',')) => continue,
                _ => format!(
                    "is not a number with a decimal {}, as the others are; leave a missing value empty, \
                     or list a column of labels under `text` beside `file`",
                    if decimal == Some('.') { "point" } else { "comma" }
                ),
            };
            self.refuse(
                self.starts[row] as usize,
                text,
                &format!("column `{}`: «{text}» {complaint}", column.name),
            );
        }
    }

    /// Tells the columns of numbers from those of texts.
    fn sorted_columns(&mut self) -> Vec<Column> {
        if self.columns.iter().all(|column| column.name != ROW_LABELS)
            && let Some(first) = self
                .columns
                .first_mut()
                .filter(|first| first.name.is_empty() && !first.texts.is_empty() && !first.has_numbers())
        {
            first.name = ROW_LABELS.into();
        }
        let (mut numeric, mut texts, mut order) = (Vec::new(), Vec::new(), Vec::new());
        for column in std::mem::take(&mut self.columns).into_iter().filter(|column| !column.name.is_empty()) {
            let is_numeric = !self.options.text.contains(&column.name) && column.has_numbers();
            order.push(is_numeric);
            if is_numeric { numeric.push(column) } else { texts.push(column) }
        }
        let decimal = self.decimal_sign(&numeric, &texts);
        for column in &mut numeric {
            column.decimal = decimal.or(Some(','));
            self.check_numbers(column, decimal);
            let is_padded = column
                .filled()
                .any(|text| text.len() > 1 && text.starts_with('0') && numerals::is_digits(text));
            column.is_padded = is_padded;
        }
        let (mut numeric, mut texts) = (numeric.into_iter(), texts.into_iter());
        order
            .into_iter()
            .filter_map(|is_numeric| if is_numeric { numeric.next() } else { texts.next() })
            .collect()
    }
}

/// The first row, after any title, names the columns. It gives `None` if the table has a fault.
pub fn parse(source: &Arc<Source>, options: &Options, faults: &mut Faults) -> Option<Vec<Column>> {
    let layout = Layout::of(&source.text, options.header);
    if let Some(at) = layout::unclosed_quote(&source.text, layout.delimiter) {
        let fault = Fault::at(
            Code::Data,
            Place::new(source, at..at + 1),
            "this quote is never closed, so the rows after it would be one cell",
        );
        faults.push(fault.hint("close it, or take it away; a quote inside quotes is written twice"));
        return None;
    }
    let mut reader =
        Reader { source, options, layout, columns: Vec::new(), starts: Vec::new(), faults: Faults::new() };
    if let Err(message) = reader.read_rows() {
        faults.push(Fault::in_file(Code::Data, &source.name, message));
        return None;
    }
    reader.warn_of_totals();
    let columns = reader.sorted_columns();
    let is_sound = reader.faults.iter().all(Fault::is_warning);
    faults.extend(reader.faults);
    is_sound.then_some(columns)
}
