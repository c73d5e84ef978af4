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

#[cfg(feature = "dxf")]
mod dxf;
mod encoder;
#[cfg(feature = "geojson")]
mod geojson;
#[cfg(feature = "geopackage")]
mod geopackage;
#[cfg(feature = "scene")]
mod scene;
mod schema;
#[cfg(feature = "wkt")]
pub(crate) mod wkt;

pub use encoder::Geometry;
pub use schema::{FieldType, GeometryType, Schema};

use crate::data::{Attribute, Format, Notes};
use encoder::{Encoder, Record};
use std::io::{self, ErrorKind, Write};

/// Writes GeoJSON, WKT, GeoPackage, DXF or a scene. It makes many small writes, so give it a
/// buffered destination. The output is whole only after [`finish`](Self::finish).
pub struct Writer<W> {
    out: W,
    schema: Schema,
    encoder: Box<dyn Encoder<W> + Send>,
    notes: Notes,
}

impl<W: Write> Writer<W> {
    /// Starts a file. A format that cannot be written fails with [`ErrorKind::Unsupported`].
    pub fn new(format: Format, mut out: W, schema: Schema) -> io::Result<Self> {
        let encoder: Option<Box<dyn Encoder<W> + Send>> = match format {
            #[cfg(feature = "dxf")]
            Format::Dxf => Some(Box::new(dxf::Dxf::begin(&mut out, &schema)?)),
            #[cfg(feature = "geojson")]
            Format::GeoJson => Some(Box::new(geojson::GeoJson::begin(&mut out, &schema)?)),
            #[cfg(feature = "geopackage")]
            Format::GeoPackage => {
                Some(Box::new(geopackage::GeoPackage::begin(&schema).map_err(io::Error::other)?))
            }
            #[cfg(feature = "scene")]
            Format::Scene => Some(Box::new(scene::Scene)),
            #[cfg(feature = "wkt")]
            Format::Wkt => Some(Box::new(wkt::Wkt)),
            _ => None,
        };
        let encoder = encoder.ok_or_else(|| {
            io::Error::new(ErrorKind::Unsupported, format!("{} is not written", format.name()))
        })?;
        Ok(Self { out, schema, encoder, notes: Notes::default() })
    }

    /// Writes one feature. `layer` is an index into the schema's layers, and `attributes` has a
    /// value for each of its fields.
    ///
    /// It fails with [`ErrorKind::InvalidInput`], and writes nothing, if the feature does not fit
    /// the schema, a coordinate is not finite, or a line has fewer than two points.
    pub fn feature(
        &mut self,
        layer: usize,
        geometry: Geometry<'_>,
        attributes: &[Attribute],
    ) -> io::Result<()> {
        let record = Record { schema: &self.schema, layer, geometry, attributes };
        record.validate().map_err(|fault| io::Error::new(ErrorKind::InvalidInput, fault))?;
        self.encoder.feature(&mut self.out, record, &mut self.notes)
    }

    /// What has been written other than as it was given, so far.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Ends the file, and returns the destination, which has not been flushed.
    pub fn finish(mut self) -> io::Result<W> {
        self.encoder.end(&mut self.out).map(|()| self.out)
    }
}
