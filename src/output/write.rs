//! Puts a site in its folder without losing anything.
//!
//! Changed files are first written in full to a staging folder, so a full disk stops the build
//! before the site is touched. They are then renamed into place, under a record that names both
//! the old files and the new. If one cannot be, those before it are taken back. In an empty
//! folder, the writing and the renaming overlap.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use rayon::prelude::*;

use super::Output;
use super::journal::Journal;
use super::record::{self, Record};
use crate::diagnostic::{Code, Fault, Faults};
use crate::source::FOLDERS;

const LOCK: &str = ".trebejo-lock";
/// The number of files in each staging folder. Threads that share a folder wait for each other, and a large
/// folder is slow to search.
const BATCH: usize = 64;
const STAGING: &str = ".trebejo-staging";

/// An address and its bytes.
type File<'a> = (&'a str, &'a [u8]);

/// A path with its links and its `..` resolved, even if its end does not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == std::path::Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = dunce::canonicalize(&real).unwrap_or(real);
        }
    }
    Ok(real)
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| {
        Fault::in_file(Code::Output, path.display().to_string(), format!("cannot write here: {error}"))
    }
}

/// Refuses a folder that is, holds or is inside the sources.
pub fn ensure_apart(root: &Path, out: &Path) -> Result<(), Fault> {
    let real = resolved(out).map_err(failure(out))?;
    for folder in FOLDERS {
        let sources = resolved(&root.join(folder)).map_err(failure(root))?;
        if sources.starts_with(&real) || real.starts_with(&sources) {
            let message = format!("the output folder overlaps the site's sources in `{folder}`");
            return Err(Fault::in_file(Code::Output, out.display().to_string(), message)
                .hint("give --out a folder of its own"));
        }
    }
    Ok(())
}

/// Waits until no build is writing to the folder. The lock lasts as long as the file is open.
pub fn wait_for_builds(out: &Path) -> Option<fs::File> {
    [out.join(LOCK), out.into()]
        .iter()
        .find_map(|path| fs::File::open(path).ok().filter(|lock| lock.lock_shared().is_ok()))
}

/// Locks the folder itself or, where the system cannot, as on Windows and NFS, a file inside it.
fn lock(out: &Path) -> io::Result<fs::File> {
    let locked = |file: fs::File| file.lock().map(|()| file);
    fs::File::open(out).and_then(locked).or_else(|_| {
        fs::File::options().create(true).write(true).truncate(false).open(out.join(LOCK)).and_then(locked)
    })
}

struct Folder<'a> {
    path: &'a Path,
    was_empty: bool,
    old: Record,
    /// Files of the last build that this one does not make, and that nobody has changed since.
    stale: BTreeSet<String>,
}

