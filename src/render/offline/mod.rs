//! Copies of the finished pages for reading with no site around them.

pub mod epub;
mod obsolete;
pub mod paper;
mod parse;
mod serialize;
pub mod single_file;
pub mod solutions;

use parse::parse;
use scraper::Selector;
use serialize::{Attributes, Change, Serializer};

use crate::text::address;

/// A page's text as XHTML, with no scripts and with absolute links.
pub fn for_feed(html: &str, page: &str, base_url: &str) -> String {
    let html = parse(html);
    let first = |selector: &str| html.select(&Selector::parse(selector).ok()?).next();
    let mut change = |name: &str, attributes: &mut Attributes| {
        attributes
            .retain(|(name, _)| !name.starts_with("on") && !["srcset", "tabindex"].contains(&name.as_str()));
        let is_of_svg = !["a", "img", "video", "audio", "source"].contains(&name);
        for (_, target) in attributes
            .iter_mut()
            .filter(|(name, _)| ["href", "src", "poster"].contains(&name.as_str()) && !is_of_svg)
        {
            *target = online(page, target, Some(base_url)).unwrap_or_default();
        }
        match name {
            "script" | "template" => Change::Replace(String::new()),
            "body" => Change::Unwrap,
            _ => Change::Keep,
        }
    };
    let text = [".prose", "main", "body"].into_iter().find_map(first);
    text.map(|text| Serializer { is_xml: true, change: &mut change }.element(text)).unwrap_or_default()
}

/// The first `<svg>` of a page's figure, as XML with no scripts.
pub fn inline_svg(page: &str, figure: &str) -> String {
    let (page, figures) = (parse(page), Selector::parse("figure").expect("the selector is valid"));
    let figure = page.select(&figures).find(|found| found.attr("id") == Some(figure));
    let svg = figure
        .and_then(|figure| figure.descendent_elements().find(|element| element.value().name() == "svg"));
    let mut change = |name: &str, attributes: &mut Attributes| {
        attributes.retain(|attribute| !attribute.0.starts_with("on"));
        if name == "script" { Change::Replace(String::new()) } else { Change::Keep }
    };
    svg.map(|svg| Serializer { is_xml: true, change: &mut change }.element(svg)).unwrap_or_default()
}

/// Where a link to a file that a copy does not hold can lead: to the published site, if its address is known.
fn online(page: &str, target: &str, base_url: Option<&str>) -> Option<String> {
    if address::is_external(target) {
        return Some(target.into());
    }
    let (address, fragment) = address::resolve(page, target)?;
    let fragment = if fragment.is_empty() { fragment } else { format!("#{}", address::url(&fragment)) };
    Some(format!("{}{}{fragment}", base_url?, address::url(&address)))
}

/// The address of the site's own file that a link leads to.
fn local(page: &str, target: &str) -> Option<String> {
    (!address::is_external(target)).then(|| address::resolve(page, target))?.map(|(address, _)| address)
}

/// Replaces the target of each `url(…)` in a stylesheet.
fn map_urls(css: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    static URL: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r#"url\(\s*["']?([^"')]+)["']?\s*\)"#).unwrap());
    URL.replace_all(css, |found: &regex::Captures| {
        replace(&found[1]).map_or(found[0].to_owned(), |url| format!("url({url})"))
    })
    .into_owned()
}
