//! The predicates against determinants of rationals, and which stage decides them.

use super::stages::{Predicate, Stage};
use super::*;
use crate::number::shares::{self, float_below, hard_float, share, worst_share};
use crate::number::{DoubleDouble, Dyadic, Filtered, Ring, Rung};
use crate::support::floats::{any_float, exact, frame, nudge, nudged, scaled, seeded};
use fastrand::Rng;
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;

/// The sign of the determinant with a row (p, 1) for each point, or (p, |p|², 1) if `lifted`.
/// Gaussian elimination shares nothing with the formulas under test.
fn determinant_sign<const D: usize>(points: &[[f64; D]], lifted: bool) -> Option<Sign> {
    let row = |point: &[f64; D]| {
        let lift = lifted.then(|| point.iter().map(|&c| exact(c) * exact(c)).sum());
        point.iter().map(|&c| exact(c)).chain(lift).chain([BigRational::one()]).collect()
    };
    let mut rows: Vec<Vec<BigRational>> = points.iter().map(row).collect();
    let mut sign = Sign::Positive;
    for column in 0..points.len() {
        let Some(index) = rows.iter().position(|row| !row[column].is_zero()) else {
            return Some(Sign::Zero);
        };
        let pivot = rows.remove(index);
        let flip = if index % 2 == 0 { Sign::Positive } else { Sign::Negative };
        sign = sign * flip * pivot[column].cmp(&BigRational::zero()).into();
        for row in &mut rows {
            let factor = &row[column] / &pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= &factor * above);
        }
    }
    Some(sign)
}

/// Points of a tiny lattice are very often collinear, coplanar or on one circle or sphere.
fn points<const N: usize, const D: usize>() -> impl Strategy<Value = [[f64; D]; N]> {
    use proptest::array::uniform;
    // Unboxed, fifteen of these can overflow the stack of an unoptimised build.
    let on_lattice = frame().prop_flat_map(|frame| {
        let coordinate = (-1..=1, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps));
        uniform(uniform(coordinate.boxed()))
    });
    prop_oneof![9 => on_lattice, 1 => uniform(uniform(any_float().boxed()))]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn orient2d_is_exact(p in points::<3, 2>()) {
        let expected = determinant_sign(&p, false);
        prop_assert_eq!(orient2d(p[0], p[1], p[2]), expected);
        prop_assert_eq!(orient2d_close_call(p.map(Point::from)), expected);
        prop_assert_eq!(to_left(p[0], p[1], p[2]), expected == Some(Sign::Positive));
    }

    #[test]
    fn incircle_is_exact(p in points::<4, 2>()) {
        prop_assert_eq!(incircle(p[0], p[1], p[2], p[3]), determinant_sign(&p, true));
    }

    #[test]
    fn orient3d_is_exact(p in points::<4, 3>()) {
        prop_assert_eq!(orient3d(p[0], p[1], p[2], p[3]), determinant_sign(&p, false));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn insphere_is_exact(p in points::<5, 3>()) {
        prop_assert_eq!(insphere(p[0], p[1], p[2], p[3], p[4]), determinant_sign(&p, true));
    }

    /// The corners of the range of machine integers make the largest determinants.
    #[test]
    fn machine_integers_do_not_wrap(signs in proptest::array::uniform5(proptest::array::uniform3(-1..=1))) {
        let p = signs.map(|point| point.map(|sign| f64::from(sign) * 2f64.next_down()));
        let q = p.map(|[x, y, _]| [x, y]);
        let ([a, b, c, d, e], [f, g, h, i, _]) = (p.map(Point3::from), q.map(Point::from));
        prop_assert_eq!([f, g, h].fixed(), determinant_sign(&q[..3], false));
        prop_assert_eq!([f, g, h, i].fixed(), determinant_sign(&q[..4], true));
        prop_assert_eq!([a, b, c, d].fixed(), determinant_sign(&p[..4], false));
        prop_assert_eq!([a, b, c, d, e].fixed(), determinant_sign(&p, true));
    }

    #[test]
    fn a_batch_answers_as_single_calls(mut all in proptest::collection::vec(points::<5, 3>(), 1..9), copies in 1..40_usize) {
        all = all.repeat(copies);
        all[0][1][0] = f64::NAN;
        let spatial: Vec<_> = all.iter().map(|&[a, b, c, d, _]| [a, b, c, d]).collect();
        let planar: Vec<_> = spatial.iter().map(|query| query.map(|[x, y, _]| [x, y])).collect();
        let triples: Vec<_> = planar.iter().map(|&[a, b, c, _]| [a, b, c]).collect();
        prop_assert!(triples.iter().map(|&[a, b, c]| orient2d(a, b, c)).eq(batch::orient2d(&triples)));
        prop_assert!(planar.iter().map(|&[a, b, c, d]| incircle(a, b, c, d)).eq(batch::incircle(&planar)));
        prop_assert!(spatial.iter().map(|&[a, b, c, d]| orient3d(a, b, c, d)).eq(batch::orient3d(&spatial)));
        prop_assert!(all.iter().map(|&[a, b, c, d, e]| insphere(a, b, c, d, e)).eq(batch::insphere(&all)));
    }

    #[test]
    fn the_filter_decides_ordinary_input(p in proptest::array::uniform4([0.0..1.0, 0.0..1.0])) {
        let [a, b, c, d] = p.map(|[x, y]| Point::new(5e5 + x, 6e6 + y));
        prop_assert_eq!([a, b, c].decide().unwrap().1, Stage::Filter);
        prop_assert_eq!([a, b, c, d].decide().unwrap().1, Stage::Filter);
    }
}

