//! The parts of a worked solution that are no chain of relations: «las raíces de x² − 1», «son 1 y −1», `x ∈ (0, 1)`.

use std::ops::Range;

use crate::maths::eval::numeric::sampling::variables;
use crate::maths::eval::resolve::PRIME;
use crate::maths::number::relation::Relation;
use crate::maths::syntax::function::Function;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::token::{self, Kind, Token};
use crate::maths::syntax::tree::Expr;
use crate::statements::read::conditions::{self, all_of};
use crate::statements::read::letters;
use crate::statements::read::runs::continues;
use crate::statements::read::side::{self, Side};
use crate::statements::scope::Scope;
use crate::statements::verdict::Constraint;

const ROOTS: [&str; 7] = ["raiz", "raices", "ceros", "solucion", "soluciones", "critico", "criticos"];
/// These words may stand between «raíces» and its values.
const LINKS: [&str; 9] = ["son", "es", "reales", "real", "doble", "unica", "en", "el", "intervalo"];
/// An answer may end before these words.
const CLOSERS: [&str; 6] = ["y", "como", "pues", "porque", "ya", "luego"];
const MAX_VALUES: usize = 8;

pub enum Content {
    /// An expression whose roots are about to be given.
    Subject(Expr),
    /// The critical points of the function that is being studied are about to be given.
    CriticalPoints,
    /// The values of an unknown that is not named, and how far they may be from the true ones.
    Values(Vec<Expr>, f64),
    /// The tokens of a set or an interval that an unnamed unknown is in.
    Set(Vec<Token>),
    Membership(Expr),
}

pub struct Phrase {
    pub range: Range<usize>,
    pub content: Content,
    /// Whether it is all that its passage says.
    pub is_alone: bool,
}

impl Phrase {
    fn new(range: Range<usize>, content: Content) -> Phrase {
        Phrase { range, content, is_alone: false }
    }
}

impl Content {
    /// The phrase as a condition. `asked` is the unknown that it may give, and whether that is of an equality.
    pub fn constraint(&self, asked: Option<(String, bool)>, scope: &Scope, text: &str) -> Option<Constraint> {
        let is_of_equality = asked.as_ref().is_some_and(|asked| asked.1);
        let unknown = asked.map(|asked| Expr::symbol(asked.0));
        let (condition, tolerance) = match self {
            Content::Subject(subject) => (subject.clone().compare(Relation::Equal, Expr::whole(0)), 0.0),
            Content::CriticalPoints => {
                let (name, variable) = scope.only_function()?;
                let slope = Expr::symbol(format!("{name}{PRIME}")).apply([Expr::symbol(variable)]);
                (slope.compare(Relation::Equal, Expr::whole(0)), 0.0)
            }
            Content::Values(values, tolerance) => {
                let unknown = unknown?;
                let roots =
                    values.iter().map(|value| unknown.clone().compare(Relation::Equal, value.clone()));
                (Expr::call(Function::Or, Vec::from_iter(roots)), *tolerance)
            }
            // Square brackets may hold a list of roots.
            Content::Set(set) if is_of_equality && set.len() > 1 => return None,
            Content::Set(set) => (all_of(conditions::membership(unknown?, set, text)?), 0.0),
            Content::Membership(test) => (test.clone(), 0.0),
        };
        Some(Constraint { link: 0, readings: vec![condition], tolerance })
    }
}

/// A text cut into words, signs of punctuation and whole expressions.
struct Pieces<'a> {
    pieces: Vec<&'a [Token]>,
    text: &'a str,
}

