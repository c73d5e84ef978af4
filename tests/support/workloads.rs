//! Large seeded inputs, each hard in its own way. Benchmarks and unit tests share this file.

use toleft::{Arc, Circle, Curve, Ellipse, Line, Ray3, Segment};

pub struct Workload<C> {
    pub name: &'static str,
    /// The number of curves in a benchmark.
    pub size: usize,
    pub make: fn(usize) -> Vec<C>,
}

pub const WORKLOADS: [Workload<Segment>; 6] = [
    Workload { name: "short", size: 1_000_000, make: short },
    Workload { name: "long", size: 3000, make: long },
    Workload { name: "clustered", size: 1_000_000, make: clustered },
    Workload { name: "lattice", size: 200_000, make: lattice },
    Workload { name: "hatch", size: 100_000, make: hatch },
    Workload { name: "pencil", size: 20_000, make: pencil },
];

pub const CURVED_WORKLOADS: [Workload<Curve>; 3] = [
    Workload { name: "circles", size: 100_000, make: circles },
    Workload { name: "mixed", size: 50_000, make: mixed },
    Workload { name: "ellipses", size: 20_000, make: ellipses },
];

const SIDE: f64 = 1000.0;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new() -> Self {
        Self(fastrand::Rng::with_seed(0x70_1EF7))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.u32(..limit)
    }

    pub fn point(&mut self) -> [f64; 2] {
        [self.between(0.0, SIDE), self.between(0.0, SIDE)]
    }

    pub fn angle(&mut self) -> f64 {
        self.between(0.0, std::f64::consts::TAU)
    }
}

pub fn step([x, y]: [f64; 2], angle: f64, length: f64) -> [f64; 2] {
    [x + length * angle.cos(), y + length * angle.sin()]
}

fn segments(count: usize, mut ends: impl FnMut(&mut Dice, f64) -> [[f64; 2]; 2]) -> Vec<Segment> {
    let mut dice = Dice::new();
    let ends = (0..count).map(|i| ends(&mut dice, i as f64));
    let mut segments: Vec<_> = ends.map(|[a, b]| Segment::new(a, b).unwrap()).collect();
    dice.0.shuffle(&mut segments);
    segments
}

/// About one crossing for each segment.
pub fn short(count: usize) -> Vec<Segment> {
    let length = SIDE * (std::f64::consts::PI / count as f64).sqrt();
    segments(count, |dice, _| {
        let start = dice.point();
        [start, step(start, dice.angle(), length)]
    })
}

/// Nearly a quarter of all pairs cross.
pub fn long(count: usize) -> Vec<Segment> {
    segments(count, |dice, _| [dice.point(), dice.point()])
}

/// Winding roads, as separate segments that share their ends, in towns of very unequal density.
pub fn clustered(count: usize) -> Vec<Segment> {
    let (mut at, mut heading, mut stride) = ([0.0; 2], 0.0, 0.0);
    segments(count, |dice, i| {
        if i % 32.0 == 0.0 {
            let town = dice.between(0.0, 6.0).floor();
            let (centre, radius) = ([150.0 * town, 800.0 - 90.0 * town], 16.0 * town.exp2());
            at = step(centre, dice.angle(), radius * dice.between(0.0, 1.0).sqrt());
            (heading, stride) = (dice.angle(), 2.0 * radius / (count as f64).sqrt());
        }
        heading += dice.between(-0.3, 0.3);
        let start = at;
        at = step(start, heading, stride);
        [start, at]
    })
}

