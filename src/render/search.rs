//! The index of the search, in scripts that a page can load from a disk, and only those that a query needs.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::json;

use crate::formula::line;
use crate::output::Body;
use crate::passages::reader;
use crate::passages::{Formula, Medium, Passage, readable};
use crate::spanish::terms;
use crate::text::address;

const FOLDER: &str = "buscar";
/// One file of terms covers about this many bytes of HTML.
const HTML_BYTES_PER_SHARD: usize = 200_000;
const PAGES_PER_FILE: usize = 2;
/// Later headings of a page fall in its last section.
const MAX_SECTIONS: usize = 256;
/// The most uses of a term that count in a section. Being in the heading or the title adds as much again.
const MAX_USES: u8 = 4;

pub struct Indexed {
    pub address: String,
    pub title: String,
    pub html: Body,
}

/// A section's id, heading and text.
type Section = [String; 3];

/// A passage with its formulas on one line, as a person would type them.
fn as_typed(passage: &Passage) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for Formula { tree, .. } in &passage.formulas {
        text.extend([&passage.text[done..tree.place.start], &line::plain(tree, &str::to_owned)]);
        done = tree.place.end;
    }
    readable(&(text + &passage.text[done..]))
}

fn sections(html: &str) -> Vec<Section> {
    // Index the lead, the tags and the prose, but not the table of contents between them.
    let from = |mark: &str| html.find(mark).and_then(|at| html[..=at].rfind('<'));
    let opening = [r#"class="lead""#, r#"class="tags""#]
        .map(|mark| from(mark).and_then(|start| Some(&html[start..start + html[start..].find("</p>")?])));
    let prose = &html[from(r#"class="prose""#).or(from("<main")).unwrap_or(0)..];
    let prose =
        &prose[..prose.rfind(r#"<nav class="neighbours""#).or(prose.rfind("</main>")).unwrap_or(prose.len())];
    // Skip the marks of notes, the links to a figure's files, and the cited works that the margin repeats.
    static FURNITURE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r#"(?s)<a class="note-(?:ref|number)".*?</a>"#,
            r#"|<span class="files".*?</span>"#,
            r#"|<div class="note cited">.*?</div>"#,
        ))
        .unwrap()
    });
    let (prose, mut sections) = (FURNITURE.replace_all(prose, ""), vec![Section::default()]);
    for part in opening.into_iter().flatten().chain([&*prose]) {
        reader::read(part, |_| {}, &mut |passage| {
            if passage.medium != Medium::Html {
                return;
            }
            let text = as_typed(passage);
            if passage.is_heading && sections.len() < MAX_SECTIONS {
                sections.push([passage.anchor.clone(), text, String::new()]);
            } else if let Some([.., body]) = sections.last_mut() {
                body.extend([text.trim_end(), " "]);
            }
        });
    }
    sections
}

/// Picks a term's shard by its first three letters or digits, so that one file has all the terms that start alike.
fn shard_of(term: &str, shards: usize) -> usize {
    term.chars()
        .filter(|c| !matches!(c, '.' | ','))
        .take(3)
        .fold(0, |hash, letter| (hash * 31 + letter as usize) % shards)
}

struct Index {
    sections: Vec<Vec<Section>>,
    /// For each shard and term, where it is and how much it counts there.
    shards: Vec<BTreeMap<String, Vec<(usize, u8)>>>,
}

fn index(pages: &[Indexed], shards: usize) -> Index {
    let sections: Vec<Vec<Section>> =
        pages.iter().map(|page| sections(&String::from_utf8_lossy(page.html.bytes()))).collect();
    let mut shards = vec![BTreeMap::<String, Vec<(usize, u8)>>::new(); shards];
    for (number, (page, sections)) in pages.iter().zip(&sections).enumerate() {
        for (within, [_, heading, text]) in sections.iter().enumerate() {
            let (place, heading) =
                (number * MAX_SECTIONS + within, if within == 0 { &page.title } else { heading });
            for (term, is_heading) in
                terms::of(text).map(|term| (term, false)).chain(terms::of(heading).map(|term| (term, true)))
            {
                let shard = shard_of(&term, shards.len());
                let places = shards[shard].entry(term).or_default();
                if places.last().is_none_or(|last| last.0 != place) {
                    places.push((place, 0));
                }
                if let Some((_, weight)) = places.last_mut() {
                    *weight = if is_heading { *weight + MAX_USES } else { *weight + 1 }.min(if is_heading {
                        2 * MAX_USES
                    } else {
                        MAX_USES
                    });
                }
            }
        }
    }
    Index { sections, shards }
}

/// Writes each place as its distance from the last, in base 36, followed by the digit of its weight.
fn packed(places: &[(usize, u8)]) -> String {
    let (mut text, mut last) = (Vec::new(), 0);
    for &(place, weight) in places {
        text.push(format!("{}{weight}", num_bigint::BigUint::from(place - last).to_str_radix(36)));
        last = place;
    }
    text.join(" ")
}

fn script(name: &str, data: impl FnOnce() -> serde_json::Value + Send + 'static) -> (String, Body) {
    let call = format!("(window.searchIndex ??= {{}})[{}] = ", json!(name));
    (format!("{FOLDER}/{name}.js"), Body::later(move || format!("{call}{};\n", data()).into_bytes()))
}

pub fn files(pages: Vec<Indexed>) -> Vec<(String, Body)> {
    let shards = pages.iter().map(|page| page.html.bytes().len()).sum::<usize>() / HTML_BYTES_PER_SHARD + 1;
    let (count, pages) = (pages.len(), Arc::new(pages));
    let all = pages.clone();
    let index = Arc::new(LazyLock::new(move || index(&all, shards)));
    let mut files = vec![script(
        "plan",
        move || json!({ "shards": shards, "pages": PAGES_PER_FILE, "sections": MAX_SECTIONS }),
    )];
    for shard in 0..shards {
        let index = index.clone();
        let terms =
            move || index.shards[shard].iter().map(|(term, places)| (term.clone(), packed(places))).collect();
        files.push(script(&format!("terminos-{shard}"), terms));
    }
    for file in 0..count.div_ceil(PAGES_PER_FILE) {
        let (index, pages) = (index.clone(), pages.clone());
        let texts = move || {
            let own = pages.iter().zip(&index.sections).skip(file * PAGES_PER_FILE).take(PAGES_PER_FILE);
            own.map(|(page, sections)| json!([address::url(&page.address), page.title, sections])).collect()
        };
        files.push(script(&format!("textos-{file}"), texts));
    }
    files
}
