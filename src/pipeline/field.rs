//! A title, a description or an author, which may hold tags and Markdown.

use crate::diagnostic::{Fault, Faults};
use crate::document::{self, Context};
use crate::marks::insert::Insert;
use crate::marks::position::{Files, Span, leading_marks, mark};
use crate::render::prose::{Prose, Rich};
use crate::source::fields::Field;
use crate::template::{Scope, Templates, Variable};

pub fn span(Field { text, place }: &Field, files: &Files) -> Span {
    let file = files.add(&place.source);
    // With escapes or folded lines, the text is no copy of what the file holds.
    match place.text().find(text.as_str()) {
        Some(quote) => file.advanced(place.range.start + quote),
        None => file.pinned(&place.range),
    }
}

/// Says whether a text is only letters, spaces and commas. Most titles are, and they can skip the template
/// and Markdown, which would not change them.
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
    let span = span(field, &templates.registry().files);
    if is_words_alone(&field.text) {
        as_words(&field.text, span)
    } else {
        as_markup(&field.text, span, templates, scope, context, faults)
    }
}

/// The HTML of a subtitle. Other generators' pages have one too, so nothing in it stops a build but a false statement.
pub fn subtitle(
    field: Option<&Field>,
    templates: &Templates,
    scope: &Scope,
    context: Context,
    faults: &mut Faults,
) -> String {
    let (mut found, inserts) = (Faults::new(), &templates.registry().inserts);
    let html = render(field, templates, scope, context, &mut found).html;
    let is_sound = found.iter().all(Fault::is_warning);
    faults.extend(found.into_iter().map(Fault::into_notice));
    if html.is_empty() || !is_sound {
        return String::new();
    }
    let tag = |tag: &str| inserts.placeholder(Insert::Tag(tag.into()));
    format!("{}{html}{}", tag(r#"<span data-unproved-allowed="">"#), tag("</span>"))
}

fn as_words(text: &str, span: Span) -> Rich {
    let mut marked = String::new();
    mark(span, &mut marked);
    Rich::without_markup(marked + text)
}

fn as_markup(
    text: &str,
    span: Span,
    templates: &Templates,
    scope: &Scope,
    context: Context,
    faults: &mut Faults,
) -> Rich {
    let registry = templates.registry();
    let woven = templates.weave(text, span, scope, faults);
    let line = document::parse_line(&woven.text, context, faults);
    let mut rich = Prose { inserts: &registry.inserts, root: "", figure_folder: None }.rich(&line);
    // Its tags may have printed nothing but their marks.
    if leading_marks(&rich.html).1.is_empty() {
        return Rich::default();
    }
    // A layout tests a field to learn whether there is one, and would take a lone fact that is zero or «no»
    // for false. An empty placeholder after the fact makes it a text.
    if !rich.plain.is_empty() && !Variable::html(&rich.plain).is_true(&registry.inserts) {
        let nothing = registry.inserts.placeholder(Insert::Phrase(Default::default()));
        rich.html += &nothing;
        rich.plain += &nothing;
    }
    rich
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::diagnostic::{Place, Source};
    use crate::formula::macros::Macros;
    use crate::source::Sources;
    use crate::template::Names;

    const WORDS: &str = "a|El|Ñu|pingüino|tres|XIV|www|http|TeX|º|ª|ß|Ω|π|ⅷ|漢字|𝑥|ﬁ|Å|\u{345}| | | |  |,|, ";
    /// The shortcut refuses these today. They are here for the day that it is widened.
    const SIGNS: &str = "*a*|_a_|`a`|$x$|\"|'|&|<|>|--|...|\\,|\n|\t|\u{a0}|{{ 'a' }}|[a](b)|@a|~~a~~|7|.|:";

    #[test]
    fn words_alone_give_what_a_template_and_markdown_would() {
        let templates =
            Templates::compile(&Sources::default(), &[], &Arc::default(), &mut Faults::new()).unwrap();
        let (registry, macros) = (templates.registry(), Arc::new(Macros::default()));
        let scope = Scope { globals: &Arc::default(), locals: &Names::default() };
        let style = Default::default();
        let context = Context::new(registry, &style, &macros);
        let pieces: Vec<&str> =
            [WORDS, WORDS, WORDS, SIGNS].iter().flat_map(|list| list.split('|')).collect();
        let (mut random, mut shortcuts) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..2000 {
            let text: String = (0..random.usize(1..6)).map(|_| *random.choice(&pieces).unwrap()).collect();
            if !is_words_alone(&text) {
                continue;
            }
            shortcuts += 1;
            let source = Source::new("a.md", format!("title: {text}"));
            let place = Place::new(&source, "title: ".len()..source.text.len());
            let (span, mut faults) =
                (span(&Field { text: text.clone(), place }, &registry.files), Faults::new());
            let quick = as_words(&text, span);
            let general = as_markup(&text, span, &templates, &scope, context, &mut faults);
            assert_eq!((quick.html, quick.plain), (general.html, general.plain));
            assert!(faults.is_empty(), "{text:?}");
        }
        assert!(shortcuts > 500, "{shortcuts}");
    }
}
