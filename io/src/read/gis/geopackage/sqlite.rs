//! A SQLite file as plain tables. Its views, virtual tables and computed columns are programs,
//! which need not end, and none of them is run.

use super::connection::{self, Journal};
use crate::error::{Cause, Context, Error, Result, bail, ensure, limit};
use crate::input::Input;
use crate::sqlite::quoted;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use std::collections::HashMap;
use tempfile::TempDir;

/// The rows may hold at most this many times the file's size. Rows can share a column's default
/// value, or the pages of a damaged file, so a small file could otherwise yield any amount of data.
const MAX_SHARING: u64 = 16;
/// What a row counts for, beside its text and blobs.
const ROW_BYTES: u64 = 32;

/// The marks that `table_xinfo` gives to columns that are not stored.
const OF_VIRTUAL_TABLE: i64 = 1;
const COMPUTED: i64 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Table,
    View,
    Virtual,
}

pub struct Database {
    connection: Connection,
    /// Holds the copy that the connection reads, if there is one.
    _folder: Option<TempDir>,
    /// By name, in lower case.
    kinds: HashMap<String, Kind>,
    bytes_left: u64,
}

pub fn text(value: ValueRef<'_>) -> Option<String> {
    match value {
        ValueRef::Integer(number) => Some(number.to_string()),
        ValueRef::Real(number) => Some(number.to_string()),
        ValueRef::Text(bytes) => Some(String::from_utf8_lossy(bytes).into()),
        ValueRef::Null | ValueRef::Blob(_) => None,
    }
}

/// SQLite would fill a page that is cut short with zeros.
fn check_length(input: &Input, has_journal: bool) -> Result<()> {
    let mut file = input.cursor();
    file.is_big_endian = true;
    let header = file.take(100)?;
    ensure!(header.starts_with(b"SQLite format 3\0"), file.error_at(0, "this is not a GeoPackage"));
    file.offset = 16;
    // The largest size is written as 1.
    let page = match u16::from_le_bytes(file.little()?) {
        1 => 1 << 16,
        size => u64::from(size),
    };
    file.offset = 28;
    // The count holds only if the writer that last changed the file kept it.
    let is_counted = !has_journal && header[24..28] == header[92..96];
    let (pages, length) = (if is_counted { file.u32()? } else { 0 }, input.bytes.len() as u64);
    ensure!(
        length >= page * u64::from(pages),
        file.error_at(28, format!("cut short: the header promises {pages} pages of {page} bytes"))
    );
    ensure!(
        length.is_multiple_of(page),
        file.error_at(16, format!("cut short: the file ends inside a page of {page} bytes"))
    );
    Ok(())
}

impl Database {
    pub fn open(input: &Input) -> Result<Self> {
        let journal = Journal::beside(&input.path).map_err(|cause| cause.at(&input.name, None))?;
        check_length(input, journal.is_some())?;
        Self::connect(input, journal.as_ref()).map_err(|cause| cause.at(&input.name, None))
    }

    fn connect(input: &Input, journal: Option<&Journal>) -> Result<Self> {
        let (connection, _folder) = connection::open(input, journal)?;
        let bytes_left =
            MAX_SHARING * (input.bytes.len() as u64 + journal.map_or(0, Journal::bytes));
        let (mut database, mut kinds) =
            (Self { connection, _folder, kinds: HashMap::new(), bytes_left }, HashMap::new());
        database.query("SELECT name, type, rootpage FROM sqlite_master", |row| {
            let kind = match (row[1].as_str(), row[2].as_i64()) {
                (Ok("table"), Ok(1..)) => Kind::Table,
                (Ok("table"), _) => Kind::Virtual,
                (Ok("view"), _) => Kind::View,
                _ => return Ok(()),
            };
            kinds.extend(text(row[0]).map(|name| (name.to_ascii_lowercase(), kind)));
            Ok(())
        })?;
        Ok(Self { kinds, ..database })
    }

    pub fn kind(&self, table: &str) -> Option<Kind> {
        self.kinds.get(&table.to_ascii_lowercase()).copied()
    }

    /// The names of the columns that are stored, and how many others there are.
    pub fn columns(&self, table: &str) -> Result<(Vec<String>, usize)> {
        ensure!(self.kind(table) == Some(Kind::Table), "there is no such table");
        let (mut stored, mut computed) = (Vec::new(), 0);
        let mut query = self
            .connection
            .prepare(&format!("PRAGMA table_xinfo({})", quoted(table)))
            .map_err(Error::malformed)?;
        for column in query
            .query_map([], |row| Ok((row.get("name")?, row.get("hidden")?)))
            .map_err(Error::malformed)?
        {
            match column.map_err(Error::malformed)? {
                (_, OF_VIRTUAL_TABLE) => bail!("this is a virtual table"),
                (_, COMPUTED) => computed += 1,
                (name, _) => stored.push(name),
            }
        }
        Ok((stored, computed))
    }

    /// The type that each column is declared with, by the column's name.
    pub fn declared_types(&self, table: &str) -> Result<HashMap<String, String>> {
        let types = || -> rusqlite::Result<_> {
            let mut query =
                self.connection.prepare(&format!("PRAGMA table_info({})", quoted(table)))?;
            query.query_map([], |row| Ok((row.get("name")?, row.get("type")?)))?.collect()
        };
        types().map_err(Error::malformed)
    }

    /// Visits these columns of each row, in order of id.
    pub fn for_each_row(
        &mut self,
        table: &str,
        columns: &[&str],
        visit: impl FnMut(&[ValueRef<'_>]) -> Result<()>,
    ) -> Result<()> {
        let (stored, _) = self.columns(table)?;
        for column in columns {
            let is_stored = stored.iter().any(|name| name.eq_ignore_ascii_case(column));
            ensure!(is_stored, "there is no stored column {column:?}");
        }
        let columns: Vec<_> = columns.iter().map(|name| quoted(name)).collect();
        // A plain scan gives each row as it finds it, so the limit acts in time.
        self.query(
            &format!("SELECT {} FROM {} NOT INDEXED", columns.join(", "), quoted(table)),
            visit,
        )
    }

    fn query(
        &mut self,
        query: &str,
        mut visit: impl FnMut(&[ValueRef<'_>]) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare(query).map_err(Error::malformed)?;
        let width = statement.column_count();
        let (mut rows, mut number) = (statement.query([]).map_err(Error::malformed)?, 0);
        while let Some(row) = rows.next().map_err(Error::malformed)? {
            number += 1;
            let values = (0..width)
                .map(|index| row.get_ref(index))
                .collect::<Result<Vec<_>, _>>()
                .map_err(Error::malformed)?;
            let bytes: usize =
                values.iter().map(|value| value.as_bytes().map_or(0, <[u8]>::len)).sum();
            self.bytes_left =
                self.bytes_left.checked_sub(ROW_BYTES + bytes as u64).ok_or_else(|| {
                    limit!(
                        "row {number}: the rows stand for over {MAX_SHARING} times the file's size"
                    )
                })?;
            visit(&values).with_context(|| format!("row {number}"))?;
        }
        Ok(())
    }
}
