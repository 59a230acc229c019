//! One BibTeX file, with its abbreviations and cross-references resolved.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::record::{self, Record};
use super::syntax::{self, Malformed, Part, RawEntry, RawField};
use crate::diagnostic::{Code, Fault, Faults, Place, Source};
use crate::spanish::works::Work;

/// Abbreviations that use each other could double without end, so each has a limit, and so has all that they add to a file.
const MAX_ABBREVIATION_BYTES: usize = 10_000;
const MAX_ADDED_BYTES: usize = 64 << 20;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub struct Entry {
    pub place: Place,
    record: Result<Record, Box<Fault>>,
    /// Where another entry has its key, and other fields.
    pub namesake: Option<Place>,
    work: OnceLock<Work>,
    is_cited: AtomicBool,
}

impl Entry {
    /// Its work, or why it cannot be read. From then on it is among the entries that are published.
    pub fn cite(&self) -> Result<&Work, &Fault> {
        self.is_cited.store(true, Ordering::Relaxed);
        let record = self.record.as_ref().map_err(Box::as_ref)?;
        Ok(self.work.get_or_init(|| record.work()))
    }
}

#[derive(Default)]
pub struct File {
    pub address: String,
    pub entries: IndexMap<String, Entry>,
}

#[derive(Default)]
struct Abbreviations {
    /// Each text, or why it has none, by its name in lower case.
    texts: FxHashMap<String, Result<String, String>>,
    added: usize,
}

impl Abbreviations {
    fn value(&mut self, parts: &[Part]) -> Result<String, Malformed> {
        let mut value = String::new();
        for part in parts {
            value += match *part {
                Part::Text(text) => text,
                Part::Abbreviation(name, at) => match self.texts.get(&name.to_lowercase()) {
                    Some(_) if self.added > MAX_ADDED_BYTES => {
                        return Err((at, "abbreviations give too much text in this file".into()));
                    }
                    Some(Ok(text)) => {
                        self.added += text.len();
                        text
                    }
                    Some(Err(why)) => return Err((at, why.clone())),
                    None if MONTHS.contains(&name.to_lowercase().as_str()) => name,
                    None => {
                        return Err((
                            at,
                            format!(
                                "unknown abbreviation `{name}`; put a text between braces, or define it with `@string`"
                            ),
                        ));
                    }
                },
            };
        }
        Ok(value)
    }

    fn define(&mut self, entry: &RawEntry) {
        for RawField { name, parts } in entry.fields.iter().flatten() {
            let text = match self.value(parts) {
                Ok(text) if text.len() > MAX_ABBREVIATION_BYTES => Err(format!(
                    "the abbreviation `{name}` is too long; the limit is {MAX_ABBREVIATION_BYTES} bytes"
                )),
                text => text.map_err(|(_, why)| why),
            };
            self.texts.insert(name.clone(), text);
        }
    }

    fn record(&mut self, entry: &RawEntry) -> Result<Record, Malformed> {
        let mut record = Record { kind: entry.kind.clone(), ..Record::default() };
        for RawField { name, parts } in
            entry.fields.as_ref().map_err(Clone::clone)?.iter().filter(|field| record::is_public(&field.name))
        {
            match self.value(parts) {
                Ok(value) if !value.trim().is_empty() => _ = record.fields.insert(name.clone(), value),
                Err(malformed) if record::is_printed(name) => return Err(malformed),
                _ => {}
            }
        }
        Ok(record)
    }
}

impl File {
    /// A malformed entry is at fault only where it is cited.
    pub fn parse(address: &str, source: &Arc<Source>, faults: &mut Faults) -> File {
        let (raw, mut abbreviations) = (syntax::entries(&source.text), Abbreviations::default());
        // An abbreviation may be defined after its use.
        raw.iter().filter(|entry| entry.kind == "string").for_each(|entry| abbreviations.define(entry));
        let mut file = File { address: address.into(), ..File::default() };
        for entry in &raw {
            if entry.kind == "string" {
                abbreviations.define(entry);
                continue;
            }
            let record = abbreviations.record(entry).map_err(|(at, why)| {
                let fault = Fault::at(
                    Code::Data,
                    Place::new(source, at..at + 1),
                    format!("the entry `{}` cannot be read: {why}", entry.key),
                );
                let hint = entry
                    .fields
                    .is_err()
                    .then(|| "look here and on the line above for a missing comma or brace".into());
                Box::new(Fault { hint, ..fault })
            });
            let place = Place::new(source, entry.head.clone());
            match file.entries.get_mut(entry.key) {
                _ if entry.key.is_empty() => faults.push(
                    Fault::at(Code::Data, place, "this entry has no key, so it cannot be cited")
                        .into_notice(),
                ),
                Some(first) if first.record.as_ref().ok() != record.as_ref().ok() => {
                    first.namesake = Some(place)
                }
                Some(_) => {}
                None => {
                    let (work, is_cited) = Default::default();
                    file.entries
                        .insert(entry.key.into(), Entry { place, record, namesake: None, work, is_cited });
                }
            }
        }
        file.follow_cross_references();
        file
    }

    fn follow_cross_references(&mut self) {
        let by_key = FxHashMap::from_iter(self.entries.keys().map(|key| key.to_lowercase()).zip(0..));
        let mut added = 0;
        // A whole comes after its parts, so this way a volume has what its collection gives before its chapters ask.
        for at in (0..self.entries.len()).rev() {
            let Some(key) =
                self.entries[at].record.as_mut().ok().and_then(|own| own.fields.shift_remove("crossref"))
            else {
                continue;
            };
            let Some(&whole) = by_key.get(&key.trim().to_lowercase()).filter(|_| added < MAX_ADDED_BYTES)
            else {
                continue;
            };
            match (self.entries[whole].record.clone(), &mut self.entries[at].record) {
                (Ok(whole), Ok(own)) => {
                    added += whole.fields.values().map(String::len).sum::<usize>();
                    own.inherit(&whole);
                }
                (broken, own) => *own = broken,
            }
        }
    }

    /// The file as it is published: the entries that are cited, with only their public fields.
    pub fn published(&self) -> String {
        let cited = self.entries.iter().filter(|(_, entry)| entry.is_cited.load(Ordering::Relaxed));
        Vec::from_iter(cited.filter_map(|(key, entry)| Some(entry.record.as_ref().ok()?.bibtex(key))))
            .join("\n")
    }
}
