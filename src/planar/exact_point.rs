//! Points that floats cannot hold.

use super::Carrier;
use crate::number::{Double, Dyadic, Estimate, Rational, Ring, Sign, Vec3, climb};
use crate::point::{Point, float_order};
use crate::simd::fused;
use std::cmp::Ordering;
use std::fmt;

/// A constructed point, held exactly. Points compare exactly: by x, then y.
///
/// ```
/// use toleft::{Intersect, Line, LinearIntersection};
/// let (a, b) = (Line::implicit(3.0, 0.0, 1.0)?, Line::through([0.0, 0.0], [1.0, 2.0])?);
/// let LinearIntersection::Point(exact) = a.intersection(&b) else { panic!("they cross") };
/// let [x, y] = exact.to_rational().unwrap();
/// assert_eq!(format!("{x} {y}"), "1/3 2/3");
/// assert_eq!(exact.point().x, 1.0 / 3.0);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone)]
pub struct ExactPoint {
    rounded: Point,
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// The rounded point is the point.
    Float,
    /// Where two lines cross that are not parallel.
    Crossing([Carrier; 2]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline(always)]
    fn pick<T>(self, x: T, y: T) -> T {
        if self == Self::X { x } else { y }
    }
}

impl ExactPoint {
    /// Each coordinate rounded to the nearest float, ties to even. A coordinate beyond the range
    /// of `f64` is infinite, and none is a negative zero.
    #[inline]
    pub fn point(&self) -> Point {
        self.rounded
    }

    /// The exact coordinates, if both are rational. Where straight curves meet, they always are.
    pub fn to_rational(&self) -> Option<[Rational; 2]> {
        let Vec3 { x, y, z } = self.homogeneous::<Dyadic>();
        Some([Rational::quotient(&x, &z), Rational::quotient(&y, &z)])
    }

    #[inline]
    pub(crate) fn float(point: Point) -> Self {
        Self { rounded: point, form: Form::Float }
    }

    /// Where two lines cross. They must not be parallel.
    pub(crate) fn crossing(a: Carrier, b: Carrier) -> Self {
        let mut point = Self::crossing_at(Point::ORIGIN, a, b);
        let quick = fused(
            #[inline(always)]
            || {
                let Vec3 { x, y, z } = point.homogeneous::<Double>();
                Some(Point::new(x.over(z).rounded()?, y.over(z).rounded()?))
            },
        );
        point.rounded = quick.unwrap_or_else(|| {
            let Vec3 { x, y, z } = point.homogeneous::<Dyadic>();
            Point::new(x.rounded_over(&z), y.rounded_over(&z))
        });
        point
    }

    /// As [`Self::crossing`], when the rounding is known.
    #[inline]
    pub(crate) fn crossing_at(rounded: Point, a: Carrier, b: Carrier) -> Self {
        Self { rounded, form: Form::Crossing([a, b]) }
    }

    pub(crate) fn is_float(&self) -> bool {
        matches!(self.form, Form::Float)
    }

    /// The point as (x/z, y/z). The sign of z may be either.
    #[inline(always)]
    fn homogeneous<N: Ring>(&self) -> Vec3<N> {
        match &self.form {
            Form::Float => Vec3::of(self.rounded.x, self.rounded.y, 1.0),
            Form::Crossing([a, b]) => a.coefficients::<N>().cross(&b.coefficients()),
        }
    }

    /// Whether the form shows, with no arithmetic, that rounding left this coordinate unchanged.
    fn is_float_along(&self, axis: Axis) -> bool {
        match &self.form {
            Form::Float => true,
            Form::Crossing(lines) => lines.iter().any(
                |line| matches!(line, Carrier::Through(p, q) if axis.pick(p.x == q.x, p.y == q.y)),
            ),
        }
    }

    pub(crate) fn compare_along(&self, other: &Self, axis: Axis) -> Ordering {
        // Rounding is monotone, so coordinates that round apart are in that order.
        let [ours, theirs] = [self.rounded, other.rounded].map(|p| axis.pick(p.x, p.y));
        if ours != theirs || (self.is_float_along(axis) && other.is_float_along(axis)) {
            return float_order(ours, theirs);
        }
        Ordering::from(climb!(|N| {
            let (p, q) = (self.homogeneous::<N>(), other.homogeneous::<N>());
            let gap = axis.pick(&p.x, &p.y).times(&q.z) - axis.pick(&q.x, &q.y).times(&p.z);
            Some(gap.certain_sign()? * p.z.certain_sign()? * q.z.certain_sign()?)
        }))
    }

    /// Positive if the point is to the left of `line`.
    pub(crate) fn side_of(&self, line: &Carrier) -> Sign {
        Self::side_when_rounded(self.rounded, line).unwrap_or_else(|| {
            climb!(|N| {
                let point = self.homogeneous::<N>();
                Some(line.coefficients().dot(&point).certain_sign()? * point.z.certain_sign()?)
            })
        })
    }

    /// The side of `line` that all points which round to `rounded` are on, if that is certain.
    #[inline(always)]
    pub(crate) fn side_when_rounded(rounded: Point, line: &Carrier) -> Option<Sign> {
        let (x, y) = (Estimate::rounding_to(rounded.x), Estimate::rounding_to(rounded.y));
        let line = line.coefficients::<Estimate>();
        (line.x * x + line.y * y + line.z).certain_sign()
    }
}

impl Ord for ExactPoint {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_along(other, Axis::X).then_with(|| self.compare_along(other, Axis::Y))
    }
}

impl PartialOrd for ExactPoint {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ExactPoint {
    fn eq(&self, other: &Self) -> bool {
        self.rounded == other.rounded && self.cmp(other).is_eq()
    }
}

impl Eq for ExactPoint {}

impl fmt::Debug for ExactPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ExactPoint").field(&self.rounded.x).field(&self.rounded.y).finish()
    }
}
