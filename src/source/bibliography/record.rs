//! The fields of one entry that may be published, and the work that they describe.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::{latex, names};
use crate::spanish::works::Work;
use crate::text::address;

/// The fields that a reference prints.
const PRINTED: &str = "author editor translator title subtitle year date journal journaltitle booktitle volume number issue \
    chapter pages publisher institution school organization howpublished note doi url eprint archiveprefix eprinttype edition crossref";
/// The published file has these too. Any other, such as an abstract, a comment or a path, may be private.
const PUBLIC: &str =
    "address location month series type isbn issn language primaryclass fjournal mrnumber zbl urldate";

pub fn is_printed(field: &str) -> bool {
    PRINTED.split(' ').any(|name| name == field)
}

pub fn is_public(field: &str) -> bool {
    is_printed(field) || PUBLIC.split(' ').any(|name| name == field)
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Record {
    pub kind: String,
    /// The LaTeX of each field, with no abbreviation left.
    pub fields: IndexMap<String, String>,
}

fn year(date: &str) -> String {
    static YEAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A(-?)0*([0-9]+)(?:[-/][-/0-9T:]*)?\z").unwrap());
    static MONTH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(?-u:\b)(?:jan|ene|feb|mar|a[pb]r|may|ju[nl]|aug|ago|sep|oct|nov|d[ei]c)").unwrap()
    });
    match YEAR.captures(date) {
        Some(found) if found[1].is_empty() => found[2].into(),
        // BibLaTeX has a year zero, so its year -1 is 2 BC.
        Some(found) => {
            format!("{}\u{a0}a.\u{a0}C.", found[2].parse::<u32>().map_or(0, |year| year.saturating_add(1)))
        }
        // Unless it names a month, the text is kept whole, as in «c. 1500» or «en prensa».
        None => {
            let year = date.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4);
            year.filter(|_| MONTH.is_match(date)).unwrap_or(date).into()
        }
    }
}

/// MathSciNet writes «Second», and others «2nd».
fn edition(written: String) -> String {
    const ORDINALS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let named = ORDINALS.iter().position(|ordinal| written.eq_ignore_ascii_case(ordinal)).map(|at| at + 1);
    let numbered =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| written.strip_suffix(ending)?.parse().ok());
    named.or(numbered).map_or(written, |number| number.to_string())
}

impl Record {
    /// The first of some fields that it has.
    fn written(&self, names: &str) -> &str {
        names.split(' ').find_map(|name| self.fields.get(name)).map_or("", String::as_str)
    }

    fn text(&self, names: &str) -> String {
        latex::text(self.written(names))
    }

    /// Takes what it lacks from the entry that it is a part of, whose title is its book's.
    pub fn inherit(&mut self, whole: &Record) {
        for (name, value) in &whole.fields {
            let name = match name.as_str() {
                "title" if whole.kind == "periodical" => "journal",
                "title" if self.fields.contains_key("title") && self.kind != whole.kind => "booktitle",
                "subtitle" | "doi" => continue,
                "year" | "date" if !self.written("year date").is_empty() => continue,
                other => other,
            };
            self.fields.entry(name.into()).or_insert_with(|| value.clone());
        }
    }

    /// The link to a work: its DOI, its URL, or its page on arXiv.
    fn link(&self) -> Option<String> {
        let [doi, url, eprint, archive] = ["doi", "url howpublished", "eprint", "archiveprefix eprinttype"]
            .map(|names| latex::address(self.written(names)));
        let is_address = self.fields.contains_key("url") || !url.contains(' ');
        if let Some(start) = doi.find("10.") {
            Some(format!("https://doi.org/{}", address::url(&doi[start..])))
        } else if (url.starts_with("http://") || url.starts_with("https://")) && is_address {
            Some(url)
        } else if !eprint.is_empty() && archive.eq_ignore_ascii_case("arxiv") {
            Some(format!("https://arxiv.org/abs/{}", address::url(&eprint)))
        } else {
            None
        }
    }

    pub fn work(&self) -> Work {
        let (subtitle, link) = (self.text("subtitle"), self.link());
        let unless_link = |text: String| if Some(&text) == link.as_ref() { String::new() } else { text };
        Work {
            authors: names::people(self.written("author")),
            editors: names::people(self.written("editor")),
            translators: names::people(self.written("translator")),
            year: year(&self.text("year date")),
            edition: edition(self.text("edition")),
            title: self.text("title") + if subtitle.is_empty() { "" } else { ": " } + &subtitle,
            journal: self.text("journal journaltitle"),
            book: self.text("booktitle"),
            volume: self.text("volume"),
            number: self.text("number issue"),
            chapter: self.text("chapter"),
            pages: self.text("pages").replace('-', "–"),
            is_part: self.kind.starts_with("in"),
            publisher: unless_link(self.text("publisher institution school organization howpublished")),
            note: unless_link(self.text("note")),
            link,
        }
    }

    pub fn bibtex(&self, key: &str) -> String {
        let fields =
            String::from_iter(self.fields.iter().map(|(name, value)| format!("  {name} = {{{value}}},\n")));
        format!("@{}{{{key},\n{fields}}}\n", self.kind)
    }
}
