//! From each page's source, through its template, to its document.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::chunks::{self, Transcripts};
use super::{field, scenes};
use crate::diagnostic::{Code, Fault, Faults, Source, unknown};
use crate::document::tree::{Document, Drawing};
use crate::document::{self, Context, TextKind, references};
use crate::facts::node::Node;
use crate::facts::phrase::{Notation, Part, Phrase};
use crate::facts::site::SiteFacts;
use crate::marks::insert::{Insert, Inserts};
use crate::render::Publication;
use crate::render::body::Body;
use crate::render::lists::{Additions, Lists, MAX_HELD_PICTURES};
use crate::render::page::{Page, Summary};
use crate::render::prose::{Prose, Rich};
use crate::source::bibliography::{Bibliographies, Citable};
use crate::source::fields::Field;
use crate::source::value::{Kind, Value};
use crate::source::{self, FrontMatter, Sources};
use crate::spanish::capitalised;
use crate::spanish::dates::{self, Date};
use crate::subjects::Listing;
use crate::template::{self, Names, Request, Scope, Templates, Variable};
use crate::text::address::{self, INDEX, NOT_FOUND, SEARCH};

pub struct Composer {
    pub templates: Templates,
    pub publication: Arc<Publication>,
    facts: SiteFacts,
    transcripts: Transcripts,
    bibliographies: Bibliographies,
    shared_scene_names: FxHashSet<String>,
    /// The global names include `pages` once the articles have been composed.
    pub globals: Arc<Names>,
    globals_of_articles: Arc<Names>,
    /// What each page gains from the lists, by its address.
    listed: BTreeMap<String, Names>,
}

pub struct Composed {
    pub page: Page,
    /// The page's template asked for these files to be published.
    pub requests: Vec<Request>,
    pub faults: Faults,
}

impl From<Page> for Composed {
    fn from(page: Page) -> Composed {
        Composed { page, requests: Vec::new(), faults: Faults::new() }
    }
}

/// Says whether a page reads `pages`. If so, it waits for the others' titles and is not in the list.
fn reads_list_of_pages(page: &source::Page) -> bool {
    page.address == INDEX
        || [&page.front.template, &page.front.layout]
            .into_iter()
            .flatten()
            .any(|layout| layout.text == "index.html")
        || template::reads_pages(&page.source.text)
}

impl Composer {
    pub fn new(
        templates: Templates,
        publication: Publication,
        facts: SiteFacts,
        transcripts: Transcripts,
        sources: &Sources,
        globals: Arc<Names>,
    ) -> Composer {
        Composer {
            templates,
            publication: Arc::new(publication),
            facts,
            transcripts,
            bibliographies: sources.bibliographies.clone(),
            shared_scene_names: scenes::shared_names(&sources.pages),
            globals_of_articles: globals.clone(),
            globals,
            listed: BTreeMap::new(),
        }
    }

    /// Composes the author's pages and the standard ones that the site lacks, and adds `pages` to the global
    /// names.
    pub fn pages(&mut self, sources: &Sources) -> Vec<Composed> {
        let (late, early): (Vec<_>, Vec<_>) =
            sources.pages.par_iter().partition(|page| reads_list_of_pages(page));
        let mut pages: Vec<Composed> =
            early.par_iter().with_max_len(1).map(|page| self.page(page, &self.globals)).collect();
        let articles = self.list_articles(&mut pages);
        Arc::make_mut(&mut self.globals)
            .set("pages", Variable::list(articles.iter().map(|(_, item)| item.clone())));
        pages.par_extend(late.par_iter().map(|page| self.page(page, &self.globals)));
        self.resolve_references(&mut pages);

        let inserts = &self.templates.registry().inserts;
        let Additions { members, pages: mut generated } =
            Lists { publication: &self.publication, inserts, articles: &articles }.additions();
        self.listed = members;
        generated.push(Page::generated(NOT_FOUND, "Página no encontrada", NOT_FOUND));
        if self.publication.features.search {
            generated.push(Page::generated(SEARCH, "Buscar", "search.html"));
        }
        let mut taken: FxHashSet<String> = sources.addresses().map(str::to_lowercase).collect();
        generated.retain(|page| taken.insert(page.summary.address.to_lowercase()));
        pages.extend(generated.into_iter().map(Composed::from));
        pages.par_iter_mut().for_each(|composed| self.add_lists(&mut composed.page));
        pages
    }

