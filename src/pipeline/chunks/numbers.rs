//! The values and texts that code gives, with each number as a fact.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use num_traits::Zero;
use regex::{Captures, Regex};

use super::signs::Signs;
use crate::compute::inputs::quoted_texts;
use crate::compute::transcript::Cell;
use crate::facts::phrase::{EXPONENT, Notation, Phrase, phrase};
use crate::facts::printed::{NumberFormat, Printed};
use crate::facts::{Fact, Origin};
use crate::marks::insert::{Insert, Inserts};
use crate::maths::number::exact::{self, Rational, power_of_ten, whole};
use crate::text::reserved;

/// A float outside these powers of ten is written with one.
const PLAIN_POWERS: std::ops::Range<i32> = -7..15;

/// Takes out what may not be published: the build's own characters, a terminal's colours, and memory addresses.
pub fn publishable(text: &str) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\x1b\[[0-9;]*[a-zA-Z]|(?m:^[^\r\n]*\r+\b)|(?: at|:) 0x[0-9a-fA-F]{6,}(>)").unwrap()
    });
    let text = text.replace("\r\n", "\n");
    let is_unfit = |c: char| reserved::is_reserved(c) || (c.is_control() && !"\n\t".contains(c));
    NOISE.replace_all(&text, "$1").replace(is_unfit, "")
}

/// Makes the facts of one chunk or expression.
pub struct Numbers<'a> {
    pub inserts: &'a Inserts,
    /// What the names of its facts start with, and how many it has made.
    pub stem: String,
    pub count: usize,
    pub meaning: String,
    pub origin: Arc<Origin>,
    /// The code, whose own texts hold the numbers that were typed.
    pub code: &'a str,
    pub signs: Signs,
    /// Whether what it writes goes inside a formula.
    pub is_in_formula: bool,
}

