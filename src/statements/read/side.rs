//! One side of a relation, and how precisely it is printed.

use std::ops::Range;

use num_traits::Signed;

use crate::maths::number::exact::{self, Operator, Rational, power_of_ten, whole};
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::numerals::Numeral;
use crate::maths::syntax::parser;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind, Fold, Symbols};

/// Past this, a power of ten is no precision that anybody prints.
const MAX_PLACE: i32 = 30_000;

#[derive(Clone)]
pub struct Side<'a> {
    pub tokens: &'a [Token],
    /// Its trees, the likeliest first. There is at least one.
    pub readings: Vec<Expr>,
    /// Whether it ends in dots, as in `3,33…`.
    pub is_truncated: bool,
    /// Whether the words beside it may hold a part of it.
    pub is_cut: bool,
    /// If it has a `±`, its trees with the lower signs.
    pub lower_readings: Option<Vec<Expr>>,
    /// If it has units, its tree with them. Its readings have none.
    pub quantity: Option<Expr>,
}

/// The tokens with the lower sign of each `±` and `∓`. It is `None` if they have neither.
fn with_lower_signs(tokens: &[Token], text: &str) -> Option<Vec<Token>> {
    if !text[token::span(tokens)].contains(['±', '∓']) {
        return None;
    }
    let mut lowered = tokens.to_vec();
    token::change_rows(&mut lowered, &mut |row| {
        for token in row {
            match &text[token.range.clone()] {
                "±" => token.kind = Kind::Operator(Operator::Subtract),
                "∓" => token.kind = Kind::Operator(Operator::Add),
                _ => {}
            }
        }
    });
    Some(lowered).filter(|lowered| lowered != tokens)
}

/// An expansion that ends in `+ o(x³)` says what one that ends in dots does.
fn end_in_dots(tree: &mut Expr) {
    if let ExprKind::Fold { fold: Fold::Sum, terms } = &mut tree.kind
        && let Some(last) = terms.last_mut()
        && matches!(&last.kind, ExprKind::Apply { callee, .. } if callee.is_symbol("o") || callee.is_symbol("O"))
    {
        last.kind = ExprKind::Dots;
    }
}

fn without_units(tokens: &[Token]) -> Vec<Token> {
    let mut bare =
        Vec::from_iter(tokens.iter().filter(|token| !matches!(token.kind, Kind::Unit(_))).cloned());
    for token in &mut bare {
        if let Kind::Stack(_, parts) = &mut token.kind {
            parts.iter_mut().for_each(|part| *part = without_units(part));
        }
    }
    bare
}

impl<'a> Side<'a> {
    pub fn read(written: &'a [Token], text: &str, is_cut: bool) -> Result<Side<'a>, Reason> {
        let (tokens, is_truncated) = match written {
            [] => return Err(Reason::Definition),
            [tokens @ .., last, dots]
                if dots.kind == Kind::Ellipsis
                    && last.is_number()
                    && !tokens.iter().any(|token| token.kind == Kind::Operator(Operator::Multiply)) =>
            {
                (&written[..written.len() - 1], true)
            }
            _ => (written, false),
        };
        let lower_readings = with_lower_signs(tokens, text)
            .map(|lowered| parser::readings(&without_units(&lowered)))
            .transpose()?;
        let has_units = token::all(tokens).any(|token| matches!(token.kind, Kind::Unit(_)));
        let readings =
            if has_units { parser::readings(&without_units(tokens))? } else { parser::readings(tokens)? };
        let quantity = if has_units { parser::readings(tokens)?.into_iter().next() } else { None };
        let mut side = Side { tokens, readings, is_truncated, is_cut, lower_readings, quantity };
        // In `\sum k^2 + k` the second term belongs to the sum.
        if side.readings.last().is_some_and(|loose| loose.symbols().len() < side.symbols().len()) {
            side.readings.remove(0);
        }
        side.readings.iter_mut().for_each(end_in_dots);
        side.is_truncated &= side.has_decimals();
        Ok(side)
    }

    pub fn tree(&self) -> &Expr {
        &self.readings[0]
    }

    /// The side with its upper signs and with its lower ones.
    pub fn with_each_sign(&self) -> [Side<'a>; 2] {
        let lower = self.lower_readings.as_ref().unwrap_or(&self.readings);
        [&self.readings, lower].map(|readings| Side {
            readings: readings.clone(),
            lower_readings: None,
            quantity: None,
            ..*self
        })
    }

    /// Whether it has nothing of calculus, and no function of the author's.
    pub fn is_elementary(&self) -> bool {
        use ExprKind::{
            Apply, Cases, Compose, Derivative, Evaluation, Gradient, Infinity, Integral, Limit, Prime,
        };
        self.tree().parts().all(|part| match &part.kind {
            Apply { .. } | Compose { .. } | Cases { .. } | Infinity | Limit { .. } => false,
            Derivative { .. } | Prime { .. } | Gradient { .. } | Integral { .. } | Evaluation { .. } => false,
            ExprKind::Call { function: Function::Conjugate, .. } => {
                part.symbols().iter().all(|name| *name == "i")
            }
            _ => !part.is_endless(),
        })
    }

    pub fn symbols(&self) -> Symbols<'_> {
        self.tree().symbols()
    }

