//! A page's formulas, read in order: macros hold from where they are defined, and equations count through the page.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use html_escape::encode_double_quoted_attribute as attribute;
use regex::{Captures, Regex};

use super::attributes::Attributes;
use super::formula_text::{self, printed_number};
use super::lift::{Found, Lifted};
use super::references::{ReferenceStyle, Scope, Target, counter};
use super::strays::NOT_RUN;
use super::tree::{Formula, Inline};
use super::{Reader, TextKind};
use crate::diagnostic::{Code, Refusal};
use crate::facts::phrase::Markup;
use crate::formula::macros::Macros;
use crate::formula::numbering::{self, Line};
use crate::formula::tokens::{Stream, Token};
use crate::{formula, regions};

/// What an author may say of a formula. Each becomes an attribute for `check`.
const ANNOTATIONS: [&str; 2] = ["unchecked", "identity"];

/// Takes off each line the signs of the quotes in which a formula stands.
fn without_quotes(text: &str, formula: &regions::Formula) -> String {
    let latex = &text[formula.latex.clone()];
    if !latex.contains('>') || !latex.contains('\n') {
        return latex.into();
    }
    let line = text[..formula.range.start].rsplit('\n').next().unwrap_or_default();
    let quotes = line.chars().take_while(|c| regions::is_margin(*c)).filter(|c| *c == '>').count();
    let mut lines = Vec::new();
    for mut line in latex.split('\n') {
        for _ in 0..quotes {
            line = line.trim_start().strip_prefix('>').unwrap_or(line);
        }
        lines.push(line);
    }
    lines.join("\n")
}

