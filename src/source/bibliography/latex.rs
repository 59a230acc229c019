//! The LaTeX of a field as text, with its formulas between `$`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::regions::group_length;

/// The argument of an accent or of an unknown command is looked for within so many bytes.
const MAX_ARGUMENT: usize = 200;

const ACCENTS: [(&str, char); 16] = [
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    ("u", '\u{306}'),
    (".", '\u{307}'),
    ("\"", '\u{308}'),
    ("r", '\u{30a}'),
    ("H", '\u{30b}'),
    ("v", '\u{30c}'),
    ("d", '\u{323}'),
    ("c", '\u{327}'),
    ("k", '\u{328}'),
    ("b", '\u{331}'),
    ("polhk", '\u{328}'),
];

/// Commands with no argument, each followed by what it prints.
const SYMBOLS: &str = "o ø O Ø l ł L Ł ss ß ae æ AE Æ oe œ OE Œ aa å AA Å i ı j ȷ dj đ DJ Đ dbar đ Dbar Đ dh ð DH Ð th þ TH Þ ng ŋ \
    cprime ʹ cdprime ʺ S § P ¶ dag † dots … ldots … textellipsis … TeX TeX LaTeX LaTeX BibTeX BibTeX copyright © textcopyright © \
    textregistered ® texttrademark ™ textdegree ° textordfeminine ª textordmasculine º textendash – textemdash — endash – emdash — \
    textquestiondown ¿ textexclamdown ¡ guillemotleft « guillemotright » guillemetleft « guillemetright » textquoteleft ‘ \
    textquoteright ’ textquotedblleft “ textquotedblright ” textquotesingle ' textquotedbl \" lq ‘ rq ’ textless < textgreater > \
    textbar | textbackslash \\ textasciitilde ~ textasciicircum ^ textunderscore _ textbraceleft { textbraceright } textdollar $ \
    textperiodcentered · textbullet • textsection § pounds £ textsterling £ euro € texteuro € slash / hyphen - addslash / \
    addcomma , adddot . addcolon : textminus − texttimes × textpm ± bibrangedash –";
const SPACES: [&str; 11] =
    [" ", "\\", ";", ":", "quad", "qquad", "space", "addspace", "newline", "par", "enspace"];
/// These print nothing of their own. What follows them in braces is text like any other.
const STYLES: &str = "emph textit textbf textsc textsf textrm texttt textsl textup textmd textnormal text mbox hbox underline \
    textsuperscript textsubscript mkbibemph mkbibitalic mkbibbold mkbibacro NoCaseChange MakeUppercase MakeLowercase uppercase \
    lowercase em it bf sc rm sf sl tt ssf itshape bfseries scshape upshape normalfont relax protect unskip ignorespaces allowbreak \
    linebreak nobreak newblock small footnotesize xspace cyr - / ! @";
/// The first argument of these is not printed.
const WITH_HIDDEN_ARGUMENT: [&str; 9] = [
    "noopsort",
    "SortNoop",
    "href",
    "foreignlanguage",
    "textcolor",
    "hspace",
    "vspace",
    "vphantom",
    "selectlanguage",
];
const LIGATURES: [(&str, &str); 8] = [
    ("---", "—"),
    ("--", "–"),
    ("``", "“"),
    ("''", "”"),
    ("?`", "¿"),
    ("!`", "¡"),
    ("`", "‘"),
    ("~", "\u{a0}"),
];

/// An address as it is meant, without the escapes that some exporters give it.
pub fn address(written: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"\\(?:url\b|(?<tilde>textasciitilde\b ?)|(?<line>textunderscore\b ?)|(?<sign>[_&%#~$]))|[{}]",
        )
        .unwrap()
    });
    let plain = MARKUP.replace_all(written, |found: &Captures| {
        let spelt = found.name("tilde").map(|_| "~").or(found.name("line").map(|_| "_"));
        found.name("sign").map(|sign| sign.as_str()).or(spelt).unwrap_or_default().to_owned()
    });
    plain.trim().replace("&amp;", "&")
}

/// Google Scholar escapes the LaTeX of a title as if it were text: `$$\backslash$ell\_1 $`.
fn without_scholar_escapes(written: &str) -> String {
    let commands = written.replace("$\\backslash$", "\\").replace("$\\{$", "{").replace("$\\}$", "}");
    commands.replace("\\_", "_").replace("\\^{}", "^").replace("\\^{ }", "^")
}

struct Converter<'a> {
    rest: &'a str,
    text: String,
    /// What each open brace prints when it closes.
    closers: Vec<&'static str>,
}

