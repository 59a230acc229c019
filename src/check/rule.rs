//! The rule for numbers as a site has set it, and what counts as a number under it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use num_traits::Signed;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Faults, Severity};
use crate::facts::Fact;
use crate::marks::Registry;
use crate::maths::number::exact::Rational;
use crate::maths::syntax::number_words;
use crate::maths::syntax::numerals::{self, Dialect};
use crate::source::Sources;
use crate::source::level::Level;

/// The rules for the numbers and statements of one page.
#[derive(Clone)]
pub struct PageRules {
    pub level: Level,
    /// Whether its words are Spanish, and so may be numbers.
    pub is_spanish: bool,
    /// The numbers that its front matter lists as chosen, without their signs.
    pub chosen: BTreeSet<Rational>,
    /// The arithmetics in which its equalities may hold: for a page, its own alone. `None` is the usual one.
    pub moduli: Vec<Option<Rational>>,
}

impl PageRules {
    /// Loosens these rules to allow all that others do.
    fn admit(&mut self, others: &PageRules) {
        self.level = self.level.min(others.level);
        self.is_spanish &= others.is_spanish;
        self.chosen.extend(others.chosen.iter().cloned());
        for modulus in &others.moduli {
            if !self.moduli.contains(modulus) {
                self.moduli.push(modulus.clone());
            }
        }
    }
}

pub struct Rule {
    site: PageRules,
    /// The rules of each page, by the name of its source.
    pages: FxHashMap<String, PageRules>,
    /// All that any source may type, for a file whose text no longer leads back to one.
    pub loosest: PageRules,
    pub dialect: Dialect,
    /// The least number that counts when written in words.
    pub words_from: Option<u64>,
    pub sets_words_from: bool,
    /// Names that hold a number, such as «MP3».
    pub names: Vec<String>,
    unread: Vec<String>,
    /// It holds the facts that the build has printed.
    pub registry: Arc<Registry>,
}

impl Rule {
    /// `level` takes the place of the site's and the pages' own.
    pub fn new(sources: &Sources, level: Option<Level>, registry: Arc<Registry>) -> Rule {
        let settings = &sources.settings.numbers;
        let site = PageRules {
            is_spanish: true,
            level: level.unwrap_or(settings.level),
            chosen: BTreeSet::new(),
            moduli: vec![None],
        };
        let (mut pages, mut loosest) = (FxHashMap::default(), site.clone());
        for page in &sources.pages {
            let rules = PageRules {
                is_spanish: page.front.language.is_none(),
                level: level.or(page.front.level).unwrap_or(site.level),
                chosen: page.front.chosen.iter().map(Signed::abs).collect(),
                moduli: vec![page.front.modulus.clone()],
            };
            loosest.admit(&rules);
            pages.insert(page.source.name.clone(), rules);
        }
        let (names, unread) = (settings.names.clone(), settings.unread.clone());
        Rule {
            site,
            pages,
            loosest,
            dialect: settings.dialect(),
            words_from: settings.words_from,
            sets_words_from: settings.sets_words_from,
            names,
            unread,
            registry,
        }
    }

    pub fn is_page(&self, source_name: &str) -> bool {
        self.pages.contains_key(source_name)
    }

    pub fn rules(&self, source_name: &str) -> &PageRules {
        self.pages.get(source_name).unwrap_or(&self.site)
    }

    /// All that a page may hold, when it also shows text of some others.
    pub fn rules_with(&self, source_name: &str, quoted: &[String]) -> PageRules {
        let mut rules = self.rules(source_name).clone();
        for other in quoted {
            rules.admit(self.rules(other));
        }
        rules
    }

    /// Makes each fault as grave as the level of its file says.
    pub fn apply_levels(&self, faults: &mut Faults) {
        for fault in faults {
            match (fault.severity, self.rules(&fault.file).level) {
                (Severity::Warning, Level::Strict) => fault.severity = Severity::Fault,
                (Severity::FaultUnlessLenient, Level::Lenient) => fault.severity = Severity::Warning,
                _ => {}
            }
        }
    }

    pub fn fact(&self, name: &str) -> Option<Arc<Fact>> {
        self.registry.inserts.fact(name)
    }

    /// Whether the site exempts a copied file.
    pub fn is_unread(&self, address: &str) -> bool {
        self.unread.iter().any(|exempt| exempt == address)
    }

    /// A quick test that passes every text in which `numbers_in` finds a number, and few others.
    pub(super) fn may_hold_number(&self, text: &str) -> bool {
        self.words_from.is_some_and(|least| least < 3)
            || numerals::has_digit(text)
            || number_words::may_exceed_two(text)
    }

    /// Where the numbers of a text are, in digits or in words.
    pub(super) fn numbers_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let (length, counts) = if first.is_ascii_digit() {
                (numerals::length(rest), true)
            } else if first.is_numeric() {
                (rest.find(|c: char| !c.is_numeric() || c.is_ascii_digit()).unwrap_or(rest.len()), true)
            } else if !first.is_alphabetic() {
                (first.len_utf8(), false)
            } else if let Some((value, length)) = number_words::read(rest) {
                let is_percent_sign = &rest[..length] == "ciento" && text[..at].ends_with("por ");
                (length, !is_percent_sign && self.words_from.is_some_and(|least| value >= least.into()))
            } else {
                (rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()), false)
            };
            if counts {
                found.push(at..at + length);
            }
            at += length;
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use crate::maths::syntax::number_words::may_exceed_two;
    use crate::maths::syntax::numerals::has_digit;
    use crate::spanish::words::{Agreement, spell};

    #[test]
    fn the_quick_look_misses_no_number_wherever_it_stands() {
        let values = (3..1100u64).chain([1_000_000, 2_000_000, 10u64.pow(12), 10u64.pow(18)]);
        let spelt = values.map(|value| spell(&value.into(), Agreement::Feminine).unwrap());
        for words in spelt.chain(
            ["docena", "sesentena", "trillones", "centenares", "veintidos", "millardo"].map(String::from),
        ) {
            assert!(may_exceed_two(&words) && may_exceed_two(&words.to_uppercase()), "{words}");
        }
        let prose = "«El peón» —dijo— añade una o dos jugadas, sin más.";
        assert!(!may_exceed_two(prose) && !has_digit(prose));
        for digit in ['7', '²', '½', '₃', 'Ⅻ', '٣', '𝟙'] {
            for (at, _) in prose.char_indices().chain([(prose.len(), ' ')]) {
                assert!(has_digit(&format!("{}{digit}{}", &prose[..at], &prose[at..])), "{digit} at {at}");
            }
        }
    }
}
