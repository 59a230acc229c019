use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::{Folders, Outcome, build, conclude, counted, progress, report};
use crate::check::findings::Counts;
use crate::check::folder::Folder;
use crate::compute::Reuse;
use crate::diagnostic::{self, Code, Fault, Faults};
use crate::facts::Origin;
use crate::facts::library::Library;
use crate::output::record::Record;
use crate::output::write::wait_for_builds;
use crate::pipeline::{self, Options, Solvers};
use crate::render::pdf::Printer;
use crate::subjects;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folders: Folders,
    /// Trust the cache, and do not run again the code and the solvers whose results it holds, nor print again
    #[arg(long)]
    cached: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Proofs {
    /// How many times each second proof held, by its title.
    held: BTreeMap<&'static str, usize>,
    /// The names of the facts that the proofs confirmed.
    confirmed: BTreeSet<String>,
}

/// Runs the second proofs of every solved question. `derived` names the calculations that read only facts
/// with a second proof; they count as confirmed if every proof holds.
fn second_proofs(library: &Library, derived: Vec<String>, faults: &mut Faults) -> Proofs {
    let mut due = Vec::new();
    for question in library.answered() {
        for proof in (question.topic.second_proofs)(&question.argument) {
            due.push((question.clone(), proof));
        }
    }
    let bar = progress(due.len(), "Second proofs");
    let run = due.par_iter().with_max_len(1).map(|(question, proof)| library.confirm(question, proof));
    let results: Vec<_> = run.inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let mut proofs = Proofs::default();
    if results.iter().all(Result::is_ok) {
        proofs.confirmed.extend(derived);
    }
    for ((question, proof), result) in due.iter().zip(results) {
        match result {
            Ok(names) => {
                *proofs.held.entry(proof.title).or_default() += 1;
                proofs.confirmed.extend(names);
            }
            Err(why) => {
                let message = format!("{} fails: {}", proof.title, why.message);
                faults.push(Fault::in_file(Code::SecondProof, &question.name, message));
            }
        }
    }
    proofs
}

fn examine(folders: &Folders, solvers: &Solvers, faults: &mut Faults) -> Result<(Counts, Proofs), Faults> {
    let out = folders.out();
    let _lock = wait_for_builds(&out);
    let missing = || {
        Fault::in_file(Code::Stale, out.display().to_string(), "no build is recorded here")
            .hint("run `trebejo build` first")
    };
    let record = Record::read(&out)?.ok_or_else(missing)?;
    let bar = progress(1, "Solving");
    bar.tick();
    let site = pipeline::build(
        &folders.root,
        &Options {
            base_url: record.base_url.clone(),
            drafts: record.drafts,
            level: record.level,
            profiles: record.profiles.clone(),
            is_preview: false,
            pdf: record.pdf,
            printer: Printer::after(out.clone(), solvers.runner.reuse).into(),
        },
        solvers,
    );
    bar.finish_and_clear();
    let (site, warnings) = site.sound()?;
    faults.extend(warnings);
    if let Some(fault) = site.publication.printer.print_all(&site.output).pop() {
        let hint =
            format!("{}; `check --cached` prints nothing", fault.hint.as_deref().unwrap_or("try again"));
        return Err(fault.hint(hint).into());
    }
    let folder = Folder {
        path: &out,
        record: &record,
        fresh: &site.output,
        rule: &site.rule,
        quoted: &site.quoted,
        base_url: site.publication.base_url.as_deref(),
        numbers_page: &site.publication.numbers_page,
    };
    // Statements are counted from the fresh build, since only the sources tell a statement from its copy in a
    // table of contents. The files on disk are compared with that build.
    let counts = Counts { statements: site.counts.statements, ..folder.check(faults) };
    let mut printed = site.rule.registry.inserts.facts();
    printed.retain(|fact| matches!(*fact.origin, Origin::Calc { is_confirmed: true, .. }));
    let derived = printed.iter().map(|fact| fact.name.clone()).collect();
    Ok((counts, second_proofs(&solvers.library, derived, faults)))
}

fn print(
    arguments: &Arguments,
    counts: Counts,
    proofs: &Proofs,
    reused: usize,
    faults: &Faults,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !arguments.json {
        for (title, times) in &proofs.held {
            writeln!(out, "Agreed: {title} ({times})")?;
        }
        if !proofs.confirmed.is_empty() {
            writeln!(out, "Facts confirmed by a second proof: {}.", proofs.confirmed.len())?;
        }
        if arguments.cached {
            writeln!(out, "Not run again: {} taken from the cache, on trust.", counted(reused, "result"))?;
        }
        return writeln!(
            out,
            "{}{}",
            build::describe(counts),
            if report::has_faults(faults) { "" } else { " No faults." }
        );
    }
    let mut object = json!(counts);
    object["second_proofs"] = json!(proofs.held);
    object["confirmed"] = json!(proofs.confirmed);
    object["cached"] = json!(reused);
    report::add_json(&mut object, faults);
    writeln!(out, "{object}")
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let mut faults = Faults::new();
    let solvers = Solvers::new(subjects::ALL).with_reuse(if arguments.cached {
        Reuse::Cached
    } else {
        Reuse::Compared
    });
    let (counts, proofs) = examine(&arguments.folders, &solvers, &mut faults).unwrap_or_else(|fatal| {
        faults.extend(fatal);
        Default::default()
    });
    // A result may differ only in what no page shows, and that is no fault.
    let discrepancies = solvers.runner.discrepancies();
    if report::has_faults(&faults) && !discrepancies.is_empty() {
        faults.retain(|fault| fault.code != Code::Stale);
        faults.extend(discrepancies);
    }
    let faults = diagnostic::tidy(faults);
    conclude(print(arguments, counts, &proofs, solvers.runner.reused(), &faults, out), faults)
}
