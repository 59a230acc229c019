//! The options that hold for a chunk: its own, or else those that knitr was given, or else the page's.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::compute::transcript::Event;
use crate::diagnostic::{Code, Fault, Faults, Place, suggestion};
use crate::source::chunks::Chunk;
use crate::source::chunks::options::{ChunkOption, KNOWN, OptionValue, canonical};

const FLAGS: [&str; 5] = ["eval", "include", "warning", "message", "error"];

#[derive(Clone, Default)]
pub struct Settings(BTreeMap<String, OptionValue>);

/// How printed text is shown.
#[derive(PartialEq, Eq)]
pub enum Printing {
    AsCode,
    AsMarkdown,
    /// Plots are still shown, as by knitr's `results="hide"`.
    Hidden,
}

fn of_json(value: &Value) -> OptionValue {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
    match value {
        Value::Bool(holds) => OptionValue::Flag(*holds),
        Value::Null => OptionValue::Flag(false),
        Value::Array(items) => OptionValue::Texts(items.iter().map(text).collect()),
        other => OptionValue::Text(text(other)),
    }
}

/// Why an option has no effect, if it has none.
fn objection(name: &str, value: &OptionValue) -> Option<String> {
    let is_size = matches!(name, "fig-width" | "fig-height");
    match value {
        _ if !KNOWN.contains(&name) => {
            let nearest = suggestion(name, KNOWN)
                .filter(|_| KNOWN.iter().any(|known| crate::diagnostic::is_near_miss(name, known)));
            Some(format!(
                "the option `{name}` is not read{}",
                nearest.map(|nearest| format!("; {nearest}")).unwrap_or_default()
            ))
        }
        OptionValue::Expression(code) => {
            Some(format!("the option `{name}` is not read, since only an R chunk can work out `{code}`"))
        }
        OptionValue::Text(text) if is_size && text.parse::<f64>().is_err() => {
            Some(format!("`{name}` is a number of inches"))
        }
        OptionValue::Text(_) | OptionValue::Texts(_) if FLAGS.contains(&name) => {
            Some(format!("`{name}` is true or false"))
        }
        _ => None,
    }
}

impl Settings {
    fn set(&mut self, name: String, value: OptionValue, place: &Place, faults: &mut Faults) {
        if self.0.get(&name) != Some(&value) {
            faults.extend(
                objection(&name, &value)
                    .map(|message| Fault::at(Code::Setting, place.clone(), message).into_notice()),
            );
            self.0.insert(name, value);
        }
    }

    pub fn of_page(options: &[ChunkOption], faults: &mut Faults) -> Settings {
        let mut settings = Settings::default();
        for option in options {
            settings.set(option.name.clone(), option.value.clone(), &option.place, faults);
        }
        settings
    }

    /// Takes in the defaults that the previous chunk has left in knitr, and gives the settings of one chunk.
    pub fn of_chunk(
        &mut self,
        chunk: &Chunk,
        previous: &Chunk,
        events: &[Event],
        faults: &mut Faults,
    ) -> Settings {
        let mut worked_out = None;
        for event in events {
            if let Event::Options { defaults, own } = event {
                for (name, value) in defaults {
                    self.set(canonical(name), of_json(value), &previous.opening(), faults);
                }
                worked_out = Some(own);
            }
        }
        let mut settings = self.clone();
        for ChunkOption { name, value, place } in &chunk.options {
            match (value, worked_out.and_then(|own| own.get(name))) {
                (OptionValue::Expression(_), Some(value)) => {
                    settings.set(name.clone(), of_json(value), place, faults)
                }
                // The run has failed, and has been reported.
                (OptionValue::Expression(_), None) if events.is_empty() && chunk.language.key() == "r" => {}
                _ => settings.set(name.clone(), value.clone(), place, faults),
            }
        }
        settings
    }

    /// An option is on unless it is turned off.
    pub fn is_on(&self, name: &str) -> bool {
        self.0.get(name) != Some(&OptionValue::Flag(false))
    }

    pub fn texts(&self, name: &str) -> &[String] {
        match self.0.get(name) {
            Some(OptionValue::Text(text)) if !text.trim().is_empty() => std::slice::from_ref(text),
            Some(OptionValue::Texts(texts)) => texts,
            _ => &[],
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts(name).first().map(String::as_str)
    }

    pub fn printing(&self) -> Printing {
        match self.text("output") {
            Some("asis") => Printing::AsMarkdown,
            Some("hide") => Printing::Hidden,
            _ => Printing::AsCode,
        }
    }

    pub fn is_folded(&self) -> bool {
        self.0.get("code-fold") == Some(&OptionValue::Flag(true)) || self.text("code-fold") == Some("hide")
    }
}
