//! A number as it is typed in a template or a data file: exact, and with a point.

use num_traits::ToPrimitive;

use crate::maths::number::exact::{self, Rational};

#[derive(Clone, Debug)]
pub struct Literal {
    pub value: Rational,
    written: String,
}

/// A number such as `1.500`, whose point a Spanish reader may take for thousands.
pub struct Ambiguous<'a>(&'a Literal);

impl Literal {
    /// Reads `12`, `+1_000`, `-.25`, `5.`, `1e3`, `0x1F`, `0o17` or `0b11`.
    pub fn parse(written: &str) -> Option<Literal> {
        let bare = written.replace('_', "");
        let (sign, digits) = match bare.strip_prefix('-') {
            Some(digits) => ("-", digits),
            None => ("", bare.strip_prefix('+').unwrap_or(&bare)),
        };
        for (prefix, base) in [("0x", 16), ("0o", 8), ("0b", 2)] {
            if let Some(digits) =
                digits.strip_prefix(prefix).filter(|digits| digits.len() <= exact::MAX_DIGITS)
            {
                let whole = num_bigint::BigInt::parse_bytes(format!("{sign}{digits}").as_bytes(), base)?;
                return Some(Literal::computed(exact::whole(whole), false));
            }
        }
        let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if units.is_empty() && decimals.is_empty() {
            return None;
        }
        let decimals = if decimals.is_empty() { String::new() } else { format!(".{decimals}") };
        let value = exact::parse_decimal(&format!("{sign}0{units}{decimals}e{exponent}"))?;
        Some(Literal { value, written: format!("{sign}{digits}") })
    }

    /// A decimal keeps its point even when it is whole, as in Tera.
    pub fn computed(value: Rational, is_decimal: bool) -> Literal {
        let written = match exact::decimals_needed(&value) {
            Some(0) if is_decimal => exact::fixed(&value, 1),
            Some(decimals) => exact::fixed(&value, decimals),
            // Only what is shown is cut short. The value stays exact.
            None => format!("{:?}", value.to_f64().unwrap_or_default()),
        };
        Literal { value, written }
    }

    pub fn is_decimal(&self) -> bool {
        self.written.contains(['.', 'e', 'E'])
    }

    /// Whether it has leading zeros, as `007` does.
    pub fn is_padded(&self) -> bool {
        !self.is_decimal() && self.written.len() > 1 && self.written.starts_with('0')
    }

    pub fn shown(&self) -> String {
        if self.is_decimal() {
            Literal::computed(self.value.clone(), true).written
        } else {
            self.written.clone()
        }
    }

    /// A last zero gives a group of thousands away, since nobody needs one in a decimal.
    pub fn ambiguous(&self) -> Option<Ambiguous<'_>> {
        let (units, decimals) = self.written.trim_start_matches('-').split_once('.')?;
        let could_be_groups =
            (1..=3).contains(&units.len()) && !units.starts_with('0') && decimals.len() == 3;
        let is_plain = decimals.bytes().all(|digit| digit.is_ascii_digit());
        (could_be_groups && is_plain && decimals.ends_with('0')).then_some(Ambiguous(self))
    }
}

impl std::fmt::Display for Ambiguous<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Literal { value, written } = self.0;
        let (decimal, thousands) = (exact::plain(value), written.replace('.', ""));
        write!(
            f,
            "`{written}` has two readings: {thousands}, if its point marks thousands, or {decimal}, \
             if it is decimal; write the one that you mean"
        )
    }
}
