//! Runs Tera over pages and layouts, so that each number leaves as a placeholder and each text with its
//! position.
//!
//! `compile` rewrites a template so that Tera keeps only its control flow, and `run` holds what the rewritten
//! one calls.

mod compile;
mod errors;
mod names;
mod run;
mod value;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use compile::outline::Outlines;
use compile::{Compiled, Scanned, Unit};
pub use names::{Names, Variable};
use regex::Regex;
use run::rendering::{MAX_BYTES, Rendering};
use tera::{Context, Delimiters, Tera, TeraResult};

use crate::diagnostic::Faults;
use crate::facts::library::Library;
use crate::formula::Typesetter;
use crate::marks::Registry;
use crate::marks::position::{SourceMap, Span};
use crate::maths::syntax::numerals::Dialect;
use crate::regions::scenes::{self, SceneFence};
use crate::source::bibliography::Bibliographies;
use crate::source::{Sources, theme};
use crate::subjects::{Listing, Subject};
use crate::text::address;
use crate::text::reserved::{COMMENT, PRINT, STATEMENT};

/// The embedded components are there even on a site that replaces their file.
const COMPONENTS: &str = "components.html";
const EMBEDDED_COMPONENTS: &str = "(embedded components)";

/// These embedded layouts run as plain Tera, because hooks would be much of a page's cost. That is sound only
/// while they test no fact and name nothing that is missing.
const PLAIN_LAYOUTS: [&str; 5] = ["base.html", "page.html", "index.html", "list.html", "cards.html"];

/// An output buffer starts with room for most pages, so that it seldom has to move.
const USUAL_BYTES: usize = 16 << 10;

/// What every rendering of a build draws on.
pub struct Resources {
    registry: Arc<Registry>,
    library: Arc<Library>,
    subjects: &'static [Subject],
    dialect: Dialect,
    typesetter: Typesetter,
    bibliographies: Bibliographies,
}

/// A site's layouts and components, ready to run.
pub struct Templates {
    resources: Arc<Resources>,
    tera: Tera,
    outlines: Outlines,
    /// For each template, this leads from its compiled text back to its source.
    maps: BTreeMap<String, SourceMap>,
    /// The site's own templates set these variables.
    variables: Vec<String>,
}

/// The names that a template can read.
pub struct Scope<'a> {
    /// Components see the global names too.
    pub globals: &'a Arc<Names>,
    pub locals: &'a Names,
}

/// A file that a template wants published.
pub enum Request {
    Download {
        address: String,
        text: Arc<str>,
    },
    /// A program is published both as a file and as a page.
    Listing(Listing),
}

impl Request {
    /// The file's address and text.
    pub fn download(&self) -> (&str, Arc<str>) {
        match self {
            Request::Download { address, text } => (address, text.clone()),
            Request::Listing(listing) => (listing.download, listing.code.into()),
        }
    }
}

/// What a template wrote, with marks of position and placeholders.
pub struct Woven {
    pub text: String,
    /// The template could not be run to its end.
    pub is_partial: bool,
    pub requests: Vec<Request>,
}

