//! What all features of an output have in common.

use super::arcs::Arcs;
use super::parts::members;
use crate::data::{Crs, FieldType, Units};
use toleft::topology::{Chain, Geometry};

/// The layers, the fields and the reference system of an output.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Schema {
    pub(super) layers: Vec<(String, GeometryType)>,
    pub(super) fields: Vec<(String, FieldType)>,
    /// For each field, the one layer that has it, if not all do.
    owners: Vec<Option<usize>>,
    pub(super) crs: Option<Crs>,
    pub(super) units: Option<Units>,
    pub(super) flatten: Option<f64>,
    pub(super) is_y_down: bool,
}

/// The geometries that a layer may hold, beside null ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometryType {
    /// Geometries of every type.
    Any,
    /// One point.
    Point,
    /// One polyline.
    Line,
    /// One polygon with straight sides.
    Polygon,
    /// Any number of points.
    MultiPoint,
    /// Any number of polylines.
    MultiLine,
    /// Any number of polygons with straight sides.
    MultiPolygon,
    /// Any number of lines, which may have arcs.
    MultiCurve,
    /// Any number of polygons, which may have arcs.
    MultiSurface,
}

impl GeometryType {
    /// The narrowest type for all of `geometries`, in a format that has these `arcs`. `None` if all
    /// are empty.
    pub fn of<'a>(geometries: impl IntoIterator<Item = &'a Geometry>, arcs: Arcs) -> Option<Self> {
        let of_chains = |chains: &[Chain], [single, several, curved]: [Self; 3]| {
            let mut curves = chains.iter().filter_map(Chain::curve);
            if curves
                .clone()
                .flat_map(|curve| curve.legs())
                .any(|leg| leg.is_curved() && !arcs.flattens(&leg))
            {
                curved
            } else if single == Self::Line && curves.any(|curve| curve.parts().len() > 1) {
                several
            } else {
                single
            }
        };
        let of_line = |line| {
            of_chains(std::slice::from_ref(line), [Self::Line, Self::MultiLine, Self::MultiCurve])
        };
        let of_polygon = |rings: &Vec<Chain>| {
            of_chains(rings, [Self::Polygon, Self::MultiPolygon, Self::MultiSurface])
        };
        let beside = |a: Self, b: Self| a.plural().widened(b);
        let of_member = |member: &'a Geometry| match member {
            Geometry::Points(points) => points.iter().map(|_| Self::Point).reduce(beside),
            Geometry::Lines(lines) => lines.iter().map(of_line).reduce(beside),
            Geometry::Ring(ring) => Some(of_line(ring)),
            Geometry::Polygons(polygons) => polygons.iter().map(of_polygon).reduce(beside),
            _ => Some(Self::Any),
        };
        let of_geometry = |geometry| members(geometry).filter_map(of_member).reduce(beside);
        geometries.into_iter().filter_map(of_geometry).reduce(Self::widened)
    }

    fn plural(self) -> Self {
        match self {
            Self::Point => Self::MultiPoint,
            Self::Line => Self::MultiLine,
            Self::Polygon => Self::MultiPolygon,
            plural => plural,
        }
    }

    /// The narrowest type that holds both.
    fn widened(self, other: Self) -> Self {
        use GeometryType::{MultiCurve, MultiLine, MultiPolygon, MultiSurface};
        match (self.plural(), other.plural()) {
            _ if self == other => self,
            (ours, theirs) if ours == theirs => ours,
            (MultiLine, MultiCurve) | (MultiCurve, MultiLine) => MultiCurve,
            (MultiPolygon, MultiSurface) | (MultiSurface, MultiPolygon) => MultiSurface,
            _ => Self::Any,
        }
    }
}

impl Schema {
    /// A schema with no layers, no fields and no reference system.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer, which is a table in a GeoPackage and a layer in DXF and SVG. Other formats
    /// write all layers as one. Layers are numbered from 0, and a feature needs one.
    pub fn layer(mut self, name: impl Into<String>, holds: GeometryType) -> Self {
        self.layers.push((name.into(), holds));
        self
    }

    /// Adds a field. WKT has no room for fields. DXF holds each value as the extended data
    /// `name=value`, or as the value alone if the name is empty.
    pub fn field(mut self, name: impl Into<String>, holds: FieldType) -> Self {
        self.fields.push((name.into(), holds));
        self.owners.push(None);
        self
    }

    /// Adds a field that only one layer has. A feature of any other must have a null for it, and in
    /// a GeoPackage the table of any other has no column for it.
    pub fn field_of(mut self, layer: usize, name: impl Into<String>, holds: FieldType) -> Self {
        self.fields.push((name.into(), holds));
        self.owners.push(Some(layer));
        self
    }

    pub(super) fn has_field(&self, layer: usize, field: usize) -> bool {
        self.owners[field].is_none_or(|owner| owner == layer)
    }

    /// The indices of the fields that a layer has.
    pub(super) fn fields_of(&self, layer: usize) -> Vec<usize> {
        (0..self.fields.len()).filter(|&field| self.has_field(layer, field)).collect()
    }

    /// Declares the reference system, in the formats that have room for one.
    pub fn crs(self, crs: Option<Crs>) -> Self {
        Self { crs, ..self }
    }

    /// Declares the unit of length, in DXF and SVG.
    pub fn units(self, units: Option<Units>) -> Self {
        Self { units, ..self }
    }

    /// Writes every arc as chords within this distance of it. Without one, only the
    /// [arcs that the format lacks](Arcs) become chords, within 1/10,000 of each arc's size.
    pub fn flatten(self, distance: Option<f64>) -> Self {
        Self { flatten: distance, ..self }
    }

    /// Says that y grows down the page, so that an SVG is not turned over to show it upright.
    pub fn y_down(self, is_y_down: bool) -> Self {
        Self { is_y_down, ..self }
    }
}
