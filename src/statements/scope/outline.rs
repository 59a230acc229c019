//! The words and classes by which a page starts an exercise, a theorem, a solution or an item.

use std::sync::LazyLock;

use regex::Regex;

use crate::maths::syntax::number_words::first_word;
use crate::passages::Passage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// An exercise or an example. It may use what its section has defined, or the same letters for something else.
    Exercise,
    /// A theorem, whose letters are its own.
    Theorem,
    /// A definition, whose letters are its own too.
    Definition,
    /// A solution, a hint or a proof, which carries on the block before it.
    Solution,
}

/// The name of an item. Item b of a solution goes with item b of its exercise, and not with its item 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Number(u32),
    Letter(u8),
}

/// The block that a class, an environment or the first word of a title names.
pub fn block_named(word: &str) -> Option<Block> {
    const NAMES: [(Block, &str); 4] = [
        (
            Block::Solution,
            "solucion solution sol resolucion respuesta pista hint demostracion proof dem exercise-sol example-sol",
        ),
        (
            Block::Exercise,
            "ejercicio exercise ejemplo example problema problem cuestion pregunta question actividad reto",
        ),
        (
            Block::Theorem,
            "teorema theorem lema lemma proposicion proposition prop corolario corollary conjetura",
        ),
        (Block::Definition, "definicion definition"),
    ];
    NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|found| found.0)
}

/// The block that a passage starts with a title such as «Ejercicio 3.» or «Solución:».
pub fn block_titled(text: &str) -> Option<Block> {
    // A heading may have its section's number before its title.
    let text = text.trim_start();
    let text = match text.split_once(' ') {
        Some((number, title)) if number.split('.').all(|count| count.parse::<u16>().is_ok()) => title,
        _ => text,
    };
    if !text.starts_with(char::is_uppercase) {
        return None;
    }
    let (word, length) = first_word(text);
    let block = block_named(&word)?;
    // «Solución de la ecuación…» may be a title, but «Problema que…» is a sentence.
    let is_sentence = text[length..].trim_start().starts_with(char::is_lowercase) && text.len() > 60;
    (!is_sentence).then_some(block)
}

/// Whether a text starts with `a.`, `b)` or `(c)`.
pub fn starts_with_letter(text: &str) -> bool {
    matches!(text.trim_start_matches([' ', '(']).as_bytes(), [b'a'..=b'z', b'.' | b')', ..])
}

/// Where a passage's prose starts an item with `a.`, `b)` or `(c)`, and with which letter.
pub fn letters_in(passage: &Passage) -> Vec<(usize, u8)> {
    static LETTER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)(?:^[ \t]*([a-z])\.|(?:^|\s)\(?([a-z])\))(?:\s|$)").unwrap());
    let mut letters = Vec::new();
    for found in LETTER.captures_iter(&passage.text).filter_map(|found| found.get(1).or(found.get(2))) {
        let before = passage.text[..found.start()].trim_end_matches(['(', ' ', '\t']);
        let follows_formula = passage.formula_at(&(before.len().saturating_sub(1)..before.len())).is_some();
        // In «por el apartado (a)» the letter only refers to an item.
        let starts_item = before.is_empty()
            || before.ends_with(['\n', ':', ';', '.', ','])
            || before.ends_with(" y")
            || follows_formula;
        if starts_item && passage.formula_at(&found.range()).is_none() {
            letters.push((found.start(), found.as_str().as_bytes()[0]));
        }
    }
    letters
}

/// What the words of an exercise ask of the equations that follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// «Halla k para que», «representa las curvas»: they are no identities.
    Pose,
    Solve,
    /// «¿Verdadero o falso?»: some are false on purpose.
    Judge,
}

/// Whether some words ask which statements are true, or announce a mistake.
pub fn asks_to_judge(text: &str) -> bool {
    static JUDGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"(?:[Vv]erdader|[Cc]iert|[Cc]orrect)[oa]s? (?:[oe]|y cuáles(?: son)?) (?:fals|incorrect)",
            r"|(?:[Ee]ncuentr|[Bb]usc|[Cc]orrig|[Dd]etect)[ae]n? (?:el error|los errores)",
            r"|[Ee]rror (?:muy )?(?:frecuente|común|típico|habitual)",
        ))
        .unwrap()
    });
    JUDGE.is_match(text)
}

pub fn request_in(text: &str) -> Option<Request> {
    static SOLVE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[Rr]esu[eé]lv|[Rr]esolv(?:er|amos|ed|é)|[Dd]espej(?:a|ar|e) |(?:[Hh]all|[Cc]alcul|[Ee]ncuentr|[Oo]bt)[a-zé]+ (?:todas )?las? (?:soluci|raíces)").unwrap()
    });
    static POSE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"ecuaciones|para que|curvas|incógnita|(?:[Hh]all|[Cc]alcul|[Dd]etermin|[Aa]verigu|[Ee]ncuentr)a[a-z]* (?:el valor|los valores|[a-z] )").unwrap()
    });
    if asks_to_judge(text) {
        return Some(Request::Judge);
    }
    SOLVE.is_match(text).then_some(Request::Solve).or_else(|| POSE.is_match(text).then_some(Request::Pose))
}

/// Whether a text names a field of remainders, such as ℤ₅. It is `Some(false)` if it names only ℚ or ℝ.
pub fn names_finite_field(text: &str) -> Option<bool> {
    let is_finite = |(at, name): (usize, &str)| {
        text[at + name.len()..].starts_with(|c: char| c.is_ascii_digit() || "/p".contains(c))
    };
    let is_named = text.match_indices(['ℤ', '𝔽']).any(is_finite);
    (is_named || text.contains(['ℚ', 'ℝ'])).then_some(is_named)
}

/// Whether a text gives an inner product of its own, by a Gram matrix or by a formula.
pub fn defines_inner_product(text: &str) -> bool {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"matriz de Gram|producto (?:escalar|interno|interior)[^.]{0,60}(?:definido|dado|cuya)")
            .unwrap()
    });
    OWN.is_match(text)
}
