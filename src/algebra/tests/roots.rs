//! Polynomials built from factors whose roots are known.

use super::{floats, integers, largest_root, ratio};
use crate::algebra::isolation::{geometric_middle, root_magnitudes};
use crate::algebra::{Polynomial, Quotient, RealAlgebraic};
use crate::number::{Dyadic, Rational, Ring, Sign};
use crate::support::floats::{any_float, exact, exponent, nudged, scaled, seeded};
use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;

/// Roots p/q, some of them an ulp apart, each with a multiplicity; and factors with no real root.
fn known_roots() -> impl Strategy<Value = (Polynomial, Vec<(BigRational, u32)>)> {
    let root = (-4..=4_i32, -1..=1, 1..=3_i32, 1..=3_u32);
    (vec(root, 0..4), vec(1..9_i32, 0..2), -200..200).prop_map(|(roots, complex, scale)| {
        let mut product = Polynomial::from_integers([-3]);
        let mut known = std::collections::BTreeMap::new();
        for (top, ulps, bottom, times) in roots {
            let top = if top == 0 { 0.0 } else { scaled(nudged(f64::from(top), ulps), scale) };
            *known.entry(exact(top) / exact(bottom.into())).or_default() += times;
            product =
                (0..times).fold(product, |product, _| product * floats(&[-top, bottom.into()]));
        }
        let product =
            complex.into_iter().fold(product, |product, c| product * floats(&[c.into(), 1.0, 1.0]));
        (product, known.into_iter().collect())
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn roots_come_in_order_with_their_multiplicities((polynomial, known) in known_roots()) {
        let roots = polynomial.real_roots().unwrap();
        let found: Vec<_> = roots.iter().map(|(root, times)| (root.to_rational().unwrap().into(), *times)).collect();
        prop_assert_eq!(&found, &known);
        for ((root, _), (value, _)) in roots.iter().zip(&known) {
            let value = Rational::from(value.clone());
            prop_assert_eq!(root.to_f64(), value.to_f64());
            prop_assert_eq!(root, &RealAlgebraic::from(&value));
            prop_assert_eq!(polynomial.sign_at(&value), Sign::Zero);
        }
    }

    #[test]
    fn a_sturm_sequence_counts_distinct_roots((polynomial, known) in known_roots()) {
        let sequence = polynomial.sturm_sequence().unwrap();
        prop_assert_eq!(sequence.count_roots(), known.len());
        let ends: Vec<Rational> = known.into_iter().map(|(root, _)| root.into()).collect();
        for (i, low) in ends.iter().enumerate() {
            for (j, high) in ends.iter().enumerate() {
                prop_assert_eq!(sequence.count_roots_between(low, high), j.saturating_sub(i));
            }
        }
    }

    #[test]
    fn square_free_factors_multiply_back((polynomial, _) in known_roots()) {
        let mut product = Polynomial::from_integers([1]);
        for (factor, power) in polynomial.square_free_factors() {
            prop_assert_eq!(factor.gcd(&factor.derivative()).degree(), Some(0));
            prop_assert_eq!(factor.gcd(&product).degree(), Some(0));
            product = (0..power).fold(product, |product, _| product.times(&factor));
        }
        prop_assert_eq!(product, polynomial.gcd(&Polynomial::default()));
    }

    /// Sparse polynomials skip degrees in their remainders, which takes the rarer subresultant steps.
    #[test]
    fn a_common_factor_is_found(terms in proptest::array::uniform3(vec(prop_oneof![Just(0_i64), -9..9_i64], 1..7))) {
        let [a, b, common] = terms.map(Polynomial::from_integers);
        let gcd = a.times(&common).gcd(&b.times(&common));
        prop_assert_eq!(gcd, a.gcd(&b).times(&common).gcd(&Polynomial::default()));
    }

    #[test]
    fn square_roots_round_as_the_hardware_does(square in any_float()) {
        let root = largest_root(&floats(&[-square.abs(), 0.0, 1.0]));
        prop_assert_eq!(root.to_f64(), square.abs().sqrt());
    }

    #[test]
    fn irrational_numbers_compare_exactly(base in 1.0..4.0, ulps in -2..=2_i32, scale in exponent()) {
        let [a, b] = [base, nudged(base, ulps)].map(|value| scaled(value, scale.clamp(-1000, 1000)));
        // The same kind of number from polynomials of different degrees.
        let quartic = floats(&[-b, 0.0, 1.0]) * floats(&[1.0, 1.0, 1.0]);
        let root = largest_root(&floats(&[-a, 0.0, 1.0]));
        prop_assert_eq!(root.cmp(&largest_root(&quartic)), 0.cmp(&ulps));
        prop_assert_eq!(root.sign_of(&quartic), 0.cmp(&ulps).into());
    }

    #[test]
    fn a_quotient_is_a_root_of_its_own_polynomial(top in vec(-9..9_i64, 2), square in 2..50_i64) {
        let (top, bottom) = (Polynomial::from_integers([top[0], 2 * top[1] + 1]), Polynomial::from_integers([1, 0, 1]));
        let mut at = largest_root(&(Polynomial::from_integers([-square, 0, 1]) * Polynomial::from_integers([1, 1])));
        let quotient = Quotient { top: &top, bottom: &bottom };
        prop_assert_eq!(quotient.image(&at).to_f64(), quotient.round(&mut at));
    }
}

#[test]
fn a_root_that_is_a_tie_goes_to_the_even_float() {
    for (low, even) in
        [(1.0, 1.0), (nudged(1.0, 1), nudged(1.0, 2)), (0.0, 0.0), (f64::MAX, f64::INFINITY)]
    {
        // The factor x + 3 keeps the isolation from landing on the root at once.
        let tie = Dyadic::halfway(low, low.next_up()).times(&3.into());
        let polynomial = Polynomial::new([-tie, 3.into()]) * floats(&[3.0, 1.0]);
        assert_eq!(largest_root(&polynomial).to_f64(), even);
    }
}

#[test]
fn the_zero_polynomial_has_no_list_of_roots() {
    let zero = Polynomial::from_integers([0, 0]);
    assert!(
        zero.degree().is_none() && zero.real_roots().is_none() && zero.sturm_sequence().is_none()
    );
    assert_eq!(Polynomial::from_integers([5]).real_roots(), Some(Vec::new()));
    assert_eq!(Polynomial::from_floats([1.0, f64::NAN]), None);
}

/// Each root must be alone in its interval, whose ends are not roots unless they are equal.
fn assert_isolated(polynomial: &Polynomial, count: usize) {
    let roots = polynomial.real_roots().unwrap();
    assert_eq!(roots.len(), count, "{polynomial:?}");
    for (root, _) in &roots {
        let [low, high] = [&root.low, &root.high].map(|end| polynomial.at(end).sign());
        let is_point = root.low == root.high && low == Sign::Zero;
        assert!(
            is_point || (root.low < root.high && low * high == Sign::Negative),
            "{polynomial:?}"
        );
    }
    assert!(roots.windows(2).all(|pair| pair[0].0.high <= pair[1].0.low), "{polynomial:?}");
}

/// These come near Cauchy's bound, which isolation starts from.
#[test]
fn every_small_quadratic_is_isolated() {
    for (a, b) in [1, 2, -3, 4, 7].into_iter().flat_map(|a| (-7..=7).map(move |b| (a, b))) {
        for c in -7..=7 {
            // Moving a pair far from zero makes it a close one.
            for shift in [0, 37].into_iter().filter(|_| b * b != 4 * a * c) {
                let moved = [c + (b + a * shift) * shift, b + 2 * a * shift, a];
                assert_isolated(&integers(&moved), if b * b > 4 * a * c { 2 } else { 0 });
            }
        }
    }
}

#[test]
fn extreme_and_close_roots_get_narrow_intervals() {
    let product = |roots: &[f64]| {
        roots.iter().fold(integers(&[1]), |product, root| product * floats(&[-root, 3.0]))
    };
    let wide = product(&[-1e300, -1e-300, 0.0, 1e-200, 1e100]);
    assert_isolated(&wide, 5);
    for (root, _) in wide.real_roots().unwrap() {
        let [low, high] = [root.low.abs(), root.high.abs()];
        assert!(low <= high.shifted(3) && high <= low.shifted(3), "{root:?}");
    }
    for exponent in [-300, 0, 300] {
        let pair = product(&[1.0, 1f64.next_up()].map(|root| scaled(root, exponent)));
        assert_isolated(&pair, 2);
    }
}

#[test]
fn the_bounds_on_roots_are_close_at_any_scale() {
    for scale in [-300, 0, 300].map(Dyadic::power_of_two) {
        // The larger root of the first is 2.46. The roots of the second are the reciprocals.
        let bounds = [[-7, -7, 4], [4, -7, -7], [0, -200, 1], [0, -1, 200]]
            .map(|terms| root_magnitudes(&integers(&terms).scaled(&scale)));
        assert_eq!(bounds, [[-2, 2], [-2, 2], [-2, 9], [-9, 2]]);
        assert_isolated(&integers(&[-7, -7, 4]).scaled(&scale), 2);
    }
}

#[test]
fn a_wide_interval_is_split_by_its_exponents() {
    let middle = |low: f64, high: f64| {
        geometric_middle(&Dyadic::from_f64(low), &Dyadic::from_f64(high), -201)
            .map(|middle| middle.rounded())
    };
    assert_eq!(middle(1.0, scaled(1.0, 100)), Some(scaled(1.0, 51)));
    assert_eq!(middle(-1.0, 0.0), Some(scaled(-1.0, -100)));
    assert_eq!([middle(1.0, 7.0), middle(1.0, 8.0)], [None, Some(4.0)]);
}

#[test]
fn a_square_root_is_the_larger_root_of_its_quadratic() {
    for square in [2.0, 0.3, 9.0, 17.0, 5e-324, 1e-323, f64::MAX] {
        let root = RealAlgebraic::square_root(&Dyadic::from_f64(square));
        assert_eq!(root, largest_root(&floats(&[-square, 0.0, 1.0])));
        assert_eq!(root.to_f64(), square.sqrt());
    }
}

#[test]
fn a_square_root_is_refined_at_full_stride_from_the_start() {
    let mut root = RealAlgebraic::square_root(&2.into());
    root.refine();
    assert!((-190..-170).contains(&root.high.minus(&root.low).magnitude()));
}

#[test]
fn refinement_converges_quadratically() {
    for terms in [&[-2, 0, 1][..], &[-1000, 0, 0, 0, 0, 0, 0, 3], &[1, -300, 0, 0, 7]] {
        let polynomial = integers(terms);
        for (mut root, _) in polynomial.real_roots().unwrap() {
            let mut steps = 0;
            while root.high.minus(&root.low) > Dyadic::power_of_two(-3000) {
                root.refine();
                steps += 1;
                assert!(steps < 25, "{polynomial:?}");
            }
            assert_eq!(
                polynomial.at(&root.low).sign() * polynomial.at(&root.high).sign(),
                Sign::Negative
            );
        }
    }
}

#[test]
fn a_root_is_rational_only_if_it_is() {
    // (3x + 7)(x² - 2)(5x - 7)(2x - 3)
    let polynomial =
        integers(&[7, 3]) * integers(&[-2, 0, 1]) * integers(&[-7, 5]) * integers(&[-3, 2]);
    let roots = polynomial.real_roots().unwrap();
    let found: Vec<_> = roots.iter().map(|(root, _)| root.to_rational()).collect();
    assert_eq!(found, [Some(ratio(-7, 3)), None, Some(ratio(7, 5)), None, Some(ratio(3, 2))]);
    // Here the whole number above √3 is another root.
    let roots = (integers(&[-3, 0, 1]) * integers(&[-2, 1])).real_roots().unwrap();
    assert_eq!(roots[1].0.to_rational(), None);
    assert_eq!(format!("{:?}", roots[2].0), "RealAlgebraic(2.0)");
}

#[test]
fn a_quotient_is_evident_for_a_line_or_a_point() {
    let evident = |root: RealAlgebraic| {
        root.evident_quotient().map(|[top, bottom]| Rational::quotient(&top, &bottom))
    };
    assert_eq!(evident(largest_root(&integers(&[-5, 3]))), Some(ratio(5, 3)));
    assert_eq!(evident(largest_root(&integers(&[0, 5, 3]))), Some(ratio(0, 1)));
    assert_eq!(evident(RealAlgebraic::zero()), Some(ratio(0, 1)));
    assert_eq!(evident(largest_root(&integers(&[-5, 0, 3]))), None);
}

#[test]
fn roots_of_different_polynomials_are_in_the_order_of_their_values() {
    let polynomials = [
        &[-2, 0, 1][..],
        &[-4, 0, 0, 0, 1],
        &[0, -2, 0, 1],
        &[-7, 5],
        &[-3, 0, 0, 1],
        &[2, -3, 1],
        &[-1, 1],
        &[0, 1],
    ];
    let roots: Vec<_> =
        polynomials.iter().flat_map(|terms| integers(terms).real_roots().unwrap()).collect();
    let rounded: Vec<_> = roots.iter().map(|(root, _)| root.to_f64()).collect();
    for ((a, _), x) in roots.iter().zip(&rounded) {
        assert_eq!(a.sign_of(a.polynomial()), Sign::Zero);
        for ((b, _), y) in roots.iter().zip(&rounded) {
            assert_eq!(a.cmp(b), x.total_cmp(y));
        }
    }
}
