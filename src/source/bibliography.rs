//! BibTeX files, and which of them each page cites from.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use biblatex::{Bibliography, Chunk, Entry, ParseError, ParseErrorKind, Person, RawBibliography, RawChunk};
use regex::{Captures, Regex};

use super::fields::Field;
use super::files::{Asset, Page};
use super::text::decode;
use crate::diagnostic::{Code, Fault, Faults, Place, Severity, Source, is_near_miss, unknown};
use crate::spanish::works::{Name, Work};
use crate::text::address;

/// The fields that are read. Others, such as an abstract, may hold any LaTeX and are never printed.
const FIELDS_READ: &str = "author editor title subtitle year date journal journaltitle booktitle \
    volume number issue pages publisher institution school organization howpublished doi url eprint \
    archiveprefix eprinttype edition crossref";

pub type Works = BTreeMap<String, Work>;

/// What a page may cite: its own files, then the site's.
#[derive(Clone, Default)]
pub struct Citable(Vec<Arc<Works>>);

impl Citable {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, key: &str) -> Result<&Work, String> {
        let found = self.0.iter().find_map(|works| works.get(key));
        found.ok_or_else(|| unknown("citation key", key, self.0.iter().flat_map(|works| works.keys())))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|works| works.contains_key(key))
    }

    /// Whether a word is a known key, a near miss of one, or a name and a year as keys often are.
    pub fn resembles(&self, key: &str) -> bool {
        static WITH_YEAR: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\A\p{L}{3,}_?(?:1[5-9]|20)[0-9]{2}").unwrap());
        let is_slip = |known: &String| known.len() > 4 && is_near_miss(key, &known.to_lowercase());
        self.has(key) || WITH_YEAR.is_match(key) || self.0.iter().any(|works| works.keys().any(is_slip))
    }
}

#[derive(Clone, Default)]
pub struct Bibliographies {
    pub site: Citable,
    /// What each page with its own bibliography may cite, by the name of its source.
    pages: BTreeMap<String, Citable>,
}

/// The text of the first field in `names` that the entry has, with its formulas between `$` and without
/// styling commands.
fn text(entry: &Entry, names: &str) -> String {
    static STYLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\(?:emph|text[a-z]{2}|mbox|url)\{([^{}]*)\}|\\(?:em|it|bf|sc|rm|relax)\b ?").unwrap()
    });
    // Zotero leaves its own markup in a title.
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("</?(?:i|b|em|sub|sup|span[^<>]*)>").unwrap());
    let mut text = String::new();
    for chunk in names.split(' ').find_map(|name| entry.get(name)).unwrap_or_default() {
        match &chunk.v {
            Chunk::Math(latex) => text += &format!("${latex}$"),
            other if names == "url" || names == "doi" => text += other.get(),
            other => text += &STYLE.replace_all(other.get(), "$1").replace('~', "\u{a0}"),
        }
    }
    TAG.replace_all(text.trim(), "").into()
}

