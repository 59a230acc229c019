//! Holds the numbers of a written file to the rule, and to those that its sources give now.

use super::findings::{Findings, Kind, Number};
use super::inspection;
use super::rule::{PageRules, Rule};
use crate::diagnostic::{Code, Fault, Faults, Place, Severity, Source, WrongNumber};

/// Labels and typed equations have no fact, and one fact may stand in for another, so each number is also held to its
/// twin in the fresh page. If numbers were added or removed, only the first that differs can be told.
fn differences<'a>(found: &'a [Number], fresh: &'a [Number]) -> Vec<(&'a Number, Option<&'a Number>)> {
    let in_order = |numbers: &'a [Number]| {
        let mut numbers: Vec<&Number> = numbers.iter().collect();
        numbers.sort_by_key(|number| number.raw.start);
        numbers
    };
    let twins = in_order(fresh).into_iter().map(Some).chain(std::iter::repeat(None));
    let pairs = in_order(found).into_iter().zip(twins);
    let differing = pairs
        .filter(|(a, b)| b.is_none_or(|b| a.text != b.text || (a.kind != b.kind && a.kind != Kind::Refused)));
    let told = differing.take(if found.len() == fresh.len() { usize::MAX } else { 1 });
    told.filter(|(number, _)| number.kind != Kind::Refused).collect()
}

/// A written file no longer leads back to its sources, so the same rules hold for all of it.
pub struct Proofreader<'a> {
    pub rule: &'a Rule,
    pub rules: &'a PageRules,
}

impl Proofreader<'_> {
    pub fn inspect(&self, html: &str) -> Findings {
        inspection::read(html, self.rule, &|_| self.rules)
    }

    /// `fresh` is what the sources make of the file, if it is up to date.
    pub fn read(&self, name: &str, text: &str, fresh: Option<&str>, faults: &mut Faults) -> Findings {
        let twins = fresh.filter(|fresh| *fresh != text).map(|fresh| self.inspect(fresh).numbers);
        self.compare(name, text, twins.as_deref(), faults)
    }

    /// `twins` are the numbers that the file should have.
    pub fn compare(&self, name: &str, text: &str, twins: Option<&[Number]>, faults: &mut Faults) -> Findings {
        let (source, mut findings) = (Source::new(name, text), self.inspect(text));
        // The fresh build has given the warnings, each at its source.
        let mut problems = std::mem::take(&mut findings.problems);
        problems.retain(|problem| problem.severity == Severity::Fault);
        if let Some(twins) = twins {
            for (number, twin) in differences(&findings.numbers, twins) {
                let truth = twin.map_or("no number".into(), |twin| format!("«{}»", twin.text));
                let mut fault = Fault::at(
                    Code::WrongNumber,
                    Place::new(&source, number.raw.clone()),
                    format!("«{}» has changed: the sources give {truth} here", number.text),
                );
                if let Some(Number { kind: Kind::Computed(fact) | Kind::Given(fact), .. }) = twin {
                    let expected = self.rule.fact(fact).map(|fact| fact.plain()).unwrap_or_default();
                    fault.wrong_number = Some(Box::new(WrongNumber {
                        fact: fact.clone(),
                        printed: number.text.clone(),
                        expected,
                    }));
                }
                faults.push(fault);
            }
        }
        faults.extend(problems.into_iter().map(|problem| {
            // Any number of a false statement may be the one that was changed.
            let place = Place::new(&source, problem.at.whole.clone());
            Fault { hint: None, ..problem.fault_at(Some(place)) }
        }));
        findings
    }
}
