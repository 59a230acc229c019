//! Where a formula starts and ends, in each of the ways that people write one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::Finder;

/// A formula's end is looked for within this many bytes, which is more than the largest formula.
const MAX_LOOKAHEAD: usize = 40_000;

#[derive(Clone, Debug)]
pub struct Formula {
    /// The whole formula, including its delimiters.
    pub range: Range<usize>,
    pub latex: Range<usize>,
    pub is_display: bool,
}

fn has_sign_of_mathematics(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\^_=+<>{|≤≥≠×·]|\\[a-zA-Z]|\b\w\s*[-/*]\s*\w\b|\b[a-zA-Z]\(|\d[a-z]\b").unwrap()
    });
    SIGN.is_match(text)
}

fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 3)
}

fn is_escaped(before: &str) -> bool {
    before.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
}

/// Measures the `{…}` or `[…]` group that starts a text, including its delimiters.
pub fn group_length(text: &str) -> Option<usize> {
    let closer = if text.starts_with('[') { ']' } else { '}' };
    let mut depth = 0usize;
    for (at, c) in text.char_indices().skip(1).filter(|(at, _)| !is_escaped(&text[..*at])) {
        match c {
            _ if c == closer && depth == 0 => return Some(at + 1),
            '{' => depth += 1,
            '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

/// The formulas between `$` or `\(` in a text that holds no code.
pub fn formulas_in(text: &str) -> Vec<Formula> {
    let (mut finder, mut formulas) = (Finder::new(text), Vec::<Formula>::new());
    for (at, _) in text.match_indices(['$', '\\']) {
        let is_delimiter = text[at..].starts_with('$') || text[at..].starts_with("\\(");
        if is_delimiter && formulas.last().is_none_or(|last| last.range.end <= at) {
            formulas.extend(finder.formula(at));
        }
    }
    formulas
}

/// Where each environment that is closed ends, by where it starts. One pass finds all, so that unclosed ones cost no more.
fn ends_of_environments(text: &str, from: usize) -> FxHashMap<usize, usize> {
    static EDGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:begin|end)\{[^{}\\]*\}").unwrap());
    let (mut open, mut ends) = (FxHashMap::<&str, Vec<usize>>::default(), FxHashMap::default());
    for edge in EDGE.find_iter(&text[from..]) {
        let (command, name) = edge.as_str().split_once('{').unwrap_or_default();
        let starts = open.entry(name).or_default();
        if command == "\\begin" {
            starts.push(from + edge.start());
        } else if let Some(start) = starts.pop() {
            ends.insert(start, from + edge.end());
        }
    }
    ends
}

impl<'a> Finder<'a> {
    /// The formula that starts at a dollar, a backslash or a fence.
    pub fn formula(&mut self, at: usize) -> Option<Formula> {
        match self.text.as_bytes()[at..] {
            [b'$', b'$', ..] => self.double_dollars(at),
            [b'$', ..] => self.dollars(at),
            [b'\\', b'(', ..] => self.bracketed(at, "\\)"),
            [b'\\', b'[', ..] => self.bracketed(at, "\\]"),
            // Kramdown doubles the backslash.
            [b'\\', b'\\', b'(', ..] => self.bracketed(at, "\\\\)"),
            [b'\\', b'\\', b'[', ..] => self.bracketed(at, "\\\\]"),
            [b'\\', ..] => self.environment(at).or_else(|| self.command(at)),
            _ => {
                let fenced =
                    self.fenced(at).filter(|fenced| fenced.info.trim().eq_ignore_ascii_case("math"))?;
                Some(Formula { range: at..fenced.end, latex: fenced.body, is_display: true })
            }
        }
    }

    fn within_reach(&self, at: usize) -> &'a str {
        &self.text[at..self.text.floor_char_boundary(at + MAX_LOOKAHEAD)]
    }

    fn double_dollars(&mut self, at: usize) -> Option<Formula> {
        let start = at + 2;
        let in_paragraph = self.closing(start, "$$", |before, _| !is_escaped(before));
        // An environment says where it ends, so it may hold empty lines.
        let past_paragraph = || {
            let (rest, first) = (self.within_reach(start), &self.text[start..self.paragraph_end.max(start)]);
            let length = rest.find("$$")?;
            (first.contains("\\begin{") && rest[first.len().min(length)..length].contains("\\end{"))
                .then_some(start + length)
        };
        let end = in_paragraph.or_else(past_paragraph)?;
        Some(Formula { range: at..end + 2, latex: start..end, is_display: true })
    }

    /// Finds the first dollar outside braces, so that `\text{si $x$ es par}` stays whole. Failing that, it
    /// takes the first dollar of all.
    fn closing_dollar(&mut self, start: usize) -> Option<usize> {
        let first = self.closing(start, "$", |before, _| !is_escaped(before))?;
        let (rest, mut depth) = (self.within_reach(start), 0);
        for (at, sign) in
            rest.match_indices(['{', '}', '$']).take_while(|(at, _)| start + at < self.paragraph_end)
        {
            match sign {
                _ if is_escaped(&rest[..at]) => {}
                "{" => depth += 1,
                "}" => depth -= 1,
                _ if depth <= 0 => return Some(start + at),
                _ if !rest[..at].contains("\\text") && !rest[..at].contains("box") => break,
                _ => {}
            }
        }
        Some(first)
    }

    /// A dollar is also money: after a number, as in `35$`, or before one, as in `$5 o $6`.
    fn dollars(&mut self, at: usize) -> Option<Formula> {
        let (start, is_digit) = (at + 1, |c: char| c.is_ascii_digit());
        let ends_a_price = self.text[..at].trim_end_matches([' ', '\u{a0}']).ends_with(is_digit)
            && self.text[start..].starts_with(|c: char| c.is_whitespace() || "*,.;:)/_~]<".contains(c))
            && !self.text[start..].starts_with("_{");
        if ends_a_price {
            return None;
        }
        // A closing dollar inside a code span belongs to the code, so there is no formula.
        let end = self
            .closing_dollar(start)
            .filter(|&end| self.text[start..end].matches('`').count().is_multiple_of(2))?;
        let latex = &self.text[start..end];
        let ends_in_price = latex.ends_with(is_digit)
            && latex.split([' ', '(']).any(|word| ["y", "o", "a", "de", "el", "por"].contains(&word));
        let is_between_prices =
            latex.starts_with(is_digit) && (ends_in_price || self.text[end + 1..].starts_with(is_digit));
        let is_padded = latex.starts_with(char::is_whitespace) || latex.ends_with(char::is_whitespace);
        let is_letter =
            latex.trim().len() == 1 && !latex.contains(is_digit) && !"yoeua".contains(latex.trim());
        let is_prose = has_word(latex) && !latex.contains('\\');
        let is_doubtful = is_padded || is_between_prices;
        let is_formula = !is_doubtful
            || is_letter
            || (has_sign_of_mathematics(latex.trim_matches([' ', '|']))
                && !is_prose
                && !latex.contains(" | "));
        // GitHub allows backticks inside the dollars.
        let ticks = usize::from(
            latex.len() > 2 && latex.starts_with('`') && latex.ends_with('`') && !latex.starts_with("`r "),
        );
        is_formula.then_some(Formula {
            range: at..end + 1,
            latex: start + ticks..end - ticks,
            is_display: false,
        })
    }

    /// `\[nota\]` and `\(véase\)` are brackets that an author has escaped.
    fn bracketed(&mut self, at: usize, closer: &'a str) -> Option<Formula> {
        let (start, is_display) = (at + closer.len(), closer.ends_with(']'));
        let end = self.closing(start, closer, |before, _| !is_escaped(before))?;
        let latex = &self.text[start..end];
        let is_formula = has_sign_of_mathematics(latex)
            || (!has_word(latex) && (!is_display || latex.starts_with([' ', '\n'])));
        is_formula.then_some(Formula { range: at..end + closer.len(), latex: start..end, is_display })
    }

    fn environment(&mut self, at: usize) -> Option<Formula> {
        if !self.text[at..].starts_with("\\begin{") {
            return None;
        }
        let ends = self.environments.get_or_insert_with(|| ends_of_environments(self.text, at));
        let range = at..ends.get(&at).copied().filter(|end| end - at <= MAX_LOOKAHEAD)?;
        Some(Formula { latex: range.clone(), range, is_display: true })
    }

    /// A definition or a reference, which LaTeX allows outside a formula.
    fn command(&self, at: usize) -> Option<Formula> {
        static HEAD: LazyLock<Regex> = LazyLock::new(|| {
            let definition = r"(?:(?:re)?newcommand|providecommand|DeclareMathOperator|DeclarePairedDelimiter|def)\*?(?:\\[a-zA-Z]+(?:#\d)*)?";
            Regex::new(&format!(r"\A\\(?:{definition}|(?:eq|auto|[cC])?ref)[{{\[]")).unwrap()
        });
        let rest = self.within_reach(at);
        let mut length = HEAD.find(rest)?.end() - 1;
        let is_reference = rest[..length].ends_with("ref");
        loop {
            length += group_length(&rest[length..])?;
            if is_reference || !rest[length..].starts_with(['{', '[']) {
                return Some(Formula { range: at..at + length, latex: at..at + length, is_display: false });
            }
        }
    }
}
