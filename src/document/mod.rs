//! Woven Markdown to a typed document, with its numbering resolved.

mod attributes;
mod blocks;
mod citations;
mod code;
mod conditions;
mod divs;
mod events;
mod fence;
mod floats;
mod formula_text;
mod formulas;
mod hidden;
mod ids;
mod inline;
mod left_out;
mod lift;
mod lists;
mod notes;
pub mod plain;
mod prepare;
pub mod references;
mod sections;
mod steps;
mod strays;
pub mod tree;

use std::ops::Range;
use std::sync::Arc;

use attributes::Attributes;
use events::Problem;
use lift::{Found, Lifted};
use references::References;
use rustc_hash::{FxHashMap, FxHashSet};
use tree::{Document, Heading, Inline};

use crate::diagnostic::{Code, Fault, Faults, Refusal, Severity};
use crate::formula::macros::Macros;
use crate::marks::Registry;
use crate::marks::position::{self, SourceMap, Span};
use crate::source::bibliography::Citable;
use crate::source::included::Included;
use crate::spanish::digits::Style;
use crate::spanish::quotes::Quotes;
use crate::text::reserved::GUARD;

/// The most passes that remove indentation, which each nested block of a template may add.
const MAX_DEDENTS: usize = 8;

/// What is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Page,
    /// A page that takes its title from its first heading.
    UntitledPage,
    /// Somebody else's Markdown, which no template has woven.
    Foreign,
    /// A title or a description.
    Line,
}

/// What a document draws on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub style: &'a Style,
    pub macros: &'a Arc<Macros>,
    pub citable: &'a Citable,
    /// The files that its code blocks include.
    pub included: &'a [Included],
    /// The page's file, and the scenes in it.
    pub scenes: Option<(Span, &'a [DrawnScene])>,
    /// The profiles that the build was asked for.
    pub profiles: &'a [String],
    /// Whether a link to a `.qmd` or `.Rmd` file leads to a page.
    pub has_quarto_pages: bool,
    pub numbers_sections: bool,
}

/// The bytes of a scene in its source, and the placeholder of its drawing.
pub type DrawnScene = (Range<usize>, String);

impl<'a> Context<'a> {
    /// The context of a text that cites and includes nothing.
    pub fn new(registry: &'a Registry, style: &'a Style, macros: &'a Arc<Macros>) -> Context<'a> {
        Context {
            registry,
            style,
            macros,
            citable: Citable::none(),
            included: &[],
            scenes: None,
            numbers_sections: false,
            profiles: &[],
            has_quarto_pages: false,
        }
    }
}

/// Turns the events of one text into a tree. Most files beside this one read one family of elements.
struct Reader<'a> {
    /// The text before any part was left out of it.
    woven: &'a str,
    original: &'a str,
    /// `original` with the lifted ranges masked. This is what Markdown has read.
    text: &'a str,
    lifted: &'a [Lifted],
    map: &'a SourceMap,
    registry: &'a Registry,
    style: &'a Style,
    context: Context<'a>,
    text_kind: TextKind,
    problems: Vec<Problem>,
    minor_problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// Faults and warnings that have their place already, which may be in another file.
    faults: Faults,
    quotes: Quotes,
    /// The last character of the paragraph so far.
    previous: Option<char>,
    is_in_link: bool,
    open_divs: usize,
    title: Option<Heading>,
    list_items: u64,
    equations: usize,
    /// This map and `used_attributes` are keyed by the offset where the lifted range starts.
    formulas: FxHashMap<usize, Inline>,
    used_attributes: FxHashSet<usize>,
    ids: ids::Ids,
    sections: sections::Sections,
    numbering: floats::Numbering,
    notes: notes::Notes<'a>,
    citations: citations::Citations<'a>,
    references: References,
}

impl<'a> Reader<'a> {
    fn refuse(&mut self, code: Code, range: &Range<usize>, message: impl Into<String>) {
        self.problems.push((range.clone(), Refusal::new(code, message)));
    }

    /// Warns of something that a sound site may have.
    fn notice(&mut self, range: &Range<usize>, refusal: Refusal) {
        let found = located_faults(vec![(range.clone(), refusal)], self.original, self.map, self.registry);
        self.faults.extend(found.map(Fault::into_notice));
    }

    fn warn(&mut self, range: &Range<usize>, message: impl Into<String>) {
        self.warnings.push((range.clone(), Refusal::new(Code::Markup, message)));
    }

    /// Takes an id that the author chose. False if something else has it.
    fn claim(&mut self, id: &str, range: &Range<usize>) -> bool {
        let is_free = self.ids.claim(id);
        if !is_free {
            self.minor_problems
                .push((range.clone(), Refusal::new(Code::Markup, format!("the id `{id}` is used twice"))));
        }
        is_free
    }

    /// The span of something that is made from a range of the text, not copied from it.
    fn span_of(&self, range: &Range<usize>) -> Option<Span> {
        self.map.span_of(range)
    }

