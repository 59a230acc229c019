//! How each MathML element reads when a formula is written out on one line.

use super::passage::{ASIDE, Annotation, BINOMIAL, BREAK, CONTINUED, Form, INVISIBLE_TIMES, NTH_ROOT, Role};
use crate::text::html::Tag;

/// A space this wide, in ems, separates two statements.
const WIDE: f32 = 0.9;
/// In an aligned display, the cells after these two hold remarks.
const EQUATION_CELLS: usize = 2;

/// How far back a row is searched for its relation.
const MAX_ROW_BYTES: usize = 2000;

/// How an element arranges its children.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Row,
    Fraction,
    Power,
    Index,
    Arguments,
    /// Stacked in a way that has no arithmetic here.
    Opaque,
}

impl Layout {
    /// What goes around a child, counted from 1.
    pub fn around(self, child: usize) -> (&'static str, &'static str) {
        match (self, child) {
            (Layout::Fraction | Layout::Arguments, 1) => ("(", ")"),
            (Layout::Fraction, _) => ("/(", ")"),
            (Layout::Arguments, _) => (", (", ")"),
            (Layout::Row, _) | (_, 1) | (Layout::Index, 2) => ("", ""),
            (Layout::Power | Layout::Index, _) => ("^(", ")"),
            (Layout::Opaque, _) => ("¤(", ")"),
        }
    }
}

#[derive(Default)]
pub struct Spelling {
    pub role: Option<Role>,
    pub prefix: String,
    pub suffix: &'static str,
    pub layout: Layout,
}

pub struct Surroundings<'a> {
    /// What has been read so far.
    pub before: &'a str,
    /// The markup after the start tag.
    pub after: &'a str,
    /// Its place among its parent's children, from 1.
    pub place: usize,
    pub is_in_table: bool,
}

/// The class of the cells that centre a numbered equation, the last of which holds its number.
const MARGIN: &str = "margin";

pub fn is_margin(tag: &Tag) -> bool {
    tag.name == "mtd" && tag.get("class").is_some_and(|class| class.starts_with(MARGIN))
}

/// The first text in some markup, and how many table cells start before it.
fn first_text(markup: &str) -> (&str, usize) {
    let mut cells = 0;
    for (name, text) in markup.split('<').take(24).filter_map(|piece| piece.split_once('>')) {
        cells += usize::from(name.starts_with("mtd") && !name.contains(MARGIN));
        if !text.trim().is_empty() {
            return (text.trim(), cells);
        }
    }
    ("", cells)
}

/// A row carries on from the one above if it starts with a relation, or with an operator after an empty cell.
fn continues_row(markup: &str) -> bool {
    let (text, cells) = first_text(markup);
    let is_relation = text.starts_with(['=', '≈', '≡', '≠', '≤', '≥']) || ["&lt;", "&gt;"].contains(&text);
    is_relation || text.starts_with(['+', '×', '⋅']) || (cells > 1 && text.starts_with('−'))
}

fn awaits_term(before: &str) -> bool {
    before.trim_end_matches(['\t', '\u{2009}']).ends_with(['+', '−', '×', '⋅'])
}

/// A system may give each term a cell. Only after a whole equation does a cell start something else.
fn ends_equation(before: &str) -> bool {
    let is_relation = |c: char| "=≈≡≠<>≤≥".contains(c);
    let row = before[before.floor_char_boundary(before.len().saturating_sub(MAX_ROW_BYTES))..]
        .rsplit([BREAK, CONTINUED])
        .next()
        .unwrap_or_default();
    row.contains(is_relation) && !awaits_term(row) && !row.trim_end().ends_with(is_relation)
}

fn space(tag: &Tag, at: &Surroundings) -> char {
    let ems = tag.get("width").and_then(|width| width.trim_end_matches("em").parse::<f32>().ok());
    let is_indentation = at.before.trim_end_matches('\t').ends_with(CONTINUED);
    let leads_to_modulus = at.after.split('<').take(8).any(|piece| piece.ends_with(">mod"));
    match ems {
        Some(WIDE..)
            if !is_indentation
                && !leads_to_modulus
                && !awaits_term(at.before)
                && !first_text(at.after).0.starts_with(['+', '=']) =>
        {
            if at.is_in_table {
                ASIDE
            } else {
                BREAK
            }
        }
        _ => '\u{2009}',
    }
}

