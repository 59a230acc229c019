//! Looks Spanish words up by themselves or by their stems.

use rustc_hash::FxHashMap;

use crate::maths::syntax::number_words::first_word;

/// The words of a text that have several letters, small and without accents.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).map(|word| first_word(word).0)
}

pub struct WordList<T> {
    whole: FxHashMap<&'static str, T>,
    stems: FxHashMap<&'static str, T>,
}

impl<T: Copy> WordList<T> {
    /// Each list has the words of one kind. A word that ends in `*` stands for all that start so.
    pub fn new(lists: impl IntoIterator<Item = (T, &'static str)>) -> WordList<T> {
        let (mut whole, mut stems) = (FxHashMap::default(), FxHashMap::default());
        for (kind, list) in lists {
            for word in list.split_whitespace() {
                match word.strip_suffix('*') {
                    Some(stem) => stems.insert(stem, kind),
                    None => whole.insert(word, kind),
                };
            }
        }
        WordList { whole, stems }
    }

    /// The kind of a word that is small and has no accents.
    pub fn get(&self, word: &str) -> Option<T> {
        let stem = || (2..=word.len()).find_map(|length| self.stems.get(word.get(..length)?));
        self.whole.get(word).or_else(stem).copied()
    }
}
