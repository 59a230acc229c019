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
        let reason = "no se pudo leer un archivo, y lo que contiene queda sin revisar".into();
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
                // A value that is not exact prints itself in English.
                reason: reason.replace("about ", "aproximadamente "),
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
