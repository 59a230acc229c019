//! Numbers in digits: where one ends, and what it can mean.

use crate::maths::number::exact::{self, Rational, power_of_ten};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Which signs a text uses in its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Site {
        decimal: char,
        group: Option<char>,
    },
    /// Somebody else's text, in which a point or a comma may be either.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeral {
    pub value: Rational,
    /// The power of ten of the last digit that is printed.
    pub last_place: i32,
    /// The same power, if the zeros that end a whole number are taken for rounding.
    pub precision: i32,
}

impl Numeral {
    pub fn scaled(self, power: i32) -> Numeral {
        Numeral {
            value: self.value * power_of_ten(power),
            last_place: self.last_place + power,
            precision: self.precision + power,
        }
    }
}

pub fn is_group_space(c: char) -> bool {
    matches!(c, ' ' | '\n' | '\u{a0}' | '\u{2009}' | '\u{202f}')
}

pub fn superscript_digit(c: char) -> Option<char> {
    SUPERSCRIPTS.iter().position(|&raised| raised == c).map(|digit| char::from(b'0' + digit as u8))
}

/// The length in bytes of the numeral that starts a text, well formed or not.
pub fn length(text: &str) -> usize {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_at(0);
    let mut spaces_may_follow = end <= 3 && !text.starts_with('0');
    while let Some(sign) = text[end..].chars().next() {
        let digits = digits_at(end + sign.len_utf8());
        match sign {
            '.' | ',' | '\'' | '’' if digits > 0 => spaces_may_follow = false,
            // A line break splits a numeral, unless the next line is an equation of its own.
            '\n' if text[end + 1..]
                .bytes()
                .take(80)
                .take_while(|&byte| byte != b'\n')
                .any(|byte| byte == b'=') =>
            {
                break;
            }
            _ if is_group_space(sign) && spaces_may_follow && digits == 3 => {}
            _ => break,
        }
        end += sign.len_utf8() + digits;
    }
    end
}

fn read_with(numeral: &str, decimal: char, is_group: impl Fn(char) -> bool) -> Option<Numeral> {
    let (units, decimals) = numeral.split_once(decimal).unwrap_or((numeral, ""));
    let groups: Vec<&str> = units.split(|c| is_group(c) || is_group_space(c)).collect();
    let leads_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    if groups.len() > 1 && !(leads_well && groups[1..].iter().all(|group| group.len() == 3)) {
        return None;
    }
    let digits = groups.concat() + decimals;
    if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let zeros =
        if decimals.is_empty() { digits.len() - digits.trim_end_matches('0').len().max(1) } else { 0 };
    let reading = Numeral { value: exact::parse(&digits)?, last_place: 0, precision: zeros as i32 };
    Some(if decimals.is_empty() { reading } else { reading.scaled(-(decimals.len() as i32)) })
}

/// The values that a numeral may have: none if it is malformed, and two for `1.023` in an unknown dialect.
pub fn readings(numeral: &str, dialect: Dialect) -> Vec<Numeral> {
    if numeral.is_empty() {
        return Vec::new();
    }
    let mut readings: Vec<Numeral> = match dialect {
        Dialect::Site { decimal, group } => Vec::from_iter(read_with(numeral, decimal, |c| Some(c) == group)),
        Dialect::Unknown => [(',', ".'’"), ('.', ",'’"), ('\'', "."), ('’', ".")]
            .into_iter()
            .filter_map(|(decimal, groups)| read_with(numeral, decimal, |c| groups.contains(c)))
            .collect(),
    };
    let mut seen = Vec::new();
    readings.retain(|reading| {
        let is_new = !seen.contains(&reading.value);
        seen.push(reading.value.clone());
        is_new
    });
    readings
}

/// Whether a text has a digit of any script, a raised one or a fraction such as ½.
pub fn has_digit(text: &str) -> bool {
    // In UTF-8, Spanish letters start with 0xC3, as no digit does.
    let may_start_one = |byte: u8| byte.is_ascii_digit() | (byte == 0xc2) | (byte > 0xc3);
    let mut rest = text;
    while let Some(at) = crate::text::bytes::find(rest, may_start_one) {
        let mut signs = rest[at..].chars();
        if signs.next().is_some_and(char::is_numeric) {
            return true;
        }
        rest = signs.as_str();
    }
    false
}