impl Numbers<'_> {
    fn fact(&mut self, value: Rational, is_flag: bool) -> Printed {
        self.count += 1;
        let name = if self.count == 1 { self.stem.clone() } else { format!("{}.{}", self.stem, self.count) };
        Arc::new(Fact { name, meaning: self.meaning.clone(), value, is_flag, origin: self.origin.clone() })
            .into()
    }

    fn placeholder(&self, printed: Printed) -> String {
        self.inserts.placeholder(Insert::Number(printed))
    }

    fn decimal(&mut self, value: Rational) -> String {
        let printed = self.fact(value, false);
        self.placeholder(printed)
    }

    /// Gives LaTeX, and whether that needs a formula around it.
    fn float(&mut self, written: &str) -> (String, bool) {
        let Some(value) = exact::parse_decimal(written) else {
            return (
                written.to_lowercase().replace("inf", "∞").replace('-', "−").replace("nan", "NaN"),
                false,
            );
        };
        let power = exact::digits_before_point(&value) - 1;
        if value.is_zero() || PLAIN_POWERS.contains(&power) {
            return (self.decimal(value), false);
        }
        (self.scientific_latex(value), true)
    }

    /// The three numbers of `2,5 · 10⁸`.
    fn scientific(&mut self, value: Rational) -> [Printed; 3] {
        let power = if value.is_zero() { 0 } else { exact::digits_before_point(&value) - 1 };
        [value / power_of_ten(power), whole(10), whole(power)].map(|number| self.fact(number, false))
    }

    fn scientific_latex(&mut self, value: Rational) -> String {
        let [mantissa, ten, power] = self.scientific(value).map(|number| self.placeholder(number));
        format!("{mantissa} \\cdot {ten}^{{{power}}}")
    }

    fn scientific_prose(&mut self, value: Rational) -> String {
        let [mantissa, ten, power] = self.scientific(value);
        self.inserts.of_phrase(phrase![mantissa, "·", ten, Phrase::from(power).styled(EXPONENT)])
    }

    /// A numeral keeps the decimals that it was written with.
    fn as_written(&mut self, plain: &str, form: NumberFormat) -> Option<String> {
        let unit = if form == NumberFormat::Percent { whole(100) } else { whole(1) };
        let decimals = plain.split_once('.').map_or(0, |parts| parts.1.len());
        let value = exact::parse_decimal(plain)?;
        let has_zeros_to_keep = exact::decimals_needed(&value) != Some(decimals);
        let printed = self.fact(value / unit, false).with_form(form);
        Some(self.placeholder(if has_zeros_to_keep {
            printed.with_decimals(decimals as i32)
        } else {
            printed
        }))
    }

    /// Reads a text that is one number, as `format` and its kin write one.
    fn formatted(&mut self, text: &str) -> Option<String> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\A\+?([-−]?)([1-9][0-9]{0,2}(?:([., _\u{a0}\u{202f}'])[0-9]{3})+|0|[1-9][0-9]*)(?:([.,])([0-9]+))?\s*(%?)\z").unwrap()
        });
        let found = NUMBER.captures(text)?;
        let part = |index: usize| found.get(index).map_or("", |part| part.as_str());
        let (mut units, mut decimals) = (part(2), part(5));
        // `1,234` and `1.234` have decimals, unless the code asks for that sign between thousands.
        let groups = match part(3) {
            "," => self.signs.group == Some(','),
            "." => self.signs.group == Some('.'),
            _ => true,
        };
        if !groups && decimals.is_empty() && units.matches(part(3)).count() == 1 {
            (units, decimals) = units.split_once(part(3))?;
        }
        let sign = if part(1).is_empty() { "" } else { "-" };
        let plain = format!("{sign}{}.{decimals}", units.replace(|c: char| !c.is_ascii_digit(), ""));
        self.as_written(
            plain.trim_end_matches('.'),
            if part(6).is_empty() { NumberFormat::Digits } else { NumberFormat::Percent },
        )
    }

    /// Makes facts of the numerals in Markdown or LaTeX. One that stands in a text of the code was typed, and is left to
    /// the rule for numbers.
    pub fn in_text(&mut self, text: &str) -> String {
        let text = &self.signs.as_plain(text);
        static FORMAT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{[^{}]*[:\[(.a-z][^{}]*\}|%[-+ 0-9.]*[a-z]").unwrap());
        static NUMERAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+(?:[.,][0-9]+)?").unwrap());
        // The first kinds are markup, dates and names, which are left as they are.
        static PART: LazyLock<Regex> = LazyLock::new(|| {
            let markup = r"(?m:^\s*[0-9]+[.)] )|&#?\w+;|</?[a-zA-Z][^<>]*>|\]\([^()]*\)|\{[#.][^{}]*\}|`[^`]*`|_\{?[0-9]+|\\[a-zA-Z]+";
            let label = r"[0-9]+(?:[-/:][0-9]+){2,}|\b0[0-9]+|\p{L}+[0-9]\w*";
            let number = r"(?<sign>[-−] ?)?(?<digits>[0-9]+(?:\.[0-9]+)?)(?<power>e[-+][0-9]+)?";
            Regex::new(&format!("{markup}|(?<label>{label})|{number}")).unwrap()
        });
        let mut typed = BTreeSet::new();
        for (own, _) in quoted_texts(self.code) {
            let own = self.signs.as_plain(&FORMAT.replace_all(own, " "));
            typed.extend(NUMERAL.find_iter(&own).map(|numeral| numeral.as_str().to_owned()));
        }
        let is_all_latex = self.is_in_formula;
        let is_in_formula = |before: &str| is_all_latex || before.matches('$').count() % 2 == 1;
        let replace = |found: &Captures| {
            let (whole, before) = (found.get_match(), &text[..found.get_match().start()]);
            if let Some(label) = found.name("label") {
                return self.inserts.of_phrase(Phrase::label(Notation::Source, label.as_str()));
            }
            let Some(digits) = found.name("digits").filter(|digits| !typed.contains(digits.as_str())) else {
                return whole.as_str().into();
            };
            let follows_operand =
                before.trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit() || ")}]-".contains(c))
                    || (found.name("sign").is_some_and(|sign| sign.as_str().ends_with(' '))
                        && before.trim_end().ends_with(char::is_alphabetic))
                    || before.ends_with(char::is_alphabetic)
                    || (before.trim_end_matches(' ').ends_with('\n') && whole.as_str().starts_with("- "));
            let (operator, sign) = match found.name("sign") {
                Some(operator) if follows_operand => (operator.as_str(), ""),
                sign => ("", sign.map_or("", |_| "-")),
            };
            let plain = format!("{sign}{}", digits.as_str());
            let number = match found
                .name("power")
                .and_then(|power| exact::parse_decimal(&format!("{plain}{}", power.as_str())))
            {
                Some(value) if is_in_formula(before) => Some(self.scientific_latex(value)),
                Some(value) => Some(self.scientific_prose(value)),
                None => self.as_written(&plain, NumberFormat::Digits),
            };
            format!("{operator}{}", number.unwrap_or(plain))
        };
        PART.replace_all(text, replace).into_owned()
    }

    /// A value as Markdown, or as LaTeX for a formula. `text` says how to write one that is a text and no number.
    pub fn cell(&mut self, cell: &Cell, text: impl Fn(&mut Self, &str) -> String) -> String {
        let (written, is_formula) = match cell {
            Cell::Flag(holds) => {
                let printed = self.fact(whole(u8::from(*holds)), true);
                (self.placeholder(printed), false)
            }
            Cell::Number(written) => match exact::parse(written) {
                Some(value) => {
                    let printed = self.fact(value, false).with_form(NumberFormat::Fraction);
                    (self.placeholder(printed), false)
                }
                None => (text(self, written), false),
            },
            Cell::Float(written) => self.float(written),
            Cell::Latex(latex) => (self.in_text(&publishable(latex)), true),
            Cell::Text(written) => {
                let written = publishable(written);
                (self.formatted(written.trim()).unwrap_or_else(|| text(self, &written)), false)
            }
        };
        if is_formula && !self.is_in_formula { format!("\\({written}\\)") } else { written }
    }
}
