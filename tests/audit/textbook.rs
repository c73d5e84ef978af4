//! Finding where plain floats go wrong.

use crate::support::floats::{exact, frame, nudge, seeded};
use crate::support::scenes::{any_scene, curves};
use crate::{problems, segments};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cmp::Ordering;
use std::ops::{Mul, Sub};
use toleft::audit::Problem::{Misjudged, Misplaced, Missed, Repeated, Spurious};
use toleft::audit::{Audit, Problem};
use toleft::{Arc, Circle, Curve, CurveId, Ellipse, Layer, Line, Path, Point, Ray, Segment};

/// One text of the textbook, to be run in floats and in rationals.
trait Number: Clone + PartialOrd + Zero + Sub<Output = Self> + Mul<Output = Self> {}
impl Number for f64 {}
impl Number for BigRational {}

fn cross<N: Number>([a, b]: [&[N; 2]; 2], [c, d]: [&[N; 2]; 2]) -> N {
    let step = |from: &[N; 2], to: &[N; 2], i: usize| to[i].clone() - from[i].clone();
    step(a, b, 0) * step(c, d, 1) - step(a, b, 1) * step(c, d, 0)
}

/// The four sides, whether the segments cross properly, and whether they meet.
fn decide<N: Number>([a, b, c, d]: &[[N; 2]; 4]) -> ([Option<Ordering>; 4], bool, bool) {
    let triples = [[a, b, c], [a, b, d], [c, d, a], [c, d, b]];
    let sides = triples.map(|[p, q, r]| cross([p, q], [p, r]).partial_cmp(&N::zero()));
    let crosses = sides.chunks(2).all(|pair| {
        pair.contains(&Some(Ordering::Less)) && pair.contains(&Some(Ordering::Greater))
    });
    let touches = triples.iter().zip(sides).any(|([p, q, r], side)| {
        let is_between =
            |i: usize| (p[i] <= r[i] && r[i] <= q[i]) || (q[i] <= r[i] && r[i] <= p[i]);
        side == Some(Ordering::Equal) && is_between(0) && is_between(1)
    });
    (sides, crosses, crosses || touches)
}

/// The problem of a pair, or `Err` if it is a matter of which end is named.
fn expected(ends: [[f64; 2]; 4]) -> Result<Option<Problem>, ()> {
    let [a, b, c, d] = &ends;
    if (0..2).any(|i| a[i].max(b[i]) < c[i].min(d[i]) || c[i].max(d[i]) < a[i].min(b[i])) {
        return Ok(None);
    }
    let rationals = ends.map(|end| end.map(exact));
    let ((sides, crosses, meets), truth) = (decide(&ends), decide(&rationals));
    if meets != truth.2 {
        return Ok(Some(if meets { Spurious } else { Missed }));
    } else if sides != truth.0 {
        return Err(());
    } else if !crosses {
        return Ok(None);
    }
    let t = cross([a, c], [c, d]) / cross([a, b], [c, d]);
    let given = [0, 1].map(|i| a[i] + t * (b[i] - a[i]));
    let [a, b, c, d] = &rationals;
    let t = cross([a, c], [c, d]) / cross([a, b], [c, d]);
    let rounded = [0, 1].map(|i| (&a[i] + &t * (&b[i] - &a[i])).to_f64().unwrap());
    Ok((given != rounded).then_some(Misplaced))
}

