//! Nodes constraints that cross, so that a triangulation can hold them all.

use super::Step;
use crate::delaunay::heights::height_along;
use crate::delaunay::mesh::{CROSSING, Mesh};
use crate::delaunay::monitor::Monitor;
use crate::delaunay::{DelaunayError, points};
use crate::planar::{Polyline, Segment};
use crate::point::Point;
use crate::search::{Cancelled, Layer, Runner, Search};
use crate::topology::{Network, Noding, NodingError};

/// Gives a new triangulation that has the crossings as vertices too, the steps between its vertices,
/// of which none cross, and how far they have drifted.
pub(in crate::delaunay) fn node(
    mesh: Mesh,
    steps: &[Step],
    monitor: &mut Monitor<'_>,
) -> Result<(Mesh, Vec<Step>, f64), DelaunayError> {
    let Mesh { points, heights, sources, .. } = mesh;
    let mut is_loose = vec![true; points.len()];
    steps.iter().flat_map(|step| step.ends).for_each(|vertex| is_loose[vertex as usize] = false);
    let loose: Vec<_> = (0..points.len()).filter(|&vertex| is_loose[vertex]).collect();
    let ends: Vec<_> = steps.iter().map(|step| step.ends.map(|v| points[v as usize])).collect();
    let loose_points: Vec<_> = loose.iter().map(|&vertex| points[vertex]).collect();
    let lines = through_points(&ends, &loose_points, monitor.runner)?;
    let noding = Noding::of(&lines).threads(monitor.runner.threads);
    let network =
        noding.cancel_with(&monitor.runner.cancel).run().map_err(|error| match error {
            NodingError::Cancelled => Cancelled,
            _ => unreachable!("finite segments can always be noded"),
        })?;
    let routes = routes(&network, &ends);

    // The old vertices come first among the new sites, so that they outrank a crossing at their place.
    // Noding may have moved those that end a step.
    let (mut sites, mut bends, mut new_steps) = (points.clone(), Vec::new(), Vec::new());
    for (step, route) in steps.iter().zip(&routes) {
        let [first, last] = step.ends.map(|vertex| vertex as usize);
        (sites[first], sites[last]) = (route[0], route[route.len() - 1]);
        let mut from = step.ends[0];
        for &bend in route.iter().take(route.len() - 1).skip(1) {
            new_steps.push(Step { ends: [from, sites.len() as u32], ..*step });
            from = sites.len() as u32;
            sites.push(bend);
            if !heights.is_empty() {
                bends.push(height_along([first, last].map(|v| (points[v], heights[v])), bend));
            }
        }
        new_steps.push(Step { ends: [from, step.ends[1]], ..*step });
    }

    let (mut mesh, vertex_of) = points::triangulate(&sites, monitor)?;
    for source in &mut mesh.sources {
        *source = sources.get(*source as usize).copied().unwrap_or(CROSSING);
    }
    let given = vertex_of.highest(&heights);
    let any = vertex_of.highest(&[heights, bends].concat());
    mesh.heights =
        given.iter().zip(any).map(|(&z, any)| if z.is_nan() { any } else { z }).collect();
    Ok((mesh, vertex_of.renumber(new_steps.into_iter()), network.drift()))
}

/// Each segment as a line through the points that lie on it. Otherwise it would be bent away from them.
fn through_points(
    ends: &[[Point; 2]],
    points: &[Point],
    runner: &Runner,
) -> Result<Vec<Polyline>, Cancelled> {
    let segment = |from, to| Segment::new(from, to).expect("the points are finite");
    let segments: Vec<_> = ends.iter().map(|&[from, to]| segment(from, to)).collect();
    let dots: Vec<_> = points.iter().map(|&point| segment(point, point)).collect();
    let mut lines: Vec<_> = ends.iter().map(|ends| ends.to_vec()).collect();
    if !dots.is_empty() {
        let search = Search::between(&segments, &dots).threads(runner.threads);
        for row in search.cancel_with(&runner.cancel).run()?.points() {
            let holders = row.curves().filter(|curve| curve.layer() == Layer::First);
            holders.for_each(|curve| lines[curve.index()].push(row.point()));
        }
    }
    let lines = lines.into_iter().zip(ends).map(|(line, &ends)| sorted_along(ends, line));
    Ok(lines.map(|line| Polyline::new(line).expect("the points are finite")).collect())
}

/// For each segment, the one or more points that it runs through in the network.
fn routes(network: &Network, ends: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut routes = vec![Vec::new(); ends.len()];
    for edge in network.edges() {
        edge.sources().iter().for_each(|&segment| routes[segment].extend(edge.points()));
    }
    for collapse in network.collapsed() {
        routes[collapse.curve()].push(collapse.point());
    }
    routes.into_iter().zip(ends).map(|(route, &ends)| sorted_along(ends, route)).collect()
}

/// The distinct points in the direction of a segment. Rounding keeps their order along each axis.
fn sorted_along([from, to]: [Point; 2], mut points: Vec<Point>) -> Vec<Point> {
    let sign = |from: f64, to: f64| if from <= to { 1.0 } else { -1.0 };
    let rising = |p: &Point| Point::new(sign(from.x, to.x) * p.x, sign(from.y, to.y) * p.y);
    points.sort_unstable_by(|a, b| rising(a).order(rising(b)));
    points.dedup();
    points
}
