//! What an audit finds in one file.

use crate::diagnostic::{Code, Fault, Place};
use crate::passages::readable;
use crate::statements::verdict::{Judgement, Moduli, Statement, Tally, Verdict};

pub struct Finding {
    /// The text of its statement.
    pub text: String,
    /// The statement with its formulas in MathML, if it has any.
    pub html: Option<String>,
    pub fault: Fault,
    /// What is wrong, in Spanish.
    pub reason: String,
    pub moduli: Option<Moduli>,
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Finding {
        let reason = "este archivo queda sin revisar: no se encuentra, no está guardado en UTF-8 o es demasiado grande".into();
        Finding { text: String::new(), html: None, fault, reason, moduli: None }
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

/// Whether the author has marked a line with a comment, as not meant as it reads.
fn is_waived(place: &Place) -> bool {
    let end = place.whole_line().trim_end();
    ["% unchecked", "%unchecked", "<!-- unchecked -->"].iter().any(|comment| end.ends_with(comment))
}

impl Audit {
    /// `locate` gives the place of a link, and those of its premises.
    pub fn note(
        &mut self,
        statement: &Statement,
        text: &str,
        typeset: impl Fn() -> Option<String>,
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
            if is_waived(&place) {
                continue;
            }
            let (fault, reason) = match &link.verdict {
                Verdict::False(message) | Verdict::Malformed(message) => {
                    (Fault::at(Code::FalseStatement, place, message.to_string()), format!("{message:#}"))
                }
                Verdict::Doubtful(message) | Verdict::Rounded(message) => (
                    Fault::at(Code::Doubtful, place, message.to_string()).into_warning(),
                    format!("{message:#}"),
                ),
                Verdict::Untestable(reason) => (
                    Fault::at(Code::Untestable, place, format!("this identity cannot be tested: {reason}")),
                    format!("esta identidad no se puede comprobar: {}", reason.in_spanish()),
                ),
                Verdict::Proved | Verdict::Tested | Verdict::Unchecked(_) => continue,
            };
            self.findings.push(Finding {
                text: readable(text),
                html: typeset(),
                fault: fault.given(premises),
                // Inexact values and binomials print themselves in English.
                reason: reason.replace("about ", "aproximadamente ").replace(" choose ", " sobre "),
                moduli: link.moduli.clone(),
            });
        }
    }

    pub fn append(&mut self, other: Audit) {
        self.equations += other.equations;
        self.skipped += other.skipped;
        self.links += other.links;
        self.findings.extend(other.findings);
    }
}
