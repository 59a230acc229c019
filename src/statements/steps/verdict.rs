//! The verdict on a step, given what becomes of the solutions and how it is joined to the one before.

use super::compare::{Change, Comparison, written};
use super::lead::Joint;
use super::step::Step;
use crate::maths::eval::numeric::solutions::Point;
use crate::maths::syntax::reason::Reason;
use crate::statements::method::{Method, Precision, Technique};
use crate::statements::verdict::{Judgement, Verdict};
use crate::text::bilingual::{Bilingual, bilingual};

/// Whether a condition is taken as the step after another. `has_held` says that the other was itself confirmed.
pub fn is_step(found: &Comparison, before: &Step, after: &Step, joint: Joint, has_held: bool) -> bool {
    // A value that is given and then repeated or changed is no derivation.
    let is_given = before.is_solved() && after.is_solved() && before.has_equality() && !has_held;
    let is_repeated = before.readings[0] == after.readings[0] && !has_held;
    match joint {
        _ if is_given || is_repeated => false,
        Joint::Implies | Joint::Equivalent => true,
        Joint::Row | Joint::Answer => found.change != Change::OtherUnknowns,
        _ => found.change == Change::None,
    }
}

/// «14,2 años, es decir, 15» takes a whole number beside the value.
fn rounds_off(before: &Step, lost: &Point, gained: &Point) -> bool {
    let is_beside = |a: f64, b: f64| (a - b).abs() < 1.0 && (b - b.round()).abs() < 1e-9;
    before.gives_values()
        && before.tolerance > 0.0
        && lost.iter().zip(gained).all(|(a, b)| is_beside(a.1, b.1))
}

/// `is_final` says that an answer claims to be all the solutions, and no others.
pub fn of(found: &Comparison, before: &Step, joint: Joint, is_final: bool) -> Judgement {
    let witness = found.witness.as_ref().filter(|_| is_final && found.is_sure).map(written);
    let tested = |technique| {
        let precision = if found.is_rounded { Precision::Printed } else { Precision::Exact };
        let (uses_definitions, uses_conditions) = (!found.premises.is_empty(), found.uses_limits);
        Judgement::tested(Method { precision, uses_definitions, uses_conditions, ..Method::of(technique) })
    };
    let doubt = |message: Bilingual| {
        let premises = [before.origin.clone()].into_iter().chain(found.premises.iter().cloned()).collect();
        Judgement { premises, is_notice: true, ..Verdict::Doubtful(message).into() }
    };
    match (&found.change, joint) {
        (Change::None, Joint::Answer) => tested(Technique::Answer),
        (Change::None, Joint::OfSystem) => tested(Technique::OfSystem),
        (Change::None, _) => tested(Technique::SameSolutions),
        (Change::Gains, Joint::Implies) => tested(Technique::KeptSolutions),
        // Squaring an equation gains roots, and nothing that is done to an inequality should.
        (Change::Gains, Joint::Row) if before.has_equality() => tested(Technique::KeptSolutions),
        (Change::Gains, _) if let Some(gained) = &witness => doubt(bilingual!(
            "doubtful answer: {gained} does not solve what was asked",
            "respuesta dudosa: {gained} no resuelve lo que se pide"
        )),
        (Change::Loses, _)
            if let Some(lost) = &witness
                && !before.has_equality() =>
        {
            doubt(bilingual!(
                "doubtful answer: it leaves out {lost}, which solves what was asked",
                "respuesta dudosa: falta {lost}, que resuelve lo que se pide"
            ))
        }
        (Change::Gains, _) => Reason::GainsSolutions.into(),
        (Change::Loses, _) => Reason::LosesSolutions.into(),
        (Change::IfPositive, _) => Reason::Partial.into(),
        (Change::Excludes { lost }, Joint::OfSystem) if found.is_sure => doubt(bilingual!(
            "doubtful step: {} solves the system, and not this line",
            "paso dudoso: {} cumple el sistema, y no esta línea",
            written(lost)
        )),
        (Change::Excludes { .. } | Change::Unknown, _) => Reason::NoSolutions.into(),
        (Change::OtherUnknowns, _) => Reason::OtherUnknowns.into(),
        (Change::Differs { .. }, _) if !found.is_sure => Reason::UnsureMeaning.into(),
        (Change::Differs { lost, gained }, _) if rounds_off(before, lost, gained) => {
            Reason::NoPrecision.into()
        }
        (Change::Differs { lost, gained }, Joint::Answer) => doubt(bilingual!(
            "doubtful answer: {} does not solve what was asked, and {} does",
            "respuesta dudosa: {} no resuelve lo que se pide, y {} sí",
            written(gained),
            written(lost)
        )),
        (Change::Differs { lost, .. }, _) => doubt(bilingual!(
            "doubtful step: {} solves the line above, and not this one",
            "paso dudoso: {} cumple la línea anterior, y no esta",
            written(lost)
        )),
    }
}
