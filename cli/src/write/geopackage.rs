//! A GeoPackage with the layers `points` and `overlaps`. It is built in memory, and then written.

use super::Destination;
use super::features::{FeatureFormat, Geometry};
use crate::read::Crs;
use rusqlite::{Connection, MAIN_DB};
use std::io::{self, Write};
use toleft::Point;

/// The ids of the systems that every GeoPackage has, and of one with no EPSG code.
const UNDEFINED: i32 = -1;
const CUSTOM: i32 = 100_000;

/// A fixed date, so that one input gives one file.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

pub struct GeoPackage<'a> {
    crs: Option<&'a Crs>,
    system: i32,
    /// From `begin` on.
    database: Option<Connection>,
}

impl<'a> GeoPackage<'a> {
    pub fn new(crs: Option<&'a Crs>) -> Self {
        let id = |crs: &Crs| {
            crs.epsg_number().and_then(|number| number.try_into().ok()).unwrap_or(CUSTOM)
        };
        Self { crs, system: crs.map_or(UNDEFINED, id), database: None }
    }

    fn create(&self) -> rusqlite::Result<Connection> {
        let database = Connection::open_in_memory()?;
        database.execute_batch(include_str!("geopackage.sql"))?;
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
        for (table, kind) in [("points", "POINT"), ("overlaps", "LINESTRING")] {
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

    fn feature(
        &mut self,
        _: &mut Destination,
        kind: &str,
        curves: &str,
        geometry: Geometry<'_>,
    ) -> io::Result<()> {
        let blob = match geometry {
            Geometry::Point(point) => Some(self.blob(&[1], &[point])),
            Geometry::Line(points) => Some(self.blob(&[2, points.len() as u32], points)),
            Geometry::Unbounded(_) => None,
        };
        let insert = match kind {
            "overlap" => "INSERT INTO overlaps VALUES (NULL, ?1, ?2, ?3)",
            _ => "INSERT INTO points VALUES (NULL, ?1, ?2, ?3)",
        };
        self.database().execute(insert, (blob, kind, curves)).map(drop).map_err(io::Error::other)
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        self.database().execute_batch("COMMIT").map_err(io::Error::other)?;
        out.write_all(&self.database().serialize(MAIN_DB).map_err(io::Error::other)?)
    }
}
