//! Pandoc's citations. Only their keys, places and brackets are lifted, so the author's words in them stay Markdown.

use std::sync::LazyLock;

use regex::Regex;

use super::{Found, Lifted};
use crate::marks::counted::Counted;
use crate::source::bibliography::Citable;

pub struct Cited {
    pub key: String,
    /// The place in the work, as in «, p. 3».
    pub place: String,
    /// Whether the authors are a part of the sentence, and so stand before the bracket.
    pub is_in_sentence: bool,
    pub hides_author: bool,
    /// What follows the place.
    pub end: &'static str,
}

/// A key with its sign, where one starts a text or follows a space or punctuation.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\A|[\s;,(])(?<all>(?<minus>-)?@(?:(?<bare>\w+(?:[-:./+]\w+)*)|\{(?<braced>[^{}\s]+)\}))")
        .unwrap()
});

/// The length of the places that start a text, each after a comma: «, cap. 2, pp. 3–5».
fn length_of_places(text: &str) -> usize {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"(?:\(?\p{Lu}?\.?\d[\w.()–-]*|[IVXLCivxlc]+)";
        Regex::new(&format!(
            r"\A\s*(?:[\p{{L}}.º§]+\s*){{0,2}}{number}(?:\s+(?:y|e|a|and)\s+(?:{number}|ss\.))?\s*\z"
        ))
        .unwrap()
    });
    let before_next = text.split(';').next().unwrap_or_default();
    let places = before_next
        .split(',')
        .enumerate()
        .take_while(|(at, part)| (*at == 0 && part.is_empty()) || PLACE.is_match(part));
    before_next[..places.map(|(_, part)| part.len() + 1).sum::<usize>().saturating_sub(1)].trim_end().len()
}

fn tidy(place: &str) -> String {
    place.replace('\n', " ").replace("p. ", "p.\u{a0}").replace("--", "–")
}

/// What the brackets that start a text hold, unless they are a link's.
fn inside_brackets(text: &str) -> Option<&str> {
    let (inside, mut depth) = (text.strip_prefix('[')?, 0);
    let mut brackets = inside.match_indices(['[', ']']);
    let (end, _) = brackets.find(|(_, sign)| {
        depth += if *sign == "[" { 1 } else { -1 };
        depth < 0
    })?;
    let is_plain = !inside[..end].contains('[') || inside[..end].contains('$');
    (is_plain && !inside[..end].contains("\n\n") && !inside[end + 1..].starts_with(['(', '[']))
        .then(|| &inside[..end])
}

fn sign(at: usize, shown: &'static str) -> Lifted {
    Lifted { range: at..at + 1, found: Found::Text(shown) }
}

/// The works that some words in brackets cite. It is `None` if a key is that of a figure or the like.
fn works_in(inside: &str, start: usize, citable: &Citable) -> Option<Vec<Lifted>> {
    let mut pieces = Vec::new();
    for found in KEY.captures_iter(inside) {
        let (all, key) = (found.name("all")?, found.name("bare").or(found.name("braced"))?.as_str());
        if !citable.has(key) && (Counted::of_id(&key.to_lowercase()).is_some() || key.starts_with("sec-")) {
            return None;
        }
        let place = &inside[all.end()..][..length_of_places(&inside[all.end()..])];
        // Pandoc wants a semicolon between two works, and people write a comma too.
        let after = inside[all.end() + place.len()..].strip_prefix(',').map(str::trim_start);
        let has_comma = after.is_some_and(|next| next.starts_with('@') || next.starts_with("-@"));
        let end = if has_comma { ";" } else { "" };
        let cited = Cited {
            key: key.into(),
            place: tidy(place),
            is_in_sentence: false,
            hides_author: found.name("minus").is_some(),
            end,
        };
        pieces.push(Lifted {
            range: start + all.start()..start + all.end() + place.len() + end.len(),
            found: Found::Citation(cited),
        });
    }
    Some(pieces)
}

/// The pieces of `[véase @a, p. 3; @b]`, which starts `near` at the offset `at`.
pub fn in_brackets(near: &str, at: usize, citable: &Citable) -> Option<Vec<Lifted>> {
    let inside = inside_brackets(near).filter(|inside| inside.contains('@'))?;
    let works = works_in(inside, at + 1, citable).filter(|works| !works.is_empty())?;
    Some([sign(at, "(")].into_iter().chain(works).chain([sign(at + 1 + inside.len(), ")")]).collect())
}

/// The pieces of `@a`, `-@a` or `@a [p. 3; @b]`.
/// The key must resemble one of the bibliography, since `@ana` may be a person's handle.
pub fn in_sentence(near: &str, at: usize, citable: &Citable) -> Option<Vec<Lifted>> {
    let found = KEY.captures(near).filter(|found| found.name("all").is_some_and(|all| all.start() == 0))?;
    let key =
        found.name("braced").or(found.name("bare").filter(|key| citable.resembles(key.as_str())))?.as_str();
    let mut cited = Cited {
        key: key.into(),
        place: String::new(),
        is_in_sentence: true,
        hides_author: found.name("minus").is_some(),
        end: ")",
    };
    let length = found[0].len();
    let is_own =
        |inside: &&str| !inside.is_empty() && !inside.starts_with(['^', '@']) && !inside.starts_with("-@");
    let inside = near[length..].strip_prefix(' ').and_then(inside_brackets).filter(is_own);
    let start = at + length + " [".len();
    let Some((inside, others)) = inside.and_then(|inside| Some((inside, works_in(inside, start, citable)?)))
    else {
        return Some(vec![Lifted { range: at..at + length, found: Found::Citation(cited) }]);
    };
    let place = &inside[..length_of_places(inside)];
    (cited.place, cited.end) =
        if place.is_empty() { (String::new(), ", ") } else { (format!(", {}", tidy(place)), "") };
    if place.len() == inside.len() {
        let whole = Cited { end: ")", ..cited };
        return Some(vec![Lifted { range: at..start + inside.len() + 1, found: Found::Citation(whole) }]);
    }
    let first = Lifted { range: at..start + place.len(), found: Found::Citation(cited) };
    Some([first].into_iter().chain(others).chain([sign(start + inside.len(), ")")]).collect())
}
