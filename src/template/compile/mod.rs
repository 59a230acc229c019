//! Rewrites a template for Tera: private delimiters, a mark of position on each text, and our hooks in each
//! tag.
//!
//! A bad tag is reported and left out, so that the rest can run and show its faults too.

mod components;
mod expression;
mod literals;
pub mod outline;
mod parser;
pub mod scan;
mod statements;
mod tokens;

use std::collections::BTreeSet;
use std::ops::Range;

use outline::{Outline, Outlines};
use parser::Parser;
use scan::Piece;
use tokens::Token;

use super::Resources;
use crate::diagnostic::{Faults, Refusal, unknown};
use crate::marks::position::{SourceMap, Span, mark};
use crate::regions;
use crate::text::reserved::{FAILED, GUARD, PRINT, STATEMENT};

const MAX_TOKENS: usize = 1000;

/// Something wrong with a part of a template.
pub struct Problem {
    range: Range<usize>,
    message: String,
}

impl Problem {
    fn new(range: &Range<usize>, message: impl Into<String>) -> Problem {
        Problem { range: range.clone(), message: message.into() }
    }
}

/// What is being compiled.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    /// A page comes with the outline of the components that it defines for itself.
    Page(&'a Outline),
    Template(&'a str),
}

/// A template's text, cut into pieces.
pub struct Scanned<'a> {
    source: &'a str,
    /// An embedded template has no span, so its faults are reported at the page that uses it.
    span: Option<Span>,
    is_markdown: bool,
    pieces: Vec<Piece>,
    problems: Vec<Problem>,
}

pub struct Compiled {
    pub text: String,
    /// This leads from the compiled text back to the source, to place Tera's errors.
    pub map: SourceMap,
    pub has_tags: bool,
    /// The template sets these variables.
    pub variables: Vec<String>,
}

/// A block that has not been closed yet.
struct Open {
    /// The closing tag is kept as its author writes it and as Tera is to read it. A bad block may have no
    /// code.
    closer: String,
    closing_code: Option<String>,
    tag: Range<usize>,
    /// Where the block starts in the output, if all of it is to be left out.
    dropped_from: Option<usize>,
    has_else: bool,
    /// The block is wrapped in our `place` filter, which must close with it.
    is_placed: bool,
}

pub struct Compiler<'a> {
    source: &'a str,
    span: Option<Span>,
    is_markdown: bool,
    unit: Unit<'a>,
    outlines: &'a Outlines,
    resources: &'a Resources,
    text: String,
    map: SourceMap,
    problems: Vec<Problem>,
    variables: Vec<String>,
    open: Vec<Open>,
    parent: Option<String>,
    defined: BTreeSet<String>,
}

fn failed_code() -> String {
    format!("\"{FAILED}\"")
}

impl<'a> Scanned<'a> {
    pub fn new(source: &'a str, span: Option<Span>, is_markdown: bool) -> Scanned<'a> {
        let (pieces, problems) = scan::scan(source, is_markdown);
        Scanned { source, span, is_markdown, pieces, problems }
    }

    /// The replacements are in order, and each is within one piece of text.
    pub fn replacing(mut self, replacements: &[(Range<usize>, String)]) -> Scanned<'a> {
        let mut pending = replacements.iter().peekable();
        for piece in std::mem::take(&mut self.pieces) {
            let Piece::Text(mut rest) = piece else {
                self.pieces.push(piece);
                continue;
            };
            while let Some((range, text)) = pending.next_if(|next| next.0.end <= rest.end) {
                self.pieces.extend([
                    Piece::Text(rest.start..range.start.max(rest.start)),
                    Piece::Replaced(range.clone(), text.clone()),
                ]);
                rest.start = range.end.max(rest.start);
            }
            self.pieces.push(Piece::Text(rest));
        }
        self
    }

    pub fn outline(&self) -> Outline {
        Outline::of(self.source, &self.pieces)
    }

