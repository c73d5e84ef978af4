//! Judging another tool's points.

use crate::support::floats::{nudged, seeded};
use crate::support::scenes::{any_scene, curves};
use crate::{problems, segments};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::audit::Problem::{Misplaced, Missed, Repeated, Spurious};
use toleft::audit::{Audit, Problem};
use toleft::{Circle, Kind, Line, Point, Segment, intersections};

/// The stated rule, with no index, for distinct exact points and no overlaps. Each entry is a
/// problem, the exact point if it has one, and the given point's index if it has one.
fn by_brute_force(
    exact: &[Point],
    given: &[Point],
    reach: f64,
) -> Vec<(Problem, Option<Point>, Option<usize>)> {
    let nearest = |target: Point, among: &[Point], is_open: &dyn Fn(usize) -> bool| {
        let gap = |i: usize| (among[i].x - target.x).abs().max((among[i].y - target.y).abs());
        let open = (0..among.len()).filter(|&i| is_open(i) && gap(i) <= reach);
        open.min_by(|&i, &j| gap(i).total_cmp(&gap(j)))
    };
    let aims: Vec<_> = given.iter().map(|&point| nearest(point, exact, &|_| true)).collect();
    let mut partners: Vec<_> =
        (0..exact.len()).map(|i| nearest(exact[i], given, &|j| aims[j] == Some(i))).collect();
    for i in 0..exact.len() {
        partners[i] =
            partners[i].or_else(|| nearest(exact[i], given, &|j| !partners.contains(&Some(j))));
    }
    let wrong = exact.iter().zip(&partners).filter_map(|(&point, &partner)| match partner {
        Some(j) => (given[j] != point).then_some((Misplaced, Some(point), partner)),
        None => Some((Missed, Some(point), None)),
    });
    let left = (0..given.len()).filter(|&j| !partners.contains(&Some(j))).map(|j| {
        (if aims[j].is_some() { Repeated } else { Spurious }, aims[j].map(|i| exact[i]), Some(j))
    });
    wrong.chain(left).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rule_is_the_stated_one(
        dots in vec([0..8_u8, 0..8_u8], 0..30),
        given in vec([0..18_u8, 0..18_u8], 0..40),
        reach in 0..6_u8,
    ) {
        let dots = dots.iter().map(|dot| dot.map(|part| f64::from(2 * part)));
        let dots: Vec<_> = dots.map(|dot| Segment::new(dot, dot).unwrap()).collect();
        let given: Vec<Point> = given.iter().map(|point| point.map(f64::from).into()).collect();
        let found = toleft::Search::between(&dots, &dots).run().unwrap();
        let exact: Vec<_> = found.points().map(|row| row.point()).collect();
        let report = Audit::between(&dots, &dots).reach(reach.into()).against(&found, given.clone());
        let ours = report.findings().iter().map(|finding| {
            let problem = finding.problem();
            (problem, (problem != Spurious).then(|| finding.point()), finding.given_index())
        });
        let sorted = |mut all: Vec<(Problem, Option<Point>, Option<usize>)>| {
            all.sort_by_key(|entry| format!("{entry:?}"));
            all
        };
        prop_assert_eq!(sorted(ours.collect()), sorted(by_brute_force(&exact, &given, reach.into())));
    }

    #[test]
    fn correctly_rounded_points_are_clean_in_any_order(scene in any_scene(8)) {
        let curves = curves(&scene);
        let (audit, found) = (Audit::within(&curves), intersections(&curves));
        let mut given: Vec<_> = found.points().rev().map(|row| row.point()).collect();
        let report = audit.against(&found, given.clone());
        prop_assert_eq!(problems(&report), []);
        prop_assert_eq!(report.tally().correctly_rounded as usize, given.len());
        given.dedup();
        prop_assert_eq!(problems(&audit.against(&found, given)), []);
        prop_assert_eq!(problems(&audit.against(&found, [Point::ORIGIN; 0])), vec![Missed; found.points().len()]);
    }
}

const STAR: [[f64; 4]; 3] = [[-1.0, -1.0, 1.0, 1.0], [-1.0, 1.0, 1.0, -1.0], [0.0, -1.0, 0.0, 1.0]];

