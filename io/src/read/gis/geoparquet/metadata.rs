//! What a file says of its geometry, in GeoParquet's `geo` entry or by Parquet's own types; and of
//! its index, in the entry of pandas.

use super::native;
use crate::data::{Attribute, Crs};
use crate::error::{Context, Error, ErrorKind, Result, malformed, quote};
use crate::read::parquet::{Column, Footer, Logical, Physical};
use serde_json::Value;
use std::collections::HashSet;

/// With no metadata, a column of bytes that has one of these names is taken for WKB.
const USUAL_NAMES: [&str; 5] = ["geometry", "geom", "wkb_geometry", "wkb", "the_geom"];

/// What pyarrow calls the column of an index that has no name.
const INDEX_NAME: &str = "__index_level_0__";

#[derive(Clone, Copy)]
pub enum Encoding {
    Wkb,
    /// GeoArrow's lists of coordinates, for the type with this code in WKB.
    Native(u32),
}

pub struct Layout {
    pub encoding: Encoding,
    /// The places of the column of WKB, or of those of x, y and any z.
    pub columns: Vec<usize>,
    /// The name of the geometry, and those of the columns that only repeat bounding boxes.
    pub own_names: HashSet<String>,
    pub other_geometries: HashSet<String>,
    pub crs: Option<Crs>,
    pub is_spherical: bool,
}

impl Layout {
    pub fn of(footer: &Footer) -> Result<Self> {
        let Some(geo) = footer.metadata.get("geo") else { return Self::by_types(footer) };
        let geo: Value = serde_json::from_str(geo)
            .map_err(|cause| malformed!("the \"geo\" metadata is bad JSON: {cause}"))?;
        let name =
            geo["primary_column"].as_str().context("the metadata names no primary column")?;
        let all = geo["columns"].as_object().filter(|all| all.contains_key(name));
        let all = all.with_context(|| format!("the metadata lacks the column {}", quote(name)))?;
        let details = &all[name];
        let (encoding, columns) = match details["encoding"].as_str().unwrap_or("WKB") {
            wkb if wkb.eq_ignore_ascii_case("WKB") => {
                let is_it = |column: &Column| is_bytes(column) && column.root_name() == name;
                let place = footer.columns.iter().position(is_it);
                let place =
                    place.with_context(|| format!("there is no WKB named {}", quote(name)))?;
                (Encoding::Wkb, vec![place])
            }
            other => {
                let (code, columns) = native::columns(other, name, &footer.columns)?;
                (Encoding::Native(code), columns)
            }
        };
        let boxes =
            all.values().filter_map(|column| column["covering"]["bbox"]["xmin"][0].as_str());
        let is_group = |name: &&str| {
            footer.columns.iter().any(|own| own.root_name() == *name && own.path.names.len() > 1)
        };
        Ok(Self {
            encoding,
            columns,
            own_names: boxes.filter(is_group).chain([name]).map(String::from).collect(),
            other_geometries: all.keys().cloned().collect(),
            // A system that is left out is longitude and latitude, and a null one is unknown.
            crs: details.get("crs").map_or(Some(Crs::wgs84()), Crs::of_json),
            is_spherical: details["edges"].as_str().is_some_and(|edges| edges != "planar"),
        })
    }

    fn by_types(footer: &Footer) -> Result<Self> {
        let is_typed = |column: &&Column| matches!(column.logical, Logical::Geometry { .. });
        let is_named = |column: &Column| {
            column.logical == Logical::None && USUAL_NAMES.contains(&&*column.name().to_lowercase())
        };
        let mut columns = footer.columns.iter();
        let place = columns.clone().position(|column| is_bytes(column) && is_typed(&column));
        let place =
            place.or_else(|| columns.position(|column| is_bytes(column) && is_named(column)));
        let cause =
            "this Parquet file has no \"geo\" metadata, and no column of WKB named geometry";
        let Some(place) = place else { return Err(Error::new(ErrorKind::Unsupported, cause)) };
        let (crs, is_spherical) = match &footer.columns[place].logical {
            Logical::Geometry { crs, is_spherical } => (
                crs.as_ref().map_or(Some(Crs::wgs84()), |text| of_type(text, footer)),
                *is_spherical,
            ),
            _ => (None, false),
        };
        Ok(Self {
            encoding: Encoding::Wkb,
            columns: vec![place],
            own_names: [footer.columns[place].name()].into(),
            other_geometries: footer.columns.iter().filter(is_typed).map(Column::name).collect(),
            crs,
            is_spherical,
        })
    }
}

fn is_bytes(column: &Column) -> bool {
    column.physical == Physical::Bytes
        && column.path.names.len() == 1
        && column.path.lists.is_empty()
}

/// The system of Parquet's own type is a number, a key of the metadata, PROJJSON or a name.
fn of_type(text: &str, footer: &Footer) -> Option<Crs> {
    if let Some(number) = text.strip_prefix("srid:") {
        return Crs::epsg(number.parse().ok()?);
    }
    let stored = text.strip_prefix("projjson:").and_then(|key| footer.metadata.get(key));
    let text = stored.map_or(text, String::as_str);
    serde_json::from_str(text).map_or_else(|_| Crs::parse(text), |json| Crs::of_json(&json))
}

/// An index of pandas that counts in equal steps, and so is not stored as a column.
pub struct RangeIndex {
    pub name: String,
    start: i64,
    step: i64,
}

impl RangeIndex {
    /// `None` also if it has no name and is just the numbers of the features.
    pub fn of(footer: &Footer) -> Option<Self> {
        let pandas: Value = serde_json::from_str(footer.metadata.get("pandas")?).ok()?;
        let range = &pandas["index_columns"][0];
        let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
        let (name, start, step) = (range["name"].as_str(), start?, step?);
        // Programs that filter a table may keep its metadata, which then describes other rows.
        let rows: i128 = footer.row_groups.iter().map(|group| group.rows as i128).sum();
        let span = i128::from(stop?) - i128::from(start) + i128::from(step - step.signum());
        let is_telling = name.is_some() || (start, step) != (0, 1);
        (is_telling && span.checked_div(step.into()) == Some(rows)).then(|| Self {
            name: name.unwrap_or(INDEX_NAME).into(),
            start,
            step,
        })
    }

    pub fn at(&self, row: usize) -> Attribute {
        Attribute::Integer(self.start.wrapping_add(self.step.wrapping_mul(row as i64)))
    }
}
