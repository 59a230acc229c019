//! What an author passes to a subject's function.

use crate::diagnostic::{Refusal, unknown};
use crate::facts::phrase::Phrase;
use crate::facts::printed::Printed;
use crate::formula::Typesetter;
use crate::maths::number::exact::{self, Rational};

/// One argument's value. A fact keeps its origin, even inside a text.
pub enum Argument {
    Nothing,
    Flag(bool),
    Fact(Printed),
    Typed(Rational),
    Text(Phrase),
    List(Vec<Argument>),
    Group(Arguments),
}

pub struct Arguments {
    pub named: Vec<(String, Argument)>,
    /// It sets the formulas of the arguments that are labels.
    pub typesetter: Typesetter,
}

impl Argument {
    /// Writes a number, a flag or a text as a plain string, for a solver to parse.
    pub fn spelling(&self) -> Result<String, Refusal> {
        let sort = match self {
            Argument::Flag(holds) => return Ok(holds.to_string()),
            Argument::Fact(printed) => return Ok(printed.fact.plain()),
            Argument::Typed(number) => return Ok(exact::plain(number)),
            Argument::Text(phrase) => return Ok(phrase.for_machine()),
            Argument::Nothing => "nothing",
            Argument::List(_) => "a list",
            Argument::Group(_) => "a group",
        };
        Err(Refusal::argument(format!("a number or a text is needed here, not {sort}")))
    }
}

impl Arguments {
    pub fn accept_only(&self, names: &[&str]) -> Result<(), Refusal> {
        match self.named.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((stray, _)) => Err(Refusal::argument(unknown("member", stray, names))),
            None => Ok(()),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Argument> {
        let (_, argument) = self.named.iter().find(|(known, _)| known == name)?;
        (!matches!(argument, Argument::Nothing)).then_some(argument)
    }

    pub fn value(&self, name: &str) -> Result<&Argument, Refusal> {
        self.get(name).ok_or_else(|| Refusal::argument(format!("`{name}` is missing")))
    }

    pub fn text(&self, name: &str) -> Result<String, Refusal> {
        self.value(name)?.spelling().map_err(|refusal| refusal.about(&format!("`{name}`")))
    }

    pub fn optional_text(&self, name: &str) -> Result<Option<String>, Refusal> {
        self.get(name).map(|_| self.text(name)).transpose()
    }

    pub fn text_or(&self, name: &str, default: &str) -> Result<String, Refusal> {
        Ok(self.optional_text(name)?.unwrap_or_else(|| default.into()))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        match self.get(name) {
            None => Ok(false),
            Some(Argument::Flag(holds)) => Ok(*holds),
            Some(Argument::Fact(printed)) if printed.fact.is_flag => Ok(printed.fact.is_true()),
            Some(_) => Err(Refusal::argument(format!("`{name}` is `true` or `false`"))),
        }
    }

    /// A missing list is empty.
    pub fn list(&self, name: &str) -> Result<&[Argument], Refusal> {
        match self.get(name) {
            None => Ok(&[]),
            Some(Argument::List(items)) => Ok(items),
            Some(_) => Err(Refusal::argument(format!("`{name}` is a list in square brackets"))),
        }
    }

    pub fn texts(&self, name: &str) -> Result<Vec<String>, Refusal> {
        self.list(name)?.iter().map(Argument::spelling).collect()
    }
}
