//! The geometry of a part, and distances to it. The points that are measured from must be rational,
//! with a positive weight.

use super::bezier::ConicBezier;
use crate::algebra::{Surd, construct};
use crate::number::{
    DoubleDouble, Dyadic, ROUNDOFF, Ring, Rung, Sign, Vec2, climb, power_of_two, sign_of,
};
use crate::planar::{End, ExactPoint, FloatSegment, LinearPiece, Tolerance, offset};
use crate::point::Point;
use crate::simd::fused;
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// A straight shape runs from left to right, and a curved one counter-clockwise.
pub(crate) enum PartShape {
    Float(FloatSegment),
    Linear(Box<LinearPiece>),
    Bezier(Box<ConicBezier>),
}

/// A shape, with both straight kinds in one form.
#[expect(clippy::large_enum_variant, reason = "it lives only on the stack")]
pub(crate) enum ShapeRef<'a> {
    Straight(Cow<'a, LinearPiece>),
    Curved(&'a ConicBezier),
}

impl PartShape {
    pub fn view(&self) -> ShapeRef<'_> {
        match self {
            Self::Float(segment) => ShapeRef::Straight(Cow::Owned(segment.linear_piece())),
            Self::Linear(piece) => ShapeRef::Straight(Cow::Borrowed(piece)),
            Self::Bezier(curve) => ShapeRef::Curved(curve),
        }
    }

    /// `None` at infinity.
    pub fn end(&self, end: End) -> Option<ExactPoint> {
        match self {
            Self::Float(segment) => Some(ExactPoint::float(end.pick(segment.start, segment.end))),
            Self::Linear(piece) => end.pick(&piece.start, &piece.end).clone(),
            Self::Bezier(curve) => Some(curve.end(end).clone()),
        }
    }

    /// The rounded corners of a triangle that holds the shape, if it is bounded.
    pub fn hull(&self) -> Option<[Point; 3]> {
        let corner = |end| Some(self.end(end)?.point());
        let hull = match self {
            Self::Bezier(curve) => curve.hull(),
            _ => [corner(End::Start)?, corner(End::Start)?, corner(End::End)?],
        };
        hull.iter().all(|corner| corner.is_finite()).then_some(hull)
    }

    pub fn is_near(&self, point: &ExactPoint, tolerance: Tolerance) -> bool {
        let (rounded, reach) = (point.point(), tolerance.distance());
        if matches!(self, Self::Float(segment) if point.is_float() && segment.has_end(rounded)) {
            return true;
        }
        let excess = match self.view() {
            ShapeRef::Straight(piece) => {
                let end = nearest_end(&piece, point);
                sign_of!(|N| excess(square_distance::<N>(&piece, end, point), reach))
            }
            ShapeRef::Curved(curve) => {
                let ((t, distance), error) = (curve.nearest(rounded), curve.error_bound(rounded));
                if (distance - reach).abs() > error {
                    return distance < reach;
                }
                construct!(|N| {
                    let sign = |square| excess::<N>(square, reach).certain_sign();
                    curve.judge_square_distance(&point.homogeneous(), t, error, sign)
                })
            }
        };
        excess != Sign::Positive
    }

    /// Bounds on the distance from any point that rounds to `point`, and on its rounding. They spare
    /// an exact measurement.
    pub fn enclose_distance(&self, point: Point) -> RangeInclusive<f64> {
        let curve = match self {
            Self::Float(segment) => return enclose_distance(segment, point),
            Self::Linear(_) => return 0.0..=f64::INFINITY,
            Self::Bezier(curve) => curve,
        };
        let (distance, error) = (curve.nearest(point).1, curve.error_bound(point));
        (distance - error).max(0.0)..=(distance + error).min(f64::INFINITY)
    }

    /// The distance, which is correctly rounded if the shape is straight.
    pub fn distance(&self, point: &ExactPoint) -> f64 {
        match self.view() {
            ShapeRef::Straight(piece) => {
                let end = nearest_end(&piece, point);
                construct!(|N| root(square_distance::<N>(&piece, end, point)).round())
            }
            ShapeRef::Curved(curve) if End::BOTH.iter().any(|&end| curve.end(end) == point) => 0.0,
            ShapeRef::Curved(curve) => distance_to_curve(curve, point),
        }
    }

    /// Whether the shape, followed from its end `from`, leads away from `point`: the distance does
    /// not fall at first, and is no less at the other end.
    pub fn leads_away(&self, from: End, point: &ExactPoint) -> bool {
        match self.view() {
            ShapeRef::Straight(piece) => is_past(&piece, from, point),
            ShapeRef::Curved(curve) => {
                let [near, far] = [from, from.other()].map(|end| curve.end(end));
                let growth = || {
                    sign_of!(|N| {
                        let ([a, b], [c, d]) =
                            (square_gap::<N>(near, point), square_gap(far, point));
                        c * b - a * d
                    })
                };
                curve.is_past(from, point) && growth() != Sign::Negative
            }
        }
    }

    /// The nearest point, rounded.
    pub fn foot(&self, point: &ExactPoint) -> Point {
        match self.view() {
            ShapeRef::Curved(curve) => curve.at(curve.nearest(point.point()).0).point(),
            ShapeRef::Straight(piece) => nearest_end(&piece, point).map_or_else(
                || ExactPoint::rational(piece.support.foot_of(&point.homogeneous())).point(),
                ExactPoint::point,
            ),
        }
    }

    /// Points to draw the stretch of the shape that lies alongside `points`.
    pub fn stretch_beside(&self, points: &[ExactPoint]) -> Vec<Point> {
        let Self::Bezier(curve) = self else {
            let mut feet: Vec<_> = points.iter().map(|point| self.foot(point)).collect();
            feet.sort_unstable_by(|a, b| a.order(*b));
            feet.dedup();
            return feet;
        };
        let parameters = points.iter().map(|point| curve.nearest(point.point()).0);
        let (from, to) = parameters.fold((1.0, 0.0), |(from, to), t| (t.min(from), t.max(to)));
        let steps = (16.0 * (to - from)).ceil() as u8;
        let parameter = |step| from + (to - from) * f64::from(step) / f64::from(steps.max(1));
        (0..=steps).map(|step| curve.at(parameter(step)).point()).collect()
    }
}

