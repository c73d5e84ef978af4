//! A geometry of Simple Features or SQL/MM, as every GIS format is read, and its curve.

mod as_written;
mod in_memory;
mod rings;

use crate::data::{Dataset, Note, Notes};
use crate::error::{Result, bail, ensure, limit};
use crate::input::MAX_DEPTH;
use toleft::topology;
use toleft::{Curve, Error, Path, Point, Polyline, Segment, Sign, orient2d};

/// The kind of a feature that has no geometry.
const NULL: &str = "null";

/// What a type of geometry holds, which is all that matters to its outline.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Point,
    LineString,
    CircularString,
    CompoundCurve,
    /// Rings that are lists of points.
    Polygon,
    /// Rings that are geometries.
    CurvePolygon,
    /// The shells and holes of any number of polygons, in any order.
    Rings,
    /// Geometries. In WKT, one with no name has the type with this code.
    Collection(u32),
}

/// The codes of the types that a reader may have to assume for a part.
pub const POINT: u32 = 1;
pub const LINE_STRING: u32 = 2;

/// Each type's code in WKB, and its name.
const TYPES: [(u32, &str, Type); 15] = [
    (POINT, "Point", Type::Point),
    (LINE_STRING, "LineString", Type::LineString),
    (3, "Polygon", Type::Polygon),
    (4, "MultiPoint", Type::Collection(POINT)),
    (5, "MultiLineString", Type::Collection(LINE_STRING)),
    (6, "MultiPolygon", Type::Collection(3)),
    (7, "GeometryCollection", Type::Collection(0)),
    (8, "CircularString", Type::CircularString),
    (9, "CompoundCurve", Type::CompoundCurve),
    (10, "CurvePolygon", Type::CurvePolygon),
    (11, "MultiCurve", Type::Collection(2)),
    (12, "MultiSurface", Type::Collection(3)),
    (15, "PolyhedralSurface", Type::Collection(3)),
    (16, "TIN", Type::Collection(3)),
    (17, "Triangle", Type::Polygon),
];

pub struct Geometry {
    pub name: &'static str,
    pub kind: Type,
    /// Whether it is a LineString that WKT calls a LINEARRING.
    pub is_ring: bool,
    pub points: Vec<Point>,
    pub parts: Vec<Geometry>,
}

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(depth < MAX_DEPTH, limit!("geometries may nest at most {MAX_DEPTH} deep"));
    Ok(())
}

/// Adds a feature, whose geometry may be null.
pub fn push(data: &mut Dataset, geometry: Option<Geometry>, label: Option<String>) -> Result<()> {
    let (kind, mut curves) = (geometry.as_ref().map_or(NULL, |geometry| geometry.name), Vec::new());
    let as_written = || {
        geometry
            .as_ref()
            .map_or(Ok(topology::Geometry::Collection(Vec::new())), Geometry::to_written)
    };
    let as_written = data.wants_geometries().then(as_written).transpose()?;
    // A geometry that is not finite has no curve if it is allowed, and fails to make one if not.
    if let Some(geometry) =
        geometry.filter(|geometry| !data.allows_not_finite() || geometry.is_finite())
    {
        geometry.add_curves(false, &mut curves, &mut data.notes)?;
    }
    data.push_with(kind, Curve::group(curves), as_written, label);
    Ok(())
}

/// A record whose own bytes are damaged becomes a null geometry, with a note. That is safe only
/// where the file says how long each record is, so that the next one is not misread.
pub fn unless_faulty(
    read: Result<Option<Geometry>>,
    data: &mut Dataset,
) -> Result<Option<Geometry>> {
    match read {
        Err(cause) if cause.is_local() => {
            data.skip_faulty_geometry(cause.message());
            Ok(None)
        }
        other => other,
    }
}

