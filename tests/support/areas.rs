//! Seeded polygons for Boolean operations and offsets. Benchmarks and tests share this file.

use super::workloads::{Dice, step};
use std::f64::consts::TAU;
use toleft::topology::Geometry;

/// A shell and its holes. No ring repeats its first point, and the area is on the left of each.
pub type Polygon = Vec<Vec<[f64; 2]>>;

/// A ring whose vertices each have the bulge of the leg that starts there, as in DXF.
pub type Bulging = Vec<([f64; 2], f64)>;

const CENTRE: [f64; 2] = [500.0; 2];

pub fn features(polygons: &[Polygon]) -> Vec<Geometry> {
    let closed = |ring: &Vec<[f64; 2]>| ring.iter().chain(&ring[..1]).copied().collect();
    polygons
        .iter()
        .map(|rings| Geometry::Polygons(vec![rings.iter().map(closed).collect()]))
        .collect()
}

fn mix(from: [f64; 2], to: [f64; 2], t: f64) -> [f64; 2] {
    [0, 1].map(|axis| from[axis] + t * (to[axis] - from[axis]))
}

/// A ring whose vertices are spread unevenly around a point, at the distances that `radius` gives.
fn around(
    dice: &mut Dice,
    centre: [f64; 2],
    count: usize,
    mut radius: impl FnMut(&mut Dice, f64) -> f64,
) -> Vec<[f64; 2]> {
    let vertex = |index| {
        let angle = TAU * (index as f64 + dice.between(0.0, 0.8)) / count as f64;
        step(centre, angle, radius(dice, angle))
    };
    (0..count).map(vertex).collect()
}

fn star(dice: &mut Dice, centre: [f64; 2], size: f64) -> Polygon {
    let count = 6 + dice.below(7) as usize;
    vec![around(dice, centre, count, |dice, _| size * dice.between(0.4, 1.0))]
}

/// Two noisy surveys of one lobed outline, which cross at about every fifth vertex.
pub fn blobs(vertices: usize) -> [Vec<Polygon>; 2] {
    let (mut dice, amplitude) = (Dice::new(), 3000.0 / vertices as f64);
    let waves = [3.0, 7.0, 19.0, 53.0].map(|k| (k, dice.between(0.0, 120.0) / k, dice.angle()));
    [0.0; 2].map(|mut noise| {
        vec![vec![around(&mut dice, CENTRE, vertices, |dice, angle| {
            noise = 0.83 * noise + dice.between(-amplitude, amplitude);
            let lobes = waves.iter().map(|(k, height, phase)| height * (k * angle + phase).sin());
            400.0 + noise + lobes.sum::<f64>()
        })]]
    })
}

/// Squares on integers. Each of the second layer covers the corners of four of the first.
pub fn checker(side: usize) -> [Vec<Polygon>; 2] {
    [(side, 0), (side - 1, 15)].map(|(side, shift)| {
        let square = |index: usize| {
            let [x, y] = [index % side, index / side].map(|cell| (30 * cell + shift) as f64);
            vec![vec![[x, y], [x + 20.0, y], [x + 20.0, y + 20.0], [x, y + 20.0]]]
        };
        (0..side * side).map(square).collect()
    })
}

/// Two coverages of octagons, in metres of a UTM zone. The second is coarser, and turned.
pub fn parcels(side: usize) -> [Vec<Polygon>; 2] {
    const AROUND: [[usize; 2]; 8] =
        [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]];
    let mut dice = Dice::new();
    [(side, 15.0, 0.0), (side / 2, 30.0, 0.3)].map(|(side, spacing, angle)| {
        let width = 2 * side + 1;
        let node = |index: usize| {
            let [u, v] = [index % width, index / width]
                .map(|node| spacing * (node as f64 - side as f64 + dice.between(-0.3, 0.3)));
            step(step([512_000.0, 5_403_000.0], angle, u), angle + TAU / 4.0, v)
        };
        let nodes: Vec<_> = (0..width * width).map(node).collect();
        let octagon = |index: usize| {
            let corner = 2 * (index / side * width + index % side);
            vec![AROUND.map(|[u, v]| nodes[corner + v * width + u]).to_vec()]
        };
        (0..side * side).map(octagon).collect()
    })
}

/// Small polygons, about one and a half deep.
pub fn heap(count: usize) -> Vec<Polygon> {
    let mut dice = Dice::new();
    let centres: Vec<_> = (0..count).map(|_| dice.point()).collect();
    centres.into_iter().map(|at| star(&mut dice, at, 1050.0 / (count as f64).sqrt())).collect()
}

