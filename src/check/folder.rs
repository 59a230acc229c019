//! Reads a written site back and holds it to a fresh build of its sources.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::findings::{Counts, Findings};
use super::links::{self, Destination};
use super::rule::{PageRules, Rule};
use super::written::Proofreader;
use crate::diagnostic::{Code, Fault, Faults, Place, Source, parallel};
use crate::output::record::{self, Record};
use crate::output::{GENERATED, Output};
use crate::text::address::{self, EPUB, FEED, is_markup};

const REBUILD: &str = "run `trebejo build`";
/// The most that is unpacked of one file of an EPUB.
const MAX_UNPACKED: u64 = 256 << 20;

/// The pages inside an EPUB, by name.
fn chapters(epub: &[u8]) -> zip::result::ZipResult<BTreeMap<String, String>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(epub))?;
    let mut pages = BTreeMap::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        if name.ends_with(".xhtml") {
            file.take(MAX_UNPACKED).read_to_string(pages.entry(name).or_default())?;
        }
    }
    Ok(pages)
}

/// A feed with all but its entries' contents written over, so that lines and columns hold.
fn entries_alone(feed: &str) -> String {
    let blank = |text: &str| text.replace(|c| c != '\n', " ");
    let mut kept = String::new();
    for piece in feed.split_inclusive("</content>") {
        let (around, content) = piece.split_at(piece.find("<content ").unwrap_or(piece.len()));
        kept.extend([&blank(around), content]);
    }
    kept
}

/// An output folder, and what its sources give now.
pub struct Folder<'a> {
    pub path: &'a Path,
    pub record: &'a Record,
    pub fresh: &'a Output,
    pub rule: &'a Rule,
    /// By address, the sources of the other pages whose numbers a page shows.
    pub quoted: &'a BTreeMap<String, Vec<String>>,
    pub base_url: Option<&'a str>,
    pub numbers_page: &'a str,
}

/// Where a file first differs from what it should be.
fn alteration(source: &Arc<Source>, found: &[u8], fresh: &[u8]) -> Fault {
    let message = "this file was changed after the build";
    if std::str::from_utf8(found).is_err() {
        return Fault::in_file(Code::Stale, &source.name, message);
    }
    let at = fresh.iter().zip(found).take_while(|(a, b)| a == b).count();
    Fault::at(Code::Stale, Place::new(source, at..at + 1), message)
}

impl Folder<'_> {
    /// Returns the counts over the site's pages, not its copies and figure files, which are read all the same.
    pub fn check(&self, faults: &mut Faults) -> Counts {
        if !self.record.pending.is_empty() {
            let name = self.path.display().to_string();
            faults.push(Fault::in_file(Code::Stale, name, "the last build was cut short").hint(REBUILD));
        }
        let addresses = self.addresses();
        let read = parallel::each(addresses.iter().collect(), faults, |address, faults| {
            Some((address.as_str(), self.file(address, faults)?))
        });
        let read: BTreeMap<&str, _> = read.into_iter().flatten().collect();
        let find = |address: &str| match read.get(address) {
            Some((_, findings)) => Destination::Page(&findings.links.ids),
            None if self.path.join(address).is_file() => Destination::File,
            None => Destination::Nothing,
        };
        parallel::each(read.iter().collect(), faults, |(address, (source, findings)), faults| {
            for link in &findings.links.outgoing {
                if let Err(broken) = links::follow(address, &link.target, self.base_url, find) {
                    faults.push(broken.at(Place::new(source, link.raw.clone())));
                }
            }
        });
        let pages = read.iter().filter(|(page, _)| address::is_web_page(page) && **page != self.numbers_page);
        Counts::of(pages.flat_map(|(_, (_, findings))| &findings.numbers))
    }

    /// The files to read: those that should be there, those that were written, and any page that somebody else added, which is published with the rest.
    fn addresses(&self) -> BTreeSet<String> {
        let mut addresses: BTreeSet<String> = self.record.files.keys().cloned().collect();
        addresses.extend(self.fresh.files().map(|(address, _)| address.to_owned()));
        let visible = walkdir::WalkDir::new(self.path).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        });
        for file in visible.flatten().filter(|entry| entry.file_type().is_file()) {
            let inner = file.path().strip_prefix(self.path).ok().and_then(Path::to_str);
            if let Some(inner) = inner.filter(|inner| is_markup(inner)) {
                addresses.insert(inner.replace(std::path::MAIN_SEPARATOR, "/"));
            }
        }
        addresses
    }

    /// The rules for a file: those of its page, or the loosest for a download, which may hold text of any page.
    fn terms_of_page(&self, address: &str) -> Option<PageRules> {
        let source_name = self.fresh.origin(address).filter(|_| address::is_web_page(address))?;
        Some(self.rule.rules_with(source_name, self.quoted.get(address).map_or(&[], Vec::as_slice)))
    }

    fn file(&self, address: &str, faults: &mut Faults) -> Option<(Arc<Source>, Findings)> {
        let path = self.path.join(address);
        let (name, mut fresh) =
            (path.display().to_string(), self.fresh.get(address).map(|body| body.bytes()));
        if fresh.map(record::hash).as_ref() != self.record.files.get(address) {
            let message = "stale: the output is older than its sources, which now give something else here";
            faults.push(Fault::in_file(Code::Stale, &name, message).hint(REBUILD));
            fresh = None;
        }
        let bytes = match std::fs::read(&path) {
            Ok(bytes) => bytes,
            Err(_) if fresh.is_none() => return None,
            Err(error) => {
                let message = format!("this file is missing or unreadable: {error}");
                faults.push(Fault::in_file(Code::Stale, &name, message).hint(REBUILD));
                return None;
            }
        };
        let (source, faults_before) = (Source::new(name, String::from_utf8_lossy(&bytes)), faults.len());
        let (mut findings, rules) = (None, self.terms_of_page(address));
        let reader = Proofreader { rule: self.rule, rules: rules.as_ref().unwrap_or(&self.rule.loosest) };
        if self.rule.is_unread(address) {
            findings = Some(reader.inspect(&source.text));
        } else if is_markup(address) {
            let fresh = fresh.map(String::from_utf8_lossy);
            findings = Some(reader.read(&source.name, &source.text, fresh.as_deref(), faults));
        } else if address == FEED && self.fresh.origin(address) == Some(GENERATED) {
            let fresh = fresh.map(|fresh| entries_alone(&String::from_utf8_lossy(fresh)));
            reader.read(&source.name, &entries_alone(&source.text), fresh.as_deref(), faults);
        } else if address == EPUB {
            let expected = fresh.and_then(|fresh| chapters(fresh).ok()).unwrap_or_default();
            for (inner, text) in chapters(&bytes).unwrap_or_default() {
                let (name, fresh) = (format!("{}/{inner}", source.name), expected.get(&inner));
                reader.read(&name, &text, fresh.map(String::as_str), faults);
            }
        }
        if let Some(fresh) = fresh.filter(|fresh| **fresh != bytes && faults.len() == faults_before) {
            faults.push(alteration(&source, &bytes, fresh).hint(REBUILD));
        }
        findings.map(|findings| (source, findings))
    }
}
