//! Every number of a site, gathered from its finished files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::findings::{Claim, Counts, Kind, Number, Stated};
use super::page::Inventory;
use super::rows::Entry;
use crate::facts::Fact;
use crate::facts::phrase::Notation;
use crate::marks::insert::Inserts;
use crate::text::address;

/// Where a reader finds something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot<'a> {
    pub page: &'a str,
    /// The nearest heading or figure.
    pub anchor: &'a str,
    /// The id of the element itself.
    pub target: &'a str,
}

/// For each page, the distinct numbers of one kind, shortest first.
pub type Typed<'a> = BTreeMap<&'a str, BTreeSet<(usize, &'a str)>>;

pub struct Provenance<'a> {
    /// The files, in reading order.
    pub files: Vec<&'a Inventory>,
    /// The pictures that the pages show, and whose text cannot be read.
    pub unread_pictures: BTreeSet<String>,
    pub counts: Counts,
    pub facts: Vec<(Arc<Fact>, BTreeSet<Spot<'a>>)>,
    pub chosen: Typed<'a>,
    pub unproved: Typed<'a>,
    pub claims: Vec<(&'a Claim, Spot<'a>)>,
    /// For each page that has any, the statements with a link that was not checked.
    pub unchecked: BTreeMap<&'a str, Vec<(&'a Stated, Spot<'a>)>>,
    pub notation: BTreeMap<Notation, Vec<&'a str>>,
}

fn unread_pictures(files: &[&Inventory]) -> BTreeSet<String> {
    let read: BTreeSet<&str> =
        files.iter().filter(|file| file.is_read).map(|file| file.address.as_str()).collect();
    let mut unread = BTreeSet::new();
    for file in files {
        for picture in &file.pictures {
            let address = match address::resolve(&file.address, picture) {
                _ if picture.starts_with("data:") => format!("data:… ({})", file.address),
                Some((address, _)) if !address::is_external(picture) => address,
                _ => picture.clone(),
            };
            // A thumbnail repeats a figure that was read in its own page.
            if !read.contains(address.as_str()) && !address.starts_with(address::THUMBNAILS) {
                unread.insert(address);
            }
        }
    }
    unread
}

impl<'a> Provenance<'a> {
    pub fn gather(files: &[&'a Inventory], inserts: &Inserts) -> Provenance<'a> {
        let mut spots: BTreeMap<&str, BTreeSet<Spot>> = BTreeMap::new();
        let mut notation: BTreeMap<Notation, Vec<&str>> = BTreeMap::new();
        let (mut claims, mut chosen, mut unproved) = (Vec::new(), Typed::new(), Typed::new());
        let mut unchecked: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for file in files {
            let page = file.address.as_str();
            for number in &file.numbers {
                match &number.kind {
                    Kind::Notation(kind) => notation.entry(*kind).or_default().push(&number.text),
                    Kind::Chosen | Kind::Datum => {
                        _ = chosen.entry(page).or_default().insert((number.text.len(), &number.text))
                    }
                    Kind::Unproved => {
                        _ = unproved.entry(page).or_default().insert((number.text.len(), &number.text))
                    }
                    Kind::Computed(_) | Kind::Given(_) | Kind::Checked | Kind::Repeated | Kind::Refused => {}
                }
            }
            for row in &file.rows {
                let spot = |anchor: &'a str| Spot { page, anchor, target: &row.target };
                match &row.entry {
                    Entry::Number(Number {
                        kind: Kind::Computed(name) | Kind::Given(name), anchor, ..
                    }) => {
                        spots.entry(name).or_default().insert(spot(anchor));
                    }
                    Entry::Statement(stated) if !stated.reasons().is_empty() => {
                        unchecked.entry(page).or_default().push((stated, spot(&stated.anchor)));
                    }
                    Entry::Claim(claim) => claims.push((claim, spot(&claim.anchor))),
                    _ => {}
                }
            }
        }
        let mut facts: Vec<_> =
            spots.into_iter().filter_map(|(name, spots)| Some((inserts.fact(name)?, spots))).collect();
        // Numbers in a name are sorted by value, so that item 2 of a list comes before item 10.
        facts.sort_by_cached_key(|(fact, _)| {
            fact.name.split('.').map(|part| (part.parse::<u64>().ok(), part.to_owned())).collect::<Vec<_>>()
        });
        Provenance {
            files: files.to_vec(),
            unread_pictures: unread_pictures(files),
            counts: Counts::of(files.iter().flat_map(|file| &file.numbers))
                .with_statements(files.iter().flat_map(|file| &file.statements)),
            unchecked,
            facts,
            chosen,
            unproved,
            claims,
            notation,
        }
    }
}
