//! A LaTeX document as Markdown, with its prose, its formulas and its outline.
//!
//! Formulas and definitions are copied. The commands of the prose are not, since they would read as symbols of the
//! formula beside them.

use std::sync::LazyLock;

use regex::Regex;

use super::command::Command;
use super::listings;
use super::preamble::{ACCENT, MACRO_MAKERS, Preamble, accented};
use crate::marks::position::{Span, mark};
use crate::text::reserved::push_blanked;

/// An environment whose name has one of these parts holds a formula. The others hold prose.
const MATHEMATICAL: [&str; 9] =
    ["align", "equation", "gather", "multline", "math", "matrix", "array", "cases", "split"];
/// These environments start with arguments that only lay them out.
const LAID_OUT: [&str; 6] = ["tabular", "longtable", "minipage", "multicols", "wrap", "subfigure"];

const HEADINGS: &str = "chapter section subsection subsubsection";
/// These print nothing that matters, and neither do their arguments.
const SILENT: &str = "label index vspace hspace includegraphics setlength setcounter addcontentsline cline color \
                      noindent centering hline toprule midrule bottomrule small footnotesize large Large bf it em \
                      bfseries itshape displaystyle phantomsection";
/// These only style their argument.
const STYLES: &str = "textbf textit emph underline textsc textsf textrm textsl mbox fbox";
const BREAKS: &str = "par newline newpage clearpage smallskip medskip bigskip caption paragraph";
const GAPS: &str = "quad qquad hfill footnote";
/// It stands for any other command, as a word that joins nothing.
const UNKNOWN: &str = " TeX ";
const PARAGRAPH: &str = "\n\n";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// For `\begin{x}` or `\end{x}`: whether it opens, and its name in lowercase.
fn environment(token: &str) -> Option<(bool, String)> {
    let (verb, name) = token.split_once('{').filter(|(verb, _)| ["\\begin", "\\end"].contains(verb))?;
    Some((verb == "\\begin", name.trim_end_matches(['}', '*']).to_lowercase()))
}

fn holds_formula(environment: &str) -> bool {
    MATHEMATICAL.iter().any(|part| environment.contains(part))
}

struct Translator<'a> {
    code: &'a str,
    start: Span,
    preamble: &'a Preamble,
    marked: &'a mut String,
    /// How much of the code has been read, and how much of that is written or left out.
    at: usize,
    done: usize,
    /// The token that ends the open formula, and how many groups and environments are open inside it.
    formula: Option<(String, usize)>,
    /// Where the open definition ends.
    definition_end: usize,
    /// What to write for the brace that closes each open group of the prose.
    closers: Vec<&'static str>,
}

