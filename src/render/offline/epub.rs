//! The site as an EPUB 3.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use scraper::{ElementRef, Selector};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::parse::parse;
use super::serialize::{Attributes, Change, Serializer, value_of};
use super::{local, map_urls, obsolete, online};
use crate::figures::{card, palette};
use crate::marks::insert::Insert;
use crate::output::Output;
use crate::spanish::digits::Style;
use crate::text::{address, xml};

const STYLESHEETS: [&str; 2] = ["css/fonts.css", "css/book.css"];
/// The format requires a date. A fixed one keeps two builds the same.
const MODIFIED: &str = "2000-01-01T00:00:00Z";
const CONTAINER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="libro/libro.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"#;

const ACCESSIBILITY: [(&str, &str); 8] = [
    ("accessMode", "textual"),
    ("accessMode", "visual"),
    ("accessModeSufficient", "textual,visual"),
    ("accessibilityFeature", "tableOfContents"),
    ("accessibilityFeature", "structuralNavigation"),
    ("accessibilityFeature", "alternativeText"),
    ("accessibilityHazard", "unknown"),
    (
        "accessibilitySummary",
        "Las figuras numeradas llevan una descripción, y las fórmulas están en MathML. \
         No se ha certificado su accesibilidad.",
    ),
];

pub struct Book {
    pub title: String,
    pub author: String,
    /// The addresses of its pages, in order.
    pub chapters: Vec<String>,
    pub picture: Option<Arc<Insert>>,
    pub base_url: Option<String>,
    pub style: Style,
}

struct Item {
    name: String,
    properties: Vec<&'static str>,
    bytes: Vec<u8>,
}

/// The site's files that the book holds. They get plain names, which every reading system accepts.
struct Resources<'a> {
    site: &'a Output,
    names: BTreeMap<String, String>,
}

impl Resources<'_> {
    fn name(&mut self, from: &str, target: &str) -> Option<String> {
        let address = local(from, target).filter(|address| self.site.get(address).is_some())?;
        let name = format!("recurso-{}.{}", self.names.len() + 1, address.rsplit('.').next()?.to_lowercase());
        Some(self.names.entry(address).or_insert(name).clone())
    }
}

fn chapter_name(index: usize) -> String {
    format!("capitulo-{}.xhtml", index + 1)
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).expect("the selector is valid")).collect()
}

fn xhtml(name: &str, language: &str, title: &str, body: &str) -> Item {
    let text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE html>\n\
         <html xmlns=\"http://www.w3.org/1999/xhtml\" \
         xmlns:epub=\"http://www.idpf.org/2007/ops\" lang=\"{language}\" xml:lang=\"{language}\">\n\
         <head>{title}<link rel=\"stylesheet\" href=\"libro.css\"/></head>\n\
         <body>\n{body}\n</body>\n</html>\n"
    );
    let properties = [("<math ", "mathml"), ("<svg ", "svg")]
        .into_iter()
        .filter(|(tag, _)| body.contains(tag))
        .map(|found| found.1)
        .collect();
    Item { name: name.into(), properties, bytes: xml::legal(text).into_bytes() }
}

