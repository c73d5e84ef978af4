//! What all features of an output have in common.

use crate::data::Crs;

/// The layers, the fields and the reference system of an output. All layers have the same fields.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Schema {
    pub(super) layers: Vec<(String, GeometryType)>,
    pub(super) fields: Vec<(String, FieldType)>,
    pub(super) crs: Option<Crs>,
}

/// The geometries that a layer may hold, beside null ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GeometryType {
    /// Geometries of every type.
    Any,
    /// Points.
    Point,
    /// Polylines.
    Line,
}

/// The type of a field, for formats that declare it. A value of another type is written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// Text.
    Text,
    /// Real numbers.
    Number,
    /// Whole numbers.
    Integer,
    /// True or false.
    Boolean,
}

impl Schema {
    /// A schema with no layers, no fields and no reference system.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer, which is a table in a GeoPackage and a layer in DXF. Other formats write all
    /// layers as one. Layers are numbered from 0, and a feature needs one.
    pub fn layer(mut self, name: impl Into<String>, holds: GeometryType) -> Self {
        self.layers.push((name.into(), holds));
        self
    }

    /// Adds a field. WKT has no room for fields. DXF holds each value as the extended data
    /// `name=value`, or as the value alone if the name is empty.
    pub fn field(mut self, name: impl Into<String>, holds: FieldType) -> Self {
        self.fields.push((name.into(), holds));
        self
    }

    /// Declares the reference system, in the formats that have room for one.
    pub fn crs(self, crs: Option<Crs>) -> Self {
        Self { crs, ..self }
    }
}
