//! Finds what we read ourselves, and writes over it byte for byte so that Markdown leaves it alone.

mod citations;

use std::ops::Range;
use std::sync::LazyLock;

pub use citations::Cited;
use regex::Regex;

use super::attributes::Attributes;
use super::fence::Fence;
use super::references::ReferenceStyle;
use crate::marks::counted::Counted;
use crate::regions::{self, Finder, Formula, indented};
use crate::source::bibliography::Citable;
use crate::text::bytes;
use crate::text::reserved::{self, GUARD, LIFTED};

/// The HTML elements whose content is not prose, and is skipped.
const RAW_ELEMENTS: [&str; 7] = ["script", "style", "pre", "code", "textarea", "svg", "math"];
/// The end of a tag or of a link's target is looked for no further than this.
const MAX_LOOKAHEAD: usize = 2000;

pub enum Found {
    Formula(Formula, Attributes),
    /// A web or mail address with no markup.
    Address,
    /// `@fig-x`. In `[Fig. @fig-x]` the author gives the noun.
    Reference {
        id: String,
        form: ReferenceStyle,
        noun: String,
    },
    /// A `~` of `H~2~O` or a `^` of `m^2^`, with the tag that it stands for.
    Tag(&'static str),
    /// One work of `[@a, p. 3; @b]`, or `@a` as a part of its sentence.
    Citation(Cited),
    /// A sign that prints as another, as the brackets of a citation do.
    Text(&'static str),
    Attributes(Attributes),
    /// LaTeX that only styles or spaces prose, with its opening brace.
    TextCommand,
    /// The brace that closes a `TextCommand`, or a bracket of `[text]{.class}`.
    Bracket,
    Fence(Fence),
    /// `[!NOTE]` at the start of a quote, with its kind.
    Alert(String),
}

pub struct Lifted {
    pub range: Range<usize>,
    pub found: Found,
}

struct Lifter<'a> {
    text: &'a str,
    finder: Finder<'a>,
    citable: &'a Citable,
    at: usize,
    lifted: Vec<Lifted>,
    /// What has been found further on, the nearest last. It is lifted when it is reached, unless a formula or code holds it.
    pending: Vec<Lifted>,
    /// The closing tags that the rest of the text lacks, so that each is searched for only once.
    missing: Vec<String>,
}

/// Finds everything to lift, in source order. `code` lists the ranges to leave alone, in source order too.
pub fn find(text: &str, code: &[Range<usize>], citable: &Citable) -> Vec<Lifted> {
    let mut lifter = Lifter {
        text,
        finder: Finder::new(text),
        citable,
        at: 0,
        lifted: Vec::new(),
        pending: Vec::new(),
        missing: Vec::new(),
    };
    let is_special = |byte: u8| {
        (byte == b'$')
            | (byte == b':')
            | (byte == b'<')
            | (byte == b'@')
            | (byte == b'`')
            | (byte == b'w')
            | (byte == b'{')
            | (byte == b'}')
            | (byte == b'~')
            | (b'['..=b'^').contains(&byte)
    };
    for skipped in code.iter().cloned().chain(std::iter::once(text.len()..text.len())) {
        while let Some(offset) =
            text.get(lifter.at..skipped.start).and_then(|rest| bytes::find(rest, is_special))
        {
            lifter.at += offset;
            lifter.step();
        }
        if lifter.at <= skipped.start {
            lifter.at = skipped.end;
        }
    }
    lifter.lifted
}

/// The indented blocks that are code. In a woven text, only those with a guard are.
pub fn code(text: &str, is_woven: bool) -> Vec<Range<usize>> {
    let blocks = indented::blocks(text).into_iter().map(|block| block.range);
    blocks.filter(|range| !is_woven || text[range.clone()].starts_with(GUARD)).collect()
}

/// Writes over each lifted range with as many bytes.
/// A fence becomes a rule and an alert a heading, which Markdown keeps apart from the text around them.
pub fn masked(text: &str, lifted: &[Lifted]) -> String {
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for Lifted { range, found } in lifted {
        let (head, filler) = match found {
            Found::Formula(..)
            | Found::Address
            | Found::Reference { .. }
            | Found::Tag(_)
            | Found::Citation(_)
            | Found::Text(_) => ("", LIFTED),
            Found::Attributes(_) | Found::TextCommand | Found::Bracket => ("", GUARD),
            Found::Fence(_) => ("___", ' '),
            Found::Alert(_) => ("#", ' '),
        };
        masked.extend([&text[done..range.start], head]);
        masked.extend(std::iter::repeat_n(filler, range.len() - head.len()));
        done = range.end;
    }
    masked + &text[done..]
}

/// The length of the address that starts a text, without the punctuation that ends its sentence or a bracket
/// that it did not open.
fn address_length(text: &str) -> usize {
    let mut address =
        &text[..text.find(|c: char| c.is_whitespace() || "<>\"«»[]|`{}".contains(c)).unwrap_or(text.len())];
    let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
    loop {
        address = address.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '_', '~', '\'', '”', '…']);
        match address.strip_suffix(')').filter(|_| unopened > 0) {
            Some(shorter) => (address, unopened) = (shorter, unopened - 1),
            None => return address.len(),
        }
    }
}