impl<'a> Converter<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// What the braces that come next hold, if they are closed within some bytes.
    fn group(&mut self, reach: usize) -> Option<&'a str> {
        let near = &self.rest[..self.rest.floor_char_boundary(reach)];
        let length = group_length(near).filter(|_| near.starts_with('{'))?;
        Some(&self.take(length)[1..length - 1])
    }

    fn formula(&mut self, closer: &str) {
        let length = self.rest.find(closer).unwrap_or(self.rest.len());
        self.text += &format!("${}$", self.rest[..length].trim());
        self.rest = self.rest.get(length + closer.len()..).unwrap_or_default();
    }

    fn accent(&mut self, name: &str, mark: char) {
        self.rest = self.rest.trim_start();
        let letter = match self.group(MAX_ARGUMENT) {
            Some(group) => text(group),
            None if self.rest.starts_with("\\i") || self.rest.starts_with("\\j") => {
                let dotless = &self.take(2)[1..];
                self.rest = self.rest.trim_start();
                dotless.into()
            }
            None if self.rest.starts_with(char::is_alphabetic) => {
                self.take(self.rest.ceil_char_boundary(1)).into()
            }
            None => String::new(),
        };
        let letter = letter.replace('ı', "i").replace('ȷ', "j");
        let (first, others) = letter.split_at(letter.ceil_char_boundary(1));
        self.text += &if letter.is_empty() { name.into() } else { format!("{first}{mark}{others}") };
    }

    fn command(&mut self) {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = self.take(letters.max(self.rest.ceil_char_boundary(1)));
        let is_spaced = self.rest.starts_with(char::is_whitespace);
        if letters > 0 {
            self.rest = self.rest.trim_start();
        }
        let symbol = || {
            SYMBOLS
                .split(' ')
                .step_by(2)
                .zip(SYMBOLS.split(' ').skip(1).step_by(2))
                .find(|(known, _)| *known == name)
        };
        match name {
            "(" => self.formula("\\)"),
            "[" => self.formula("\\]"),
            "," | "thinspace" | "nobreakspace" => self.text.push('\u{a0}'),
            "url" | "path" | "nolinkurl" | "doi" if let Some(group) = self.group(10 * MAX_ARGUMENT) => {
                self.text += &address(group)
            }
            "ensuremath" if let Some(group) = self.group(MAX_ARGUMENT) => self.text += &format!("${group}$"),
            "mkbibquote" | "enquote" | "mkbibparens" if self.rest.starts_with('{') => {
                let [opener, closer] = if name == "mkbibparens" { ["(", ")"] } else { ["“", "”"] };
                self.take(1);
                self.text += opener;
                self.closers.push(closer);
            }
            _ if let Some((_, mark)) = ACCENTS.iter().find(|accent| accent.0 == name) => {
                self.accent(name, *mark)
            }
            _ if let Some((_, shown)) = symbol() => self.text += shown,
            _ if SPACES.contains(&name) || name.trim().is_empty() => self.text.push(' '),
            _ if STYLES.split(' ').any(|style| style == name) => {}
            _ if WITH_HIDDEN_ARGUMENT.contains(&name) => _ = self.group(10 * MAX_ARGUMENT),
            _ if letters == 0 => self.text += name,
            // It may be mathematics that lacks its dollars. If it is not, the page that cites it draws a warning.
            _ => {
                let name = name.strip_prefix("text").filter(|letter| letter.len() > 1).unwrap_or(name);
                match self.group(MAX_ARGUMENT) {
                    Some(group) => self.text += &format!("$\\{name}{{{group}}}$"),
                    None => self.text += &format!("$\\{name}${}", if is_spaced { " " } else { "" }),
                }
            }
        }
    }

    fn step(&mut self) {
        if let Some((written, shown)) = LIGATURES.iter().find(|(written, _)| self.rest.starts_with(written)) {
            self.take(written.len());
            return self.text += shown;
        }
        match self.take(self.rest.ceil_char_boundary(1)) {
            "\\" => self.command(),
            "$" if self.rest.starts_with('$') && self.rest[1..].contains("$$") => {
                self.take(1);
                self.formula("$$");
            }
            "$" if self.rest.contains('$') => self.formula("$"),
            "{" => self.closers.push(""),
            "}" => self.text += self.closers.pop().unwrap_or_default(),
            other => self.text += other,
        }
    }
}

pub fn text(written: &str) -> String {
    // Zotero leaves its own markup in a title.
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("</?(?:i|b|em|sub|sup|scp|span[^<>]*)>").unwrap());
    static SINGLE_QUOTES: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"‘([^‘’]*?)'(\W|\z)").unwrap());
    let written = if written.contains("$\\backslash$") { &without_scholar_escapes(written) } else { written };
    let mut converter = Converter { rest: written, text: String::new(), closers: Vec::new() };
    while !converter.rest.is_empty() {
        converter.step();
    }
    let decoded = html_escape::decode_html_entities(&converter.text);
    let plain = TAG.replace_all(&decoded, "");
    let words = Vec::from_iter(plain.split([' ', '\n', '\t']).filter(|word| !word.is_empty())).join(" ");
    SINGLE_QUOTES
        .replace_all(&words, "‘$1’$2")
        .nfc()
        .filter(|c| !crate::text::reserved::is_reserved(*c))
        .collect()
}
