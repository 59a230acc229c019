//! Writes a parsed page out again, as HTML or XHTML, letting the caller change each element.

use html_escape::{encode_double_quoted_attribute, encode_text};
use scraper::{ElementRef, Node};

use crate::text::html::is_void;

/// Deeper elements are reduced to their text.
pub const MAX_DEPTH: usize = 300;

pub type Attributes = Vec<(String, String)>;

pub enum Change {
    Keep,
    /// Drops the element's tags and keeps its children.
    Unwrap,
    /// Puts these tags in place of the element's own.
    Rename(String, String),
    /// Puts this markup around the element.
    Enclose(String, &'static str),
    /// Replaces the element with this markup, which may be empty.
    Replace(String),
}

pub struct Serializer<'a> {
    pub is_xml: bool,
    pub change: &'a mut dyn FnMut(&str, &mut Attributes) -> Change,
}

pub fn value_of<'a>(attributes: &'a mut Attributes, name: &str) -> Option<&'a mut String> {
    attributes.iter_mut().find(|attribute| attribute.0 == name).map(|attribute| &mut attribute.1)
}

impl Serializer<'_> {
    pub fn element(&mut self, element: ElementRef) -> String {
        let mut out = String::new();
        self.write(element, 0, &mut out);
        out
    }

    fn children(&mut self, element: ElementRef, depth: usize, out: &mut String) {
        let is_raw = !self.is_xml && matches!(element.value().name(), "script" | "style");
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) if is_raw => out.push_str(text),
                (Node::Text(text), _) => out.push_str(&encode_text(&**text)),
                (_, Some(inner)) if depth < MAX_DEPTH => self.write(inner, depth + 1, out),
                (_, Some(inner)) => out.extend(inner.text().map(encode_text)),
                _ => {}
            }
        }
    }

    fn write(&mut self, element: ElementRef, depth: usize, out: &mut String) {
        let name = element.value().name();
        let mut attributes: Attributes =
            element.value().attrs().map(|(name, value)| (name.into(), value.into())).collect();
        let change = if element.attr("data-online").is_some() {
            Change::Replace(String::new())
        } else {
            (self.change)(name, &mut attributes)
        };
        let closing = match change {
            Change::Replace(markup) => return out.push_str(&markup),
            Change::Unwrap => return self.children(element, depth, out),
            Change::Rename(opening, closing) => {
                out.push_str(&opening);
                self.children(element, depth, out);
                return out.push_str(&closing);
            }
            Change::Enclose(opening, closing) => {
                out.push_str(&opening);
                closing
            }
            Change::Keep => "",
        };
        if self.is_xml {
            attributes.retain(|(name, _)| {
                !name.starts_with("xmlns")
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
            });
            // Declare the namespace of a formula or a picture inside HTML, and of HTML inside a formula.
            let (space, parent) = (&element.value().name.ns, element.parent().and_then(ElementRef::wrap));
            if matches!(name, "svg" | "math") || parent.is_some_and(|parent| parent.value().name.ns != *space)
            {
                attributes.push(("xmlns".into(), space.to_string()));
            }
        }
        out.extend(["<", name]);
        for (name, value) in &attributes {
            out.extend([" ", name, "=\"", &encode_double_quoted_attribute(value), "\""]);
        }
        if is_void(name) {
            return out.push_str(if self.is_xml { "/>" } else { ">" });
        }
        out.push('>');
        self.children(element, depth, out);
        out.extend(["</", name, ">", closing]);
    }
}
