//! A formula with commands that are not known, which a lenient page still shows.

use std::sync::LazyLock;

use regex::Regex;

use super::numbering::{self, Line};
use super::numerals::NumberAt;
use super::tokens::{self, Token};
use crate::diagnostic::Refusal;

/// A formula with more unknown commands than this stays a fault.
const MAX_UNKNOWN: usize = 12;
/// It stands for the backslash until the formula is set.
const STAND_IN: char = '⧵';

fn command_in(refusal: &Refusal) -> Option<&str> {
    let (_, name) = refusal.message.split_once("Unknown command \"")?;
    name.split('"').next().filter(|name| name.len() > 1 && name[1..].chars().all(char::is_alphabetic))
}

/// The MathML of a formula with each unknown command shown by its name. `refusal` is what `lines` drew.
pub fn marked(
    tokens: &[Token],
    lines: &[Line],
    refusal: &Refusal,
    is_display: bool,
    decimal: char,
    number_at: NumberAt,
) -> Option<String> {
    static NAMED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("<mtext>([^<]*){STAND_IN}")).unwrap());
    let (mut tokens, mut refusal) = (tokens.to_vec(), refusal.clone());
    for _ in 0..MAX_UNKNOWN {
        let command = command_in(&refusal)?;
        let named = tokens::tokenize(&format!("{{\\text{{{STAND_IN}{}}}}}", &command[1..]));
        tokens = tokens
            .into_iter()
            .flat_map(|token| if token == command { named.clone() } else { vec![token] })
            .collect();
        let mut mended = numbering::lines(&tokens).ok()?;
        mended.iter_mut().zip(lines).for_each(|(mended, line)| mended.is_numbered = line.is_numbered);
        match super::mathml(&mut mended, is_display, decimal, number_at) {
            Ok(mathml) => {
                return Some(
                    NAMED.replace_all(&mathml, r#"<mtext class="unknown">$1\"#).replace(STAND_IN, "\\"),
                );
            }
            Err(next) => refusal = next,
        }
    }
    None
}