    /// Whether an offset is in plain text, and not in a tag, a comment or indented code.
    pub fn is_text_at(&self, offset: usize) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Text(range) if range.contains(&offset)))
    }

    /// The text between the tags, for a page that Tera cannot run to its end.
    pub fn without_tags(&self) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(range) => {
                    write_text(&self.source[range.clone()], self.span, range.start, &mut text)
                }
                Piece::Code(range) => write_code(self.source, self.span, range, &mut text),
                Piece::FromRoot(path) => text.extend(["/", &self.source[path.clone()]]),
                Piece::Replaced(range, new) => {
                    write_text(new, self.span.map(|span| span.pinned(range)), 0, &mut text)
                }
                Piece::Print(..) => text.push_str(FAILED),
                Piece::Statement(..) => {}
            }
        }
        text
    }

    /// Gives the template with only its delimiters changed, so that it runs without hooks.
    pub fn as_plain_tera(&self) -> Compiled {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Print(_, inside) => text.extend([PRINT[0], &self.source[inside.clone()], PRINT[1]]),
                Piece::Statement(_, inside) => {
                    text.extend([STATEMENT[0], &self.source[inside.clone()], STATEMENT[1]])
                }
                Piece::Replaced(_, new) => text += new,
                Piece::Text(range) | Piece::Code(range) | Piece::FromRoot(range) => {
                    text += &self.source[range.clone()]
                }
            }
        }
        Compiled { text, map: SourceMap::default(), has_tags: true, variables: Vec::new() }
    }

    pub fn is_embedded(&self) -> bool {
        self.span.is_none()
    }

    pub fn compile(
        &self,
        unit: Unit,
        outlines: &Outlines,
        resources: &Resources,
        faults: &mut Faults,
    ) -> Compiled {
        let mut compiler = Compiler {
            source: self.source,
            span: self.span,
            is_markdown: self.is_markdown,
            unit,
            outlines,
            resources,
            text: String::with_capacity(self.source.len() + 32),
            map: SourceMap::default(),
            problems: Vec::new(),
            variables: Vec::new(),
            open: Vec::new(),
            parent: None,
            defined: BTreeSet::new(),
        };
        for piece in &self.pieces {
            compiler.piece(piece);
        }
        compiler.close_unclosed(0);
        for Problem { range, message } in self.problems.iter().chain(&compiler.problems) {
            let place = resources.registry.files.place(self.span.map(|span| span.pinned(range)), "");
            faults.push(Refusal::template(message).at(place));
        }
        let has_tags =
            self.pieces.iter().any(|piece| matches!(piece, Piece::Print(..) | Piece::Statement(..)));
        Compiled { text: compiler.text, map: compiler.map, has_tags, variables: compiler.variables }
    }
}

/// Writes a text with its mark after the leading spaces, so that the mark does not disturb indentation.
fn write_text(text: &str, span: Option<Span>, start: usize, out: &mut String) {
    let (spaces, words) = text.split_at(text.len() - text.trim_start().len());
    out.push_str(spaces);
    if !words.is_empty() {
        mark(span.map(|span| span.advanced(start + spaces.len())), out);
    }
    out.push_str(words);
}

/// Writes indented code behind a guard, which tells it from prose that a block has left indented.
fn write_code(source: &str, span: Option<Span>, range: &Range<usize>, out: &mut String) {
    out.push(GUARD);
    write_text(&source[range.clone()], span, range.start, out);
}

impl<'a> Compiler<'a> {
    fn piece(&mut self, piece: &Piece) {
        match piece {
            Piece::Text(range) => {
                self.track(range);
                write_text(&self.source[range.clone()], self.span, range.start, &mut self.text);
            }
            Piece::Code(range) => write_code(self.source, self.span, range, &mut self.text),
            Piece::FromRoot(path) => self.text.extend(["/", &self.source[path.clone()]]),
            Piece::Replaced(range, new) => {
                self.track(range);
                write_text(new, self.span.map(|span| span.pinned(range)), 0, &mut self.text);
            }
            Piece::Print(tag, inside) => {
                match self.tokens(tag, inside).and_then(|tokens| self.print(&tokens, tag)) {
                    Ok(code) => self.write_tag(PRINT, &code, tag),
                    Err(problem) => {
                        self.problems.push(problem);
                        self.text.push_str(FAILED);
                    }
                }
            }
            Piece::Statement(tag, inside) => match self.tokens(tag, inside) {
                Ok(tokens) => self.statement(&tokens, tag),
                Err(problem) => self.unreadable_statement(problem, tag, inside),
            },
        }
    }

