//! What each format implements, and the feature that it is given.

use super::schema::{GeometryType, Schema};
use crate::data::{Attribute, Notes};
use std::borrow::Cow;
use std::io;
use toleft::Point;

/// The geometry of a feature that is to be written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// No geometry. DXF cannot hold such a feature, and leaves it out with a note.
    Null,
    /// A point.
    Point(Point),
    /// A polyline of two or more points.
    Line(&'a [Point]),
    /// Something that reaches infinity, with the ends that it has. It is written as
    /// [`Null`](Self::Null), but GeoJSON adds the ends as the text properties `x`, `y`, `x2`, `y2`.
    Unbounded([Option<Point>; 2]),
}

/// A feature, with the schema that describes it.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub schema: &'a Schema,
    pub layer: usize,
    pub geometry: Geometry<'a>,
    pub attributes: &'a [Attribute],
}

/// One output format. Its constructor writes the start of the file.
pub(super) trait Encoder<W> {
    /// The record has been validated.
    fn feature(&mut self, out: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()>;

    fn end(&mut self, _: &mut W) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Record<'a> {
    pub fn validate(self) -> Result<(), &'static str> {
        let &(_, allowed) = self.schema.layers.get(self.layer).ok_or("there is no such layer")?;
        if self.attributes.len() != self.schema.fields.len() {
            return Err("a feature needs one attribute for each field");
        }
        let (points, found) = match self.geometry {
            Geometry::Null | Geometry::Unbounded(_) => return Ok(()),
            Geometry::Point(point) => (&[point][..], GeometryType::Point),
            Geometry::Line([] | [_]) => return Err("a line needs two or more points"),
            Geometry::Line(points) => (points, GeometryType::Line),
        };
        if !points.iter().all(|point| point.is_finite()) {
            Err("a coordinate is not finite")
        } else if ![GeometryType::Any, found].contains(&allowed) {
            Err("the layer holds another type of geometry")
        } else {
            Ok(())
        }
    }

    /// The name and the text of each attribute that is not null.
    pub fn texts(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let pairs = self.schema.fields.iter().zip(self.attributes);
        pairs.filter_map(|((name, _), value)| Some((name.as_str(), value.text()?)))
    }
}
