//! The directed line that a straight piece lies on.

use crate::number::{Estimate, Ring, Sign, Vec2, Vec3, sign_of};
use crate::point::Point;
use std::cmp::Ordering;

/// A directed line, as the numbers that define it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Carrier {
    /// From the first point towards the second.
    Through(Point, Point),
    /// From a point along a vector.
    Along(Point, Point),
    /// Where `a·x + b·y + c` is zero, with its positive side on the left.
    Implicit([f64; 3]),
}

impl Carrier {
    #[inline(always)]
    pub fn direction<N: Ring>(&self) -> Vec2<N> {
        match *self {
            Self::Through(from, to) => Vec2::between(from, to),
            Self::Along(_, direction) => Vec2::of(direction),
            Self::Implicit([a, b, _]) => Vec2::of(Point::new(b, -a)),
        }
    }

    /// The vector whose dot product with (x, y, 1) is positive on the left of the line.
    #[inline(always)]
    pub fn coefficients<N: Ring>(&self) -> Vec3<N> {
        match *self {
            Self::Through(anchor, _) | Self::Along(anchor, _) => {
                let direction = self.direction::<N>();
                Vec3 { z: Vec2::of(anchor).cross(&direction), x: -direction.y, y: direction.x }
            }
            Self::Implicit([a, b, c]) => Vec3::of(a, b, c),
        }
    }

    /// The signs of the direction's x and y.
    pub fn heading(&self) -> [Sign; 2] {
        // A difference of floats has the right sign even when it is rounded or overflows.
        let direction = self.direction::<Estimate>();
        [Sign::of(direction.x.value()), Sign::of(direction.y.value())]
    }

    pub fn is_vertical(&self) -> bool {
        self.heading()[0] == Sign::Zero
    }

    pub fn reversed(&self) -> Self {
        match *self {
            Self::Through(from, to) => Self::Through(to, from),
            Self::Along(anchor, Point { x, y }) => Self::Along(anchor, Point::new(-x, -y)),
            Self::Implicit([a, b, c]) => Self::Implicit([-a, -b, -c]),
        }
    }

    /// Positive if `other` points to the left of `self`, zero if they are parallel.
    #[inline]
    pub fn turn(&self, other: &Self) -> Sign {
        sign_of!(|N| self.direction::<N>().cross(&other.direction()))
    }

    /// Whether two parallel lines are the same line.
    pub fn coincides_with_parallel(&self, other: &Self) -> bool {
        let common = |axis: usize| {
            sign_of!(|N| {
                let Vec3 { x, y, .. } = self.coefficients::<N>().cross(&other.coefficients());
                if axis == 0 { x } else { y }
            })
        };
        common(usize::from(self.is_vertical())) == Sign::Zero
    }

    /// Which of two rightward lines is lower just to the right of `x`, which may be -∞.
    pub fn order_right_of(&self, other: &Self, x: f64) -> Ordering {
        let by_slope = || Ordering::from(self.turn(other)).reverse();
        let by_height = |x: f64| {
            Ordering::from(sign_of!(|N| {
                let (ours, theirs) = (self.height::<N>(x), other.height::<N>(x));
                ours.cross(&theirs)
            }))
        };
        if x == f64::NEG_INFINITY {
            by_slope().reverse().then_with(|| by_height(0.0))
        } else {
            by_height(x).then_with(by_slope)
        }
    }

    /// Floats below and above the line's y at `x`; infinite where nothing is known.
    pub fn enclose_height(&self, x: f64) -> [f64; 2] {
        let height = self.height::<Estimate>(x);
        height.x.enclose_quotient(height.y)
    }

    /// The line's y at `x`, as a numerator and a denominator.
    #[inline(always)]
    fn height<N: Ring>(&self, x: f64) -> Vec2<N> {
        let line = self.coefficients::<N>();
        Vec2 { x: -(line.x * N::from_f64(x) + line.z), y: line.y }
    }
}
