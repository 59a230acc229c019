//! What a LaTeX document defines for itself: macros, and its own names for displays, exercises and solutions.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::command::Command;
use crate::formula::macros::Macros;
use crate::formula::tokens::tokenize;
use crate::maths::syntax::number_words::first_word;
use crate::spanish::capitalised;
use crate::statements::scope::outline::block_named;

/// The commands that define a macro, and those that define an environment, as parts of a regular expression.
pub const MACRO_MAKERS: &str = "(?:re)?newcommand|providecommand|DeclareRobustCommand|NewDocumentCommand|g?def|let|\
                                DeclareMathOperator|DeclarePairedDelimiter";
pub const ENVIRONMENT_MAKERS: &str = "(?:re)?newenvironment|NewDocumentEnvironment|NewEnviron|newtheorem|\
                                      declaretheorem|newtcbtheorem|newtcolorbox|newmdtheoremenv|newmdenv";
/// An accent as TeX writes it without UTF-8: `\'o`, `\'{\i}`.
pub const ACCENT: &str = r"\\['~](?:\{(?:[aeioun]|\\i)\}|[aeioun]|\\i\b ?)";

pub fn accented(command: &str) -> Option<&'static str> {
    const LETTERS: [(&str, &str); 6] =
        [("'a", "á"), ("'e", "é"), ("'i", "í"), ("'o", "ó"), ("'u", "ú"), ("~n", "ñ")];
    if !command.starts_with("\\'") && !command.starts_with("\\~") {
        return None;
    }
    let bare = command.replace(['\\', '{', '}', ' '], "");
    LETTERS.iter().find(|letter| letter.0 == bare).map(|letter| letter.1)
}

/// The title that a definition prints, such as «Ejercicio», if it names a block. It comes in plain lowercase.
fn title_in(definition: &str) -> Option<String> {
    static ACCENTS: LazyLock<Regex> = LazyLock::new(|| Regex::new(ACCENT).unwrap());
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\?\p{L}+").unwrap());
    let text = ACCENTS.replace_all(definition, |accent: &Captures| accented(&accent[0]).unwrap_or_default());
    let words =
        WORD.find_iter(&text).map(|word| word.as_str()).filter(|word| word.starts_with(char::is_uppercase));
    words.map(|word| first_word(word).0).find(|word| block_named(word).is_some())
}

/// Whether some code does nothing but open or close a display or an environment.
fn is_delimiter(code: &str) -> bool {
    static DELIMITER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A(?:\\(?:begin|end)\{[\w*]+\}|\\[\[\]]|\$\$)\z").unwrap());
    DELIMITER.is_match(code)
}

#[derive(Clone, Default)]
pub struct Preamble {
    pub macros: Macros,
    /// What to read in the place of the author's own `\be`, `\begin{ej}` or `\end{ej}`.
    respellings: FxHashMap<String, String>,
    /// The commands that print nothing, by which authors leave notes to themselves. They have no backslash.
    discarding: FxHashSet<String>,
}

impl Preamble {
    pub fn respelling(&self, command: &str) -> Option<&str> {
        self.respellings.get(command).map(String::as_str)
    }

    pub fn discards(&self, name: &str) -> bool {
        self.discarding.contains(name)
    }

    /// Reads the rest of a command of `ENVIRONMENT_MAKERS`.
    pub fn define_environment(&mut self, command: &mut Command) {
        let all = command.rest;
        let groups = command.groups();
        let Some(name) = groups.first() else { return };
        let ends = match groups[1..] {
            [.., begin, end] if is_delimiter(begin.trim()) && is_delimiter(end.trim()) => {
                [begin, end].map(|code| code.trim().to_owned())
            }
            _ => match title_in(&all[..all.len() - command.rest.len()]) {
                Some(title) => ["begin", "end"].map(|verb| format!("\\{verb}{{{title}}}")),
                None => return,
            },
        };
        for (verb, code) in ["begin", "end"].into_iter().zip(ends) {
            self.respellings.insert(format!("\\{verb}{{{name}}}"), code);
        }
    }

    /// Reads the rest of a command of `MACRO_MAKERS`. A definition that is beyond us is passed over, and the
    /// formulas that use it stay unread.
    pub fn define_macro(&mut self, command: &mut Command, star: &str) {
        static IN_FORMULA: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"math|operator|\\text\{|ref\b").unwrap());
        let Some(name) = command.macro_name() else { return };
        if command.name == "let" {
            command.run_of(|sign| sign == '=');
            let other = command.macro_name().unwrap_or_default();
            if !["\\relax", "\\undefined"].contains(&other.as_str()) {
                self.learn(&format!("\\let{name}{other}"));
            }
            return;
        }
        let all = command.rest;
        command.run_of(|sign| sign == '#' || sign.is_ascii_digit());
        let groups = command.groups();
        let (definition, Some(body)) = (&all[..all.len() - command.rest.len()], groups.last()) else {
            return;
        };
        let is_operator = command.name == "DeclareMathOperator";
        let may_be_title =
            !body.contains('#') || block_named(&name.trim_start_matches('\\').to_lowercase()).is_some();
        if body.trim().is_empty() {
            self.discarding.insert(name.trim_start_matches('\\').into());
        }
        if is_delimiter(body.trim()) {
            self.respellings.insert(name, body.trim().into());
        } else if let Some(title) =
            title_in(body).filter(|_| may_be_title && !is_operator && !IN_FORMULA.is_match(body))
        {
            self.respellings.insert(name, format!("\n\n{}. ", capitalised(&title)));
        } else if command.name == "NewDocumentCommand" {
            let kinds = groups[0].replace(' ', "");
            if kinds.chars().all(|kind| kind == 'm') {
                self.learn(&format!("\\newcommand{name}[{}]{{{body}}}", kinds.len()));
            }
        } else {
            let maker = command.name.replace("DeclareRobustCommand", "newcommand");
            self.learn(&format!("\\{maker}{star}{name}{definition}"));
        }
    }

    fn learn(&mut self, definition: &str) {
        // One that reaches into TeX's insides would only spoil a command that we already know.
        if !definition.contains('@') && !definition.contains("\\ifmmode") {
            let _ = self.macros.expand(&tokenize(definition));
        }
    }
}