#[test]
fn a_point_for_each_pair_is_repeated_unless_that_is_allowed() {
    let star = segments(STAR);
    let (audit, found) = (Audit::within(&star), intersections(&star));
    let given = [[0.0, 2.0 * f64::EPSILON], [-0.0, 0.0], [0.0, 0.0]];
    assert_eq!(problems(&audit.against(&found, given)), [Repeated; 2]);
    let lenient = audit.allow_repeats();
    let report = lenient.against(&found, given);
    assert_eq!((problems(&report), report.findings()[0].ulps()), (vec![Misplaced], Some(2.0)));
    assert_eq!(problems(&lenient.allow_ulps(2).against(&found, given)), []);
}

#[test]
fn a_point_out_of_reach_or_not_finite_is_spurious() {
    let star = segments(STAR);
    let (audit, found) = (Audit::within(&star), intersections(&star));
    let given = [[f64::NAN, 0.0], [0.0, 1e-6], [f64::INFINITY, 0.0]];
    assert_eq!(problems(&audit.against(&found, given)), [Missed, Spurious, Spurious, Spurious]);
    let report = audit.reach(1e-6).against(&found, given);
    assert_eq!(problems(&report), [Misplaced, Spurious, Spurious]);
}

#[test]
fn points_that_round_alike_may_be_given_once_or_once_each() {
    // The two slopes cross the upright at heights that differ by far less than an ulp.
    let upright = segments([[1e-30, -1.0, 1e-30, 3.0]]);
    let slopes = segments([[-1.0, 0.0, 1.0, 2.0], [-1.0, 2.0, 1.0, 0.0]]);
    let found = toleft::Search::between(&upright, &slopes).run().unwrap();
    let judge =
        |count| Audit::between(&upright, &slopes).against(&found, vec![[1e-30, 1.0]; count]);
    let expected = [vec![Missed; 2], vec![], vec![], vec![Repeated]];
    assert_eq!([0, 1, 2, 3].map(|count| problems(&judge(count))), expected);
    assert_eq!(judge(1).tally().merged, 1);
}

#[test]
fn a_point_on_an_overlap_is_right() {
    let pair = segments([[0.0, 0.0, 3.0, 1.0]; 2]);
    let given = [[0.0, 0.0], [3.0, 1.0], [1.0, 1.0 / 3.0], [1.0, 0.5], [3.0, 1.0]];
    let report = Audit::within(&pair).against(&intersections(&pair), given);
    assert_eq!((problems(&report), report.tally().on_overlaps), (vec![Spurious, Repeated], 1));

    let circles = [Circle::new([0.0, 0.0], 1.0).unwrap(); 2];
    let report =
        Audit::within(&circles).against(&intersections(&circles), [[0.6, 0.8], [0.0, 0.0]]);
    assert_eq!((problems(&report), report.tally().on_overlaps), (vec![Spurious], 1));

    let lines = [Line::through([0.0, 0.0], [3.0, 1.0]).unwrap(); 2];
    let report = Audit::within(&lines).against(&intersections(&lines), [[1e20, 1e20 / 3.0]]);
    assert_eq!((problems(&report), report.tally().on_overlaps), (vec![], 1));
}

#[test]
fn only_required_kinds_can_be_missed() {
    let scene = segments([STAR[0], STAR[1], [1.0, 1.0, 2.0, 0.0]]);
    let (audit, found) = (Audit::within(&scene).require_only([Kind::Cross]), intersections(&scene));
    assert_eq!(problems(&audit.against(&found, [[0.0, 0.0]])), []);
    assert_eq!(problems(&audit.against(&found, [[1.0, 1.0]])), [Missed]);
}

/// It would take minutes if each exact point looked at all the given ones.
#[test]
fn a_crowd_of_equal_points_is_shared_out() {
    let dot = |step: u32| [1.0 + f64::from(step) * f64::EPSILON, 1.0];
    let dots: Vec<_> = (0..50_000).map(|i| Segment::new(dot(i), dot(i)).unwrap()).collect();
    let found = toleft::Search::between(&dots, &dots).run().unwrap();
    let given = vec![[1.0, nudged(1.0, 1)]; dots.len()];
    let report = Audit::between(&dots, &dots).against(&found, given);
    assert_eq!(problems(&report), vec![Misplaced; dots.len()]);
}
