//! Writes features, each with a geometry and typed attributes.
//!
//! Every coordinate is written so that it reads back as the same float.
//!
//! ```
//! use toleft::Point;
//! use toleft_io::write::{FieldType, Geometry, GeometryType, Schema, Writer};
//! use toleft_io::{Format, Reader};
//!
//! let schema = Schema::new().layer("wells", GeometryType::Point).field("name", FieldType::Text);
//! let mut writer = Writer::new(Format::GeoJson, Vec::new(), schema)?;
//! writer.feature(0, Geometry::Point(Point::new(0.1, 2.0)), &["North".into()])?;
//! let bytes = writer.finish()?;
//!
//! let data = Reader::new().label_by("name").bytes(bytes, Format::GeoJson)?;
//! assert_eq!(data.feature(0).unwrap().label(), Some("North"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arcs;
mod cad;
mod encoder;
mod extent;
mod gis;
#[cfg(any(feature = "obj", feature = "stl"))]
mod mesh;
mod names;
mod parts;
mod schema;

pub use crate::data::FieldType;
pub use arcs::Arcs;
pub use encoder::Geometry;
#[cfg(feature = "obj")]
pub use mesh::obj;
#[cfg(feature = "stl")]
pub use mesh::stl;
pub use schema::{GeometryType, Schema};

#[cfg(feature = "wkb")]
pub(crate) use gis::wkb;
#[cfg(feature = "wkt")]
pub(crate) use gis::wkt;

use crate::data::{Attribute, Crs, Format, Note, Notes};
use encoder::{Encoder, Record};
use parts::{Converter, invalid};
use std::io::{self, ErrorKind, Write};

/// A file that goes beside another, under the same name: its extension, such as `dbf`, and its bytes.
pub type Companion = (&'static str, Vec<u8>);

/// Writes GeoJSON, WKT, GeoPackage, FlatGeobuf, GeoParquet, a Shapefile, DXF, SVG or a scene. It
/// makes many small writes, so give it a buffered destination. The output is whole only after
/// [`finish`](Self::finish).
pub struct Writer<W> {
    out: W,
    schema: Schema,
    format: Format,
    encoder: Box<dyn Encoder<W> + Send>,
    notes: Notes,
}

/// Fits the schema to the format, and gives the notes on what that changes.
fn adapt(schema: &mut Schema, format: Format) -> Notes {
    let mut notes = Notes::default();
    names::fit(schema, format, &mut notes);
    let needs_wkt = matches!(format, Format::GeoPackage | Format::FlatGeobuf);
    let lacks_wkt = schema.crs.as_ref().is_some_and(Crs::is_only_projjson);
    notes.add(Note::CrsAsProjjson, usize::from(needs_wkt && lacks_wkt));
    notes
}

impl<W> std::fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").field("schema", &self.schema).finish_non_exhaustive()
    }
}

