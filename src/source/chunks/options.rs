//! A chunk's options, in Quarto's spelling (`#| fig-cap: "…"`) and in R Markdown's (`{r, fig.cap="…"}`).

use std::sync::LazyLock;

use regex::Regex;

use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::source::fields::Fields;
use crate::source::formats::{self, Format};
use crate::source::value::{Entry, Kind, Value};

/// The options that are read, by their names in Quarto.
pub const KNOWN: [&str; 17] = [
    "label",
    "echo",
    "eval",
    "include",
    "output",
    "warning",
    "message",
    "error",
    "fig-cap",
    "fig-alt",
    "fig-width",
    "fig-height",
    "fig-format",
    "fig-show",
    "tbl-cap",
    "code-fold",
    "code-summary",
];

#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    Flag(bool),
    /// A text or a number.
    Text(String),
    Texts(Vec<String>),
    /// R code, which only R can give a value.
    Expression(String),
}

#[derive(Clone)]
pub struct ChunkOption {
    pub name: String,
    pub value: OptionValue,
    pub place: Place,
}

/// Gives an option its name in Quarto.
pub fn canonical(name: &str) -> String {
    let name = name.trim().replace(['.', '_'], "-");
    match name.as_str() {
        "results" => "output".into(),
        "dev" => "fig-format".into(),
        "tab-cap" => "tbl-cap".into(),
        "code-folding" => "code-fold".into(),
        _ => name,
    }
}

/// Cuts a text at the commas that are outside quotes and brackets.
fn items(text: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth, mut quote, mut is_escaped) = (Vec::new(), 0, 0, None, false);
    for (at, sign) in text.char_indices() {
        match (quote, sign) {
            _ if is_escaped => {}
            (Some(open), _) => quote = Some(open).filter(|&open| open != sign),
            (None, '"' | '\'') => quote = Some(sign),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, ',') if depth == 0 => items.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
        is_escaped = !is_escaped && sign == '\\';
    }
    items.push(&text[start..]);
    items
}

fn of_r(written: &str) -> OptionValue {
    static TEXT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\A(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\z"#).unwrap());
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"\\([\\"'])"#).unwrap());
    match (written, TEXT.captures(written)) {
        ("TRUE" | "T" | "True" | "true", _) => OptionValue::Flag(true),
        ("FALSE" | "F" | "False" | "false" | "NA", _) => OptionValue::Flag(false),
        (_, Some(text)) => OptionValue::Text(ESCAPE.replace_all(text.extract::<1>().1[0], "$1").into()),
        _ if written.parse::<f64>().is_ok() => OptionValue::Text(written.into()),
        _ => OptionValue::Expression(written.into()),
    }
}

/// Reads `nombre, echo=FALSE`, which is written at a place.
pub fn of_header(text: &str, place: &Place) -> Vec<ChunkOption> {
    let (mut options, mut start) = (Vec::new(), place.range.start);
    for item in items(text) {
        let place = Place::new(
            &place.source,
            start + item.len() - item.trim_start().len()
                ..(start + item.trim_end().len()).min(place.range.end),
        );
        start += item.len() + 1;
        let (name, value) = item.split_once('=').unwrap_or(("label", item));
        // knitr lets the label go without a comma after it.
        let (label, name) = name.trim().rsplit_once(' ').unwrap_or(("", name));
        if !label.is_empty() {
            options.push(ChunkOption {
                name: "label".into(),
                value: OptionValue::Text(label.into()),
                place: place.clone(),
            });
        }
        let (name, value) = (canonical(name), value.trim());
        let value = if name == "label" {
            OptionValue::Text(value.trim_matches(['"', '\'']).into())
        } else {
            of_r(value)
        };
        if !item.trim().is_empty() {
            options.push(ChunkOption { name, value, place });
        }
    }
    options
}

fn of_entry(entry: &Entry, place: Place) -> ChunkOption {
    let text = |value: &Value| value.as_text().unwrap_or_default().to_owned();
    let value = match &entry.value.kind {
        Kind::Flag(holds) | Kind::Switch(holds) => OptionValue::Flag(*holds),
        Kind::List(items) => OptionValue::Texts(items.iter().map(text).collect()),
        _ => OptionValue::Text(text(&entry.value)),
    };
    ChunkOption { name: canonical(&entry.key), value, place }
}

/// Reads what follows `#|` on the first lines of a chunk, which is YAML or else as in a header.
pub fn of_comments(lines: &[Place], faults: &mut Faults) -> Vec<ChunkOption> {
    static AS_IN_HEADER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A\s*[\w.-]+\s*=").unwrap());
    let Some(first) = lines.first() else { return Vec::new() };
    if AS_IN_HEADER.is_match(first.text()) {
        return lines.iter().flat_map(|line| of_header(line.text(), line)).collect();
    }
    let (mut yaml, mut options) = (String::new(), Vec::new());
    for line in lines {
        match line.text().split_once(": !expr ") {
            Some((name, code)) => {
                let value = OptionValue::Expression(code.trim().trim_matches('\'').into());
                options.push(ChunkOption { name: canonical(name), value, place: line.clone() });
            }
            None => yaml += line.text().strip_prefix(' ').unwrap_or(line.text()),
        }
        yaml.push('\n');
    }
    let (source, mut found) = (Source::new(&first.source.name, yaml), Faults::new());
    let table = formats::parse(Format::Yaml, &source, 0..source.text.len(), Code::Setting, &mut found);
    let in_page = |line: usize| lines[line.min(lines.len()) - 1].clone();
    faults.extend(found.into_iter().map(|fault| Fault { place: Some(in_page(fault.line())), ..fault }));
    if matches!(table.kind, Kind::Text(_)) {
        faults.push(Fault::at(
            Code::Setting,
            first.clone(),
            "an option is written `#| name: value`, with a space after its colon",
        ));
    }
    options.extend(table.entries().iter().map(|entry| of_entry(entry, in_page(entry.place.line()))));
    options
}

/// The options that a page's front matter gives for all its chunks.
pub fn of_page(fields: &mut Fields) -> Vec<ChunkOption> {
    let (mut options, option) = (Vec::new(), |entry: &Entry| of_entry(entry, entry.place.clone()));
    // These tables have other settings too, and are Pandoc's for the most part.
    for (key, inner) in [("format", "html"), ("output", "html_document")] {
        let entries = fields.peek(key).and_then(|value| value.get(inner)).map_or(&[][..], Value::entries);
        options.extend(entries.iter().map(option).filter(|option| KNOWN.contains(&option.name.as_str())));
    }
    for key in ["code-fold", "code-summary", "fig-width", "fig-height", "fig-format"] {
        options.extend(fields.borrowed(key).map(|value| {
            option(&Entry { key: key.into(), place: value.place.clone(), value: value.clone() })
        }));
    }
    let of_knitr = fields.borrowed("knitr").and_then(|knitr| knitr.get("opts_chunk"));
    options
        .extend(of_knitr.into_iter().chain(fields.borrowed("execute")).flat_map(Value::entries).map(option));
    options
}
