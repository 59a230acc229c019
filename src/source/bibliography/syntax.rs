//! The entries of a BibTeX file, as they are written. One that is malformed spoils no other.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A part of a value. Parts are joined by `#`.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(&'a str),
    /// The name of a `@string`, and where it is written.
    Abbreviation(&'a str, usize),
}

pub struct RawField<'a> {
    /// It is in lower case.
    pub name: String,
    pub parts: Vec<Part<'a>>,
}

/// Where an entry is malformed, and how.
pub type Malformed = (usize, String);

pub struct RawEntry<'a> {
    /// It is in lower case. A `string` has no key, and its fields are abbreviations.
    pub kind: String,
    pub key: &'a str,
    /// From its `@` to the end of its key.
    pub head: Range<usize>,
    pub fields: Result<Vec<RawField<'a>>, Malformed>,
}

struct Parser<'a> {
    /// The file, up to where the next entry starts a line.
    text: &'a str,
    at: usize,
}

/// The length of a text up to a closing sign that no brace encloses.
fn length_to(text: &str, closer: u8) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => {}
            _ if byte == closer && depth == 0 => return Some(at),
            b'{' => depth += 1,
            b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
        while self.rest().starts_with('%') {
            self.at = self.text.len()
                - self.rest().split_once('\n').map_or(0, |(_, after)| after.trim_start().len());
        }
    }

    fn eat(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let is_next = self.rest().starts_with(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn expected<T>(&self, what: &str) -> Result<T, Malformed> {
        Err((self.at.min(self.text.trim_end().len().saturating_sub(1)), format!("expected {what}")))
    }

    fn word(&mut self, ends: &str) -> &'a str {
        self.skip_blanks();
        let word =
            self.rest().split(|c: char| c.is_whitespace() || ends.contains(c)).next().unwrap_or_default();
        self.at += word.len();
        word
    }

    fn part(&mut self) -> Result<Part<'a>, Malformed> {
        for (opener, closer) in [('{', b'}'), ('"', b'"')] {
            if self.eat(opener) {
                let length = length_to(self.rest(), closer)
                    .ok_or((self.at - 1, format!("this `{opener}` is never closed")))?;
                let text = &self.rest()[..length];
                self.at += length + 1;
                return Ok(Part::Text(text));
            }
        }
        match self.word(",#{}()\"=") {
            "" => self.expected("a value"),
            number if number.starts_with(|c: char| c.is_ascii_digit()) => Ok(Part::Text(number)),
            name => Ok(Part::Abbreviation(name, self.at - name.len())),
        }
    }

    fn fields(&mut self, closer: char) -> Result<Vec<RawField<'a>>, Malformed> {
        let mut fields = Vec::new();
        loop {
            while self.eat(',') {}
            if self.eat(closer) {
                return Ok(fields);
            }
            let name = self.word(",{}()\"=").to_lowercase();
            if name.is_empty() {
                return self.expected(&format!("a field, or `{closer}`"));
            } else if !self.eat('=') {
                return self.expected("`=`");
            }
            let mut parts = vec![self.part()?];
            while self.eat('#') {
                parts.push(self.part()?);
            }
            fields.push(RawField { name, parts });
            if !self.rest().starts_with([',', closer]) {
                return self.expected("a comma");
            }
        }
    }
}

/// The entries and the abbreviations of a file. Any text between them is a comment.
pub fn entries(text: &str) -> Vec<RawEntry<'_>> {
    static HEAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[ \t]*%.*|(?:^|[\s},)])(@\s*([a-zA-Z]+)\s*[{(])").unwrap());
    static AT_LINE_START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\n[ \t]*@[a-zA-Z]+[ \t]*[{(]").unwrap());
    let (mut entries, mut at, mut next_line, mut has_unclosed_comment) = (Vec::new(), 0, 0, false);
    while let Some(found) = HEAD.captures_at(text, at) {
        at = found.get_match().end();
        let (Some(head), Some(kind)) = (found.get(1), found.get(2)) else { continue };
        let (kind, closer) =
            (kind.as_str().to_lowercase(), if head.as_str().ends_with('{') { '}' } else { ')' });
        if ["comment", "preamble"].contains(&kind.as_str()) {
            let length = if has_unclosed_comment { None } else { length_to(&text[at..], closer as u8) };
            (at, has_unclosed_comment) = (at + length.unwrap_or(0), length.is_none());
            continue;
        }
        if next_line < at {
            next_line = AT_LINE_START.find_at(text, at).map_or(text.len(), |next| next.start());
        }
        let mut parser = Parser { text: &text[..next_line], at };
        let key = if kind == "string" { "" } else { parser.word(&format!(",={closer}")) };
        let (head, fields) = (head.start()..parser.at, parser.fields(closer));
        // The closing sign stays unread, since the next entry may touch it.
        at = if fields.is_ok() { parser.at - 1 } else { next_line };
        entries.push(RawEntry { kind, key, head, fields });
    }
    entries
}
