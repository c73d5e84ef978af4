//! Sizes, distances and errors.

use crate::planar::{Shape, SupportLine, View};
use crate::point::Point;

/// The error of `given`, as the number of steps from float to float between it and `rounded`.
///
/// Floats crowd about zero, so 1e-17 is 4e18 steps from it. So if `rounded` is zero, or so small
/// that adding it to `scale` changes nothing, the steps are as wide as those at `scale`, and their
/// number is rounded up. Give the size of the numbers that went into the result, or 0 for none.
///
/// It is zero only for equal numbers, and otherwise infinite if either is not finite.
///
/// ```
/// use toleft::audit::ulps;
/// assert_eq!(ulps(0.3, 0.1 + 0.2, 1.0), 1.0);
/// assert_eq!(ulps(0.0, 3.0 * f64::EPSILON, 1.0), 3.0);
/// ```
pub fn ulps(rounded: f64, given: f64, scale: f64) -> f64 {
    let scale = scale.abs().min(f64::MAX.next_down());
    if rounded == given {
        0.0
    } else if !(rounded.is_finite() && given.is_finite()) {
        f64::INFINITY
    } else if scale > 0.0 && scale + rounded.abs() == scale {
        (gap(rounded, given) / (scale.next_up() - scale)).ceil().max(1.0)
    } else {
        let rank = |value: f64| value.abs().to_bits() as i64 * value.signum() as i64;
        rank(rounded).abs_diff(rank(given)) as f64
    }
}

pub(super) fn error(rounded: Point, given: Point, scale: f64) -> f64 {
    ulps(rounded.x, given.x, scale).max(ulps(rounded.y, given.y, scale))
}

/// The distance between two numbers. Equal infinities are no distance apart, since a coordinate
/// beyond the range of floats rounds to infinity.
pub(super) fn gap(a: f64, b: f64) -> f64 {
    if a == b { 0.0 } else { (a - b).abs().min(f64::INFINITY) }
}

/// The larger gap along an axis. A NaN is infinitely far.
pub(super) fn distance(a: Point, b: Point) -> f64 {
    gap(a.x, b.x).max(gap(a.y, b.y))
}

/// The largest finite coordinate, in size.
pub(super) fn size(point: Point) -> f64 {
    [point.x, point.y].into_iter().filter(|part| part.is_finite()).map(f64::abs).fold(0.0, f64::max)
}

pub(super) fn size_of_curve(curve: &impl Shape) -> f64 {
    match curve.view() {
        View::Ray(ray) if ray.heading_is_point => size(ray.origin()).max(size(ray.heading)),
        View::Ray(ray) => size(ray.origin()),
        View::Line(line) => match line.support_line() {
            SupportLine::Through(a, b) => size(a).max(size(b)),
            _ => size(line.origin().point()),
        },
        View::Unbounded(unbounded) => size(unbounded.origin().point()),
        View::Group(parts) => parts.iter().map(size_of_curve).fold(0.0, f64::max),
        _ => curve.bounding_box().map_or(f64::MAX, |bounds| size(bounds.min).max(size(bounds.max))),
    }
}
