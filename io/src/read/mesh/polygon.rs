//! The triangles of a face with more than three corners.

use super::Vertex;
use crate::ring::orientation;
use std::ops::ControlFlow;
use toleft::delaunay::{Delaunay, Input, Source};
use toleft::{Kind, Point, Search, Segment, Sign, orient2d};

/// Adds a face as triangles that turn its way: the fan from its first corner if that fills it, and
/// otherwise its constrained Delaunay triangulation. A face that has neither, as when it crosses
/// itself, stays a fan, in which a check then finds the fault.
pub fn triangulate(corners: &[Vertex], triangles: &mut Vec<[Vertex; 3]>) {
    let distinct = without_repeats(corners);
    let corners = distinct.as_deref().unwrap_or(corners);
    let fan = (2..corners.len()).map(|last| [0, last - 1, last]);
    let at_corners = |triangle: [usize; 3]| triangle.map(|corner| corners[corner]);
    if corners.len() > 3 {
        let ring = projected(corners);
        let turn = |[a, b, c]: [usize; 3]| orient2d(ring[a], ring[b], ring[c]);
        let first = turn([0, 1, 2]).filter(|&sign| sign != Sign::Zero);
        let fills = first.is_some() && fan.clone().all(|triangle| turn(triangle) == first);
        if !fills && let Some(found) = constrained(&ring) {
            return triangles.extend(found.into_iter().map(at_corners));
        }
    }
    triangles.extend(fan.map(at_corners));
}

/// The corners without those that equal the next, since a side of no length has no triangulation.
/// `None` if none does, or if no triangle would be left for a check to find.
fn without_repeats(corners: &[Vertex]) -> Option<Vec<Vertex>> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let distinct = sides.filter(|(start, end)| start != end).map(|(start, _)| *start);
    (3..corners.len()).contains(&distinct.clone().count()).then(|| distinct.collect())
}

/// The corners as seen along the axis that is nearest to the face's normal. Dropping a coordinate
/// is exact, and a plane face looks alike along any axis that shows it at all.
fn projected(corners: &[Vertex]) -> Vec<Point> {
    let seen = |axis: usize, at: &Vertex| Point::new(at[(axis + 1) % 3], at[(axis + 2) % 3]);
    let areas = [0, 1, 2].map(|axis| {
        let origin = seen(axis, &corners[0]);
        let twice_area = |side: &[Vertex]| {
            let (a, b) = (seen(axis, &side[0]), seen(axis, &side[1]));
            (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x)
        };
        corners.windows(2).map(twice_area).sum::<f64>().abs()
    });
    let axis = (0..3).max_by(|&a, &b| areas[a].total_cmp(&areas[b])).unwrap_or(2);
    corners.iter().map(|corner| seen(axis, corner)).collect()
}

/// `None` unless the ring's own corners and sides make a triangulation.
fn constrained(ring: &[Point]) -> Option<Vec<[usize; 3]>> {
    let next = |corner: usize| ring[(corner + 1) % ring.len()];
    // Sides may cross quadratically often, and the triangulation would find every crossing.
    let sides = (0..ring.len()).map(|corner| Segment::new(ring[corner], next(corner)).ok());
    let sides = sides.collect::<Option<Vec<_>>>()?;
    let until_crossing = |found: toleft::Intersections| {
        let crosses = found.points().any(|point| point.kind() == Kind::Cross);
        if crosses { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    Search::within(&sides).threads(1).stream(until_crossing).ok()?;

    let mut input = Input::new();
    input.add_polygon(0, [ring.iter().copied()]);
    let mesh = Delaunay::of(&input).threads(1).run().ok()?;
    if mesh.triangles().len() != ring.len() - 2 {
        return None;
    }
    let is_clockwise = orientation(ring)? == Sign::Negative;
    let corner = |vertex: u32| match mesh.source(vertex as usize) {
        Source::Site(corner) => Some(corner),
        _ => None,
    };
    let oriented = |&[a, b, c]: &[u32; 3]| {
        let [b, c] = if is_clockwise { [c, b] } else { [b, c] };
        Some([corner(a)?, corner(b)?, corner(c)?])
    };
    mesh.triangles().iter().map(oriented).collect()
}
