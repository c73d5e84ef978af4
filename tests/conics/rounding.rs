//! Rounding, flattening and fitting, against exact points of the legs that they replace.

use super::legs::{cut_disc, distance, height, size};
use super::support::floats::{exact, scaled, seeded};
use super::{disguise, ellipse, ordinary, unit_circle};
use proptest::prelude::*;
use toleft::topology::split;
use toleft::{Affine, Angle, Arc, Circle, Curve, Error, Leg, Line, Point, Segment};

fn samples(leg: &Leg, steps: u32) -> impl Iterator<Item = Point> {
    (0..=steps).map(move |step| leg.point_at(f64::from(step) / f64::from(steps)).unwrap().point())
}

/// The farthest that a sampled point of the leg is from the curve.
fn drift(leg: &Leg, curve: &Curve, steps: u32) -> f64 {
    let gap = |point| distance(point, curve.closest_point(point).unwrap());
    samples(leg, steps).map(gap).fold(0.0, f64::max)
}

/// The ends of each leg.
fn outline(curve: &Curve) -> Vec<Point> {
    curve.legs().flat_map(|leg| samples(&leg, 1).collect::<Vec<_>>()).collect()
}

fn is_float(point: &toleft::ExactPoint) -> bool {
    let rounded = [point.point().x, point.point().y].map(exact);
    point.to_rational().is_some_and(|parts| parts.map(num_rational::BigRational::from) == rounded)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_rounded_leg_keeps_its_ends_and_its_bound(height in height(), map in disguise()) {
        for leg in cut_disc(height).iter().map(|leg| leg.transformed(&map)) {
            let rounded = leg.rounded().unwrap();
            let legs: Vec<_> = rounded.legs().collect();
            let ends = [legs[0].start(), legs[legs.len() - 1].end()].map(|end| end.unwrap().point());
            prop_assert_eq!(ends, [leg.start(), leg.end()].map(|end| end.unwrap().point()));
            prop_assert!(legs.iter().all(|part| part.end().is_some_and(is_float)));
            let bound = scaled(size(&leg), -40).max(16.0 * 5e-324);
            prop_assert!(drift(&leg, &rounded, 3) <= bound);
            let back = |point| distance(point, leg.closest_point(point).unwrap().point());
            prop_assert!(legs.iter().all(|part| back(part.point_at(0.4).unwrap().point()) <= bound));

            let turned = leg.reversed().rounded().unwrap().reversed();
            prop_assert_eq!(outline(&turned), outline(&rounded));
            let measures = |curve: &Curve| curve.legs().map(|leg| (leg.bulge(), leg.centre())).collect::<Vec<_>>();
            prop_assert_eq!(measures(&turned), measures(&rounded));
            prop_assert_eq!(measures(&rounded.rounded().unwrap()), measures(&rounded));
        }
    }

    #[test]
    fn chords_keep_within_the_tolerance_either_way(height in height(), map in disguise(), bits in 1..12i32) {
        for leg in cut_disc(height).iter().map(|leg| leg.transformed(&map)) {
            let tolerance = scaled(leg.length(), -bits).max(16.0 * 5e-324);
            let points = leg.flatten(tolerance).unwrap();
            prop_assert_eq!([points[0], points[points.len() - 1]], [leg.start(), leg.end()].map(|end| end.unwrap().point()));
            prop_assert!(leg.reversed().flatten(tolerance).unwrap().iter().eq(points.iter().rev()));
            let chords = Curve::from(toleft::Polyline::new(points).unwrap());
            prop_assert!(drift(&leg, &chords, 13) <= tolerance + scaled(size(&leg), -44));
        }
    }

    #[test]
    fn fitted_arcs_are_smooth_and_keep_within_the_tolerance(
        [x, y, ax, ay, ratio] in ordinary(), thinning in prop_oneof![Just(0), -30..0], [from, to] in [0.0..1.0, 0.0..1.0], bits in 2..18i32,
    ) {
        let leg = Leg::from(ellipse([x, y, ax, ay, scaled(ratio, thinning)])).part(from, to).unwrap();
        let tolerance = scaled(1.0, -bits);
        let fitted = leg.fit_arcs(tolerance).unwrap();
        prop_assert!(drift(&leg, &fitted, 23) <= tolerance);
        let arcs: Vec<_> = fitted.legs().collect();
        prop_assert!(arcs.iter().all(|arc| arc.bulge().is_some()));
        let leaving = arcs.iter().map(|arc| arc.tangent_at(0.0)).chain([leg.tangent_at(1.0)]);
        let arriving = [leg.tangent_at(0.0)].into_iter().chain(arcs.iter().map(|arc| arc.tangent_at(1.0)));
        for (a, b) in leaving.zip(arriving).filter(|_| thinning == 0) {
            prop_assert!(distance(a.unwrap().into(), b.unwrap().into()) < 1e-9);
        }
        prop_assert_eq!(outline(&leg.reversed().fit_arcs(tolerance).unwrap().reversed()), outline(&fitted));
    }
}

