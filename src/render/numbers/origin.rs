//! The origins and addresses of numbers, as every view of them gives them.

use crate::check::provenance::Provenance;
use crate::facts::{Fact, Origin};
use crate::source::settings::Numbers;
use crate::text::address;

/// How a fact was obtained, or its source.
pub fn method(fact: &Fact) -> &str {
    match &*fact.origin {
        Origin::Solver { method, .. } | Origin::Code { method } => method,
        Origin::Calc { error: Some(_), .. } => {
            "Cálculo con más de cien cifras y una cota del error, que garantiza el redondeo. \
             Solo prueba la cuenta."
        }
        Origin::Calc { reads_facts: true, .. } => {
            "Aritmética exacta a partir de otros números del sitio. \
             Las constantes de la cuenta, si las hay, las escribió el autor."
        }
        Origin::Calc { reads_facts: false, .. } => {
            "Aritmética exacta sobre números escritos por el autor: \
             solo prueba la cuenta, no que sea la cuenta adecuada."
        }
        Origin::Scene { is_estimate: true, .. } => {
            "Método numérico sobre la construcción de la figura, con un error estimado y no garantizado."
        }
        Origin::Scene { error: Some(_), .. } => {
            "Cálculo sobre la construcción de la figura, con más de cien cifras y una cota del error."
        }
        Origin::Scene { .. } => "Aritmética exacta sobre la construcción de la figura.",
        Origin::Given { source, .. } => source,
        Origin::Chosen => "Lo eligió quien escribe: no es un resultado.",
        Origin::Index => "Es una etiqueta, no un resultado.",
    }
}

pub fn source_url(fact: &Fact) -> Option<String> {
    if let Origin::Given { url, .. } = &*fact.origin { url.as_deref().map(address::tidy_url) } else { None }
}

pub fn url(page: &str, id: &str) -> String {
    let page = address::url(page);
    if id.is_empty() { page } else { format!("{page}#{}", address::url(id)) }
}

/// What the ids of a page's rows start with on the page of numbers.
/// It holds no character that a link would change.
pub fn row_prefix(page: &str) -> String {
    format!("{}-", address::url(address::stem(page)).replace('%', "_").replace('/', "__"))
}

/// The files whose numbers are not checked: those listed in `unread`, and pictures with unreadable text.
pub fn unread<'a>(provenance: &'a Provenance, settings: &'a Numbers) -> Vec<&'a str> {
    let pictures = provenance.unread_pictures.iter().filter(|picture| !settings.unread.contains(picture));
    settings.unread.iter().chain(pictures).map(String::as_str).collect()
}
