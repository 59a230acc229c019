//! The newest dated articles, whole, as an Atom feed.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

use super::offline;
use crate::output::Body;
use crate::spanish::dates::Date;
use crate::text::address::{self, FEED};
use crate::text::xml;

const MAX_ENTRIES: usize = 20;
/// A feed needs a date even with no entries. A fixed one keeps two builds the same.
const EMPTY_FEED_DATE: &str = "2000-01-01T00:00:00Z";

pub struct Entry {
    pub address: String,
    pub title: String,
    pub description: String,
    pub author: String,
    pub date: Date,
    pub tags: Vec<String>,
    pub language: Option<String>,
    pub page: Body,
}

pub struct Feed {
    pub base_url: String,
    pub title: String,
    pub description: String,
    pub author: String,
    pub entries: Vec<Entry>,
}

/// Writes an XML element, or nothing if its text is empty.
fn element(name: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<{name}>{}</{name}>\n", encode_text(text)) }
}

impl Entry {
    fn xml(&self, base_url: &str) -> String {
        let url = format!("{base_url}{}", address::url(&self.address));
        let language =
            self.language.as_ref().map(|code| format!(r#" xml:lang="{code}""#)).unwrap_or_default();
        let mut xml = format!("<entry{language}>\n<link href=\"{}\"/>\n", attribute(&url));
        let instant = &self.date.instant;
        for (name, text) in [
            ("id", &url),
            ("title", &self.title),
            ("summary", &self.description),
            ("published", instant),
            ("updated", instant),
        ] {
            xml += &element(name, text);
        }
        if !self.author.is_empty() {
            xml += &format!("<author>{}</author>\n", element("name", &self.author));
        }
        for tag in &self.tags {
            xml += &format!("<category term=\"{}\"/>\n", attribute(tag));
        }
        let content = offline::for_feed(&String::from_utf8_lossy(self.page.bytes()), &self.address, base_url);
        xml + &format!(
            "<content type=\"xhtml\"><div xmlns=\"http://www.w3.org/1999/xhtml\">{content}</div></content>\n\
             </entry>\n"
        )
    }
}

impl Feed {
    pub fn xml(mut self) -> String {
        self.entries.sort_by(|a, b| b.date.cmp(&a.date));
        let base_url = attribute(&self.base_url);
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"es\">\n\
             <link href=\"{base_url}\"/>\n\
             <link rel=\"self\" type=\"application/atom+xml\" href=\"{base_url}{FEED}\"/>\n"
        );
        let updated = self.entries.first().map_or(EMPTY_FEED_DATE, |newest| &newest.date.instant);
        for (name, text) in [
            ("id", self.base_url.as_str()),
            ("title", &self.title),
            ("subtitle", &self.description),
            ("updated", updated),
        ] {
            xml += &element(name, text);
        }
        xml += &format!(
            "<author>{}</author>\n",
            element("name", if self.author.is_empty() { &self.title } else { &self.author })
        );
        xml.extend(self.entries.iter().take(MAX_ENTRIES).map(|entry| entry.xml(&self.base_url)));
        xml::legal(xml + "</feed>\n")
    }
}
