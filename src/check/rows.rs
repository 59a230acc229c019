//! A page's numbers, statements and claims as rows of the page of numbers, each tied to its element by an id.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Claim, Findings, Kind, Number, Slot, Stated};
use crate::passages::Ranges;

#[derive(Clone, Debug)]
pub enum Entry {
    Number(Number),
    Statement(Stated),
    Refuted(Stated),
    Claim(Claim),
}

/// What is printed alike in one section, however many times.
#[derive(Clone, Debug)]
pub struct Row {
    pub id: String,
    /// The id to link to: its own, unless it has no element to bear one.
    pub target: String,
    /// Which of the page's headings it is under, from 1.
    pub section: usize,
    pub entry: Entry,
}

/// The id of a fact's first appearance on a page. It is made of the name, so that links outlive an edit.
pub fn first_id(name: &str) -> String {
    format!("n-{}", &blake3::hash(name.as_bytes()).to_hex()[..6])
}

impl Entry {
    fn raw(&self) -> &Range<usize> {
        match self {
            Entry::Number(number) => &number.raw,
            Entry::Statement(stated) | Entry::Refuted(stated) => &stated.raw,
            Entry::Claim(claim) => &claim.raw,
        }
    }

    /// Its name, its text, and the nearest heading or figure.
    fn identity(&self) -> (&str, &str, &str) {
        match self {
            Entry::Number(Number {
                kind: Kind::Computed(name) | Kind::Given(name), text, anchor, ..
            }) => (name, text, anchor),
            Entry::Number(Number { kind: Kind::Chosen, text, anchor, .. }) => ("chosen", text, anchor),
            Entry::Number(Number { kind: Kind::Datum, text, anchor, .. }) => ("datum", text, anchor),
            Entry::Number(number) => ("unproved", &number.text, &number.anchor),
            Entry::Statement(stated) | Entry::Refuted(stated) => (&stated.text, &stated.text, &stated.anchor),
            Entry::Claim(claim) => (&claim.condition, &claim.text, &claim.anchor),
        }
    }
}

/// Each entry with the elements that lead to its row, in reading order. A checked number leads to its statement's.
fn entries(findings: &Findings) -> Vec<(Entry, Vec<Slot>)> {
    let mut entries = Vec::new();
    for stated in &findings.statements {
        entries.push((Entry::Statement(stated.clone()), Vec::from_iter(stated.slot)));
    }
    entries.extend(findings.refuted.iter().map(|stated| (Entry::Refuted(stated.clone()), Vec::new())));
    let statements =
        Ranges::new(entries.iter().enumerate().map(|(index, entry)| (entry.0.raw().clone(), index)));
    let is_marked = |number: &&Number| number.slot.is_some();
    let visible: FxHashSet<&Kind> =
        findings.numbers.iter().filter(is_marked).map(|number| &number.kind).collect();
    for number in findings.numbers.iter().chain(&findings.flags) {
        match &number.kind {
            Kind::Notation(_) | Kind::Refused | Kind::Repeated => {}
            Kind::Checked => {
                if let Some(&(_, index)) = statements.overlapping(&number.raw) {
                    entries[index].1.extend(number.slot);
                }
            }
            // An alt text or a title repeats what the page shows.
            kind if number.slot.is_none() && visible.contains(kind) => {}
            _ => entries.push((Entry::Number(number.clone()), Vec::from_iter(number.slot))),
        }
    }
    entries.extend(
        findings.claims.iter().map(|claim| (Entry::Claim(claim.clone()), Vec::from_iter(claim.slot))),
    );
    entries.sort_by_key(|(entry, _)| entry.raw().start);
    entries
}

/// Lists the rows, and fills the slots: the first element of a row gets its id, and the others name it.
pub fn assign(findings: &mut Findings) -> Vec<Row> {
    let entries = entries(findings);
    let mut rows: Vec<Row> = Vec::new();
    let mut known: FxHashMap<(usize, &str, &str), usize> = FxHashMap::default();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for (entry, slots) in &entries {
        let section = findings.headings.partition_point(|heading| heading.at <= entry.raw().start);
        let (name, text, anchor) = entry.identity();
        // A given number has one row a page, since the list of sources repeats it.
        let is_given = matches!(entry, Entry::Number(Number { kind: Kind::Given(_), .. }));
        let index = *known.entry((if is_given { 0 } else { section }, name, text)).or_insert_with(|| {
            let stem = first_id(name);
            let count = uses.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            let id = if *count == 1 { stem } else { format!("{stem}-{count}") };
            rows.push(Row { id, target: anchor.into(), section, entry: entry.clone() });
            rows.len() - 1
        });
        let row = &mut rows[index];
        for &slot in slots {
            let attribute = if findings.links.ids.insert(row.id.clone()) { "id" } else { "data-row" };
            findings.insertions[slot].1 = format!(r#" {attribute}="{}""#, row.id);
            row.target.clone_from(&row.id);
        }
    }
    lend_targets(&mut rows);
    rows
}

/// A statement in prose that is all facts has no element, and is reached through a number that it holds.
fn lend_targets(rows: &mut [Row]) {
    for index in 0..rows.len() {
        let (row, end) = (&rows[index], rows[index].entry.raw().end);
        let mut inside = rows[index + 1..].iter().take_while(|next| next.entry.raw().start < end);
        if let Some(lender) = inside.find(|next| row.target != row.id && next.target == next.id) {
            rows[index].target = lender.id.clone();
        }
    }
}
