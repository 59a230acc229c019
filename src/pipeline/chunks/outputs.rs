//! Writes the Markdown that takes the place of a chunk or of an inline expression.

use std::sync::Arc;

use super::figures;
use super::numbers::{Numbers, publishable};
use super::settings::{Printing, Settings};
use super::signs::{PageSigns, Signs};
use super::surroundings::Surroundings;
use crate::compute::transcript::{Cell, Event, Table};
use crate::diagnostic::{Code, Fault, Faults};
use crate::facts::Origin;
use crate::facts::phrase::{Notation, Phrase};
use crate::figures::label;
use crate::marks::insert::{Insert, Inserts};
use crate::source::chunks::options::OptionValue;
use crate::source::chunks::{Chunk, Language};
use crate::text::address;
use crate::text::reserved::{self, FAILED};

/// The most text that one chunk may show.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// One thing that a chunk shows.
enum Shown {
    /// Text in a box, with the class of the box.
    Printed(&'static str, String),
    Markdown(String),
    Picture(String),
    /// A table, with its own caption if it has one.
    Table(String, Option<String>),
}

pub struct Writer<'a> {
    page: &'a str,
    chunks: &'a [&'a Chunk],
    inserts: &'a Inserts,
    signs: PageSigns,
    pub faults: &'a mut Faults,
}

fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end().trim_start_matches('\n'))
}

/// A text that Markdown leaves as it is.
fn literal(text: &str) -> String {
    html_escape::encode_text(&reserved::quoted(text)).into_owned()
}

fn numbered(id: &str, content: &str, caption: &str) -> String {
    format!("::: {{#{id}}}\n\n{content}\n\n{}\n\n:::", caption.trim())
}

/// The label of a chunk as the id of a figure or a table, or an id that asks for the usual one.
fn id_of(prefix: &str, settings: &Settings) -> String {
    match settings.text("label") {
        Some(label) if label.starts_with(prefix) => label.replace(' ', "-"),
        label => format!("{prefix}{}", label.map(address::slug).unwrap_or_default()),
    }
}

/// Numbers the pictures or the tables of a chunk, if they have a caption or a label that asks for it. One caption is
/// for them all.
fn with_captions(items: Vec<String>, prefix: &str, captions: &[String], settings: &Settings) -> String {
    let id = id_of(prefix, settings);
    match captions {
        [] if settings.text("label").is_some_and(|label| label.starts_with(prefix)) => {
            numbered(&id, &items.join("\n\n"), settings.text("fig-alt").unwrap_or("Resultado del código."))
        }
        [] => items.join("\n\n"),
        _ if captions.len() == items.len() && items.len() > 1 => {
            let each = items.iter().zip(captions).zip(1..).map(|((item, caption), number)| {
                numbered(&if id == prefix { id.clone() } else { format!("{id}-{number}") }, item, caption)
            });
            Vec::from_iter(each).join("\n\n")
        }
        _ => numbered(&id, &items.join("\n\n"), &captions.join(" ")),
    }
}

