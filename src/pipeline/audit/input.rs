//! Reads the texts to audit, which may be anywhere and of any size.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::markup::Markup;
use crate::diagnostic::{Code, Fault, Source};
use crate::source::normalise;

const MAX_BYTES: u64 = 64 << 20;
/// The folders into which Quarto, Jekyll and npm write copies and libraries.
const GENERATED: [&str; 4] = ["_book", "_site", "_freeze", "node_modules"];
const NOT_TEXTS: [&str; 4] = ["pdf", "doc", "docx", "odt"];
pub const STANDARD_INPUT: &str = "-";

fn unreadable(name: &str, error: impl std::fmt::Display) -> Fault {
    Fault::in_file(Code::File, name, format!("cannot read it: {error}"))
}

fn bytes_of(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<Arc<Source>, Fault> {
    let name = path.display().to_string();
    if path
        .extension()
        .is_some_and(|extension| NOT_TEXTS.iter().any(|other| extension.eq_ignore_ascii_case(other)))
    {
        return Err(Fault::in_file(
            Code::File,
            name,
            "this is no text file; audit the LaTeX or Markdown that it was made from",
        ));
    }
    let bytes = if name == STANDARD_INPUT {
        bytes_of(io::stdin())
    } else {
        std::fs::File::open(path).and_then(bytes_of)
    };
    let bytes = bytes.map_err(|error| unreadable(&name, error))?;
    if bytes.len() as u64 > MAX_BYTES {
        let message = format!("this file is too large; the limit is {} MiB", MAX_BYTES >> 20);
        return Err(Fault::in_file(Code::File, name, message));
    }
    let text = normalise(&name, bytes)?;
    if text.contains('\0') {
        return Err(Fault::in_file(Code::File, name, "this file is not UTF-8 text"));
    }
    Ok(Source::new(name, text))
}

/// One name for a file, by whatever path it was reached.
pub fn identity(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// The texts of a folder in the order of their names, without hidden ones, generated ones or pictures.
pub fn files_in(folder: &Path) -> Vec<Result<PathBuf, Fault>> {
    let name = folder.display().to_string();
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    let is_left_out = |name: &str| name.starts_with('.') || GENERATED.contains(&name);
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_left_out(&entry.file_name().to_string_lossy()))
    {
        let is_text = |path: &Path| {
            path.is_file()
                && Markup::of(path).is_some()
                && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        };
        match entry {
            Ok(entry) if is_text(entry.path()) => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(unreadable(&name, error))),
        }
    }
    if files.is_empty() {
        files.push(Err(Fault::in_file(
            Code::File,
            name,
            "this folder holds no .md, .qmd, .Rmd, .tex, .txt or .html file",
        )));
    }
    files
}
