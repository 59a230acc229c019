//! The inside of a tag, as a tree of tokens.

use std::ops::Range;

use super::Problem;

const MAX_DEPTH: usize = 16;
const SIGNS: [&str; 9] = ["...", "==", "!=", "<=", ">=", "//", "**", "</", "?."];

#[derive(Debug)]
pub enum Kind<'a> {
    Word,
    Number,
    /// A text's token includes its quotes.
    Text,
    Sign,
    /// A group holds the tokens between a pair of brackets.
    Group(Vec<Token<'a>>),
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    /// A group's text is its opening bracket.
    pub text: &'a str,
    pub range: Range<usize>,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }
}

fn closer(bracket: &str) -> &'static str {
    match bracket {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

pub fn tokenize(text: &str, range: Range<usize>) -> Result<Vec<Token<'_>>, Problem> {
    let mut open: Vec<(Token, Vec<Token>)> = Vec::new();
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = range.start;
    while let Some(first) = text[at..range.end].chars().next() {
        let rest = &text[at..range.end];
        let length_while = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        // After a dot comes a member's name, which may start with a digit, as in `hanoi.discs.64`.
        let is_member = tokens.last().is_some_and(|last| last.is(".") || last.is("?."));
        let (kind, length) = match first {
            _ if first.is_whitespace() => {
                at += first.len_utf8();
                continue;
            }
            '"' | '\'' | '`' => {
                let mut is_escaped = false;
                let length = rest[1..].find(|c| {
                    let closes = c == first && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes
                });
                (Kind::Text, length.map_or(rest.len(), |length| length + 2))
            }
            '0'..='9' if !is_member => (Kind::Number, length_while(|c| c.is_ascii_digit() || c == '.')),
            _ if first.is_alphanumeric() || first == '_' => {
                (Kind::Word, length_while(|c| c.is_alphanumeric() || c == '_'))
            }
            _ => (
                Kind::Sign,
                SIGNS
                    .iter()
                    .find(|sign| rest.starts_with(**sign))
                    .map_or(first.len_utf8(), |sign| sign.len()),
            ),
        };
        let token = Token { kind, text: &rest[..length], range: at..at + length };
        at += length;
        match token.text {
            "(" | "[" | "{" if open.len() == MAX_DEPTH => {
                return Err(Problem::new(
                    &token.range,
                    format!("brackets nest too deeply; the limit is {MAX_DEPTH}"),
                ));
            }
            "(" | "[" | "{" => open.push((token, std::mem::take(&mut tokens))),
            ")" | "]" | "}" => match open.pop().filter(|(opening, _)| closer(opening.text) == token.text) {
                Some((opening, outer)) => {
                    let inside = std::mem::replace(&mut tokens, outer);
                    tokens.push(Token {
                        kind: Kind::Group(inside),
                        text: opening.text,
                        range: opening.range.start..at,
                    });
                }
                None => {
                    return Err(Problem::new(&token.range, format!("`{}` closes no bracket", token.text)));
                }
            },
            "“" | "”" | "«" | "»" | "‘" | "’" => {
                return Err(Problem::new(&token.range, "inside a tag, quotes are straight: \"…\""));
            }
            _ => tokens.push(token),
        }
    }
    match open.pop() {
        Some((opening, _)) => {
            Err(Problem::new(&opening.range, format!("`{}` is never closed", opening.text)))
        }
        None => Ok(tokens),
    }
}
