//! The elements and attributes of old HTML, which browsers still read and an EPUB may not have.

use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute as attribute;
use regex::bytes::Regex;

use super::serialize::{Attributes, Change, value_of};

/// Each old element, the one that takes its place, and the style that it had.
const ELEMENTS: [(&str, &str, &str); 7] = [
    ("center", "div", "text-align:center;"),
    ("font", "span", ""),
    ("big", "span", "font-size:larger;"),
    ("tt", "code", ""),
    ("strike", "s", ""),
    ("acronym", "abbr", ""),
    ("nobr", "span", "white-space:nowrap;"),
];
/// The elements of HTML that authors give the attributes below. SVG and MathML have some of those names too.
const STYLED: &str = "p div h1 h2 h3 h4 h5 h6 img table caption thead tbody tfoot tr td th col colgroup hr br ul ol li font center span pre";
const DROPPED: [&str; 11] = [
    "border",
    "cellpadding",
    "cellspacing",
    "hspace",
    "vspace",
    "noshade",
    "nowrap",
    "compact",
    "summary",
    "size",
    "markdown",
];

/// The CSS that says what an old attribute did. It is `None` if the attribute is not old.
fn as_style(element: &str, name: &str, value: &str) -> Option<String> {
    let value = value.trim().replace([';', '{', '}'], "");
    let is_pixels = value.bytes().all(|byte| byte.is_ascii_digit());
    let lower = value.to_lowercase();
    Some(match (name, element) {
        ("width" | "height", "img") if is_pixels && !value.is_empty() => return None,
        _ if value.is_empty() && ["width", "height", "align"].contains(&name) => String::new(),
        ("width" | "height", _) => format!("{name}:{value}{};", if is_pixels { "px" } else { "" }),
        ("align", "img" | "table") if ["left", "right"].contains(&lower.as_str()) => {
            format!("float:{lower};")
        }
        ("align", "table" | "hr") => "margin-left:auto;margin-right:auto;".into(),
        ("align", "img") => "vertical-align:middle;".into(),
        ("align", _) => format!("text-align:{lower};"),
        ("valign", _) => format!("vertical-align:{lower};"),
        ("bgcolor", _) => format!("background-color:{value};"),
        ("color", _) => format!("color:{value};"),
        ("face", _) => format!("font-family:{value};"),
        ("clear", _) => "clear:both;".into(),
        _ if DROPPED.contains(&name) => String::new(),
        _ => return None,
    })
}

/// Turns old attributes into CSS. For an old element, it gives what takes its place.
pub fn modernise(element: &str, attributes: &mut Attributes) -> Option<Change> {
    let replaced = ELEMENTS.iter().find(|old| old.0 == element);
    let mut css = replaced.map_or("", |old| old.2).to_owned();
    if STYLED.split(' ').any(|name| name == element) {
        attributes
            .retain(|(name, value)| as_style(element, name, value).inspect(|style| css += style).is_none());
    }
    match value_of(attributes, "style") {
        Some(style) => style.insert_str(0, &css),
        None if css.is_empty() => {}
        None => attributes.push(("style".into(), css)),
    }
    if element == "a" && value_of(attributes, "id").is_none() {
        attributes.iter_mut().filter(|(name, _)| name == "name").for_each(|(name, _)| *name = "id".into());
    }
    let kept =
        attributes.iter().filter(|(name, _)| ["id", "class", "style", "title"].contains(&name.as_str()));
    let kept = String::from_iter(kept.map(|(name, value)| format!(r#" {name}="{}""#, attribute(value))));
    replaced.map(|(_, new, _)| Change::Rename(format!("<{new}{kept}>"), format!("</{new}>")))
}

/// An SVG file whose DOCTYPE names no other file. The entities that it defines itself are kept.
pub fn without_external_doctype(svg: &[u8]) -> Vec<u8> {
    static DOCTYPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"<!DOCTYPE\s+svg\s+(?:PUBLIC|SYSTEM)(?:\s*(?:"[^"]*"|'[^']*'))+\s*(?:>|(\[))"#).unwrap()
    });
    let kept =
        |found: &regex::bytes::Captures| if found.get(1).is_some() { &b"<!DOCTYPE svg ["[..] } else { b"" };
    DOCTYPE.replace(svg, kept).into_owned()
}
