//! Markdown as the parser's events, and the elements that they form.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser};
use regex::Regex;

use crate::diagnostic::{Code, Refusal};
use crate::text::reserved::{LIFTED, is_reserved};

pub const MAX_DEPTH: usize = 100;
/// About how many bytes of ordinary prose make one event, for reserving space.
const BYTES_PER_EVENT: usize = 32;
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST);

pub type Events<'a> = [(Event<'a>, Range<usize>)];
pub type Problem = (Range<usize>, Refusal);

fn depth_change(event: &Event) -> isize {
    match event {
        Event::Start(_) => 1,
        Event::End(_) => -1,
        _ => 0,
    }
}

/// The element that starts a list of events.
pub fn first_element<'e, 'a>(events: &'e Events<'a>) -> &'e Events<'a> {
    let mut depth = 0;
    for (index, (event, _)) in events.iter().enumerate() {
        depth += depth_change(event);
        if depth == 0 {
            return &events[..=index];
        }
    }
    events
}

/// Splits events into whole elements.
pub fn elements<'e, 'a>(mut events: &'e Events<'a>) -> Vec<&'e Events<'a>> {
    let mut all = Vec::new();
    while !events.is_empty() {
        let element = first_element(events);
        events = &events[element.len()..];
        all.push(element);
    }
    all
}

pub fn children<'e, 'a>(element: &'e Events<'a>) -> &'e Events<'a> {
    element.get(1..element.len() - 1).unwrap_or_default()
}

/// Finds a reference to a reserved character, such as `&#xF0000;`, which could forge a placeholder.
fn reserved_reference(text: &str) -> Option<Range<usize>> {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&#(?:[xX]([0-9a-fA-F]{1,8})|([0-9]{1,8}))").unwrap());
    for found in REFERENCE.captures_iter(text) {
        let code = match found.get(1) {
            Some(hexadecimal) => u32::from_str_radix(hexadecimal.as_str(), 16).ok(),
            None => found[2].parse().ok(),
        };
        if code.and_then(char::from_u32).is_some_and(is_reserved) {
            return Some(found.get_match().range());
        }
    }
    None
}

/// Parses `text`, which is `original` with its lifted parts masked.
/// A text that cannot be parsed safely gives no events.
pub fn parse<'a>(
    text: &'a str,
    original: &str,
    problems: &mut Vec<Problem>,
) -> Vec<(Event<'a>, Range<usize>)> {
    if let Some(range) = reserved_reference(original) {
        let message = "a control or private-use character, which a site's text cannot hold";
        problems.push((range, Refusal::new(Code::Markup, message)));
        return Vec::new();
    }
    let on_broken = |link: BrokenLink| {
        // `[a]` alone, and `m[i][j]`, are ordinary text.
        if link.link_type == LinkType::Reference
            && !text[..link.span.start].ends_with(char::is_alphanumeric)
            && link.reference.len() > 1
            && !link.reference.contains(LIFTED)
        {
            let message = format!("broken link: `[{}]` is never defined", link.reference);
            problems.push((link.span, Refusal::new(Code::BrokenLink, message)));
        }
        None
    };
    let mut events = Vec::with_capacity(text.len() / BYTES_PER_EVENT);
    events.extend(Parser::new_with_broken_link_callback(text, OPTIONS, Some(on_broken)).into_offset_iter());
    let mut depth = 0;
    for (event, range) in &events {
        depth += depth_change(event);
        if depth > MAX_DEPTH as isize {
            let message = format!("this Markdown nests too deeply; the limit is {MAX_DEPTH} levels");
            problems.push((range.start..range.start + 1, Refusal::new(Code::Markup, message)));
            return Vec::new();
        }
    }
    events
}
