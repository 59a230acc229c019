//! An axis of days: where a date falls on it, and its ticks.

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};

use crate::facts::phrase::{Notation, Phrase};
use crate::maths::number::exact::{Rational, whole};
use crate::spanish::dates::{self, short_month};

const EPOCH: Date = date(1970, 1, 1);
const SECONDS_A_DAY: i64 = 86_400;
const STEPS_IN_DAYS: [i64; 4] = [1, 2, 7, 14];
const STEPS_IN_MONTHS: [i64; 14] = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 24_000];

/// A day or a month of a table, as `2026-11-03`, `3/11/2026`, `2026-11` or `2026M11`, in days since 1970. A time is a share of its day.
pub fn days_of(text: &str) -> Option<Rational> {
    let date = dates::Date::parse(text)
        .or_else(|| dates::Date::parse(&format!("{}-01", text.trim().replace('M', "-"))))?;
    let moment: DateTime = date.instant.get(.."2026-11-03T00:00:00".len())?.parse().ok()?;
    let seconds = moment.duration_since(EPOCH.into()).as_secs();
    Some(Rational::new(seconds.into(), SECONDS_A_DAY.into()))
}

/// About `intervals` round dates between two days, which count from 1970.
pub fn ticks(first: i64, last: i64, intervals: u32) -> Vec<(Rational, Phrase)> {
    let (least, start) = ((last - first) / i64::from(intervals), EPOCH.saturating_add(first.days()));
    let tick = |day: Date, text: String| {
        (whole(day.duration_since(EPOCH).as_hours() / 24), Phrase::label(Notation::Index, text))
    };
    if let Some(step) = STEPS_IN_DAYS.into_iter().find(|step| *step >= least) {
        let days = (first..=last).step_by(step as usize).map(|day| EPOCH.saturating_add(day.days()));
        return days.map(|day| tick(day, format!("{} {}", day.day(), short_month(day.month())))).collect();
    }
    let step = STEPS_IN_MONTHS.into_iter().find(|months| months * 31 >= least).unwrap_or(i64::MAX);
    let (end, is_in_years) = (EPOCH.saturating_add(last.days()), step >= 12);
    let months = start.first_of_month().series(1.month()).take_while(|month| *month <= end);
    let is_round = |month: &Date| {
        *month >= start && (i64::from(month.year()) * 12 + i64::from(month.month()) - 1) % step == 0
    };
    let text = |month: Date| match month.month() {
        _ if is_in_years => month.year().to_string(),
        number if start.year() == end.year() => short_month(number).into(),
        number => format!("{} {}", short_month(number), month.year()),
    };
    months.filter(is_round).map(|month| tick(month, text(month))).collect()
}
