//! Ulps and determinants.

use crate::support::floats::{any_float, exact, nudged, seeded};
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::array::{uniform3, uniform5};
use proptest::prelude::*;
use toleft::audit::{incircle_value, insphere_value, orient2d_value, orient3d_value, ulps};
use toleft::{Sign, incircle, insphere, orient2d, orient3d};

/// By elimination, of the rows (coordinates, squared length if there is room, 1).
fn determinant(points: &[&[f64]]) -> BigRational {
    let row = |point: &&[f64]| {
        let mut row: Vec<_> = point.iter().copied().map(exact).collect();
        row.push(row.iter().map(|part| part * part).sum());
        row.truncate(points.len() - 1);
        row.push(BigRational::one());
        row
    };
    let mut rows: Vec<_> = points.iter().map(row).collect();
    let mut product = BigRational::one();
    for i in 0..rows.len() {
        let Some(pivot) = (i..rows.len()).find(|&j| !rows[j][i].is_zero()) else {
            return BigRational::zero();
        };
        rows.swap(i, pivot);
        let top = rows[i].clone();
        product *= if pivot == i { top[i].clone() } else { -&top[i] };
        for row in &mut rows[i + 1..] {
            let factor = &row[i] / &top[i];
            row.iter_mut().zip(&top).for_each(|(ours, above)| *ours -= &factor * above);
        }
    }
    product
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn determinants_have_their_exact_values(
        points in uniform5(uniform3(prop_oneof![6 => (-2..=2).prop_map(f64::from), 1 => any_float()]))
    ) {
        let ([a, b, c, d, e], [p, q, r, s, _]) = (points, points.map(|[x, y, _]| [x, y]));
        let cases: [(_, _, &[&[f64]]); 4] = [
            (orient2d_value(p, q, r), orient2d(p, q, r), &[&p, &q, &r]),
            (incircle_value(p, q, r, s), incircle(p, q, r, s), &[&p, &q, &r, &s]),
            (orient3d_value(a, b, c, d), orient3d(a, b, c, d), &[&a, &b, &c, &d]),
            (insphere_value(a, b, c, d, e), insphere(a, b, c, d, e), &[&a, &b, &c, &d, &e]),
        ];
        for (value, sign, rows) in cases {
            let value = BigRational::from(value.unwrap());
            prop_assert_eq!(Some(Sign::from(value.cmp(&BigRational::zero()))), sign);
            prop_assert_eq!(value, determinant(rows));
        }
    }

    #[test]
    fn ulps_count_steps(value in any_float(), steps in -9..=9_i32) {
        prop_assume!(value.abs() < 1e308);
        prop_assert_eq!(ulps(value, nudged(value, steps), 0.0), f64::from(steps.abs()));
    }
}

#[test]
fn a_negligible_number_is_measured_at_the_scale() {
    assert_eq!(ulps(0.0, 1e-300, 1.0), 1.0);
    assert_eq!(ulps(1e-20, 10.0 * f64::EPSILON, 1.0), 10.0);
    assert_eq!(ulps(1e-10, nudged(1e-10, 7), 1.0), 7.0);
    assert_eq!(ulps(0.0, 1.0, f64::MAX), 1.0);
}

#[test]
fn what_is_not_finite_has_no_value_and_no_finite_error() {
    assert_eq!(orient2d_value([0.0, 0.0], [1.0, f64::NAN], [0.0, 1.0]), None);
    assert_eq!([ulps(1.0, f64::NAN, 1.0), ulps(f64::MAX, f64::INFINITY, 1.0)], [f64::INFINITY; 2]);
    assert_eq!([ulps(f64::INFINITY, f64::INFINITY, 1.0), ulps(0.0, -0.0, 1.0)], [0.0; 2]);
}
