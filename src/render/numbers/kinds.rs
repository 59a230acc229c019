//! The site's numbers listed by kind, across its articles.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::Ledger;
use super::origin::{method, source_url, url};
use crate::check::provenance::Typed;
use crate::facts::Origin;
use crate::facts::phrase::Notation;
use crate::facts::printed::Printed;
use crate::statements::verdict::Extent;
use crate::template::{Names, Variable};

fn notation_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Counter => "Números de figura, tabla, teorema, ecuación, nota o paso",
        Notation::Square => "Casillas",
        Notation::Code => "Código",
        Notation::Address => "Direcciones",
        Notation::Source => "Texto de una fuente",
        Notation::Subscript => "Subíndices",
        Notation::Formula => "Partes de una fórmula",
        Notation::Name => "Nombres",
        Notation::Date => "Fechas de las páginas",
        Notation::Index => "Marcas de un eje y números de orden",
    }
}

/// The computed facts by method, or the given ones by source.
fn groups(ledger: &Ledger, are_given: bool) -> Variable {
    let mut groups: BTreeMap<_, Vec<Variable>> = BTreeMap::new();
    for (fact, spots) in ledger.provenance.facts.iter().filter(|(fact, _)| fact.is_given() == are_given) {
        let family = match &*fact.origin {
            Origin::Code { .. } => "code".into(),
            Origin::Solver { topic, .. } => topic.split('.').take(2).collect::<Vec<_>>().join("."),
            Origin::Given { .. } => String::new(),
            _ => "calc".into(),
        };
        groups.entry((family, method(fact), fact.second_proof(), source_url(fact))).or_default().push(
            Variable::group([
                ("value", ledger.number(Printed::exactly(fact.clone()))),
                ("name", Variable::text(&fact.name)),
                ("meaning", ledger.label(Notation::Name, &fact.meaning)),
                ("links", Variable::list(spots.iter().map(|spot| ledger.link(spot.page, spot.target)))),
            ]),
        );
    }
    Variable::list(groups.into_iter().map(|((family, method, second_proof, url), facts)| {
        Variable::group([
            ("family", Variable::text(&family)),
            ("method", ledger.label(Notation::Source, method)),
            ("second_proof", ledger.label(Notation::Source, second_proof.unwrap_or_default())),
            ("url", Variable::text(&url.unwrap_or_default())),
            ("facts", Variable::list(facts)),
        ])
    }))
}

fn typed(ledger: &Ledger, typed: &Typed) -> Variable {
    Variable::list(typed.iter().map(|(page, numbers)| {
        let listed: Vec<&str> = numbers.iter().map(|number| number.1).collect();
        Variable::group([
            ("link", ledger.link(page, "")),
            ("values", ledger.label(Notation::Name, &listed.join("; "))),
        ])
    }))
}

fn claims(ledger: &Ledger) -> Variable {
    Variable::list(ledger.provenance.claims.iter().map(|(claim, spot)| {
        Variable::group([
            ("text", ledger.label(Notation::Name, &claim.text)),
            ("condition", Variable::text(&claim.condition)),
            ("link", ledger.link(spot.page, spot.target)),
        ])
    }))
}

fn unchecked(ledger: &Ledger) -> Variable {
    Variable::list(ledger.provenance.unchecked.iter().map(|(page, statements)| {
        let rows = statements.iter().map(|(stated, spot)| {
            Variable::group([
                ("statement", ledger.statement(stated)),
                ("is_partly_checked", Variable::flag(stated.extent() == Extent::Partly)),
                ("why", Variable::text(&stated.explanation())),
                ("url", Variable::text(&url(page, spot.target))),
            ])
        });
        Variable::group([("link", ledger.link(page, "")), ("statements", Variable::list(rows))])
    }))
}

fn notation(ledger: &Ledger) -> Variable {
    Variable::list(ledger.provenance.notation.iter().map(|(kind, texts)| {
        let distinct: BTreeSet<(usize, &str)> = texts.iter().map(|text| (text.len(), *text)).collect();
        let listed: Vec<&str> = distinct.into_iter().map(|(_, text)| text).collect();
        Variable::group([
            ("name", Variable::text(notation_name(*kind))),
            ("count", ledger.count(kind.key(), texts.len())),
            ("values", ledger.label(*kind, &listed.join(", "))),
        ])
    }))
}

pub fn lists(ledger: &Ledger) -> Names {
    Names::from([
        ("unchecked", unchecked(ledger)),
        ("computed", groups(ledger, false)),
        ("given", groups(ledger, true)),
        ("chosen", typed(ledger, &ledger.provenance.chosen)),
        ("unproved", typed(ledger, &ledger.provenance.unproved)),
        ("claims", claims(ledger)),
        ("notation", notation(ledger)),
    ])
}
