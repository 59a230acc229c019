//! Addresses: a file's path inside the output, with `/` and unescaped.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

pub const INDEX: &str = "index.html";
pub const NOT_FOUND: &str = "404.html";
pub const SEARCH: &str = "buscar.html";
pub const FEED: &str = "feed.xml";
pub const THUMBNAILS: &str = "miniaturas/";
pub const DOWNLOADS: &str = "descargas/";
pub const EPUB: &str = "descargas/libro.epub";
pub const BOOK_PDF: &str = "descargas/libro.pdf";

const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'\\')
    .add(b'[')
    .add(b']')
    .add(b'{')
    .add(b'}')
    .add(b'|')
    .add(b'^');
const UNSAFE_IN_PATH: &AsciiSet = &UNSAFE.add(b'%').add(b'#').add(b'?').add(b'&').add(b':');

/// The page that a Markdown file becomes; `None` for any other file.
pub fn of_page(path: &str) -> Option<String> {
    let (stem, extension) = path.rsplit_once('.')?;
    let (folder, name) = stem.split_at(stem.rfind('/').map_or(0, |slash| slash + 1));
    let name = if name.eq_ignore_ascii_case("index") { "index" } else { name };
    ["md", "markdown"].contains(&extension.to_lowercase().as_str()).then(|| format!("{folder}{name}.html"))
}

/// Whether a file is Quarto's or R Markdown's.
pub fn is_quarto(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, extension)| ["qmd", "rmd"].contains(&extension.to_lowercase().as_str()))
}

/// A path or a link's target with `.md` in place of `.qmd` or `.Rmd`.
pub fn quarto_as_markdown(target: &str) -> String {
    let ends = target.match_indices(['#', '?']).map(|(at, _)| at).chain([target.len()]);
    match ends.into_iter().find(|end| is_quarto(&target[..*end])).filter(|_| !is_external(target)) {
        Some(end) => format!("{}md{}", &target[..end - "qmd".len()], &target[end..]),
        None => target.into(),
    }
}

pub fn of_figure_folder(page: &str) -> String {
    format!("{DOWNLOADS}{}", stem(page))
}

pub fn of_single_file(page: &str) -> String {
    format!("{DOWNLOADS}{page}")
}

pub fn of_pdf(page: &str, has_solutions: bool) -> String {
    format!("{DOWNLOADS}{}{}.pdf", stem(page), if has_solutions { "" } else { "-sin-soluciones" })
}

pub fn of_thumbnail(page: &str) -> String {
    format!("{THUMBNAILS}{}.svg", stem(page))
}

pub fn of_card(page: &str) -> String {
    format!("tarjetas/{}.png", stem(page))
}

/// Whether a file's text is held to the rule for numbers.
pub fn is_markup(address: &str) -> bool {
    address.rsplit_once('.').is_some_and(|(_, extension)| {
        ["html", "htm", "xhtml", "svg"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

pub fn stem(address: &str) -> &str {
    address.strip_suffix(".html").unwrap_or(address)
}

/// The relative path from a page to the top of the site.
pub fn root_of(address: &str) -> String {
    "../".repeat(address.matches('/').count())
}

/// Tells the site's own pages from the single-file copies that readers download.
pub fn is_web_page(address: &str) -> bool {
    address.ends_with(".html") && !address.starts_with(DOWNLOADS)
}

pub fn url(address: &str) -> String {
    Cow::from(utf8_percent_encode(address, UNSAFE_IN_PATH)).into_owned()
}

/// A link as an author wrote it, with what a URL cannot hold escaped and what is escaped already left alone.
pub fn tidy_url(target: &str) -> String {
    Cow::from(utf8_percent_encode(target, UNSAFE)).into_owned()
}

/// Whether a target leaves the site: it has a scheme or a host.
pub fn is_external(target: &str) -> bool {
    let scheme = target.split_once(':').map(|parts| parts.0);
    target.starts_with("//")
        || scheme.is_some_and(|s| {
            !s.is_empty() && s.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        })
}

/// Undoes a URL's percent escapes.
pub fn decoded(url: &str) -> Cow<'_, str> {
    if url.contains('%') { percent_decode_str(url).decode_utf8_lossy() } else { url.into() }
}

/// The address that a link on a page leads to, and its fragment. `None` if it climbs out of the site.
pub fn resolve(page: &str, target: &str) -> Option<(String, String)> {
    let (path, fragment) = target.split_once('#').unwrap_or((target, ""));
    let (path, fragment) = (decoded(path.split('?').next().unwrap_or(path)), decoded(fragment).into_owned());
    if path.is_empty() {
        return Some((page.into(), fragment));
    }
    let mut parts: Vec<&str> = if path.starts_with('/') { Vec::new() } else { page.split('/').collect() };
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    if matches!(path.rsplit('/').next(), Some("" | "." | "..")) {
        parts.push("index.html");
    }
    Some((parts.join("/"), fragment))
}

/// Where a target's query or fragment starts. In `¿Qué es Nim?.md` and `C#.md` the sign is part
/// of the file's name.
fn path_length(target: &str) -> usize {
    let is_in_name = |at: usize| {
        let after = target[at + 1..].split('#').next().unwrap_or_default();
        let is_question = target[at..].starts_with('?')
            && target[..at].matches('¿').count() > target[..at].matches('?').count();
        of_page(&target[..at]).is_none() && !after.contains('=') && (is_question || of_page(after).is_some())
    };
    target.match_indices(['#', '?']).map(|(at, _)| at).find(|&at| !is_in_name(at)).unwrap_or(target.len())
}

/// Whether a target is a path on its author's computer, such as `C:/fotos/a.png` or `file:///…`.
pub fn is_on_a_disk(target: &str) -> bool {
    target.split_once(':').is_some_and(|(scheme, _)| {
        scheme.eq_ignore_ascii_case("file")
            || matches!(scheme.as_bytes(), [drive] if drive.is_ascii_alphabetic())
    })
}

/// A link to a `.md` file leads to its page, and one that starts with `/` is made relative.
pub fn link(target: &str, root: &str) -> String {
    if is_external(target) {
        return target.replace(' ', "%20");
    }
    let (path, rest) = target.split_at(path_length(target));
    let path = match of_page(path) {
        Some(page) => page,
        None if path.ends_with('/') => format!("{path}index.html"),
        None => path.to_owned(),
    };
    // A root that is a whole URL belongs to a page that is served from anywhere.
    let is_from_root = path.starts_with('/') || (root.contains("://") && !path.is_empty());
    format!(
        "{}{}{rest}",
        if is_from_root { root } else { "" },
        tidy_url(path.trim_start_matches('/')).replace('?', "%3F").replace('#', "%23")
    )
}

/// Lowercases a text, drops its punctuation and joins its words with hyphens. Accents and the ñ are kept.
pub fn slug(text: &str) -> String {
    let (mut slug, mut follows_space) = (String::with_capacity(text.len()), false);
    for c in text.to_lowercase().chars() {
        if c.is_alphanumeric() || c == '-' {
            if follows_space && !slug.is_empty() {
                slug.push('-');
            }
            slug.push(c);
            follows_space = false;
        }
        follows_space |= c.is_whitespace();
    }
    slug
}