/// The noun, with its space, that stands between a bracket and a reference: «Teor.», and not «véase».
fn own_noun(before: &str) -> Option<&str> {
    static NOUN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A\[(\p{L}+\.?|§)[ \u{a0}]\z").unwrap());
    const VERBS: [&str; 14] =
        ["ver", "véase", "vea", "vid.", "v.", "cf.", "cfr.", "see", "en", "de", "por", "según", "el", "la"];
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(30))..];
    let words = &near[near.rfind('[')?..];
    (!VERBS.contains(&NOUN.captures(words)?[1].to_lowercase().as_str())).then_some(&words[1..])
}

impl<'a> Lifter<'a> {
    fn lift(&mut self, range: Range<usize>, found: Found) {
        self.at = range.end;
        self.lifted.push(Lifted { range, found });
    }

    fn await_bracket(&mut self, at: usize) {
        self.pending.push(Lifted { range: at..at + 1, found: Found::Bracket });
    }

    /// The text between the last lifted range and the current position.
    fn before(&self) -> &'a str {
        &self.text[self.lifted.last().map_or(0, |last| last.range.end)..self.at]
    }

    fn step(&mut self) {
        let (at, rest) = (self.at, &self.text[self.at..]);
        let near = &rest[..rest.floor_char_boundary(MAX_LOOKAHEAD)];
        let done = self.lifted.last().map_or(0, |last| last.range.end);
        // A citation may start with a minus, which is passed before its `@` is seen.
        while self
            .pending
            .pop_if(|next| next.range.start < done.max(at - usize::from(rest.starts_with('@') && at > 0)))
            .is_some()
        {}
        if let Some(Lifted { range, found }) = self.pending.pop_if(|next| next.range.start <= at) {
            return self.lift(range, found);
        }
        match rest.as_bytes() {
            [b'$' | b'\\' | b'`' | b'~', ..] if let Some(formula) = self.finder.formula(at) => {
                self.formula(formula)
            }
            [b'\\', next, ..] if next.is_ascii_punctuation() => self.at += 2,
            [b'\\', ..] => self.text_command(near),
            [b'$', b'$', ..] => self.at += 2,
            [b'~' | b'^', ..] if self.script(near) => {}
            [b'`' | b'~', ..] => self.at = self.finder.code_end(at),
            [b'<', ..] => self.html(near),
            [b':', b':', b':', ..] if regions::margin_before(self.text, at).is_some() => {
                let line = at..regions::line_end(self.text, at);
                self.lift(line.clone(), Found::Fence(Fence::read(&self.text[line])));
            }
            [b':', b'/', b'/', ..] => {
                let scheme = ["https", "http"].into_iter().find(|scheme| self.before().ends_with(scheme));
                self.address(scheme.map(|scheme| at - scheme.len()));
            }
            [b'w', b'w', b'w', b'.', ..] => {
                self.address(
                    Some(at).filter(|_| {
                        !self.before().ends_with(|c: char| c.is_alphanumeric() || "/.".contains(c))
                    }),
                );
            }
            [b'[' | b'@', ..] if !self.citable.is_empty() && self.citation(near) => {}
            [b'@', ..] => self.at_sign(near),
            [b'{', ..] => self.attributes(near),
            [b'[', b'!', ..] => self.alert(near),
            [b'[', ..] => self.span(near),
            [b']', b'(' | b':', ..] => self.link_target(near),
            _ => self.at += 1,
        }
    }

    /// Lifts a formula with its attributes, which after a display may follow a space or a line break.
    fn formula(&mut self, formula: Formula) {
        let mut range = formula.range.clone();
        let after = &self.text[range.end..];
        let gap =
            if formula.is_display { after.len() - after.trim_start_matches([' ', '\n']).len() } else { 0 };
        let own = Attributes::starting(&after[gap..])
            .filter(|(own, _)| own.has_id_or_class() && !after[..gap].contains("\n\n"));
        let (attributes, length) = own.map_or_else(Default::default, |(own, length)| (own, gap + length));
        range.end += length;
        self.lift(range, Found::Formula(formula, attributes));
    }

    fn skip_past(&mut self, closer: String) {
        match (!self.missing.contains(&closer)).then(|| self.text[self.at..].find(&closer)) {
            Some(Some(length)) => self.at += length + closer.len(),
            Some(None) => self.missing.push(closer),
            None => {}
        }
    }

    fn html(&mut self, near: &str) {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            let attribute = r#"\s+[a-zA-Z_:][\w:.-]*(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`$]+))?"#;
            Regex::new(&format!(
                r"\A<(?:[a-zA-Z][a-zA-Z0-9-]*(?:{attribute})*\s*/?|[a-z]{{2,}}:[^\s<>]*|[\w.+-]+@[\w.-]+)>"
            ))
            .unwrap()
        });
        let is_named = |name: &&str| {
            near[1..].strip_prefix(name).is_some_and(|after| after.starts_with([' ', '\n', '>']))
        };
        self.at += TAG.find(near).map_or(1, |tag| tag.end());
        if near.starts_with("<!--") {
            self.skip_past("-->".into());
        } else if let Some(name) = RAW_ELEMENTS.into_iter().find(is_named) {
            self.skip_past(format!("</{name}"));
        }
    }

    fn address(&mut self, start: Option<usize>) {
        let Some(start) = start else { return self.at += 1 };
        let range = start..start + address_length(&self.text[start..]);
        if range.end > self.at + "www.".len() && !self.text[range.clone()].contains(reserved::is_reserved) {
            self.lift(range, Found::Address);
        } else {
            self.at = range.end.max(self.at + 1);
        }
    }

    /// Lifts the first piece of a citation, and keeps the others for when they are reached.
    fn citation(&mut self, near: &str) -> bool {
        let before = self.before();
        let start = self.at
            - usize::from(
                near.starts_with('@')
                    && before.ends_with('-')
                    && !before[..before.len() - 1].ends_with(char::is_alphanumeric),
            );
        let pieces = match near.as_bytes()[0] {
            b'[' => citations::in_brackets(near, start, self.citable),
            _ if before.ends_with(char::is_alphanumeric) => None,
            _ => citations::in_sentence(&self.text[start..self.at + near.len()], start, self.citable),
        };
        let Some(pieces) = pieces else { return false };
        self.pending.extend(pieces.into_iter().rev());
        true
    }

    fn at_sign(&mut self, near: &str) {
        static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A@(\w+(?:[-:.]\w+)+)").unwrap());
        let (at, before) = (self.at, self.before());
        let user = before.len()
            - before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || ".+-_".contains(c)).len();
        let user = before[before.len() - user..].trim_start_matches(['.', '+', '-', '_']).len();
        self.at += 1;
        let Some(name) = NAME.captures(near).and_then(|found| found.get(1)).map(|name| name.as_str()) else {
            return;
        };
        let (end, id) = (
            at + 1 + name.len(),
            name[..name.ceil_char_boundary(1)].to_lowercase() + &name[name.ceil_char_boundary(1)..],
        );
        if user > 0 && name.contains('.') && !name.contains(':') {
            self.lift(at - user..end, Found::Address);
        } else if user == 0
            && (Counted::of_id(&id).is_some() || id.starts_with("sec-") || id.starts_with("sec:"))
        {
            let is_closed = self.text[end..].starts_with(']') && !self.text[end..].starts_with("](");
            let noun = own_noun(before).filter(|_| is_closed);
            let (range, form) = match before.as_bytes() {
                _ if let Some(noun) = noun => (at - noun.len() - 1..end + 1, ReferenceStyle::Bare),
                [.., b'[', b'-'] if is_closed => (at - 2..end + 1, ReferenceStyle::Bare),
                [.., b'['] if is_closed => (at - 1..end + 1, ReferenceStyle::Name),
                _ => (at..end, ReferenceStyle::Name),
            };
            let noun = noun.map(|noun| format!("{}\u{a0}", noun.trim_end())).unwrap_or_default();
            self.lift(range, Found::Reference { id, form, noun });
        }
    }

    fn attributes(&mut self, near: &str) {
        let (at, before) = (self.at, &self.text[..self.at]);
        self.at += 1;
        let Some((attributes, length)) = Attributes::starting(near) else { return };
        let ends_line = near[length..].trim_start_matches(' ').chars().next().is_none_or(|c| c == '\n');
        let is_unnumbered = near.starts_with("{-}")
            && ends_line
            && before.rsplit('\n').next().is_some_and(|line| line.starts_with('#'));
        let is_of_link = !attributes.pairs.is_empty() && before.ends_with([')', ']']);
        // In «el cardinal {#A} es» the braces belong to the sentence, and are not attributes.
        let is_attached =
            ends_line || near[length..].starts_with(" #") || !before.ends_with(char::is_whitespace);
        if (attributes.has_id_or_class() && is_attached)
            || is_unnumbered
            || is_of_link
            || near.starts_with("{:")
        {
            self.lift(at..at + length, Found::Attributes(attributes));
        }
    }

    fn text_command(&mut self, near: &str) {
        static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
            let styles = "text(?:bf|it|tt|sc|sf|rm)|emph|alert|red|blue|green|textcolor\\{[a-z]+\\}";
            let spacing = concat!(
                r"(?:new|clear)page|pagebreak|noindent|centering|(?:small|med|big)skip|pause|",
                r"(?:script|footnote|normal)size|small|tiny|[lL]arge"
            );
            Regex::new(&format!(r"\A\\(?:(?:{styles})\{{|vspace\*?\{{[^{{}}]*\}}|(?:{spacing})\b)")).unwrap()
        });
        let Some(command) = COMMAND.find(near).map(|found| found.as_str()) else { return self.at += 1 };
        if command.ends_with('{') {
            let Some(length) = regions::group_length(&near[command.len() - 1..]) else { return self.at += 1 };
            self.await_bracket(self.at + command.len() + length - 2);
        }
        self.lift(self.at..self.at + command.len(), Found::TextCommand);
    }

    fn span(&mut self, near: &str) {
        let end = near[1..]
            .find(['[', ']', '\n'])
            .map(|length| length + 1)
            .filter(|end| near[*end..].starts_with("]{"));
        match end.filter(|end| {
            Attributes::starting(&near[end + 1..]).is_some() && !self.text[..self.at].ends_with(']')
        }) {
            Some(end) => {
                self.await_bracket(self.at + end);
                self.lift(self.at..self.at + 1, Found::Bracket);
            }
            None => self.at += 1,
        }
    }

    /// Lifts the signs of `H~2~O` and `m^2^`. Those of `Teorema~2~y` are LaTeX's spaces, and those of `2^3^4` are powers.
    fn script(&mut self, near: &str) -> bool {
        static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\A(?:~(?<low>[-+−]?[0-9]{1,4}[-+−]?|[a-z]{1,2}(?:[-+][0-9])?)~(?:[^\p{Ll}0-9~]|\z)|\^(?<high>[-+−]?[0-9a-z]{1,6}[-+−]?)\^(?:[^\p{Ll}0-9(]|\z))").unwrap()
        });
        let follows_word = self.text[..self.at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let Some(found) = SCRIPT.captures(near).filter(|_| follows_word) else { return false };
        let (inside, [open, close]) = match (found.name("low"), found.name("high")) {
            (Some(low), _) => (low, ["<sub>", "</sub>"]),
            (_, Some(high)) => (high, ["<sup>", "</sup>"]),
            _ => return false,
        };
        let (start, end) = (self.at, self.at + inside.end());
        self.lift(start..start + 1, Found::Tag(open));
        self.lift(end..end + 1, Found::Tag(close));
        true
    }

    fn alert(&mut self, near: &str) {
        static ALERT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\A\[!([a-zA-Z]+)\][+-]?(?:\s|\z)").unwrap());
        let is_in_quote =
            regions::margin_before(self.text, self.at).is_some_and(|margin| margin.trim_end().ends_with('>'));
        match ALERT.captures(near).filter(|_| is_in_quote) {
            Some(found) => {
                self.lift(self.at..self.at + found[0].trim_end().len(), Found::Alert(found[1].to_lowercase()))
            }
            None => self.at += 1,
        }
    }

    /// Skips the target of a link, or of the definition of one.
    fn link_target(&mut self, near: &str) {
        static TARGET: LazyLock<Regex> = LazyLock::new(|| {
            let title = r#"(?:\s+(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\)))?"#;
            let inline = format!(r"\(\s*(?:<[^<>\n]*>|(?:\\.|[^\s()]|\([^\s()]*\))*){title}\s*\)");
            let defined = format!(r":[ \t]*\n?[ \t]*(?:<[^<>\n]*>|[^\s$\\][^\s$]*){title}[ \t]*(?:\n|\z)");
            Regex::new(&format!(r"\A\](?:{inline}|{defined})")).unwrap()
        });
        let is_definition = || {
            let before =
                &self.text[self.text.ceil_char_boundary(self.at.saturating_sub(MAX_LOOKAHEAD))..self.at];
            let Some((_, label)) = before.rsplit_once('[') else { return false };
            !label.starts_with('^') && regions::margin_before(self.text, self.at - label.len() - 1).is_some()
        };
        let target = TARGET.find(near).filter(|target| !target.as_str().contains("\n\n"));
        self.at +=
            target.filter(|_| near.starts_with("](") || is_definition()).map_or(1, |target| target.end());
    }
}
