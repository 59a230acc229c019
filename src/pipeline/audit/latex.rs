//! A LaTeX document as Markdown, with its prose, its formulas and its outline.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::marks::position::{Span, mark};
use crate::text::reserved::push_blanked;

/// LaTeX's environments that hold no prose.
pub const UNREAD: [&str; 7] =
    ["verbatim", "Verbatim", "lstlisting", "minted", "Highlighting", "tikzpicture", "comment"];

/// An environment whose name has one of these parts holds a formula. The others hold prose.
const MATHEMATICAL: [&str; 9] =
    ["align", "equation", "gather", "multline", "math", "matrix", "array", "cases", "split"];

/// The HTML that stands for a command of the outline, so that each exercise and item keeps its own definitions.
fn outline_tag(command: &Captures) -> Option<String> {
    let environment =
        command.name("environment").map(|name| name.as_str().trim_end_matches('*').to_lowercase());
    let opens = command[0].starts_with("\\begin");
    Some(match environment.as_deref() {
        Some(name) if MATHEMATICAL.iter().any(|part| name.contains(part)) => return None,
        Some("document") => String::new(),
        Some("enumerate" | "parts" | "questions") => if opens { "<ol>" } else { "</ol>" }.into(),
        Some("itemize" | "description") => if opens { "<ul>" } else { "</ul>" }.into(),
        Some(name) if opens => format!("<div class=\"{name}\">"),
        Some(_) => "</div>".into(),
        None if command.name("item").is_some() => "<li>".into(),
        None => "<h2></h2>".into(),
    })
}

/// Writes a line of code that starts at `start`, with its commands of outline as HTML.
fn push_line(code: &str, start: Span, marked: &mut String) {
    static OUTLINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\(?:(?:begin|end)\{(?<environment>[\w*]+)\}|(?<item>(?:item|question)\b|part(?:\[[^]]*\])?(?:\s|$))|(?:chapter|(?:sub)*section)\b)").unwrap()
    });
    let push_text = |from: usize, to: usize, marked: &mut String| {
        let text = code[from..to].trim_start();
        mark(Some(start.advanced(to - text.len())).filter(|_| !text.is_empty()), marked);
        push_blanked(text, |c| c == '`' || c == '~', marked);
    };
    let mut done = 0;
    for command in OUTLINE.captures_iter(code) {
        if let Some(tag) = outline_tag(&command) {
            push_text(done, command.get_match().start(), marked);
            *marked += &format!("\n\n{tag}\n\n");
            done = command.get_match().end();
        }
    }
    push_text(done, code.len(), marked);
    marked.push('\n');
}

/// Leaves the prose, the formulas and the macros, without the comments, indents and quotes that Markdown would misread.
pub fn as_markdown(text: &str, start: Span) -> String {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A(?:[^%\\]|\\.)*").unwrap());
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\verb\*?(?:\|[^|]*\||\+[^+]*\+|![^!]*!)|\\texttt\{[^{}]*\}").unwrap());
    let (mut marked, mut offset, mut unread) = (String::new(), 0, None::<String>);
    for line in text.split_inclusive('\n') {
        let at = offset;
        offset += line.len();
        let code = CODE.find(line).map_or("", |code| code.as_str()).trim_end();
        let opened = UNREAD.iter().find(|name| code.contains(&format!("\\begin{{{name}}}")));
        if let Some(end) = unread.take().or(opened.map(|name| format!("\\end{{{name}}}"))) {
            unread = Some(end).filter(|end| !line.contains(end));
            marked.push('\n');
        } else if !line.trim_start().starts_with('%') {
            let code = VERB.replace_all(code, |found: &Captures| "x".repeat(found[0].len()));
            push_line(&code.replace(r"\,\%", "\u{a0}\\%"), start.advanced(at), &mut marked);
        }
    }
    marked
}
