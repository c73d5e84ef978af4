//! Images of float points under an affine map, and the lines between them.
//!
//! A drawing's blocks and groups are made of these. Each is held as the floats that define it, with
//! an enclosure in double-doubles. Big integers are made only for a decision that needs them.

use crate::number::{DoubleDouble, Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::FloatSegment;
use crate::planar::affine::LazyMap;
use crate::point::Point;
use crate::simd::fused;
use std::sync::{Arc as Shared, OnceLock};

/// The image of `source` under `map`, or `source` itself if there is no map.
#[derive(Clone, Debug)]
pub(crate) struct MappedPoint {
    pub source: Point,
    pub map: Option<Shared<LazyMap>>,
}

impl MappedPoint {
    /// The point as (x/z, y/z), where z is positive.
    pub fn exact(&self) -> Vec3<Dyadic> {
        let source = Vec3::of(self.source.x, self.source.y, 1.0);
        match &self.map {
            Some(map) => map.apply(&source),
            None => source,
        }
    }

    pub fn is_written_as(&self, other: &Self) -> bool {
        self.source == other.source && self.has_map_of(other)
    }

    /// Whether the two are one point, as far as that takes no big integers to see.
    pub fn is_evidently(&self, other: &Self) -> bool {
        self.is_written_as(other)
            || before_common_map([self, other])
                .is_some_and(|[a, b]| is_zero(a.x - b.x) && is_zero(a.y - b.y))
    }

    fn has_map_of(&self, other: &Self) -> bool {
        match (&self.map, &other.map) {
            (Some(ours), Some(theirs)) => ours.is_written_as(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }
}

/// If the points' maps all end with one factor, the points just before it. An array's cells only differ by
/// translations there, so double-doubles hold their corners exactly, and can prove a tie.
fn before_common_map<const COUNT: usize>(
    points: [&MappedPoint; COUNT],
) -> Option<[Vec2<DoubleDouble>; COUNT]> {
    let (mut before, mut common) = ([Vec2::of(Point::ORIGIN); COUNT], None);
    for (before, point) in before.iter_mut().zip(points) {
        let last;
        (last, *before) = point.map.as_ref()?.up_to_last(point.source);
        if !common.get_or_insert(last).is_written_as(last) {
            return None;
        }
    }
    Some(before)
}

fn is_zero(value: DoubleDouble) -> bool {
    value.certain_sign() == Some(Sign::Zero)
}

/// Whether two vectors are surely parallel. Most sides in an array run along an axis before it is turned.
fn are_surely_parallel(a: Vec2<DoubleDouble>, b: Vec2<DoubleDouble>) -> bool {
    (is_zero(a.x) && is_zero(b.x))
        || (is_zero(a.y) && is_zero(b.y))
        || fused(
            #[inline(always)]
            || is_zero(a.cross(&b)),
        )
}

/// The coefficients of the line from one point towards another.
#[inline(always)]
pub(super) fn line_through([from, to]: [Vec2<DoubleDouble>; 2]) -> Vec3<DoubleDouble> {
    let direction = to.minus(&from);
    Vec3 { x: -direction.y, y: direction.x, z: from.cross(&direction) }
}

/// The line from one mapped point towards another.
#[derive(Debug)]
pub(crate) struct MappedLine {
    /// The coefficients. They may differ from the exact ones by a positive factor.
    enclosure: Vec3<DoubleDouble>,
    ends: [MappedPoint; 2],
    exact: OnceLock<Box<Vec3<Dyadic>>>,
}

impl MappedLine {
    #[inline(always)]
    pub fn new(ends: [MappedPoint; 2], enclosures: [Vec2<DoubleDouble>; 2]) -> Self {
        Self { enclosure: line_through(enclosures), ends, exact: OnceLock::new() }
    }

    #[inline(always)]
    pub fn coefficients<N: Ring>(&self) -> Vec3<N> {
        let exact = || Box::new(self.ends[0].exact().cross(&self.ends[1].exact()));
        Vec3::from_either(|| self.enclosure, || self.exact.get_or_init(exact).lift())
    }

    pub fn reversed(&self) -> Self {
        let [from, to] = self.ends.clone();
        Self { enclosure: self.enclosure.negated(), ends: [to, from], exact: OnceLock::new() }
    }

    pub fn is_written_as(&self, other: &Self) -> bool {
        self.ends.iter().zip(&other.ends).all(|(ours, theirs)| ours.is_written_as(theirs))
    }

    /// Whether the sources show that `point` is on the line. An affine map keeps points in line.
    pub fn evidently_holds(&self, point: &MappedPoint) -> bool {
        let [from, to] = &self.ends;
        if point.has_map_of(from) && point.has_map_of(to) {
            FloatSegment::between(from.source, to.source).side(point.source) == Sign::Zero
        } else {
            point.is_written_as(from)
                || point.is_written_as(to)
                || before_common_map([from, to, point])
                    .is_some_and(|[a, b, c]| are_surely_parallel(b.minus(&a), c.minus(&a)))
        }
    }

    /// Whether the sources show that the lines are parallel.
    pub fn is_evidently_parallel(&self, other: &Self) -> bool {
        let ([a, b], [c, d]) = (&self.ends, &other.ends);
        before_common_map([a, b, c, d])
            .is_some_and(|[a, b, c, d]| are_surely_parallel(b.minus(&a), d.minus(&c)))
    }

    /// Whether the sources show that the lines are one.
    pub fn evidently_coincides(&self, other: &Self) -> bool {
        other.ends.iter().all(|end| self.evidently_holds(end))
    }
}
