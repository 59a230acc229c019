//! What a Tera value stands for. Facts and exact decimals are placeholders, and texts may hold marks of
//! position.

use num_traits::{ToPrimitive, Zero};
use tera::Value;
use tera::value::Key;

use crate::diagnostic::Refusal;
use crate::facts::node::TEXT;
use crate::facts::printed::Printed;
use crate::marks::insert::{Insert, Inserts};
use crate::marks::position;
use crate::maths::number::exact::{self, Rational};
use crate::maths::syntax::literal::Literal;
use crate::text::reserved::{self, FAILED, MARK_OPEN, SWITCH_SIGN, TEXT_SIGN};

/// A text longer than this is never taken for one placeholder among marks and spaces.
const LONE_PLACEHOLDER: usize = 400;

/// A value as its author thinks of it.
pub enum Meaning<'v> {
    Failed,
    Nothing,
    Flag(bool),
    /// A fact is a number, or a yes or a no.
    Fact(Printed),
    Typed(Literal),
    /// A text keeps its marks and placeholders.
    Text(&'v str),
    List(&'v [Value]),
    Group(&'v tera::Map),
}

impl Meaning<'_> {
    /// Names the sort of value, for messages.
    pub fn sort(&self) -> &'static str {
        match self {
            Meaning::Failed | Meaning::Nothing => "nothing",
            Meaning::Flag(_) => "true or false",
            Meaning::Fact(_) => "a fact",
            Meaning::Typed(_) => "a typed number",
            Meaning::Text(_) => "a text",
            Meaning::List(_) => "a list",
            Meaning::Group(_) => "a group",
        }
    }
}

pub fn meaning<'v>(value: &'v Value, inserts: &Inserts) -> Meaning<'v> {
    if let Some(text) = value.as_str() {
        return match inserts.sole(text).as_deref() {
            Some(Insert::Failed) => Meaning::Failed,
            Some(Insert::Number(printed)) => Meaning::Fact(printed.clone()),
            Some(Insert::Typed(literal)) => Meaning::Typed(literal.clone()),
            _ => Meaning::Text(text.trim_start_matches([TEXT_SIGN, SWITCH_SIGN])),
        };
    }
    if let Some(whole) = value.as_i128() {
        Meaning::Typed(Literal::computed(exact::whole(whole), false))
    } else if let Some(holds) = value.as_bool() {
        Meaning::Flag(holds)
    } else if let Some(items) = value.as_array() {
        Meaning::List(items)
    } else {
        value.as_map().map_or(Meaning::Nothing, Meaning::Group)
    }
}

/// Makes a number with no origin. Only a small whole one is a number to Tera; any other is a placeholder.
pub fn typed(literal: Literal, inserts: &Inserts) -> Value {
    match literal.value.to_i128() {
        Some(whole) if !literal.is_decimal() && !literal.is_padded() => whole.into(),
        _ => inserts.placeholder(Insert::Typed(literal)).into(),
    }
}

/// Makes one of YAML's `yes`, `no`, `on` and `off`, which prints as a word and is tested as true or false.
pub fn switch(word: &str) -> Value {
    format!("{SWITCH_SIGN}{word}").into()
}

pub fn as_switch(value: &Value) -> Option<bool> {
    let word = value.as_str()?.strip_prefix(SWITCH_SIGN)?;
    Some(word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("on"))
}

/// Makes a text that stays a text even if it is nothing but a number's placeholder.
pub fn text(text: &str, is_safe: bool) -> Value {
    let is_lone = text != FAILED && lone_placeholder(text).is_some();
    let signed = if is_lone { &format!("{TEXT_SIGN}{text}") } else { text };
    if is_safe { Value::safe_string(signed) } else { signed.into() }
}

fn lone_placeholder(text: &str) -> Option<String> {
    if text.len() > LONE_PLACEHOLDER {
        return None;
    }
    let bare = position::unmarked(text).trim().to_owned();
    (bare.len() == reserved::PLACEHOLDER_BYTES && reserved::has_placeholder(&bare)).then_some(bare)
}

/// Gives the fact in a text that holds nothing else.
pub fn fact_in(text: &str, inserts: &Inserts) -> Option<Printed> {
    match &*inserts.sole(&lone_placeholder(text)?)? {
        Insert::Number(printed) => Some(printed.clone()),
        _ => None,
    }
}

/// Turns a block that holds nothing but a fact into that fact, and leaves any other value alone.
pub fn unboxed(value: &Value) -> Value {
    let block = value.as_str().filter(|text| text.trim_start().starts_with(MARK_OPEN));
    block.and_then(lone_placeholder).map_or_else(|| value.clone(), Value::from)
}

