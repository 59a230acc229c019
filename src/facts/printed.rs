//! A fact with the way that its author asked to see it.

use std::sync::Arc;

use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Fact, Origin};
use crate::diagnostic::Refusal;
use crate::maths::number::exact::{self, Rational, power_of_ten, whole};
use crate::spanish::digits::{Style, roman};
use crate::spanish::words::{self, Agreement};
use crate::spanish::{capitalised, nouns};

/// A float with more digits than this has not been rounded by its author, and is shown with fewer.
const MAX_FLOAT_DIGITS: i32 = 12;
const SHOWN_FLOAT_DIGITS: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberFormat {
    Digits,
    /// No groups, and leading zeros up to a width.
    Ungrouped {
        width: usize,
    },
    Binary {
        width: usize,
    },
    Fraction,
    Percent,
    /// In units of 10^(6 × this): «1,3 billones».
    Scale(usize),
    /// The number in words. If `agreement` is `None`, the next word decides it.
    Words {
        agreement: Option<Agreement>,
        capital: bool,
    },
    Roman,
}

#[derive(Clone, Debug)]
pub struct Printed {
    pub fact: Arc<Fact>,
    pub form: NumberFormat,
    /// Rounds to a multiple of 10 to this power.
    pub rounding: Option<i32>,
}

impl From<Arc<Fact>> for Printed {
    fn from(fact: Arc<Fact>) -> Printed {
        Printed { fact, form: NumberFormat::Digits, rounding: None }
    }
}

impl Printed {
    pub fn with_form(self, form: NumberFormat) -> Printed {
        Printed { form, ..self }
    }

    /// Shows any fraction without loss, and any other value to many digits.
    pub fn exactly(fact: Arc<Fact>) -> Printed {
        let rounding = fact.listed_place();
        let form = if rounding.is_some() || exact::decimals_needed(&fact.value).is_some() {
            NumberFormat::Digits
        } else {
            NumberFormat::Fraction
        };
        Printed { fact, form, rounding }
    }

    /// The power of ten that one printed unit stands for.
    fn unit(&self) -> i32 {
        match self.form {
            NumberFormat::Percent => -2,
            NumberFormat::Scale(scale) => 6 * scale as i32,
            _ => 0,
        }
    }

    pub fn with_decimals(self, decimals: i32) -> Printed {
        Printed { rounding: Some(self.unit() - decimals), ..self }.short_of_all_or_nothing()
    }

    pub fn with_significant_digits(self, digits: i32) -> Printed {
        let magnitude = exact::digits_before_point(&self.fact.value);
        Printed { rounding: Some(magnitude - digits), ..self }.short_of_all_or_nothing()
    }

    /// Adds decimals to a percentage until "almost all" is not 100 % and "a few" is not 0 %.
    pub fn short_of_all_or_nothing(mut self) -> Printed {
        let is_extreme = |value: &Rational| value.is_zero() || value.abs().is_one();
        while self.form == NumberFormat::Percent
            && is_extreme(&self.value())
            && self.value() != self.fact.value
        {
            // Skip to the first digit of the difference, since no earlier one can show it.
            let gap = exact::digits_before_point(&(&self.fact.value - self.value()));
            self.rounding = self.last_place().map(|power| gap.min(power - 1));
        }
        self
    }

    /// The power of ten that it is rounded to: the one asked for, or else one that shortens a float of a page's code.
    fn last_place(&self) -> Option<i32> {
        let is_decimal = matches!(self.form, NumberFormat::Digits | NumberFormat::Percent);
        if self.rounding.is_some() || !is_decimal || !matches!(*self.fact.origin, Origin::Code { .. }) {
            return self.rounding;
        }
        let before_point = exact::digits_before_point(&self.fact.value);
        let decimals = exact::decimals_needed(&self.fact.value)? as i32;
        let is_long = decimals > 0 && before_point + decimals > MAX_FLOAT_DIGITS;
        is_long.then(|| (before_point - SHOWN_FLOAT_DIGITS).min(0))
    }

    /// The value after rounding.
    pub fn value(&self) -> Rational {
        match self.last_place().map(power_of_ten) {
            Some(step) => (&self.fact.value / &step).round() * step,
            None => self.fact.value.clone(),
        }
    }

    pub fn for_machine(&self) -> String {
        if self.fact.is_flag { self.fact.plain() } else { exact::plain(&self.value()) }
    }

