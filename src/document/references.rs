//! References to figures, theorems, equations and headings, which may point forward or to another page.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Reader;
use crate::diagnostic::{Code, Faults, Refusal, unknown};
use crate::facts::phrase::{Notation, Phrase};
use crate::marks::Registry;
use crate::marks::insert::Insert;
use crate::marks::position::Span;
use crate::text::address;

/// Something that a reference can name.
pub enum Target {
    /// A numbered block: its name, such as «Teorema 2», and its number alone.
    Numbered { name: Phrase, number: String },
    /// An equation's number with its brackets, such as «(2)».
    Equation(String),
    /// A heading's words, which may hold placeholders.
    Heading(String),
}

/// How much of its target's name a reference prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReferenceStyle {
    Name,
    /// Only the number, as LaTeX's `\ref` prints it after the author's own «Teorema».
    Number,
    /// Only the number, and without an equation's brackets, since the author writes their own.
    Bare,
}

/// Where a reference looks for its id.
pub enum Scope {
    ThisPage,
    /// Another page, by the path that the link gives.
    Page(String),
    /// This page or, as in a book, the only other one that has it.
    Site,
}

struct Reference {
    scope: Scope,
    id: String,
    form: ReferenceStyle,
    span: Option<Span>,
    name: Arc<OnceLock<Phrase>>,
    address: Arc<OnceLock<Phrase>>,
}

/// What a page offers to references, and what it asks for.
#[derive(Default)]
pub struct References {
    pub(super) targets: BTreeMap<String, Target>,
    wanted: Vec<Reference>,
}

pub fn counter(text: &str) -> Phrase {
    Phrase::label(Notation::Counter, text).styled("nowrap")
}

impl Target {
    fn phrase(&self, form: ReferenceStyle, registry: &Registry) -> Phrase {
        match (self, form) {
            (Target::Numbered { name, .. }, ReferenceStyle::Name) => name.clone(),
            (Target::Numbered { number, .. }, _) => counter(number),
            (Target::Equation(number), ReferenceStyle::Bare) => counter(number.trim_matches(['(', ')'])),
            (Target::Equation(number), _) => counter(number),
            (Target::Heading(words), _) => registry.inserts.phrase(&format!("«{words}»")),
        }
    }
}

impl Reader<'_> {
    /// Placeholders for what a reference prints and for where it leads.
    pub(super) fn refer(
        &mut self,
        scope: Scope,
        id: &str,
        form: ReferenceStyle,
        range: &Range<usize>,
    ) -> [String; 2] {
        let [name, address] = [Arc::<OnceLock<Phrase>>::default(), Arc::default()];
        // A known target is named at once, because a heading makes its id from what it prints.
        if let (Scope::ThisPage | Scope::Site, Some(target)) = (&scope, self.references.targets.get(id)) {
            let _ = name.set(target.phrase(form, self.registry));
        }
        let placeholders =
            [&name, &address].map(|later| self.registry.inserts.placeholder(Insert::Later(later.clone())));
        self.references.wanted.push(Reference {
            scope,
            id: id.into(),
            form,
            span: self.span_of(range),
            name,
            address,
        });
        placeholders
    }
}

/// The pages of a site, by address.
pub type Pages<'a> = BTreeMap<&'a str, &'a References>;

impl Reference {
    /// The address of the page that has its target, and that target.
    fn find<'a>(&self, from: &'a str, pages: &Pages<'a>) -> Result<(&'a str, &'a Target), String> {
        const WHAT: &str = "figure, table, theorem, equation or heading";
        let address = match &self.scope {
            Scope::Page(link) => {
                address::resolve(from, &address::link(link, &address::root_of(from))).unwrap_or_default().0
            }
            Scope::ThisPage | Scope::Site => from.into(),
        };
        let Some((address, page)) = pages.get_key_value(address.as_str()) else {
            return Err(format!(
                "this link has no text, and the site has no page `{address}` to give it one"
            ));
        };
        if let Some(target) = page.targets.get(&self.id) {
            return Ok((address, target));
        }
        let others = pages.iter().filter(|_| matches!(self.scope, Scope::Site));
        let others: Vec<_> =
            others.filter_map(|(address, page)| Some((*address, page.targets.get(&self.id)?))).collect();
        match others[..] {
            [only] => Ok(only),
            [] => Err(unknown(WHAT, &self.id, page.targets.keys())),
            [(first, _), (second, _), ..] => Err(format!(
                "`{}` is in `{first}` and in `{second}`; name the page, as in [](otra.md#{0})",
                self.id
            )),
        }
    }
}

impl References {
    /// Gives each reference of the page at `from` its text and its address.
    pub fn resolve(&self, from: &str, pages: &Pages, registry: &Registry, faults: &mut Faults) {
        for reference in &self.wanted {
            match reference.find(from, pages) {
                Ok((address, target)) => {
                    let page = if address == from {
                        String::new()
                    } else {
                        address::root_of(from) + &address::url(address)
                    };
                    let _ = reference.address.set(format!("{page}#{}", address::url(&reference.id)).into());
                    let _ = reference.name.set(target.phrase(reference.form, registry));
                }
                Err(message) => faults.push(
                    Refusal::new(Code::BrokenLink, message).at(registry.files.place(reference.span, "")),
                ),
            }
        }
    }

    /// Resolves the references of a text that belongs to no site.
    pub fn resolve_alone(&self, registry: &Registry, faults: &mut Faults) {
        self.resolve("", &[("", self)].into(), registry, faults);
    }

    /// The id of each target, with its name.
    pub fn names(&self, registry: &Registry) -> impl Iterator<Item = (&str, Phrase)> {
        self.targets.iter().map(|(id, target)| (id.as_str(), target.phrase(ReferenceStyle::Name, registry)))
    }

    /// Drops the references of a page whose template stopped halfway, since their targets may be in the part
    /// that is missing.
    pub fn forget_wanted(&mut self) {
        self.wanted.clear();
    }
}