/// Integer ends: overlaps, verticals, and ends on other segments.
pub fn lattice(count: usize) -> Vec<Segment> {
    let side = (2.0 * count as f64).sqrt();
    let moves = [[1, 0], [0, 1], [1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [1, -2]];
    segments(count, |dice, _| {
        let [x, y] = [(); 2].map(|()| dice.between(0.0, side).floor());
        let ([dx, dy], times) = (moves[dice.0.usize(..moves.len())], dice.0.i32(1..5));
        [[x, y], [x + f64::from(times * dx), y + f64::from(times * dy)]]
    })
}

/// Nearly parallel diagonals: all boxes meet, but only some neighbours cross.
pub fn hatch(count: usize) -> Vec<Segment> {
    let gap = 0.4 * SIDE / count as f64;
    segments(count, |dice, i| {
        [0.0, SIDE].map(|end| {
            let (along, across) =
                (end + dice.between(0.0, 10.0), gap * (i + dice.between(-0.6, 0.6)));
            [along + across, along - across]
        })
    })
}

/// All through (1/3, 1/3), which is no float.
pub fn pencil(count: usize) -> Vec<Segment> {
    segments(count, |_, i| {
        let [x, y] = [count as f64 - i, 2.0 * i - count as f64];
        [[x, y], [1.0 - 2.0 * x, 1.0 - 2.0 * y]]
    })
}

/// Curves about uniform centres, with sizes that give each a few crossings.
fn scattered(
    count: usize,
    make: fn(&mut Dice, [f64; 2], f64) -> Result<Curve, toleft::Error>,
) -> Vec<Curve> {
    let mut dice = Dice::new();
    let curve = |_| {
        let (centre, size) = (dice.point(), dice.between(0.2, 0.8) * SIDE / (count as f64).sqrt());
        make(&mut dice, centre, size).unwrap()
    };
    (0..count).map(curve).collect()
}

pub fn circles(count: usize) -> Vec<Curve> {
    scattered(count, |_, centre, size| Circle::new(centre, size).map(Curve::from))
}

/// Segments, circles and arcs, and a few lines.
pub fn mixed(count: usize) -> Vec<Curve> {
    scattered(count, |dice, centre, size| {
        let [a, b, c] = [(); 3].map(|()| step(centre, dice.angle(), 1.5 * size));
        match dice.0.u32(..1000) {
            0 => Line::through(a, b).map(Curve::from),
            1..500 => Segment::new(a, b).map(Curve::from),
            500..750 => Circle::new(centre, size).map(Curve::from),
            _ => Arc::through(a, b, c).map(Curve::from),
        }
    })
}

pub fn ellipses(count: usize) -> Vec<Curve> {
    scattered(count, |dice, centre, size| {
        let axis = step([0.0; 2], dice.angle(), 2.0 * size);
        Ellipse::from_axis(centre, axis, dice.between(0.2, 0.9)).map(Curve::from)
    })
}

/// A closed, rippled torus about the z axis, whose tube holds the circle of radius 0.8.
pub fn torus(around: usize, across: usize) -> (Vec<[f64; 3]>, Vec<[usize; 3]>) {
    let cells = || (0..around).flat_map(|i| (0..across).map(move |j| (i, j)));
    let vertex = |(i, j): (usize, usize)| {
        let [u, v] = [(i, around), (j, across)]
            .map(|(step, of)| std::f64::consts::TAU * step as f64 / of as f64);
        let [radius, z] = step([0.8, 0.0], v, 0.4 + 0.05 * (17.0 * u).sin() * (11.0 * v).sin());
        let [x, y] = step([0.0; 2], u, radius);
        [x, y, z]
    };
    let halves = |(i, j): (usize, usize)| {
        let [a, b, c, d] = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
            .map(|(i, j)| i % around * across + j % across);
        [[a, b, c], [a, c, d]]
    };
    (cells().map(vertex).collect(), cells().flat_map(halves).collect())
}

/// Rays from inside a [`torus`], aimed in turn at a vertex and at the middle of an edge.
pub fn rays_at_edges(
    dice: &mut Dice,
    vertices: &[[f64; 3]],
    faces: &[[usize; 3]],
    count: usize,
) -> Vec<Ray3> {
    let ray = |i: usize| {
        let face = faces[dice.0.usize(..faces.len())];
        let [a, b] = [i % 3, (i + i % 2) % 3].map(|corner| vertices[face[corner]]);
        let [x, y] = step([0.0; 2], a[1].atan2(a[0]) + dice.between(-0.2, 0.2), 0.8);
        Ray3::through(
            [x, y, dice.between(-0.1, 0.1)],
            [0, 1, 2].map(|axis| a[axis].midpoint(b[axis])),
        )
        .unwrap()
    };
    (0..count).map(ray).collect()
}
