//! A GeoPackage with a table for each layer. It is built in memory, and then written.

use super::encoder::{Encoder, Geometry, Record};
use super::schema::{FieldType, GeometryType, Schema};
use crate::data::{Attribute, Crs, Notes};
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, params_from_iter};
use std::io::{self, Write};
use toleft::Point;

/// The ids of the systems that every GeoPackage has, and of one with no EPSG code.
const UNDEFINED: i32 = -1;
const CUSTOM: i32 = 100_000;

/// A fixed date, so that one input gives one file.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

pub struct GeoPackage {
    database: Connection,
    /// The id of the reference system.
    system: i32,
    /// The statement that inserts a feature, for each layer.
    inserts: Vec<String>,
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn declaration((name, holds): &(String, FieldType)) -> String {
    let holds = match holds {
        FieldType::Number => "DOUBLE",
        FieldType::Integer => "INTEGER",
        FieldType::Boolean => "BOOLEAN",
        FieldType::Text => "TEXT",
    };
    format!(", {} {holds}", quoted(name))
}

impl GeoPackage {
    pub fn begin(schema: &Schema) -> rusqlite::Result<Self> {
        let id = |crs: &Crs| crs.epsg_number().and_then(|number| number.try_into().ok());
        let system = schema.crs.as_ref().map_or(UNDEFINED, |crs| id(crs).unwrap_or(CUSTOM));
        let database = Connection::open_in_memory()?;
        database.execute_batch(include_str!("geopackage.sql"))?;
        if let Some(crs) = &schema.crs {
            let (authority, number) = crs.code().unwrap_or(("NONE", CUSTOM.into()));
            let definition = crs.definition().unwrap_or("undefined");
            database.execute(
                "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?4, ?5, NULL)",
                (crs.to_string(), system, authority, number, definition),
            )?;
        }
        let columns: String = schema.fields.iter().map(declaration).collect();
        let (parameters, mut inserts) = (", ?".repeat(schema.fields.len()), Vec::new());
        for (name, holds) in &schema.layers {
            let kind = match holds {
                GeometryType::Any => "GEOMETRY",
                GeometryType::Point => "POINT",
                GeometryType::Line => "LINESTRING",
            };
            let (table, key) = (quoted(name), "fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL");
            database.execute(&format!("CREATE TABLE {table} ({key}, geom {kind}{columns})"), ())?;
            database.execute(
                "INSERT INTO gpkg_contents (table_name, data_type, identifier, last_change, srs_id)
                 VALUES (?1, 'features', ?1, ?2, ?3)",
                (name, LAST_CHANGE, system),
            )?;
            database.execute(
                "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)",
                (name, kind, system),
            )?;
            inserts.push(format!("INSERT INTO {table} VALUES (NULL, ?{parameters})"));
        }
        Ok(Self { database, system, inserts })
    }

    /// A header with no envelope, and then WKB whose type and count are `words`. All is
    /// little-endian.
    fn blob(&self, words: &[u32], points: &[Point]) -> Vec<u8> {
        let mut blob = [b"GP\0\x01", &self.system.to_le_bytes()[..], &[1]].concat();
        blob.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        blob.extend(points.iter().flat_map(|point| [point.x, point.y]).flat_map(f64::to_le_bytes));
        blob
    }
}

impl<W: Write> Encoder<W> for GeoPackage {
    fn feature(&mut self, _: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        let blob = match record.geometry {
            Geometry::Point(point) => Some(self.blob(&[1], &[point])),
            Geometry::Line(points) => Some(self.blob(&[2, points.len() as u32], points)),
            Geometry::Null | Geometry::Unbounded(_) => None,
        };
        let mut values = vec![Value::from(blob)];
        let attributes = record.attributes.iter().zip(&record.schema.fields);
        values.extend(attributes.map(|(attribute, (_, holds))| match (attribute, holds) {
            (Attribute::Number(value), FieldType::Number) => Value::Real(*value),
            (Attribute::Integer(value), FieldType::Number | FieldType::Integer) => {
                Value::Integer(*value)
            }
            (Attribute::Boolean(value), FieldType::Boolean) => Value::from(*value),
            _ => attribute.text().map(String::from).into(),
        }));
        self.database
            .execute(&self.inserts[record.layer], params_from_iter(values))
            .map(drop)
            .map_err(io::Error::other)
    }

    fn end(&mut self, out: &mut W) -> io::Result<()> {
        self.database.execute_batch("COMMIT").map_err(io::Error::other)?;
        out.write_all(&self.database.serialize(MAIN_DB).map_err(io::Error::other)?)
    }
}
