//! Gathers the tokenizer's pieces into tokens. The library's own emitters copy every text and
//! name; we only locate them.

use std::borrow::Cow;
use std::convert::Infallible;
use std::ops::Range;

use html5gum::{Emitter, Error, State, naive_next_state};

use super::{Attribute, Tag, Token, is_void};

/// The callback is a trait object, so that the whole tokenizer is not compiled again for each caller.
type Visit<'a, 'v> = &'v mut dyn FnMut(Token<'_, 'a>);

pub struct Visitor<'a, 'v> {
    html: &'a str,
    visit: Visit<'a, 'v>,
    /// How far the tokenizer has read.
    position: usize,
    /// The text since the last tag or comment.
    text: Range<usize>,
    tag_name: Range<usize>,
    is_end_tag: bool,
    tag: Tag<'a>,
    /// The name of the attribute that is being read, or an empty range if there is none.
    attribute_name: Range<usize>,
    value_range: Range<usize>,
    /// The attribute's value, with its character references decoded.
    value: Vec<u8>,
}

impl<'a, 'v> Visitor<'a, 'v> {
    pub fn new(html: &'a str, visit: Visit<'a, 'v>) -> Visitor<'a, 'v> {
        Visitor {
            html,
            visit,
            position: 0,
            text: 0..0,
            tag_name: 0..0,
            is_end_tag: false,
            tag: Tag::default(),
            attribute_name: 0..0,
            value_range: 0..0,
            value: Vec::new(),
        }
    }

    fn whole_characters(&self, range: &Range<usize>) -> Range<usize> {
        self.html.floor_char_boundary(range.start)..self.html.ceil_char_boundary(range.end.max(range.start))
    }

    /// Gives the name of a tag or an attribute in lowercase.
    fn name(&self, range: &Range<usize>) -> Cow<'a, str> {
        let written = &self.html[self.whole_characters(range)];
        let has_capitals = written.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_capitals { written.to_ascii_lowercase().into() } else { written.into() }
    }

    /// Visits the text before the tag, comment or declaration that has just been read.
    fn end_text(&mut self) {
        if !self.text.is_empty() {
            let text = self.whole_characters(&self.text);
            (self.visit)(Token::Text(text));
        }
        self.text = self.position..self.position;
    }

    /// Starts a tag. The tokenizer has already read the first letter of its name.
    fn start_tag(&mut self, is_end_tag: bool) {
        (self.tag_name, self.is_end_tag) = (self.position - 1..self.position, is_end_tag);
        self.tag.attributes.clear();
        self.tag.is_empty = false;
    }

    fn end_attribute(&mut self) {
        let name = std::mem::take(&mut self.attribute_name);
        if name.is_empty() {
            return;
        }
        let value_range = if self.value.is_empty() { name.end..name.end } else { self.value_range.clone() };
        let value_range = self.whole_characters(&value_range);
        let value = match &self.html[value_range.clone()] {
            written if written.as_bytes() == self.value => written.into(),
            _ => String::from_utf8_lossy(&self.value).into_owned().into(),
        };
        self.tag.attributes.push(Attribute { name: self.name(&name), value, value_range });
        self.value.clear();
    }
}

impl Emitter for Visitor<'_, '_> {
    type Token = Infallible;

    fn move_position(&mut self, offset: isize) {
        self.position = self.position.saturating_add_signed(offset);
    }

    fn emit_string(&mut self, _: &[u8]) {
        self.text.end = self.position;
    }

    fn init_start_tag(&mut self) {
        self.start_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.start_tag(true);
    }

    fn push_tag_name(&mut self, _: &[u8]) {
        self.tag_name.end = self.position;
    }

    fn init_attribute(&mut self) {
        self.end_attribute();
        self.attribute_name = self.position - 1..self.position;
    }

    fn push_attribute_name(&mut self, _: &[u8]) {
        self.attribute_name.end = self.position;
    }

    fn init_attribute_value(&mut self) {
        self.value_range.start = self.position;
    }

    fn push_attribute_value(&mut self, piece: &[u8]) {
        self.value.extend_from_slice(piece);
        self.value_range.end = self.position;
    }

    fn set_self_closing(&mut self) {
        self.tag.is_empty = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.end_attribute();
        self.end_text();
        let name = self.name(&self.tag_name);
        if self.is_end_tag {
            (self.visit)(Token::Close(&name, self.tag_name.start - "</".len()..self.position));
            return None;
        }
        self.tag.is_empty |= is_void(&name);
        (self.tag.name, self.tag.range) = (name, self.tag_name.start - "<".len()..self.position);
        (self.visit)(Token::Open(&self.tag));
        naive_next_state(self.tag.name.as_bytes())
    }

    /// The tokenizer asks this inside a script or the like, while `tag` still holds that element's start tag.
    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name(&self.tag_name) == self.tag.name
    }

    fn emit_current_comment(&mut self) {
        self.end_text();
    }

    fn emit_current_doctype(&mut self) {
        self.end_text();
    }

    fn emit_current_processing_instruction(&mut self) {
        self.end_text();
    }

    fn emit_eof(&mut self) {
        self.end_text();
    }

    /// Nothing here reports parse errors, and looking for them takes half the time.
    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn emit_error(&mut self, _: Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn init_doctype(&mut self) {}
    fn set_force_quirks(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
}

#[cfg(test)]
mod tests {
    use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
    use html5gum::{Span, Tokenizer};

    use crate::text::html::{Token, tokenize};

    /// Tags with their attributes, and the digits of each text.
    fn ours(html: &str) -> String {
        let mut read = String::new();
        tokenize(html, &mut |token| match token {
            Token::Open(tag) => {
                assert!(html[tag.range.clone()].starts_with('<') && html[tag.range.clone()].ends_with('>'));
                read += &format!("<{}", tag.name);
                for attribute in &tag.attributes {
                    read += &format!(" {}:{}", attribute.name, attribute.value);
                }
            }
            Token::Close(name, range) => {
                assert!(html[range].starts_with("</"));
                read += &format!("</{name}");
            }
            Token::Text(range) => read.extend(html[range].matches(char::is_numeric)),
        });
        read
    }

    fn the_librarys(html: &str) -> String {
        let (mut read, mut tag) = (String::new(), String::new());
        let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            match event {
                CallbackEvent::OpenStartTag { name } => tag = format!("<{}", text(name)),
                CallbackEvent::AttributeName { name } => tag += &format!(" {}:", text(name)),
                CallbackEvent::AttributeValue { value } => tag += &text(value),
                CallbackEvent::CloseStartTag { .. } => read += &tag,
                CallbackEvent::EndTag { name } => read += &format!("</{}", text(name)),
                CallbackEvent::String { value } => read.extend(text(value).matches(char::is_numeric)),
                _ => {}
            }
            None::<std::convert::Infallible>
        });
        emitter.naively_switch_states(true);
        let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
        read
    }

    #[test]
    fn any_markup_is_read_as_the_librarys_own_emitter_reads_it() {
        let pieces = "<|</|>|/>|<p|<B |</p>|<script>|</script|</SCRIPT>|<title>|</title>|\
            <style>|</style>|<!--|-->|<!doctype |\
            <![CDATA[|]]>|<?x |?>|=|\"|'| |\n|\r\n| id=| Alt=\"|&amp;|&amp|&|é|ñ|1|2|3|-|a";
        let (pieces, mut random) = (Vec::from_iter(pieces.split('|')), fastrand::Rng::with_seed(1));
        for _ in 0..5000 {
            let html: String =
                (0..random.usize(..16)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert_eq!(ours(&html), the_librarys(&html), "{html:?}");
        }
    }
}
