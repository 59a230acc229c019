//! A text to audit: one file, or a LaTeX or Quarto document with all that it includes.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use regex::Regex;

use super::command::Command;
use super::markup::Markup;
use super::parts::Piece;
use super::preamble::{ENVIRONMENT_MAKERS, MACRO_MAKERS, Preamble};
use super::{input, listings};
use crate::diagnostic::{Code, Fault, Faults, Place, Source};

/// TeX itself stops at 15 files inside each other.
const MAX_DEPTH: usize = 32;

pub struct Book {
    pub markup: Markup,
    /// The name of each text that was read, by its identity, in reading order.
    pub files: IndexMap<PathBuf, String>,
    /// What is to be audited, in reading order.
    pub pieces: Vec<Piece>,
    pub preamble: Preamble,
    /// The folder that included files are named from, which is the main file's.
    pub folder: PathBuf,
    /// Whether it includes files by names that only TeX could work out.
    pub has_unknown_files: bool,
    /// The files that could not be read.
    pub faults: Faults,
    is_in_preamble: bool,
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().map(PathBuf::from).unwrap_or_default()
}

/// Joins two paths, with no `.` or needless `..` to show in messages.
fn joined(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(name).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() && !path.is_symlink() => _ = path.pop(),
            part => path.push(part),
        }
    }
    path
}

impl Book {
    /// `main` is the document of which the file is a chapter, if it is one.
    pub fn read(path: &Path, main: Option<&Book>) -> Book {
        let is_piped = path == Path::new(input::STANDARD_INPUT);
        let mut book = Book {
            markup: if is_piped { Markup::Markdown } else { Markup::of(path).unwrap_or(Markup::Plain) },
            files: IndexMap::new(),
            pieces: Vec::new(),
            preamble: main.map(|main| main.preamble.clone()).unwrap_or_default(),
            folder: main.map_or_else(|| folder_of(path), |main| main.folder.clone()),
            has_unknown_files: false,
            faults: Faults::new(),
            is_in_preamble: false,
        };
        let source = book.add(path, 0);
        // A fragment with a class and no `document` is all text.
        if let Some(source) = source.filter(|_| book.is_in_preamble && book.pieces.is_empty()) {
            book.pieces.push(Piece { range: 0..source.text.len(), source });
        }
        book
    }

    /// Reads a file, unless it has been read already.
    fn add(&mut self, path: &Path, depth: usize) -> Option<Arc<Source>> {
        if self.files.contains_key(&input::identity(path)) {
            return None;
        }
        self.files.insert(input::identity(path), path.display().to_string());
        let source = match input::read(path) {
            Ok(source) => source,
            Err(fault) => {
                // A package in another encoding costs only its macros.
                self.faults.push(if self.is_in_preamble { fault.into_warning() } else { fault });
                return None;
            }
        };
        if self.markup == Markup::Latex {
            self.follow(&source, &folder_of(path), depth);
        } else if self.markup == Markup::Markdown {
            self.follow_shortcodes(&source, &folder_of(path), depth);
        } else {
            self.keep(&source, 0..source.text.len());
        }
        Some(source)
    }

