//! A file that is written beside its place, and put there only when it is whole.

use super::replacement::{Replacement, folder_of, make_beside};
use super::{signals, unnamed};
use anyhow::Context;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use tempfile::TempPath;

const SQLITE_MARK: &[u8] = b"SQLite format 3\0";

/// SQLite does not let a database that it was given as bytes grow past this size.
const LARGEST_DATABASE: u64 = 1 << 30;

static HEEDS_SIGNALS: AtomicBool = AtomicBool::new(false);

/// Every named draft so far. An interruption removes them, and holds the lock until the process ends.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_drafts() {
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::mem::forget(drafts);
}

/// Dropping it removes the file.
pub struct Draft {
    file: File,
    /// `None` while the file is [unnamed].
    path: Option<TempPath>,
    target: PathBuf,
    /// Files that would mislead beside the new one, and are removed as it takes its place.
    outdated: Vec<PathBuf>,
    /// The state of the target when its layers were copied into this draft, if they were.
    copied: Option<Version>,
}

/// Enough about a file to tell that another program has written it.
#[derive(PartialEq)]
enum Version {
    Absent,
    Present { length: u64, modified: Option<SystemTime> },
}

impl Version {
    fn of(path: &Path) -> Self {
        fs::metadata(path).map_or(Self::Absent, |file| Self::Present {
            length: file.len(),
            modified: file.modified().ok(),
        })
    }
}

/// The logs that SQLite would play over whatever file has this name.
fn logs(database: &Path) -> [PathBuf; 2] {
    ["-wal", "-journal"].map(|suffix| {
        let mut log = database.as_os_str().to_owned();
        log.push(suffix);
        log.into()
    })
}

impl Draft {
    /// Also gives the handle to write through.
    pub fn beside(target: PathBuf) -> io::Result<(Self, File)> {
        let permissions = replaceable(&target)?;
        let mut drafts = drafts();
        if !HEEDS_SIGNALS.swap(true, Ordering::SeqCst) {
            signals::before_ending(remove_drafts)?;
        }
        let (file, path) = match unnamed::create_in(folder_of(&target)) {
            Some(file) => (file, None),
            None => make_beside(&target, |path| File::create_new(path))
                .map(|(file, path)| (file, Some(path)))?,
        };
        drafts.extend(path.as_deref().map(Path::to_path_buf));
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok((
            Self { file: file.try_clone()?, path, target, outdated: Vec::new(), copied: None },
            file,
        ))
    }

    /// Where it will be, in a form that two names of one place share.
    pub fn place(&self) -> Option<PathBuf> {
        Some(fs::canonicalize(folder_of(&self.target)).ok()?.join(self.target.file_name()?))
    }

    pub fn outdates(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.outdated.extend(files);
    }

    /// The bytes of the SQLite database that this one will replace, or none if there is no such
    /// database. Logs that have outlived their database will be removed.
    pub fn existing_database(&mut self) -> io::Result<Vec<u8>> {
        self.outdates(logs(&self.target));
        self.copied = Some(Version::of(&self.target));
        let mut file = match File::open(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            opened => opened?,
        };
        let mut bytes = Vec::new();
        (&mut file).take(SQLITE_MARK.len() as u64).read_to_end(&mut bytes)?;
        if bytes != SQLITE_MARK {
            return Ok(Vec::new());
        }
        if file.metadata()?.len() >= LARGEST_DATABASE {
            return Err(io::Error::other("layers are not added to a GeoPackage of 1 GiB or more"));
        }
        file.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// A network share or a quota may refuse data long after `write` has taken it.
    pub fn store(&self) -> io::Result<()> {
        self.file.sync_data().or_else(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
            _ => Err(error),
        })
    }

    /// Puts all the drafts in their places, or none. No interruption comes between two of them.
    /// Each comes with the name that an error gives it.
    pub fn publish(all: Vec<(String, Self)>) -> anyhow::Result<()> {
        signals::yield_if_interrupted();
        let _lock = drafts();
        // All that is likely to fail comes before the first file is replaced.
        let mut named = Vec::new();
        for (name, mut draft) in all {
            named.push((draft.prepare().with_context(|| name.clone())?, draft, name));
        }
        let mut replacement = Replacement::default();
        for path in named.iter().flat_map(|(_, draft, _)| &draft.outdated) {
            replacement.remove(path).with_context(|| path.display().to_string())?;
        }
        let count = named.len();
        for (index, (path, Self { file, target, .. }, name)) in named.into_iter().enumerate() {
            drop(file);
            // Nothing can fail after the last, so its old file need not be kept.
            if index + 1 < count {
                replacement.keep(&target).with_context(|| name.clone())?;
            }
            path.persist(target).map_err(|failure| failure.error).context(name)?;
        }
        replacement.confirm();
        Ok(())
    }

    /// Gives the draft a name, if it has none. A program may have opened the target by now.
    fn prepare(&mut self) -> io::Result<TempPath> {
        replaceable(&self.target)?;
        if self.copied.as_ref().is_some_and(|copied| *copied != Version::of(&self.target)) {
            return Err(io::Error::other("another program has written this database meanwhile"));
        }
        match self.path.take() {
            Some(path) => Ok(path),
            None => Ok(make_beside(&self.target, |path| unnamed::name(&self.file, path))?.1),
        }
    }
}

/// The permissions of the file that will be replaced, if there is one. A rename needs only the
/// right to write the folder, so a file that is read-only or in use is refused here.
fn replaceable(target: &Path) -> io::Result<Option<fs::Permissions>> {
    let Ok(permissions) = fs::metadata(target).map(|existing| existing.permissions()) else {
        return Ok(None);
    };
    if permissions.readonly() {
        Err(io::Error::other("the file is read-only"))
    } else if logs(target).iter().any(|log| log.exists()) {
        Err(io::Error::other("a program has this database open, or left a log of it behind"))
    } else {
        Ok(Some(permissions))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_that_was_written_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("layers.gpkg");
        let (mut draft, _) = Draft::beside(target.clone()).unwrap();
        draft.existing_database().unwrap();
        fs::write(&target, "theirs").unwrap();
        assert!(Draft::publish(vec![("layers.gpkg".into(), draft)]).is_err());
        assert_eq!(fs::read(target).unwrap(), b"theirs");
    }
}
