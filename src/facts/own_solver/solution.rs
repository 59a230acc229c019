//! A solver's JSON with an index of its values.
//! It may hold millions, so each becomes a fact only when it is used.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use indexmap::{IndexMap, IndexSet};
use regex::Regex;
use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::failure::{Failure, MAX_DEPTH};
use crate::diagnostic::Refusal;
use crate::facts::Origin;
use crate::facts::node::{Draft, Node};
use crate::maths::number::exact;
use crate::source::escapes;

/// A list or a group. The entries directly inside it have consecutive numbers.
struct Container {
    entry: u32,
    inner: Range<u32>,
    /// For a group: where its members start among `keys`.
    first_key: Option<u32>,
}

#[derive(Clone, Copy)]
enum Kind {
    Container,
    Fact,
    Other,
}

pub enum Structure {
    List(Range<usize>),
    Group(Range<usize>),
    Fact,
    /// A text, or nothing.
    Other,
}

pub struct Solution {
    name: String,
    origin: Arc<Origin>,
    json: String,
    /// `kinds` and `places` are indexed by entry. They are apart because a struct of both would be padded.
    kinds: Vec<Kind>,
    /// For a container, its index; for any other entry, where it starts in the JSON.
    places: Vec<u32>,
    /// The containers, sorted by the numbers of their inner entries.
    containers: Vec<Container>,
    /// The keys of every group's members, as indices into `texts`.
    keys: Vec<u32>,
    /// Keys and meanings, once each.
    texts: IndexSet<Arc<str>>,
    /// Each entry's meaning, as an index into `texts`. It also applies to all that is inside the entry.
    meanings: FxHashMap<u32, u32>,
    /// The entries whose key goes between brackets in their name, since `p.q` is also the way to the `q` of a `p` beside it.
    bracketed: FxHashSet<u32>,
}

fn publishable(text: &str) -> Result<&str, Failure> {
    match escapes::find(text) {
        Some(bad) => Err(Failure::BadText(bad)),
        None => Ok(text),
    }
}

/// Whether a text only looks like a number: `007` would lose its zeros, and `2024/10` or `2024/25` is a month
/// or a season.
fn is_code(text: &str) -> bool {
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:-?0[0-9][0-9./]*|[0-9]+/0[0-9]+|(?:19|20)[0-9]{2}/(?:19|20)?[0-9]{2})$").unwrap()
    });
    CODE.is_match(text)
}

/// Reads a JSON scalar. A string that spells a number counts as that number.
fn draft(json: &str, meaning: &str) -> Result<Draft, Failure> {
    let number = |text: &str| exact::parse(text).map(|value| Draft::Number(value, meaning.into()));
    match json {
        "null" => Ok(Draft::Absent),
        "true" | "false" => Ok(Draft::flag(json == "true", meaning)),
        _ if !json.starts_with('"') => number(json).ok_or(Failure::NumberTooLong),
        _ => {
            let text: String = serde_json::from_str(json)?;
            if is_code(&text) {
                return Ok(Draft::Code(text));
            }
            Ok(number(publishable(&text)?).unwrap_or(Draft::Text(text)))
        }
    }
}

fn is_fact(json: &str) -> Result<bool, Failure> {
    // Most are small whole numbers, which need not be worked out to be known good.
    Ok(json.parse::<i64>().is_ok() || matches!(draft(json, "")?, Draft::Number(..) | Draft::Flag(..)))
}

fn usize_range(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// The value that starts a part of valid JSON. `None` at the end of a list or a group.
fn first_value(json: &str) -> Option<&str> {
    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(json)).ok().map(RawValue::get)
}

/// Where a part of a text starts in it.
fn offset(part: &str, text: &str) -> u32 {
    (part.as_ptr().addr() - text.as_ptr().addr()) as u32
}

