//! The lines of a display that take a number, a tag or a label.

use super::rewrite;
use super::tokens::{Stream, Token, bad, split, trimmed};
use crate::diagnostic::Refusal;

/// Unless they have a star, these environments number each of their rows.
const BY_ROW: [&str; 5] = ["align", "alignat", "flalign", "eqnarray", "gather"];
const AS_ONE: [&str; 2] = ["equation", "multline"];

#[derive(Default)]
pub struct Line {
    pub tokens: Vec<Token>,
    /// It takes the page's next number, unless it has a tag.
    pub is_numbered: bool,
    /// What stands for its number, with its brackets.
    pub tag: Option<Vec<Token>>,
    pub label: Option<String>,
}

/// LaTeX allows spaces in a label, and HTML none in an id.
pub fn id(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join("-")
}

impl Line {
    fn read(tokens: &[Token], is_numbered: bool) -> Result<Line, Refusal> {
        let (mut stream, mut line) = (Stream::new(tokens), Line { is_numbered, ..Line::default() });
        while let Some(token) = stream.take() {
            match token.as_str() {
                "\\notag" | "\\nonumber" => line.is_numbered = false,
                "\\label" if line.label.is_some() => return Err(bad("one equation has two labels")),
                "\\label" => line.label = Some(id(&stream.word(&token)?)),
                "\\tag" if stream.eat("*") => line.tag = Some(stream.argument(&token)?),
                "\\tag" => {
                    line.tag = Some([vec!["(".into()], stream.argument(&token)?, vec![")".into()]].concat())
                }
                _ => line.tokens.push(token),
            }
        }
        line.is_numbered |= line.tag.is_some() || line.label.is_some();
        Ok(line)
    }
}

/// The name and the body of the environment that is the whole of a formula.
fn outer(tokens: &[Token]) -> Result<Option<(String, Vec<Token>)>, Refusal> {
    let mut stream = Stream::new(trimmed(tokens));
    if !stream.eat("\\begin") {
        return Ok(None);
    }
    let name = stream.word("\\begin")?;
    let body = stream.environment(&name)?;
    Ok(stream.rest().is_empty().then_some((name, body)))
}

pub fn lines(tokens: &[Token]) -> Result<Vec<Line>, Refusal> {
    let (name, body) = outer(tokens)?.unwrap_or_else(|| (String::new(), tokens.to_vec()));
    if name == "subequations" {
        return lines(&body);
    }
    let (bare, is_numbered) = (name.trim_end_matches('*'), !name.ends_with('*'));
    let count = |command: &str| body.iter().filter(|token| *token == command).count();
    let has_several_names =
        ["", "aligned", "gathered", "split"].contains(&bare) && count("\\tag").max(count("\\label")) > 1;
    if !BY_ROW.contains(&bare) && !has_several_names {
        return Ok(vec![Line::read(tokens, is_numbered && AS_ONE.contains(&bare))?]);
    }
    let mut stream = Stream::new(&body);
    if bare == "alignat" {
        stream.argument(bare)?;
    }
    let mut lines = Vec::new();
    for row in rewrite::rows(&stream.rest()) {
        let row = if bare == "eqnarray" { rewrite::without_relation_column(row) } else { row.to_vec() };
        lines.push(Line::read(&row, is_numbered && !has_several_names)?);
    }
    Ok(lines)
}

/// The lines as the converter's LaTeX. Each numbered one has its index for a tag.
pub fn latex(lines: &[Line]) -> Result<String, Refusal> {
    if !lines.iter().any(|line| line.is_numbered) {
        return rewrite::stacked(
            &Vec::from_iter(lines.iter().map(|line| line.tokens.clone())).join(&"\\\\".to_owned()),
        );
    }
    let is_whole = |line: &Line| rewrite::rows(&line.tokens).len() > 1;
    let width = |line: &Line| if is_whole(line) { 1 } else { split(&line.tokens, "&").len() };
    let (columns, mut rows) = (lines.iter().map(width).max().unwrap_or(1), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let mut cells = if is_whole(line) {
            vec![rewrite::stacked(&line.tokens)?]
        } else {
            split(&line.tokens, "&").into_iter().map(rewrite::cell).collect::<Result<_, _>>()?
        };
        cells.resize(columns, String::new());
        rows.push(
            cells.join("&") + &if line.is_numbered { format!("\\tag{{{index}}}") } else { "\\notag".into() },
        );
    }
    let name = if columns > 1 { "align" } else { "gather" };
    Ok(format!("\\begin{{{name}}}{}\\end{{{name}}}", rows.join("\\\\ ")))
}
