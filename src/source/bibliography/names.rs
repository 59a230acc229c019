//! The people of a field, in any of BibTeX's ways to write a name.

use super::latex;
use crate::spanish::works::Name;

/// These join two surnames, as in «Ortega y Gasset».
const JOINTS: [&str; 3] = ["y", "i", "e"];

/// The words and the commas that no brace encloses.
fn words(written: &str) -> Vec<&str> {
    let (mut words, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, sign) in written.char_indices() {
        // The space after a command, as in `Garc\'\i a`, only ends its name.
        let follows_command = || {
            let word = written[start..at].trim_end_matches(|c: char| c.is_ascii_alphabetic());
            word.ends_with('\\') && !written[at..].starts_with(" and ")
        };
        match sign {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            ',' | '~' | ' ' | '\n' | '\t' if depth == 0 => {
                if written[..at].ends_with('\\') || (sign == ' ' && follows_command()) {
                    continue;
                }
                words.push(&written[start..at]);
                words.extend((sign == ',').then_some(","));
                start = at + 1;
            }
            _ => {}
        }
    }
    words.push(&written[start..]);
    words.retain(|word| !word.is_empty());
    words
}

/// Where the surnames start in a name with no comma: at its first particle, or else at its last word.
fn start_of_family(words: &[&str]) -> usize {
    let is_particle = |word: &&str| {
        let is_protected = word.starts_with('{') && !word.starts_with("{\\");
        !is_protected && latex::text(word).starts_with(char::is_lowercase)
    };
    let last = words.len() - 1;
    match words[..last].iter().position(is_particle) {
        Some(at) if JOINTS.contains(&words[at]) => at.saturating_sub(1),
        Some(at) => at,
        None => last,
    }
}

fn name(words: &[&str]) -> Option<Name> {
    let text = |words: &[&str]| latex::text(&words.join(" ")).replace('\u{a0}', " ");
    let parts = Vec::from_iter(words.split(|word| *word == ",").filter(|part| !part.is_empty()));
    let (given, family) = match parts[..] {
        [] => return None,
        [whole] => whole.split_at(start_of_family(whole)),
        // What stands between two commas is a «Jr.».
        [family, .., given] => (given, family),
    };
    Some(Name { family: text(family), given: text(given) })
}

pub fn people(written: &str) -> Vec<Name> {
    words(written).split(|word| word.eq_ignore_ascii_case("and")).filter_map(name).collect()
}
