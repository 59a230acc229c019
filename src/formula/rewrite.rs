//! Turns LaTeX as people write it into the LaTeX that the converter reads.

use super::converter::convert;
use super::tokens::{Stream, Token, bad, is_named_command, spell, split, trimmed};
use crate::diagnostic::Refusal;
use crate::text::reserved::{CARRIER, has_placeholder};

const TEXTS: [&str; 8] =
    ["\\text", "\\textrm", "\\textbf", "\\textit", "\\textsf", "\\texttt", "\\textsc", "\\emph"];
const TEXT_ONLY: [&str; 5] = ["\\emph", "\\underline", "\\sout", "\\dag", "\\ddag"];
const SIZES: [&str; 11] = [
    "\\sixptsize",
    "\\tiny",
    "\\scriptsize",
    "\\footnotesize",
    "\\small",
    "\\normalsize",
    "\\large",
    "\\Large",
    "\\LARGE",
    "\\huge",
    "\\Huge",
];
const SIZE_CLASSES: [&str; 11] =
    ["tiny", "tiny", "small", "small", "small", "normal", "large", "large", "huge", "huge", "huge"];
/// These commands act on all that follows, and the converter does not stop them at the end of a cell.
const SWITCHES: [&str; 19] = [
    "\\color",
    "\\displaystyle",
    "\\textstyle",
    "\\scriptstyle",
    "\\scriptscriptstyle",
    "\\bf",
    "\\rm",
    "\\it",
    "\\cal",
    "\\sf",
    "\\tt",
    "\\frak",
    "\\Bbb",
    "\\over",
    "\\atop",
    "\\choose",
    "\\brace",
    "\\brack",
    "\\cramped",
];
/// As in amsmath, `\dots` rises to the middle of the line before an operation or a relation.
const BEFORE_CENTRED_DOTS: &str = r"+ - = < > * \pm \mp \cdot \times \cup \cap \oplus \otimes \circ \wedge \vee \land \lor \le \leq \ge \geq \subset \subseteq \supset \supseteq \to \rightarrow \equiv \sim \approx \int";
const MATRICES: [(&str, &str, &str); 6] = [
    ("matrix", ".", "."),
    ("pmatrix", "(", ")"),
    ("bmatrix", "[", "]"),
    ("Bmatrix", "\\{", "\\}"),
    ("vmatrix", "|", "|"),
    ("Vmatrix", "\\|", "\\|"),
];

fn with_class(class: &str, latex: &str) -> String {
    // The empty group keeps the converter from dropping the row that takes the class.
    format!("{{\\text{{{CARRIER}{class}}}{{{latex}{{}}}}}}")
}

fn is_length(tokens: &[Token]) -> bool {
    let text = tokens.concat();
    let unit = text.trim().trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
    ["pt", "em", "ex", "mm", "cm", "in", "mu", "px", "\\jot", "\\baselineskip"].contains(&unit)
}

/// The rows of a body, without the space asked for between them or an empty last one.
pub fn rows(body: &[Token]) -> Vec<&[Token]> {
    let mut rows = split(body, "\\\\");
    for row in rows.iter_mut().skip(1) {
        *row = row.strip_prefix(&["*".to_owned()]).unwrap_or(row);
        let bare = trimmed(row);
        let end = bare.iter().position(|token| token == "]");
        if let Some(end) = end.filter(|&end| bare[0] == "[" && is_length(&bare[1..end])) {
            *row = &bare[end + 1..];
        }
    }
    if rows.len() > 1 {
        rows.pop_if(|last| trimmed(last).is_empty());
    }
    rows
}

/// An `eqnarray` has a column for the relation, where `align` has none.
pub fn without_relation_column(row: &[Token]) -> Vec<Token> {
    match split(row, "&")[..] {
        [left, relation, right] => [left, &["&".into()], relation, right].concat(),
        _ => row.to_vec(),
    }
}

fn table<R: AsRef<[Token]>>(name: &str, columns: &str, rows: &[R]) -> Result<String, Refusal> {
    let (mut lines, width) = (Vec::new(), width(rows));
    for row in rows {
        let cells: Result<Vec<String>, Refusal> = split(row.as_ref(), "&").into_iter().map(cell).collect();
        let mut cells = cells?;
        // A rule under the last row is drawn cell by cell.
        if cells == ["\\hline "] {
            cells.resize(width, String::new());
        }
        lines.push(cells.join("&"));
    }
    // The space keeps a row that starts with a bracket from being the break's argument.
    Ok(format!("\\begin{{{name}}}{columns}{}\\end{{{name}}}", lines.join("\\\\ ")))
}

