//! A command of a LaTeX file with its arguments, read without knowing what it means.

/// An argument that is not closed within this many bytes is not one.
const MAX_BYTES: usize = 20_000;

pub struct Command<'a> {
    /// The name, with no backslash and no star.
    pub name: &'a str,
    /// The rest of the file, from after what has been read.
    pub rest: &'a str,
}

impl<'a> Command<'a> {
    /// Reads what stands between two signs, if the first comes next.
    pub fn enclosed(&mut self, open: char, close: char) -> Option<&'a str> {
        let text = self.rest.trim_start().strip_prefix(open)?;
        let (mut depth, mut is_escaped) = (0, false);
        for (at, sign) in text.char_indices() {
            match sign {
                _ if at > MAX_BYTES => {
                    self.rest = &text[at..];
                    return None;
                }
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = true,
                _ if sign == close && depth == 0 => {
                    self.rest = &text[at + 1..];
                    return Some(&text[..at]);
                }
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
        }
        self.rest = "";
        None
    }

    pub fn group(&mut self) -> Option<&'a str> {
        self.enclosed('{', '}')
    }

    pub fn option(&mut self) -> Option<&'a str> {
        self.enclosed('[', ']')
    }

    /// Reads all the groups and options that follow, and gives the groups.
    pub fn groups(&mut self) -> Vec<&'a str> {
        let mut groups = Vec::new();
        loop {
            while self.option().is_some() {}
            match self.group() {
                Some(group) => groups.push(group),
                None => return groups,
            }
        }
    }

    /// Reads the groups and options that follow with no space before them.
    pub fn adjoining_groups(&mut self) {
        while self.rest.starts_with(['{', '[']) && self.group().or_else(|| self.option()).is_some() {}
    }

    /// Reads the name, the parameters and the body of a macro that is being defined.
    pub fn definition(&mut self) {
        self.run_of(|sign| sign == '*');
        self.macro_name();
        self.run_of(|sign| sign == '#' || sign.is_ascii_digit());
        self.groups();
    }

    /// Reads signs for as long as they are of a kind, after any spaces.
    pub fn run_of(&mut self, is_of_kind: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let (run, rest) = text.split_at(text.find(|sign| !is_of_kind(sign)).unwrap_or(text.len()));
        self.rest = rest;
        run
    }

    /// Reads the name of another command, in braces or not.
    pub fn macro_name(&mut self) -> Option<String> {
        if let Some(name) = self.group() {
            return Some(name.trim().into());
        }
        self.rest = self.rest.trim_start().strip_prefix('\\')?;
        Some(format!("\\{}", self.run_of(|sign| sign.is_ascii_alphabetic() || sign == '@')))
    }
}
