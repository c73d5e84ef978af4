//! The correctly rounded crossing of two edges.
//!
//! This is the hottest construction, so its first stage has a bound derived by hand. With
//! U = a.end - a.start, V = b.end - b.start and W = b.start - a.start, the point is a.start + t·U,
//! where t = (W × V) / (U × V) lies in [0, 1].

use super::{Edge, ExactPoint};
use crate::number::error_free::{two_product, two_sum};
use crate::number::{Double, ROUNDOFF, Ring, Rung, TINY, Vec2};
use crate::point::Point;
use crate::simd::fused;

/// Where two edges cross, given that they do, in one point.
#[inline]
pub(crate) fn rounded(a: &Edge, b: &Edge) -> Point {
    let (point, certain) = fused(
        #[inline(always)]
        || by_hand(a, b),
    );
    Rung::Wide.settles(certain.into());
    if certain { point } else { close_call(a, b) }
}

/// [`rounded`], for a pair that [`by_hand`] is unsure of.
pub(crate) fn close_call(a: &Edge, b: &Edge) -> Point {
    on_rung_two(a, b).unwrap_or_else(|| ExactPoint::crossing(a.carrier(), b.carrier()).point())
}

/// Symmetric input often crosses exactly half-way between two floats. There t is a short binary
/// fraction, so this form of the point stays exact and the tie is settled without big integers.
pub(super) fn on_rung_two(a: &Edge, b: &Edge) -> Option<Point> {
    fused(
        #[inline(always)]
        || {
            let u = Vec2::<Double>::between(a.start, a.end);
            let v = Vec2::<Double>::between(b.start, b.end);
            let w = Vec2::<Double>::between(a.start, b.start);
            let t = w.cross(&v).over(u.cross(&v));
            let x = (Double::from_f64(a.start.x) + t * u.x).rounded()?;
            Some(Point::new(x, (Double::from_f64(a.start.y) + t * u.y).rounded()?))
        },
    )
}

/// An unevaluated sum whose second part is at most u times its first.
type Pair = (f64, f64);

const U_SQUARED: f64 = ROUNDOFF * ROUNDOFF;

/// The crossing, and whether it is certainly the correctly rounded one. It has no branch, so a
/// loop over it vectorises.
///
/// U, V and W are exact. Write M for the sum of the sizes of a cross product's two terms, D for
/// the computed U × V, and R = (M(W × V) + M(U × V)) / |D|, which is about 1 or more.
/// - Each cross product is within 32u²·M. Since t ≤ 1, their quotient is within 32u²·R of t.
/// - The two steps of division add at most 16u², and [`along`] at most 32u² for each unit of U.
///
/// That is 80u²·R in all, for which 128u²·R leaves room to round the bound itself. [`TINY`] covers
/// underflow. An overflow leaves NaN or an infinite bound, and so an unsure answer.
#[inline(always)]
pub(crate) fn by_hand(a: &Edge, b: &Edge) -> (Point, bool) {
    let (u, v, w) = (exact(a.start, a.end), exact(b.start, b.end), exact(a.start, b.start));
    let ((top, top_terms), (bottom, bottom_terms)) = (cross(w, v), cross(u, v));
    let first = top.0 / bottom.0;
    let remainder = (-first).mul_add(bottom.0, top.0) + (-first).mul_add(bottom.1, top.1);
    let t = (first, remainder / bottom.0);
    let t_error = (128.0 * U_SQUARED * (top_terms + bottom_terms) + TINY) / bottom.0.abs();
    let (x, x_certain) = along(a.start.x, u[0], t, t_error);
    let (y, y_certain) = along(a.start.y, u[1], t, t_error);
    (Point::new(x, y), x_certain & y_certain)
}

#[inline(always)]
fn exact(from: Point, to: Point) -> [Pair; 2] {
    [two_sum(to.x, -from.x), two_sum(to.y, -from.y)]
}

/// `p × q`, and M. The small parts add up to at most 4u·M and are summed with 7 roundings, and
/// the products of two small parts are dropped: an error of at most (7·4 + 1)u²·M.
#[inline(always)]
fn cross([px, py]: [Pair; 2], [qx, qy]: [Pair; 2]) -> (Pair, f64) {
    let (left, right) = (two_product(px.0, qy.0), two_product(py.0, qx.0));
    let (high, carry) = two_sum(left.0, -right.0);
    let left_small = px.0.mul_add(qy.1, px.1.mul_add(qy.0, left.1));
    let right_small = py.0.mul_add(qx.1, py.1.mul_add(qx.0, right.1));
    (two_sum(high, carry + (left_small - right_small)), left.0.abs() + right.0.abs())
}

/// `start + t·step` rounded, and whether both ends of its error interval round alike.
///
/// The second part of `t` is at most 3u, so the small parts add up to 5u·|step| + u·|high|. They
/// pass through 4 roundings, that of `low ± error` included, and one product of them is dropped.
#[inline(always)]
fn along(start: f64, step: Pair, t: (f64, f64), t_error: f64) -> (f64, bool) {
    let (advance, lost) = two_product(t.0, step.0);
    let (high, carry) = two_sum(start, advance);
    let low = carry + t.0.mul_add(step.1, t.1.mul_add(step.0, lost));
    let error = step.0.abs() * t_error + (4.0 * U_SQUARED * high.abs() + TINY);
    let (below, above) = (high + (low - error), high + (low + error));
    (below, (below == above) & (below.abs() < f64::INFINITY))
}