/// [`PartShape::distance`] for a curve.
fn distance_to_curve(curve: &ConicBezier, point: &ExactPoint) -> f64 {
    let (t, error) = (curve.nearest(point.point()).0, curve.error_bound(point.point()));
    let rounded = |square: Square<DoubleDouble>| root(square).round();
    let quick = fused(
        #[inline(always)]
        || curve.judge_square_distance(&point.homogeneous(), t, error, rounded),
    );
    quick.unwrap_or_else(|| exact_distance_to_curve(curve, point, t, error))
}

#[cold]
fn exact_distance_to_curve(curve: &ConicBezier, point: &ExactPoint, t: f64, error: f64) -> f64 {
    Rung::Big.settles(1);
    let square = curve.judge_square_distance::<Dyadic, _>(&point.homogeneous(), t, error, Some);
    let [top, bottom] = square.expect("exact arithmetic is never unsure");
    // With terms of about one, double-doubles can still take the root.
    let square = [&top, &bottom].map(|term| term.shifted(-bottom.magnitude()));
    construct!(|N| root(square.each_ref().map(N::from_dyadic)).round())
}

/// [`PartShape::enclose_distance`] for a segment. It says nothing unless the squares are in range.
///
/// Write S for the sum of the sizes of the three points. The parameter of the foot is off by at most 8u·S
/// over the length, and the gap and its length lose 8u·S more. The bound is four times that.
#[inline]
fn enclose_distance(
    &FloatSegment { start, end }: &FloatSegment,
    point: Point,
) -> RangeInclusive<f64> {
    let (run, rise, x, y) =
        (end.x - start.x, end.y - start.y, point.x - start.x, point.y - start.y);
    let square_length = run * run + rise * rise;
    let t = ((x * run + y * rise) / square_length).clamp(0.0, 1.0);
    let (across, up) = (x - t * run, y - t * rise);
    let size = (start.x.abs() + start.y.abs())
        + (end.x.abs() + end.y.abs())
        + (point.x.abs() + point.y.abs());
    let (distance, error) = ((across * across + up * up).sqrt(), 64.0 * ROUNDOFF * size);
    let is_in_range = square_length > power_of_two(-800) && size < power_of_two(500);
    if is_in_range { (distance - error).max(0.0)..=distance + error } else { 0.0..=f64::INFINITY }
}

/// Whether `point` is on or beyond the perpendicular through an end of `piece`.
fn is_past(piece: &LinearPiece, end: End, point: &ExactPoint) -> bool {
    end.pick(&piece.start, &piece.end).as_ref().is_some_and(|at| {
        let ahead =
            climb!(|N| between::<N>(at, point).dot(&piece.support.direction()).certain_sign());
        ahead != end.pick(Sign::Positive, Sign::Negative)
    })
}

