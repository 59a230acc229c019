//! Spanish text in which every number keeps its origin.

use std::fmt::Write;
use std::sync::Arc;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::Fact;
use super::printed::Printed;
use crate::maths::number::exact;
use crate::spanish::capitalised;
use crate::spanish::digits::Style;
use crate::spanish::lists::{Conjunction, separator};

/// Stands for a value that has a fault. It reads as a symbol, so that no equation is judged without it.
pub const MISSING: char = '□';

/// Why some digits are a label and not a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    /// A generated figure, table, note or list number.
    Counter,
    Square,
    Code,
    Address,
    Source,
    Subscript,
    /// A typed 0, 1 or 2 in a formula.
    Formula,
    /// A name that holds digits, or the description of a fact.
    Name,
    /// A tick of an axis, or the number of a move or a column.
    Index,
    /// The date of a page.
    Date,
}

impl Notation {
    pub const ALL: [Notation; 10] = [
        Self::Counter,
        Self::Square,
        Self::Code,
        Self::Address,
        Self::Source,
        Self::Subscript,
        Self::Formula,
        Self::Name,
        Self::Index,
        Self::Date,
    ];

    pub fn key(self) -> &'static str {
        ["counter", "square", "code", "address", "source", "subscript", "formula", "name", "index", "date"]
            [self as usize]
    }
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    Number(Printed),
    Label(Notation, String),
    /// A date, which programs get as it was written and readers get in words.
    Date {
        written: String,
        words: String,
    },
    /// A span with a CSS class.
    Styled(String, Phrase),
}

/// The language that a phrase is written into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Html,
    Svg,
    MathMl,
}

#[derive(Clone, Debug, Default)]
pub struct Phrase(pub Vec<Part>);

/// The classes of the parts of a formula in a figure's label.
pub const VARIABLE: &str = "variable";
pub const RAISED: &str = "raised";
pub const LOWERED: &str = "lowered";
/// An exponent in prose. That of a label is not raised in HTML, where it must read as its alt text does.
pub const EXPONENT: &str = "exponent";
/// The arrow or the hat over the letter before, as a combining character.
pub const ACCENT: &str = "accent";

/// The fonts of figures have no combining accents, so an ordinary sign is moved over the letter.
fn accent_in_svg(accent: &str) -> &'static str {
    match accent {
        "\u{20d7}" => "<tspan dx=\"-8\" dy=\"-8\" font-size=\"9\">→</tspan><tspan dy=\"8\">\u{2009}</tspan>",
        _ => "<tspan dx=\"-6\" dy=\"-5\">^</tspan><tspan dy=\"5\">\u{2009}</tspan>",
    }
}

