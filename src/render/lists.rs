//! How pages lead to each other: the front page's list, those of folders and tags, and each article's
//! neighbours.

use std::collections::BTreeMap;

use super::Publication;
use super::page::{Page, Summary};
use crate::facts::phrase::{Notation, Phrase};
use crate::marks::insert::Inserts;
use crate::spanish::{capitalised, order};
use crate::template::{Names, Variable};
use crate::text::address::{self, INDEX};

/// The number of articles on one page of a list.
const PAGE_SIZE: usize = 30;
/// In a site with more pages than this, lists link to their pictures instead of embedding them.
pub const MAX_HELD_PICTURES: usize = 12;
/// The most bytes of a tag that go in its file's name.
const MAX_TAG_BYTES: usize = 200;
const TAGS: &str = "etiquetas";

pub struct Lists<'a> {
    pub publication: &'a Publication,
    pub inserts: &'a Inserts,
    /// The articles in order, each with its value as an item of `pages`.
    pub articles: &'a [(Summary, Variable)],
}

/// What the lists add to a site: members for each page's layout, by address, and new pages.
#[derive(Default)]
pub struct Additions {
    pub members: BTreeMap<String, Names>,
    /// The pages to make if the site has none at their address.
    pub pages: Vec<Page>,
}

fn tag_address(tag: &str) -> String {
    let mut slug = address::slug(&tag.replace('+', " mas ").replace('#', " sostenido "));
    slug.truncate(slug.floor_char_boundary(MAX_TAG_BYTES));
    if slug.is_empty() {
        // A tag such as «∞» has no slug, so its code points name the file.
        slug = tag.chars().map(|sign| format!("u{:x}", u32::from(sign))).collect();
    }
    format!("{TAGS}/{}.html", if slug == "index" { format!("{slug}-") } else { slug })
}

/// The address of a tag with no accents. Tags that share it are one; an ñ is a letter of its own.
fn unaccented(address: &str) -> Vec<(char, bool)> {
    order::alphabetical_key(address).0
}

fn folder_of(address: &str) -> Option<&str> {
    Some(address.rsplit_once('/')?.0)
}

