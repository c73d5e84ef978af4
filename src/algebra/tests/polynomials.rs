//! Arithmetic, values and remainders, against machine integers and division in rationals.

use super::{floats, integers, ratio};
use crate::algebra::Polynomial;
use crate::algebra::division::remainder_sequence;
use crate::number::shares::{exact, share, worst_share};
use crate::number::{Dyadic, Ring, Sign};
use fastrand::Rng;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

/// Half of the terms are zero, so that degrees drop and are skipped.
fn sparse(rng: &mut Rng, most: usize) -> Vec<i64> {
    (0..rng.usize(..=most)).map(|_| rng.i64(-9..=9) * rng.i64(0..2)).collect()
}

fn value(terms: &[i64], x: i64) -> i64 {
    terms.iter().zip(0..).map(|(term, power)| term * x.pow(power)).sum()
}

#[test]
fn polynomials_combine_as_their_values_do() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let (ours, theirs, x) = (sparse(&mut rng, 5), sparse(&mut rng, 5), rng.i64(-20..20));
        let (p, q, a, b) = (integers(&ours), integers(&theirs), value(&ours, x), value(&theirs, x));
        let results = [p.plus(&q), p.minus(&q), p.times(&q), -p.clone(), p.scaled(&3.into())];
        assert_eq!(
            results.map(|result| result.at(&x.into())),
            [a + b, a - b, a * b, -a, 3 * a].map(Dyadic::from)
        );
        assert_eq!(p.degree(), ours.iter().rposition(|&term| term != 0));
        let cleared: Vec<_> =
            ours.iter().zip(0..).map(|(term, power)| term * 3_i64.pow(4 - power)).collect();
        assert_eq!(p.at_quotient(&x.into(), &3.into(), 4), value(&cleared, x).into());
        assert_eq!(p.sign_at(&ratio(x, 3)), value(&cleared, x).cmp(&0).into());
    }
}

#[test]
fn coefficients_are_kept_as_given() {
    let polynomial = floats(&[0.5, 0.0, -3.0, 0.0]);
    assert_eq!(polynomial.coefficients(), [ratio(1, 2), ratio(0, 1), ratio(-3, 1)]);
    assert_eq!(format!("{polynomial:?}"), "Polynomial[1/2, 0, -3]");
    assert_eq!(polynomial.derivative(), integers(&[0, -6]));
    assert_eq!(Polynomial::from_rationals([ratio(1, 3), ratio(-1, 2)]), integers(&[2, -3]));
}

#[test]
fn only_a_constant_has_a_sign() {
    let signs = [Polynomial::from_f64(-2.0), Polynomial::default(), integers(&[1, 1])]
        .map(|p| p.certain_sign());
    assert_eq!(signs, [Some(Sign::Negative), Some(Sign::Zero), None]);
}

#[test]
fn values_on_an_interval_take_their_whole_bound() {
    let worst = worst_share("polynomial on an interval", 200, |rng| {
        let polynomial = integers(&sparse(rng, 5));
        let (low, width) = (exact(8.0 * rng.f64() - 4.0), exact(rng.f64()));
        let [below, above] = polynomial.enclose(&low, &low.plus(&width));
        let inside =
            [0.0, 0.5, 1.0].map(|part| polynomial.at(&low.plus(&width.times(&exact(part)))));
        let shares = inside
            .map(|value| share(&(value.doubled() - below.plus(&above)), &above.minus(&below)));
        shares.into_iter().fold(0.0, f64::max)
    });
    assert!(worst > 0.99);
}

fn rationals(polynomial: &Polynomial) -> Vec<BigRational> {
    polynomial.coefficients().into_iter().map(BigRational::from).collect()
}

/// By long division.
fn remainder(mut rest: Vec<BigRational>, divisor: &[BigRational]) -> Vec<BigRational> {
    while let Some(top) = rest.last().filter(|top| top.is_zero() || rest.len() >= divisor.len()) {
        let times = top / &divisor[divisor.len() - 1];
        for (term, below) in rest.iter_mut().rev().zip(divisor.iter().rev()) {
            *term -= &times * below;
        }
        rest.pop();
    }
    rest
}

#[test]
fn each_remainder_is_a_positive_multiple_of_the_negated_true_one() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..100 {
        let mut pair = [integers(&sparse(&mut rng, 8)), integers(&sparse(&mut rng, 8))];
        pair.sort_by_key(Polynomial::degree);
        let sequence: Vec<_> =
            remainder_sequence(&pair[1], &pair[0]).iter().map(rationals).collect();
        for i in 1..sequence.len() {
            let expected = remainder(sequence[i - 1].clone(), &sequence[i]);
            let found = sequence.get(i + 1).cloned().unwrap_or_default();
            assert_eq!(found.len(), expected.len(), "{pair:?}");
            if let Some((ours, theirs)) = found.last().zip(expected.last()) {
                let multiple = ours / theirs;
                assert!(
                    multiple.is_negative()
                        && expected.iter().map(|term| term * &multiple).eq(found)
                );
            }
        }
    }
}

/// The usual example of the growth of coefficients.
#[test]
fn remainders_are_no_larger_than_the_subresultants() {
    let sequence = remainder_sequence(
        &integers(&[-5, 2, 8, -3, -3, 0, 1, 0, 1]),
        &integers(&[21, -9, -4, 0, 5, 0, 3]),
    );
    let leads: Vec<_> =
        sequence.iter().map(|polynomial| polynomial.leading().abs().rounded()).collect();
    assert_eq!(leads, [1.0, 3.0, 15.0, 65.0, 9326.0, 260_708.0]);
}

#[test]
fn factors_have_coprime_whole_coefficients_and_lead_with_a_positive_one() {
    let (first, second) = (integers(&[3, 2]), integers(&[-1, 0, 5]));
    let product = floats(&[-0.75]) * first.clone() * second.times(&second).times(&second);
    assert_eq!(product.square_free_factors(), [(first.clone(), 1), (second.clone(), 3)]);
    assert_eq!(product.gcd(&first.scaled(&(-6).into())), first);
    assert_eq!(first.gcd(&second), integers(&[1]));
    assert_eq!(product.sturm_sequence().unwrap().polynomials()[0].degree(), Some(3));
    assert_eq!(Polynomial::default().gcd(&Polynomial::default()), Polynomial::default());
    assert!(integers(&[5]).square_free_factors().is_empty());
    assert!(Polynomial::default().square_free_factors().is_empty());
}
