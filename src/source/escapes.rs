//! LaTeX that a pair of double quotes has turned into control characters: `"$\beta$"` holds a backspace.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::reserved;

/// What is wrong with a text whose escapes have been decoded.
pub enum BadEscape {
    /// The LaTeX command that was meant, such as `\beta`.
    Command(String),
    Control,
}

pub fn find(text: &str) -> Option<BadEscape> {
    // A line break or a tab is often meant, so those count only in a formula and before the rest of a
    // command's name.
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        let after_n = "u|e|eq|eg|ot|otin|abla|i|mid|leq|geq|ewline";
        let after_t = "au|heta|imes|ext[a-z]*|an|anh|g|o|op|ilde|riangle[a-z]*|frac|binom|ag";
        let always = r"[\x00\x07\x08\x0b\x0c\r\x1b\x{85}\x{2028}\x{2029}][a-zA-Z]+";
        Regex::new(&format!(r"(?<always>{always})|(?:\n(?:{after_n})|\t(?:{after_t}))(?:[^\p{{L}}]|$)"))
            .unwrap()
    });
    const LETTERS: [(char, char); 12] = [
        ('\0', '0'),
        ('\x07', 'a'),
        ('\x08', 'b'),
        ('\t', 't'),
        ('\n', 'n'),
        ('\x0b', 'v'),
        ('\x0c', 'f'),
        ('\r', 'r'),
        ('\x1b', 'e'),
        ('\u{85}', 'N'),
        ('\u{2028}', 'L'),
        ('\u{2029}', 'P'),
    ];
    if !text.contains(|c: char| c.is_control() || c >= '\u{2028}') {
        return None;
    }
    let (mut dollars, mut counted) = (0, 0);
    for found in COMMAND.captures_iter(text) {
        let whole = found.get_match();
        dollars += text[counted..whole.start()].matches('$').count();
        counted = whole.start();
        if found.name("always").is_some() || dollars % 2 == 1 {
            let mut characters = whole.as_str().chars();
            let escape = characters.next()?;
            let letter = LETTERS.iter().find(|known| known.0 == escape)?.1;
            let rest: String = characters.take_while(char::is_ascii_alphabetic).collect();
            return Some(BadEscape::Command(format!("\\{letter}{rest}")));
        }
    }
    let is_stray = |c: char| reserved::is_reserved(c) || (c.is_control() && !"\t\n\r".contains(c));
    text.contains(is_stray).then_some(BadEscape::Control)
}

impl std::fmt::Display for BadEscape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            BadEscape::Command(command) => {
                write!(f, "here `{command}` is no LaTeX: `{}` is read as a control character", &command[..2])
            }
            BadEscape::Control => {
                write!(f, "a control or private-use character, which a site's text cannot hold")
            }
        }
    }
}
