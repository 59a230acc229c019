//! How a page shows in others, as a text to compare before and after an edit.

use super::page::Summary;
use super::{Publication, expand};
use crate::diagnostic::Faults;
use crate::document::references::References;
use crate::marks::Registry;

/// Joins a page's title, description and picture, and what a reference to each of its parts prints.
pub fn in_lists(
    page: &Summary,
    references: &References,
    publication: &Publication,
    registry: &Registry,
) -> String {
    let mut shown =
        vec![page.title.html.clone(), page.description.html.clone(), page.thumbnail(&registry.inserts)];
    for (id, name) in references.names(registry) {
        shown.extend([id.to_owned(), registry.inserts.of_phrase(name)]);
    }
    expand::expand(&shown.join("\n"), String::new(), registry, &publication.style, "", &mut Faults::new())
        .into_html()
}