pub fn spelling(tag: &Tag, at: &Surroundings) -> Spelling {
    let wrapped = |prefix: &str, suffix| Spelling { prefix: prefix.into(), suffix, ..Spelling::default() };
    let preceded = |sign: char| Spelling { prefix: sign.into(), ..Spelling::default() };
    let arranged = |layout| Spelling { layout, ..Spelling::default() };
    let called =
        |function: char| Spelling { layout: Layout::Arguments, ..wrapped(&format!("{function}("), ")") };
    match &*tag.name {
        "math" if tag.get("display") == Some("block") => wrapped("\n", "\n"),
        "mn" => Spelling { role: Some(Role::MathNumber(tag.after_name())), ..Spelling::default() },
        "mi" if at.after.starts_with(['%', ',', '.', '/']) => Spelling::default(),
        "mi" | "mo" if at.after.starts_with("mod<") => wrapped(" ", " "),
        "mi" => preceded(INVISIBLE_TIMES),
        "mo" if at.after.starts_with(',') && tag.get("rspace") != Some("0") => wrapped("", " "),
        "mo" if at.after.starts_with(':') => wrapped(" ", " "),
        "mtext" => Spelling { role: Some(Role::Words), ..Spelling::default() },
        "mtable" if tag.get("displaystyle") != Some("true") || at.place > 1 => {
            Spelling { role: Some(Role::Array), ..Spelling::default() }
        }
        "mspace" => preceded(space(tag, at)),
        "mtr" => preceded(if continues_row(at.after) || awaits_term(at.before) { CONTINUED } else { BREAK }),
        "mtd" if is_margin(tag) && at.after.starts_with("</") => Spelling::default(),
        "mtd" if is_margin(tag) => preceded(ASIDE),
        "mtd" if at.place > EQUATION_CELLS && !continues_row(at.after) && ends_equation(at.before) => {
            preceded(ASIDE)
        }
        "mtd" => preceded('\t'),
        "msqrt" => wrapped("√(", ")"),
        "mroot" => called(NTH_ROOT),
        "mfrac" if has_no_line(tag) => called(BINOMIAL),
        "mfrac" => Spelling { layout: Layout::Fraction, ..wrapped("(", ")") },
        "msup" => arranged(Layout::Power),
        // The label of a brace is a quantity, not an index.
        "munder" if at.after.starts_with("<munder") => arranged(Layout::Opaque),
        "msub" | "msubsup" | "munder" | "munderover" => arranged(Layout::Index),
        "mover" | "mmultiscripts" => arranged(Layout::Opaque),
        _ => Spelling::default(),
    }
}

pub fn form(tag: &Tag, after: &str) -> Option<Form> {
    let scripts = |has_below, is_stacked| Form::Scripts { has_below, is_stacked };
    let has = |attribute| tag.get(attribute).is_some();
    Some(match &*tag.name {
        "math" => {
            let annotation = match (has("data-unchecked"), has("data-identity")) {
                (true, _) => Annotation::Unchecked,
                (_, true) => Annotation::Identity,
                _ => Annotation::Plain,
            };
            Form::Formula { annotation, attributes_at: tag.after_name() }
        }
        "mi" | "mo" if after.starts_with(char::is_alphanumeric) => Form::Name { is_text: false },
        "mtext" => Form::Name { is_text: true },
        "mfrac" if has_no_line(tag) => Form::Binomial,
        "mfrac" => Form::Fraction,
        "msqrt" | "mroot" => Form::Root,
        "msup" => scripts(false, false),
        "msub" | "msubsup" => scripts(true, false),
        "mover" => scripts(false, true),
        "munder" | "munderover" => scripts(true, true),
        "mtable" => Form::Table { columns: None },
        "menclose" => Form::Struck,
        "mphantom" => Form::Hidden,
        "mmultiscripts" => Form::Other,
        _ => return None,
    })
}

fn has_no_line(tag: &Tag) -> bool {
    tag.get("linethickness").is_some_and(|thickness| thickness.starts_with('0'))
}
