//! Finds false mathematics in a text that belongs to no site.

mod markup;
mod moduli;
mod parts;

use std::ops::Range;
use std::sync::Arc;

pub use markup::Markup;

use crate::check::locate::{Excerpt, Locator};
use crate::diagnostic::{Code, Fault, Place, Source};
use crate::facts::phrase::Notation;
use crate::formula::macros::Macros;
use crate::maths::number::exact::Rational;
use crate::maths::syntax::numerals::Dialect;
use crate::passages::reader;
use crate::passages::{Passage, Role, readable};
use crate::statements::Text;
use crate::statements::read::PageSettings;
use crate::statements::verdict::{Judgement, Moduli, Statement, Tally, Verdict};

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
    fn note(&mut self, statement: &Statement, text: &str, mut place: impl FnMut(&Judgement) -> Place) {
        let is_evaluated = statement
            .verdicts()
            .any(|verdict| !matches!(verdict, Verdict::Unchecked(_) | Verdict::Untestable(_)));
        self.equations += usize::from(is_evaluated);
        self.skipped += usize::from(!is_evaluated);
        self.links.add(statement.verdicts());
        for link in statement.objections() {
            let fault = match &link.verdict {
                Verdict::False(message) | Verdict::Malformed(message) => {
                    Fault::at(Code::FalseStatement, place(link), message)
                }
                Verdict::Doubtful(message) | Verdict::Rounded(message) => {
                    Fault::at(Code::Doubtful, place(link), message).into_warning()
                }
                Verdict::Untestable(reason) => Fault::at(
                    Code::Untestable,
                    place(link),
                    format!("this identity cannot be tested: {reason}"),
                ),
                Verdict::Proved | Verdict::Tested | Verdict::Unchecked(_) => continue,
            };
            self.findings.push(Finding { text: readable(text), fault, moduli: link.moduli.clone() });
        }
    }

    /// Code is left alone, and so is what the page itself strikes out or marks as false.
    fn read_html(&mut self, html: &str, settings: &PageSettings, mut place: impl FnMut(Excerpt) -> Place) {
        reader::read(html, |_| {}, &mut |passage: &Passage| {
            let unread = passage.spans.iter().filter(|span| {
                matches!(span.role, Role::Notation(Notation::Code) | Role::Wrong | Role::Struck)
            });
            let Some(text) = Text::of(passage, unread.map(|span| span.range.clone())) else { return };
            for statement in text.statements(Dialect::Unknown, |_| vec![settings.clone()]) {
                let written = &passage.text[statement.range.clone()];
                self.note(&statement, written, |link| place(Excerpt::of_link(passage, &statement, link)));
            }
        });
    }

    fn read_parts(&mut self, source: &Arc<Source>, markup: Markup, settings: &PageSettings) {
        let mut macros = Arc::new(Macros::default());
        for part in parts::of(&source.text) {
            let Some(page) = markup::to_html(source, part.clone(), markup, &mut macros) else {
                self.read_plain(source, part, settings);
                continue;
            };
            self.skipped += page.unread_formulas;
            let mut locator = Locator::new(&page.traced, &page.registry.files);
            self.read_html(page.traced.html(), settings, |excerpt| {
                locator.place(&excerpt).unwrap_or_else(|| Place::new(source, part.start..part.start))
            });
        }
    }

    fn read_plain(&mut self, source: &Arc<Source>, part: Range<usize>, settings: &PageSettings) {
        for statement in
            Text::plain(&source.text[part.clone()]).statements(Dialect::Unknown, |_| vec![settings.clone()])
        {
            let statement = statement.moved(part.start);
            let place = |link: &Judgement| Place::new(source, statement.range_of(link));
            self.note(&statement, &source.text[statement.range.clone()], place);
        }
    }
}

pub fn audit(source: &Arc<Source>, markup: Markup, modulus: Option<Rational>) -> Audit {
    let (mut audit, settings) = (
        Audit::default(),
        PageSettings { modulus: modulus.or_else(|| moduli::declared(source)), is_lenient: false },
    );
    let opening = source.text.trim_start().chars().take(9).collect::<String>().to_lowercase();
    if markup == Markup::Html || opening.starts_with("<!doctype") || opening.starts_with("<html") {
        audit.read_html(&source.text, &settings, |excerpt| Place::new(source, excerpt.raw));
    } else {
        audit.read_parts(source, markup, &settings);
    }
    let mut failures = Vec::from_iter(
        audit.findings.iter_mut().filter_map(|finding| Some((&mut finding.fault, finding.moduli.as_ref()?))),
    );
    moduli::excuse(&mut failures, &source.text);
    audit
}