#[test]
fn only_a_long_arc_is_split_and_only_a_flat_one_is_straightened() {
    let kinds = |height: f64, squash: f64| {
        let map = Affine::scaling(1.0, squash).unwrap();
        let mut arcs = cut_disc(height);
        arcs.retain(Leg::is_curved);
        arcs.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let kind =
            |leg: Leg| leg.ellipse().map_or('-', |conic| if conic.is_circle() { 'c' } else { 'e' });
        let rounded = arcs.iter().map(|arc| arc.transformed(&map).rounded().unwrap());
        rounded.map(|curve| curve.legs().map(kind).collect()).collect::<Vec<String>>()
    };
    assert_eq!(kinds(0.5, 1.0), ["c", "c"]);
    assert_eq!(kinds(0.99, 1.0), ["c", "cc"]);
    assert_eq!(kinds(0.99, 0.3), ["e", "ee"]);
    assert_eq!(kinds(1f64.next_down(), 1.0), ["-", "cc"]);
}

#[test]
fn what_floats_define_stays_as_it_is() {
    let arcs = [
        Arc::from_bulge([0.0, 0.1], [0.3, 0.0], 1e6),
        Arc::from_bulge([0.0, 0.0], [1.0, 1.0], -1e-300),
        Arc::through([0.0, 0.1], [5.0, 0.3], [0.1, 0.0]),
    ];
    let whole = Leg::from(ellipse([0.1, 0.2, 0.3, 0.4, 0.7]));
    for leg in arcs.map(|arc| Leg::from(arc.unwrap())).into_iter().chain([whole]) {
        let [rounded] = &leg.rounded().unwrap().legs().collect::<Vec<_>>()[..] else {
            panic!("one leg")
        };
        assert_eq!(rounded.point_at(0.3), leg.point_at(0.3));
    }
}

#[test]
fn a_whole_conic_rounds_to_a_whole_conic() {
    let map = Affine::rotation(Angle::degrees(30.0).unwrap())
        .then(&Affine::translation([0.1, 0.2]).unwrap());
    for ratio in [1.0, 0.3] {
        let leg = Leg::from(ellipse([1.0, 1.0, 0.1, 0.2, ratio]).transformed(&map));
        let rounded = leg.rounded().unwrap();
        let conic = rounded.leg(0).unwrap().ellipse().unwrap();
        assert!(rounded.is_closed() && is_float(&conic.centre()));
        assert_eq!(conic.is_circle(), ratio == 1.0);
        assert!(drift(&leg, &rounded, 7) < 1e-15);
    }
}

#[test]
fn every_portion_rounds_to_a_curve() {
    // The segment ends on the circle, which is then cut only once. The line leaves two rays.
    let circle = Curve::from(Circle::new([0.0, 0.0], 5.0).unwrap());
    let once = split(&[circle.clone(), Segment::new([0.0, 0.0], [9.0, 9.0]).unwrap().into()]);
    let halves: Vec<_> = once[0].rounded().unwrap().legs().collect();
    assert_eq!(halves.iter().map(Leg::bulge).collect::<Vec<_>>(), [Some(1.0); 2]);
    assert_eq!(halves[1].end(), once[1].rounded().unwrap().leg(0).unwrap().end());

    let portions = split(&[circle, Line::implicit(0.0, 1.0, 1.0).unwrap().into()]);
    let ray = portions[2].rounded().unwrap().leg(0).unwrap();
    assert_eq!(ray.start().unwrap().point(), Point::new(-24f64.sqrt(), 1.0));
    assert_eq!((ray.end(), ray.tangent_at(0.0)), (None, Some([-1.0, 0.0])));
}

#[test]
fn bad_tolerances_and_endless_curves_are_refused() {
    let oval = Curve::from(ellipse([0.0, 0.0, 1.0, 0.0, 0.5]));
    for tolerance in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = if tolerance.is_finite() { Error::NoDistance } else { Error::NotFinite };
        assert_eq!(oval.flatten(tolerance).err(), Some(error));
        assert_eq!(oval.fit_arcs(tolerance).err(), Some(error));
    }
    for tolerance in [1e-17, 1e-300] {
        assert_eq!(oval.flatten(tolerance).err(), Some(Error::TooManyLegs));
        assert_eq!(oval.fit_arcs(tolerance).err(), Some(Error::TooManyLegs));
    }
    let line = Curve::from(Line::implicit(1.0, 0.0, 0.0).unwrap());
    assert_eq!(line.flatten(1.0).err(), Some(Error::Endless));
    let growth = Affine::scaling(1e300, 1e300).unwrap();
    let huge = Curve::from(unit_circle()).transformed(&growth.then(&growth));
    assert_eq!(huge.rounded().err(), Some(Error::NotFinite));
}

#[test]
fn a_quarter_that_rounding_has_lengthened_ends_in_no_speck() {
    let bulge = (std::f64::consts::PI / 8.0).tan().next_up().next_up();
    let points =
        Leg::from(Arc::from_bulge([1.0, 0.0], [0.0, 1.0], bulge).unwrap()).flatten(0.01).unwrap();
    assert!(points.windows(2).all(|chord| distance(chord[0], chord[1]) > 0.01));
}
