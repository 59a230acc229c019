//! The tokens that calculus makes of a letter d: differentials and derivatives.

use crate::maths::number::exact::{Operator, whole};
use crate::maths::syntax::numerals::Numeral;
use crate::maths::syntax::token::{self, Kind, Stack, Token};

/// Outside an integral, only these letters make a differential with a `d` before them.
const VARIABLES: [char; 9] = ['x', 'y', 'z', 't', 'u', 'v', 'r', 's', 'θ'];

fn is_d(token: &Token) -> bool {
    matches!(token.letter(), Some("d" | "∂"))
}

/// Makes a differential of each d and the letter after it, if that letter is wanted.
fn joined(tokens: Vec<Token>, is_wanted: impl Fn(&str) -> bool) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        match (joined.last_mut(), token.letter()) {
            (Some(last), Some(variable)) if is_d(last) && is_wanted(variable) && !is_d(&token) => {
                (last.kind, last.range.end) = (Kind::Differential(variable.into()), token.range.end);
            }
            _ => joined.push(token),
        }
    }
    joined
}

/// Takes the differential out of the numerator of `\frac{x\,dx}{1 + x^2}`.
fn take_differential(fraction: &mut Token) -> Option<Token> {
    let Kind::Stack(Stack::Fraction, parts) = &mut fraction.kind else { return None };
    if token::has(&parts[0], &Kind::Integral) {
        return None;
    }
    parts[0] = joined(std::mem::take(&mut parts[0]), |_| true);
    let differential = parts[0].pop_if(|last| matches!(last.kind, Kind::Differential(_)))?;
    if !parts[0].last().is_some_and(Token::ends_operand) {
        let one = Numeral { value: whole(1), last_place: 0, precision: 0 };
        parts[0].push(Token { kind: Kind::Number(vec![one]), ..differential.clone() });
    }
    Some(Token { range: fraction.range.clone(), ..differential })
}

/// Finds the differentials of a row.
pub fn with_differentials(tokens: Vec<Token>) -> Vec<Token> {
    let Some(first) = tokens.iter().position(|token| token.kind == Kind::Integral) else {
        return joined(tokens, |variable| variable.starts_with(VARIABLES));
    };
    let mut row = Vec::new();
    for mut token in joined(tokens, |_| true) {
        let differential = if row.len() > first { take_differential(&mut token) } else { None };
        row.extend([token].into_iter().chain(differential));
    }
    // In `x \cdot dx` the sign adds nothing.
    row.dedup_by(|next, last| {
        let is_idle =
            matches!(next.kind, Kind::Differential(_)) && last.kind == Kind::Operator(Operator::Multiply);
        if is_idle {
            std::mem::swap(last, next);
        }
        is_idle
    });
    row
}

/// The token of a fraction, which is a derivative if it has a d above and differentials below.
pub fn fraction(mut above: Vec<Token>, below: Vec<Token>, text: &str) -> Kind {
    let differentials = joined(below.clone(), |_| true);
    let is_differential = |token: &Token| matches!(token.kind, Kind::Differential(_));
    let is_derivative = above.first().is_some_and(|first| is_d(first) || is_differential(first))
        && differentials.first().is_some_and(is_differential)
        && differentials
            .iter()
            .all(|token| is_differential(token) || matches!(token.kind, Kind::Stack(Stack::Superscript, _)));
    if !is_derivative {
        return Kind::Stack(Stack::Fraction, vec![above, below]);
    }
    let is_partial = text[above[0].range.clone()].starts_with('∂');
    if let Kind::Differential(name) = &above[0].kind {
        above[0].kind = Kind::Letter(name.clone());
    } else {
        let has_order = matches!(above.get(1), Some(Token { kind: Kind::Stack(Stack::Superscript, _), .. }));
        above.drain(..=usize::from(has_order));
    }
    Kind::Stack(Stack::Derivative { is_partial }, vec![above, differentials])
}
