//! Text inside a style sheet.

/// A running head is cut after so many characters, so that it keeps to one line.
const MAX_LETTERS: usize = 60;

/// Writes a title as a string of CSS that is safe inside `<style>`.
pub fn running_head(text: &str) -> String {
    let mut out = String::from('"');
    for sign in text.chars().take(MAX_LETTERS) {
        if sign.is_alphanumeric() || sign == ' ' {
            out.push(sign);
        } else {
            out += &format!("\\{:x} ", u32::from(sign));
        }
    }
    out + if text.chars().count() > MAX_LETTERS { "…\"" } else { "\"" }
}
