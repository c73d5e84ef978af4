use crate::support::floats::{exact, nudged, seeded};
use crate::{Numbers, disguise, ellipse, ordinary, tangent_to_unit_circle, unit_circle};
use num_rational::BigRational as Q;
use num_traits::ToPrimitive;
use proptest::prelude::*;
use toleft::{
    Affine, Angle, Circle, Curve, Ellipse, Intersect, Kind, Line, Point, Search, Segment,
};

const STRATEGIES: [toleft::Strategy; 3] =
    [toleft::Strategy::Sweep, toleft::Strategy::Index, toleft::Strategy::Brute];

/// The ellipse's implicit function at a point, and its gradient.
fn implicit(numbers: Numbers, [x, y]: &[Q; 2]) -> (Q, [Q; 2]) {
    let [cx, cy, ax, ay, ratio] = numbers.map(exact);
    let (dx, dy, size, squash) = (x - cx, y - cy, &ax * &ax + &ay * &ay, &ratio * &ratio);
    let (along, across) = (&dx * &ax + &dy * &ay, &dy * &ax - &dx * &ay);
    let value = &along * &along * &squash + &across * &across - &size * &size * &squash;
    let gradient = [&along * &squash * &ax - &across * &ay, &along * &squash * &ay + &across * &ax];
    (value, gradient.map(|part| part * exact(2.0)))
}

