//! The links and anchors of a page, and whether each link leads somewhere.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Refusal, suggestion};
use crate::facts::phrase::MISSING;
use crate::text::address::{decoded, is_external, is_on_a_disk, resolve};
use crate::text::html::Tag;

/// Among more anchors than this, looking for the nearest would take longer than the build.
const MAX_SUGGESTED: usize = 300;

#[derive(Clone, Debug)]
pub struct Link {
    pub target: String,
    pub raw: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Links {
    pub ids: FxHashSet<String>,
    pub repeated_ids: Vec<Link>,
    pub outgoing: Vec<Link>,
    /// The addresses of the pictures that it shows.
    pub pictures: Vec<String>,
}

impl Links {
    pub fn collect(&mut self, tag: &Tag) {
        let picture = match &*tag.name {
            "img" | "video" | "embed" | "iframe" => tag.get("src"),
            "image" => tag.get("href").or(tag.get("xlink:href")),
            "object" => tag.get("data"),
            _ => tag.get("data-unread").map(|_| "data:"),
        };
        self.pictures.extend(picture.map(str::to_owned));
        for attribute in &tag.attributes {
            let link = |target: &str| Link { target: target.into(), raw: attribute.value_range.clone() };
            match &*attribute.name {
                "id" if !self.ids.insert(attribute.value.to_string()) => {
                    self.repeated_ids.push(link(&attribute.value))
                }
                "name" if tag.name == "a" => _ = self.ids.insert(attribute.value.to_string()),
                // Even under the base URL, a link to a whole address may lead to another site on the same host.
                "href"
                    if tag.name == "a"
                        && is_external(&attribute.value)
                        && !is_on_a_disk(&attribute.value) => {}
                "href" | "src" | "poster" | "xlink:href" | "data-src" => {
                    self.outgoing.push(link(attribute.value.trim()))
                }
                "data" if tag.name == "object" => self.outgoing.push(link(&attribute.value)),
                "srcset" if !attribute.value.contains("data:") => {
                    self.outgoing.extend(
                        attribute
                            .value
                            .split(',')
                            .filter_map(|choice| choice.split_whitespace().next())
                            .map(link),
                    );
                }
                "content" if tag.get("property") == Some("og:image") => {
                    self.outgoing.push(link(&attribute.value))
                }
                _ => {}
            }
        }
    }
}

/// What a site holds at an address.
pub enum Destination<'a> {
    Page(&'a FxHashSet<String>),
    File,
    Nothing,
}

/// Follows a link on a page. Links that leave the site are not followed.
pub fn follow<'a>(
    page: &str,
    target: &str,
    base_url: Option<&str>,
    find: impl Fn(&str) -> Destination<'a>,
) -> Result<(), Refusal> {
    let broken = |why: String| Err(Refusal::new(Code::BrokenLink, format!("broken link `{target}`: {why}")));
    if is_on_a_disk(target) {
        return broken(
            "it is a path on this computer, which no reader has; put the file in `content`".into(),
        );
    }
    let from_root = base_url.and_then(|base| target.strip_prefix(base)).map(|path| format!("/{path}"));
    let has_failed = decoded(target).contains(MISSING);
    if has_failed || (from_root.is_none() && is_external(target)) {
        return Ok(());
    }
    let Some((address, fragment)) = resolve(page, from_root.as_deref().unwrap_or(target)) else {
        return broken("it leads out of the site".into());
    };
    match find(&address) {
        Destination::Nothing => broken(format!("the site has no `{address}`")),
        Destination::Page(ids) if !["", "top"].contains(&fragment.as_str()) && !ids.contains(&fragment) => {
            let mut known: Vec<&String> =
                if ids.len() <= MAX_SUGGESTED { ids.iter().collect() } else { Vec::new() };
            known.sort();
            let nearest = suggestion(&fragment, known).map(|hint| format!("; {hint}")).unwrap_or_default();
            broken(format!("`{address}` has no anchor `{fragment}`{nearest}"))
        }
        Destination::Page(_) | Destination::File => Ok(()),
    }
}
