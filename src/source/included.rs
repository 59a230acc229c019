//! The files that a page's code blocks show: ```` ```{.python include="criba.py"} ````.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::walk::Found;
use crate::diagnostic::Source;
use crate::text::bytes;

pub struct Included {
    /// The path as the page writes it.
    pub path: String,
    /// Its text, or why it has none.
    pub text: Result<String, String>,
}

/// A file is looked for beside its page, then in `content`, then in the site's folder.
fn read(root: &Path, page: &Source, path: &str) -> Result<String, String> {
    let beside = root.join(&page.name).with_file_name("");
    let relative = path.replace('\\', "/");
    let found = [beside, root.join("content"), root.into()].into_iter().find_map(|folder| {
        dunce::canonicalize(folder.join(relative.trim_start_matches('/'))).ok().filter(|file| file.is_file())
    });
    match found {
        Some(file) if file.starts_with(root) => {
            Ok(Found::at(root, &file).text().map_err(|fault| fault.message)?.text.clone())
        }
        _ => Err("the site has no such file".into()),
    }
}

pub fn named_in(root: &Path, page: &Source) -> Vec<Included> {
    static FENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:```|~~~).*[{\s]include=(?:"([^"\n]+)"|'([^'\n]+)'|([^\s{}"']+))"#).unwrap()
    });
    let mut files = Vec::<Included>::new();
    if !bytes::contains(&page.text, "include=") {
        return files;
    }
    for found in FENCE.captures_iter(&page.text) {
        let (_, [path]) = found.extract();
        if files.iter().all(|known| known.path != path) {
            files.push(Included { path: path.into(), text: read(root, page, path) });
        }
    }
    files
}
