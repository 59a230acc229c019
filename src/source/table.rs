//! A table of measurements, as a spreadsheet saves it.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::maths::number::exact::{self, Rational};

pub const MAX_BYTES: usize = 16 << 20;
const MAX_REPORTED: usize = 20;

pub enum Cell {
    Empty,
    Number(Rational),
    Text(String),
}

pub struct Column {
    pub name: String,
    pub cells: Vec<Cell>,
}

pub fn is_table(address: &str) -> bool {
    address
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ["csv", "tsv"].contains(&ending.to_lowercase().as_str()))
}

/// Parses a number that has `decimal` as its decimal sign, and the other sign or a space between groups.
fn number(text: &str, decimal: char) -> Option<Rational> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [(",", r"\."), (r"\.", ",")].map(|(decimal, group)| {
            let whole = format!(r"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}\s][0-9]{{3}})+");
            Regex::new(&format!(r"^[-+−]?(?:{whole})(?:{decimal}[0-9]+)?(?:[eE][-+]?[0-9]{{1,3}})?$"))
                .unwrap()
        })
    });
    if !PATTERNS[usize::from(decimal == '.')].is_match(text) {
        return None;
    }
    let digits = text.replace(|c: char| c.is_whitespace() || (c != decimal && ".,".contains(c)), "");
    let digits = digits.replace(decimal, ".").replace('−', "-");
    let (sign, digits) =
        digits.strip_prefix('-').map_or(("", digits.trim_start_matches('+')), |rest| ("-", rest));
    digits
        .starts_with(|c: char| c.is_ascii_digit() || c == '.')
        .then(|| exact::parse(&format!("{sign}0{digits}")))?
}

/// The decimal sign that most of the unambiguous cells use.
/// If there are none, a comma-separated file is taken to use a point.
fn decimal_sign<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Option<char> {
    let (mut commas, mut points) = (0, 0);
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        match (number(cell, ','), number(cell, '.')) {
            (Some(_), None) => commas += 1,
            (None, Some(_)) => points += 1,
            (Some(_), Some(_)) if delimiter == b';' && cell.contains(',') => commas += 1,
            _ => {}
        }
    }
    match (commas, points) {
        (0, 0) => (delimiter == b',').then_some('.'),
        _ => Some(if commas >= points { ',' } else { '.' }),
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    /// Each row, with the offset where it starts.
    rows: Vec<(usize, csv::StringRecord)>,
    decimal: Option<char>,
    faults: Faults,
}

impl Reader<'_> {
    fn refuse(&mut self, row: usize, cell: &str, message: String) {
        let start = self.rows[row].0;
        let start = start + self.source.text[start..].find(|c| c != '\n').unwrap_or(0);
        let at =
            start + self.source.text[start..].lines().next().and_then(|line| line.rfind(cell)).unwrap_or(0);
        if self.faults.len() < MAX_REPORTED {
            let place = Place::new(self.source, at..self.source.text.ceil_char_boundary(at + cell.len()));
            let message = format!("row {}, {message}", place.line());
            self.faults.push(Fault::at(Code::Data, place, message));
        }
    }

    /// Reads a column, which is numeric if at least half of its filled cells are numbers.
    fn column(&mut self, index: usize, name: &str, is_text: bool) -> Column {
        let texts: Vec<String> =
            self.rows[1..].iter().map(|row| row.1.get(index).unwrap_or_default().into()).collect();
        let is_number = |text: &&String| number(text, ',').or_else(|| number(text, '.')).is_some();
        let numbers = texts.iter().filter(is_number).count();
        let is_numeric =
            !is_text && numbers > 0 && 2 * numbers >= texts.iter().filter(|text| !text.is_empty()).count();
        let mut cells = Vec::new();
        for (text, row) in texts.into_iter().zip(1..) {
            let readings =
                [',', '.'].map(|sign| number(&text, self.decimal.unwrap_or(sign)).filter(|_| is_numeric));
            cells.push(match readings {
                _ if text.is_empty() => Cell::Empty,
                _ if !is_numeric => Cell::Text(text),
                [Some(first), Some(second)] if first == second => Cell::Number(first),
                [Some(_), _] => {
                    let advice = "may be a decimal or have a thousands sign, \
                                  and no other cell tells which; save it without that sign";
                    self.refuse(row, &text, format!("column `{name}`: «{text}» {advice}"));
                    Cell::Empty
                }
                _ => {
                    let sign = if self.decimal == Some('.') { "point" } else { "comma" };
                    let message = format!(
                        "column `{name}`: «{text}» is not a number with a decimal {sign}, \
                         as the others are; leave a missing value empty, \
                         or list a column of labels under `text` beside `file`"
                    );
                    self.refuse(row, &text, message);
                    Cell::Empty
                }
            });
        }
        Column { name: name.into(), cells }
    }
}

