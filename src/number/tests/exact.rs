//! The exact numbers against `num-rational`, and the driver.

use super::sign;
use crate::number::shares::{float_below, hard_float};
use crate::number::*;
use crate::support::floats::{exact, scaled};
use fastrand::Rng;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::cmp::Ordering;

fn power(exponent: i64) -> BigRational {
    exact(2.0).pow(exponent as i32)
}

fn value(number: &Dyadic) -> BigRational {
    BigRational::from(number.mantissa.to_bigint()) * power(number.exponent)
}

/// Zeros, equal numbers in different forms, and mantissas of one word and of several.
fn dyadics() -> Vec<Dyadic> {
    let long: BigInt = BigInt::from(3).pow(50);
    let short = [
        (0, 0),
        (0, 9),
        (1, 0),
        (-1, 70),
        (3, 2),
        (12, 0),
        (-6, -3),
        (45, -2),
        ((1 << 32) - 1, 1),
        (-1 << 40, -3),
    ];
    let parts = short.map(|(mantissa, exponent): (i64, _)| (mantissa.into(), exponent));
    let parts = parts.into_iter().chain([(-&long, -90), (long << 5, 3)]);
    parts
        .map(|(mantissa, exponent)| Dyadic { mantissa: Integer::from_bigint(&mantissa), exponent })
        .collect()
}

#[test]
fn a_dyadic_has_the_sign_and_the_size_of_its_value() {
    for number in dyadics() {
        let x = value(&number);
        assert_eq!((number.certain_sign(), number.is_zero()), (Some(sign(&x)), x.is_zero()));
        assert_eq!(value(&number.abs()), x.abs());
        assert_eq!(value(&-number.clone()), -&x);
        assert_eq!(value(&number.shifted(-3)), &x / exact(8.0));
        assert_eq!(value(&number.clone().doubled()), &x + &x);
        assert_eq!(value(&number.power(3)), x.pow(3));
        assert_eq!(value(&Dyadic::from_dyadic(&number)), x);
        let size = number.magnitude();
        assert!(x.is_zero() || (power(size - 1)..power(size)).contains(&x.abs()));
        let outward = number.rounded_outward();
        assert!(outward.mantissa.bits() <= 33);
        assert!((x.abs()..=x.abs() * (power(0) + power(-31))).contains(&value(&outward)));
    }
    assert_eq!(value(&Dyadic::power_of_two(-5)), power(-5));
    assert_eq!(value(&Dyadic::from(3).exact_over(&12.into())), power(-2));
    assert_eq!(value(&(-7).into()), exact(-7.0));
}

#[test]
fn dyadics_combine_as_their_values_do() {
    for (a, b) in dyadics().iter().flat_map(|a| dyadics().into_iter().map(move |b| (a, b))) {
        let (x, y) = (value(a), value(&b));
        assert_eq!(
            [a.plus(&b), a.minus(&b), a.times(&b)].each_ref().map(value),
            [&x + &y, &x - &y, &x * &y]
        );
        assert_eq!((a.cmp(&b), a.partial_cmp(&b), *a == b), (x.cmp(&y), Some(x.cmp(&y)), x == y));
        let [p, q] = [&x, &y].map(|value| (value * power(99)).to_integer());
        assert_eq!(value(&a.gcd(&b)) * power(99), num_integer::gcd(p, q).into());
        if !b.is_zero() {
            assert_eq!(value(&a.times(&b).exact_over(&b)), x);
            assert_eq!(BigRational::from(Rational::quotient(a, &b)), &x / &y);
            for unit in [-7, 2] {
                assert_eq!(
                    value(&a.truncated_over(&b, unit)),
                    (&x / &y / power(unit)).trunc() * power(unit)
                );
            }
        }
    }
}

#[test]
fn a_float_becomes_a_dyadic_and_comes_back() {
    for float in [0.0, 1.0, -0.1, 96.0, 5e-324, -3e-310, f64::MIN_POSITIVE, f64::MAX, f64::MIN] {
        assert_eq!(value(&Dyadic::from_f64(float)), exact(float));
        assert_eq!(Dyadic::from_f64(float).rounded().to_bits(), float.to_bits());
    }
}

