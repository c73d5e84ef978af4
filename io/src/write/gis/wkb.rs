//! Well-known binary, for callers that hand geometries to another library.

use super::tree::{Tree, Type};
use crate::data::Notes;
use crate::write::arcs::Arcs;
use crate::write::encoder::Geometry;
use crate::write::parts::Converter;
use std::io;
use toleft::topology;

/// One geometry as little-endian WKB, with its circular arcs. An empty one keeps its dimension.
pub fn to_wkb(geometry: &topology::Geometry) -> io::Result<Vec<u8>> {
    let notes = &mut Notes::default();
    let parts =
        Converter { arcs: Arcs::Circular, flatten: None, notes }.parts(Geometry::Any(geometry))?;
    let empty = || {
        let kind = match geometry {
            topology::Geometry::Points(_) => Type::MultiPoint,
            topology::Geometry::Lines(_) | topology::Geometry::Ring(_) => Type::LineString,
            topology::Geometry::Polygons(_) => Type::Polygon,
            _ => Type::GeometryCollection,
        };
        Tree { kind, points: Vec::new().into(), members: Vec::new(), heights: None }
    };
    // This is room for a polygon of a dozen vertices, so that most rows allocate once.
    let mut bytes = Vec::with_capacity(256);
    Tree::of(&parts).unwrap_or_else(empty).push_wkb(&mut bytes);
    Ok(bytes)
}
