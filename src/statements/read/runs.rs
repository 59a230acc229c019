//! Decides where an equation starts and ends in a sentence, and whether its ends can be trusted.

use std::ops::Range;

use crate::maths::number::exact::Operator;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{self, Kind, Stack, Token};
use crate::maths::syntax::tree::ExprKind;

/// How many tokens of the sentence are looked at on each side of an equation.
const NEARBY: usize = 5;
/// Words that make the number after them an argument.
const FUNCTIONS: &str = "sen sin cos tan tg cot log ln lg exp raiz sqrt mcd mcm max min xor";
/// Words that do so before «de»: «la mitad de».
const PARTS: &str = "mitad doble triple cuadruple tercio tercios cuarto cuartos quinto parte partes cuadrado \
    cubo raiz cuadrada cubica inverso opuesto factorial logaritmo seno coseno media promedio resto cifras \
    ciento";
/// Words that stand for an operator between two numbers.
const OPERATORS: &str = "mas menos por entre veces sobre elevado dividido multiplicado partido xor and or";

pub struct Run {
    pub tokens: Vec<Token>,
    /// The words around it may hold part of its first or its last side.
    pub cut_before: bool,
    pub cut_after: bool,
}

impl Run {
    pub fn range(&self) -> Range<usize> {
        token::span(&self.tokens)
    }
}

fn is_among(list: &str, token: &Token, text: &str) -> bool {
    matches!(token.kind, Kind::Word | Kind::Opaque(Reason::Words)) && {
        let word = first_word(&text[token.range.clone()]).0;
        list.split_whitespace().any(|known| known == word)
    }
}

/// Turns into breaks the signs that are punctuation here: brackets that are unmatched or hold a whole
/// equation, commas outside brackets, and exclamation marks and dots that end a sentence.
fn settle_punctuation(tokens: &mut [Token]) {
    let mut open: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut kept = vec![false; tokens.len()];
    for (index, token) in tokens.iter().enumerate() {
        let continues = tokens
            .get(index + 1)
            .is_some_and(|next| next.is_infix() || matches!(next.kind, Kind::Relation(_) | Kind::Close));
        let follows_value = index > 0
            && !token.spaced
            && tokens[index - 1].ends_operand()
            && tokens[index - 1].kind != Kind::Word;
        match token.kind {
            Kind::Open => open.push((index, Vec::new())),
            Kind::Comma => open.last_mut().into_iter().for_each(|(_, commas)| commas.push(index)),
            Kind::Close => {
                if let Some((start, commas)) = open.pop() {
                    commas.into_iter().chain([start, index]).for_each(|at| kept[at] = true);
                }
            }
            Kind::Relation(_) | Kind::Break => open.clear(),
            Kind::Bang | Kind::Ellipsis => kept[index] = follows_value || continues || token.in_formula,
            _ => {}
        }
    }
    for index in (0..tokens.len()).filter(|&index| !kept[index]) {
        let (token, next) = (&tokens[index], tokens.get(index + 1));
        // A side that starts or ends outside what is read has no value: `P(X = 2) − 3 = 1`.
        let is_operand = match token.kind {
            Kind::Close => next.is_some_and(|next| next.is_infix() && (!next.spaced || next.in_formula)),
            Kind::Open => token.in_formula && index > 0 && !token.spaced && tokens[index - 1].ends_operand(),
            Kind::Comma | Kind::Bang | Kind::Ellipsis => false,
            _ => continue,
        };
        tokens[index].kind = if is_operand { Kind::Opaque(Reason::Notation) } else { Kind::Break };
    }
}

/// A formula whose only bar stands between two values says that one divides the other.
fn settle_bars(tokens: &mut [Token]) {
    let is_balanced = |tokens: &[Token]| {
        let count = |kind: Kind| tokens.iter().filter(|token| token.kind == kind).count();
        count(Kind::Open) == count(Kind::Close)
    };
    for clause in tokens.split_mut(|token| token.kind == Kind::Break) {
        let bars = Vec::from_iter((0..clause.len()).filter(|&at| clause[at].kind == Kind::Bar));
        if let [bar] = bars[..]
            && clause[bar].in_formula
            && clause.iter().all(|token| token.relation().is_none())
            && clause[..bar].last().is_some_and(Token::ends_operand)
            && clause.get(bar + 1).is_some_and(Token::starts_operand)
            && is_balanced(&clause[..bar])
            && is_balanced(&clause[bar + 1..])
        {
            clause[bar].kind = Kind::Relation(Relation::Divides);
        }
    }
}

/// In the row `[0 \quad 0 | 1]` of an augmented matrix, the bar only parts two entries.
fn settle_rows(tokens: &mut [Token], text: &str) {
    for at in 2..tokens.len() {
        let is_break = |at: usize, signs: &[&str]| {
            tokens
                .get(at)
                .is_some_and(|token| token.kind == Kind::Break && signs.contains(&&text[token.range.clone()]))
        };
        if tokens[at].relation() == Some(Relation::Divides)
            && is_break(at - 2, &["\t"])
            && is_break(at + 2, &["]", ")"])
        {
            tokens[at].kind = Kind::Break;
        }
    }
}