    /// Composes an edited page, leaving its references unresolved. Gives `None` if the page enters or leaves
    /// `pages`, or if a scene or some code has changed, whose facts would have their old names and new values.
    pub fn revised(&self, old: &source::Page, new: &source::Page, summary: &Summary) -> Option<Composed> {
        let is_late = reads_list_of_pages(new);
        if is_late != reads_list_of_pages(old)
            || scenes::texts(old) != scenes::texts(new)
            || !chunks::are_same(old, new)
        {
            return None;
        }
        let mut composed = self.page(new, if is_late { &self.globals } else { &self.globals_of_articles });
        composed.page.summary.has_thumbnail_file = summary.has_thumbnail_file;
        self.add_lists(&mut composed.page);
        Some(composed)
    }

    /// The articles in reading order, each with its value as an item of `pages`.
    fn list_articles(&self, pages: &mut [Composed]) -> Vec<(Summary, Variable)> {
        let is_long = pages.len() > MAX_HELD_PICTURES;
        let listed = |summary: &mut Summary| {
            summary.has_thumbnail_file = is_long && summary.picture.is_some();
            (summary.clone(), Variable::group(summary.members(&self.templates.registry().inserts)))
        };
        let summaries = pages.par_iter_mut().map(|composed| &mut composed.page.summary);
        let mut articles: Vec<_> = summaries.filter(|summary| summary.is_article).map(listed).collect();
        let is_newest_first = self.publication.features.is_newest_first;
        articles.sort_by(|a, b| a.0.reading_order(is_newest_first).cmp(&b.0.reading_order(is_newest_first)));
        articles
    }

    fn resolve_references(&self, pages: &mut [Composed]) {
        let (pages, faults): (Vec<_>, Vec<_>) =
            pages.iter_mut().map(|composed| (&composed.page, &mut composed.faults)).unzip();
        let all: references::Pages =
            pages.iter().map(|page| (page.summary.address.as_str(), &page.references)).collect();
        for (page, faults) in pages.iter().zip(faults) {
            page.references.resolve(&page.summary.address, &all, self.templates.registry(), faults);
        }
    }

    fn add_lists(&self, page: &mut Page) {
        // Any page with the front page's layout lists what the front page does.
        let front = self.listed.get(INDEX).filter(|_| page.layout == INDEX);
        if let Some(members) = front.or(self.listed.get(&page.summary.address)) {
            page.members.merge(members);
        }
    }

    /// The page that shows a program's source.
    pub fn listing(&self, listing: &Listing) -> Composed {
        let Listing { page, title, introduction, download, language, code } = listing;
        let text = format!(
            "# {title}\n\n{introduction}\n\n<p data-online=\"\"><a href=\"{download}\" \
             download=\"\">Descargar el programa</a></p>\n\n````{language}\n{code}````\n"
        );
        let source = Source::new(format!("the generated page {page}.html"), text);
        let written = source::Page {
            source,
            address: format!("{page}.html"),
            front: FrontMatter::default(),
            body: 0,
            included: Vec::new(),
            chunks: Vec::new(),
        };
        let mut composed = self.page(&written, &self.globals);
        (composed.page.summary.is_article, composed.page.summary.is_appendix) = (false, true);
        composed
    }

