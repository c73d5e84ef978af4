//! What a triangulation must be, by definition. Every float is a whole multiple of 2^-1074, so whole
//! numbers stand for the rationals.

use crate::sketch::{Sketch, sides};
use num_bigint::BigInt;
use num_traits::{Float, Signed, Zero};
use std::collections::{BTreeSet, HashMap};
use toleft::Point;
use toleft::delaunay::{Source, Triangulation};

pub type Exact = [BigInt; 2];

pub fn whole(value: f64) -> BigInt {
    let (mantissa, exponent, sign) = value.integer_decode();
    ((BigInt::from(mantissa) * sign) << (exponent + 1075)) >> 1
}

pub fn exact(point: Point) -> Exact {
    [whole(point.x), whole(point.y)]
}

/// Twice the signed area.
pub fn turn(a: &Exact, b: &Exact, c: &Exact) -> BigInt {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

fn incircle([a, b, c]: [&Exact; 3], d: &Exact) -> BigInt {
    let lift = |p: &Exact| (&p[0] - &d[0]).pow(2) + (&p[1] - &d[1]).pow(2);
    lift(a) * turn(d, b, c) + lift(b) * turn(d, c, a) + lift(c) * turn(d, a, b)
}

pub fn exact_corners(mesh: &Triangulation) -> Vec<[Exact; 3]> {
    (0..mesh.triangles().len()).map(|i| mesh.triangle(i).corners().map(exact)).collect()
}

/// Twice the area.
pub fn area(mesh: &Triangulation) -> BigInt {
    exact_corners(mesh).iter().map(|[a, b, c]| turn(a, b, c)).sum()
}

/// Twice the area of the convex hull, by Andrew's monotone chains.
pub fn hull_area(points: &[Point]) -> BigInt {
    let points: BTreeSet<_> = points.iter().copied().map(exact).collect();
    let half = |sorted: Vec<&Exact>| {
        let mut chain: Vec<&Exact> = Vec::new();
        for point in sorted {
            while matches!(chain[..], [.., a, b] if !turn(a, b, point).is_positive()) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.windows(2).map(|side| turn(&Exact::default(), side[0], side[1])).sum::<BigInt>()
    };
    half(points.iter().collect()) + half(points.iter().rev().collect())
}

/// Triangles are upright and meet edge to edge as their neighbours say. Every edge is a constraint or
/// locally Delaunay, and in a tie it avoids the last of the four points.
pub fn assert_delaunay(mesh: &Triangulation) {
    let points: Vec<_> = mesh.vertices().iter().copied().map(exact).collect();
    assert_eq!(points.iter().collect::<BTreeSet<_>>().len(), points.len(), "a vertex repeats");
    let at = |vertex: u32| &points[vertex as usize];
    let mut left_of = HashMap::new();
    for (triangle, &[a, b, c]) in mesh.triangles().iter().enumerate() {
        assert!(turn(at(a), at(b), at(c)).is_positive(), "triangle {triangle} is not upright");
        for (side, edge) in [[b, c], [c, a], [a, b]].into_iter().enumerate() {
            assert!(left_of.insert(edge, (triangle, side)).is_none(), "{edge:?} repeats");
        }
    }
    let mut constrained = BTreeSet::new();
    for (&[from, to], &(triangle, side)) in &left_of {
        let (beyond, is_constrained) =
            (left_of.get(&[to, from]), mesh.constrained_sides(triangle)[side]);
        let neighbour = beyond.map_or(Triangulation::NO_NEIGHBOUR, |beyond| beyond.0 as u32);
        assert_eq!(mesh.neighbours()[triangle][side], neighbour);
        constrained.extend(is_constrained.then_some([from.min(to), from.max(to)]));
        let Some(&(other, other_side)) = beyond else { continue };
        assert_eq!(mesh.constrained_sides(other)[other_side], is_constrained);
        if !is_constrained && from < to {
            let (ours, theirs) =
                (mesh.triangles()[triangle][side], mesh.triangles()[other][other_side]);
            let inside = incircle([at(from), at(to), at(ours)], at(theirs));
            let avoids_last = at(from).max(at(to)) < at(ours).max(at(theirs));
            assert!(inside.is_negative() || inside.is_zero() && avoids_last, "{from} to {to}");
        }
    }
    let mut listed: Vec<_> = mesh.constrained_edges().map(|[a, b]| [a.min(b), a.max(b)]).collect();
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter(constrained));
}

/// The triangles tile the convex hull of the vertices, and use them all.
pub fn assert_fills_hull(mesh: &Triangulation) {
    assert_eq!(area(mesh), hull_area(mesh.vertices()));
    let used: BTreeSet<_> = mesh.triangles().as_flattened().iter().collect();
    assert!(used.is_empty() || used.len() == mesh.vertices().len());
}

/// Each site is a vertex, which names the first site at its place.
pub fn assert_sources(sketch: &Sketch, mesh: &Triangulation) {
    let sites = sketch.sites();
    assert!(sites.iter().all(|site| mesh.vertices().contains(site)));
    for (vertex, point) in mesh.vertices().iter().enumerate() {
        let first = sites.iter().position(|site| site == point);
        assert_eq!(mesh.source(vertex), first.map_or(Source::Crossing, Source::Site));
    }
}

/// The constrained edges are just the stretches of the segments between the vertices on them.
pub fn assert_constraints(sketch: &Sketch, mesh: &Triangulation) {
    let points: Vec<_> = mesh.vertices().iter().copied().map(exact).collect();
    let mut wanted = BTreeSet::new();
    for [a, b] in sketch.segments().into_iter().map(|ends| ends.map(exact)) {
        let is_on =
            |p: &&Exact| ((&a).min(&b)..=(&a).max(&b)).contains(p) && turn(&a, &b, p).is_zero();
        let row = Vec::from_iter(points.iter().filter(is_on).collect::<BTreeSet<_>>());
        wanted.extend(row.windows(2).map(|ends| (ends[0], ends[1])));
    }
    let edges = mesh.constrained_edges().map(|ends| ends.map(|vertex| &points[vertex as usize]));
    let found: BTreeSet<_> = edges.map(|[a, b]| (a.min(b), a.max(b))).collect();
    assert!(mesh.triangles().is_empty() || found == wanted, "the constraints differ");
}

/// Whether a ring winds around the centroid of a triangle. All is scaled by three.
fn winds_around(ring: &[Point], corners: &[Exact; 3]) -> bool {
    let centroid: Exact = [0, 1].map(|axis| corners.iter().map(|corner| &corner[axis]).sum());
    let crossing = |[a, b]: [Exact; 2]| match (a[1] <= centroid[1], b[1] <= centroid[1]) {
        (true, false) => i32::from(turn(&a, &b, &centroid).is_positive()),
        (false, true) => -i32::from(turn(&a, &b, &centroid).is_negative()),
        _ => 0,
    };
    sides(ring).map(|ends| crossing(ends.map(|p| exact(p).map(|v| v * 3)))).sum::<i32>() != 0
}

/// Each triangle of a triangulation of the whole hull has the features that hold its centroid.
pub fn assert_features(sketch: &Sketch, hull: &Triangulation) {
    let triangles = exact_corners(hull);
    let mut wanted = vec![BTreeSet::new(); triangles.len()];
    for (feature, rings) in &sketch.polygons {
        let held = |ring: &Vec<Point>| {
            BTreeSet::from_iter((0..triangles.len()).filter(|&i| winds_around(ring, &triangles[i])))
        };
        let shell = held(&rings[0]);
        let (strays, holes): (Vec<_>, Vec<_>) =
            rings[1..].iter().map(held).partition(|hole| hole.is_disjoint(&shell));
        let solid = shell.iter().filter(|i| !holes.iter().any(|hole| hole.contains(i)));
        for &triangle in solid.chain(strays.iter().flatten()) {
            wanted[triangle].insert(*feature);
        }
    }
    for (triangle, wanted) in wanted.into_iter().enumerate() {
        assert_eq!(hull.features(triangle), Vec::from_iter(wanted), "triangle {triangle}");
    }
}

/// Everything but the vertices' sources, with the points mapped.
pub fn assert_same(ours: &Triangulation, theirs: &Triangulation, map: impl Fn(Point) -> Point) {
    assert_eq!(Vec::from_iter(ours.vertices().iter().copied().map(map)), theirs.vertices());
    assert_eq!((ours.triangles(), ours.neighbours()), (theirs.triangles(), theirs.neighbours()));
    assert!(ours.constrained_edges().eq(theirs.constrained_edges()));
    assert!((0..ours.triangles().len()).all(|i| ours.features(i) == theirs.features(i)));
    assert_eq!(ours.unrefined(), theirs.unrefined());
}
