//! Blocks of code, highlighted at build time.

use html_escape::encode_text_to_string;
use synoptic::TokOpt;

/// Longer code is shown plain, and so is code with a longer line, on which the highlighter is slow.
const MAX_BYTES: usize = 200_000;
const MAX_LINE_BYTES: usize = 1000;

/// The highlighter knows a language by its files' extension.
fn extension(language: &str) -> &str {
    match language {
        "rust" => "rs",
        "python" | "python3" | "sage" => "py",
        "javascript" => "js",
        "typescript" => "ts",
        "haskell" => "hs",
        "matlab" | "octave" => "m",
        "latex" => "tex",
        "perl" => "pm",
        "c#" | "csharp" => "cs",
        "kotlin" => "kt",
        "shell" | "zsh" => "sh",
        other => other,
    }
}

fn class_of(token: &TokOpt) -> Option<&'static str> {
    let TokOpt::Some(_, kind) = token else { return None };
    match kind.as_str() {
        "comment" => Some("h-comment"),
        "keyword" | "tag" | "heading" => Some("h-keyword"),
        "string" | "character" => Some("h-string"),
        "digit" | "boolean" => Some("h-constant"),
        "function" | "macro" | "struct" | "key" => Some("h-entity"),
        _ => None,
    }
}

fn highlighted(code: &str, language: &str) -> Option<String> {
    if code.len() > MAX_BYTES || code.lines().any(|line| line.len() > MAX_LINE_BYTES) {
        return None;
    }
    let mut highlighter = synoptic::from_extension(extension(&language.to_lowercase()), 1)?;
    let lines: Vec<String> = code.split('\n').map(String::from).collect();
    highlighter.run(&lines);
    let mut html = String::new();
    for (number, line) in lines.iter().enumerate() {
        if number > 0 {
            html.push('\n');
        }
        // A token has a space for each tab, so only its length is used.
        let mut characters = line.chars();
        for token in highlighter.line(number, line) {
            let text: String = characters.by_ref().take(token.text().chars().count()).collect();
            match class_of(&token) {
                Some(class) => {
                    html += &format!("<span class=\"{class}\">{}</span>", html_escape::encode_text(&text))
                }
                None => _ = encode_text_to_string(&text, &mut html),
            }
        }
    }
    Some(html)
}

pub fn block(code: &str, language: &str) -> String {
    let html = highlighted(code, language).unwrap_or_else(|| html_escape::encode_text(code).into_owned());
    // What a chunk prints is set apart from code.
    let class = if ["output", "output-remark"].contains(&language) {
        format!(r#" class="{language}""#)
    } else {
        String::new()
    };
    format!("<pre{class} tabindex=\"0\"><code>{html}</code></pre>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlighting_colours_the_code_and_never_changes_it() {
        assert!(block("def f(): # nada", "Python").contains("<span class=\"h-comment\"># nada</span>"));
        let pieces = [
            "\"", "'", "\\", "/*", "*/", "//", "#", "{", "}", "${", "`", "f\"", "\t", "\n", " ", "ñ", "𝛑",
            "中", "<b>", "&", "if", "f(", "1.5", "$", "%",
        ];
        let tags = regex::Regex::new("<[^>]*>").unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for language in ["rust", "python", "js", "r", "latex", "sh", "unknown"] {
            for _ in 0..100 {
                let code: String = (0..20).map(|_| random.choice(pieces).unwrap()).collect();
                let html = highlighted(&code, language).unwrap();
                assert_eq!(html_escape::decode_html_entities(&tags.replace_all(&html, "")), code);
            }
        }
    }
}
