//! Surds against integer square roots, to 200 bits.

use crate::algebra::{Precise, Surd, construct};
use crate::number::{DoubleDouble, Dyadic, Ring, Sign, Vec3};
use crate::point::Point3;
use crate::support::floats::exact;
use fastrand::Rng;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

/// Whole, factor, square and weight. A negative square stands for no root at all.
type Parts = [i32; 4];

fn surd<N: Ring>(parts: Parts) -> Surd<N> {
    let [whole, factor, square, weight] = parts.map(|part| N::from_f64(part.into()));
    if parts[2] < 0 { Surd::ratio(whole, weight) } else { Surd::new(whole, factor, square, weight) }
}

/// Exact if the value is rational.
fn value([whole, factor, square, weight]: Parts) -> BigRational {
    let unit: BigInt = BigInt::from(1) << 200;
    let root = (&unit * &unit * square.max(0)).sqrt();
    BigRational::new(&unit * whole + root * factor, unit * weight)
}

/// Many are equal in different forms, such as √8 and 2√2, or zero.
fn samples() -> Vec<Parts> {
    let mut rng = Rng::with_seed(5);
    let mut random =
        |_| [rng.i32(-3..=3), rng.i32(-2..=2), [-1, 0, 2, 3, 8, 9][rng.usize(..6)], rng.i32(1..=3)];
    let equal =
        [[1, 2, 2, 1], [3, 3, 8, 3], [-3, 1, 9, 2], [0, 0, -1, 1], [-1, -2, 2, 3], [-1, -1, 8, 3]];
    (0..40).map(&mut random).chain(equal).collect()
}

#[test]
fn surds_compare_exactly() {
    let surds: Vec<_> = samples()
        .into_iter()
        .map(|parts| (surd::<Dyadic>(parts), (value(parts) * exact(1e30)).round()))
        .collect();
    for (a, x) in &surds {
        for (b, y) in &surds {
            assert_eq!(a.cmp(b), x.cmp(y), "{a:?} {b:?}");
        }
    }
}

#[test]
fn surds_round_correctly_on_both_precise_rungs() {
    fn check<N: Precise>(parts: Parts) {
        let (surd, value) = (surd::<N>(parts), value(parts));
        let nearest = value.to_f64().unwrap();
        assert_eq!(surd.round(), Some(nearest), "{parts:?}");
        assert_eq!(surd.side_of(nearest), Some(value.cmp(&exact(nearest)).into()), "{parts:?}");
        let falls_short = exact(nearest).abs() < value.abs();
        let away = f64::from_bits(nearest.to_bits() + u64::from(falls_short));
        assert_eq!(surd.round_away(), Some(away), "{parts:?}");
        let [offset, scale, divisor] = [5, -3, 7];
        let moved = (exact(offset.into()) + value * exact(scale.into())) / exact(divisor.into());
        let [offset, scale, divisor] =
            [offset, scale, divisor].map(|part| N::from_f64(part.into()));
        assert_eq!(surd.affine(&offset, &scale, &divisor).round(), moved.to_f64(), "{parts:?}");
    }
    for parts in samples() {
        check::<DoubleDouble>(parts);
        check::<Dyadic>(parts);
    }
}

#[test]
fn rung_two_leaves_to_rung_three_what_it_is_unsure_of() {
    let [zero, one] = [0.0, 1.0].map(DoubleDouble::from_f64);
    let unsure = Surd::new(zero, one, DoubleDouble::new(0.0, 0.0, 1.0), one);
    assert_eq!((unsure.round(), unsure.side_of(0.0)), (None, None));
    let beyond = |way: f64| {
        construct!(|N| Surd::ratio(N::from_f64(way * 1e300), N::from_f64(1e-300)).round_away())
    };
    assert_eq!([-1.0, 1.0].map(beyond), [f64::NEG_INFINITY, f64::INFINITY]);
    let tiny = Surd::<Dyadic>::ratio(Dyadic::power_of_two(-2000), 1.into());
    assert_eq!((tiny.side_of(0.0), tiny.round_away()), (Some(Sign::Positive), Some(5e-324)));
}

#[test]
fn each_coordinate_of_a_vector_is_rounded_once() {
    let vector = Vec3::<DoubleDouble>::of(2.0, -3.0, 6.0);
    let expected = Some(Point3::new(2.0 / 7.0, -3.0 / 7.0, 6.0 / 7.0));
    assert_eq!(
        [vector.round_unit(), vector.round_over(&DoubleDouble::from_f64(7.0))],
        [expected; 2]
    );
}