impl Book {
    fn change(
        &self,
        page: &str,
        resources: &mut Resources,
        name: &str,
        attributes: &mut Attributes,
    ) -> Change {
        attributes.retain(|(name, _)| {
            !["tabindex", "download", "srcset", "loading"].contains(&name.as_str()) && !name.starts_with("on")
        });
        if let Some(change) = obsolete::modernise(name, attributes) {
            return change;
        }
        // EPUB 3 follows SVG 1.1, which has no `paint-order` attribute but allows it as CSS.
        if let Some(index) = attributes.iter().position(|attribute| attribute.0 == "paint-order") {
            let rule = format!("paint-order:{};", attributes.remove(index).1);
            match value_of(attributes, "style") {
                Some(style) => style.insert_str(0, &rule),
                None => attributes.push(("style".into(), rule)),
            }
        }
        // EPUB 3 follows MathML 3, which allows `scriptlevel` and `displaystyle` on fewer elements than
        // browsers do.
        let is_style = |attribute: &mut (String, String)| {
            attribute.0 == "scriptlevel" || (attribute.0 == "displaystyle" && name != "mtable")
        };
        if !matches!(name, "math" | "mstyle") {
            let style: String = attributes
                .extract_if(.., is_style)
                .map(|(name, value)| format!(r#" {name}="{}""#, attribute(&value)))
                .collect();
            if !style.is_empty() && !matches!(name, "mtr" | "mtd") {
                return Change::Enclose(format!("<mstyle{style}>"), "</mstyle>");
            }
        }
        let alt = value_of(attributes, "alt").cloned().unwrap_or_default();
        let target = value_of(attributes, if name == "a" { "href" } else { "src" });
        let moved = match (name, &target) {
            ("script" | "template" | "iframe" | "video" | "audio" | "form", _) => {
                return Change::Replace(String::new());
            }
            ("a", Some(href)) => {
                let inside = local(page, href)
                    .and_then(|address| self.chapters.iter().position(|chapter| *chapter == address));
                let fragment = address::resolve(page, href)
                    .map(|(_, fragment)| fragment)
                    .filter(|fragment| !fragment.is_empty());
                let fragment =
                    fragment.map(|fragment| format!("#{}", address::url(&fragment))).unwrap_or_default();
                inside
                    .map(|index| chapter_name(index) + &fragment)
                    .or_else(|| online(page, href, self.base_url.as_deref()))
            }
            ("img", Some(source)) => resources.name(page, source),
            _ => return Change::Keep,
        };
        match (target, moved) {
            (Some(target), Some(moved)) => *target = moved,
            // A book may not fetch a picture, so its description takes its place.
            _ if name == "img" && !alt.is_empty() => {
                return Change::Replace(format!(
                    "<span class=\"missing\">[Imagen: {}]</span>",
                    encode_text(&alt)
                ));
            }
            _ => return Change::Unwrap,
        }
        Change::Keep
    }

    /// A chapter, and its entry in the table of contents.
    fn chapter(&self, index: usize, resources: &mut Resources) -> (Item, String) {
        let page = &self.chapters[index];
        let html = parse(&String::from_utf8_lossy(resources.site.get(page).map_or(&[], |body| body.bytes())));
        let first = |selectors: &[&str]| {
            selectors.iter().find_map(|selector| select(html.root_element(), selector).first().copied())
        };
        let article = first(&["article", "main", "body"]).unwrap_or(html.root_element());
        let mut change = |name: &str, attributes: &mut Attributes| {
            if name == "body" { Change::Unwrap } else { self.change(page, resources, name, attributes) }
        };
        let mut serializer = Serializer { is_xml: true, change: &mut change };
        let title = first(&["title"])
            .map_or_else(|| "<title>Capítulo</title>".into(), |title| serializer.element(title));
        let item = xhtml(
            &chapter_name(index),
            &attribute(html.root_element().attr("lang").unwrap_or("es")),
            &title,
            &serializer.element(article),
        );

        let inner_markup = |heading: ElementRef| {
            let mut flatten = |name: &str, attributes: &mut Attributes| {
                attributes.retain(|attribute| attribute.0 != "id");
                if matches!(name, "a" | "h1" | "h2" | "title") { Change::Unwrap } else { Change::Keep }
            };
            Serializer { is_xml: true, change: &mut flatten }.element(heading)
        };
        let section = |heading: ElementRef| {
            Some(format!(
                "<li><a href=\"{}#{}\">{}</a></li>\n",
                item.name,
                address::url(heading.attr("id")?),
                inner_markup(heading)
            ))
        };
        let sections: String = select(article, "h2").into_iter().filter_map(section).collect();
        let sections = if sections.is_empty() { sections } else { format!("\n<ol>\n{sections}</ol>") };
        let name = first(&["h1", "title"]).map_or_else(|| "Capítulo".into(), inner_markup);
        let entry = format!("<li><a href=\"{}\">{name}</a>{sections}</li>\n", item.name);
        (item, entry)
    }

    fn items(&self, site: &Output) -> Vec<Item> {
        let mut resources = Resources { site, names: BTreeMap::new() };
        let (chapters, entries): (Vec<Item>, String) =
            (0..self.chapters.len()).map(|index| self.chapter(index, &mut resources)).unzip();
        let stylesheet = |address: &str| {
            map_urls(&String::from_utf8_lossy(site.get(address).map_or(&[], |body| body.bytes())), |url| {
                resources.name(address, url)
            })
        };
        let css = palette::book_stylesheet() + &STYLESHEETS.map(stylesheet).concat();
        let picture = self.picture.as_ref().and_then(|drawing| drawing.figure()?.panels().next());
        let mut contents = xhtml(
            "indice.xhtml",
            "es",
            "<title>Índice</title>",
            &format!(
                "<nav epub:type=\"toc\" role=\"doc-toc\">\n<h1>Índice</h1>\n<ol>\n{entries}</ol>\n</nav>"
            ),
        );
        contents.properties.push("nav");

        let mut items = vec![
            xhtml(
                "portada.xhtml",
                "es",
                "<title>Portada</title>",
                "<img class=\"cover\" src=\"portada.png\" alt=\"Portada\"/>",
            ),
            contents,
        ];
        items.extend(chapters);
        items.push(Item {
            name: "portada.png".into(),
            properties: vec!["cover-image"],
            bytes: card::cover(&self.title, &self.author, picture, &self.style),
        });
        items.push(Item { name: "libro.css".into(), properties: Vec::new(), bytes: css.into_bytes() });
        let copies = resources.names.into_iter().filter_map(|(address, name)| {
            let bytes = site.get(&address)?.bytes();
            let bytes =
                if name.ends_with(".svg") { obsolete::without_external_doctype(bytes) } else { bytes.into() };
            Some(Item { name, properties: Vec::new(), bytes })
        });
        items.into_iter().chain(copies).collect()
    }

    fn package(&self, items: &[Item]) -> String {
        let (mut manifest, mut spine) = (String::new(), String::new());
        for (Item { name, properties, .. }, number) in items.iter().zip(1..) {
            let media_type = mime_guess::from_path(name).first_or_octet_stream().to_string();
            let properties = if properties.is_empty() {
                String::new()
            } else {
                format!(" properties=\"{}\"", properties.join(" "))
            };
            manifest += &format!(
                "<item id=\"i{number}\" href=\"{}\" media-type=\"{media_type}\"{properties}/>\n",
                attribute(name)
            );
            spine.extend(name.ends_with(".xhtml").then(|| format!("<itemref idref=\"i{number}\"/>\n")));
        }
        let has_formulas = items.iter().any(|item| item.properties.contains(&"mathml"));
        let features =
            ACCESSIBILITY.iter().chain(has_formulas.then_some(&("accessibilityFeature", "MathML")));
        let accessibility: String = features
            .map(|(name, value)| format!("<meta property=\"schema:{name}\">{value}</meta>\n"))
            .collect();
        let identifier = blake3::hash(format!("{} {:?}", self.title, self.base_url).as_bytes()).to_hex();
        let creator = if self.author.is_empty() {
            String::new()
        } else {
            format!("<dc:creator>{}</dc:creator>\n", encode_text(&self.author))
        };
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" \
             unique-identifier=\"id\" xml:lang=\"es\">\n\
             <metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n\
             <dc:identifier id=\"id\">trebejo:{}</dc:identifier>\n<dc:title>{}</dc:title>\n\
             <dc:language>es</dc:language>\n{creator}\
             <meta property=\"dcterms:modified\">{MODIFIED}</meta>\n\
             {accessibility}</metadata>\n\
             <manifest>\n{manifest}</manifest>\n<spine>\n{spine}</spine>\n</package>\n",
            &identifier[..32],
            encode_text(&self.title),
        )
    }

    pub fn pack(&self, site: &Output) -> Vec<u8> {
        let items = self.items(site);
        let package = xml::legal(self.package(&items));
        let fixed = [
            ("mimetype", "application/epub+zip"),
            ("META-INF/container.xml", CONTAINER),
            ("libro/libro.opf", &package),
        ];
        let fixed = fixed.map(|(name, text)| (name.to_owned(), text.as_bytes()));
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in fixed
            .into_iter()
            .chain(items.iter().map(|item| (format!("libro/{}", item.name), item.bytes.as_slice())))
        {
            let method =
                if name == "mimetype" { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            let options = SimpleFileOptions::default()
                .compression_method(method)
                .last_modified_time(DateTime::DEFAULT)
                .unix_permissions(0o644);
            archive
                .start_file(name, options)
                .and_then(|()| Ok(archive.write_all(bytes)?))
                .expect("writing to memory cannot fail");
        }
        archive.finish().expect("writing to memory cannot fail").into_inner()
    }
}
