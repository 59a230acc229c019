//! A cited work in one style: author and year in the text, and the whole entry in a list.

use super::lists::{Conjunction, separator};

#[derive(Clone)]
pub struct Name {
    pub family: String,
    pub given: String,
}

/// A bibliography entry. Its fields may hold formulas between `$`.
#[derive(Clone)]
pub struct Work {
    pub authors: Vec<Name>,
    pub editors: Vec<Name>,
    pub year: String,
    pub edition: String,
    pub title: String,
    pub journal: String,
    pub book: String,
    pub volume: String,
    pub number: String,
    pub pages: String,
    pub publisher: String,
    pub link: Option<String>,
}

/// BibTeX's name for the authors that are left out.
const OTHERS: &str = "others";
const ANONYMOUS: &str = "Anónimo";

impl Name {
    /// Writes the name for a bibliography, as in «Ramón y Cajal, S.»
    fn listed(&self) -> String {
        let initials = |word: &str| {
            Vec::from_iter(
                word.split('-').filter_map(|part| part.chars().next()).map(|letter| format!("{letter}.")),
            )
            .join("-")
        };
        // Google Scholar writes «Hardy, GH».
        let is_initials = self.given.chars().count() <= 3 && self.given.chars().all(char::is_uppercase);
        let given = if is_initials {
            self.given.chars().flat_map(|letter| [letter, ' ']).collect()
        } else {
            self.given.clone()
        };
        let given = Vec::from_iter(
            given.split([' ', '.']).filter(|word| word.starts_with(char::is_uppercase)).map(initials),
        );
        if given.is_empty() {
            self.family.clone()
        } else {
            format!("{}, {}", self.family, given.join("\u{a0}"))
        }
    }
}

fn joined(names: &[Name], spell: fn(&Name) -> String) -> String {
    let mut text = String::new();
    for (index, name) in names.iter().enumerate() {
        if name.family == OTHERS {
            return text + " et\u{a0}al.";
        }
        text += separator(index, names.len(), Conjunction::And, || name.family.clone());
        text += &spell(name);
    }
    text
}

fn sentence(text: &str) -> String {
    if text.is_empty() || text.ends_with(['.', '?', '!']) { text.into() } else { format!("{text}.") }
}

/// The end of a sentence that starts in italics, with its full stop unless it has one.
fn stop_after(italic: &str, rest: String) -> String {
    sentence(&format!("{italic}{rest}"))[italic.len()..].into()
}

impl Work {
    fn makers(&self) -> &[Name] {
        if self.authors.is_empty() { &self.editors } else { &self.authors }
    }

    /// Names the authors for a citation: «Frame y Stewart», «Hinz et al.» or «Anónimo».
    pub fn who(&self) -> String {
        match self.makers() {
            [] => ANONYMOUS.into(),
            [first, _, _, ..] => format!("{} et\u{a0}al.", first.family),
            few => joined(few, |name| name.family.clone()),
        }
    }

    /// Gives the year for a citation. `letter` tells apart works with the same authors and year.
    pub fn when(&self, letter: &str) -> String {
        match (self.year.as_str(), letter) {
            ("", "") => "s.\u{a0}f.".into(),
            ("", _) => format!("s.\u{a0}f.-{letter}"),
            (year, _) => format!("{year}{letter}"),
        }
    }

    /// Writes the bibliography entry, without its link, as three texts. The middle one goes in italics.
    pub fn entry(&self, letter: &str) -> [String; 3] {
        let role = match (self.authors.len(), self.editors.len()) {
            (0, 1) => " (ed.)",
            (0, 2..) => " (eds.)",
            _ => "",
        };
        let makers =
            if self.makers().is_empty() { ANONYMOUS.into() } else { joined(self.makers(), Name::listed) };
        let opening = format!("{makers}{role} ({}). ", self.when(letter));
        let part = |before: &str, text: &str, after: &str| {
            if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
        };
        let publisher = part(" ", &sentence(&self.publisher), "");
        if !self.journal.is_empty() {
            let issue = part(", ", &self.volume, "")
                + &part(if self.volume.is_empty() { " (" } else { "(" }, &self.number, ")");
            [
                format!("{opening}«{}». ", self.title),
                self.journal.clone(),
                stop_after(&self.journal, issue + &part(", ", &self.pages, "")),
            ]
        } else if !self.book.is_empty() {
            let editors = if self.authors.is_empty() {
                String::new()
            } else {
                part("", &joined(&self.editors, Name::listed), " (ed.), ")
            };
            [
                format!("{opening}«{}». En {editors}", self.title),
                self.book.clone(),
                stop_after(
                    &self.book,
                    part(
                        if self.pages.contains('–') { " (pp.\u{a0}" } else { " (p.\u{a0}" },
                        &self.pages,
                        ")",
                    ),
                ) + &publisher,
            ]
        } else {
            let is_number = self.edition.bytes().all(|byte| byte.is_ascii_digit());
            let edition = part(" (", &self.edition, if is_number { ".ª\u{a0}ed.)" } else { ")" });
            let details = part(", vol.\u{a0}", &self.volume, "") + &edition;
            [opening, self.title.clone(), stop_after(&self.title, details) + &publisher]
        }
    }
}
