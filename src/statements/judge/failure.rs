//! The verdict on a calculation that does not hold.

use num_traits::Signed;

use super::habits::Mismatch;
use super::message;
use super::rounding::{self, Rounding};
use crate::maths::eval::value_of;
use crate::maths::number::exact::ArithmeticError;
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::{Function, Ratio};
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::Kind;
use crate::maths::syntax::tree::Expr;
use crate::statements::method::{Method, Precision, Technique};
use crate::statements::read::chain::Link;
use crate::statements::verdict::{Judgement, Moduli, Verdict};
use crate::text::bilingual::bilingual;

/// The verdict on a result that is written with `=`, if the page lets its rounding pass.
pub fn as_rounded(link: &Link, rounding: Rounding) -> Option<Judgement> {
    let precision = match rounding {
        _ if !link.context.page.allows_rounding() || link.is_marked_identity() => return None,
        Rounding::Right => Precision::Printed,
        Rounding::OfOperands => Precision::OfOperands,
        Rounding::Loose => return None,
    };
    Some(Judgement::tested(Method { precision, ..Method::of(Technique::Substitution) }))
}

/// The verdict on two values that are not in the link's relation.
pub fn of_calculation(link: &Link, a: &Value, b: &Value) -> Judgement {
    let (is_foreign, is_modular) =
        (link.context.dialect == Dialect::Unknown, link.modulus_for(a, b).is_some());
    let rounding = rounding::of(link, a, b).filter(|_| !is_modular);
    if let Some(rounded) = rounding.and_then(|rounding| as_rounded(link, rounding)) {
        return rounded;
    }
    // A site's author can rephrase, so there only the ends of a sentence such as «la mitad de 8 = 4» are let off.
    if link.is_cut() && (is_foreign || (link.left.is_bare() && link.right.is_bare())) {
        return Reason::Words.into();
    }
    let Link { left, relation, right, .. } = *link;
    let is_tail = link.is_tail && left.tokens[0].in_formula && right.tokens[0].in_formula;
    let mismatch = Mismatch { left, right, a, b, relation, text: link.context.text, is_tail };
    if !link.context.page.is_quoted {
        if b.fraction().is_some_and(|result| mismatch.conversions().contains(result)) {
            return Judgement::tested(Method::of(Technique::Conversion));
        } else if mismatch.is_in_two_units() {
            return Reason::Words.into();
        }
    }
    if !is_modular
        && !link.is_marked_identity()
        && (mismatch.may_mean_otherwise() || (is_foreign && mismatch.is_informal()))
    {
        return Reason::Ambiguous.into();
    }
    let finding = message::falsehood(link, a, b);
    if is_foreign && rounding.is_some() {
        return Verdict::Rounded(bilingual!(
            "rounded result: {finding}",
            "resultado redondeado: {finding:#}"
        ))
        .into();
    }
    let noun = if relation.is_equality() || link.is_approximate() {
        bilingual!("equation", "igualdad")
    } else {
        bilingual!("statement", "afirmación")
    };
    let moduli = if is_modular { None } else { moduli(link, a, b) };
    Judgement {
        moduli,
        ..Verdict::False(bilingual!("false {noun}: {finding}", "{noun:#} falsa: {finding:#}")).into()
    }
}

/// The moduli in which a false equality of whole numbers would hold.
fn moduli(link: &Link, a: &Value, b: &Value) -> Option<Moduli> {
    let has_percentages = link.sides().iter().any(|side| side.has(&Kind::Percent));
    if link.relation != Relation::Equal || link.has_decimals() || has_percentages {
        return None;
    }
    let greatest_cell = |value: &Value| {
        value.cells().into_iter().filter_map(|cell| cell.re.integer().ok()).map(Signed::abs).max()
    };
    let results = [(link.left, a), (link.right, b)].into_iter().filter(|(side, _)| side.is_result());
    Some(Moduli {
        greatest: a.greatest_modulus(b).ok()?,
        result: results.filter_map(|(_, value)| greatest_cell(value)).min(),
    })
}

/// The verdict on a link that gives a number for a function outside its domain, as `arccos 33 = 1,54` does.
pub fn outside_domain(link: &Link) -> Option<Verdict> {
    let has_real_domain = |function| {
        matches!(
            function,
            Function::Ln
                | Function::Log
                | Function::Root
                | Function::InverseCircular(Ratio::Sine | Ratio::Cosine)
        )
    };
    let is_outside = |part: &&Expr| {
        part.function().is_some_and(has_real_domain)
            && part
                .children()
                .into_iter()
                .all(|argument| value_of(argument).is_ok_and(|value| value.fraction().is_some()))
            && value_of(part) == Err(ArithmeticError::Undefined)
    };
    let gives_number = link.sides().iter().any(|side| side.is_result() && side.symbols().is_empty());
    let is_equality = matches!(link.relation, Relation::Equal | Relation::Approximate);
    if !gives_number
        || !is_equality
        || link.is_cut()
        || link.modulus.is_some()
        || link.symbols().contains("i")
    {
        return None;
    }
    // Two roots of negative numbers may well have a real product.
    let [part] = Vec::from_iter(link.parts().filter(is_outside))[..] else { return None };
    let is_whole_side = link.sides().iter().any(|side| side.tree().unsigned() == part);
    (is_whole_side || part.function() != Some(Function::Root)).then(|| {
        Verdict::False(bilingual!(
            "false equation: {} has no real value",
            "igualdad falsa: {} no tiene valor real",
            message::part(link, part)
        ))
    })
}
