//! A message in English for the terminal, and in Spanish for a page.

use std::fmt;

/// It prints in English with `{}`, and in Spanish with `{:#}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bilingual {
    pub english: Box<str>,
    pub spanish: Box<str>,
}

/// Formats the same arguments into an English text and a Spanish one.
macro_rules! bilingual {
    ($english:literal, $spanish:literal $(, $argument:expr)* $(,)?) => {
        $crate::text::bilingual::Bilingual {
            english: format!($english $(, $argument)*).into(),
            spanish: format!($spanish $(, $argument)*).into(),
        }
    };
}
pub(crate) use bilingual;

/// A text with no words, such as a formula, is the same in both.
impl From<String> for Bilingual {
    fn from(text: String) -> Bilingual {
        Bilingual { english: text.as_str().into(), spanish: text.into() }
    }
}

impl fmt::Display for Bilingual {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if f.alternate() { &self.spanish } else { &self.english })
    }
}
