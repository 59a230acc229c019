//! What a compiled template calls while Tera runs it. Tera keeps the control flow, and each operation is
//! ours.

mod call;
mod columns;
mod compare;
mod components;
mod fact_filters;
mod filters;
mod functions;
mod list_filters;
mod lookup;
mod operators;
pub mod rendering;
mod tests_of_values;
mod text;
mod text_filters;

use call::{Call, Outcome};
pub use filters::names as filter_names;
pub use functions::names as function_names;
use tera::{Kwargs, State, Tera, TeraResult, Value};
pub use tests_of_values::NAMES as TEST_NAMES;

use super::value::{self, Meaning};
use crate::diagnostic::Refusal;
use crate::marks::insert::Insert;
use crate::marks::position::{self, mark};
use crate::regions;
use crate::text::reserved::FAILED;

/// A template calls these by name. `compile` writes the calls, and refuses an author's own.
const FILTERS: [(&str, Hook); 14] = [
    ("emit", emit),
    ("place", place),
    ("weigh", weigh),
    ("last_weighed", |call| Ok(call.rendering.last_weighed.borrow().clone())),
    ("fail", |_| Ok(FAILED.into())),
    ("each", each),
    ("spread", spread),
    ("operate", operators::apply),
    ("negate", operators::negate),
    ("slice", lookup::slice),
    ("apply_filter", filters::apply),
    ("apply_test", tests_of_values::apply),
    ("parameter", components::parameter),
    ("other_arguments", components::other_arguments),
];
const FUNCTIONS: [(&str, Hook); 3] =
    [("lookup", lookup::path), ("call_function", functions::apply), ("enter", components::enter)];

type Hook = fn(&Call) -> Outcome;

pub fn register(tera: &mut Tera) {
    for (name, hook) in FILTERS {
        tera.register_filter(name, move |value: &Value, arguments: Kwargs, state: &State| {
            run(hook, value, &arguments, state)
        });
    }
    for (name, hook) in FUNCTIONS {
        tera.register_function(name, move |arguments: Kwargs, state: &State| {
            run(hook, &Value::undefined(), &arguments, state)
        });
    }
}

/// Runs a hook. A refusal is reported and the page goes on, so that one run finds every fault; only the limit
/// on work stops it.
fn run(hook: Hook, value: &Value, arguments: &Kwargs, state: &State) -> TeraResult<Value> {
    let rendering = rendering::current();
    let call = Call::new(&rendering, value, arguments, state);
    let result = hook(&call).unwrap_or_else(|refusal| call.fail(refusal));
    rendering.spend(1);
    if rendering.is_exhausted() { Err(tera::Error::message("")) } else { Ok(result) }
}

/// Prints a value, escaped and after the mark of its tag.
fn emit(call: &Call) -> Outcome {
    let shown = match call.meaning() {
        // A negative number stays a placeholder, because it may need brackets where it lands.
        Meaning::Typed(literal) if literal.shown().starts_with('-') => {
            call.inserts().placeholder(Insert::Typed(literal)).into()
        }
        _ => call.shown(call.value).unwrap_or_else(|refusal| call.fail(refusal)),
    };
    let mut text = String::new();
    mark(call.span, &mut text);
    text += &call.escaped(&shown)?;
    call.rendering.spend_on_bytes(text.len());
    Ok(Value::safe_string(&text))
}

/// Gives each line of a block the margin of its tag. A text counts as a block if it starts with an empty
/// line.
fn place(call: &Call) -> Outcome {
    let (text, margin) = (call.value.as_str().unwrap_or_default(), call.text("margin")?.unwrap_or_default());
    if !position::unmarked(text).starts_with("\n\n") {
        return Ok(Value::safe_string(text));
    }
    // A list item cannot start with empty lines.
    let text =
        if margin.trim_matches([' ', '\t', '>']).is_empty() { text } else { &text.replacen("\n\n", "", 1) };
    // The lines of a component's body have the signs of their quote already.
    let (continuation, mut lines) = (regions::continuation(&margin), text.split('\n'));
    let quotes = if margin.contains('>') { continuation.trim_end() } else { "" };
    let mut placed = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let (marks, words) = position::leading_marks(line);
        placed.extend(["\n", &continuation, marks, words.strip_prefix(quotes).unwrap_or(words)]);
    }
    Ok(Value::safe_string(&placed))
}

/// Tests a value for truth, which Tera cannot do for a fact. It also keeps the value, because the result of
/// `a or b` is the last operand tested.
fn weigh(call: &Call) -> Outcome {
    call.rendering.last_weighed.replace(call.value.clone());
    Ok(value::is_true(call.value, call.inserts()).into())
}

fn failed_group() -> Value {
    tera::Map::from_iter([(FAILED.into(), FAILED.into())]).into()
}

/// Gives the items of a loop. After a fault the loop runs once, to show the faults of its body.
fn each(call: &Call) -> Outcome {
    let wants_pairs = call.argument("pairs").is_some();
    let stand_in = if wants_pairs { failed_group() } else { vec![FAILED].into() };
    let items = match call.meaning() {
        Meaning::Failed => stand_in,
        Meaning::Group(_) => call.value.clone(),
        Meaning::List(_) if !wants_pairs => call.value.clone(),
        Meaning::Text(_) if !wants_pairs => text::letters(call).unwrap_or_else(|refusal| {
            call.fail(refusal);
            stand_in
        }),
        other => {
            let wanted = if wants_pairs { "with two names needs a group" } else { "needs a list" };
            call.fail(Refusal::template(format!("a loop {wanted}, not {}", other.sort())));
            stand_in
        }
    };
    call.rendering.spend(items.len().unwrap_or(0));
    Ok(items)
}

/// Checks the value that `...` unpacks into a group or a list.
fn spread(call: &Call) -> Outcome {
    let into_group = call.argument("group").is_some();
    match call.meaning() {
        Meaning::Group(_) if into_group => {}
        Meaning::List(_) if !into_group => {}
        other => {
            if !matches!(other, Meaning::Failed) {
                let wanted = if into_group { "a group" } else { "a list" };
                call.fail(Refusal::template(format!("here `...` needs {wanted}, not {}", other.sort())));
            }
            return Ok(if into_group { failed_group() } else { vec![FAILED].into() });
        }
    }
    // A list that doubles in a loop would fill the memory long before the steps ran out.
    call.rendering.spend_on_bytes(call.value.len().unwrap_or(0) * size_of::<Value>());
    Ok(call.value.clone())
}
