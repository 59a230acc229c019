//! A LaTeX document as Markdown, with its prose, its formulas and its outline.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::preamble::{ACCENT, Preamble, accented};
use crate::marks::position::{Span, mark};
use crate::text::reserved::push_blanked;

/// LaTeX's environments that hold no prose.
pub const UNREAD: [&str; 7] =
    ["verbatim", "Verbatim", "lstlisting", "minted", "Highlighting", "tikzpicture", "comment"];

/// An environment whose name has one of these parts holds a formula. The others hold prose.
const MATHEMATICAL: [&str; 9] =
    ["align", "equation", "gather", "multline", "math", "matrix", "array", "cases", "split"];

/// The HTML that stands for a command of the outline, so that each exercise and item keeps its own definitions.
fn outline_tag(command: &str, following: &str) -> Option<String> {
    let Some((verb, name)) = command.split_once('{') else {
        return match command {
            "\\item" | "\\question" => Some("<li>".into()),
            // With a title, `\part` is a part of a book and not of a question.
            "\\part" if !following.starts_with(['{', '*']) => Some("<li>".into()),
            "\\chapter" | "\\section" | "\\subsection" | "\\subsubsection" => Some("<h2></h2>".into()),
            _ => None,
        };
    };
    let (name, opens) = (name.trim_end_matches(['}', '*']).to_lowercase(), verb == "\\begin");
    Some(match name.as_str() {
        _ if !opens && verb != "\\end" => return None,
        name if MATHEMATICAL.iter().any(|part| name.contains(part)) => return None,
        "document" => String::new(),
        "enumerate" | "parts" | "questions" => if opens { "<ol>" } else { "</ol>" }.into(),
        "itemize" | "description" => if opens { "<ul>" } else { "</ul>" }.into(),
        name if opens => format!("<div class=\"{name}\">"),
        _ => "</div>".into(),
    })
}

/// Writes a line of code that starts at `start`, with its commands of outline as HTML.
fn push_line(code: &str, start: Span, preamble: &Preamble, marked: &mut String) {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"\\(?:begin|end)\{{[\w*-]+\}}|{ACCENT}|\\[a-zA-Z]+|\\.")).unwrap()
    });
    // Markdown would take an indent for code.
    let after_spaces = |at: usize| code.len() - code[at..].trim_start().len();
    let push_text = |text: &str, from: usize, marked: &mut String| {
        mark(Some(start.advanced(from)).filter(|_| !text.is_empty()), marked);
        push_blanked(text, |c| c == '`' || c == '~', marked);
    };
    let mut done = after_spaces(0);
    for command in COMMAND.find_iter(code) {
        let respelt = accented(command.as_str()).or_else(|| preamble.respelling(command.as_str()));
        let tag = outline_tag(respelt.unwrap_or(command.as_str()), &code[command.end()..]);
        if let Some(tag) = tag {
            push_text(&code[done..command.start()], done, marked);
            *marked += &format!("\n\n{tag}\n\n");
            done = after_spaces(command.end());
        } else if let Some(respelt) = respelt {
            push_text(&code[done..command.start()], done, marked);
            push_text(respelt, command.start(), marked);
            done = command.end();
        }
    }
    push_text(&code[done..], done, marked);
    marked.push('\n');
}

/// Each line that is not all comment, with where it starts, and without what LaTeX does not set as prose.
fn lines_of_code(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A(?:[^%\\]|\\.)*").unwrap());
    static VERB: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\verb\*?(?:\|[^|]*\||\+[^+]*\+|![^!]*!)|\\texttt\{[^{}]*\}").unwrap());
    static END_OF_IF: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:fi|else)\b").unwrap());
    let (mut offset, mut unread, mut is_switched_off) = (0, None::<String>, false);
    text.split_inclusive('\n').filter_map(move |line| {
        let at = offset;
        offset += line.len();
        let code = CODE.find(line).map_or("", |code| code.as_str()).trim_end();
        let opened = UNREAD.iter().find(|name| code.contains(&format!("\\begin{{{name}}}")));
        if is_switched_off || (unread.is_none() && code.trim_start().starts_with("\\iffalse")) {
            is_switched_off = !END_OF_IF.is_match(code);
            Some((at, "".into()))
        } else if let Some(end) = unread.take().or(opened.map(|name| format!("\\end{{{name}}}"))) {
            unread = Some(end).filter(|end| !line.contains(end));
            Some((at, "".into()))
        } else if line.trim_start().starts_with('%') {
            None
        } else {
            Some((at, VERB.replace_all(code, |found: &Captures| "x".repeat(found[0].len()))))
        }
    })
}

/// The text with spaces in the place of its comments and listings, so that offsets hold.
pub fn code_of(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    for (at, line) in lines_of_code(text) {
        code.extend(std::iter::repeat_n(' ', at - code.len()));
        code += &line;
    }
    code
}

/// Leaves the prose, the formulas and the macros, without the comments, indents and quotes that Markdown would misread.
pub fn push_markdown(text: &str, start: Span, preamble: &Preamble, marked: &mut String) {
    for (at, code) in lines_of_code(text) {
        push_line(&code.replace(r"\,\%", "\u{a0}\\%"), start.advanced(at), preamble, marked);
    }
}