#[test]
fn each_stage_takes_the_cases_meant_for_it() {
    let decide = |points: [[f64; 2]; 3]| points.map(Point::from).decide().unwrap();
    assert_eq!(decide([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), (Sign::Positive, Stage::Filter));
    assert_eq!(decide([[0.0, 0.0], [1.0, 2.0], [3.0, 6.0]]), (Sign::Zero, Stage::Fixed));
    assert_eq!(decide([[1.0; 2], [1e-30; 2], [0.0; 2]]), (Sign::Zero, Stage::DoubleDouble));
    let a_hair_above = [0.5, 0.5_f64.next_up()];
    assert_eq!(decide([a_hair_above, [12.0; 2], [24.0; 2]]), (Sign::Positive, Stage::Fixed));
    assert_eq!(decide([[0.1; 2], [1e9 + 0.3; 2], [1e-9; 2]]), (Sign::Zero, Stage::Adaptive));
    assert_eq!(decide([[0.0; 2], [1e-170, 0.0], [0.0, 1e-200]]), (Sign::Positive, Stage::Exact));
    assert_eq!(decide([[0.0; 2], [1e160; 2], [3e160; 2]]), (Sign::Zero, Stage::Fixed));
    assert_eq!(decide([[0.0; 2], [1e160; 2], [3e200; 2]]), (Sign::Zero, Stage::Exact));
}

#[test]
fn there_is_no_answer_for_a_number_that_is_not_finite() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for index in 0..15 {
            for others in [0.0, 1.0] {
                let mut p: [[f64; 3]; 5] =
                    std::array::from_fn(|i| [i, i * i, i * i * i].map(|n| others * n as f64));
                p.as_flattened_mut()[index] = bad;
                let (point, in_plane) = (index / 3, index % 3 < 2);
                let q = p.map(|[x, y, _]| [x, y]);
                assert_eq!(orient2d(q[0], q[1], q[2]).is_none(), point < 3 && in_plane);
                assert_eq!(incircle(q[0], q[1], q[2], q[3]).is_none(), point < 4 && in_plane);
                assert_eq!(orient3d(p[0], p[1], p[2], p[3]).is_none(), point < 4);
                assert_eq!(insphere(p[0], p[1], p[2], p[3], p[4]), None);
            }
        }
    }
}

