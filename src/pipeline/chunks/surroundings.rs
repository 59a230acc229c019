//! Where an inline expression stands: in prose, or in a formula, where its value may need brackets.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::regions::Finder;

/// How much of a formula is looked at before an expression.
const NEAR_BYTES: usize = 24;
const LOOSE_COMMANDS: &str =
    r"\\(?:(?:leq?|geq?|neq?|approx|equiv|sim|to|q?quad|implies|iff|Rightarrow)\b|\\)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surroundings {
    Prose,
    /// It is a side or a term of a formula.
    Term,
    Factor,
    /// It is raised to a power.
    Base,
}

/// The ranges of a text that are formulas.
pub fn formulas(text: &str) -> Vec<Range<usize>> {
    let (mut finder, mut formulas, mut done) = (Finder::new(text), Vec::new(), 0);
    for (at, sign) in text.match_indices(['$', '\\', '`']) {
        if at < done {
            continue;
        }
        done = match finder.formula(at) {
            Some(formula) => formulas.push_mut(formula.range).end,
            None if sign == "`" => finder.code_end(at),
            None => at + if sign == "\\" { 2 } else { 1 },
        };
    }
    formulas
}

impl Surroundings {
    pub fn of(range: &Range<usize>, text: &str, formulas: &[Range<usize>]) -> Surroundings {
        static STARTS_TERM: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!(r"(?:[$=<>{{(\[,;+&|]|{LOOSE_COMMANDS})\s*\z")).unwrap());
        static ENDS_TERM: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(&format!(r"\A\s*(?:[$=<>}})\],;.+&|-]|\\(?:right|end|text|[)\]])|{LOOSE_COMMANDS})"))
                .unwrap()
        });
        let enclosing = formulas.get(formulas.partition_point(|formula| formula.end <= range.start));
        let before = &text[text.floor_char_boundary(range.start.saturating_sub(NEAR_BYTES))..range.start];
        let after = &text[range.end..];
        if !enclosing.is_some_and(|formula| formula.contains(&range.start)) {
            Surroundings::Prose
        } else if after.trim_start().starts_with(['^', '!']) {
            Surroundings::Base
        } else if STARTS_TERM.is_match(before) && ENDS_TERM.is_match(after) {
            Surroundings::Term
        } else {
            Surroundings::Factor
        }
    }

    /// Whether an expression of SymPy's would bind wrongly here. SymPy parts terms and factors with spaces.
    pub fn needs_brackets(self, latex: &str) -> bool {
        let (mut depth, mut outside) = (0_i32, String::new());
        for sign in latex.chars() {
            depth += i32::from("{([".contains(sign)) - i32::from("})]".contains(sign));
            if depth == 0 {
                outside.push(sign);
            }
        }
        let is_matrix = latex.starts_with(r"\left[");
        match self {
            Surroundings::Prose | Surroundings::Term => false,
            Surroundings::Factor => outside.contains(['+', '-']),
            Surroundings::Base => {
                !is_matrix && (outside.contains([' ', '-', '^']) || latex.starts_with(r"\frac"))
            }
        }
    }
}
