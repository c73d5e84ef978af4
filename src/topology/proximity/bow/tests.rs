//! What floats say of bows, from circles to slivers, against the conic itself.

use super::Bow;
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

#[test]
fn a_distance_is_within_its_doubt_even_at_the_tip_of_a_sliver() {
    let worst = worst_share("distance to a bow", 200, |rng| {
        let (ellipse, [x, y], _) = ellipse(rng);
        let [inward, aside] =
            [rng.i32(-50..2), rng.i32(-70..2)].map(|exponent| float_below(rng, exponent));
        let along = 1.0 - inward.abs();
        let target = Point::new(along * x - aside * y, along * y + aside * x);
        // From this seam, the tip is at the end of a bow or somewhere inside one.
        let seam = ellipse.point_at(Angle::radians(f64::from(rng.u8(..2)) * rng.f64()).unwrap());
        let bows = Bow::cover(
            &ellipse.0,
            Some(&[seam.clone(), seam]),
            Bow::turns_by_a_quarter_at_most,
            usize::MAX,
        )
        .unwrap();
        // The bow that holds the nearest point must come close, and no other may come closer.
        let truth = ellipse.0.nearest(target).1;
        let shares = bows.iter().map(|bow| (bow.nearest(target).1 - truth) / bow.doubt(target));
        share(&exact(shares.fold(f64::INFINITY, f64::min)), &1.into())
    });
    assert!((0.001..0.5).contains(&worst));
}

#[test]
fn a_bow_bends_nearly_as_much_as_it_is_said_to() {
    let mut worst_of_ellipses = 0.0_f64;
    let worst = worst_share("bend of a bow", 600, |rng| {
        let (ellipse, [x, y], ratio) = ellipse(rng);
        // Either round the tip, or from afar to just short of it.
        let ends = if rng.bool() {
            [-1.0, 1.0].map(|way| {
                way * ratio * (1.0 - rng.f64() / 8.0) * if ratio < 0.3 { 1.0 } else { 0.6 }
            })
        } else {
            [-rng.f64() - 0.5, -power_of_two(-rng.i32(2..60))]
        };
        let [from, to] = ends.map(|end| ellipse.point_at(Angle::radians(end).unwrap()));
        let bows =
            Bow::cover(&ellipse.0, Some(&[from, to]), Bow::turns_by_a_quarter_at_most, usize::MAX)
                .unwrap();
        let (sin, cos) = libm::sincos(ends[1].min(0.0));
        let least_radius = libm::hypot(x, y) * libm::hypot(sin, ratio * cos).powi(3) / ratio;
        let is_claimed =
            |part: f64| bows.iter().all(|bow| bow.bends_less_than(part * least_radius));
        assert!(!is_claimed(1.0), "{ratio:e} {ends:?}");
        let claimed =
            (0..100).map(|i| f64::from(i) / 100.0).rfind(|&part| is_claimed(part)).unwrap_or(0.0);
        worst_of_ellipses = worst_of_ellipses.max(if ratio < 1.0 { claimed } else { 0.0 });
        claimed
    });
    assert!(worst >= 0.99 && worst_of_ellipses > 0.9, "{worst_of_ellipses}");
}
