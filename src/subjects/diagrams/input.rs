//! An author's values as a figure takes them, and as it hands them back in its labels and its CSV.

use crate::diagnostic::Refusal;
use crate::facts::Fact;
use crate::facts::phrase::{Markup, Phrase};
use crate::facts::printed::{NumberFormat, Printed};
use crate::figures::label::{self, MAX_LETTERS, with_chosen_numbers};
use crate::maths::number::exact::{self, Rational};
use crate::spanish::digits::Style;
use crate::subjects::arguments::{Argument, Arguments};

pub const MAX_VALUES: usize = 200_000;
/// So many places can be pointed at. Among more, they are spread evenly.
pub const MAX_READINGS: usize = 400;
/// A value with more decimals than this is shown to as many significant digits.
const SHOWN_DIGITS: usize = 4;

/// A value that the data holds. A typed one is the author's choice.
#[derive(Clone, Copy)]
pub enum Datum<'a> {
    Fact(&'a Printed),
    Typed(&'a Rational),
}

pub fn shortened(printed: Printed) -> Phrase {
    let value = &printed.fact.value;
    let is_long = printed.fact.error().is_some()
        || exact::decimals_needed(value).is_none_or(|decimals| decimals > SHOWN_DIGITS);
    if is_long && printed.rounding.is_none() && printed.form != NumberFormat::Fraction {
        let digits = exact::digits_before_point(value).max(SHOWN_DIGITS as i32);
        return printed.with_significant_digits(digits).into();
    }
    printed.into()
}

pub fn chosen(value: &Rational) -> Phrase {
    shortened(Fact::chosen(value.clone()).into())
}

impl<'a> Datum<'a> {
    /// `name` gives the name of the argument, for a fault.
    pub fn of(argument: &'a Argument, name: impl Fn() -> String) -> Result<Datum<'a>, Refusal> {
        let found = match argument {
            Argument::Fact(printed) if !printed.fact.is_flag => return Ok(Datum::Fact(printed)),
            Argument::Typed(value) => return Ok(Datum::Typed(value)),
            Argument::Text(text) => format!("the text «{}»", text.for_machine()),
            Argument::Fact(_) | Argument::Flag(_) => "a yes or a no".into(),
            Argument::Nothing => "nothing".into(),
            Argument::List(_) | Argument::Group(_) => "a list or a group".into(),
        };
        let refusal = Refusal::argument(format!("`{}` is {found}, not a number", name()));
        Err(if found.contains(['%', '€', '$']) {
            refusal.hint("if it comes from a spreadsheet, save its column as plain numbers")
        } else {
            refusal
        })
    }

    pub fn value(self) -> &'a Rational {
        match self {
            Datum::Fact(printed) => &printed.fact.value,
            Datum::Typed(value) => value,
        }
    }

    pub fn phrase(self) -> Phrase {
        match self {
            Datum::Fact(printed) => shortened(printed.clone()),
            Datum::Typed(value) => chosen(value),
        }
    }

    pub fn plain(self) -> String {
        match self {
            Datum::Fact(printed) => printed.fact.plain(),
            Datum::Typed(value) => exact::plain(value),
        }
    }
}

/// A list that is there, holds something, and is within a limit.
pub fn items<'a>(given: &'a Arguments, name: &str, most: usize) -> Result<&'a [Argument], Refusal> {
    given.value(name)?;
    match given.list(name)? {
        [] => Err(Refusal::argument(format!("`{name}` is empty, so there is nothing to draw"))),
        items if items.len() > most => {
            Err(Refusal::argument(format!("`{name}` has {} items; the limit is {most}", items.len())))
        }
        items => Ok(items),
    }
}

/// A list of numbers, in which `None` is a gap.
pub fn numbers<'a>(given: &'a Arguments, name: &str, most: usize) -> Result<Vec<Option<Datum<'a>>>, Refusal> {
    let mut numbers = Vec::new();
    for (index, item) in items(given, name, most)?.iter().enumerate() {
        numbers.push(match item {
            Argument::Nothing => None,
            _ => Some(Datum::of(item, || format!("{name}[{index}]"))?),
        });
    }
    if numbers.iter().all(Option::is_none) {
        return Err(Refusal::argument(format!("`{name}` holds no number, so there is nothing to draw")));
    }
    Ok(numbers)
}

pub fn same_length((first, one): (&str, usize), (second, other): (&str, usize)) -> Result<(), Refusal> {
    if one == other {
        return Ok(());
    }
    Err(Refusal::argument(format!(
        "`{first}` has {one} items and `{second}` has {other}; their lengths must be the same"
    )))
}

pub fn positive<'a>(name: &str, mut values: impl Iterator<Item = &'a Rational>) -> Result<(), Refusal> {
    match values.find(|value| **value <= exact::whole(0)) {
        Some(value) => Err(Refusal::argument(format!(
            "`{name}` holds {}, and a logarithmic axis has no zero and nothing below it",
            exact::plain(value)
        ))),
        None => Ok(()),
    }
}

/// A number, or a text that may hold formulas and facts.
pub fn label(given: &Arguments, argument: &Argument) -> Result<Phrase, Refusal> {
    match argument {
        Argument::Text(text) if text.for_machine().chars().count() > MAX_LETTERS => {
            Err(Refusal::argument(format!("a label has at most {MAX_LETTERS} letters")))
        }
        Argument::Text(text) => label::set(text, &given.typesetter, with_chosen_numbers),
        Argument::Nothing => Ok(Phrase::default()),
        Argument::Flag(holds) => Ok(if *holds { "sí" } else { "no" }.into()),
        Argument::Fact(printed) if printed.fact.is_flag => Ok(printed.clone().into()),
        other => Ok(Datum::of(other, || "label".into())?.phrase()),
    }
}

pub fn optional_label(given: &Arguments, name: &str) -> Result<Phrase, Refusal> {
    given
        .get(name)
        .map_or(Ok(Phrase::default()), |argument| label(given, argument))
        .map_err(|refusal| refusal.about(&format!("`{name}`")))
}

/// The author's own `alt`, if there is one.
pub fn alt(given: &Arguments, drawn: Phrase) -> Result<Phrase, Refusal> {
    match given.get("alt") {
        Some(Argument::Text(text)) => label::set(text, &given.typesetter, |prose| prose.into()),
        Some(_) => Err(Refusal::argument("`alt` is a text")),
        None => Ok(drawn),
    }
}

/// A label for a CSV's cell. A spreadsheet would run one that starts like a formula.
pub fn cell(label: &Phrase, default: &str) -> String {
    let text = label.write(Markup::Plain, &Style { decimal: '.', group: None }).replace('\u{2009}', "");
    match text.chars().next() {
        None => default.into(),
        Some('=' | '+' | '-' | '@' | '\t' | '\r') if exact::parse(&text).is_none() => format!("'{text}"),
        Some(_) => text.replace('−', "-"),
    }
}

/// Writes a CSV file with a byte-order mark, without which Excel misreads accents.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Option<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).ok()?;
    String::from_utf8(writer.into_inner().ok()?).ok()
}
