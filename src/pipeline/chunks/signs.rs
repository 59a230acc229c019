//! The decimal and thousands signs that code has asked for, which tell how to read the numbers that it formats.

use std::sync::LazyLock;

use regex::{Captures, Regex};

#[derive(Clone, Copy, Default)]
pub struct Signs {
    has_decimal_comma: bool,
    pub group: Option<char>,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

impl Signs {
    fn of(code: &str) -> Signs {
        static DECIMAL_COMMA: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"(?:decimal\.mark|decimal)\s*=\s*["'],|replace\(["']\.["'],\s*["'],"#));
        static COMMAS_GROUP: LazyLock<Regex> = LazyLock::new(|| regex(r#":[<>+\d]*,|big\.mark\s*=\s*["'],"#));
        static POINTS_GROUP: LazyLock<Regex> = LazyLock::new(|| {
            regex(r#"(?:big\.mark|thousands)\s*=\s*["']\.|replace\(["'][,_X]["'],\s*["']\."#)
        });
        let group =
            if POINTS_GROUP.is_match(code) { Some('.') } else { COMMAS_GROUP.is_match(code).then_some(',') };
        Signs { has_decimal_comma: DECIMAL_COMMA.is_match(code), group }
    }

    /// The signs of one chunk or expression. One that formats nothing itself may call a function of the page that does.
    pub fn within(page: PageSigns, code: &str) -> Signs {
        static FORMATS: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"sprintf|format|kable|round|paste|cat\(|\bf["']|%"#));
        let own = if FORMATS.is_match(code) { Signs::of(code) } else { page.anywhere };
        Signs { has_decimal_comma: own.has_decimal_comma || page.prints_commas, ..own }
    }

    /// Writes the numerals of a text with a decimal point and no groups.
    pub fn as_plain(self, text: &str) -> String {
        static POINTS: LazyLock<Regex> = LazyLock::new(|| regex(r"\b[1-9][0-9]{0,2}(?:\.[0-9]{3})+\b"));
        static COMMAS: LazyLock<Regex> = LazyLock::new(|| regex(r"\b[1-9][0-9]{0,2}(?:,[0-9]{3})+\b"));
        static DECIMAL: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9]),([0-9])"));
        let mut text = text.to_owned();
        if let Some(group) = self.group {
            let grouped = if group == '.' { &POINTS } else { &COMMAS };
            text = grouped.replace_all(&text, |found: &Captures| found[0].replace(group, "")).into_owned();
        }
        if self.has_decimal_comma { DECIMAL.replace_all(&text, "$1.$2").into_owned() } else { text }
    }
}

/// What all of a page's code says of the signs.
#[derive(Clone, Copy)]
pub struct PageSigns {
    anywhere: Signs,
    /// Whether R has been told to write every number with a comma.
    prints_commas: bool,
}

impl PageSigns {
    pub fn of(code: &str) -> PageSigns {
        static OUT_DEC: LazyLock<Regex> = LazyLock::new(|| regex(r#"OutDec\s*=\s*["'],"#));
        PageSigns { anywhere: Signs::of(code), prints_commas: OUT_DEC.is_match(code) }
    }
}
