//! The columns of CSV files as lists of given facts.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::phrase::{Notation, Phrase};
use super::printed::{NumberFormat, Printed};
use super::{Fact, Origin};
use crate::diagnostic::{Code, Fault, Faults, unknown};
use crate::source::fields::Fields;
use crate::source::table::{self, Cell, Column, Options};
use crate::source::value::Value;
use crate::source::{self, Asset};

/// A column as one declaration names it. Pages that declare the same file share its cells.
#[derive(Debug)]
pub struct Measurements {
    /// The name of the list.
    name: String,
    pub column: Arc<Column>,
    origin: Arc<Origin>,
}

impl Measurements {
    pub fn number(&self, row: usize) -> Option<Printed> {
        let Cell::Number(value, width) = self.column.cell(row) else { return None };
        let meaning = format!("Dato de la columna «{}»", self.column.name);
        let printed =
            Printed::from(Fact::number(format!("{}.{row}", self.name), meaning, value, self.origin.clone()));
        Some(match width {
            Some(width) => printed.with_form(NumberFormat::Ungrouped { width }),
            None => printed,
        })
    }

    /// A text with digits, such as a date, which are notation.
    pub fn label(&self, row: usize) -> Option<Phrase> {
        let Cell::Text(text) = self.column.cell(row) else { return None };
        Some(Phrase::label(Notation::Source, text))
    }
}

/// What reading a file gave: its columns, unless it has a fault, and its faults and warnings.
type Parsed = (Option<Vec<Arc<Column>>>, Faults);
/// A file's address, and how it is to be read.
type Request = (String, Options);

/// The site's CSV files. Each is read once, however many pages declare it.
pub struct Tables {
    files: Vec<Asset>,
    parsed: Mutex<FxHashMap<Request, Arc<OnceLock<Parsed>>>>,
}

fn options(declared: &Value, faults: &mut Faults) -> Options {
    let mut fields = Fields::new(declared.entries(), faults);
    let count =
        |least: usize| move |value: &Value| value.as_text()?.parse().ok().filter(|count| *count >= least);
    Options {
        text: fields.one_or_more("text").into_iter().map(|name| name.text).collect(),
        decimal: fields.read("decimal", "\",\" or \".\"", |value| {
            value.as_text()?.parse().ok().filter(|sign| ",.".contains(*sign))
        }),
        header: fields.read("header", "the number of the line that names the columns", count(1)),
        footer: fields.read("footer", "the number of rows to leave out at the end", count(0)),
    }
}

fn parse(file: &Asset, options: &Options) -> Parsed {
    let mut faults = Faults::new();
    let source = source::decode(&file.name, file.bytes.clone()).map_err(|fault| faults.push(fault));
    let columns = source.ok().and_then(|source| table::parse(&source, options, &mut faults));
    (columns.map(|columns| columns.into_iter().map(Arc::new).collect()), faults)
}

/// A column's name as a template can type it: `lluvia_mm` for «Lluvia (mm)».
fn alias(name: &str) -> String {
    let letters = String::from_iter(name.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)));
    Vec::from_iter(letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()))
        .join("_")
}

/// Where a table is declared.
pub struct Declaration<'a> {
    /// The start of its facts' names.
    pub name: &'a str,
    pub settings: &'a Value,
    pub file: &'a Value,
    /// Where the file is looked for, besides `content`.
    pub folder: &'a str,
    pub origin: Arc<Origin>,
    pub code: Code,
}

impl Tables {
    pub fn among(assets: &[Asset]) -> Tables {
        let files = assets.iter().filter(|asset| table::is_table(&asset.address)).cloned().collect();
        Tables { files, parsed: Mutex::default() }
    }

    fn find(&self, Declaration { file, folder, code, .. }: &Declaration) -> Result<&Asset, Fault> {
        let written = file.as_text().unwrap_or_default().replace('\\', "/");
        let path = written.trim_start_matches("./").trim_start_matches("content/");
        let at = |address: &str| self.files.iter().find(|asset| asset.address == address);
        let message = match at(path).or_else(|| at(&format!("{folder}/{path}"))) {
            Some(asset) if asset.bytes.len() <= table::MAX_BYTES => return Ok(asset),
            Some(_) => format!("a table has at most {} MiB", table::MAX_BYTES >> 20),
            None => unknown("file in `content`", path, self.files.iter().map(|asset| &asset.address)),
        };
        Err(Fault::at(*code, file.place.clone(), message))
    }

    /// Gives one list for each column, under its name and under its alias.
    pub fn read(
        &self,
        declared: &Declaration,
        faults: &mut Faults,
    ) -> Option<Vec<(String, Arc<Measurements>)>> {
        let file = self.find(declared).map_err(|fault| faults.push(fault)).ok()?;
        let options = options(declared.settings, faults);
        let slot =
            self.parsed.lock().unwrap().entry((file.address.clone(), options.clone())).or_default().clone();
        let (columns, found) = slot.get_or_init(|| parse(file, &options));
        faults.extend(found.iter().cloned());
        let (mut members, mut taken) = (Vec::new(), FxHashSet::default());
        for column in columns.as_ref()? {
            let (name, origin) = (format!("{}.{}", declared.name, column.name), declared.origin.clone());
            let list = Arc::new(Measurements { name, column: column.clone(), origin });
            let alias = alias(&column.name);
            if alias != column.name && taken.insert(alias.clone()) {
                members.push((alias, list.clone()));
            }
            taken.insert(column.name.clone());
            members.push((column.name.clone(), list));
        }
        Some(members)
    }
}
