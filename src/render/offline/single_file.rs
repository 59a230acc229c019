//! An article with its styles, fonts, scripts and images inside it.

use std::sync::LazyLock;

use base64::Engine;
use regex::{Captures, Regex};

use super::parse::parse;
use super::serialize::{Attributes, Change, Serializer, value_of};
use super::{local, map_urls, online};
use crate::output::Output;

pub struct Inliner<'a> {
    pub page: &'a str,
    pub html: &'a str,
    pub site: &'a Output,
    pub base_url: Option<&'a str>,
}

/// Drops each font whose `unicode-range` holds no character of the page, as a browser would not fetch it.
fn without_unused_fonts(css: &str, html: &str) -> String {
    static FACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"@font-face\s*\{[^{}]*unicode-range:([^;{}?]*)(?:;[^{}]*)?\}").unwrap());
    let holds = |range: &str| {
        let mut ends = range
            .trim()
            .trim_start_matches(['U', 'u', '+'])
            .split('-')
            .filter_map(|end| u32::from_str_radix(end, 16).ok());
        let first = ends.next().unwrap_or(0);
        let range = first..=ends.next().unwrap_or(first);
        html.chars().any(|c| range.contains(&c.into()))
    };
    FACE.replace_all(
        css,
        |face: &Captures| if face[1].split(',').any(holds) { face[0].to_owned() } else { String::new() },
    )
    .into_owned()
}

impl Inliner<'_> {
    fn data_url(&self, from: &str, target: &str) -> Option<String> {
        let address = local(from, target)?;
        let data = base64::engine::general_purpose::STANDARD.encode(self.site.get(&address)?.bytes());
        Some(format!("data:{};base64,{data}", mime_guess::from_path(&address).first_or_octet_stream()))
    }

    /// A file's text, made safe to stand inside a `<script>` or a `<style>`, and its address.
    fn text(&self, target: &str) -> Option<(String, String)> {
        static HAZARD: LazyLock<Regex> = LazyLock::new(|| Regex::new("(?i)<(/script|/style|!--)").unwrap());
        let address = local(self.page, target)?;
        let text = String::from_utf8_lossy(self.site.get(&address)?.bytes());
        Some((HAZARD.replace_all(&text, "<\\$1").into_owned(), address))
    }

    pub fn change(&self, name: &str, attributes: &mut Attributes) -> Option<Change> {
        let mut get = |attribute| value_of(attributes, attribute).cloned();
        match (name, get("rel").as_deref(), get("href"), get("src").or(get("data-src"))) {
            ("link", Some("stylesheet"), Some(href), _) => {
                let (css, address) = self.text(&href)?;
                let css = without_unused_fonts(&css, self.html);
                return Some(Change::Replace(format!(
                    "<style>{}</style>",
                    map_urls(&css, |target| self.data_url(&address, target))
                )));
            }
            ("script" | "template", .., Some(source)) => {
                return Some(Change::Replace(format!("<script>{}</script>", self.text(&source)?.0)));
            }
            ("a", _, Some(href), _) if !href.starts_with('#') => {
                let is_page = local(self.page, &href).is_none_or(|address| address.ends_with(".html"));
                let Some(target) = online(self.page, &href, self.base_url)
                    .filter(|_| is_page)
                    .or_else(|| self.data_url(self.page, &href).filter(|_| !is_page))
                else {
                    return Some(Change::Unwrap);
                };
                *value_of(attributes, "href")? = target;
                if !is_page {
                    attributes.retain(|attribute| attribute.0 != "download");
                    attributes.push(("download".into(), local(self.page, &href)?.rsplit('/').next()?.into()));
                }
            }
            ("link" | "image", _, Some(href), _) => {
                *value_of(attributes, "href")? = self.data_url(self.page, &href)?
            }
            (.., Some(source)) => {
                *value_of(attributes, "src")? = self.data_url(self.page, &source)?;
                attributes.retain(|attribute| attribute.0 != "srcset");
            }
            _ => {}
        }
        None
    }
}

pub fn of(page: &str, site: &Output, base_url: Option<&str>) -> String {
    let text = String::from_utf8_lossy(site.get(page).map_or(&[], |body| body.bytes()));
    let (html, inliner) = (parse(&text), Inliner { page, html: &text, site, base_url });
    let mut change =
        |name: &str, attributes: &mut Attributes| inliner.change(name, attributes).unwrap_or(Change::Keep);
    format!(
        "<!doctype html>\n{}\n",
        Serializer { is_xml: false, change: &mut change }.element(html.root_element())
    )
}
