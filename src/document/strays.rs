//! Markup that would be published as it was typed, though its author meant something by it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Reader;
use crate::diagnostic::{Code, Refusal};
use crate::text::bytes;

pub const NOT_RUN: &str = "this chunk is shown as code, and is not run; to run Python or R, put `python = [\"python3\"]` or \
    `r = [\"Rscript\"]` under [code] in site.toml";

pub const PUBLISHED: &str = "this condition is not read here, so the text is published for every reader; \
    put it between `::: {.content-visible when-profile=\"…\"}` and `:::`";

/// How far past a text the markup that starts in it may run.
const MAX_LOOKAHEAD: usize = 300;

#[derive(Clone, Copy)]
enum Loudness {
    Fault(Code),
    Warning,
    /// A warning that stops no build.
    Notice,
}

/// Each kind of stray markup: its pattern, how loud it is, and its message.
const STRAYS: [(&str, Loudness, &str); 15] = [
    (
        r"@ref\(",
        Loudness::Notice,
        "bookdown's reference is shown as it is typed; label the chunk `fig-x` or `tbl-x`, and write `@fig-x`",
    ),
    (
        r"\$\$|\\begin\{",
        Loudness::Fault(Code::Latex),
        "this would not become a formula: it is never closed, or has an empty line inside",
    ),
    (r"\[\^[^\]\s]{1,80}\]", Loudness::Fault(Code::BrokenLink), "this note is never defined"),
    (
        r"\]\([^()<>\n]{1,200} [^()<>\n]{0,200}\.[a-zA-Z]{2,8}(?:#[^()\s]*)?\)",
        Loudness::Fault(Code::BrokenLink),
        "a link with spaces goes between angle brackets: [texto](<mi archivo.md>)",
    ),
    (r"(?-u:\B)\\[a-zA-Z]{2,}", Loudness::Warning, "LaTeX outside a formula is shown as it is typed"),
    (
        r"\[\[\p{Alphabetic}[^\[\]\n]*\]\]",
        Loudness::Warning,
        "a wiki link is shown as it is typed; write [texto](página.md)",
    ),
    (
        r"\^\[[^\]\n]* ",
        Loudness::Warning,
        "a note inside a sentence is shown as it is typed; write [^nombre], and define it below",
    ),
    (
        r"(?-u:\B)==\p{Alphabetic}[^=\n]*==",
        Loudness::Warning,
        "highlighting is shown as it is typed; write <mark>…</mark>",
    ),
    (r"%%[^%]*%%", Loudness::Warning, "this comment would be published; write {# … #}"),
    (
        r"(?m)^(?:!!!|\?\?\?) [a-z]+",
        Loudness::Warning,
        "this admonition is shown as it is typed; write `::: {.callout-note}`",
    ),
    (
        r"(?m)^\+[-=:]{3,}\+",
        Loudness::Warning,
        "a grid table is shown as it is typed; write the table with bars alone",
    ),
    (
        r"(?m)^(?:\(@\w*\)|#\.) ",
        Loudness::Warning,
        "this list is shown as it is typed; start each item with `1.`",
    ),
    (r"\{:[a-z_:]+\}", Loudness::Warning, "this directive of Kramdown's is shown as it is typed"),
    (
        r"(?-u:\B)@(?:[lL]st|[vV]id)-[\w-]+",
        Loudness::Notice,
        "this kind of reference is shown as it is typed",
    ),
    (r"\{[^{}\n]*(?:when|unless)-profile", Loudness::Notice, PUBLISHED),
];

impl Reader<'_> {
    /// Reports text that a browser would hide: all that follows an unclosed comment, and the middle of
    /// «x<y entonces z>w».
    pub(super) fn look_for_false_html(&mut self, html: &str, range: &Range<usize>) {
        static INEQUALITIES: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\A<[a-zA-Z]\s[^=<>/]*\w>").unwrap());
        if html.trim_start().starts_with("<!--") && !self.text[range.start..].contains("-->") {
            self.refuse(Code::Markup, range, "this comment is never closed with `-->`");
        } else if html.contains("when-profile") || html.contains("unless-profile") {
            self.notice(range, Refusal::new(Code::Markup, PUBLISHED));
        } else if INEQUALITIES.is_match(html) {
            self.warn(
                range,
                "this is read as an HTML tag, and is not shown; write an inequality as a formula",
            );
        }
    }

    /// Reports the stray markup that starts in a range of prose.
    pub(super) fn look_for_strays(&mut self, range: &Range<usize>) {
        static ANY: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&STRAYS.map(|stray| format!("({})", stray.0)).join("|")).unwrap());
        let is_suspect = |byte: u8| {
            (b'['..=b'^').contains(&byte)
                | (byte | 1 == b'%')
                | (byte == b'=')
                | (byte == b'+')
                | (byte == b'{')
                | (byte == b'!')
                | (byte == b'@')
                | (byte == b'#')
                | (byte == b'?')
        };
        if bytes::find(&self.text[range.clone()], is_suspect).is_none() {
            return;
        }
        let (near, mut at) =
            (&self.text[..self.text.floor_char_boundary(range.end + MAX_LOOKAHEAD)], range.start);
        while let Some(found) =
            ANY.captures_at(near, at).filter(|found| found.get_match().start() < range.end)
        {
            let place = found.get_match().range();
            at = place.end;
            match STRAYS.iter().zip(found.iter().skip(1)).find(|(_, group)| group.is_some()) {
                _ if near[..place.start].ends_with(['\\', ':']) => {}
                Some(((_, Loudness::Fault(code), message), _)) => self.refuse(*code, &place, *message),
                Some(((_, Loudness::Warning, message), _)) => self.warn(&place, *message),
                Some(((_, Loudness::Notice, message), _)) => {
                    self.notice(&place, Refusal::new(Code::Markup, *message))
                }
                None => {}
            }
        }
    }
}
