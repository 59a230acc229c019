//! Waits for the author's edits, and tells them from what a solver does to the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::source::{FOLDERS, is_litter};
use crate::text::address;

/// How long to wait for another event, since an editor's save is several in a row.
const SETTLE: Duration = Duration::from_millis(10);
/// A file that changes during so many runs of the solvers in a row is taken for their output.
const MAX_RUNS_IN_A_ROW: usize = 5;
/// The most runs in a row that files with new names can set off. A solver may write another on each run.
const MAX_FOLLOW_UPS: usize = 3;
/// Folders beside the sources that hold no solver's code and may be huge.
const UNWATCHED: [&str; 5] = ["dist", "target", "node_modules", "__pycache__", "venv"];

/// What some changes call for.
pub enum Next {
    /// Only these pages have changed.
    Pages(BTreeSet<PathBuf>),
    /// Solvers seem to have written files that the site reads, so it is built again with the results that they gave.
    Build,
    Solve,
}

pub struct Watch {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: mpsc::Receiver<notify::Result<Event>>,
    /// Files that a solver names, which are watched wherever they are.
    named: BTreeSet<PathBuf>,
    /// The files that changed while no build was running.
    edited_by_hand: BTreeSet<PathBuf>,
    /// For each file that changed during the solvers' last run, during how many in a row it has.
    runs_in_a_row: BTreeMap<PathBuf, usize>,
    runs: usize,
    /// The files that have changed during any run.
    seen: BTreeSet<PathBuf>,
    follow_ups: usize,
}

fn is_watched(root: &Path, path: &Path) -> bool {
    let parts: Vec<_> =
        path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    let is_source = parts.first().is_some_and(|first| FOLDERS.contains(&first.as_ref()));
    !parts.iter().any(|part| {
        is_litter(part) || (!is_source && (part.starts_with('.') || UNWATCHED.contains(&part.as_ref())))
    })
}

/// Ignores the events of merely reading a file, which every build causes.
fn is_change(event: &Event) -> bool {
    !matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write))
}

impl Watch {
    pub fn start(root: &Path) -> notify::Result<Watch> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        watcher.watch(root, RecursiveMode::NonRecursive)?;
        let mut watch = Watch {
            root: root.into(),
            watcher,
            events,
            named: BTreeSet::new(),
            edited_by_hand: BTreeSet::new(),
            runs_in_a_row: BTreeMap::new(),
            runs: 0,
            seen: BTreeSet::new(),
            follow_ups: 0,
        };
        for entry in root.read_dir()?.flatten() {
            watch.enter(&entry.path())?;
        }
        Ok(watch)
    }

    fn is_page(&self, path: &Path) -> bool {
        let name = path.to_string_lossy();
        path.starts_with(self.root.join("content"))
            && (address::of_page(&name).is_some() || address::is_quarto(&name))
            && !self.named.contains(path)
    }

    /// Also watches the files that solvers name, such as a program that is compiled into `target`.
    pub fn follow(&mut self, files: BTreeSet<PathBuf>) {
        for folder in files.iter().filter_map(|file| file.parent()) {
            if !folder.starts_with(&self.root) || !is_watched(&self.root, folder) {
                // If the folder is gone, running the solver will report it.
                let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.named = files;
    }

    /// Watches a path if it is one of the root's folders, and is still there.
    fn enter(&mut self, path: &Path) -> notify::Result<()> {
        if path.parent() != Some(&self.root) || !path.is_dir() || !is_watched(&self.root, path) {
            return Ok(());
        }
        self.watcher.watch(path, RecursiveMode::Recursive).or_else(|error| {
            let is_gone = matches!(error.kind, notify::ErrorKind::PathNotFound)
                || error.paths.iter().any(|path| !path.exists())
                || !path.exists();
            if is_gone { Ok(()) } else { Err(error) }
        })
    }

    /// Returns the changed paths once events stop coming, without those created and deleted meanwhile.
    fn gather(&mut self, first: Option<notify::Result<Event>>) -> notify::Result<BTreeSet<PathBuf>> {
        let mut is_new: BTreeMap<PathBuf, bool> = BTreeMap::new();
        let later = std::iter::from_fn(|| self.events.recv_timeout(SETTLE).ok());
        for event in first.into_iter().chain(later).flatten().filter(is_change) {
            for path in event.paths {
                is_new.entry(path).or_insert(event.kind.is_create());
            }
        }
        let came_and_went = |path: &Path| is_new.get(path) == Some(&true) && !path.exists();
        let mut changed = BTreeSet::new();
        for path in is_new.keys() {
            let is_of_site = path.starts_with(&self.root) && is_watched(&self.root, path);
            if (is_of_site || self.named.contains(path)) && !path.ancestors().any(came_and_went) {
                self.enter(path)?;
                changed.insert(path.clone());
            }
        }
        Ok(changed)
    }

    /// Takes out of the files that changed while the solvers ran those that they seem to write, since they must not set
    /// themselves off for ever. A solver writes its files on every run, and an author does not.
    fn take_outputs(&mut self, changed: &mut BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        let in_a_row = |path: &PathBuf| self.runs_in_a_row.get(path).unwrap_or(&0) + 1;
        self.runs_in_a_row = changed.iter().map(|path| (path.clone(), in_a_row(path))).collect();
        (self.runs, self.follow_ups) = (self.runs + 1, self.follow_ups + 1);
        let is_output = |path: &PathBuf| {
            let is_regular = self.runs_in_a_row[path] >= MAX_RUNS_IN_A_ROW.min(self.runs).max(2);
            let is_another_name = self.follow_ups > MAX_FOLLOW_UPS && !self.seen.contains(path);
            !self.is_page(path) && !self.edited_by_hand.contains(path) && (is_regular || is_another_name)
        };
        let outputs = BTreeSet::from_iter(changed.extract_if(.., is_output));
        self.seen.extend(changed.iter().cloned());
        outputs
    }

    /// Waits for changes that call for another build. Call it as soon as the last has ended, and say if it ran solvers.
    pub fn next(&mut self, has_solved: bool) -> notify::Result<Next> {
        let mut changed = self.gather(None)?;
        let outputs = if has_solved { self.take_outputs(&mut changed) } else { BTreeSet::new() };
        let is_source =
            |path: &PathBuf| FOLDERS.iter().any(|folder| path.starts_with(self.root.join(folder)));
        if changed.iter().all(|path| self.is_page(path)) && outputs.iter().any(is_source) {
            return Ok(Next::Build);
        }
        while changed.is_empty() {
            let event = self.events.recv()?;
            changed = self.gather(Some(event))?;
            self.edited_by_hand.extend(changed.iter().cloned());
            self.follow_ups = 0;
        }
        Ok(if changed.iter().all(|path| self.is_page(path)) { Next::Pages(changed) } else { Next::Solve })
    }
}
