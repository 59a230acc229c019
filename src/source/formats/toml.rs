use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Input, MAX_DEPTH};
use crate::source::value::{Entry, Kind, Value};

pub(super) fn parse(input: &mut Input) -> Value {
    let (table, errors) = DeTable::parse_recoverable(input.text);
    let mut last_line = None;
    for error in &errors {
        // One mistake can cause several errors on its line, so only the first is reported.
        let range = error.span().unwrap_or(0..0);
        let line = Some(input.place(&range).line());
        if std::mem::replace(&mut last_line, line) != line {
            input.refuse_syntax(&range, error.message());
        }
    }
    let whole = 0..input.text.len();
    if !errors.is_empty() {
        return input.value(Kind::Unreadable, &whole);
    }
    let kind = entries(input, table.get_ref(), 1);
    input.value(kind, &whole)
}

fn entries(input: &mut Input, table: &DeTable, depth: usize) -> Kind {
    let mut entries = Vec::new();
    for (key, value) in table {
        let (place, key) = (input.place(&key.span()), input.key(key.get_ref(), &key.span()));
        entries.push(Entry { key, place, value: convert(input, value, depth + 1) });
    }
    Kind::Table(entries)
}

fn convert(input: &mut Input, value: &Spanned<DeValue>, depth: usize) -> Value {
    let range = value.span();
    let written = &input.text[range.clone()];
    let kind = match value.get_ref() {
        DeValue::Integer(_) | DeValue::Float(_) => return input.number(written, &range),
        DeValue::String(text) => return input.text(text, &range),
        DeValue::Boolean(holds) => Kind::Flag(*holds),
        DeValue::Datetime(date) => Kind::Text(date.to_string()),
        _ if depth > MAX_DEPTH => return input.refuse_depth(&range),
        DeValue::Array(items) => {
            Kind::List(items.iter().map(|item| convert(input, item, depth + 1)).collect())
        }
        DeValue::Table(table) => entries(input, table, depth),
    };
    input.value(kind, &range)
}
