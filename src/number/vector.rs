//! Small vectors over any rung, in which formulas read as they do on paper.

use super::Ring;
use crate::point::{Point, Point3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vec2<N> {
    pub x: N,
    pub y: N,
}

impl<N: Ring> Vec2<N> {
    #[inline(always)]
    pub fn of(point: Point) -> Self {
        Self { x: N::from_f64(point.x), y: N::from_f64(point.y) }
    }

    #[inline(always)]
    pub fn between(from: Point, to: Point) -> Self {
        Self { x: N::difference(to.x, from.x), y: N::difference(to.y, from.y) }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> N {
        self.x.times(&other.x) + self.y.times(&other.y)
    }

    /// Positive if `other` points to the left of `self`.
    #[inline(always)]
    pub fn cross(&self, other: &Self) -> N {
        self.x.times(&other.y) - self.y.times(&other.x)
    }
}

/// A vector in space; or, in the plane, the point (x/z, y/z) or the coefficients of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vec3<N> {
    pub x: N,
    pub y: N,
    pub z: N,
}

impl<N: Ring> Vec3<N> {
    #[inline(always)]
    pub fn of(x: f64, y: f64, z: f64) -> Self {
        Self { x: N::from_f64(x), y: N::from_f64(y), z: N::from_f64(z) }
    }

    #[inline(always)]
    pub fn between(from: Point3, to: Point3) -> Self {
        Self {
            x: N::difference(to.x, from.x),
            y: N::difference(to.y, from.y),
            z: N::difference(to.z, from.z),
        }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> N {
        self.x.times(&other.x) + self.y.times(&other.y) + self.z.times(&other.z)
    }

    #[inline(always)]
    pub fn cross(&self, other: &Self) -> Self {
        Self {
            x: self.y.times(&other.z) - self.z.times(&other.y),
            y: self.z.times(&other.x) - self.x.times(&other.z),
            z: self.x.times(&other.y) - self.y.times(&other.x),
        }
    }
}
