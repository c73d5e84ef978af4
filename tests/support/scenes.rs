//! Small scenes that are full of degeneracies. Unit tests share this file.

use super::floats::{frame, nudge};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::{
    Affine, Angle, Arc, Circle, Curve, CurveId, Ellipse, Intersections, Kind, Line, Path, Point,
    Polyline, Ray, Segment,
};

/// A curve as plain numbers, which an oracle can read and a symmetry can move.
#[derive(Clone, Debug)]
pub enum Sketch {
    Chain(Vec<[f64; 2]>),
    RayThrough([f64; 2], [f64; 2]),
    RayAlong([f64; 2], [f64; 2]),
    LineThrough([f64; 2], [f64; 2]),
    Implicit([f64; 3]),
    Curved(Curve),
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
            Self::Curved(ref curve) => curve.clone(),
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

/// Curves of all kinds, with their numbers on a small lattice. Half of the scenes are straight.
pub fn any_scene(most: usize) -> impl Strategy<Value = Vec<Sketch>> {
    let curved = (frame(), 1..4_i32, any::<bool>()).prop_flat_map(move |(frame, reach, exact)| {
        let coordinate = (-reach..=reach, nudge())
            .prop_map(move |(step, ulps)| frame.place(step, if exact { 0 } else { ulps }));
        let curve = (0..9_u8, proptest::array::uniform3([coordinate.clone(), coordinate]), 1..8_u8);
        let sketch = |(kind, points, eighths)| {
            curved(kind, points, f64::from(eighths))
                .map_or(Sketch::Group(Vec::new()), Sketch::Curved)
        };
        vec(curve.prop_map(sketch), 0..=most / 2)
    });
    prop_oneof![scene(most), curved]
}

fn curved(kind: u8, [a, b, c]: [[f64; 2]; 3], eighths: f64) -> Result<Curve, toleft::Error> {
    let axis = [b[0] - a[0], b[1] - a[1]];
    let turn = Angle::degrees(45.0 * eighths)?;
    Ok(match kind {
        0 => Circle::new(a, axis[0].abs())?.into(),
        1 => Arc::through(a, b, c)?.into(),
        2 => Ellipse::from_axis(a, axis, eighths / 4.0)?.into(),
        3 => Circle::new(a, axis[0].abs())?.arc(turn, Angle::ZERO)?.into(),
        4 => Path::new(a)?.line_to(b)?.bulge_to(c, eighths / 2.0 - 2.0)?.close().into(),
        5 => Path::new(c)?.follow(Ellipse::from_axis(a, axis, 0.5)?.arc(Angle::ZERO, turn)?).into(),
        6 => Curve::from(Segment::new(a, b)?).transformed(&Affine::rotation(turn)),
        7 => Line::through(a, b)?.into(),
        _ => Segment::new(a, b)?.into(),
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