    pub fn range(&self) -> Range<usize> {
        self.tree().span.clone()
    }

    pub fn has(&self, kind: &Kind) -> bool {
        token::has(self.tokens, kind)
    }

    pub fn numerals(&self) -> impl Iterator<Item = &Numeral> {
        token::all(self.tokens).filter_map(|token| {
            if let Kind::Number(readings) = &token.kind { readings.first() } else { None }
        })
    }

    pub fn has_decimals(&self) -> bool {
        self.numerals().any(|numeral| numeral.last_place < 0)
    }

    /// The kinds of its tokens, without brackets or units, and with each exponent after a `^`.
    pub fn outline(&self) -> Vec<&Kind> {
        const POWER: Kind = Kind::Operator(Operator::Power);
        let mut kinds = Vec::new();
        for token in self.tokens {
            match &token.kind {
                Kind::Open | Kind::Close | Kind::Degree | Kind::Unit(_) => {}
                Kind::Stack(Stack::Superscript, parts) => {
                    kinds.extend([&POWER].into_iter().chain(parts[0].iter().map(|token| &token.kind)))
                }
                kind => kinds.push(kind),
            }
        }
        kinds
    }

    /// The power of ten of its last digit, if it is just a number: `3,14`, `12 %`, `1,8 × 10^19`. For several
    /// numbers, that of the shortest decimal.
    pub fn precision(&self, last_digit: fn(&Numeral) -> i32) -> Option<i32> {
        use Kind::{Number, Operator as Op};
        let kinds = self.outline();
        let kinds = match &kinds[..] {
            [Op(Operator::Add | Operator::Subtract), unsigned @ ..] => unsigned,
            unsigned => unsigned,
        };
        let exponent = |ten: &[Numeral], rest: &[&Kind]| {
            let (sign, digits) = match rest {
                [Number(digits)] => (1, digits),
                [Op(Operator::Subtract), Number(digits)] => (-1, digits),
                _ => return None,
            };
            let size = i32::try_from(digits[0].value.to_integer()).ok().filter(|size| *size <= MAX_PLACE)?;
            (ten[0].value == whole(10)).then_some(sign * size)
        };
        match kinds {
            [Number(number)] => Some(last_digit(&number[0])),
            [Number(number), Kind::Percent] => Some(last_digit(&number[0]) - 2),
            [Number(ten), Op(Operator::Power), rest @ ..] => exponent(ten, rest),
            [Number(number), Op(Operator::Multiply), Number(ten), Op(Operator::Power), rest @ ..] => {
                Some(number[0].last_place + exponent(ten, rest)?)
            }
            _ if self.is_result() || self.is_complex_result() => {
                self.numerals().map(|numeral| numeral.last_place).filter(|place| *place < 0).max()
            }
            _ => None,
        }
    }

    /// Whether it is a number, or a matrix of numbers, with no operation left to do.
    pub fn is_result(&self) -> bool {
        match &self.tree().kind {
            ExprKind::Matrix { cells, .. } => !cells.iter().any(Expr::is_compound),
            _ => !self.tree().is_compound(),
        }
    }

    fn is_complex_result(&self) -> bool {
        let is_part = |token: &Token| {
            token.is_number() || matches!(token.kind, Kind::Operator(Operator::Add | Operator::Subtract))
        };
        let [parts @ .., unit] = self.tokens else { return false };
        unit.letter() == Some("i") && parts.len() <= 4 && parts.iter().all(is_part)
    }

    pub fn is_bare(&self) -> bool {
        let kinds = self.outline();
        let kinds = kinds.strip_prefix(&[&Kind::Operator(Operator::Subtract)]).unwrap_or(&kinds);
        kinds.iter().all(|kind| matches!(kind, Kind::Number(_) | Kind::Comma | Kind::Percent))
    }
}

/// One unit of the last digit of the less precise side. With `significant`, the zeros that end a whole number are none.
pub fn unit(left: &Side, right: &Side, significant: bool) -> Option<Rational> {
    let last_digit: fn(&Numeral) -> i32 =
        if significant { |number| number.precision } else { |number| number.last_place };
    left.precision(last_digit).max(right.precision(last_digit)).map(power_of_ten)
}

/// The most that any part of one differs from the same part of the other.
pub fn distance(a: &Value, b: &Value) -> Option<Rational> {
    let parts = a.pairs(b).ok()?.flat_map(|(a, b)| [(a.re.clone(), b.re.clone()), (a.im(), b.im())]);
    let differences = parts.map(|(a, b)| {
        exact::apply(Operator::Subtract, &a.approximate(), &b.approximate())
            .ok()
            .map(|difference| difference.abs())
    });
    differences.collect::<Option<Vec<_>>>()?.into_iter().max()
}
