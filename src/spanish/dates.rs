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

/// Rewrites a date such as `3/11/2026` or «3 de noviembre de 2026» as `2026-11-03`.
fn reordered(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let parts =
        Vec::from_iter(lower.split([' ', '/', '-', '.']).filter(|part| !["", "de", "del"].contains(part)));
    let [first, month, last] = parts[..] else { return None };
    let (year, day) = if first.len() == 4 { (first, last) } else { (last, first) };
    let month =
        MONTHS.iter().position(|name| *name == month).map_or(month.into(), |index| (index + 1).to_string());
    Some(format!("{year}-{month:0>2}-{day:0>2}"))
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