    /// Whether «de» must follow the number. «Millón» is a noun, so what it counts takes «de».
    pub fn needs_de(&self, following: &str) -> bool {
        let ends_in_noun = match self.form {
            NumberFormat::Scale(_) => true,
            NumberFormat::Words { agreement, .. } if agreement != Some(Agreement::Alone) => {
                !self.value().is_zero() && (self.value() / power_of_ten(6)).is_integer()
            }
            _ => false,
        };
        ends_in_noun && nouns::starts_with_plural(following)
    }

    /// `following` is the text after the number, for the apocope of «uno».
    pub fn text(&self, style: &Style, following: &str) -> Result<String, Refusal> {
        if self.fact.is_flag {
            return Ok(if self.fact.is_true() { "sí" } else { "no" }.into());
        }
        let value = self.value();
        let refuse =
            |why: &str| Refusal::template(format!("`{}` is {}, {why}", self.fact.name, self.fact.plain()));
        if let Some(error) = self.fact.error() {
            let Some(step) = self.rounding.map(power_of_ten).filter(|_| self.form != NumberFormat::Fraction)
            else {
                return Err(refuse(
                    "and is not held exactly; ask for `| round(decimals=2)` or `| round(digits=3)`",
                ));
            };
            if [error.clone(), -error]
                .iter()
                .any(|error| ((&self.fact.value + error) / &step).round() * &step != value)
            {
                return Err(refuse("and the digits that are kept cannot tell how it rounds there"));
            }
        }
        let integer =
            || value.is_integer().then(|| value.to_integer()).ok_or_else(|| refuse("not a whole number"));
        let in_units = if self.unit() == 0 { value.clone() } else { &value / power_of_ten(self.unit()) };
        let plain = || {
            let asked = self.last_place().map(|power| (self.unit() - power).max(0) as usize);
            let decimals = asked.or_else(|| exact::decimals_needed(&in_units));
            let endless = "whose decimals never end; ask for `| round(decimals=2)`, \
                           `| percent(decimals=1)` or `| fraction`";
            decimals.map(|decimals| exact::fixed(&in_units, decimals)).ok_or_else(|| refuse(endless))
        };
        Ok(match self.form {
            NumberFormat::Digits => style.write(&plain()?),
            NumberFormat::Ungrouped { width } => {
                Style { group: None, ..*style }.write(&format!("{:0>width$}", plain()?))
            }
            NumberFormat::Percent => format!("{}\u{a0}%", style.write(&plain()?)),
            NumberFormat::Scale(scale) => {
                format!(
                    "{}\u{a0}{}",
                    style.write(&plain()?),
                    words::scale_word(scale, in_units.abs() < whole(2) && in_units.is_integer())
                )
            }
            NumberFormat::Fraction if value.is_integer() => style.write(&plain()?),
            NumberFormat::Fraction => {
                [value.numer(), value.denom()].map(|part| style.write(&part.to_string())).join("/")
            }
            NumberFormat::Binary { .. } if value.is_negative() => return Err(refuse("which is negative")),
            NumberFormat::Binary { width } => format!("{:0width$b}", integer()?),
            NumberFormat::Roman => {
                integer()?.to_u32().and_then(roman).ok_or_else(|| refuse("outside 1 to 3999"))?
            }
            NumberFormat::Words { agreement, capital } => {
                let counts_a_noun = if value.abs().is_one() {
                    nouns::starts_with_singular(following)
                } else {
                    nouns::starts_with_plural(following)
                };
                let by_context = if counts_a_noun { Agreement::Masculine } else { Agreement::Alone };
                let spelt = words::spell(&integer()?, agreement.unwrap_or(by_context));
                let spelt = spelt.ok_or_else(|| {
                    refuse(&format!("past the {} digits that have a name", words::MAX_DIGITS))
                })?;
                if capital { capitalised(&spelt) } else { spelt }
            }
        })
    }

    /// The attributes that tell `check` and the reader where the number comes from.
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        let mut attributes = vec![(self.fact.attribute(), self.fact.name.clone())];
        if *self.fact.origin == Origin::Index {
            attributes.push(("data-notation", "index".into()));
        }
        attributes.extend(self.last_place().map(|power| ("data-round", exact::plain(&power_of_ten(power)))));
        match self.form {
            NumberFormat::Binary { .. } => attributes.push(("data-base", "2".into())),
            NumberFormat::Roman => attributes.push(("data-base", "roman".into())),
            _ => {}
        }
        attributes
    }
}
