//! Distances from a curve, and where they stop rising or falling. Floats find the parameter to measure
//! at, and the point there is exactly on the conic.

use super::roots::{derivative, sign_changes, sign_changes_by, value};
use super::{ConicBezier, FLOAT_ERROR, cross, heading, length, offset};
use crate::algebra::Polynomial;
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::{End, Map};
use crate::point::Point;

impl ConicBezier {
    /// The coefficients of x(t), y(t) and the weight.
    fn polynomials(&self) -> [[f64; 3]; 3] {
        let terms = |part: fn(Point) -> f64| {
            let [a, b, c] = [0, 1, 2].map(|i| part(self.offsets[i]) * self.weights[i]);
            [a, 2.0 * (b - a), a - 2.0 * b + c]
        };
        [terms(|point| point.x), terms(|point| point.y), terms(|_| 1.0)]
    }

    /// The coefficients of the x and the y of a tangent.
    fn tangents(&self) -> [[f64; 3]; 2] {
        let [x, y, w] = self.polynomials();
        [x, y].map(|p| {
            [
                p[1] * w[0] - p[0] * w[1],
                2.0 * (p[2] * w[0] - p[0] * w[2]),
                p[2] * w[1] - p[1] * w[2],
            ]
        })
    }

    /// The parameter of the point that is nearest to `target`, and its distance, in floats.
    pub fn nearest(&self, target: Point) -> (f64, f64) {
        let origin = self.ends[0].point();
        // Far beyond the curve's size, only the direction of the target matters.
        let away = Point::new(target.x - origin.x, target.y - origin.y);
        let unit = self.size.max(length(away) * FLOAT_ERROR * FLOAT_ERROR);
        let ([x, y, w], [dx, dy]) = (self.polynomials(), self.tangents());
        let [gx, gy] = [(x, away.x), (y, away.y)]
            .map(|(p, away)| [0, 1, 2].map(|i| p[i] - away / unit * w[i]));
        let mut slope = [0.0; 5];
        for (i, j) in (0..3).flat_map(|i| (0..3).map(move |j| (i, j))) {
            slope[i + j] += gx[i] * dx[j] + gy[i] * dy[j];
        }
        let distance = |t: f64| libm::hypot(value(&gx, t), value(&gy, t)) / value(&w, t) * unit;
        // Near the tip of a thin ellipse both factors are small, and the rounding of the expanded
        // terms would hide their product.
        let factored = |t: f64| value(&gx, t) * value(&dx, t) + value(&gy, t) * value(&dy, t);
        let candidates = sign_changes_by(&slope, factored)
            .into_iter()
            .chain([0.0, 1.0])
            .map(|t| (t, distance(t)));
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are ends")
    }

    /// A bound on the error of [`Self::nearest`]'s distance. It may be NaN beyond the range of floats.
    pub fn error_bound(&self, target: Point) -> f64 {
        let origin = self.ends[0].point();
        FLOAT_ERROR * (self.size + length(origin) + length(target)) + f64::MIN_POSITIVE
    }

    /// What `judge` makes of the squared distance to a homogeneous point, given that the nearest point
    /// is at about `t`. The square is a numerator and a denominator, and is zero only for a point of
    /// the conic. `None` if this arithmetic is unsure.
    #[inline(always)]
    pub fn judge_square_distance<N: Ring, T: PartialEq>(
        &self,
        target: &Vec3<N>,
        t: f64,
        error: f64,
        judge: impl Fn([N; 2]) -> Option<T>,
    ) -> Option<T> {
        let (controls, end) =
            (self.controls.lift::<N>(), if t < 0.5 { End::Start } else { End::End });
        let [before, point, after] = controls.divide(t);
        let (tangent, gap) = (offset(&before, &after), offset(&point, target));
        let scale = tangent.dot(&tangent) * square(point.z.times(&target.z));
        let is_on_normal = error.is_finite()
            && !is_less(square(N::from_f64(error)).times(&scale), square(gap.dot(&tangent)))?;
        let by_tangent = || {
            // The distance to the tangent depends on the error of `t` only to the second order. That
            // is still too much for a point within an ulp of the curve, where the equation does better.
            let to_tangent = [square(gap.cross(&tangent)), scale];
            let square_ulp = square(N::from_f64(error * (f64::EPSILON / FLOAT_ERROR)));
            let is_minute = |[top, bottom]: &[N; 2]| is_less(top.clone(), square_ulp.times(bottom));
            if !is_minute(&to_tangent)? {
                return judge(to_tangent);
            }
            let finer = self.first_order_square_distance(target);
            judge(if is_minute(&finer)? { finer } else { to_tangent })
        };
        let by_points = || {
            let [to_point, to_end] =
                [&point, end.pick(&controls.0[0], &controls.0[2])].map(|from| {
                    let gap = offset(from, target);
                    [gap.dot(&gap), square(from.z.times(&target.z))]
                });
            let is_end_nearer =
                is_less(to_end[0].times(&to_point[1]), to_point[0].times(&to_end[1]));
            either(is_end_nearer, || judge(to_end), || judge(to_point))
        };
        if is_on_normal {
            either(controls.is_past(end, target), by_points, by_tangent)
        } else {
            by_points()
        }
    }