/// One step of Newton's method in the plane, in rationals, which doubles a float's digits.
fn polished(a: Numbers, b: Numbers, point: Point) -> Point {
    let start = [exact(point.x), exact(point.y)];
    let ((f, [fx, fy]), (g, [gx, gy])) = (implicit(a, &start), implicit(b, &start));
    let determinant = &fx * &gy - &fy * &gx;
    let steps = [&f * gy - &g * fy, g * fx - f * gx];
    [0, 1].map(|i| (&start[i] - &steps[i] / &determinant).to_f64().unwrap()).into()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn ordinary_points_are_all_found_and_correctly_rounded(a in ordinary(), b in ordinary()) {
        let common = ellipse(a).intersection(&ellipse(b));
        for (point, multiplicity) in common.points() {
            prop_assert_eq!((point.point(), *multiplicity), (polished(a, b, point.point()), 1));
        }
        let (other, [x, y, ax, ay, ratio]) = (ellipse(b), a);
        let inside: Vec<bool> = (0..=20_000).map(|step| {
            let (sin, cos) = (f64::from(step % 20_000) * std::f64::consts::TAU / 20_000.0).sin_cos();
            other.contains([x + ax * cos - ratio * ay * sin, y + ay * cos + ratio * ax * sin])
        }).collect();
        prop_assert_eq!(inside.windows(2).filter(|pair| pair[0] != pair[1]).count(), common.points().len());
    }

    #[test]
    fn a_built_contact_has_its_multiplicity(
        height in prop_oneof![Just(0.5), Just(1.5), Just(2.0)],
        shear in prop_oneof![Just(0.0), Just(0.25), Just(1e-30)],
        ulps in prop_oneof![Just(0), -2..=2],
        map in disguise(),
    ) {
        let expected = if ulps != 0 { 2 } else if shear != 0.0 { 3 } else { 4 };
        let other = tangent_to_unit_circle(nudged(height * height, ulps), height, shear);
        let (a, b) = (unit_circle().transformed(&map), other.transformed(&map));
        let contact = a.point_at(Angle::ZERO);
        let common = a.intersection(&b);
        prop_assert!(common.points().contains(&(contact.clone(), expected)));
        prop_assert!([2, 4].contains(&common.points().iter().map(|point| point.1).sum::<u32>()));
        prop_assert_eq!(&b.intersection(&a), &common);

        let kind = |multiplicity: u32| if multiplicity % 2 == 1 { Kind::Cross } else { Kind::Tangent };
        let expected: Vec<_> = common.points().iter().map(|(point, times)| (point.clone(), kind(*times))).collect();
        for strategy in STRATEGIES {
            let found = Search::within(&[&a, &b]).strategy(strategy).run().unwrap();
            prop_assert_eq!(&found.points().map(|row| (row.exact(), row.kind())).collect::<Vec<_>>(), &expected);
        }
    }

    #[test]
    fn an_ulp_turns_a_tangent_into_two_points_or_none(ulps in -2..=2_i32, map in disguise()) {
        let expected: &[Kind] = [&[Kind::Cross; 2][..], &[Kind::Tangent], &[]][(ulps.signum() + 1) as usize];
        let x = nudged(1.0, ulps);
        let others: [Curve; 3] = [
            Line::implicit(1.0, 0.0, x).unwrap().into(),
            Segment::new([x, -1.0], [x, 3.0]).unwrap().into(),
            ellipse([nudged(1.5, ulps), 0.0, 0.5, 0.0, 3.0]).into(),
        ];
        for (other, strategy) in others.into_iter().zip(STRATEGIES) {
            let curves = [unit_circle().into(), other].map(|curve: Curve| curve.transformed(&map));
            let found = Search::within(&curves).strategy(strategy).run().unwrap();
            prop_assert_eq!(found.points().map(|row| row.kind()).collect::<Vec<_>>(), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Circles with centres on the x axis and r² = x² + 2 all pass through (0, ±√2).
    #[test]
    fn a_pencil_meets_in_its_irrational_points(map in disguise(), ulps in -1..=1_i32) {
        let circle = |x: f64, radius: f64| Curve::from(Circle::new([x, 0.0], radius).unwrap());
        let curves = [
            circle(0.5, 1.5), circle(-0.5, 1.5), circle(1.75, 2.25), Line::implicit(1.0, 0.0, 0.0).unwrap().into(),
            circle(-3.875, nudged(4.125, ulps)),
        ].map(|curve| curve.transformed(&map));
        for strategy in STRATEGIES {
            let found = Search::within(&curves).strategy(strategy).run().unwrap();
            let mut sizes: Vec<_> = found.points().map(|row| row.curves().len()).collect();
            sizes.sort_unstable();
            prop_assert_eq!(sizes, if ulps == 0 { vec![5; 2] } else { [vec![2; 8], vec![4; 2]].concat() });
            let mut pencil = found.points().filter(|row| row.curves().len() > 2);
            prop_assert!(pencil.all(|row| row.exact().to_rational().is_none()));
        }
    }
}

#[test]
fn the_point_that_the_substitution_misses_is_found() {
    let half_turn = Affine::rotation(Angle::degrees(180.0).unwrap());
    for (depth, shear, multiplicity) in [(3.0, 0.0, 2), (4.0, 1.0, 3), (4.0, 0.0, 4)] {
        let other = tangent_to_unit_circle(depth, 2.0, shear).transformed(&half_turn);
        let common = unit_circle().intersection(&other);
        assert!(
            common
                .points()
                .iter()
                .any(|(point, times)| (point.point(), *times)
                    == (Point::new(-1.0, 0.0), multiplicity))
        );
    }
}

#[test]
fn one_ellipse_in_two_forms_is_one_overlap() {
    let turned = Ellipse::from_radii(
        [0.1, 0.2],
        [1.0, 4.0],
        Angle::radians(std::f64::consts::FRAC_PI_2).unwrap(),
    );
    let common = ellipse([0.1, 0.2, -4.0, 0.0, 0.25]).intersection(&turned.unwrap());
    assert!(common.points().is_empty());
    assert!(matches!(common.overlaps(), [whole] if whole.is_curved() && whole.start().is_none()));
    assert!(!unit_circle().intersects(&Circle::new([0.0, 0.0], nudged(1.0, 1)).unwrap()));
}

#[test]
fn a_rational_crossing_can_be_had_exactly() {
    let common = Circle::new([0.0, 0.0], 1.0)
        .unwrap()
        .intersection(&Line::implicit(4.0, -3.0, 0.0).unwrap());
    let [x, y] = common.points()[1].0.to_rational().unwrap();
    assert_eq!(format!("{x} {y}"), "3/5 4/5");
}
