//! The files beside the pages: copies, the theme, pictures, the sitemap and the offline editions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::offline::{epub, paper, single_file};
use super::page::Summary;
use super::prose::Rich;
use super::{Publication, feed, pictures, search, sitemap};
use crate::diagnostic::Faults;
use crate::document::plain;
use crate::figures::palette;
use crate::marks::insert::Inserts;
use crate::output::{Body, GENERATED, Output};
use crate::source::{Asset, theme};
use crate::template::Request;
use crate::text::address::{self, BOOK_PDF, EPUB, FEED, INDEX, NOT_FOUND};

/// Adds the site's own files, and those of the theme that they do not replace.
pub fn add_copies(assets: Vec<Asset>, output: &mut Output, faults: &mut Faults) {
    for asset in assets {
        output.add(asset.address, asset.bytes.into(), &asset.name, faults);
    }
    let embedded = theme::static_files().into_iter().map(|(address, bytes)| (address, bytes.to_vec()));
    for (address, bytes) in embedded.chain([("css/palette.css", palette::stylesheet().into_bytes())]) {
        if output.get(address).is_none() {
            output.add(address.into(), bytes.into(), "the default theme", faults);
        }
    }
}

/// Adds each requested download once, though several pages may ask for it.
pub fn add_downloads<'a>(
    requests: impl Iterator<Item = &'a Request>,
    output: &mut Output,
    faults: &mut Faults,
) {
    let downloads: BTreeMap<&str, Arc<str>> = requests.map(Request::download).collect();
    for (address, text) in downloads {
        output.add(address.into(), Body::later(move || text.as_bytes().into()), GENERATED, faults);
    }
}

/// Adds the files that are made from the finished pages.
/// `pages` must be in reading order, and already in `output` with all that they need.
pub fn add_derived(
    pages: &[&Summary],
    publication: &Publication,
    inserts: &Inserts,
    output: &mut Output,
    faults: &mut Faults,
) {
    let Publication { style, base_url, downloads, .. } = publication;
    let as_read = |rich: &Rich| plain::resolved(&rich.plain, inserts, style);
    let first_picture = pages.iter().find_map(|page| page.picture.clone());
    for page in pages {
        if downloads.figures {
            for (address, body) in pictures::figure_files(page, output.get(&page.address).cloned(), style) {
                output.add(address, body, &page.source_name, faults);
            }
        }
        if let Some(drawing) = page.picture.clone().filter(|_| page.has_thumbnail_file) {
            output.add(
                address::of_thumbnail(&page.address),
                pictures::thumbnail(drawing, style.clone()),
                &page.source_name,
                faults,
            );
        }
        if base_url.is_some() && page.address != NOT_FOUND {
            let picture = page.picture.clone().or_else(|| first_picture.clone().filter(|_| !page.is_article));
            let card =
                pictures::card(as_read(&page.title), as_read(&publication.title), picture, style.clone());
            output.add(address::of_card(&page.address), card, &page.source_name, faults);
        }
    }
    if let Some(base_url) = base_url
        && output.get(sitemap::ADDRESS).is_none()
    {
        let listed = Vec::from_iter(
            pages.iter().map(|page| page.address.as_str()).filter(|address| *address != NOT_FOUND),
        );
        for (address, xml) in sitemap::files(&listed, base_url) {
            output.add(address, xml.into(), GENERATED, faults);
        }
    }
    let articles = || {
        pages
            .iter()
            .filter(|page| page.is_article)
            .filter_map(|page| Some((*page, output.get(&page.address)?.clone())))
    };
    let mut more = Vec::new();
    if publication.features.search {
        more = search::files(
            articles()
                .map(|(page, html)| search::Indexed {
                    address: page.address.clone(),
                    title: as_read(&page.title),
                    html,
                })
                .collect(),
        );
    }
    if let Some(base_url) = base_url.clone().filter(|_| publication.has_feed() && output.get(FEED).is_none())
    {
        let entry = |(page, html): (&Summary, Body)| {
            Some(feed::Entry {
                date: page.date.clone()?,
                address: page.address.clone(),
                title: as_read(&page.title),
                description: as_read(&page.description),
                author: as_read(&page.author),
                tags: page.tags.clone(),
                language: page.language.clone(),
                page: html,
            })
        };
        let [title, description, author] =
            [&publication.title, &publication.description, &publication.author].map(as_read);
        let feed = feed::Feed {
            base_url,
            title,
            description,
            author,
            entries: articles().filter_map(entry).collect(),
        };
        more.push((FEED.into(), Body::later(|| feed.xml().into_bytes())));
    }
    for (address, body) in more {
        output.add(address, body, GENERATED, faults);
    }
    add_offline_editions(pages, publication, &as_read, output, faults);
}

