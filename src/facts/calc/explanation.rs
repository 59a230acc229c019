//! An expression as a reader can follow it: in Spanish, with its values, and with what each of them is.

use std::sync::Arc;

use super::lexer::{Lexer, TokenSource};
use crate::facts::printed::Printed;
use crate::facts::{Fact, Origin};
use crate::maths::number::exact::{Operator, whole};
use crate::maths::syntax::function::Function;
use crate::maths::syntax::token::Kind;
use crate::spanish::digits::Style;

/// So many operands are described, and so many characters of a value are shown.
const MAX_DESCRIBED: usize = 10;
const MAX_SHOWN: usize = 60;

const SPANISH: [(&str, &str); 23] = [
    ("==", "="),
    ("!=", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("-", "−"),
    ("*", "×"),
    ("**", "^"),
    ("/", "÷"),
    ("%", "mod"),
    (",", ";"),
    ("and", "y"),
    ("or", "o"),
    ("not", "no se cumple"),
    ("floor", "parte entera de "),
    ("ceil", "techo de "),
    ("abs", "valor absoluto de "),
    ("sqrt", "√"),
    ("root", "raíz"),
    ("is_prime", "es primo "),
    ("gcd", "mcd"),
    ("lcm", "mcm"),
    ("sin", "sen"),
    ("arcsin", "arcsen"),
];

fn shown(fact: &Arc<Fact>, style: &Style) -> String {
    let text = Printed::exactly(fact.clone()).text(style, "").unwrap_or_default();
    match text.char_indices().nth(MAX_SHOWN) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

fn description(fact: &Fact) -> String {
    match &*fact.origin {
        Origin::Calc { .. } => "Resultado de otra cuenta".into(),
        Origin::Given { source, .. } => format!("Dato de {source}"),
        _ => fact.meaning.clone(),
    }
}

/// Whether it is a part of a whole, and nothing more.
fn is_share(lexer: &Lexer) -> bool {
    let [part, all] = lexer.facts.as_slice() else { return false };
    let is_quotient = lexer.tokens.len() == 3 && lexer.tokens[1].kind == Kind::Operator(Operator::Divide);
    is_quotient
        && part.value.is_integer()
        && all.value.is_integer()
        && (whole(0)..=all.value.clone()).contains(&part.value)
}

pub fn of(expression: &str, lexer: &Lexer, is_condition: bool, style: &Style) -> String {
    let (mut text, mut described) = (String::new(), Vec::new());
    let flag_at = |at: usize| match lexer.sources.get(&at) {
        Some(TokenSource::Fact(fact)) if fact.is_flag => Some(fact.is_true()),
        _ => None,
    };
    for (at, token) in lexer.tokens.iter().enumerate() {
        let written = &expression[token.range.clone()];
        let said = match lexer.sources.get(&at) {
            Some(TokenSource::Fact(fact)) if fact.is_flag => {
                format!("«{}»: {}", description(fact), shown(fact, style))
            }
            // The values of a condition are often equal, and would not tell its operands apart.
            Some(TokenSource::Fact(fact)) if is_condition && lexer.facts.len() <= MAX_DESCRIBED => {
                format!("«{}» ({})", description(fact), shown(fact, style))
            }
            Some(TokenSource::Fact(fact)) => {
                let entry = format!("{} es «{}»", shown(fact, style), description(fact));
                if !described.contains(&entry) && described.len() < MAX_DESCRIBED {
                    described.push(entry);
                }
                shown(fact, style)
            }
            Some(TokenSource::Typed(value)) => shown(&Fact::chosen(value.clone()), style),
            Some(TokenSource::Other(name)) => name.clone(),
            // The flag's own «no» says it.
            None if token.kind == Kind::Function(Function::Not) && flag_at(at + 1) == Some(false) => continue,
            None if is_share(lexer) => "de".into(),
            None => SPANISH.iter().find(|pair| pair.0 == written).map_or(written, |pair| pair.1).into(),
        };
        let is_operand = lexer.sources.contains_key(&at);
        let needs_brackets =
            is_operand && lexer.tokens.len() > 1 && !said.starts_with('«') && said.contains(['−', '/']);
        if (token.spaced || is_share(lexer)) && !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
        text += &if needs_brackets { format!("({said})") } else { said };
    }
    if described.is_empty() { text } else { format!("{text}, donde {}", described.join("; ")) }
}
