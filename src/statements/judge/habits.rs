//! Ways of writing that look like false arithmetic and are not.

use num_traits::{Signed, Zero};

use crate::maths::eval::value_of;
use crate::maths::number::exact::{Operator, Rational, power_of_ten, whole};
use crate::maths::number::relation::Relation;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::numerals::Numeral;
use crate::maths::syntax::parser::{self, Syntax};
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::{Expr, ExprKind};
use crate::statements::read::chain::Link;
use crate::statements::read::side::{self, Side};

const SUBTRACT: Kind = Kind::Operator(Operator::Subtract);

/// The product of `u × v = −v × u` is not that of numbers.
pub fn may_be_vectors(link: &Link) -> bool {
    let text = link.context.text;
    link.sides()
        .iter()
        .any(|side| token::all(side.tokens).any(|token| ["×", "∗"].contains(&&text[token.range.clone()])))
}

/// A side that is all `(a : b)` needs no brackets as a quotient. It is a greatest common divisor, or a projective point.
pub fn has_bracketed_pair(link: &Link) -> bool {
    link.sides().iter().any(|side| {
        let tokens = &side.tokens[usize::from(side.tokens.first().is_some_and(Token::is_number))..];
        let (mut depth, mut has_colon) = (0, false);
        for (at, token) in tokens.iter().enumerate() {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            has_colon |= depth == 1 && [":", "∶"].contains(&&link.context.text[token.range.clone()]);
            if depth == 0 {
                return has_colon && at + 1 == tokens.len();
            }
        }
        false
    })
}

/// Two sides whose values are not as the relation says.
pub struct Mismatch<'a> {
    pub left: &'a Side<'a>,
    pub right: &'a Side<'a>,
    pub a: &'a Value,
    pub b: &'a Value,
    pub relation: Relation,
    pub text: &'a str,
    /// Whether they are in a formula, after the first link of its chain.
    pub is_tail: bool,
}

