//! Random formulas on each rung, against `num-rational`, and with the `gmp` feature against `rug` too.

use super::sign;
use crate::number::*;
use crate::support::floats::{any_float, exact, nudge, nudged, scaled, seeded};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Formula {
    Float(f64),
    Difference(f64, f64),
    Sum(Box<[Formula; 2]>),
    Less(Box<[Formula; 2]>),
    Product(Box<[Formula; 2]>),
}

impl Formula {
    fn on<N: Ring>(&self) -> N {
        match self {
            Self::Float(value) => N::from_f64(*value),
            Self::Difference(a, b) => N::difference(*a, *b),
            Self::Sum(terms) => terms[0].on::<N>() + terms[1].on(),
            Self::Less(terms) => terms[0].on::<N>() - terms[1].on(),
            Self::Product(terms) => terms[0].on::<N>() * terms[1].on(),
        }
    }

    fn value(&self) -> BigRational {
        match self {
            Self::Float(value) => exact(*value),
            Self::Difference(a, b) => exact(*a) - exact(*b),
            Self::Sum(terms) => terms[0].value() + terms[1].value(),
            Self::Less(terms) => terms[0].value() - terms[1].value(),
            Self::Product(terms) => terms[0].value() * terms[1].value(),
        }
    }
}

/// Random formulas rarely cancel, so some have their own rounded value taken away.
fn formula() -> impl Strategy<Value = Formula> {
    let leaf = prop_oneof![
        any_float().prop_map(Formula::Float),
        (any_float(), any_float()).prop_map(|(a, b)| Formula::Difference(a, b)),
    ];
    leaf.prop_recursive(4, 12, 2, |inner| {
        let pair = [inner.clone(), inner.clone()].prop_map(Box::new);
        let cancelled = (inner, nudge()).prop_map(|(formula, ulps)| {
            let near = nudged(formula.value().to_f64().unwrap(), ulps);
            Formula::Less(Box::new([formula, Formula::Float(near)]))
        });
        prop_oneof![
            1 => pair.clone().prop_map(Formula::Sum),
            1 => pair.clone().prop_map(Formula::Less),
            3 => pair.prop_map(Formula::Product),
            2 => cancelled,
        ]
    })
}

