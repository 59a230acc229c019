//! Names, members, items and slices. Left alone, Tera would take a misspelt name for false.

use tera::Value;

use super::call::{Call, Outcome};
use super::{columns, text};
use crate::diagnostic::{Refusal, unknown};
use crate::template::Variable;
use crate::template::value::{self, Meaning};
use crate::text::reserved::FAILED;

/// Why a path leads nowhere.
pub enum Miss {
    /// A name, member or item that is not there, which `is defined` and `default` may ask about.
    Absent(Refusal),
    Refused(Refusal),
}

impl From<Miss> for Refusal {
    fn from(miss: Miss) -> Refusal {
        let (Miss::Absent(refusal) | Miss::Refused(refusal)) = miss;
        refusal
    }
}

/// Turns an index into a position, counting from the end if the index is negative.
fn position(index: &str, length: usize) -> Option<usize> {
    let index: i128 = index.parse().ok()?;
    usize::try_from(if index < 0 { index + length as i128 } else { index })
        .ok()
        .filter(|&index| index < length)
}

fn absent(message: String) -> Miss {
    Miss::Absent(Refusal::template(message))
}

/// Takes one member or item of `parent`. `path` spells the way to `parent` for messages.
fn step(call: &Call, parent: &Value, key: &str, path: impl Fn() -> String) -> Result<Value, Miss> {
    let index_in = |length: usize| {
        position(key, length).ok_or_else(|| {
            absent(format!("unknown name `{}{key}`; that is a list of {length}, counted from 0", path()))
        })
    };
    if let Some(list) = columns::column(call, parent) {
        return Ok(columns::item(call, &list, index_in(list.column.rows())?));
    }
    match value::meaning(parent, call.inserts()) {
        Meaning::Failed => Ok(FAILED.into()),
        Meaning::Group(members) => {
            match value::member(members, key, call.inserts())
                .or_else(|| value::member(members, FAILED, call.inserts()))
            {
                Some(member) => Ok(member.clone()),
                None => {
                    let known = members.keys().map(|known| path() + &value::key_spelling(known));
                    Err(absent(unknown("name", &(path() + key), known)))
                }
            }
        }
        Meaning::List(items) => Ok(items[index_in(items.len())?].clone()),
        Meaning::Text(written) if key.parse::<i128>().is_ok() => {
            let length = value::plain(written, call.inserts()).chars().count();
            let Some(index) = position(key, length) else {
                return Err(absent(format!(
                    "unknown name `{}{key}`; that is a text of {length}, counted from 0",
                    path()
                )));
            };
            let letter = |text: &str| text.chars().skip(index).take(1).collect();
            text::rearranged(&call.with_value(parent), letter).map_err(Miss::Refused)
        }
        _ => Err(absent(format!("unknown name `{}{key}`; what comes before it has no members", path()))),
    }
}

/// Follows a path from a variable or, if that is undefined, from a global name or a subject.
pub fn resolve(call: &Call, name: &str, variable: Option<Value>, keys: &[String]) -> Result<Value, Miss> {
    let (globals, library) = (&call.rendering.globals, &call.rendering.resources.library);
    let Some(mut value) = variable.filter(|value| !value.is_undefined()).or_else(|| globals.get(name)) else {
        if library.subjects().any(|subject| subject == name) {
            let node = library.lookup(&[&[name.to_owned()], keys].concat()).map_err(Miss::Absent)?;
            return Ok(Variable::facts(&node, call.inserts()).0);
        }
        let mut known = call.rendering.variables.clone();
        known.extend(globals.0.keys().map(value::key_spelling).chain(library.subjects().map(Into::into)));
        known.sort();
        known.dedup();
        let message = if known.iter().any(|set| set == name) {
            format!(
                "`{name}` has no value here: it is set later or in another block, and a component sees only \
                 its arguments"
            )
        } else {
            unknown("name", name, known)
        };
        return globals.get(FAILED).ok_or_else(|| absent(message));
    };
    for (depth, key) in keys.iter().enumerate() {
        let path = || {
            let parts = std::iter::once(name).chain(keys[..depth].iter().map(String::as_str));
            parts.filter(|part| !part.is_empty()).map(|part| format!("{part}.")).collect()
        };
        value = step(call, &value, key, path)?;
    }
    if name == "given" { columns::opened(call, &value).map_err(Miss::Refused) } else { Ok(value) }
}

pub fn path(call: &Call) -> Outcome {
    let mut keys = Vec::new();
    for (_, key) in call.arguments().filter(|(name, _)| name.starts_with("key")) {
        match value::spelling(key, call.inserts()) {
            Some(spelling) => keys.push(spelling),
            None if value::is_failed(key) => return Ok(FAILED.into()),
            None => {
                let sort = value::meaning(key, call.inserts()).sort();
                return Err(Refusal::template(format!(
                    "between square brackets goes a number or a text, not {sort}"
                )));
            }
        }
    }
    match resolve(call, call.name(), call.argument("root").cloned(), &keys) {
        Err(Miss::Absent(_)) if call.argument("optional").is_some() => Ok(Value::undefined()),
        found => Ok(found?),
    }
}

/// Takes the slice `[start:end:step]`, as Python does.
pub fn slice(call: &Call) -> Outcome {
    if value::is_failed(call.value) || call.arguments().any(|(_, bound)| value::is_failed(bound)) {
        return Ok(FAILED.into());
    }
    let bound = |name: &str| {
        if call.argument(name).is_some_and(Value::is_none) { Ok(None) } else { call.whole(name) }
    };
    let (start, end, step) = (bound("start")?, bound("end")?, bound("step")?.unwrap_or(1));
    if step == 0 {
        return Err(Refusal::template("a slice's step cannot be 0"));
    }
    let indices = |length: usize| {
        let length = length as i128;
        let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let clamped = |bound: i128| {
            let from_start = if bound < 0 { bound.saturating_add(length) } else { bound };
            from_start.clamp(first.min(last), first.max(last))
        };
        let end = end.map_or(last, clamped);
        std::iter::successors(Some(start.map_or(first, clamped)), |index| index.checked_add(step))
            .take_while(move |&index| if step > 0 { index < end } else { index > end })
            .map(|index| index as usize)
    };
    match call.meaning() {
        Meaning::List(items) => {
            Ok(indices(items.len()).map(|index| items[index].clone()).collect::<Vec<_>>().into())
        }
        Meaning::Text(_) => text::rearranged(call, |text| {
            let letters: Vec<char> = text.chars().collect();
            indices(letters.len()).map(|index| letters[index]).collect()
        }),
        Meaning::Nothing if call.argument("optional").is_some() => Ok(Value::undefined()),
        other => Err(Refusal::template(format!("a slice needs a list or a text, not {}", other.sort()))),
    }
}
