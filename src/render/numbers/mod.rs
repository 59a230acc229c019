//! What a reader is told of a site's numbers: on their own page, in its JSON twin, and inside an article.

mod articles;
mod json;
mod kinds;
mod ledger;
mod origin;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use json::{address as json_address, text as json};
use ledger::Ledger;
use origin::{method, row_prefix, source_url, unread};
use serde_json::json;

use crate::check::provenance::Provenance;
use crate::facts::Fact;
use crate::figures::figure::json_script;
use crate::marks::insert::Inserts;
use crate::render::page::Page;
use crate::source::settings::Numbers;
use crate::template::{Names, Variable};
use crate::text::address;

/// The markup from which `numbers.js` reads the origins of an article's facts.
/// `numbers_page` is the path to the page of numbers from the page at `address`.
pub fn for_script<'a>(
    facts: impl Iterator<Item = &'a Arc<Fact>>,
    address: &str,
    numbers_page: &str,
) -> String {
    let (mut methods, mut indices, mut described) = (Vec::new(), BTreeMap::new(), serde_json::Map::new());
    for fact in facts.filter(|fact| fact.is_computed() || fact.is_given()) {
        let how = (method(fact), fact.second_proof(), source_url(fact));
        let index = *indices.entry(how.clone()).or_insert(methods.len());
        if index == methods.len() {
            methods.push(how);
        }
        described.insert(fact.name.clone(), json!([fact.meaning, index]));
    }
    let data = json_script(&json!({ "facts": described, "methods": methods, "rows": row_prefix(address) }));
    // The path goes in a `data-online` link, so that offline copies leave it out.
    format!(
        r#"{data}<a href="{}" hidden="" data-online=""></a>"#,
        html_escape::encode_double_quoted_attribute(numbers_page)
    )
}

/// Makes the page of numbers. `titles` holds each page's title, by address.
pub fn page(
    provenance: &Provenance,
    titles: &BTreeMap<&str, String>,
    settings: &Numbers,
    inserts: &Inserts,
) -> Page {
    let ledger = Ledger { provenance, titles, inserts };
    let mut numbers = ledger.tally("", provenance.counts);
    numbers.merge(&kinds::lists(&ledger));
    numbers.extend([
        ("articles", articles::list(&ledger)),
        ("unread", Variable::list(unread(provenance, settings).into_iter().map(Variable::text))),
        ("json", Variable::text(&address::url(&json_address(settings)))),
    ]);
    let page = Page::generated(&settings.address(), "Los números de este sitio", "numbers.html");
    Page { members: Names::from([("numbers", Variable::group(numbers))]), ..page }
}
