//! Quotients of polynomials at √2, whose values follow from (√2)² = 2.

use super::{floats, integers, largest_root};
use crate::algebra::{Polynomial, Quotient, RealAlgebraic};
use crate::number::shares::exact;
use crate::number::{Dyadic, Ring};
use crate::support::floats::scaled;

fn root_of_two() -> RealAlgebraic {
    largest_root(&integers(&[-2, 0, 1]))
}

#[test]
fn a_value_at_or_near_a_tie_rounds_correctly() {
    // At √2 these are 3 and 0.
    let (bottom, nothing) = (integers(&[1, 0, 1]), integers(&[-2, 0, 1]));
    for low in [1.0, 1f64.next_up(), -7.3, 0.0, -5e-324, f64::MAX, f64::NEG_INFINITY] {
        let tie = Dyadic::halfway(low, low.next_up());
        let even = if low.to_bits() % 2 == 0 { low } else { low.next_up() };
        for (side, expected) in [(-1, low), (0, even), (1, low.next_up())] {
            let value = tie.plus(&tie.abs().shifted(-2000).times(&side.into()));
            let top = Polynomial::new([value.times(&3.into())]) + nothing.scaled(&tie);
            let rounded = Quotient { top: &top, bottom: &bottom }.round(&mut root_of_two());
            assert_eq!(rounded.to_bits(), (expected + 0.0).to_bits(), "{low:e} {side}");
        }
    }
}

#[test]
fn zero_is_told_from_a_tiny_value_with_little_refinement() {
    let bottom = integers(&[1, 0, 1]);
    for value in [0.0, 1e-200, -1e-200] {
        let (top, mut at) = (integers(&[-2, 0, 1]) + bottom.scaled(&exact(value)), root_of_two());
        let quotient = Quotient { top: &top, bottom: &bottom };
        // The other coordinate of a point leaves its parameter narrow.
        quotient.approximate(&mut at, 25);
        assert_eq!(quotient.round(&mut at), value);
        assert!(value != 0.0 || at.high.minus(&at.low) > Dyadic::power_of_two(-200));
    }
}

#[test]
fn an_uncertain_divisor_widens_the_bounds_for_either_sign() {
    for way in [-1.0, 1.0] {
        let (top, bottom) = (floats(&[2.0 * way]), integers(&[0, 1]));
        assert_eq!(
            Quotient { top: &top, bottom: &bottom }.round(&mut root_of_two()),
            way * 2f64.sqrt()
        );
    }
}

#[test]
fn an_approximation_has_about_the_bits_that_were_asked_for() {
    for (exponent, bits) in [(0, 30), (200, 100), (-200, 100)] {
        // The value is √2 times `unit`.
        let unit = scaled(1.0, exponent);
        let (top, bottom) = (floats(&[0.0, 3e9 * unit]), floats(&[1e9, 0.0, 1e9]));
        let value = Quotient { top: &top, bottom: &bottom }.approximate(&mut root_of_two(), bits);
        let error = value.shifted((-exponent).into()).power(2) - 2.into();
        assert!(error.abs() < Dyadic::power_of_two(4 - bits), "{exponent} {bits}");
    }
}

#[test]
fn an_image_of_a_linear_quotient_is_the_same_number() {
    // (3 ∓ 3x) / 3 is 1 ∓ √2 at √2.
    let expected = integers(&[-1, -2, 1]).real_roots().unwrap();
    for (slope, (expected, _)) in [-3, 3].into_iter().zip(&expected) {
        let quotient = Quotient { top: &integers(&[3, slope]), bottom: &integers(&[3]) };
        assert_eq!(&quotient.image(&RealAlgebraic::square_root(&2.into())), expected);
    }
}

#[test]
fn a_quotient_is_constant_only_if_both_parts_are() {
    let (one, x) = (integers(&[1]), integers(&[0, 1]));
    let are_constant = [(&one, &one), (&x, &one), (&one, &x)]
        .map(|(top, bottom)| Quotient { top, bottom }.is_constant());
    assert_eq!(are_constant, [true, false, false]);
}

#[test]
fn an_image_is_the_same_number() {
    // (1 + 3x + x²) / (1 + x²) is 1 ± √2 at ±√2.
    let (top, bottom) = (integers(&[1, 3, 1]), integers(&[1, 0, 1]));
    let expected = integers(&[-1, -2, 1]).real_roots().unwrap();
    for other_factor in [&[1][..], &[-9, 2], &[5, 1, 3]] {
        let roots = (integers(&[-2, 0, 1]) * integers(other_factor)).real_roots().unwrap();
        for ((at, _), (expected, _)) in roots.iter().zip(&expected) {
            let image = Quotient { top: &top, bottom: &bottom }.image(at);
            assert_eq!(&image, expected);
            assert_eq!(image.polynomial().degree(), at.polynomial().degree());
        }
    }
}
