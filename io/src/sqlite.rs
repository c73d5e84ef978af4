//! What the reader and the writer of GeoPackages both need of SQLite.

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, Result};
use std::io::Read;

/// The name of a table or a column, as a statement must give it.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A database in memory with a copy of these bytes, or a new one if they are too few for a header.
pub fn copy_in_memory(bytes: &[u8], is_read_only: bool) -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    if let Some((before, [_, _, after @ ..])) = bytes.split_at_checked(18) {
        // These two bytes say whether there is a log, which a database in memory cannot have.
        let unlogged = before.chain(&[1, 1][..]).chain(after);
        connection.deserialize_read_exact(MAIN_DB, unlogged, bytes.len(), is_read_only)?;
    }
    Ok(connection)
}

/// Applies the settings that SQLite advises for files from strangers, so that no SQL which came with
/// the file is run.
pub fn hardened(connection: Connection) -> Result<Connection> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.pragma_update(None, "cell_size_check", true)?;
    Ok(connection)
}
