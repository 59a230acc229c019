//! What stands between two conditions, and so how the second is joined to the first.

use std::sync::LazyLock;

use crate::maths::number::relation::Relation;
use crate::maths::syntax::number_words::first_word;
use crate::maths::syntax::reason::Reason;
use crate::maths::syntax::token::{Kind, Stack, Token};
use crate::statements::read::word_list::WordList;

/// A condition that is more words than this from the last has nothing to do with it.
const MAX_WORDS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// It says that the next step follows: «luego», «despejando».
    Step,
    Answer,
    /// It may stand among those and changes nothing.
    Filler,
}

const WORDS: [(Word, &str); 3] = [
    (
        Word::Step,
        "decir esto equivale* luego entonces tanto asi ahi queda* obten* obtien* resulta resultando sale conclu* \
        deduc* implica* despej* simplific* opera* factoriz* desarroll* agrup* pasa* multiplic* divid* sumando \
        sumamos restando restamos elev* quit* elimin* reduc* saca* transpon* reorden* aplica* llega* logaritmo* \
        resolviendo modo manera consiguiente aisla* extra* cual finalmente mismo",
    ),
    (Word::Answer, "solucion soluciones raiz raices ceros respuesta resultado sol"),
    (
        Word::Filler,
        "la el los las lo de del que se por en con al un una ambos ambas dos tres lado* miembro* termino* ecuacion \
        inecuacion desigualdad igualdad sistema expresion denominadores parentesis factor comun cuadrado cuadrada \
        entre todo toda otro incognita* formula general segundo grado tenemos tiene tienen es son sera seran nos \
        debe deben ser final primero despues tras cambia* invirtiendo invierte invertimos signo sentido izquierda \
        derecha ultimo su sus cuya cuyas unica como real reales doble buscada pedida tomando tomamos bien cruz \
        semejantes conjunto intervalo primera segunda tercera ecuaciones",
    ),
];
/// After one of these a formula is named, and is no result.
const NAMERS: [&str; 7] = ["ecuacion", "inecuacion", "sistema", "en", "de", "con", "por"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// «O»: the two are alternatives.
    Or,
    /// «Y», a comma or a space: the two are a list.
    Beside,
    /// They are rows of a display, or displays in a row.
    Row,
    Implies,
    Equivalent,
    /// «La solución es».
    Answer,
    /// It comes from a system that is being solved, and has only some of its unknowns.
    OfSystem,
    /// Some other words, after which it may be the next step or something new.
    Loose,
    None,
}

/// The kinds of words in a stretch of text.
#[derive(Clone, Copy, Default)]
struct Words {
    count: usize,
    has_step: bool,
    has_answer: bool,
    /// Whether it has a word or a statement that says something else.
    has_other: bool,
}

#[derive(Clone, Default)]
pub struct Lead {
    all: Words,
    sentence: Words,
    last_word: String,
    /// Whether it said something else before its last word.
    had_other: bool,
    arrow: Option<Joint>,
    has_or: bool,
    has_row: bool,
    has_stop: bool,
    /// Whether a brace opens a system.
    pub has_brace: bool,
    /// Whether it picks one equation among several, as «de la primera» does.
    pub picks: bool,
    /// Whether it has a word such as «resuelve».
    asks: bool,
    /// Whether its last sentence names an equation or its solutions.
    pub names_equation: bool,
    /// Whether the words that are read now are a remark on a row of a display.
    is_in_remark: bool,
}

impl Lead {
    fn count(&mut self, change: impl Fn(&mut Words)) {
        change(&mut self.all);
        change(&mut self.sentence);
    }

    fn word(&mut self, word: String) {
        static KINDS: LazyLock<WordList<Word>> = LazyLock::new(|| WordList::new(WORDS));
        self.asks |= ["resuelv", "resolv", "despeja"].iter().any(|stem| word.starts_with(stem))
            && !word.ends_with("ndo")
            && word != "despejamos";
        self.names_equation |=
            ["ecuacion", "sistema", "soluciones", "raices"].iter().any(|noun| word.contains(noun));
        self.picks |= ["primera", "segunda", "tercera"].contains(&word.as_str());
        let kind = match (self.last_word.as_str(), word.as_str()) {
            (_, "o" | "u") => {
                self.has_or = true;
                Some(Word::Filler)
            }
            ("o", "sea") | ("de", "donde") => Some(Word::Step),
            ("y", "solo") => Some(Word::Filler),
            ("solo", "si") => {
                (self.arrow, self.all.has_other) = (Some(Joint::Equivalent), self.all.count > 4);
                Some(Word::Filler)
            }
            (_, letter) if letter.chars().count() == 1 => Some(Word::Filler),
            _ => KINDS.get(&word),
        };
        if !self.is_in_remark || self.has_or {
            self.had_other = self.all.has_other;
            let is_counted = word.len() > 1 && word != "bien";
            self.count(|words| {
                words.count += usize::from(is_counted);
                words.has_step |= kind == Some(Word::Step);
                words.has_answer |= kind == Some(Word::Answer);
                words.has_other |= kind.is_none();
            });
        }
        self.last_word = word;
    }

