//! The columns of a table reach a template as one placeholder each, and become lists only where it asks for one whole.

use std::sync::Arc;

use tera::Value;

use super::call::Call;
use crate::diagnostic::Refusal;
use crate::facts::measurements::Measurements;
use crate::marks::insert::{Deferred, Insert};
use crate::source::table::Cell;
use crate::text::reserved;

pub fn column(call: &Call, value: &Value) -> Option<Arc<Measurements>> {
    match &*call.inserts().sole(value.as_str()?)? {
        Insert::Column(list) => Some(list.clone()),
        _ => None,
    }
}

/// A cell as a value. `placeholder` makes one for a number, or for a text with digits.
fn cell(list: &Measurements, row: usize, placeholder: impl FnOnce() -> String) -> Value {
    if list.column.is_empty_at(row) {
        Value::none()
    } else if !list.column.is_numeric()
        && let Cell::Text(text) = list.column.cell(row)
        && !text.contains(char::is_numeric)
    {
        reserved::quoted(text).into()
    } else {
        placeholder().as_str().into()
    }
}

pub fn item(call: &Call, list: &Measurements, row: usize) -> Value {
    cell(list, row, || {
        let insert = list.number(row).map(Insert::Number).or_else(|| list.label(row).map(Insert::Phrase));
        call.inserts().placeholder(insert.unwrap_or(Insert::Failed))
    })
}

/// A value with each column in it made a list. A page does so once for each.
pub fn opened(call: &Call, value: &Value) -> Result<Value, Refusal> {
    if let Some(members) = value.as_map() {
        let members = members.iter().map(|(key, member)| Ok((key.clone(), opened(call, member)?)));
        return Ok(members.collect::<Result<tera::Map, Refusal>>()?.into());
    }
    let Some(list) = column(call, value) else { return Ok(value.clone()) };
    let mut lists = call.rendering.columns.borrow_mut();
    if let Some(known) = lists.get(&Arc::as_ptr(&list)) {
        return Ok(known.clone());
    }
    let too_many =
        || Refusal::template("the pages read too many cells of tables; the limit is 1,800 million in all");
    let first = call.inserts().defer(Deferred::Column(list.clone())).ok_or_else(too_many)?;
    let cells = Vec::from_iter(
        (0..list.column.rows()).map(|row| cell(&list, row, || reserved::placeholder(first + row))),
    );
    Ok(lists.entry(Arc::as_ptr(&list)).or_insert(cells.into()).clone())
}
