//! The functions that authors call: the subjects', Tera's, and the two that number figures, tables and
//! theorems.

use tera::Value;

use super::Hook;
use super::call::{Call, Outcome};
use crate::diagnostic::Refusal;
use crate::marks::counted::Counted;
use crate::marks::insert::Insert;
use crate::marks::position;
use crate::subjects::arguments::{Argument, Arguments};
use crate::subjects::{Output, Subject};
use crate::template::value::{self, Meaning};
use crate::template::{Names, Request, Variable};
use crate::text::reserved::FAILED;

/// A solver or a figure costs as much as this many prints.
const COST: usize = 100;
/// A range is limited as it is in Tera.
const MAX_RANGE: usize = 100_000;

const GENERAL: [(&str, &[&str], Hook); 4] = [
    ("numbered", &["kind", "id", "sortable"], numbered),
    ("end_numbered", &[], |call| Ok(block(call, Insert::End))),
    ("range", &["start", "end", "step_by"], range),
    ("throw", &["message"], |call| {
        Err(Refusal::template(call.text("message")?.ok_or_else(|| call.missing("message"))?))
    }),
];

pub fn names(subjects: &'static [Subject]) -> impl Iterator<Item = &'static str> {
    let of_subjects = subjects.iter().flat_map(|subject| subject.functions).map(|function| function.name);
    GENERAL.iter().map(|function| function.0).chain(of_subjects)
}

pub fn apply(call: &Call) -> Outcome {
    let resources = &call.rendering.resources;
    let general = GENERAL.iter().find(|function| function.0 == call.name());
    // A figure with a bad id is still a figure.
    if call.name() != "numbered" && call.arguments().any(|(_, argument)| value::holds_failure(argument)) {
        return Ok(FAILED.into());
    }
    if let Some((_, parameters, function)) = general {
        call.accept_only(parameters)?;
        return function(call);
    }
    let mut functions = resources.subjects.iter().flat_map(|subject| subject.functions);
    let function = functions
        .find(|function| function.name == call.name())
        .expect("`compile` lets only known functions through");
    call.accept_only(function.parameters)?;
    call.rendering.spend(COST);
    let named = call.arguments().map(|(name, value)| (name.to_owned(), argument(call, value))).collect();
    let arguments = Arguments { named, typesetter: resources.typesetter.clone() };
    let output =
        (function.run)(&resources.library, &arguments).map_err(|refusal| refusal.about(function.name))?;
    Ok(publish(call, output))
}

fn argument(call: &Call, value: &Value) -> Argument {
    if let Some(holds) = value::as_switch(value) {
        return Argument::Flag(holds);
    }
    match value::meaning(&value::unboxed(value), call.inserts()) {
        Meaning::Failed | Meaning::Nothing => Argument::Nothing,
        Meaning::Flag(holds) => Argument::Flag(holds),
        Meaning::Fact(printed) => Argument::Fact(printed),
        Meaning::Typed(literal) => Argument::Typed(literal.value),
        Meaning::Text(text) => Argument::Text(call.inserts().phrase(&position::unmarked(text))),
        Meaning::List(items) => Argument::List(items.iter().map(|item| argument(call, item)).collect()),
        Meaning::Group(members) => {
            let named =
                members.iter().map(|(key, member)| (value::key_spelling(key), argument(call, member)));
            let typesetter = call.rendering.resources.typesetter.clone();
            Argument::Group(Arguments { named: named.collect(), typesetter })
        }
    }
}

fn block(call: &Call, insert: Insert) -> Value {
    format!("\n\n{}\n\n", call.inserts().placeholder(insert)).into()
}

fn publish(call: &Call, output: Output) -> Value {
    let mut requests = call.rendering.requests.borrow_mut();
    let from_root = |address: &str| Variable::text(&format!("/{address}"));
    match output {
        Output::Facts(node) => Variable::facts(&node, call.inserts()).0,
        Output::Figure(figure) => {
            for (address, text) in figure.widget.iter().flat_map(|widget| widget.tables.clone()) {
                requests.push(Request::Download { address, text: text.into() });
            }
            block(call, Insert::Drawing(figure))
        }
        Output::Download { address, text } => {
            let link = from_root(&address);
            requests.push(Request::Download { address, text: text.into() });
            link.0
        }
        Output::Listing(listing) => {
            let page = from_root(&format!("{}.html", listing.page));
            let links = Names::from([("page", page), ("download", from_root(listing.download))]);
            requests.push(Request::Listing(listing));
            Variable::group(links).0
        }
    }
}

fn numbered(call: &Call) -> Outcome {
    let kind = match call.text("kind")?.ok_or_else(|| call.missing("kind"))?.as_str() {
        "figure" => Counted::Figure,
        "table" => Counted::Table,
        "theorem" => Counted::Theorem,
        other => {
            return Err(Refusal::template(format!(
                "`kind` is \"figure\", \"table\" or \"theorem\", not \"{other}\""
            )));
        }
    };
    let id = call.argument("id").and_then(|id| value::spelling(id, call.inserts())).unwrap_or_default();
    let sortable = call.argument("sortable").is_some_and(|sortable| value::is_true(sortable, call.inserts()));
    let insert = Insert::Numbered { kind, id, sortable };
    Ok(if kind == Counted::Theorem { call.inserts().placeholder(insert).into() } else { block(call, insert) })
}

/// Makes a range. Its items are typed numbers even if its ends are facts.
fn range(call: &Call) -> Outcome {
    let (start, step) = (call.whole("start")?.unwrap_or(0), call.whole("step_by")?.unwrap_or(1));
    let end = call.whole("end")?.ok_or_else(|| call.missing("end"))?;
    if step == 0 || (start > end && step > 0) {
        return Err(Refusal::template(format!("`range` cannot go from {start} to {end} in steps of {step}")));
    }
    let numbers = std::iter::successors(Some(start), |number| number.checked_add(step));
    let is_inside = |number: &i128| if step > 0 { *number < end } else { *number > end };
    let numbers: Vec<i128> = numbers.take_while(is_inside).take(MAX_RANGE + 1).collect();
    call.rendering.spend_on_bytes(size_of_val(numbers.as_slice()));
    if numbers.len() > MAX_RANGE {
        return Err(Refusal::template(format!("this range is too long; the limit is {MAX_RANGE} numbers")));
    }
    Ok(numbers.into())
}
