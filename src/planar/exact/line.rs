//! The supporting line of a straight piece.

use super::mapped::MappedLine;
use crate::number::{CachedVec3, DoubleDouble, Dyadic, Filtered, Ring, Sign, Vec2, Vec3, sign_of};
use crate::planar::{Aabb, Axis, ExactPoint};
use crate::point::Point;
use crate::simd::fused;
use std::cmp::Ordering;
use std::sync::Arc as Shared;

/// A directed line, as the numbers that define it.
#[derive(Clone, Debug)]
pub(crate) enum SupportLine {
    /// From the first point towards the second.
    Through(Point, Point),
    /// From a point along a vector.
    Along(Point, Point),
    /// Where `a·x + b·y + c` is zero, with its positive side on the left.
    Implicit([f64; 3]),
    /// The same, with coefficients that are not floats.
    Exact(Shared<CachedVec3>),
    /// Between the images of two float points.
    Mapped(Shared<MappedLine>),
}

impl SupportLine {
    /// The coefficients are scaled to about one, so that the filters neither overflow nor underflow.
    pub fn exact(line: Vec3<Dyadic>) -> Self {
        let size = line.x.abs().max(line.y.abs()).magnitude();
        Self::Exact(Shared::new(CachedVec3::new(line.scaled(&Dyadic::power_of_two(-size)))))
    }

    /// From one rational point towards another.
    pub fn joining(from: &ExactPoint, to: &ExactPoint) -> Self {
        if from.is_float() && to.is_float() {
            return Self::Through(from.point(), to.point());
        }
        let (Some((start, first)), Some((end, second))) = (from.as_mapped(), to.as_mapped()) else {
            return Self::exact(from.rational_parts().cross(&to.rational_parts()));
        };
        Self::Mapped(Shared::new(fused(
            #[inline(always)]
            || MappedLine::new([start, end], [first, second]),
        )))
    }

    /// Rightwards through a rational point.
    pub fn level_through(point: &ExactPoint) -> Self {
        Self::exact(point.rational_parts().cross(&Vec3::of(1.0, 0.0, 0.0)))
    }

    pub fn vertical(x: f64) -> Self {
        Self::Through(Point::new(x, 0.0), Point::new(x, 1.0))
    }

    pub fn vertical_at(x: Dyadic) -> Self {
        match x.rounded() {
            float if float.is_finite() && Dyadic::from_f64(float) == x => Self::vertical(float),
            _ => Self::exact(Vec3 { x: (-1).into(), y: 0.into(), z: x }),
        }
    }

    #[inline(always)]
    pub fn direction<N: Ring>(&self) -> Vec2<N> {
        match *self {
            Self::Through(from, to) => Vec2::between(from, to),
            Self::Along(_, direction) => Vec2::of(direction),
            Self::Implicit([a, b, _]) => Vec2::of(Point::new(b, -a)),
            Self::Exact(ref line) => direction_of(line.lift()),
            Self::Mapped(ref line) => direction_of(line.coefficients()),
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
            Self::Exact(ref line) => line.lift(),
            Self::Mapped(ref line) => line.coefficients(),
        }
    }

    /// The signs of the direction's x and y.
    pub fn heading(&self) -> [Sign; 2] {
        match self {
            Self::Exact(line) => [line.exact.y.sign(), -line.exact.x.sign()],
            Self::Mapped(_) => signs(self.direction::<DoubleDouble>())
                .or_else(|| signs(self.direction::<Dyadic>()))
                .expect("exact arithmetic is never unsure"),
            Self::Through(..) | Self::Along(..) | Self::Implicit(_) => {
                // A difference of floats has the right sign even when it is rounded or overflows.
                let direction = self.direction::<Filtered>();
                [Sign::of(direction.x.value()), Sign::of(direction.y.value())]
            }
        }
    }

