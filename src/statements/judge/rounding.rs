//! Whether rounding explains why two values differ.

use num_traits::Zero;

use crate::maths::eval::value_of;
use crate::maths::number::exact::{Operator, Rational, power_of_ten, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::numerals::Numeral;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::token::{self, Kind};
use crate::statements::read::chain::Link;
use crate::statements::read::side::{self, Side};

/// So many decimals of a side are allowed for, which keeps the time linear.
const MAX_NUDGED: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    /// The result is the value, rounded to its last digit.
    Right,
    /// It would be, if the numbers that it comes from had more digits than they show.
    OfOperands,
    /// Its last digit is off for no such reason.
    Loose,
}

/// How far a side's value moves if each of its decimals is off by half a unit of its last digit.
fn slack(side: &Side, value: &Value) -> Rational {
    let is_rounded = |numeral: &Numeral| {
        numeral.last_place <= -2 || (numeral.last_place < 0 && numeral.value >= whole(10))
    };
    let mut slack = whole(0);
    for place in 0..side.numerals().filter(|numeral| is_rounded(numeral)).count().min(MAX_NUDGED) {
        let (mut tokens, mut seen) = (side.tokens.to_vec(), 0);
        token::change_rows(&mut tokens, &mut |row| {
            for token in row {
                if let Kind::Number(readings) = &mut token.kind
                    && is_rounded(&readings[0])
                {
                    let half_unit = power_of_ten(readings[0].last_place) / whole(2);
                    if seen == place {
                        readings[0].value += half_unit;
                    }
                    seen += 1;
                }
            }
        });
        let nudged = parser::parse(&tokens, Syntax::Written).ok().and_then(|tree| value_of(&tree).ok());
        slack += nudged.and_then(|nudged| side::distance(&nudged, value)).unwrap_or(whole(0));
    }
    slack
}

/// What rounding says of the values of a link's sides. It is `None` if they differ by more than any rounding.
pub fn of(link: &Link, a: &Value, b: &Value) -> Option<Rounding> {
    let Link { left, relation, right, .. } = *link;
    let adds = [Operator::Add, Operator::Subtract]
        .into_iter()
        .any(|sign| left.has(&Kind::Operator(sign)) || right.has(&Kind::Operator(sign)));
    let is_sum_of_fractions = adds && !link.has_decimals() && a.is_exact() && b.is_exact();
    if relation != Relation::Approximate && (relation != Relation::Equal || is_sum_of_fractions) {
        return None;
    }
    let is_small = |value: &Value| side::distance(value, &whole(0).into()) < Some(whole(10));
    // `π·10² = 314` gives an area to three digits.
    let is_measure = |value: &Value| {
        side::distance(value, &whole(0).into())
            .is_some_and(|size| (whole(100)..whole(100_000)).contains(&size))
    };
    // A small whole number is no rounding of a root or a logarithm.
    let is_coarse = |value: &Value| relation == Relation::Equal && !value.is_exact() && is_small(value);
    let unit =
        side::unit(left, right, false).filter(|unit| *unit < whole(1) || !(is_coarse(a) || is_coarse(b)));
    let is_printable = |value: &Value, unit: &Rational| {
        value.cells().iter().all(|cell| cell.is_exact() && (cell.re.approximate() / unit).is_integer())
    };
    let calculations = [(left, a), (right, b)].into_iter().filter(|(side, _)| !side.is_result());
    let slack: Rational = calculations.map(|(side, value)| slack(side, value)).sum();
    let unit = unit.filter(|unit| !slack.is_zero() || !is_printable(a, unit) || !is_printable(b, unit));
    let (distance, unit) = (side::distance(a, b)?, unit.unwrap_or(whole(0)));
    let half_unit = &unit / whole(2);
    if distance >= &unit + &slack {
        None
    } else if relation == Relation::Equal
        && unit >= whole(1)
        && !link.has_decimals()
        && (is_small(a) || (!a.is_exact() && !is_measure(a)))
    {
        // `7/2 = 4` is likelier a slip than a rounding, and `√1000 = 32` a claim that a root is whole.
        Some(Rounding::Loose)
    } else if distance <= half_unit {
        Some(Rounding::Right)
    } else if distance <= half_unit + slack {
        Some(Rounding::OfOperands)
    } else {
        Some(Rounding::Loose)
    }
}
