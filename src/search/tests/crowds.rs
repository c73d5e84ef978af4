//! Crowds of degenerate curves take work that fits their output.

use crate::number::Rung;
use crate::{
    Aabb, Arc, Circle, Curve, Ellipse, Kind, Line, Point, Polyline, Ray, Search, Segment, Strategy,
};

/// The kind of each point and its number of curves, the number of overlaps, and the work: all
/// decisions, and those that took big integers.
fn search(curves: &[Curve]) -> (Vec<(Point, Kind, usize)>, usize, [u64; 2]) {
    Rung::take_counts();
    let found = Search::within(curves).threads(1).run().unwrap();
    let [float, wide, big] = Rung::take_counts();
    let points = found.points().map(|row| (row.point(), row.kind(), row.curves().len()));
    let pairs = found.statistics().candidate_pairs;
    (points.collect(), found.overlaps().len(), [float + wide + big + pairs, big])
}

/// Four times the curves must take well under sixteen times the work.
fn assert_nearly_linear(work: impl Fn(u32) -> u64) {
    let (small, large) = (work(200), work(800));
    assert!(large < 8 * small, "{small} and {large}");
}

#[test]
fn equal_curves() {
    let (a, b, c) = ([0.1, 0.2], [3.3, 4.7], [5.1, 0.3]);
    let kinds: [(Curve, usize, usize); 7] = [
        (Segment::new(a, b).unwrap().into(), 2, 1),
        (Ray::through(a, b).unwrap().into(), 1, 1),
        (Line::through(a, b).unwrap().into(), 0, 1),
        (Polyline::new([a, b, c]).unwrap().into(), 2, 2),
        (Circle::new(a, 3.3).unwrap().into(), 0, 1),
        (Arc::through(a, b, c).unwrap().into(), 2, 1),
        (Ellipse::from_axis(a, b, 0.3).unwrap().into(), 0, 1),
    ];
    for (curve, ends, stretches) in kinds {
        assert_nearly_linear(|count| {
            let (points, overlaps, [work, big]) = search(&vec![curve.clone(); count as usize]);
            assert_eq!((points.len(), overlaps, big), (ends, stretches, 0), "{curve:?}");
            work
        });
    }
}

#[test]
fn circles_that_are_tangent_at_one_point() {
    for (x, y, radius) in [(1.0, 0.0, 1.0), (0.0, -1.0, 1.0), (3.0, 4.0, 5.0)] {
        assert_nearly_linear(|count| {
            let sizes = (1..=count).map(|i| f64::from(i) * if i % 3 == 0 { -1.0 } else { 1.0 });
            let circle = |i: f64| Circle::new([i * x, i * y], i.abs() * radius).unwrap().into();
            let (points, _, [work, _]) = search(&sizes.map(circle).collect::<Vec<_>>());
            assert_eq!(points, [(Point::ORIGIN, Kind::Tangent, count as usize)]);
            work
        });
    }
}

#[test]
fn circles_that_cross_at_one_point_need_no_big_integers() {
    for [x, y] in [[0.0, 0.0], [5.0, 0.0], [0.25, -7.0]] {
        let circle = |m: f64| Circle::new([x + m * m - 1.0, y + 2.0 * m], m * m + 1.0).unwrap();
        let circles: Vec<_> = (2..42).map(|m| circle(f64::from(m) * 1.375).into()).collect();
        let (points, _, [_, big]) = search(&circles);
        assert!(points.contains(&(Point::new(x, y), Kind::Cross, 40)));
        assert_eq!((points.len(), big), (1 + 40 * 39 / 2, 0));
    }
}

/// The float before zero is subnormal, and so is every height there.
#[test]
fn a_sweep_may_start_at_the_origin_where_all_circles_cross() {
    let circle = |m: f64| Circle::new([m * m - 1.0, 2.0 * m], m * m + 1.0).unwrap();
    let circles: Vec<_> = (2..42).map(|m| circle(f64::from(m) * 1.375)).collect();
    let window = Aabb::new([0.0, -1e9], [1e9, 1e9]).unwrap();
    let [swept, defined] = [Strategy::Sweep, Strategy::Brute].map(|strategy| {
        format!("{:?}", Search::within(&circles).strategy(strategy).window(window).run().unwrap())
    });
    assert!(swept == defined && swept.contains("x: 0.0, y: 0.0"), "{swept}");
}

#[test]
fn arcs_that_share_both_ends_need_no_big_integers() {
    let arc = |i: u32| Arc::through([0.0, 0.3], [0.5, 1.0 + f64::from(i) / 70.0], [1.1, 0.0]);
    let arcs: Vec<_> = (0..50).map(|i| arc(i).unwrap().into()).collect();
    let (points, _, [_, big]) = search(&arcs);
    assert_eq!(
        points,
        [(Point::new(0.0, 0.3), Kind::End, 50), (Point::new(1.1, 0.0), Kind::End, 50)]
    );
    assert_eq!(big, 0);
}

#[test]
fn conics_of_very_different_sizes_need_no_big_integers() {
    let pair = |exponent: i32| {
        let size = 2f64.powi(exponent);
        let circle = Circle::new([0.1 * size, 0.3 * size], size).unwrap();
        [
            circle.into(),
            Ellipse::from_axis([0.2 * size, 0.1 * size], [1.7 * size, 0.3 * size], 0.2)
                .unwrap()
                .into(),
        ]
    };
    let curves: Vec<Curve> = (-20..=20).flat_map(|i| pair(40 * i)).collect();
    let (points, _, [_, big]) = search(&curves);
    assert_eq!((points.len(), big), (4 * 41, 0));
}