#[test]
fn rounding_turns_exactly_half_way_between_floats() {
    let lows = [
        0.0,
        5e-324,
        1e-323,
        f64::MIN_POSITIVE.next_down(),
        1.0,
        1f64.next_up(),
        2f64.next_down(),
        f64::MAX,
    ];
    for (low, way) in lows.into_iter().flat_map(|low| [(low, 1.0), (low, -1.0)]) {
        let [near, far] = [low, low.next_up()].map(|size| way * size + 0.0);
        let even = if low.to_bits() % 2 == 0 { near } else { far };
        let tie = Dyadic::halfway(near, far);
        for hair in [-8, -60, -200].map(|bits| tie.shifted(bits - 54)) {
            let around = [tie.minus(&hair), tie.clone(), tie.plus(&hair)];
            let rounded =
                around.map(|number| number.times(&(-7).into()).rounded_over(&(-7).into()));
            assert_eq!(rounded.map(f64::to_bits), [near, even, far].map(f64::to_bits));
        }
    }
    for bits in (0..70).chain([3000, 1 << 40]) {
        for mantissa in [8, 15].map(Dyadic::from) {
            assert_eq!(mantissa.shifted(-1079 - bits).rounded(), 0.0);
            assert_eq!(mantissa.shifted(1021 + bits).rounded(), f64::INFINITY);
        }
    }
}

#[test]
fn a_rational_is_exact_and_in_lowest_terms() {
    let ratio =
        |top: i64, bottom: i64| Rational::from(BigRational::new_raw(top.into(), bottom.into()));
    assert_eq!([ratio(6, -4), ratio(8, 4)].map(|value| value.to_string()), ["-3/2", "2"]);
    assert_eq!(ratio(6, -4).to_parts(), [(-3).into(), 2.into()]);
    assert_eq!(ratio(1, 3).to_f64(), 1.0 / 3.0);
    assert_eq!(Rational::from_f64(-1.5), Some(ratio(-3, 2)));
    assert_eq!([f64::NAN, f64::INFINITY].map(Rational::from_f64), [None, None]);
    assert_eq!(Rational::from(-power(-1080)).to_f64().to_bits(), 0);
    assert_eq!(Rational::from(-power(1024)).to_f64(), f64::NEG_INFINITY);
    let fractions = [ratio(5, 6), ratio(-3, 4), ratio(0, 1)];
    assert!(Rational::clear_denominators(&fractions).eq([10, -9, 0].map(Dyadic::from)));
}

#[test]
fn floats_are_scaled_to_whole_numbers_if_61_bits_hold_them() {
    for exponent in [-1000, -962, -961, 0, 900, 1022] {
        let large = scaled(2f64.next_down(), exponent);
        for (last_bit, fits) in [(-52, true), (-60, true), (-61, false), (-70, false)] {
            for odd in [1.0, -3.0, scaled(1.0, 51) + 1.0, scaled(1.0, 52) + 1.0] {
                let given = [0.0, scaled(odd, exponent + last_bit), -large];
                let mut values = given;
                // Scaling up stops at 2^1022.
                assert_eq!(
                    scale_to_whole(&mut values),
                    fits && exponent + last_bit >= -1022,
                    "{given:?}"
                );
                assert_eq!(exact(values[1]) * exact(given[2]), exact(given[1]) * exact(values[2]));
                assert!(values[2].abs() < scaled(1.0, 61));
            }
        }
    }
    for mut values in [[1e300, 1e-300], [f64::INFINITY, 0.0], [f64::NAN, 0.0]] {
        assert!(!scale_to_whole(&mut values));
    }
}

