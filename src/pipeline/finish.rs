//! From each page's document to its checked HTML, and from those to the whole output.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::compose::{Composed, Composer};
use crate::check::findings::Counts;
use crate::check::page::{self as check, Inventory};
use crate::check::provenance::Provenance;
use crate::check::rule::Rule;
use crate::diagnostic::{Code, Faults};
use crate::document::plain;
use crate::document::references::References;
use crate::marks::edited::Traced;
use crate::output::{Body, Output};
use crate::render::page::Summary;
use crate::render::{files, layout, numbers};
use crate::source::settings::Numbers;
use crate::source::{self, Asset, Sources};
use crate::template::Request;
use crate::text::address;

pub struct Finisher {
    pub composer: Composer,
    pub rule: Arc<Rule>,
}

pub struct Finished {
    pub summary: Summary,
    html: Body,
    pub inventory: Inventory,
    pub references: References,
    pub requests: Vec<Request>,
    pub faults: Faults,
}

/// Every page of a site in reading order, and its copied files.
pub struct Assembly {
    pub pages: Vec<Finished>,
    pub counts: Counts,
    copies: Output,
    read_copies: Vec<Inventory>,
}

impl Finisher {
    /// Finishes the pages, and then the program listings that they asked for.
    pub fn pages(&self, composed: Vec<Composed>) -> Vec<Finished> {
        // Lists come last and cost more, so the work is shared out page by page.
        let mut pages: Vec<Finished> =
            composed.into_par_iter().with_max_len(1).map(|page| self.page(page)).collect();
        let mut listings = BTreeMap::new();
        for request in pages.iter().flat_map(|page| &page.requests) {
            if let Request::Listing(listing) = request {
                listings.insert(listing.page, listing.clone());
            }
        }
        for listing in listings.values() {
            pages.push(self.page(self.composer.listing(listing)));
        }
        pages
    }

    fn lay_out(&self, composed: &mut Composed, faults: &mut Faults) -> Traced {
        let Composer { templates, publication, globals, .. } = &self.composer;
        let rules = self.rule.rules(&composed.page.summary.source_name);
        let (laid_out, more) =
            layout::lay_out(&mut composed.page, rules, publication, templates, globals, faults);
        composed.requests.extend(more);
        laid_out
    }

    pub fn page(&self, mut composed: Composed) -> Finished {
        let mut found = Faults::new();
        let laid_out = self.lay_out(&mut composed, &mut found);
        let Composed { page, requests, mut faults } = composed;
        let summary = page.summary;
        let (html, mut inventory) =
            check::read(laid_out, &summary.address, &summary.source_name, &self.rule, &mut found);
        if page.is_partial {
            found.retain(|fault| {
                matches!(
                    fault.code,
                    Code::NoOrigin | Code::FalseStatement | Code::Doubtful | Code::Untestable
                )
            });
            (inventory.ids, inventory.links) = (None, Vec::new());
        }
        faults.extend(found.into_iter().map(|fault| fault.or_in(&summary.source_name)));
        Finished { summary, html: html.into(), inventory, references: page.references, requests, faults }
    }

    fn read_copies(&self, assets: &[Asset], faults: &mut Faults) -> Vec<Inventory> {
        let mut read = Vec::new();
        for asset in assets.iter().filter(|asset| address::is_markup(&asset.address)) {
            match source::decode(&asset.name, asset.bytes.clone()) {
                Ok(source) => read.push(check::read_copy(&source, &asset.address, &self.rule, faults)),
                Err(fault) => faults.push(fault),
            }
        }
        read.sort_by(|a, b| a.address.cmp(&b.address));
        read
    }

    /// Composes the page of numbers, which requests its JSON version as a download.
    fn numbers(&self, pages: &[Finished], copies: &[Inventory], settings: &Numbers) -> Composed {
        let (style, inserts) =
            (&self.composer.publication.style, &self.composer.templates.registry().inserts);
        let all: Vec<&Inventory> = pages.iter().map(|page| &page.inventory).chain(copies).collect();
        let provenance = Provenance::gather(&all, inserts);
        let title = |page: &Summary| plain::resolved(&page.title.plain, inserts, style);
        let titles = pages.iter().map(|page| (page.summary.address.as_str(), title(&page.summary))).collect();
        let (page, text) = rayon::join(
            || numbers::page(&provenance, &titles, settings, inserts),
            || numbers::json(&provenance, settings),
        );
        let json = Request::Download { address: numbers::json_address(settings), text: text.into() };
        Composed { requests: vec![json], ..page.into() }
    }

    /// Gives the page of numbers and its JSON as they would be if this page were the whole site.
    pub fn numbers_of(&self, page: &Finished, settings: &Numbers) -> Vec<String> {
        let mut composed = self.numbers(std::slice::from_ref(page), &[], settings);
        let mut texts = vec![self.lay_out(&mut composed, &mut Faults::new()).into_html()];
        texts.extend(composed.requests.iter().map(|request| request.download().1.to_string()));
        texts
    }

    /// Adds the page of numbers and the copied files. It takes the sources' assets.
    pub fn assemble(&self, mut pages: Vec<Finished>, sources: &mut Sources, faults: &mut Faults) -> Assembly {
        let counts = Counts::of(pages.iter().flat_map(|page| &page.inventory.numbers))
            .with_statements(pages.iter().flat_map(|page| &page.inventory.statements));
        let (read_copies, mut copies) = (self.read_copies(&sources.assets, faults), Output::default());
        files::add_copies(std::mem::take(&mut sources.assets), &mut copies, faults);

        let is_newest_first = self.composer.publication.features.is_newest_first;
        let in_order = |a: &Finished, b: &Finished| {
            a.summary.reading_order(is_newest_first).cmp(&b.summary.reading_order(is_newest_first))
        };
        pages.sort_by(in_order);
        let numbers = self.page(self.numbers(&pages, &read_copies, &sources.settings.numbers));
        pages.insert(pages.partition_point(|page| in_order(page, &numbers).is_le()), numbers);
        Assembly { pages, counts, copies, read_copies }
    }

    /// Lists every file, gathers the pages' faults and follows the links.
    pub fn output(&self, assembly: &Assembly, sources: &Sources, faults: &mut Faults) -> Output {
        let (publication, registry) = (&self.composer.publication, self.composer.templates.registry());
        let (pages, mut output) = (&assembly.pages, assembly.copies.clone());
        for page in pages {
            output.add(page.summary.address.clone(), page.html.clone(), &page.summary.source_name, faults);
            faults.extend(page.faults.iter().cloned());
        }
        for (name, file) in &sources.bibliographies.files {
            output.add(file.address.clone(), file.published().into(), name, faults);
        }
        files::add_downloads(pages.iter().flat_map(|page| &page.requests), &mut output, faults);
        let summaries: Vec<&Summary> = pages.iter().map(|page| &page.summary).collect();
        files::add_derived(&summaries, publication, &registry.inserts, &mut output, faults);

        let read =
            Vec::from_iter(assembly.read_copies.iter().chain(pages.iter().map(|page| &page.inventory)));
        let base_url = publication.base_url.as_deref();
        check::follow_links(&read, &output, &sources.unreadable, base_url, &registry.files, faults);
        output
    }
}
