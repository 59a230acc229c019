//! Reads a site's files. No later stage does.

pub mod bibliography;
pub mod chunks;
pub mod escapes;
pub mod fields;
mod files;
mod formats;
pub mod front_matter;
pub mod included;
pub mod level;
pub mod settings;
pub mod table;
mod text;
pub mod theme;
pub mod value;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bibliography::Bibliographies;
pub use files::{Asset, Page};
use formats::Format;
pub use front_matter::FrontMatter;
use settings::Settings;
pub use text::{decode, normalise};
use value::{Kind, Value};
use walk::Found;
pub use walk::is_litter;

use crate::diagnostic::{Code, Fault, Faults, Place, Source, parallel};
use crate::text::address;

pub const FOLDERS: [&str; 3] = ["content", "templates", "static"];

#[derive(Default)]
pub struct Sources {
    pub root: PathBuf,
    pub settings: Settings,
    pub pages: Vec<Page>,
    /// Whether `.qmd` and `.Rmd` files are among the pages.
    pub has_quarto_pages: bool,
    /// The contents of each data file, by its stem.
    pub data: Vec<(String, Value)>,
    pub templates: BTreeMap<String, Arc<Source>>,
    pub assets: Vec<Asset>,
    pub bibliographies: Bibliographies,
    /// The addresses of the files that could not be read.
    pub unreadable: Vec<String>,
}

enum Loaded {
    Page(Box<Page>),
    Data(String, Value),
    Template(String, Arc<Source>),
    Asset(Asset),
    Unreadable { address: String },
}

/// The stem and the format of a file in `content/data`.
fn data_file(inner: &str) -> Option<(&str, Format)> {
    let (stem, extension) = inner.strip_prefix("data/")?.rsplit_once('.')?;
    Some((stem, Format::of(extension).filter(|_| !stem.contains('/'))?))
}

/// A file that cannot be read leaves a stand-in, so that what uses it is not at fault too.
fn load(file: &Found, site: &Sources, faults: &mut Faults) -> Loaded {
    let (folder, inner) = file.name.split_once('/').unwrap_or((&file.name, ""));
    let is_quarto = folder == "content" && address::is_quarto(inner);
    if is_quarto && !site.has_quarto_pages && site.settings.quarto.is_none() {
        let warning =
            Fault::in_file(Code::Setting, &file.name, "this file is copied as it is, and is no page");
        faults.push(
            warning
                .hint("put `quarto = true` in site.toml to make it one, or `quarto = false` to keep it so")
                .into_notice(),
        );
    }
    let page = if is_quarto && site.has_quarto_pages {
        address::of_page(&format!("{}md", &inner[..inner.len() - "qmd".len()]))
    } else {
        address::of_page(inner)
    };
    let mut text = || file.text().map_err(|fault| faults.push(fault)).ok();
    let empty = || Source::new(&file.name, "");
    match (folder, page, data_file(inner)) {
        ("templates", ..) => Loaded::Template(inner.into(), text().unwrap_or_else(empty)),
        ("content", Some(address), _) => {
            let Some(source) = text() else { return Loaded::Unreadable { address } };
            let (front, body) = front_matter::split(&source, faults);
            let included = included::named_in(&site.root, &source);
            let languages = Vec::from_iter(site.settings.code.commands.iter().map(|named| named.0));
            let chunks = chunks::find(&source, body, &languages, faults);
            Loaded::Page(Box::new(Page { source, address, front, body, included, chunks }))
        }
        ("content", _, Some((stem, format))) => {
            let value = match text() {
                Some(source) => formats::parse(format, &source, 0..source.text.len(), Code::Data, faults),
                None => Value { kind: Kind::Unreadable, place: Place::new(&empty(), 0..0) },
            };
            Loaded::Data(stem.into(), value)
        }
        _ => match file.bytes(walk::MAX_FILE_BYTES) {
            Ok(bytes) => Loaded::Asset(Asset { name: file.name.clone(), address: inner.into(), bytes }),
            Err(fault) => {
                faults.push(fault);
                Loaded::Unreadable { address: inner.into() }
            }
        },
    }
}