/// Turns into breaks the signs that join whole statements: `∨` and `∧` between two, the brace that ends a system, and the
/// `∼` before a matrix.
fn settle_joints(tokens: &mut [Token], text: &str) {
    for clause in tokens.split_mut(|token| token.kind == Kind::Break) {
        let (first, last) = (
            clause.iter().position(|token| token.relation().is_some()),
            clause.iter().rposition(|token| token.relation().is_some()),
        );
        for at in (0..clause.len()).filter(|&at| clause[at].kind == Kind::Foreign).collect::<Vec<_>>() {
            let is_matrix = |at: usize| {
                matches!(clause.get(at), Some(Token { kind: Kind::Stack(Stack::Matrix { .. }, _), .. }))
            };
            let is_joint = match &text[clause[at].range.clone()] {
                "∨" | "∧" => first.is_some_and(|first| first < at) && last > Some(at),
                "}" => clause[at].in_formula,
                "∼" => is_matrix(at + 2) || at.checked_sub(2).is_some_and(is_matrix),
                _ => false,
            };
            if is_joint {
                clause[at].kind = Kind::Break;
            }
        }
    }
}

/// `∈` and `⊂` are relations between what may be finite sets and their elements. In `x ∈ ℝ` the sign only limits a letter.
fn settle_sets(tokens: &mut [Token], text: &str) {
    let is_set = |token: &Token| match &token.kind {
        Kind::Known(known) => matches!(known.kind, ExprKind::Set(_)),
        _ => token.letter().is_some_and(|name| name.starts_with(char::is_uppercase)),
    };
    for at in 1..tokens.len().saturating_sub(1) {
        let (before, after) = (&tokens[at - 1], &tokens[at + 1]);
        let is_element =
            before.is_number() && (at < 2 || matches!(tokens[at - 2].kind, Kind::Break | Kind::Word));
        tokens[at].kind = match &text[tokens[at].range.clone()] {
            _ if tokens[at].kind != Kind::Foreign || !is_set(after) => continue,
            "∈" if is_element => Kind::Relation(Relation::In),
            "∉" if is_element => Kind::Relation(Relation::NotIn),
            "⊂" | "⊆" if is_set(before) => Kind::Relation(Relation::Subset),
            _ => continue,
        };
    }
}

pub fn settled(mut tokens: Vec<Token>, text: &str) -> Vec<Token> {
    settle_joints(&mut tokens, text);
    settle_punctuation(&mut tokens);
    settle_bars(&mut tokens);
    settle_rows(&mut tokens, text);
    settle_sets(&mut tokens, text);
    tokens
}

/// Whether `tokens[index]` carries on the expression before it.
pub fn continues(tokens: &[Token], index: usize) -> bool {
    let (last, token, next) = (&tokens[index - 1], &tokens[index], tokens.get(index + 1));
    let is_modulus =
        token.kind == Kind::Open && next.is_some_and(|next| next.kind == Kind::Operator(Operator::Remainder));
    let is_sign = token.kind == Kind::Operator(Operator::Subtract)
        && token.spaced
        && next.is_some_and(|next| !next.spaced);
    match (&last.kind, &token.kind) {
        (Kind::Break, _) | (_, Kind::Break) => false,
        (Kind::Word, _) if is_sign && last.range.len() > 1 => false,
        // In «vale a $-2 + 1$» the word is no operand.
        (Kind::Word, Kind::Operator(Operator::Subtract))
            if token.in_formula && token.spaced && !last.in_formula =>
        {
            false
        }
        (Kind::Word, Kind::Bar) | (Kind::Bar, Kind::Word) => !token.spaced,
        // In «el menor de orden 2 $|A| = 3$» the number is no factor.
        (Kind::Number(_), Kind::Bar) if token.in_formula && !last.in_formula => !token.spaced,
        _ if is_modulus || !(last.ends_operand() && token.starts_operand()) => true,
        (_, Kind::Word) => false,
        // In a formula, only the end of a cell parts two factors, and the second may belong to the first.
        _ if last.in_formula
            && token.in_formula
            && last.kind != Kind::Word
            && !(last.is_number() && token.is_number()) =>
        {
            true
        }
        _ => !token.spaced,
    }
}

