//! An order for the rings of a row that depends on that row alone.

use crate::planar::geometry::{Chain, Geometry};

/// The same result of a job, with each straight ring starting at its least vertex, and with holes and
/// polygons sorted by their vertices.
///
/// A job lists these as its arrangement does, which depends on features that are far away. In this
/// order, a job on a part of a layer gives the same bytes as a job on all of it.
pub fn in_canonical_order(geometry: Geometry) -> Geometry {
    let by_points = |a: &Chain, b: &Chain| {
        let [a, b] = [a, b].map(|it| it.points().unwrap_or_default().iter().map(|at| (at.x, at.y)));
        a.partial_cmp(b).expect("results are finite")
    };
    match geometry {
        Geometry::Polygons(mut polygons) => {
            for rings in &mut polygons {
                rings.iter_mut().for_each(start_at_least_vertex);
                rings[1..].sort_by(by_points);
            }
            polygons.sort_by(|a, b| by_points(&a[0], &b[0]));
            Geometry::Polygons(polygons)
        }
        Geometry::Collection(members) => {
            Geometry::Collection(members.into_iter().map(in_canonical_order).collect())
        }
        other => other,
    }
}

fn start_at_least_vertex(ring: &mut Chain) {
    let Some([vertices @ .., _]) = ring.points() else { return };
    let least = (0..vertices.len()).min_by(|&a, &b| vertices[a].order(vertices[b]));
    if let Some(least @ 1..) = least {
        *ring = vertices[least..].iter().chain(&vertices[..=least]).copied().collect();
    }
}