/// Rewrites a group, which becomes a table if it has rows or columns.
pub fn stacked(tokens: &[Token]) -> Result<String, Refusal> {
    let rows = rows(tokens);
    match (rows.as_slice(), split(tokens, "&").len()) {
        ([row], 1) => formula(row),
        (_, 1) => table("gathered", "", &rows),
        _ => table("aligned", "", &rows),
    }
}

fn column_count(stream: &mut Stream, command: &str) -> Result<usize, Refusal> {
    let count = stream.word(command)?.parse().ok().filter(|count| (1..100).contains(count));
    count.ok_or_else(|| bad(format!("`{command}` needs its number of columns")))
}

/// Rewrites a cell. The converter has no cells that span columns, nor rules under a part of a row.
pub fn cell(tokens: &[Token]) -> Result<String, Refusal> {
    let (mut stream, mut latex) = (Stream::new(tokens), String::new());
    loop {
        if stream.eat("\\cline") {
            stream.argument("\\cline")?;
            latex = "\\hline ".into();
        } else if stream.eat("\\hline") {
            latex = "\\hline ".into();
        } else if !stream.eat(" ") {
            break;
        }
    }
    if stream.eat("\\hdotsfor") {
        stream.optional()?;
        let dots = vec!["\\ldots "; column_count(&mut stream, "\\hdotsfor")?];
        return Ok(latex + &dots.join("&"));
    }
    let mut span = 1;
    if stream.eat("\\multicolumn") {
        span = column_count(&mut stream, "\\multicolumn")?;
        stream.argument("\\multicolumn")?;
    }
    let rest = stream.rest();
    let (content, has_switch) =
        (formula(&rest)?, SWITCHES.iter().any(|switch| split(&rest, switch).len() > 1));
    // The converter panics if something left open in a cell takes in the next one.
    if content.contains(['\\', '^', '_']) {
        convert(&content, false)?;
    }
    // It also panics if a prime or a script finds the edge of the cell for its base.
    if content.trim_start().starts_with(['\'', '^', '_', '′']) {
        latex += "{}";
    }
    latex += &if has_switch { format!("{{{content}}}") } else { content };
    // With nothing after it, an operator would lose its spaces.
    if latex.trim_end().ends_with(['+', '-']) {
        latex += "{}";
    }
    Ok(latex + &"&".repeat(span - 1))
}

/// The columns of an `array`, as letters and bars alone.
fn columns(specification: &[Token]) -> Result<String, Refusal> {
    let (mut stream, mut columns) = (Stream::new(specification), String::new());
    while let Some(token) = stream.take() {
        match token.as_str() {
            "@" | "!" | ">" | "<" => _ = stream.argument(&token)?,
            "p" | "m" | "b" => {
                stream.argument(&token)?;
                columns.push('l');
            }
            "*" => {
                let times =
                    stream.word("*")?.parse::<u8>().map_err(|_| bad("`*` needs a number of columns"))?;
                columns += &stream.word("*")?.repeat(times.into());
            }
            _ => columns += token.trim(),
        }
    }
    Ok(columns)
}

/// The cells of a `tabular` are prose, after any rules and spans.
fn as_text_cells(row: &[Token]) -> Vec<Token> {
    let mut cells = Vec::new();
    for cell in split(row, "&") {
        let (mut head, mut words) = (Vec::new(), trimmed(cell));
        while let Some((command, rest)) = words.split_first() {
            let groups = match command.as_str() {
                "\\hline" => 0,
                "\\cline" => 1,
                "\\multicolumn" => 2,
                _ => break,
            };
            let length =
                rest.split_inclusive(|token| token == "}").take(groups).map(<[Token]>::len).sum::<usize>();
            head.extend_from_slice(&words[..=length]);
            words = trimmed(&rest[length..]);
        }
        if !words.is_empty() {
            head.extend([&["\\text".into(), "{".into()], words, &["}".into()]].concat());
        }
        cells.push(head);
    }
    cells.join(&"&".to_owned())
}

