//! The files of a site, in memory.

mod journal;
pub mod record;
pub mod write;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::diagnostic::{Code, Fault, Faults};

/// The origin of a file that no one source gives.
pub const GENERATED: &str = "a generated file";

/// The longest file name that the usual file systems allow.
const MAX_NAME_BYTES: usize = 255;

type Maker = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// A file's bytes. Costly ones are made when first asked for, so that a preview never waits for them.
#[derive(Clone)]
pub struct Body(Arc<LazyLock<Vec<u8>, Maker>>);

impl Body {
    pub fn later(make: impl FnOnce() -> Vec<u8> + Send + 'static) -> Body {
        Body(Arc::new(LazyLock::new(Box::new(make))))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Body {
        Body::later(|| bytes)
    }
}

impl From<String> for Body {
    fn from(text: String) -> Body {
        text.into_bytes().into()
    }
}

#[derive(Clone)]
struct File {
    address: String,
    body: Body,
    /// What the file was made from, for messages.
    origin: String,
}

/// The files are keyed by address in lowercase, because on macOS and Windows two names that differ only in
/// case are one file.
#[derive(Clone, Default)]
pub struct Output(BTreeMap<String, File>);

impl Output {
    pub fn origin(&self, address: &str) -> Option<&str> {
        Some(&self.0.get(&address.to_lowercase())?.origin)
    }

    pub fn add(&mut self, address: String, body: Body, origin: &str, faults: &mut Faults) {
        if let Some(name) = address.split('/').find(|name| name.len() > MAX_NAME_BYTES) {
            let message =
                format!("this would be published as `{name}`, and a name has at most {MAX_NAME_BYTES} bytes");
            faults.push(Fault::in_file(Code::Output, origin, message).hint("shorten it"));
        }
        let key = address.to_lowercase();
        let as_folder = format!("{key}/");
        let below = self
            .0
            .range(as_folder.clone()..)
            .next()
            .filter(|(other, _)| other.starts_with(&as_folder))
            .map(|entry| entry.1);
        let above = || key.match_indices('/').find_map(|(slash, _)| self.0.get(&key[..slash]));
        match self.0.get(&key).or(below).or_else(above) {
            Some(other) => {
                let (blamed, rival) = if origin.contains('/') {
                    (origin, other.origin.as_str())
                } else {
                    (other.origin.as_str(), origin)
                };
                let fault = Fault::in_file(
                    Code::Output,
                    blamed,
                    format!("this and {rival} would both be published as `{}`", other.address),
                );
                faults.push(fault.hint("rename one; letter case does not tell two addresses apart"));
            }
            None if key.starts_with(record::PREFIX) => faults.push(Fault::in_file(
                Code::Output,
                origin,
                format!("names that start with `{}` are Trebejo's", record::PREFIX),
            )),
            None => _ = self.0.insert(key, File { address, body, origin: origin.into() }),
        }
    }

    pub fn get(&self, address: &str) -> Option<&Body> {
        self.0.get(&address.to_lowercase()).filter(|file| file.address == address).map(|file| &file.body)
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &Body)> {
        self.0.values().map(|file| (file.address.as_str(), &file.body))
    }
}
