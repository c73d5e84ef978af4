//! Points that floats cannot hold.

mod order;

use super::mapped::MappedPoint;
use crate::number::{
    CachedVec3, DoubleDouble, Dyadic, Filtered, Rational, Ring, Rung, Sign, Vec2, Vec3, climb,
};
use crate::planar::affine::LazyMap;
use crate::planar::conic::{Parametric, Root};
use crate::planar::{SupportLine, crossing};
use crate::point::Point;
use crate::simd::fused;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc as Shared;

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
    form: Construction,
}

#[derive(Clone)]
enum Construction {
    /// The rounded point is the point.
    Float,
    /// Where two lines cross that are not parallel.
    Crossing([SupportLine; 2]),
    /// (x/z, y/z), where z is positive.
    Rational(Shared<CachedVec3>),
    /// The image of a float point, with an enclosure. It is known not to be a float itself.
    Mapped(MappedPoint, Vec2<DoubleDouble>),
    /// A common point of a conic and another curve. It is most often irrational.
    Root(Shared<Root>),
}

/// The exact sign of a formula in `N` at a point of any form. The formula sees the point as a
/// `Vec3<N>` whose z is positive.
macro_rules! exact_sign {
    ($exact:expr, |$N:ident, $point:ident| $formula:expr) => {
        if $exact.is_root() {
            type $N = $crate::algebra::Polynomial;
            let solution = $exact.solution();
            let $point = &solution.point;
            solution.parameter.sign_of(&$formula)
        } else {
            type $N = $crate::number::Dyadic;
            let $point = &$exact.rational_parts();
            $formula.sign()
        }
    };
}
pub(crate) use exact_sign;

impl ExactPoint {
    /// Each coordinate rounded to the nearest float, ties to even. A coordinate beyond the range
    /// of `f64` is infinite, and none is a negative zero.
    #[inline]
    pub fn point(&self) -> Point {
        self.rounded
    }

    /// The exact coordinates, if both are rational. Where straight curves meet, they always are.
    pub fn to_rational(&self) -> Option<[Rational; 2]> {
        let Vec3 { x, y, z } = self.parts_if_rational()?;
        Some([Rational::quotient(&x, &z), Rational::quotient(&y, &z)])
    }

    /// The point in the form that a curve's vertex has, if it is rational.
    pub(crate) fn as_rational(&self) -> Option<Self> {
        self.parts_if_rational().map(Self::rational)
    }

    fn parts_if_rational(&self) -> Option<Vec3<Dyadic>> {
        if self.is_root() { self.solution().to_rational() } else { Some(self.rational_parts()) }
    }

    #[inline]
    pub(crate) fn float(point: Point) -> Self {
        Self { rounded: point, form: Construction::Float }
    }

    /// The point (x/z, y/z).
    pub(crate) fn rational(point: Vec3<Dyadic>) -> Self {
        let point = with_positive_weight(point);
        let rounded = Point::new(point.x.rounded_over(&point.z), point.y.rounded_over(&point.z));
        let is_exactly = |value: f64, top: &Dyadic| Dyadic::from_f64(value).times(&point.z) == *top;
        if rounded.is_finite() && is_exactly(rounded.x, &point.x) && is_exactly(rounded.y, &point.y)
        {
            return Self::float(rounded);
        }
        Self { rounded, form: Construction::Rational(Shared::new(CachedVec3::new(point))) }
    }

    pub(crate) fn root(rounded: Point, root: Root) -> Self {
        Self { rounded, form: Construction::Root(Shared::new(root)) }
    }

    /// The exact image under `map`.
    pub(crate) fn transformed(&self, map: &Shared<LazyMap>) -> Self {
        if self.is_float() {
            let mut source = [self.rounded];
            let map = LazyMap::peeled(map, &mut source);
            return Self::image(source[0], map);
        }
        match self.as_root() {
            Some(root) => root.transformed(self.rounded, map),
            None => Self::rational(map.apply(&self.rational_parts())),
        }
    }

    /// The image of a float point. It takes big integers only if double-doubles cannot round it.
    pub(super) fn image(source: Point, map: &Shared<LazyMap>) -> Self {
        let enclosure = fused(
            #[inline(always)]
            || map.enclose_image(source),
        );
        match round_enclosure(enclosure) {
            Some((rounded, true)) => Self::float(rounded),
            Some((rounded, false)) => {
                let point = MappedPoint { source, map: Some(Shared::clone(map)) };
                Self { rounded, form: Construction::Mapped(point, enclosure) }
            }
            None => Self::rational(map.apply(&Vec3::of(source.x, source.y, 1.0))),
        }
    }

    /// The point and its enclosure, if it is a float or the image of one.
    #[inline]
    pub(super) fn as_mapped(&self) -> Option<(MappedPoint, Vec2<DoubleDouble>)> {
        match &self.form {
            Construction::Float => {
                Some((MappedPoint { source: self.rounded, map: None }, Vec2::of(self.rounded)))
            }
            Construction::Mapped(point, enclosure) => Some((point.clone(), *enclosure)),
            Construction::Crossing(_) | Construction::Rational(_) | Construction::Root(_) => None,
        }
    }

    /// Where two lines cross. They must not be parallel.
    pub(crate) fn crossing(a: SupportLine, b: SupportLine) -> Self {
        let mut point = Self::crossing_at(Point::ORIGIN, a, b);
        let quick = fused(
            #[inline(always)]
            || crossing::round_homogeneous(point.homogeneous()),
        );
        point.rounded = quick.unwrap_or_else(|| {
            Rung::Big.settles(1);
            let Vec3 { x, y, z } = point.homogeneous::<Dyadic>();
            Point::new(x.rounded_over(&z), y.rounded_over(&z))
        });
        point
    }

