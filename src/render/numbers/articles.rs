//! The site's numbers by article and section, in reading order.

use html_escape::encode_text;

use super::ledger::Ledger;
use super::origin::{method, row_prefix, source_url, url};
use crate::check::findings::{Counts, Kind, Number, Stated};
use crate::check::page::Inventory;
use crate::check::rows::{Entry, Row};
use crate::facts::phrase::Notation;
use crate::facts::printed::Printed;
use crate::template::{Names, Variable};

/// A long number may break only between its groups of digits.
fn breakable(number: &str) -> String {
    let text = encode_text(number);
    if number.len() < 16 {
        text.into()
    } else {
        text.replace('\u{202f}', "\u{202f}<wbr>").replace('.', ".<wbr>")
    }
}

fn number(ledger: &Ledger, number: &Number, members: &mut Names) {
    let context =
        if number.context == number.text { String::new() } else { format!("«{}»", number.context) };
    members.set("value", ledger.markup(Notation::Name, &breakable(&number.text)));
    members.set("meaning", ledger.label(Notation::Name, &context));
    let (Kind::Computed(name) | Kind::Given(name)) = &number.kind else {
        if number.kind == Kind::Datum {
            members.set(
                "meaning",
                ledger.label(Notation::Name, &format!("Es un dato del enunciado. {context}")),
            );
        }
        return members
            .set("kind", Variable::text(if number.kind == Kind::Unproved { "unproved" } else { "chosen" }));
    };
    let Some(fact) = ledger.inserts.fact(name) else { return };
    members.set("method", ledger.label(Notation::Source, method(&fact)));
    if fact.is_given() {
        members.set("kind", Variable::text("given"));
        return members.set("source", Variable::text(&source_url(&fact).unwrap_or_default()));
    }
    members.extend([
        ("kind", Variable::text(if fact.second_proof().is_some() { "confirmed" } else { "computed" })),
        ("meaning", ledger.label(Notation::Name, &fact.meaning)),
        ("second_proof", ledger.label(Notation::Source, fact.second_proof().unwrap_or_default())),
        ("exact", ledger.number(Printed::exactly(fact.clone()))),
        ("code", Variable::text(name)),
    ]);
}

fn statement(ledger: &Ledger, stated: &Stated, kind: &str, members: &mut Names) {
    members.extend([
        ("kind", Variable::text(kind)),
        ("value", ledger.statement(stated)),
        ("meaning", ledger.label(Notation::Name, &stated.explanation())),
    ]);
}

fn row(ledger: &Ledger, page: &str, row: &Row) -> Variable {
    let optional = ["meaning", "method", "second_proof", "source", "exact", "code"];
    let mut members = Names::from(optional.map(|name| (name, Variable::text(""))));
    members.set("id", Variable::text(&format!("{}{}", row_prefix(page), row.id)));
    members.set("url", Variable::text(&url(page, &row.target)));
    match &row.entry {
        Entry::Number(found) => number(ledger, found, &mut members),
        Entry::Statement(stated) => statement(ledger, stated, stated.extent().key(), &mut members),
        Entry::Refuted(stated) => statement(ledger, stated, "false", &mut members),
        Entry::Claim(claim) => members.extend([
            ("kind", Variable::text("claim")),
            ("value", ledger.label(Notation::Name, &format!("«{}»", claim.text))),
            ("meaning", ledger.label(Notation::Name, &claim.explanation)),
            ("code", Variable::text(&claim.condition)),
        ]),
    }
    Variable::group(members)
}

fn article(ledger: &Ledger, file: &Inventory) -> Variable {
    let (page, prefix) = (file.address.as_str(), row_prefix(&file.address));
    let sections = file.rows.chunk_by(|a, b| a.section == b.section).map(|rows| {
        let heading = rows[0].section.checked_sub(1).map_or("Cabecera", |index| &file.headings[index].text);
        Variable::group([
            ("title", ledger.label(Notation::Name, heading)),
            ("rows", Variable::list(rows.iter().map(|found| row(ledger, page, found)))),
        ])
    });
    let is_confirmed = |number: &&Number| match &number.kind {
        Kind::Computed(name) => ledger.inserts.fact(name).is_some_and(|fact| fact.second_proof().is_some()),
        _ => false,
    };
    let mut members = ledger.tally(&prefix, Counts::of(&file.numbers).with_statements(&file.statements));
    members.extend([
        ("id", Variable::text(&format!("{prefix}filas"))),
        ("link", ledger.link(page, "")),
        ("is_foreign", Variable::flag(file.is_foreign)),
        (
            "confirmed",
            ledger.count(&format!("{prefix}confirmed"), file.numbers.iter().filter(is_confirmed).count()),
        ),
        ("sections", Variable::list(sections)),
    ]);
    Variable::group(members)
}

pub fn list(ledger: &Ledger) -> Variable {
    let files = ledger.provenance.files.iter().filter(|file| !file.rows.is_empty() || file.is_foreign);
    Variable::list(files.map(|file| article(ledger, file)))
}