/// R Markdown lets `` `r code` `` into a formula.
fn with_chunks_as_code(latex: &str) -> Cow<'_, str> {
    static CHUNK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`(\{?r\}? [^`]*)`").unwrap());
    CHUNK.replace_all(latex, |chunk: &Captures| {
        let escape = |c: char| match c {
            '_' | '$' | '%' | '&' | '#' | '{' | '}' => format!("\\{c}"),
            '^' => "ˆ".into(),
            other => other.into(),
        };
        format!("\\texttt{{{}}}", String::from_iter(chunk[1].chars().map(escape)))
    })
}

fn form_of(command: &str, is_in_brackets: bool) -> Option<ReferenceStyle> {
    match command {
        "\\ref" if is_in_brackets => Some(ReferenceStyle::Bare),
        "\\ref" | "\\eqref" => Some(ReferenceStyle::Number),
        "\\cref" | "\\Cref" | "\\autoref" => Some(ReferenceStyle::Name),
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn read_formulas(&mut self, macros: &mut Macros) {
        for Lifted { range, found } in self.lifted {
            let Found::Formula(formula, attributes) = found else { continue };
            match self.formula(formula, attributes, range, macros) {
                Ok(Some(inline)) => _ = self.formulas.insert(range.start, inline),
                Ok(None) => {}
                Err(refusal) => self.problems.push((range.clone(), refusal)),
            }
        }
    }

    /// Converts one formula. It gives `None` if the formula only defines macros.
    fn formula(
        &mut self,
        written: &regions::Formula,
        attributes: &Attributes,
        range: &Range<usize>,
        macros: &mut Macros,
    ) -> Result<Option<Inline>, Refusal> {
        let source = without_quotes(self.original, written);
        let shown = with_chunks_as_code(&source);
        if shown != source {
            self.warn(range, NOT_RUN);
        }
        let tokens = formula::read(&shown, macros)?;
        let Some(first) = tokens.first() else { return Ok(None) };
        if let Some(form) = form_of(first, self.original[..range.start].ends_with('(')) {
            let mut stream = Stream::new(&tokens[1..]);
            let label = stream.word(first)?;
            if stream.rest().is_empty() {
                return Ok(Some(self.reference(Scope::Site, &numbering::id(&label), form, range)));
            }
        }
        for class in attributes.classes.iter().filter(|class| !ANNOTATIONS.contains(&class.as_str())) {
            self.warn(
                range,
                format!("`.{class}` means nothing on a formula, which may be `.unchecked` or `.identity`"),
            );
        }
        let tokens = self.with_references(&tokens, range)?;
        let mut lines = numbering::lines(&tokens)?;
        let id = attributes.id.clone().filter(|id| self.claim(id, range));
        let cells = self.number_lines(&mut lines, id.as_deref(), range);
        let is_display = written.is_display || lines.iter().any(|line| line.is_numbered);
        let number_at = |token: &str| printed_number(token, &self.registry.inserts);
        let decimal = self.style.decimal;
        let (mut mathml, mut attributes) =
            (formula::mathml(&mut lines, is_display, decimal, &number_at), attributes.clone());
        if let Err(refusal) = &mathml
            && self.text_kind != TextKind::Foreign
            && let Some(marked) =
                formula::unknown::marked(&tokens, &lines, refusal, is_display, decimal, &number_at)
        {
            self.minor_problems.push((range.clone(), refusal.clone()));
            (mathml, attributes.classes) = (Ok(marked), vec!["unchecked".into()]);
        }
        let mut mathml = mathml?;
        if is_display {
            mathml = formula::with_tags(&mathml, |index| cells.get(index).cloned().unwrap_or_default());
        }
        if ANNOTATIONS.iter().all(|annotation| attributes.has(annotation)) {
            return Err(Refusal::new(Code::Markup, "a formula cannot be both `.unchecked` and `.identity`"));
        } else if let Some(annotation) = ANNOTATIONS.iter().find(|annotation| attributes.has(annotation)) {
            mathml = mathml.replacen("<math", &format!(r#"<math data-{annotation}="""#), 1);
        }
        let span = self.span_of(range);
        Ok(Some(Inline::Formula(Formula { tokens, mathml, is_display, id, span })))
    }

    fn with_references(&mut self, tokens: &[Token], range: &Range<usize>) -> Result<Vec<Token>, Refusal> {
        let (mut stream, mut out) = (Stream::new(tokens), Vec::<Token>::new());
        while let Some(token) = stream.take() {
            match form_of(&token, out.last().is_some_and(|last| last == "(")) {
                Some(form) => {
                    let [name, _] =
                        self.refer(Scope::Site, &numbering::id(&stream.word(&token)?), form, range);
                    out.push(name);
                }
                None => out.push(token),
            }
        }
        Ok(out)
    }

    /// The cell that holds each line's number. The display's own `id` names its first numbered line, or else its last.
    fn number_lines(&mut self, lines: &mut [Line], id: Option<&str>, range: &Range<usize>) -> Vec<String> {
        let named = lines.iter().position(|line| line.is_numbered).unwrap_or(lines.len() - 1);
        lines[named].is_numbered |= id.is_some();
        let (inserts, mut cells) = (&self.registry.inserts, Vec::new());
        for (index, line) in lines.iter().enumerate() {
            let number = match &line.tag {
                Some(tag) => inserts
                    .phrase(&formula_text::spelt(tag, inserts))
                    .write(Markup::Plain, self.style)
                    .replace('$', ""),
                None if line.is_numbered => {
                    self.equations += 1;
                    format!("({})", self.equations)
                }
                None => String::new(),
            };
            let own = line.label.as_deref().filter(|label| self.claim(label, range));
            for name in own.into_iter().chain(id.filter(|_| index == named)) {
                self.references.targets.insert(name.into(), Target::Equation(number.clone()));
            }
            let label = own.map(|label| format!(r#" id="{}""#, attribute(label))).unwrap_or_default();
            cells.push(format!(
                r#"<mtd class="margin tag"{label}>{}</mtd>"#,
                inserts.of_phrase(counter(&number))
            ));
        }
        cells
    }
}