impl Folder<'_> {
    fn is_behind_link(&self, address: &str) -> bool {
        address.match_indices('/').any(|(slash, _)| self.path.join(&address[..slash]).is_symlink())
    }

    fn holds_only_stale(&self, address: &str) -> bool {
        let mut files = walkdir::WalkDir::new(self.path.join(address))
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        files.all(|file| {
            file.path()
                .strip_prefix(self.path)
                .ok()
                .and_then(Path::to_str)
                .is_some_and(|inner| self.stale.contains(&inner.replace(std::path::MAIN_SEPARATOR, "/")))
        })
    }

    /// Whether a file must be written; a fault if that would destroy one that is not ours.
    fn needs(&self, address: &str, bytes: &[u8]) -> Result<bool, Fault> {
        if self.was_empty {
            return Ok(true);
        }
        let in_the_way = |address: &str| {
            let fault = Fault::in_file(
                Code::Output,
                self.path.join(address).display().to_string(),
                "Trebejo did not write this, and will not overwrite it",
            );
            fault.hint("move it away, or choose another folder with --out")
        };
        for parent in address.match_indices('/').map(|(slash, _)| &address[..slash]) {
            if self.path.join(parent).symlink_metadata().is_ok_and(|found| !found.is_dir())
                && !self.stale.contains(parent)
            {
                return Err(in_the_way(parent));
            }
        }
        let path = self.path.join(address);
        let Ok(found) = path.symlink_metadata() else { return Ok(true) };
        let is_renamed = || self.stale.iter().any(|stale| stale.to_lowercase() == address.to_lowercase());
        if found.is_file()
            && found.len() == bytes.len() as u64
            && fs::read(&path).is_ok_and(|old| old == bytes)
            && !is_renamed()
        {
            Ok(false)
        } else if (found.is_file() && (self.old.hashes(address).next().is_some() || is_renamed()))
            || (found.is_dir() && self.holds_only_stale(address))
        {
            Ok(true)
        } else {
            Err(in_the_way(address))
        }
    }

    fn remove_stale(&self, journal: &mut Journal) -> Result<(), Fault> {
        for address in &self.stale {
            let path = self.path.join(address);
            journal.remove_file(&path).map_err(failure(&path))?;
            for (slash, _) in address.rmatch_indices('/') {
                if journal.remove_folder(&self.path.join(&address[..slash])).is_err() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.path.join(format!("{STAGING}/{}/{index}", index / BATCH))
    }

    fn stage(&self, batch: usize, files: &[File]) -> Result<(), Fault> {
        fs::create_dir_all(self.path.join(format!("{STAGING}/{batch}"))).map_err(failure(self.path))?;
        for ((address, bytes), index) in files.iter().zip(batch * BATCH..) {
            fs::write(self.staged(index), bytes).map_err(failure(&self.path.join(address)))?;
        }
        Ok(())
    }

    fn put(&self, batch: usize, files: &[File], journal: &mut Journal) -> Result<(), Fault> {
        let put = if self.was_empty { Journal::add } else { Journal::put };
        for ((address, _), index) in files.iter().zip(batch * BATCH..) {
            let path = self.path.join(address);
            put(journal, &self.staged(index), &path).map_err(failure(&path))?;
        }
        Ok(())
    }

    fn put_record(&self, name: &str, journal: &mut Journal) -> Result<(), Fault> {
        let path = self.path.join(record::NAME);
        journal.put(&self.path.join(STAGING).join(name), &path).map_err(failure(&path))
    }

    fn make_way(&self, changed: &[File], journal: &mut Journal) -> Result<(), Fault> {
        self.put_record("during", journal)?;
        self.remove_stale(journal)?;
        let folders: BTreeSet<&str> =
            changed.iter().filter_map(|(address, _)| Some(address.rsplit_once('/')?.0)).collect();
        for folder in folders.into_iter().map(|folder| self.path.join(folder)) {
            journal.make_folder(&folder).map_err(failure(&folder))?;
        }
        Ok(())
    }

    fn stage_records(&self, new: &Record) -> io::Result<()> {
        let (staging, mut during) = (self.path.join(STAGING), self.old.clone());
        during.pending.extend(new.files.clone());
        fs::create_dir_all(&staging)?;
        fs::write(staging.join("during"), during.to_json())?;
        fs::write(staging.join("after"), new.to_json())
    }

    fn swap(&self, changed: &[File], new: &Record, journal: &mut Journal) -> Result<(), Fault> {
        let batches = || changed.par_chunks(BATCH).enumerate();
        if self.was_empty {
            // An empty folder has no site to protect, so one batch is moved while the next is written.
            self.stage_records(new).map_err(failure(self.path))?;
            self.make_way(changed, journal)?;
            let journal = Mutex::new(&mut *journal);
            batches().try_for_each(|(batch, files)| {
                self.stage(batch, files)?;
                self.put(batch, files, &mut journal.lock().unwrap())
            })?;
        } else {
            batches().try_for_each(|(batch, files)| self.stage(batch, files))?;
            self.stage_records(new).map_err(failure(self.path))?;
            self.make_way(changed, journal)?;
            for (batch, files) in changed.chunks(BATCH).enumerate() {
                self.put(batch, files, journal)?;
            }
        }
        self.put_record("after", journal)
    }

    fn replace(&self, changed: &[File], new: &Record) -> Result<(), Fault> {
        let mut journal = Journal::new(&self.path.join(STAGING));
        self.swap(changed, new, &mut journal).map_err(|fault| match journal.undo() {
            Ok(()) => fault,
            Err(error) => {
                fault.hint(format!("the folder is left half written ({error}); the next build mends it"))
            }
        })
    }
}

/// `new` holds the options of the command line, which the record keeps for `check`.
pub fn write(output: &Output, mut new: Record, out: &Path) -> Result<(), Faults> {
    let files: Vec<(&str, &super::Body)> = output.files().collect();
    let hashes: BTreeMap<String, String> = files
        .par_iter()
        .with_max_len(1)
        .map(|(address, body)| (address.to_string(), record::hash(body.bytes())))
        .collect();
    new.files = hashes;

    fs::create_dir_all(out).map_err(failure(out))?;
    let _lock = lock(out).map_err(failure(out))?;
    let mut folder = Folder {
        path: out,
        was_empty: fs::read_dir(out).map_err(failure(out))?.next().is_none(),
        old: Record::read(out)?.unwrap_or_default(),
        stale: BTreeSet::new(),
    };
    let is_ours = |address: &&String| {
        let found = fs::read(out.join(address)).map(|bytes| record::hash(&bytes));
        !folder.is_behind_link(address)
            && found.is_ok_and(|found| folder.old.hashes(address).any(|hash| *hash == found))
    };
    folder.stale = folder
        .old
        .addresses()
        .filter(|address| !new.files.contains_key(*address))
        .filter(is_ours)
        .cloned()
        .collect();

    let (mut changed, mut faults) = (Vec::new(), Faults::new());
    for ((address, body), needed) in files
        .iter()
        .zip(files.par_iter().map(|(address, body)| folder.needs(address, body.bytes())).collect::<Vec<_>>())
    {
        match needed {
            Ok(true) => changed.push((*address, body.bytes())),
            Ok(false) => {}
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Err(crate::diagnostic::tidy(faults));
    }
    // Remove any staging folder that a killed build left behind.
    let _ = fs::remove_dir_all(out.join(STAGING));
    let result =
        if changed.is_empty() && folder.old == new { Ok(()) } else { folder.replace(&changed, &new) };
    let _ = fs::remove_dir_all(out.join(STAGING));
    Ok(result?)
}
