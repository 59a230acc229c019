//! Holds a file to the rule for numbers, passage by passage.

use std::ops::Range;

use super::findings::{Claim, Findings, Heading, Kind, Number, Problem, Slot};
use super::hints::{self, Setting};
use super::links::Links;
use super::rule::{PageRules, Rule};
use super::symbolic::Symbolic;
use super::verdicts::{Judged, Verdicts};
use super::{labels, marked};
use crate::diagnostic::{Code, Refusal, Severity, WrongNumber};
use crate::facts::Origin;
use crate::facts::phrase::Notation;
use crate::formula::layout::Layout;
use crate::maths::number::exact::{self, whole};
use crate::maths::syntax::number_words;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::Excerpt;
use crate::passages::reader;
use crate::passages::{Annotation, Medium, NumberTag, Passage, Ranges, Role, mask, readable};
use crate::regions;
use crate::source::level::Level;
use crate::statements::Checker;
use crate::statements::verdict::Extent;
use crate::text::bytes;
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
    let (mut checker, has_formulas) = (Checker::default(), bytes::contains(html, "<math"));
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
        if has_formulas || !passage.spans.is_empty() || rule.may_hold_number(&passage.text) {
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

/// The attributes that say what a typed number was found to be.
fn typed_mark(kind: &Kind, range: &Range<usize>, judged: &Judged) -> Option<String> {
    let extent = judged.checked.overlapping(range).map_or(Extent::Partly, |found| found.1);
    Some(match kind {
        Kind::Checked if judged.refuted.covers(range) => r#" data-checked="" data-verdict="false""#.into(),
        Kind::Checked if extent == Extent::Proved => r#" data-checked="""#.into(),
        Kind::Checked => format!(r#" data-checked="" data-verdict="{}""#, extent.key()),
        Kind::Chosen => r#" data-chosen="""#.into(),
        Kind::Unproved => r#" data-unproved="""#.into(),
        // Only the preview shows a page that has one.
        Kind::Refused => r#" data-refused="""#.into(),
        Kind::Computed(_) | Kind::Given(_) | Kind::Notation(_) => return None,
    })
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
        let is_described = !matches!(kind, Kind::Given(_) | Kind::Chosen | Kind::Unproved);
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
        self.typed_numbers(&visible, &marks, &judged);
        self.claims();
    }

    fn typed_numbers(&mut self, visible: &str, marks: &Ranges<&NumberTag>, judged: &Judged) {
        let math_numbers = self.spans(|role| if let Role::MathNumber(at) = role { Some(*at) } else { None });
        let unproved = self.spans(|role| matches!(role, Role::Unproved).then_some(()));
        let (symbolic, mut chosen_to) = (Symbolic::find(self.passage), 0);
        for range in self.rule.numbers_in(visible).into_iter().filter(|range| !marks.covers(range)) {
            if !self.rules_at(&range).is_spanish && self.text(&range).starts_with(char::is_alphabetic) {
                continue;
            }
            let formula = self.passage.formula_around(&range);
            let is_in_formula = formula.is_some();
            let is_exempt = formula.is_some_and(|formula| formula.annotation == Annotation::Unchecked);
            let kind = if judged.refused.covers(&range) {
                Kind::Refused
            } else if marks.overlapping(&range).is_some() {
                let message = format!("«{}» reads as one number, which no fact states", self.text(&range));
                let hint = "separate the two, or compute the whole with `| calc`";
                self.object(&range, Refusal::new(Code::NoOrigin, message).hint(hint));
                continue;
            } else if judged.checked.covers(&range) {
                Kind::Checked
            } else if symbolic.covers(&range)
                || (is_in_formula && matches!(self.text(&range), "0" | "1" | "2" | "𝟎" | "𝟏" | "𝟙"))
            {
                Kind::Notation(Notation::Formula)
            } else if !unproved.covers(&range) && self.is_chosen(&range, &mut chosen_to) {
                Kind::Chosen
            } else if is_exempt || self.rules_at(&range).level == Level::Lenient {
                Kind::Unproved
            } else if judged.skipped.covers(&range) {
                self.refuse_typed(&range, Setting::Equation)
            } else {
                self.refuse_typed(&range, if is_in_formula { Setting::Formula } else { Setting::Prose })
            };
            let math_number = math_numbers.overlapping(&range).map(|found| found.1);
            let slot =
                typed_mark(&kind, &range, judged).and_then(|mark| self.mark(&range, &mark, math_number));
            let is_tolerated = kind == Kind::Unproved && !is_exempt;
            self.count(&range, kind).slot = slot;
            if is_tolerated {
                self.findings.tolerated.extend(self.findings.numbers.last().cloned());
            }
        }
    }

    /// `chosen_to` is where the last chosen number ends, since «5 millones» is found as two.
    fn is_chosen(&self, range: &Range<usize>, chosen_to: &mut usize) -> bool {
        let chosen = &self.rules_at(range).chosen;
        let scaled = range.start..range.end + number_words::scale_suffix(&self.passage.text[range.end..]).1;
        let is_listed = |range: &Range<usize>| {
            marked::typed(self.text(range), self.rule.dialect).is_some_and(|value| chosen.contains(&value))
        };
        if !chosen.is_empty() && (is_listed(&scaled) || is_listed(range)) {
            *chosen_to = scaled.end;
        }
        range.end <= *chosen_to
    }

    fn refuse_typed(&mut self, range: &Range<usize>, setting: Setting) -> Kind {
        let text = self.text(range);
        let value = marked::typed(text, self.rule.dialect).map_or(text.into(), |value| exact::plain(&value));
        let hint = hints::no_origin(&self.passage.text, range, &value, setting);
        self.object(
            range,
            Refusal::new(Code::NoOrigin, format!("the number «{text}» has no origin")).hint(hint),
        );
        Kind::Refused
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
            Origin::Solver { .. } | Origin::Calc { .. } => Kind::Computed(name.clone()),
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

    /// `math_number` is where the `<mn>` that holds it takes an attribute.
    fn mark(&mut self, range: &Range<usize>, mark: &str, math_number: Option<usize>) -> Option<Slot> {
        let raw = self.passage.raw(range);
        if let Some(at) = math_number {
            if self.findings.insertions.last().is_some_and(|last| last.0 == at) {
                return None;
            }
            self.findings.insertions.push((at, mark.into()));
            return Some(self.findings.slot(at));
        }
        if self.html[raw.clone()].contains('<') {
            return None;
        }
        let remark = if mark.contains("data-unproved") { r#" title="sin comprobar""# } else { "" };
        let value = marked::typed(self.text(range), self.rule.dialect).map(|value| exact::plain(&value));
        let (name, value) = match (self.passage.medium, value) {
            (Medium::Html, Some(value)) => ("data", format!(r#" value="{value}""#)),
            (Medium::Html, None) => ("span", String::new()),
            (Medium::Svg, _) => ("tspan", String::new()),
            (Medium::Plain, _) => return None,
        };
        self.findings.insertions.push((raw.start, format!("<{name}")));
        let slot = self.findings.slot(raw.start);
        self.findings.insertions.push((raw.start, format!("{value}{mark}{remark}>")));
        self.findings.insertions.push((raw.end, format!("</{name}>")));
        Some(slot)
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
