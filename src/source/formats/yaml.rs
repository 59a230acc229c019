//! YAML 1.2, with aliases and `<<`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use regex::Regex;

use super::{Input, MAX_DEPTH};
use crate::source::value::{Entry, Kind, Value};

/// The most values that aliases may copy. Nested aliases could otherwise make a small file huge.
const MAX_COPIED: usize = 1_000_000;

/// Reading cannot go on. The fault has been reported.
struct Stopped;

struct Composer<'a, 'i> {
    input: &'a mut Input<'i>,
    parser: Parser<'i, StrInput<'i>>,
    /// Each anchor's value, and how many values it holds.
    anchors: HashMap<usize, (Value, usize)>,
    values: usize,
    copied: usize,
}

pub(super) fn parse(input: &mut Input) -> Value {
    let (parser, whole) = (Parser::new_from_str(input.text), 0..input.text.len());
    let document = Composer { input, parser, anchors: HashMap::new(), values: 0, copied: 0 }.document();
    match document {
        Ok(Some(value)) => value,
        Ok(None) => input.value(Kind::Null, &whole),
        Err(Stopped) => input.value(Kind::Unreadable, &whole),
    }
}

impl<'i> Composer<'_, 'i> {
    fn stop(&mut self, range: &Range<usize>, message: impl Into<String>) -> Stopped {
        self.input.refuse(range, message, None);
        Stopped
    }

    fn document(&mut self) -> Result<Option<Value>, Stopped> {
        let first = self.next_value(1)?;
        match self.next_value(1)? {
            None | Some(Value { kind: Kind::Null, .. }) => Ok(first),
            Some(second) => {
                let start = second.place.range.start - self.input.start;
                Err(self.stop(&(start..start + 1), "a second YAML document starts here; a file holds one"))
            }
        }
    }

    /// Reads the next value, or returns `None` at the end of a list, a table or the file.
    fn next_value(&mut self, depth: usize) -> Result<Option<Value>, Stopped> {
        loop {
            let (event, span) = match self.parser.next_event() {
                Some(Ok(next)) => next,
                Some(Err(error)) => {
                    let at = error.marker().byte_offset().unwrap_or(0);
                    self.input.refuse_syntax(&(at..at + 1), &error.info());
                    return Err(Stopped);
                }
                None => return Ok(None),
            };
            match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ if event.is_node() => {
                    return self.value(&event, &span.byte_range().unwrap_or(0..0), depth).map(Some);
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, event: &Event, range: &Range<usize>, depth: usize) -> Result<Value, Stopped> {
        let values_before = self.values;
        self.values += 1;
        let value = match event {
            Event::Alias { anchor_id, .. } => return self.alias(*anchor_id, range),
            Event::Scalar { value, style, tag, .. } => {
                let is_text = tag.as_ref().is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                if matches!(style, ScalarStyle::Plain { .. }) && !is_text {
                    self.plain(value, range)
                } else {
                    self.input.text(value, range)
                }
            }
            _ if depth > MAX_DEPTH => {
                self.input.refuse_depth(range);
                return Err(Stopped);
            }
            Event::SequenceStart { .. } => {
                let mut items = Vec::new();
                while let Some(item) = self.next_value(depth + 1)? {
                    items.push(item);
                }
                self.input.value(Kind::List(items), range)
            }
            _ => {
                let entries = self.entries(depth + 1)?;
                self.input.value(Kind::Table(entries), range)
            }
        };
        if let Some(anchor) = event.anchor_id() {
            self.anchors.insert(anchor, (value.clone(), self.values - values_before));
        }
        Ok(value)
    }

    fn alias(&mut self, anchor: usize, range: &Range<usize>) -> Result<Value, Stopped> {
        let Some((value, size)) = self.anchors.get(&anchor) else {
            return Err(self.stop(range, "this alias is inside the value that it names"));
        };
        self.values += size;
        self.copied += size;
        if self.copied > MAX_COPIED {
            return Err(self.stop(range, format!("aliases copy too much; the limit is {MAX_COPIED} values")));
        }
        Ok(value.clone())
    }

    /// A scalar with no quotes.
    fn plain(&mut self, text: &str, range: &Range<usize>) -> Value {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            let decimal = r"(?:[0-9][0-9_]*(?:\.[0-9_]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";
            Regex::new(&format!("^[-+]?(?:{decimal}|0x[0-9a-fA-F_]+|0o[0-7_]+|0b[01_]+)$")).unwrap()
        });
        let kind = match text.to_lowercase().as_str() {
            "" | "~" | "null" => Kind::Null,
            "true" => Kind::Flag(true),
            "false" => Kind::Flag(false),
            "yes" | "on" => Kind::Switch(true),
            "no" | "off" => Kind::Switch(false),
            _ if NUMBER.is_match(text) => return self.input.number(text, range),
            _ => Kind::Text(text.into()),
        };
        self.input.value(kind, range)
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Entry>, Stopped> {
        let (mut entries, mut merged, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
        while let Some(key) = self.next_value(depth)? {
            let Some(value) = self.next_value(depth)? else { break };
            let range = key.place.range.start - self.input.start..key.place.range.end - self.input.start;
            let name = match (&key.kind, key.as_text()) {
                (_, Some(name)) => name,
                (Kind::Null, None) => key.place.text(),
                _ => {
                    let hint = "put a text that starts with `{` or `[`, as a tag does, between single quotes";
                    self.input.refuse(&range, format!("a key is a name, not {}", key.sort()), Some(hint));
                    return Err(Stopped);
                }
            };
            match value.kind {
                Kind::Table(inherited) if name == "<<" => merged.extend(inherited),
                Kind::List(tables) if name == "<<" => {
                    merged.extend(tables.iter().flat_map(Value::entries).cloned())
                }
                _ if keys.insert(name.to_owned()) => {
                    entries.push(Entry { key: name.into(), place: key.place, value })
                }
                _ => _ = self.input.refuse(&range, format!("the key `{name}` is given twice"), None),
            }
        }
        entries.extend(merged.into_iter().filter(|entry| keys.insert(entry.key.clone())));
        Ok(entries)
    }
}
