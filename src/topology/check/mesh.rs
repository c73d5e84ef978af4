//! The faults of a triangle mesh.

use super::{Finding, Problem};
use crate::convex::{ConvexIntersection, Facet};
use crate::index::{TriangleMesh, answer_all};
use crate::planar::Intersect;
use crate::point::Point3;
use crate::search::{Cancelled, Runner};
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
        open.map(|(index, middle)| {
            Finding::in_mesh(Problem::OpenEdge, middle, vec![numbers[index]])
        }),
    );
    runner.check()?;
    findings.extend(
        runner
            .install(|| {
                let mesh = TriangleMesh::new(triangles.iter().copied());
                answer_all(&mesh.self_intersections_while(|| runner.check().is_ok()), |&pair| {
                    runner.check().ok()?;
                    let point = improper_point(pair.map(|index| &triangles[index]));
                    Some(Finding::in_mesh(
                        Problem::Intersection,
                        point,
                        pair.map(|index| numbers[index]).into(),
                    ))
                })
            })
            .into_iter()
            .flatten(),
    );
    runner.check().map(|()| findings)
}

/// The triangle and the middle of each edge that no other triangle has.
fn open_edges(triangles: &[Triangle3]) -> Vec<(usize, Point3)> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    let ends = |edge: usize| {
        let [a, b] = [edge % 3, (edge + 1) % 3].map(|i| <[f64; 3]>::from(triangles[edge / 3].0[i]));
        if a < b { [a, b] } else { [b, a] }
    };
    // A triangle with two equal corners is a segment, and neither opens nor closes a surface.
    let is_whole = |(_, Triangle3([a, b, c])): &(usize, &Triangle3)| a != b && b != c && c != a;
    for (index, _) in triangles.iter().enumerate().filter(is_whole) {
        edges.extend((3 * index..3 * index + 3).map(|edge| (digest(ends(edge)), edge)));
    }
    // Equal edges have equal digests, which sort much faster than their ends do.
    edges.sort_unstable_by_key(|&(digest, _)| digest);
    let mut open = Vec::new();
    for alike in edges.chunk_by_mut(|a, b| a.0 == b.0) {
        if alike.len() > 2 {
            alike.sort_unstable_by_key(|&(_, edge)| ends(edge).map(|end| end.map(f64::to_bits)));
        }
        for equal in alike.chunk_by(|a, b| ends(a.1) == ends(b.1)).filter(|equal| equal.len() == 1)
        {
            let [a, b] = ends(equal[0].1);
            open.push((equal[0].1 / 3, [0, 1, 2].map(|i| a[i].midpoint(b[i])).into()));
        }
    }
    open
}

fn digest(ends: [[f64; 3]; 2]) -> u64 {
    let mix = |sum: u64, value: &f64| {
        (sum.rotate_left(23) ^ value.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    ends.as_flattened().iter().fold(0, mix)
}

/// A point that two triangles have in common; if possible, one that is not a shared vertex.
fn improper_point([ours, theirs]: [&Triangle3; 2]) -> Point3 {
    if let Some((a, b)) = Facet::new(ours.0).zip(Facet::new(theirs.0))
        && let Some(edge) = a.meeting_edge(&b)
    {
        return edge.point();
    }
    let corners = match ours.intersection(theirs) {
        ConvexIntersection::Point(point) => vec![point],
        ConvexIntersection::Segment(ends) => ends.into(),
        ConvexIntersection::Polygon(corners) => corners,
        other => unreachable!("triangles that meet cannot share {other:?}"),
    };
    let is_shared = |corner: &Point3| ours.0.contains(corner) && theirs.0.contains(corner);
    corners.iter().copied().find(|corner| !is_shared(corner)).unwrap_or(corners[0])
}
