//! What the words around a statement say that it is for.

use std::ops::Range;
use std::sync::LazyLock;

use super::word_list::{WordList, words};

/// How far back, in bytes, a sentence is read.
const REACH: usize = 400;
/// How far on, in bytes, a word may reject a statement.
const REJECTION_REACH: usize = 70;
const ARROWS: [char; 10] = ['⇒', '⇔', '⟹', '⟺', '⇐', '⟸', '→', '⟶', '↔', '⟷'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cue {
    #[default]
    None,
    /// «Sea», «dada», «tomamos»: a name gets a meaning, whatever it had.
    Introduction,
    /// «Si», «para», «cuando»: a supposition, which may end with its sentence.
    Supposition,
    /// «Resuelve», «la curva», «tal que»: an equality that holds for some values only.
    Equation,
    /// «Las raíces son», or an arrow: a value that was found.
    Solution,
    /// «Entonces», «luego»: what follows from what is known.
    Consequence,
    /// «No es cierto que», «sería»: the text may not assert it.
    Denial,
}

const WORDS: [(Cue, &str); 6] = [
    (
        Cue::Introduction,
        "sea sean dada dado dadas dados tom* consider* defin* llam* datos ahora siendo donde funcion funciones \
        sucesion haciendo hacemos hagamos eleg* elij* fij* ponemos poniendo matriz matrices vector vectores",
    ),
    (Cue::Supposition, "si cuando supon* sustitu*"),
    (
        Cue::Equation,
        "resuelv* resolv* ecuacion* inecuacion* sistema* curva* cortan corte cortes busc* tal tales igualando \
        igualamos impon* debe* recta* plano* circunferencia* circulo* elipse* parabola* hiperbola* superficie* esfera* \
        cilindro* cono paraboloide* restriccion* condicion* asintota* cumpl* satisf* anula* plante* verifique* verifican",
    ),
    (Cue::Solution, "raiz raices solucion soluciones despej* ceros"),
    (
        Cue::Consequence,
        "entonces luego tanto asi resulta obten* obtien* queda tiene tenemos vale decir sale conclu* deduc* \
        deriv* simplific* factoriz* operando desarroll* calcul* demostr* demuestr* comprob* comprueb* porque pues",
    ),
    (
        Cue::Denial,
        "no ni falso falsa error* errone* incorrect* seria serian tendria* absurdo contradic* conjetur*",
    ),
];
/// These words suppose only when they come right before the statement, as in «para x = 2».
const PREPOSITIONS: [&str; 4] = ["para", "en", "con", "punto"];
const GOVERNORS: [&str; 11] = [
    "sea",
    "sean",
    "tomamos",
    "tomando",
    "tomemos",
    "dada",
    "dado",
    "consideremos",
    "considera",
    "considerar",
    "siendo",
];
const STIPULATORS: [&str; 10] =
    ["con", "para", "todo", "como", "pues", "porque", "siendo", "ser", "si", "sea"];
const UNIVERSAL: [&str; 5] = ["todo", "toda", "todos", "cualquier", "cualesquiera"];

/// How a statement stands in its text.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub cue: Cue,
    /// Whether it only continues a list, as b does in «sean a = 1, b = 2», and so has the cue of the one before.
    pub is_listed: bool,
    /// Whether the word that supposes or introduces is said of it, as in «si 2x = x + 1» and not in «si x es real, 2x = x + x».
    pub is_governed: bool,
    /// Whether it is a side condition, as in «con x > 0».
    pub is_stipulated: bool,
    /// Whether an arrow leads from it to another statement.
    pub leads_on: bool,
    /// Whether its sentence says «para todo» or has a ∀.
    pub is_universal: bool,
    /// Whether its sentence has an ≈ and names a method that only estimates.
    pub is_estimate: bool,
    pub sentence: Range<usize>,
}

/// Whether the words right after a statement say that it is false, as «no se cumple» does.
pub fn is_rejected(after: &str) -> bool {
    const REJECTIONS: [&str; 12] = [
        "falso",
        "falsa",
        "absurd",
        "contradic",
        "imposible",
        "incompatible",
        "no se cumple",
        "no vale",
        "no es valid",
        "no es solucion",
        "no tiene solucion",
        "no hay solucion",
    ];
    let after = &after[..after.floor_char_boundary(REJECTION_REACH)];
    // An arrow may lead on to what is absurd.
    let start = after
        .char_indices()
        .find(|(at, _)| after[*at..].chars().take(2).filter(|c| c.is_alphabetic()).count() == 2);
    let (between, prose) = after.split_at(start.map_or(after.len(), |(at, _)| at));
    let prose = prose.split(|c: char| c.is_ascii_digit() || "=¿".contains(c)).next().unwrap_or_default();
    let said = Vec::from_iter(words(prose)).join(" ");
    let is_next = !between.contains('=') || between.trim_start().starts_with(ARROWS);
    is_next && REJECTIONS.iter().any(|rejection| said.contains(rejection))
}

/// Whether a sentence names a method that only estimates a value.
fn names_estimate(sentence: &str) -> bool {
    const METHODS: [&str; 12] = [
        "trapecio",
        "simpson",
        "riemann",
        "rectangulos",
        "taylor",
        "maclaurin",
        "tangente",
        "lineal",
        "diferencial",
        "estim",
        "stirling",
        "interpol",
    ];
    words(sentence).any(|word| METHODS.iter().any(|method| word.starts_with(method)))
}

