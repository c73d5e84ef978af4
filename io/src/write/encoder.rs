//! What each format implements, and the feature that it is given.

use super::parts::{Contour, Part};
use super::schema::{GeometryType, Schema};
use crate::data::{Attribute, Notes};
use std::borrow::Cow;
use std::io;
use toleft::{Point, Point3, topology};

/// The geometry of a feature that is to be written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// No geometry. DXF and SVG cannot hold such a feature, and leave it out with a note.
    Null,
    /// A point.
    Point(Point),
    /// A polyline of two or more points.
    Line(&'a [Point]),
    /// A triangle, written as a polygon. If every z is finite, WKT, GeoJSON, GeoPackage and
    /// GeoParquet keep them.
    Triangle(&'a [Point3; 3]),
    /// Any points, lines and polygons, with or without arcs. It is written as the narrowest type
    /// that holds its parts. Rings are closed, and run as they are given. A whole circle or ellipse
    /// runs clockwise if it is a hole, and else counter-clockwise.
    Any(&'a topology::Geometry),
    /// Something that reaches infinity, with the ends that it has. It is written as
    /// [`Null`](Self::Null), but GeoJSON adds the ends as the text properties `x`, `y`, `x2`, `y2`.
    Unbounded([Option<Point>; 2]),
}

impl Geometry<'_> {
    /// The heights along the closed ring of a triangle that has them all.
    pub(super) fn heights(self) -> Option<[f64; 4]> {
        let Self::Triangle(&[a, b, c]) = self else { return None };
        Some([a.z, b.z, c.z, a.z]).filter(|heights| heights.iter().all(|z| z.is_finite()))
    }
}

/// A feature, with the schema that describes it.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub schema: &'a Schema,
    pub layer: usize,
    pub parts: &'a [Part<'a>],
    pub heights: Option<[f64; 4]>,
    /// The ends of an unbounded geometry, which has no parts.
    pub ends: [Option<Point>; 2],
    pub attributes: &'a [Attribute],
}

/// One output format. Its constructor writes the start of the file.
pub(super) trait Encoder<W> {
    /// The record has been validated.
    fn feature(&mut self, out: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()>;

    fn end(&mut self, _: &mut W, _: &Schema) -> io::Result<()> {
        Ok(())
    }

    /// The files that go beside the one that has ended, each with its extension.
    fn companions(&mut self) -> io::Result<Vec<(&'static str, Vec<u8>)>> {
        Ok(Vec::new())
    }
}

impl<'a> Record<'a> {
    pub fn validate(self) -> Result<(), &'static str> {
        let &(_, allowed) = self.schema.layers.get(self.layer).ok_or("there is no such layer")?;
        if self.attributes.len() != self.schema.fields.len() {
            return Err("a feature needs one attribute for each field");
        }
        let is_stray = |(field, value): (usize, &Attribute)| {
            *value != Attribute::Null && !self.schema.has_field(self.layer, field)
        };
        if self.attributes.iter().enumerate().any(is_stray) {
            return Err("a feature has a value for a field of another layer");
        }
        let is_single = self.parts.len() <= 1;
        let all = |is_allowed: fn(&Part<'_>) -> bool| self.parts.iter().all(is_allowed);
        let are_points = || all(|part| matches!(part, Part::Point(_)));
        let are_lines = || all(|part| matches!(part, Part::Line(_)));
        let are_polygons = || all(|part| matches!(part, Part::Polygon(_)));
        let are_straight = || {
            all(|part| {
                part.contours().iter().all(|contour| matches!(contour, Contour::Straight(_)))
            })
        };
        let fits = match allowed {
            GeometryType::Any => true,
            GeometryType::Point => is_single && are_points(),
            GeometryType::Line => is_single && are_lines() && are_straight(),
            GeometryType::Polygon => is_single && are_polygons() && are_straight(),
            GeometryType::MultiPoint => are_points(),
            GeometryType::MultiLine => are_lines() && are_straight(),
            GeometryType::MultiPolygon => are_polygons() && are_straight(),
            GeometryType::MultiCurve => are_lines(),
            GeometryType::MultiSurface => are_polygons(),
        };
        if fits { Ok(()) } else { Err("the layer holds another type of geometry") }
    }

    /// The attributes on one line, for people: `name=value; name=value`.
    pub fn summary(self) -> String {
        self.texts().map(|(name, text)| format!("{name}={text}")).collect::<Vec<_>>().join("; ")
    }

    /// The name and the text of each attribute that is not null.
    pub fn texts(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let pairs = self.schema.fields.iter().zip(self.attributes);
        pairs.filter_map(|((name, _), value)| Some((name.as_str(), value.text()?)))
    }
}
