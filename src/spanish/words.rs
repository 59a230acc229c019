//! Whole numbers in words, on the long scale: a billón is 10^12.

use num_bigint::{BigInt, Sign};

/// How a number that ends in one agrees with what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// «veintiuno»
    Alone,
    /// «veintiún discos»
    Masculine,
    /// «veintiuna piezas»
    Feminine,
}

/// The stems of 10^6, 10^12 and so on.
pub const SCALES: [&str; 5] = ["mill", "bill", "trill", "cuatrill", "quintill"];
pub const MAX_DIGITS: usize = 6 * (SCALES.len() + 1);

const BELOW_THIRTY: &str = "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece \
    catorce quince dieciséis diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés \
    veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve";
const TENS: [&str; 7] = ["treinta", "cuarenta", "cincuenta", "sesenta", "setenta", "ochenta", "noventa"];
const HUNDREDS: [&str; 8] = ["dosc", "tresc", "cuatroc", "quin", "seisc", "setec", "ochoc", "novec"];

fn below_thirty(number: usize, agreement: Agreement) -> &'static str {
    match (number, agreement) {
        (1, Agreement::Masculine) => "un",
        (1, Agreement::Feminine) => "una",
        (21, Agreement::Masculine) => "veintiún",
        (21, Agreement::Feminine) => "veintiuna",
        _ => BELOW_THIRTY.split(' ').nth(number).unwrap_or_default(),
    }
}

fn push_below_thousand(number: usize, agreement: Agreement, words: &mut Vec<String>) {
    match (number / 100, number % 100) {
        (0, _) => {}
        (1, 0) => words.push("cien".into()),
        (1, _) => words.push("ciento".into()),
        (hundreds, _) => {
            let ending = if agreement == Agreement::Feminine { "ientas" } else { "ientos" };
            words.push(format!("{}{ending}", HUNDREDS[hundreds - 2]));
        }
    }
    match number % 100 {
        0 => {}
        rest @ ..30 => words.push(below_thirty(rest, agreement).into()),
        rest if rest % 10 == 0 => words.push(TENS[rest / 10 - 3].into()),
        rest => words.push(format!("{} y {}", TENS[rest / 10 - 3], below_thirty(rest % 10, agreement))),
    }
}

fn push_below_million(number: usize, agreement: Agreement, words: &mut Vec<String>) {
    let thousands = number / 1000;
    if thousands > 1 {
        let before_mil = if agreement == Agreement::Feminine { agreement } else { Agreement::Masculine };
        push_below_thousand(thousands, before_mil, words);
    }
    if thousands > 0 {
        words.push("mil".into());
    }
    push_below_thousand(number % 1000, agreement, words);
}

/// «millón», «billones»: the word for 10^(6 × `scale`).
pub fn scale_word(scale: usize, singular: bool) -> String {
    format!("{}{}", SCALES[scale - 1], if singular { "ón" } else { "ones" })
}

/// Spells a number, or returns `None` if it has more than `MAX_DIGITS` digits.
pub fn spell(number: &BigInt, agreement: Agreement) -> Option<String> {
    let digits = number.magnitude().to_radix_le(10);
    if digits.len() > MAX_DIGITS {
        return None;
    }
    let mut words = match number.sign() {
        Sign::Minus => vec!["menos".to_owned()],
        Sign::NoSign => vec!["cero".to_owned()],
        Sign::Plus => Vec::new(),
    };
    for (scale, group) in digits.chunks(6).enumerate().rev() {
        let group = group.iter().rev().fold(0, |value, &digit| value * 10 + usize::from(digit));
        push_below_million(group, if scale == 0 { agreement } else { Agreement::Masculine }, &mut words);
        if scale > 0 && group > 0 {
            words.push(scale_word(scale, group == 1));
        }
    }
    Some(words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Alone, Feminine, Masculine};
    use super::*;

    #[test]
    fn gender_apocope_and_the_long_scale() {
        let expected = [
            (0, Alone, "cero"),
            (-16, Alone, "menos dieciséis"),
            (21, Alone, "veintiuno"),
            (21, Masculine, "veintiún"),
            (31, Feminine, "treinta y una"),
            (100, Alone, "cien"),
            (101, Masculine, "ciento un"),
            (500, Feminine, "quinientas"),
            (1023, Alone, "mil veintitrés"),
            (21_000, Alone, "veintiún mil"),
            (200_000_200, Feminine, "doscientos millones doscientas"),
            (1_000_001, Alone, "un millón uno"),
            (6_000_000_000, Alone, "seis mil millones"),
            (1_001_000_000_000i64, Alone, "un billón mil millones"),
        ];
        for (number, agreement, words) in expected {
            assert_eq!(spell(&number.into(), agreement).unwrap(), words);
        }
    }
}
