//! A formula as plain text.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::facts::phrase::{Notation, Phrase};
use crate::formula::layout::{self, Layout, Node};
use crate::formula::numerals::PrintedNumber;
use crate::formula::numerals::with_brackets;
use crate::formula::tokens::{Token, spell};
use crate::formula::{self, line};
use crate::marks::insert::{Insert, Inserts};

/// The number that a token of a formula stands for.
pub fn printed_number(token: &str, inserts: &Inserts) -> Option<PrintedNumber> {
    let insert = inserts.sole(token)?;
    let digits = if let Insert::Typed(literal) = &*insert { Some(literal.shown()) } else { None };
    Some(PrintedNumber { is_negative: insert.is_negative(), is_fraction: insert.is_fraction(), digits })
}

fn latex(tokens: &[Token], inserts: &Inserts) -> String {
    spell(&with_brackets(tokens, &|token| printed_number(token, inserts)))
}

/// A formula's letters, digits and signs in order, for an id or an equation's tag.
/// Published ids rest on it, so it must not change.
pub fn spelt(tokens: &[Token], inserts: &Inserts) -> String {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"_\{?(?<index>\d+)\}?|\\(?:(?<command>[a-zA-Z]+) ?|(?<sign>.))|[{}]").unwrap()
    });
    let latex = latex(tokens, inserts);
    let text = PARTS.replace_all(&latex, |found: &Captures| {
        if let Some(index) = found.name("index") {
            return line::subscript(index.as_str());
        }
        match found.name("command").or(found.name("sign")).map(|command| command.as_str()) {
            None | Some("frac" | "left" | "right" | "text" | "mathbb" | "mathrm" | "operatorname") => {
                String::new()
            }
            Some("sqrt") => "√".into(),
            Some(_) => formula::symbol(&found[0]),
        }
    });
    html_escape::decode_html_entities(&text).into_owned()
}

/// Whether a node cannot be evaluated once it is on one line.
fn needs_two_dimensions(node: &Node) -> bool {
    use Layout::{Scripts, Stack, Struck, Table};
    matches!(node.layout, Scripts { is_stacked: true, .. } | Table { .. } | Struck | Stack)
}

/// The formula for a title or an alt text. The numbers that need no origin in a formula need none here.
pub fn on_one_line(tokens: &[Token], mathml: &str, inserts: &Inserts) -> String {
    // This matches a lone name that is set equal to a number, and any formula that holds prose.
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A\s*\\?[a-zA-Z]+(?:_\{?\w+\}?)?(?:\([^()]*\))?\s*(?:=|\\approx)[^a-zA-Z]*\z|\\text")
            .unwrap()
    });
    let (latex, tree) = (latex(tokens, inserts), layout::parse(mathml));
    let is_equation = latex.contains('=') && latex.contains(|c: char| ('3'..='9').contains(&c));
    let has_letters = tokens.iter().any(|token| token.starts_with(char::is_alphabetic));
    let is_symbolic =
        (has_letters && !VALUE.is_match(&latex)) || tree.descendants().any(needs_two_dimensions);
    line::plain(&tree, &|digits| {
        if is_symbolic || (!is_equation && ["0", "1", "2"].contains(&digits)) {
            inserts.of_phrase(Phrase::label(Notation::Formula, digits))
        } else {
            digits.into()
        }
    })
}
