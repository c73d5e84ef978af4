use crate::oracle::{
    Hull, Whole, big, candidates, dot, is_nearest_root, moved, number, rounded, square_depth,
};
use crate::shapes::{KINDS, SIMPLE_KINDS, Sketch, hard_pair, small};
use crate::support::floats::{exact, scaled, seeded};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use proptest::prelude::*;
use toleft::*;

/// What the library says of a pair, with every point in space.
struct Answers {
    meets: bool,
    distance: f64,
    closest: [[f64; 3]; 2],
    /// The depth and the translation.
    push: Option<(f64, [f64; 3])>,
    /// The corners of the common part, if it is bounded, and its dimension.
    common: (Option<Vec<[f64; 3]>>, i32),
}

fn answers<P: Position>(
    a: &dyn Convex<Point = P>,
    b: &dyn Convex<Point = P>,
    common: ConvexIntersection<P>,
) -> Answers
where
    P::Vector: AsRef<[f64]>,
{
    let pad = |vector: P::Vector| [0, 1, 2].map(|i| vector.as_ref().get(i).copied().unwrap_or(0.0));
    let corners = |points: &[P]| Some(points.iter().map(|&point| pad(point.into())).collect());
    Answers {
        meets: Convex::meets(&a, &b),
        distance: Convex::distance(&a, &b),
        closest: Convex::closest_points(&a, &b).unwrap().map(|point| pad(point.into())),
        push: Convex::penetration(&a, &b).map(|push| (push.depth(), pad(push.translation()))),
        common: match common {
            ConvexIntersection::None => (corners(&[]), -1),
            ConvexIntersection::Point(point) => (corners(&[point]), 0),
            ConvexIntersection::Segment(ends) => (corners(&ends), 1),
            ConvexIntersection::Polygon(points) => (corners(&points), 2),
            ConvexIntersection::Polyhedron(points) => (corners(&points), 3),
            ConvexIntersection::Plane => (None, 2),
            _ => (None, 1),
        },
    }
}

fn answers_in_space([a, b]: [Sketch; 2]) -> Option<Answers> {
    in_space!(a, |a| in_space!(b, |b| Some(answers(&a, &b, a.intersection(&b)))))
}

