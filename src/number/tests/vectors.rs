//! Vectors against sums worked out by hand.

use crate::number::{DoubleDouble, Dyadic, Interval, Ring, Vec2, Vec3};
use crate::point::{Point, Point3};

#[test]
fn vectors_in_the_plane() {
    let parts = |vector: Vec2<Dyadic>| [vector.x.rounded(), vector.y.rounded()];
    let a = Vec2::<Dyadic>::of(Point::new(2.0, 3.0));
    let b = Vec2::between(Point::new(1.0, 2.0), Point::new(6.0, 13.0));
    assert_eq!([a.dot(&b), a.cross(&b)], [43.into(), 7.into()]);
    let results = [
        a.plus(&b),
        a.minus(&b),
        a.scaled(&5.into()),
        a.perpendicular(),
        a.convert(|part| part.power(2)),
    ];
    assert_eq!(
        results.map(parts),
        [[7.0, 14.0], [-3.0, -8.0], [10.0, 15.0], [-3.0, 2.0], [4.0, 9.0]]
    );
    let Vec2::<Interval> { x, y } = Vec2::<DoubleDouble>::of(Point::new(2.0, 3.0)).cast();
    assert_eq!([x.value, y.value], [2.0, 3.0]);
}

#[test]
fn vectors_in_space() {
    let parts = |vector: Vec3<Dyadic>| [0, 1, 2].map(|axis| vector[axis].rounded());
    let a = Vec3::<Dyadic>::at(Point3::new(2.0, 3.0, 5.0));
    let b = Vec3::between(Point3::new(1.0, 2.0, 3.0), Point3::new(8.0, 13.0, 16.0));
    assert_eq!(a.dot(&b), 112.into());
    assert_eq!(parts(a.cross(&b)), [-16.0, 9.0, 1.0]);
    assert_eq!([a.plus(&b), a.minus(&b)].map(parts), [[9.0, 14.0, 18.0], [-5.0, -8.0, -8.0]]);
    assert_eq!(
        [a.scaled(&3.into()), a.negated().lift()].map(parts),
        [[6.0, 9.0, 15.0], [-2.0, -3.0, -5.0]]
    );
    assert_eq!(
        [0, 1, 2].map(Vec3::unit).map(parts),
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    );
}

#[test]
fn one_sure_part_shows_that_a_vector_is_not_zero() {
    let (zero, one, unsure) = (
        DoubleDouble::from_f64(0.0),
        DoubleDouble::from_f64(1.0),
        DoubleDouble::new(0.0, 0.0, 1.0),
    );
    let is_zero = |[x, y, z]: [DoubleDouble; 3]| Vec3 { x, y, z }.is_zero();
    assert_eq!(
        [[zero; 3], [zero, unsure, zero], [zero, unsure, one]].map(is_zero),
        [Some(true), None, Some(false)]
    );
}
