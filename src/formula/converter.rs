//! The converter to MathML, and what is mended in its output.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::{Captures, Regex};

use super::tokens::bad;
use crate::diagnostic::Refusal;
use crate::text::reserved::{CARRIER, PLACEHOLDER_PATTERN};

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    // Without this option it refuses `\widetilde` and other wide accents.
    let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("it has no macros that could be invalid")
});

pub fn convert(latex: &str, is_display: bool) -> Result<String, Refusal> {
    static CARRIED: LazyLock<Regex> = LazyLock::new(|| {
        let class = format!("<mtext>{CARRIER}(?<class>[a-z]+)</mtext><mrow");
        Regex::new(&format!(
            "{class}|<mtext>(?:{CARRIER}(?<numeral>[^<]*)|(?<insert>{PLACEHOLDER_PATTERN}))</mtext>"
        ))
        .unwrap()
    });
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    // It is known to panic on some malformed tables, which `rewrite` keeps from it; this is for any others.
    let converted = std::panic::catch_unwind(|| {
        CONVERTER.convert_with_local_state(latex, display).map_err(|error| bad(error.error_message()))
    });
    let converted = converted.unwrap_or_else(|_| Err(bad("its parts do not fit together")))?;
    let restored = CARRIED.replace_all(&converted.mathml, |found: &Captures| {
        match (found.name("class"), found.name("numeral")) {
            (Some(class), _) => format!(r#"<mrow class="tex-{}""#, class.as_str()),
            (_, Some(numeral)) => format!("<mn>{}</mn>", numeral.as_str()),
            _ => format!("<mrow>{}</mrow>", &found["insert"]),
        }
    });
    // Chromium stretches this line short of its base's end, so the page's CSS draws it.
    Ok(restored.replace("<mo stretchy=\"true\">\u{332}", "<mo class=\"rule\" stretchy=\"true\">\u{332}"))
}

/// Puts each line's own cell in place of the one that holds its index, and names the cells that centre the lines.
pub fn with_tags(mathml: &str, cell: impl Fn(usize) -> String) -> String {
    static MARGIN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"<mtd style="width: 50%[^"]*">(?:<mtext>\((\d+)\)</mtext>)?</mtd>"#).unwrap()
    });
    let tagged = MARGIN.replace_all(mathml, |found: &Captures| {
        match found.get(1).and_then(|index| index.as_str().parse().ok()) {
            Some(index) => cell(index),
            None => r#"<mtd class="margin"></mtd>"#.into(),
        }
    });
    tagged.into_owned()
}