    /// As [`Self::crossing`], when the rounding is known.
    #[inline]
    pub(crate) fn crossing_at(rounded: Point, a: SupportLine, b: SupportLine) -> Self {
        Self { rounded, form: Construction::Crossing([a, b]) }
    }

    pub(crate) fn is_float(&self) -> bool {
        matches!(self.form, Construction::Float)
    }

    pub(crate) fn is_root(&self) -> bool {
        self.as_root().is_some()
    }

    pub(crate) fn as_root(&self) -> Option<&Root> {
        if let Construction::Root(root) = &self.form { Some(root) } else { None }
    }

    /// A point that is not a root, as (x/z, y/z) with a positive z.
    pub(crate) fn rational_parts(&self) -> Vec3<Dyadic> {
        match &self.form {
            Construction::Crossing(_) | Construction::Mapped(..) => {
                with_positive_weight(self.homogeneous())
            }
            _ => self.homogeneous(),
        }
    }

    /// The point in double-doubles, unless it is the root of a quartic.
    pub(crate) fn enclosure(&self) -> Option<Vec2<DoubleDouble>> {
        match &self.form {
            Construction::Float => Some(Vec2::of(self.rounded)),
            Construction::Mapped(_, enclosure) => Some(*enclosure),
            Construction::Root(root) => root.enclosure(self.rounded),
            Construction::Crossing(_) | Construction::Rational(_) => fused(
                #[inline(always)]
                || {
                    let Vec3 { x, y, z } = self.homogeneous::<DoubleDouble>();
                    Some(Vec2 { x: x.over(z), y: y.over(z) })
                },
            ),
        }
    }

    /// A point of any form, as polynomials at an algebraic number.
    pub(crate) fn solution(&self) -> Cow<'_, Parametric> {
        match &self.form {
            Construction::Root(root) => Cow::Borrowed(root.solution(self.rounded)),
            _ => Cow::Owned(self.rational_parts().into()),
        }
    }

    /// A point that is not a root, as (x/z, y/z). The sign of z may be either.
    #[inline(always)]
    pub(crate) fn homogeneous<N: Ring>(&self) -> Vec3<N> {
        match &self.form {
            Construction::Float => Vec3::of(self.rounded.x, self.rounded.y, 1.0),
            Construction::Crossing([a, b]) => a.coefficients::<N>().cross(&b.coefficients()),
            Construction::Rational(point) => point.lift(),
            Construction::Mapped(point, Vec2 { x, y }) => Vec3::from_either(
                || Vec3 { x: *x, y: *y, z: DoubleDouble::from_f64(1.0) },
                || point.exact().lift(),
            ),
            Construction::Root(_) => unreachable!("a root has no rational formula"),
        }
    }

    /// Positive if the point is to the left of `line`.
    pub(crate) fn side_of(&self, line: &SupportLine) -> Sign {
        Self::side_when_rounded(self.rounded, line).unwrap_or_else(|| {
            if self.is_evidently_on(line) {
                return Sign::Zero;
            }
            if self.is_root() {
                let filtered = self.enclosure().and_then(|Vec2 { x, y }| {
                    let point = Vec3 { x, y, z: DoubleDouble::from_f64(1.0) };
                    line.coefficients().dot(&point).certain_sign()
                });
                return filtered.unwrap_or_else(|| {
                    exact_sign!(self, |N, point| line.coefficients::<N>().dot(point))
                });
            }
            climb!(|N| {
                let point = self.homogeneous::<N>();
                Some(line.coefficients().dot(&point).certain_sign()? * point.z.certain_sign()?)
            })
        })
    }

    /// Whether the way that the point was constructed puts it on `line`. No filter can prove that.
    fn is_evidently_on(&self, line: &SupportLine) -> bool {
        match (&self.form, line) {
            (Construction::Crossing(lines), _) => lines.iter().any(|own| own.is_evidently(line)),
            (Construction::Root(root), _) => root.line().is_some_and(|own| own.is_written_as(line)),
            (Construction::Mapped(point, _), SupportLine::Mapped(line)) => {
                line.evidently_holds(point)
            }
            (Construction::Float, SupportLine::Mapped(line)) => {
                line.evidently_holds(&MappedPoint { source: self.rounded, map: None })
            }
            (Construction::Float | Construction::Mapped(..) | Construction::Rational(_), _) => {
                false
            }
        }
    }

    /// The side of `line` that all points which round to `rounded` are on, if that is certain.
    #[inline(always)]
    pub(crate) fn side_when_rounded(rounded: Point, line: &SupportLine) -> Option<Sign> {
        let (x, y) = (Filtered::rounding_to(rounded.x), Filtered::rounding_to(rounded.y));
        let line = line.coefficients::<Filtered>();
        (line.x * x + line.y * y + line.z).certain_sign()
    }
}

/// The rounded point, and whether that is the point itself, if both are certain.
#[inline(always)]
pub(super) fn round_enclosure(Vec2 { x, y }: Vec2<DoubleDouble>) -> Option<(Point, bool)> {
    let rounded = Point::new(x.rounded()?, y.rounded()?);
    if x.may_be_float() && y.may_be_float() {
        return x.as_float().and(y.as_float()).map(|_| (rounded, true));
    }
    Some((rounded, false))
}

/// The same point with a positive weight of about one, so that the filters do not overflow.
fn with_positive_weight(point: Vec3<Dyadic>) -> Vec3<Dyadic> {
    point.scaled(&Dyadic::from(point.z.sign() as i64).shifted(-point.z.magnitude()))
}

impl fmt::Debug for ExactPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ExactPoint").field(&self.rounded.x).field(&self.rounded.y).finish()
    }
}
