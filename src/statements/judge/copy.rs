//! A solution that says again what its exercise gave, with one digit or one sign changed.

use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::resolve::Meaning;
use crate::maths::number::exact::{self, Rational, whole};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::statements::read::cues::Cue;
use crate::statements::scope::definition::Definition;
use crate::statements::verdict::{Judgement, Verdict};

use super::Knowledge;
use crate::text::bilingual::bilingual;

/// In how many numbers and signs two trees differ. It is `None` if they differ in anything else.
fn differences(a: &Expr, b: &Expr) -> Option<usize> {
    if a.is_negative() != b.is_negative() {
        return Some(1 + differences(a.unsigned(), b.unsigned())?);
    }
    if let (Some(a), Some(b)) = (a.fraction(), b.fraction()) {
        return Some(usize::from(a != b));
    }
    let (own, others) = (a.children(), b.children());
    if own.is_empty() || own.len() != others.len() {
        return (a == b).then_some(0);
    }
    let is_same_kind = match (&a.kind, &b.kind) {
        (ExprKind::Fold { fold, .. }, ExprKind::Fold { fold: other, .. }) => fold == other,
        (ExprKind::Matrix { columns, .. }, ExprKind::Matrix { columns: other, .. }) => columns == other,
        (own, other) => {
            std::mem::discriminant(own) == std::mem::discriminant(other) && a.function() == b.function()
        }
    };
    own.into_iter().zip(others).map(|(a, b)| differences(a, b).filter(|_| is_same_kind)).sum()
}

/// Whether two numbers are too long to be cases, and differ in one digit.
fn differ_in_a_digit(a: &Rational, b: &Rational) -> bool {
    let is_measure = |value: &Rational| !value.is_integer() || *value >= whole(10);
    let [own, other] = [a, b].map(exact::plain);
    is_measure(a)
        && own.len() == other.len()
        && own.chars().zip(other.chars()).filter(|(a, b)| a != b).count() == 1
}

fn is_miscopied(name: &str, given: &Meaning, said: &Meaning) -> bool {
    let (given, said) = match (given, said) {
        (Meaning::Value(given), Meaning::Value(said)) => (given, said),
        (Meaning::Function(given), Meaning::Function(said)) if given.parameters == said.parameters => {
            (&given.body, &said.body)
        }
        _ => return false,
    };
    if let (Some(a), Some(b)) = (given.unsigned().fraction(), said.unsigned().fraction()) {
        return !["x", "y", "z", "t", "n"].contains(&name) && differ_in_a_digit(a, b);
    }
    // `y = 2x + 1` and `y = 2x + 3` are as often two lines, and a short tuple two points.
    let is_telling = match &given.kind {
        ExprKind::Matrix { columns, cells } => cells.len() > *columns || name.chars().count() > 1,
        _ => !variables(given).is_empty() && !["x", "y", "z", "r"].contains(&name),
    };
    is_telling && differences(given, said) == Some(1)
}

/// The doubt that a definition draws if it is a bad copy of one in the statement of its exercise.
pub fn judge(
    Definition { name, meaning, is_result }: &Definition,
    Knowledge { scope, setting, .. }: &Knowledge,
) -> Option<Judgement> {
    let is_afresh = match setting.cue {
        Cue::Introduction => setting.is_governed,
        // The title of a solution is the cue of its first formula.
        Cue::Solution => !matches!(meaning, Meaning::Function(_)),
        cue => !matches!(cue, Cue::None | Cue::Consequence),
    };
    let given = scope.given_in_question(name).filter(|_| !is_afresh && !setting.leads_on && !is_result)?;
    is_miscopied(name, &given.meaning, meaning).then(|| {
        let message = bilingual!(
            "doubtful copy: this {} differs from the exercise's in one number or sign",
            "copia dudosa: aquí {} difiere del enunciado en un número o en un signo",
            name.trim_end_matches('_')
        );
        Judgement { premises: vec![given.origin.clone()], ..Verdict::Doubtful(message).into() }
    })
}
