//! GeoPackage: each table of features is a layer.

use super::geometry::{self, Geometry};
use super::{Crs, wkb};
use crate::read::Dataset;
use crate::read::cursor::Cursor;
use crate::read::input::Input;
use crate::write::Cell;
use anyhow::{Context, Result, bail, ensure};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

const TABLES: &str = "\
    SELECT g.table_name, g.column_name, s.organization, s.organization_coordsys_id, s.definition, m.type
    FROM gpkg_geometry_columns g
    LEFT JOIN gpkg_spatial_ref_sys s ON s.srs_id = g.srs_id
    LEFT JOIN sqlite_master m ON m.name = g.table_name COLLATE NOCASE
    ORDER BY g.table_name";

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let layers = open(input).and_then(|database| read_layers(&database, data));
    layers.with_context(|| input.name.clone())
}

fn open(input: &Input) -> Result<Connection> {
    // A program that has the file open keeps its latest edits in a log beside it.
    let mut log = input.path.clone().into_os_string();
    log.push("-wal");
    if std::path::Path::new(&log).is_file() {
        return Ok(Connection::open_with_flags(
            std::path::absolute(&input.path)?,
            OpenFlags::SQLITE_OPEN_READ_ONLY,
        )?);
    }
    let mut bytes = input.bytes.clone();
    ensure!(
        bytes.starts_with(b"SQLite format 3\0") && bytes.len() > 100,
        "this is not a GeoPackage"
    );
    // These say whether there is a log, which a database in memory cannot have.
    bytes[18..20].fill(1);
    let mut database = Connection::open_in_memory()?;
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true)?;
    Ok(database)
}

fn read_layers(database: &Connection, data: &mut Dataset) -> Result<()> {
    // A view is a program, which need not end.
    database.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    let mut tables = database.prepare(TABLES).context("cannot list the tables of features")?;
    let mut tables = tables.query([])?;
    while let Some(table) = tables.next()? {
        let text =
            |column: usize| table.get::<_, Option<String>>(column).map(Option::unwrap_or_default);
        let (name, first) = (text(0)?, data.curves.len());
        if text(5)? == "view" {
            data.skipped.add("view", 1);
        } else if data.declare_layer(&name) {
            let number = table.get::<_, Option<i64>>(3)?.unwrap_or(0);
            data.declare_crs(Crs::new(&text(2)?, number, &text(4)?));
            read_table(database, &name, &text(1)?, data)
                .with_context(|| format!("table {name:?}"))?;
            data.assign_layer(&name, first);
        }
    }
    Ok(())
}

fn read_table(database: &Connection, table: &str, column: &str, data: &mut Dataset) -> Result<()> {
    let mut names = database.prepare("SELECT name FROM pragma_table_xinfo(?1)")?;
    let names = names.query_map([table], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
    let (geometries, fields): (Vec<_>, Vec<_>) =
        names.iter().partition(|name| name.eq_ignore_ascii_case(column));
    ensure!(!geometries.is_empty(), "there is no such table, or it has no column {column:?}");
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let label = data.declare_fields(&fields).map_or("NULL".into(), |place| quoted(fields[place]));
    let kept = if data.wants_attributes() { &fields[..] } else { &[] };
    let more: String = kept.iter().map(|name| format!(", {}", quoted(name))).collect();
    let query =
        format!("SELECT {}, {label}{more} FROM {} ORDER BY _rowid_", quoted(column), quoted(table));
    let mut rows = database.prepare(&query)?;
    let (mut rows, mut number) = (rows.query([])?, 0);
    while let Some(row) = rows.next()? {
        number += 1;
        let label = text_of(row.get_ref(1)?);
        let added =
            blob(row.get_ref(0)?, data).and_then(|found| geometry::push(data, found, label));
        added.with_context(|| format!("row {number}"))?;
        let values =
            (2..).zip(kept).map(|(place, name)| Ok((name, attribute(row.get_ref(place)?))));
        data.describe(values.collect::<Result<Vec<_>>>()?);
    }
    Ok(())
}

fn text_of(value: ValueRef<'_>) -> Option<String> {
    match value {
        ValueRef::Integer(number) => Some(number.to_string()),
        ValueRef::Real(number) => Some(number.to_string()),
        ValueRef::Text(bytes) => Some(String::from_utf8_lossy(bytes).into()),
        ValueRef::Null | ValueRef::Blob(_) => None,
    }
}

fn attribute(value: ValueRef<'_>) -> Cell<'static> {
    match value {
        ValueRef::Integer(number) => Cell::Integer(number),
        ValueRef::Real(number) => Cell::Number(number),
        ValueRef::Blob(bytes) => wkb::hex(bytes).into(),
        _ => text_of(value).map_or(Cell::Null, Cell::from),
    }
}

/// WKB, after a header with a box of a size that its flags give.
fn blob(value: ValueRef<'_>, data: &mut Dataset) -> Result<Option<Geometry>> {
    let (bytes, flags) = match value {
        ValueRef::Null => return Ok(None),
        ValueRef::Blob(bytes @ [b'G', b'P', _, flags, ..]) => (bytes, flags),
        _ => bail!("this is not a GeoPackage geometry"),
    };
    let box_bytes = [0, 32, 48, 48, 64]
        .get(usize::from(flags >> 1 & 7))
        .context("the geometry's box is of no known kind")?;
    let mut cursor = Cursor::new("geometry", bytes);
    cursor.take(8 + box_bytes)?;
    wkb::whole(cursor, data).map(Some)
}