impl<'a> Pieces<'a> {
    fn of(tokens: &'a [Token], text: &'a str) -> Pieces<'a> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for end in (1..=tokens.len()).filter(|&end| end == tokens.len() || !continues(tokens, end)) {
            pieces.push(&tokens[std::mem::replace(&mut start, end)..end]);
        }
        Pieces { pieces, text }
    }

    fn word(&self, at: usize) -> String {
        match self.pieces.get(at) {
            Some([word]) if word.kind == Kind::Word => first_word(&self.text[word.range.clone()]).0,
            _ => String::new(),
        }
    }

    fn written(&self, at: usize) -> &str {
        self.pieces.get(at).map_or("", |piece| &self.text[token::span(piece)])
    }

    /// A value or a set that is all of the text, but for a title.
    fn alone(&self) -> Option<Phrase> {
        let start = self
            .pieces
            .iter()
            .take(4)
            .position(|piece| piece[0].in_formula && piece[0].kind != Kind::Break)?;
        let is_title = |at: usize| {
            self.pieces[at][0].kind == Kind::Break
                || self.word(at).starts_with("sol")
                || self.word(at).len() == 1
        };
        let phrase = self.values(start).filter(|_| (0..start).all(is_title))?;
        let is_all =
            self.text[phrase.range.end..].trim_matches(|c: char| c.is_whitespace() || c == '.').is_empty();
        is_all.then_some(Phrase { is_alone: true, ..phrase })
    }

    fn subject(&self, at: usize) -> Option<Phrase> {
        let mut tokens = self.pieces.get(at).filter(|piece| piece[0].in_formula)?.to_vec();
        letters::mark_functions(&mut tokens, &|_| None);
        let last = tokens.rsplit(|token| token.relation() == Some(Relation::Equal)).next()?;
        let tree = Side::read(last, self.text, false).ok()?.readings.remove(0);
        // A bare name is that of a function.
        let tree = if tree.name().is_some() { tree.apply([Expr::symbol("x")]) } else { tree };
        let end = token::span(&tokens).end;
        (!variables(&tree).is_empty() && !tree.is_matrix())
            .then(|| Phrase::new(end..end, Content::Subject(tree)))
    }

    /// The list of numbers that starts at a piece and ends its clause.
    fn values(&self, start: usize) -> Option<Phrase> {
        let first = *self.pieces.get(start)?;
        let ends_clause = |at: usize| self.pieces.get(at + 1).is_none_or(|next| next[0].kind == Kind::Break);
        let is_set = self.written(start).contains(['∞', '∪'])
            || self.written(start).trim_start().starts_with(['[', '{'])
            || (first[0].kind == Kind::Open && first.iter().any(|token| token.kind == Kind::Comma));
        if is_set && first.iter().all(|token| token.relation().is_none()) {
            return Some(Phrase::new(token::span(first), Content::Set(first.to_vec())));
        }
        let (mut values, mut tolerance, mut at) = (Vec::new(), 0.0f64, start);
        let read = |at: usize| {
            Side::read(self.pieces.get(at)?, self.text, false)
                .ok()
                .filter(|side| variables(side.tree()).is_empty() && !side.tree().is_matrix())
        };
        loop {
            let side = read(at).filter(|_| values.len() < MAX_VALUES)?;
            let unit = side::unit(&side, &side, false).filter(|_| side.has_decimals());
            tolerance = tolerance
                .max(unit.and_then(|unit| num_traits::ToPrimitive::to_f64(&unit)).unwrap_or(0.0) / 2.0);
            values.extend(side.with_each_sign().map(|mut side| side.readings.remove(0)));
            let is_joint = ["y", "o", "e"].contains(&self.word(at + 1).as_str())
                || [",", ";"].contains(&self.written(at + 1));
            if !is_joint || read(at + 2).is_none() {
                break;
            }
            at += 2;
        }
        values.dedup();
        let ends = ends_clause(at) || CLOSERS.contains(&self.word(at + 1).as_str());
        ends.then(|| {
            Phrase::new(
                first[0].range.start..token::span(self.pieces[at]).end,
                Content::Values(values, tolerance),
            )
        })
    }

    /// The phrases around the word «raíces» or «soluciones».
    fn around(&self, at: usize) -> Vec<Phrase> {
        let (noun, mut next) = (self.word(at), at + 1);
        let verb = (at.saturating_sub(3)..at).find(|&verb| self.word(verb) == "tiene");
        let mut subject = verb.and_then(|verb| verb.checked_sub(1));
        if ["de", "del"].contains(&self.word(next).as_str()) {
            next += 1
                + (next + 1..next + 3)
                    .take_while(|&word| {
                        ["la", "funcion", "polinomio", "ecuacion"].contains(&self.word(word).as_str())
                    })
                    .count();
            if self.word(next).is_empty() {
                (subject, next) = (Some(next), next + 1);
            }
        }
        let links = (next..next + 4)
            .take_while(|&word| LINKS.contains(&self.word(word).as_str()) || self.written(word) == ":")
            .count();
        let is_said = verb.is_some()
            || (next..next + links).any(|word| ["es", "son"].contains(&self.word(word).as_str()));
        if noun.starts_with("critico") {
            let end = token::span(self.pieces[at]).end;
            let is_of_function =
                is_said && subject.is_none() && self.word(at.wrapping_sub(1)).starts_with("punto");
            let phrases = [Some(Phrase::new(end..end, Content::CriticalPoints)), self.values(next + links)];
            return phrases.into_iter().flatten().filter(|_| is_of_function).collect();
        }
        // «La raíz de 4 es 2» speaks of a square root.
        let subject = subject.filter(|_| !noun.starts_with("solucion") && is_said).map(|at| self.subject(at));
        if matches!(subject, Some(None)) && verb.is_none() {
            return Vec::new();
        }
        subject.flatten().into_iter().chain(self.values(next + links).filter(|_| is_said)).collect()
    }
}

/// The phrases of a text, in order.
pub fn find(tokens: &[Token], text: &str) -> Vec<Phrase> {
    let pieces = Pieces::of(tokens, text);
    if let Some(alone) = pieces.alone() {
        return vec![alone];
    }
    let has_noun =
        ["aíz", "aíces", "aices", "ceros", "oluci", "rítico"].iter().any(|part| text.contains(part));
    if !has_noun && !text.contains('∈') {
        return Vec::new();
    }
    let mut phrases = Vec::new();
    for (at, piece) in pieces.pieces.iter().enumerate() {
        if ROOTS.contains(&pieces.word(at).as_str()) {
            phrases.extend(pieces.around(at));
        } else if let [unknown, sign, set @ ..] = piece
            && &text[sign.range.clone()] == "∈"
            && let Some(name) = unknown.letter().filter(|_| !pieces.written(at).contains(['ℝ', 'ℕ', 'ℤ']))
            && let Some(tests) = conditions::membership(Expr::symbol(name), set, text)
        {
            phrases.push(Phrase::new(token::span(piece), Content::Membership(all_of(tests))));
        }
    }
    phrases.sort_by_key(|phrase| phrase.range.start);
    phrases
}
