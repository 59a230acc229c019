//! The verdict on a link whose numbers carry units.

use std::collections::BTreeSet;

use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::maths::syntax::unit::{self, Dimension};
use crate::statements::read::chain::Link;
use crate::statements::read::side::Side;
use crate::statements::verdict::{Judgement, Verdict};
use crate::text::bilingual::{Bilingual, bilingual};

fn units<'a>(side: &Side<'a>) -> Vec<&'a Expr> {
    token::all(side.tokens)
        .filter_map(|token| if let Kind::Unit(unit) = &token.kind { Some(unit) } else { None })
        .collect()
}

/// Whether every number of a side has its unit, so that none can have been left unsaid.
fn is_complete(side: &Side) -> bool {
    side.tokens.iter().filter(|token| token.is_number()).count() == units(side).len()
        && side.symbols().is_empty()
        && side.tokens.iter().all(|token| token.parts().is_empty())
}

/// Whether a link has units of one kind and several sizes, such as hours and minutes.
fn mixes_units(link: &Link) -> bool {
    let all = link.sides().into_iter().flat_map(units).flat_map(Expr::parts);
    let names = BTreeSet::from_iter(all.filter_map(|part| Some((part.name()?, unit::dimension(part)?))));
    let kinds = BTreeSet::from_iter(names.iter().map(|(_, dimension)| dimension.map(i32::signum)));
    kinds.len() < names.len()
}

/// A side in the unit that the other ends in, or else both in base units. That keeps the precision of a result.
fn converted<'a>(link: &Link<'a>, [left, right]: [&Expr; 2]) -> [Side<'a>; 2] {
    let with = |side: &Side<'a>, tree: Expr| {
        let tree = Expr { span: side.range(), ..tree };
        Side { readings: vec![tree], quantity: None, ..side.clone() }
    };
    match (&units(link.right)[..], link.right.tokens.last().map(|last| &last.kind)) {
        ([unit], Some(Kind::Unit(_)))
            if !link.right.tree().has(|part| matches!(part, ExprKind::Reciprocal { .. })) =>
        {
            [
                with(link.left, unit::in_base_units(&left.clone().over((*unit).clone()))),
                with(link.right, link.right.tree().clone()),
            ]
        }
        _ => [with(link.left, unit::in_base_units(left)), with(link.right, unit::in_base_units(right))],
    }
}

fn mismatch([left, right]: [Dimension; 2]) -> Judgement {
    let message = bilingual!(
        "doubtful units: the left is in {}, and the right in {}",
        "unidades dudosas: la izquierda está en {}, y la derecha en {}",
        unit::written(left),
        unit::written(right)
    );
    Judgement { is_notice: true, ..Verdict::Doubtful(message).into() }
}

/// `in_numbers` judges a link by the trees of its sides, which have no units.
pub fn judge(link: &Link, in_numbers: impl Fn(&Link) -> Judgement) -> Judgement {
    let quantities = link.left.quantity.as_ref().zip(link.right.quantity.as_ref());
    let dimensions =
        quantities.and_then(|(left, right)| Some([unit::dimension(left)?, unit::dimension(right)?]));
    let are_bare = link.left.is_bare() && link.right.is_bare();
    match quantities.zip(dimensions) {
        Some(((left, right), [a, b])) if a == b && link.symbols().iter().all(|name| *name == "π") => {
            let [left, right] = converted(link, [left, right]);
            let found = in_numbers(&Link { left: &left, right: &right, ..*link });
            if let Verdict::False(message) = &found.verdict
                && are_bare
            {
                // «1 cm = 5 km» may be the scale of a map, and «8 h = 1 día» a day's work.
                let message = Bilingual {
                    english: message.english.replacen("false", "doubtful", 1).into(),
                    spanish: message.spanish.replacen("falsa", "dudosa", 1).into(),
                };
                return Judgement { is_notice: true, ..Verdict::Doubtful(message).into() };
            }
            // A bare factor may convert by hand, as the 60 of `2 h · 60 = 120 min` does.
            let as_written = (found.verdict.fails() && !is_complete(link.left)).then(|| in_numbers(link));
            let converts = link.left.numerals().any(|numeral| {
                ["60", "3600", "18/5", "24", "100", "1000"].contains(&numeral.value.to_string().as_str())
            });
            as_written.filter(|written| written.verdict.holds() && converts).unwrap_or(found)
        }
        // «3 kg = 6 euros» is a rate.
        Some((_, [a, b])) if a != b && are_bare => Reason::Words.into(),
        Some((_, [a, b])) if a != b && is_complete(link.left) && is_complete(link.right) => mismatch([a, b]),
        _ => match in_numbers(link) {
            found
                if found.verdict.fails()
                    && (mixes_units(link) || are_bare)
                    && link.left.quantity.is_some() =>
            {
                Reason::Words.into()
            }
            found => found,
        },
    }
}