    /// The lifted items that start in a range.
    fn lifted_in(&self, range: &Range<usize>) -> &'a [Lifted] {
        let index = |offset: usize| self.lifted.partition_point(|lifted| lifted.range.start < offset);
        &self.lifted[index(range.start)..index(range.end)]
    }

    fn take_attributes(&mut self, lifted: Option<&'a Lifted>) -> Option<&'a Attributes> {
        let Lifted { range, found: Found::Attributes(attributes) } = lifted? else { return None };
        self.used_attributes.insert(range.start);
        Some(attributes)
    }

    fn attributes_after(&mut self, range: &Range<usize>) -> Option<&'a Attributes> {
        self.take_attributes(self.lifted_in(&(range.end..range.end + 1)).first())
    }

    /// Takes the last attributes in a range, if they end their line.
    fn attributes_ending(&mut self, range: &Range<usize>) -> Option<&'a Attributes> {
        let ends_line = |last: &&Lifted| {
            self.text[last.range.end..]
                .trim_start_matches([' ', '#'])
                .chars()
                .next()
                .is_none_or(|c| c == '\n')
        };
        self.take_attributes(self.lifted_in(range).last().filter(ends_line))
    }

    fn lone_formula(&self, latex: &str) -> Option<Inline> {
        let mut faults = Faults::new();
        let line = parse_line(&format!("${}$", latex.trim()), self.context, &mut faults);
        line.into_iter().find(|inline| matches!(inline, Inline::Formula(_)) && faults.is_empty())
    }

    fn warn_of_what_is_left_out(&mut self) {
        for Lifted { range, found } in self.lifted {
            match found {
                _ if self.used_attributes.contains(&range.start) => {}
                Found::Attributes(attributes) if attributes.is_conditional() => {
                    self.warn(range, strays::PUBLISHED)
                }
                Found::Attributes(_) => self.warn(
                    range,
                    "attributes mean nothing here, and are left out; for braces in a text, write `\\{`",
                ),
                Found::TextCommand => {
                    let message = "this LaTeX command is left out, since it is in no formula; \
                                   Markdown has *this* and **this**";
                    self.warn(range, message)
                }
                _ => {}
            }
        }
    }
}

fn located_faults(
    problems: Vec<Problem>,
    text: &str,
    map: &SourceMap,
    registry: &Registry,
) -> impl Iterator<Item = Fault> {
    problems.into_iter().map(move |(range, refusal)| {
        let first_line = text[range.clone()].lines().next().unwrap_or_default();
        refusal.at(registry.files.place(map.span_at(range.start), first_line))
    })
}

/// The text with no marks, and with its lines as Markdown needs them.
fn prepared(woven: &str, is_woven: bool, context: Context, faults: &mut Faults) -> (String, SourceMap) {
    let ((mut text, mut map), registry) = (position::strip(woven), context.registry);
    // Somebody else's text is read whole, whoever each part is for.
    let profiles = is_woven.then_some(context.profiles);
    let spans = left_out::edits(&text, profiles);
    if !spans.is_empty() {
        (text, map) = map.edited(&text, &spans);
    }
    let fences = prepare::Fences::of(&text, is_woven, profiles);
    faults.extend(located_faults(fences.warnings, &text, &map, registry).map(Fault::into_warning));
    faults.extend(located_faults(fences.notices, &text, &map, registry).map(Fault::into_notice));
    if !fences.edits.is_empty() {
        (text, map) = map.edited(&text, &fences.edits);
    }
    for _ in (0..MAX_DEDENTS).take_while(|_| is_woven) {
        let edits = prepare::dedented(&text);
        if edits.is_empty() {
            break;
        }
        (text, map) = map.edited(&text, &edits);
    }
    (text, map)
}

pub fn parse(woven: &str, text_kind: TextKind, context: Context, faults: &mut Faults) -> Document {
    let (Context { registry, style, macros, citable, .. }, is_woven) =
        (context, text_kind != TextKind::Foreign);
    let (original, map) = prepared(woven, is_woven, context, faults);
    let lifted = lift::find(&original, &lift::code(&original, is_woven), citable);
    let (text, mut problems) = (lift::masked(&original, &lifted), Vec::new());
    let events = events::parse(&text, &original, &mut problems);
    let mut reader = Reader {
        woven,
        original: &original,
        text: &text,
        lifted: if events.is_empty() { &[] } else { &lifted },
        map: &map,
        registry,
        style,
        context,
        text_kind,
        problems,
        minor_problems: Vec::new(),
        warnings: Vec::new(),
        faults: Faults::new(),
        quotes: Quotes::default(),
        previous: None,
        is_in_link: false,
        open_divs: 0,
        title: None,
        list_items: 0,
        equations: 0,
        formulas: FxHashMap::default(),
        used_attributes: FxHashSet::default(),
        ids: ids::Ids::default(),
        sections: sections::Sections::default(),
        numbering: floats::Numbering::default(),
        notes: notes::Notes::default(),
        citations: citations::Citations::default(),
        references: References::default(),
    };
    let mut macros = Macros::inside(macros);
    let blocks = reader.page(&events, &mut macros);
    reader.warn_of_what_is_left_out();
    faults.extend(reader.faults);
    faults.extend(located_faults(reader.problems, &original, &map, registry));
    faults.extend(
        located_faults(reader.minor_problems, &original, &map, registry)
            .map(|fault| Fault { severity: Severity::FaultUnlessLenient, ..fault }),
    );
    faults.extend(located_faults(reader.warnings, &original, &map, registry).map(Fault::into_warning));
    Document { title: reader.title, blocks, references: reader.references, macros }
}

/// Parses a single line, such as a title or a description.
pub fn parse_line(woven: &str, context: Context, faults: &mut Faults) -> Vec<Inline> {
    let document =
        parse(&format!("{GUARD}{}", woven.trim().replace('\n', " ")), TextKind::Line, context, faults);
    document.references.resolve_alone(context.registry, faults);
    match document.blocks.into_iter().next() {
        Some(tree::Block::Paragraph(line)) => line,
        _ => Vec::new(),
    }
}
