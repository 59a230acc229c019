//! Somebody else's Markdown or LaTeX as HTML that leads back to it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::latex;
use super::parts::Piece;
use super::preamble::Preamble;
use crate::diagnostic::{Code, Faults};
use crate::document::{self, Context, TextKind};
use crate::formula::macros::Macros;
use crate::marks::Registry;
use crate::marks::edited::Traced;
use crate::marks::position::{Span, mark};
use crate::render::expand::expand;
use crate::render::prose::Prose;
use crate::spanish::digits::Style;
use crate::text::{address, reserved};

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
    /// The formulas whose LaTeX is not understood.
    pub unread_formulas: Faults,
}

/// Pandoc indents the body of an item `a.` as that of any list, and CommonMark would take it for code.
fn with_items_unindented(text: &str, start: Span) -> String {
    static ITEM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A ?\(?(?:[a-zA-Z#]|[ivx]+)[.)]\s").unwrap());
    let (mut marked, mut offset, mut is_in_item) = (String::new(), 0, false);
    mark(start, &mut marked);
    for line in text.split_inclusive('\n') {
        let body = line.strip_prefix("    ").or(line.strip_prefix('\t'));
        let kept = body.filter(|_| is_in_item).unwrap_or(line);
        if body.is_none() && !line.trim().is_empty() {
            is_in_item = ITEM.is_match(line);
        } else if kept.len() < line.len() {
            mark(start.advanced(offset + line.len() - kept.len()), &mut marked);
        }
        reserved::push_blanked(kept, |_| false, &mut marked);
        offset += line.len();
    }
    marked
}

/// Converts one part of a text. `macros` are those of the parts before, and gain its own.
/// It gives `None` for plain text, and for Markdown past our limits.
pub fn to_html(
    part: &[Piece],
    markup: Markup,
    preamble: &Preamble,
    macros: &mut Arc<Macros>,
) -> Option<Page> {
    let (registry, style, mut marked) = (Registry::default(), Style::default(), String::new());
    for piece in part {
        let start = registry.files.add(&piece.source).advanced(piece.range.start);
        match markup {
            Markup::Latex => latex::push_markdown(piece.text(), start, preamble, &mut marked),
            Markup::Markdown => marked += &with_items_unindented(piece.text(), start),
            Markup::Plain | Markup::Html => return None,
        }
    }
    // The faults of somebody else's markup are not ours to report.
    let faults = &mut Faults::new();
    let context = Context::new(&registry, &style, macros);
    let document = document::parse(&marked, TextKind::Foreign, context, faults);
    document.references.resolve_alone(&registry, faults);
    let prose = Prose { inserts: &registry.inserts, root: "", figure_folder: None };
    let traced = expand(&prose.html(&document.blocks), String::new(), &registry, &style, "", faults);
    *macros = Arc::new(document.macros);
    let is_past_limits = traced.html().is_empty() && !faults.is_empty();
    let unread_formulas = faults.drain(..).filter(|fault| fault.code == Code::Latex).collect();
    (!is_past_limits).then_some(Page { traced, registry, unread_formulas })
}