/// The curve of a point, of a line, or of a polygon's ring. There must be a point.
fn chain(mut points: Vec<Point>, part_of: Type, notes: &mut Notes) -> Result<Curve, Error> {
    if part_of != Type::Point && points.len() == 1 {
        notes.add(Note::SinglePosition, 1);
    }
    if part_of == Type::Polygon && points.first() != points.last() {
        notes.add(Note::OpenRing, 1);
        points.push(points[0]);
    }
    Ok(match points[..] {
        [only] => Segment::new(only, only)?.into(),
        [start, end] => Segment::new(start, end)?.into(),
        _ => Polyline::new(points)?.into(),
    })
}

impl Geometry {
    pub fn empty(name: &'static str, kind: Type) -> Self {
        Self { name, kind, is_ring: false, points: Vec::new(), parts: Vec::new() }
    }

    /// An empty geometry of the type with this code in WKB.
    pub fn coded(code: u32) -> Result<Self> {
        let Some(&(_, name, kind)) = TYPES.iter().find(|known| known.0 == code) else {
            bail!("{code} is not a type of geometry");
        };
        Ok(Self::empty(name, kind))
    }

    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("LinearRing") {
            return Some(Self { is_ring: true, ..Self::line(Vec::new()) });
        }
        Self::coded(TYPES.iter().find(|known| known.1.eq_ignore_ascii_case(name))?.0).ok()
    }

    pub fn point(point: Point) -> Self {
        Self { points: vec![point], ..Self::empty("Point", Type::Point) }
    }

    pub fn line(points: Vec<Point>) -> Self {
        Self { points, ..Self::empty("LineString", Type::LineString) }
    }

    fn add_curves(self, is_ring: bool, curves: &mut Vec<Curve>, notes: &mut Notes) -> Result<()> {
        match self.kind {
            Type::Point | Type::LineString if self.points.is_empty() => {}
            Type::Point | Type::LineString => {
                curves.push(chain(
                    self.points,
                    if is_ring { Type::Polygon } else { self.kind },
                    notes,
                )?);
            }
            Type::CircularString | Type::CompoundCurve => {
                let Some(path) = self.extend(None, notes)? else { return Ok(()) };
                notes.add(Note::OpenRing, usize::from(is_ring && !path.is_closed()));
                curves.push(if is_ring { path.close() } else { path }.into());
            }
            Type::Polygon | Type::CurvePolygon | Type::Rings | Type::Collection(_) => {
                let are_rings = !matches!(self.kind, Type::Collection(_));
                self.parts
                    .into_iter()
                    .try_for_each(|part| part.add_curves(are_rings, curves, notes))?;
            }
        }
        Ok(())
    }

    /// Continues the path of a compound curve, which is `None` until it has a point.
    pub fn extend(&self, path: Option<Path>, notes: &mut Notes) -> Result<Option<Path>> {
        match self.kind {
            Type::CompoundCurve => {
                return self.parts.iter().try_fold(path, |path, part| part.extend(path, notes));
            }
            Type::LineString | Type::CircularString => {}
            _ => bail!("a {} cannot be a part of a CompoundCurve", self.name),
        }
        let Some((&first, rest)) = self.points.split_first() else { return Ok(path) };
        let mut path = path.map_or_else(|| Path::new(first), Ok)?;
        if path.end().point() != first {
            notes.add(Note::GapInCompoundCurve, 1);
            path = path.line_to(first)?;
        }
        if self.kind == Type::LineString {
            return Ok(Some(rest.iter().try_fold(path, |path, &point| path.line_to(point))?));
        }
        ensure!(
            !rest.is_empty() && rest.len() % 2 == 0,
            "a CircularString needs an odd number of points, 3 or more, but has {}",
            self.points.len()
        );
        for pair in rest.chunks(2) {
            let (start, middle, end) = (path.end().point(), pair[0], pair[1]);
            path = if start == end {
                // A whole circle, of which the middle point is the far end of a diameter.
                path.bulge_to(middle, 1.0)?.bulge_to(end, 1.0)?
            } else if orient2d(start, middle, end) == Some(Sign::Zero) {
                path.line_to(middle)?.line_to(end)?
            } else {
                path.arc_to(middle, end)?
            };
        }
        Ok(Some(path))
    }
}