impl Lists<'_> {
    fn label(&self, text: &str) -> String {
        self.inserts.of_phrase(Phrase::label(Notation::Name, text))
    }

    fn link(&self, name: &str, address: &str) -> Variable {
        Variable::group([
            ("name", Variable::text(&self.label(name))),
            ("url", Variable::text(&address::url(address))),
        ])
    }

    /// A long list goes on in `pagina-2.html`, `etiquetas/juegos-pagina-2.html` and so on.
    fn paginate(&self, first: &str, title: &str, items: &[Variable], additions: &mut Additions) {
        let stem = address::stem(first);
        let stem = stem
            .strip_suffix("index")
            .filter(|folder| folder.is_empty() || folder.ends_with('/'))
            .map_or(format!("{stem}-"), String::from);
        let count = items.len().div_ceil(PAGE_SIZE).max(1);
        let address_of = |number: usize| {
            if number == 1 { first.to_owned() } else { format!("{stem}pagina-{number}.html") }
        };
        let url = |number: usize| {
            Variable::text(&if (1..=count).contains(&number) {
                address::url(&address_of(number))
            } else {
                String::new()
            })
        };
        for number in 1..=count {
            let listed = Variable::list(items.iter().skip((number - 1) * PAGE_SIZE).take(PAGE_SIZE).cloned());
            let members =
                [("listed", listed), ("earlier_list", url(number - 1)), ("later_list", url(number + 1))];
            additions.members.entry(address_of(number)).or_default().extend(members);
            let title = if number == 1 {
                title.to_owned()
            } else {
                format!("{title} · {}", self.label(&format!("página {number}")))
            };
            additions.pages.push(Page::generated(
                &address_of(number),
                &title,
                if address_of(number) == INDEX { INDEX } else { "list.html" },
            ));
        }
    }

    fn folders(&self, additions: &mut Additions) {
        let mut folders: BTreeMap<&str, Vec<Variable>> = BTreeMap::new();
        for (article, item) in self.articles {
            for folder in std::iter::successors(folder_of(&article.address), |folder| folder_of(folder)) {
                if article.address != format!("{folder}/{INDEX}") {
                    folders.entry(folder).or_default().push(item.clone());
                }
            }
        }
        for (folder, items) in folders {
            let name = capitalised(&folder.rsplit('/').next().unwrap_or(folder).replace(['-', '_'], " "));
            self.paginate(&format!("{folder}/{INDEX}"), &self.label(&name), &items, additions);
        }
    }

    /// The page and the name of each tag, by its address with no accents. Of two spellings, the accented one is kept.
    fn spellings(&self) -> BTreeMap<Vec<(char, bool)>, (String, &str)> {
        let mut spellings = BTreeMap::new();
        for tag in self.articles.iter().flat_map(|(article, _)| &article.tags) {
            let address = tag_address(tag);
            let known = spellings.entry(unaccented(&address)).or_insert((address.clone(), tag.as_str()));
            if address.len() > known.0.len() {
                *known = (address, tag);
            }
        }
        spellings
    }

    /// Makes the pages of a tag's other spelling lead to its own.
    fn redirect(&self, from: &str, (to, tag): &(String, &str), articles: usize, additions: &mut Additions) {
        for number in 1..=articles.div_ceil(PAGE_SIZE) {
            let address = if number == 1 {
                from.into()
            } else {
                format!("{}-pagina-{number}.html", address::stem(from))
            };
            additions.members.entry(address.clone()).or_default().set("moved_to", self.link(tag, to));
            additions.pages.push(Page::generated(
                &address,
                &format!("Etiqueta: {}", self.label(tag)),
                "moved.html",
            ));
        }
    }

    fn tags(&self, additions: &mut Additions) {
        let (spellings, mut others) = (self.spellings(), BTreeMap::<String, usize>::new());
        let mut tags: BTreeMap<String, (&str, Vec<Variable>)> = BTreeMap::new();
        for (article, item) in self.articles {
            let mut own = BTreeMap::new();
            for written in article.tags.iter().map(|tag| tag_address(tag)) {
                let (address, tag) = &spellings[&unaccented(&written)];
                own.insert(address.clone(), *tag);
                if written != *address {
                    *others.entry(written).or_default() += 1;
                }
            }
            let links = Variable::list(own.iter().map(|(address, tag)| self.link(tag, address)));
            additions.members.entry(article.address.clone()).or_default().set("tag_links", links);
            for (address, tag) in own {
                tags.entry(address).or_insert((tag, Vec::new())).1.push(item.clone());
            }
        }
        for (other, articles) in others {
            self.redirect(&other, &spellings[&unaccented(&other)], articles, additions);
        }
        let mut tags = Vec::from_iter(tags);
        tags.sort_by_cached_key(|(_, (tag, _))| order::alphabetical_key(tag));
        for (address, (tag, items)) in &tags {
            self.paginate(address, &format!("Etiqueta: {}", self.label(tag)), items, additions);
        }
        if !tags.is_empty() {
            let index = format!("{TAGS}/{INDEX}");
            let links = Variable::list(tags.iter().map(|(address, (tag, _))| self.link(tag, address)));
            additions.members.entry(index.clone()).or_default().set("tag_links", links);
            for list in tags.iter().map(|(address, _)| address.as_str()).chain([INDEX]) {
                additions.members.entry(list.into()).or_default().set("tag_index", Variable::text(&index));
            }
            additions.pages.push(Page::generated(&index, "Etiquetas", "list.html"));
        }
    }

    /// Links each article to its neighbours.
    /// `previous` is the one to read before, which is the older one when the newest is listed first.
    fn neighbours(&self, additions: &mut Additions) {
        let is_newest_first = self.publication.features.is_newest_first;
        let mut series: Vec<&(Summary, Variable)> =
            self.articles.iter().filter(|(article, _)| !is_newest_first || article.date.is_some()).collect();
        if is_newest_first {
            series.reverse();
        }
        for pair in series.windows(2) {
            additions.members.entry(pair[0].0.address.clone()).or_default().set("next", pair[1].1.clone());
            additions
                .members
                .entry(pair[1].0.address.clone())
                .or_default()
                .set("previous", pair[0].1.clone());
        }
    }

    pub fn additions(&self) -> Additions {
        let mut additions = Additions::default();
        let all = Vec::from_iter(self.articles.iter().map(|(_, item)| item.clone()));
        self.paginate(INDEX, &self.publication.title.plain, &all, &mut additions);
        self.folders(&mut additions);
        if self.publication.features.tags {
            self.tags(&mut additions);
        }
        self.neighbours(&mut additions);
        additions
    }
}
