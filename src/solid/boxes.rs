//! Boxes in space, along the axes and turned.

use crate::error::{Error, require, require_finite};
use crate::number::{Ring, Vec3};
use crate::point::Point3;

/// A closed, filled box with sides along the axes. It may be flat, or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb3 {
    pub(crate) min: [f64; 3],
    pub(crate) max: [f64; 3],
}

impl Aabb3 {
    /// Holds nothing, and changes nothing in a union.
    pub(crate) const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    /// The box from its least corner to its greatest.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::InvertedBox`] if `min` exceeds `max` on an axis.
    pub fn new(min: impl Into<Point3>, max: impl Into<Point3>) -> Result<Self, Error> {
        let bounds = Self { min: min.into().checked()?.into(), max: max.into().checked()?.into() };
        require((0..3).all(|axis| bounds.min[axis] <= bounds.max[axis]), Error::InvertedBox)?;
        Ok(bounds)
    }

    /// The least corner.
    pub fn min(&self) -> Point3 {
        self.min.into()
    }

    /// The greatest corner.
    pub fn max(&self) -> Point3 {
        self.max.into()
    }

    /// Whether the open boxes meet: touching does not count, and a flat box meets nothing.
    pub fn interiors_intersect(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis].max(other.min[axis]) < self.max[axis].min(other.max[axis]))
    }

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Point3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(&Self { min: point.into(), max: point.into() })
        })
    }

    pub(crate) fn width(&self, axis: usize) -> f64 {
        self.max[axis] - self.min[axis]
    }

    /// The first of the axes along which the box is widest.
    pub(crate) fn widest_axis(&self) -> usize {
        (1..3).fold(
            0,
            |widest, axis| if self.width(axis) > self.width(widest) { axis } else { widest },
        )
    }

    #[inline(always)]
    pub(crate) fn union(mut self, other: &Self) -> Self {
        for axis in 0..3 {
            self.min[axis] =
                if other.min[axis] < self.min[axis] { other.min[axis] } else { self.min[axis] };
            self.max[axis] =
                if other.max[axis] > self.max[axis] { other.max[axis] } else { self.max[axis] };
        }
        self
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (0..3).fold(true, |meets, i| {
            meets & (self.min[i] <= other.max[i]) & (other.min[i] <= self.max[i])
        })
    }
}

/// A closed, filled box at any attitude. It may be flat, or a point.
///
/// ```
/// use toleft::{Convex, Cuboid};
/// // Exactly a quarter turn about z.
/// let turned = Cuboid::new([0.0; 3], [1.0, 2.0, 3.0], [0.0, 0.0, 1.0, 1.0])?;
/// assert!(turned.contains([2.0, 1.0, 3.0]));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub(crate) centre: Point3,
    pub(crate) half_sizes: [f64; 3],
    rotation: [f64; 4],
}

impl Cuboid {
    /// The box that reaches `half_sizes` each way from `centre`, turned about it by the quaternion
    /// `rotation`, given as `[x, y, z, w]`.
    ///
    /// The quaternion may have any length. It is divided out exactly, so the rotation is rigid.
    ///
    /// # Errors
    /// [`Error::NotFinite`], [`Error::InvertedBox`] if a size is negative, or [`Error::Singular`] if
    /// the quaternion is zero.
    pub fn new(
        centre: impl Into<Point3>,
        half_sizes: [f64; 3],
        rotation: [f64; 4],
    ) -> Result<Self, Error> {
        require_finite(&half_sizes).and(require_finite(&rotation))?;
        require(half_sizes.iter().all(|&size| size >= 0.0), Error::InvertedBox)?;
        require(rotation != [0.0; 4], Error::Singular)?;
        Ok(Self { centre: centre.into().checked()?, half_sizes, rotation })
    }

    /// The centre.
    pub fn centre(&self) -> Point3 {
        self.centre
    }

    /// How far the box reaches along each of its own axes.
    pub fn half_sizes(&self) -> [f64; 3] {
        self.half_sizes
    }

    /// The quaternion, as given.
    pub fn rotation(&self) -> [f64; 4] {
        self.rotation
    }

    /// The box's own axes, and the length that they all have.
    pub(crate) fn axes<N: Ring>(&self) -> ([Vec3<N>; 3], N) {
        let [x, y, z, w] = self.rotation;
        let (vector, w) = (Vec3::<N>::of(x, y, z), N::from_f64(w));
        let (square, twice) = (vector.dot(&vector), vector.plus(&vector));
        let turned = |axis: usize| {
            let unit = Vec3::unit(axis);
            let rest = vector.scaled(&twice[axis]).plus(&twice.cross(&unit).scaled(&w));
            unit.scaled(&w.times(&w).minus(&square)).plus(&rest)
        };
        ([0, 1, 2].map(turned), w.times(&w) + square)
    }
}
