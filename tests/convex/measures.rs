use crate::oracle::{cross, dot, is_nearest_root, less, moved, rounded};
use crate::shapes::{hard_pair, small};
use crate::support::floats::{any_float, exact, seeded};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use toleft::*;

fn is_unit_along(unit: [f64; 3], vector: &[BigRational; 3]) -> bool {
    let square = dot(vector, vector);
    (0..3).all(|i| {
        is_nearest_root(unit[i].abs(), &(vector[i].pow(2) / &square))
            && !(exact(unit[i]) * &vector[i]).is_negative()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn long_sums_are_rounded_once(terms in proptest::collection::vec([any_float(), any_float()], 0..12), cancel in 0..12_usize) {
        let mut terms = terms;
        terms.extend(terms.clone().into_iter().take(cancel).map(|[a, b]| [-a, b]));
        let (a, b): (Vec<_>, Vec<_>) = terms.iter().map(|&[a, b]| (a, b)).unzip();
        prop_assert_eq!(vector::sum(&a), a.iter().map(|&a| exact(a)).sum::<BigRational>().to_f64());
        prop_assert_eq!(vector::dot(&a, &b), terms.iter().map(|&[a, b]| exact(a) * exact(b)).sum::<BigRational>().to_f64());
    }

    #[test]
    fn vectors_are_correctly_rounded([sketch, _] in hard_pair()) {
        let [a, b, c, ..] = sketch.points;
        let [p, q, r] = [a, b, c].map(|vector| vector.map(exact));
        let (across, along) = (cross(&p, &q), dot(&p, &q));
        prop_assert_eq!(vector::cross(a, b), Some(rounded(&across)));
        prop_assert_eq!(vector::perp_dot([a[0], a[1]], [b[0], b[1]]), across[2].to_f64());
        prop_assert_eq!(vector::torque(a, b, c), Some(rounded(&cross(&less(&q, &p), &r))));
        prop_assert!(is_nearest_root(vector::length(a).unwrap(), &dot(&p, &p)));
        let is_parallel = across.iter().all(Zero::is_zero);
        prop_assert_eq!(vector::are_parallel(a, b), Some(is_parallel));
        prop_assert_eq!(vector::are_opposite(a, b), Some(is_parallel && along.is_negative()));
        prop_assert_eq!(vector::are_perpendicular(a, b), Some(along.is_zero()));
        prop_assert_eq!(vector::ahead(a, b, c), Some(dot(&less(&r, &p), &q).cmp(&exact(0.0)).into()));
        if b == [0.0; 3] {
            prop_assert!(vector::normalised(b).or(vector::projection(a, b)).is_none() && vector::frame(b, a).is_none());
            return Ok(());
        }
        let rest = moved(&p, &(-along / dot(&q, &q)), &q);
        prop_assert_eq!((vector::rejection(a, b), vector::projection(a, b)), (Some(rounded(&rest)), Some(rounded(&less(&p, &rest)))));
        let [right, up, forward] = vector::frame(b, a).unwrap();
        prop_assert!(is_unit_along(forward, &q) && (is_parallel || is_unit_along(up, &rest)));
        let third = vector::cross(forward, up).unwrap();
        prop_assert!((0..3).all(|i| (third[i] - right[i]).abs() < 1e-15));
    }

    #[test]
    fn triangles_and_planes_are_measured_exactly([sketch, other] in hard_pair()) {
        let ([a, b, c, ..], point) = (sketch.points, other.points[0]);
        let normal = cross(&less(&b.map(exact), &a.map(exact)), &less(&c.map(exact), &a.map(exact)));
        let (triangle, square) = (Triangle3::new(a, b, c)?, dot(&normal, &normal));
        prop_assert!(is_nearest_root(triangle.area(), &(&square / exact(4.0))));
        let flat = Triangle::new([a[0], a[1]], [b[0], b[1]], [c[0], c[1]])?;
        prop_assert_eq!(Some(flat.signed_area()), (&normal[2] / exact(2.0)).to_f64());
        prop_assert_eq!(Plane::through(a, b, c).ok().map(|plane| plane.normal()), triangle.normal());
        prop_assert_eq!(triangle.is_degenerate(), square.is_zero());
        if let Ok(plane) = Plane::through(a, b, c) {
            let elevation = dot(&normal, &less(&point.map(exact), &a.map(exact)));
            prop_assert!(is_unit_along(plane.normal(), &normal));
            prop_assert!(is_nearest_root(plane.height(point).unwrap().abs(), &(elevation.pow(2) / square)));
            prop_assert_eq!(plane.side(point), Some(elevation.cmp(&exact(0.0)).into()));
            prop_assert_eq!(plane.has_on_one_side(point, point), !elevation.is_zero());
        }
    }

    /// A point is inside if an odd number of the triangles of a fan hold one that is very near it.
    #[test]
    fn a_polygon_holds_what_its_fan_does(rings in [small(1, true), small(1, true)], point in [-4..=4_i32, -4..=4]) {
        let (rings, point) = (rings.map(|ring| ring.points.map(|[x, y, _]| [x, y])), point.map(|half| f64::from(half) / 2.0));
        let polygon = Polygon::new(rings)?;
        let holds = |ring: &[[f64; 2]; 5], i: usize| Triangle::new(ring[0], ring[i], ring[i + 1]).unwrap().contains([point[0] + 1e-3, point[1] + 1e-6]);
        let count = rings.iter().flat_map(|ring| (1..4).filter(move |&i| holds(ring, i))).count();
        let expected = if polygon.outline().intersects(&Point::from(point)) { Location::Boundary } else { [Location::Outside, Location::Inside][count % 2] };
        prop_assert_eq!(polygon.locate(point), expected);
    }
}
