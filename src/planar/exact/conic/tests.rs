//! Certified floats against exact arithmetic, and its closed forms against Sturm sequences.

use super::{OtherCurve, Parametric, certified, equation, root};
use crate::algebra::Polynomial;
use crate::number::{Ring, Vec3};
use crate::planar::{Angle, Arc, Axis, Ellipse, ExactPoint, SupportLine};
use crate::point::Point;
use crate::support::floats::{frame, nudge, seeded};
use proptest::array::{uniform5, uniform6};
use proptest::prelude::*;

fn conic(kind: u8, [a, b, c, d, e, f]: [f64; 6], ratio: f64) -> Option<Ellipse> {
    match kind {
        0 => Ellipse::from_axis([a, b], [c - a, d - b], 1.0),
        1 => Ellipse::from_axis([a, b], [c - a, d - b], ratio),
        2 => Ellipse::from_radii(
            [a, b],
            [(c - a).abs(), (d - b).abs()],
            Angle::degrees(ratio * 60.0).ok()?,
        ),
        3 => Arc::from_bulge([a, b], [c, d], ratio).map(|arc| arc.ellipse()),
        _ => Arc::through([a, b], [c, d], [e, f]).map(|arc| arc.ellipse()),
    }
    .ok()
}

fn curve_pairs() -> impl Strategy<Value = (Ellipse, OtherCurve)> {
    let on_lattice = frame().prop_flat_map(|frame| {
        let numbers =
            uniform6((-3..=3, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps)));
        [numbers.clone(), numbers]
    });
    let numbers = prop_oneof![2 => on_lattice, 1 => [uniform6(-1.0..1.0), uniform6(-1.0..1.0)]];
    let ratio = prop_oneof![Just(0.5), Just(1e-9), Just(1.0_f64.next_up()), 0.1..3.0];
    (numbers, 0..5_u8, 0..9_u8, [ratio.clone(), ratio]).prop_filter_map(
        "a degenerate shape",
        |([ours, theirs], our_kind, their_kind, ratios)| {
            let (from, to) = (Point::new(theirs[0], theirs[1]), Point::new(theirs[2], theirs[3]));
            let other_curve = match their_kind {
                5 => OtherCurve::Extremes(Axis::X),
                6 => OtherCurve::Extremes(Axis::Y),
                7 | 8 => OtherCurve::Line((from != to).then_some(SupportLine::Through(from, to))?),
                kind => OtherCurve::Conic(conic(kind, theirs, ratios[1])?.0),
            };
            Some((conic(our_kind, ours, ratios[0])?, other_curve))
        },
    )
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn what_floats_certify_is_what_exact_arithmetic_finds((ellipse, other_curve) in curve_pairs()) {
        if let Some(certified) = certified::intersect(&ellipse.0, &other_curve) {
            let exact = root::intersect_exactly(&ellipse.0, &other_curve, || None).unwrap();
            prop_assert_eq!(certified.len(), exact.len());
            for ((point, is_float), (root, multiplicity)) in certified.into_iter().zip(exact) {
                prop_assert_eq!((point, 1), (root.point(), multiplicity));
                prop_assert!(!is_float || root == ExactPoint::float(point));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_ends_of_a_chord_are_the_roots_of_its_quadratic((ellipse, other_curve) in curve_pairs()) {
        let frame = ellipse.0.frame();
        let line = match &other_curve {
            OtherCurve::Line(line) => frame.pull_back(&line.coefficients()),
            OtherCurve::Extremes(axis) => equation::stationary_line(frame, *axis),
            OtherCurve::Conic(other) if ellipse.0.form.is_circle() && other.form.is_circle() => {
                equation::radical_line(&frame.then(other.inverse()))
            }
            OtherCurve::Conic(_) => return Ok(()),
        };
        let Vec3 { x, y, z } = line;
        let quadratic = Polynomial::new([z.plus(&x), y.doubled(), z - x]);
        let Some(ends) = root::intersect_exactly(&ellipse.0, &other_curve, || None) else {
            prop_assert_eq!(quadratic.degree(), None);
            return Ok(());
        };
        let roots = quadratic.real_roots().unwrap();
        let at_half_turn = 2 - quadratic.degree().unwrap() as u32;
        prop_assert_eq!(ends.len(), roots.len() + usize::from(at_half_turn > 0));
        for (root, multiplicity) in roots {
            let root = Parametric::on(frame, root);
            let is_root = |(end, times): &(ExactPoint, u32)| {
                let agree = |axis| end.solution().compare_along(&root, axis).is_eq();
                *times == multiplicity && agree(Axis::X) && agree(Axis::Y)
            };
            prop_assert!(ends.iter().any(is_root));
        }
    }
}

#[test]
fn floats_settle_nearly_all_ordinary_pairs() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(5000));
    let failures = std::cell::Cell::new(0);
    let ellipse = uniform5(0.2..1.0).prop_map(|[x, y, ax, ay, ratio]: [f64; 5]| {
        Ellipse::from_axis([5e5 + x, 6e6 + y], [ax, ay - 0.6], ratio).unwrap()
    });
    let result = runner.run(&[ellipse.clone(), ellipse], |[a, b]| {
        failures.update(|count| {
            count + u32::from(certified::intersect(&a.0, &OtherCurve::Conic(b.0)).is_none())
        });
        Ok(())
    });
    assert!(result.is_ok() && failures.get() * 1000 <= runner.config().cases, "{failures:?}");
}
