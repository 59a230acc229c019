//! Formulas in a figure's labels, set on one line: SVG text has no MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use resvg::usvg::roxmltree::{Document, Node};

use crate::diagnostic::{Code, Refusal};
use crate::facts::phrase::{LOWERED, Notation, Part, Phrase, RAISED, VARIABLE, phrase};
use crate::text::reserved::CARRIER;

const MAX_BYTES: usize = 200;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let macros = ["sen", "tg", "arcsen", "arctg", "mcd"]
        .map(|name| (name.into(), format!(r"\operatorname{{{name}}}")));
    LatexToMathML::new(MathCoreConfig { macros: macros.into(), ..MathCoreConfig::default() })
        .expect("its macros are valid")
});

/// `carried` are the parts of the label that the formula holds by their index.
fn flatten(node: Node, carried: &[Part]) -> Phrase {
    let parts: Vec<Phrase> =
        node.children().filter(Node::is_element).map(|child| flatten(child, carried)).collect();
    let enclosed = |part: &Phrase| {
        let has_sum =
            part.0.iter().any(|part| matches!(part, Part::Text(sign) if sign.contains(['+', '−', '/'])));
        if has_sum { phrase!["(", part.clone(), ")"] } else { part.clone() }
    };
    let text = node.text().unwrap_or_default().replace(['\u{2061}', '\u{2062}', '\u{fe00}'], "");
    match (node.tag_name().name(), parts.as_slice()) {
        ("mtext", _) if let Some(index) = text.strip_prefix(CARRIER) => {
            Phrase(Vec::from_iter(index.parse().ok().and_then(|index: usize| carried.get(index)).cloned()))
        }
        ("mn", _) => Phrase::label(Notation::Formula, text),
        ("mi", _) if text.chars().count() == 1 && text.chars().all(char::is_alphabetic) => {
            Phrase::from(text).styled(VARIABLE)
        }
        ("mi", _) if text.chars().all(char::is_alphabetic) => phrase![text, "\u{2009}"],
        ("mo", _)
            if node.prev_sibling().is_some() && text.contains(['+', '−', '=', '≈', '<', '>', '≤', '≥']) =>
        {
            phrase!["\u{2009}", text, "\u{2009}"]
        }
        ("mi" | "mo" | "mtext", _) => text.into(),
        ("mspace", _) => "\u{2009}".into(),
        ("msup", [base, power]) => phrase![base.clone(), power.clone().styled(RAISED)],
        ("msub" | "munder", [base, index]) => phrase![base.clone(), index.clone().styled(LOWERED)],
        ("msubsup" | "munderover", [base, index, power]) => {
            phrase![base.clone(), index.clone().styled(LOWERED), power.clone().styled(RAISED)]
        }
        ("mfrac", [above, below]) => phrase![enclosed(above), "/", enclosed(below)],
        ("mroot", [radicand, index]) => phrase![index.clone().styled(RAISED), "√", enclosed(radicand)],
        ("msqrt", _) => phrase!["√", enclosed(&Phrase(parts.into_iter().flat_map(|part| part.0).collect()))],
        _ => Phrase(parts.into_iter().flat_map(|part| part.0).collect()),
    }
}

fn formula(latex: &str, carried: &[Part]) -> Result<Phrase, Refusal> {
    let refuse =
        |why: &str| Refusal::new(Code::Latex, format!("the formula of a label cannot be set: {why}"));
    if latex.len() > MAX_BYTES || latex.contains(r"\begin") {
        return Err(refuse(&format!("it must fit on one line, in at most {MAX_BYTES} bytes")));
    }
    let converted = CONVERTER
        .convert_with_local_state(latex, MathDisplay::Inline)
        .map_err(|error| refuse(&error.error_message()))?;
    let tree = Document::parse(&converted.mathml).map_err(|error| refuse(&error.to_string()))?;
    Ok(flatten(tree.root_element(), carried))
}

/// Sets what is between two `$`. `prose` is given each text outside them.
pub fn set(label: &Phrase, prose: impl Fn(&str) -> Phrase) -> Result<Phrase, Refusal> {
    let signs = |part: &Part| if let Part::Text(text) = part { text.matches('$').count() } else { 0 };
    let has_formulas = label.0.iter().map(signs).sum::<usize>() % 2 == 0;
    let (mut set, mut latex) = (Vec::new(), None::<String>);
    for (index, part) in label.0.iter().enumerate() {
        match (part, &mut latex) {
            (Part::Text(text), _) => {
                for (place, piece) in text.split(|c| c == '$' && has_formulas).enumerate() {
                    if place > 0 {
                        match latex.take() {
                            Some(ended) => set.extend(formula(&ended, &label.0)?.0),
                            None => latex = Some(String::new()),
                        }
                    }
                    match &mut latex {
                        Some(latex) => latex.push_str(piece),
                        None => set.extend(prose(piece).0),
                    }
                }
            }
            (_, Some(latex)) => latex.push_str(&format!(r"\text{{{CARRIER}{index}}}")),
            (other, None) => set.push(other.clone()),
        }
    }
    Ok(Phrase(set))
}
