//! The labels of a scene, for its picture and for the lines under it.

use super::problem::{Outcome, Problem};
use super::syntax::{Word, is_among};
use crate::facts::phrase::{Markup, Notation, Phrase};
use crate::figures::label::{self, MAX_LETTERS};
use crate::formula::Typesetter;
use crate::spanish::digits::Style;

/// Greek letters by their English names, which LaTeX has, and their Spanish ones.
const GREEK: [&str; 13] = [
    "alpha alfa",
    "beta",
    "gamma",
    "delta",
    "varepsilon epsilon",
    "theta",
    "lambda",
    "mu",
    "rho",
    "sigma",
    "varphi phi fi",
    "psi",
    "omega",
];

pub struct Words {
    pub phrase: Phrase,
    /// The same with its formulas in MathML.
    pub html: String,
}

pub struct Wording<'a> {
    pub typesetter: &'a Typesetter,
    pub style: &'a Style,
}

/// A name as a formula, if it is one letter with an index or primes: `A1`, `M_a`, `alfa`, `P'`.
fn latex_of(name: &str) -> Option<String> {
    let stem = name.trim_end_matches('\'');
    let (letter, index) = stem
        .split_once('_')
        .unwrap_or(stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()));
    let letter = match GREEK.iter().find(|names| is_among(letter, names)) {
        Some(names) => format!("\\{}", names.split(' ').next()?),
        None if letter.chars().count() == 1 => letter.into(),
        None => return None,
    };
    let index = if index.is_empty() { String::new() } else { format!("_{{{}}}", index.replace('_', ",")) };
    Some(format!("${letter}{}{index}$", &name[stem.len()..]))
}

impl Wording<'_> {
    pub fn label(&self, words: &Word) -> Outcome<Words> {
        if words.text.chars().count() > MAX_LETTERS {
            return Err(Problem::new(&words.span, format!("a label has at most {MAX_LETTERS} letters")));
        }
        let refuse = |refusal| Problem::of(&words.span, refusal);
        let phrase = label::set(&words.text.as_str().into(), self.typesetter, label::with_chosen_numbers)
            .map_err(refuse)?;
        let mut html = String::new();
        for (piece, is_formula) in label::pieces(&words.text) {
            if is_formula {
                let mathml = self.typesetter.mathml(&piece, &|_| None).map_err(refuse)?;
                html += &format!(r#"<span data-notation="{}">{mathml}</span>"#, Notation::Formula.key());
            } else {
                html += &label::with_chosen_numbers(&piece).write(Markup::Html, self.style);
            }
        }
        Ok(Words { phrase, html: format!("<span>{html}</span>") })
    }

    fn plain(&self, notation: Notation, text: &str) -> Words {
        let phrase = Phrase::label(notation, text);
        Words { html: phrase.write(Markup::Html, self.style), phrase }
    }

    pub fn name(&self, name: &str) -> Words {
        let set = latex_of(name).and_then(|text| self.label(&Word { text, span: 0..0 }).ok());
        set.unwrap_or_else(|| self.plain(Notation::Name, &name.replace('_', " ")))
    }

    pub fn code(&self, code: &str) -> Words {
        self.plain(Notation::Code, code)
    }
}
