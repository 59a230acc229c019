//! A line with no markup, for a title, an alt text or an id.

use html_escape::{decode_html_entities, encode_double_quoted_attribute as attribute};

use super::formula_text;
use super::references::counter;
use super::tree::{Formula, Inline, Label, Text};
use crate::facts::phrase::{Markup, Notation, Phrase};
use crate::marks::counted::Counted;
use crate::marks::insert::Inserts;
use crate::marks::position::{mark, unmarked};
use crate::spanish::capitalised;
use crate::spanish::digits::Style;
use crate::text::address;
use crate::text::reserved::{self, has_placeholder};

impl Label {
    /// Its number as a reference prints it: `2`, `2a` or nothing.
    pub fn numeral(self) -> String {
        self.number.map(|number| number.to_string()).unwrap_or_default() + &String::from_iter(self.letter)
    }

    pub fn phrase(self) -> Phrase {
        let noun = capitalised(self.kind.noun());
        // A solution shows no number, because its own count might differ from its exercise's.
        if self.kind == Counted::Solution || self.number.is_none() {
            noun.into()
        } else {
            counter(&format!("{noun} {}", self.numeral()))
        }
    }
}

fn write(line: &[Inline], inserts: &Inserts, spell: &dyn Fn(&Formula) -> String, out: &mut String) {
    for inline in line {
        match inline {
            Inline::Code(Text { text, span }) if !has_placeholder(text) => {
                mark(*span, out);
                out.push_str(&inserts.of_phrase(Phrase::label(Notation::Code, text)));
            }
            Inline::Text(Text { text, span }) | Inline::Code(Text { text, span }) => {
                mark(*span, out);
                out.push_str(&attribute(text));
            }
            Inline::Formula(formula) => {
                mark(formula.span, out);
                out.push_str(&attribute(&spell(formula)));
            }
            Inline::Emphasis(inner) | Inline::Strong(inner) | Inline::Struck(inner) => {
                write(inner, inserts, spell, out)
            }
            Inline::Link(link) | Inline::Image(link) => write(&link.content, inserts, spell, out),
            Inline::Anchor(label, _) => out.push_str(&inserts.of_phrase(label.phrase())),
            Inline::SoftBreak | Inline::HardBreak => out.push(' '),
            Inline::Html(_) | Inline::Task(_) | Inline::NoteCall { .. } => {}
        }
    }
}

/// Writes the line as escaped text that keeps its marks and placeholders.
pub fn escaped(line: &[Inline], inserts: &Inserts) -> String {
    let mut out = String::new();
    write(
        line,
        inserts,
        &|formula| formula_text::on_one_line(&formula.tokens, &formula.mathml, inserts),
        &mut out,
    );
    out
}

/// Gives the text of a line with no markup or placeholder. Most headings are such, and can skip the escaping
/// and unescaping.
fn bare_text(line: &[Inline]) -> Option<&str> {
    match line {
        [Inline::Text(Text { text, .. })] if reserved::find(text).is_none() => Some(text),
        _ => None,
    }
}

/// Gives the line's text with its placeholders, but neither escaped nor marked.
pub fn words(line: &[Inline], inserts: &Inserts) -> String {
    match bare_text(line) {
        Some(text) => text.into(),
        None => decode_html_entities(&unmarked(&escaped(line, inserts))).into_owned(),
    }
}

/// Makes the id of a heading that was given none.
pub fn slug(line: &[Inline], inserts: &Inserts, style: &Style) -> String {
    if let Some(text) = bare_text(line) {
        return address::slug(text);
    }
    let mut out = String::new();
    write(line, inserts, &|formula| formula_text::spelt(&formula.tokens, inserts), &mut out);
    address::slug(&resolved(&out, inserts, style))
}

/// Turns the result of `escaped` into the text that a reader sees.
pub fn resolved(escaped: &str, inserts: &Inserts, style: &Style) -> String {
    inserts.phrase(&decode_html_entities(&unmarked(escaped))).write(Markup::Plain, style)
}

pub fn as_read(line: &[Inline], inserts: &Inserts, style: &Style) -> String {
    resolved(&escaped(line, inserts), inserts, style)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIECES: &str = "a|Ñu|İ|ß|Σ|e\u{301}|7|²| |  |\t|\n|\u{a0}|-|_|*|$|\\|«|'|\"|<|>|<b>|&|;|#\
        |&amp;|&lt|&#65;|&#1;|&ntilde;|😀|\u{e0001}";

    #[test]
    fn bare_text_gives_the_words_and_the_slug_of_the_general_path() {
        let (inserts, style) = (Inserts::default(), Style::default());
        let special = [inserts.of_phrase(Phrase::label(Notation::Code, "x y")), reserved::quoted("a-*")];
        let pieces: Vec<&str> = PIECES.split('|').chain(special.iter().map(String::as_str)).collect();
        let (mut random, mut shortcuts) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..2000 {
            let text: String = (0..random.usize(..6)).map(|_| *random.choice(&pieces).unwrap()).collect();
            let span = Some(crate::marks::position::Span { file: 0, start: 12, end: None });
            let line = [Inline::Text(Text { text: text.clone(), span })];
            // Emphasis adds no words, and keeps a line from the shortcut.
            let general = [Inline::Emphasis(line.to_vec())];
            assert!(bare_text(&general).is_none());
            shortcuts += usize::from(bare_text(&line).is_some());
            assert_eq!(words(&line, &inserts), words(&general, &inserts), "{text:?}");
            assert_eq!(slug(&line, &inserts, &style), slug(&general, &inserts, &style), "{text:?}");
        }
        assert!((1000..2000).contains(&shortcuts), "{shortcuts}");
    }
}
