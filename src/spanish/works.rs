//! A cited work in one style: author and year in the text, and the whole entry in a list.

use super::lists::{Conjunction, separator};
use super::order::alphabetical_key;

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
    pub translators: Vec<Name>,
    pub year: String,
    pub edition: String,
    pub title: String,
    pub journal: String,
    pub book: String,
    pub volume: String,
    pub number: String,
    pub chapter: String,
    pub pages: String,
    /// Whether it is a part of a book, so that its pages say where it is and not how long.
    pub is_part: bool,
    pub publisher: String,
    pub note: String,
    pub link: Option<String>,
}

/// BibTeX's name for the authors that are left out.
const OTHERS: &str = "others";
const ANONYMOUS: &str = "Anónimo";

/// A citation shows at most so many words of a title.
const MAX_TITLE_WORDS: usize = 6;

impl Name {
    fn initials(&self) -> String {
        let of_word = |word: &str| {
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
        Vec::from_iter(
            given.split([' ', '.']).filter(|word| word.starts_with(char::is_uppercase)).map(of_word),
        )
        .join("\u{a0}")
    }

    /// Writes the name for a bibliography, as in «Ramón y Cajal, S.»
    fn listed(&self) -> String {
        match self.initials() {
            initials if initials.is_empty() => self.family.clone(),
            initials => format!("{}, {initials}", self.family),
        }
    }

    /// What tells it from another of its surname: its initials or, if those agree, its given name.
    /// It is `None` if they may be one person, as «Gil, A.» and «Gil, Ana M.» may.
    pub fn told_from(&self, other: &Name) -> Option<String> {
        let words = |name: &Name| {
            let is_spelt = name.given.contains(char::is_lowercase);
            let given = if is_spelt { name.given.clone() } else { name.initials() };
            Vec::from_iter(
                given
                    .split([' ', '.', '-', '\u{a0}'])
                    .filter(|word| word.starts_with(char::is_uppercase))
                    .map(|word| alphabetical_key(word).0),
            )
        };
        let differ =
            words(self).iter().zip(&words(other)).any(|(a, b)| !a.starts_with(b) && !b.starts_with(a));
        differ.then(|| if self.initials() == other.initials() { self.given.clone() } else { self.initials() })
    }

    /// A surname sorts without its particles: «de Guzmán» under G.
    fn sorted_family(&self) -> &str {
        self.family.find(char::is_uppercase).map_or(&self.family, |at| &self.family[at..])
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

fn part(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
}

impl Work {
    pub fn makers(&self) -> &[Name] {
        if self.authors.is_empty() { &self.editors } else { &self.authors }
    }

    fn is_in_another(&self) -> bool {
        !self.journal.is_empty() || !self.book.is_empty()
    }

    /// Names the authors for a citation: «Frame y Stewart» or «Hinz et al.». With none, it gives the start of the title.
    pub fn who(&self) -> String {
        match self.makers() {
            [] if self.title.is_empty() => ANONYMOUS.into(),
            [] => {
                let words = Vec::from_iter(self.title.split(": ").next().unwrap_or_default().split(' '));
                let is_cut = words.len() > MAX_TITLE_WORDS && !self.title.contains('$');
                if is_cut {
                    format!("«{}…»", words[..MAX_TITLE_WORDS].join(" "))
                } else {
                    format!("«{}»", words.join(" "))
                }
            }
            [first, _, _, ..] => format!("{} et\u{a0}al.", first.family),
            few => joined(few, |name| name.family.clone()),
        }
    }

    /// The texts that it sorts by in a list, before its year: each name in turn, or else its title.
    pub fn sorted_by(&self) -> Vec<&str> {
        let names = self
            .makers()
            .iter()
            .flat_map(|name| [name.sorted_family(), &name.given[..name.given.ceil_char_boundary(1)]]);
        if self.makers().is_empty() { vec![&self.title] } else { names.collect() }
    }

    /// Gives the year for a citation. `letter` tells apart works with the same authors and year.
    pub fn when(&self, letter: &str) -> String {
        match (self.year.as_str(), letter) {
            ("", "") => "s.\u{a0}f.".into(),
            ("", _) => format!("s.\u{a0}f.-{letter}"),
            (year, _) => format!("{year}{letter}"),
        }
    }

    /// The chapter and the pages of a part of a book, in brackets.
    fn place_in_book(&self) -> String {
        let pages =
            part(if self.pages.contains(['–', ',']) { "pp.\u{a0}" } else { "p.\u{a0}" }, &self.pages, "");
        let chapter = part(
            if self.chapter.starts_with(char::is_numeric) { "cap.\u{a0}" } else { "" },
            &self.chapter,
            "",
        );
        let joint = if chapter.is_empty() || pages.is_empty() { "" } else { ", " };
        part(" (", &format!("{chapter}{joint}{pages}"), ")")
    }

    /// Writes the bibliography entry, without its link, as three texts. The middle one goes in italics.
    pub fn entry(&self, letter: &str) -> [String; 3] {
        let role = match (self.authors.len(), self.editors.len()) {
            (0, 1) => " (ed.)",
            (0, 2..) => " (eds.)",
            _ => "",
        };
        let (when, title) = (self.when(letter), &self.title);
        // A work with no author starts with its title.
        let (opening, year_after_title) = match self.makers() {
            [] if title.is_empty() => (format!("{ANONYMOUS} ({when}). "), String::new()),
            [] => (String::new(), format!(" ({when})")),
            makers => (format!("{}{role} ({when}). ", joined(makers, Name::listed)), String::new()),
        };
        let translators = joined(&self.translators, |name| {
            format!("{}{}", part("", &name.initials(), "\u{a0}"), name.family)
        });
        let publisher = if self.journal.is_empty() { self.publisher.clone() } else { String::new() };
        let closing = [part("Traducción de ", &translators, ""), publisher, self.note.clone()];
        let closing = String::from_iter(closing.map(|text| part(" ", &sentence(&text), "")));
        if !self.is_in_another() {
            let is_number = self.edition.bytes().all(|byte| byte.is_ascii_digit());
            let edition = part(" (", &self.edition, if is_number { ".ª\u{a0}ed.)" } else { ")" });
            let place = if self.is_part { self.place_in_book() } else { String::new() };
            let details = year_after_title + &part(", vol.\u{a0}", &self.volume, "") + &edition + &place;
            return [opening, title.clone(), stop_after(title, details) + &closing];
        }
        let opening = format!("{opening}«{title}»{year_after_title}. ");
        if self.journal.is_empty() {
            let editors = if self.authors.is_empty() {
                String::new()
            } else {
                part("", &joined(&self.editors, Name::listed), " (ed.), ")
            };
            return [
                format!("{opening}En {editors}"),
                self.book.clone(),
                stop_after(&self.book, self.place_in_book()) + &closing,
            ];
        }
        let issue = part(", ", &self.volume, "")
            + &part(if self.volume.is_empty() { " (" } else { "(" }, &self.number, ")");
        [
            opening,
            self.journal.clone(),
            stop_after(&self.journal, issue + &part(", ", &self.pages, "")) + &closing,
        ]
    }
}
