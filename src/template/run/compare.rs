//! Equality and order, with facts going by their values.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tera::Value;

use crate::diagnostic::Refusal;
use crate::facts::node::TEXT;
use crate::marks::insert::Inserts;
use crate::maths::number::exact::{self, Rational};
use crate::template::value::{self, Meaning};

/// A value with nothing left of its marks and origins. The variants are in the order that `sort` gives them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain<T = String> {
    Flag(bool),
    Number(Rational),
    Text(T),
    List(Vec<Plain<T>>),
    Group(BTreeMap<String, Plain<T>>),
    Nothing,
}

impl<T> Plain<T> {
    /// Strips a value for comparison. `of_text` gives the key by which a text is compared.
    pub fn with(value: &Value, inserts: &Inserts, of_text: &impl Fn(String) -> T) -> Plain<T> {
        let inner = |value| Plain::with(value, inserts, of_text);
        match value::meaning(value, inserts) {
            Meaning::Failed | Meaning::Nothing => Plain::Nothing,
            Meaning::Flag(holds) => Plain::Flag(holds),
            Meaning::Fact(printed) if printed.fact.is_flag => Plain::Flag(printed.fact.is_true()),
            Meaning::Fact(printed) => Plain::Number(printed.fact.value.clone()),
            Meaning::Typed(literal) => Plain::Number(literal.value),
            Meaning::Text(text) => Plain::Text(of_text(value::plain(text, inserts))),
            Meaning::List(items) => Plain::List(items.iter().map(inner).collect()),
            Meaning::Group(members) => Plain::Group(
                members.iter().map(|(key, member)| (value::key_spelling(key), inner(member))).collect(),
            ),
        }
    }
}

impl Plain {
    pub fn of(value: &Value, inserts: &Inserts) -> Plain {
        Plain::with(value, inserts, &|text| text)
    }

    /// Orders two values, or gives `None` if their sorts have no order between them.
    fn order(&self, other: &Plain) -> Option<Ordering> {
        match (self, other) {
            (Plain::List(left), Plain::List(right)) => {
                let mut orders = left.iter().zip(right).map(|(a, b)| a.order(b));
                orders
                    .find(|order| *order != Some(Ordering::Equal))
                    .unwrap_or(Some(left.len().cmp(&right.len())))
            }
            (Plain::Group(_), _) => None,
            _ => (std::mem::discriminant(self) == std::mem::discriminant(other)).then(|| self.cmp(other)),
        }
    }
}

/// Reads a value in the way that suits the one it is compared with. A solver's yes, for instance, is 1 beside
/// a number.
fn facing(value: &Value, other: &Plain, inserts: &Inserts) -> Plain {
    let meaning = value::meaning(value, inserts);
    let other_face = match (other, meaning) {
        (Plain::Number(_), Meaning::Fact(printed)) => Some(Plain::Number(printed.fact.value.clone())),
        (Plain::Number(_), Meaning::Text(_)) => value::number(value, inserts).map(Plain::Number),
        (Plain::Flag(_), Meaning::Text(_)) => value::as_switch(value).map(Plain::Flag),
        (Plain::Text(_), Meaning::Group(members)) => {
            value::member(members, TEXT, inserts).map(|text| Plain::of(text, inserts))
        }
        _ => None,
    };
    other_face.unwrap_or_else(|| Plain::of(value, inserts))
}

fn faces(left: &Value, right: &Value, inserts: &Inserts) -> (Plain, Plain) {
    let left = facing(left, &Plain::of(right, inserts), inserts);
    let right = facing(right, &left, inserts);
    (left, right)
}

fn incomparable(sign: &str, left: &Value, right: &Value, inserts: &Inserts) -> Refusal {
    let describe = |value| match (Plain::of(value, inserts), value::meaning(value, inserts).sort()) {
        (Plain::Number(number), sort) => format!("{sort} ({})", exact::plain(&number)),
        (_, sort) => sort.to_owned(),
    };
    Refusal::template(format!("`{sign}` cannot compare {} with {}", describe(left), describe(right)))
}

fn is_fact(value: &Value, inserts: &Inserts) -> bool {
    matches!(value::meaning(value, inserts), Meaning::Fact(_))
}

/// Says whether a comparison holds. `sign` is one of `== != < <= > >=`.
pub fn holds(sign: &str, left: &Value, right: &Value, inserts: &Inserts) -> Result<bool, Refusal> {
    let (a, b) = faces(left, right, inserts);
    // A fact is not compared with a text, because they would never be equal, whatever the author meant.
    let is_fact_and_text = (is_fact(left, inserts) && matches!(b, Plain::Text(_)))
        || (is_fact(right, inserts) && matches!(a, Plain::Text(_)));
    match (sign, a.order(&b)) {
        ("==", _) if !is_fact_and_text => Ok(a == b),
        ("!=", _) if !is_fact_and_text => Ok(a != b),
        ("<", Some(order)) => Ok(order.is_lt()),
        ("<=", Some(order)) => Ok(order.is_le()),
        (">", Some(order)) => Ok(order.is_gt()),
        (">=", Some(order)) => Ok(order.is_ge()),
        _ => Err(incomparable(sign, left, right, inserts)),
    }
}

pub fn contains(container: &Value, wanted: &Value, inserts: &Inserts) -> Result<bool, Refusal> {
    match (value::meaning(container, inserts), value::meaning(wanted, inserts)) {
        (Meaning::List(items), _) => {
            Ok(items.iter().map(|item| faces(wanted, item, inserts)).any(|(a, b)| a == b))
        }
        (Meaning::Group(members), _) => Ok(value::spelling(wanted, inserts)
            .is_some_and(|name| value::member(members, &name, inserts).is_some())),
        (Meaning::Text(whole), Meaning::Text(part)) => {
            Ok(value::plain(whole, inserts).contains(&value::plain(part, inserts)))
        }
        (Meaning::Text(_), Meaning::Fact(_)) => Err(incomparable("in", wanted, container, inserts)),
        (Meaning::Text(_), _) => Ok(false),
        (other, _) => Err(Refusal::template(format!(
            "`in` needs a list, a group or a text to look in, not {}",
            other.sort()
        ))),
    }
}
