//! The queries that every convex shape answers.

use super::body::Body;
use super::{Figure, Penetration, Position, gjk, intersects, sat};
use crate::number::{Ring, Sign, climb};
use crate::point::Point3;
use crate::solid::Plane;

/// A closed, filled convex shape. Any two of the plane, or any two of space, answer every query
/// here. Each yes or no is exact, and each point and distance correctly rounded.
///
/// A point that is not finite is nowhere: it meets nothing, and is infinitely far from everything.
/// Only this crate can implement the trait.
///
/// ```
/// use toleft::{Ball, Convex, Line3, Point3, Segment3};
///
/// // The closest approach of skew lines.
/// let line = Line3::along([0.0, 0.0, 1.0], [1.0, 1.0, 0.0])?;
/// let segment = Segment3::new([1.0, 0.0, 0.0], [0.0, 2.0, 0.0])?;
/// let [on_line, _] = line.closest_points(&segment).unwrap();
/// assert_eq!((on_line, line.distance(&segment)), (Point3::new(2.0 / 3.0, 2.0 / 3.0, 1.0), 1.0));
///
/// let push = line.penetration(&Ball::new([0.0; 3], 1.5)?).unwrap();
/// assert_eq!(push.translation(), [0.0, 0.0, -0.5]);
/// # Ok::<(), toleft::Error>(())
/// ```
pub trait Convex {
    /// [`Point`](crate::Point) or [`Point3`].
    type Point: Position;

    #[doc(hidden)]
    fn figure(&self) -> Figure<'_>;

    /// The least and the greatest corner of a box that holds the shape, with at most a few roundings
    /// to spare. `None` if there is no such box of floats.
    fn bounds(&self) -> Option<[Self::Point; 2]> {
        let bounds = self.figure().bounds()?;
        let corners = [bounds.min(), bounds.max()];
        corners.iter().all(|corner| corner.is_finite()).then(|| corners.map(Position::from_space))
    }

    /// Whether `point` is in the shape or on its boundary.
    #[inline]
    fn contains(&self, point: impl Into<Self::Point>) -> bool
    where
        Self: Sized,
    {
        intersects(&self.figure(), &point.into().figure(), Self::Point::DIMENSIONS)
    }

    /// [`Intersect::intersects`](crate::Intersect::intersects), for generic code and boxed shapes.
    #[inline]
    fn meets(&self, other: &impl Convex<Point = Self::Point>) -> bool
    where
        Self: Sized,
    {
        intersects(&self.figure(), &other.figure(), Self::Point::DIMENSIONS)
    }

    /// The point of the shape that is nearest to `point`, which is `point` itself if the shape holds it.
    fn closest_point(&self, point: impl Into<Self::Point>) -> Option<Self::Point>
    where
        Self: Sized,
    {
        self.closest_points(&point.into()).map(|[ours, _]| ours)
    }

    /// The distance to `point` from outside, or from inside, minus its distance to the boundary.
    /// A line or a plane has no inside: for the side that a point is on, use its `height`.
    fn signed_distance(&self, point: impl Into<Self::Point>) -> f64
    where
        Self: Sized,
    {
        let point = point.into();
        self.penetration(&point)
            .map_or_else(|| self.distance(&point), |inside| 0.0 - inside.depth())
    }

    /// The width of the gap to `other`: zero if they meet.
    fn distance(&self, other: &impl Convex<Point = Self::Point>) -> f64
    where
        Self: Sized,
    {
        let figures = [&self.figure(), &other.figure()];
        if has_empty(figures) {
            f64::INFINITY
        } else {
            gjk::distance(figures, Self::Point::DIMENSIONS)
        }
    }

    /// A point of each shape, as near to each other as can be; if they meet, a common point twice.
    /// Where several pairs are as near, it is always the same one.
    fn closest_points(&self, other: &impl Convex<Point = Self::Point>) -> Option<[Self::Point; 2]>
    where
        Self: Sized,
    {
        let figures = [&self.figure(), &other.figure()];
        (!has_empty(figures)).then(|| {
            gjk::closest_points(figures, Self::Point::DIMENSIONS).map(Position::from_space)
        })
    }

    /// The shortest move of `other` that leaves the two only touching; `None` if they are apart.
    ///
    /// It takes time in proportion to the corners times the axes: the faces, and in space the pairs of edges.
    fn penetration(
        &self,
        other: &impl Convex<Point = Self::Point>,
    ) -> Option<Penetration<Self::Point>>
    where
        Self: Sized,
    {
        let figures @ [a, b] = [&self.figure(), &other.figure()];
        intersects(a, b, Self::Point::DIMENSIONS).then(|| sat::penetration(figures))
    }
}

fn has_empty(figures: [&Figure<'_>; 2]) -> bool {
    figures.iter().any(|figure| matches!(figure, Figure::Empty))
}

/// Where a shape is with respect to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaneSide {
    /// All of it is strictly above.
    Above,
    /// Some of it is in the plane, and the rest is above.
    TouchingAbove,
    /// All of it is in the plane.
    Within,
    /// Some of it is strictly above, and some strictly below.
    Crossing,
    /// Some of it is in the plane, and the rest is below.
    TouchingBelow,
    /// All of it is strictly below.
    Below,
}

impl Plane {
    /// Which side of the plane `shape` is on. `None` for a point that is not finite.
    pub fn side_of(&self, shape: &impl Convex<Point = Point3>) -> Option<PlaneSide> {
        let figure = Some(shape.figure()).filter(|figure| !matches!(figure, Figure::Empty))?;
        let [lowest, highest] = climb!(|N| self.extreme_sides(&Body::<N>::new(&figure, 3)));
        Some(match (lowest, highest) {
            (Sign::Positive, _) => PlaneSide::Above,
            (Sign::Zero, Sign::Positive) => PlaneSide::TouchingAbove,
            (Sign::Zero, _) => PlaneSide::Within,
            (_, Sign::Positive) => PlaneSide::Crossing,
            (_, Sign::Zero) => PlaneSide::TouchingBelow,
            _ => PlaneSide::Below,
        })
    }

    fn extreme_sides<N: Ring>(&self, body: &Body<'_, N>) -> Option<[Sign; 2]> {
        let (normal, level) =
            (self.exact_normal::<N>(), self.elevation::<N>(Point3::ORIGIN) * body.weight());
        let mut sides = [Sign::Positive, Sign::Negative];
        let mut include = |side: Sign| sides = [sides[0].min(side), sides[1].max(side)];
        for height in body.points.iter().map(|point| normal.dot(point).plus(&level)) {
            if body.radius == 0.0 {
                include(height.certain_sign()?);
                continue;
            }
            for radius in [-body.radius, body.radius].map(N::from_f64) {
                include(
                    crate::algebra::Surd::new(
                        height.clone(),
                        radius,
                        normal.dot(&normal),
                        N::from_f64(1.0),
                    )
                    .side_of(0.0)?,
                );
            }
        }
        for direction in &body.directions {
            let ahead = normal.dot(direction).certain_sign()?;
            let ways = [Some(ahead), body.is_two_way().then_some(-ahead)];
            ways.into_iter().flatten().filter(|&way| way != Sign::Zero).for_each(&mut include);
        }
        Some(sides)
    }
}
