//! Small vectors over any rung, in which formulas read as they do on paper.

use super::{Dyadic, Ring, Sign};
use crate::point::{Point, Point3};

#[derive(Clone, Copy, Debug, PartialEq)]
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

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        Self { x: self.x.plus(&other.x), y: self.y.plus(&other.y) }
    }

    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        Self { x: self.x.minus(&other.x), y: self.y.minus(&other.y) }
    }

    #[inline(always)]
    pub fn scaled(&self, factor: &N) -> Self {
        Self { x: self.x.times(factor), y: self.y.times(factor) }
    }

    /// Turned a quarter counter-clockwise.
    #[inline(always)]
    pub fn perpendicular(&self) -> Self {
        Self { x: -self.y.clone(), y: self.x.clone() }
    }

    #[inline(always)]
    pub fn convert<M>(&self, convert: impl Fn(&N) -> M) -> Vec2<M> {
        Vec2 { x: convert(&self.x), y: convert(&self.y) }
    }

    #[inline(always)]
    pub fn cast<M: From<N>>(&self) -> Vec2<M> {
        Vec2 { x: self.x.clone().into(), y: self.y.clone().into() }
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
    pub fn at(point: Point3) -> Self {
        Self::of(point.x, point.y, point.z)
    }

    #[inline(always)]
    pub fn unit(axis: usize) -> Self {
        Self::of(f64::from(axis == 0), f64::from(axis == 1), f64::from(axis == 2))
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        Self { x: self.x.plus(&other.x), y: self.y.plus(&other.y), z: self.z.plus(&other.z) }
    }

    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        Self { x: self.x.minus(&other.x), y: self.y.minus(&other.y), z: self.z.minus(&other.z) }
    }

    #[inline(always)]
    pub fn scaled(&self, factor: &N) -> Self {
        Self { x: self.x.times(factor), y: self.y.times(factor), z: self.z.times(factor) }
    }

    #[inline(always)]
    pub fn negated(&self) -> Self {
        Self { x: -self.x.clone(), y: -self.y.clone(), z: -self.z.clone() }
    }

    /// `None` if this rung is unsure.
    #[inline(always)]
    pub fn is_zero(&self) -> Option<bool> {
        let signs = [self.x.certain_sign(), self.y.certain_sign(), self.z.certain_sign()];
        if signs.iter().flatten().any(|&sign| sign != Sign::Zero) {
            Some(false)
        } else {
            (!signs.contains(&None)).then_some(true)
        }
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

impl Vec3<Dyadic> {
    pub fn lift<N: Ring>(&self) -> Vec3<N> {
        Vec3 { x: N::from_dyadic(&self.x), y: N::from_dyadic(&self.y), z: N::from_dyadic(&self.z) }
    }
}

impl<N> std::ops::Index<usize> for Vec3<N> {
    type Output = N;

    #[inline(always)]
    fn index(&self, axis: usize) -> &N {
        [&self.x, &self.y, &self.z][axis]
    }
}
