//! LaTeX to MathML: macros are expanded, numbers are told from lists, and the rest is put in the converter's terms.

mod converter;
pub mod macros;
pub mod numbering;
mod numerals;
pub mod plain;
mod rewrite;
pub mod tokens;

pub use converter::with_tags;
use macros::Macros;
use numbering::Line;
use tokens::{Token, depth_change, trimmed};

use crate::diagnostic::{Code, Refusal};
use crate::marks::insert::Inserts;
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

/// `decimal` is the site's sign.
pub fn mathml(
    lines: &mut [Line],
    is_display: bool,
    decimal: char,
    inserts: &Inserts,
) -> Result<String, Refusal> {
    for line in lines.iter_mut() {
        line.tokens = numerals::joined(&numerals::with_brackets(&line.tokens, inserts), decimal);
    }
    converter::convert(&numbering::latex(lines)?, is_display)
}
