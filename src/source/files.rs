//! What a file of a site is, once it has been read.

use std::sync::Arc;

use super::chunks::Chunk;
use super::front_matter::FrontMatter;
use super::included::Included;
use crate::diagnostic::Source;

pub struct Page {
    pub source: Arc<Source>,
    pub address: String,
    pub front: FrontMatter,
    /// Where the Markdown starts.
    pub body: usize,
    pub included: Vec<Included>,
    /// Its code in the languages that the site runs.
    pub chunks: Vec<Chunk>,
}

/// A file that is published as it is.
#[derive(Clone)]
pub struct Asset {
    pub name: String,
    pub address: String,
    pub bytes: Vec<u8>,
}

impl Page {
    pub fn front_matter_text(&self) -> &str {
        &self.source.text[..self.body]
    }
}
