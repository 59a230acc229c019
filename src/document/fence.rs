//! A line of colons, which opens or closes a block.

use super::attributes::Attributes;
use crate::marks::counted::Counted;

pub struct Fence {
    /// A closing fence has `None`.
    pub attributes: Option<Attributes>,
    /// Where its attributes end in the line, and other text may follow.
    pub length: usize,
    pub is_malformed: bool,
}

impl Fence {
    /// Reads a fence from a line that starts with its colons.
    pub fn read(line: &str) -> Fence {
        let rest = line.trim_start_matches(':').trim_start();
        let start = line.len() - rest.len();
        if let Some((attributes, length)) = Attributes::starting(rest) {
            return Fence { attributes: Some(attributes), length: start + length, is_malformed: false };
        }
        let word = rest.split([' ', '\t']).next().unwrap_or_default();
        let name = word.trim_matches(|c: char| !c.is_alphanumeric());
        let attributes = Attributes { classes: vec![name.into()], ..Attributes::default() };
        let is_malformed = word.trim_end_matches(':') != name;
        Fence {
            attributes: (!name.is_empty()).then_some(attributes),
            length: start + word.len(),
            is_malformed,
        }
    }
}

impl Attributes {
    /// The kind of numbered block that these attributes ask for, if any.
    pub fn counted(&self) -> Option<Counted> {
        let by_class =
            self.classes.iter().filter_map(|class| Counted::of_class(class)).find(|kind| !kind.is_float());
        by_class.or_else(|| Counted::of_id(self.id.as_ref()?)).filter(|kind| *kind != Counted::Equation)
    }
}
