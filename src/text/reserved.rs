//! The characters that a build keeps for itself. No other module defines one.
//!
//! Tera's values are a closed type and Markdown is plain text, so whatever else must cross them travels
//! inside the text:
//!
//! | What | Characters | Made by | Taken out by |
//! |---|---|---|---|
//! | A mark of position | `MARK_OPEN`, a span, `MARK_CLOSE` | `template`, `render` | `document`, `render::expand` |
//! | A placeholder for a number or a figure | one of plane 16, one of plane 15 | `marks::insert` | `render::expand` |
//! | A sign of a solver's text, hidden from Markdown | `quoted` | `template` | `render::expand`, formulas |
//! | One letter of a fact, while a filter cuts a text | `shadow` | `template` | `template`, at once |
//! | The sort of a template's value, at its start | `TEXT_SIGN`, `SWITCH_SIGN` | `template` | `template`, on printing |
//!
//! The invariants:
//!
//! 1. No source, setting or solver's output holds a reserved character, so each one in a text is ours.
//! 2. No filter, test, comparison or slice of an author's sees one: `template` hands them the
//!    text that it stands for.
//! 3. No published file holds one; `check` refuses a page in which one is left.

use std::borrow::Cow;

pub const MARK_OPEN: char = '\u{1}';
pub const MARK_CLOSE: char = '\u{2}';

/// Tera's delimiters, so that LaTeX's braces mean nothing to it.
pub const PRINT: [&str; 2] = ["\u{3}(", "\u{3})"];
pub const STATEMENT: [&str; 2] = ["\u{3}[", "\u{3}]"];
pub const COMMENT: [&str; 2] = ["\u{3}<", "\u{3}>"];

/// Marks a value as text when it is only a placeholder, and would otherwise be taken for that number.
pub const TEXT_SIGN: char = '\u{4}';
/// Marks a value as one of YAML's `yes`, `no`, `on` and `off`.
pub const SWITCH_SIGN: char = '\u{7}';

/// An invisible character. It starts a title, so that nothing there is taken for the start of a list, and
/// starts a block of code that an author indented on purpose. `document` also writes it over the attributes
/// that it has read.
pub const GUARD: char = '\u{5}';
/// `document` writes this over a formula, an address or a reference that it has read, to hide it
/// from Markdown.
pub const LIFTED: char = '\u{6}';
/// Starts a text that carries a numeral such as `3,14`, or a class, through the LaTeX converter.
pub const CARRIER: char = '\u{10fffd}';

/// `check` writes these over bytes of a finished page that are not to be read. The first counts as a symbol
/// in an equation, and the second ends the equation.
pub const SYMBOL_MASK: char = '\u{1}';
pub const BREAK_MASK: char = '\u{2}';

const PLACEHOLDER_HIGH: u32 = 0x10_0000;
const PLACEHOLDER_LOW: u32 = 0xf_0000;
const LOW_BITS: u32 = 15;
const SHADOWS: std::ops::Range<u32> = 0xf_8000..0xf_ff00;
/// An ASCII character is quoted by adding this to it.
const QUOTED: u32 = 0xf_ff00;
pub const PLACEHOLDER_BYTES: usize = 8;
/// A regular expression for one placeholder.
pub const PLACEHOLDER_PATTERN: &str = r"[\u{100000}-\u{10fff0}][\u{f0000}-\u{f7fff}]";
/// The first placeholder. It stands for a value whose fault has been reported, so that nothing
/// more is said of it.
pub const FAILED: &str = "\u{100000}\u{f0000}";

pub fn is_reserved(c: char) -> bool {
    c <= '\u{7}' || is_private(c)
}

pub fn is_private(c: char) -> bool {
    c >= '\u{f0000}'
}

pub fn find(text: &str) -> Option<usize> {
    let suspect = crate::text::bytes::find(text, |byte| (byte <= 7) | (byte >= 0xf3))?;
    text[suspect..].find(is_reserved).map(|at| suspect + at)
}

