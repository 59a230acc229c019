//! Finds false mathematics in a text that belongs to no site.

mod latex;
mod markup;
mod moduli;
mod parts;

use std::ops::Range;
use std::sync::Arc;

pub use markup::Markup;
use rayon::prelude::*;

use crate::check::locate::Locator;
use crate::diagnostic::{Code, Fault, Place, Source};
use crate::facts::phrase::Notation;
use crate::formula::macros::{self, Macros};
use crate::maths::number::exact::Rational;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::Excerpt;
use crate::passages::reader;
use crate::passages::{Passage, Role, readable};
use crate::statements::read::PageSettings;
use crate::statements::verdict::{Judgement, Moduli, Statement, Tally, Verdict};
use crate::statements::{self, Checker};

pub struct Finding {
    /// The text of its statement.
    pub text: String,
    pub fault: Fault,
    moduli: Option<Moduli>,
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Finding {
        Finding { text: String::new(), fault, moduli: None }
    }
}

#[derive(Default)]
pub struct Audit {
    /// Chains of relations with a link that was evaluated, and those with none.
    pub equations: usize,
    pub skipped: usize,
    pub links: Tally,
    pub findings: Vec<Finding>,
}

impl Audit {
    /// `locate` gives the place of a link, and those of its premises.
    fn note(
        &mut self,
        statement: &Statement,
        text: &str,
        mut locate: impl FnMut(&Judgement) -> (Place, Vec<Place>),
    ) {
        let is_evaluated = statement
            .verdicts()
            .any(|verdict| !matches!(verdict, Verdict::Unchecked(_) | Verdict::Untestable(_)));
        self.equations += usize::from(is_evaluated);
        self.skipped += usize::from(!is_evaluated);
        self.links.add(statement.verdicts());
        for link in statement.objections() {
            let (place, premises) = locate(link);
            let fault = match &link.verdict {
                Verdict::False(message) | Verdict::Malformed(message) => {
                    Fault::at(Code::FalseStatement, place, message.to_string())
                }
                Verdict::Doubtful(message) | Verdict::Rounded(message) => {
                    Fault::at(Code::Doubtful, place, message.to_string()).into_warning()
                }
                Verdict::Untestable(reason) => {
                    Fault::at(Code::Untestable, place, format!("this identity cannot be tested: {reason}"))
                }
                Verdict::Proved | Verdict::Tested | Verdict::Unchecked(_) => continue,
            };
            self.findings.push(Finding {
                text: readable(text),
                fault: fault.given(premises),
                moduli: link.moduli.clone(),
            });
        }
    }

    /// Code is left alone, and so is what the page itself strikes out or marks as false.
    fn read_html(&mut self, html: &str, settings: &PageSettings, mut place: impl FnMut(&Excerpt) -> Place) {
        let mut checker = Checker::default();
        reader::read(html, |_| {}, &mut |passage: &Passage| {
            let unread = passage.spans.iter().filter(|span| {
                matches!(span.role, Role::Notation(Notation::Code) | Role::Wrong | Role::Struck)
            });
            let unread = unread.map(|span| span.range.clone()).collect();
            for statement in checker.passage(passage, unread, Dialect::Unknown, &|_| vec![settings.clone()]) {
                self.note(&statement, &passage.text[statement.range.clone()], |link| {
                    (
                        place(&statement.excerpt_of(link, passage)),
                        link.premises.iter().map(&mut place).collect(),
                    )
                });
            }
        });
    }

    fn append(&mut self, other: Audit) {
        self.equations += other.equations;
        self.skipped += other.skipped;
        self.links += other.links;
        self.findings.extend(other.findings);
    }

    fn of_part(
        source: &Arc<Source>,
        part: Range<usize>,
        markup: Markup,
        mut macros: Arc<Macros>,
        settings: &PageSettings,
    ) -> Audit {
        let mut audit = Audit::default();
        let Some(page) = markup::to_html(source, part.clone(), markup, &mut macros) else {
            audit.read_plain(source, part, settings);
            return audit;
        };
        audit.skipped += page.unread_formulas;
        let mut locator = Locator::new(&page.traced, &page.registry.files);
        audit.read_html(page.traced.html(), settings, |excerpt| {
            locator.place(excerpt).unwrap_or_else(|| Place::new(source, part.start..part.start))
        });
        audit
    }

    /// The parts are read on all cores. Each needs only the macros of those before it.
    fn read_parts(&mut self, source: &Arc<Source>, markup: Markup, settings: &PageSettings) {
        let (mut macros, mut jobs) = (Arc::new(Macros::default()), Vec::new());
        for part in parts::of(&source.text) {
            jobs.push((part.clone(), macros.clone()));
            if part.end < source.text.len() && macros::may_define(&source.text[part.clone()]) {
                markup::to_html(source, part, markup, &mut macros);
            }
        }
        let audits =
            jobs.into_par_iter().map(|(part, macros)| Audit::of_part(source, part, markup, macros, settings));
        audits.collect::<Vec<_>>().into_iter().for_each(|audit| self.append(audit));
    }

    fn read_plain(&mut self, source: &Arc<Source>, part: Range<usize>, settings: &PageSettings) {
        for statement in statements::in_plain_text(&source.text[part.clone()], Dialect::Unknown, &|_| {
            vec![settings.clone()]
        }) {
            let statement = statement.moved(part.start);
            let place = |link: &Judgement| (Place::new(source, statement.range_of(link)), Vec::new());
            self.note(&statement, &source.text[statement.range.clone()], place);
        }
    }
}

pub fn audit(source: &Arc<Source>, markup: Markup, modulus: Option<Rational>) -> Audit {
    let (mut audit, settings) = (
        Audit::default(),
        PageSettings { modulus: modulus.or_else(|| moduli::declared(source)), ..PageSettings::default() },
    );
    let opening = source.text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    if markup == Markup::Html || opening.starts_with("<!doctype") || opening.starts_with("<html") {
        audit.read_html(&source.text, &settings, |excerpt| Place::new(source, excerpt.raw.clone()));
    } else {
        audit.read_parts(source, markup, &settings);
    }
    let mut failures = Vec::from_iter(
        audit.findings.iter_mut().filter_map(|finding| Some((&mut finding.fault, finding.moduli.as_ref()?))),
    );
    moduli::excuse(&mut failures, &source.text);
    audit
}
