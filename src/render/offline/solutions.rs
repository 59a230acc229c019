//! Finds the solutions in a finished page, for the copy that has none.

use std::sync::LazyLock;

use regex::Regex;
use scraper::{ElementRef, Html, Selector};

use super::parse::parse;

const CLASSES: [&str; 5] = ["solution", "solucion", "sol", "exercise-sol", "example-sol"];

/// Whether a title is «Solución», «Respuestas» or «Solución del ejercicio 3», and not «Solución de ecuaciones».
fn is_title(element: ElementRef) -> bool {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        let word = r"(?:ver (?:la )?)?(?:soluci[oó]n(?:es)?|solutions?|resoluci[oó]n|respuestas?)";
        let rest = r"[^\p{L}]*\z|\s*[:·.(]|\s+(?:del?|al?)(?: l[oa]s)? (?:ejercicio|problema|ejemplo|apartado|actividad)";
        Regex::new(&format!(r"(?i)\A[^\p{{L}}]*{word}(?:{rest})")).unwrap()
    });
    TITLE.is_match(&String::from_iter(element.text()))
}

fn heading_level(element: ElementRef) -> Option<u8> {
    element.value().name().strip_prefix('h')?.parse().ok()
}

/// The blocks that are solutions, and the elements of each section whose heading says that it is one.
fn elements(html: &Html) -> Vec<ElementRef<'_>> {
    static CANDIDATES: LazyLock<Selector> =
        LazyLock::new(|| Selector::parse("div, details, h2, h3, h4, h5, h6").expect("the selector is valid"));
    let mut found = Vec::new();
    for element in html.select(&CANDIDATES) {
        let title = element
            .child_elements()
            .next()
            .filter(|first| first.value().name() == "summary" || first.attr("class") == Some("heading"));
        match heading_level(element) {
            Some(level) if is_title(element) => {
                let is_inside = |next: &ElementRef| {
                    let starts_another =
                        next.value().classes().any(|class| ["exercise", "sources"].contains(&class));
                    !starts_another && heading_level(*next).is_none_or(|other| other > level)
                };
                found.push(element);
                found.extend(element.next_siblings().filter_map(ElementRef::wrap).take_while(is_inside));
            }
            None if element.value().classes().any(|class| CLASSES.contains(&class))
                || title.is_some_and(is_title) =>
            {
                found.push(element)
            }
            _ => {}
        }
    }
    found
}

pub fn are_in(html: &str) -> bool {
    !elements(&parse(html)).is_empty()
}

pub fn remove(html: &mut Html) {
    let ids = Vec::from_iter(elements(html).into_iter().map(|element| element.id()));
    for id in ids {
        if let Some(mut node) = html.tree.get_mut(id) {
            node.detach();
        }
    }
}
