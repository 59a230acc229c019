//! A fault as the terminal shows it, with its line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Fault, Place};

/// How much of a long line is shown on each side of a fault, in bytes.
const CONTEXT: usize = 70;
/// Past this many bytes, the start of a line is cut off before the renderer sees it.
const LONG_LINE: usize = 4000;

/// Adds the line of a place, with the place marked.
fn with_line<'a>(group: Group<'a>, place: &'a Place, label: Option<&'a str>) -> Group<'a> {
    let (text, Range { start, end }) = (&place.source.text, place.range.clone());
    let (line, line_start) = place.source.line_at(start);
    let from =
        if start - line_start < LONG_LINE { line_start } else { text.floor_char_boundary(start - CONTEXT) };
    let limit = text.ceil_char_boundary(end.min(start + 2 * CONTEXT) + CONTEXT);
    let to = text[start..limit].find('\n').map_or(limit, |length| start + length);
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let mark = kind.span(start - from..end.min(to) - from).label(label);
    let (snippet, file) =
        (Snippet::source(&text[from..to]).line_start(line).annotation(mark), place.source.name.as_str());
    if from == line_start {
        return group.element(snippet.path(file));
    }
    group.element(Origin::path(file).line(line).char_column(place.column())).element(snippet)
}

impl Fault {
    pub fn render(&self) -> String {
        let level = if self.is_warning() { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(self.message.as_str()));
        if let Some(place) = &self.place {
            group = with_line(group, place, None);
        } else if !self.file.is_empty() {
            group = group.element(Origin::path(self.file.as_str()));
        }
        for premise in &self.premises {
            group = with_line(group, premise, Some("given this"));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(&**hint));
        }
        Renderer::plain().term_width(2 * CONTEXT).render(&[group])
    }
}