/// The markup around a variable, a superscript or a subscript.
/// In SVG a shift lasts until another character undoes it.
fn script_marks(class: &str, inner: &Phrase, markup: Markup) -> Option<[&'static str; 2]> {
    Some(match (class, markup, inner.0.len()) {
        (VARIABLE, Markup::Svg, _) => [r#"<tspan font-style="italic">"#, "</tspan>"],
        (RAISED, Markup::Svg, _) => {
            [r#"<tspan dy="-5" font-size="12.6">"#, "</tspan><tspan dy=\"5\">\u{2009}</tspan>"]
        }
        (LOWERED, Markup::Svg, _) => {
            [r#"<tspan dy="3" font-size="12.6">"#, "</tspan><tspan dy=\"-3\">\u{2009}</tspan>"]
        }
        (EXPONENT, Markup::Html, _) => ["<sup>", "</sup>"],
        (RAISED | EXPONENT, _, 1) => ["^", ""],
        (LOWERED, _, 1) => ["_", ""],
        (RAISED, ..) => ["^(", ")"],
        (LOWERED, ..) => ["_(", ")"],
        _ => return None,
    })
}

/// Joins texts, facts and phrases into a phrase.
macro_rules! phrase {
    ($($part:expr),* $(,)?) => {
        $crate::facts::phrase::Phrase([$($crate::facts::phrase::Phrase::from($part).0),*].concat())
    };
}
pub(crate) use phrase;

impl Phrase {
    pub fn label(notation: Notation, text: impl ToString) -> Phrase {
        Phrase(vec![Part::Label(notation, text.to_string())])
    }

    pub fn styled(self, class: impl Into<String>) -> Phrase {
        Phrase(vec![Part::Styled(class.into(), self)])
    }

    /// Joins phrases into a Spanish list: «a, b y c».
    pub fn list(items: impl IntoIterator<Item = Phrase>) -> Phrase {
        let items: Vec<Phrase> = items.into_iter().collect();
        let (length, mut parts) = (items.len(), Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            let before =
                separator(index, length, Conjunction::And, || item.write(Markup::Plain, &Style::default()));
            parts.extend(phrase![before, item].0);
        }
        Phrase(parts)
    }

    pub fn capitalised(mut self) -> Phrase {
        match self.0.first_mut() {
            Some(Part::Text(words)) => *words = capitalised(words),
            Some(Part::Styled(_, inner)) => *inner = inner.clone().capitalised(),
            _ => {}
        }
        self
    }

    /// Its text, with each number as `spell` writes it.
    pub fn spelt(&self, spell: &dyn Fn(&Printed) -> String) -> String {
        let part = |part: &Part| match part {
            Part::Text(text) | Part::Label(_, text) | Part::Date { written: text, .. } => text.clone(),
            Part::Number(printed) => spell(printed),
            Part::Styled(_, inner) => inner.spelt(spell),
        };
        self.0.iter().map(part).collect()
    }

    /// The text as a program needs it: in an address, a script or an argument.
    pub fn for_machine(&self) -> String {
        self.spelt(&Printed::for_machine)
    }

    pub fn numbers(&self) -> Vec<&Printed> {
        let mut numbers = Vec::new();
        for part in &self.0 {
            match part {
                Part::Number(printed) => numbers.push(printed),
                Part::Styled(_, inner) => numbers.extend(inner.numbers()),
                Part::Text(_) | Part::Label(..) | Part::Date { .. } => {}
            }
        }
        numbers
    }

    pub fn write(&self, markup: Markup, style: &Style) -> String {
        self.write_before(markup, style, "")
    }

    /// `following` is the text that comes after the phrase. `Plain` is not escaped.
    pub fn write_before(&self, markup: Markup, style: &Style, following: &str) -> String {
        let (number_tag, span_tag) = match markup {
            Markup::Plain | Markup::Html => ("data", "span"),
            Markup::Svg => ("tspan", "tspan"),
            Markup::MathMl => ("mn", "mtext"),
        };
        let mut out = String::new();
        for (index, part) in self.0.iter().enumerate() {
            let following = match self.0.get(index + 1) {
                Some(Part::Text(next)) => next,
                Some(_) => "",
                None => following,
            };
            let shown = match part {
                Part::Number(printed) => printed.text(style, following),
                _ => Ok(String::new()),
            };
            // A number that cannot be printed is reported when the page is expanded.
            let Ok(shown) = shown else {
                out.push(MISSING);
                continue;
            };
            let _ = match (part, markup) {
                (Part::Text(words) | Part::Label(_, words), Markup::Plain) => write!(out, "{words}"),
                (Part::Date { words, .. }, _) => {
                    write!(out, "{}", Phrase::label(Notation::Date, words).write(markup, style))
                }
                (Part::Number(_), Markup::Plain) => write!(out, "{shown}"),
                (Part::Text(words), Markup::MathMl) => {
                    write!(out, "<mtext>{}</mtext>", text(words).replace(' ', "\u{a0}"))
                }
                (Part::Text(words), _) => write!(out, "{}", text(words)),
                (Part::Label(notation, words), _) => {
                    write!(
                        out,
                        r#"<{span_tag} data-notation="{}">{}</{span_tag}>"#,
                        notation.key(),
                        text(words)
                    )
                }
                (Part::Number(printed), _) if printed.fact.is_flag => {
                    write!(
                        out,
                        r#"<{span_tag} data-flag="{}">{}</{span_tag}>"#,
                        attribute(&printed.fact.name),
                        shown
                    )
                }
                (Part::Number(printed), _) => {
                    let value = (markup == Markup::Html).then(|| ("value", exact::plain(&printed.value())));
                    let attributes = value.into_iter().chain(printed.attributes());
                    let attributes: String = attributes
                        .map(|(name, value)| format!(r#" {name}="{}""#, attribute(&value)))
                        .collect();
                    write!(out, "<{number_tag}{attributes}>{shown}</{number_tag}>")
                }
                (Part::Styled(class, inner), Markup::Svg) if class == ACCENT => {
                    write!(out, "{}", accent_in_svg(&inner.for_machine()))
                }
                (Part::Styled(class, inner), _)
                    if let Some([open, close]) = script_marks(class, inner, markup) =>
                {
                    write!(out, "{open}{}{close}", inner.write_before(markup, style, following))
                }
                (Part::Styled(class, inner), Markup::Html) => {
                    write!(
                        out,
                        r#"<span class="{}">{}</span>"#,
                        attribute(class),
                        inner.write_before(markup, style, following)
                    )
                }
                (Part::Styled(_, inner), _) => {
                    write!(out, "{}", inner.write_before(markup, style, following))
                }
            };
            if matches!(part, Part::Number(printed) if printed.needs_de(following))
                && markup != Markup::MathMl
            {
                out.push_str(" de");
            }
        }
        out
    }

    /// Writes the phrase as an attribute.
    /// That cannot hold markup, so its numbers' origins go in a second attribute beside it.
    pub fn attributes(&self, name: &str, style: &Style) -> Vec<(String, String)> {
        let mut attributes = vec![(name.to_owned(), self.write(Markup::Plain, style))];
        if self.0.iter().any(|part| !matches!(part, Part::Text(_))) {
            attributes.push((format!("data-origin-{name}"), self.write(Markup::Html, style)));
        }
        attributes
    }
}

impl From<&str> for Phrase {
    fn from(words: &str) -> Phrase {
        words.to_owned().into()
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Phrase {
        Phrase(vec![Part::Text(words)])
    }
}

impl From<Printed> for Phrase {
    fn from(printed: Printed) -> Phrase {
        Phrase(vec![Part::Number(printed)])
    }
}

impl From<Arc<Fact>> for Phrase {
    fn from(fact: Arc<Fact>) -> Phrase {
        Printed::from(fact).into()
    }
}
