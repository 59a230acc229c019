//! Lists in prose: «a, b y c».

#[derive(Clone, Copy)]
pub enum Conjunction {
    And,
    Or,
    Nor,
}

/// What goes before an item. `item` gives its text, since «y» and «o» change before their own sound.
pub fn separator(
    index: usize,
    length: usize,
    conjunction: Conjunction,
    item: impl FnOnce() -> String,
) -> &'static str {
    if index == 0 {
        return "";
    }
    if index + 1 < length {
        return ", ";
    }
    let item = item().to_lowercase();
    let start = item.trim_start_matches(|c: char| !c.is_alphanumeric() && !"-−".contains(c));
    match conjunction {
        Conjunction::And if sounds_like_i(start) => " e ",
        Conjunction::And => " y ",
        Conjunction::Or if sounds_like_o(start) => " u ",
        Conjunction::Or => " o ",
        Conjunction::Nor => " ni ",
    }
}

/// «Hielo» and «hiato» start with a diphthong, which keeps «y».
fn sounds_like_i(word: &str) -> bool {
    match word.strip_prefix('h') {
        Some(rest) => rest
            .strip_prefix(['i', 'í'])
            .is_some_and(|after| !after.starts_with(['a', 'e', 'o', 'á', 'é', 'ó'])),
        None => word.starts_with(['i', 'í']),
    }
}

/// Numbers in digits count too, if they are read starting with «ocho», «ochenta», «ochocientos» or «once».
fn sounds_like_o(word: &str) -> bool {
    let digits = word
        .chars()
        .take_while(|c| c.is_ascii_digit() || *c == '\u{202f}')
        .filter(char::is_ascii_digit)
        .count();
    word.strip_prefix('h').unwrap_or(word).starts_with(['o', 'ó', '8'])
        || (word.starts_with("11") && digits % 3 == 2)
}
