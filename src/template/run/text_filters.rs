//! Tera's filters for texts, made to see what the author sees, and ours for Markdown.

use tera::Value;

use super::call::{Call, Outcome};
use super::text::{self, Pass};
use crate::diagnostic::Refusal;
use crate::facts::printed::{NumberFormat, Printed};
use crate::marks::insert::Insert;
use crate::marks::position;
use crate::regions::Finder;
use crate::template::value::{self, Meaning};
use crate::text::reserved;

/// These arguments are written into the result, and so may bring facts of their own.
const INSERTED: [&str; 2] = ["to", "end"];

/// Gives the arguments as plain Tera would hold them.
pub fn plain_arguments<'a>(call: &Call<'a>, pass: Pass) -> Vec<(&'a str, Value)> {
    let (inserts, mut arguments) = (call.inserts(), Vec::new());
    for (name, argument) in call.arguments() {
        let like = |text: &str| if argument.is_safe() { Value::safe_string(text) } else { text.into() };
        let plain = match (value::meaning(argument, inserts), call.shown(argument)) {
            (Meaning::Text(_) | Meaning::Fact(_), Ok(shown)) if INSERTED.contains(&name) => {
                let bare = position::unmarked(shown.as_str().unwrap_or_default());
                like(&if pass == Pass::Shadow { bare } else { value::plain(&bare, inserts) })
            }
            (Meaning::Text(text), _) => like(&value::plain(text, inserts)),
            (Meaning::Fact(printed), _) if printed.fact.is_flag => printed.fact.is_true().into(),
            // No filter of Tera's takes a decimal, so any one will do to make it complain.
            (Meaning::Fact(_) | Meaning::Typed(_), _) => {
                value::whole(argument, inserts).map_or(0.5.into(), Value::from)
            }
            _ => argument.clone(),
        };
        arguments.push((name, plain));
    }
    arguments
}

fn text_or_fact(call: &Call) -> Result<(), Refusal> {
    match call.meaning() {
        Meaning::Text(_) | Meaning::Fact(_) | Meaning::Group(_) => Ok(()),
        _ => Err(call.needs("a text")),
    }
}

fn not_on_a_fact(call: &Call) -> Refusal {
    Refusal::template(format!("`{}` cannot be used on a fact", call.name()))
        .hint("use `| calc`, or a filter for numbers such as `round` or `words`")
}

/// Runs `trim`, `replace`, `split` and the like, which see a fact as its digits.
pub fn edit(call: &Call) -> Outcome {
    text_or_fact(call)?;
    // The result's size is known beforehand, and may be far past the limit.
    if let (Some(text), Ok(Some(from)), Ok(Some(to))) =
        (call.value.as_str(), call.text("from"), call.text("to"))
    {
        call.rendering.spend_on_bytes(text.matches(&from).count().saturating_mul(to.len()));
    }
    if let (Some(text), Ok(Some(width @ 0..))) = (call.value.as_str(), call.whole("width")) {
        call.rendering.spend_on_bytes(text.lines().count() * width.min(1000) as usize);
    }
    if call.rendering.is_exhausted() {
        return Ok(reserved::FAILED.into());
    }
    text::transformed(call, |text, pass| call.delegate(text, plain_arguments(call, pass)))
}

/// Runs `truncate` or `reverse`. Both refuse a fact, since they would make another number of it.
pub fn cut(call: &Call) -> Outcome {
    match call.meaning() {
        Meaning::Fact(_) => Err(not_on_a_fact(call)),
        Meaning::List(_) => call.delegate(call.value, []),
        _ => edit(call),
    }
}

/// Runs `length` or `wordcount`.
pub fn measure(call: &Call) -> Outcome {
    match call.meaning() {
        Meaning::Text(text) => call.delegate(&value::plain(text, call.inserts()).into(), []),
        Meaning::List(_) | Meaning::Group(_) => call.delegate(call.value, []),
        Meaning::Fact(_) => Err(not_on_a_fact(call)),
        _ => Err(call.needs("a text, a list or a group")),
    }
}