/// Whether `value` is within `error` of the sum of `parts`, or no such claim is made.
fn is_enclosed(value: &BigRational, parts: &[f64], error: f64) -> bool {
    !(error.is_finite() && parts.iter().all(|part| part.is_finite()))
        || (value - parts.iter().map(|&part| exact(part)).sum::<BigRational>()).abs()
            <= exact(error)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_rung_holds_the_exact_value(formula in formula()) {
        let value = formula.value();
        let (estimate, double) = (formula.on::<Filtered>(), formula.on::<DoubleDouble>());
        prop_assert!(is_enclosed(&value, &[estimate.value()], estimate.error().next_up()));
        prop_assert!(is_enclosed(&value, &double.parts().0, double.parts().1));
        let (enclosure, lifted) = (formula.on::<Interval>(), DoubleDouble::from_dyadic(&formula.on()));
        prop_assert!(is_enclosed(&value, &[enclosure.value], enclosure.error()));
        prop_assert!(is_enclosed(&value, &lifted.parts().0, lifted.parts().1));
        for claim in [estimate.certain_sign(), enclosure.certain_sign(), double.certain_sign()].into_iter().flatten() {
            prop_assert_eq!(claim, sign(&value));
        }
        prop_assert_eq!(sign_of!(|N| formula.on::<N>()), sign(&value));
        let one = Dyadic::from_f64(1.0);
        prop_assert_eq!(BigRational::from(Rational::quotient(&formula.on(), &one)), value);
    }

    #[test]
    fn quotients_are_enclosed_and_correctly_rounded(top in formula(), bottom in formula()) {
        if bottom.value().is_zero() {
            prop_assert_eq!(top.on::<DoubleDouble>().over(bottom.on()).rounded(), None);
            return Ok(());
        }
        let value = top.value() / bottom.value();
        let nearest = (value.to_f64().unwrap() + 0.0).to_bits();
        prop_assert_eq!(top.on::<Dyadic>().rounded_over(&bottom.on()).to_bits(), nearest);
        let double = top.on::<DoubleDouble>().over(bottom.on());
        prop_assert!(is_enclosed(&value, &double.parts().0, double.parts().1));
        prop_assert!(double.rounded().is_none_or(|claim| claim.to_bits() == nearest));
        let enclosure = top.on::<Interval>().over(bottom.on());
        prop_assert!(is_enclosed(&value, &[enclosure.value], enclosure.error()));
        let [below, above] = top.on::<Filtered>().enclose_quotient(bottom.on());
        prop_assert!(below == f64::NEG_INFINITY || exact(below) <= value);
        prop_assert!(above == f64::INFINITY || value <= exact(above));
    }

    #[test]
    fn square_roots_are_enclosed(square in formula()) {
        let ([high, low], error) = square.on::<DoubleDouble>().sqrt().parts();
        if square.value().is_positive() && (high + low + error).is_finite() {
            let [below, above] = [-error, error].map(|error| exact(high) + exact(low) + exact(error));
            prop_assert!(below.abs() * below <= square.value() && square.value() <= above.abs() * above);
        }
    }

    #[test]
    fn rounding_agrees_with_the_hardware_division(a in any_float(), b in any_float()) {
        let b = if b == 0.0 { 3.0 } else { b };
        let rounded = Dyadic::from_f64(a).rounded_over(&Dyadic::from_f64(b));
        prop_assert_eq!(rounded.to_bits(), (a / b + 0.0).to_bits());
    }

    #[test]
    fn a_tie_goes_to_the_even_float(low in any_float(), side in -1..=1) {
        let (low, high) = (nudged(low, -1), nudged(nudged(low, -1), 1));
        let hair = Dyadic { mantissa: i64::from(side).into(), exponent: -3000 };
        let sum = Dyadic::from_f64(low) + Dyadic::from_f64(high) + hair;
        let even = if low.to_bits() % 2 == 0 { low } else { high };
        let expected = [low, even, high][(side + 1) as usize];
        prop_assert_eq!(sum.rounded_over(&Dyadic::from_f64(2.0)), expected);
    }

    #[cfg(feature = "gmp")]
    #[test]
    fn no_float_is_nearer_by_the_rationals_of_gmp(top in formula(), bottom in formula()) {
        if !bottom.value().is_zero() {
            let value: rug::Rational = (top.value() / bottom.value()).to_string().parse().unwrap();
            let rounded = nudged(top.on::<Dyadic>().rounded_over(&bottom.on()), 0);
            let gap = |ulps| (rug::Rational::from_f64(nudged(rounded, ulps)).unwrap() - &value).abs();
            prop_assert!(gap(0) <= gap(-1) && gap(0) <= gap(1));
        }
    }
}

#[test]
fn rounding_overflows_from_half_an_ulp_past_the_largest_float() {
    let one = Dyadic::from_f64(1.0);
    let limit = Dyadic::from_f64(f64::MAX) + Dyadic::from_f64(scaled(1.0, 970));
    assert_eq!(limit.rounded_over(&one), f64::INFINITY);
    assert_eq!(limit.minus(&one).rounded_over(&-one), f64::MIN);
}

#[test]
fn rung_two_proves_zeros_and_settles_ties() {
    let [a, b] = [0.1, 0.7].map(DoubleDouble::from_f64);
    assert_eq!((a * b - b * a).certain_sign(), Some(Sign::Zero));
    let tie = DoubleDouble::difference(2.0, -f64::EPSILON) * DoubleDouble::from_f64(3.0);
    assert_eq!(tie.over(DoubleDouble::from_f64(6.0)).rounded(), Some(1.0));
}

#[test]
fn no_float_rung_takes_an_underflow_for_zero() {
    let product = Formula::Product(Box::new([Formula::Float(1e-200), Formula::Float(1e-200)]));
    assert_eq!(product.on::<Filtered>().certain_sign(), None);
    assert_eq!(product.on::<DoubleDouble>().certain_sign(), None);
}