fn width<R: AsRef<[Token]>>(rows: &[R]) -> usize {
    rows.iter().map(|row| split(row.as_ref(), "&").len()).max().unwrap_or(1)
}

fn environment(name: &str, body: &[Token]) -> Result<String, Refusal> {
    let (bare, mut stream) = (name.trim_end_matches('*'), Stream::new(body));
    let takes_option = name.ends_with("matrix*") || ["array", "aligned", "gathered"].contains(&name);
    let is_placed = ["table", "tabular"].contains(&bare);
    let is_option = body.first().is_some_and(|open| open == "[")
        && (is_placed || (takes_option && body.get(2).is_some_and(|close| close == "]")));
    let option = if is_option { stream.optional()?.map(|option| option.concat()) } else { None };
    let has_argument = ["array", "darray", "subarray", "tabular", "alignat", "alignedat"].contains(&bare);
    let argument = if has_argument { stream.argument(name)? } else { Vec::new() };
    let body = stream.rest();
    let rows = rows(&body);
    let has_rules = body.iter().any(|token| token == "\\hline" || token == "\\hdashline");
    match bare {
        "array" | "darray" | "subarray" => table(bare, &format!("{{{}}}", columns(&argument)?), &rows),
        "align" | "split" | "flalign" | "alignat" | "alignedat" => table("aligned", "", &rows),
        "eqnarray" => table("aligned", "", &Vec::from_iter(rows.into_iter().map(without_relation_column))),
        "gather" | "multline" | "multlined" => table("gathered", "", &rows),
        "equation" | "displaymath" | "math" | "subequations" => stacked(&body),
        "tabular" => table(
            "array",
            &format!("{{{}}}", columns(&argument)?),
            &Vec::from_iter(rows.into_iter().map(as_text_cells)),
        ),
        "center" | "table" if body.concat().contains("\\begin{tabular}") => stacked(&body),
        "smallmatrix" => Ok(with_class("small", &table("matrix", "", &rows)?)),
        _ => {
            match MATRICES.iter().find(|matrix| matrix.0 == bare).filter(|_| option.is_some() || has_rules) {
                Some((_, left, right)) => {
                    let columns = option.as_deref().unwrap_or("c").repeat(width(&rows));
                    Ok(format!(
                        "\\left{left}{}\\right{right}",
                        table("array", &format!("{{{columns}}}"), &rows)?
                    ))
                }
                None => table(bare, "", &rows),
            }
        }
    }
}

/// Whether a token is a symbol such as `\cdot`, which MathJax lets into a text. Accents and letters have short names.
fn is_mathematical(token: &str) -> bool {
    is_named_command(token)
        && token.len() > "\\ss".len()
        && !token.starts_with("\\text")
        && !SIZES.contains(&token)
        && !TEXT_ONLY.contains(&token)
}

/// A text may hold formulas and printed numbers, which the converter must meet outside it.
fn text(command: &str, tokens: &[Token]) -> Result<String, Refusal> {
    let is_special = |token: &Token| {
        is_mathematical(token)
            || ["$", "\\(", "\\withclass", "\\color"].contains(&token.as_str())
            || has_placeholder(token)
            || token.starts_with(CARRIER)
    };
    if !tokens.iter().any(is_special) {
        return Ok(format!("{command}{{{}}}", spell(tokens)));
    }
    let (mut stream, mut words, mut latex) = (Stream::new(tokens), Vec::new(), String::new());
    while let Some(token) = stream.take() {
        let inner = match token.as_str() {
            "$" => formula(&stream.until("$")?)?,
            "\\(" => formula(&stream.until("\\)")?)?,
            "{" => text(command, &stream.until("}")?)?,
            "\\withclass" => with_class(&class(&mut stream)?, &text(command, &stream.argument(&token)?)?),
            "\\color" => colour(&mut stream)? + &text(command, &stream.rest())?,
            _ if TEXTS.contains(&token.as_str()) => text(&token, &stream.argument(&token)?)?,
            _ if has_placeholder(&token) || is_mathematical(&token) => formula(&[token])?,
            _ => {
                words.push(token.replace(CARRIER, ""));
                continue;
            }
        };
        if !words.is_empty() {
            latex += &text(command, &std::mem::take(&mut words))?;
        }
        latex += &format!("{{{inner}}}");
    }
    Ok(format!("{{{latex}{}}}", if words.is_empty() { String::new() } else { text(command, &words)? }))
}

