//! A straight leg or a bow, and the distance to it. Points here are floats or rationals, with a
//! positive weight.

use crate::algebra::{Surd, construct};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, climb, sign_of};
use crate::planar::Tolerance;
use crate::planar::{ExactPoint, FloatSegment, LinearPiece};
use crate::point::Point;
use crate::topology::proximity::subdivision::bezier::{Bow, offset};
use std::borrow::Cow;

pub(in crate::topology) enum Strand {
    Edge(FloatSegment),
    LinearPiece(Box<LinearPiece>),
    Bow(Box<Bow>),
}

/// A strand, with an edge in its general form.
#[expect(clippy::large_enum_variant, reason = "it lives only on the stack")]
enum Form<'a> {
    Straight(Cow<'a, LinearPiece>),
    Bow(&'a Bow),
}

impl Strand {
    fn form(&self) -> Form<'_> {
        match self {
            Self::Edge(edge) => Form::Straight(Cow::Owned(edge.span())),
            Self::LinearPiece(span) => Form::Straight(Cow::Borrowed(span)),
            Self::Bow(bow) => Form::Bow(bow),
        }
    }

    pub fn as_span(&self) -> Option<Cow<'_, LinearPiece>> {
        if let Form::Straight(span) = self.form() { Some(span) } else { None }
    }

    /// The start (0) or the end (1), if it is finite.
    pub fn tip(&self, end: usize) -> Option<ExactPoint> {
        match self {
            Self::Edge(edge) => Some(ExactPoint::float([edge.start, edge.end][end])),
            Self::LinearPiece(span) => [&span.start, &span.end][end].clone(),
            Self::Bow(bow) => Some(bow.tips[end].clone()),
        }
    }

    /// Rounded corners of a triangle that holds the strand, if it is bounded.
    pub fn hull(&self) -> Option<[Point; 3]> {
        let hull = match self {
            Self::Bow(bow) => bow.hull(),
            _ => [self.tip(0)?.point(), self.tip(0)?.point(), self.tip(1)?.point()],
        };
        hull.iter().all(|corner| corner.is_finite()).then_some(hull)
    }

    pub fn is_near(&self, point: &ExactPoint, tolerance: Tolerance) -> bool {
        let (rounded, reach) = (point.point(), tolerance.distance());
        if matches!(self, Self::Edge(edge) if point.is_float() && [edge.start, edge.end].contains(&rounded))
        {
            return true;
        }
        let excess = match self.form() {
            Form::Straight(span) => {
                let tip = nearest_tip(&span, point);
                sign_of!(|N| beyond(square_distance::<N>(&span, tip, point), reach))
            }
            Form::Bow(bow) => {
                let ((t, distance), doubt) = (bow.nearest(rounded), bow.doubt(rounded));
                if (distance - reach).abs() > doubt {
                    return distance < reach;
                }
                beyond(bow.square_distance(&point.homogeneous(), t, doubt), reach).sign()
            }
        };
        excess != Sign::Positive
    }

    /// Floats below and above the distance from whatever rounds to `point`, where they come cheap.
    pub fn enclose_distance(&self, point: Point) -> [f64; 2] {
        let Self::Bow(bow) = self else { return [0.0, f64::INFINITY] };
        let (distance, doubt) = (bow.nearest(point).1, bow.doubt(point));
        [(distance - doubt).max(0.0), (distance + doubt).min(f64::INFINITY)]
    }

    /// The distance, which to a straight strand is correctly rounded.
    pub fn distance(&self, point: &ExactPoint) -> f64 {
        match self.form() {
            Form::Straight(span) => {
                let tip = nearest_tip(&span, point);
                construct!(|N| root(square_distance::<N>(&span, tip, point)).round())
            }
            Form::Bow(bow) => {
                let (t, doubt) = (bow.nearest(point.point()).0, bow.doubt(point.point()));
                let [top, bottom] = bow.square_distance(&point.homogeneous(), t, doubt);
                let square =
                    [top.shifted(-bottom.magnitude()), bottom.shifted(-bottom.magnitude())];
                construct!(|N| root(square.each_ref().map(N::from_dyadic)).round())
            }
        }
    }

    /// The tip that is the strand's nearest point, if either is.
    pub fn nearest_tip(&self, point: &ExactPoint) -> Option<usize> {
        match self.form() {
            Form::Straight(span) => nearest_tip(&span, point).map(|(end, _)| end),
            Form::Bow(bow) => [0.0, 1.0].iter().position(|&t| t == bow.nearest(point.point()).0),
        }
    }

    /// The nearest point, rounded.
    pub fn foot(&self, point: &ExactPoint) -> Point {
        match self.form() {
            Form::Bow(bow) => bow.at(bow.nearest(point.point()).0).point(),
            Form::Straight(span) => nearest_tip(&span, point).map_or_else(
                || {
                    let (line, point) =
                        (span.carrier.coefficients::<Dyadic>(), point.homogeneous());
                    let normal = Vec3 { z: 0.into(), ..line.clone() };
                    ExactPoint::rational(line.cross(&point.cross(&normal))).point()
                },
                |(_, tip)| tip.point(),
            ),
        }
    }
}

type Tip<'a> = Option<(usize, &'a ExactPoint)>;

fn nearest_tip<'a>(span: &'a LinearPiece, point: &ExactPoint) -> Tip<'a> {
    let is_past = |&(end, tip): &(usize, &ExactPoint)| {
        let ahead =
            climb!(|N| from_tip::<N>(tip, point).dot(&span.carrier.direction()).certain_sign());
        ahead != [Sign::Positive, Sign::Negative][end]
    };
    [&span.start, &span.end]
        .into_iter()
        .enumerate()
        .filter_map(|(end, tip)| Some((end, tip.as_ref()?)))
        .find(is_past)
}

/// The vector between two points, times their weights.
#[inline(always)]
fn from_tip<N: Ring>(tip: &ExactPoint, point: &ExactPoint) -> Vec2<N> {
    if tip.is_float() && point.is_float() {
        Vec2::between(tip.point(), point.point())
    } else {
        offset(&tip.homogeneous(), &point.homogeneous())
    }
}

/// As a numerator and a denominator, like the other squares here.
#[inline(always)]
fn square_gap<N: Ring>(a: &ExactPoint, b: &ExactPoint) -> [N; 2] {
    let (gap, weight) = (from_tip::<N>(a, b), a.homogeneous::<N>().z * b.homogeneous().z);
    [gap.dot(&gap), weight.times(&weight)]
}

#[inline(always)]
fn square_distance<N: Ring>(span: &LinearPiece, tip: Tip<'_>, point: &ExactPoint) -> [N; 2] {
    if let Some((_, tip)) = tip {
        return square_gap(tip, point);
    }
    let (point, direction) = (point.homogeneous::<N>(), span.carrier.direction::<N>());
    let height = span.carrier.coefficients().dot(&point);
    [height.times(&height), direction.dot(&direction) * point.z.times(&point.z)]
}

#[inline(always)]
fn beyond<N: Ring>([top, bottom]: [N; 2], reach: f64) -> N {
    top - N::from_f64(reach) * N::from_f64(reach) * bottom
}

#[inline(always)]
fn root<N: Ring>([top, bottom]: [N; 2]) -> Surd<N> {
    Surd::new(N::from_f64(0.0), N::from_f64(1.0), top.times(&bottom), bottom)
}

pub(in crate::topology) fn are_near(a: &ExactPoint, b: &ExactPoint, tolerance: Tolerance) -> bool {
    sign_of!(|N| beyond(square_gap::<N>(a, b), tolerance.distance())) != Sign::Positive
}
