//! The formulas that give a name its meaning: `a = 3`, `f(x) = x²`, `a_n = 1/n`, `a_{n+1} = 2a_n`.

use num_traits::ToPrimitive;

use crate::maths::eval::resolve::{Lambda, Meaning};
use crate::maths::number::relation::Relation;
use crate::maths::syntax::tree::{Expr, ExprKind, Fold};
use crate::statements::read::chain::Chain;

/// Only these letters are taken for the index of a sequence. In `v_f` or `F_x` the subscript is a label.
const INDICES: [&str; 5] = ["n", "k", "m", "i", "j"];

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub meaning: Meaning,
    /// Whether its value is the end of a calculation, and so may have been rounded.
    pub is_result: bool,
}

/// The variable and the shift of an index such as `n + 1`.
fn shifted_index(index: &Expr) -> Option<(&str, i64)> {
    let (variable, shift) = match &index.kind {
        ExprKind::Fold { fold: Fold::Sum, terms } if let [variable, shift] = &terms[..] => {
            (variable, shift.fraction()?.to_i64()?)
        }
        _ => (index, 0),
    };
    Some((variable.name().filter(|name| INDICES.contains(name) && shift < 10)?, shift))
}

/// Whether a tree has a letter, be it only in a subscript.
fn mentions(tree: &Expr, letter: &str) -> bool {
    tree.depends_on(letter)
        || tree.has(|part| matches!(part, ExprKind::Indexed { index, .. } if index.depends_on(letter)))
}

fn has_term_of(tree: &Expr, sequence: &str) -> bool {
    tree.has(|part| matches!(part, ExprKind::Indexed { stem, .. } if stem == sequence))
}

/// The parameters of `f(x, y)`. A capital, as in `P(A)`, names an event or a set, which is no number.
fn parameters(arguments: &[Expr]) -> Option<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for argument in arguments {
        let name = argument
            .name()
            .filter(|name| !name.starts_with(char::is_uppercase) && !["π", "e"].contains(name))?;
        if names.iter().any(|known| known == name) {
            return None;
        }
        names.push(name.into());
    }
    Some(names)
}

/// The definition that a chain is shaped as, whether or not it is meant as one.
pub fn of(chain: &Chain) -> Option<Definition> {
    let head = chain.sides.first()?.as_ref().ok().filter(|head| !head.is_cut)?.tree();
    let equal = chain.relations.iter().take_while(|relation| relation.0 == Relation::Equal).count();
    if equal == 0 && chain.relations.first()?.0 != Relation::Approximate {
        return None;
    }
    // The last side is the one that the author goes on with.
    let is_usable = |tree: &&Expr| !tree.has(|part| matches!(part, ExprKind::Integral { bounds: None, .. }));
    let readable = chain.sides[1..=equal.max(1)]
        .iter()
        .rev()
        .flatten()
        .filter(|side| !side.is_cut && side.lower_readings.is_none());
    let bodies = Vec::from_iter(readable.map(|side| side.tree()).filter(is_usable));
    let with_any = |letters: &[&str]| {
        bodies
            .iter()
            .find(|body| letters.iter().any(|letter| mentions(body, letter)))
            .map(|body| (*body).clone())
    };
    let (name, meaning) = match &head.kind {
        ExprKind::Apply { callee, arguments } => {
            let (name, parameters) = (callee.name()?, parameters(arguments)?);
            let body = with_any(&Vec::from_iter(parameters.iter().map(String::as_str)))
                .or(bodies.first().map(|body| (*body).clone()));
            let is_equation = body.as_ref().is_some_and(|body| body.depends_on(name));
            (
                name.into(),
                body.filter(|_| !is_equation && equal > 0)
                    .map_or(Meaning::Unknown, |body| Meaning::Function(Lambda { parameters, body })),
            )
        }
        ExprKind::Indexed { stem, index, .. }
            if let Some((index, shift)) = shifted_index(index)
                && let Some(body) = with_any(&[index]) =>
        {
            let meaning = match (has_term_of(&body, stem), shift) {
                (true, _) => Meaning::Recurrence { index: index.into(), shift, body },
                (false, 0) => Meaning::Function(Lambda { parameters: vec![index.into()], body }),
                (false, _) => return None,
            };
            (format!("{stem}_"), meaning)
        }
        _ => {
            let name = head.name().filter(|name| *name != "π")?;
            match bodies.first() {
                Some(body) if body.depends_on(name) => return None,
                body => (name.into(), body.map_or(Meaning::Unknown, |body| Meaning::Value((*body).clone()))),
            }
        }
    };
    Some(Definition { name, meaning, is_result: chain.relations.len() > 1 || equal == 0 })
}
