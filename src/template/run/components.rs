//! A component's arguments. Tera would take a fact for a text, and stop the page at the first bad one.

use tera::Value;

use super::call::{Call, Outcome};
use super::tests_of_values::is_of_sort;
use crate::diagnostic::{Refusal, unknown};
use crate::template::value::{self, Meaning};

/// Notes where a component is called, and adds no argument.
pub fn enter(_: &Call) -> Outcome {
    Ok(tera::Map::new().into())
}

/// Picks the value of one parameter from the group of all the arguments.
pub fn parameter(call: &Call) -> Outcome {
    let (name, inserts) = (call.text("parameter")?.unwrap_or_default(), call.inserts());
    let passed = call.value.as_map().and_then(|passed| value::member(passed, &name, inserts));
    let Some(passed) = passed.or(call.argument("implicit").filter(|value| !value.is_none())) else {
        return call.argument("default").cloned().ok_or_else(|| call.missing(&name));
    };
    let default = call.argument("default").map(|default| value::meaning(default, inserts));
    let sorts = ["string", "bool", "integer", "float", "array", "map"];
    let inferred = default.and_then(|default| sorts.into_iter().find(|sort| is_of_sort(sort, &default)));
    let Some(sort) = call.text("sort")?.or(inferred.map(Into::into)) else { return Ok(passed.clone()) };
    let meaning = value::meaning(passed, inserts);
    match (sort.as_str(), &meaning, value::as_switch(passed)) {
        ("bool", _, Some(holds)) => Ok(holds.into()),
        // A fact can be printed wherever a text can.
        (_, Meaning::Failed, _) | ("string", Meaning::Fact(_), _) => Ok(passed.clone()),
        _ if is_of_sort(&sort, &meaning) => Ok(passed.clone()),
        _ => Err(Refusal::template(format!(
            "`{name}` of `{}` is of the type {sort}, and was given {}",
            call.name(),
            meaning.sort()
        ))),
    }
}

/// Gathers the arguments that match no parameter. They are a fault, unless the component collects them.
pub fn other_arguments(call: &Call) -> Outcome {
    let known: Vec<&str> =
        call.argument("known").and_then(Value::as_str).unwrap_or_default().split_whitespace().collect();
    let mut others = call.value.as_map().cloned().unwrap_or_default();
    others.retain(|name, _| !known.contains(&name.as_str().unwrap_or_default()));
    if call.argument("collects").is_none() {
        for stray in others.keys() {
            call.fail(Refusal::template(unknown(
                &format!("argument of `{}`", call.name()),
                &stray.to_string(),
                &known,
            )));
        }
    }
    Ok(others.into())
}