/// Whether some part of a value has had its fault reported.
pub fn holds_failure(value: &Value) -> bool {
    if let Some(text) = value.as_str() {
        text.contains(FAILED)
    } else if let Some(items) = value.as_array() {
        items.iter().any(holds_failure)
    } else {
        value.as_map().is_some_and(|members| members.values().any(holds_failure))
    }
}

pub fn is_failed(value: &Value) -> bool {
    value.as_str() == Some(FAILED)
}

/// Gives a text as plain Tera would hold it, with no marks and with its numbers in digits.
pub fn plain(text: &str, inserts: &Inserts) -> String {
    if reserved::find(text).is_none() { text.into() } else { inserts.for_template(&position::unmarked(text)) }
}

/// The exact value of a fact or a typed number.
pub fn number(value: &Value, inserts: &Inserts) -> Option<Rational> {
    match meaning(&unboxed(value), inserts) {
        Meaning::Fact(printed) if !printed.fact.is_flag => Some(printed.fact.value.clone()),
        Meaning::Typed(literal) => Some(literal.value),
        _ => None,
    }
}

pub fn whole(value: &Value, inserts: &Inserts) -> Option<i128> {
    value.as_i128().or_else(|| number(value, inserts).filter(Rational::is_integer)?.to_i128())
}

pub fn is_true(value: &Value, inserts: &Inserts) -> bool {
    if value.as_str().is_none_or(str::is_empty) {
        return value.is_truthy();
    }
    if let Some(holds) = as_switch(value) {
        return holds;
    }
    match meaning(&unboxed(value), inserts) {
        Meaning::Fact(printed) => printed.fact.is_true(),
        Meaning::Typed(literal) => !literal.value.is_zero(),
        Meaning::Text(text) if text.len() < LONE_PLACEHOLDER => !position::unmarked(text).is_empty(),
        Meaning::Text(_) => true,
        _ => false,
    }
}

/// Spells a value as the name of a member: a text by its letters, and a number by its digits.
pub fn spelling(value: &Value, inserts: &Inserts) -> Option<String> {
    match meaning(&unboxed(value), inserts) {
        Meaning::Text(text) => Some(plain(text, inserts)),
        Meaning::Fact(printed) => Some(printed.fact.plain()),
        Meaning::Typed(literal) => Some(literal.shown()),
        Meaning::Flag(holds) => Some(holds.to_string()),
        _ => None,
    }
}

pub fn key_spelling(key: &Key) -> String {
    reserved::unquoted(&key.to_string()).into_owned()
}

pub fn member<'m>(members: &'m tera::Map, name: &str, inserts: &Inserts) -> Option<&'m Value> {
    let by_index = |key: Key| members.get_index_of(&key).map(|index| &members[index]);
    by_index(Key::Str(name))
        .or_else(|| by_index(Key::Str(&reserved::quoted(name))))
        .or_else(|| by_index(name.parse().map(Key::I128).or_else(|_| name.parse().map(Key::Bool)).ok()?))
        .or_else(|| {
            // `group_by` names its groups by facts.
            let is_named = |key: &Key| {
                key.as_str()
                    .is_some_and(|key| inserts.sole(key).is_some() && inserts.for_machine(key) == name)
            };
            members.iter().find(|(key, _)| is_named(key)).map(|(_, member)| member)
        })
}

/// Gives the string that stands for a value inside a text, without the sign of its sort.
pub fn shown(value: &Value, inserts: &Inserts) -> Result<Value, Refusal> {
    match meaning(value, inserts) {
        Meaning::Failed | Meaning::Fact(_) => Ok(value.clone()),
        Meaning::Text(text) if Some(text.len()) == value.as_str().map(str::len) => Ok(value.clone()),
        Meaning::Text(text) if value.is_safe() => Ok(Value::safe_string(text)),
        Meaning::Text(text) => Ok(text.into()),
        Meaning::Typed(literal) => Ok(literal.shown().into()),
        Meaning::Flag(holds) => Ok(holds.to_string().into()),
        Meaning::Nothing => Err(Refusal::template("this has no value; test it first with `{% if … %}`")),
        Meaning::List(_) => Err(Refusal::template(
            "this is a list, not a value; print it with `| list`, `| join(sep=\", \")` or a loop",
        )),
        Meaning::Group(members) => match member(members, TEXT, inserts) {
            Some(text) => shown(text, inserts),
            None => {
                let names: Vec<String> = members.keys().take(20).map(key_spelling).collect();
                Err(Refusal::template(format!(
                    "this is a group, not a value; its members are {}",
                    names.join(", ")
                )))
            }
        },
    }
}