/// Almost degenerate points whose coordinates differ so much in size that no difference is exact:
/// on one line or plane through the origin, or corners of a box, nudged by ulps.
fn spread_points<const N: usize, const D: usize>(
    rng: &mut Rng,
    exponents: [i32; 2],
) -> [[f64; D]; N] {
    let random = |rng: &mut Rng| {
        let exponent =
            [exponents[0], exponents[1], rng.i32(exponents[0]..=exponents[1])][rng.usize(..3)];
        // The nudges must not take it out of its binade.
        nudged(hard_float(rng, exponent).abs(), 1).copysign(rng.f64() - 0.5)
    };
    let sides: [[f64; 2]; D] = std::array::from_fn(|_| [random(rng), random(rng)]);
    let (is_box, first) = (N == D + 2 && rng.bool(), rng.usize(..8));
    std::array::from_fn(|i| {
        let mut point: [f64; D] = std::array::from_fn(|_| random(rng));
        point[1] = point[0];
        if is_box {
            point = std::array::from_fn(|axis| sides[axis][(first + i) >> axis & 1]);
        }
        point.map(|part| nudged(part, if rng.u8(..8) == 0 { rng.i32(-1..=1) } else { 0 }))
    })
}

/// A later stage is reached too seldom to be tested through the earlier ones.
#[test]
fn every_stage_is_right_by_itself_up_to_the_ends_of_the_range_of_expansions() {
    fn check(points: impl Predicate + std::fmt::Debug) {
        let expected = points.determinant::<Dyadic>().sign();
        assert_eq!(Sign::of(points.adaptive()), expected, "{points:?}");
        assert_eq!(points.decide_at_any_size().map(|(sign, _)| sign), Some(expected), "{points:?}");
        let claims = [points.fixed(), points.determinant::<DoubleDouble>().certain_sign()];
        assert!(claims.into_iter().flatten().all(|sign| sign == expected), "{points:?}");
    }
    let mut rng = Rng::with_seed(6);
    for exponents in [[-142, -135], [-142, -80], [-20, 20], [130, 189], [189, 189], [-142, 189]] {
        for _ in 0..seeded(40).cases {
            check(spread_points::<3, 2>(&mut rng, exponents).map(Point::from));
            check(spread_points::<4, 2>(&mut rng, exponents).map(Point::from));
            check(spread_points::<4, 3>(&mut rng, exponents).map(Point3::from));
            check(spread_points::<5, 3>(&mut rng, exponents).map(Point3::from));
        }
    }
}

#[test]
fn expansions_run_only_within_their_range() {
    let stage = |far: f64| {
        [[0.0; 2], [0.1; 2], [1e9 + 0.3; 2], [far; 2]].map(Point::from).decide().unwrap()
    };
    let (least, most) = (scaled(1.0, -142), scaled(1.0, 190));
    for (far, expected) in [
        (least.next_down(), Stage::Exact),
        (-least, Stage::Adaptive),
        (most.next_down(), Stage::Adaptive),
        (most, Stage::Exact),
    ] {
        assert_eq!(stage(far), (Sign::Zero, expected), "{far:e}");
    }
}

#[test]
fn the_filter_of_a_turn_takes_over_half_of_its_bound() {
    let worst = worst_share("orient2d", 3000, |rng| {
        let [a, b] =
            [[0, -9], [-9, 0]].map(|exponents| exponents.map(|exponent| hard_float(rng, exponent)));
        let points = [a, b, [float_below(rng, -20), float_below(rng, -20)]].map(Point::from);
        let estimate = points.determinant::<Filtered>();
        share(
            &(points.determinant::<Dyadic>() - shares::exact(estimate.value())),
            &shares::exact(estimate.error()),
        )
    });
    assert!(worst > 0.6);
}

#[test]
fn a_batch_climbs_only_for_the_queries_that_need_it() {
    let [left, right, straight, tiny] = [[1.0, 1.0], [1.0, -1.0], [1.0, 0.0], [1e-170, 1e-200]]
        .map(|[x, y]| [[x, 0.0], [0.0, y], [0.0; 2]]);
    Rung::take_counts();
    assert_eq!(batch::orient2d(&[left, right]), [Some(Sign::Positive), Some(Sign::Negative)]);
    assert_eq!(Rung::take_counts(), [2, 0, 0]);
    let answers = batch::orient2d(&[left, straight, straight, tiny]);
    assert_eq!(answers, [Sign::Positive, Sign::Zero, Sign::Zero, Sign::Positive].map(Some));
    assert_eq!(Rung::take_counts()[1..], [2, 1]);
}
