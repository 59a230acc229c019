//! Where a table starts in its file, and what parts its columns.

use csv::StringRecord;

use super::numerals::may_be_number;

/// So many rows are read to tell the titles from the names.
const SAMPLE_ROWS: usize = 60;
const DELIMITERS: [u8; 3] = [b';', b'\t', b','];

pub struct Layout {
    pub delimiter: u8,
    /// Where the row of names starts.
    pub start: usize,
}

pub fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Where a record starts in the text that it was read from, with any empty lines before it.
pub fn offset(record: &StringRecord) -> usize {
    record.position().map_or(0, |position| position.byte() as usize)
}

pub fn filled(record: &StringRecord) -> impl Iterator<Item = &str> {
    record.iter().map(str::trim).filter(|cell| !cell.is_empty())
}

fn is_year(cell: &str) -> bool {
    cell.len() == 4 && cell.parse().is_ok_and(|year: u32| (1400..2200).contains(&year))
}

/// Whether a row has only numbers, and so hardly names anything.
pub fn are_values(row: &StringRecord) -> bool {
    filled(row).all(may_be_number) && !filled(row).all(is_year)
}

/// Whether the first of some rows is a title or a comment above the names.
fn is_title(rows: &[StringRecord], delimiter: u8) -> bool {
    let [row, next, _, ..] = rows else { return false };
    let is_comment = |row: &StringRecord| row[0].starts_with("# ");
    let is_lone = |row: &StringRecord| filled(row).count() == 1 && !row[0].trim().is_empty();
    // In a file parted by commas, only a title has a space after them.
    let is_sentence = |row: &StringRecord| {
        delimiter == b','
            && filled(row).skip(1).count() > 0
            && row.iter().skip(1).all(|cell| cell.is_empty() || cell.starts_with(' '))
    };
    let may_be_title = |row: &StringRecord| is_comment(row) || is_lone(row) || is_sentence(row);
    if is_comment(row)
        && (row.len() < next.len()
            || filled(row).count() != filled(next).count()
            || !filled(next).any(may_be_number))
    {
        return true;
    }
    let Some(at) = rows.iter().position(|row| !may_be_title(row)).filter(|at| *at > 0) else { return false };
    let (names, values) = (&rows[at], &rows[at + 1..]);
    let are_names = !may_be_number(names[0].trim()) || filled(names).all(is_year);
    let is_wider = |row: &StringRecord| filled(row).count() > 1;
    let has_plain_names = filled(names).all(|cell| !may_be_number(cell) || is_year(cell));
    are_names && values.iter().take(3).any(is_wider) && (is_lone(row) || has_plain_names)
}

/// The first rows that have something in them, from the row of names on.
fn sample(text: &str, delimiter: u8, has_titles: bool) -> Vec<StringRecord> {
    let records = reader(text, delimiter).into_records().flatten();
    let mut rows = Vec::from_iter(records.filter(|row| filled(row).next().is_some()).take(SAMPLE_ROWS));
    while has_titles && is_title(&rows, delimiter) {
        rows.remove(0);
    }
    rows
}

impl Layout {
    /// `header` is the line of the names, from 1, if the author has said it.
    pub fn of(text: &str, header: Option<usize>) -> Layout {
        let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let skipped = header.map_or(usize::from(declared.is_some()), |line| line - 1);
        let start: usize = text.split_inclusive('\n').take(skipped).map(str::len).sum();
        let rows = |delimiter: u8| sample(&text[start..], delimiter, header.is_none());
        let parts_names = |delimiter: &u8| rows(*delimiter).first().is_some_and(|names| names.len() > 1);
        let parts_values = |delimiter: &u8| rows(*delimiter).iter().skip(1).any(|row| row.len() > 1);
        let likely = Vec::from_iter(DELIMITERS.into_iter().filter(parts_names));
        // A lone column has no delimiter, and may have decimal commas.
        let found = likely.iter().copied().find(parts_values).or(likely.first().copied());
        let delimiter = declared.or(found).unwrap_or(b';');
        Layout { delimiter, start: start + rows(delimiter).first().map_or(0, offset) }
    }
}

/// Where a quote opens a cell that never ends, and so would swallow the rows after it.
pub fn unclosed_quote(text: &str, delimiter: u8) -> Option<usize> {
    let (bytes, mut done) = (text.as_bytes(), 0);
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| [delimiter, b'\n'].contains(byte));
    while let Some(open) = text[done..].find('"').map(|at| done + at) {
        done = open + 1;
        if !is_edge(bytes[..open].last()) {
            continue;
        }
        loop {
            let Some(length) = text[done..].find('"') else { return Some(open) };
            done += length + 1;
            if bytes.get(done) != Some(&b'"') {
                break;
            }
            done += 1;
        }
        // The quote that seemed to close it opens a cell of another row.
        if text[open..done].contains('\n')
            && !is_edge(text[done..].trim_start_matches(' ').as_bytes().first())
        {
            return Some(open);
        }
    }
    None
}
