//! Small scenes that are full of degeneracies. Unit tests share this file.

use super::floats::{frame, nudge};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::{Curve, CurveId, Intersections, Kind, Line, Point, Polyline, Ray, Segment};

/// A curve as plain numbers, which an oracle can read and a symmetry can move.
#[derive(Clone, Debug)]
pub enum Sketch {
    Chain(Vec<[f64; 2]>),
    RayThrough([f64; 2], [f64; 2]),
    RayAlong([f64; 2], [f64; 2]),
    LineThrough([f64; 2], [f64; 2]),
    Implicit([f64; 3]),
    Group(Vec<Sketch>),
}

impl Sketch {
    pub fn curve(&self) -> Result<Curve, toleft::Error> {
        Ok(match *self {
            Self::Chain(ref points) if points.len() == 2 => {
                Segment::new(points[0], points[1])?.into()
            }
            Self::Chain(ref points) => Polyline::new(points.iter().copied())?.into(),
            Self::RayThrough(a, b) => Ray::through(a, b)?.into(),
            Self::RayAlong(a, direction) => Ray::along(a, direction)?.into(),
            Self::LineThrough(a, b) => Line::through(a, b)?.into(),
            Self::Implicit([a, b, c]) => Line::implicit(a, b, c)?.into(),
            Self::Group(ref parts) => Curve::group(curves(parts)),
        })
    }
}

pub fn curves(sketches: &[Sketch]) -> Vec<Curve> {
    sketches.iter().map(|sketch| sketch.curve().unwrap()).collect()
}

/// Up to `most` curves with their points on a small lattice, in some frame, some of them nudged.
pub fn scene(most: usize) -> impl Strategy<Value = Vec<Sketch>> {
    (frame(), 1..5_i32, any::<bool>()).prop_flat_map(move |(frame, reach, exact)| {
        let coordinate = (-reach..=reach, nudge())
            .prop_map(move |(step, ulps)| frame.place(step, if exact { 0 } else { ulps }));
        let point = [coordinate.clone(), coordinate.clone()];
        let small = (-3..=3).prop_map(f64::from);
        let ring = vec(point.clone(), 2..5).prop_map(|points| [&points[..], &points[..1]].concat());
        let single = prop_oneof![
            8 => vec(point.clone(), 2).prop_map(Sketch::Chain),
            4 => vec(point.clone(), 3..7).prop_map(Sketch::Chain),
            2 => ring.prop_map(Sketch::Chain),
            1 => point.clone().prop_map(|point| Sketch::Chain(vec![point; 2])),
            1 => (point.clone(), point.clone()).prop_map(|(a, b)| Sketch::RayThrough(a, b)),
            1 => (point.clone(), [small.clone(), small.clone()]).prop_map(|(a, b)| Sketch::RayAlong(a, b)),
            1 => (point.clone(), point).prop_map(|(a, b)| Sketch::LineThrough(a, b)),
            1 => (small.clone(), small, coordinate).prop_map(|(a, b, c)| Sketch::Implicit([a, b, c])),
        ]
        .prop_map(|sketch| if sketch.curve().is_ok() { sketch } else { Sketch::Group(Vec::new()) });
        vec(prop_oneof![9 => single.clone(), 1 => vec(single, 0..3).prop_map(Sketch::Group)], 0..=most)
    })
}

/// Everything that a search reports, as values that can be compared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub points: Vec<(Point, Kind, Vec<CurveId>)>,
    pub overlaps: Vec<([Option<Point>; 2], Vec<CurveId>)>,
}

impl Answer {
    pub fn of(found: &Intersections) -> Self {
        Self {
            points: found
                .points()
                .map(|row| (row.point(), row.kind(), row.curves().collect()))
                .collect(),
            overlaps: found
                .overlaps()
                .map(|row| ([row.start(), row.end()], row.curves().collect()))
                .collect(),
        }
    }
}
