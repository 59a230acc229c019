mod formats;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use formats::Format;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::{Failure, Outcome, conclude, report};
use crate::diagnostic::{Code, Fault, Faults};
use crate::maths::number::exact::whole;
use crate::pipeline::audit::input::{self, STANDARD_INPUT, files_in};
use crate::pipeline::audit::{Audit, Book, Report, Shelf, audit};

/// So many files are shared among the cores before their results are printed.
const FILES_AT_ONCE: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// Text, Markdown (.md, .qmd, .Rmd), LaTeX (.tex) or HTML files in UTF-8, or folders of them; with `-` or none, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read equalities of whole numbers as congruences
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    modulus: Option<u64>,
    /// How to print what is found
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also write a page in Spanish with each alarm, typeset
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

/// A slip in the order of the arguments must not cost the author a chapter.
fn write_report(path: &Path, report: Report) -> Result<(), Fault> {
    let refused = |why: String| Fault::in_file(Code::Output, path.display().to_string(), why);
    if std::fs::read(path).is_ok_and(|old| !old.is_empty() && !Report::is_one(&old)) {
        return Err(refused("this exists and is no report of `audit`, so it is not overwritten".into()));
    }
    std::fs::write(path, report.page()).map_err(|error| refused(format!("cannot write it: {error}")))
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
    // An earlier report may be in the folder that is audited.
    let report_file = arguments.report.as_deref().map(input::identity);
    files.retain(|file| report_file.is_none() || file.as_deref().ok().map(input::identity) != report_file);
    let (mut all, mut printed, mut seen) = (Faults::new(), Ok(()), HashSet::new());
    let (format, mut page) =
        (if arguments.json { Format::Json } else { arguments.format }, Report::default());
    let mut shelf = Shelf::of(files.iter().flatten());
    let audited = |book: Result<Book, Fault>| match book {
        Ok(book) => audit(&book, arguments.modulus.map(whole)),
        Err(fault) => {
            IndexMap::from([(fault.file.clone(), Audit { findings: vec![fault.into()], ..Audit::default() })])
        }
    };
    for batch in files.chunks(FILES_AT_ONCE) {
        let books = Vec::from_iter(
            batch.iter().filter_map(|file| file.clone().map(|path| shelf.take(&path)).transpose()),
        );
        for (name, audit) in
            books.into_par_iter().with_max_len(1).map(audited).collect::<Vec<_>>().into_iter().flatten()
        {
            // Two documents may include one file.
            if seen.insert(input::identity(name.as_ref())) {
                for line in format.lines(&name, &audit) {
                    printed = printed.and_then(|()| writeln!(out, "{line}"));
                }
                if arguments.report.is_some() {
                    page.add(&name, &audit);
                }
                all.extend(audit.findings.into_iter().map(|finding| finding.fault));
            }
        }
    }
    let written = arguments.report.as_ref().map_or(Ok(()), |path| write_report(path, page));
    if !format.lists_alarms() {
        all.extend(written.err());
        return conclude(printed, all);
    }
    written?;
    if report::has_faults(&all) { Err(Failure::Reported) } else { Ok(printed?) }
}