    fn page(&self, page: &source::Page, globals: &Arc<Names>) -> Composed {
        let faults = &mut Faults::new();
        let (front, registry) = (&page.front, self.templates.registry());
        let citable = self.bibliographies.of(&page.source.name);
        let (file, inserts) = (registry.files.add(&page.source), &registry.inserts);
        let mut locals = Names::default();
        let given = self.facts.given_in(page, citable, self.templates.dialect(), faults);
        locals.extend(given.iter().map(|given| ("given", Variable::facts(given, inserts))));
        let reader = scenes::Reader {
            templates: &self.templates,
            site: &self.facts,
            given: given.as_ref(),
            shared_names: &self.shared_scene_names,
            style: &self.publication.style,
        };
        let scenes = reader.read(page, faults);
        if !scenes.facts.is_empty() {
            locals.set(scenes::ROOT, Variable::facts(&Node::Group(scenes.facts.into()), inserts));
        }
        let replaced = self.transcripts.replace(page, inserts, faults);
        locals.extend(replaced.variables.map(|variables| (chunks::ROOT, variables)));
        let context = Context {
            included: &page.included,
            numbers_sections: front.numbers_sections.unwrap_or(self.publication.numbers_sections),
            scenes: Some((file, &scenes.drawings)),
            ..self.publication.context(registry, citable)
        };
        let scope = Scope { globals, locals: &locals };
        let [title, description, author] = [&front.title, &front.description, &front.author].map(|written| {
            field::render(
                written.as_ref(),
                &self.templates,
                &scope,
                Context { citable: Citable::none(), ..context },
                faults,
            )
        });
        let subtitle = field::subtitle(front.subtitle.as_ref(), &self.templates, &scope, context, faults);
        let (date, filing) = filing(front, inserts, faults);
        let mut members = filing.clone();
        members.set("extra", Variable::table(&front.extra, front.is_unreadable, inserts));
        let mut known = Names::from([
            ("title", Variable::html(&title.plain)),
            ("description", Variable::html(&description.plain)),
            ("address", Variable::text(&page.address)),
        ]);
        known.merge(&members);
        locals.set("page", Variable::group(known));
        members.extend([("author", Variable::html(&author.plain)), ("subtitle", Variable::html(&subtitle))]);

        let scope = Scope { globals, locals: &locals };
        let woven = self.templates.weave_replacing(
            &page.source.text[page.body..],
            &replaced.texts,
            file.advanced(page.body),
            &scope,
            faults,
        );
        let text_kind = if title.html.is_empty() { TextKind::UntitledPage } else { TextKind::Page };
        // The Markdown of a page that stopped halfway has holes, whose faults would be false ones.
        let markup_faults = if woven.is_partial { &mut Faults::new() } else { &mut *faults };
        let mut document = document::parse(&woven.text, text_kind, context, markup_faults);
        if woven.is_partial {
            document.references.forget_wanted();
        }

        let (root, figure_folder) =
            (self.publication.root_of(&page.address), address::of_figure_folder(&page.address));
        let figure_folder = self.publication.downloads.figures.then_some(figure_folder.as_str());
        let prose = Prose { inserts, root: &root, figure_folder };
        let drawing = if woven.is_partial { None } else { picture(page, &document, faults) };
        let summary = Summary {
            has_solutions: false,
            address: page.address.clone(),
            source_name: page.source.name.clone(),
            title: self.title(title, &document, &page.address, prose),
            description,
            author,
            order: front.order,
            date,
            filing,
            tags: front.tag_names(),
            language: front.language.clone(),
            is_appendix: false,
            has_thumbnail_file: false,
            picture: drawing.map(|drawing| drawing.figure.clone()),
            picture_span: drawing.and_then(|drawing| drawing.placeholder.span),
            figures: numbered_drawings(&document),
            is_article: ![INDEX, NOT_FOUND].contains(&page.address.as_str()),
        };
        let (layout, is_partial) = (self.layout(page, faults), woven.is_partial);
        let body = Body::of(&document, woven.text.len(), front.toc, prose);
        let page = Page { summary, layout, body, references: document.references, members, is_partial };
        Composed { page, requests: woven.requests, faults: std::mem::take(faults) }
    }

