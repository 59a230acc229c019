//! Sorts files into books, so that each is read once and a chapter knows its document's preamble.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::book::Book;
use super::input;
use super::markup::Markup;

/// A chapter's main file is looked for in its folder and in so many above it.
const FOLDERS_ABOVE: usize = 3;

fn is_latex(path: &Path) -> bool {
    Markup::of(path) == Some(Markup::Latex)
}

fn is_main(path: &Path) -> bool {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^%\n]*\\(?:documentclass|begin\{document\})").unwrap());
    let text_is = |test: fn(&str) -> bool| input::read(path).is_ok_and(|source| test(&source.text));
    match Markup::of(path) {
        Some(Markup::Latex) => text_is(|text| OPENING.is_match(text) && !text.contains("]{subfiles}")),
        // A pipe can be read only once.
        Some(Markup::Markdown) => path.is_file() && text_is(|text| text.contains("{{< include")),
        _ => false,
    }
}

fn mains_in(folder: &Path) -> Vec<Book> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let paths = BTreeSet::from_iter(entries.map(|entry| folder.join(entry.file_name())));
    paths
        .iter()
        .filter(|path| path.is_file() && is_latex(path) && is_main(path))
        .map(|path| Book::read(path, None))
        .collect()
}

/// The folder of a file and those above it, up to the top of its repository.
fn folders_around(path: &Path) -> Vec<PathBuf> {
    let above = |folder: &PathBuf| match folder.parent().filter(|_| folder.file_name().is_some()) {
        _ if folder.join(".git").exists() => None,
        Some(parent) => Some(parent.into()),
        None => Some(folder.join("..")),
    };
    std::iter::successors(path.parent().map(PathBuf::from), above).take(1 + FOLDERS_ABOVE).collect()
}

pub struct Shelf {
    /// The documents whose main files were named, by those names.
    named: BTreeMap<PathBuf, Book>,
    /// The files that those documents include.
    included: BTreeSet<PathBuf>,
    /// The documents of each folder that has been searched.
    nearby: BTreeMap<PathBuf, Vec<Book>>,
}

impl Shelf {
    pub fn of<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Shelf {
        let (mut named, mut included) = (BTreeMap::new(), BTreeSet::new());
        for path in files.filter(|path| is_main(path)) {
            if !included.contains(&input::identity(path)) {
                let book = Book::read(path, None);
                included.extend(book.files.keys().skip(1).cloned());
                named.insert(path.clone(), book);
            }
        }
        Shelf { named, included, nearby: BTreeMap::new() }
    }

    fn main_of(&mut self, chapter: &Path) -> Option<&Book> {
        let (folders, identity) = (folders_around(chapter), input::identity(chapter));
        for folder in &folders {
            self.nearby.entry(folder.clone()).or_insert_with(|| mains_in(folder));
        }
        let books = || folders.iter().flat_map(|folder| &self.nearby[folder]);
        books()
            .find(|book| book.files.contains_key(&identity))
            .or_else(|| books().find(|book| book.has_unknown_files))
    }

    /// The book that a file starts, or `None` if the file is read as a part of another.
    pub fn take(&mut self, path: &Path) -> Option<Book> {
        if self.included.contains(&input::identity(path)) {
            return None;
        }
        Some(
            self.named
                .remove(path)
                .unwrap_or_else(|| Book::read(path, if is_latex(path) { self.main_of(path) } else { None })),
        )
    }
}