pub fn placeholder(number: usize) -> String {
    let number = number as u32;
    let codes = [PLACEHOLDER_HIGH + (number >> LOW_BITS), PLACEHOLDER_LOW + number % (1 << LOW_BITS)];
    codes.into_iter().filter_map(char::from_u32).collect()
}

/// Where the placeholders of a text are, with their numbers.
pub fn placeholders(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> {
    // In UTF-8, 0xF4 starts a character of plane 16 and nothing else.
    memchr::memchr_iter(0xf4, text.as_bytes()).filter_map(|at| {
        let mut codes = text[at..].chars().map(u32::from);
        let high = codes.next()? - PLACEHOLDER_HIGH;
        let low = codes.next()?.checked_sub(PLACEHOLDER_LOW).filter(|low| low >> LOW_BITS == 0)?;
        Some((at..at + PLACEHOLDER_BYTES, (high << LOW_BITS | low) as usize))
    })
}

pub fn has_placeholder(text: &str) -> bool {
    placeholders(text).next().is_some()
}

/// Gives the shadow character with this number, or `None` when they have run out.
pub fn shadow(number: usize) -> Option<char> {
    SHADOWS.clone().nth(number).and_then(char::from_u32)
}

pub fn shadow_number(c: char) -> Option<usize> {
    SHADOWS.contains(&c.into()).then(|| (u32::from(c) - SHADOWS.start) as usize)
}

fn quote(c: char) -> char {
    char::from_u32(QUOTED + u32::from(c)).unwrap_or(c)
}

fn unquote(c: char) -> char {
    u32::from(c).checked_sub(QUOTED).and_then(char::from_u32).filter(char::is_ascii).unwrap_or(c)
}

/// Hides the characters that Markdown would read as markup. HTML's special characters are left to be escaped,
/// so unquoting is safe anywhere.
pub fn quoted(text: &str) -> String {
    let indentation = text.len() - text.trim_start_matches(' ').len();
    let is_markup = |at: usize, c: char| at < indentation || "\\`*_[](){}#+-.!|~$:=@^\n\t".contains(c);
    text.char_indices().map(|(at, c)| if is_markup(at, c) { quote(c) } else { c }).collect()
}

/// Escapes HTML's signs in code with a quoted `&`. A layout prints that as any entity, and Markdown takes it back.
pub fn code_escaped(code: &str) -> String {
    html_escape::encode_quoted_attribute(code).replace('&', &quote('&').to_string())
}

pub fn code_unescaped(code: String) -> String {
    let mut parts = code.split(quote('&'));
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |unescaped, part| {
        let (entity, rest) = part.split_at(part.find(';').map_or(0, |end| end + 1));
        unescaped + &html_escape::decode_html_entities(&format!("&{entity}")) + rest
    })
}

/// Quotes the signs of a text that were quoted in another with the same signs.
pub fn quoted_like(text: &str, model: &str) -> String {
    let is_sign = |c: &char| c.is_ascii() && !c.is_ascii_alphabetic();
    let mut signs = model.chars().filter(|c| is_sign(&unquote(*c)));
    text.chars().map(|c| if is_sign(&c) { signs.next().unwrap_or(c) } else { c }).collect()
}

pub fn unquoted(text: &str) -> Cow<'_, str> {
    // In UTF-8, every quoted character starts with these bytes.
    match memchr::memmem::find(text.as_bytes(), &[0xf3, 0xbf]) {
        Some(_) => text.chars().map(unquote).collect(),
        None => text.into(),
    }
}

/// Writes a space for each byte of a character that is reserved or blanked, so that positions hold.
pub fn push_blanked(text: &str, is_blanked: impl Fn(char) -> bool, out: &mut String) {
    for c in text.chars() {
        if is_reserved(c) || is_blanked(c) {
            out.extend(std::iter::repeat_n(' ', c.len_utf8()));
        } else {
            out.push(c);
        }
    }
}