/// The real path of a site's folder.
pub fn find_root(root: &Path) -> Result<PathBuf, Fault> {
    let hint = || "give the site's folder with --root, or start one with `trebejo init DIR`".to_owned();
    let real = dunce::canonicalize(root).ok().filter(|root| root.join("content").is_dir());
    real.ok_or_else(|| {
        Fault::in_file(Code::File, root.display().to_string(), "there is no `content` folder here")
            .hint(hint())
    })
}

/// Reads a whole site, or returns `None` if the folder is not one.
pub fn read(root: &Path, with_drafts: bool, faults: &mut Faults) -> Option<Sources> {
    let root = find_root(root).map_err(|fault| faults.push(fault)).ok()?;
    let mut files: Vec<Found> =
        FOLDERS.iter().flat_map(|folder| walk::files_in(&root, folder, faults)).collect();
    let mut sources = Sources { root, ..Sources::default() };
    for file in files.extract_if(.., |file| file.name.eq_ignore_ascii_case("content/site.toml")) {
        sources.settings = match file.text().map_err(|fault| faults.push(fault)) {
            Ok(source) => Settings::parse(&source, faults),
            Err(()) => Settings { is_unreadable: true, ..Settings::default() },
        };
    }
    let has_markdown =
        files.iter().any(|file| file.name.starts_with("content/") && address::of_page(&file.name).is_some());
    sources.has_quarto_pages = sources.settings.quarto.unwrap_or(!has_markdown);
    // Quarto publishes none of its files whose names start so: they are settings, and parts of other pages.
    let is_quarto_s_own =
        |name: &str| name.starts_with("_quarto") || (name.starts_with('_') && address::is_quarto(name));
    files.retain(|file| {
        !(sources.has_quarto_pages
            && file.name.starts_with("content/")
            && file.name.rsplit('/').next().is_some_and(is_quarto_s_own))
    });
    for loaded in parallel::each(files.iter().collect(), faults, |file, faults| load(file, &sources, faults))
    {
        match loaded {
            Loaded::Page(page) => sources.pages.push(*page),
            Loaded::Data(stem, value) if sources.data.iter().any(|known| known.0 == stem) => {
                let message = format!("another data file is also named `{stem}`");
                faults.push(Fault::in_file(Code::Data, &value.place.source.name, message));
            }
            Loaded::Data(stem, value) => sources.data.push((stem, value)),
            Loaded::Template(name, source) => _ = sources.templates.insert(name, source),
            Loaded::Asset(asset) => sources.assets.push(asset),
            Loaded::Unreadable { address } => sources.unreadable.push(address),
        }
    }
    sources.bibliographies = Bibliographies::read(
        &sources.settings.bibliography,
        &sources.pages,
        &mut sources.assets,
        with_drafts,
        faults,
    );
    // A bibliography that only a draft names is as private as the others, so drafts go only now.
    sources.pages.retain(|page| with_drafts || !page.front.draft);
    if sources.root.join("site.toml").exists() {
        let misplaced = Fault::in_file(Code::Setting, "site.toml", "settings here would be ignored");
        faults.push(misplaced.hint("move the file to content/site.toml"));
        sources.settings.is_unreadable = true;
    }
    Some(sources)
}

/// Reads one page again, as `read` would. Returns `None` if it is no longer an ordinary, readable file.
pub fn read_page(site: &Sources, path: &Path) -> Option<Page> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    match load(&Found::at(&site.root, path), site, &mut Faults::new()) {
        Loaded::Page(page) => Some(*page),
        _ => None,
    }
}

impl Sources {
    /// The addresses of the pages and of the files that are copied.
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        self.pages
            .iter()
            .map(|page| page.address.as_str())
            .chain(self.assets.iter().map(|asset| asset.address.as_str()))
    }
}
