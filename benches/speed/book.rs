//! A real book of mathematics, copied so that both Trebejo and Hugo build it and typeset its formulas.

use std::fs;
use std::io::{Error, Result};
use std::path::Path;
use std::process::Command;

use crate::{TREBEJO, corpus};

const HUGO_SETTINGS: &str = r"
[markup.goldmark.extensions.passthrough]
enable = true
delimiters = { block = [['$$', '$$'], ['\[', '\]']], inline = [['$', '$'], ['\(', '\)']] }
";
const HUGO_FORMULA: &str = r#"{{- $options := dict "displayMode" (eq .Type "block") "strict" "ignore" -}}
{{- with try (transform.ToMath .Inner $options) }}{{ with .Err }}?{{ else }}{{ .Value }}{{ end }}{{ end -}}"#;
/// Taking a paragraph out may break a reference to it, so it is done up to so many times.
const MAX_ROUNDS: usize = 10;

pub struct Book {
    pub bytes: usize,
    /// The name and the size of the chapter that is nearest to 100 KB.
    pub chapter: (String, usize),
    pub paragraphs_left_out: usize,
}

/// Blanks the paragraph around a line, which is counted from 1. The fences of blocks stay.
fn leave_out(file: &Path, line: usize) -> Result<()> {
    let text = fs::read_to_string(file)?;
    let mut lines = Vec::from_iter(text.lines());
    let is_edge = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with(":::");
    let start = lines[..line].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
    let end = lines[start..].iter().position(is_edge).map_or(lines.len(), |length| start + length);
    lines[start..end].fill("");
    fs::write(file, lines.join("\n") + "\n")
}

/// Copies the chapters of a folder. A real book has slips, and the paragraphs that would stop our build are left out of both.
pub fn copy(from: &Path, root: &Path) -> Result<Book> {
    corpus::write_hugo_settings(root, HUGO_SETTINGS)?;
    fs::create_dir_all(root.join("layouts/_markup"))?;
    fs::write(root.join("layouts/_markup/render-passthrough.html"), HUGO_FORMULA)?;
    fs::write(root.join("content/site.toml"), "[numbers]\nlevel = 'lenient'\ndecimal = '.'\ngroup = ' '")?;
    let mut chapters = Vec::new();
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "md" || extension == "qmd") {
            let name = format!("capitulo-{}.md", path.file_stem().unwrap_or_default().display());
            // Only Quarto knows its shortcodes, Hugo refuses the key `lang`, and the pictures are not copied.
            let text = fs::read_to_string(&path)?;
            let kept =
                Vec::from_iter(text.lines().filter(|line| {
                    !line.contains("{{<") && !line.starts_with("lang:") && !line.contains("![")
                }));
            let text = kept.join("\n") + "\n";
            fs::write(root.join("content").join(&name), &text)?;
            chapters.push((name, text.len()));
        }
    }
    let bytes = chapters.iter().map(|chapter| chapter.1).sum();
    let chapter = chapters.into_iter().min_by_key(|chapter| chapter.1.abs_diff(100_000));
    let mut book = Book {
        bytes,
        chapter: chapter.ok_or(Error::other("the book has no chapter"))?,
        paragraphs_left_out: 0,
    };
    for _ in 0..MAX_ROUNDS {
        let built = Command::new(TREBEJO).args(["build", "--json", "--root"]).arg(root).output()?;
        if built.status.success() {
            return Ok(book);
        }
        let report: serde_json::Value = serde_json::from_slice(&built.stdout)?;
        for fault in report["faults"].as_array().into_iter().flatten() {
            if let (Some(file), Some(line)) = (fault["file"].as_str(), fault["line"].as_u64()) {
                leave_out(&root.join(file), line as usize)?;
                book.paragraphs_left_out += 1;
            }
        }
    }
    Err(Error::other("the book does not build"))
}

/// The same chapters as a Quarto site whose formulas are MathML, as ours and Hugo's are.
pub fn copy_for_quarto(root: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    fs::write(
        to.join("_quarto.yml"),
        "project: { type: website }\nformat: { html: { html-math-method: mathml } }\n",
    )?;
    for entry in fs::read_dir(root.join("content"))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "md") {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
