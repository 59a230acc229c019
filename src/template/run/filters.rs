//! Every filter that an author can call.

use super::call::{Call, Outcome};
use super::{Hook, fact_filters as facts, list_filters as lists, text_filters as texts};
use crate::facts::printed::NumberFormat;
use crate::template::value;
use crate::text::reserved::FAILED;

/// These are Trebejo's own filters, each with the arguments that it takes.
const OURS: [(&str, &[&str], Hook); 21] = [
    ("calc", &[], facts::calculate),
    ("given", &["source", "url"], facts::give),
    ("chosen", &[], facts::choose),
    ("count", &[], facts::count),
    ("claim", &["that"], facts::claim),
    ("wrong", &[], facts::wrong),
    ("round", &["decimals", "precision", "digits", "method"], facts::round),
    ("percent", &["decimals", "digits"], facts::percent),
    ("scale", &["decimals", "digits", "unit"], facts::scale),
    ("words", &["gender", "apocope"], facts::words),
    ("binary", &["width"], facts::binary),
    ("fraction", &[], |call| facts::in_form(call, NumberFormat::Fraction)),
    ("year", &[], |call| facts::in_form(call, NumberFormat::Ungrouped { width: 0 })),
    ("roman", &[], |call| facts::in_form(call, NumberFormat::Roman)),
    ("pluralize", &["singular", "plural"], facts::pluralize),
    ("list", &["conjunction"], lists::list),
    ("join", &["sep"], lists::join),
    ("sort", &["attribute"], lists::sort),
    ("capitalize", &[], texts::change_case),
    ("markdown", &[], texts::markdown),
    ("dedent", &[], texts::dedent),
];

/// These are the rest of Tera's filters, grouped by what they need to know of a value.
const TERAS: [(&[&str], Hook); 12] = [
    (&["trim", "trim_start", "trim_end", "replace", "indent", "split", "newlines_to_br"], texts::edit),
    (&["escape", "escape_html", "escape_xml"], texts::edit),
    (&["truncate", "reverse"], texts::cut),
    (&["length", "wordcount"], texts::measure),
    (&["upper", "lower", "title"], texts::change_case),
    (&["str"], texts::as_text),
    (&["safe"], texts::safe),
    (&["abs", "int", "float"], facts::convert),
    (&["first", "last", "nth", "values", "keys", "pairs"], lists::pick),
    (&["get"], lists::get),
    (&["unique"], lists::unique),
    (&["group_by"], lists::group_by),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    let teras = TERAS.iter().flat_map(|(names, _)| names.iter().copied());
    OURS.iter().map(|filter| filter.0).chain(teras).chain(["default"])
}

pub fn apply(call: &Call) -> Outcome {
    let name = call.name();
    if name == "default" {
        return lists::default(call);
    }
    let ours = OURS.iter().find(|filter| filter.0 == name);
    if let Some((_, parameters, _)) = ours {
        call.accept_only(parameters)?;
    }
    if value::is_failed(call.value) || call.arguments().any(|(_, argument)| value::holds_failure(argument)) {
        return Ok(FAILED.into());
    }
    let teras = || TERAS.iter().find(|(names, _)| names.contains(&name)).map(|filter| filter.1);
    let filter =
        ours.map(|filter| filter.2).or_else(teras).expect("`compile` lets only known filters through");
    match filter(call) {
        // The value holds a fault that was already reported, and this one may only follow from it.
        Err(_) if value::holds_failure(call.value) => Ok(FAILED.into()),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_has_an_example_of_every_filter_function_and_component() {
        let manual = concat!(
            include_str!("../../../docs/reference.md"),
            include_str!("../../../docs/figures.md"),
            include_str!("../../../docs/games.md")
        );
        let examples: String = manual.split("\n```").skip(1).step_by(2).collect();
        let mut usages: Vec<String> = super::OURS.iter().map(|filter| format!("| {}", filter.0)).collect();
        usages.extend(
            crate::template::run::function_names(crate::subjects::ALL).map(|name| format!("{name}(")),
        );
        for definition in include_str!("../../../templates/components.html").split("{% component ").skip(1) {
            usages.push(format!("<{}", definition.split('(').next().unwrap()));
        }
        usages.retain(|usage| !examples.contains(usage) && usage != "throw(");
        assert_eq!(usages, [""; 0]);
    }
}
