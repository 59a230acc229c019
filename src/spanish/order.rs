//! Alphabetical order.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Texts sort by their letters, with ñ after n, and only then by accents and by case, lowercase first.
pub fn alphabetical_key(text: &str) -> (Vec<(char, bool)>, String, Vec<bool>) {
    let small = text.to_lowercase();
    let mut letters = Vec::new();
    for letter in small.chars().filter(|letter| !"¿¡«“\"[*_`$".contains(*letter)) {
        letters
            .extend(letter.nfd().filter(|part| !is_combining_mark(*part)).map(|base| (base, letter == 'ñ')));
    }
    (letters, small, text.chars().map(char::is_uppercase).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn accents_and_case_only_break_ties() {
        let sorted = [
            "Álgebra",
            "alto",
            "¿Cómo?",
            "Nim",
            "Nim misère",
            "nube",
            "ñu",
            "oso",
            "papa",
            "Papa",
            "papá",
            "Zeta",
        ];
        let mut shuffled = sorted;
        shuffled.reverse();
        shuffled.sort_by_key(|text| super::alphabetical_key(text));
        assert_eq!(shuffled, sorted);
    }
}
