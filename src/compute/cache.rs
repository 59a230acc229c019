//! `.trebejo-cache`: what each page's code and each cached solver last gave.
//!
//! An entry is one file: a line of JSON with the format's version, the key and a checksum, and then the result.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub const FOLDER: &str = ".trebejo-cache";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, PartialEq)]
struct Header {
    version: u32,
    key: String,
    checksum: String,
}

/// Carriage returns do not count, so that a checkout on Windows finds the same entries.
pub fn hash_into(hasher: &mut blake3::Hasher, bytes: &[u8]) {
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', bytes).chain([bytes.len()]) {
        hasher.update(&bytes[start..at]);
        start = at + 1;
    }
}

pub struct Entry {
    path: PathBuf,
    /// A hash of all that the result depends on.
    pub key: String,
}

impl Entry {
    pub fn new(root: &Path, name: &str, key: String) -> Entry {
        Entry { path: root.join(FOLDER).join(format!("{name}.txt")), key }
    }

    fn header(&self, result: &str) -> Header {
        let mut hasher = blake3::Hasher::new();
        hash_into(&mut hasher, result.as_bytes());
        Header { version: VERSION, key: self.key.clone(), checksum: hasher.finalize().to_hex().to_string() }
    }

    /// Gives `None` for an entry that is missing, out of date or damaged.
    pub fn read(&self) -> Option<String> {
        let mut text = std::fs::read_to_string(&self.path).ok()?;
        let result = text.split_off(text.find('\n')? + 1);
        (serde_json::from_str::<Header>(&text).ok()? == self.header(&result)).then_some(result)
    }

    /// The file is replaced in one step, so that a kill or another build never meets half of one.
    pub fn write(&self, result: &str) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        std::fs::create_dir_all(folder)?;
        // A temporary file is private by default, and this one is to be committed and shared.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        write!(file, "{}\n{result}", serde_json::to_string(&self.header(result))?)?;
        file.persist(&self.path)?;
        Ok(())
    }
}
