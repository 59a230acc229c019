//! Finds the files of a site.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::text::decode;
use crate::diagnostic::{Code, Fault, Faults, Source};

const MAX_TEXT_BYTES: u64 = 4 << 20;
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Whether a file is one that editors and operating systems leave behind.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    let endings = [
        "~",
        ".swp",
        ".swo",
        ".swx",
        ".bak",
        ".orig",
        ".rej",
        ".tmp",
        ".kate-swp",
        "___jb_tmp___",
        "___jb_old___",
        ":zone.identifier",
    ];
    name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || endings.iter().any(|ending| name.ends_with(ending))
        || ["thumbs.db", "desktop.ini", ".ds_store", ".git", ".gitkeep", "__macosx", "4913"]
            .contains(&name.as_str())
        || name.starts_with("._")
        || name.starts_with(".#")
}

pub struct Found {
    path: PathBuf,
    /// The path from the site's root, with `/` as its separator.
    pub name: String,
}

fn name_of(root: &Path, path: &Path) -> String {
    let parts: Vec<_> =
        path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    let name = parts.join("/");
    if name.is_ascii() { name } else { name.nfc().collect() }
}

impl Found {
    pub fn at(root: &Path, path: &Path) -> Found {
        Found { name: name_of(root, path), path: path.into() }
    }

    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>, Fault> {
        let unreadable = |error: std::io::Error| {
            Fault::in_file(Code::File, &self.name, format!("cannot read it: {error}"))
        };
        let file = File::open(&self.path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > limit {
            return Err(Fault::in_file(
                Code::File,
                &self.name,
                format!("this file is too large; the limit is {} MiB", limit >> 20),
            ));
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }

    pub fn text(&self) -> Result<Arc<Source>, Fault> {
        decode(&self.name, self.bytes(MAX_TEXT_BYTES)?)
    }
}

pub fn files_in(root: &Path, folder: &str, faults: &mut Faults) -> Vec<Found> {
    let mut found = Vec::new();
    let mut entries =
        WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name().into_iter().filter_entry(
            |entry| {
                let name = entry.file_name().to_string_lossy();
                // A host may need `.nojekyll` or `.well-known`, so only `static` keeps its hidden files.
                !is_litter(&name) && (folder == "static" || !name.starts_with('.'))
            },
        );
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry)
                if (entry.path_is_symlink() || entry.depth() == 0)
                    && !dunce::canonicalize(entry.path()).is_ok_and(|real| real.starts_with(root)) =>
            {
                faults.push(
                    Fault::in_file(
                        Code::File,
                        name_of(root, entry.path()),
                        "this link leads outside the site",
                    )
                    .hint("copy the file in"),
                );
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_name().to_str().is_none() => {
                faults.push(Fault::in_file(Code::File, name_of(root, entry.path()), "this name is not UTF-8"))
            }
            Ok(entry) if entry.file_type().is_file() => found.push(Found::at(root, entry.path())),
            Ok(_) => {}
            // Emacs marks a file as open with a link to nowhere, which fails before it can be filtered out.
            Err(error)
                if error.depth() == 0
                    || error
                        .path()
                        .and_then(Path::file_name)
                        .is_some_and(|name| is_litter(&name.to_string_lossy())) => {}
            Err(error) => faults.push(Fault::in_file(
                Code::File,
                error.path().map(|path| name_of(root, path)).unwrap_or_default(),
                format!("cannot read it: {error}"),
            )),
        }
    }
    found
}
