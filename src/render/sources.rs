//! The list at a page's foot: each source, with its numbers, which lead back to where the page prints them.

use std::collections::BTreeMap;
use std::sync::Arc;

use html_escape::encode_double_quoted_attribute as attribute;

use crate::check::rows::first_id;
use crate::facts::Origin;
use crate::facts::phrase::{Markup, Notation, Phrase};
use crate::marks::insert::{Insert, Inserts};
use crate::spanish::digits::Style;
use crate::text::address::tidy_url;

pub fn section(printed: &[Arc<Insert>], inserts: &Inserts, style: &Style) -> String {
    let mut by_source: BTreeMap<(&str, Option<&str>), BTreeMap<_, _>> = BTreeMap::new();
    for insert in printed {
        // A text such as «10×8» is listed whole, and a figure's numbers one by one.
        let numbers = insert.numbers();
        let whole_text = insert.phrase();
        for number in numbers.iter().take(if whole_text.is_some() { 1 } else { usize::MAX }) {
            if let Origin::Given { source, url } = &*number.fact.origin {
                let phrase = whole_text.clone().unwrap_or_else(|| (*number).clone().into());
                let key = (number.fact.value.clone(), phrase.write(Markup::Plain, style));
                by_source
                    .entry((source, url.as_deref()))
                    .or_default()
                    .insert(key, (first_id(&number.fact.name), phrase));
            }
        }
    }
    if by_source.is_empty() {
        return String::new();
    }
    let mut items = String::new();
    for ((source, url), values) in by_source {
        let mut cited =
            format!("<cite>{}</cite>", inserts.of_phrase(Phrase::label(Notation::Source, source)));
        if let Some(url) = url {
            cited = format!("<a href=\"{}\">{cited}</a>", attribute(&tidy_url(url)));
        }
        // The values are joined with semicolons, since «y» would make one number of «treinta» and «dos».
        let link =
            |(id, value): (String, Phrase)| format!("<a href=\"#{id}\">{}</a>", inserts.of_phrase(value));
        let values: Vec<String> = values.into_values().map(link).collect();
        items += &format!("<li>{cited}: {}.</li>\n", values.join("; "));
    }
    format!("<section class=\"sources\">\n<h2>Fuentes de los datos</h2>\n<ul>\n{items}</ul>\n</section>\n")
}
