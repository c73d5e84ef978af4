//! What floats say of curves, from circles to slivers, against the conic itself.

use super::ConicBezier;
use crate::number::power_of_two;
use crate::number::shares::{exact, float_below, share, worst_share};
use crate::planar::{Angle, Ellipse};
use crate::point::Point;
use fastrand::Rng;

/// An ellipse about the origin, its longer semi-axis, and the ratio of the other.
fn ellipse(rng: &mut Rng) -> (Ellipse, [f64; 2], f64) {
    let axis = [1.0 + rng.f64(), rng.f64()];
    let ratio = power_of_two(-[0, rng.i32(1..8), rng.i32(8..70), rng.i32(8..70)][rng.usize(..4)]);
    (Ellipse::from_axis([0.0, 0.0], axis, ratio).unwrap(), axis, ratio)
}

fn curves(ellipse: &Ellipse, angles: [f64; 2]) -> Vec<ConicBezier> {
    let ends = angles.map(|angle| ellipse.point_at(Angle::radians(angle).unwrap()));
    ConicBezier::cover(&ellipse.0, Some(ends.each_ref()), ConicBezier::turns_by_a_quarter_at_most)
}

#[test]
fn a_distance_is_within_its_error_even_at_the_tip_of_a_sliver() {
    let worst = worst_share("distance to a curve", 100, |rng| {
        let (ellipse, [x, y], _) = ellipse(rng);
        let depth = if rng.bool() { rng.i32(-42..-32) } else { rng.i32(-50..1) };
        let along = 1.0 - float_below(rng, depth).abs();
        let width = if rng.bool() { -60 } else { rng.i32(-60..2) };
        let aside = -float_below(rng, width).abs();
        let target = Point::new(along * x - aside * y, along * y + aside * x);
        // The arc is on the target's side, and ends at the tip or a little past it.
        let past = if rng.bool() { 0.0 } else { power_of_two(-rng.i32(0..30)) };
        let curves = curves(&ellipse, [-2.0 - rng.f64(), past]);
        // The curve that holds the nearest point must come close, and no other may come closer.
        let truth = ellipse.0.nearest(target).1;
        let shares = curves
            .iter()
            .map(|curve| (curve.nearest(target).1 - truth) / curve.error_bound(target));
        share(&exact(shares.fold(f64::INFINITY, f64::min)), &1.into())
    });
    assert!((0.0005..0.5).contains(&worst));
}

#[test]
fn a_curve_bends_nearly_as_much_as_it_is_said_to() {
    let mut worst_of_ellipses = 0.0_f64;
    let worst = worst_share("bend of a curve", 600, |rng| {
        let (ellipse, [x, y], ratio) = ellipse(rng);
        // Either round the tip, or from afar to just short of it.
        let ends = if rng.bool() {
            [-1.0, 1.0].map(|way| {
                way * ratio * (1.0 - rng.f64() / 8.0) * if ratio < 0.3 { 1.0 } else { 0.6 }
            })
        } else {
            [-rng.f64() - 0.5, -power_of_two(-rng.i32(2..60))]
        };
        let curves = curves(&ellipse, ends);
        let (sin, cos) = libm::sincos(ends[1].min(0.0));
        let least_radius = libm::hypot(x, y) * libm::hypot(sin, ratio * cos).powi(3) / ratio;
        let is_claimed =
            |part: f64| curves.iter().all(|curve| curve.bends_less_than(part * least_radius));
        assert!(!is_claimed(1.0), "{ratio:e} {ends:?}");
        let claimed =
            (0..100).map(|i| f64::from(i) / 100.0).rfind(|&part| is_claimed(part)).unwrap_or(0.0);
        worst_of_ellipses = worst_of_ellipses.max(if ratio < 1.0 { claimed } else { 0.0 });
        claimed
    });
    assert!(worst >= 0.99 && worst_of_ellipses > 0.9, "{worst_of_ellipses}");
}
