use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use rayon::prelude::*;
use serde_json::json;

use super::{Outcome, conclude, counted, report};
use crate::diagnostic::{Code, Fault, Faults, Source};
use crate::maths::number::exact::{Rational, whole};
use crate::pipeline::audit::{Audit, Finding, Markup, audit};
use crate::source::normalise;

const MAX_BYTES: u64 = 64 << 20;
/// So many files are shared among the cores before their results are printed.
const FILES_AT_ONCE: usize = 256;
const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Arguments {
    /// Text, Markdown (.md, .qmd, .Rmd), LaTeX (.tex) or HTML files in UTF-8, or folders of them; with `-` or none, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read equalities of whole numbers as congruences
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    modulus: Option<u64>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

fn unreadable(name: &str, error: impl std::fmt::Display) -> Fault {
    Fault::in_file(Code::File, name, format!("cannot read it: {error}"))
}

fn text_of(input: io::Result<impl Read>, name: &str) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    input
        .and_then(|input| input.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(name, error))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Fault::in_file(
            Code::File,
            name,
            format!("this file is too large; the limit is {} MiB", MAX_BYTES >> 20),
        ));
    }
    let text = normalise(name, bytes)?;
    if text.contains('\0') {
        Err(Fault::in_file(Code::File, name, "this file is not UTF-8 text"))
    } else {
        Ok(text)
    }
}

fn audit_file(path: &Path, modulus: Option<Rational>) -> Result<Audit, Fault> {
    let name = path.display().to_string();
    let (text, markup) = if name == STANDARD_INPUT {
        (text_of(Ok(io::stdin()), &name)?, Markup::Markdown)
    } else {
        (text_of(std::fs::File::open(path), &name)?, Markup::of(path).unwrap_or(Markup::Plain))
    };
    Ok(audit(&Source::new(name, text), markup, modulus))
}

/// The texts of a folder in the order of their names, without hidden ones or pictures.
fn files_in(folder: &Path) -> Vec<Result<PathBuf, Fault>> {
    let name = folder.display().to_string();
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let is_text = |path: &Path| {
            path.is_file()
                && Markup::of(path).is_some()
                && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        };
        match entry {
            Ok(entry) if is_text(entry.path()) => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(unreadable(&name, error))),
        }
    }
    if files.is_empty() {
        files.push(Err(Fault::in_file(
            Code::File,
            name,
            "this folder holds no .md, .qmd, .Rmd, .tex, .txt or .html file",
        )));
    }
    files
}

fn summary(file: &str, audit: &Audit, as_json: bool) -> String {
    let (warnings, faults): (Vec<&Finding>, Vec<_>) =
        audit.findings.iter().partition(|finding| finding.fault.is_warning());
    if !as_json {
        let warned = if warnings.is_empty() {
            String::new()
        } else {
            format!(", {}", counted(warnings.len(), "warning"))
        };
        let (evaluated, faults) = (counted(audit.equations, "equation"), counted(faults.len(), "fault"));
        return format!("{file}: {evaluated} evaluated, {} skipped, {faults}{warned}", audit.skipped);
    }
    let described = |finding: &Finding| {
        let mut object = report::json(&finding.fault);
        object["text"] = json!(finding.text);
        object
    };
    let [faults, warnings] =
        [faults, warnings].map(|listed| Vec::from_iter(listed.into_iter().map(described)));
    let report = json!({
        "file": file,
        "equations": audit.equations,
        "skipped": audit.skipped,
        "statements": audit.links,
        "faults": faults,
        "warnings": warnings,
    });
    report.to_string()
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let mut files = Vec::new();
    for path in &arguments.files {
        files.extend(if path.is_dir() { files_in(path) } else { vec![Ok(path.clone())] });
    }
    if files.is_empty() {
        // A script that meant to name files must not pass for having named none.
        if io::stdin().is_terminal()
            || io::BufRead::fill_buf(&mut io::stdin().lock()).is_ok_and(<[u8]>::is_empty)
        {
            clap::Error::raw(
                ErrorKind::MissingRequiredArgument,
                "name a FILE or a folder, or give a text on standard input\n",
            )
            .exit();
        }
        files.push(Ok(STANDARD_INPUT.into()));
    }
    let (mut all, mut printed) = (Faults::new(), Ok(()));
    let audited = |file: &Result<PathBuf, Fault>| {
        let name = file.as_ref().map_or_else(|fault| fault.file.clone(), |path| path.display().to_string());
        let audit = file.clone().and_then(|path| audit_file(&path, arguments.modulus.map(whole)));
        (name, audit.unwrap_or_else(|fault| Audit { findings: vec![fault.into()], ..Audit::default() }))
    };
    for batch in files.chunks(FILES_AT_ONCE) {
        for (name, audit) in batch.par_iter().with_max_len(1).map(audited).collect::<Vec<_>>() {
            printed = printed.and_then(|()| writeln!(out, "{}", summary(&name, &audit, arguments.json)));
            all.extend(audit.findings.into_iter().map(|finding| finding.fault));
        }
    }
    conclude(printed, all)
}
