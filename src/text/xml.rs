//! What XML asks of a text beyond escaping.

fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces with a space each character that XML 1.0 cannot hold, even as a reference.
pub fn legal(document: String) -> String {
    if document.contains(is_forbidden) { document.replace(is_forbidden, " ") } else { document }
}
