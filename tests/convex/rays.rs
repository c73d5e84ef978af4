use crate::oracle::{big, candidates, cross, dot, less, rounded};
use crate::shapes::{KINDS, Sketch, hard_pair, small};
use crate::support::floats::{exact, seeded};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use proptest::prelude::*;
use toleft::*;

/// The least and the greatest t among the oracle's common points, and the point of the least.
fn passage<T: crate::oracle::Whole>(
    ray: Sketch,
    shape: Sketch,
) -> Option<([f64; 2], crate::oracle::Vector<T>)> {
    let (ray, hull) = (ray.hull::<T>(), shape.hull::<T>());
    let t = |point: &_| {
        dot(&less(point, &ray.points[0]), &ray.directions[0])
            / dot(&ray.directions[0], &ray.directions[0])
    };
    let common =
        candidates([&ray, &hull]).into_iter().filter(|candidate| !candidate.0.is_positive());
    let mut common: Vec<_> = common.map(|(_, [point, _])| (t(&point), point)).collect();
    common.sort();
    let ends = [common.first()?, common.last()?].map(|(t, _)| big(t).to_f64().unwrap());
    Some((ends, common.swap_remove(0).1))
}

fn check_triangle([ray, triangle]: [Sketch; 2]) {
    let (sketches, [a, b, c, ..]) =
        ([Sketch { kind: 2, ..ray }, Sketch { kind: 4, ..triangle }], triangle.points);
    let Ok(ray) = Ray3::through(ray.points[0], ray.points[1]) else { return };
    let triangle = Triangle3::new(a, b, c).unwrap();
    let (hit, expected) = (triangle.hit(&ray), passage::<BigInt>(sketches[0], sketches[1]));
    assert_eq!(
        (hit.is_some(), ray.intersects(&triangle)),
        (expected.is_some(), expected.is_some())
    );
    let Some((hit, ([t, _], point))) = hit.zip(expected) else { return };
    assert_eq!((hit.t(), hit.point()), (t, rounded(&point).into()));
    let corners = [a, b, c].map(|corner| less(&corner.map(exact), &point));
    let normal = cross(&less(&corners[1], &corners[0]), &less(&corners[2], &corners[0]));
    let facing = dot(&normal, &sketches[0].hull().directions[0]).numer().signum().to_i8().unwrap();
    assert_eq!(
        hit.approach(),
        [Approach::Front, Approach::Edgewise, Approach::Back][(facing + 1) as usize]
    );
    if !triangle.is_degenerate() {
        let shares = [0, 1, 2].map(|i| {
            dot(&cross(&corners[(i + 1) % 3], &corners[(i + 2) % 3]), &normal)
                / dot(&normal, &normal)
        });
        assert_eq!(hit.barycentric(), rounded(&shares));
        let has_share = match hit.part() {
            TrianglePart::Face => [true; 3],
            TrianglePart::Edge(opposite) => [0, 1, 2].map(|i| i != opposite),
            TrianglePart::Corner(corner) => [0, 1, 2].map(|i| i == corner),
        };
        assert_eq!(has_share, shares.map(|share| share.is_positive()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_ray_enters_and_leaves_any_shape(ray in small(1, false), shape in small(KINDS, false)) {
        if let (Ok(cast), Some(boxed)) = (Ray3::through(ray.points[0], ray.points[1]), shape.boxed()) {
            let (found, expected) = (cast.cast(&boxed), passage::<i128>(Sketch { kind: 2, ..ray }, shape));
            prop_assert_eq!(found.is_some(), expected.is_some());
            if let Some((found, ([entry, exit], point))) = found.zip(expected) {
                prop_assert_eq!((found.entry(), found.entry_point()), (entry, rounded(&point).into()));
                prop_assert!(found.exit() == exit || (found.exit_point().is_none() && [2, 3, 5, 6].contains(&shape.kind)));
            }
        }
    }

    #[test]
    fn a_ray_hits_a_triangle_in_its_plane(pair in [small(1, true), small(1, true)]) {
        check_triangle(pair);
    }

    #[test]
    fn a_ray_hits_a_nudged_triangle_of_any_size(pair in hard_pair()) {
        check_triangle(pair);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// The shortcut for a box against the general method, which a cuboid or a hull takes.
    #[test]
    fn a_line_grazes_a_nudged_box_of_any_size([line, corners] in hard_pair()) {
        let [a, b, ..] = corners.points;
        let (min, max) = ([0, 1, 2].map(|i| a[i].min(b[i])), [0, 1, 2].map(|i| a[i].max(b[i])));
        let hull = ConvexPolyhedron::hull((0..8).map(|bits| [0, 1, 2].map(|i| [min, max][bits >> i & 1][i])));
        if let (Some(line), Ok(hull)) = (line.boxed(), hull) {
            prop_assert_eq!(hull.corners().len(), 8);
            prop_assert_eq!(line.meets(&Aabb3::new(min, max)?), line.meets(&hull));
        }
    }
}

#[test]
fn a_ray_meets_a_rectangle_s_outline_in_four_ways() -> Result<(), Error> {
    let outline = Rectangle::new([0.0, 0.0], [1.0, 2.0], Angle::degrees(90.0)?)?.outline();
    for (origin, expected) in
        [([-3.0, 2.0], (0, 0)), ([0.0, 0.0], (1, 0)), ([-3.0, 0.0], (2, 0)), ([-3.0, 1.0], (2, 1))]
    {
        let common = Ray::along(origin, [1.0, 0.0])?.intersection(&outline);
        assert_eq!((common.points().len(), common.overlaps().len()), expected);
    }
    Ok(())
}
