//! A finished page as a tree.

use rustc_hash::FxHashMap;
use scraper::Html;

use super::serialize::MAX_DEPTH;
use crate::text::html::{self, Token};

/// The elements whose end tags may be left out, so that counting tags does not give their depth.
const OPTIONAL_END_TAGS: [&str; 13] =
    ["p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option", "rt", "rp"];

/// Parses a page without the tags nested past `MAX_DEPTH`.
/// They would not be written again, and the parser's time grows with the square of the depth.
pub fn parse(page: &str) -> Html {
    let mut depths: FxHashMap<String, usize> = FxHashMap::default();
    let (mut kept, mut done) = (String::with_capacity(page.len()), 0);
    html::tokenize(page, &mut |token| {
        let (depth, range) = match token {
            Token::Open(tag) if !tag.is_empty && !OPTIONAL_END_TAGS.contains(&&*tag.name) => {
                let depth = depths.entry(tag.name.to_string()).or_default();
                *depth += 1;
                (*depth, tag.range.clone())
            }
            Token::Close(name, range) if let Some(depth @ 1..) = depths.get_mut(name) => {
                *depth -= 1;
                (*depth + 1, range)
            }
            _ => return,
        };
        if depth > MAX_DEPTH {
            kept += &page[done..range.start];
            done = range.end;
        }
    });
    Html::parse_document(&(kept + &page[done..]))
}
