//! Puts a page in its layout, which gives its finished HTML.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::body::Body;
use super::offline::solutions;
use super::page::{Page, Summary};
use super::{Publication, expand, numbers, sources};
use crate::check::rule::PageRules;
use crate::diagnostic::Faults;
use crate::document::plain;
use crate::facts::Fact;
use crate::marks::edited::Traced;
use crate::marks::insert::{Insert, Inserts};
use crate::marks::position::unmarked;
use crate::source::level::Level;
use crate::template::{Names, Request, Scope, Templates, Variable};
use crate::text::address::{self, NOT_FOUND};
use crate::text::css;

/// The scripts that a page loads, once each.
fn scripts(wanted: Vec<&'static str>) -> Vec<&'static str> {
    let mut scripts = if wanted.is_empty() { Vec::new() } else { vec!["widgets"] };
    for script in wanted {
        if !scripts.contains(&script) {
            scripts.push(script);
        }
    }
    scripts
}

/// Where the page and its copies are published. Each is empty if there is none.
fn addresses(page: &Summary, publication: &Publication) -> [(&'static str, Variable); 5] {
    let (mut canonical, mut card, mut single_file) = Default::default();
    if let Some(base_url) = &publication.base_url
        && page.address != NOT_FOUND
    {
        canonical = format!("{base_url}{}", address::url(&page.address));
        card = format!("{base_url}{}", address::url(&address::of_card(&page.address)));
    }
    if publication.downloads.single_file && page.is_article {
        single_file = address::url(&address::of_single_file(&page.address));
    }
    let pdf = |has_solutions: bool| {
        let is_printed =
            publication.downloads.pdf && page.is_article && (has_solutions || page.has_solutions);
        if is_printed { address::url(&address::of_pdf(&page.address, has_solutions)) } else { String::new() }
    };
    [
        ("canonical", canonical),
        ("card", card),
        ("single_file", single_file),
        ("pdf", pdf(true)),
        ("pdf_without_solutions", pdf(false)),
    ]
    .map(|(name, url)| (name, Variable::text(&url)))
}

/// The layout's `page`, and the page's content.
fn members(
    summary: &Summary,
    body: Body,
    rules: &PageRules,
    publication: &Publication,
    inserts: &Inserts,
) -> (Names, String) {
    let Body { html: mut content, contents, scripts: mut wanted, title_id } = body;
    let mut printed: Vec<Arc<Insert>> = Vec::new();
    for html in [&summary.title.html, &summary.description.html, &content] {
        printed.extend(inserts.find(html).map(|(_, insert)| insert));
    }
    let numbers = printed.iter().flat_map(|insert| insert.numbers());
    let facts: BTreeMap<&str, &Arc<Fact>> =
        numbers.map(|number| (number.fact.name.as_str(), &number.fact)).collect();
    content += &sources::section(&printed, inserts, &publication.style);

    let mut origins = String::new();
    if contents.is_some() {
        wanted.push("contents");
    }
    let is_lenient = rules.level == Level::Lenient;
    let may_be_marked = is_lenient
        || printed.iter().filter_map(|insert| insert.figure()).any(|figure| !figure.claims.is_empty())
        || !rules.chosen.is_empty()
        || ["<math", " = ", " ≈ "].iter().any(|sign| crate::text::bytes::contains(&content, sign));
    if summary.is_article && (!facts.is_empty() || may_be_marked) {
        wanted.push("numbers");
        let numbers_page = publication.root_of(&summary.address) + &address::url(&publication.numbers_page);
        origins = numbers::for_script(facts.values().copied(), &summary.address, &numbers_page);
    }
    if publication.features.search && summary.is_article {
        wanted.extend(["terms", "found"]);
    }
    let [site_title, page_title] = [&publication.title, &summary.title]
        .map(|title| css::running_head(&plain::resolved(&title.plain, inserts, &publication.style)));
    let mut members = summary.members(inserts);
    members.extend(addresses(summary, publication));
    members.extend([
        ("content", Variable::html(&content)),
        ("contents", Variable::html(&contents.unwrap_or_default())),
        ("scripts", Variable::list(scripts(wanted).into_iter().map(Variable::text))),
        (
            "running_heads",
            Variable::html(&format!(":root{{--site-title:{site_title};--page-title:{page_title}}}")),
        ),
        ("origins", Variable::html(&origins)),
        ("is_lenient", Variable::flag(is_lenient)),
        ("author", Variable::text("")),
        ("subtitle", Variable::text("")),
        ("title_id", Variable::text(&title_id)),
        ("lang", Variable::text(summary.language.as_deref().unwrap_or("es"))),
        ("listed", Variable::list([])),
        ("tag_links", Variable::list([])),
    ]);
    members.extend(
        ["previous", "next", "earlier_list", "later_list", "tag_index"].map(|name| (name, Variable::none())),
    );
    (members, content)
}

/// Returns the page's HTML, and the files that its layout asked for. It takes the page's body.
pub fn lay_out(
    page: &mut Page,
    rules: &PageRules,
    publication: &Publication,
    templates: &Templates,
    globals: &Arc<Names>,
    faults: &mut Faults,
) -> (Traced, Vec<Request>) {
    let (root, registry) = (publication.root_of(&page.summary.address), templates.registry());
    page.summary.has_solutions = publication.downloads.pdf && solutions::are_in(&unmarked(&page.body.html));
    let (mut members, content) =
        members(&page.summary, std::mem::take(&mut page.body), rules, publication, &registry.inserts);
    members.merge(&page.members);
    let locals = Names::from([("page", Variable::group(members)), ("root", Variable::text(&root))]);
    let laid_out = templates.lay_out(&page.layout, &Scope { globals, locals: &locals }, faults);
    let html = if laid_out.is_partial { content.clone() } else { laid_out.text };
    (expand::expand(&html, content, registry, &publication.style, &root, faults), laid_out.requests)
}
