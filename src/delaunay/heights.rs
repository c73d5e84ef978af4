//! Linear interpolation, correctly rounded. So a level surface stays level to the last bit, and two
//! triangles agree all along the edge that they share.
//!
//! A height of NaN is unknown, and so is whatever depends on it.

use crate::algebra::{Surd, construct};
use crate::number::{Ring, Sign, Vec2};
use crate::point::Point;
use crate::predicates::formulas::orient2d;

use super::predicates::turn;

/// The height of a segment where it is nearest to `at`, which is on it but for rounding.
pub(super) fn height_along([(a, low), (b, high)]: [(Point, f64); 2], at: Point) -> f64 {
    if low.is_nan() || high.is_nan() {
        return f64::NAN;
    }
    let height = construct!(|N| {
        let along = Vec2::<N>::between(a, b);
        let [first, second] = [(at, b), (a, at)].map(|(p, q)| Vec2::between(p, q).dot(&along));
        let sum = first * N::from_f64(low) + second * N::from_f64(high);
        Surd::ratio(sum, along.dot(&along)).round()
    });
    height.clamp(low.min(high), low.max(high))
}

/// The height at a point of a counter-clockwise triangle.
pub(super) fn height_within(corners: [(Point, f64); 3], at: Point) -> f64 {
    let ([a, b, c], mut heights) = (corners.map(|corner| corner.0), corners.map(|corner| corner.1));
    let opposites = [[b, c], [c, a], [a, b]];
    for (height, [from, to]) in heights.iter_mut().zip(opposites) {
        // A corner has no weight on the opposite edge.
        if height.is_nan() {
            if turn(from, to, at) != Sign::Zero {
                return f64::NAN;
            }
            *height = 0.0;
        }
    }
    construct!(|N| {
        let [first, second, third] = [0, 1, 2].map(|i| {
            orient2d::<N>([opposites[i][0], opposites[i][1], at]) * N::from_f64(heights[i])
        });
        Surd::ratio(first + second + third, orient2d::<N>([a, b, c])).round()
    })
}