    /// Chooses the declared title, or else the first heading, or else the file's name.
    fn title(&self, declared: Rich, document: &Document, address: &str, prose: Prose) -> Rich {
        let title = document.title.as_ref().map_or(declared, |heading| prose.rich(&heading.content));
        if !title.html.is_empty() {
            return title;
        }
        if address == INDEX {
            return Rich::without_markup(self.publication.title.plain.clone());
        }
        let name = address::stem(address).rsplit('/').next().unwrap_or_default().replace(['-', '_'], " ");
        Rich::without_markup(prose.inserts.of_phrase(Phrase::label(Notation::Address, capitalised(&name))))
    }

    fn layout(&self, page: &source::Page, faults: &mut Faults) -> String {
        let usual = if page.address == INDEX { "index.html" } else { "page.html" };
        let Some(Field { text: wanted, place }) = page.front.template.as_ref().or(page.front.layout.as_ref())
        else {
            return usual.into();
        };
        if self.templates.names().any(|name| name == wanted) {
            return wanted.clone();
        }
        let is_foreign = page.front.template.is_none() && !wanted.contains('.');
        if !is_foreign {
            faults.push(Fault::at(
                Code::Setting,
                place.clone(),
                unknown("template", wanted, self.templates.names()),
            ));
        } else if wanted != "page" {
            let message = format!("`{wanted}` is no layout of this site, so the page has the usual one");
            faults.push(Fault::at(Code::Setting, place.clone(), message).into_warning());
        }
        usual.into()
    }
}

/// Gives a page's parsed date, and its `date` and `tags` for templates. A text that is no date prints as it
/// was written.
fn filing(front: &FrontMatter, inserts: &Inserts, faults: &mut Faults) -> (Option<Date>, Names) {
    let data = |value: &Option<Value>| {
        value.as_ref().map_or(Variable::none(), |value| Variable::data(value, inserts))
    };
    let written = front.date.as_ref().and_then(Value::as_text).filter(|text| !text.trim().is_empty());
    let date = written.and_then(Date::parse);
    if let (Some(value), Some(written), None) = (&front.date, written, &date)
        && dates::is_meant_as_one(written)
    {
        let message = format!("«{written}» is no day of the calendar, so the page counts as undated");
        faults.push(
            Fault::at(Code::Setting, value.place.clone(), message)
                .hint("write it as 2026-11-03")
                .into_notice(),
        );
    }
    let is_text = date.is_some() || matches!(front.date, Some(Value { kind: Kind::Text(_), .. }));
    let shown = written.filter(|_| is_text).map(|written| {
        let words = date.as_ref().map_or(written, |date| &date.words).into();
        Variable::text(&inserts.of_phrase(Phrase(vec![Part::Date { written: written.into(), words }])))
    });
    let has_date = Variable::flag(shown.is_some());
    let shown = shown.unwrap_or_else(|| data(&front.date));
    (date, Names::from([("date", shown), ("has_date", has_date), ("tags", data(&front.tags))]))
}

fn numbered_drawings(document: &Document) -> Vec<(String, Vec<Arc<Insert>>)> {
    let mut figures = Vec::new();
    for float in document.floats() {
        let drawings: Vec<_> = float.drawings().map(|drawing| drawing.figure.clone()).collect();
        if !drawings.is_empty() || float.has_inline_svg() {
            figures.push((float.id.clone(), drawings));
        }
    }
    figures
}

/// The drawing that stands for a page: the one that it names, or its first.
fn picture<'d>(page: &source::Page, document: &'d Document, faults: &mut Faults) -> Option<&'d Drawing> {
    let Some(Field { text: wanted, place }) = &page.front.figure else { return document.first_drawing() };
    let mut drawn = document.floats();
    drawn.retain(|float| float.drawings().next().is_some());
    let found = drawn.iter().find(|float| float.id == *wanted);
    if found.is_none() {
        let message = unknown("drawn figure", wanted, drawn.iter().map(|float| &float.id));
        faults.push(Fault::at(Code::Setting, place.clone(), message));
    }
    found?.drawings().next()
}
