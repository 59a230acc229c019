//! A file's bytes as text.

use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::diagnostic::{Code, Fault, Place, Source};
use crate::text::reserved;

/// Decodes UTF-8 into one form: no byte-order mark, `\n` for every line ending, accents composed.
pub fn normalise(name: &str, bytes: Vec<u8>) -> Result<String, Fault> {
    let text = simdutf8::compat::from_utf8(&bytes).map_err(|error| {
        let at = error.valid_up_to();
        let source = Source::new(name, String::from_utf8_lossy(&bytes).replace('\0', ""));
        Fault::at(Code::File, Place::new(&source, at..at + 1), "this file is not UTF-8")
            .hint("save it again with the encoding UTF-8")
    })?;
    let mut text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
    drop(bytes);
    if crate::text::bytes::contains(&text, "\r") {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Every combining accent starts with a byte from 0xCC up.
    if crate::text::bytes::find(&text, |byte| byte >= 0xcc).is_some() && !is_nfc(&text) {
        text = text.nfc().collect();
    }
    Ok(text)
}

/// Decodes one of a site's files, which may not hold the characters that a build reserves.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Fault> {
    let source = Source::new(name, normalise(name, bytes)?);
    match reserved::find(&source.text) {
        Some(at) => Err(Fault::at(
            Code::File,
            Place::new(&source, at..at + 1),
            "a control or private-use character, which a site's text cannot hold",
        )
        .hint("remove it; if the file is UTF-16, save it again as UTF-8")),
        None => Ok(source),
    }
}
