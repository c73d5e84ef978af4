//! Boxes along the axes.

use crate::error::{Error, require};
use crate::point::Point;

/// A closed box with sides along the axes. It may have no width or no height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Aabb {
    /// The whole plane, and what rounds to infinity.
    pub(crate) const EVERYTHING: Self = Self {
        min: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
        max: Point::new(f64::INFINITY, f64::INFINITY),
    };

    /// The box from its lower left corner to its upper right.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::InvertedBox`] if `min` exceeds `max` on an axis.
    pub fn new(min: impl Into<Point>, max: impl Into<Point>) -> Result<Self, Error> {
        let (min, max) = (min.into().checked()?, max.into().checked()?);
        require(min.x <= max.x && min.y <= max.y, Error::InvertedBox)?;
        Ok(Self { min, max })
    }

    /// The lower left corner.
    pub fn min(&self) -> Point {
        self.min
    }

    /// The upper right corner.
    pub fn max(&self) -> Point {
        self.max
    }

    /// Whether `point` lies in the box or on its boundary.
    #[inline]
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.meets(&Self { min: point, max: point })
    }

    /// Whether the open boxes meet: touching does not count, and a flat box meets nothing.
    pub fn interiors_intersect(&self, other: &Self) -> bool {
        self.min.x.max(other.min.x) < self.max.x.min(other.max.x)
            && self.min.y.max(other.min.y) < self.max.y.min(other.max.y)
    }

    /// The box that has these two opposite corners.
    #[inline(always)]
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        let ordered = |a: f64, b: f64| if a < b { (a, b) } else { (b, a) };
        let ((left, right), (bottom, top)) = (ordered(a.x, b.x), ordered(a.y, b.y));
        Self { min: Point::new(left, bottom), max: Point::new(right, top) }
    }

    /// The box of one point and any others. None may hold a NaN.
    #[inline(always)]
    pub(crate) fn around(first: Point, others: impl IntoIterator<Item = Point>) -> Self {
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        others.into_iter().fold(Self { min: first, max: first }, |Self { min, max }, point| Self {
            min: Point::new(least(min.x, point.x), least(min.y, point.y)),
            max: Point::new(most(max.x, point.x), most(max.y, point.y)),
        })
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The box with each side moved outwards by `margin`, to the nearest float.
    #[inline]
    pub(crate) fn widened(self, margin: f64) -> Self {
        let moved = |corner: Point, by: f64| Point::new(corner.x + by, corner.y + by);
        Self { min: moved(self.min, -margin), max: moved(self.max, margin) }
    }

    /// Counter-clockwise from the lower left.
    pub(crate) fn corners(&self) -> [Point; 4] {
        let Self { min, max } = *self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }
}
