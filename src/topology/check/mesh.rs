//! The faults of a triangle mesh.

use super::{Finding, Problem};
use crate::bulk::{Cancelled, Runner};
use crate::convex::ConvexIntersection;
use crate::index::{TriangleMesh, answer_all};
use crate::planar::Intersect;
use crate::point::Point3;
use crate::solid::Triangle3;

pub(super) fn check(corners: &[[[f64; 3]; 3]], runner: &Runner) -> Result<Vec<Finding>, Cancelled> {
    let (mut findings, mut triangles, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for (number, &[a, b, c]) in corners.iter().enumerate() {
        let Ok(triangle) = Triangle3::new(a, b, c) else {
            let bad = [a, b, c].map(Point3::from).into_iter().filter(|corner| !corner.is_finite());
            findings.extend(
                bad.map(|corner| Finding::in_mesh(Problem::NotFinite, corner, vec![number])),
            );
            continue;
        };
        if triangle.is_degenerate() {
            findings.push(Finding::in_mesh(Problem::Degenerate, triangle.0[0], vec![number]));
        }
        triangles.push(triangle);
        numbers.push(number);
    }
    let open = open_edges(&triangles).into_iter();
    findings.extend(
        open.map(|(place, middle)| {
            Finding::in_mesh(Problem::OpenEdge, middle, vec![numbers[place]])
        }),
    );
    runner.check()?;
    findings.extend(runner.install(|| {
        let pairs = TriangleMesh::new(triangles.iter().copied()).self_intersections();
        answer_all(&pairs, |&pair| {
            let point = improper_point(pair.map(|place| &triangles[place]));
            Finding::in_mesh(Problem::Intersection, point, pair.map(|place| numbers[place]).into())
        })
    }));
    runner.check().map(|()| findings)
}

/// The triangle and the middle of each edge that no other triangle has.
fn open_edges(triangles: &[Triangle3]) -> Vec<(usize, Point3)> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (place, triangle) in triangles.iter().enumerate() {
        let mut corners = triangle.0.map(|corner| <[f64; 3]>::from(corner).map(f64::to_bits));
        corners.sort_unstable();
        let [a, b, c] = corners;
        // A triangle with two equal corners is a segment, and neither opens nor closes a surface.
        if a != b && b != c {
            edges.extend([[a, b], [a, c], [b, c]].map(|edge| (edge, place)));
        }
    }
    edges.sort_unstable_by_key(|&(edge, _)| edge);
    let alone =
        edges.chunk_by(|a, b| a.0 == b.0).filter(|equal| equal.len() == 1).map(|equal| equal[0]);
    let middle = |[a, b]: [[u64; 3]; 2]| {
        [0, 1, 2].map(|i| f64::from_bits(a[i]).midpoint(f64::from_bits(b[i])))
    };
    alone.map(|(edge, place)| (place, middle(edge).into())).collect()
}

/// A corner of what two triangles have in common; if possible, one that is not a shared vertex.
fn improper_point([ours, theirs]: [&Triangle3; 2]) -> Point3 {
    let corners = match ours.intersection(theirs) {
        ConvexIntersection::Point(point) => vec![point],
        ConvexIntersection::Segment(ends) => ends.into(),
        ConvexIntersection::Polygon(corners) => corners,
        other => unreachable!("triangles that meet cannot share {other:?}"),
    };
    let is_shared = |corner: &Point3| ours.0.contains(corner) && theirs.0.contains(corner);
    corners.iter().copied().find(|corner| !is_shared(corner)).unwrap_or(corners[0])
}
