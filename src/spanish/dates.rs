//! Days of the calendar.

use toml_datetime::Datetime;

const MONTHS: [&str; 12] = [
    "enero",
    "febrero",
    "marzo",
    "abril",
    "mayo",
    "junio",
    "julio",
    "agosto",
    "septiembre",
    "octubre",
    "noviembre",
    "diciembre",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The ISO date, as in `2026-11-03`.
    pub day: String,
    /// The date, time and offset in RFC 3339. The time defaults to midnight and the offset to UTC.
    pub instant: String,
    /// The date in words, as in «3 de noviembre de 2026».
    pub words: String,
}

const ENGLISH_MONTHS: &str =
    "january february march april may june july august september october november december";
/// These words of a date say nothing that its numbers do not.
const FILLERS: &str = "de del lunes martes miércoles jueves viernes sábado domingo";

/// The month that a word names or abbreviates, from 1.
fn month_named(word: &str) -> Option<usize> {
    let word = word.strip_prefix("set").map_or(word.into(), |rest| format!("sept{rest}"));
    let mut names = MONTHS.into_iter().zip(ENGLISH_MONTHS.split(' '));
    let at = names.position(|(spanish, english)| spanish.starts_with(&word) || english.starts_with(&word));
    at.filter(|_| word.len() >= 3).map(|at| at + 1)
}

fn parts(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let parts = lower.split([' ', '\u{a0}', '/', '-', '.', ',', 'º', '°']).filter(|part| !part.is_empty());
    parts.filter(|part| FILLERS.split(' ').all(|filler| filler != *part)).map(Into::into).collect()
}

/// Rewrites a date such as `3/11/2026` or «3 de noviembre de 2026» as `2026-11-03`.
fn reordered(text: &str) -> Option<String> {
    let [first, second, last] = &parts(text)[..] else { return None };
    let (year, month, day) = match month_named(first) {
        Some(_) => (last, first, second),
        None if first.len() == 4 => (first, second, last),
        None => (last, second, first),
    };
    let month = month_named(month).map_or(month.clone(), |number| number.to_string());
    Some(format!("{year}-{month:0>2}-{day:0>2}"))
}

/// Whether a text that is no date names a day all the same, as «31 de abril de 2026» does and «otoño de 2026» does not.
pub fn is_meant_as_one(text: &str) -> bool {
    let parts = parts(text);
    let numbers = parts.iter().filter(|part| part.starts_with(|c: char| c.is_ascii_digit())).count();
    let has_month = parts.iter().any(|part| month_named(part).is_some());
    numbers + usize::from(has_month) >= 3
        || ["today", "now", "last-modified"].contains(&text.trim())
        || text.contains("`r ")
}

/// The first three letters of a month, which counts from 1.
pub fn short_month(month: i8) -> &'static str {
    &MONTHS[month as usize - 1][..3]
}

impl Date {
    pub fn parse(text: &str) -> Option<Date> {
        let text = text.trim();
        // Jekyll writes `2026-11-03 10:00:00 +0100`.
        let tight = match text.rsplit_once(' ') {
            Some((time, offset))
                if offset.len() == 5 && offset.is_ascii() && offset.starts_with(['+', '-']) =>
            {
                format!("{time}{}:{}", &offset[..3], &offset[3..])
            }
            _ => text.into(),
        };
        let parsed: Datetime = tight.parse().ok().or_else(|| reordered(text)?.parse().ok())?;
        let (date, offset) = (parsed.date?, parsed.offset.map_or("Z".into(), |offset| offset.to_string()));
        let time = parsed.time.map_or((0, 0, 0), |time| (time.hour, time.minute, time.second.unwrap_or(0)));
        Some(Date {
            day: date.to_string(),
            instant: format!("{date}T{:02}:{:02}:{:02}{offset}", time.0, time.1, time.2),
            words: format!("{} de {} de {}", date.day, MONTHS[usize::from(date.month) - 1], date.year),
        })
    }
}
