//! Holds a file to the rule for numbers, passage by passage.

mod typed;

use std::ops::Range;

use super::findings::{Claim, Findings, Heading, Kind, Number, Problem, Shown, Slot, Stated};
use super::links::Links;
use super::rule::{PageRules, Rule};
use super::verdicts::Verdicts;
use super::{labels, marked};
use crate::diagnostic::{Code, Refusal, Severity, WrongNumber};
use crate::facts::Origin;
use crate::facts::phrase::Notation;
use crate::formula::layout::Layout;
use crate::maths::number::exact::whole;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::Excerpt;
use crate::passages::reader;
use crate::passages::{Medium, NumberTag, Passage, Ranges, Role, mask, readable};
use crate::regions;
use crate::statements::Checker;
use crate::statements::verdict::Verdict;
use crate::text::html::Tag;
use crate::text::reserved::{BREAK_MASK, SYMBOL_MASK};

const MARKS: [&str; 13] = [
    "data-index",
    "data-row",
    "data-verdict",
    "data-why",
    "data-fact",
    "data-given",
    "data-chosen",
    "data-unproved",
    "data-checked",
    "data-notation",
    "data-flag",
    "data-claim",
    "data-origin-",
];

/// The rules that hold for what is at an offset of the file.
pub type RulesAt<'a> = &'a dyn Fn(usize) -> &'a PageRules;

pub fn read<'a>(html: &str, rule: &Rule, rules: RulesAt<'a>) -> Findings {
    let (mut findings, mut links, mut marks) = (Findings::default(), Links::default(), Vec::new());
    let (mut checker, has_outline) = (Checker::default(), reader::needs_outline(html));
    let on_tag = |tag: &Tag| {
        links.collect(tag);
        let origins = tag
            .attributes
            .iter()
            .filter(|a| a.name.starts_with("data-") && MARKS.iter().any(|mark| a.name.starts_with(mark)));
        marks.extend(origins.map(|attribute| attribute.value_range.start));
    };
    reader::read(html, on_tag, &mut |passage| {
        findings.has_text |= passage.medium != Medium::Plain;
        if passage.is_heading {
            findings.headings.push(Heading { at: passage.raw(&(0..0)).start, text: readable(&passage.text) });
        }
        if passage.medium == Medium::Svg {
            findings.problems.extend(unset_formula(passage));
        }
        if has_outline || !passage.spans.is_empty() || rule.may_hold_number(&passage.text) {
            Inspection { rule, rules, html, passage, findings: &mut findings }.run(&mut checker);
        }
    });
    Findings { links, marks, ..findings }
}

/// A browser draws neither LaTeX nor MathML in the text of an SVG.
fn unset_formula(passage: &Passage) -> Option<Problem> {
    let converted = passage.formulas.first().map(|formula| formula.tree.place.clone());
    let range = converted.or_else(|| Some(regions::formulas_in(&passage.text).first()?.range.clone()))?;
    let refusal = Refusal::new(Code::Latex, "a formula in the text of this SVG is not set").hint(
        "write it with plain letters and signs, or show the SVG with `picture`, which sets its formulas",
    );
    Some(Problem { severity: Severity::Notice, ..Problem::new(Excerpt::new(passage, &range), refusal) })
}

struct Inspection<'a, 't> {
    rule: &'a Rule,
    rules: RulesAt<'t>,
    html: &'a str,
    passage: &'a Passage,
    findings: &'a mut Findings,
}