/// The length of the titles and comments above a row of names that has numbers under it.
fn preamble_length(text: &str) -> usize {
    let cells = |line: &str| {
        let all = line.split([';', '\t', ',']).map(|cell| cell.trim_matches(['"', ' ', '\n']));
        all.filter(|cell| !cell.is_empty()).map(|cell| number(cell, '.').is_some()).collect::<Vec<bool>>()
    };
    let titles =
        text.split_inclusive('\n').take_while(|line| line.starts_with("# ") || cells(line).len() < 2);
    let length = titles.map(str::len).sum();
    let mut rows = text[length..].lines().map(cells);
    match (rows.next(), rows.next()) {
        (Some(names), Some(values)) if !names.contains(&true) && values.contains(&true) => length,
        _ => 0,
    }
}

/// The first row, after any title, names the columns. Those in `text_columns` are not read as numbers.
pub fn parse(source: &Arc<Source>, text_columns: &[&str]) -> Result<Vec<Column>, Faults> {
    let text = source.text.as_str();
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let start = declared.and_then(|_| text.find('\n')).map_or(0, |end| end + 1);
    let start = start + preamble_length(&text[start..]);
    let header: String =
        text[start..].trim_start().lines().next().unwrap_or_default().split('"').step_by(2).collect();
    // A lone column has no delimiter, and may have decimal commas.
    let delimiter = declared
        .or([b';', b'\t', b','].into_iter().find(|&sign| header.contains(char::from(sign))))
        .unwrap_or(b';');
    let mut builder = csv::ReaderBuilder::new();
    let records = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(&text.as_bytes()[start..]);
    let rows = records.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.is_empty()));
    let rows: Vec<_> = rows
        .map(|record| (start + record.position().map_or(0, |position| position.byte() as usize), record))
        .collect();
    if rows.len() < 2 {
        return Err(vec![Fault::in_file(
            Code::Data,
            &source.name,
            "a table needs a row of names and at least one of values",
        )]);
    }
    let decimal = decimal_sign(rows[1..].iter().flat_map(|row| &row.1), delimiter);
    let names: Vec<String> = rows[0].1.iter().map(String::from).collect();
    let mut reader = Reader { source, rows, decimal, faults: Faults::new() };
    for row in 1..reader.rows.len() {
        let stray =
            reader.rows[row].1.iter().enumerate().skip(names.len()).find(|(_, cell)| !cell.is_empty());
        if let Some((index, cell)) = stray.map(|(index, cell)| (index, cell.to_owned())) {
            let message = format!(
                "column {}: «{cell}» is past the last name; \
                 with decimal commas, part the columns with `;`",
                index + 1
            );
            reader.refuse(row, &cell, message);
        }
    }
    let mut columns = Vec::new();
    for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        if names[..index].contains(name) {
            reader.refuse(0, name, format!("column {}: another column is also named `{name}`", index + 1));
        }
        columns.push(reader.column(index, name, text_columns.contains(&name.as_str())));
    }
    if reader.faults.is_empty() { Ok(columns) } else { Err(reader.faults) }
}
