//! The correctly rounded crossing of two segments.
//!
//! This is the hottest construction, so its first stage has a bound derived by hand. With
//! U = a.end - a.start, V = b.end - b.start and W = b.start - a.start, the point is a.start + t·U,
//! where t = (W × V) / (U × V) lies in [0, 1].

use crate::number::error_free::{two_product, two_sum};
use crate::number::{DoubleDouble, ROUNDOFF, Ring, Rung, TINY, Vec2, Vec3};
use crate::planar::{ExactPoint, FloatSegment};
use crate::point::Point;
use crate::simd::fused;

/// Where two segments cross, given that they do, in one point.
#[inline]
pub(crate) fn rounded(a: &FloatSegment, b: &FloatSegment) -> Point {
    let (point, certain) = fused(
        #[inline(always)]
        || by_hand(a, b),
    );
    Rung::Wide.settles(certain.into());
    if certain { point } else { close_call(a, b) }
}

/// [`rounded`], for a pair that [`by_hand`] is unsure of.
pub(crate) fn close_call(a: &FloatSegment, b: &FloatSegment) -> Point {
    on_rung_two(a, b)
        .unwrap_or_else(|| ExactPoint::crossing(a.support_line(), b.support_line()).point())
}

/// Symmetric input often crosses exactly half-way between two floats. There t is a short binary
/// fraction, so this form of the point stays exact and the tie is settled without big integers.
pub(crate) fn on_rung_two(a: &FloatSegment, b: &FloatSegment) -> Option<Point> {
    fused(
        #[inline(always)]
        || {
            let u = Vec2::<DoubleDouble>::between(a.start, a.end);
            let v = Vec2::<DoubleDouble>::between(b.start, b.end);
            let w = Vec2::<DoubleDouble>::between(a.start, b.start);
            let t = w.cross(&v).over(u.cross(&v));
            let x = (DoubleDouble::from_f64(a.start.x) + t * u.x).rounded()?;
            Some(Point::new(x, (DoubleDouble::from_f64(a.start.y) + t * u.y).rounded()?))
        },
    )
}

/// The point (x/z, y/z) rounded, if that is certain. It has no branch, so a loop over it vectorises.
#[inline(always)]
pub(crate) fn round_homogeneous(Vec3 { x, y, z }: Vec3<DoubleDouble>) -> Option<Point> {
    let (x, y) = (x.over(z).rounded(), y.over(z).rounded());
    x.zip(y).map(Point::from)
}

/// An unevaluated sum whose second part is at most u times its first.
type Pair = (f64, f64);

const U_SQUARED: f64 = ROUNDOFF * ROUNDOFF;

/// The crossing, and whether it is certainly the correctly rounded one. It has no branch, so a
/// loop over it vectorises.
#[inline(always)]
pub(crate) fn by_hand(a: &FloatSegment, b: &FloatSegment) -> (Point, bool) {
    let [x, y] = enclose(a, b);
    let ((x, x_certain), (y, y_certain)) = (round(x), round(y));
    (Point::new(x, y), x_certain & y_certain)
}

/// The crossing to about twice the precision of a float, with a bound on its error.
#[inline(always)]
pub(crate) fn enclosure(a: &FloatSegment, b: &FloatSegment) -> Vec2<DoubleDouble> {
    let [x, y] = enclose(a, b);
    let from_below = |(high, [least, most]): Bracket| DoubleDouble::new(high, least, most - least);
    Vec2 { x: from_below(x), y: from_below(y) }
}

/// A float, and the least and the most that must be added to it.
type Bracket = (f64, [f64; 2]);

/// The lower end rounded, and whether the upper one rounds alike.
#[inline(always)]
fn round((high, [least, most]): Bracket) -> (f64, bool) {
    let (below, above) = (high + least, high + most);
    (below, (below == above) & (below.abs() < f64::INFINITY))
}

/// The crossing's x and y.
///
/// U, V and W are exact. Write M for the sum of the sizes of a cross product's two terms, D for
/// the computed U × V, and R = (M(W × V) + M(U × V)) / |D|, which is about 1 or more.
/// - Each cross product is within 13u²·M. Since t ≤ 1, their quotient is within 13u²·R of t.
/// - The two steps of division add at most 11u², and [`along`] at most 22u² for each unit of U.
///
/// That is 46u²·R in all. [`TINY`] covers underflow. An overflow leaves NaN or an infinite bound, and
/// so an unsure answer.
///
/// The bound that is used is 128u²·R. That margin is cheap: it costs a few of the fifty bits that
/// double-doubles have beyond those that are rounded to.
#[inline(always)]
fn enclose(a: &FloatSegment, b: &FloatSegment) -> [Bracket; 2] {
    let (u, v, w) = (exact(a.start, a.end), exact(b.start, b.end), exact(a.start, b.start));
    let ((top, top_terms), (bottom, bottom_terms)) = (cross(w, v), cross(u, v));
    let first = top.0 / bottom.0;
    let remainder = (-first).mul_add(bottom.0, top.0) + (-first).mul_add(bottom.1, top.1);
    let t = (first, remainder / bottom.0);
    let t_error = (128.0 * U_SQUARED * (top_terms + bottom_terms) + TINY) / bottom.0.abs();
    [along(a.start.x, u[0], t, t_error), along(a.start.y, u[1], t, t_error)]
}

