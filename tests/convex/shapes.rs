//! Shapes on small lattices, each as the library's type and as the oracle's hull.

use crate::oracle::{Hull, Vector, Whole, cross, dot, less, moved, number};
use crate::support::floats::{frame, nudge};
use proptest::prelude::*;
use proptest::strategy::Strategy;
use toleft::*;

/// The kind of a shape, and more numbers than any kind needs.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    pub kind: u8,
    pub points: [[f64; 3]; 5],
}

/// The kinds below this have at most three points.
pub const SIMPLE_KINDS: u8 = 7;
pub const KINDS: u8 = 10;

pub fn small(kinds: u8, in_plane: bool) -> impl Strategy<Value = Sketch> + Clone {
    let point = [-2..=2_i32, -2..=2, if in_plane { 0..=0 } else { -1..=1 }]
        .prop_map(|point| point.map(f64::from));
    (0..kinds, proptest::array::uniform5(point)).prop_map(|(kind, points)| Sketch { kind, points })
}

/// Two simple shapes in a frame of any size, some of their numbers nudged.
pub fn hard_pair() -> impl Strategy<Value = [Sketch; 2]> {
    let nudges = proptest::array::uniform18(prop_oneof![3 => Just(0), 1 => nudge()]);
    ([small(5, false), small(5, false)], frame(), nudges).prop_map(|(mut pair, frame, nudges)| {
        let numbers = pair.iter_mut().flat_map(|sketch| sketch.points[..3].as_flattened_mut());
        numbers.zip(nudges).for_each(|(value, ulps)| *value = frame.place(*value as i32, ulps));
        pair
    })
}

/// Runs `$body` with `$shape` as the sketch's own type. Gives `None` if the sketch is no shape.
macro_rules! in_space {
    ($sketch:expr, |$shape:ident| $body:expr) => {{
        let [a, b, c, ..] = $sketch.points;
        match $sketch.kind {
            0 => Some(Point3::from(a)).and_then(|$shape| $body),
            1 => Segment3::new(a, b).ok().and_then(|$shape| $body),
            2 => Ray3::through(a, b).ok().and_then(|$shape| $body),
            3 => Line3::through(a, b).ok().and_then(|$shape| $body),
            4 => Triangle3::new(a, b, c).ok().and_then(|$shape| $body),
            5 => Plane::through(a, b, c).ok().and_then(|$shape| $body),
            6 => Plane::implicit(a[0], a[1], a[2], b[0]).ok().and_then(|$shape| $body),
            7 => Aabb3::new(a, $sketch.far_corner()).ok().and_then(|$shape| $body),
            8 => {
                Cuboid::new(a, b.map(f64::abs), $sketch.quaternion()).ok().and_then(|$shape| $body)
            }
            _ => ConvexPolyhedron::hull($sketch.points).ok().and_then(|$shape| $body),
        }
    }};
}

macro_rules! in_plane {
    ($sketch:expr, |$shape:ident| $body:expr) => {{
        let points @ [a, b, c, ..] = $sketch.points.map(|[x, y, _]| [x, y]);
        let [x, y, _] = $sketch.far_corner();
        match $sketch.kind {
            4 => Triangle::new(a, b, c).ok().and_then(|$shape| $body),
            7 => Aabb::new(a, [x, y]).ok().and_then(|$shape| $body),
            8 => Rectangle::new(a, b.map(f64::abs), Angle::ZERO).ok().and_then(|$shape| $body),
            _ => ConvexPolygon::hull(points).ok().and_then(|$shape| $body),
        }
    }};
}

impl Sketch {
    pub fn far_corner(&self) -> [f64; 3] {
        [0, 1, 2].map(|i| self.points[0][i] + self.points[1][i].abs())
    }

    /// In the plane, no rotation.
    pub fn quaternion(&self) -> [f64; 4] {
        let is_flat = self.points.iter().all(|point| point[2] == 0.0);
        let [x, y, z] =
            self.points[2].map(|part| if is_flat { 0.0 } else { part.clamp(-1.0, 1.0) });
        [x, y, z, 1.0]
    }

    pub fn boxed(&self) -> Option<Box<dyn Convex<Point = Point3> + Sync>> {
        in_space!(self, |shape| Some(Box::new(shape) as Box<_>))
    }

    pub fn hull<T: Whole>(&self) -> Hull<T> {
        let points = self.points.map(|point| point.map(number::<T>));
        let [a, b, c, ..] = points.clone();
        let units = [0, 1, 2].map(|i| [0, 1, 2].map(|j| number::<T>(f64::from(i == j))));
        let both_ways = |vectors: &[Vector<T>]| {
            vectors.iter().flat_map(|v| [v.clone(), v.clone().map(|part| -part)]).collect()
        };
        let corners = |axes: [Vector<T>; 3], low: f64| {
            let mut corners: Vec<_> = (0..8)
                .map(|bits| {
                    let reach = |i: usize| {
                        number::<T>(
                            self.points[1][i].abs() * if bits >> i & 1 == 1 { 1.0 } else { low },
                        )
                    };
                    (0..3).fold(a.clone(), |corner, i| moved(&corner, &reach(i), &axes[i]))
                })
                .collect();
            corners.sort();
            corners.dedup();
            corners
        };
        let (points, directions) = match self.kind {
            0 => (vec![a], vec![]),
            1 => (vec![a, b], vec![]),
            2 => (vec![a.clone()], vec![less(&b, &a)]),
            3 => (vec![a.clone()], both_ways(&[less(&b, &a)])),
            4 => (vec![a, b, c], vec![]),
            5 => (vec![a.clone()], both_ways(&[less(&b, &a), less(&c, &a)])),
            6 => (
                vec![a.clone().map(|part| part * &b[0] / dot(&a, &a))],
                both_ways(&units.map(|unit| cross(&a, &unit))),
            ),
            7 => (corners(units, 0.0), vec![]),
            8 => {
                let [x, y, z, w] = self.quaternion().map(number::<T>);
                let q = [x, y, z];
                let scale = number::<T>(2.0) / (dot(&q, &q) + &w * &w);
                let turned =
                    |v: Vector<T>| moved(&v, &scale, &cross(&q, &moved(&cross(&q, &v), &w, &v)));
                (corners(units.map(turned), -1.0), vec![])
            }
            _ => (points.to_vec(), vec![]),
        };
        Hull { points, directions }
    }
}
