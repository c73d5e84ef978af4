//! A file that is written beside its place, and put there only when it is whole.

use super::signals;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

const SQLITE_MARK: &[u8] = b"SQLite format 3\0";

/// SQLite does not let a database that it was given as bytes grow past this size.
const LARGEST_DATABASE: u64 = 1 << 30;

/// Every draft so far. An interruption removes them, and holds the lock until the process ends.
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
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Also gives the handle to write through.
    pub fn beside(target: PathBuf) -> io::Result<(Self, File)> {
        let permissions = fs::metadata(&target).ok().map(|existing| existing.permissions());
        if let Some(permissions) = &permissions {
            require_replaceable(&target, permissions)?;
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut drafts = drafts();
        if drafts.is_empty() {
            signals::before_ending(remove_drafts)?;
        }
        let (file, path) = tempfile::Builder::new()
            .prefix(".toleft-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?
            .into_parts();
        drafts.push(path.to_path_buf());
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok((Self { file: file.try_clone()?, path, target }, file))
    }

    /// Where it will be, in a form that two names of one place share.
    pub fn place(&self) -> Option<PathBuf> {
        Some(fs::canonicalize(&self.path).ok()?.with_file_name(self.target.file_name()?))
    }

    pub fn existing_database(&self) -> io::Result<Vec<u8>> {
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

    /// No interruption comes between two of them. Each has the name that an error gives it.
    pub fn publish(all: Vec<(String, Self)>) -> anyhow::Result<()> {
        signals::yield_if_interrupted();
        let _lock = drafts();
        all.into_iter().try_for_each(|(name, Self { file, path, target })| {
            drop(file);
            path.persist(target).map_err(|failure| anyhow::Error::new(failure.error).context(name))
        })
    }
}

/// A rename asks only the folder for leave, so the file's own objections are heard here.
fn require_replaceable(target: &Path, permissions: &fs::Permissions) -> io::Result<()> {
    // SQLite would play such a log over the new file.
    let has_log = |suffix: &str| {
        let mut log = target.as_os_str().to_owned();
        log.push(suffix);
        Path::new(&log).exists()
    };
    if permissions.readonly() {
        Err(io::Error::other("the file is read-only"))
    } else if has_log("-wal") || has_log("-journal") {
        Err(io::Error::other("a program has this database open, or left a log of it behind"))
    } else {
        Ok(())
    }
}