impl<W: Write> Writer<W> {
    /// Starts a file. A format that cannot be written fails with [`ErrorKind::Unsupported`].
    ///
    /// The name of a layer or a field is changed, with a [note](Self::notes), if the format cannot
    /// hold it or cannot tell it from another.
    pub fn new(format: Format, mut out: W, mut schema: Schema) -> io::Result<Self> {
        let mut notes = adapt(&mut schema, format);
        let encoder: Option<Box<dyn Encoder<W> + Send>> = match format {
            #[cfg(feature = "dxf")]
            Format::Dxf => Some(Box::new(cad::dxf::Dxf::begin(&mut out, &schema)?)),
            #[cfg(feature = "flatgeobuf")]
            Format::FlatGeobuf => Some(Box::new(gis::flatgeobuf::FlatGeobuf::default())),
            #[cfg(feature = "geojson")]
            Format::GeoJson => Some(Box::new(gis::geojson::GeoJson::begin(&mut out, &schema)?)),
            #[cfg(feature = "geopackage")]
            Format::GeoPackage => {
                Some(Box::new(gis::geopackage::GeoPackage::begin(Vec::new(), &schema, &mut notes)?))
            }
            #[cfg(feature = "geoparquet")]
            Format::GeoParquet => {
                Some(Box::new(gis::geoparquet::GeoParquet::begin(&mut out, &schema, &mut notes)?))
            }
            #[cfg(feature = "scene")]
            Format::Scene => Some(Box::new(cad::scene::Scene)),
            #[cfg(feature = "shapefile")]
            Format::Shapefile => {
                Some(Box::new(gis::shapefile::Shapefile::begin(&schema, &mut notes)?))
            }
            #[cfg(feature = "svg")]
            Format::Svg => Some(Box::new(cad::svg::Svg::begin(&schema))),
            #[cfg(feature = "wkt")]
            Format::Wkt => Some(Box::new(wkt::Wkt)),
            _ => None,
        };
        let encoder = encoder.ok_or_else(|| {
            io::Error::new(ErrorKind::Unsupported, format!("{} is not written", format.name()))
        })?;
        Ok(Self { out, schema, format, encoder, notes })
    }

    /// Starts a GeoPackage that also holds all that the GeoPackage `existing` does, up to 1 GiB.
    ///
    /// A layer that this crate wrote there, and that no program has changed since, is replaced by a
    /// new one of its name. Any other is kept, and the new one gets a number after its name.
    #[cfg(feature = "geopackage")]
    pub fn updating(existing: Vec<u8>, out: W, mut schema: Schema) -> io::Result<Self> {
        let mut notes = adapt(&mut schema, Format::GeoPackage);
        let encoder = Box::new(gis::geopackage::GeoPackage::begin(existing, &schema, &mut notes)?);
        Ok(Self { out, schema, format: Format::GeoPackage, encoder, notes })
    }

    /// Writes one feature. `layer` is an index into the schema's layers, and `attributes` has a
    /// value for each of its fields.
    ///
    /// It fails with [`ErrorKind::InvalidInput`], and writes nothing, if the feature does not fit
    /// the schema, a coordinate is not finite, or a line has no end or fewer than two points.
    pub fn feature(
        &mut self,
        layer: usize,
        geometry: Geometry<'_>,
        attributes: &[Attribute],
    ) -> io::Result<()> {
        let (arcs, flatten) = (Arcs::of(self.format), self.schema.flatten);
        let parts = &Converter { arcs, flatten, notes: &mut self.notes }.parts(geometry)?;
        let ends = if let Geometry::Unbounded(ends) = geometry { ends } else { [None; 2] };
        let heights = geometry.heights();
        let record = Record { schema: &self.schema, layer, parts, heights, ends, attributes };
        record.validate().map_err(invalid)?;
        if matches!(self.format, Format::GeoPackage | Format::FlatGeobuf | Format::Shapefile) {
            let has_nul =
                |value: &&_| matches!(value, Attribute::Text(text) if text.contains('\0'));
            self.notes.add(Note::TextWithNul, attributes.iter().filter(has_nul).count());
        }
        self.encoder.feature(&mut self.out, record, &mut self.notes)
    }

    /// What has been written other than as it was given, so far.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Ends the file, and returns the destination, which has not been flushed. A Shapefile is several
    /// files, so it fails here and needs [`finish_with_companions`](Self::finish_with_companions).
    pub fn finish(self) -> io::Result<W> {
        let (out, companions) = self.finish_with_companions()?;
        if companions.is_empty() { Ok(out) } else { Err(invalid("a Shapefile is several files")) }
    }

    /// The same, with the files that must be stored beside this one. Only a Shapefile has any.
    pub fn finish_with_companions(mut self) -> io::Result<(W, Vec<Companion>)> {
        self.encoder.end(&mut self.out, &self.schema)?;
        Ok((self.out, self.encoder.companions()?))
    }
}
