//! `content/site.toml`.

use std::sync::Arc;

use std::time::Duration;

use num_traits::ToPrimitive;

use super::chunks::Language;
use super::fields::{Field, Fields};
use super::formats::{self, Format};
use super::level::Level;
use super::value::{Entry, Kind, Value};
use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::formula::macros::Macros;
use crate::maths::syntax::numerals::Dialect;
use crate::spanish::digits::Style;

const GROUP_SIGNS: [&str; 9] = ["", " ", "\u{a0}", "\u{2009}", "\u{202f}", ".", ",", "'", "’"];
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_CODE_TIMEOUT: Duration = Duration::from_secs(300);
const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

#[derive(Default)]
pub struct Settings {
    pub title: Option<Field>,
    pub description: Option<Field>,
    pub author: Option<Field>,
    pub base_url: Option<String>,
    pub menu: Vec<MenuItem>,
    pub bibliography: Vec<Field>,
    /// The site's own files that every page loads, by their addresses.
    pub styles: Vec<Field>,
    pub scripts: Vec<Field>,
    /// Whether `.qmd` and `.Rmd` files are pages, if the site says.
    pub quarto: Option<bool>,
    pub numbers_sections: bool,
    pub features: Features,
    pub numbers: Numbers,
    pub downloads: Downloads,
    pub macros: Arc<Macros>,
    pub solvers: Vec<Solver>,
    pub code: Interpreters,
    pub given: Vec<Entry>,
    pub extra: Vec<Entry>,
    /// The file could not be read, so names that it declares are missing.
    pub is_unreadable: bool,
}

/// The optional search, feed, tags and order by date.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub search: bool,
    pub feed: bool,
    pub tags: bool,
    pub is_newest_first: bool,
}

pub struct MenuItem {
    pub title: Field,
    pub link: Field,
}

pub struct Numbers {
    pub level: Level,
    pub style: Style,
    /// The least number that counts when written in words.
    pub words_from: Option<u64>,
    /// Whether the site says so itself, and so wants small numbers in words held to the rule at every level.
    pub sets_words_from: bool,
    pub names: Vec<String>,
    /// HTML and SVG files that are copied without being held to the rule.
    pub unread: Vec<String>,
    /// The address of the page of numbers, without its extension.
    pub page: String,
}

#[derive(Clone, Copy)]
pub struct Downloads {
    pub figures: bool,
    pub single_file: bool,
    pub epub: bool,
    pub pdf: bool,
}

pub struct Solver {
    pub name: String,
    pub place: Place,
    /// The program and its arguments, or nothing if the setting was refused.
    pub command: Vec<String>,
    pub timeout: Duration,
    /// How the solver works, in Spanish, for the page of numbers.
    pub method: Option<String>,
    pub is_cached: bool,
    /// The files that it reads besides those of its command, if it says.
    pub inputs: Option<Vec<Field>>,
}

/// What runs the chunks of pages.
#[derive(Default)]
pub struct Interpreters {
    pub commands: Vec<(Language, Vec<String>)>,
    /// For one page and one language.
    pub timeout: Duration,
}

#[derive(Debug)]
pub struct BadBaseUrl(String);

