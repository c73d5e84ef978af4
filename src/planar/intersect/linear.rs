//! The public queries on two straight shapes.

use crate::planar::{
    ExactPoint, FloatSegment, Line, LinearPiece, Meet, Ray, Segment, Stretch, crossing,
};
use crate::point::Point;

/// Whether and where two shapes meet. Every shape is closed: it holds its ends.
///
/// | Shapes | Output |
/// |---|---|
/// | any two of [`Point`], [`Segment`], [`Ray`] and [`Line`] | [`LinearIntersection`] |
/// | a [`Circle`](crate::Circle), [`Ellipse`](crate::Ellipse) or [`Arc`](crate::Arc), with another or with one of those | [`ConicIntersection`](crate::ConicIntersection) |
/// | a [`Polyline`](crate::Polyline), [`Path`](crate::Path) or [`Curve`](crate::Curve), with anything | [`Intersections`](crate::Intersections) |
/// | any other two [`Convex`](crate::Convex) shapes | [`ConvexIntersection`](crate::ConvexIntersection) |
/// | but a [`Disc`](crate::Disc) or [`Ball`](crate::Ball) with what is not a point or linear | an optional [`Penetration`](crate::Penetration) |
/// | a [`Sphere`](crate::Sphere) with a point, a linear shape, a plane or a sphere | [`SphereIntersection`](crate::SphereIntersection) |
///
/// Here a circle or an ellipse is a curve, not the area inside it. A point that is not finite meets
/// nothing.
///
/// ```
/// use toleft::{Intersect, LinearIntersection, Point, Ray, Segment};
/// let segment = Segment::new([0.0, 0.0], [4.0, 0.0])?;
/// assert!(segment.intersects(&Point::new(4.0, 0.0)));
/// match segment.intersection(&Ray::along([1.0, 0.0], [1.0, 0.0])?) {
///     LinearIntersection::Overlap(stretch) => {
///         assert_eq!(stretch.start().unwrap().point(), Point::new(1.0, 0.0));
///     }
///     other => panic!("expected an overlap, not {other:?}"),
/// }
/// # Ok::<(), toleft::Error>(())
/// ```
pub trait Intersect<Other> {
    /// What two such shapes can have in common.
    type Output;

    /// Whether the two have a point in common.
    fn intersects(&self, other: &Other) -> bool;

    /// Everything that the two have in common.
    fn intersection(&self, other: &Other) -> Self::Output;
}

/// What two straight shapes have in common.
#[derive(Clone, Debug, PartialEq)]
pub enum LinearIntersection {
    /// Nothing.
    None,
    /// One point. Collinear shapes that share only an end meet like this too.
    Point(ExactPoint),
    /// A stretch of positive length.
    Overlap(Stretch),
}

/// A straight shape, as the piece that is cheapest to work with.
pub(crate) enum Straight {
    Nothing,
    Segment(FloatSegment),
    LinearPiece(LinearPiece),
}

impl Straight {
    pub fn into_piece(self) -> Option<LinearPiece> {
        match self {
            Self::Nothing => None,
            Self::Segment(segment) => Some(segment.linear_piece()),
            Self::LinearPiece(piece) => Some(piece),
        }
    }

    #[inline]
    fn intersects(self, other: Self) -> bool {
        if let (Self::Segment(a), Self::Segment(b)) = (&self, &other) {
            return a.meet(b) != Meet::Apart;
        }
        self.into_piece().zip(other.into_piece()).is_some_and(|(a, b)| a.meet(&b) != Meet::Apart)
    }

    #[inline]
    fn intersection(self, other: Self) -> LinearIntersection {
        if let (Self::Segment(a), Self::Segment(b)) = (&self, &other) {
            return segments_in_common(a, b);
        }
        let pieces = self.into_piece().zip(other.into_piece());
        pieces.map_or(LinearIntersection::None, |(a, b)| pieces_in_common(a, b))
    }
}

#[inline]
fn segments_in_common(a: &FloatSegment, b: &FloatSegment) -> LinearIntersection {
    match a.meet(b) {
        Meet::Apart => LinearIntersection::None,
        Meet::Crossing => {
            let rounded = crossing::rounded(a, b);
            LinearIntersection::Point(ExactPoint::crossing_at(
                rounded,
                a.support_line(),
                b.support_line(),
            ))
        }
        Meet::At(point) => LinearIntersection::Point(ExactPoint::float(point)),
        Meet::Overlap(start, end) => LinearIntersection::Overlap(Stretch::straight(
            FloatSegment { start, end }.linear_piece(),
        )),
    }
}

fn pieces_in_common(a: LinearPiece, b: LinearPiece) -> LinearIntersection {
    let point = |tip| a.tip(&b, tip).cloned();
    match a.meet(&b) {
        Meet::Apart => LinearIntersection::None,
        Meet::Crossing => LinearIntersection::Point(ExactPoint::crossing(a.support, b.support)),
        Meet::At(tip) => point(tip).map_or(LinearIntersection::None, LinearIntersection::Point),
        Meet::Overlap(from, to) => {
            let (start, end) = (point(from), point(to));
            LinearIntersection::Overlap(Stretch::straight(LinearPiece {
                support: a.support,
                start,
                end,
            }))
        }
    }
}

impl From<&Point> for Straight {
    #[inline]
    fn from(point: &Point) -> Self {
        point
            .checked()
            .map_or(Self::Nothing, |point| Self::Segment(FloatSegment::between(point, point)))
    }
}

impl From<&Segment> for Straight {
    #[inline]
    fn from(segment: &Segment) -> Self {
        Self::Segment(segment.float_segment())
    }
}

impl From<&Ray> for Straight {
    fn from(ray: &Ray) -> Self {
        Self::LinearPiece(ray.linear_piece())
    }
}

impl From<&Line> for Straight {
    fn from(line: &Line) -> Self {
        Self::LinearPiece(line.linear_piece())
    }
}

macro_rules! straight_pairs {
    ($($first:ty),+) => {
        $(straight_pairs!(@with $first: Point, Segment, Ray, Line);)+
    };
    (@with $first:ty: $($second:ty),+) => {
        $(impl Intersect<$second> for $first {
            type Output = LinearIntersection;

            #[inline]
            fn intersects(&self, other: &$second) -> bool {
                Straight::from(self).intersects(other.into())
            }

            #[inline]
            fn intersection(&self, other: &$second) -> LinearIntersection {
                Straight::from(self).intersection(other.into())
            }
        })+
    };
}

straight_pairs!(Point, Segment, Ray, Line);
