//! Calls the stages in order. It knows no game.

pub mod audit;
mod chunks;
mod compose;
mod field;
mod finish;
mod scenes;
mod site_names;
mod workbench;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use compose::Composer;
use finish::{Assembly, Finisher};
pub use workbench::Workbench;

use crate::check::findings::Counts;
use crate::check::rule::Rule;
use crate::compute::{Reuse, Runner};
use crate::diagnostic::{self, Code, Fault, Faults};
use crate::facts::library::Library;
use crate::facts::own_solver;
use crate::facts::site::SiteFacts;
use crate::output::Output;
use crate::render::Publication;
use crate::render::pdf::Printer;
use crate::source::level::Level;
use crate::source::{self, Sources};
use crate::subjects::{self, Subject};
use crate::template::Templates;

#[derive(Clone, Default)]
pub struct Options {
    /// This overrides the site's base URL.
    pub base_url: Option<String>,
    pub drafts: bool,
    /// A preview is not served at the site's base URL.
    pub is_preview: bool,
    /// This overrides the level of the site and of each page.
    pub level: Option<Level>,
    /// The parts that are only for these profiles are published.
    pub profiles: Vec<String>,
    /// This asks for PDFs, whatever the site says.
    pub pdf: bool,
    pub printer: Arc<Printer>,
}

/// Solvers with the results that they have given. A preview keeps one between builds.
pub struct Solvers {
    subjects: &'static [Subject],
    pub library: Arc<Library>,
    pub own: own_solver::Results,
    pub runner: Runner,
}

impl Solvers {
    pub fn new(subjects: &'static [Subject]) -> Solvers {
        Solvers {
            subjects,
            library: Arc::new(subjects::library(subjects)),
            own: own_solver::Results::default(),
            runner: Runner::default(),
        }
    }

    pub fn with_reuse(self, reuse: Reuse) -> Solvers {
        Solvers { runner: Runner::new(reuse), ..self }
    }
}

/// A whole site, in memory.
pub struct Site {
    pub output: Output,
    pub pages: usize,
    pub counts: Counts,
    pub publication: Arc<Publication>,
    pub rule: Arc<Rule>,
    /// For each page's address, this names the sources of the other pages whose numbers it shows.
    pub quoted: BTreeMap<String, Vec<String>>,
}

/// How a build ended.
pub struct Report {
    /// The site is kept as far as it could be built, even if it has faults.
    pub site: Option<Site>,
    pub faults: Faults,
}

impl Report {
    /// Gives the site and its warnings if it keeps every rule, or else the faults.
    pub fn sound(self) -> Result<(Site, Faults), Faults> {
        match self.site {
            Some(site) if self.faults.iter().all(|fault| fault.is_warning()) => Ok((site, self.faults)),
            _ => Err(self.faults),
        }
    }
}

/// What the stages have made of a site, from which its files can be listed any number of times.
struct Build {
    sources: Sources,
    finisher: Finisher,
    assembly: Assembly,
    /// These faults belong to no single page.
    faults: Faults,
}

impl Build {
    fn report(&self) -> Report {
        let (Finisher { composer, rule }, mut faults) = (&self.finisher, self.faults.clone());
        let output = self.finisher.output(&self.assembly, &self.sources, &mut faults);
        rule.apply_levels(&mut faults);
        let quoting = self.assembly.pages.iter().filter(|page| !page.inventory.quoted.is_empty());
        let site = Site {
            quoted: quoting
                .map(|page| (page.summary.address.clone(), page.inventory.quoted.clone()))
                .collect(),
            output,
            pages: self.assembly.pages.len(),
            counts: self.assembly.counts,
            publication: composer.publication.clone(),
            rule: rule.clone(),
        };
        Report { site: Some(site), faults: diagnostic::tidy(faults) }
    }
}

pub fn build(root: &Path, options: &Options, solvers: &Solvers) -> Report {
    Workbench::new(root, options, solvers).build()
}

/// A misspelt profile would publish what is hidden from it.
fn warn_of_unused_profiles(sources: &Sources, options: &Options, faults: &mut Faults) {
    let texts = || sources.pages.iter().map(|page| &page.source).chain(sources.templates.values());
    for profile in &options.profiles {
        let names_it = |line: &str| {
            line.contains("-profile")
                && line.split(['"', '\'', ',', ' ', '=', '}']).any(|word| word == profile)
        };
        if !texts().any(|source| source.text.lines().any(names_it)) {
            faults.push(
                Fault::in_file(Code::Setting, "", format!("no page names the profile `{profile}`"))
                    .into_notice(),
            );
        }
    }
}

fn run_stages(root: &Path, options: &Options, solvers: &Solvers) -> Result<Build, Faults> {
    let mut faults = Faults::new();
    let Some(mut sources) = source::read(root, options.drafts, &mut faults) else { return Err(faults) };
    warn_of_unused_profiles(&sources, options, &mut faults);
    let transcripts = chunks::run(&sources, &solvers.runner, &mut faults);
    if transcripts.has_written {
        sources = source::read(root, options.drafts, &mut Faults::new()).unwrap_or(sources);
    }
    let facts = SiteFacts::gather(&sources, &solvers.library, &solvers.own, &solvers.runner, &mut faults);
    let Some(templates) = Templates::compile(&sources, solvers.subjects, &solvers.library, &mut faults)
    else {
        return Err(faults);
    };
    let (publication, globals) = site_names::define(&sources, &facts, options, &templates, &mut faults);
    let rule = Arc::new(Rule::new(&sources, options.level, templates.registry().clone()));

    let mut composer = Composer::new(templates, publication, facts, transcripts, &sources, globals);
    let composed = composer.pages(&sources);

    let finisher = Finisher { composer, rule };
    let assembly = finisher.assemble(finisher.pages(composed), &mut sources, &mut faults);
    Ok(Build { sources, finisher, assembly, faults })
}

#[cfg(test)]
mod tests;
