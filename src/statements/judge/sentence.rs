//! A few things that are said of a number in words: «91 no es primo», «el 25 % de 80 es 20».
//!
//! The number must be the whole subject of a plain assertion. In «la suma de 3 y 5 es par» or «si 9 es primo» it is not.

use std::ops::Range;

use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::message::spelt;
use crate::maths::eval::value_of;
use crate::maths::number::Number;
use crate::maths::number::exact::{Operator, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::number_words::{self, first_word};
use crate::maths::syntax::token::{self, Kind, Token};
use crate::maths::syntax::tree::Expr;
use crate::statements::read::runs::continues;
use crate::statements::read::side::{self, Side};
use crate::statements::verdict::{Statement, Verdict};
use crate::text::bilingual::bilingual;

/// A subject may follow one of `OPENERS`, or «que» after one of `BEFORE_THAT`.
const OPENERS: &str = "como porque pues pero luego entonces ademas aunque tambien asi mientras";
const BEFORE_THAT: &str = "ya asi puesto dado modo manera forma mientras sabemos vemos resulta observa \
    observemos nota notemos recuerda recordemos concluimos comprobamos";
/// An assertion may end before these words.
const CLOSERS: &str = "y e pero porque pues ya asi aunque luego puesto dado mientras ni sino por como";
/// A sentence with a word that starts so may not assert what it says.
const HEDGES: &str = "supon supus cree creia creyo crei pens piens afirm dice decia dijo dij decir diria \
    conjetur fals cierto verdad error erron equivoc mentira hipotesis proposicion \
    enunciado decid base modulo anillo";
/// After a percentage, these go on with the calculation.
const OPERATIONS: &str = "veces mas menos de del por entre mayor menor superior inferior con coma millar \
    millares centenar centenares centena centenas docena docenas decena decenas";
/// These words go on with the number after «y», as in «4 y medio».
const PARTS: &str = "medio media pico un una dos tres cuarto";
const MAX_SENTENCE_BYTES: usize = 400;

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Property {
    Prime,
    Composite,
    Even,
    Odd,
    Square,
    Multiple,
    Divisor,
}

const PROPERTIES: [(&str, Property, &str); 10] = [
    ("primo", Property::Prime, "prime"),
    ("compuesto", Property::Composite, "composite"),
    ("par", Property::Even, "even"),
    ("impar", Property::Odd, "odd"),
    ("cuadrado perfecto", Property::Square, "a perfect square"),
    ("multiplo de", Property::Multiple, "a multiple of"),
    ("divisible por", Property::Multiple, "divisible by"),
    ("divisible entre", Property::Multiple, "divisible by"),
    ("divisor de", Property::Divisor, "a divisor of"),
    ("factor de", Property::Divisor, "a factor of"),
];

impl Property {
    /// Whether it holds, and whether that is certain.
    fn holds(self, number: &Value, other: Option<&Value>) -> Option<(bool, bool)> {
        let whole_number = number.number().ok()?.integer().ok()?;
        let holds = match self {
            Property::Prime | Property::Composite => {
                let tree = Expr::call(Function::IsPrime, [Number::whole(whole_number.clone()).into()]);
                let answer = value_of(&tree).ok().filter(|_| !whole_number.is_negative())?;
                let is_prime = answer.fraction().is_none_or(|truth| !truth.is_zero());
                let holds =
                    if self == Property::Prime { is_prime } else { !is_prime && whole_number.bits() > 1 };
                return Some((holds, answer.is_exact()));
            }
            Property::Even => whole_number.is_even(),
            Property::Odd => whole_number.is_odd(),
            Property::Square => !whole_number.is_negative() && whole_number.sqrt().pow(2) == *whole_number,
            Property::Multiple => other?.is(Relation::Divides, number).ok()?,
            Property::Divisor => number.is(Relation::Divides, other?).ok()?,
        };
        Some((holds, true))
    }
}

struct Sentence<'a> {
    tokens: &'a [Token],
    text: &'a str,
    /// Where the last statement ends, among the tokens.
    last_end: Option<usize>,
}