impl<'a, 't> Inspection<'a, 't> {
    fn rules_at(&self, range: &Range<usize>) -> &'t PageRules {
        (self.rules)(self.passage.raw(range).start)
    }

    fn spans<T>(&self, select: impl Fn(&'a Role) -> Option<T>) -> Ranges<T> {
        Ranges::new(
            self.passage.spans.iter().filter_map(|span| Some((span.range.clone(), select(&span.role)?))),
        )
    }

    fn text(&self, range: &Range<usize>) -> &'a str {
        &self.passage.text[range.clone()]
    }

    fn count(&mut self, range: &Range<usize>, kind: Kind) -> &mut Number {
        let is_described = !matches!(kind, Kind::Given(_) | Kind::Chosen | Kind::Datum | Kind::Unproved);
        let number = Number {
            kind,
            text: self.text(range).into(),
            raw: self.passage.raw(range),
            anchor: self.passage.anchor.clone(),
            slot: None,
            context: if is_described { String::new() } else { self.passage.around(range) },
        };
        self.findings.numbers.push_mut(number)
    }

    /// The marks of an attribute or a title are in its side record, which has no tags of the page.
    fn slot_in_tag(&mut self, at: usize) -> Option<Slot> {
        if self.passage.medium == Medium::Plain { None } else { self.findings.slot_in_tag(self.html, at) }
    }

    fn object(&mut self, range: &Range<usize>, refusal: Refusal) -> &mut Problem {
        self.findings.problems.push_mut(Problem::new(Excerpt::new(self.passage, range), refusal))
    }

    fn labels(&self) -> Ranges<Notation> {
        let text = &self.passage.text;
        let declared = self.passage.spans.iter().filter_map(|span| match span.role {
            Role::Notation(kind) => Some((span.range.clone(), kind)),
            _ => None,
        });
        let names = self.rule.names.iter().flat_map(|name| text.match_indices(name.as_str()));
        let named = names.map(|(at, name)| (at..at + name.len(), Notation::Name));
        Ranges::new(declared.chain(labels::recognised(text)).chain(named))
    }

    fn run(&mut self, checker: &mut Checker) {
        let marks = self.spans(|role| if let Role::Number(mark) = role { Some(mark) } else { None });
        let labels = self.labels();
        let mut visible = self.passage.text.clone();
        for (range, kind) in labels.iter() {
            for number in self.rule.numbers_in(self.text(range)) {
                let number = number.start + range.start..number.end + range.start;
                if marks.overlapping(&number).is_none() {
                    self.count(&number, Kind::Notation(*kind));
                }
            }
            mask(&mut visible, range, if *kind == Notation::Counter { BREAK_MASK } else { SYMBOL_MASK });
        }
        // The letters of a product spell no number: `dos` may be d·o·s.
        for leaf in self.passage.formulas.iter().flat_map(|formula| formula.tree.leaves()) {
            if leaf.layout == Layout::Identifier && leaf.text.starts_with(char::is_alphabetic) {
                mask(&mut visible, &leaf.place, SYMBOL_MASK);
            }
        }
        let unread =
            labels.iter().filter(|label| label.1 != Notation::Counter).map(|label| label.0.clone()).collect();
        let (passage, rules) = (self.passage, self.rules);
        // Another language may group and part its digits another way.
        let dialect = if self.rules_at(&(0..0)).is_spanish { self.rule.dialect } else { Dialect::Unknown };
        let judged = Verdicts { passage, html: self.html, findings: self.findings }.judge(
            checker,
            unread,
            dialect,
            |range| rules(passage.raw(range).start),
        );
        for (range, mark) in marks.iter() {
            self.marked_number(range, mark, judged.checked.covers(range));
        }
        self.typed_numbers(&visible, &marks, &judged, checker.scope());
        self.claims();
    }

    fn marked_number(&mut self, range: &Range<usize>, mark: &NumberTag, is_in_true_equation: bool) {
        let (name, text) = (&mark.name, self.text(range));
        let Some(fact) = self.rule.fact(name).filter(|fact| fact.attribute() == mark.attribute) else {
            self.object(
                range,
                Refusal::new(
                    Code::WrongNumber,
                    format!("«{text}» claims to be `{name}`, which the site's sources do not print"),
                ),
            );
            self.count(range, Kind::Refused);
            return;
        };
        let printed = match marked::compare(text, mark, &fact.value, self.rule.dialect) {
            Ok(printed) => printed,
            Err(how) => {
                let expected = fact.plain();
                let problem = self.object(
                    range,
                    Refusal::new(Code::WrongNumber, format!("«{text}» {how}: `{name}` is {expected}")),
                );
                problem.wrong_number =
                    Some(Box::new(WrongNumber { fact: name.clone(), printed: text.into(), expected }));
                self.count(range, Kind::Refused);
                return;
            }
        };
        let kind = match *fact.origin {
            Origin::Solver { .. } | Origin::Code { .. } | Origin::Calc { .. } | Origin::Scene { .. } => {
                Kind::Computed(name.clone())
            }
            Origin::Given { .. } => Kind::Given(name.clone()),
            Origin::Chosen => Kind::Chosen,
            Origin::Index => Kind::Notation(Notation::Index),
        };
        self.count(range, kind).slot = self.slot_in_tag(mark.attributes_at);

        let (before, after) = (&self.passage.text[..range.start], &self.passage.text[range.end..]);
        let sign_follows_operand =
            |rest: &str| rest.ends_with(|c: char| c.is_alphanumeric() || ")]%!°".contains(c));
        let has_own_sign = before.strip_suffix(['−', '-']).is_some_and(|rest| !sign_follows_operand(rest));
        if has_own_sign && !is_in_true_equation && *fact.origin != Origin::Chosen {
            let hint = "print the negative with `\"-name\" | calc`; for a dash, write —";
            self.object(
                range,
                Refusal::new(
                    Code::NoOrigin,
                    format!("the sign before «{text}» makes a number that no fact states"),
                )
                .hint(hint),
            );
        }
        let is_all_or_nothing = printed != fact.value && (printed == whole(100) || printed == whole(0));
        if is_all_or_nothing && after.trim_start().starts_with('%') {
            self.object(
                range,
                Refusal::new(Code::WrongNumber, format!("rounding turns {} into «{text} %»", fact.plain()))
                    .hint("use `| percent(decimals=…)`"),
            );
        }
    }

    /// What is said in words: claims, and facts that are a yes or a no.
    fn claims(&mut self) {
        for span in &self.passage.spans {
            let text = self.text(&span.range);
            match &span.role {
                Role::Claim { condition, explanation, attributes_at } => {
                    let claim = Claim {
                        condition: condition.clone(),
                        explanation: explanation.clone(),
                        text: readable(text),
                        raw: self.passage.raw(&span.range),
                        anchor: self.passage.anchor.clone(),
                        slot: self.slot_in_tag(*attributes_at),
                    };
                    self.findings.claims.push(claim);
                }
                Role::Tested { is_proved, explanation, attributes_at } => {
                    let stated = Stated {
                        raw: self.passage.raw(&span.range),
                        anchor: self.passage.anchor.clone(),
                        verdicts: vec![if *is_proved { Verdict::Proved } else { Verdict::Tested }],
                        methods: Vec::new(),
                        account: Some(explanation.clone()),
                        text: readable(text),
                        shown: Shown::Text,
                        slot: self.slot_in_tag(*attributes_at),
                    };
                    self.findings.statements.push(stated);
                }
                Role::Flag { name, attributes_at } => {
                    self.count(&span.range, Kind::Computed(name.clone())).slot =
                        self.slot_in_tag(*attributes_at);
                    self.findings.flags.extend(self.findings.numbers.pop());
                    let truth = self.rule.fact(name).map(|fact| if fact.is_true() { "sí" } else { "no" });
                    if truth != Some(text) {
                        self.object(
                            &span.range,
                            Refusal::new(Code::WrongNumber, format!("«{text}» is not what `{name}` says")),
                        );
                    }
                }
                _ => {}
            }
        }
    }
}