    /// Reports a statement that cannot be read. Its first words may still open a block or name a variable,
    /// which later tags need.
    fn unreadable_statement(&mut self, problem: Problem, tag: &Range<usize>, inside: &Range<usize>) {
        let reported = self.problems.len();
        let words =
            self.source[inside.clone()].find(|c: char| !c.is_ascii_alphanumeric() && !" _=<".contains(c));
        if let Ok(tokens) = self.tokens(tag, &(inside.start..inside.start + words.unwrap_or(0))) {
            self.statement(&tokens, tag);
        }
        self.problems.truncate(reported);
        self.problems.push(problem);
    }

    fn tokens(&self, tag: &Range<usize>, inside: &Range<usize>) -> Result<Vec<Token<'a>>, Problem> {
        let tokens = tokens::tokenize(self.source, inside.clone())?;
        match tokens.len() {
            0 => Err(Problem::new(tag, "this tag is empty")),
            1..=MAX_TOKENS => Ok(tokens),
            _ => Err(Problem::new(tag, format!("this tag is too long; the limit is {MAX_TOKENS} tokens"))),
        }
    }

    fn print(&mut self, tokens: &[Token], tag: &Range<usize>) -> Result<String, Problem> {
        let mut parser = Parser::new(self, tokens, tag);
        let code = parser.expression()?;
        parser.finish()?;
        let placed = self.placing(tag).map(|filter| format!(" | {filter}")).unwrap_or_default();
        Ok(format!("{code} | emit({}){placed}", self.at(tag)))
    }

    /// The filter that keeps a block inside the list item or the quote in which its tag stands.
    fn placing(&self, tag: &Range<usize>) -> Option<String> {
        let margin = regions::margin_before(self.source, tag.start).filter(|_| self.is_markdown)?;
        margin.ends_with([' ', '\t', '>']).then(|| format!("place(margin=\"{margin}\")"))
    }

    fn track(&mut self, range: &Range<usize>) {
        if let Some(span) = self.span {
            self.map.push(self.text.len(), span.pinned(range));
        }
    }

    fn write_tag(&mut self, [open, close]: [&str; 2], code: &str, tag: &Range<usize>) {
        self.track(tag);
        self.text.extend([open, " ", code, " ", close]);
    }

    fn write_statement(&mut self, code: &str, tag: &Range<usize>) {
        self.write_tag(STATEMENT, code, tag);
    }

    fn write_mark(&mut self, tag: &Range<usize>) {
        mark(self.span.map(|span| span.pinned(tag)), &mut self.text);
    }

    /// The argument that tells a hook where it was called.
    fn at(&self, range: &Range<usize>) -> String {
        self.span.map_or_else(|| "_at=none".into(), |span| format!("_at=\"{}\"", span.pinned(range)))
    }

    fn is_in_loop(&self) -> bool {
        self.open.iter().any(|open| open.closer == "endfor" && !open.has_else)
    }

    /// Gives Tera's name for a component. A page's own is named differently, so that it wins over the site's.
    fn component_named(&self, name: &str, range: &Range<usize>) -> Result<String, Problem> {
        let own = if let Unit::Page(outline) = self.unit { Some(&outline.components) } else { None };
        if own.is_some_and(|own| own.contains(name)) {
            Ok(format!("_page.{name}"))
        } else if self.outlines.owners.contains_key(name) {
            Ok(name.into())
        } else {
            let known = self.outlines.owners.keys().chain(own.into_iter().flatten());
            Err(Problem::new(range, unknown("component", name, known)))
        }
    }

    /// Gives Tera's name for a definition. An overridden one gets a name that nothing calls.
    fn define_component(&mut self, name: &str, range: &Range<usize>) -> String {
        let is_first = self.defined.insert(name.into());
        let rival = match (self.unit, self.outlines.owners.get(name)) {
            (Unit::Page(_), _) if is_first => return format!("_page.{name}"),
            (Unit::Template(own), Some(owner)) if owner != own => format!("in `{owner}`"),
            (Unit::Template(_), _) if is_first => return name.into(),
            _ => "above".into(),
        };
        // A site's own component takes the place of an embedded one.
        if self.span.is_some() {
            self.problems
                .push(Problem::new(range, format!("the component `{name}` is already defined {rival}")));
        }
        format!("_unused.f{}_{}.{name}", self.span.map_or(0, |span| span.file + 1), range.start)
    }
}
