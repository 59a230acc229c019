//! Numbers in Spanish words.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::memmem::Finder;
use num_bigint::BigUint;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// A value below a thousand, and the bound on what may be added to it.
    Small(u32, u32),
    Thousand,
    /// A million or more, as a power of ten.
    Scale(u32),
    /// A word such as «docena» or «cientos», which counts by itself.
    Collective(u32),
}

fn meaning(word: &str) -> Option<Word> {
    const UNITS: [&str; 9] = ["uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"];
    const TEENS: [&str; 6] = ["diez", "once", "doce", "trece", "catorce", "quince"];
    const TENS: [&str; 7] = ["treinta", "cuarenta", "cincuenta", "sesenta", "setenta", "ochenta", "noventa"];
    const HUNDREDS: [&str; 8] = ["dosc", "tresc", "cuatroc", "quin", "seisc", "setec", "ochoc", "novec"];
    const SCALES: [&str; 5] = ["m", "b", "tr", "cuatr", "quint"];
    let place =
        |list: &[&str], word: &str| list.iter().position(|known| *known == word).map(|index| index as u32);
    let unit = |word: &str| {
        if matches!(word, "un" | "una") { Some(1) } else { place(&UNITS, word).map(|index| index + 1) }
    };
    let stem = |endings: [&str; 2]| endings.iter().find_map(|ending| word.strip_suffix(ending));
    let below_thirty = || {
        let after = |prefix: &str, base: u32| Some(base + unit(word.strip_prefix(prefix)?)?);
        unit(word)
            .or_else(|| Some(10 + place(&TEENS, word)?))
            .or_else(|| after("dieci", 10))
            .or_else(|| after("veinti", 20))
    };
    Some(match word {
        "cero" => Word::Small(0, 0),
        "veinte" => Word::Small(20, 0),
        "cien" => Word::Small(100, 0),
        "ciento" => Word::Small(100, 100),
        "mil" => Word::Thousand,
        "millardo" | "millardos" => Word::Scale(9),
        "decena" | "decenas" => Word::Collective(10),
        "docena" | "docenas" => Word::Collective(12),
        "veintena" | "veintenas" => Word::Collective(20),
        "quincena" | "quincenas" => Word::Collective(15),
        "treintena" | "treintenas" => Word::Collective(30),
        "cincuentena" => Word::Collective(50),
        "sesentena" => Word::Collective(60),
        "cientos" | "centena" | "centenas" | "centenar" | "centenares" => Word::Collective(100),
        "miles" | "millar" | "millares" => Word::Collective(1000),
        _ => {
            let small = below_thirty().map(|value| Word::Small(value, 0));
            small
                .or_else(|| Some(Word::Small(30 + 10 * place(&TENS, word)?, 10)))
                .or_else(|| {
                    // Tens and units may be written as one word, as in «treintaicinco».
                    let (tens, units) = word.split_once("tai")?;
                    Some(Word::Small(30 + 10 * place(&TENS, &format!("{tens}ta"))? + unit(units)?, 0))
                })
                .or_else(|| {
                    Some(Word::Small(200 + 100 * place(&HUNDREDS, stem(["ientos", "ientas"])?)?, 100))
                })
                .or_else(|| Some(Word::Scale(6 + 6 * place(&SCALES, stem(["illon", "illones"])?)?)))?
        }
    })
}

/// Whether a text has the start of some word for three or more.
pub fn may_exceed_two(text: &str) -> bool {
    // With more than 32 of them the library takes its wider search, which is twice as fast here.
    const STEMS: &str = "tres trés trece treint cuatr catorce cuarent cinc quin seis séis sesent siete \
        setent setec ocho ochent nueve novent novec diez dieci once doce dosc veint cien centen decena \
        billon billón trillon trillón";
    static LONG: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(STEMS.split(' ').map(folded))
            .unwrap()
    });
    // Among the others, one of three letters would make the search much slower.
    static SHORT: LazyLock<Finder> = LazyLock::new(|| Finder::new("mil"));
    let text = folded(text);
    LONG.is_match(&text) || SHORT.find(&text).is_some()
}

/// In UTF-8, a Spanish capital differs from its small letter in this one bit.
fn folded(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| byte | 0x20).collect()
}

/// The first word of a text, in small letters and without accents, and its length as written.
pub fn first_word(text: &str) -> (String, usize) {
    let length = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    let plain =
        |c| "áéíóú".chars().position(|accented| accented == c).map_or(c, |vowel| char::from(b"aeiou"[vowel]));
    (text[..length].chars().flat_map(char::to_lowercase).map(plain).collect(), length)
}

/// The word after some spaces, and where it ends.
fn word_after(text: &str, at: usize) -> (String, usize) {
    let rest = text[at..].trim_start_matches(super::numerals::is_group_space);
    let (word, length) = first_word(rest);
    (word, text.len() - rest.len() + length)
}

/// Reads the number that starts a text: its value and its length in bytes.
pub fn read(text: &str) -> Option<(BigUint, usize)> {
    let mut total = BigUint::ZERO;
    let (mut thousands, mut units, mut room, mut scale) = (0, 0, 1000, u32::MAX);
    let mut end = 0;
    loop {
        let (mut word, mut word_end) = word_after(text, end);
        if room == 10 {
            // A unit joins its tens only through «y».
            match word_after(text, word_end) {
                next if word == "y" && matches!(meaning(&next.0), Some(Word::Small(1..10, _))) => {
                    (word, word_end) = next
                }
                _ => room = 0,
            }
        }
        let group = thousands + units;
        match meaning(&word) {
            Some(Word::Collective(value)) if end == 0 => return Some((value.into(), word_end)),
            Some(Word::Small(0, _)) if end == 0 => return Some((total, word_end)),
            Some(Word::Small(value @ 1.., next_room)) if value < room => {
                (units, room) = (units + value, next_room)
            }
            Some(Word::Thousand) if thousands == 0 => {
                (thousands, units, room) = (units.max(1) * 1000, 0, 1000)
            }
            Some(Word::Scale(power)) if power < scale && (group > 0 || end == 0) => {
                total += BigUint::from(10u8).pow(power) * group.max(1);
                (thousands, units, room, scale) = (0, 0, 1000, power);
            }
            _ => return (end > 0).then(|| (total + group, end)),
        }
        end = word_end;
    }
}

/// Words after digits that multiply them, such as « mil millones»: the power of ten and their length.
pub fn scale_suffix(text: &str) -> (i32, usize) {
    let (mut power, mut end) = (0, 0);
    loop {
        let (word, word_end) = word_after(text, end);
        match meaning(&word) {
            Some(Word::Thousand) if end == 0 => (power, end) = (3, word_end),
            Some(Word::Scale(more)) => return (power + more as i32, word_end),
            _ => return (power, end),
        }
    }
}
