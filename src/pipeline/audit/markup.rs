//! Somebody else's Markdown or LaTeX as HTML that leads back to it.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::diagnostic::{Code, Faults, Source};
use crate::document::{self, Context, TextKind};
use crate::formula::macros::Macros;
use crate::marks::Registry;
use crate::marks::edited::Traced;
use crate::marks::position::{Span, mark};
use crate::render::expand::expand;
use crate::render::prose::Prose;
use crate::spanish::digits::Style;
use crate::text::{address, reserved};

/// LaTeX's environments that hold no prose.
pub const UNREAD: [&str; 7] =
    ["verbatim", "Verbatim", "lstlisting", "minted", "Highlighting", "tikzpicture", "comment"];

/// An environment whose name has one of these parts holds a formula. The others hold prose.
const MATHEMATICAL: [&str; 9] =
    ["align", "equation", "gather", "multline", "math", "matrix", "array", "cases", "split"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Markdown,
    Latex,
    Html,
}

impl Markup {
    /// `None` for an extension that is not a text's.
    pub fn of(path: &Path) -> Option<Markup> {
        let name = path.file_name()?.to_string_lossy();
        match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            "txt" => Some(Markup::Plain),
            "tex" => Some(Markup::Latex),
            "qmd" | "rmd" => Some(Markup::Markdown),
            _ if address::of_page(&name).is_some() => Some(Markup::Markdown),
            _ => address::is_markup(&name).then_some(Markup::Html),
        }
    }
}

pub struct Page {
    pub traced: Traced,
    pub registry: Registry,
    /// The number of formulas whose LaTeX is not understood.
    pub unread_formulas: usize,
}

/// Writes a space for each byte of a blanked character, so that positions hold.
fn push_blanked(text: &str, is_blanked: impl Fn(char) -> bool, out: &mut String) {
    for c in text.chars() {
        if reserved::is_reserved(c) || is_blanked(c) {
            out.extend(std::iter::repeat_n(' ', c.len_utf8()));
        } else {
            out.push(c);
        }
    }
}

/// Leaves the prose, the formulas and the macros, without the comments, indents and quotes that Markdown would misread.
fn latex_as_markdown(text: &str, start: Span) -> String {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A(?:[^%\\]|\\.)*").unwrap());
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\verb\*?(?:\|[^|]*\||\+[^+]*\+|![^!]*!)|\\texttt\{[^{}]*\}").unwrap());
    static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:begin|end)\{([\w*]+)\}").unwrap());
    let (mut marked, mut offset, mut unread) = (String::new(), 0, None::<String>);
    for line in text.split_inclusive('\n') {
        let (written, at) = (line.trim_start_matches([' ', '\t']), offset);
        offset += line.len();
        let code = CODE.find(written).map_or("", |code| code.as_str()).trim_end();
        let opened = UNREAD.iter().find(|name| code.contains(&format!("\\begin{{{name}}}")));
        if let Some(end) = unread.take().or(opened.map(|name| format!("\\end{{{name}}}"))) {
            unread = Some(end).filter(|end| !line.contains(end));
            marked.push('\n');
        } else if !written.starts_with('%') {
            mark(
                Some(start.advanced(at + line.len() - written.len())).filter(|_| !code.is_empty()),
                &mut marked,
            );
            let code = VERB.replace_all(code, |found: &regex::Captures| "x".repeat(found[0].len()));
            let code = BOUNDARY.replace_all(&code, |found: &regex::Captures| {
                let is_mathematical = MATHEMATICAL.iter().any(|part| found[1].contains(part));
                if is_mathematical { found[0].to_owned() } else { format!("{:<1$}", ";", found[0].len()) }
            });
            let code = code.replace(r"\,\%", "\u{a0}\\%");
            push_blanked(&code, |c| c == '`' || c == '~', &mut marked);
            marked.push('\n');
        }
    }
    marked
}

/// Converts one part of a text. `macros` are those of the parts before, and gain its own.
/// It gives `None` for plain text, and for Markdown past our limits.
pub fn to_html(
    source: &Arc<Source>,
    part: Range<usize>,
    markup: Markup,
    macros: &mut Arc<Macros>,
) -> Option<Page> {
    let (registry, style, mut marked) = (Registry::default(), Style::default(), String::new());
    let (start, text) = (registry.files.add(source).advanced(part.start), &source.text[part]);
    match markup {
        Markup::Latex => marked = latex_as_markdown(text, start),
        Markup::Markdown => {
            mark(start, &mut marked);
            push_blanked(text, |_| false, &mut marked);
        }
        Markup::Plain | Markup::Html => return None,
    }
    // The faults of somebody else's markup are not ours to report.
    let faults = &mut Faults::new();
    let context = Context { registry: &registry, style: &style, macros, citable: &Default::default() };
    let document = document::parse(&marked, TextKind::Foreign, context, faults);
    document.references.resolve_alone(&registry, faults);
    let prose = Prose { inserts: &registry.inserts, root: "", figure_folder: None };
    let traced = expand(&prose.html(&document.blocks), String::new(), &registry, &style, "", faults);
    *macros = Arc::new(document.macros);
    let unread_formulas = faults.iter().filter(|fault| fault.code == Code::Latex).count();
    (!traced.html().is_empty()).then_some(Page { traced, registry, unread_formulas })
}
