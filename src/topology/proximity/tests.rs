//! The shortcuts against the whole computation, and the work that they save.

use super::*;
use crate::number::Rung;
use crate::planar::{Circle, Curve, Polyline, Segment};
use crate::support::workloads::short;
use crate::topology::{Check, Geometry, Rule};

fn decisions<R>(work: impl FnOnce() -> R) -> (u64, R) {
    Rung::take_counts();
    let result = work();
    (Rung::take_counts().iter().sum(), result)
}

/// Long segments in the unit square, of which about a quarter of all pairs cross.
fn tangle(count: usize) -> Vec<Segment> {
    let mut rng = fastrand::Rng::with_seed(7);
    let segment = |_| Segment::new([rng.f64(), rng.f64()], [rng.f64(), rng.f64()]).unwrap();
    (0..count).map(segment).collect()
}

#[test]
fn a_window_gives_the_contacts_that_reach_it_for_a_part_of_the_work() {
    let mut curves: Vec<Curve> = tangle(120).into_iter().map(Curve::from).collect();
    curves.extend([Circle::new([0.25, 0.5], 0.25).unwrap(); 2].map(Curve::from));
    let search = |curves| Proximity::within(curves, Tolerance::new(1e-3).unwrap()).threads(1);
    for (count, left, saving) in [(120, 0.49, 4), (122, 0.49, 0), (122, -0.01, 0)] {
        let area = Aabb::new([left, 0.49], [left + 0.04, 0.53]).unwrap();
        let (all, mut expected) = decisions(|| search(&curves[..count]).run().unwrap());
        expected.retain(|contact| window::reaches(contact, &area));
        let (some, found) = decisions(|| search(&curves[..count]).window(area).run().unwrap());
        assert_eq!(format!("{found:?}"), format!("{expected:?}"));
        assert!(saving == 0 || (!found.is_empty() && saving * some < all), "{some} of {all}");
    }
}

#[test]
fn two_layers_pay_nothing_for_the_contacts_within_one() {
    let (dense, one) = (tangle(1000), [Segment::new([0.0, 0.1], [1.0, 0.9]).unwrap()]);
    let search = Proximity::between(&dense, &one, Tolerance::new(1e-9).unwrap()).threads(1);
    let (work, contacts) = decisions(|| search.run().unwrap());
    assert_eq!(contacts.len(), crate::Search::between(&dense, &one).finish().points().len());
    assert!(work < 20 * 1000, "{work}");
}

#[test]
fn circles_that_are_near_nothing_are_not_subdivided() {
    let rings: Vec<_> =
        (1..300).map(|i| Circle::new([10.1, 20.2], 0.1 * f64::from(i)).unwrap()).collect();
    let runner = Runner::default();
    let survey = runner.survey(&rings).unwrap();
    let chains = |distance| {
        let tolerance = Tolerance::new(distance).unwrap();
        let neighbours = Neighbours::find(&survey, tolerance, &runner).unwrap();
        survey.pieces().chains().filter(|ids| neighbours.may_matter(ids)).count()
    };
    // At the second tolerance, the smallest circle bends too sharply to be passed over.
    assert_eq!([1e-6, 0.03, 0.11].map(chains), [0, 1, 299]);
}

#[test]
fn near_misses_are_the_dangles_with_tiny_gaps_and_cost_less_than_a_search() {
    let mut curves: Vec<Curve> = short(3000).into_iter().map(Curve::from).collect();
    for i in 0..20 {
        let (x, gap) = (f64::from(i), 1e-7 * f64::from(i % 4));
        curves.push(
            Polyline::new([[x, -5.0], [x + 0.5, -5.0], [x + 1.0 - gap, -5.0]]).unwrap().into(),
        );
    }
    let (work, found) = decisions(|| near_misses(&curves).unwrap());
    assert!(work < curves.len() as u64, "{work}");

    let Aabb { min, max } =
        curves.iter().flat_map(Shape::bounding_box).reduce(Aabb::union).unwrap();
    let unseen = 1e-6 * (max.x - min.x).max(max.y - min.y);
    let features: Vec<_> = curves.into_iter().map(Geometry::from).collect();
    let dangles = Check::features(&features).rules(&[Rule::Dangles]).run().unwrap();
    let tiny: Vec<_> = dangles.iter().flat_map(|it| it.gap()).filter(|&gap| gap < unseen).collect();
    assert!(tiny.len() >= 28);
    assert_eq!((found.count, found.widest), (tiny.len(), tiny.into_iter().fold(0.0, f64::max)));

    let check = Check::features(&features).rules(&[Rule::Dangles]).measure_dangle_gaps(false);
    let unmeasured = check.run().unwrap();
    assert!(
        unmeasured
            .iter()
            .map(|it| (it.point(), it.gap()))
            .eq(dangles.iter().map(|it| (it.point(), None)))
    );
}

#[test]
fn the_gaps_between_concentric_arcs_seldom_take_big_integers() {
    let angle = |degrees: i32| crate::Angle::degrees(degrees.into()).unwrap();
    // Each arc of the first half is turned a little further. The rest end on common normals.
    let arc = |i: i32| {
        let start = 7 * i.min(20) + 1;
        let circle = Circle::new([10.1, 20.2], 1.3 + 0.1 * f64::from(i)).unwrap();
        Geometry::from(Curve::from(circle.arc(angle(start), angle(start + 240)).unwrap()))
    };
    let arcs: Vec<_> = (0..40).map(arc).collect();
    let check = Check::features(&arcs).rules(&[Rule::Dangles]).threads(1);
    let big = |measures_gaps| {
        Rung::take_counts();
        let check = check.clone().measure_dangle_gaps(measures_gaps);
        let findings = check.tolerance(Tolerance::new(1e-6).unwrap()).run().unwrap();
        (Rung::take_counts()[Rung::Big as usize], findings)
    };
    let ((searching, _), (measuring, findings)) = (big(false), big(true));
    assert!(findings.iter().filter(|it| (it.gap().unwrap() - 0.1).abs() < 1e-12).count() >= 78);
    assert!(4 * (measuring - searching) < findings.len() as u64, "{measuring} {searching}");
}

#[test]
fn healing_measures_nothing_to_ellipses_that_are_smaller_than_the_tolerance() {
    let speck = |i: i32| crate::Ellipse::from_axis([0.001 * f64::from(i), 0.0], [0.01, 0.02], 0.5);
    let specks: Vec<_> = (0..3).map(|i| speck(i).unwrap()).collect();
    let heal = crate::topology::Heal::of(&specks, Tolerance::new(0.05).unwrap()).threads(1);
    let (work, healed) = decisions(|| heal.run().unwrap());
    // Each has dozens of parts, and each pair of parts would take several decisions.
    assert!(healed.curves().is_empty() && work < 2000, "{work}");
}
