//! Finds an origin for each number that is typed and is no fact.

use std::ops::Range;

use super::Inspection;
use crate::check::findings::{Kind, Slot};
use crate::check::hints::{self, Setting};
use crate::check::incidental::{self, Incidental};
use crate::check::marked;
use crate::check::symbolic::Symbolic;
use crate::check::verdicts::Judged;
use crate::diagnostic::{Code, Refusal, Severity};
use crate::facts::phrase::Notation;
use crate::maths::number::exact::{self, Rational, whole};
use crate::maths::syntax::{number_words, numerals};
use crate::passages::{Annotation, Medium, NumberTag, Ranges, Role};
use crate::source::level::Level;
use crate::statements::scope::{Scope, Standing};
use crate::statements::verdict::Extent;

/// The attributes that say what a typed number was found to be.
fn typed_mark(kind: &Kind, range: &Range<usize>, judged: &Judged) -> Option<String> {
    let extent = judged.checked.overlapping(range).map_or(Extent::Partly, |found| found.1);
    Some(match kind {
        Kind::Checked if judged.refuted.covers(range) => r#" data-checked="" data-verdict="false""#.into(),
        Kind::Checked if extent == Extent::Proved => r#" data-checked="""#.into(),
        Kind::Checked => format!(r#" data-checked="" data-verdict="{}""#, extent.key()),
        Kind::Repeated => {
            r#" data-checked="" data-verdict="tested" data-why="Repite un resultado ya comprobado.""#.into()
        }
        Kind::Datum => r#" data-chosen="" data-why="Es un dato del enunciado.""#.into(),
        Kind::Chosen => r#" data-chosen="""#.into(),
        Kind::Unproved => r#" data-unproved="""#.into(),
        // Only the preview shows a page that has one.
        Kind::Refused => r#" data-refused="""#.into(),
        Kind::Computed(_) | Kind::Given(_) | Kind::Notation(_) => return None,
    })
}

impl Inspection<'_, '_> {
    pub(super) fn typed_numbers(
        &mut self,
        visible: &str,
        marks: &Ranges<&NumberTag>,
        judged: &Judged,
        scope: &mut Scope,
    ) {
        let math_numbers = self.spans(|role| if let Role::MathNumber(at) = role { Some(*at) } else { None });
        let unproved = self.spans(|role| matches!(role, Role::Unproved).then_some(()));
        let tolerant = self.spans(|role| matches!(role, Role::Tolerant).then_some(()));
        let (symbolic, mut chosen_to) = (Symbolic::find(self.passage), 0);
        for range in self.rule.numbers_in(visible).into_iter().filter(|range| !marks.covers(range)) {
            let (rules, formula) = (self.rules_at(&range), self.passage.formula_around(&range));
            if !rules.is_spanish && self.text(&range).starts_with(char::is_alphabetic) {
                continue;
            }
            let is_exempt = formula.is_some_and(|formula| formula.annotation == Annotation::Unchecked);
            let is_datum =
                (self.passage.medium == Medium::Html && scope.gives_data()) || judged.data.covers(&range);
            let mut is_tolerated = false;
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
                || (formula.is_some() && matches!(self.text(&range), "0" | "1" | "2" | "𝟎" | "𝟏" | "𝟙"))
            {
                Kind::Notation(Notation::Formula)
            } else if !unproved.covers(&range) && self.is_chosen(&range, &mut chosen_to) {
                Kind::Chosen
            } else if rules.level != Level::Strict
                && let Some(kind) = self.quiet_kind(&range, is_datum, judged, scope)
            {
                kind
            } else if is_exempt || rules.level == Level::Lenient {
                is_tolerated = !is_exempt;
                Kind::Unproved
            } else if tolerant.covers(&range) {
                let message =
                    format!("the number «{}» has no origin, and is published as unproved", self.text(&range));
                let refusal = Refusal::new(Code::NoOrigin, message)
                    .hint("if it is your choice, list it under `chosen` in the front matter");
                self.object(&range, refusal).severity = Severity::Notice;
                Kind::Unproved
            } else if is_datum && formula.is_none() {
                self.refuse_typed(&range, Setting::Exercise)
            } else if judged.skipped.covers(&range) {
                self.refuse_typed(&range, Setting::Equation)
            } else {
                self.refuse_typed(&range, if formula.is_some() { Setting::Formula } else { Setting::Prose })
            };
            if rules.level != Level::Strict {
                let is_result = kind == Kind::Checked && judged.results.covers(&range);
                let standing =
                    if is_result { Some(Standing::Result) } else { is_datum.then_some(Standing::Datum) };
                if let Some((standing, value)) =
                    standing.and_then(|standing| Some((standing, self.value_around(&range)?)))
                {
                    scope.note_value(value, standing);
                }
            }
            let math_number = math_numbers.overlapping(&range).map(|found| found.1);
            let slot =
                typed_mark(&kind, &range, judged).and_then(|mark| self.mark(&range, &mark, math_number));
            self.count(&range, kind).slot = slot;
            if is_tolerated {
                self.findings.tolerated.extend(self.findings.numbers.last().cloned());
            }
        }
    }

    /// What a number is that stops no build below `strict`, if it is such a one.
    fn quiet_kind(
        &self,
        range: &Range<usize>,
        is_datum: bool,
        judged: &Judged,
        scope: &Scope,
    ) -> Option<Kind> {
        let is_prose = self.passage.formula_around(range).is_none() && self.passage.medium != Medium::Svg;
        let incidental = is_prose
            .then(|| incidental::kind_of(&self.passage.text, range, self.passage.is_heading))
            .flatten();
        let is_word = self.text(range).starts_with(char::is_alphabetic);
        match incidental {
            Some(Incidental::Label | Incidental::Ordinal) => return Some(Kind::Unproved),
            _ if is_datum => return Some(Kind::Datum),
            Some(_) if !(is_word && self.rule.sets_words_from) => return Some(Kind::Unproved),
            _ => {}
        }
        let standing = self.value_around(range).and_then(|value| scope.standing_of(&value));
        match standing.filter(|_| self.passage.medium == Medium::Html) {
            Some(Standing::Result) => Some(Kind::Repeated),
            Some(Standing::Datum) => Some(Kind::Datum),
            None => judged.narrowed.covers(range).then_some(Kind::Unproved),
        }
    }

    /// The value that a number states with its sign, its `%` and the rest of its fraction.
    fn value_around(&self, number: &Range<usize>) -> Option<Rational> {
        let (text, dialect) = (self.passage.text.as_str(), self.rule.dialect);
        let (mut before, mut after) =
            (text[..number.start].trim_end_matches('('), text[number.end..].trim_start_matches(')'));
        let mut value = marked::typed(self.text(number), dialect)?;
        if let Some(below) = after.strip_prefix('/').map(|below| below.trim_start_matches('(')) {
            let length = numerals::length(below);
            value /= marked::typed(&below[..length], dialect).filter(|divisor| *divisor != whole(0))?;
            after = &below[length..];
        } else if let Some(above) = before.strip_suffix('/').map(|above| above.trim_end_matches(')')) {
            let start = above.trim_end_matches(|c: char| c.is_ascii_digit()).len();
            value = marked::typed(&above[start..], dialect).filter(|_| value != whole(0))? / value;
            before = above[..start].trim_end_matches('(');
        }
        let value = if after.trim_start().starts_with('%') { value / whole(100) } else { value };
        Some(if before.ends_with(['−', '-']) { -value } else { value })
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
}