impl Mismatch<'_> {
    fn has(&self, kind: &Kind) -> bool {
        self.left.has(kind) || self.right.has(kind)
    }

    fn has_units(&self) -> bool {
        token::all(self.left.tokens).any(|token| matches!(token.kind, Kind::Unit(_)))
    }

    fn adds(&self) -> bool {
        self.has(&Kind::Operator(Operator::Add)) || self.has(&SUBTRACT)
    }

    fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.left.tree().parts().chain(self.right.tree().parts())
    }

    /// Whether it has notation that mathematics uses for two things.
    pub fn may_mean_otherwise(&self) -> bool {
        let written = |token: &Token| &self.text[token.range.clone()];
        let rows = [self.left, self.right].into_iter().flat_map(|side| token::rows(side.tokens));
        // `[3]` may be a class of residues or a floor, and `|3|` the order of an element.
        let is_class_or_order = rows.flat_map(|row| row.windows(3)).any(|three| {
            three[1].is_number()
                && match (written(&three[0]), written(&three[2])) {
                    ("|", "|") => !self.adds(),
                    brackets => brackets == ("[", "]"),
                }
        });
        let is_legendre_symbol =
            [(self.left, self.b), (self.right, self.a)].into_iter().any(|(side, other)| {
                let is_fraction = |three: &[Token]| {
                    three[0].kind == Kind::Open
                        && matches!(three[1].kind, Kind::Stack(Stack::Fraction, _))
                        && three[2].kind == Kind::Close
                };
                side.tokens.chunks(3).all(|three| three.len() == 3 && is_fraction(three))
                    && other.fraction().is_some_and(|value| value.abs() == whole(1))
            });
        // A formula that starts with a plus is the rest of an equation whose start is elsewhere.
        let carries_on = match self.left.tokens {
            [_, Token { kind: Kind::Stack(Stack::Of(Function::Root), _), .. }, ..] => false,
            [sign, _, ..] => sign.in_formula && sign.kind == Kind::Operator(Operator::Add),
            _ => false,
        };
        is_class_or_order
            || is_legendre_symbol
            || carries_on
            || self.may_be_permutations()
            || self.may_be_cycles()
            || self.holds_as_binomials()
            || self.is_ratio()
            || self.may_solve_for_i()
            || self.may_name_elements()
            || self.is_division_with_remainder()
            || self.is_made_a_percentage()
    }

    /// `{u, v} = {(1, 0), (0, 1)}` gives names to elements, and `{a, b} = {b, c}` is a condition on them.
    fn may_name_elements(&self) -> bool {
        self.parts().all(|part| matches!(part.kind, ExprKind::Set(_)))
            && self.text[self.left.range().start..self.right.range().end].contains(char::is_alphabetic)
    }

    /// In `i + 1 = 6` the letter is an index to be found, and not the imaginary unit.
    fn may_solve_for_i(&self) -> bool {
        let tokens = || self.left.tokens.iter().chain(self.right.tokens);
        let is_i = |token: &Token| matches!(&token.kind, Kind::Letter(name) if name == "i");
        let is_linear = |token: &Token| {
            matches!(token.kind, Kind::Number(_) | Kind::Operator(_) | Kind::Open | Kind::Close)
        };
        tokens().filter(|token| is_i(token)).count() == 1
            && tokens().all(|token| is_i(token) || is_linear(token))
            && !self.has(&Kind::Operator(Operator::Power))
    }

    /// `6 : 8 : 10 = 3 : 4 : 5` compares ratios, and divides nothing.
    fn is_ratio(&self) -> bool {
        let colons = |side: &Side| {
            side.tokens.iter().filter(|token| [":", "∶"].contains(&&self.text[token.range.clone()])).count()
        };
        colons(self.left) > 1 && colons(self.left) == colons(self.right)
    }

    /// «17 : 5 = 3, resto 2» gives a whole quotient.
    fn is_division_with_remainder(&self) -> bool {
        let is_quotient = self.a.fraction().zip(self.b.fraction()).is_some_and(|(a, b)| a.floor() == *b);
        is_quotient && ["resto", "residuo", "sobra"].iter().any(|word| self.after().contains(word))
    }

    /// `12/40 · 100 = 30 %` counts the hundred twice, as everybody does.
    fn is_made_a_percentage(&self) -> bool {
        let (Ok(a), Ok(b), Some(unit)) =
            (self.a.number(), self.b.number(), side::unit(self.right, self.right, false))
        else {
            return false;
        };
        let is_scaled =
            self.left.numerals().any(|numeral| numeral.value == whole(100)) && !self.left.has(&Kind::Percent);
        is_scaled
            && self.right.has(&Kind::Percent)
            && (a.approximate() / whole(100) - b.approximate()).abs() < unit
    }

    /// In `(1, 2)(1, 3)` the tuples may be cycles, and their product no dot product.
    fn may_be_cycles(&self) -> bool {
        let is_of_cycle =
            |token: &Token| matches!(token.kind, Kind::Open | Kind::Close | Kind::Comma | Kind::Number(_));
        [self.left, self.right].iter().any(|side| {
            side.tokens.iter().all(is_of_cycle)
                && side.has(&Kind::Comma)
                && side.tokens.iter().filter(|token| token.kind == Kind::Open).count() > 1
                && side.numerals().all(|numeral| numeral.value.is_integer() && !numeral.value.is_zero())
        })
    }

    fn may_be_permutations(&self) -> bool {
        let counts_up = |cells: &[Expr]| (1..).zip(cells).all(|(place, cell)| *cell == Expr::whole(place));
        let mut matrices = self.parts().filter_map(|part| match &part.kind {
            ExprKind::Matrix { columns, cells } => Some(
                cells.len() == 2 * columns && counts_up(&cells[..*columns]) && {
                    let below = &cells[*columns..];
                    cells[..*columns].iter().all(|cell| below.contains(cell))
                },
            ),
            _ => None,
        });
        matches!(self.a, Value::Matrix(_))
            && matrices.next() == Some(true)
            && matrices.all(|is_permutation| is_permutation)
    }

    /// Some authors set a binomial coefficient as a column of two.
    fn holds_as_binomials(&self) -> bool {
        fn rewrite(expr: &mut Expr) {
            match &expr.kind {
                ExprKind::Matrix { columns: 1, cells } if cells.len() == 2 => {
                    *expr = Expr::call(Function::Binomial, cells.clone());
                }
                _ => expr.change_children(rewrite),
            }
        }
        let value = |side: &Side| {
            let mut tree = side.tree().clone();
            rewrite(&mut tree);
            value_of(&tree)
        };
        matches!(self.a, Value::Matrix(_))
            && value(self.left).and_then(|a| a.is(self.relation, &value(self.right)?)) == Ok(true)
    }

    /// Whether a side is a score, a position of a game or a date.
    fn is_label(&self, side: &Side, value: &Rational) -> bool {
        let kinds = side.outline();
        let is_tight =
            kinds.len() >= 3 && side.tokens[1..].iter().all(|token| !token.spaced && !token.in_formula);
        let joined_by = |sign: &Kind| {
            is_tight && kinds.iter().all(|&kind| matches!(kind, Kind::Number(_)) || kind == sign)
        };
        let is_score = kinds.len() == 3
            && (*value <= whole(0) || self.text[self.right.range().end..].trim_start().starts_with("punto"));
        // A match's record is written «+6 −3 =21».
        (kinds.len() == 4 && *kinds[0] == Kind::Operator(Operator::Add) && *kinds[2] == SUBTRACT)
            || (joined_by(&SUBTRACT) && (kinds.len() >= 5 || is_score))
            || (joined_by(&Kind::Operator(Operator::Divide)) && kinds.len() >= 5)
    }

    /// A side's value in base two, and its nim-sum.
    fn in_binary(&self, side: &Side) -> Option<[Rational; 2]> {
        let (mut tokens, mut nim_sum) = (side.tokens.to_vec(), 0);
        if side.tokens.iter().any(|token| !token.parts().is_empty()) {
            return None;
        }
        for token in tokens.iter_mut().filter(|token| token.is_number()) {
            let value = u64::from_str_radix(&self.text[token.range.clone()], 2).ok()?;
            nim_sum ^= value;
            token.kind = Kind::Number(vec![Numeral { value: whole(value), last_place: 0, precision: 0 }]);
        }
        let value = value_of(&parser::parse(&tokens, Syntax::Written).ok()?).ok()?;
        Some([value.fraction()?.clone(), whole(nim_sum)])
    }

    fn holds_in_binary(&self, a: &Rational, b: &Rational) -> bool {
        let (left, right) = (self.in_binary(self.left), self.in_binary(self.right));
        let converts = |side: &Side, own: &Option<[Rational; 2]>, other: &Rational| {
            side.is_bare() && own.as_ref().is_some_and(|own| own[0] == *other)
        };
        let agree = left.iter().flatten().zip(right.iter().flatten()).any(|(left, right)| left == right);
        let has_functions = self.parts().filter_map(Expr::function).any(Function::is_transcendental);
        !has_functions
            && ((agree && self.adds()) || converts(self.left, &left, b) || converts(self.right, &right, a))
    }

    fn is_loose_percentage(&self, a: &Rational, b: &Rational) -> bool {
        let count = |is_wanted: fn(&&Token) -> bool| {
            token::all(self.left.tokens).chain(token::all(self.right.tokens)).filter(is_wanted).count()
        };
        let are_all_percentages =
            count(|token| token.is_number()) == count(|token| token.kind == Kind::Percent);
        let near = |a: &Rational, b: &Rational| (a * whole(100) - b * whole(10_000)).abs() < whole(100);
        let is_offer =
            [(self.left, a, self.right), (self.right, b, self.left)].iter().any(|(product, value, share)| {
                share.is_bare()
                    && **value > whole(1)
                    && !product.has(&Kind::Percent)
                    && !product.tree().has(|part| matches!(part, ExprKind::Reciprocal { .. }))
            });
        self.has(&Kind::Percent)
            && ((self.adds() && !are_all_percentages) || is_offer || near(a, b) || near(b, a))
    }

    /// Two bare numbers are seldom a calculation, but those that end `D(1, 2) = 3,88 < 0` are.
    fn is_asserted_tail(&self, a: &Rational, b: &Rational) -> bool {
        let is_rescaled = self.relation == Relation::Equal
            && (1..=6).map(power_of_ten).any(|scale| a * &scale == *b || b * &scale == *a);
        self.is_tail && !is_rescaled
    }

    /// The words that follow the right side.
    fn after(&self) -> &str {
        let end = self.right.range().end;
        &self.text[end..self.text.floor_char_boundary(end + 60)]
    }

    /// The left side in the unit that follows the right one, for each smaller unit that it may count: `45 + 15 = 1 hora`.
    pub fn conversions(&self) -> Vec<Rational> {
        const LARGER_UNITS: [(&str, &[u32]); 8] = [
            ("h hora horas", &[60, 3600]),
            ("min minuto minutos", &[60]),
            ("dia dias", &[24]),
            ("semana semanas", &[7]),
            ("año años docena docenas", &[12]),
            ("km kilometro kilometros kg kilo kilos kilogramo kilogramos l litro litros", &[1000]),
            ("m metro metros euro euros", &[100]),
            ("siglo siglos", &[100]),
        ];
        let unit = first_word(self.after().trim_start()).0;
        let larger = LARGER_UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name == unit));
        match (larger, self.a.fraction()) {
            (Some((_, sizes)), Some(total))
                if self.relation == Relation::Equal && self.right.is_bare() && !self.has_units() =>
            {
                sizes.iter().map(|size| total / whole(*size)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// «45 + 30 = 1 hora y 15 minutos» goes on after its unit.
    pub fn is_in_two_units(&self) -> bool {
        let mut words = self.after().split_whitespace().skip(1).filter(|word| *word != "y");
        let goes_on = words.next().is_some_and(|word| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || word.starts_with("medi")
                || word.starts_with("cuarto")
        });
        goes_on && self.conversions().iter().any(|converted| Some(&converted.floor()) == self.b.fraction())
    }

    /// Whether it is one of the habits of informal texts: scores, positions, binary, clock times and loose percentages.
    pub fn is_informal(&self) -> bool {
        if self.has_units() {
            return false;
        }
        let (Ok(a), Ok(b)) = (self.a.number(), self.b.number()) else {
            return self.left.is_bare() && self.right.is_bare();
        };
        let (a, b) = (&a.approximate(), &b.approximate());
        let unit =
            self.text[self.right.range().end..].trim_start().split(|c: char| !c.is_alphabetic()).next();
        let is_clock_time = !b.is_integer() && matches!(unit, Some("h" | "horas" | "min"));
        // «1666,67 mil» may give the unit of the whole line.
        let has_scale =
            |side: &Side| self.text[side.range()].ends_with(char::is_alphabetic) && side.is_bare();
        let is_in_units = has_scale(self.right) && b.abs() > a.abs() * whole(500);
        is_in_units
            || (self.left.is_bare()
                && self.right.is_bare()
                && !self.is_asserted_tail(a, b)
                && !matches!(self.relation, Relation::Divides | Relation::DoesNotDivide))
            || is_clock_time
            || self.is_label(self.left, a)
            || self.is_label(self.right, b)
            || self.holds_in_binary(a, b)
            || self.is_loose_percentage(a, b)
            || (self.has(&Kind::Operator(Operator::Remainder)) && self.adds())
    }
}