    /// Whether the two are one line by the same numbers, which takes no arithmetic to see.
    pub fn is_written_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Through(a, b), Self::Through(c, d)) | (Self::Along(a, b), Self::Along(c, d)) => {
                a == c && b == d
            }
            (Self::Implicit(ours), Self::Implicit(theirs)) => ours == theirs,
            (Self::Exact(a), Self::Exact(b)) => (0..3).all(|i| a.exact[i] == b.exact[i]),
            (Self::Mapped(a), Self::Mapped(b)) => a.is_written_as(b),
            _ => false,
        }
    }

    /// Whether the two are one line, whichever way each runs, as far as that takes no big integers to see.
    pub fn is_evidently(&self, other: &Self) -> bool {
        self.is_written_as(other)
            || matches!((self, other), (Self::Mapped(a), Self::Mapped(b)) if a.evidently_coincides(b))
    }

    /// Reads the memory that [`Self::coefficients`] will need, as a prefetch. The value means nothing.
    #[inline(always)]
    pub fn touch(&self) -> f64 {
        let Self::Mapped(line) = self else { return 0.0 };
        let Vec3 { x, z, .. } = line.coefficients::<DoubleDouble>();
        x.parts().1 + z.parts().1
    }

    pub fn is_vertical(&self) -> bool {
        self.heading()[0] == Sign::Zero
    }

    pub fn reversed(&self) -> Self {
        match *self {
            Self::Through(from, to) => Self::Through(to, from),
            Self::Along(anchor, Point { x, y }) => Self::Along(anchor, Point::new(-x, -y)),
            Self::Implicit([a, b, c]) => Self::Implicit([-a, -b, -c]),
            Self::Exact(ref line) => Self::exact(line.exact.negated()),
            Self::Mapped(ref line) => Self::Mapped(Shared::new(line.reversed())),
        }
    }

    /// Positive if `other` points to the left of `self`, zero if they are parallel.
    #[inline]
    pub fn turn(&self, other: &Self) -> Sign {
        if self.is_written_as(other) {
            return Sign::Zero;
        } else if let (Self::Mapped(ours), Self::Mapped(theirs)) = (self, other)
            && !self.direction::<Filtered>().cross(&other.direction()).is_certain()
            && ours.is_evidently_parallel(theirs)
        {
            return Sign::Zero;
        }
        sign_of!(|N| self.direction::<N>().cross(&other.direction()))
    }

    /// Whether two parallel lines are the same line.
    pub fn coincides_with_parallel(&self, other: &Self) -> bool {
        // The cross product is the lines' common direction, at infinity, or zero if they coincide.
        let axis = if self.is_vertical() { Axis::Y } else { Axis::X };
        let along_axis = || {
            sign_of!(|N| {
                let Vec3 { x, y, .. } = self.coefficients::<N>().cross(&other.coefficients());
                axis.pick(x, y)
            })
        };
        self.is_evidently(other) || along_axis() == Sign::Zero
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
        if self.is_written_as(other) {
            Ordering::Equal
        } else if x == f64::NEG_INFINITY {
            by_slope().reverse().then_with(|| by_height(0.0))
        } else {
            by_height(x).then_with(by_slope)
        }
    }

    /// Whether the filter is sure that the line misses whatever rounds into `bounds`.
    #[inline]
    pub fn surely_misses(&self, bounds: &Aabb) -> bool {
        let [first, rest @ ..] =
            bounds.corners().map(|corner| ExactPoint::side_when_rounded(corner, self));
        first.is_some() && rest == [first; 3]
    }

    /// Floats below and above the line's y at `x`; infinite where nothing is known.
    pub fn enclose_height(&self, x: f64) -> [f64; 2] {
        let height = self.height::<Filtered>(x);
        height.x.enclose_quotient(height.y)
    }

    /// The line's y at `x`, as a numerator and a denominator.
    #[inline(always)]
    fn height<N: Ring>(&self, x: f64) -> Vec2<N> {
        let line = self.coefficients::<N>();
        Vec2 { x: -(line.x * N::from_f64(x) + line.z), y: line.y }
    }
}

#[inline(always)]
fn direction_of<N: Ring>(line: Vec3<N>) -> Vec2<N> {
    Vec2 { x: line.y, y: -line.x }
}

fn signs<N: Ring>(vector: Vec2<N>) -> Option<[Sign; 2]> {
    Some([vector.x.certain_sign()?, vector.y.certain_sign()?])
}
