//! LaTeX as tokens: a command with its backslash, one character, one space, or a placeholder.

use std::sync::LazyLock;

use regex::Regex;

use crate::diagnostic::{Code, Refusal};
use crate::text::reserved::PLACEHOLDER_PATTERN;

pub type Token = String;

pub fn bad(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::Latex, format!("bad LaTeX: {message}"))
}

/// Cuts LaTeX into tokens, each with where it starts, and drops its comments.
pub fn with_places(latex: &str) -> impl Iterator<Item = (usize, Token)> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"(?s)%[^\n]*\s*|\\[a-zA-Z]+\s*|\\.|[ \t\n]+|{PLACEHOLDER_PATTERN}|.")).unwrap()
    });
    TOKEN.find_iter(latex).filter_map(|found| {
        let token = match found.as_str().as_bytes() {
            [b'%', ..] => return None,
            [b'\\', b' ' | b'\t' | b'\n'] => "\\ ",
            [b'\\', ..] => found.as_str().trim_end(),
            [b' ' | b'\t' | b'\n', ..] => " ",
            _ => found.as_str(),
        };
        Some((found.start(), token.into()))
    })
}

pub fn tokenize(latex: &str) -> Vec<Token> {
    with_places(latex).map(|(_, token)| token).collect()
}

pub fn is_named_command(token: &str) -> bool {
    token.strip_prefix('\\').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

pub fn is_digit(token: &str) -> bool {
    matches!(token.as_bytes(), [b'0'..=b'9'])
}

/// Writes tokens as LaTeX again.
pub fn spell(tokens: &[Token]) -> String {
    let mut latex = String::new();
    for (index, token) in tokens.iter().enumerate() {
        latex += token;
        let letter_follows = tokens.get(index + 1).is_none_or(|next| next.starts_with(char::is_alphabetic));
        if is_named_command(token) && letter_follows {
            latex.push(' ');
        }
    }
    latex
}

pub fn trimmed(mut tokens: &[Token]) -> &[Token] {
    while let [first, rest @ ..] = tokens
        && first == " "
    {
        tokens = rest;
    }
    while let [rest @ .., last] = tokens
        && last == " "
    {
        tokens = rest;
    }
    tokens
}

/// How far a token goes into a group, an environment or a pair of delimiters, or out of one.
pub fn depth_change(token: &str) -> isize {
    match token {
        "{" | "\\begin" | "\\left" => 1,
        "}" | "\\end" | "\\right" => -1,
        _ => 0,
    }
}

/// Cuts at a sign where no group or environment holds it.
pub fn split<'t>(tokens: &'t [Token], sign: &str) -> Vec<&'t [Token]> {
    let mut depth = 0;
    let is_cut = |token: &Token| {
        depth += depth_change(token);
        depth == 0 && token == sign
    };
    tokens.split(is_cut).collect()
}

/// Tokens that are read from the front, and can be put back there.
pub struct Stream {
    reversed: Vec<Token>,
}

impl Stream {
    pub fn new(tokens: &[Token]) -> Stream {
        Stream { reversed: tokens.iter().rev().cloned().collect() }
    }

    pub fn put_back(&mut self, tokens: Vec<Token>) {
        self.reversed.extend(tokens.into_iter().rev());
    }

    pub fn take(&mut self) -> Option<Token> {
        self.reversed.pop()
    }

    pub fn rest(&mut self) -> Vec<Token> {
        self.reversed.drain(..).rev().collect()
    }

    pub fn sees(&self, token: &str) -> bool {
        self.reversed.last().is_some_and(|next| next == token)
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.reversed.pop_if(|next| next == token).is_some()
    }

    /// The tokens before a closer that no group holds. It takes the closer too.
    pub fn until(&mut self, closer: &str) -> Result<Vec<Token>, Refusal> {
        let (mut inside, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.take() {
            if depth == 0 && token == closer {
                return Ok(inside);
            }
            depth += i32::from(token == "{") - i32::from(token == "}");
            inside.push(token);
        }
        Err(bad(format!("a `{closer}` is missing")))
    }

    /// Takes the next argument of the command `of`: a group without its braces, or one token.
    pub fn argument(&mut self, of: &str) -> Result<Vec<Token>, Refusal> {
        while self.eat(" ") {}
        match self.take() {
            Some(open) if open == "{" => self.until("}"),
            Some(token) if token != "}" => Ok(vec![token]),
            _ => Err(bad(format!("`{of}` lacks an argument"))),
        }
    }

    /// Takes an argument that is a name.
    pub fn word(&mut self, of: &str) -> Result<String, Refusal> {
        Ok(self.argument(of)?.concat().trim().into())
    }

    pub fn optional(&mut self) -> Result<Option<Vec<Token>>, Refusal> {
        self.eat("[").then(|| self.until("]")).transpose()
    }

    /// Takes the body that follows `\begin{name}`, and its `\end{name}`.
    pub fn environment(&mut self, name: &str) -> Result<Vec<Token>, Refusal> {
        let (mut body, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.take() {
            if depth == 0 && token == "\\end" {
                let closed = self.word("\\end")?;
                return if closed == name {
                    Ok(body)
                } else {
                    Err(bad(format!("`\\begin{{{name}}}` ends with `\\end{{{closed}}}`")))
                };
            }
            depth += i32::from(token == "\\begin") - i32::from(token == "\\end");
            body.push(token);
        }
        Err(bad(format!("`\\end{{{name}}}` is missing")))
    }
}
