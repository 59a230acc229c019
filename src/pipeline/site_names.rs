//! The names that every page can read: `site`, `data`, `given` and the author's solvers.

use std::sync::Arc;

use super::{Options, field};
use crate::diagnostic::Faults;
use crate::document::Context;
use crate::facts::node::Node;
use crate::facts::site::SiteFacts;
use crate::marks::position::mark;
use crate::render::Publication;
use crate::render::prose::Rich;
use crate::source::Sources;
use crate::source::fields::Field;
use crate::source::settings::Downloads;
use crate::template::{Names, Scope, Templates, Variable};
use crate::text::address::{self, BOOK_PDF, EPUB, FEED, SEARCH};

pub fn define(
    sources: &Sources,
    facts: &SiteFacts,
    options: &Options,
    templates: &Templates,
    faults: &mut Faults,
) -> (Publication, Arc<Names>) {
    let (settings, registry) = (&sources.settings, templates.registry());
    let (inserts, style) = (&registry.inserts, settings.numbers.style.clone());
    let mut names = Names::default();
    for (name, solved) in &facts.solved {
        let facts = match solved {
            Some(solution) => Variable::solution(solution, inserts),
            None => Variable::facts(&Node::Failed, inserts),
        };
        names.set(name.clone(), facts);
    }
    names.set("given", Variable::facts(&Node::Group(facts.given.as_slice().into()), inserts));
    names.set(
        "data",
        Variable::group(
            sources.data.iter().map(|(stem, data)| (stem.clone(), Variable::data(data, inserts))),
        ),
    );

    let mut globals = Arc::new(names);
    let scope = Scope { globals: &globals, locals: &Names::default() };
    let macros = settings.macros.clone();
    let context = Context::new(registry, &style, &macros);
    let mut render = |field: Option<&Field>| field::render(field, templates, &scope, context, faults);
    let mut menu = Vec::new();
    for item in &settings.menu {
        let target = if sources.has_quarto_pages {
            address::quarto_as_markdown(&item.link.text)
        } else {
            item.link.text.clone()
        };
        let (url, mut href) = (address::link(&target, ""), String::new());
        mark(field::span(&item.link, &registry.files).pinned(&(0..item.link.text.len())), &mut href);
        href += &html_escape::encode_double_quoted_attribute(&url);
        menu.push(Variable::group([
            ("title", Variable::html(&render(Some(&item.title)).html)),
            ("href", Variable::html(&href)),
            ("url", Variable::text(&url)),
            ("is_external", Variable::flag(address::is_external(&url))),
        ]));
    }
    let (title, description) = (render(settings.title.as_ref()), render(settings.description.as_ref()));
    let publication = Publication {
        title: if title.html.is_empty() { Rich::without_markup("Artículos".into()) } else { title },
        author: render(settings.author.as_ref()),
        style: style.clone(),
        macros: macros.clone(),
        base_url: options.base_url.clone().or(settings.base_url.clone()),
        is_preview: options.is_preview,
        profiles: options.profiles.clone(),
        has_quarto_pages: sources.has_quarto_pages,
        downloads: Downloads { pdf: settings.downloads.pdf || options.pdf, ..settings.downloads },
        numbers_sections: settings.numbers_sections,
        printer: options.printer.clone(),
        features: settings.features,
        description: description.clone(),
        numbers_page: settings.numbers.address(),
    };
    let urls = |files: &[Field]| {
        Variable::list(
            files.iter().map(|file| Variable::text(&address::url(file.text.trim_start_matches('/')))),
        )
    };
    let site = Variable::group([
        ("title", Variable::html(&publication.title.plain)),
        ("description", Variable::html(&description.plain)),
        ("author", Variable::html(&publication.author.plain)),
        ("base_url", Variable::text(publication.base_url.as_deref().unwrap_or_default())),
        ("menu", Variable::list(menu)),
        ("styles", urls(&settings.styles)),
        ("scripts", urls(&settings.scripts)),
        ("numbers", Variable::text(&address::url(&publication.numbers_page))),
        ("epub", Variable::text(if settings.downloads.epub { EPUB } else { "" })),
        ("pdf", Variable::text(if publication.downloads.pdf { BOOK_PDF } else { "" })),
        ("search", Variable::text(if settings.features.search { SEARCH } else { "" })),
        ("feed", Variable::text(if publication.has_feed() { FEED } else { "" })),
        ("extra", Variable::table(&settings.extra, settings.is_unreadable, inserts)),
    ]);
    Arc::make_mut(&mut globals).set("site", site);
    (publication, globals)
}
