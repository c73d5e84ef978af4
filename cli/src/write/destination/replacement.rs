//! The old files that several new ones replace, which come back if not all can be replaced.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Calls `make` with a hidden name that is free beside `target`.
pub fn make_beside<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().prefix(".toleft-").make_in(folder_of(target), make)?.into_parts())
}

/// Dropping it undoes every change, unless it has been [confirmed](Self::confirm).
#[derive(Default)]
pub struct Replacement {
    /// Each path that changes, and the hidden name of the file that was there, if one was.
    changes: Vec<(PathBuf, Option<TempPath>)>,
}

impl Replacement {
    /// Removes the file at `path`, if there is one.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        if path.is_file() {
            let ((), hidden) = make_beside(path, |hidden| fs::rename(path, hidden))?;
            self.changes.push((path.into(), Some(hidden)));
        }
        Ok(())
    }

    /// Remembers what is at `path`, which is about to be replaced.
    pub fn keep(&mut self, path: &Path) -> io::Result<()> {
        if !path.is_file() {
            self.changes.push((path.into(), None));
            return Ok(());
        }
        // A second link leaves the file in place, but not every file system has links.
        let Ok(((), hidden)) = make_beside(path, |hidden| fs::hard_link(path, hidden)) else {
            return self.remove(path);
        };
        self.changes.push((path.into(), Some(hidden)));
        Ok(())
    }

    /// Deletes the old files.
    pub fn confirm(mut self) {
        self.changes.clear();
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        for (path, old) in self.changes.drain(..).rev() {
            match old {
                None => drop(fs::remove_file(path)),
                // An old file that cannot go back is better left under its hidden name than lost.
                Some(old) if fs::rename(&old, &path).is_err() => drop(old.keep()),
                Some(_) => {}
            }
        }
    }
}
