//! The changes to a text's lines that Markdown needs before it can read fenced blocks and indented bodies.

use std::ops::Range;

use super::events::{MAX_DEPTH, Problem};
use super::fence::Fence;
use super::lift::{self, Found, Lifted};
use crate::diagnostic::{Code, Refusal};
use crate::regions::indented::{self, Indented};
use crate::regions::{continuation, margin_before};
use crate::source::bibliography::Citable;
use crate::text::reserved::GUARD;

pub type Edits = Vec<(Range<usize>, String)>;

struct Open {
    line: Range<usize>,
    margin: String,
}

/// Sets each fence apart between empty lines, with its title as a heading, and drops the blocks for other
/// formats and profiles.
#[derive(Default)]
pub struct Fences {
    pub edits: Edits,
    pub warnings: Vec<Problem>,
    pub notices: Vec<Problem>,
    open: Vec<Open>,
    /// How many blocks were open before the one that is being dropped.
    dropping: Option<usize>,
}

impl Fences {
    pub fn of(text: &str, is_woven: bool, profiles: Option<&[String]>) -> Fences {
        let mut fences = Fences::default();
        if !crate::text::bytes::contains(text, ":::") {
            return fences;
        }
        for Lifted { range, found } in lift::find(text, &lift::code(text, is_woven), Citable::none()) {
            let Found::Fence(fence) = found else { continue };
            if fence.is_malformed && fences.dropping.is_none() {
                fences.warn(
                    &range,
                    "this fence is malformed; a block opens as `::: {.class #id}` and closes as `:::`",
                );
            }
            let margin = margin_before(text, range.start).unwrap_or_default();
            if let Some(attributes) = &fence.attributes {
                if let Some(key) = attributes.unread_condition() {
                    let message = format!(
                        "`{key}` is not read, and is taken as not set; use `when-profile` with `--profile`"
                    );
                    fences.notices.push((range.clone(), Refusal::new(Code::Markup, message)));
                }
                let is_meant_to_be = fence.is_malformed && text[range.clone()].contains("when-profile");
                if attributes.is_left_out(profiles) || is_meant_to_be {
                    fences.dropping.get_or_insert(fences.open.len());
                }
                fences.open(text, range, margin, &fence)
            } else {
                fences.close(text, range, margin, &fence)
            }
        }
        // What is meant for other readers is not published for want of a closing fence.
        if let Some(depth) = fences.dropping {
            fences.edits.push((fences.open[depth].line.start..text.len(), String::new()));
        }
        for open in std::mem::take(&mut fences.open) {
            fences.warn(&open.line, "this block is never closed with `:::`");
        }
        fences
    }

    fn warn(&mut self, range: &Range<usize>, message: &str) {
        self.warnings.push((range.clone(), Refusal::new(Code::Markup, message)));
    }

    fn open(&mut self, text: &str, line: Range<usize>, margin: &str, fence: &Fence) {
        let Some(attributes) = &fence.attributes else { return };
        let (inner, end) = (continuation(margin), line.start + fence.length);
        self.open.push(Open { line: line.clone(), margin: inner.clone() });
        if self.dropping.is_some() {
            return;
        }
        if self.open.len() == MAX_DEPTH {
            self.warn(
                &line,
                &format!("blocks nest too deeply here; past {MAX_DEPTH} levels they are not set apart"),
            );
        }
        let gap = format!("\n{inner}\n{inner}");
        if inner == margin {
            self.edits.push((line.start..line.start, format!("\n{inner}")));
        }
        let rest = text[end..line.end].trim_end_matches([':', ' ']);
        let after = match attributes.get("title").or(attributes.get("name")) {
            Some(title) => format!("{gap}# {title}{gap}"),
            None if !rest.is_empty() && !fence.is_malformed => format!("{gap}#"),
            None => gap.clone(),
        };
        let spaces = if after.ends_with('#') { 0 } else { rest.len() - rest.trim_start().len() };
        self.edits.push((end..end + spaces, after));
        self.edits.push((end + rest.len()..line.end, String::new()));
    }

    /// The closing fence takes the margin of the opening one, so that Markdown puts both in the same list
    /// item or quote.
    fn close(&mut self, text: &str, line: Range<usize>, margin: &str, fence: &Fence) {
        let Some(open) = self.open.pop() else {
            self.warn(&line, "this `:::` closes no block");
            return self.edits.push((line, String::new()));
        };
        if self.dropping.take_if(|depth| *depth == self.open.len()).is_some() {
            self.edits.push((open.line.start..line.end, String::new()));
        } else if self.dropping.is_none() {
            let (inner, rest) = (&open.margin, text[line.start + fence.length..line.end].trim());
            self.edits.push((
                line.start - margin.len()..line.end,
                format!("{inner}\n{inner}:::\n{inner}\n{inner}{rest}"),
            ));
        }
    }
}

/// Takes the indentation off the prose that a template's block has left looking like code.
pub fn dedented(text: &str) -> Edits {
    let mut edits = Edits::new();
    for Indented { range, container, depth } in indented::blocks(text) {
        if text[range.clone()].starts_with(GUARD) {
            continue;
        }
        let mut start = text[..range.start].trim_end_matches([' ', '\t']).len();
        for line in text[start..range.end].split_inclusive('\n') {
            let margin = indented::indentation(line);
            edits.push((
                start..start + margin.len(),
                " ".repeat(container + indented::columns(margin).saturating_sub(depth)),
            ));
            start += line.len();
        }
    }
    edits
}
