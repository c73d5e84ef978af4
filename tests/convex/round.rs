use crate::oracle::{big, candidates, dot, is_nearest_root, less, moved, number, rounded};
use crate::shapes::{KINDS, Sketch, small};
use crate::support::floats::{exact, nudge, nudged, seeded};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use toleft::*;

/// The square root to 300 bits, which is exact if it has few.
fn root(square: &BigRational) -> BigRational {
    BigRational::new(
        ((square.numer() * square.denom()) << 600_u32).sqrt(),
        square.denom() << 300_u32,
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_ball_is_its_centre_with_a_margin(centre in small(1, false), shape in small(KINDS, false), radius in (1..4_i32, nudge())) {
        let (ball, Some(boxed)) = (Ball::new(centre.points[0], nudged(radius.0.into(), radius.1))?, shape.boxed()) else { return Ok(()) };
        let (square, [from, to]) = candidates([&centre.hull::<i128>(), &shape.hull()]).into_iter().min().unwrap();
        let gap = root(&big(&square)) - exact(ball.radius());
        let is_clear = big(&square) > exact(ball.radius()).pow(2);
        prop_assert_eq!(ball.meets(&boxed), !is_clear);
        let [ours, theirs] = ball.closest_points(&boxed).unwrap();
        prop_assert_eq!(theirs, rounded(&to).into());
        if is_clear {
            let [from, to] = [from, to].map(|point| point.each_ref().map(big));
            let surface = moved(&from, &(exact(ball.radius()) / root(&big(&square))), &less(&to, &from));
            prop_assert_eq!(ours, rounded(&surface).into());
            prop_assert!(is_nearest_root(ball.distance(&boxed), &gap.pow(2)));
        } else if square > number(0.0) {
            prop_assert!(ours == theirs && is_nearest_root(ball.penetration(&boxed).unwrap().depth(), &gap.pow(2)));
        }
    }

    #[test]
    fn a_line_cuts_a_sphere_at_the_roots_of_a_quadratic(line in small(4, false), radius in (1..4_i32, nudge())) {
        let sphere = Sphere::new([0.0; 3], nudged(radius.0.into(), radius.1))?;
        let (line, [p, q, ..]) = (Sketch { kind: line.kind.max(1), ..line }, line.points);
        prop_assume!(p != q);
        let (origin, step) = (p.map(number::<BigInt>), less(&q.map(exact), &p.map(exact)));
        let (a, b, c) = (dot(&step, &step), dot(&origin, &step), dot(&origin, &origin) - exact(sphere.radius()).pow(2));
        let square = &b * &b - &a * c;
        let mut roots: Vec<_> = [-1.0, 1.0].into_iter().filter(|_| square >= exact(0.0)).map(|way| (exact(way) * root(&square) - &b) / &a).collect();
        roots.dedup();
        roots.retain(|t| (line.kind == 3 || *t >= exact(0.0)) && (line.kind > 1 || *t <= exact(1.0)));
        let points: Vec<Point3> = roots.iter().map(|t| rounded(&moved(&origin, t, &step)).into()).collect();
        let (on_surface, in_ball) = match line.kind {
            1 => Segment3::new(p, q).map(|line| (line.intersection(&sphere), line.intersection(&sphere.ball()))),
            2 => Ray3::through(p, q).map(|line| (line.intersection(&sphere), line.intersection(&sphere.ball()))),
            _ => Line3::through(p, q).map(|line| (line.intersection(&sphere), line.intersection(&sphere.ball()))),
        }?;
        prop_assert_eq!(on_surface, match points[..] {
            [] => SphereIntersection::None,
            [point] => SphereIntersection::Point(point),
            _ => SphereIntersection::Points([points[0], points[1]]),
        });
        match in_ball {
            ConvexIntersection::Segment(ends) => prop_assert!(points.iter().all(|point| ends.contains(point))),
            ConvexIntersection::Point(point) => prop_assert_eq!(points, [point]),
            _ => prop_assert!(points.is_empty()),
        }
    }

    #[test]
    fn two_spheres_meet_in_their_radical_plane(centre in small(1, false), radii in [1..4_i32, 1..4], ulps in nudge()) {
        let (centre, radii) = (centre.points[0], [radii[0].into(), nudged(radii[1].into(), ulps)]);
        prop_assume!(centre != [0.0; 3]);
        let (across, [ours, theirs]) = (centre.map(exact), radii.map(|radius| exact(radius).pow(2)));
        let share = (dot(&across, &across) + &ours - theirs) / dot(&across, &across) / exact(2.0);
        let middle = across.map(|part| part * &share);
        let square = ours - dot(&middle, &middle);
        match Sphere::new([0.0; 3], radii[0])?.intersection(&Sphere::new(centre, radii[1])?) {
            SphereIntersection::Circle { centre: at, normal, radius } => {
                prop_assert_eq!((at, Some(normal)), (rounded(&middle).into(), vector::normalised(centre)));
                prop_assert!(square > exact(0.0) && is_nearest_root(radius, &square));
            }
            SphereIntersection::Point(at) => prop_assert_eq!((at, square), (rounded(&middle).into(), exact(0.0))),
            _ => prop_assert!(square < exact(0.0)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// A circle about the point, an ulp or two larger than the distance, meets the ellipse; one smaller does not.
    #[test]
    fn no_point_of_an_ellipse_is_nearer_than_the_closest(sketch in small(1, true), ratio in prop_oneof![Just(1.0), Just(0.5), Just(1e-9), 0.1..2.0]) {
        let [centre, axis, target, ..] = sketch.points.map(|[x, y, _]| [x, y]);
        let Ok(ellipse) = Ellipse::from_axis(centre, axis, ratio) else { return Ok(()) };
        let (distance, closest) = (ellipse.signed_distance(target), ellipse.closest_point(target).unwrap());
        prop_assert_eq!(distance <= 0.0, ellipse.contains(target));
        let reaches = |ulps| Circle::new(target, nudged(distance.abs(), ulps)).map(|circle| ellipse.relate(&circle));
        let clear = if distance < 0.0 { Relation::Contains } else { Relation::Disjoint };
        prop_assert!(distance == 0.0 || reaches(-2)? == clear);
        prop_assert!(matches!(reaches(2)?, Relation::Overlapping | Relation::Within));
        prop_assert!(ellipse.intersects(&Circle::new(closest, 1e-15)?));
        prop_assert!(((closest.x - target[0]).hypot(closest.y - target[1]) - distance.abs()).abs() < 4e-15);
    }
}

#[test]
fn a_centre_has_a_named_answer() -> Result<(), Error> {
    let (sphere, circle) = (Sphere::new([1.0; 3], 2.0)?, Circle::new([1.0; 2], 2.0)?);
    assert_eq!(sphere.closest_point([1.0; 3]), Some(Point3::new(3.0, 1.0, 1.0)));
    assert_eq!(sphere.ball().closest_point([1.0; 3]), Some(sphere.centre()));
    assert_eq!(
        (sphere.signed_distance([1.0; 3]), circle.signed_distance([1.0, 2.0])),
        (-2.0, -1.0)
    );
    assert_eq!(circle.closest_point([1.0, 2.0]), Some(Point::new(1.0, 3.0)));
    assert_eq!(sphere.intersection(&sphere), SphereIntersection::Sphere);
    let top = Plane::with_normal([0.0, 0.0, 3.0], [0.0, 0.0, 7.0])?;
    assert_eq!(top.intersection(&sphere), SphereIntersection::Point(Point3::new(1.0, 1.0, 3.0)));
    assert_eq!(top.side_of(&sphere.ball()), Some(PlaneSide::TouchingBelow));
    Ok(())
}
