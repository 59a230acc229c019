//! Holds a build's finished files to the rule, with each fault at its place in the author's source.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Heading, Number, Stated};
use super::inspection;
use super::links::{self, Destination};
use super::locate::Locator;
use super::rows::{self, Row};
use super::rule::Rule;
use crate::diagnostic::{Code, Faults, Place, Refusal, Source, parallel};
use crate::marks::edited::{Edited, Traced};
use crate::marks::position::{Files, Span};
use crate::output::Output;
use crate::text::address::decoded;
use crate::text::reserved;

const FILES_A_JOB: usize = 64;

/// What the rest of the build needs to know of a finished file.
#[derive(Default)]
pub struct Inventory {
    pub address: String,
    /// The file to blame for faults that have no place.
    pub source_name: String,
    /// The other pages whose numbers it shows, as a list shows titles.
    pub quoted: Vec<String>,
    pub numbers: Vec<Number>,
    pub rows: Vec<Row>,
    pub headings: Vec<Heading>,
    pub pictures: Vec<String>,
    /// For a copied file: it has text that was read, and was not excused from the rule.
    pub is_read: bool,
    /// It is in another language, so its numbers in words were not read.
    pub is_foreign: bool,
    pub statements: Vec<Stated>,
    /// The ids in it. They are unknown for a page that was cut short, which may lack some.
    pub ids: Option<FxHashSet<String>>,
    /// Links to other files, which can be followed only once all exist.
    pub links: Vec<(String, Option<Span>)>,
}

/// The one warning for all the numbers of a file that a lenient level lets through.
fn tolerance(numbers: &[Number]) -> Refusal {
    let message = match numbers.len() {
        1 => "this number has no origin, and is published as unproved".into(),
        many => format!("{many} numbers, from this one on, have no origin and are published as unproved"),
    };
    Refusal::new(Code::NoOrigin, message).hint("to see each one, build with `--level normal`")
}

/// Returns the page as it is published, with its typed numbers marked.
pub fn read(
    page: Traced,
    address: &str,
    source_name: &str,
    rule: &Rule,
    faults: &mut Faults,
) -> (String, Inventory) {
    // A title keeps the rules of its own page wherever it is listed.
    let other_page = |offset: usize| {
        let source = rule.registry.files.source(page.span_at(offset)?)?;
        (source.name != source_name && rule.is_page(&source.name)).then_some(source)
    };
    let quoted = RefCell::new(BTreeSet::new());
    let rules = |offset: usize| match other_page(offset) {
        Some(other) => {
            quoted.borrow_mut().insert(other.name.clone());
            rule.rules(&other.name)
        }
        None => rule.rules(source_name),
    };
    let mut findings = inspection::read(page.html(), rule, &rules);
    let place = |offset: usize, text: &str| rule.registry.files.place(page.span_at(offset), text);
    // A title or a heading stands several times in its page, and in others.
    let mut seen = FxHashSet::default();
    let mut is_first = |offset: usize, text: &str| {
        let span = page.span_at(offset).map(|span| (span.file, span.start, text.to_owned()));
        other_page(offset).is_none() && seen.insert(span)
    };
    findings.tolerated.retain(|number| is_first(number.raw.start, &number.text));
    findings.statements.retain(|stated| is_first(stated.raw.start, &stated.text));
    if let Some(first) = findings.tolerated.first() {
        faults.push(tolerance(&findings.tolerated).at(place(first.raw.start, &first.text)).into_warning());
    }
    let mut locator = Locator::new(&page, &rule.registry.files);
    for problem in std::mem::take(&mut findings.problems) {
        let place = locator.place(&problem.at);
        let premises = problem.premises.iter().filter_map(|premise| locator.place(premise)).collect();
        faults.push(problem.fault_at(place).given(premises));
    }
    for &forged in findings.marks.iter().filter(|&&offset| !page.is_generated(offset)) {
        let message = "only Trebejo writes the attributes that state a number's origin";
        faults.push(Refusal::new(Code::NoOrigin, message).at(place(forged, "data-")));
    }
    if let Some(at) = reserved::find(page.html()) {
        let message = "a number was cut apart here, or put where it cannot be shown";
        faults.push(Refusal::template(message).at(place(at, "")));
    }
    for repeated in &findings.links.repeated_ids {
        let message = format!("the id `{}` is used twice", repeated.target);
        faults.push(Refusal::new(Code::Markup, message).at(place(repeated.raw.start, &repeated.target)));
    }
    let rows = rows::assign(&mut findings);
    let (ids, mut links) = (findings.links.ids, Vec::new());
    for link in findings.links.outgoing {
        if link.target.starts_with('/') && !link.target.starts_with("//") {
            let message = format!(
                "`{}` starts with `/`, so it breaks offline and under a folder; make it relative",
                link.target
            );
            faults.push(
                Refusal::new(Code::BrokenLink, message)
                    .at(place(link.raw.start, &link.target))
                    .into_warning(),
            );
        }
        if !link.target.starts_with('#') {
            links.push((link.target, page.span_at(link.raw.start)));
        } else if !ids.contains(&*decoded(&link.target[1..]))
            && let Err(broken) = links::follow(address, &link.target, None, |_| Destination::Page(&ids))
        {
            faults.push(broken.at(place(link.raw.start, &link.target)));
        }
    }
    let marked = findings.insertions.into_iter().map(|(at, text)| (at..at, text)).collect();
    let mut html = Edited::new(page.into_html(), marked).text;
    html.shrink_to_fit();
    let is_foreign = !rule.rules(source_name).is_spanish;
    let (address, source_name) = (address.into(), source_name.into());
    (
        html,
        Inventory {
            address,
            source_name,
            quoted: Vec::from_iter(quoted.into_inner()),
            numbers: findings.numbers,
            rows,
            headings: findings.headings,
            pictures: findings.links.pictures,
            is_read: true,
            is_foreign,
            statements: findings.statements,
            ids: Some(ids),
            links,
        },
    )
}