impl Translator<'_> {
    fn copy_up_to(&mut self, end: usize) {
        if self.done < end {
            mark(self.start.advanced(self.done), self.marked);
            let text = self.code[self.done..end].replace(r"\,\%", "\u{a0}\\%");
            push_blanked(&text, |c| c == '`' || c == '~', self.marked);
        }
    }

    /// Writes a text in the place of what has been read since `from`.
    fn replace(&mut self, from: usize, text: &str) {
        self.copy_up_to(from);
        // A formula that opens here must lead back to its source.
        if text.starts_with(['\\', '$']) {
            mark(self.start.advanced(from), self.marked);
        }
        self.marked.push_str(text);
        // Markdown would take an indent for code.
        if text.ends_with('\n') {
            self.at = self.code.len() - self.code[self.at..].trim_start().len();
        }
        self.done = self.at;
    }

    fn skip(&mut self, read: impl FnOnce(&mut Command)) {
        let mut command = Command { name: "", rest: &self.code[self.at..] };
        read(&mut command);
        self.at = self.code.len() - command.rest.len();
    }

    /// Goes into the group that follows, if one does.
    fn open_group(&mut self, closer: &'static str) {
        self.skip(|command| _ = command.option());
        if self.code[self.at..].starts_with('{') {
            self.at += 1;
            self.closers.push(closer);
        }
    }

    fn follow_formula(&mut self, token: &str) {
        let Some((closer, depth)) = &mut self.formula else { return };
        match environment(token) {
            _ if token == closer && *depth == 0 => self.formula = None,
            // `$a$$b$` is two formulas.
            _ if token == "$$" && closer == "$" => {}
            Some((true, _)) => *depth += 1,
            Some((false, _)) => *depth = depth.saturating_sub(1),
            None if token == "{" => *depth += 1,
            None if token == "}" => *depth = depth.saturating_sub(1),
            None => {}
        }
    }

    /// The HTML for an environment of the prose, so that each exercise and item keeps its own definitions.
    fn block(&mut self, opens: bool, name: &str) -> String {
        let is_list = is_among("enumerate parts subparts questions itemize description", name);
        if opens && LAID_OUT.iter().any(|part| name.contains(part)) {
            self.skip(|command| _ = command.groups());
        } else if opens && (is_list || is_among("figure table", name)) {
            self.skip(|command| _ = command.option());
        }
        let tag = match (name, opens) {
            ("itemize" | "description", true) => "<ul>".into(),
            ("itemize" | "description", false) => "</ul>".into(),
            (_, true) if is_list => "<ol>".into(),
            (_, false) if is_list => "</ol>".into(),
            (_, true) => format!("<div class=\"{name}\">"),
            (_, false) => "</div>".into(),
        };
        format!("\n\n{tag}\n\n")
    }

    /// What stands for a command of the prose, or `None` if it is copied.
    fn command(&mut self, name: &str) -> Option<&'static str> {
        static DEFINER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!(r"\A(?:{MACRO_MAKERS})\z")).unwrap());
        let (after_name, following) = (self.at, &self.code[self.at..]);
        if DEFINER.is_match(name) || name.ends_with("ref") {
            self.skip(
                |command| if name.ends_with("ref") { _ = command.group() } else { command.definition() },
            );
            (self.definition_end, self.at) = (self.at, after_name);
            return None;
        }
        self.at += usize::from(following.starts_with('*'));
        // With a title, `\part` is a part of a book and not of a question.
        if is_among("item question subpart", name) || (name == "part" && !following.starts_with(['{', '*'])) {
            self.skip(|command| _ = command.option());
            Some("\n\n<li>\n\n")
        } else if is_among(HEADINGS, name) {
            self.open_group(PARAGRAPH);
            Some("\n\n<h2></h2>\n\n")
        } else if is_among(SILENT, name) || self.preamble.discards(name) {
            if following.starts_with(['{', '[', '*']) {
                self.skip(|command| command.adjoining_groups());
            }
            Some("")
        } else if is_among(STYLES, name) {
            self.open_group("");
            Some("")
        } else if is_among(BREAKS, name) {
            self.open_group(PARAGRAPH);
            Some(PARAGRAPH)
        } else if is_among(GAPS, name) {
            self.open_group("; ");
            Some("; ")
        } else if is_among("dots ldots", name) {
            Some("…")
        } else {
            // A command with a number, such as `\textsuperscript{2}`, is a symbol of the sum that it stands in.
            Some(UNKNOWN).filter(|_| !starts_numeral(following))
        }
    }

    /// What stands for a token of the prose, or `None` if it is copied.
    fn prose(&mut self, token: &str) -> Option<String> {
        let closer = match (token, environment(token)) {
            ("$" | "$$", _) => token.into(),
            ("\\[", _) => "\\]".into(),
            ("\\(", _) => "\\)".into(),
            (_, Some((true, name))) if holds_formula(&name) => token.replacen("begin", "end", 1),
            (_, Some((opens, name))) => return Some(self.block(opens, &name)),
            ("&" | "\\\\", _) => return Some(PARAGRAPH.into()),
            ("{", _) => {
                let is_copied = starts_numeral(&self.code[self.at - 1..]);
                self.closers.push(if is_copied { "}" } else { "" });
                return (!is_copied).then(String::new);
            }
            ("}", _) => return Some(self.closers.pop().unwrap_or_default().into()),
            _ if token.ends_with(|c: char| c.is_ascii_alphabetic()) => {
                return self.command(&token[1..]).map(String::from);
            }
            _ => return None,
        };
        self.formula = Some((closer, 0));
        None
    }

    fn token(&mut self, written: &str, from: usize) {
        if let Some(spaces) = written.strip_prefix('\n') {
            // No formula goes on past an empty line.
            let ends_paragraph = spaces.contains('\n');
            self.formula.take_if(|_| ends_paragraph);
            let is_line_empty = self.done == from && self.marked.ends_with('\n');
            return self.replace(
                from,
                if ends_paragraph {
                    PARAGRAPH
                } else if is_line_empty {
                    ""
                } else {
                    "\n"
                },
            );
        } else if from < self.definition_end {
            return;
        }
        let respelt = accented(written).or_else(|| self.preamble.respelling(written));
        let token = respelt.unwrap_or(written);
        let mut replacement = None;
        if self.formula.is_some() {
            self.follow_formula(token);
        } else if token.starts_with(['\\', '$', '&', '{', '}']) {
            replacement = self.prose(token);
        }
        if let Some(text) = replacement.as_deref().or(respelt) {
            self.replace(from, text);
        }
    }
}

fn starts_numeral(group: &str) -> bool {
    group.strip_prefix('{').is_some_and(|inside| inside.starts_with(|c: char| c.is_ascii_digit()))
}

/// Adds a text that starts at `start` to `marked`.
pub fn push_markdown(text: &str, start: Span, preamble: &Preamble, marked: &mut String) {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"\\(?:begin|end)\{{[\w*-]+\}}|{ACCENT}|\\[a-zA-Z]+|\\.|\$\$?|[{{}}&]|\n\s*"))
            .unwrap()
    });
    let code = &listings::blanked(text);
    let at = code.len() - code.trim_start().len();
    let mut translator = Translator {
        code,
        start,
        preamble,
        marked,
        at,
        done: at,
        formula: None,
        definition_end: 0,
        closers: Vec::new(),
    };
    while let Some(token) = TOKEN.find_at(code, translator.at) {
        translator.at = token.end();
        translator.token(token.as_str(), token.start());
    }
    translator.copy_up_to(code.len());
    marked.push_str(PARAGRAPH);
}
