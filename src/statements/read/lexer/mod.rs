//! Cuts running text into the tokens of arithmetic.

mod brackets;
mod calculus;
mod formula;
mod units;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::maths::number::exact::{Operator, Rational, whole};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::number_words;
use crate::maths::syntax::numerals::{self, Dialect, Numeral, superscript_digit};
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{Kind, Token};
use crate::maths::syntax::tree::{ExprKind, Fold};
use crate::passages::{Formula, Ranges};
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

const SYMBOL: Kind = Kind::Opaque(Reason::Notation);
/// In a formula these signs end a statement, and any other sign that is not known is part of one.
const SEPARATORS: &str = ".;:?¿¡∀∃∄∴∵□■∎\"“”«»";

const DIGRAPHS: [(&str, Kind); 23] = [
    // LaTeX that a page leaves for a script to draw.
    ("\\times", Kind::Operator(Operator::Multiply)),
    ("\\cdot ", Kind::Operator(Operator::Multiply)),
    ("\\div", Kind::Operator(Operator::Divide)),
    ("\\(", Kind::Break),
    ("\\)", Kind::Break),
    ("\\[", Kind::Break),
    ("\\]", Kind::Break),
    ("<=>", Kind::Break),
    ("==>", Kind::Break),
    ("===", Kind::Break),
    ("-->", Kind::Break),
    ("=>", Kind::Break),
    ("->", Kind::Break),
    ("<<", Kind::Foreign),
    (">>", Kind::Foreign),
    ("<=", Kind::Relation(Relation::AtMost)),
    (">=", Kind::Relation(Relation::AtLeast)),
    ("==", Kind::Relation(Relation::Equal)),
    (":=", Kind::Relation(Relation::Equal)),
    (": =", Kind::Relation(Relation::Equal)),
    ("<>", Kind::Relation(Relation::Unequal)),
    ("**", Kind::Operator(Operator::Power)),
    ("...", Kind::Ellipsis),
];

fn sign(c: char, in_formula: bool) -> Kind {
    match c {
        '+' => Kind::Operator(Operator::Add),
        '-' | '−' | '–' | '‑' | '‐' => Kind::Operator(Operator::Subtract),
        '*' | '×' | '·' | '⋅' | '∗' | '∙' | '✕' => Kind::Operator(Operator::Multiply),
        '/' | '÷' | '⁄' | '∕' => Kind::Operator(Operator::Divide),
        '^' => Kind::Operator(Operator::Power),
        '=' | '≔' => Kind::Relation(Relation::Equal),
        '≈' | '≃' | '≅' => Kind::Relation(Relation::Approximate),
        '≡' => Kind::Relation(Relation::Congruent),
        '≢' => Kind::Relation(Relation::Incongruent),
        '∣' => Kind::Relation(Relation::Divides),
        '∤' => Kind::Relation(Relation::DoesNotDivide),
        '≠' => Kind::Relation(Relation::Unequal),
        '<' => Kind::Relation(Relation::Less),
        '≤' | '⩽' => Kind::Relation(Relation::AtMost),
        '>' => Kind::Relation(Relation::Greater),
        '≥' | '⩾' => Kind::Relation(Relation::AtLeast),
        '(' | '[' => Kind::Open,
        ')' | ']' => Kind::Close,
        ',' => Kind::Comma,
        '%' => Kind::Percent,
        '!' => Kind::Bang,
        '…' | '⋯' => Kind::Ellipsis,
        '√' => Kind::Function(Function::Root),
        '∑' => Kind::Series(Fold::Sum),
        '∏' => Kind::Series(Fold::Product),
        '⌋' | '⌉' => Kind::Close,
        // A chain is read again with the lower signs.
        '±' if in_formula => Kind::Operator(Operator::Add),
        '∓' if in_formula => Kind::Operator(Operator::Subtract),
        '∞' if in_formula => Kind::Known(ExprKind::Infinity.into()),
        '∫' if in_formula => Kind::Integral,
        '∂' if in_formula => Kind::Letter(c.into()),
        '∇' if in_formula => Kind::Gradient,
        '∘' if in_formula => Kind::Compose,
        '‖' | '∥' if in_formula => Kind::DoubleBar,
        '∪' if in_formula => Kind::Infix(Function::Union),
        '∩' if in_formula => Kind::Infix(Function::Intersection),
        '∖' if in_formula => Kind::Infix(Function::Difference),
        '∅' if in_formula => Kind::Known(ExprKind::Set(Default::default()).into()),
        '#' if in_formula => Kind::Function(Function::Abs),
        '⊤' | '⊺' if in_formula => Kind::Letter("T".into()),
        '∞' | '∂' | '∫'..='∳' => Kind::Opaque(Reason::Limit),
        '←'..='⇿' | '⟵'..='⟿' | BREAK_MASK => Kind::Break,
        _ if in_formula && SEPARATORS.contains(c) => Kind::Break,
        SYMBOL_MASK | '□' | '′'..='‴' | '⁗' | '‰' => SYMBOL,
        '±' | '&' | '\\' | '_' | '~' | '•' | '{' | '}' | '⟨' | '⟩' | '‖' | '∀'..='⋿' => {
            Kind::Foreign
        }
        _ if c.is_numeric() => SYMBOL,
        _ if in_formula => Kind::Foreign,
        _ => Kind::Break,
    }
}