    /// Goes through a Markdown file in `folder`, with the files that Quarto would include in it.
    fn follow_shortcodes(&mut self, source: &Arc<Source>, folder: &Path, depth: usize) {
        static INCLUDE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?m)^\{\{< *include +"?([^"\n]+?)"? *>\}\}"#).unwrap());
        let mut kept = 0;
        for found in INCLUDE.captures_iter(&source.text) {
            let range = found.get_match().range();
            self.keep(source, kept..range.start);
            kept = range.end;
            self.include(&found[1], folder, Place::new(source, range), depth + 1);
        }
        self.keep(source, kept..source.text.len());
    }

    fn keep(&mut self, source: &Arc<Source>, range: Range<usize>) {
        if !self.is_in_preamble && !source.text[range.clone()].trim().is_empty() {
            self.pieces.push(Piece { source: source.clone(), range });
        }
    }

    /// Goes through a LaTeX file in `folder`, keeping its text and obeying the commands that shape a document.
    fn follow(&mut self, source: &Arc<Source>, folder: &Path, depth: usize) {
        static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
            let files =
                "input|include|subfile|(?:sub)?import|usepackage|RequirePackage|documentclass|LoadClass";
            Regex::new(&format!(
                r"\\(?:(?<name>(?<files>{files})|(?<macro>{MACRO_MAKERS})|{ENVIRONMENT_MAKERS})\b(?<star>\*?)|(?<edge>begin|end)\{{document\}})"
            ))
            .unwrap()
        });
        let (code, mut kept, mut at) = (listings::blanked(&source.text), 0, 0);
        while let Some(found) = COMMAND.captures_at(&code, at) {
            let (whole, part) = (found.get_match(), |name| found.name(name).map_or("", |part| part.as_str()));
            let mut command = Command { name: part("name"), rest: &code[whole.end()..] };
            // A macro of the text holds only from where it is defined, so it stays in the text.
            if !part("macro").is_empty() && !self.is_in_preamble {
                command.definition();
                at = code.len() - command.rest.len();
                continue;
            }
            self.keep(source, kept..whole.start());
            match part("edge") {
                "end" => return,
                "begin" => self.is_in_preamble = false,
                _ if !part("macro").is_empty() => self.preamble.define_macro(&mut command, part("star")),
                _ if part("files").is_empty() => self.preamble.define_environment(&mut command),
                _ => {
                    self.is_in_preamble |= command.name == "documentclass";
                    for name in named_files(&mut command) {
                        let place = Place::new(source, whole.start()..code.len() - command.rest.len());
                        self.include(&name, folder, place, depth + 1);
                    }
                }
            }
            at = code.len() - command.rest.len();
            kept = at;
        }
        self.keep(source, kept..source.text.len());
    }

    fn include(&mut self, name: &str, folder: &Path, place: Place, depth: usize) {
        let is_package = name.ends_with(".sty") || name.ends_with(".cls");
        let spelt = if is_package || name.ends_with(".tex") || self.markup == Markup::Markdown {
            name.into()
        } else {
            format!("{name}.tex")
        };
        let find = |name: &str| {
            [&self.folder, folder].map(|folder| joined(folder, name)).into_iter().find(|path| path.is_file())
        };
        let problem = match find(&spelt) {
            Some(_) if depth > MAX_DEPTH => format!("the limit is {MAX_DEPTH} files inside each other"),
            Some(path) => {
                self.add(&path, depth);
                return;
            }
            // A preamble names files of TeX's own, and one with another extension is a drawing or a table.
            None if self.is_in_preamble || is_package || find(name).is_some() => return,
            None if name.contains(['\\', '#']) => {
                self.has_unknown_files = true;
                "its name holds a macro; audit its folder to read it too".into()
            }
            None => "it was not found".into(),
        };
        self.faults
            .push(Fault::at(Code::File, place, format!("`{name}` is not audited: {problem}")).into_warning());
    }
}

/// The files that a command such as `\input` or `\usepackage` names.
fn named_files(command: &mut Command) -> Vec<String> {
    command.option();
    let mut names = Vec::new();
    let Some(first) =
        command.group().or_else(|| command.enclosed('"', '"')).map(|name| name.trim().trim_matches('"'))
    else {
        let bare = command.run_of(|sign| !sign.is_whitespace() && !"\\{}".contains(sign));
        return Vec::from_iter((!bare.is_empty()).then(|| bare.into()));
    };
    match command.name {
        "documentclass" | "LoadClass" => names.push(format!("{first}.cls")),
        "usepackage" | "RequirePackage" => {
            names.extend(first.split(',').map(|name| format!("{}.sty", name.trim())))
        }
        "import" | "subimport" => {
            names.extend(command.group().map(|name| Path::new(first).join(name.trim()).display().to_string()))
        }
        _ => names.push(first.into()),
    }
    names
}
