//! Images of float points under an affine map, and the lines between them.
//!
//! A drawing's blocks and groups are made of these. Each is held as the floats that define it, with
//! an enclosure in double-doubles. Big integers are made only for a decision that needs them.

use crate::number::{DoubleDouble, Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::FloatSegment;
use crate::planar::affine::LazyMap;
use crate::point::Point;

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

    fn has_map_of(&self, other: &Self) -> bool {
        match (&self.map, &other.map) {
            (Some(ours), Some(theirs)) => ours.is_written_as(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }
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
    pub fn new(ends: [MappedPoint; 2], [from, to]: [Vec2<DoubleDouble>; 2]) -> Self {
        let direction = to.minus(&from);
        let enclosure = Vec3 { x: -direction.y, y: direction.x, z: from.cross(&direction) };
        Self { enclosure, ends, exact: OnceLock::new() }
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
            point.is_written_as(from) || point.is_written_as(to)
        }
    }
}
