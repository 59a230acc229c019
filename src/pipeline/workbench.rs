//! Keeps a build, so that an edit which shows in one page alone redoes only that page.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::finish::Finished;
use super::{Build, Options, Report, Solvers, run_stages};
use crate::diagnostic::{self, Faults};
use crate::document::references;
use crate::render::imprint;
use crate::source;
use crate::template::Request;

/// A whole build is forced after this many revisions, because each leaves the page's old numbers and figures
/// in the registry.
const MAX_REVISIONS: usize = 100;

pub struct Workbench<'a> {
    root: &'a Path,
    options: &'a Options,
    solvers: &'a Solvers,
    kept: Option<Build>,
    pub(super) revisions: usize,
}

impl<'a> Workbench<'a> {
    pub fn new(root: &'a Path, options: &'a Options, solvers: &'a Solvers) -> Workbench<'a> {
        Workbench { root, options, solvers, kept: None, revisions: 0 }
    }

    pub fn build(&mut self) -> Report {
        self.discard();
        self.revisions = 0;
        match run_stages(self.root, self.options, self.solvers) {
            Ok(build) => self.kept.insert(build).report(),
            Err(faults) => Report { site: None, faults: diagnostic::tidy(faults) },
        }
    }

    /// Gives what `build` would, when only these files have changed.
    pub fn revise(&mut self, changed: &BTreeSet<PathBuf>) -> Report {
        self.revisions += changed.len();
        if self.revisions <= MAX_REVISIONS
            && let Some(build) = &mut self.kept
            && changed.iter().all(|path| build.revise(path).is_some())
        {
            return build.report();
        }
        self.build()
    }

    /// Drops the kept build on another thread, because freeing a large one is slow.
    fn discard(&mut self) {
        if let Some(build) = self.kept.take() {
            std::thread::spawn(move || drop(build));
        }
    }
}

impl Drop for Workbench<'_> {
    fn drop(&mut self) {
        self.discard();
    }
}

impl Build {
    /// Redoes one page. Gives `None` if the edit may show in another, and the build must then be discarded.
    fn revise(&mut self, path: &Path) -> Option<()> {
        let written = source::read_page(&self.sources, path)?;
        let is_same_file = |page: &&mut source::Page| page.source.name == written.source.name;
        let old_written = self.sources.pages.iter_mut().find(is_same_file)?;
        if old_written.front_matter_text() != written.front_matter_text() {
            return None;
        }
        let (pages, name) = (&self.assembly.pages, &written.source.name);
        let index = pages.iter().position(|page| page.summary.source_name == *name)?;
        let (composer, old) = (&self.finisher.composer, &pages[index]);
        let mut composed = composer.revised(old_written, &written, &old.summary)?;
        *old_written = written;

        let mut targets: references::Pages =
            pages.iter().map(|page| (page.summary.address.as_str(), &page.references)).collect();
        targets.insert(&old.summary.address, &composed.page.references);
        let (references, mut faults) = (&composed.page.references, Faults::new());
        references.resolve(&old.summary.address, &targets, composer.templates.registry(), &mut faults);
        composed.faults.extend(faults);

        let new = self.finisher.page(composed);
        // A fault in a title is also found where the title is listed, and its line may have moved.
        let blames_it =
            |page: &Finished| page.faults.iter().any(|fault| fault.file == old.summary.source_name);
        let is_blamed_elsewhere =
            pages.iter().enumerate().any(|(other, page)| other != index && blames_it(page));
        let (before, after) = rayon::join(|| self.imprint(old), || self.imprint(&new));
        if is_blamed_elsewhere || before != after {
            return None;
        }
        self.assembly.pages[index] = new;
        Some(())
    }

    /// Gathers all that other pages take from this one, so that an edit can be compared with it.
    fn imprint(&self, page: &Finished) -> Vec<String> {
        let composer = &self.finisher.composer;
        let mut imprint = vec![imprint::in_lists(
            &page.summary,
            &page.references,
            &composer.publication,
            composer.templates.registry(),
        )];
        imprint.extend(self.finisher.numbers_of(page, &self.sources.settings.numbers));
        for request in &page.requests {
            if let Request::Listing(listing) = request {
                imprint.push(listing.page.into());
            }
        }
        imprint
    }
}
