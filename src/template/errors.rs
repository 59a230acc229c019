//! The few errors that Tera itself can still raise, in our words.

use std::collections::BTreeMap;

use tera::ErrorKind;

use super::run::rendering::{MAX_BYTES, MAX_STEPS};
use crate::diagnostic::Refusal;
use crate::marks::position::{SourceMap, Span};
use crate::text::reserved::is_reserved;

pub fn too_much_work() -> Refusal {
    let mebibytes = MAX_BYTES >> 20;
    Refusal::template(format!(
        "this template does too much; the limit is {MAX_STEPS} steps a page, and {mebibytes} MiB of text"
    ))
}

/// Rewords and places one of Tera's errors. `own` is the map of the rendered text, if that is a page and not
/// one of the templates.
pub fn explain(
    error: &tera::Error,
    maps: &BTreeMap<String, SourceMap>,
    own: Option<&SourceMap>,
) -> (Refusal, Option<Span>) {
    let (message, span) = match error.kind() {
        ErrorKind::Io(_) => return (too_much_work(), None),
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            let map = maps.get(report.filename()).or(own);
            (report.message().to_owned(), map.and_then(|map| map.span_at(report.span().range.start)))
        }
        _ => (
            error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned(),
            None,
        ),
    };
    // These limits have no kind of their own, which is why Tera's version is pinned.
    let message = match message.as_str() {
        "The expression is too complex" => {
            "this tag is too complex; the limit is 250 operators and filters, with `and` and `or` counted \
             twice"
                .into()
        }
        "The template nesting is too deep" => "blocks nest too deeply; the limit is 39 levels".into(),
        "Maximum render recursion depth for components exceeded." => {
            "components call each other too deeply; the limit is a depth of 20".into()
        }
        _ => message.replace(is_reserved, ""),
    };
    (Refusal::template(message), span)
}
