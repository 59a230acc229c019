//! Runs an operation on a text as its author sees it, and gives the result its facts and its position back.
//!
//! The operation runs on the plain text, which says what the result is. It then runs on a shadow of that
//! text, in which each letter of a fact is a reserved character of its own. If both say the same, the facts
//! can be put back.

use tera::Value;

use super::call::{Call, Outcome};
use crate::diagnostic::Refusal;
use crate::marks::insert::Inserts;
use crate::marks::position::{self, SourceMap};
use crate::template::value;
use crate::text::reserved::{self, FAILED};

/// Which of its two runs an operation is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Plain,
    Shadow,
}

struct Shadow<'t> {
    text: String,
    /// Each placeholder is kept with the number of its first shadow character and how many it has.
    placeholders: Vec<(&'t str, usize, usize)>,
}

impl<'t> Shadow<'t> {
    /// Makes the shadow of a text, or gives `None` if its facts outnumber the shadow characters.
    fn of(text: &'t str, inserts: &Inserts) -> Option<Shadow<'t>> {
        let mut shadow = Shadow { text: String::new(), placeholders: Vec::new() };
        let (mut done, mut used) = (0, 0);
        for (range, _) in reserved::placeholders(text) {
            shadow.text.push_str(&text[done..range.start]);
            done = range.end;
            let placeholder = &text[range];
            let length = value::plain(placeholder, inserts).chars().count();
            // A figure or a tag has no letters, and goes along as it is.
            if length == 0 {
                shadow.text.push_str(placeholder);
                continue;
            }
            for number in used..used + length {
                shadow.text.push(reserved::shadow(number)?);
            }
            shadow.placeholders.push((placeholder, used, length));
            used += length;
        }
        shadow.text.push_str(&text[done..]);
        Some(shadow)
    }

    /// Puts the facts back into a result, or gives `None` if one is no longer whole.
    fn restored(&self, result: &str) -> Option<String> {
        let (mut restored, mut letters) = (String::new(), result.chars());
        while let Some(letter) = letters.next() {
            let Some(first) = reserved::shadow_number(letter) else {
                restored.push(letter);
                continue;
            };
            let found = self.placeholders.binary_search_by_key(&first, |entry| entry.1).ok()?;
            let (placeholder, _, length) = self.placeholders[found];
            if !(first + 1..first + length).all(|number| letters.next() == reserved::shadow(number)) {
                return None;
            }
            restored.push_str(placeholder);
        }
        Some(restored)
    }
}

/// Changes a text, or each text of a list, and keeps whether it is safe.
fn each_text(result: &Value, change: &impl Fn(&str) -> Option<String>) -> Option<Value> {
    match (result.as_str(), result.as_array()) {
        (Some(text), _) if result.is_safe() => Some(Value::safe_string(&change(text)?)),
        (Some(text), _) => Some(change(text)?.into()),
        (_, Some(items)) => {
            items.iter().map(|item| each_text(item, change)).collect::<Option<Vec<_>>>().map(Value::from)
        }
        _ => Some(result.clone()),
    }
}

/// Gives a result the marks of the matching part of the original or, if none matches, one mark for the whole
/// original.
pub fn with_marks(result: &Value, original: &str, map: &SourceMap) -> Value {
    let Some(text) = result.as_str() else {
        let items = result.as_array().map(|items| items.iter().map(|item| with_marks(item, "", map)));
        return items.map_or_else(|| result.clone(), |items| items.collect::<Vec<_>>().into());
    };
    let mut marked = String::new();
    match original.find(text).or((text.len() == original.len()).then_some(0)) {
        _ if text.is_empty() => {}
        Some(start) => marked = map.marked(text, start),
        None => {
            position::mark(map.span_of(&(0..original.len())), &mut marked);
            marked.push_str(text);
        }
    }
    value::text(&marked, result.is_safe())
}

pub fn cut_apart() -> Refusal {
    Refusal::template("a fact would be cut apart or respelt here, and lose its origin")
        .hint("change the text around it first, or compute the number that you want with `| calc`")
}

pub fn transformed(call: &Call, operation: impl Fn(&Value, Pass) -> Outcome) -> Outcome {
    let (shown, inserts) = (call.shown(call.value)?, call.inserts());
    let (original, map) = position::strip(shown.as_str().unwrap_or_default());
    call.rendering.spend_on_bytes(original.len());
    let like_original = |text: &str| if shown.is_safe() { Value::safe_string(text) } else { text.into() };
    let truth = operation(&like_original(&value::plain(&original, inserts)), Pass::Plain)?;
    let has_facts = inserts.find(&original).any(|(_, insert)| !insert.is_date())
        || call.arguments().any(|(_, argument)| argument.as_str().is_some_and(reserved::has_placeholder));

    let with_facts = Shadow::of(&original, inserts).and_then(|shadow| {
        let result = operation(&like_original(&shadow.text), Pass::Shadow).ok()?;
        let restored = each_text(&result, &|text| shadow.restored(text))?;
        (each_text(&restored, &|text| Some(value::plain(text, inserts)))? == truth).then_some(restored)
    });
    match with_facts {
        Some(result) => Ok(with_marks(&result, &original, &map)),
        None if original.contains(FAILED) => Ok(FAILED.into()),
        None if has_facts => Err(cut_apart()),
        // The operation cut a date, or looked for a sign that a solver's text keeps from Markdown.
        None => each_text(&truth, &|text| Some(reserved::quoted(text))).ok_or_else(cut_apart),
    }
}

/// Runs an operation that only picks letters from a text.
pub fn rearranged(call: &Call, pick: impl Fn(&str) -> String) -> Outcome {
    transformed(call, |text, _| {
        let picked = pick(text.as_str().unwrap_or_default());
        Ok(if text.is_safe() { Value::safe_string(&picked) } else { picked.into() })
    })
}

pub fn letters(call: &Call) -> Outcome {
    transformed(call, |text, _| Ok(text.as_str().unwrap_or_default().chars().collect::<Vec<_>>().into()))
}
