//! What `audit` prints of a file, for people, editors, GitHub and other programs.

use serde_json::json;

use crate::cli::{counted, report};
use crate::diagnostic::Fault;
use crate::pipeline::audit::{Audit, Finding};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A count for each file, then each alarm with its line of source
    Text,
    /// `file:line:column: message`, for an editor
    Short,
    /// Commands by which GitHub Actions annotates a pull request
    Github,
    /// One object a file
    Json,
}

fn counts(file: &str, audit: &Audit) -> String {
    let warnings = audit.findings.iter().filter(|finding| finding.fault.is_warning()).count();
    let warned = if warnings == 0 { String::new() } else { format!(", {}", counted(warnings, "warning")) };
    let (evaluated, faults) =
        (counted(audit.equations, "equation"), counted(audit.findings.len() - warnings, "fault"));
    format!("{file}: {evaluated} evaluated, {} skipped, {faults}{warned}", audit.skipped)
}

fn object(file: &str, audit: &Audit) -> String {
    let described = |finding: &Finding| {
        let mut object = report::json(&finding.fault);
        object["text"] = json!(finding.text);
        object
    };
    let listed = |are_warnings: bool| {
        Vec::from_iter(
            audit.findings.iter().filter(|finding| finding.fault.is_warning() == are_warnings).map(described),
        )
    };
    let report = json!({
        "file": file,
        "equations": audit.equations,
        "skipped": audit.skipped,
        "statements": audit.links,
        "faults": listed(false),
        "warnings": listed(true),
    });
    report.to_string()
}

fn severity(fault: &Fault) -> &'static str {
    if fault.is_warning() { "warning" } else { "error" }
}

fn short(fault: &Fault) -> String {
    let line =
        format!("{}:{}:{}: {}: {}", fault.file, fault.line(), fault.column(), severity(fault), fault.message);
    line.replace(['\n', '\r'], " ")
}

/// A workflow command of GitHub Actions, whose paths are written with `/` from the top of the repository.
fn annotation(fault: &Fault) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let path = fault.file.replace(std::path::MAIN_SEPARATOR, "/");
    let file = escaped(path.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
    let (line, column) = (fault.line(), fault.column());
    format!(
        "::{} file={file},line={line},col={column},title=Trebejo::{}",
        severity(fault),
        escaped(&fault.message)
    )
}

impl Format {
    pub fn lines(self, file: &str, audit: &Audit) -> Vec<String> {
        let faults = audit.findings.iter().map(|finding| &finding.fault);
        match self {
            Format::Text => vec![counts(file, audit)],
            Format::Json => vec![object(file, audit)],
            Format::Short => faults.map(short).collect(),
            Format::Github => faults.map(annotation).collect(),
        }
    }

    /// Whether its lines are the alarms themselves, which then need not be shown again.
    pub fn lists_alarms(self) -> bool {
        matches!(self, Format::Short | Format::Github)
    }
}