/// Yields the items of a list, or the keys and values of a group by turns.
/// Collected, they could take eight times the memory of their text.
fn parts(container: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(first_value(&container[1..]), move |part| {
        let rest = &container[offset(part, container) as usize + part.len()..];
        first_value(rest.trim_start().strip_prefix([',', ':'])?)
    })
}

impl Solution {
    pub const ROOT: usize = 0;

    pub fn read(name: &str, origin: Arc<Origin>, json: String) -> Result<Solution, Failure> {
        let mut solution = Solution {
            name: name.into(),
            origin,
            json: String::new(),
            kinds: vec![Kind::Other],
            places: vec![0],
            containers: Vec::new(),
            keys: Vec::new(),
            texts: IndexSet::new(),
            meanings: FxHashMap::default(),
            bracketed: FxHashSet::default(),
        };
        solution.fill(0, serde_json::from_str::<&RawValue>(&json)?.get(), &json, 0)?;
        Ok(Solution { json, ..solution })
    }

    fn add_text(&mut self, text: &str) -> Result<u32, Failure> {
        let known = self.texts.get_index_of(publishable(text)?);
        Ok(known.unwrap_or_else(|| self.texts.insert_full(text.into()).0) as u32)
    }

    /// A group's members, by the index of their key in `texts`. Of two with the same key, the later wins.
    fn members<'j>(&mut self, group: &'j str) -> Result<IndexMap<u32, &'j str>, Failure> {
        let length = parts(group).count() / 2;
        let (mut members, mut parts) = (IndexMap::with_capacity(length), parts(group));
        self.texts.reserve(length);
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            members.insert(self.add_text(&serde_json::from_str::<String>(key)?)?, value);
        }
        Ok(members)
    }

    /// Makes an entry a container, and returns the entries inside it.
    fn open(&mut self, entry: u32, length: usize, first_key: Option<u32>) -> Range<u32> {
        let (start, end) = (self.size(), self.size() + length);
        self.kinds.resize(end, Kind::Other);
        self.places.resize(end, 0);
        self.set(entry, Kind::Container, self.containers.len() as u32);
        self.containers.push(Container { entry, inner: start as u32..end as u32, first_key });
        start as u32..end as u32
    }

    fn set(&mut self, entry: u32, kind: Kind, place: u32) {
        (self.kinds[entry as usize], self.places[entry as usize]) = (kind, place);
    }

    /// Indexes `text`, a value inside `json`, as `entry`.
    /// The form `{"value": …, "meaning": "…"}` gives a value its meaning.
    fn fill(&mut self, entry: u32, text: &str, json: &str, depth: usize) -> Result<(), Failure> {
        if depth > MAX_DEPTH {
            return Err(Failure::TooDeep);
        }
        if text.starts_with('[') {
            for (child, item) in self.open(entry, parts(text).count(), None).zip(parts(text)) {
                self.fill(child, item, json, depth + 1)?;
            }
        } else if text.starts_with('{') {
            let members = self.members(text)?;
            let named = |name: &str| members.get(&(self.texts.get_index_of(name)? as u32));
            let meaning = named("meaning").and_then(|text| serde_json::from_str::<String>(text).ok());
            if let (Some(value), Some(meaning), 2) = (named("value"), meaning, members.len()) {
                let meaning = self.add_text(&meaning)?;
                self.meanings.insert(entry, meaning);
                return self.fill(entry, value, json, depth + 1);
            }
            let inner = self.open(entry, members.len(), Some(self.keys.len() as u32));
            self.keys.extend(members.keys());
            for (child, key) in inner.clone().zip(members.keys()) {
                let key = &self.texts[*key as usize];
                let opens_path = |(dot, _): (usize, &str)| {
                    let sibling =
                        self.texts.get_index_of(&key[..dot]).and_then(|index| members.get(&(index as u32)));
                    sibling.is_some_and(|value| value.starts_with(['{', '[']))
                };
                if key.match_indices('.').any(opens_path) {
                    self.bracketed.insert(child);
                }
            }
            for (child, member) in inner.zip(members.into_values()) {
                self.fill(child, member, json, depth + 1)?;
            }
        } else {
            self.set(entry, if is_fact(text)? { Kind::Fact } else { Kind::Other }, offset(text, json));
        }
        Ok(())
    }

    /// The number of entries.
    pub fn size(&self) -> usize {
        self.kinds.len()
    }

    pub fn shape(&self, entry: usize) -> Structure {
        match self.kinds[entry] {
            Kind::Container => match &self.containers[self.places[entry] as usize] {
                Container { inner, first_key: None, .. } => Structure::List(usize_range(inner)),
                Container { inner, .. } => Structure::Group(usize_range(inner)),
            },
            Kind::Fact => Structure::Fact,
            Kind::Other => Structure::Other,
        }
    }

    /// The container that holds an entry, which must not be the root.
    fn container_of(&self, entry: usize) -> &Container {
        &self.containers[self.containers.partition_point(|container| container.inner.end as usize <= entry)]
    }

    /// The keys of a group's members, in order. A list has none.
    pub fn keys(&self, group: usize) -> impl ExactSizeIterator<Item = &Arc<str>> {
        let Container { inner, first_key, .. } = &self.containers[self.places[group] as usize];
        let own = first_key.map_or(0..0, |first| first..first + inner.len() as u32);
        self.keys[usize_range(&own)].iter().map(|&key| &self.texts[key as usize])
    }

    fn name_of(&self, entry: usize) -> String {
        if entry == Solution::ROOT {
            return self.name.clone();
        }
        let container = self.container_of(entry);
        let (parent, index) =
            (self.name_of(container.entry as usize), entry - container.inner.start as usize);
        match container.first_key {
            Some(first) if self.bracketed.contains(&(entry as u32)) => {
                format!("{parent}['{}']", self.texts[self.keys[first as usize + index] as usize])
            }
            Some(first) => format!("{parent}.{}", self.texts[self.keys[first as usize + index] as usize]),
            None => format!("{parent}.{index}"),
        }
    }

    fn meaning_of(&self, entry: usize) -> String {
        match self.meanings.get(&(entry as u32)) {
            Some(&meaning) => self.texts[meaning as usize].to_string(),
            None if entry == Solution::ROOT => format!("Resultado del programa «{}»", self.name),
            None => self.meaning_of(self.container_of(entry).entry as usize),
        }
    }

    /// Follows a path without making the facts that it passes by.
    pub fn lookup(&self, path: &[&str]) -> Result<Node, Refusal> {
        let (mut entry, mut rest) = (Solution::ROOT, path);
        while let Some((key, after)) = rest.split_first() {
            let inner = match self.shape(entry) {
                Structure::List(mut items) => key.parse().ok().and_then(|index| items.nth(index)),
                Structure::Group(members) => {
                    self.keys(entry).zip(members).find(|member| **member.0 == **key).map(|member| member.1)
                }
                Structure::Fact | Structure::Other => None,
            };
            let Some(inner) = inner else { break };
            (entry, rest) = (inner, after);
        }
        self.node(entry).descend(&self.name_of(entry), rest).cloned()
    }

    /// An entry with all that is inside it.
    pub fn node(&self, entry: usize) -> Node {
        match self.shape(entry) {
            Structure::List(inner) => Node::List(inner.map(|item| self.node(item)).collect()),
            Structure::Group(inner) => Node::Group(
                self.keys(entry)
                    .zip(inner)
                    .map(|(key, member)| (key.to_string(), self.node(member)))
                    .collect(),
            ),
            Structure::Fact | Structure::Other => {
                let text = first_value(&self.json[self.places[entry] as usize..]).unwrap_or_default();
                let read = draft(text, &self.meaning_of(entry));
                read.map_or(Node::Failed, |draft| draft.named(&self.name_of(entry), &|_| self.origin.clone()))
            }
        }
    }
}
