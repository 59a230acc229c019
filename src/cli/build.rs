use std::io::Write;

use serde_json::json;

use super::{Folders, Outcome, conclude, counted, report};
use crate::check::findings::Counts;
use crate::compute::Reuse;
use crate::output::record::Record;
use crate::output::write;
use crate::pipeline::{Options, Report, Solvers, Workbench};
use crate::render::pdf::Printer;
use crate::source::level::Level;
use crate::source::settings::base_url;
use crate::subjects;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folders: Folders,
    /// The published site's address, for canonical links, the sitemap and cards
    #[arg(long, value_name = "URL", value_parser = base_url)]
    base_url: Option<String>,
    /// Publish drafts too
    #[arg(long)]
    drafts: bool,
    /// How hard to hold every page to the rule for numbers, whatever the site and the pages say
    #[arg(long, value_enum, ignore_case = true)]
    level: Option<Level>,
    /// Publish the parts marked `when-profile="NAME"`; several are parted by commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    profile: Vec<String>,
    /// Print each article and the whole site to PDF, with an installed Chrome, Chromium or Edge
    #[arg(long)]
    pdf: bool,
    /// Run all code and solvers and print all PDFs again, even if nothing has changed
    #[arg(long)]
    fresh: bool,
    /// Print one JSON object, also when the build fails
    #[arg(long)]
    json: bool,
}

pub fn describe(counts: Counts) -> String {
    let listed = |counts: &[(&str, usize)]| {
        Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}"))).join(", ")
    };
    format!("Numbers: {}. Statements: {}.", listed(&counts.by_name()), listed(&counts.statements.by_name()))
}

/// Writes the site if it is sound.
fn build(folders: &Folders, options: &Options, workbench: &mut Workbench) -> Report {
    let folder = folders.out();
    if let Err(fault) = write::ensure_apart(&folders.root, &folder) {
        return Report { site: None, faults: fault.into() };
    }
    let mut built = workbench.build();
    if let Some(site) = built.site.as_ref().filter(|_| !report::has_faults(&built.faults)) {
        built.faults.extend(options.printer.print_all(&site.output));
    }
    let record = Record::new(
        options.base_url.clone(),
        options.drafts,
        options.level,
        options.profiles.clone(),
        options.pdf,
    );
    if let Some(site) = built.site.as_ref().filter(|_| !report::has_faults(&built.faults))
        && let Err(faults) = write::write(&site.output, record, &folder)
    {
        built.faults.extend(faults);
    }
    built
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let reuse = if arguments.fresh { Reuse::Fresh } else { Reuse::Cached };
    let options = Options {
        base_url: arguments.base_url.clone(),
        drafts: arguments.drafts,
        level: arguments.level,
        profiles: arguments.profile.clone(),
        is_preview: false,
        pdf: arguments.pdf,
        printer: Printer::after(arguments.folders.out(), reuse).into(),
    };
    let solvers = Solvers::new(subjects::ALL).with_reuse(reuse);
    // The workbench lives until the end, so that freeing it does not compete with writing the site.
    let mut workbench = Workbench::new(&arguments.folders.root, &options, &solvers);
    let Report { site, faults } = build(&arguments.folders, &options, &mut workbench);
    let (pages, counts) = site.map_or_else(Default::default, |site| (site.pages, site.counts));
    let printed = if arguments.json {
        let mut object = json!(counts);
        object["pages"] = json!(pages);
        report::add_json(&mut object, &faults);
        writeln!(out, "{object}")
    } else if report::has_faults(&faults) {
        Ok(())
    } else {
        let folder = arguments.folders.out();
        writeln!(out, "Built {} in {}. {}", counted(pages, "page"), folder.display(), describe(counts))
    };
    conclude(printed, faults)
}
