//! Extensions, tangents and fillets, against their definitions.

use super::legs::{distance, segment};
use super::support::floats::seeded;
use super::{ellipse, ordinary};
use proptest::prelude::*;
use toleft::{Arc, Circle, Curve, Error, ExactPoint, Leg, Line, Point, Polyline, Segment};

fn cosine(from: Point, a: Point, b: Point) -> f64 {
    let dot = (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y);
    dot / distance(from, a) / distance(from, b)
}

fn bulging(start: [f64; 2], end: [f64; 2], bulge: f64) -> Leg {
    Arc::from_bulge(start, end, bulge).map_or_else(|_| segment(start, end), Leg::from)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_tangent_from_a_point_runs_along_the_ellipse(numbers in ordinary(), from in [-4.0..4.0, -4.0..4.0]) {
        let (conic, from) = (ellipse(numbers), Point::from(from));
        let touches = conic.tangents_from(from);
        prop_assert_eq!(touches.len(), if conic.contains(from) { 0 } else { 2 });
        let leg = Leg::from(conic);
        for touch in &touches {
            let ([x, y], at) = (leg.tangent_at(leg.parameter_of(touch).unwrap()).unwrap(), touch.point());
            prop_assert!((x * (from.y - at.y) - y * (from.x - at.x)).abs() < 1e-12);
        }
    }

    #[test]
    fn common_tangents_are_square_to_both_radii([x, y] in [-5..5i32, -5..5], radii in [1..5i32, 1..5]) {
        let circles = [([0, 0], radii[0]), ([x, y], radii[1])]
            .map(|(centre, radius)| Circle::new(centre.map(f64::from), radius.into()).unwrap());
        let count = |reach: i32| ((x * x + y * y).cmp(&(reach * reach)) as i32 + 1) as usize;
        let expected = if [x, y] == [0, 0] { 0 } else { count(radii[0] - radii[1]) + count(radii[0] + radii[1]) };
        let tangents = circles[0].common_tangents(&circles[1]);
        prop_assert_eq!(tangents.len(), expected);
        for touches in &tangents {
            for (own, circle) in circles.iter().enumerate() {
                prop_assert!(Leg::from(*circle).parameter_of(&touches[own]).is_some());
                let [here, there] = [own, 1 - own].map(|i| touches[i].point());
                prop_assert!(here == there || cosine(here, circle.centre(), there).abs() < 1e-14);
            }
        }
    }

    #[test]
    fn a_fillet_is_tangent_and_shares_its_ends(
        angle in prop_oneof![0.8..2.0f64, -2.0..-0.8], radius in 0.01..0.5,
        bulges in [prop_oneof![Just(0.0), -0.1..0.1], prop_oneof![Just(0.0), -0.1..0.1]],
        gap in prop_oneof![Just(0.0), -0.1..0.1],
    ) {
        let first = bulging([-9.0, 0.1], [0.0, 0.1], bulges[0]);
        let second = bulging([gap, 0.1], [9.0 * angle.cos(), 9.0 * angle.sin()], bulges[1]);
        let fillet = first.fillet(&second, radius).unwrap();
        let [before, after] = [fillet.first(), fillet.second()].map(|curve| curve.leg(0).unwrap());
        let arc = Leg::from(fillet.arc().clone());
        prop_assert!((arc.radius().unwrap() - radius).abs() < 1e-13);
        prop_assert_eq!(arc.is_counter_clockwise(), angle > 0.0);
        prop_assert_eq!([before.start(), after.end()], [first.start(), second.end()]);
        for [from, to] in [[&before, &arc], [&arc, &after]] {
            prop_assert_eq!(from.end(), to.start());
            prop_assert!(distance(from.tangent_at(1.0).unwrap().into(), to.tangent_at(0.0).unwrap().into()) < 1e-11);
        }
        for (trimmed, given) in [(before, first), (after, second)] {
            let curvature = |leg: &Leg| leg.radius().map_or(0.0, f64::recip);
            prop_assert!((curvature(&trimmed) - curvature(&given)).abs() < 1e-12);
        }
    }
}

#[test]
fn a_fillet_may_use_up_a_leg_but_no_more() {
    let (along, up) = (segment([0.0, 0.0], [4.0, 0.0]), segment([4.0, 0.0], [4.0, 3.0]));
    let fillet = along.fillet(&up, 3.0).unwrap();
    assert_eq!((fillet.first().length(), fillet.second().length()), (1.0, 0.0));
    assert_eq!(along.fillet(&up, 3.5).err(), Some(Error::NoFillet));
    assert_eq!(along.fillet(&up, 0.0).err(), Some(Error::NotPositive));
    assert_eq!(along.fillet(&up, f64::NAN).err(), Some(Error::NotFinite));
    let oval = Leg::from(ellipse([4.0, 1.0, 2.0, 0.0, 0.5])).part(0.75, 1.0).unwrap();
    for other in [segment([4.0, 0.0], [9.0, 0.0]), segment([4.0, 0.0], [4.0, 0.0]), oval] {
        assert_eq!(along.fillet(&other, 0.1).err(), Some(Error::NoFillet));
    }
}

#[test]
fn a_leg_is_extended_to_the_first_point_past_its_end() {
    let end = |leg: Option<Leg>| leg.map(|leg| leg.end().map(ExactPoint::point).unwrap().into());
    let fence =
        Polyline::new([[5.0, -1.0], [5.0, 1.0], [3.0, 1.0], [3.0, -1.0], [1.0, -1.0], [1.0, 0.0]])
            .unwrap();
    let leg = segment([0.0, 0.0], [1.0, 0.0]);
    assert_eq!(end(leg.extended_to(&fence)), Some([3.0, 0.0]));
    assert_eq!(end(leg.reversed().extended_to(&fence)), None::<[f64; 2]>);
    assert_eq!(
        end(leg.extended_to(&Segment::new([9.0, 0.0], [7.0, 0.0]).unwrap())),
        Some([7.0, 0.0])
    );

    let (arc, wall) =
        (bulging([5.0, 0.0], [-5.0, 0.0], -1.0), Line::implicit(1.0, 0.0, 3.0).unwrap());
    assert_eq!(end(arc.extended_to(&wall)), Some([3.0, 4.0]));

    let hook = Curve::from(Polyline::new([[0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]).unwrap());
    let longer = hook.extended_to(&Circle::new([0.0, 0.0], 2.0).unwrap()).unwrap();
    assert_eq!(longer.flatten(1.0).unwrap()[0].points()[2], Point::new(3f64.sqrt(), 1.0));
}
