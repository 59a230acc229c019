//! The record that a build leaves in its output folder: the only files that a later one may
//! replace or remove.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Fault};
use crate::source::level::Level;

pub const PREFIX: &str = ".trebejo-";
pub const NAME: &str = ".trebejo-record.json";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// The `--base-url`, `--drafts`, `--level`, `--profile` and `--pdf` of the build.
    pub base_url: Option<String>,
    pub drafts: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pdf: bool,
    /// The hash of each file, by address.
    pub files: BTreeMap<String, String>,
    /// The hashes that a build was about to write when it was cut short.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<String, String>,
}

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

impl Record {
    /// Makes a record that lists no files yet.
    pub fn new(
        base_url: Option<String>,
        drafts: bool,
        level: Option<Level>,
        profiles: Vec<String>,
        pdf: bool,
    ) -> Record {
        Record { version: VERSION, base_url, drafts, level, profiles, pdf, ..Record::default() }
    }

    /// Reads a folder's record, or returns `None` if it has none.
    pub fn read(folder: &Path) -> Result<Option<Record>, Fault> {
        let path = folder.join(NAME);
        let refuse = |why: String| Fault::in_file(Code::Output, path.display().to_string(), why);
        let damaged = |why: String| {
            refuse(format!("the record of the last build is damaged: {why}"))
                .hint("empty the output folder and build again")
        };
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| refuse(format!("cannot read it: {error}")))?,
        };
        let value: serde_json::Value =
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
        if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION.into()) {
            return Err(refuse(format!(
                "this record has version {version}, from a newer Trebejo; this one reads up \
                 to version {VERSION}"
            )));
        }
        let record = Record::deserialize(value).map_err(|error| damaged(error.to_string()))?;
        let stays_inside = |address: &&String| {
            !address.is_empty()
                && Path::new(address).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let outside = record.addresses().find(|address| !stays_inside(address));
        match outside {
            Some(address) => Err(damaged(format!("`{address}` is outside the folder"))),
            None => Ok(Some(record)),
        }
    }

    pub fn addresses(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.pending.keys())
    }

    pub fn hashes(&self, address: &str) -> impl Iterator<Item = &String> {
        self.files.get(address).into_iter().chain(self.pending.get(address))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record is plain data") + "\n"
    }
}
