//! The units of measure that follow a number in a formula: `3 \text{ m}`, `9{,}8\,\mathrm{m/s^2}`.

use crate::formula::layout::{Layout, Node};
use crate::maths::number::exact::Operator;
use crate::maths::syntax::numerals::superscript_digit;
use crate::maths::syntax::token::{Kind, Stack, Token, merged};
use crate::maths::syntax::tree::Expr;
use crate::maths::syntax::unit;
use crate::passages::readable;

/// A unit with the exponent that its text or the next token has, and how many tokens it takes.
fn power(tokens: &[Token], text: &str, is_upright: &dyn Fn(&Token) -> bool) -> Option<(Expr, usize)> {
    if let Kind::Stack(Stack::Fraction, parts) = &tokens.first()?.kind {
        let whole =
            |part: &[Token]| product(part, text, is_upright).filter(|(_, length)| *length == part.len());
        return Some((whole(&parts[0])?.0.over(whole(&parts[1])?.0), 1));
    }
    let first = tokens.first().filter(|first| is_upright(first))?;
    let is_raised = |token: &Token| {
        matches!(token.kind, Kind::Stack(Stack::Superscript, _))
            || text[token.range.start..].starts_with(|c| superscript_digit(c).is_some() || c == '⁻')
    };
    let length = 1 + tokens[1..].iter().take(3).take_while(|token| is_raised(token)).count();
    let written = readable(&text[first.range.start..tokens[length - 1].range.end.max(first.range.end)]);
    let written = written.trim();
    let (name, exponent) =
        written.split_at(written.find(|c: char| !c.is_alphabetic()).unwrap_or(written.len()));
    let digits = exponent.chars().filter(|c| !"^()".contains(*c));
    let exponent = String::from_iter(
        digits.map(|c| superscript_digit(c).unwrap_or(if "−⁻".contains(c) { '-' } else { c })),
    );
    let unit = unit::named(name)?;
    Some((
        if exponent.is_empty() { unit } else { unit.power(Expr::whole(exponent.parse::<i8>().ok()?.into())) },
        length,
    ))
}

/// Units that are multiplied or divided, and how many tokens they take.
fn product(tokens: &[Token], text: &str, is_upright: &dyn Fn(&Token) -> bool) -> Option<(Expr, usize)> {
    let (mut unit, mut length) = power(tokens, text, is_upright)?;
    while let Some(sign) = tokens.get(length).filter(|_| length < 12) {
        let has_sign = matches!(sign.kind, Kind::Operator(Operator::Multiply | Operator::Divide));
        let Some((next, more)) = power(&tokens[length + usize::from(has_sign)..], text, is_upright) else {
            break;
        };
        unit = if sign.kind == Kind::Operator(Operator::Divide) { unit.over(next) } else { unit.times(next) };
        length += usize::from(has_sign) + more;
    }
    Some((unit, length))
}

/// Makes one token of each unit in a row. Only what is set upright is one, since in `3m` the letter is a factor.
pub fn marked(tokens: Vec<Token>, text: &str, row: &Node) -> Vec<Token> {
    let is_upright = |token: &Token| {
        let is_name = token.letter().is_some()
            || matches!(token.kind, Kind::Word | Kind::Opaque(_) | Kind::Function(_));
        is_name
            && row
                .leaf_at(token.range.start)
                .is_some_and(|leaf| leaf.layout == Layout::Words || leaf.is_upright())
    };
    let (mut marked, mut rest) = (Vec::<Token>::with_capacity(tokens.len()), &tokens[..]);
    while let Some(first) = rest.first() {
        let follows_value = marked.last().is_some_and(|last| {
            matches!(last.kind, Kind::Number(_) | Kind::Close | Kind::Stack(..)) || last.letter() == Some("π")
        });
        let unit = if follows_value { product(rest, text, &is_upright) } else { None };
        // In «3 metros de tela» and «1 h 30 min» the quantity goes on in a way that is not read.
        let (token, length) = match unit.filter(|(_, length)| {
            !rest.get(*length).is_some_and(|next| next.is_number() || next.kind == Kind::Word)
        }) {
            Some((unit, length)) => (merged(Kind::Unit(unit), &rest[..length]), length),
            None => (first.clone(), 1),
        };
        marked.push(token);
        rest = &rest[length..];
    }
    marked
}