/// `before` holds the tokens before a run, nearest first.
fn is_cut_before(before: &[&Token], run: &[Token], text: &str) -> bool {
    let spelling = |token: &Token| text[token.range.clone()].to_owned();
    let is_value = |token: &Token| matches!(token.kind, Kind::Number(_) | Kind::Close | Kind::Percent);
    let words = before.iter().take_while(|token| token.kind == Kind::Word).count();
    match before {
        [word, ..] if is_among(FUNCTIONS, word, text) => true,
        [of, part, ..] if is_among("de", of, text) && (is_among(PARTS, part, text) || is_value(part)) => true,
        [bracket, other, ..]
            if spelling(bracket) == "(" && (other.is_infix() || (is_value(other) && !bracket.spaced)) =>
        {
            true
        }
        [value, ..] if is_value(value) => {
            let starts_with_fraction = run
                .get(1)
                .is_some_and(|token| token.kind == Kind::Operator(Operator::Divide) && !token.spaced);
            let is_on_same_line = !text[value.range.end..run[0].range.start].contains('\n');
            is_on_same_line && (run[0].kind == Kind::Open || starts_with_fraction)
        }
        _ => {
            before.get(words).is_some_and(|token| is_value(token))
                && before[..words].iter().any(|word| is_among(OPERATORS, word, text))
        }
    }
}

fn is_cut_after(after: &[Token], run: &[Token], text: &str) -> bool {
    let words = after.iter().take_while(|token| token.kind == Kind::Word).count();
    let ends_in_part = run
        .iter()
        .rev()
        .take(2)
        .any(|token| matches!(token.kind, Kind::Percent | Kind::Operator(Operator::Divide)));
    let is_on_same_line =
        |next: &Token| run.last().is_some_and(|last| !text[last.range.end..next.range.start].contains('\n'));
    match after {
        [next, ..] if !is_on_same_line(next) => false,
        [of, value, ..] if is_among("de", of, text) && value.is_number() && ends_in_part => true,
        [word, ..] if is_among(FUNCTIONS, word, text) && !is_among("sin min", word, text) => true,
        [to, power, ..] if is_among("al", to, text) && is_among("cuadrado cubo", power, text) => true,
        [letter, ..]
            if words > 0
                && text[letter.range.clone()].chars().count() == 1
                && !is_among("y o a e u m g s h l", letter, text) =>
        {
            true
        }
        [bracket, value, operator, ..]
            if bracket.kind == Kind::Open && value.is_number() && operator.is_infix() =>
        {
            true
        }
        [value, bar, ..]
            if value.is_number() && bar.kind == Kind::Operator(Operator::Divide) && !bar.spaced =>
        {
            true
        }
        [bracket, operator, ..] if &text[bracket.range.clone()] == ")" && operator.is_infix() => true,
        _ if words == 0 => false,
        _ => match (after.get(words), after.get(words + 1)) {
            (Some(next), Some(operand)) if next.is_infix() => {
                operand.is_number() && (operand.spaced || next.kind != Kind::Operator(Operator::Subtract))
            }
            (Some(next), _) => next.is_number() && is_among(OPERATORS, &after[0], text),
            _ => false,
        },
    }
}

/// The runs that hold a relation, and a number or a formula.
pub fn split(tokens: &[Token], text: &str, dialect: Dialect) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut start = 0;
    for end in (1..=tokens.len()).filter(|&end| end == tokens.len() || !continues(tokens, end)) {
        let run = &tokens[start..end];
        if run.iter().any(|token| matches!(token.kind, Kind::Relation(_)))
            && run.iter().any(|token| token.is_number() || token.in_formula)
        {
            let before: Vec<&Token> = tokens[..start].iter().rev().take(NEARBY).collect();
            let after = &tokens[end..tokens.len().min(end + NEARBY)];
            // Somebody else's «3 + 4 = 111 en binario» or «7/2 = 3, resto 1» means more than it says.
            let qualifies =
                |word: &Token| is_among("base binario resto sobra sobran aproximadamente aprox", word, text);
            let names_base = before.iter().any(|word| is_among("base binario", word, text));
            let is_qualified = dialect == Dialect::Unknown && (names_base || after.iter().any(qualifies));
            let cut_after = is_qualified || is_cut_after(after, run, text);
            runs.push(Run { tokens: run.to_vec(), cut_before: is_cut_before(&before, run, text), cut_after });
        }
        start = end;
    }
    runs
}

/// A run cut where its lines may be equations of their own: before a sign, as in `2 + 3 = 5` above `−4 + 5 = 1`,
/// or after each `=` if its last is left open too, as in a list of sums to do.
pub fn lines<'a>(run: &'a [Token], text: &str) -> Vec<&'a [Token]> {
    let has_relation = |line: &[Token]| line.iter().any(|token| token.relation().is_some());
    let is_left_open = run.last().is_some_and(|last| last.relation().is_some());
    let lines = run.chunk_by(|last, next| {
        let is_new_line = text.get(last.range.end..next.range.start).is_some_and(|gap| gap.contains('\n'));
        let has_sign = matches!(next.kind, Kind::Operator(Operator::Add | Operator::Subtract));
        !is_new_line || if last.relation().is_some() { !is_left_open } else { !has_sign }
    });
    let lines = Vec::from_iter(lines);
    if lines.iter().all(|line| has_relation(line)) { lines } else { vec![run] }
}
