//! Code, in a block or in a line.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event};

use super::Reader;
use super::attributes::Attributes;
use super::events::{Events, children};
use super::strays::NOT_RUN;
use super::tree::{Block, CodeBlock, Drawing, Inline, Text};
use crate::diagnostic::{Code, Refusal};
use crate::regions::scenes::scene_name;
use crate::text::reserved::{self, FAILED};

impl<'a> Reader<'a> {
    pub(super) fn code_text(&mut self, text: &str, range: &Range<usize>) -> String {
        reserved::code_unescaped(self.as_written(text, range))
    }

    /// The lines of the file that a block names with `include`.
    fn included(&mut self, attributes: &Attributes, range: &Range<usize>) -> Option<String> {
        let path = attributes.get("include")?;
        let text = match self.context.included.iter().find(|file| file.path == path).map(|file| &file.text) {
            Some(Ok(text)) => text,
            found => {
                let why = found
                    .and_then(|text| text.as_ref().err())
                    .map_or("only a page's own text can name one", String::as_str);
                self.notice(range, Refusal::new(Code::File, format!("`{path}` is not included: {why}")));
                return None;
            }
        };
        let line =
            |names: [&str; 2]| names.iter().find_map(|name| attributes.get(name)?.parse::<usize>().ok());
        let (first, last) = (line(["start-line", "startLine"]).unwrap_or(1), line(["end-line", "endLine"]));
        Some(
            text.split_inclusive('\n')
                .take(last.unwrap_or(usize::MAX))
                .skip(first.saturating_sub(1))
                .collect(),
        )
    }

    /// The drawing of a block that is a scene, which was read before the template ran.
    pub(super) fn scene(&mut self, kind: &CodeBlockKind, range: &Range<usize>) -> Option<Block> {
        let (CodeBlockKind::Fenced(info), Some((file, scenes))) = (kind, self.context.scenes) else {
            return None;
        };
        scene_name(info)?;
        let span = self.span_of(range);
        // The fence itself may have been indented anew, so its middle tells better where it comes from.
        let inside = self.map.span_at(range.start + info.len()).filter(|inside| inside.file == file.file);
        let found = scenes
            .iter()
            .find(|scene| inside.is_some_and(|inside| scene.0.contains(&(inside.start as usize))));
        if found.is_none() {
            self.refuse(
                Code::Markup,
                range,
                "a scene is written in its page, and not in a template or a variable",
            );
        }
        let placeholder = Text { text: found.map_or(FAILED, |scene| &scene.1).into(), span };
        Some(match self.registry.inserts.sole(&placeholder.text).filter(|insert| insert.figure().is_some()) {
            Some(figure) => Block::Drawing(Drawing { placeholder, figure }),
            None => Block::Paragraph(vec![Inline::Text(placeholder)]),
        })
    }

    /// It is `None` for a block that is for other formats or profiles.
    pub(super) fn code_block(&mut self, element: &Events<'a>, kind: &CodeBlockKind) -> Option<CodeBlock> {
        let (range, mut text) = (&element[0].1, String::new());
        for (event, range) in children(element) {
            if let Event::Text(line) = event {
                text += &self.code_text(line, range);
            }
        }
        let info = if let CodeBlockKind::Fenced(info) = kind { info.trim() } else { "" };
        let mut language =
            info.trim_start_matches(['{', '.']).split([' ', ',', '}', '{']).next().unwrap_or_default();
        let attributes = info.find('{').and_then(|at| Attributes::starting(&info[at..])).map(|found| found.0);
        match &attributes {
            Some(attributes) if attributes.is_left_out(Some(self.context.profiles)) => return None,
            Some(attributes) => {
                if info.starts_with('{') {
                    language = attributes.classes.first().map_or("", String::as_str);
                }
                text = self.included(attributes, range).unwrap_or(text);
                if attributes.get("lst-cap").is_some() {
                    self.notice(
                        range,
                        Refusal::new(
                            Code::Markup,
                            "a listing is not numbered, and its `lst-cap` is left out",
                        ),
                    );
                }
            }
            None if info.strip_prefix('{').is_some_and(|chunk| chunk.starts_with(char::is_alphabetic)) => {
                self.warn(range, NOT_RUN)
            }
            None if info.contains("include=") => {
                self.notice(
                    range,
                    Refusal::new(
                        Code::Markup,
                        "nothing is included; write ```{.python include=\"archivo.py\"}",
                    ),
                );
            }
            None => {}
        }
        Some(CodeBlock { language: language.into(), code: Text { text, span: self.span_of(range) } })
    }
}
