//! The page of numbers, for programs.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::origin::{method, unread, url};
use crate::check::provenance::{Provenance, Spot, Typed};
use crate::facts::Origin;
use crate::source::settings::Numbers;
use crate::text::address;

/// The address of the heading or figure nearest to a spot.
fn place(spot: &Spot) -> String {
    url(spot.page, spot.anchor)
}

pub fn address(settings: &Numbers) -> String {
    format!("{}.json", settings.page)
}

pub fn text(provenance: &Provenance, settings: &Numbers) -> String {
    let (mut facts, mut given, mut claims) = (Vec::new(), Vec::new(), Vec::new());
    for (fact, spots) in &provenance.facts {
        let (name, value) = (&fact.name, fact.plain());
        let appears = BTreeSet::from_iter(spots.iter().map(place));
        let links = Vec::from_iter(spots.iter().map(|spot| url(spot.page, spot.target)));
        if let Origin::Given { source, url } = &*fact.origin {
            given.push(json!({
                "name": name,
                "value": value,
                "source": source,
                "url": url,
                "appears": appears,
                "links": links,
            }));
        } else {
            facts.push(json!({
                "name": name, "value": value, "meaning": fact.meaning, "method": method(fact),
                "second_proof": fact.second_proof(), "appears": appears, "links": links,
            }));
        }
    }
    for (claim, spot) in &provenance.claims {
        claims.push(json!({ "text": claim.text, "condition": claim.condition, "appears": [place(spot)] }));
    }
    let mut unchecked = Vec::new();
    for statements in provenance.unchecked.values() {
        for (stated, spot) in statements {
            let reasons = Vec::from_iter(
                stated
                    .reasons()
                    .into_iter()
                    .map(|reason| json!({ "code": reason.key(), "message": reason.to_string() })),
            );
            let appears = [place(spot)];
            unchecked.push(json!({
                "text": stated.text,
                "verdict": stated.extent().key(),
                "reasons": reasons,
                "appears": appears,
            }));
        }
    }
    let notation: BTreeMap<_, _> =
        provenance.notation.iter().map(|(kind, texts)| (kind.key(), texts.len())).collect();
    let by_page = |typed: &Typed| -> Vec<_> {
        let listed = |numbers: &BTreeSet<(usize, &str)>| {
            Vec::from_iter(numbers.iter().map(|number| number.1.to_owned()))
        };
        typed
            .iter()
            .map(|(page, numbers)| json!({ "page": address::url(page), "numbers": listed(numbers) }))
            .collect()
    };
    let all = json!({
        "counts": provenance.counts, "facts": facts, "given": given, "claims": claims, "unchecked": unchecked,
        "chosen": by_page(&provenance.chosen), "unproved": by_page(&provenance.unproved),
        "notation": notation, "unread": unread(provenance, settings),
    });
    format!("{all:#}\n")
}
