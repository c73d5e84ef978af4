//! Circles, arcs and ellipses, on input whose answer is known from how it was built.

mod arcs;
mod collision;
mod filled;
mod legs;
mod pairs;
mod rounding;
mod sketch;
#[path = "../support/mod.rs"]
mod support;

use proptest::prelude::*;
use support::floats::scaled;
use toleft::{Affine, Angle, Ellipse};

/// Centre, axis and ratio.
type Numbers = [f64; 5];

fn ellipse([x, y, ax, ay, ratio]: Numbers) -> Ellipse {
    Ellipse::from_axis([x, y], [ax, ay], ratio).unwrap()
}

fn unit_circle() -> Ellipse {
    ellipse([0.0, 0.0, 1.0, 0.0, 1.0])
}

fn ordinary() -> impl Strategy<Value = Numbers> + Clone {
    [-1.0..1.0, -1.0..1.0, 0.2..1.5, -1.0..1.0, 0.1..1.5]
}

/// An exact map, which keeps every tangency but moves it to where no float is. Some mirror, and
/// some are flat, far from the origin, huge or tiny.
fn disguise() -> impl Strategy<Value = Affine> {
    let angle = prop_oneof![(0..8).prop_map(|eighths| 45.0 * f64::from(eighths)), 0.0..360.0];
    let squash = prop_oneof![Just(1.0), Just(-1.0), Just(1e-9), 0.1..3.0];
    let shift = prop_oneof![Just(0.0), Just(5_400_000.1), -3.0..3.0];
    let exponent = prop_oneof![4 => Just(0), 1 => -1040..990];
    ([angle.clone(), angle], squash, [shift.clone(), shift], exponent).prop_map(
        |(angles, squash, shift, exponent)| {
            let [first, second] =
                angles.map(|angle| Affine::rotation(Angle::degrees(angle).unwrap()));
            let size = scaled(1.0, exponent);
            let rest = [
                Affine::scaling(1.0, squash),
                Ok(second),
                Affine::translation(shift),
                Affine::scaling(size, size),
            ];
            rest.into_iter().fold(first, |map, next| map.then(&next.unwrap()))
        },
    )
}

/// The unit circle, stretched about (1, 0) so that it stays tangent there to the original.
///
/// The two curve alike there if `depth` is the square of `height`, and the same way beyond that
/// if `shear` is zero too.
fn tangent_to_unit_circle(depth: f64, height: f64, shear: f64) -> Ellipse {
    let maps =
        [Affine::translation([-1.0, 0.0]), Affine::new([depth, shear, 0.0, height, 1.0, 0.0])];
    maps.into_iter().fold(unit_circle(), |ellipse, map| ellipse.transformed(&map.unwrap()))
}
