//! Typed numbers that state no result: years, dates, ordinals, labels and small numbers in words.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::maths::syntax::number_words::{self, first_word};

/// A number in words up to this counts things in its sentence, as in «las tres medianas».
const SMALL: u8 = 20;
/// How many bytes are read on each side of a number.
const REACH: usize = 60;
const LABELS: &str = "temas?|cap[ií]tulos?|secci[oó]n|secciones|apartados?|semanas?|grados?|cursos?|p[aá]ginas?|unidad|unidades|\
    lecci[oó]n|lecciones|ejercicios?|problemas?|ejemplos?|figuras?|tablas?|teoremas?|lemas?|corolarios?|proposici[oó]n|\
    definici[oó]n|propiedad|pasos?|casos?|partes?|hojas?|pr[aá]cticas?|bloques?|d[ií]as?|a[ñn]os?|nivel|orden|filas?|\
    columnas?|aulas?|grupos?|versi[oó]n|cuesti[oó]n|preguntas?|sesi[oó]n|sesiones|anexos?|ap[eé]ndice|tomos?|actividad|\
    parcial|trimestre|cuatrimestre|opci[oó]n|p[aá]gs?\\.|pp?\\.|caps?\\.|n[uú]m\\.|n\\.?º|§";
const MONTHS: &str =
    "enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre|diciembre";
/// These words end in s, and are no things that a number before them counts.
const NOT_PLURALS: [&str; 10] =
    ["los", "las", "es", "tras", "mas", "nos", "despues", "sus", "mientras", "pues"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incidental {
    Year,
    Date,
    Ordinal,
    Label,
    SmallWord,
}

/// Whether the words after a number say what it counts or measures.
fn counts_something(after: &str) -> bool {
    let word = first_word(after.trim_start()).0;
    let is_plural = word.ends_with('s') && !NOT_PLURALS.contains(&word.as_str()) && !word.ends_with("mos");
    let is_unit = ["m", "km", "cm", "kg", "g", "l", "h"].contains(&word.as_str());
    after.trim_start().starts_with(['%', '€', '°', '=', '+', '×', '·'])
        || ((is_plural || is_unit) && !after.trim_start().starts_with(char::is_uppercase))
}

fn is_year(before: &str, written: &str, after: &str) -> bool {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:[=≈+×·]|(?:\A|\s)(?:es|son|vale|valen|da|dan|hay|sale|salen|suma|suman|mide|total(?: de)?|resultado:?))\s*\z").unwrap()
    });
    let is_in_range =
        written.len() == 4 && written.parse().is_ok_and(|year: u32| (1400..2100).contains(&year));
    is_in_range && !RESULT.is_match(before) && !counts_something(after)
}

/// What a typed number of some prose is, if it is one of these. A heading may start with its number.
pub fn kind_of(text: &str, number: &Range<usize>, is_heading: bool) -> Option<Incidental> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(
            r"(?i)(?:\A|[\s(«¿])(?:{LABELS})\s*(?:[0-9][0-9.]*(?:, |/|-|–| y | o | a | al ))*\z"
        ))
        .unwrap()
    });
    static DAY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"(?i)\A(?:(?: y | al |, )[0-9]{{1,2}})* de (?:{MONTHS})")).unwrap()
    });
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[0-3]?[0-9][/-][01]?[0-9][/-][12][0-9]{3}|[12][0-9]{3}-[01][0-9]-[0-3][0-9]|(?:19|20)[0-9]{2}[/–-][0-9]{2}").unwrap()
    });
    let start = text.ceil_char_boundary(number.start.saturating_sub(REACH));
    let end = text.floor_char_boundary(number.end + REACH);
    let (before, written, after) =
        (&text[start..number.start], &text[number.clone()], &text[number.end..end]);
    let is_in_date =
        || DATE.find_iter(&text[start..end]).any(|date| date.range().contains(&(number.start - start)));
    if DAY.is_match(after) || is_in_date() {
        Some(Incidental::Date)
    } else if written.starts_with(char::is_alphabetic) {
        number_words::read(written).filter(|(value, _)| *value <= SMALL.into()).map(|_| Incidental::SmallWord)
    } else if after.trim_start_matches('.').starts_with(['º', 'ª'])
        || ["er", "ᵉʳ"].contains(&first_word(after.trim_start_matches('.')).0.as_str())
    {
        Some(Incidental::Ordinal)
    } else if is_year(before, written, after) {
        Some(Incidental::Year)
    } else {
        let is_label = LABEL.is_match(before) && !written.contains(',') && !counts_something(after);
        (is_label
            || (is_heading && number.start == 0 && !after.trim().is_empty() && !counts_something(after)))
        .then_some(Incidental::Label)
    }
}