impl Sentence<'_> {
    /// A word in small letters and without accents. It is empty for any other token.
    fn word(&self, at: usize) -> String {
        self.tokens
            .get(at)
            .filter(|token| token.kind == Kind::Word)
            .map(|token| first_word(&self.text[token.range.clone()]).0)
            .unwrap_or_default()
    }

    fn word_before(&self, at: usize) -> String {
        at.checked_sub(1).map(|before| self.word(before)).unwrap_or_default()
    }

    fn written(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range.clone()])
    }

    fn value(&self, part: &Range<usize>) -> Option<Value> {
        if let [word] = &self.tokens[part.clone()]
            && word.kind == Kind::Word
        {
            let (value, _) = number_words::read(self.written(part.start))
                .filter(|_| !is_listed("un una uno", &self.word(part.start)))?;
            return Some(whole(value).into());
        }
        let has_two_readings = token::all(&self.tokens[part.clone()])
            .any(|token| matches!(&token.kind, Kind::Number(readings) if readings.len() > 1));
        let side = Side::read(&self.tokens[part.clone()], self.text, false)
            .ok()
            .filter(|side| side.lower_readings.is_none())
            .filter(|side| side.readings.len() == 1 && !side.is_truncated && !has_two_readings)?;
        value_of(side.tree()).ok()
    }

    fn starts_clause(&self, mut at: usize) -> bool {
        for article in ["numero", "el"] {
            at -= usize::from(self.word_before(at) == article);
        }
        let Some(before) = at.checked_sub(1) else { return true };
        let follows_statement = |at: usize| {
            self.last_end.is_some_and(|end| end == at || (end + 1 == at && self.written(end) == ","))
        };
        let ends_item = |at: usize| {
            at > 0
                && self.tokens[at - 1].ends_operand()
                && (self.tokens[at - 1].kind != Kind::Word || self.value(&(at - 1..at)).is_some())
        };
        match (self.word(before).as_str(), self.written(before)) {
            ("y", _) => {
                follows_statement(before)
                    || (before > 0
                        && self.tokens[before - 1].kind == Kind::Break
                        && self.starts_clause(before))
                    || before == 0
            }
            ("que", _) => is_listed(BEFORE_THAT, &self.word_before(before)),
            ("", ",") => follows_statement(at) || !ends_item(before),
            ("", "." | ";" | ":" | "(" | "¡" | "!" | "?" | "—" | "\n" | "-" | "*") => {
                self.tokens[before].kind == Kind::Break
            }
            (word, _) => is_listed(OPENERS, word),
        }
    }

    fn is_asserted(&self, range: &Range<usize>) -> bool {
        let before = &self.text
            [self.text.ceil_char_boundary(range.start.saturating_sub(MAX_SENTENCE_BYTES))..range.start];
        let after = &self.text[range.end..self.text.floor_char_boundary(range.end + MAX_SENTENCE_BYTES)];
        let (before, after) =
            (before.rsplit(". ").next().unwrap_or_default(), after.split(". ").next().unwrap_or_default());
        let is_quoted = [('«', '»'), ('“', '”'), ('¿', '?')]
            .iter()
            .any(|(open, close)| before.rfind(*open) > before.rfind(*close))
            || before.matches('"').count() % 2 == 1;
        let is_hedge = |written: &str| {
            let word = first_word(written).0;
            written.eq_ignore_ascii_case("si")
                || is_listed("o u", &word)
                || HEDGES.split(' ').any(|stem| word.starts_with(stem)) && word != "decir"
        };
        !is_quoted
            && !after.starts_with('?')
            && ![before, after].iter().any(|words| words.split(|c: char| !c.is_alphabetic()).any(is_hedge))
    }

    /// The expression that starts at a token.
    fn object(&self, start: usize) -> Option<Range<usize>> {
        (start < self.tokens.len()).then(|| {
            start
                ..(start + 1..self.tokens.len())
                    .find(|&at| !continues(self.tokens, at))
                    .unwrap_or(self.tokens.len())
        })
    }

    fn ends_clause(&self, at: usize, is_negated: bool) -> bool {
        let word = self.word(at);
        // «No es divisible por 2 y por 3» denies only the two together, and «divisible por 3 por 5» goes on.
        let goes_on = (word == "por" && !is_listed("lo tanto ser eso", &self.word(at + 1)))
            || (is_negated
                && word == "y"
                && (self.word(at + 1).is_empty() || is_listed("por de entre", &self.word(at + 1))));
        self.tokens.get(at).is_none_or(|token| token.kind == Kind::Break || token.kind == Kind::Open)
            || (is_listed(CLOSERS, &word) && !goes_on)
    }

    /// The verdict, where the sentence ends, and the part that holds its other number.
    fn property(
        &self,
        subject: &Range<usize>,
        mut at: usize,
        is_negated: bool,
    ) -> Option<(Verdict, usize, Option<Range<usize>>)> {
        for filler in ["un", "numero"] {
            at += usize::from(self.word(at) == filler);
        }
        let says =
            |words: &str| words.split(' ').enumerate().all(|(offset, word)| self.word(at + offset) == word);
        let (words, property, english) = PROPERTIES.into_iter().find(|property| says(property.0))?;
        at += words.split(' ').count();
        let object = if matches!(property, Property::Multiple | Property::Divisor) {
            Some(self.object(at)?)
        } else {
            None
        };
        let end = object.as_ref().map_or(at, |object| object.end);
        if !self.ends_clause(end, is_negated) {
            return None;
        }
        let (number, other) = (self.value(subject)?, object.as_ref().and_then(|object| self.value(object)));
        let verdict = match property.holds(&number, other.as_ref())? {
            (holds, true) if holds != is_negated => Verdict::Proved,
            (holds, false) if holds != is_negated => Verdict::Tested,
            (holds, _) => {
                let other = other.map(|other| format!(" {other}")).unwrap_or_default();
                let verb = if holds { bilingual!("is", "es") } else { bilingual!("is not", "no es") };
                let spanish = words.replace("multiplo", "múltiplo");
                Verdict::False(bilingual!(
                    "false statement: {number} {verb} {english}{other}",
                    "afirmación falsa: {number} {verb:#} {spanish}{other}"
                ))
            }
        };
        Some((verdict, end, object))
    }

    /// Judges «el 25 % de 80 es 20», whose result may be rounded.
    fn percentage(
        &self,
        subject: &Range<usize>,
        at: usize,
    ) -> Option<(Verdict, usize, Option<Range<usize>>)> {
        let [_, percent, of, _] = &self.tokens[subject.clone()] else { return None };
        if percent.kind != Kind::Percent || of.kind != Kind::Operator(Operator::Multiply) {
            return None;
        }
        let object = self.object(at)?;
        let (next, after_next) = (self.word(object.end), self.word(object.end + 1));
        if is_listed(OPERATIONS, &next) || (next == "y" && is_listed(PARTS, &after_next)) {
            return None;
        }
        let result = Side::read(&self.tokens[object.clone()], self.text, false)
            .ok()
            .filter(|side| !side.has(&Kind::Percent))?;
        let (share, stated) = (self.value(subject)?, self.value(&object)?);
        let distance = side::distance(&share, &stated)?;
        let verdict = if distance.is_zero() {
            Verdict::Proved
        } else if side::unit(&result, &result, false).is_some_and(|unit| distance * whole(2) <= unit) {
            Verdict::Tested
        } else {
            let written = spelt(&self.tokens[subject.clone()], self.text);
            Verdict::False(bilingual!(
                "false statement: {written} is {share}, not {}",
                "afirmación falsa: el {written} es {share}, y no {}",
                spelt(result.tokens, self.text)
            ))
        };
        Some((verdict, object.end, Some(object)))
    }

    fn statement(&mut self, verb: usize) -> Option<Statement> {
        let is_negated = is_listed("no tampoco", &self.word_before(verb));
        let end = verb - usize::from(is_negated || self.word_before(verb) == "tambien");
        let start = (1..end).rev().find(|&at| !continues(self.tokens, at)).unwrap_or(0);
        let subject = Some(start..end).filter(|subject| !subject.is_empty() && self.starts_clause(start))?;
        let (verdict, end, object) = self
            .property(&subject, verb + 1, is_negated)
            .filter(|_| self.word(verb) == "es")
            .or_else(|| self.percentage(&subject, verb + 1).filter(|_| !is_negated))?;
        let range = Some(token::span(&self.tokens[start..end]))
            .filter(|range| range.start < range.end && self.is_asserted(range))?;
        self.last_end = Some(end);
        let parts = [Some(subject), object].into_iter().flatten().filter(|_| verdict.holds());
        let checked = parts.map(|part| token::span(&self.tokens[part])).collect();
        Some(Statement { checked, ..Statement::of_one_link(range, verdict) })
    }
}

pub fn find(tokens: &[Token], text: &str) -> Vec<Statement> {
    let mut sentence = Sentence { tokens, text, last_end: None };
    let verbs = (0..tokens.len()).filter(|&at| {
        tokens[at].kind == Kind::Word && ["es", "son"].contains(&&text[tokens[at].range.clone()])
    });
    verbs.filter_map(|verb| sentence.statement(verb)).collect()
}
