use crate::support::workloads::Dice;
use std::f64::consts::TAU;
use toleft::topology::{ChangeKind, Check, Geometry, Heal, Healed, Rule, Tolerance};
use toleft::{Angle, Arc, Circle, Curve, Ellipse, Leg, Line, Point, Polyline};

fn line(numbers: &[f64]) -> Curve {
    Polyline::new(numbers.as_chunks::<2>().0.iter().copied()).unwrap().into()
}

fn healing(curves: &[Curve], tolerance: f64) -> Heal<'_, Curve> {
    Heal::of(curves, Tolerance::new(tolerance).unwrap())
}

fn curves_of(healed: &Healed) -> Vec<Curve> {
    healed.curves().iter().map(|curve| curve.curve().clone()).collect()
}

fn legs(curves: &[Curve]) -> Vec<Leg> {
    curves.iter().flat_map(|curve| curve.legs()).collect()
}

/// The coordinates of the vertices of each curve.
fn vertices(healed: &Healed) -> Vec<Vec<f64>> {
    let of_curve = |curve: &Curve| {
        let legs: Vec<_> = curve.legs().collect();
        let ends = legs[0].start().into_iter().chain(legs.iter().filter_map(Leg::end));
        ends.flat_map(|end| <[f64; 2]>::from(end.point())).collect()
    };
    curves_of(healed).iter().map(of_curve).collect()
}

fn kinds(healed: &Healed) -> Vec<ChangeKind> {
    healed.changes().iter().chain(healed.unjoined()).map(|change| change.kind()).collect()
}

fn exact_faults(curves: &[Curve], rule: Rule) -> usize {
    let features: Vec<_> = curves.iter().cloned().map(Geometry::from).collect();
    Check::features(&features).rules(&[rule]).run().unwrap().len()
}

#[test]
fn an_undershoot_and_an_overshoot_reach_their_road() {
    let roads = [[0.0, 0.0, 9.0, 0.0], [3.0, 4.0, 3.0, 0.25], [6.0, 4.0, 6.0, -0.5]]
        .map(|ends| line(&ends));
    let healed = healing(&roads, 0.5).keep_apart().run().unwrap();
    let road = vec![0.0, 0.0, 3.0, 0.0, 6.0, 0.0, 9.0, 0.0];
    assert_eq!(vertices(&healed), [road, vec![3.0, 4.0, 3.0, 0.0], vec![6.0, 4.0, 6.0, 0.0]]);
    let changes: Vec<_> =
        healed.changes().iter().map(|c| (c.kind(), c.point().x, c.size(), c.sources())).collect();
    assert_eq!(
        changes,
        [(ChangeKind::Attached, 3.0, 0.25, &[0, 1][..]), (ChangeKind::Attached, 6.0, 0.5, &[0, 2])]
    );
}

#[test]
fn legs_are_joined_within_a_layer_unless_features_stay_apart() {
    let sides =
        [[0.0, 0.0, 4.0, 0.0], [4.0, 4.0, 4.0, 0.1], [4.0, 4.0, 0.0, 0.0]].map(|ends| line(&ends));
    let joined = healing(&sides, 0.5).run().unwrap();
    assert_eq!(vertices(&joined), [[0.0, 0.0, 4.0, 0.0, 4.0, 4.0, 0.0, 0.0]]);
    assert!(joined.curves()[0].is_closed());
    let layered = healing(&sides, 0.5).layers(&[0, 1, 0]).run().unwrap();
    assert_eq!(vertices(&layered), [vec![4.0, 4.0, 0.0, 0.0, 4.0, 0.0], vec![4.0, 4.0, 4.0, 0.0]]);
    assert_eq!(healing(&sides, 0.5).keep_apart().run().unwrap().curves().len(), 3);
}

