//! GeoPackage: each table of features is a layer.

mod connection;
mod sqlite;

use crate::data::{Attribute, Crs, Dataset, FieldType, is_same_name};
use crate::error::{Cause, Context, Result, bail};
use crate::input::{Cursor, Input};
use crate::print::hex;
use crate::read::gis::geometry::{self, Geometry};
use crate::read::gis::wkb;
use rusqlite::types::ValueRef;
use sqlite::{Database, Kind, text};
use std::collections::{BTreeMap, HashMap};

const SYSTEMS: &str = "gpkg_spatial_ref_sys";
const LAYERS: &str = "gpkg_geometry_columns";

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    read_layers(&mut Database::open(input)?, data).map_err(|cause| cause.at(&input.name, None))
}

fn read_layers(database: &mut Database, data: &mut Dataset) -> Result<()> {
    let in_table = |name: &str| format!("table {name:?}");
    let layers = layers(database).with_context(|| in_table(LAYERS))?;
    let systems = systems(database).with_context(|| in_table(SYSTEMS))?;
    for ([table, column], system) in layers {
        let is_asked_for = data.request.layers.iter().any(|name| is_same_name(name, &table));
        match database.kind(&table) {
            Some(Kind::View | Kind::Virtual) if is_asked_for => {
                bail!(
                    "{table:?} is a view or a virtual table, which is never run: save it as a table"
                )
            }
            Some(Kind::View) => data.skipped.add("view", 1),
            Some(Kind::Virtual) => data.skipped.add("virtual table", 1),
            _ if data.declare_layer(&table) => {
                let first = data.curves.len();
                data.declare_crs(systems.get(&system).cloned());
                read_table(database, &table, &column, data).with_context(|| in_table(&table))?;
                data.assign_layer(&table, first);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The id of the system of each table and column of geometries.
fn layers(database: &mut Database) -> Result<BTreeMap<[String; 2], String>> {
    let mut layers = BTreeMap::new();
    database.for_each_row(LAYERS, &["table_name", "column_name", "srs_id"], |row| {
        let [table, column, system] = [0, 1, 2].map(|index| text(row[index]).unwrap_or_default());
        layers.insert([table, column], system);
        Ok(())
    })?;
    Ok(layers)
}

/// The reference systems, by id.
fn systems(database: &mut Database) -> Result<HashMap<String, Crs>> {
    let columns = ["srs_id", "organization", "definition", "organization_coordsys_id"];
    let mut systems = HashMap::new();
    database.for_each_row(SYSTEMS, &columns, |row| {
        let [id, authority, definition] =
            [0, 1, 2].map(|index| text(row[index]).unwrap_or_default());
        let crs = Crs::new(&authority, row[3].as_i64().unwrap_or(0), &definition);
        systems.extend(crs.map(|crs| (id, crs)));
        Ok(())
    })?;
    Ok(systems)
}

fn read_table(
    database: &mut Database,
    table: &str,
    column: &str,
    data: &mut Dataset,
) -> Result<()> {
    let (mut fields, computed) = database.columns(table)?;
    data.skipped.add("computed column", computed);
    fields.retain(|name| !name.eq_ignore_ascii_case(column));
    let label = data.declare_fields(&fields).map(|index| &*fields[index]);
    let kept = if data.wants_attributes() { &fields[..] } else { &[] };
    let declared = database.declared_types(table)?;
    let types: Vec<_> = kept.iter().map(|name| field_type(declared.get(name)?)).collect();
    data.declare_types(kept.iter().zip(types.iter().copied()));
    let columns = [column].into_iter().chain(kept.iter().map(String::as_str)).chain(label);
    database.for_each_row(table, &columns.collect::<Vec<_>>(), |row| {
        let (geometry, label) = (
            geometry::unless_faulty(blob(row[0], data), data)?,
            row.get(1 + kept.len()).copied().and_then(text),
        );
        geometry::push(data, geometry, label)?;
        let values = row[1..].iter().zip(&types).map(|(&value, &holds)| attribute(value, holds));
        data.describe(kept.iter().zip(values));
        Ok(())
    })
}

/// `None` for a type that the standard does not have. A size in brackets may follow the name.
fn field_type(declared: &str) -> Option<FieldType> {
    Some(match declared.split('(').next()?.trim().to_ascii_uppercase().as_str() {
        "BOOLEAN" => FieldType::Boolean,
        "TINYINT" | "SMALLINT" | "MEDIUMINT" => FieldType::Integer32,
        "INT" | "INTEGER" => FieldType::Integer,
        "FLOAT" | "DOUBLE" | "REAL" => FieldType::Number,
        "DATE" => FieldType::Date,
        "DATETIME" => FieldType::DateTime,
        "BLOB" => FieldType::Binary,
        "TEXT" => FieldType::Text,
        _ => return None,
    })
}

fn attribute(value: ValueRef<'_>, holds: Option<FieldType>) -> Attribute {
    match value {
        ValueRef::Integer(truth @ (0 | 1)) if holds == Some(FieldType::Boolean) => {
            Attribute::Boolean(truth == 1)
        }
        ValueRef::Integer(number) => Attribute::Integer(number),
        ValueRef::Real(number) => Attribute::Number(number),
        ValueRef::Blob(bytes) => hex(bytes).into(),
        _ => text(value).map_or(Attribute::Null, Attribute::from),
    }
}

/// A geometry blob is a header and then WKB. The flags in the header give the size of its envelope.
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