#[inline(always)]
fn exact(from: Point, to: Point) -> [Pair; 2] {
    [two_sum(to.x, -from.x), two_sum(to.y, -from.y)]
}

/// `p × q`, and M. The small parts are summed in four steps, whose results are at most 2, 3, 3 and 4
/// times u·M, and the products of two small parts are dropped: an error of at most (12 + 1)u²·M.
#[inline(always)]
fn cross([px, py]: [Pair; 2], [qx, qy]: [Pair; 2]) -> (Pair, f64) {
    let (left, right) = (two_product(px.0, qy.0), two_product(py.0, qx.0));
    let (high, carry) = two_sum(left.0, -right.0);
    let left_small = px.0.mul_add(qy.1, px.1.mul_add(qy.0, left.1));
    let right_small = py.0.mul_add(qx.1, py.1.mul_add(qx.0, right.1));
    (two_sum(high, carry + (left_small - right_small)), left.0.abs() + right.0.abs())
}

/// `start + t·step`.
///
/// The second part of `t` is at most 3u. The small parts are summed in four steps, `low ± error`
/// included, whose results are at most 4, 5, 5 and 5 times u·|step|, and one product of them is dropped:
/// (19 + 3)u²·|step|. The last two steps also hold u·|high|, and so lose at most half of the
/// 4u²·|high| allowed.
#[inline(always)]
fn along(start: f64, step: Pair, t: (f64, f64), t_error: f64) -> Bracket {
    let (advance, lost) = two_product(t.0, step.0);
    let (high, carry) = two_sum(start, advance);
    let low = carry + t.0.mul_add(step.1, t.1.mul_add(step.0, lost));
    let error = step.0.abs() * t_error + (4.0 * U_SQUARED * high.abs() + TINY);
    (high, [low - error, low + error])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{self, hard_float, share, worst_share};
    use crate::number::{Dyadic, Sign};
    use crate::planar::Meet;

    /// Segments from near the origin, so that no difference is exact; or far from it, if `is_far`.
    fn worst_crossing(name: &str, is_far: bool) -> f64 {
        worst_share(name, 6000, |rng| {
            let size = [0, 0, 0, 0, -490, -520, 500][rng.usize(..7)];
            let offset = if is_far { hard_float(rng, size + 20) } else { 0.0 };
            let mut point = |exponents: [i32; 2]| {
                Point::from(exponents.map(|exponent| offset + hard_float(rng, size + exponent)))
            };
            let a = FloatSegment::between(point([-9, -9]), point([0, 0]));
            let b = FloatSegment::between(point([0, -9]), point([-1, 1]));
            if a.meet(&b) != Meet::Crossing {
                return 0.0;
            }
            let [u, v, w] = [[a.start, a.end], [b.start, b.end], [a.start, b.start]]
                .map(|[from, to]| Vec2::<Dyadic>::between(from, to));
            let weight = u.cross(&v);
            let Vec2 { x, y } = Vec2::of(a.start).scaled(&weight).plus(&u.scaled(&w.cross(&v)));
            let shares =
                enclose(&a, &b).into_iter().zip([x, y]).map(|((high, [least, most]), top)| {
                    assert!(weight.sign() != Sign::Zero && (high + least + most).is_finite());
                    let centre = shares::exact(high) + Dyadic::halfway(least, most);
                    share(
                        &(top - centre.times(&weight)),
                        &(Dyadic::halfway(-least, most) * weight.abs()),
                    )
                });
            shares.fold(0.0, f64::max)
        })
    }

    #[test]
    fn the_error_of_t_takes_a_small_share_of_its_bound() {
        assert!((0.01..46.0 / 128.0).contains(&worst_crossing("crossing", false)));
    }

    #[test]
    fn the_error_of_the_last_sum_takes_under_half_of_its_bound() {
        assert!((0.05..0.5).contains(&worst_crossing("far crossing", true)));
    }

    #[test]
    fn a_cross_product_is_as_good_as_derived() {
        let worst = worst_share("cross product", 3000, |rng| {
            let [p, q] = [(); 2].map(|()| {
                [-9, 0].map(|exponent| {
                    Point::from([exponent; 2].map(|exponent| hard_float(rng, exponent)))
                })
            });
            let ((high, low), terms) = cross(exact(p[0], p[1]), exact(q[0], q[1]));
            let truth = Vec2::<Dyadic>::between(p[0], p[1]).cross(&Vec2::between(q[0], q[1]));
            share(
                &(truth - Dyadic::difference(high, -low)),
                &shares::exact(13.0 * U_SQUARED * terms),
            )
        });
        assert!(worst > 0.25);
    }
}