    /// Takes in prose that has no statement.
    pub fn read_text(&mut self, text: &str) {
        for sentence in text.split_inclusive(". ") {
            let words = sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            words.for_each(|word| self.word(first_word(word).0));
            if sentence.trim_end().ends_with('.') {
                self.stop();
            }
        }
    }

    fn stop(&mut self) {
        (self.has_stop, self.sentence, self.names_equation) = (true, Words::default(), false);
    }

    pub fn read(&mut self, token: &Token, text: &str) {
        let written = &text[token.range.clone()];
        match (&token.kind, written) {
            (Kind::Word | Kind::Opaque(Reason::Words), _) => self.word(first_word(written).0),
            (_, "⇒" | "⟹" | "→" | "⟶" | "∴" | "=>") => self.arrow = Some(Joint::Implies),
            (_, "⇔" | "⟺" | "↔" | "⟷" | "<=>") => self.arrow = Some(Joint::Equivalent),
            (_, "∨") | (Kind::Letter(_), "o") => self.has_or = true,
            (_, "{") => self.has_brace = true,
            (Kind::Break, "\n") if token.in_formula => (self.has_row, self.is_in_remark) = (true, false),
            (Kind::Break, "\t") => self.is_in_remark = true,
            (Kind::Break, "." | "?") if !token.in_formula => self.stop(),
            (Kind::Break, "⇐" | "⟸" | "⇏" | "⇎") => self.count(|words| words.has_other = true),
            // A label such as `t = x²` may bring in something new.
            (Kind::Stack(Stack::Label, parts), _)
                if parts.iter().flatten().all(|part| part.relation() != Some(Relation::Equal)) => {}
            (Kind::Relation(_) | Kind::Stack(Stack::Label, _), _) if !self.is_in_remark => {
                self.count(|words| words.has_other = true)
            }
            _ => {}
        }
        self.is_in_remark &= token.in_formula;
    }

    /// Notes that a display starts or ends here.
    pub fn start_row(&mut self) {
        (self.has_row, self.is_in_remark) = (true, false);
    }

    pub fn of_answer() -> Lead {
        let words = Words { has_answer: true, ..Words::default() };
        Lead { all: words, sentence: words, ..Lead::default() }
    }

    /// Whether a word such as «resuelve» has been read since this was last asked. What follows one is something new.
    pub fn take_request(&mut self) -> bool {
        self.all.has_other |= self.asks;
        self.names_equation |= self.asks;
        std::mem::take(&mut self.asks)
    }

    /// Forgets the word that brought in a side condition, as «con» does in «la curva y = x², con x > 0».
    pub fn skip_side_condition(&mut self) {
        self.all.has_other = self.had_other;
        self.all.count += 1;
    }

    pub fn has_arrow(&self) -> bool {
        self.arrow.is_some()
    }

    pub fn supposes(&self) -> bool {
        ["si", "sea"].contains(&self.last_word.as_str())
    }

    /// Whether it has only words that may stand between two steps.
    pub fn is_plain(&self) -> bool {
        !self.all.has_other
    }

    /// Whether it is just «es» or «son», as in «las soluciones de x² = 1 son».
    pub fn is_copula(&self) -> bool {
        self.all.count == 1 && ["es", "son"].contains(&self.last_word.as_str())
    }

    /// Whether an answer speaks of the equation just before it, as after «cuyas soluciones son».
    pub fn is_of_last_equation(&self) -> bool {
        !self.has_stop && !self.all.has_other
    }

    /// `is_solved` says that what follows gives values to its unknowns.
    pub fn joint(&self, is_solved: bool) -> Joint {
        let names =
            NAMERS.contains(&self.last_word.as_str()) && !(is_solved && self.last_word.ends_with("cion"));
        match self.arrow {
            _ if is_solved && self.sentence.has_answer && !self.sentence.has_other => Joint::Answer,
            _ if self.all.count > MAX_WORDS => Joint::None,
            _ if self.all.has_other => Joint::Loose,
            Some(arrow) => arrow,
            None if self.all.has_step && !names => Joint::Implies,
            None if self.all.count > 0 || self.has_stop => Joint::Loose,
            None if self.has_or => Joint::Or,
            None if self.has_row => Joint::Row,
            None => Joint::Beside,
        }
    }
}
