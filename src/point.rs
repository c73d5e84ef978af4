//! Plain coordinates.

use crate::error::{Error, require_finite};
use std::cmp::Ordering;

/// A point in the plane. Functions that take one also take `[x, y]` and `(x, y)`.
///
/// The fields may hold any `f64`. Shapes refuse those that are not finite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows upwards.
    pub y: f64,
}

impl Point {
    /// The point (0, 0).
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    /// The point (`x`, `y`).
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Whether neither coordinate is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The point as a shape stores it: finite, and with no negative zero.
    #[inline]
    pub(crate) fn checked(self) -> Result<Self, Error> {
        require_finite(&[self.x, self.y])?;
        Ok(Self::new(self.x + 0.0, self.y + 0.0))
    }

    /// A key for hashing. Points that are [checked](Self::checked) or rounded have equal keys if
    /// they are equal.
    #[inline]
    pub(crate) fn bits(self) -> [u64; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    /// Whether `self` comes strictly first by x, then y.
    #[inline(always)]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }

    /// The order by x, then y, of points that hold no NaN.
    #[inline(always)]
    pub(crate) fn order(self, other: Self) -> Ordering {
        float_order(self.x, other.x).then_with(|| float_order(self.y, other.y))
    }
}

/// The order of two numbers that are not NaN. Unlike `total_cmp`, it takes -0 for 0.
#[inline(always)]
pub(crate) fn float_order(a: f64, b: f64) -> Ordering {
    (a > b).cmp(&(a < b))
}

impl From<[f64; 2]> for Point {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f64, f64)> for Point {
    #[inline]
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// A point in space. Functions that take one also take `[x, y, z]` and `(x, y, z)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point3 {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    pub z: f64,
}

impl Point3 {
    /// The point (0, 0, 0).
    pub const ORIGIN: Self = Self::new(0.0, 0.0, 0.0);

    /// The point (`x`, `y`, `z`).
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Whether no coordinate is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The point as a shape stores it: finite, and with no negative zero.
    #[inline]
    pub(crate) fn checked(self) -> Result<Self, Error> {
        require_finite(&[self.x, self.y, self.z])?;
        Ok(Self::new(self.x + 0.0, self.y + 0.0, self.z + 0.0))
    }
}

impl From<[f64; 3]> for Point3 {
    #[inline]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<(f64, f64, f64)> for Point3 {
    #[inline]
    fn from((x, y, z): (f64, f64, f64)) -> Self {
        Self { x, y, z }
    }
}

impl From<Point3> for [f64; 3] {
    #[inline]
    fn from(point: Point3) -> Self {
        [point.x, point.y, point.z]
    }
}

/// Where a point is with respect to a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Strictly inside.
    Inside,
    /// Exactly on the boundary.
    Boundary,
    /// Strictly outside.
    Outside,
}

impl Location {
    /// Of a point from which a ray crosses the boundary this many times.
    pub(crate) fn by_parity(crossings: usize) -> Self {
        if crossings % 2 == 1 { Self::Inside } else { Self::Outside }
    }
}