impl<'a> Writer<'a> {
    pub fn new(
        page: &'a str,
        chunks: &'a [&'a Chunk],
        inserts: &'a Inserts,
        faults: &'a mut Faults,
    ) -> Writer<'a> {
        let signs = PageSigns::of(&Vec::from_iter(chunks.iter().map(|chunk| chunk.code.as_str())).join("\n"));
        Writer { page, chunks, inserts, signs, faults }
    }

    /// The origin of what a step of one language worked out.
    pub fn origin(&self, language: Language, step: Option<usize>, is_typed: bool) -> Arc<Origin> {
        let index = self
            .chunks
            .iter()
            .enumerate()
            .filter(|(_, chunk)| chunk.language == language)
            .nth(step.unwrap_or(usize::MAX));
        self.origin_at(language, index.map(|found| found.0), is_typed)
    }

    fn origin_at(&self, language: Language, index: Option<usize>, is_typed: bool) -> Arc<Origin> {
        if is_typed {
            return Arc::new(Origin::Chosen);
        }
        let mut method = format!("Código de {} de esta página", language.name());
        match index.filter(|&index| !self.chunks[index].is_inline) {
            Some(index) => {
                method += &format!(
                    ", en el bloque {}",
                    self.chunks[..=index].iter().filter(|chunk| !chunk.is_inline).count()
                );
                let label = self.chunks[index].options.iter().rfind(|option| option.name == "label");
                if let Some(OptionValue::Text(label)) = label.map(|option| &option.value) {
                    method += &format!(" («{label}»)");
                }
            }
            None => method += ", escrito en el texto",
        }
        Arc::new(Origin::Code { method: method + "." })
    }

    fn numbers(&self, index: usize, meaning: String, origin: Arc<Origin>) -> Numbers<'a> {
        let stem = format!("{}.{}.{}", self.page, super::ROOT, index + 1);
        let code = &self.chunks[index].code;
        let signs = Signs::within(self.signs, code);
        Numbers { inserts: self.inserts, stem, count: 0, meaning, origin, code, signs, is_in_formula: false }
    }

    pub fn inline(&mut self, index: usize, events: &[Event], surroundings: Surroundings) -> String {
        let chunk = self.chunks[index];
        let Some(Event::Value { cells, is_typed, step }) =
            events.iter().find(|event| matches!(event, Event::Value { .. }))
        else {
            return String::new();
        };
        if cells.is_empty() {
            let message = "this expression has no value, so it leaves a gap in the text";
            self.faults.push(Fault::at(Code::Solver, chunk.place.clone(), message).into_notice());
        }
        let meaning =
            format!("El valor de «{}»", chunk.code.split_whitespace().collect::<Vec<_>>().join(" "));
        let mut numbers = self.numbers(index, meaning, self.origin(chunk.language, *step, *is_typed));
        numbers.is_in_formula = surroundings != Surroundings::Prose;
        // As in knitr and Quarto, R's text is Markdown and Python's is not.
        let text = |numbers: &mut Numbers, text: &str| match chunk.language {
            Language::R => numbers.in_text(&text.replace('<', "&lt;")),
            Language::Python => literal(&numbers.in_text(text)),
        };
        let has_decimals = cells
            .iter()
            .any(|cell| matches!(cell, Cell::Float(text) | Cell::Text(text) if text.contains('.')));
        let items = Vec::from_iter(cells.iter().map(|cell| match (cell, numbers.cell(cell, text)) {
            (Cell::Latex(latex), written) if surroundings.needs_brackets(latex) => {
                format!("\\left({written}\\right)")
            }
            (_, written) => written,
        }));
        items.join(if has_decimals { "; " } else { ", " })
    }

    fn table(&self, table: &Table, numbers: &mut Numbers) -> String {
        let label = |text: &str| match publishable(text).replace('\n', " ") {
            text if text.contains(char::is_numeric) => {
                self.inserts.of_phrase(Phrase::label(Notation::Source, text))
            }
            text => self.inserts.of_phrase(text),
        };
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let is_numeric = |column: usize| {
            table.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_) | Cell::Float(_))))
        };
        let mut markdown = row(table.columns.iter().map(|name| label(name)).collect());
        markdown += &row((0..table.columns.len())
            .map(|column| if is_numeric(column) { "--:" } else { "---" }.into())
            .collect());
        for cells in &table.rows {
            let written = cells.iter().map(|cell| match cell {
                Cell::Text(text) => label(text),
                other => numbers.cell(other, |_, text| label(text)).replace('|', "\\vert "),
            });
            markdown += &row(written.collect());
        }
        if table.is_cut {
            markdown += &row(vec!["…".into(); table.columns.len()]);
        }
        markdown
    }

    fn alt(&self, chunk: &Chunk, settings: &Settings, plot: usize) -> String {
        let given = ["fig-alt", "fig-cap"]
            .into_iter()
            .find_map(|name| settings.texts(name).get(plot).or(settings.texts(name).first()));
        given.map_or(format!("Gráfico hecho con {}.", chunk.language.name()), |alt| {
            alt.replace(['$', '*', '`'], "")
        })
    }

    fn shown(&mut self, index: usize, settings: &Settings, events: &[Event]) -> Vec<Shown> {
        let (chunk, mut shown, mut plots) = (self.chunks[index], Vec::new(), 0);
        let computed = self.origin_at(chunk.language, Some(index), false);
        let mut numbers = self.numbers(index, "Un resultado del código".into(), computed.clone());
        let (printing, shows_plots) = (settings.printing(), settings.text("fig-show") != Some("hide"));
        for event in events {
            let alt = self.alt(chunk, settings, plots);
            let next = match event {
                Event::Output(text) if printing == Printing::AsMarkdown => {
                    Shown::Markdown(numbers.in_text(&publishable(text)))
                }
                Event::Output(_) | Event::Markdown(_) | Event::Latex(_) | Event::Table(_)
                    if printing == Printing::Hidden =>
                {
                    continue;
                }
                Event::Output(text) => Shown::Printed("output", text.clone()),
                Event::Message(text)
                    if settings.is_on("message")
                        && (chunk.language == Language::R || settings.is_on("warning")) =>
                {
                    Shown::Printed("output-remark", text.clone())
                }
                Event::Warning(text) if settings.is_on("warning") => {
                    Shown::Printed("output-remark", text.clone())
                }
                Event::Error(text) => Shown::Printed("output-remark", text.clone()),
                Event::Markdown(text) => {
                    let text = publishable(text);
                    let (caption, rest) = text
                        .trim()
                        .strip_prefix("Table: ")
                        .and_then(|rest| rest.split_once("\n\n"))
                        .unwrap_or(("", &text));
                    match numbers.in_text(rest) {
                        table if table.trim_start().starts_with('|') => {
                            Shown::Table(table, Some(caption.into()).filter(|_| !caption.is_empty()))
                        }
                        other => Shown::Markdown(other),
                    }
                }
                // As printed text is, it is the program's word, and no statement of the author's.
                Event::Latex(latex) => {
                    let tag = format!(r#"<span data-notation="{}">"#, Notation::Formula.key());
                    let [open, close] =
                        [tag, "</span>".into()].map(|tag| self.inserts.placeholder(Insert::Tag(tag)));
                    Shown::Markdown(format!("{open}$${}$${close}", publishable(latex).replace('\n', " ")))
                }
                Event::Table(table) => {
                    numbers.origin = self.origin_at(chunk.language, Some(index), table.is_typed);
                    let markdown = self.table(table, &mut numbers);
                    numbers.origin = computed.clone();
                    Shown::Table(markdown, None)
                }
                Event::Image(path) if shows_plots => {
                    Shown::Picture(format!("![{}](<{}>)", literal(&alt), publishable(path)))
                }
                Event::Widget => {
                    let message = "this chunk gives an interactive widget, which is not shown; a scene can take its place";
                    self.faults.push(Fault::at(Code::Markup, chunk.opening(), message).into_notice());
                    continue;
                }
                _ => match figures::of(
                    event,
                    &format!("{} {index} {plots}", self.page),
                    label::with_chosen_numbers(&alt),
                )
                .filter(|_| shows_plots)
                {
                    Some(Ok(figure)) => Shown::Picture(self.inserts.placeholder(Insert::Drawing(figure))),
                    Some(Err(refusal)) => {
                        self.faults.push(refusal.about("a plot of this chunk").at(chunk.opening()));
                        Shown::Picture(FAILED.into())
                    }
                    None => continue,
                },
            };
            plots += usize::from(matches!(next, Shown::Picture(_)));
            match (shown.last_mut(), next) {
                (Some(Shown::Printed(class, earlier)), Shown::Printed(same, text)) if *class == same => {
                    *earlier += &text
                }
                (_, next) => shown.push(next),
            }
        }
        shown
    }

    /// `events` is `None` if the run failed, and then only the code and what others may refer to are written.
    pub fn block(&mut self, index: usize, settings: &Settings, events: Option<&[Event]>) -> String {
        let (chunk, mut blocks) = (self.chunks[index], Vec::new());
        if !settings.is_on("include") {
            return String::new();
        }
        if settings.is_on("echo") && !chunk.code.trim().is_empty() {
            let (code, title) = (
                fenced(chunk.language.key(), &chunk.code),
                settings.text("code-summary").unwrap_or("Código"),
            );
            blocks.push(if settings.is_folded() {
                format!(
                    "::: {{.code-fold collapse=\"true\" title=\"{}\"}}\n{code}\n:::",
                    title.replace('"', "'")
                )
            } else {
                code
            });
        }
        let length = |event: &Event| match event {
            Event::Output(text) | Event::Message(text) | Event::Warning(text) | Event::Markdown(text) => {
                text.len()
            }
            _ => 0,
        };
        let is_too_long = events.unwrap_or_default().iter().map(length).sum::<usize>() > MAX_TEXT_BYTES;
        let shown = match events {
            Some(_) if !settings.is_on("output") => Vec::new(),
            Some(_) if is_too_long && settings.printing() != Printing::Hidden => {
                let message =
                    format!("this chunk prints too much; the limit is {} MiB", MAX_TEXT_BYTES >> 20);
                self.faults.push(
                    Fault::at(Code::Solver, chunk.opening(), message)
                        .hint("to hide what it prints, add `#| output: false`"),
                );
                Vec::new()
            }
            Some(events) => self.shown(index, settings, events),
            None if settings.text("label").is_some_and(|label| label.starts_with("tbl-")) => {
                vec![Shown::Table(FAILED.into(), None)]
            }
            None => vec![Shown::Picture(FAILED.into())],
        };

        // Pictures and tables that share a caption come together, after the rest.
        let is_numbered = |prefix: &str, option: &str| {
            settings.text(option).is_some()
                || settings.text("label").is_some_and(|label| label.starts_with(prefix))
        };
        let (mut pictures, mut tables, mut table_captions) =
            (Vec::new(), Vec::new(), settings.texts("tbl-cap").to_vec());
        for item in shown {
            match item {
                Shown::Printed(_, text) if text.trim().is_empty() => {}
                Shown::Printed(class, text) => blocks.push(fenced(class, &publishable(&text))),
                Shown::Picture(picture) if is_numbered("fig-", "fig-cap") => pictures.push(picture),
                Shown::Table(table, caption) if is_numbered("tbl-", "tbl-cap") => {
                    table_captions.extend(caption.filter(|_| settings.text("tbl-cap").is_none()));
                    tables.push(table);
                }
                Shown::Table(table, Some(caption)) => blocks.push(numbered("tbl-", &table, &caption)),
                Shown::Markdown(text) | Shown::Picture(text) | Shown::Table(text, _) => blocks.push(text),
            }
        }
        blocks.extend((!tables.is_empty()).then(|| with_captions(tables, "tbl-", &table_captions, settings)));
        blocks.extend(
            (!pictures.is_empty())
                .then(|| with_captions(pictures, "fig-", settings.texts("fig-cap"), settings)),
        );
        format!("\n{}\n", blocks.join("\n\n"))
    }
}
