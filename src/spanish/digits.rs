//! Numbers in digits.

pub const MINUS: char = '\u{2212}';

/// The signs that differ between Spanish-speaking countries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    pub decimal: char,
    pub group: Option<char>,
}

impl Default for Style {
    fn default() -> Style {
        Style { decimal: ',', group: Some('\u{202f}') }
    }
}

impl Style {
    /// Rewrites a plain decimal such as `-19683.5`. Groups of three start at five digits.
    pub fn write(&self, plain: &str) -> String {
        let unsigned = plain.trim_start_matches('-');
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let mut text = String::from_iter((unsigned.len() < plain.len()).then_some(MINUS));
        for (index, digit) in whole.chars().enumerate() {
            if whole.len() > 4 && index > 0 && (whole.len() - index).is_multiple_of(3) {
                text.extend(self.group);
            }
            text.push(digit);
        }
        if !decimals.is_empty() {
            text.push(self.decimal);
            text.push_str(decimals);
        }
        text
    }
}

/// Writes a Roman numeral, or returns `None` outside 1 to 3999.
pub fn roman(number: u32) -> Option<String> {
    const PLACES: [(u32, &str); 4] = [(1000, "M  "), (100, "CDM"), (10, "XLC"), (1, "IVX")];
    const SHAPES: [&str; 10] = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
    let place = |(unit, letters): (u32, &'static str)| {
        SHAPES[(number / unit % 10) as usize]
            .bytes()
            .map(move |which| char::from(letters.as_bytes()[usize::from(which - b'0')]))
    };
    (1..4000).contains(&number).then(|| PLACES.into_iter().flat_map(place).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_start_at_five_digits() {
        let written = ["1023", "19683", "-1234567.25", "0.5"].map(|plain| Style::default().write(plain));
        assert_eq!(written, ["1023", "19\u{202f}683", "−1\u{202f}234\u{202f}567,25", "0,5"]);
        assert_eq!(Style { decimal: '.', group: Some(',') }.write("19683.5"), "19,683.5");
    }

    #[test]
    fn roman_numerals() {
        assert_eq!([15, 1994, 3888].map(|n| roman(n).unwrap()), ["XV", "MCMXCIV", "MMMDCCCLXXXVIII"]);
        assert_eq!(roman(0), None);
    }
}