/// The converter does not escape an operator's name, so one that would be markup is set as a text, which it does escape.
fn operator_name(command: &str, name: &[Token]) -> Result<String, Refusal> {
    let latex = format!("{command}{{{}}}", stacked(name)?);
    if name.iter().all(|token| token.chars().all(char::is_alphabetic)) {
        return Ok(latex);
    }
    let tags_of_a_plain_name = "<math><mo></mo></math>".matches(['<', '>']).count();
    if convert(&latex, false)?.matches(['<', '>', '&']).count() == tags_of_a_plain_name {
        return Ok(latex);
    }
    Ok(format!("\\mathop{{{}}}", text("\\text", name)?))
}

fn class(stream: &mut Stream) -> Result<String, Refusal> {
    let class = stream.word("\\withclass")?;
    let is_name = !class.is_empty() && class.chars().all(|c| c.is_ascii_lowercase());
    if is_name { Ok(class) } else { Err(bad("a class is named in small letters")) }
}

fn colour(stream: &mut Stream) -> Result<String, Refusal> {
    let (model, colour) =
        (stream.optional()?.unwrap_or_default().concat(), stream.word("\\color")?.replace(CARRIER, ""));
    Ok(match colour.strip_prefix('#') {
        Some(short) if short.len() == 3 => {
            format!("\\color[HTML]{{{}}}", String::from_iter(short.chars().flat_map(|c| [c, c])))
        }
        Some(digits) => format!("\\color[HTML]{{{digits}}}"),
        None if model.is_empty() => format!("\\color{{{colour}}}"),
        None => format!("\\color[{model}]{{{colour}}}"),
    })
}

pub fn formula(tokens: &[Token]) -> Result<String, Refusal> {
    let (mut stream, mut latex) = (Stream::new(tokens), String::new());
    while let Some(token) = stream.take() {
        match token.as_str() {
            "{" => latex += &format!("{{{}}}", stacked(&stream.until("}")?)?),
            "\\begin" => {
                let name = stream.word(&token)?;
                latex += &environment(&name, &stream.environment(&name)?)?;
            }
            "\\withclass" => latex += &with_class(&class(&mut stream)?, &stacked(&stream.argument(&token)?)?),
            "&" | "\\\\" => {
                return Err(bad(format!("`{token}` cannot stand between `\\left` and `\\right`")));
            }
            "\\color" => latex += &colour(&mut stream)?,
            // The converter sets it as a letter. These are amsmath's spaces.
            "\\colon" => latex += "\\mkern2mu\\colon\\mkern6mu ",
            "\\dots" => {
                stream.eat(" ");
                let is_centred = BEFORE_CENTRED_DOTS.split(' ').any(|sign| stream.sees(sign));
                latex += if is_centred { "\\cdots " } else { "\\dots " };
            }
            "\\hspace" | "\\mskip" | "\\hskip" | "\\kern" | "\\mkern" => {
                stream.eat("*");
                latex += &token;
                if token != "\\hspace" && stream.sees("{") {
                    latex += &format!(" {} ", stream.word(&token)?);
                }
            }
            // The converter refuses `\limits` after an operator that has limits already.
            "\\limits" if latex.contains("\\operatorname") && latex.ends_with('}') => {}
            "\\operatorname" | "\\operatornamewithlimits" => {
                let command = if stream.eat("*") { "\\operatorname*" } else { &token };
                latex += &operator_name(command, &stream.argument(command)?)?;
            }
            _ if TEXTS.contains(&token.as_str()) => latex += &text(&token, &stream.argument(&token)?)?,
            _ if let Some(size) = SIZES.iter().position(|size| *size == token) => {
                let rest: Vec<Token> =
                    stream.rest().into_iter().filter(|token| !SIZES.contains(&token.as_str())).collect();
                latex += &with_class(SIZE_CLASSES[size], &formula(&rest)?);
            }
            _ if has_placeholder(&token) || token.starts_with(CARRIER) => {
                latex += &format!("{{\\text{{{token}}}}}")
            }
            _ if is_named_command(&token) && !stream.sees("*") => latex += &format!("{token} "),
            _ => latex += &token,
        }
    }
    Ok(latex)
}