#[test]
fn machine_integers_carry_between_their_limbs() {
    fn products<N: Ring>([a, b, c, d]: [f64; 4], nudge: f64) -> [Option<Sign>; 3] {
        let (x, y, z) = (N::difference(a, b), N::from_f64(c), N::from_f64(d));
        let [first, second] =
            [x.times(&y).times(&z.plus(&y)), z.times(&x).times(&y) + y.times(&y).times(&x)];
        let almost_zero = first.minus(&second) + N::from_f64(nudge);
        [first, -second, almost_zero].map(|value| value.certain_sign())
    }
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let numbers = [61, 61, rng.i32(1..61), 61].map(|bits| float_below(&mut rng, bits).trunc());
        let nudge = f64::from(rng.i8(-1..=1));
        assert_eq!(products::<Fixed<3>>(numbers, nudge), products::<Dyadic>(numbers, nudge));
    }
    let limb = Fixed::<3>::from_f64(scaled(1.0, 32));
    assert_eq!((limb * limb).certain_sign(), Some(Sign::Positive));
    let [one, square] = [Fixed::from_f64(1.0), limb * limb];
    assert_eq!((square + one).certain_sign(), Some(Sign::Positive));
    assert_eq!((square * square).certain_sign(), Some(Sign::Positive));
}

#[test]
fn sums_and_products_give_what_they_lose() {
    let mut rng = Rng::with_seed(2);
    for exponent in -60..60 {
        let [a, b] = [0, exponent].map(|exponent| hard_float(&mut rng, exponent));
        let whole = |(rounded, lost)| (rounded, exact(rounded) + exact(lost));
        assert_eq!(whole(error_free::two_sum(a, b)), (a + b, exact(a) + exact(b)));
        assert_eq!(whole(error_free::two_product(a, b)), (a * b, exact(a) * exact(b)));
    }
    assert_eq!(
        [-1022, 0, 1023].map(power_of_two).map(exact),
        [power(-1022), BigRational::one(), power(1023)]
    );
}

#[test]
fn signs_behave_as_the_integers_they_stand_for() {
    let signs = [Sign::Negative, Sign::Zero, Sign::Positive];
    for (sign, number) in signs.into_iter().zip([-1_i8, 0, 1]) {
        assert_eq!([sign as i8, -sign as i8], [number, -number]);
        assert_eq!((Sign::of(number.into()), Sign::from(number.cmp(&0))), (sign, sign));
        assert_eq!(Ordering::from(sign), number.cmp(&0));
        assert_eq!(signs.map(|other| (sign * other) as i8), [-number, 0, number]);
    }
}

#[test]
fn a_climb_stops_at_the_first_rung_that_is_sure() {
    let rungs = |a: f64, b: f64| {
        Rung::take_counts();
        let sign = sign_of!(|N| N::from_f64(a) * N::from_f64(a) - N::from_f64(b));
        (sign, Rung::take_counts())
    };
    assert_eq!(rungs(3.0, 8.0), (Sign::Positive, [1, 0, 0]));
    assert_eq!(rungs(3.0, 9.0), (Sign::Zero, [0, 1, 0]));
    assert_eq!(rungs(1e-200, 0.0), (Sign::Positive, [0, 0, 1]));
}

#[test]
fn a_square_root_is_enclosed_closely_or_found() {
    let long = Dyadic::power_of_two(300) + 5.into();
    for (whole, exponent) in (1..70_i64).flat_map(|whole| (-3..3).map(move |i| (whole, 301 * i))) {
        let is_square = (whole << (exponent & 1)).isqrt().pow(2) == whole << (exponent & 1);
        for factor in [1.into(), long.power(2)] {
            let square = Dyadic::from(whole).shifted(exponent) * factor;
            let [low, high] = square.enclose_square_root(60);
            assert!(low.power(2) <= square && square <= high.power(2), "{whole} {exponent}");
            assert_eq!(low == high, is_square, "{whole} {exponent}");
            let width = high.minus(&low);
            assert!(width.shifted(58) < high && (is_square || width.shifted(62) > high));
        }
    }
}

#[test]
fn remainders_pass_every_square_and_few_other_numbers() {
    let may_be_square = |value: i64| crate::number::Integer::from(value).may_be_square();
    assert!((0..300).all(|root| may_be_square(root * root)));
    assert!((1 << 40..).take(5000).filter(|&value| may_be_square(value)).count() < 50);
}