impl std::fmt::Display for BadBaseUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}` is not a base URL such as https://example.org/articulos/", self.0)
    }
}

impl std::error::Error for BadBaseUrl {}

/// Checks that a base URL is absolute, and makes it end in a slash.
pub fn base_url(text: &str) -> Result<String, BadBaseUrl> {
    match url::Url::parse(text.trim()) {
        Ok(url)
            if matches!(url.scheme(), "http" | "https")
                && url.query().is_none()
                && url.fragment().is_none() =>
        {
            Ok(format!("{}/", url.as_str().trim_end_matches('/')))
        }
        _ => Err(BadBaseUrl(text.into())),
    }
}

impl Settings {
    pub fn parse(source: &Arc<Source>, faults: &mut Faults) -> Settings {
        let table = formats::parse(Format::Toml, source, 0..source.text.len(), Code::Setting, faults);
        let mut fields = Fields::new(table.entries(), faults);
        let mut settings = Settings {
            title: fields.field("title"),
            description: fields.field("description"),
            author: fields.field("author"),
            bibliography: fields.one_or_more("bibliography"),
            styles: fields.one_or_more("styles"),
            scripts: fields.one_or_more("scripts"),
            quarto: fields.flag("quarto"),
            numbers_sections: fields
                .flag("number_sections")
                .or(fields.flag("number-sections"))
                .unwrap_or(false),
            features: Features {
                search: fields.flag("search").unwrap_or(false),
                feed: fields.flag("feed").unwrap_or(false),
                tags: fields.flag("tags").unwrap_or(false),
                is_newest_first: fields.read("sort", "\"date\" or \"order\"", |value| {
                    value.as_text().filter(|sort| ["date", "order"].contains(sort))
                }) == Some("date"),
            },
            numbers: Numbers::read(fields.table("numbers"), fields.faults),
            downloads: Downloads::read(fields.table("downloads"), fields.faults),
            macros: Arc::new(macros(fields.table("math"), fields.faults)),
            code: Interpreters::read(fields.table("code"), fields.faults),
            given: fields.table("given").into(),
            extra: fields.table("extra").into(),
            is_unreadable: matches!(table.kind, Kind::Unreadable),
            ..Settings::default()
        };
        if let Some(written) = fields.field("base_url") {
            match base_url(&written.text) {
                Ok(url) => settings.base_url = Some(url),
                Err(bad) => fields.refuse(&written.place, bad.to_string()),
            }
        }
        for item in fields.list("menu") {
            settings.menu.extend(MenuItem::read(item, fields.faults));
        }
        for entry in fields.table("solvers") {
            settings.solvers.push(Solver::read(entry, fields.faults));
        }
        explain_misplaced(&table, &mut fields);
        fields.refuse_strangers();
        settings
    }
}

/// A setting that is added at the end of the file falls into its last table.
fn explain_misplaced(settings: &Value, fields: &mut Fields) {
    for table in settings.entries() {
        for entry in table.value.entries() {
            if !fields.is_known(&entry.key) {
                continue;
            }
            let is_at_entry = |fault: &&mut Fault| {
                fault.place.as_ref().is_some_and(|place| place.range == entry.place.range)
            };
            if let Some(fault) = fields.faults.iter_mut().find(is_at_entry) {
                fault.hint = Some(
                    format!("it is under `[{}]`; move it above the first line in square brackets", table.key)
                        .into(),
                );
            }
        }
    }
}

fn macros(math: &[Entry], faults: &mut Faults) -> Macros {
    let (mut fields, mut macros) = (Fields::new(math, faults), Macros::default());
    if fields.flag("accents") == Some(true) {
        macros.accent_operators();
    }
    for Entry { key, value, .. } in fields.table("macros") {
        match value.as_text() {
            Some(body) => {
                fields.faults.extend(macros.set(key, body).err().map(|bad| bad.at(value.place.clone())))
            }
            None => {
                fields.refuse(&value.place, "a macro is a text in single quotes, such as R = '\\mathbb{R}'")
            }
        }
    }
    fields.refuse_strangers();
    macros
}

impl MenuItem {
    fn read(item: &Value, faults: &mut Faults) -> Option<MenuItem> {
        let mut fields = Fields::new(item.entries(), faults);
        let (title, link) = (fields.field("title"), fields.field("link"));
        if title.is_none() || link.is_none() {
            fields.refuse(&item.place, "an item of the menu is { title = \"…\", link = \"…\" }");
        }
        fields.refuse_strangers();
        Some(MenuItem { title: title?, link: link? })
    }
}

impl Default for Numbers {
    fn default() -> Numbers {
        Numbers::read(&[], &mut Faults::new())
    }
}

impl Numbers {
    fn read(table: &[Entry], faults: &mut Faults) -> Numbers {
        let (mut fields, usual) = (Fields::new(table, faults), Style::default());
        let decimal = fields.read("decimal", "\",\" or \".\"", |value| {
            value.as_text()?.parse::<char>().ok().filter(|sign| ",.".contains(*sign))
        });
        let decimal = decimal.unwrap_or(usual.decimal);
        let group = fields.read(
            "group",
            "a space, \".\", \",\", \"'\" or \"\", and differs from the decimal sign",
            |value| {
                let sign = value
                    .as_text()
                    .filter(|sign| GROUP_SIGNS.contains(sign) && !sign.starts_with(decimal))?;
                Some(sign.chars().next())
            },
        );
        let words_from =
            fields.read("words_from", "a whole number, or false to leave number words free", |value| {
                match &value.kind {
                    Kind::Flag(false) => Some(None),
                    Kind::Number(least) if !least.is_decimal() => least.value.to_u64().map(Some),
                    _ => None,
                }
            });
        let page = fields.read("page", "a name such as \"numeros\"", |value| {
            value.as_text().filter(|name| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            })
        });
        let mut names = Vec::new();
        for Field { text, place } in fields.texts("names") {
            if text.contains(char::is_alphabetic) && (text.contains(' ') || text.contains(char::is_numeric)) {
                names.push(text);
            } else {
                fields
                    .refuse(&place, "a name holds more than a number, as \"MP3\" and \"Cuatro Caminos\" do");
            }
        }
        let unread = fields.texts("unread").into_iter().map(|file| file.text).collect();
        let level = Level::read(&mut fields).unwrap_or_default();
        fields.refuse_strangers();
        Numbers {
            level,
            style: Style { decimal, group: group.unwrap_or(usual.group) },
            sets_words_from: words_from.is_some(),
            words_from: words_from.unwrap_or(Some(3)),
            names,
            unread,
            page: page.unwrap_or("numeros").into(),
        }
    }

    pub fn dialect(&self) -> Dialect {
        Dialect::Site { decimal: self.style.decimal, group: self.style.group }
    }

    pub fn address(&self) -> String {
        format!("{}.html", self.page)
    }
}

impl Default for Downloads {
    fn default() -> Downloads {
        Downloads::read(&[], &mut Faults::new())
    }
}

impl Downloads {
    fn read(table: &[Entry], faults: &mut Faults) -> Downloads {
        let mut fields = Fields::new(table, faults);
        let downloads = Downloads {
            figures: fields.flag("figures").unwrap_or(true),
            single_file: fields.flag("single_file").unwrap_or(false),
            pdf: fields.flag("pdf").unwrap_or(false),
            epub: fields.flag("epub").unwrap_or(false),
        };
        fields.refuse_strangers();
        downloads
    }
}

impl Solver {
    fn read(entry: &Entry, faults: &mut Faults) -> Solver {
        let Entry { key: name, place, value } = entry;
        if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            let message = "a solver's name is made of the letters a to z, digits and `_`";
            faults.push(Fault::at(Code::Setting, place.clone(), message));
        }
        let (faults_before, mut fields) = (faults.len(), Fields::new(value.entries(), faults));
        let mut command: Vec<String> = fields.texts("command").into_iter().map(|word| word.text).collect();
        if fields.faults.len() > faults_before {
            command.clear();
        } else if command.is_empty() {
            fields.refuse(place, "a solver needs a `command`, such as [\"python3\", \"programa.py\"]");
        }
        let timeout = timeout(&mut fields).unwrap_or(DEFAULT_TIMEOUT);
        let method = fields.field("method").map(|method| method.text);
        let is_cached = fields.flag("cache").unwrap_or(false);
        let (has_inputs, inputs) = (fields.peek("inputs").is_some(), fields.one_or_more("inputs"));
        fields.refuse_strangers();
        let inputs = has_inputs.then_some(inputs);
        Solver { name: name.clone(), place: place.clone(), command, timeout, method, is_cached, inputs }
    }
}

fn timeout(fields: &mut Fields) -> Option<Duration> {
    fields.read("timeout", "a number of seconds, at most 86400", |value| {
        let Kind::Number(seconds) = &value.kind else { return None };
        let seconds =
            seconds.value.to_f64().filter(|&seconds| seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS);
        seconds.map(Duration::from_secs_f64)
    })
}

impl Interpreters {
    fn read(table: &[Entry], faults: &mut Faults) -> Interpreters {
        let mut fields = Fields::new(table, faults);
        let commands = Language::ALL.map(|language| {
            (language, Vec::from_iter(fields.one_or_more(language.key()).into_iter().map(|word| word.text)))
        });
        let timeout = timeout(&mut fields).unwrap_or(DEFAULT_CODE_TIMEOUT);
        fields.refuse_strangers();
        Interpreters { commands: commands.into_iter().filter(|named| !named.1.is_empty()).collect(), timeout }
    }
}