#[test]
fn what_is_drawn_twice_is_kept_once() {
    let healed = |curves: &[Curve]| healing(curves, 0.01).run().unwrap();
    let partly = healed(&[line(&[0.0, 0.0, 6.0, 0.0]), line(&[9.0, 0.0, 5.0, 0.0, 3.0, 0.001])]);
    assert_eq!(vertices(&partly), [[0.0, 0.0, 3.0, 0.0, 5.0, 0.0, 6.0, 0.0, 9.0, 0.0]]);
    let folded = healed(&[line(&[0.0, 0.0, 100.0, 0.0, 40.0, 5e-4, 140.0, -5e-4])]);
    assert_eq!((folded.curves().len(), exact_faults(&curves_of(&folded), Rule::Noded)), (1, 0));
    assert_eq!(legs(&curves_of(&folded)).len(), 3);

    let circle = |radius| Circle::new([1.0, 1.0], radius).unwrap();
    let twins = healed(&[circle(2.0).into(), circle(2.001).into(), circle(3.0).into()]);
    let radii: Vec<_> = legs(&curves_of(&twins)).iter().map(Leg::radius).collect();
    assert_eq!((radii, twins.curves()[0].sources()), (vec![Some(2.0), Some(3.0)], &[0, 1][..]));
    let arc = circle(2.001).arc(Angle::ZERO, Angle::degrees(100.0).unwrap()).unwrap();
    let covered = healed(&[circle(2.0).into(), arc.into()]);
    assert_eq!(
        (covered.curves().len(), exact_faults(&curves_of(&covered), Rule::Contours)),
        (1, 0)
    );
}

#[test]
fn a_contour_keeps_the_side_that_a_line_of_another_layer_repeats() {
    let curves = [line(&[-5.0, 0.0, 9.0, 0.0]), line(&[0.0, 0.0, 4.0, 0.0, 4.0, 4.0, 0.0, 0.0])];
    let healed = healing(&curves, 0.01).layers(&[0, 1]).run().unwrap();
    let closed: Vec<_> =
        healed.curves().iter().map(|curve| (curve.main_source(), curve.is_closed())).collect();
    assert_eq!(closed, [(0, false), (0, false), (1, true)]);
}

#[test]
fn what_is_smaller_than_the_tolerance_goes_and_a_line_passes_through() {
    let curves = [
        line(&[0.0, 0.0, 4.0, 0.0]),
        line(&[4.0, 0.0, 4.0, 0.001]),
        line(&[4.0, 0.001, 4.0, 4.0]),
        line(&[7.0, 7.0, 7.0, 7.0]),
        line(&[8.0, 8.0, 8.001, 8.0]),
        Circle::new([9.0, 9.0], 0.004).unwrap().into(),
        Line::implicit(0.0, 1.0, 20.0).unwrap().into(),
    ];
    let healed = healing(&curves, 0.01).run().unwrap();
    assert_eq!(vertices(&healed), [vec![0.0, 0.0, 4.0, 0.0, 4.0, 4.0], vec![]]);
    assert_eq!(kinds(&healed), [&[ChangeKind::Joined][..], &[ChangeKind::Removed; 4]].concat());
}

#[test]
fn an_arc_of_nearly_a_full_turn_closes() {
    let arc =
        Circle::new([0.0, 0.0], 3.0).unwrap().arc(Angle::ZERO, Angle::degrees(359.999).unwrap());
    let curves = [arc.unwrap().into()];
    let healed = healing(&curves, 1e-3).run().unwrap();
    assert!(healed.curves()[0].is_closed());
    assert_promises(&curves, 1e-3, &healed, false);
}

#[test]
fn ends_in_a_row_that_is_too_long_are_reported() {
    let spoke = |i: i32| line(&[0.9 * f64::from(i), 0.0, 90.0 * f64::from(i - 2), 100.0]);
    let spokes: Vec<_> = [0, 1, 2, 3].map(spoke).into();
    let healed = healing(&spokes, 1.0).keep_apart().run().unwrap();
    assert!(!healed.unjoined().is_empty());
    assert_promises(&spokes, 1.0, &healed, true);
}

