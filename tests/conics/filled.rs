use crate::support::floats::{frame, nudge, nudged, seeded};
use crate::{disguise, ellipse, ordinary, tangent_to_unit_circle, unit_circle};
use proptest::prelude::*;
use toleft::{
    Aabb, Affine, Angle, Circle, Ellipse, Intersect, Kind, Polyline, Rectangle, Relate, Relation,
};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_ulp_decides_the_relation(ulps in -1..=1_i32, case in 0..4_usize, map in disguise()) {
        use Relation::*;
        let (other, by_ulps) = match case {
            0 => (ellipse([nudged(1.5, ulps), 0.0, 0.5, 0.0, 3.0]), [Overlapping, Touching, Disjoint]),
            1 => (ellipse([nudged(0.5, ulps), 0.0, 0.5, 0.0, 0.5]), [Contains, Contains, Overlapping]),
            2 => (ellipse([0.0, 0.0, 0.0, 1.0, nudged(1.0, ulps)]), [Contains, Equal, Within]),
            _ => (tangent_to_unit_circle(nudged(4.0, ulps), 2.0, 0.0), [Within, Within, Overlapping]),
        };
        let (a, b) = (unit_circle().transformed(&map), other.transformed(&map));
        let expected = by_ulps[(ulps + 1) as usize];
        prop_assert_eq!((a.relate(&b), b.relate(&a)), (expected, expected.converse()));
    }

    #[test]
    fn ordinary_ellipses_relate_as_their_points_do(a in ordinary(), b in ordinary(), size in 0.1..1.0) {
        let (a, b) = (ellipse(a), ellipse([b[0], b[1], b[2] * size, b[3] * size, b[4]]));
        let has_point_of = |a: &Ellipse, b: &Ellipse| a.contains(b.point_at(Angle::ZERO).point());
        let expected = match (has_point_of(&a, &b), has_point_of(&b, &a)) {
            _ if a.intersects(&b) => Relation::Overlapping,
            (true, _) => Relation::Contains,
            (_, true) => Relation::Within,
            _ => Relation::Disjoint,
        };
        prop_assert_eq!(a.relate(&b), expected);
    }

    #[test]
    fn circles_relate_as_ellipses_do(frame in frame(), steps in proptest::array::uniform3((0..6, nudge()))) {
        let [x, y, reach] = steps.map(|(step, ulps)| frame.place(step, ulps));
        let [origin, two] = [0, 2].map(|step| frame.place(step, 0));
        if let (Ok(a), Ok(b)) = (Circle::new([origin; 2], two - origin), Circle::new([x, y], reach - origin)) {
            prop_assert_eq!(a.relate(&b), Ellipse::from(a).relate(&Ellipse::from(b)));
            prop_assert_eq!(a.contains([x, y]), Ellipse::from(a).contains([x, y]));
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The oracle cuts the ellipse with the rectangle's outline, and looks at corners and centres.
    #[test]
    fn a_rectangle_relates_as_its_outline_does(
        centre in [-4..=4_i32, -4..=4],
        half_sizes in [(1..7_i32, nudge()), (1..7, nudge())],
        axis in prop_oneof![Just([5.0, 0.0]), Just([2.0, 0.0]), Just([0.0, 4.0]), Just([2.0, 1.0])],
        ratio in prop_oneof![Just(1.0), Just(0.5)],
        degrees in 0.0..360.0,
    ) {
        let shape = ellipse([centre[0].into(), centre[1].into(), axis[0], axis[1], ratio]);
        let [x, y] = half_sizes.map(|(size, ulps)| nudged(size.into(), ulps));
        let (corners, bounds) = ([[x, y], [-x, y], [-x, -y], [x, -y], [x, y]], Aabb::new([-x, -y], [x, y])?);
        let common = Polyline::new(corners)?.intersection(&shape);
        let expected = if corners.iter().all(|&corner| shape.contains(corner)) {
            Relation::Contains
        } else if common.points().any(|row| row.kind() == Kind::Cross) {
            Relation::Overlapping
        } else if bounds.contains(shape.centre().point()) {
            Relation::Within
        } else if common.is_empty() {
            Relation::Disjoint
        } else {
            Relation::Touching
        };
        prop_assert_eq!(shape.relate(&bounds), expected);
        let angle = Angle::degrees(degrees)?;
        let turned = shape.transformed(&Affine::rotation(angle));
        prop_assert_eq!(Rectangle::new([0.0, 0.0], [x, y], angle)?.relate(&turned), expected.converse());
    }
}

#[test]
fn a_rectangle_may_have_no_width() {
    let relate = |min, max| unit_circle().relate(&Aabb::new(min, max).unwrap());
    assert_eq!(relate([1.0, -1.0], [1.0, 1.0]), Relation::Touching);
    assert_eq!(relate([0.0, -2.0], [0.0, 2.0]), Relation::Overlapping);
    assert_eq!(relate([0.0, 2.0], [0.0, 3.0]), Relation::Disjoint);
    assert_eq!(relate([0.0, 1.0], [0.0, 1.0]), Relation::Contains);
}
