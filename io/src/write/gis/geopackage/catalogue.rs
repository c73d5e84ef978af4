//! The tables in which a GeoPackage lists its layers, its reference systems and its extensions.

use crate::data::Crs;
use crate::sqlite::{copy_in_memory, hardened, quoted};
use crate::write::extent::Extent;
use crate::write::gis::tree::Type;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OptionalExtension, Params, Result};

/// The id of the undefined Cartesian system, and the first for systems that have no code.
const UNDEFINED: i32 = -1;
const CUSTOM: i32 = 100_000;

/// A fixed date, so that one input gives one file. It also marks a layer as ours, until another
/// program changes that layer and records a true date.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

/// The tables that may have rows about a layer, in an order in which those can be deleted.
const LISTS: [&str; 6] = [
    "gpkg_ogr_contents",
    "gpkg_metadata_reference",
    "gpkg_data_columns",
    "gpkg_extensions",
    "gpkg_geometry_columns",
    "gpkg_contents",
];

const STANDARD: &str = "http://www.geopackage.org/spec130/";

/// A database in memory, within an open transaction.
pub struct Catalogue {
    pub database: Connection,
}

fn index_name(table: &str) -> String {
    format!("rtree_{table}_geom")
}

impl Catalogue {
    /// `existing` is a database, or empty.
    pub fn open(existing: Vec<u8>) -> Result<Self> {
        let database = hardened(copy_in_memory(&existing, false)?)?;
        // No row of the user's may be deleted by a cascade.
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false)?;
        let this = Self { database };
        if !this.has("gpkg_contents")? {
            let marks = "PRAGMA application_id = 1196444487; PRAGMA user_version = 10300";
            this.database.execute_batch(marks)?;
        }
        this.database.execute_batch(include_str!("tables.sql")).map(|()| this)
    }

    fn finds(&self, query: &str, parameters: impl Params) -> Result<bool> {
        self.database.prepare(query)?.exists(parameters)
    }

    /// Whether a table, a view or an index has this name.
    fn has(&self, name: &str) -> Result<bool> {
        self.finds("SELECT 1 FROM sqlite_master WHERE name = ?1 COLLATE NOCASE", [name])
    }

    /// The id of a reference system, which is added if the file lacks it.
    pub fn system(&self, crs: Option<&Crs>) -> Result<i32> {
        let Some(crs) = crs else { return Ok(UNDEFINED) };
        let (code, definition) = (crs.code(), crs.spelled_out().unwrap_or("undefined"));
        let known = self.database.query_row(
            "SELECT srs_id FROM gpkg_spatial_ref_sys WHERE (?1 IS NULL AND definition = ?3)
             OR (organization = ?1 COLLATE NOCASE AND organization_coordsys_id = ?2)",
            (code.map(|code| code.0), code.map(|code| code.1), definition),
            |row| row.get(0),
        );
        if let Some(id) = known.optional()? {
            return Ok(id);
        }
        // By custom the id is the code. GDAL looks up a system that has no definition by its id.
        let mut id = code.and_then(|(_, number)| number.try_into().ok()).unwrap_or(CUSTOM);
        while self.finds("SELECT 1 FROM gpkg_spatial_ref_sys WHERE srs_id = ?1", [id])? {
            id = id.wrapping_add(1).max(CUSTOM);
        }
        // The extension for newer WKT adds a column, which must have a value.
        let is_extended = self.finds(
            "SELECT 1 FROM pragma_table_info('gpkg_spatial_ref_sys') WHERE name = ?1",
            ["definition_12_063"],
        )?;
        let (column, value) =
            if is_extended { (", definition_12_063", ", 'undefined'") } else { ("", "") };
        let insert = format!(
            "INSERT INTO gpkg_spatial_ref_sys
             (srs_name, srs_id, organization, organization_coordsys_id, definition, description{column})
             VALUES (?1, ?2, ?3, ?4, ?5, ''{value})"
        );
        let (authority, number) = code.unwrap_or(("NONE", id.into()));
        self.database.execute(&insert, (crs.to_string(), id, authority, number, definition))?;
        Ok(id)
    }

    /// A name for a new layer: `wanted`, or with a number after it if someone else's layer has that
    /// name. An earlier layer of ours makes way, unless it is `taken` by this same output.
    pub fn clear_name(&self, wanted: &str, taken: &[&str]) -> Result<String> {
        let ours = "SELECT 1 FROM gpkg_contents WHERE table_name = ?1 AND last_change = ?2";
        let listed = "SELECT 1 FROM gpkg_contents WHERE table_name = ?1 OR identifier = ?1";
        let (mut name, mut number) = (wanted.to_owned(), 1);
        loop {
            if !taken.contains(&name.as_str()) && self.finds(ours, (&name, LAST_CHANGE))? {
                self.remove_layer(&name)?;
            }
            if !(self.has(&name)?
                || self.has(&index_name(&name))?
                || self.finds(listed, [&name])?)
            {
                return Ok(name);
            }
            number += 1;
            name = format!("{wanted}_{number}");
        }
    }

    fn remove_layer(&self, name: &str) -> Result<()> {
        for table in [name.into(), index_name(name)] {
            self.database.execute(&format!("DROP TABLE IF EXISTS {}", quoted(&table)), ())?;
        }
        for list in LISTS {
            if self.has(list)? {
                self.database
                    .execute(&format!("DELETE FROM {list} WHERE table_name = ?1"), [name])?;
            }
        }
        Ok(())
    }

    /// `columns` declares the fields, each after a comma.
    pub fn add_layer(
        &self,
        name: &str,
        kind: Option<Type>,
        columns: &str,
        system: i32,
    ) -> Result<()> {
        let kind = kind.map_or("GEOMETRY", Type::keyword);
        let (table, key) = (quoted(name), "fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL");
        self.database
            .execute(&format!("CREATE TABLE {table} ({key}, geom {kind}{columns})"), ())?;
        self.database.execute(
            "INSERT INTO gpkg_contents (table_name, data_type, identifier, last_change, srs_id)
             VALUES (?1, 'features', ?1, ?2, ?3)",
            (name, LAST_CHANGE, system),
        )?;
        let list = "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)";
        self.database.execute(list, (name, kind, system)).map(drop)
    }

    /// Gives a layer its extent, its spatial index, and the triggers that keep the index true when
    /// another program edits the layer.
    pub fn add_index(
        &self,
        name: &str,
        boxes: &[(i64, Extent)],
        extent: Option<Extent>,
    ) -> Result<()> {
        let escaped = name.replace('"', "\"\"");
        self.database.execute_batch(&include_str!("index.sql").replace("<t>", &escaped))?;
        let insert = format!("INSERT INTO {} VALUES (?, ?, ?, ?, ?)", quoted(&index_name(name)));
        let mut insert = self.database.prepare(&insert)?;
        for &(id, Extent { min, max }) in boxes {
            insert.execute((id, min.x, max.x, min.y, max.y))?;
        }
        if let Some(Extent { min, max }) = extent {
            self.database.execute(
                "UPDATE gpkg_contents SET (min_x, min_y, max_x, max_y) = (?, ?, ?, ?)
                 WHERE table_name = ?",
                (min.x, min.y, max.x, max.y, name),
            )?;
        }
        self.declare(name, "gpkg_rtree_index", "#extension_rtree", "write-only")
    }

    /// Declares that the geometries of a layer may have heights, which the standard writes as a z of 2.
    pub fn declare_heights(&self, name: &str) -> Result<()> {
        self.database
            .execute("UPDATE gpkg_geometry_columns SET z = 2 WHERE table_name = ?", [name])
            .map(drop)
    }

    /// Declares that a layer has geometries of a curved type.
    pub fn declare_type(&self, name: &str, kind: Type) -> Result<()> {
        let extension = format!("gpkg_geom_{}", kind.keyword());
        self.declare(name, &extension, "#extension_geometry_types", "read-write")
    }

    fn declare(&self, name: &str, extension: &str, section: &str, scope: &str) -> Result<()> {
        let list = "INSERT OR REPLACE INTO gpkg_extensions VALUES (?, 'geom', ?, ?, ?)";
        self.database
            .execute(list, (name, extension, [STANDARD, section].concat(), scope))
            .map(drop)
    }
}