/// The farthest that a sample of `from` is from all of `to`.
fn farthest(from: &[Leg], to: &[Leg], accuracy: f64) -> f64 {
    let chords: Vec<_> = to.iter().map(|leg| leg.flatten(accuracy).unwrap()).collect();
    let to_chord = |p: Point, a: Point, b: Point| {
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let t = (((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (a.x + t * dx - p.x).hypot(a.y + t * dy - p.y)
    };
    let distance = |p: Point| {
        let all = chords.iter().flat_map(|points| points.windows(2));
        all.map(|chord| to_chord(p, chord[0], chord[1])).fold(f64::INFINITY, f64::min)
    };
    let samples =
        from.iter().flat_map(|leg| (0..=4).map(|i| leg.point_at(f64::from(i) / 4.0).unwrap()));
    samples.map(|sample| distance(sample.point())).fold(0.0, f64::max)
}

/// Nothing is farther than the tolerance from where it was, and a second healing does nothing.
fn assert_promises(curves: &[Curve], tolerance: f64, healed: &Healed, keeps_apart: bool) {
    let result = curves_of(healed);
    let (before, after) = (legs(curves), legs(&result));
    assert!(farthest(&after, &before, tolerance / 50.0) <= 1.02 * tolerance, "{curves:?}");
    if !kinds(healed).iter().any(|kind| [ChangeKind::Duplicate, ChangeKind::Removed].contains(kind))
    {
        assert!(farthest(&before, &after, tolerance / 50.0) <= 1.02 * tolerance, "{curves:?}");
    }
    if healed.unjoined().is_empty() {
        let again = healing(&result, tolerance);
        let again = if keeps_apart { again.keep_apart() } else { again }.run().unwrap();
        assert_eq!((kinds(&again), vertices(&again)), (vec![], vertices(healed)), "{curves:?}");
        assert_eq!(exact_faults(&result, Rule::Duplicates), 0, "{curves:?}");
    }
}

fn cases(usual: usize) -> usize {
    std::env::var("PROPTEST_CASES").map_or(usual, |text| text.parse().unwrap())
}

#[test]
fn a_shaken_contour_closes_with_its_arcs() {
    let (mut dice, tolerance) = (Dice::new(), 1e-3);
    for _ in 0..cases(20) {
        let oval = Ellipse::from_axis([0.0, 0.0], [1.0, 0.3], 0.7).unwrap();
        let count = dice.between(3.0, 7.0) as u32;
        let angle = |i: u32| Angle::radians(TAU * f64::from(i % count) / f64::from(count)).unwrap();
        let mut side = |i: u32| -> Curve {
            let mut shake = || [(); 2].map(|()| dice.between(-0.35, 0.35) * tolerance);
            let [[dx, dy], shift] = [shake(), shake()];
            let [a, b] = [i, i + 1].map(|i| oval.point_at(angle(i)).point());
            let (a, b) = ([a.x + dx, a.y + dy], [b.x + shift[0], b.y + shift[1]]);
            match dice.between(0.0, 4.0) as u32 {
                0 => line(&[b, a].concat()),
                1 => Arc::from_bulge(a, b, dice.between(0.05, 0.4)).unwrap().into(),
                2 => Arc::from_bulge(b, a, -0.3).unwrap().into(),
                _ => Ellipse::from_axis(shift, [1.0, 0.3], 0.7)
                    .unwrap()
                    .arc(angle(i), angle(i + 1))
                    .unwrap()
                    .into(),
            }
        };
        let curves: Vec<_> = (0..count).rev().map(&mut side).collect();
        let healed = healing(&curves, tolerance).run().unwrap();
        let result = curves_of(&healed);
        assert_eq!((result.len(), exact_faults(&result, Rule::Dangles)), (1, 0), "{curves:?}");
        assert!(healed.curves()[0].is_closed() && healed.unjoined().is_empty());
        let tally = |curves: &[Curve], is_counted: fn(&Leg) -> bool| {
            legs(curves).into_iter().filter(is_counted).count()
        };
        assert_eq!(tally(&result, |leg| !leg.is_curved()), tally(&curves, |leg| !leg.is_curved()));
        assert!(
            tally(&result, |leg| leg.radius().is_some())
                >= tally(&curves, |leg| leg.radius().is_some())
        );
        assert_promises(&curves, tolerance, &healed, false);
    }
}

/// Lines between the points of a small lattice often meet, overlap and fold. Shaken by about the
/// tolerance, they do so only nearly, and some clusters are too wide to be joined.
#[test]
fn a_shaken_tangle_keeps_the_promises() {
    let (mut dice, tolerance, mut settled) = (Dice::new(), 0.01, 0);
    for case in 0..cases(200) {
        let (shake, keeps_apart) = ([0.0, 0.2, 0.2, 0.9][case % 4] * tolerance, case % 3 == 0);
        let curve = |i: usize| {
            let mut coordinate =
                || dice.between(0.0, 3.0).floor() + shake * dice.between(-1.0, 1.0);
            let numbers: Vec<_> = (0..4 + 2 * (i % 3)).map(|_| coordinate()).collect();
            let (a, b) = ([numbers[0], numbers[1]], [numbers[2], numbers[3]]);
            let arc = Arc::from_bulge(a, b, 1.0).ok().filter(|_| i == 3 && case % 5 == 0);
            arc.map_or_else(|| line(&numbers), Curve::from)
        };
        let curves: Vec<_> = (0..5).map(curve).collect();
        let heal = healing(&curves, tolerance);
        let healed = if keeps_apart { heal.keep_apart() } else { heal }.run().unwrap();
        assert_promises(&curves, tolerance, &healed, keeps_apart);
        assert!(shake > 0.5 * tolerance || healed.unjoined().is_empty(), "{curves:?}");
        settled += usize::from(healed.unjoined().is_empty());
    }
    assert!(settled > cases(200) * 3 / 4);
}

/// Thin triangles around the origin, with room between them.
fn wedges(count: u32) -> Vec<Curve> {
    let wedge = |i: u32| {
        let [(b, a), (d, c)] =
            [0.0, 0.5].map(|part| (TAU * (f64::from(i) + part) / f64::from(count)).sin_cos());
        line(&[0.0, 0.0, a, b, c, d, 0.0, 0.0])
    };
    (0..count).map(wedge).collect()
}

#[test]
fn copies_and_wedges_take_memory_in_step_with_their_number() {
    let circles = vec![Circle::new([1.0, 2.0], 3.0).unwrap().into(); 500];
    for (curves, kept) in [(wedges(500), 500), (vec![wedges(3).remove(0); 500], 1), (circles, 1)] {
        let heal = || healing(&curves, 1e-6).keep_apart().threads(1).run().unwrap();
        // The contacts of all pairs would take over 100,000 bytes for each curve.
        let counts = allocation_counter::measure(|| assert_eq!(heal().curves().len(), kept));
        assert!(counts.bytes_max < 15_000 * curves.len() as u64, "{counts:?}");
    }
}

/// Among two dozen lines from one point, some run together, and some start or end just beside another.
#[test]
fn a_shaken_star_keeps_the_promises() {
    let (mut dice, tolerance) = (Dice::new(), 0.01);
    for case in 0..cases(10) {
        let mut spoke = |i: usize| {
            let (sin, cos) = (dice.between(0.0, 12.0).floor() / 2.0).sin_cos();
            let length = dice.between(1.0, 4.0).floor();
            let [a, b, c] = [(); 3].map(|()| 0.2 * tolerance * dice.between(-1.0, 1.0));
            line(&[if i < 20 { 0.0 } else { a }, 0.0, length * cos + b, length * sin + c])
        };
        let curves: Vec<_> = (0..24).map(&mut spoke).collect();
        let heal = healing(&curves, tolerance);
        let healed = if case % 2 == 0 { heal.keep_apart() } else { heal }.run().unwrap();
        assert_promises(&curves, tolerance, &healed, case % 2 == 0);
        let features: Vec<_> = curves_of(&healed).into_iter().map(Geometry::from).collect();
        let check = Check::features(&features).rules(&[Rule::Duplicates]);
        let doubled = check.tolerance(Tolerance::new(tolerance).unwrap()).run().unwrap();
        assert_eq!((healed.unjoined(), doubled), (&[][..], vec![]), "{curves:?}");
    }
}