/// Reads an HTML or SVG file that is copied as it is.
pub fn read_copy(source: &Arc<Source>, address: &str, rule: &Rule, faults: &mut Faults) -> Inventory {
    const HINT: &str = "a copied file cannot hold facts: move its numbers into a page, or list it under \
        `unread` in [numbers] of site.toml";
    let (mut findings, start) = (
        inspection::read(&source.text, rule, &|_| rule.rules(&source.name)),
        rule.registry.files.add(source),
    );
    // A copy is published as it is, so its elements get no ids.
    findings.numbers.iter_mut().for_each(|number| number.slot = None);
    findings.statements.iter_mut().for_each(|stated| stated.slot = None);
    let rows = rows::assign(&mut findings);
    let links = findings.links.outgoing.into_iter().map(|link| (link.target, Some(start.pinned(&link.raw))));
    let mut inventory = Inventory {
        address: address.into(),
        source_name: source.name.clone(),
        ids: Some(findings.links.ids),
        links: links.collect(),
        ..Inventory::default()
    };
    if !rule.is_unread(address) {
        // Matplotlib draws its letters as outlines, and a picture inside a picture is not read either.
        inventory.is_read = findings.has_text && findings.links.pictures.is_empty();
        (inventory.rows, inventory.headings) = (rows, findings.headings);
        (inventory.numbers, inventory.statements) = (findings.numbers, findings.statements);
        if let Some(first) = findings.tolerated.first() {
            faults.push(
                tolerance(&findings.tolerated).at(Place::new(source, first.raw.clone())).into_warning(),
            );
        }
        for problem in findings.problems {
            let place = Place::new(source, problem.at.raw.clone());
            let fault = problem.fault_at(Some(place));
            faults.push(if fault.code == Code::Latex { fault } else { fault.hint(HINT) });
        }
    }
    inventory
}

/// `unreadable` are the addresses of the sources that could not be read, to which a link is not at fault.
pub fn follow_links(
    read: &[&Inventory],
    output: &Output,
    unreadable: &[String],
    base_url: Option<&str>,
    sources: &Files,
    faults: &mut Faults,
) {
    let anchors: FxHashMap<&str, &FxHashSet<String>> =
        read.iter().filter_map(|file| Some((file.address.as_str(), file.ids.as_ref()?))).collect();
    let find = |address: &str| match anchors.get(address) {
        Some(ids) => Destination::Page(ids),
        None if output.get(address).is_some() || unreadable.iter().any(|known| known == address) => {
            Destination::File
        }
        None => Destination::Nothing,
    };
    // Every page of a folder has the same links to styles, scripts and the front page.
    let follow_all = |files: &[&Inventory], faults: &mut Faults| {
        let mut sound = FxHashSet::default();
        for file in files {
            let folder = file.address.rsplit_once('/').map_or("", |parts| parts.0);
            for (target, span) in &file.links {
                if sound.contains(&(folder, target.as_str())) {
                    continue;
                }
                match links::follow(&file.address, target, base_url, find) {
                    Err(broken) => faults.push(broken.at(sources.place(*span, "")).or_in(&file.source_name)),
                    Ok(()) if target.starts_with(['#', '?']) => {}
                    Ok(()) => _ = sound.insert((folder, target.as_str())),
                }
            }
        }
    };
    parallel::each(read.chunks(FILES_A_JOB).collect(), faults, follow_all);
}
