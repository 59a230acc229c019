//! Formulas: LaTeX to MathML, and MathML to a tree of its layout.
//!
//! The page shows the MathML. Plain text, figures' labels and the checker all read the tree.

pub mod breaks;
mod converter;
mod edits;
pub mod layout;
pub mod line;
pub mod macros;
pub mod numbering;
pub mod numerals;
mod polish;
mod rewrite;
pub mod tokens;
pub mod trace;
pub mod unknown;
mod width;

use std::sync::Arc;

pub use converter::with_tags;
use layout::Node;
use macros::Macros;
use numbering::Line;
use numerals::NumberAt;
use tokens::{Token, depth_change, trimmed};

use crate::diagnostic::{Code, Refusal};
use crate::text::reserved;

const MAX_BYTES: usize = 20_000;
const MAX_DEPTH: isize = 64;

/// A formula's tokens, with no macro or definition left.
pub fn read(written: &str, macros: &mut Macros) -> Result<Vec<Token>, Refusal> {
    let too_large = || {
        let limits = format!("the limits are {MAX_BYTES} bytes and {MAX_DEPTH} levels of groups");
        Refusal::new(Code::Latex, format!("this formula is too large; {limits}"))
    };
    if written.len() > MAX_BYTES {
        return Err(too_large());
    }
    // Tera has escaped the texts that it printed, and a word processor may have left spaces that do not break.
    let latex = html_escape::decode_html_entities(&reserved::unquoted(written)).replace('\u{a0}', " ");
    let (tokens, mut depth) = (macros.expand(&tokens::tokenize(&latex))?, 0);
    for token in &tokens {
        depth += depth_change(token);
        if depth > MAX_DEPTH {
            return Err(too_large());
        }
    }
    Ok(trimmed(&tokens).to_vec())
}

/// `decimal` is the site's decimal sign.
pub fn mathml(
    lines: &mut [Line],
    is_display: bool,
    decimal: char,
    number_at: NumberAt,
) -> Result<String, Refusal> {
    for line in lines.iter_mut() {
        line.tokens = numerals::joined(&numerals::with_brackets(&line.tokens, number_at), decimal);
    }
    converter::convert(&numbering::latex(lines)?, is_display).map(polish::polished)
}

/// What a command such as `\le` shows. It is empty for one that needs arguments or is unknown.
pub fn symbol(command: &str) -> String {
    let mathml = converter::convert(command, false).unwrap_or_default();
    layout::parse(&mathml).leaves().map(|leaf| leaf.text.as_str()).collect()
}

/// Sets the formulas that stand outside a page's prose, with the site's macros and decimal sign.
#[derive(Clone)]
pub struct Typesetter {
    pub macros: Arc<Macros>,
    pub decimal: char,
}

impl Default for Typesetter {
    fn default() -> Typesetter {
        Typesetter { macros: Arc::default(), decimal: ',' }
    }
}

impl Typesetter {
    pub fn mathml(&self, latex: &str, number_at: NumberAt) -> Result<String, Refusal> {
        let tokens = read(latex, &mut Macros::inside(&self.macros))?;
        mathml(&mut [Line { tokens, ..Line::default() }], false, self.decimal, number_at)
    }

    pub fn layout(&self, latex: &str, number_at: NumberAt) -> Result<Node, Refusal> {
        Ok(layout::parse(&self.mathml(latex, number_at)?))
    }

    /// Writes what is between two `$` as plain text. A formula that cannot be set stays as it was typed.
    pub fn plain_text(&self, text: &str) -> String {
        let mut plain = String::new();
        for (index, piece) in text.split('$').enumerate() {
            if index % 2 == 1
                && let Ok(formula) = self.layout(piece, &|_| None)
            {
                plain += &line::plain(&formula, &str::to_owned);
            } else {
                plain += piece;
            }
        }
        plain
    }
}
