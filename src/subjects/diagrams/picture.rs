//! A picture that an author's solver drew.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::input;
use crate::diagnostic::Refusal;
use crate::facts::library::Library;
use crate::facts::phrase::Phrase;
use crate::facts::printed::Printed;
use crate::figures::chart::frame;
use crate::figures::{foreign, label};
use crate::formula::Typesetter;
use crate::maths::number::exact::{self, Rational};
use crate::regions;
use crate::subjects::Output;
use crate::subjects::arguments::{Argument, Arguments};

type Known<'a> = BTreeMap<&'a Rational, &'a Printed>;

/// Collects facts by value. If several have the same value, the first is kept.
fn gather<'a>(argument: &'a Argument, known: &mut Known<'a>) {
    match argument {
        Argument::Fact(printed) if !printed.fact.is_flag => {
            _ = known.entry(&printed.fact.value).or_insert(printed)
        }
        Argument::List(items) => items.iter().for_each(|item| gather(item, known)),
        Argument::Group(members) => members.named.iter().for_each(|member| gather(&member.1, known)),
        _ => {}
    }
}

/// A numeral with the value of a fact becomes that fact. The others are left to the rule.
fn with_facts(text: &str, known: &Known) -> Phrase {
    static NUMERAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\B[-−])?[0-9]+(?:\.[0-9]+)?").unwrap());
    let (mut parts, mut done) = (Vec::new(), 0);
    for numeral in NUMERAL.find_iter(text) {
        if let Some(&printed) =
            exact::parse(&numeral.as_str().replace('−', "-")).and_then(|value| known.get(&value))
        {
            parts.extend(Phrase::from(&text[done..numeral.start()]).0);
            parts.extend(Phrase::from(printed.clone()).0);
            done = numeral.end();
        }
    }
    parts.extend(Phrase::from(&text[done..]).0);
    Phrase(parts)
}

/// Sets the formulas of one of the picture's texts. One that is bad LaTeX stays as it is, and the check warns of it.
fn with_formulas(text: &str, known: &Known, typesetter: &Typesetter) -> Phrase {
    let (mut parts, mut done) = (Vec::new(), 0);
    for found in regions::formulas_in(text) {
        if let Ok(formula) = label::formula(&text[found.latex], &Phrase::default(), typesetter) {
            parts.extend(with_facts(&text[done..found.range.start], known).0);
            parts.extend(formula.0);
            done = found.range.end;
        }
    }
    parts.extend(with_facts(&text[done..], known).0);
    Phrase(parts)
}

pub fn figure(_: &Library, given: &Arguments) -> Result<Output, Refusal> {
    let mut known = Known::new();
    gather(given.get("facts").unwrap_or(&Argument::Nothing), &mut known);
    let panel = foreign::panel(&given.text("svg")?, &|text| with_formulas(text, &known, &given.typesetter))?;
    given
        .value("alt")
        .map_err(|refusal| refusal.hint("say what the picture shows, for those who cannot see it"))?;
    Ok(Output::Figure(frame::figure(panel.described(input::alt(given, Phrase::default())?))))
}