/// The end that is the nearest point of `piece`, if either is.
fn nearest_end<'a>(piece: &'a LinearPiece, point: &ExactPoint) -> Option<&'a ExactPoint> {
    let end = End::BOTH.into_iter().find(|&end| is_past(piece, end, point))?;
    end.pick(&piece.start, &piece.end).as_ref()
}

/// The vector from one point to another, times their weights.
#[inline(always)]
fn between<N: Ring>(from: &ExactPoint, to: &ExactPoint) -> Vec2<N> {
    if from.is_float() && to.is_float() {
        Vec2::between(from.point(), to.point())
    } else {
        offset(&from.homogeneous(), &to.homogeneous())
    }
}

/// A squared distance, as a numerator and a denominator.
type Square<N> = [N; 2];

#[inline(always)]
fn square_gap<N: Ring>(a: &ExactPoint, b: &ExactPoint) -> Square<N> {
    let (gap, weight) = (between::<N>(a, b), a.homogeneous::<N>().z * b.homogeneous().z);
    [gap.dot(&gap), weight.times(&weight)]
}

#[inline(always)]
fn square_distance<N: Ring>(
    piece: &LinearPiece,
    nearest_end: Option<&ExactPoint>,
    point: &ExactPoint,
) -> Square<N> {
    if let Some(end) = nearest_end {
        return square_gap(end, point);
    }
    let (point, direction) = (point.homogeneous::<N>(), piece.support.direction::<N>());
    let height = piece.support.coefficients().dot(&point);
    [height.times(&height), direction.dot(&direction) * point.z.times(&point.z)]
}

/// A number that is positive just if the distance exceeds `reach`.
#[inline(always)]
fn excess<N: Ring>([top, bottom]: Square<N>, reach: f64) -> N {
    top - N::from_f64(reach) * N::from_f64(reach) * bottom
}

#[inline(always)]
fn root<N: Ring>([top, bottom]: Square<N>) -> Surd<N> {
    Surd::new(N::from_f64(0.0), N::from_f64(1.0), top.times(&bottom), bottom)
}

pub(crate) fn are_near(a: &ExactPoint, b: &ExactPoint, tolerance: Tolerance) -> bool {
    sign_of!(|N| excess(square_gap::<N>(a, b), tolerance.distance())) != Sign::Positive
}

/// The distance between two points, correctly rounded.
pub(crate) fn distance(a: &ExactPoint, b: &ExactPoint) -> f64 {
    construct!(|N| root(square_gap::<N>(a, b)).round())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{hard_float, share, worst_share};
    use crate::planar::{Angle, Ellipse};

    #[test]
    fn the_distance_to_an_arc_is_that_of_big_integers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| Angle::degrees(rng.u16(..360).into()).unwrap());
            let ratio = [1.0, 0.3][rng.usize(..2)];
            let ellipse = |size| Ellipse::from_axis([10.1, 20.2], [size, 0.0], ratio).unwrap();
            let Ok(arc) = ellipse(1.3).arc(from, to) else { continue };
            let (conic, ends) = (arc.subcurve().conic().unwrap(), arc.subcurve().ends());
            let aside = Angle::radians(rng.f64()).unwrap();
            let size = [1.4, 1.3, 1.3_f64.next_up()][rng.usize(..3)];
            for curve in ConicBezier::cover(conic, ends, |_| true) {
                for point in [from, to, aside].map(|angle| ellipse(size).point_at(angle)) {
                    let (t, error) =
                        (curve.nearest(point.point()).0, curve.error_bound(point.point()));
                    let exact = exact_distance_to_curve(&curve, &point, t, error);
                    assert_eq!(distance_to_curve(&curve, &point), exact);
                }
            }
        }
    }

    #[test]
    fn the_distance_to_a_segment_takes_a_small_share_of_its_bound() {
        let worst = worst_share("distance to a segment", 1000, |rng| {
            let size = [0, 0, -390, 490][rng.usize(..4)];
            let [a, b, point] = [(); 3].map(|()| {
                let exponent = size - rng.i32(0..9);
                Point::new(hard_float(rng, exponent), hard_float(rng, exponent))
            });
            let shape = PartShape::Float(FloatSegment::between(a, b));
            let (low, high) = shape.enclose_distance(point).into_inner();
            let distance = shape.distance(&ExactPoint::float(point));
            assert!(low <= distance && distance <= high);
            if high.is_infinite() {
                return 0.0;
            }
            share(
                &(Dyadic::from_f64(distance) - Dyadic::halfway(low, high)),
                &Dyadic::halfway(-low, high),
            )
        });
        assert!((0.005..0.25).contains(&worst));
    }
}
