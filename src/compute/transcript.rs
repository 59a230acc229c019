//! What a driver writes as it runs a page's code: one event a line. It is also what the cache keeps.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The events from here on are of this step, counted from 0 among the chunks and inline expressions of its language.
    Step(usize),
    /// The options that R worked out for the step, and those that knitr has been told to use for all.
    Options {
        defaults: Map<String, Value>,
        own: Map<String, Value>,
    },
    Output(String),
    Message(String),
    Warning(String),
    /// An error that the chunk allows.
    Error(String),
    Markdown(String),
    Latex(String),
    /// An SVG, measured in points.
    Plot(String),
    /// A PNG of 200 dots an inch, in hexadecimal.
    Bitmap(String),
    /// The path of an image to show.
    Image(String),
    /// Something interactive, which cannot be shown.
    Widget,
    Table(Table),
    /// What an inline expression gives. `step` last changed a variable in it.
    Value {
        cells: Vec<Cell>,
        is_typed: bool,
        step: Option<usize>,
    },
    Variable(Variable),
    /// A variable that was too large to keep unasked.
    Omitted(String),
    Failure {
        message: String,
        step: usize,
        line: usize,
    },
    End,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    /// A whole number or a fraction.
    Number(String),
    /// A machine float to 15 digits, which may be infinite or no number.
    Float(String),
    Flag(bool),
    Text(String),
    Latex(String),
}

#[derive(Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Whether it has more rows than these.
    pub is_cut: bool,
    /// Whether the code only hands back numbers that its author typed.
    pub is_typed: bool,
}

#[derive(Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: Box<RawValue>,
    pub is_typed: bool,
    pub step: Option<usize>,
}

pub fn is_variable(line: &str) -> bool {
    line.starts_with(r#"{"variable""#)
}

/// A line that is no event can only be the last of a run that was cut short.
pub fn event(line: &str) -> Option<Event> {
    serde_json::from_str(line).ok()
}
