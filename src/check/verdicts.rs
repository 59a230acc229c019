//! Acts on the verdicts of a passage's statements: faults, marks on formulas, and which numbers are checked.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::findings::{Findings, Problem, Shown, Stated};
use super::rule::PageRules;
use crate::diagnostic::{Code, Refusal, Severity};
use crate::facts::phrase::MISSING;
use crate::maths::syntax::numerals::Dialect;
use crate::maths::syntax::reason::Reason;
use crate::passages::Excerpt;
use crate::passages::{Medium, Passage, Ranges, Role, readable};
use crate::source::level::Level;
use crate::statements::read::PageSettings;
use crate::statements::verdict::{Extent, Statement, Verdict};
use crate::statements::{self, Checker};

/// What the statements of a passage make of its parts.
#[derive(Default)]
pub struct Judged {
    /// The sides that were checked, each with how far its whole statement was checked.
    pub checked: Ranges<Extent>,
    /// The statements that are quoted as false, and are false.
    pub refuted: Ranges<()>,
    /// The statements that have a fault already.
    pub refused: Ranges<()>,
    /// Statements with a link that was not checked.
    pub skipped: Ranges<()>,
    /// The values that checked statements end in.
    pub results: Ranges<()>,
    /// The statements that give a letter its value after «sea» or its kin.
    pub data: Ranges<()>,
    /// The steps that keep some solutions of the one before, whose values are right as far as they go.
    pub narrowed: Ranges<()>,
}

const FALSE_HINT: &str = "correct it; if it holds in other arithmetic, give its modulus, or put \
    `{.unchecked}` after its formula; to quote it as false, use `| wrong`";
const DOUBTFUL_HINT: &str = "correct it; if it is an equation to solve, or holds only for some values, put \
    `{.unchecked}` after its formula";

const PREMISE_HINT: &str = "correct it; if its letters mean something else here, say so with «sea», or put \
    `{.unchecked}` after its formula";

const NOTICE_HINT: &str = "correct it; if it is meant in another way, put `{.unchecked}` after its formula";

fn refusal(verdict: &Verdict) -> Option<Refusal> {
    Some(match verdict {
        Verdict::Proved | Verdict::Tested | Verdict::Unchecked(_) => return None,
        Verdict::False(message) => Refusal::new(Code::FalseStatement, message.to_string()).hint(FALSE_HINT),
        Verdict::Doubtful(message) => Refusal::new(Code::Doubtful, message.to_string()).hint(DOUBTFUL_HINT),
        Verdict::Rounded(message) => Refusal::new(Code::Doubtful, message.to_string()),
        Verdict::Untestable(reason) => {
            Refusal::new(Code::Untestable, format!("this identity cannot be tested: {reason}"))
                .hint("without `.identity`, it is published as unchecked")
        }
        Verdict::Malformed(message) => Refusal::new(Code::WrongNumber, message.to_string())
            .hint("use the site's signs, which are `decimal` and `group` in [numbers] of site.toml"),
    })
}

/// The formula whose start tag is at a place, with nothing that may stand only once or only on its own page.
fn copy_of_formula(html: &str, attributes_at: usize) -> Option<String> {
    static OWN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#" (?:data-[a-z-]+|id|href|display)="[^"]*""#).unwrap());
    let rest = &html[attributes_at..];
    Some(format!("<math{}</math>", OWN.replace_all(&rest[..rest.find("</math>")?], "")))
}

pub struct Verdicts<'a> {
    pub passage: &'a Passage,
    pub html: &'a str,
    pub findings: &'a mut Findings,
}