/// Each polygon of the first layer overlaps that of the second with the same index.
pub fn small(count: usize) -> [Vec<Polygon>; 2] {
    let mut dice = Dice::new();
    let centres: Vec<_> = (0..count).map(|_| dice.point()).collect();
    let mut near = |&centre| {
        let centre = step(centre, dice.angle(), 0.25);
        star(&mut dice, centre, 1.0)
    };
    [(); 2].map(|()| centres.iter().map(&mut near).collect())
}

/// Rings through twelve random points of a disc.
pub fn knots(count: usize) -> Vec<Polygon> {
    let mut dice = Dice::new();
    let knot = |_| {
        let centre = dice.point();
        vec![(0..12).map(|_| step(centre, dice.angle(), dice.between(0.0, 1.0).sqrt())).collect()]
    };
    (0..count).map(knot).collect()
}

/// A fractal ring. Each side is halved again and again inside a kite of its own, so none crosses another.
fn island(dice: &mut Dice, centre: [f64; 2], size: f64, vertices: usize) -> Vec<[f64; 2]> {
    let depth = vertices.ilog2().saturating_sub(4);
    let count = (vertices >> depth).max(8);
    let (corners, reach) =
        (around(dice, centre, count, |dice, _| size * dice.between(0.9, 1.0)), 2.0 / count as f64);
    let kite = |index: usize| {
        let (from, to) = (corners[index], corners[(index + 1) % count]);
        let [left, right] = [1.0 - reach, 1.0 + reach].map(|t| mix(centre, mix(from, to, 0.5), t));
        [from, left, to, right]
    };
    let mut kites: Vec<_> = (0..count).map(kite).collect();
    for _ in 0..depth {
        let halves = |[from, left, to, right]: [[f64; 2]; 4]| {
            let middle = mix(left, right, dice.between(0.25, 0.75));
            let [first, second] = [from, to].map(|end| [left, right].map(|it| mix(end, it, 0.5)));
            [[from, first[0], middle, first[1]], [middle, second[0], to, second[1]]]
        };
        kites = kites.into_iter().flat_map(halves).collect();
    }
    kites.into_iter().map(|[from, ..]| from).collect()
}

/// An island with `side`² lakes of so many vertices each.
fn with_lakes(vertices: usize, side: usize, lake_vertices: usize) -> Polygon {
    let (mut dice, cell) = (Dice::new(), 360.0 / side as f64);
    let mut rings = vec![island(&mut dice, CENTRE, 400.0, vertices)];
    for index in 0..side * side {
        let centre = [index % side, index / side].map(|place| 320.0 + cell * (place as f64 + 0.5));
        let size = cell * dice.between(0.08, 0.3);
        rings.push(island(&mut dice, centre, size, lake_vertices).into_iter().rev().collect());
    }
    rings
}

/// A fractal island. A fifth of its vertices are on the shores of lakes.
pub fn coast(vertices: usize) -> Vec<Bulging> {
    let rings = with_lakes(vertices * 4 / 5, (vertices / 700).isqrt().max(1), 128);
    rings.into_iter().map(|ring| ring.into_iter().map(|point| (point, 0.0)).collect()).collect()
}

/// An outline with holes, whose corners have fillets that are tangent but for rounding.
pub fn pocket(legs: usize) -> Vec<Bulging> {
    let fillet = |[before, corner, after]: [[f64; 2]; 3]| {
        let [u, v] = [[before, corner], [corner, after]].map(|[a, b]| [b[0] - a[0], b[1] - a[1]]);
        let turn = (u[0] * v[1] - u[1] * v[0]).atan2(u[0] * v[0] + u[1] * v[1]);
        let [first, second] = [u, v].map(|[x, y]| x.hypot(y));
        let cut = first.min(second) / 3.0;
        [
            (mix(corner, before, cut / first), (turn / 4.0).tan()),
            (mix(corner, after, cut / second), 0.0),
        ]
    };
    let filleted = |ring: Vec<[f64; 2]>| {
        (0..ring.len())
            .flat_map(|i| fillet([0, 1, 2].map(|j| ring[(i + j) % ring.len()])))
            .collect()
    };
    with_lakes(legs / 2, (legs / 100).isqrt().max(1), 8).into_iter().map(filleted).collect()
}
