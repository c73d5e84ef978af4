//! Polynomials built from factors whose roots are known.

use super::{Polynomial, Quotient, RealAlgebraic};
use crate::number::{Dyadic, Rational, Ring, Sign};
use crate::support::floats::{any_float, exact, exponent, nudged, scaled, seeded};
use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;

fn floats(terms: &[f64]) -> Polynomial {
    Polynomial::from_floats(terms.iter().copied()).unwrap()
}

fn largest_root(polynomial: &Polynomial) -> RealAlgebraic {
    polynomial.real_roots().unwrap().pop().unwrap().0
}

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

#[test]
fn fractions_are_cleared() {
    let terms =
        [(1, 3), (-1, 2)].map(|(top, bottom)| BigRational::new(top.into(), bottom.into()).into());
    assert_eq!(Polynomial::from_rationals(&terms), Polynomial::from_integers([2, -3]));
}
