//! A title, a description or an author, which may hold tags and Markdown.

use crate::diagnostic::Faults;
use crate::document::{self, Context};
use crate::marks::position::{Files, Span, leading_marks, mark};
use crate::render::prose::{Prose, Rich};
use crate::source::fields::Field;
use crate::template::{Scope, Templates};

pub fn span(Field { text, place }: &Field, files: &Files) -> Span {
    let file = files.add(&place.source);
    // With escapes or folded lines, the text is no copy of what the file holds.
    match place.text().find(text.as_str()) {
        Some(quote) => file.advanced(place.range.start + quote),
        None => file.pinned(&place.range),
    }
}

/// As most titles are. Neither a template nor Markdown would change it.
fn is_words_alone(text: &str) -> bool {
    text.trim() == text && text.chars().all(|c| c.is_alphabetic() || c == ' ' || c == ',')
}

pub fn render(
    field: Option<&Field>,
    templates: &Templates,
    scope: &Scope,
    context: Context,
    faults: &mut Faults,
) -> Rich {
    let Some(field) = field.filter(|field| !field.text.trim().is_empty()) else { return Rich::default() };
    let registry = templates.registry();
    let span = span(field, &registry.files);
    if is_words_alone(&field.text) {
        let mut marked = String::new();
        mark(span, &mut marked);
        return Rich::without_markup(marked + &field.text);
    }
    let woven = templates.weave(&field.text, span, scope, faults);
    let line = document::parse_line(&woven.text, context, faults);
    let rich = Prose { inserts: &registry.inserts, root: "", figure_folder: None }.rich(&line);
    // Its tags may have printed nothing but their marks.
    if leading_marks(&rich.html).1.is_empty() { Rich::default() } else { rich }
}
