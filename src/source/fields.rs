//! Reads a table of settings key by key, so that a bad one hides no other.

use super::value::{Entry, Kind, Value};
use crate::diagnostic::{Code, Fault, Faults, Place, Severity, is_near_miss, unknown};

/// A text, and where it is written.
#[derive(Clone, Debug)]
pub struct Field {
    pub text: String,
    pub place: Place,
}

/// Each getter gives `None` for a key that is absent, empty or of the wrong sort, and reports the last.
pub struct Fields<'a, 'f> {
    table: &'a [Entry],
    known: Vec<&'static str>,
    borrowed: Vec<&'static str>,
    pub faults: &'f mut Faults,
}

impl<'a, 'f> Fields<'a, 'f> {
    pub fn new(table: &'a [Entry], faults: &'f mut Faults) -> Fields<'a, 'f> {
        Fields { table, known: Vec::new(), borrowed: Vec::new(), faults }
    }

    pub fn refuse(&mut self, place: &Place, message: impl Into<String>) {
        self.faults.push(Fault::at(Code::Setting, place.clone(), message));
    }

    pub fn value(&mut self, key: &'static str) -> Option<&'a Value> {
        self.known.push(key);
        let value = &self.table.iter().find(|entry| entry.key == key)?.value;
        (!matches!(value.kind, Kind::Null | Kind::Unreadable)).then_some(value)
    }

    /// Takes a key that other programs have, without making a fault of its near misses. It stays among the foreign ones.
    pub fn borrowed(&mut self, key: &'static str) -> Option<&'a Value> {
        self.borrowed.push(key);
        self.peek(key)
    }

    /// Looks at a key without taking it.
    pub fn peek(&self, key: &str) -> Option<&'a Value> {
        self.table.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// `wanted` says what `read` accepts.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = self.value(key)?;
        let read = read(value);
        if read.is_none() {
            self.refuse(&value.place, format!("`{key}` is {wanted}"));
        }
        read
    }

    pub fn field(&mut self, key: &'static str) -> Option<Field> {
        self.read(key, "a text", |value| {
            Some(Field { text: value.as_text()?.into(), place: value.place.clone() })
        })
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        self.read(key, "true or false", |value| match &value.kind {
            Kind::Flag(holds) | Kind::Switch(holds) => Some(*holds),
            // Older YAML's short forms, which nothing else can mean here.
            Kind::Text(_) if value.place.text().eq_ignore_ascii_case("y") => Some(true),
            Kind::Text(_) if value.place.text().eq_ignore_ascii_case("n") => Some(false),
            _ => None,
        })
    }

    pub fn whole(&mut self, key: &'static str) -> Option<i64> {
        self.read(key, "a whole number", |value| match &value.kind {
            Kind::Number(number) if number.value.is_integer() => number.value.to_integer().try_into().ok(),
            _ => value.as_text()?.parse().ok(),
        })
    }

    pub fn list(&mut self, key: &'static str) -> &'a [Value] {
        let items = self.read(key, "a list in square brackets", |value| match &value.kind {
            Kind::List(items) => Some(items.as_slice()),
            _ => None,
        });
        items.unwrap_or_default()
    }

    pub fn texts(&mut self, key: &'static str) -> Vec<Field> {
        let mut texts = Vec::new();
        for item in self.list(key) {
            match item.as_text() {
                Some(text) => texts.push(Field { text: text.into(), place: item.place.clone() }),
                None => {
                    self.refuse(&item.place, format!("each item of `{key}` is a text, not {}", item.sort()))
                }
            }
        }
        texts
    }

    /// One text, or a list of them.
    pub fn one_or_more(&mut self, key: &'static str) -> Vec<Field> {
        let is_list =
            self.table.iter().any(|entry| entry.key == key && matches!(entry.value.kind, Kind::List(_)));
        if is_list { self.texts(key) } else { Vec::from_iter(self.field(key)) }
    }

    pub fn table(&mut self, key: &'static str) -> &'a [Entry] {
        let is_table = |value: &'a Value| matches!(value.kind, Kind::Table(_)).then(|| value.entries());
        self.read(key, "a table of names and values", is_table).unwrap_or_default()
    }

    /// The entries that nothing has asked for.
    fn unknown_entries(&self) -> Vec<&'a Entry> {
        self.table.iter().filter(|entry| !self.known.contains(&entry.key.as_str())).collect()
    }

    /// Returns the unknown entries, which may be another program's settings, and warns of each.
    /// A near miss of one of our keys is a fault instead, unless the page is lenient.
    pub fn foreign(self) -> Vec<Entry> {
        let mut foreign = Vec::new();
        for entry in self.unknown_entries() {
            let Entry { key, place, .. } = entry;
            match self.known.iter().find(|known| is_near_miss(key, known)) {
                _ if self.borrowed.contains(&key.as_str()) => {}
                Some(known) => {
                    let fault = Fault::at(Code::Setting, place.clone(), unknown("setting", key, [known]));
                    self.faults.push(Fault { severity: Severity::FaultUnlessLenient, ..fault });
                }
                None => {
                    let warning =
                        Fault::at(Code::Setting, place.clone(), format!("Trebejo does not use `{key}`"));
                    let hint = format!(
                        "templates read it as `page.extra.{key}`; \
                         to keep it with no warning, put it under `extra`"
                    );
                    self.faults.push(warning.hint(hint).into_warning());
                }
            }
            foreign.push(entry.clone());
        }
        foreign
    }

    /// Whether a key has been asked for.
    pub fn is_known(&self, key: &str) -> bool {
        self.known.contains(&key)
    }

    pub fn refuse_strangers(mut self) {
        for entry in self.unknown_entries() {
            self.refuse(&entry.place, unknown("setting", &entry.key, &self.known));
        }
    }
}
