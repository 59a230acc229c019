//! How a scene writes a number and a pair of coordinates. `static/js/scene.js` writes them the same way.

use std::sync::Arc;

use crate::facts::Fact;
use crate::facts::phrase::{Markup, Phrase, phrase};
use crate::facts::printed::Printed;
use crate::maths::number::Number;
use crate::maths::number::exact::{self, power_of_ten};
use crate::spanish::digits::Style;

pub const DECIMALS: u8 = 2;

/// A fact with at most about so many decimals, and whether they are all that it has.
pub fn shown(fact: &Arc<Fact>, decimals: u8, style: &Style) -> (Phrase, bool) {
    let (decimals, printed) = (i32::from(decimals), Printed::from(fact.clone()));
    let rounded = (&fact.value / power_of_ten(-decimals)).round() * power_of_ten(-decimals);
    if fact.is_flag || (fact.error().is_none() && rounded == fact.value) {
        return (printed.into(), true);
    }
    if fact.as_number().compare(&Number::Exact(rounded.clone())).is_ok_and(|order| order.is_eq()) {
        return (printed.with_decimals(exact::decimals_needed(&rounded).unwrap_or(0) as i32).into(), true);
    }
    // A value at the very edge of a rounding needs one more decimal, and an estimate may have fewer.
    let tried = [decimals, decimals + 1].into_iter().chain((-9..decimals).rev());
    let printable = tried
        .map(|decimals| printed.clone().with_decimals(decimals))
        .find(|printed| printed.text(style, "").is_ok());
    (printable.map_or("?".into(), Phrase::from), false)
}

/// Coordinates with a decimal comma are parted by a semicolon.
pub fn pair([x, y]: [Phrase; 2], style: &Style) -> Phrase {
    let has_comma = [&x, &y].iter().any(|number| number.write(Markup::Plain, style).contains(','));
    phrase!["(", x, if has_comma { "; " } else { ", " }, y, ")"]
}