/// A buffer that refuses to grow past the limit.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() > MAX_BYTES {
            Err(std::io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Whether a source may read the list of pages, and so must wait for the others.
pub fn reads_pages(text: &str) -> bool {
    static IN_TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{[{%][^}]*[^.\w]pages\b|\{\{pages\b").unwrap());
    crate::text::bytes::contains(text, "pages") && IN_TAG.is_match(text)
}

/// A text with some ranges written over, so that nothing in them is taken for markup.
pub fn masked(text: &str, ranges: &[Range<usize>]) -> String {
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for range in ranges {
        masked.extend([&text[done..range.start], &"x".repeat(range.len())]);
        done = range.end;
    }
    masked + &text[done..]
}

/// Says of each range of a page whether it is in its text, and not in a tag, a comment or indented code.
pub fn are_text(text: &str, ranges: &[Range<usize>]) -> Vec<bool> {
    if ranges.is_empty() {
        return Vec::new();
    }
    let masked = masked(text, ranges);
    let scanned = Scanned::new(&masked, None, true);
    ranges.iter().map(|range| scanned.is_text_at(range.start)).collect()
}

/// The scenes of a page, but for those that it has commented out.
pub fn scenes_in(text: &str) -> Vec<SceneFence> {
    let scenes = scenes::scenes_in(text);
    let are_text = are_text(text, &Vec::from_iter(scenes.iter().map(|scene| scene.range.clone())));
    scenes.into_iter().zip(are_text).filter_map(|(scene, is_text)| is_text.then_some(scene)).collect()
}

fn engine() -> Tera {
    let mut tera = Tera::new();
    let [variable_start, variable_end] = PRINT.map(Into::into);
    let ([block_start, block_end], [comment_start, comment_end]) =
        (STATEMENT.map(Into::into), COMMENT.map(Into::into));
    let delimiters =
        Delimiters { block_start, block_end, variable_start, variable_end, comment_start, comment_end };
    tera.set_delimiters(delimiters).expect("each delimiter is two bytes");
    tera.autoescape_on([""]);
    run::register(&mut tera);
    tera
}

/// Scans the site's templates, and then the embedded ones that they do not replace. An unchanged copy counts
/// as the embedded one.
fn scan_all<'a>(sources: &'a Sources, registry: &Registry) -> Vec<(&'a str, Scanned<'a>)> {
    let mut embedded: BTreeMap<&str, &str> = theme::templates().collect();
    let mut scanned = Vec::new();
    for (name, source) in &sources.templates {
        if embedded.get(name.as_str()) == Some(&source.text.as_str()) {
            continue;
        }
        if let Some(replaced) = embedded.remove(name.as_str()).filter(|_| name == COMPONENTS) {
            embedded.insert(EMBEDDED_COMPONENTS, replaced);
        }
        let is_markdown = address::of_page(name).is_some();
        scanned
            .push((name.as_str(), Scanned::new(&source.text, Some(registry.files.add(source)), is_markdown)));
    }
    scanned.extend(embedded.into_iter().map(|(name, text)| (name, Scanned::new(text, None, false))));
    scanned
}

impl Templates {
    /// Compiles every template, leaving out bad tags. Gives `None` if Tera still refuses them.
    pub fn compile(
        sources: &Sources,
        subjects: &'static [Subject],
        library: &Arc<Library>,
        faults: &mut Faults,
    ) -> Option<Templates> {
        let dialect = sources.settings.numbers.dialect();
        let resources = Arc::new(Resources {
            bibliographies: sources.bibliographies.clone(),
            registry: Arc::default(),
            library: library.clone(),
            subjects,
            dialect,
            typesetter: Typesetter {
                macros: sources.settings.macros.clone(),
                decimal: sources.settings.numbers.style.decimal,
            },
        });
        let (scanned, mut outlines) = (scan_all(sources, &resources.registry), Outlines::default());
        for (name, template) in &scanned {
            outlines.add(name, template.outline());
        }
        let (mut texts, mut maps, mut variables) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (name, template) in &scanned {
            let compiled = if template.is_embedded() && PLAIN_LAYOUTS.contains(name) {
                template.as_plain_tera()
            } else {
                template.compile(Unit::Template(name), &outlines, &resources, faults)
            };
            texts.push((*name, compiled.text));
            maps.insert(name.to_string(), compiled.map);
            if sources.templates.contains_key(*name) {
                variables.extend(compiled.variables);
            }
        }
        let mut templates = Templates { resources, tera: engine(), outlines, maps, variables };
        match templates.tera.add_raw_templates(texts) {
            Ok(()) => Some(templates),
            Err(error) => {
                let (refusal, span) = errors::explain(&error, &templates.maps, None);
                faults.push(refusal.at(templates.registry().files.place(span, "")).or_in("templates"));
                None
            }
        }
    }

    pub fn registry(&self) -> &Arc<Registry> {
        &self.resources.registry
    }

    pub fn library(&self) -> &Library {
        &self.resources.library
    }

    pub fn typesetter(&self) -> &Typesetter {
        &self.resources.typesetter
    }

    pub fn dialect(&self) -> Dialect {
        self.resources.dialect
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.outlines.templates.keys().filter(|name| *name != EMBEDDED_COMPONENTS)
    }

    /// Weaves Markdown. If it cannot be run to its end, the result is the text between its tags.
    pub fn weave(&self, text: &str, span: Span, scope: &Scope, faults: &mut Faults) -> Woven {
        self.weave_replacing(text, &[], span, scope, faults)
    }

    /// Weaves Markdown with some ranges of its text replaced, in order, by texts that hold no tags.
    pub fn weave_replacing(
        &self,
        text: &str,
        replacements: &[(Range<usize>, String)],
        span: Span,
        scope: &Scope,
        faults: &mut Faults,
    ) -> Woven {
        let ranges = Vec::from_iter(replacements.iter().map(|replacement| replacement.0.clone()));
        let masked = (!ranges.is_empty()).then(|| masked(text, &ranges));
        let scanned =
            Scanned::new(masked.as_deref().unwrap_or(text), Some(span), true).replacing(replacements);
        let compiled =
            scanned.compile(Unit::Page(&scanned.outline()), &self.outlines, &self.resources, faults);
        let Compiled { text, map, has_tags, variables } = compiled;
        if !has_tags {
            return Woven { text, is_partial: false, requests: Vec::new() };
        }
        let page = Page { start: span, map: &map, variables };
        let woven = self.run(Some(page), scope, faults, |context, output| {
            self.tera.render_str_to(&text, context, true, output)
        });
        if woven.is_partial { Woven { text: scanned.without_tags(), ..woven } } else { woven }
    }

    pub fn lay_out(&self, layout: &str, scope: &Scope, faults: &mut Faults) -> Woven {
        self.run(None, scope, faults, |context, output| self.tera.render_to(layout, context, output))
    }

    fn run(
        &self,
        page: Option<Page>,
        scope: &Scope,
        faults: &mut Faults,
        render: impl FnOnce(&Context, &mut Bounded) -> TeraResult<()>,
    ) -> Woven {
        let (start, map, mut variables) = match page {
            Some(page) => (Some(page.start), Some(page.map), page.variables),
            None => (None, None, self.variables.clone()),
        };
        let (mut context, mut output) = (Context::new(), Bounded(Vec::with_capacity(USUAL_BYTES)));
        // The plain layouts have no hook to look up a global name, so `site` goes in Tera's context.
        if let Some(site) = scope.globals.get("site") {
            context.insert_value("site", site);
        }
        for (name, value) in &scope.locals.0 {
            context.insert_value(name.to_string(), value.clone());
            variables.push(name.to_string());
        }
        let rendering = Rendering::new(self.resources.clone(), scope.globals.clone(), variables, start);
        let result = rendering.during(|| render(&context, &mut output));
        if let Err(error) = &result {
            let (refusal, span) = if rendering.is_exhausted() {
                (errors::too_much_work(), None)
            } else {
                errors::explain(error, &self.maps, map)
            };
            rendering.position.set(span.or(rendering.position.get()));
            rendering.report(refusal);
        }
        faults.append(&mut rendering.faults.borrow_mut());
        let text = simdutf8::basic::from_utf8(&output.0).unwrap_or_default().to_owned();
        Woven { text, is_partial: result.is_err(), requests: rendering.requests.take() }
    }
}

/// A text that is rendered without being one of the templates.
struct Page<'a> {
    start: Span,
    map: &'a SourceMap,
    variables: Vec<String>,
}