/// Runs `upper`, `lower`, `title` or `capitalize`. Digits, Roman numerals and codes keep their case.
pub fn change_case(call: &Call) -> Outcome {
    text_or_fact(call)?;
    let (shown, inserts) = (call.shown(call.value)?, call.inserts());
    let (mut original, map) = position::strip(shown.as_str().unwrap_or_default());
    let facts: Vec<_> = inserts.find(&original).collect();
    for (range, insert) in facts {
        let is_first = range.start == 0;
        let changed = match (&*insert, call.name()) {
            (
                Insert::Number(printed @ Printed { form: NumberFormat::Words { agreement, .. }, .. }),
                "capitalize" | "lower",
            ) => {
                let capital = is_first && call.name() == "capitalize";
                Insert::Number(
                    printed.clone().with_form(NumberFormat::Words { agreement: *agreement, capital }),
                )
            }
            (Insert::Number(printed), "capitalize") if is_first && printed.fact.is_flag => {
                return Err(text::cut_apart());
            }
            (Insert::Phrase(phrase), "capitalize") if is_first => {
                Insert::Phrase(phrase.clone().capitalised())
            }
            (_, "upper" | "title")
                if value::plain(&original[range.clone()], inserts).contains(char::is_lowercase) =>
            {
                return Err(text::cut_apart());
            }
            _ => continue,
        };
        original.replace_range(range, &inserts.placeholder(changed));
    }
    let like_original = |text: &str| if shown.is_safe() { Value::safe_string(text) } else { text.into() };
    let changed = if reserved::unquoted(&original) == original {
        call.delegate(&like_original(&original), [])?
    } else {
        // `title` must see the signs of a solver's text, which keep their order.
        let changed = call.delegate(&reserved::unquoted(&original).into(), [])?;
        like_original(&reserved::quoted_like(changed.as_str().unwrap_or_default(), &original))
    };
    Ok(if matches!(call.meaning(), Meaning::Fact(_)) {
        changed
    } else {
        text::with_marks(&changed, &original, &map)
    })
}

pub fn as_text(call: &Call) -> Outcome {
    Ok(value::text(call.shown(call.value)?.as_str().unwrap_or_default(), false))
}

/// Lets HTML through, and a solver's Markdown with it.
pub fn safe(call: &Call) -> Outcome {
    if matches!(call.meaning(), Meaning::Fact(_)) {
        return Ok(call.value.clone());
    }
    Ok(value::text(&reserved::unquoted(call.shown(call.value)?.as_str().unwrap_or_default()), true))
}

/// Lets a solver's Markdown through, but not its HTML.
pub fn markdown(call: &Call) -> Outcome {
    let shown = call.shown(call.value)?;
    let text = reserved::unquoted(shown.as_str().unwrap_or_default());
    if shown.is_safe() || !text.contains(['`', '~']) {
        return Ok(value::text(&text, shown.is_safe()));
    }
    // Markdown reads no entity in code, so there the usual escapes would show.
    let (mut finder, mut escaped, mut done) = (Finder::new(&text), String::new(), 0);
    while let Some(start) = text[done..].find(['`', '~']).map(|at| done + at) {
        let end = finder.code_end(start);
        escaped += &(call.escaped(&text[done..start].into())? + &reserved::code_escaped(&text[start..end]));
        done = end;
    }
    Ok(value::text(&(escaped + &call.escaped(&text[done..].into())?), true))
}

/// Takes the first line's indentation off every line, so that an indented body is not a block of code.
pub fn dedent(call: &Call) -> Outcome {
    let text = call.escaped(&call.shown(call.value)?)?;
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let mut depth = 0;
    if text.trim_start_matches(' ').starts_with('\n') {
        depth = text.lines().find(|line| !line.trim().is_empty()).map_or(0, indentation);
    }
    let lines = text.split_inclusive('\n').map(|line| &line[indentation(line).min(depth)..]);
    Ok(Value::safe_string(&lines.collect::<String>()))
}
