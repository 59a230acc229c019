//! Filters for lists and groups. Those that compare go by value, and each item keeps its origin.

use std::collections::BTreeSet;

use tera::Value;
use tera::value::Key;

use super::call::{Call, Outcome};
use super::compare::Plain;
use super::lookup;
use super::text::Pass;
use super::text_filters::plain_arguments;
use crate::diagnostic::{Refusal, unknown};
use crate::facts::phrase::Markup;
use crate::marks::position;
use crate::spanish::digits::Style;
use crate::spanish::lists::{Conjunction, separator};
use crate::spanish::order::alphabetical_key;
use crate::template::value::{self, Meaning};

/// Runs `first`, `nth`, `values` and the like, which never look inside an item.
pub fn pick(call: &Call) -> Outcome {
    match call.meaning() {
        Meaning::List(_) | Meaning::Group(_) => call.delegate(call.value, plain_arguments(call, Pass::Plain)),
        _ => Err(call.needs("a list or a group")),
    }
}

pub fn get(call: &Call) -> Outcome {
    let members = call.value.as_map().ok_or_else(|| call.needs("a group"))?;
    let key = value::spelling(call.required("key")?, call.inserts()).unwrap_or_default();
    match value::member(members, &key, call.inserts()).or(call.argument("default")) {
        Some(member) => Ok(member.clone()),
        None => Err(Refusal::template(unknown("member", &key, members.keys().map(value::key_spelling)))),
    }
}

pub fn default(call: &Call) -> Outcome {
    let is_kept = match call.flag("boolean")? {
        Some(true) => value::is_true(call.value, call.inserts()),
        _ => !call.value.is_undefined(),
    };
    let otherwise = call.required("value")?;
    Ok(if is_kept { call.value } else { otherwise }.clone())
}

fn joined(call: &Call, items: Vec<Value>, separator: Value) -> Outcome {
    call.rendering.spend_on_bytes(items.len().saturating_mul(separator.len().unwrap_or(0)));
    if call.rendering.is_exhausted() {
        return Ok(crate::text::reserved::FAILED.into());
    }
    let is_safe = separator.is_safe() || items.iter().any(Value::is_safe);
    let write = |part: &Value| if is_safe { call.escaped(part) } else { Ok(part.to_string()) };
    let parts: Vec<String> = items.iter().map(write).collect::<Result<_, _>>()?;
    Ok(value::text(&parts.join(&write(&separator)?), is_safe))
}

pub fn join(call: &Call) -> Outcome {
    let items = call.items()?.iter().map(|item| call.shown(item)).collect::<Result<_, _>>()?;
    let separator = call.argument("sep").map_or(Ok("".into()), |separator| call.shown(separator))?;
    joined(call, items, separator)
}

/// Joins items as Spanish does: «a, b y c».
pub fn list(call: &Call) -> Outcome {
    let conjunction = match call.text("conjunction")?.as_deref() {
        None | Some("y" | "e") => Conjunction::And,
        Some("o" | "u") => Conjunction::Or,
        Some("ni") => Conjunction::Nor,
        Some(other) => {
            return Err(Refusal::template(format!(
                "`conjunction` is \"y\", \"o\" or \"ni\", not \"{other}\""
            )));
        }
    };
    let (items, mut parts) = (call.items()?, Vec::new());
    for (index, item) in items.iter().enumerate() {
        let shown = call.shown(item)?;
        let as_read = || {
            let bare = position::unmarked(shown.as_str().unwrap_or_default());
            call.inserts().phrase(&bare).write(Markup::Plain, &Style::default())
        };
        parts.push(separator(index, items.len(), conjunction, as_read).into());
        parts.push(shown);
    }
    joined(call, parts, "".into())
}

/// Pairs each item with its key, which is what `attribute` leads to or else the item itself.
fn keyed<'a>(call: &Call<'a>) -> Result<Vec<(Value, &'a Value)>, Refusal> {
    let attribute = call.text("attribute")?.unwrap_or_default();
    let path: Vec<String> = attribute.split('.').filter(|key| !key.is_empty()).map(Into::into).collect();
    let mut keyed = Vec::new();
    for item in call.items()? {
        let key = if item.is_none() {
            Ok(Value::none())
        } else {
            lookup::resolve(call, "", Some(item.clone()), &path)
        };
        keyed.push((
            key.map_err(|_| Refusal::template(format!("an item of this list has no `{attribute}`")))?,
            item,
        ));
    }
    call.rendering.spend(keyed.len());
    Ok(keyed)
}

/// Sorts numbers by value and texts by the Spanish alphabet. An item with no value goes last.
pub fn sort(call: &Call) -> Outcome {
    let mut keyed = keyed(call)?;
    keyed.sort_by_cached_key(|(key, _)| Plain::with(key, call.inserts(), &|text| alphabetical_key(&text)));
    Ok(keyed.into_iter().map(|(_, item)| item.clone()).collect::<Vec<_>>().into())
}

pub fn unique(call: &Call) -> Outcome {
    let (mut seen, mut items) = (BTreeSet::new(), call.items()?.to_vec());
    items.retain(|item| seen.insert(Plain::of(item, call.inserts())));
    Ok(items.into())
}

/// Groups items by an attribute, which must be a fact, a typed number or a plain text.
pub fn group_by(call: &Call) -> Outcome {
    call.required("attribute")?;
    let (mut names, mut groups) = (tera::Map::new(), Vec::<(Key, Vec<Value>)>::new());
    for (key, item) in keyed(call)? {
        let name = match (Plain::of(&key, call.inserts()), value::whole(&key, call.inserts())) {
            (Plain::Nothing, _) => continue,
            (Plain::Flag(holds), _) => Key::Bool(holds),
            (Plain::Text(text), _) => text.into(),
            (_, Some(whole)) => Key::I128(whole),
            _ => return Err(Refusal::template("`group_by` groups by texts and whole numbers")),
        };
        let shown = match (value::meaning(&key, call.inserts()), key.as_str()) {
            (Meaning::Fact(_), Some(placeholder)) => placeholder.to_owned().into(),
            _ => name.clone(),
        };
        let (index, _) = names.insert_full(name, Value::none());
        if index == groups.len() {
            groups.push((shown, Vec::new()));
        }
        groups[index].1.push(item.clone());
    }
    Ok(groups.into_iter().map(|(name, items)| (name, Value::from(items))).collect::<tera::Map>().into())
}
