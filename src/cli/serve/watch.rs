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
/// The most builds in a row that a solver's files can set off. It may write a new name on each run.
const MAX_FOLLOW_UPS: usize = 3;
/// Folders beside the sources that hold no solver's code and may be huge.
const UNWATCHED: [&str; 5] = ["dist", "target", "node_modules", "__pycache__", "venv"];

pub struct Watch {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: mpsc::Receiver<notify::Result<Event>>,
    /// Files that a solver names, which are watched wherever they are.
    named: BTreeSet<PathBuf>,
    /// The files that changed while no build was running.
    edited_by_hand: BTreeSet<PathBuf>,
    /// The files that changed during the builds since the last edit by hand.
    during_builds: BTreeSet<PathBuf>,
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
            during_builds: BTreeSet::new(),
            follow_ups: 0,
        };
        for entry in root.read_dir()?.flatten() {
            watch.enter(&entry.path())?;
        }
        Ok(watch)
    }

    pub fn is_page(&self, path: &Path) -> bool {
        path.starts_with(self.root.join("content"))
            && address::of_page(&path.to_string_lossy()).is_some()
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

    /// Waits for changes that call for another build. Call it as soon as the last build has ended.
    pub fn next(&mut self) -> notify::Result<BTreeSet<PathBuf>> {
        let mut changed = self.gather(None)?;
        // A solver that writes a file on each run must not set itself off for ever.
        let may_be_solvers = |path: &PathBuf| !self.is_page(path) && !self.edited_by_hand.contains(path);
        let is_exhausted = self.follow_ups >= MAX_FOLLOW_UPS;
        changed.retain(|path| !(may_be_solvers(path) && (is_exhausted || self.during_builds.contains(path))));
        self.during_builds.extend(changed.iter().cloned());
        self.follow_ups += 1;
        while changed.is_empty() {
            let event = self.events.recv()?;
            changed = self.gather(Some(event))?;
            self.edited_by_hand.extend(changed.iter().cloned());
            (self.during_builds, self.follow_ups) = (BTreeSet::new(), 0);
        }
        Ok(changed)
    }
}