fn cue_of(word: &str) -> Option<Cue> {
    static CUES: LazyLock<WordList<Cue>> = LazyLock::new(|| WordList::new(WORDS));
    CUES.get(word)
}

/// The cue of the last word of some that has one.
pub fn last_in(lead: &str) -> Option<Cue> {
    let words = Vec::from_iter(words(lead));
    if lead.contains('¿') {
        return Some(Cue::Denial);
    }
    match &words[..] {
        [.., last] if PREPOSITIONS.contains(&last.as_str()) && !lead.trim_end().ends_with([',', ':']) => {
            Some(Cue::Supposition)
        }
        [.., of, which] if of == "de" && which == "donde" => Some(Cue::Consequence),
        [.., verb, place] if place == "donde" && cue_of(verb) == Some(Cue::Equation) => Some(Cue::Equation),
        // «Se cumple que» asserts, where «que cumple» asks.
        [.., passive, verb, _] if passive == "se" && verb.starts_with("cumpl") => Some(Cue::Consequence),
        [.., passive, verb] if passive == "se" && verb == "cumple" => Some(Cue::Consequence),
        _ => {
            // «No» denies only its own clause.
            let clause = self::words(lead.rsplit([',', ';']).next().unwrap_or(lead)).count();
            let is_spent = |at: usize, word: &str| at >= clause && ["no", "ni"].contains(&word);
            words.iter().rev().enumerate().find_map(|(at, word)| cue_of(word).filter(|_| !is_spent(at, word)))
        }
    }
}

/// Whether some words end in those that bring in a side condition.
pub fn stipulates(lead: &str) -> bool {
    let mut last = words(lead).rev();
    let (last, before) = (last.next().unwrap_or_default(), last.next().unwrap_or_default());
    let is_stipulator = match last.as_str() {
        "donde" => before != "de",
        "que" => ["ya", "puesto", "dado", "siempre"].contains(&before.as_str()),
        _ => STIPULATORS.contains(&last.as_str()),
    };
    let lead = lead.trim_end();
    (is_stipulator && lead.ends_with(char::is_alphabetic)) || lead.ends_with(['∀', '('])
}

/// Where the sentence that holds an offset starts, as far back as is read.
pub fn sentence_start(text: &str, at: usize) -> usize {
    let from = text.ceil_char_boundary(at.saturating_sub(REACH));
    let mut stops = text[from..at].rmatch_indices(['.', '?', '!']).map(|(offset, _)| from + offset + 1);
    stops.find(|&end| ends_sentence(text, end)).unwrap_or(from)
}

/// A point ends a sentence unless it is decimal or one of several dots. A `!` does only before a capital.
fn ends_sentence(text: &str, end: usize) -> bool {
    let (before, after) = (&text[..end - 1], &text[end..]);
    let is_factorial = text[..end].ends_with('!') && !after.trim_start().starts_with(char::is_uppercase);
    after.chars().next().is_none_or(char::is_whitespace) && !before.ends_with('.') && !is_factorial
}

fn sentence_end(text: &str, at: usize) -> usize {
    let to = text.floor_char_boundary(at + REACH);
    let mut stops = text[at..to].match_indices(['.', '?', '!']).map(|(offset, _)| at + offset + 1);
    stops.find(|&end| ends_sentence(text, end)).unwrap_or(to)
}

/// The setting of the statement at `range`. `previous` is where the one before it ended, and its cue.
pub fn setting(text: &str, range: &Range<usize>, (previous_end, previous_cue): (usize, Cue)) -> Setting {
    let sentence = sentence_start(text, range.start)..sentence_end(text, range.end);
    let lead = &text[previous_end.clamp(sentence.start, range.start)..range.start];
    let (is_same_sentence, follows_arrow) = (previous_end >= sentence.start, lead.contains(ARROWS));
    let is_listed = is_same_sentence && !follows_arrow && words(lead).next().is_none();
    let cue = match last_in(lead) {
        _ if follows_arrow => Cue::Solution,
        Some(cue) => cue,
        None if is_listed || (is_same_sentence && previous_cue == Cue::Denial) => previous_cue,
        None => Cue::None,
    };
    let whole = &text[sentence.clone()];
    Setting {
        cue,
        // After «y», a statement shares the cue of the one before whatever it says.
        is_listed: is_listed && previous_end > 0 && !lead.contains(['y', 'e']),
        is_governed: match cue {
            Cue::Introduction => words(lead).rev().take(3).any(|word| GOVERNORS.contains(&word.as_str())),
            _ => lead.rsplit_once([',', ':']).is_none_or(|(_, clause)| last_in(clause).is_some()),
        },
        is_stipulated: stipulates(lead),
        leads_on: text[range.end..].trim_start().starts_with(ARROWS),
        is_universal: whole.contains('∀')
            || (whole.contains("ara ") && words(whole).any(|word| UNIVERSAL.contains(&word.as_str()))),
        is_estimate: whole.contains('≈') && names_estimate(whole),
        sentence,
    }
}
