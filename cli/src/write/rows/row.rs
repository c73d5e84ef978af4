//! One row of output, whatever the command and the format.

use super::labels::{Feature, Labels};
use crate::text::Number;
use std::borrow::Cow;
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Overlap, Point, Point3, Polyline, Segment};
use toleft_io::Attribute;

pub struct Row<'a> {
    /// A place in [`Layout::kinds`](super::Layout).
    pub kind: usize,
    /// One for each of the layout's columns.
    pub cells: &'a [Cell<'a>],
    pub shape: Shape<'a>,
}

#[derive(Clone, PartialEq)]
pub enum Cell<'a> {
    /// The column does not apply to such a row. JSON leaves the key out.
    Absent,
    Null,
    Text(Cow<'a, str>),
    Number(f64),
    Integer(i64),
    Boolean(bool),
    Curves(&'a [Feature]),
    /// Stands for the row's shape, as well-known text.
    Wkt,
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Point(Point),
    /// Two or more points.
    Line(&'a [Point]),
    /// A z of NaN is no height.
    Triangle(&'a [Point3; 3]),
    /// Formats that hold lines join those that continue one another.
    Overlap(Overlap<'a>),
    /// Anything else. In a drawing it goes on `layer`, if the [`Sheet`](crate::write::Sheet) has
    /// that, and else on the layer of its kind.
    Geometry {
        geometry: &'a Geometry,
        layer: Option<&'a str>,
    },
    /// A place that is not a number. Every format keeps the row, even one that needs a place.
    Unplaced(Point),
}

impl Shape<'_> {
    /// For a finding, whose place may be the very number that is wrong.
    pub fn at(point: Point) -> Self {
        if point.is_finite() { Self::Point(point) } else { Self::Unplaced(point) }
    }
}

/// All the points, lines and rings of a geometry as one curve, for a plot.
pub fn outline(geometry: &Geometry) -> Curve {
    let of_chain = |chain: &Chain| match chain.points() {
        Some(points) => Polyline::new(points.iter().copied()).ok().map(Curve::from),
        None => chain.curve().cloned(),
    };
    match geometry {
        Geometry::Points(points) => {
            Curve::group(points.iter().flat_map(|&at| Segment::new(at, at)))
        }
        Geometry::Lines(lines) => Curve::group(lines.iter().filter_map(of_chain)),
        Geometry::Ring(ring) => Curve::group(of_chain(ring)),
        Geometry::Polygons(polygons) => {
            Curve::group(polygons.iter().flatten().filter_map(of_chain))
        }
        Geometry::Collection(members) => Curve::group(members.iter().map(outline)),
        _ => Curve::group::<Curve>([]),
    }
}

/// Equal for equal points, whatever the signs of their zeros.
pub fn point_key(point: Point) -> [u64; 2] {
    [point.x, point.y].map(|value| (value + 0.0).to_bits())
}

impl<'a> From<&'a str> for Cell<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a Attribute> for Cell<'a> {
    fn from(attribute: &'a Attribute) -> Self {
        match *attribute {
            Attribute::Null => Self::Null,
            Attribute::Text(ref text) => text.as_str().into(),
            Attribute::Number(value) => Self::Number(value),
            Attribute::Integer(value) => Self::Integer(value),
            Attribute::Boolean(value) => Self::Boolean(value),
            _ => attribute.text().map_or(Self::Null, Self::Text),
        }
    }
}

impl From<f64> for Cell<'_> {
    #[inline]
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<Option<f64>> for Cell<'_> {
    #[inline]
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::Null, Self::Number)
    }
}

impl Cell<'_> {
    /// With no quotes or escapes. `None` if there is no value.
    pub fn text(&self, labels: Labels<'_>) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Absent | Self::Null | Self::Wkt => return None,
            Self::Curves(curves) => labels.list(curves).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Number(value) => Number(*value).to_string().into(),
            Self::Integer(value) => value.to_string().into(),
            Self::Boolean(value) => value.to_string().into(),
        })
    }

    /// The value for a format that holds geometry. A list of curves becomes text, since many
    /// programs have no field for a list.
    pub fn to_attribute(&self, labels: Labels<'_>) -> Attribute {
        match *self {
            Self::Number(value) => Attribute::Number(value),
            Self::Integer(value) => Attribute::Integer(value),
            Self::Boolean(value) => Attribute::Boolean(value),
            _ => self.text(labels).map_or(Attribute::Null, |text| text.into_owned().into()),
        }
    }
}
