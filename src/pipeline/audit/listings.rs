//! What a LaTeX file has that is not to be read: comments, listings, drawings and a quiz's choices.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// LaTeX's environments that hold no prose, or none that is meant to be true.
pub const UNREAD: [&str; 11] = [
    "verbatim",
    "Verbatim",
    "lstlisting",
    "minted",
    "Highlighting",
    "tikzpicture",
    "comment",
    "choices",
    "oneparchoices",
    "checkboxes",
    "oneparcheckboxes",
];

/// The text with spaces in the place of all that, so that offsets hold. A line of comment ends no paragraph.
pub fn blanked(text: &str) -> String {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A(?:[^%\\]|\\.)*").unwrap());
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\verb\*?(?:\|[^|]*\||\+[^+]*\+|![^!]*!)|\\texttt\{[^{}]*\}").unwrap());
    static END_OF_IF: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:fi|else)\b").unwrap());
    let (mut blanked, mut unread, mut is_switched_off) = (String::new(), None::<String>, false);
    for line in text.split_inclusive('\n') {
        let end = blanked.len() + line.len();
        let code = CODE.find(line).map_or("", |code| code.as_str()).trim_end();
        let opened = UNREAD.iter().find_map(|name| Some((code.find(&format!("\\begin{{{name}}}"))?, name)));
        if is_switched_off || (unread.is_none() && code.trim_start().starts_with("\\iffalse")) {
            is_switched_off = !END_OF_IF.is_match(code);
        } else if unread.is_some() {
            unread.take_if(|closing| line.contains(closing.as_str()));
        } else {
            let prose = &code[..opened.map_or(code.len(), |(at, _)| at)];
            blanked += &VERB.replace_all(prose, |found: &Captures| "x".repeat(found[0].len()));
            unread =
                opened.map(|(_, name)| format!("\\end{{{name}}}")).filter(|closing| !line.contains(closing));
        }
        if line.ends_with('\n') && !line.trim_start().starts_with('%') {
            blanked.push('\n');
        }
        blanked.extend(std::iter::repeat_n(' ', end - blanked.len()));
    }
    blanked
}
