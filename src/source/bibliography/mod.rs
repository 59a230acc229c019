//! BibTeX files, and which of them each page cites from.
//!
//! `syntax` finds the entries of a file, `file` resolves what they refer to, and `record` makes a work of one, with
//! `latex` and `names`.

mod file;
mod latex;
mod names;
mod record;
mod syntax;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use file::{Entry, File};
use regex::Regex;

use super::fields::Field;
use super::files::{Asset, Page};
use super::text::decode;
use crate::diagnostic::{Code, Fault, Faults, Severity, is_near_miss, unknown};
use crate::text::address;

/// What a page may cite: its own files, then the site's.
#[derive(Clone, Default)]
pub struct Citable(Vec<Arc<File>>);

impl Citable {
    pub fn none() -> &'static Citable {
        static NONE: Citable = Citable(Vec::new());
        &NONE
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|file| file.entries.keys())
    }

    pub fn find(&self, key: &str) -> Result<&Entry, String> {
        let found = self.0.iter().find_map(|file| file.entries.get(key));
        found.ok_or_else(|| unknown("citation key", key, self.keys()))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|file| file.entries.contains_key(key))
    }

    /// Whether a word is a known key, a near miss of one, or a name and a year as keys often are.
    pub fn resembles(&self, key: &str) -> bool {
        static WITH_YEAR: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\A\p{L}{3,}_?(?:1[5-9]|20)[0-9]{2}").unwrap());
        let is_slip = |known: &String| known.len() > 4 && is_near_miss(key, &known.to_lowercase());
        self.has(key) || WITH_YEAR.is_match(key) || self.keys().any(is_slip)
    }
}

#[derive(Clone, Default)]
pub struct Bibliographies {
    pub site: Citable,
    /// What each page with its own bibliography may cite, by the name of its source.
    pages: BTreeMap<String, Citable>,
    /// Every file that is named as a bibliography, by the name of its source.
    pub files: BTreeMap<String, Arc<File>>,
}

impl Bibliographies {
    fn named(
        &mut self,
        written: &[Field],
        page: &str,
        assets: &[Asset],
        faults: &mut Faults,
    ) -> Vec<Arc<File>> {
        let mut found = Vec::new();
        for Field { text, place } in written {
            let beside = address::resolve(page, &address::url(text)).unwrap_or_default().0;
            let Some(asset) = [&beside, text]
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
            let file = self.files.entry(asset.name.clone()).or_insert_with(|| {
                let source = decode(&asset.name, asset.bytes.clone()).map_err(|fault| faults.push(fault));
                let unread = || File { address: asset.address.clone(), ..File::default() };
                Arc::new(
                    source.map_or_else(|()| unread(), |source| File::parse(&asset.address, &source, faults)),
                )
            });
            found.push(file.clone());
        }
        found
    }

    /// Reads the files that `site.toml` and the pages name, and takes them from the files that are copied whole.
    pub fn read(
        site: &[Field],
        pages: &[Page],
        assets: &mut Vec<Asset>,
        with_drafts: bool,
        faults: &mut Faults,
    ) -> Bibliographies {
        let mut all = Bibliographies::default();
        let shared = all.named(site, address::INDEX, assets, faults);
        for page in pages.iter().filter(|page| !page.front.bibliography.is_empty()) {
            let faults = if page.front.draft && !with_drafts { &mut Faults::new() } else { &mut *faults };
            let own = all.named(&page.front.bibliography, &page.address, assets, faults);
            all.pages.insert(page.source.name.clone(), Citable([own, shared.clone()].concat()));
        }
        assets.retain(|asset| !all.files.contains_key(&asset.name));
        Bibliographies { site: Citable(shared), ..all }
    }

    pub fn of(&self, source_name: &str) -> &Citable {
        self.pages.get(source_name).unwrap_or(&self.site)
    }
}
