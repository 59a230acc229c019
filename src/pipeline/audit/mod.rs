//! Finds false mathematics in a text that belongs to no site.

mod book;
mod command;
mod findings;
pub mod input;
mod latex;
mod listings;
mod markup;
mod moduli;
mod parts;
mod preamble;
mod report;
mod shelf;

use std::ops::Range;
use std::sync::Arc;

pub use book::Book;
pub use findings::{Audit, Finding};
use html_escape::encode_text;
use indexmap::IndexMap;
use markup::{Markup, Page};
use parts::Piece;
use rayon::prelude::*;
pub use report::Report;
pub use shelf::Shelf;

use crate::check::locate::Locator;
use crate::diagnostic::Place;
use crate::facts::phrase::Notation;
use crate::formula::macros::{self, Macros};
use crate::maths::number::exact::Rational;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::{Passage, Role, readable, reader};
use crate::statements::read::PageSettings;
use crate::statements::verdict::{Judgement, Statement};
use crate::statements::{self, Checker};

/// Code is left alone, and so is what the page itself strikes out or marks as false.
fn each_statement(html: &str, settings: &PageSettings, mut visit: impl FnMut(&Statement, &Passage)) {
    let mut checker = Checker::default();
    reader::read(html, |_| {}, &mut |passage: &Passage| {
        let unread = passage
            .spans
            .iter()
            .filter(|span| matches!(span.role, Role::Notation(Notation::Code) | Role::Wrong | Role::Struck));
        let unread = unread.map(|span| span.range.clone()).collect();
        for statement in checker.passage(passage, unread, Dialect::Unknown, &|_| vec![settings.clone()]) {
            visit(&statement, passage);
        }
    });
}

/// A statement as HTML, with the whole of each formula that it touches.
fn typeset(range: &Range<usize>, passage: &Passage, page: &Page) -> Option<String> {
    let (mut html, mut done) = (String::new(), range.start);
    let trees = passage.formulas.iter().map(|formula| &formula.tree);
    for tree in trees.filter(|tree| tree.place.start < range.end && range.start < tree.place.end) {
        // Only MathML that we made from LaTeX is safe to copy. An author's own may hold anything.
        let written = page.registry.files.place(page.traced.span_at(tree.source.start), "")?;
        if !written.text().starts_with(['$', '\\']) {
            return None;
        }
        html += &encode_text(&readable(&passage.text[done.min(tree.place.start)..tree.place.start]));
        html.extend([" ", &page.traced.html()[tree.source.clone()], " "]);
        done = tree.place.end;
    }
    (!html.is_empty()).then(|| html + &encode_text(&readable(&passage.text[done.min(range.end)..range.end])))
}

fn of_html(Piece { source, .. }: &Piece, settings: &PageSettings) -> Audit {
    let mut audit = Audit::default();
    each_statement(&source.text, settings, |statement, passage| {
        audit.note(
            statement,
            &passage.text[statement.range.clone()],
            || None,
            |link| {
                let premises = link.premises.iter().map(|premise| Place::new(source, premise.raw.clone()));
                (Place::new(source, statement.excerpt_of(link, passage).raw), premises.collect())
            },
        );
    });
    audit
}

fn of_plain_text(piece: &Piece, settings: &PageSettings) -> Audit {
    let mut audit = Audit::default();
    for statement in statements::in_plain_text(piece.text(), Dialect::Unknown, &|_| vec![settings.clone()]) {
        let statement = statement.moved(piece.range.start);
        let place = |link: &Judgement| (Place::new(&piece.source, statement.range_of(link)), Vec::new());
        audit.note(&statement, &piece.source.text[statement.range.clone()], || None, place);
    }
    audit
}

/// Gives an audit for each piece of a part.
fn of_part(book: &Book, part: &[Piece], mut macros: Arc<Macros>, settings: &PageSettings) -> Vec<Audit> {
    let Some(page) = markup::to_html(part, book.markup, &book.preamble, &mut macros) else {
        return part.iter().map(|piece| of_plain_text(piece, settings)).collect();
    };
    let mut audits = Vec::from_iter(part.iter().map(|_| Audit::default()));
    for formula in &page.unread_formulas {
        audits[part.iter().position(|piece| piece.source.name == formula.file).unwrap_or(0)].skipped += 1;
    }
    let mut locator = Locator::new(&page.traced, &page.registry.files);
    each_statement(page.traced.html(), settings, |statement, passage| {
        // Each piece is a file of the page's registry.
        let index =
            page.traced.span_at(passage.raw(&statement.range).start).map_or(0, |span| span.file as usize);
        let Piece { source, range } = &part[index];
        let mut place = |excerpt: &_| {
            locator.place(excerpt).unwrap_or_else(|| Place::new(source, range.start..range.start))
        };
        audits[index].note(
            statement,
            &passage.text[statement.range.clone()],
            || typeset(&statement.range, passage, &page),
            |link| {
                (place(&statement.excerpt_of(link, passage)), link.premises.iter().map(&mut place).collect())
            },
        );
    });
    audits
}

/// The parts are read on all cores. Each needs only the macros of those before it.
fn of_parts(book: &Book, settings: &PageSettings) -> Vec<(Piece, Audit)> {
    let (mut macros, mut jobs) = (Arc::new(book.preamble.macros.clone()), Vec::new());
    let mut parts = parts::of(&book.pieces).into_iter().peekable();
    while let Some(part) = parts.next() {
        let before = macros.clone();
        if parts.peek().is_some() && part.iter().any(|piece| macros::may_define(piece.text())) {
            markup::to_html(&part, book.markup, &book.preamble, &mut macros);
        }
        jobs.push((part, before));
    }
    let audited = |(part, macros): (Vec<Piece>, _)| {
        let audits = of_part(book, &part, macros, settings);
        part.into_iter().zip(audits)
    };
    jobs.into_par_iter().flat_map_iter(audited).collect()
}

fn is_html(text: &str) -> bool {
    let opening = text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    opening.starts_with("<!doctype") || opening.starts_with("<html")
}

/// Gives the audit of each file of a book, by its name. A package has one only if it could not be read.
pub fn audit(book: &Book, modulus: Option<Rational>) -> IndexMap<String, Audit> {
    let texts = book.files.values().filter(|name| !name.ends_with(".sty") && !name.ends_with(".cls"));
    let mut audits: IndexMap<String, Audit> = texts.map(|name| (name.clone(), Audit::default())).collect();
    for fault in &book.faults {
        audits.entry(fault.file.clone()).or_default().findings.push(fault.clone().into());
    }
    let Some(first) = book.pieces.first() else { return audits };
    let settings = PageSettings {
        modulus: modulus.or_else(|| moduli::declared(&first.source)),
        ..PageSettings::default()
    };
    if book.markup == Markup::Html || is_html(first.text()) {
        audits.entry(first.source.name.clone()).or_default().append(of_html(first, &settings));
    } else {
        for (piece, audit) in of_parts(book, &settings) {
            audits.entry(piece.source.name.clone()).or_default().append(audit);
        }
    }
    for audit in audits.values_mut() {
        moduli::excuse(&mut audit.findings);
    }
    audits
}