    /// The square of the conic's equation at `target` over that of its gradient.
    fn first_order_square_distance<N: Ring>(&self, target: &Vec3<N>) -> [N; 2] {
        let to_circle = self.conic.inverse().lift::<N>();
        let Vec3 { x, y, z } = to_circle.apply(target);
        let radial = Vec2 { x, y };
        let gradient = Vec2 { x: radial.dot(&to_circle.x), y: radial.dot(&to_circle.y) };
        let value = radial.dot(&radial) - square(z);
        [square(value), gradient.dot(&gradient) * square(target.z.clone().doubled())]
    }

    /// The t at which the curve runs along `direction`, either way.
    pub fn where_parallel(&self, direction: Point) -> impl Iterator<Item = f64> + use<> {
        let [dx, dy] = self.tangents();
        sign_changes(&[0, 1, 2].map(|i| cross(Point::new(dx[i], dy[i]), direction))).into_iter()
    }

    /// Tangent directions of this curve. They include each direction at which its normal is also a
    /// normal of the other curve's conic.
    pub fn common_tangent_directions(&self, other: &Self) -> Vec<Point> {
        let [ours, theirs] = [self, other].map(|curve| curve.conic.frame());
        let apart = theirs.offset.scaled(&ours.weight).minus(&ours.offset.scaled(&theirs.weight));
        if self.is_circular && other.is_circular {
            return heading(&apart.perpendicular()).into_iter().collect();
        }
        let [start, middle, end] = &self.controls.0;
        let [Some(first), Some(last)] =
            [offset(start, middle), offset(middle, end)].map(|side| heading(&side))
        else {
            return Vec::new();
        };
        let between =
            |a: f64, b: f64| Polynomial::new([Dyadic::from_f64(a), Dyadic::difference(b, a)]);
        let along = Vec2 { x: between(first.x, last.x), y: between(first.y, last.y) };
        // Along this direction, the points with this tangent are at ±R/√Q from a conic's centre.
        let reach = |frame: &Map<Dyadic>, scale: &Dyadic| {
            let [a, b] = [&frame.x, &frame.y]
                .map(|axis| axis.scaled(scale).convert(Polynomial::from_dyadic));
            let (a_across, b_across) = (a.cross(&along), b.cross(&along));
            let r = a.dot(&along) * a_across.clone() + b.dot(&along) * b_across.clone();
            (r.times(&r), a_across.times(&a_across) + b_across.times(&b_across))
        };
        let ((r1, q1), (r2, q2)) = (reach(ours, &theirs.weight), reach(theirs, &ours.weight));
        let d = apart.convert(Polynomial::from_dyadic).dot(&along);
        let (both, first_term, second_term) = (d.times(&d) * q1.times(&q2), r1 * q2, r2 * q1);
        let rest = both.minus(&first_term).minus(&second_term);
        let equation = rest.times(&rest) - (first_term * second_term).doubled().doubled();
        let Some(largest) = equation.terms().iter().map(Dyadic::abs).max() else {
            return Vec::new();
        };
        let terms: Vec<_> =
            equation.terms().iter().map(|term| term.rounded_over(&largest)).collect();
        // Squaring pairs up roots, and a close pair may show only in the derivative.
        let roots = sign_changes(&terms).into_iter().chain(sign_changes(&derivative(&terms)));
        roots
            .map(|s| Point::new(first.x + s * (last.x - first.x), first.y + s * (last.y - first.y)))
            .collect()
    }
}

#[inline(always)]
fn square<N: Ring>(value: N) -> N {
    value.times(&value)
}

#[inline(always)]
fn is_less<N: Ring>(a: N, b: N) -> Option<bool> {
    Some((a - b).certain_sign()? == Sign::Negative)
}

/// The answer of the branch that `condition` chooses; or, if that is unsure, the one that both give.
/// Concentric arcs often end on one normal, which no filter can prove, and which makes no difference.
#[inline(always)]
fn either<T: PartialEq>(
    condition: Option<bool>,
    if_true: impl FnOnce() -> Option<T>,
    if_false: impl FnOnce() -> Option<T>,
) -> Option<T> {
    let first = if condition == Some(false) { None } else { Some(if_true()?) };
    let second = if condition == Some(true) { None } else { Some(if_false()?) };
    if condition.is_none() && first != second { None } else { first.or(second) }
}
