//! The files that a result depends on, and the key that follows them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::cache::hash_into;
use crate::diagnostic::{Code, Fault, Faults};
use crate::source::fields::Field;
use crate::source::is_litter;

/// The most files that are followed in a folder that code only names.
const MAX_IN_FOLDER: usize = 2000;

/// Files, by the name that the site knows each by, which is the same on every machine.
#[derive(Default)]
pub struct Inputs(BTreeMap<String, PathBuf>);

/// The texts between quotes in some code, each with its line.
pub fn quoted_texts(code: &str) -> impl Iterator<Item = (&str, &str)> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""([^"]*)"|'([^']*)'"#).unwrap());
    code.lines()
        .flat_map(|line| QUOTED.captures_iter(line).map(move |found| (found.extract::<1>().1[0], line)))
}

/// The names that code seems to write a file under. Such a file is a result, and no input.
pub fn written_names(code: &str) -> impl Iterator<Item = &str> {
    static WRITES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?:write|save|dump|\.to_)[\w.]*\(|\b(?:png|pdf|svg|jpeg|sink)\(|["'][wax]b?["']\s*[,)]"#,
        )
        .unwrap()
    });
    quoted_texts(code)
        .filter(|(_, line)| WRITES.is_match(line) && !line.contains("read"))
        .map(|found| found.0)
}

impl Inputs {
    /// Adds a file, or those in a folder.
    fn add(&mut self, name: &str, path: PathBuf, most: usize) {
        let is_own = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__" || is_litter(&name))
        };
        let entries = walkdir::WalkDir::new(&path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_own);
        for file in entries.take(most).flatten().filter(|entry| entry.file_type().is_file()) {
            let inner =
                file.path().strip_prefix(&path).unwrap_or(file.path()).to_string_lossy().replace('\\', "/");
            self.0.insert(format!("{name}/{inner}"), file.into_path());
        }
    }

    /// Adds the files that a command names. Its program counts only if it is one of the site's own.
    pub fn add_command(&mut self, command: &[String], root: &Path) {
        for (index, word) in command.iter().enumerate() {
            let is_wanted = |path: &PathBuf| {
                path.is_file() && (index > 0 || (word.contains('/') && path.starts_with(root)))
            };
            if let Some(path) = dunce::canonicalize(root.join(word)).ok().filter(is_wanted) {
                self.add(word, path, 1);
            }
        }
    }

    /// Adds the files and folders that code names between quotes, and the modules beside it that it imports.
    pub fn add_named(&mut self, code: &str, folder: &Path) {
        static IMPORT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^\s*(?:from|import)\s+([\w., ]+)").unwrap());
        let mut names = BTreeSet::from_iter(quoted_texts(code).map(|found| found.0.to_owned()));
        for found in IMPORT.captures_iter(code) {
            let modules = found[1].split([',', ' ']).filter_map(|module| module.split('.').next());
            names.extend(modules.flat_map(|module| [format!("{module}.py"), module.into()]));
        }
        let written = BTreeSet::from_iter(written_names(code));
        for name in names
            .iter()
            .filter(|name| name.contains(char::is_alphanumeric) && !written.contains(name.as_str()))
        {
            let path = folder.join(name);
            let is_inner_folder = path.is_dir() && Path::new(name).is_relative() && !name.ends_with("..");
            if (path.is_file() || is_inner_folder) && !self.0.contains_key(&format!("{name}/")) {
                self.add(name, path.clone(), MAX_IN_FOLDER);
                // A script that is imported or sourced names files of its own.
                let is_script = [".py", ".r"].iter().any(|ending| name.to_lowercase().ends_with(ending));
                if let Some(script) = is_script.then(|| std::fs::read_to_string(&path).ok()).flatten() {
                    self.add_named(&script, folder);
                }
            }
        }
    }

    /// Adds what the patterns of `inputs` match, in any of some folders.
    pub fn add_declared(&mut self, patterns: &[Field], folders: &[&Path], faults: &mut Faults) {
        for Field { text, place } in patterns {
            let mut has_match = false;
            for folder in folders {
                let pattern = format!(
                    "{}/{}",
                    glob::Pattern::escape(&folder.to_string_lossy()),
                    text.replace('\\', "/")
                );
                for path in glob::glob(&pattern).into_iter().flatten().flatten() {
                    let name =
                        path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
                    self.add(&name, path, usize::MAX);
                    has_match = true;
                }
            }
            if !has_match {
                faults.push(
                    Fault::at(Code::Setting, place.clone(), format!("the input `{text}` matches no file"))
                        .into_notice(),
                );
            }
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.values().filter_map(|path| dunce::canonicalize(path).ok())
    }

    /// A hash of a description of the work, and of the files' names and contents.
    pub fn key(&self, work: &str) -> String {
        let mut key = blake3::Hasher::new();
        key.update(work.as_bytes());
        for (name, path) in &self.0 {
            let (mut contents, mut buffer, mut file) =
                (blake3::Hasher::new(), vec![0; 1 << 16], File::open(path).ok());
            while let Some(length @ 1..) = file.as_mut().and_then(|file| file.read(&mut buffer).ok()) {
                hash_into(&mut contents, &buffer[..length]);
            }
            key.update(format!("\0{name}\0{}", contents.finalize()).as_bytes());
        }
        key.finalize().to_hex().to_string()
    }
}
