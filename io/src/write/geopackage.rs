//! A GeoPackage with a layer of points, one of lines, or both. It is built in memory, and then written.

use super::features::{FeatureFormat, Geometry, Record};
use super::{Cell, Column, Destination, Holds, Labels, Layout};
use crate::read::Crs;
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, params_from_iter};
use std::io::{self, Write};
use toleft::Point;

/// The ids of the systems that every GeoPackage has, and of one with no EPSG code.
const UNDEFINED: i32 = -1;
const CUSTOM: i32 = 100_000;

/// A fixed date, so that one input gives one file.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

pub struct GeoPackage<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    crs: Option<&'a Crs>,
    system: i32,
    /// From `begin` on.
    database: Option<Connection>,
}

fn declaration(column: &Column) -> String {
    let holds = match column.holds {
        Holds::Number => "DOUBLE",
        Holds::Integer => "INTEGER",
        Holds::Boolean => "BOOLEAN",
        _ => "TEXT",
    };
    format!(", \"{}\" {holds}", column.name.replace('"', "\"\""))
}

impl<'a> GeoPackage<'a> {
    pub fn new(layout: &'a Layout, labels: Labels<'a>, crs: Option<&'a Crs>) -> Self {
        let id = |crs: &Crs| {
            crs.epsg_number().and_then(|number| number.try_into().ok()).unwrap_or(CUSTOM)
        };
        Self { layout, labels, crs, system: crs.map_or(UNDEFINED, id), database: None }
    }

    fn create(&self) -> rusqlite::Result<Connection> {
        let database = Connection::open_in_memory()?;
        database.execute_batch(include_str!("geopackage.sql"))?;
        let layers = [(self.layout.point_layer, "POINT"), (self.layout.line_layer, "LINESTRING")];
        let layers = layers.into_iter().filter_map(|(table, kind)| Some((table?, kind)));
        let columns: String =
            self.layout.properties().map(|(_, column)| declaration(column)).collect();
        for (table, kind) in layers.clone() {
            let key = "fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL";
            database.execute(&format!("CREATE TABLE {table} ({key}, geom {kind}{columns})"), ())?;
        }
        if let Some(crs) = self.crs {
            let (authority, number) = crs.code.clone().unwrap_or(("NONE".into(), CUSTOM.into()));
            database.execute(
                "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?4, ?5, NULL)",
                (
                    crs.to_string(),
                    self.system,
                    authority,
                    number,
                    crs.definition.as_deref().unwrap_or("undefined"),
                ),
            )?;
        }
        for (table, kind) in layers {
            database.execute(
                "INSERT INTO gpkg_contents (table_name, data_type, identifier, last_change, srs_id)
                 VALUES (?1, 'features', ?1, ?2, ?3)",
                (table, LAST_CHANGE, self.system),
            )?;
            database.execute(
                "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)",
                (table, kind, self.system),
            )?;
        }
        Ok(database)
    }

    /// A header with no box, and then WKB whose type and count are `words`. All is little-endian.
    fn blob(&self, words: &[u32], points: &[Point]) -> Vec<u8> {
        let mut blob = [b"GP\0\x01", &self.system.to_le_bytes()[..], &[1]].concat();
        blob.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        blob.extend(points.iter().flat_map(|point| [point.x, point.y]).flat_map(f64::to_le_bytes));
        blob
    }

    fn database(&mut self) -> &mut Connection {
        self.database.as_mut().expect("the report has begun")
    }
}

impl FeatureFormat for GeoPackage<'_> {
    const UNBOUNDED: &'static str = "written with a null geometry";

    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        self.database = Some(self.create().map_err(io::Error::other)?);
        Ok(())
    }

    fn feature(&mut self, _: &mut Destination, record: Record<'_>) -> io::Result<()> {
        let Record { kind, cells, geometry } = record;
        let (blob, is_line) = match geometry {
            Geometry::Point(point) => (Some(self.blob(&[1], &[point])), false),
            Geometry::Line(points) => (Some(self.blob(&[2, points.len() as u32], points)), true),
            Geometry::Unbounded(_) | Geometry::Unplaced(_) => (None, kind.is_line),
        };
        let table = if is_line { self.layout.line_layer } else { self.layout.point_layer };
        let table = table.expect("the layout has a layer for each shape of its rows");
        let mut values = vec![Value::from(blob)];
        values.extend(self.layout.properties().map(|(place, column)| {
            match (&cells[place], column.holds) {
                (Cell::Number(value), Holds::Number) => Value::Real(*value),
                (Cell::Integer(value), Holds::Number | Holds::Integer) => Value::Integer(*value),
                (Cell::Boolean(value), Holds::Boolean) => Value::from(*value),
                (cell, _) => cell.text(self.labels).map(String::from).into(),
            }
        }));
        let insert = format!("INSERT INTO {table} VALUES (NULL{})", ", ?".repeat(values.len()));
        self.database()
            .execute(&insert, params_from_iter(values))
            .map(drop)
            .map_err(io::Error::other)
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        self.database().execute_batch("COMMIT").map_err(io::Error::other)?;
        out.write_all(&self.database().serialize(MAIN_DB).map_err(io::Error::other)?)
    }
}