fn add_offline_editions(
    pages: &[&Summary],
    publication: &Publication,
    as_read: &dyn Fn(&Rich) -> String,
    output: &mut Output,
    faults: &mut Faults,
) {
    let Publication { style, base_url, downloads, .. } = publication;
    if !downloads.single_file && !downloads.epub && !downloads.pdf {
        return;
    }
    let site = Arc::new(output.clone());
    let articles: Vec<String> =
        pages.iter().filter(|page| page.is_article).map(|page| page.address.clone()).collect();
    for article in articles.iter().filter(|_| downloads.single_file) {
        let (site, page, base_url) = (site.clone(), article.clone(), base_url.clone());
        let copy = Body::later(move || single_file::of(&page, &site, base_url.as_deref()).into_bytes());
        output.add(address::of_single_file(article), copy, "the single-file copy of an article", faults);
    }
    if downloads.pdf {
        add_pdfs(pages, publication, as_read, &site, output, faults);
    }
    if downloads.epub {
        let appendices = pages.iter().filter(|page| page.is_appendix).map(|page| page.address.clone());
        let book = epub::Book {
            title: as_read(&publication.title),
            author: as_read(&publication.author),
            chapters: if articles.is_empty() {
                vec![INDEX.into()]
            } else {
                articles.into_iter().chain(appendices).collect()
            },
            picture: pages.iter().find_map(|page| page.picture.clone()),
            base_url: base_url.clone(),
            style: style.clone(),
        };
        output.add(EPUB.into(), Body::later(move || book.pack(&site)), "the EPUB", faults);
    }
}

fn add_pdfs(
    pages: &[&Summary],
    publication: &Publication,
    as_read: &dyn Fn(&Rich) -> String,
    site: &Arc<Output>,
    output: &mut Output,
    faults: &mut Faults,
) {
    let [title, description, author] =
        [&publication.title, &publication.description, &publication.author].map(as_read);
    let cover = Arc::new(paper::Cover { title, description, author, base_url: publication.base_url.clone() });
    let mut articles = Vec::from_iter(pages.iter().filter(|page| page.is_article));
    // A front page starts with the newest article, and a book with the oldest.
    if publication.features.is_newest_first {
        articles.sort_by_key(|page| (page.date.is_none(), page.date.clone()));
    }
    let mut chapters = Vec::new();
    for page in articles {
        chapters.push(page.address.clone());
        for has_solutions in [true, false].into_iter().filter(|has| *has || page.has_solutions) {
            let (site, cover, article) = (site.clone(), cover.clone(), page.address.clone());
            let address = address::of_pdf(&article, has_solutions);
            let html = move |_: &_| paper::article(&article, has_solutions, &site, &cover);
            output.add(address.clone(), publication.printer.body(address, html), &page.source_name, faults);
        }
    }
    if chapters.is_empty() {
        chapters.push(INDEX.into());
    }
    let site = site.clone();
    let book = publication
        .printer
        .body(BOOK_PDF.into(), move |numbers| paper::book(&chapters, numbers, &site, &cover));
    output.add(BOOK_PDF.into(), book, "the whole site as a PDF", faults);
}
