//! Opens a SQLite file as its last committed transaction left it, and never changes it.

use crate::error::{Error, Result, ensure};
use crate::input::Input;
use crate::sqlite::{copy_in_memory, hardened};
use rusqlite::{Connection, OpenFlags};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A rollback journal starts with these bytes for as long as its transaction is unfinished.
const JOURNAL_SIGNATURE: &[u8] = b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";

/// What lies beside a database, and changes what its own bytes say.
pub enum Journal {
    /// A write-ahead log, with edits that are committed but not yet in the file.
    Log { database: PathBuf, bytes: u64 },
    /// A hot journal, with the pages that an unfinished transaction has overwritten in the file.
    Rollback(Vec<u8>),
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

impl Journal {
    /// SQLite keeps journals beside the real file, and not beside a link to it.
    pub fn beside(path: &Path) -> Result<Option<Self>> {
        let Some(database) = fs::canonicalize(path).ok().filter(|path| path.is_file()) else {
            return Ok(None);
        };
        let (log, journal) = (with_suffix(&database, "-wal"), with_suffix(&database, "-journal"));
        let pages = if journal.is_file() { fs::read(journal)? } else { Vec::new() };
        Ok(if pages.starts_with(JOURNAL_SIGNATURE) {
            Some(Self::Rollback(pages))
        } else if log.is_file() {
            Some(Self::Log { database, bytes: fs::metadata(log)?.len() })
        } else {
            None
        })
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Log { bytes, .. } => *bytes,
            Self::Rollback(pages) => pages.len() as u64,
        }
    }
}

/// The connection, and any folder that must outlive it.
pub fn open(input: &Input, journal: Option<&Journal>) -> Result<(Connection, Option<TempDir>)> {
    let (connection, folder) = match journal {
        None => (copy_in_memory(&input.bytes, true), None),
        Some(Journal::Log { database, .. }) => {
            (Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY), None)
        }
        Some(Journal::Rollback(pages)) => {
            // Such a journal ends with the path of another file, which SQLite might delete.
            ensure!(
                !pages.ends_with(JOURNAL_SIGNATURE),
                "its journal belongs to a transaction over several databases: open it once in the \
                 program that wrote it"
            );
            // Rolling back writes to the database, so SQLite is given a copy.
            let folder = tempfile::tempdir()?;
            let copy = folder.path().join("copy");
            fs::write(&copy, &input.bytes)?;
            fs::write(with_suffix(&copy, "-journal"), pages)?;
            (Connection::open_with_flags(copy, OpenFlags::SQLITE_OPEN_READ_WRITE), Some(folder))
        }
    };
    Ok((connection.and_then(hardened).map_err(Error::malformed)?, folder))
}
