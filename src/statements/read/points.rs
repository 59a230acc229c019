//! Points that are written with no `=`: `A(1, 2)`, and «un máximo en (−1, 12)».

use std::ops::Range;

use super::runs::Run;
use crate::maths::eval::resolve::PRIME;
use crate::maths::number::exact::whole;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::numerals::Numeral;
use crate::maths::syntax::token::{self, Kind, Token};
use crate::maths::syntax::tree::is_vector;

/// A pair of more tokens than this is no point that was found by hand.
const MAX_TOKENS: usize = 24;
/// These words may stand between «máximo» and its point.
const LINKS: [&str; 8] = ["relativo", "local", "absoluto", "en", "es", "esta", "el", "punto"];

/// The brackets at the start of some tokens, if they hold numbers and commas and are all of their formula.
fn tuple(tokens: &[Token]) -> Option<&[Token]> {
    tokens.first().filter(|open| open.kind == Kind::Open && open.in_formula)?;
    let close = tokens.iter().take(MAX_TOKENS).position(|token| token.kind == Kind::Close)?;
    let inside = &tokens[1..close];
    let is_all =
        tokens.get(close + 1).is_none_or(|next| matches!(next.kind, Kind::Break | Kind::Word | Kind::Comma));
    let has_only_numbers = token::all(inside).all(|token| {
        token.kind != Kind::Open && token.letter().is_none_or(|name| ["e", "π"].contains(&name))
    });
    (is_all && has_only_numbers && token::has(inside, &Kind::Comma)).then(|| &tokens[..=close])
}

fn unwritten(kind: Kind, at: usize) -> Token {
    Token { kind, range: at..at, spaced: false, in_formula: true }
}

/// Puts an `=` between a point or a vector and its coordinates. `N(0, 1)` is no point, so a capital takes a word that says so.
pub fn with_equal_signs(tokens: Vec<Token>, text: &str) -> Vec<Token> {
    let has_points = ["punto", "vértice"].iter().any(|word| text.contains(word));
    let is_name = |name: &str| {
        is_vector(name) || (has_points && name.len() == 1 && name.starts_with(char::is_uppercase))
    };
    let mut named = Vec::with_capacity(tokens.len());
    let names_tuple = Vec::from_iter((0..tokens.len()).map(|at| {
        let starts = at == 0 || matches!(tokens[at - 1].kind, Kind::Break | Kind::Word);
        starts && tokens[at].letter().is_some_and(is_name) && tuple(&tokens[at + 1..]).is_some()
    }));
    for (token, names_tuple) in tokens.into_iter().zip(names_tuple) {
        let end = token.range.end;
        named.push(token);
        if names_tuple {
            named.push(unwritten(Kind::Relation(Relation::Equal), end));
        }
    }
    named
}

/// A point that the text gives as an extreme of a graph, or as an inflection.
pub struct GraphPoint<'a> {
    pair: &'a [Token],
    comma: usize,
    /// The order of the derivative that is zero there.
    order: usize,
}

pub fn on_graph<'a>(tokens: &'a [Token], text: &str) -> Vec<GraphPoint<'a>> {
    if !["áximo", "ínimo", "nflexión"].iter().any(|part| text.contains(part)) {
        return Vec::new();
    }
    let word = |token: &Token| (token.kind == Kind::Word).then(|| first_word(&text[token.range.clone()]).0);
    let point_after = |at: usize| {
        let order = match word(&tokens[at])?.as_str() {
            "maximo" | "minimo" => 1,
            "inflexion" => 2,
            _ => return None,
        };
        let links =
            tokens[at + 1..].iter().map_while(word).take_while(|word| LINKS.contains(&word.as_str())).count();
        let pair =
            tuple(&tokens[at + 1 + links..]).filter(|pair| !text[token::span(pair)].contains(['[', ']']))?;
        let [comma] = Vec::from_iter((0..pair.len()).filter(|at| pair[*at].kind == Kind::Comma))[..] else {
            return None;
        };
        Some(GraphPoint { pair, comma, order })
    };
    (0..tokens.len()).filter_map(point_after).collect()
}

impl GraphPoint<'_> {
    pub fn range(&self) -> Range<usize> {
        token::span(self.pair)
    }

    /// The equality of a function, at the point's abscissa, and a value.
    fn equality(&self, function: String, value: &[Token]) -> Run {
        let (close, comma) = (&self.pair[self.pair.len() - 1], &self.pair[self.comma]);
        let mut tokens = vec![unwritten(Kind::Letter(function), self.range().start)];
        tokens.extend_from_slice(&self.pair[..self.comma]);
        tokens.extend([close.clone(), Token { kind: Kind::Relation(Relation::Equal), ..comma.clone() }]);
        tokens.extend_from_slice(value);
        Run { tokens, cut_before: false, cut_after: false }
    }

    /// `f′(a) = 0`. Unless that holds, the pair may be an interval, or a point of another function.
    pub fn is_stationary(&self, function: &str) -> Run {
        let zero = Kind::Number(vec![Numeral { value: whole(0), last_place: 0, precision: 0 }]);
        let derivative = format!("{function}{}", PRIME.to_string().repeat(self.order));
        self.equality(derivative, &[unwritten(zero, self.range().end)])
    }

    /// `f(a) = b`.
    pub fn is_on_graph(&self, function: &str) -> Run {
        self.equality(function.into(), &self.pair[self.comma + 1..self.pair.len() - 1])
    }
}
