//! Changes to the output folder that can be taken back, if a later one fails.

use std::path::{Path, PathBuf};
use std::{fs, io};

enum Change {
    MadeFolder(PathBuf),
    RemovedFolder(PathBuf),
    Added(PathBuf),
    /// A file was removed or replaced, and is kept at `backup`.
    Displaced {
        path: PathBuf,
        backup: PathBuf,
    },
}

pub struct Journal {
    /// The folder for displaced files, which must be on the same file system as the output.
    backups: PathBuf,
    changes: Vec<Change>,
}

impl Journal {
    pub fn new(backups: &Path) -> Journal {
        Journal { backups: backups.into(), changes: Vec::new() }
    }

    fn next_backup(&self) -> PathBuf {
        self.backups.join(format!("old-{}", self.changes.len()))
    }

    pub fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = path.ancestors().take_while(|folder| !folder.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.changes.push(Change::MadeFolder(folder.into()));
        }
        Ok(())
    }

    /// Removes a folder, and fails unless it is empty.
    pub fn remove_folder(&mut self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)?;
        self.changes.push(Change::RemovedFolder(path.into()));
        Ok(())
    }

    pub fn remove_file(&mut self, path: &Path) -> io::Result<()> {
        let backup = self.next_backup();
        fs::rename(path, &backup)?;
        self.changes.push(Change::Displaced { path: path.into(), backup });
        Ok(())
    }

    /// Moves a file to a path at which there is nothing.
    pub fn add(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        fs::rename(staged, path)?;
        self.changes.push(Change::Added(path.into()));
        Ok(())
    }

    /// Moves a file to a path. An existing file is replaced in one step, so that the path is never empty.
    pub fn put(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        let change = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => {
                self.remove_folder(path)?;
                Change::Added(path.into())
            }
            Ok(_) => {
                let backup = self.next_backup();
                // Not every file system has hard links, so fall back on a copy.
                fs::hard_link(path, &backup).or_else(|_| fs::copy(path, &backup).map(drop))?;
                Change::Displaced { path: path.into(), backup }
            }
            Err(_) => Change::Added(path.into()),
        };
        fs::rename(staged, path)?;
        self.changes.push(change);
        Ok(())
    }

    /// Reverts the changes, newest first. It stops at the first failure, so that the record still names
    /// whatever is left.
    pub fn undo(self) -> io::Result<()> {
        for change in self.changes.into_iter().rev() {
            match change {
                Change::MadeFolder(path) => fs::remove_dir(path)?,
                Change::RemovedFolder(path) => fs::create_dir(path)?,
                Change::Added(path) => fs::remove_file(path)?,
                Change::Displaced { path, backup } => fs::rename(backup, path)?,
            }
        }
        Ok(())
    }
}