fn check<T: Whole>(pair: [Sketch; 2], answers: Answers, is_in_plane: bool) {
    let [a, b] = pair.map(|sketch| sketch.hull::<T>());
    let candidates = candidates([&a, &b]);
    let least = candidates.iter().map(|candidate| &candidate.0).min().unwrap();
    let best: Vec<_> = candidates
        .iter()
        .filter(|candidate| candidate.0 == *least)
        .map(|candidate| &candidate.1)
        .collect();
    assert_eq!(
        [answers.meets, answers.push.is_some(), answers.common.1 >= 0],
        [least.is_zero(); 3]
    );
    assert!(is_nearest_root(answers.distance, &big(least)));
    // A plane's own points are chosen otherwise here, and a parallel shape has many closest ones.
    if !pair.iter().any(|sketch| [5, 6].contains(&sketch.kind)) {
        assert!(best.iter().any(|ends| ends.each_ref().map(rounded) == answers.closest));
    }
    if let (Some(corners), true) = (&answers.common.0, answers.meets) {
        assert!(corners.iter().all(|corner| best.iter().any(|ends| rounded(&ends[0]) == *corner)));
        for bits in 0..27 {
            let way =
                [bits % 3, bits / 3 % 3, bits / 9].map(|digit| number::<T>(f64::from(digit - 1)));
            let extreme = best
                .iter()
                .map(|ends| &ends[0])
                .max_by_key(|&point| (dot(point, &way), point))
                .unwrap();
            assert!(corners.contains(&rounded(extreme)));
        }
    }
    if let (Some((depth, translation)), true) =
        (answers.push, a.directions.is_empty() && b.directions.is_empty())
    {
        assert!(is_nearest_root(depth, &big(&square_depth([&a, &b], is_in_plane))));
        let [a, b] = pair.map(|sketch| sketch.hull::<BigInt>());
        if depth > 0.0 && depth.is_finite() && a.points.len() + b.points.len() < 10 {
            let points = b
                .points
                .iter()
                .map(|point| moved(point, &exact(1.0), &translation.map(exact)))
                .collect();
            let pushed = Hull { points, directions: Vec::new() };
            let is_clear = crate::oracle::candidates([&a, &pushed])
                .iter()
                .all(|candidate| candidate.0.is_positive());
            assert!(is_clear || square_depth([&a, &pushed], is_in_plane).is_zero());
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_two_shapes_in_space(pair in [small(KINDS, false), small(KINDS, false)]) {
        answers_in_space(pair).into_iter().for_each(|answers| check::<i128>(pair, answers, false));
    }

    #[test]
    fn shapes_in_space_that_lie_in_one_plane(pair in [small(SIMPLE_KINDS, true), small(SIMPLE_KINDS, true)]) {
        answers_in_space(pair).into_iter().for_each(|answers| check::<i128>(pair, answers, false));
    }

    #[test]
    fn any_two_shapes_of_the_plane(first in small(KINDS, true), mut second in small(4, true)) {
        second.kind = [4, 7, 8, 9][usize::from(second.kind)];
        let [p, q, ..] = first.points.map(|[x, y, _]| [x, y]);
        let answers = in_plane!(second, |b| match first.kind {
            0 => Some(Point::from(p)).map(|a| answers(&a, &b, a.intersection(&b))),
            1 => Segment::new(p, q).ok().map(|a| answers(&a, &b, a.intersection(&b))),
            2 => Ray::through(p, q).ok().map(|a| answers(&a, &b, a.intersection(&b))),
            3 => Line::through(p, q).ok().map(|a| answers(&a, &b, a.intersection(&b))),
            5 | 6 => None,
            _ => in_plane!(first, |a| Some(answers(&a, &b, a.intersection(&b)))),
        });
        answers.into_iter().for_each(|answers| check::<i128>([first, second], answers, true));
    }

    #[test]
    fn scaling_by_a_power_of_two_changes_no_answer(
        pair in [small(6, false), small(6, false)],
        exponent in prop_oneof![-900..-100, 100..1000],
    ) {
        let image = pair.map(|sketch| Sketch { points: sketch.points.map(|point| point.map(|value| scaled(value, exponent))), ..sketch });
        if let Some((small, large)) = answers_in_space(pair).zip(answers_in_space(image)) {
            prop_assert_eq!((small.meets, small.common.1, scaled(small.distance, exponent)), (large.meets, large.common.1, large.distance));
        }
    }

    #[test]
    fn a_shape_is_on_the_side_of_a_plane_that_its_points_are(plane in small(1, false), sketch in small(KINDS, false)) {
        let [normal @ [a, b, c], [d, ..], ..] = plane.points;
        if let (Ok(plane), Some(shape)) = (Plane::implicit(a, b, c, d), sketch.boxed()) {
            let (hull, normal) = (sketch.hull::<i128>(), normal.map(number));
            let far = hull.directions.iter().map(|way| moved(&hull.points[0], &number(1e6), way));
            let heights: Vec<_> = hull.points.iter().cloned().chain(far).map(|point| (dot(&point, &normal) - number(d)).numer().signum()).collect();
            let expected = match [*heights.iter().min().unwrap(), *heights.iter().max().unwrap()] {
                [1, 1] => PlaneSide::Above,
                [0, 1] => PlaneSide::TouchingAbove,
                [0, 0] => PlaneSide::Within,
                [-1, 1] => PlaneSide::Crossing,
                [-1, 0] => PlaneSide::TouchingBelow,
                _ => PlaneSide::Below,
            };
            prop_assert_eq!(plane.side_of(&shape), Some(expected));
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn nudged_shapes_of_any_size(pair in hard_pair()) {
        answers_in_space(pair).into_iter().for_each(|answers| check::<BigInt>(pair, answers, false));
    }
}

#[test]
fn three_planes_meet_in_any_of_four_ways() {
    let meet = |planes: [[f64; 4]; 3]| {
        Plane::intersection_of(
            planes.map(|[a, b, c, d]| Plane::implicit(a, b, c, d).unwrap()).each_ref(),
        )
    };
    let (x, y) = ([3.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 2.0]);
    let line = ConvexIntersection::Line {
        point: Point3::new(1.0 / 3.0, 2.0, 0.0),
        direction: [0.0, 0.0, 1.0],
    };
    assert_eq!(
        meet([x, y, [3.0, 1.0, 1.0, 0.0]]),
        ConvexIntersection::Point(Point3::new(1.0 / 3.0, 2.0, -3.0))
    );
    assert_eq!([meet([x, y, [3.0, 1.0, 0.0, 3.0]]), meet([x, x, y])], [line.clone(), line]);
    assert_eq!(meet([x, [-6.0, 0.0, 0.0, -2.0], x]), ConvexIntersection::Plane);
    assert_eq!(meet([x, y, [3.0, 1.0, 0.0, 3.0_f64.next_up()]]), ConvexIntersection::None);
    assert_eq!(meet([x, [1.0, 0.0, 0.0, 1.0 / 3.0], y]), ConvexIntersection::None);
}

#[test]
fn a_common_polygon_is_in_order() -> Result<(), Error> {
    let common = Aabb::new([0.0, 0.0], [2.0, 2.0])?.intersection(&Triangle::new(
        [3.0, 0.0],
        [0.0, 0.0],
        [0.0, 3.0],
    )?);
    let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 2.0], [0.0, 2.0]].map(Point::from);
    assert_eq!(common, ConvexIntersection::Polygon(corners.into()));
    Ok(())
}

#[test]
fn boxes_that_only_touch_meet_closed_but_not_open() -> Result<(), Error> {
    let (unit, beside) = (Aabb3::new([0.0; 3], [1.0; 3])?, Aabb3::new([1.0, 0.0, 0.0], [2.0; 3])?);
    assert!(
        unit.intersects(&beside)
            && !unit.interiors_intersect(&beside)
            && unit.interiors_intersect(&unit)
    );
    let (square, flat) = (Aabb::new([0.0; 2], [2.0; 2])?, Aabb::new([1.0, 0.0], [1.0, 2.0])?);
    assert!(square.intersects(&flat) && !square.interiors_intersect(&flat));
    Ok(())
}

#[test]
fn unbounded_shapes_are_pushed_apart_where_they_can_be() -> Result<(), Error> {
    let floor = Plane::implicit(0.0, 0.0, 2.0, 1.0)?;
    assert_eq!(
        floor.penetration(&Ray3::along([0.0; 3], [1.0; 3])?).unwrap().translation(),
        [0.0, 0.0, 0.5]
    );
    assert_eq!(
        floor.penetration(&Line3::along([0.0; 3], [1.0; 3])?).unwrap().depth(),
        f64::INFINITY
    );
    assert_eq!(
        Line::implicit(3.0, 4.0, 5.0)?.closest_point([0.0, 0.0]),
        Some(Point::new(0.6, 0.8))
    );
    let line = Line::implicit(3.0, 4.0, 5.0)?;
    assert_eq!((line.height([0.0, 0.0]), line.side([3.0, -1.0])), (Some(-1.0), Some(Sign::Zero)));
    assert!(
        line.has_on_one_side([9.0, 0.0], [0.0, 9.0])
            && !line.has_on_one_side([9.0, 0.0], [0.0, 0.0])
    );
    let nowhere = Point3::new(f64::NAN, 0.0, 0.0);
    assert_eq!(
        (floor.contains(nowhere), floor.distance(&nowhere), floor.closest_point(nowhere)),
        (false, f64::INFINITY, None)
    );
    Ok(())
}