fn hard_segments() -> impl Strategy<Value = Vec<[[f64; 2]; 2]>> {
    frame().prop_flat_map(|frame| {
        let coordinate = (-3..=3, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps));
        let point = [coordinate.clone(), coordinate];
        vec([point.clone(), point], 2..9)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn segments_are_judged_as_rationals_judge_them(ends in hard_segments()) {
        let all: Vec<_> = ends.iter().map(|&[a, b]| Segment::new(a, b).unwrap()).collect();
        let report = Audit::within(&all).textbook();
        for (i, j) in (0..all.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let of_pair = report.findings().iter().filter(|finding| {
                finding.curves() == [CurveId::new(Layer::First, i), CurveId::new(Layer::First, j)]
            });
            let found: Vec<_> = of_pair.map(|finding| finding.problem()).collect();
            match expected([ends[i][0], ends[i][1], ends[j][0], ends[j][1]]) {
                Ok(problem) => prop_assert_eq!(found, Vec::from_iter(problem)),
                Err(()) => prop_assert!(found.contains(&Misjudged)),
            }
        }
    }

    #[test]
    fn what_is_lost_or_misplaced_is_on_its_curves(scene in any_scene(8)) {
        use toleft::Intersect;
        let curves = curves(&scene);
        let (first, second) = curves.split_at(curves.len() / 2);
        for finding in Audit::between(first, second).textbook().findings() {
            let curves: Vec<_> = finding.curves().iter().map(|id| (id.layer(), id.index())).collect();
            let [(Layer::First, i), (Layer::Second, j)] = curves[..] else {
                panic!("{finding:?} is not of one curve from each layer")
            };
            if matches!(finding.problem(), Missed | Misplaced | Repeated) {
                let common = first[i].intersection(&second[j]);
                let is_a_row = common.points().any(|row| row.point() == finding.point());
                prop_assert!(is_a_row || common.overlaps().len() > 0, "{finding:?}");
            }
        }
    }
}

#[test]
fn where_floats_are_exact_nothing_is_found() {
    let scene: [Curve; 8] = [
        Circle::new([0.0, 0.0], 5.0).unwrap().into(),
        Circle::new([8.0, 0.0], 5.0).unwrap().into(),
        Circle::new([0.0, 0.0], 5.0).unwrap().into(),
        Arc::through([-13.0, 4.0], [-9.0, 0.0], [-13.0, -4.0]).unwrap().into(),
        Line::through([0.0, 0.0], [1.0, 0.0]).unwrap().into(),
        Ray::along([-16.0, 0.0], [-1.0, 0.0]).unwrap().into(),
        Ray::through([0.0, 5.0], [1.0, 5.0]).unwrap().into(),
        Segment::new([3.0, 4.0], [3.0, 4.0]).unwrap().into(),
    ];
    let report = Audit::within(&scene).textbook();
    assert_eq!((problems(&report), report.tally().correctly_rounded), (vec![], 16));
}

#[test]
fn underflow_takes_a_crossing_for_an_overlap() {
    let report_of = |size: f64| {
        Audit::within(&segments([[-size, -size, size, size], [-size, size, size, -size]]))
            .textbook()
    };
    assert_eq!(problems(&report_of(1.0)), []);
    assert_eq!(problems(&report_of(1e-200)), [Misjudged; 4]);
}

/// The line y = 1 touches the unit circle once, wherever it is drawn from.
#[test]
fn a_tangency_is_lost_or_doubled_as_the_discriminant_says() {
    let mut seen = Vec::new();
    for start in (1..40).map(|tenths| f64::from(-tenths) / 10.0) {
        let scene: [Curve; 2] = [
            Segment::new([start, 1.0], [1.0, 1.0]).unwrap().into(),
            Circle::new([0.0, 0.0], 1.0).unwrap().into(),
        ];
        let (length, b) = (1.0 - start, 2.0 * (start * (1.0 - start)));
        let discriminant = b * b - 4.0 * (length * length) * (start * start + 1.0 - 1.0);
        let report = Audit::within(&scene).allow_ulps(u64::MAX).textbook();
        let expected = match discriminant.total_cmp(&0.0) {
            Ordering::Less => vec![Missed],
            Ordering::Equal => vec![],
            Ordering::Greater => vec![Repeated],
        };
        assert_eq!(problems(&report), expected);
        seen.extend(expected);
    }
    assert!(seen.contains(&Missed) && seen.contains(&Repeated));
}

#[test]
fn circles_that_just_cross_are_said_to_touch() {
    // The exact sum of the radii is above 1, and rounds to it.
    let circles = [([0.0, 0.0], 0.1), ([1.0, 0.0], 0.9)].map(|(c, r)| Circle::new(c, r).unwrap());
    let mut found = problems(&Audit::within(&circles).textbook());
    found.sort();
    assert_eq!(found, [Missed, Misplaced]);
}

#[test]
fn the_joints_of_a_path_are_not_looked_for() {
    let path = Path::new([0.1, 0.2]).unwrap().line_to([4.3, 0.7]).unwrap();
    let report = Audit::within(&[path.bulge_to([0.1, 0.2], 0.3).unwrap()]).textbook();
    assert_eq!((problems(&report), report.tally().pairs_of_pieces), (vec![], 0));
}

#[test]
fn what_has_no_formula_is_listed() {
    let first = [Curve::from(Circle::new(Point::ORIGIN, 1.0).unwrap())];
    let ellipse = Ellipse::from_axis(Point::ORIGIN, [2.0, 0.0], 0.25).unwrap();
    let second =
        [Curve::group([ellipse.clone(), ellipse]), Line::implicit(1.0, 1.0, 0.0).unwrap().into()];
    let report = Audit::between(&first, &second).textbook();
    assert_eq!(report.unjudged(), [CurveId::new(Layer::Second, 0), CurveId::new(Layer::Second, 1)]);
}
