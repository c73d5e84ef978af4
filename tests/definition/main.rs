//! Searches and pair queries against an oracle in exact rationals.

mod curved;
mod oracle;
mod polynomial;
#[path = "../support/mod.rs"]
mod support;

use num_traits::ToPrimitive;
use oracle::{Oracle, Vector};
use proptest::prelude::*;
use proptest::sample::Index;
use support::floats::seeded;
use support::scenes::{Sketch, curves, scene};
use toleft::{
    ExactPoint, Intersect, Line, LinearIntersection, Point, Ray, Search, Segment, Stretch,
};

fn rational(point: &ExactPoint) -> Vector {
    point.to_rational().unwrap().map(Into::into)
}

fn nearest(point: &Vector) -> [f64; 2] {
    [0, 1].map(|i| point[i].to_f64().unwrap() + 0.0)
}

fn ids(curves: impl Iterator<Item = toleft::CurveId>) -> Vec<oracle::CurveId> {
    curves.map(|id| (id.layer(), id.index())).collect()
}

fn ends(stretch: &Stretch) -> [Option<Vector>; 2] {
    [stretch.start().map(rational), stretch.end().map(rational)]
}

/// Runs `$body` with `$shape` as the sketch's own type, if it is straight and of one piece.
macro_rules! with_shape {
    ($sketch:expr, |$shape:ident| $body:expr) => {
        match *$sketch {
            Sketch::Chain(ref p) if p[0] == p[1] && p.len() == 2 => {
                Some(Point::from(p[0])).and_then(|$shape| $body)
            }
            Sketch::Chain(ref p) if p.len() == 2 => {
                Segment::new(p[0], p[1]).ok().and_then(|$shape| $body)
            }
            Sketch::RayThrough(a, b) => Ray::through(a, b).ok().and_then(|$shape| $body),
            Sketch::RayAlong(a, v) => Ray::along(a, v).ok().and_then(|$shape| $body),
            Sketch::LineThrough(a, b) => Line::through(a, b).ok().and_then(|$shape| $body),
            Sketch::Implicit([a, b, c]) => Line::implicit(a, b, c).ok().and_then(|$shape| $body),
            _ => None,
        }
    };
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_search_gives_what_the_definition_says(scene in scene(7), split: Option<Index>) {
        let (oracle, found) = match split.map(|split| scene.split_at(split.index(scene.len() + 1))) {
            Some((a, b)) => (Oracle::new(a, Some(b)), Search::between(&curves(a), &curves(b)).run()?),
            None => (Oracle::new(&scene, None), Search::within(&curves(&scene)).run()?),
        };
        let mut expected = oracle.points();
        expected.sort_by(|a, b| nearest(&a.0).partial_cmp(&nearest(&b.0)).unwrap());
        let rows = found.points().map(|row| (rational(&row.exact()), row.kind(), ids(row.curves())));
        prop_assert_eq!(&rows.collect::<Vec<_>>(), &expected);
        for (row, (point, ..)) in found.points().zip(&expected) {
            prop_assert_eq!(<[f64; 2]>::from(row.point()).map(f64::to_bits), nearest(point).map(f64::to_bits));
        }
        let mut overlaps: Vec<_> = found.overlaps().map(|row| (ends(&row.exact()), ids(row.curves()))).collect();
        overlaps.sort();
        prop_assert_eq!(overlaps, oracle.overlaps());
    }

    #[test]
    fn every_pair_gives_what_the_definition_says(scene in scene(6)) {
        for (a, b) in scene.chunks(1).flat_map(|a| scene.chunks(1).map(move |b| (a, b))) {
            let oracle = Oracle::new(a, Some(b));
            let (points, overlaps) = (oracle.points(), oracle.overlaps());
            let meet = !(points.is_empty() && overlaps.is_empty());
            prop_assert_eq!(curves(a)[0].intersects(&curves(b)[0]), meet);
            let typed = with_shape!(&a[0], |a| with_shape!(&b[0], |b| Some((a.intersects(&b), a.intersection(&b)))));
            let Some((intersects, intersection)) = typed else { continue };
            prop_assert_eq!(intersects, meet);
            match intersection {
                LinearIntersection::None => prop_assert!(!meet),
                LinearIntersection::Point(point) => {
                    prop_assert!(overlaps.is_empty() && points.len() == 1);
                    prop_assert_eq!(&rational(&point), &points[0].0);
                    prop_assert_eq!(point.point(), nearest(&points[0].0).into());
                }
                LinearIntersection::Overlap(stretch) => prop_assert_eq!(&ends(&stretch), &overlaps[0].0),
            }
        }
    }
}
