//! Decides whether the word after a number is what it counts. There is no dictionary, only
//! endings and a few lists.

/// Words that end in -s, as a plural does, and count nothing.
const NOT_PLURALS: &str = "además antes después entonces es estas estos esas esos les las los menos \
    mientras mis más nos pues quizás sus tras tus apenas jamás atrás detrás somos";
/// Adjectives that follow a number with no noun between.
const ADJECTIVES: &str = "adicionales anteriores anuales brutos diarios diferentes distintas distintos \
    exactas exactos finales iniciales justas justos mensuales necesarias necesarios netos posibles \
    previstos restantes semanales siguientes sobrantes totales";
/// Words that end like «ganamos» or «ganan» but are not verbs.
const NOT_VERBS: &str = "gramos kilogramos ramos tramos extremos primos mínimos máximos clan gran pan plan";
const NOT_SINGULARS: &str = "a al ante aquí así aún cada como con contra cuando de del desde donde e el en \
    entre es fue hacia hasta hay le lo me mejor muy ni no o pero por porque que se según si siempre sin \
    sobre su también tampoco tan te u va vez y ya";
/// Verbs in -e, which cannot be told from a noun such as «mate» by their ending.
const VERBS: &str = "abre aparece cabe come consigue contiene corresponde cumple debe decide depende dice \
    divide elige existe hace mide mueve obtiene ocurre parece pertenece pierde pone posee puede quiere \
    recibe recorre responde sabe sale sigue sirve sube suele tiene vale vence viene vuelve";
/// The masculine nouns in -a that do not end in -ma.
const MASCULINE_IN_A: &str = "día mapa planeta cometa atleta poeta tranvía guía ajedrecista";
const UNITS: &str = "h s min m km cm mm g kg mg ml";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn next_word(following: &str) -> Option<String> {
    let word: String = following.trim_start().chars().take_while(|c| c.is_alphabetic()).collect();
    (following.starts_with(char::is_whitespace) && !word.is_empty()).then(|| word.to_lowercase())
}

fn is_verb(word: &str) -> bool {
    let has_ending = ["ó", "á", "an", "amos", "emos", "imos"].iter().any(|ending| word.ends_with(ending));
    is_among(VERBS, word) || (has_ending && !is_among(NOT_VERBS, word))
}

/// Whether a text starts with a plural noun, as in «veintiún discos» but not «veintiuno ganan».
pub fn starts_with_plural(following: &str) -> bool {
    next_word(following).is_some_and(|word| {
        let is_no_noun = is_among(NOT_PLURALS, &word) || is_among(ADJECTIVES, &word) || is_verb(&word);
        is_among(UNITS, &word) || (word.ends_with('s') && !is_no_noun) || word == "mil"
    })
}

/// Whether a text starts with a masculine singular noun, as in «un disco» but not «uno gana».
pub fn starts_with_singular(following: &str) -> bool {
    let Some(word) = next_word(following) else { return false };
    if word.ends_with('a') {
        return is_among(MASCULINE_IN_A, &word)
            || (word.ends_with("ma") && !is_among("suma toma forma llama", &word));
    }
    !is_verb(&word)
        && !word.ends_with("mente")
        && !is_among(NOT_SINGULARS, &word)
        && !is_among(NOT_PLURALS, &word)
}
