//! Documents to the files of a site: pages, pictures, offline copies, the feed, the search and the sitemap.

pub mod body;
pub mod code;
pub mod expand;
mod feed;
pub mod files;
pub mod imprint;
pub mod layout;
pub mod lists;
pub mod numbers;
pub mod offline;
pub mod page;
pub mod pdf;
mod pictures;
pub mod prose;
mod search;
mod sitemap;
mod sources;

use std::sync::Arc;

use prose::Rich;

use crate::document::Context;
use crate::formula::macros::Macros;
use crate::marks::Registry;
use crate::source::bibliography::Citable;
use crate::source::settings::{Downloads, Features};
use crate::spanish::digits::Style;
use crate::text::address::{self, NOT_FOUND};

/// What is the same for every file of a site.
pub struct Publication {
    pub title: Rich,
    pub description: Rich,
    pub author: Rich,
    pub style: Style,
    pub macros: Arc<Macros>,
    pub base_url: Option<String>,
    /// Whether this is a preview, which is served at another address than the base URL.
    pub is_preview: bool,
    pub profiles: Vec<String>,
    pub has_quarto_pages: bool,
    pub downloads: Downloads,
    pub features: Features,
    pub numbers_sections: bool,
    pub printer: Arc<pdf::Printer>,
    /// The address of the page of numbers.
    pub numbers_page: String,
}

impl Publication {
    pub fn context<'a>(&'a self, registry: &'a Registry, citable: &'a Citable) -> Context<'a> {
        Context {
            citable,
            profiles: &self.profiles,
            has_quarto_pages: self.has_quarto_pages,
            ..Context::new(registry, &self.style, &self.macros)
        }
    }

    /// A feed's links are absolute, so it needs a base URL.
    pub fn has_feed(&self) -> bool {
        self.features.feed && self.base_url.is_some()
    }

    /// The path from a page to the top of the site.
    /// The page for missing addresses is served at any depth, so it uses the base URL if there is one.
    pub fn root_of(&self, page: &str) -> String {
        match &self.base_url {
            Some(base_url) if page == NOT_FOUND && !self.is_preview => base_url.clone(),
            _ => address::root_of(page),
        }
    }
}
