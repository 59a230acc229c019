//! The HTML that a browser prints: one article, or all of them as a book, with everything inside it and no script.

use std::collections::BTreeMap;
use std::fmt::Write;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, Selector};

use super::parse::parse;
use super::serialize::{Attributes, Change, Serializer, value_of};
use super::single_file::Inliner;
use super::{map_urls, online, solutions};
use crate::output::Output;
use crate::text::{address, css};

/// The page can load nothing but what it holds.
const POLICY: &str = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline' data:";
/// A browser loads a font when it first meets it, and would not wait for one that only the margins or the styles for print use.
const EVERY_FONT: &str = r#"<div style="position:absolute;visibility:hidden;font-family:var(--serif)">a<i>a</i><b>a</b>∑<span style="font-family:var(--sans)">a<b>a</b></span></div>"#;
const BOOK_STYLES: &str = "css/paper.css";

/// The page of each id, from 1.
pub type PageNumbers = BTreeMap<String, u32>;

/// What the title page and the running heads say. It is plain text.
pub struct Cover {
    pub title: String,
    pub description: String,
    pub author: String,
    pub base_url: Option<String>,
}

struct Chapter {
    address: String,
    text: String,
    html: Html,
}

fn select<'a>(html: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    html.select(&Selector::parse(selector).expect("the selector is valid")).collect()
}

impl Chapter {
    fn read(address: &str, site: &Output) -> Chapter {
        let text = String::from_utf8_lossy(site.get(address).map_or(&[], |body| body.bytes())).into_owned();
        Chapter { address: address.into(), html: parse(&text), text }
    }

    fn content(&self) -> ElementRef<'_> {
        let first = |selector| select(&self.html, selector).first().copied();
        first("main").or(first("body")).unwrap_or(self.html.root_element())
    }

    fn title(&self) -> String {
        select(&self.html, "title").first().map(|title| title.text().collect()).unwrap_or_default()
    }

    fn language(&self) -> &str {
        self.html.root_element().attr("lang").unwrap_or("es")
    }
}

/// Some pages that are printed as one document.
struct Binder<'a> {
    chapters: Vec<Chapter>,
    /// The first chapter that has each id. In a later one it is renamed.
    owners: FxHashMap<String, usize>,
    site: &'a Output,
    cover: &'a Cover,
}