/// The link to a work: its DOI, its URL, or its page on arXiv.
fn link(entry: &Entry) -> Option<String> {
    let [doi, url, eprint, archive] =
        ["doi", "url", "eprint", "archiveprefix eprinttype"].map(|names| text(entry, names));
    if let Some(start) = doi.find("10.") {
        Some(format!("https://doi.org/{}", address::url(&doi[start..].replace("\\_", "_"))))
    } else if url.starts_with("http://") || url.starts_with("https://") {
        Some(url)
    } else if !eprint.is_empty() && archive.eq_ignore_ascii_case("arxiv") {
        Some(format!("https://arxiv.org/abs/{}", address::url(&eprint)))
    } else {
        None
    }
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

fn work(entry: &Entry) -> Work {
    let people = |field: &str| -> Vec<Name> {
        let name = |person: Person| Name {
            family: format!("{} {}", person.prefix, person.name).replace('~', " ").trim().into(),
            given: person.given_name.replace('~', " "),
        };
        entry.get_as::<Vec<Person>>(field).unwrap_or_default().into_iter().map(name).collect()
    };
    let subtitle = text(entry, "subtitle");
    Work {
        authors: people("author"),
        editors: people("editor"),
        year: year(&text(entry, "year date")),
        edition: text(entry, "edition"),
        title: text(entry, "title") + if subtitle.is_empty() { "" } else { ": " } + &subtitle,
        journal: text(entry, "journal journaltitle"),
        book: text(entry, "booktitle"),
        volume: text(entry, "volume"),
        number: text(entry, "number issue"),
        pages: text(entry, "pages").replace('-', "–"),
        publisher: text(entry, "publisher institution school organization howpublished"),
        link: link(entry),
    }
}

/// Drops the abbreviations and cross-references that could form a cycle, which the `biblatex` crate would
/// follow for ever.
fn remove_cycles(raw: &mut RawBibliography) {
    let mut defined: Vec<&str> = Vec::new();
    raw.abbreviations.retain(|pair| {
        let is_later = |name: &str| !defined.contains(&name);
        let is_sound = !defined.contains(&pair.key.v)
            && !pair
                .value
                .v
                .iter()
                .any(|chunk| matches!(chunk.v, RawChunk::Abbreviation(name) if is_later(name)));
        defined.extend(is_sound.then_some(pair.key.v));
        is_sound
    });
    let is_crossref = |pair: &biblatex::Pair| pair.key.v.eq_ignore_ascii_case("crossref");
    let with_parent: Vec<&str> = raw
        .entries
        .iter()
        .filter(|entry| entry.v.fields.iter().any(is_crossref))
        .map(|entry| entry.v.key.v)
        .collect();
    for entry in &mut raw.entries {
        let is_plain = |pair: &biblatex::Pair| {
            let [only] = &pair.value.v[..] else { return false };
            let RawChunk::Normal(key) = only.v else { return false };
            !key.contains(['{', '\\']) && !with_parent.contains(&key.trim())
        };
        entry.v.fields.retain(|pair| !is_crossref(pair) || is_plain(pair));
    }
}

/// Rewrites what BibTeX accepts and the `biblatex` crate misreads, keeping the line numbers.
fn respelt(text: &str) -> String {
    static DOTLESS_I: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(\\['`^"])\\i\b ?"#).unwrap());
    // Google Scholar's way to write a command with its argument.
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\$\\backslash\$([a-zA-Z]+) ?\$\\\{\$([^$]*)\$\\\}\$").unwrap());
    static NAMES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)\b(?:author|editor)\s*=[^=]*").unwrap());
    let text = NAMES
        .replace_all(text, |field: &Captures| field[0].replace(" AND ", " and ").replace(" And ", " and "));
    COMMAND.replace_all(&DOTLESS_I.replace_all(&text, "$1{i}"), r"$$\$1{$2}$$").into_owned()
}

fn parse(file: &Asset) -> Result<Works, Fault> {
    let source = Source::new(&file.name, respelt(&decode(&file.name, file.bytes.clone())?.text));
    let fault = |error: ParseError| {
        let at = source
            .text
            .floor_char_boundary(error.span.start.min(source.text.trim_end().len().saturating_sub(1)));
        Fault::at(
            Code::Data,
            Place::new(&source, at..source.text.ceil_char_boundary(at + 1)),
            format!("this BibTeX cannot be read: {}", error.kind),
        )
        .hint(match error.kind {
            ParseErrorKind::DuplicateKey(_) => "give each entry a key of its own",
            ParseErrorKind::UnknownAbbreviation(_) => {
                "put a text between braces, or define it with `@string`"
            }
            _ => "look here and in the entry above for a missing comma or brace",
        })
    };
    let mut raw = RawBibliography::parse(&source.text).map_err(fault)?;
    for entry in &mut raw.entries {
        entry
            .v
            .fields
            .retain(|pair| FIELDS_READ.split_whitespace().any(|name| pair.key.v.eq_ignore_ascii_case(name)));
    }
    remove_cycles(&mut raw);
    Ok(Bibliography::from_raw(raw)
        .map_err(fault)?
        .iter()
        .map(|entry| (entry.key.clone(), work(entry)))
        .collect())
}

impl Bibliographies {
    /// `site` are the files that `site.toml` names.
    pub fn read(site: &[Field], pages: &[Page], assets: &[Asset], faults: &mut Faults) -> Bibliographies {
        let mut parsed: BTreeMap<&str, Arc<Works>> = BTreeMap::new();
        let mut files = |written: &[Field], page: &str| {
            let mut found = Vec::new();
            for Field { text, place } in written {
                let beside = address::resolve(page, &address::url(text)).unwrap_or_default().0;
                let Some(file) = [&beside, text]
                    .into_iter()
                    .find_map(|wanted| assets.iter().find(|asset| asset.address == *wanted))
                else {
                    let known =
                        assets.iter().map(|asset| &asset.address).filter(|address| address.ends_with(".bib"));
                    let fault =
                        Fault::at(Code::Setting, place.clone(), unknown("file in `content`", text, known));
                    faults.push(Fault { severity: Severity::FaultUnlessLenient, ..fault });
                    continue;
                };
                match parsed.get(file.address.as_str()).cloned().map_or_else(|| parse(file).map(Arc::new), Ok)
                {
                    Ok(works) => found.push(parsed.entry(&file.address).or_insert(works).clone()),
                    Err(fault) => faults.push(fault),
                }
            }
            found
        };
        let shared = files(site, address::INDEX);
        let own = pages.iter().filter(|page| !page.front.bibliography.is_empty());
        let pages = own
            .map(|page| {
                (
                    page.source.name.clone(),
                    Citable([files(&page.front.bibliography, &page.address), shared.clone()].concat()),
                )
            })
            .collect();
        Bibliographies { site: Citable(shared), pages }
    }

    pub fn of(&self, source_name: &str) -> &Citable {
        self.pages.get(source_name).unwrap_or(&self.site)
    }
}