impl Verdicts<'_> {
    /// `labels` are the parts that are notation.
    pub fn judge<'t>(
        &mut self,
        checker: &mut Checker,
        labels: Vec<Range<usize>>,
        dialect: Dialect,
        rules_at: impl Fn(&Range<usize>) -> &'t PageRules,
    ) -> Judged {
        let passage = self.passage;
        let quoted = Ranges::new(
            passage
                .spans
                .iter()
                .filter(|span| matches!(span.role, Role::Wrong))
                .map(|span| (span.range.clone(), ())),
        );
        let readings = |range: &Range<usize>| {
            let rules = rules_at(range);
            let is_quoted = quoted.overlapping(range).is_some();
            let tried = if is_quoted { &rules.moduli[..1] } else { &rules.moduli };
            Vec::from_iter(tried.iter().map(|modulus| PageSettings {
                modulus: modulus.clone(),
                is_lenient: rules.level == Level::Lenient,
                is_strict: rules.level == Level::Strict,
                is_quoted,
            }))
        };
        let statements = checker.passage(passage, labels, dialect, &readings);
        let (quotations, statements): (Vec<_>, Vec<_>) =
            statements.into_iter().partition(|statement| quoted.overlapping(&statement.range).is_some());
        let (mut checked, mut refused, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for statement in &statements {
            let (range, extent) = (&statement.range, Extent::of(statement.verdicts()));
            let mut is_refused = passage.text[range.clone()].contains(MISSING);
            for link in statement.objections() {
                let Some(refusal) = refusal(&link.verdict) else { continue };
                is_refused |= refusal.code != Code::Doubtful;
                let mut problem = Problem::new(statement.excerpt_of(link, passage), refusal);
                problem.premises.clone_from(&link.premises);
                // The scope of a definition is a guess, so a doubt that rests on one stops no build.
                if problem.severity == Severity::Warning && !link.premises.is_empty() {
                    (problem.severity, problem.refusal.hint) = (Severity::Notice, Some(PREMISE_HINT.into()));
                }
                if link.is_notice {
                    (problem.severity, problem.refusal.hint) = (Severity::Notice, Some(NOTICE_HINT.into()));
                }
                self.findings.problems.push(problem);
            }
            if is_refused {
                refused.push((range.clone(), ()));
            } else if !statement.verdicts().all(Verdict::holds) {
                skipped.push((range.clone(), ()));
            }
            checked.extend(statement.checked.iter().map(|side| (side.clone(), extent)));
        }
        self.record(&statements);
        let fails = |statement: &Statement| statement.verdicts().any(Verdict::fails);
        let mut false_ones = Vec::from_iter(
            quotations.iter().filter(|quotation| fails(quotation)).map(|quotation| &quotation.range),
        );
        // In «creía que 91 es primo», only the quotation by itself asserts anything.
        for (range, ()) in quoted.iter().filter(|(range, ())| passage.text[range.clone()].contains(" es ")) {
            if statements::in_plain_text(&passage.text[range.clone()], dialect, &|_| Vec::new())
                .iter()
                .any(fails)
            {
                false_ones.push(range);
            }
        }
        let false_ones = Ranges::new(false_ones.into_iter().map(|range| (range.clone(), ())));
        for (range, ()) in quoted.iter().filter(|(range, ())| false_ones.overlapping(range).is_none()) {
            let refusal =
                Refusal::new(Code::FalseStatement, "this is quoted as false, but it is not a false equation");
            self.findings.problems.push(Problem::new(Excerpt::new(passage, range), refusal));
            refused.push((range.clone(), ()));
        }
        for (range, ()) in false_ones.iter() {
            checked.push((range.clone(), Extent::Proved));
            let stated = self.stated(range.clone(), Vec::new());
            self.findings.refuted.push(stated);
        }
        let ranges = |select: fn(&Statement) -> Option<&Range<usize>>| {
            Ranges::new(statements.iter().filter_map(select).map(|range| (range.clone(), ())))
        };
        Judged {
            results: ranges(|statement| {
                statement.result.as_ref().filter(|_| statement.objections().is_empty())
            }),
            data: ranges(|statement| statement.gives_datum.then_some(&statement.range)),
            narrowed: ranges(|statement| {
                statement
                    .verdicts()
                    .any(|verdict| verdict.reason() == Some(Reason::LosesSolutions))
                    .then_some(&statement.range)
            }),
            refuted: false_ones,
            checked: Ranges::new(checked),
            refused: Ranges::new(refused),
            skipped: Ranges::new(skipped),
        }
    }

    fn stated(&self, range: Range<usize>, verdicts: Vec<Verdict>) -> Stated {
        let (raw, text) = (self.passage.raw(&range), readable(&self.passage.text[range]));
        Stated {
            raw,
            anchor: self.passage.anchor.clone(),
            verdicts,
            methods: Vec::new(),
            account: None,
            text,
            shown: Shown::Text,
            slot: None,
        }
    }

    /// Lists the statements for the page of numbers, those of one formula together.
    fn record(&mut self, statements: &[Statement]) {
        let passage = self.passage;
        let formula_of =
            |statement: &Statement| passage.formula_at(&statement.range).map(|formula| formula.attributes_at);
        for group in statements.chunk_by(|a, b| formula_of(a).is_some() && formula_of(a) == formula_of(b)) {
            let verdicts = Vec::from_iter(group.iter().flat_map(Statement::verdicts).cloned());
            let (range, formula) = (&group[0].range, formula_of(&group[0]));
            let mut stated =
                self.stated(range.start..group[group.len() - 1].range.end.max(range.end), verdicts);
            stated
                .methods
                .extend(group.iter().flat_map(|statement| &statement.links).filter_map(|link| link.method));
            if let Some(at) = formula {
                let reasons = stated.explanation();
                let why = if reasons.is_empty() { reasons } else { format!(r#" data-why="{reasons}""#) };
                self.findings
                    .insertions
                    .push((at, format!(r#" data-verdict="{}"{why}"#, stated.extent().key())));
                stated.slot = self.findings.slot_in_tag(self.html, at);
                if passage.formula_around(range).is_some() {
                    stated.shown = copy_of_formula(self.html, at).map_or(Shown::Text, Shown::Formula);
                }
            }
            // An attribute or a title repeats what the page says.
            if passage.medium != Medium::Plain {
                self.findings.statements.push(stated);
            }
        }
    }
}