struct Lexer<'a> {
    text: &'a str,
    /// The parts of the text that are masked. A formula's nodes there are not read.
    hidden: &'a Ranges<char>,
    dialect: Dialect,
    tokens: Vec<Token>,
    at: usize,
    end: usize,
    in_formula: bool,
    spaced: bool,
    /// Where the remark on this row of a display starts, among the tokens.
    aside: Option<usize>,
    /// Remarks taken out from between two rows of one equation.
    remarks: Vec<Token>,
}

pub fn tokenize(text: &str, formulas: &[Formula], hidden: &Ranges<char>, dialect: Dialect) -> Vec<Token> {
    let mut lexer = Lexer::new(text, hidden, dialect);
    for formula in formulas {
        if lexer.reaches(&formula.tree.place) {
            lexer.formula(formula);
        }
    }
    lexer.finish()
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, hidden: &'a Ranges<char>, dialect: Dialect) -> Lexer<'a> {
        Lexer {
            text,
            hidden,
            dialect,
            tokens: Vec::new(),
            at: 0,
            end: text.len(),
            in_formula: false,
            spaced: true,
            aside: None,
            remarks: Vec::new(),
        }
    }

    /// Reads plain text up to an offset, which no numeral or word runs past.
    fn read_to(&mut self, end: usize) {
        while let Some(plain) = self.text.get(self.at..end)
            && let Some(first) = plain.chars().next()
        {
            self.step(first, plain);
        }
    }

    /// Reads up to a part of a formula, and says whether that part is still to be read.
    /// It is not if it is masked, or if the last token took it in, as in `5 \text{ millones}`.
    fn reaches(&mut self, place: &Range<usize>) -> bool {
        if place.is_empty() || self.hidden.covers(place) {
            return false;
        }
        self.read_to(place.start);
        self.at == place.start
    }

    fn finish(mut self) -> Vec<Token> {
        self.read_to(self.end);
        self.tokens.append(&mut self.remarks);
        self.tokens
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token {
            kind,
            range: self.at..self.at + length,
            spaced: std::mem::take(&mut self.spaced),
            in_formula: self.in_formula,
        });
        self.at += length;
    }

    /// Joins a row of a display to the one above, without the remark or the comma that ended that one.
    fn continue_row(&mut self) {
        if let Some(start) = self.aside.take() {
            let end = self.end;
            self.remarks.push(Token { kind: Kind::Break, range: end..end, spaced: true, in_formula: true });
            self.remarks.extend(self.tokens.drain(start..));
        }
        self.tokens.pop_if(|last| matches!(&self.text[last.range.clone()], "," | "."));
        // A sign that ends a row may be said again at the start of the next.
        let next = self.text[self.at..].trim_start();
        self.tokens.pop_if(|last| {
            (last.is_infix() || last.relation().is_some()) && next.starts_with(&self.text[last.range.clone()])
        });
    }

    /// Whether the last token is the bar that ends an absolute value.
    fn closes_bars(&self) -> bool {
        matches!(&self.tokens[..], [.., inside, bar] if bar.kind == Kind::Bar && inside.ends_operand() && !bar.spaced)
    }

    /// Reads a colon, a dash, a bar or a bracket, which is punctuation as often as arithmetic.
    fn ambiguous_sign(&self, c: char, after: &str) -> Option<(Kind, usize)> {
        static CITATION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[0-9]{1,3}\]").unwrap());
        let (last, is_unknown_dialect) = (self.tokens.last(), self.dialect == Dialect::Unknown);
        let is_between_values =
            last.is_some_and(|last| {
                (last.ends_operand() || self.closes_bars())
                    && last.letter().is_none()
                    && !matches!(last.kind, Kind::Word | Kind::Opaque(_))
            }) && after.trim_start_matches([' ', '\t']).starts_with(|c: char| c.is_ascii_digit() || c == '(');
        let follows_hour =
            last.is_some_and(|last| self.text[last.range.clone()].parse::<u8>().is_ok_and(|hour| hour <= 24));
        let is_before_space = after.chars().next().is_none_or(char::is_whitespace);
        let kind = match c {
            'x' | 'X' if is_between_values => Kind::Operator(Operator::Multiply),
            // The school sign for division, unless it may be a time or a score.
            ':' if is_between_values && !self.spaced && !is_before_space && follows_hour => Kind::Foreign,
            ':' if is_between_values && (self.spaced || !is_before_space) => Kind::Operator(Operator::Divide),
            // A ratio, a quotient or the end of a label.
            ':' if self.in_formula
                && last.is_some_and(Token::ends_operand)
                && !after.trim_start().starts_with('=')
                && !after.trim().is_empty() =>
            {
                Kind::Foreign
            }
            '∗' if last.is_some_and(|last| last.letter().is_some()) => Kind::Foreign,
            '-' | '–' | '*'
                if is_unknown_dialect
                    && !self.in_formula
                    && is_before_space
                    && last.is_none_or(|last| last.kind == Kind::Break) =>
            {
                Kind::Break
            }
            '|' if after.starts_with('\u{338}') => {
                return Some((Kind::Relation(Relation::DoesNotDivide), "|\u{338}".len()));
            }
            '|' if self.in_formula || !self.spaced || !is_before_space => Kind::Bar,
            '°' => Kind::Degree,
            'π' => Kind::Letter(c.into()),
            '!' if self.spaced && after.starts_with('=') => {
                return Some((Kind::Relation(Relation::Unequal), 2));
            }
            '[' if is_unknown_dialect && !self.spaced && !self.in_formula => {
                return CITATION.find(after).map(|found| (Kind::Break, 1 + found.len()));
            }
            // `.5`, or a point used for a product.
            '.' if after.starts_with(|c: char| c.is_ascii_digit() || c == '(')
                && last.is_none_or(|last| last.kind != Kind::Word) =>
            {
                Kind::Foreign
            }
            _ => return None,
        };
        Some((kind, c.len_utf8()))
    }

    /// Reads one token from `plain`, which starts with `c`.
    fn step(&mut self, c: char, plain: &str) {
        static DATE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"^(?:[0-3]?[0-9][/-][01]?[0-9][/-][12][0-9]{3}|[12][0-9]{3}-[01][0-9]-[0-3][0-9])(?-u:\b)",
            )
            .unwrap()
        });
        let rest = &self.text[self.at..self.end];
        let after = &rest[c.len_utf8()..];
        let starts_item = || {
            let after = &plain[c.len_utf8()..];
            ["- ", "– ", "* ", "> ", "\n"]
                .iter()
                .any(|bullet| after.trim_start_matches(' ').starts_with(bullet))
        };
        match c {
            '\u{2061}'..='\u{2063}' | '\u{fe00}' | '\u{2009}' | 'º' | '€' | '$' => self.at += c.len_utf8(),
            '°' if !self.tokens.last().is_some_and(Token::is_number) => self.at += c.len_utf8(),
            '\n' if starts_item() && !self.in_formula => self.push(Kind::Break, 1),
            _ if c.is_whitespace() => (self.at, self.spaced) = (self.at + c.len_utf8(), true),
            '0'..='9' => {
                match DATE.find(rest).filter(|_| self.dialect == Dialect::Unknown && !self.in_formula) {
                    Some(date) => self.push(SYMBOL, date.len()),
                    None => self.number(plain),
                }
            }
            '⌊' | '⌈' => {
                self.push(Kind::Function(if c == '⌊' { Function::Floor } else { Function::Ceiling }), 0);
                self.push(Kind::Open, c.len_utf8());
            }
            _ if superscript_digit(c).is_some() || "⁻⁺ⁿ".contains(c) => self.exponent(rest),
            _ => {
                let digraph = || {
                    DIGRAPHS
                        .iter()
                        .find(|(spelling, _)| rest.starts_with(spelling))
                        .map(|(spelling, kind)| (kind.clone(), spelling.len()))
                };
                match digraph().or_else(|| self.ambiguous_sign(c, after)) {
                    Some((kind, length)) => self.push(kind, length),
                    None if c.is_alphabetic() => self.word(plain),
                    None => self.push(sign(c, self.in_formula), c.len_utf8()),
                }
            }
        }
    }

    fn number(&mut self, rest: &str) {
        let length = numerals::length(rest);
        let (power, suffix) = number_words::scale_suffix(&self.text[self.at + length..self.end]);
        let readings = numerals::readings(&rest[..length], self.dialect).into_iter();
        let readings = readings.map(|reading| if power == 0 { reading } else { reading.scaled(power) });
        let kind = if length > crate::maths::number::exact::MAX_DIGITS {
            SYMBOL
        } else {
            Kind::Number(readings.collect())
        };
        self.push(kind, length + suffix);
    }

    fn exponent(&mut self, rest: &str) {
        let raised = |c: char| superscript_digit(c).or_else(|| "⁻⁺ⁿ".contains(c).then_some(c));
        let length = rest.find(|c| raised(c).is_none()).unwrap_or(rest.len());
        let lowered: String = rest[..length].chars().filter_map(raised).collect();
        self.push(Kind::Operator(Operator::Power), 0);
        if lowered.starts_with('⁻') {
            self.push(Kind::Operator(Operator::Subtract), 0);
        }
        let readings = numerals::readings(lowered.strip_prefix('⁻').unwrap_or(&lowered), self.dialect);
        self.push(if readings.is_empty() { SYMBOL } else { Kind::Number(readings) }, length);
    }

    /// On a site, a fact may be spelt out beside an operator. «Un» there is more likely an article.
    fn number_in_words(&self, rest: &str) -> Option<(Rational, usize)> {
        let (value, length) = (self.dialect != Dialect::Unknown).then(|| number_words::read(rest))??;
        let follows_sign = self
            .tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Operator(_) | Kind::Relation(_)) && last.spaced);
        let is_operand = follows_sign
            || rest[length..].trim_start_matches(' ').starts_with(['+', '−', '×', '·', '÷', '=']);
        (is_operand && !matches!(&rest[..length], "un" | "una")).then(|| (whole(value), length))
    }

    fn word(&mut self, rest: &str) {
        let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
        if let Some((value, length)) = self.number_in_words(rest) {
            return self.push(Kind::Number(vec![Numeral { value, last_place: 0, precision: 0 }]), length);
        }
        let after = &self.text[self.at + word.len()..self.end];
        let follows_percent = self.tokens.last().is_some_and(|last| last.kind == Kind::Percent);
        let kind = match word {
            "mod" | "mód" if after.starts_with(". ") => {
                return self.push(Kind::Operator(Operator::Remainder), word.len() + 1);
            }
            _ if after.starts_with('(')
                && let Some(function) = Function::named(word) =>
            {
                Kind::Function(function)
            }
            "de" if follows_percent && after.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                Kind::Operator(Operator::Multiply)
            }
            "mod" | "mód" | "módulo" | "modulo" => Kind::Operator(Operator::Remainder),
            _ if self.in_formula && after.starts_with('(') => Kind::Opaque(Reason::UnknownFunction),
            // A lone letter against a number, as in `2n`, is a factor.
            _ if !self.spaced && word.chars().filter(|c| c.is_alphabetic()).count() == 1 => {
                Kind::Opaque(Reason::Words)
            }
            _ => Kind::Word,
        };
        self.push(kind, word.len());
    }
}
