//! A value of a TOML, YAML or JSON file, as it was written and with its place.

use crate::diagnostic::Place;
use crate::maths::syntax::literal::Literal;

#[derive(Clone, Debug)]
pub struct Value {
    pub kind: Kind,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Null,
    Flag(bool),
    /// YAML's `yes`, `no`, `on` and `off`: words, which older YAML took for truth values.
    Switch(bool),
    Number(Literal),
    Text(String),
    List(Vec<Value>),
    Table(Vec<Entry>),
    /// Stands for a value whose fault has already been reported.
    Unreadable,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Where the key is written.
    pub place: Place,
    pub value: Value,
}

impl Value {
    /// The entries of a table. Any other value has none.
    pub fn entries(&self) -> &[Entry] {
        match &self.kind {
            Kind::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// Any single value, as its author spelt it.
    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            Kind::Flag(_) | Kind::Switch(_) | Kind::Number(_) => Some(self.place.text()),
            Kind::Null | Kind::List(_) | Kind::Table(_) | Kind::Unreadable => None,
        }
    }

    /// What sort of value it is, for messages.
    pub fn sort(&self) -> &'static str {
        match self.kind {
            Kind::Null | Kind::Unreadable => "nothing",
            Kind::Flag(_) => "true or false",
            Kind::Number(_) => "a number",
            Kind::Text(_) | Kind::Switch(_) => "a text",
            Kind::List(_) => "a list",
            Kind::Table(_) => "a table",
        }
    }
}