impl<'a> Binder<'a> {
    fn new(chapters: Vec<Chapter>, site: &'a Output, cover: &'a Cover) -> Binder<'a> {
        let mut owners = FxHashMap::default();
        for (index, chapter) in chapters.iter().enumerate() {
            for id in select(&chapter.html, "[id]").into_iter().filter_map(|element| element.attr("id")) {
                owners.entry(id.to_owned()).or_insert(index);
            }
        }
        Binder { chapters, owners, site, cover }
    }

    /// The name in the document of a chapter's id. The empty one is the chapter's start.
    fn id(&self, chapter: usize, id: &str) -> String {
        if self.owners.get(id) == Some(&chapter) { id.into() } else { format!("capitulo-{chapter}-{id}") }
    }

    /// Where a link leads: to a place in the document, or else to the published site.
    fn target(&self, from: usize, href: &str) -> Option<String> {
        let page = &self.chapters[from].address;
        if !address::is_external(href)
            && let Some((address, id)) = address::resolve(page, href)
            && let Some(chapter) = self.chapters.iter().position(|chapter| chapter.address == address)
        {
            return Some(format!("#{}", address::url(&self.id(chapter, &id))));
        }
        online(page, href, self.cover.base_url.as_deref())
    }

    fn rename_ids(&self, chapter: usize, attributes: &mut Attributes) {
        let renamed = |target: &str| Some(format!("#{}", self.id(chapter, target.strip_prefix('#')?)));
        for (name, value) in attributes {
            match name.as_str() {
                "id" => *value = self.id(chapter, value),
                "href" => *value = renamed(value).unwrap_or(std::mem::take(value)),
                _ if value.contains("url(") => *value = map_urls(value, renamed),
                _ => {}
            }
        }
    }

    fn change(&self, chapter: usize, inliner: &Inliner, name: &str, attributes: &mut Attributes) -> Change {
        let source = value_of(attributes, "src").and_then(|source| self.target(chapter, source));
        let href = if name == "a" {
            value_of(attributes, "href").map(|href| self.target(chapter, href))
        } else {
            None
        };
        self.rename_ids(chapter, attributes);
        attributes.retain(|attribute| attribute.0 != "loading");
        match (name, href) {
            ("script" | "template" | "meta" | "base" | "object" | "embed", _) => {
                Change::Replace(String::new())
            }
            ("iframe" | "video" | "audio", _) => {
                let link =
                    |url: String| format!(r#"<a href="{}">{}</a>"#, attribute(&url), encode_text(&url));
                Change::Replace(source.map(link).unwrap_or_default())
            }
            ("body", _) => Change::Unwrap,
            ("details", _) => {
                attributes.push(("open".into(), String::new()));
                Change::Keep
            }
            (_, Some(target)) => {
                attributes.retain(|attribute| attribute.0 != "href");
                attributes.extend(target.map(|target| ("href".into(), target)));
                Change::Keep
            }
            _ => inliner.change(name, attributes).unwrap_or(Change::Keep),
        }
    }

    fn write(&self, chapter: usize, element: ElementRef, text: &str) -> String {
        let inliner =
            Inliner { page: &self.chapters[chapter].address, html: text, site: self.site, base_url: None };
        let mut change =
            |name: &str, attributes: &mut Attributes| self.change(chapter, &inliner, name, attributes);
        Serializer { is_xml: false, change: &mut change }.element(element)
    }

    fn content(&self, index: usize) -> String {
        let chapter = &self.chapters[index];
        format!(
            r#"<div class="chapter" id="{}" lang="{}" style="page:chapter-{index}">{}</div>"#,
            self.id(index, ""),
            attribute(chapter.language()),
            self.write(index, chapter.content(), &chapter.text)
        )
    }

    /// The style sheets of all the chapters, once each, and each chapter's running head.
    fn styles(&self) -> String {
        let all_text = String::from_iter(self.chapters.iter().map(|chapter| chapter.text.as_str()));
        let (mut styles, mut seen) = (String::new(), Vec::new());
        for (index, chapter) in self.chapters.iter().enumerate() {
            for sheet in select(&chapter.html, r#"head link[rel="stylesheet"], head style"#) {
                let name = sheet.attr("href").and_then(|href| address::resolve(&chapter.address, href));
                let name = name.map_or_else(|| sheet.html(), |name| name.0);
                if !seen.contains(&name) {
                    styles += &self.write(index, sheet, &all_text);
                    seen.push(name);
                }
            }
        }
        styles += &format!("<style>:root{{--site-title:{}}}", css::running_head(&self.cover.title));
        for (index, chapter) in self.chapters.iter().enumerate() {
            let title = css::running_head(&chapter.title());
            let _ = write!(styles, "@page chapter-{index}{{@top-right{{content:{title}}}}}");
        }
        styles + r#"@page chapter-0:first{@top-right{content:""}}</style>"#
    }

    fn document(&self, title: &str, language: &str, body: &str) -> String {
        format!(
            "<!doctype html>\n<html lang=\"{}\"><head><meta charset=\"utf-8\">\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\"><title>{}</title>{}</head>\
             <body>{body}{EVERY_FONT}</body></html>\n",
            attribute(language),
            encode_text(title),
            self.styles()
        )
    }

    /// The rows of the table of contents for one chapter: its title, and its highest headings.
    fn contents_of(&self, index: usize, pages: &PageNumbers) -> String {
        let chapter = &self.chapters[index];
        let row = |class: &str, id: String, name: String| {
            let page = pages.get(&id).map(u32::to_string).unwrap_or_default();
            let target = address::url(&id);
            format!(r##"<li class="{class}"><a href="#{target}"><span>{name}</span> <b>{page}</b></a></li>"##)
        };
        let inner = |heading: ElementRef| {
            let mut change = |name: &str, attributes: &mut Attributes| {
                attributes.retain(|attribute| attribute.0 != "id");
                match (name, value_of(attributes, "class")) {
                    ("a", Some(class)) if class == "note-ref" => Change::Replace(String::new()),
                    ("a" | "h1" | "h2" | "h3", _) => Change::Unwrap,
                    _ => Change::Keep,
                }
            };
            Serializer { is_xml: false, change: &mut change }.element(heading)
        };
        let title =
            select(&chapter.html, "h1").first().map_or(encode_text(&chapter.title()).into(), |h1| inner(*h1));
        let mut rows = row("of-chapter", self.id(index, ""), title);
        let levels = ["h1", "h2", "h3"].map(|name| select(&chapter.html, &format!(".prose > {name}[id]")));
        for heading in levels.into_iter().find(|headings| !headings.is_empty()).unwrap_or_default() {
            rows +=
                &row("of-section", self.id(index, heading.attr("id").unwrap_or_default()), inner(heading));
        }
        rows
    }
}

pub fn article(page: &str, has_solutions: bool, site: &Output, cover: &Cover) -> String {
    let mut chapter = Chapter::read(page, site);
    if !has_solutions {
        solutions::remove(&mut chapter.html);
    }
    let binder = Binder::new(vec![chapter], site, cover);
    binder.document(&binder.chapters[0].title(), binder.chapters[0].language(), &binder.content(0))
}

/// A browser cannot put page numbers in a table of contents, so `pages` has those of an earlier printing.
pub fn book(chapters: &[String], pages: &PageNumbers, site: &Output, cover: &Cover) -> String {
    let binder = Binder::new(chapters.iter().map(|page| Chapter::read(page, site)).collect(), site, cover);
    let styles = String::from_utf8_lossy(site.get(BOOK_STYLES).map_or(&[], |body| body.bytes()));
    let [title, description, author] = [&cover.title, &cover.description, &cover.author].map(encode_text);
    let address = encode_text(cover.base_url.as_deref().unwrap_or_default());
    let mut body = format!(
        "<style>{styles}</style><header class=\"title-page\"><h1>{title}</h1><p class=\"lead\">{description}</p>\
         <p class=\"author\">{author}</p><p class=\"address\">{address}</p></header>\
         <nav class=\"book-contents\"><h1>Índice</h1><ol>"
    );
    body.extend((0..chapters.len()).map(|index| binder.contents_of(index, pages)));
    body += "</ol></nav>";
    body.extend((0..chapters.len()).map(|index| binder.content(index)));
    binder.document(&cover.title, "es", &body)
}
