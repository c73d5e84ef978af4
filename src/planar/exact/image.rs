//! Polylines and segments under an affine map, held as the floats that were drawn.
//!
//! A drawing's blocks and groups are made of these. A search needs only their rounded ends, and settles
//! ties among the images under one map on their sources. So exact points are made only on demand.

use super::mapped::line_through;
use super::point::round_enclosure;
use crate::number::{DoubleDouble, Sign, Vec2, Vec3, sign_of};
use crate::planar::affine::LazyMap;
use crate::planar::{End, ExactPoint, FloatSegment, LinearPiece, Meet, Tip};
use crate::point::Point;
use crate::simd::fused;
use std::sync::{Arc as Shared, OnceLock};

/// The image of a polyline.
#[derive(Clone, Debug)]
pub(crate) struct MappedPolyline {
    /// There is at least one, and none is the same as the one before.
    sources: Box<[Point]>,
    map: Shared<LazyMap>,
}

/// A vertex of a [`MappedPolyline`].
#[derive(Clone, Copy)]
struct Vertex {
    source: Point,
    rounded: Point,
    is_float: bool,
}

/// A leg of a [`MappedPolyline`], from left to right.
pub(crate) struct MappedLeg {
    pub rounded: FloatSegment,
    /// The polyline runs from its right end to its left.
    pub is_reversed: bool,
    /// `None` if the rounded ends are exact.
    pub exact: Option<MappedSegment>,
}

impl MappedPolyline {
    pub fn new(points: &[Point], map: &Shared<LazyMap>) -> Self {
        let mut sources = points.to_vec();
        sources.dedup();
        let map = Shared::clone(LazyMap::peeled(map, &mut sources));
        Self { sources: sources.into(), map }
    }

    pub fn transformed(&self, map: &Shared<LazyMap>) -> Self {
        Self::new(&self.sources, &Shared::new(self.map.followed_by(map)))
    }

    pub fn is_closed(&self) -> bool {
        self.sources.first() == self.sources.last()
    }

    pub fn is_point(&self) -> bool {
        self.sources.len() == 1
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = ExactPoint> {
        self.sources.iter().map(|&source| ExactPoint::image(source, &self.map))
    }

    /// Visits the legs in the order drawn.
    #[inline(always)]
    pub fn visit_legs(&self, mut visit: impl FnMut(MappedLeg)) {
        fused(
            #[inline(always)]
            || {
                let mut before = None;
                for &source in &self.sources {
                    let (rounded, is_float) = round_enclosure(self.map.enclose_image(source))
                        .unwrap_or_else(|| self.round_exactly(source));
                    let to = Vertex { source, rounded, is_float };
                    if let Some(from) = before.replace(to) {
                        visit(self.leg(from, to));
                    }
                }
            },
        )
    }

    #[cold]
    fn round_exactly(&self, source: Point) -> (Point, bool) {
        let image = ExactPoint::image(source, &self.map);
        (image.point(), image.is_float())
    }

    #[inline(always)]
    fn leg(&self, from: Vertex, to: Vertex) -> MappedLeg {
        let is_reversed = if from.rounded.x != to.rounded.x || (from.is_float && to.is_float) {
            to.rounded.precedes(from.rounded)
        } else {
            ExactPoint::image(to.source, &self.map) < ExactPoint::image(from.source, &self.map)
        };
        let [start, end] = if is_reversed { [to, from] } else { [from, to] };
        let exact = (!(start.is_float && end.is_float)).then(|| MappedSegment {
            sources: [start.source, end.source],
            are_floats: [start.is_float, end.is_float],
            map: Shared::clone(&self.map),
            linear: OnceLock::new(),
        });
        MappedLeg {
            rounded: FloatSegment { start: start.rounded, end: end.rounded },
            is_reversed,
            exact,
        }
    }
}

/// The image of a segment that is not a point.
#[derive(Debug)]
pub(crate) struct MappedSegment {
    /// Those of the image's left end and its right end.
    sources: [Point; 2],
    are_floats: [bool; 2],
    map: Shared<LazyMap>,
    linear: OnceLock<Box<LinearPiece>>,
}

impl MappedSegment {
    /// The same segment, with exact ends.
    pub fn linear(&self) -> &LinearPiece {
        self.linear.get_or_init(|| {
            let [start, end] = self.sources.map(|source| ExactPoint::image(source, &self.map));
            Box::new(LinearPiece::between(&start, &end))
        })
    }

    #[inline(always)]
    pub fn source(&self, end: End) -> Point {
        end.pick(self.sources[0], self.sources[1])
    }

    #[inline(always)]
    pub fn has_float_end(&self, end: End) -> bool {
        end.pick(self.are_floats[0], self.are_floats[1])
    }

    /// The coefficients of the supporting line, up to a positive factor.
    #[inline(always)]
    pub fn enclose_line(&self) -> Vec3<DoubleDouble> {
        line_through([
            self.map.enclose_image(self.sources[0]),
            self.map.enclose_image(self.sources[1]),
        ])
    }

    /// Whether the two are under one map, as the methods below need.
    #[inline(always)]
    pub fn has_map_of(&self, other: &Self) -> bool {
        self.map.is_written_as(&other.map)
    }

    /// As [`LinearPiece::meet`], but an overlap's ends are in either order.
    pub fn meet(&self, other: &Self) -> Meet<Tip> {
        let ([a, b], [c, d]) = (self.sources, other.sources);
        let tip = |point: Point| match point {
            _ if point == a => Tip::OurStart,
            _ if point == b => Tip::OurEnd,
            _ if point == c => Tip::TheirStart,
            _ => Tip::TheirEnd,
        };
        match FloatSegment::between(a, b).meet(&FloatSegment::between(c, d)) {
            Meet::Apart => Meet::Apart,
            Meet::Crossing => Meet::Crossing,
            Meet::At(point) => Meet::At(tip(point)),
            Meet::Overlap(from, to) => Meet::Overlap(tip(from), tip(to)),
        }
    }

    /// Positive if `other` points to the left of `self`, zero if they are parallel.
    pub fn turn(&self, other: &Self) -> Sign {
        let ([a, b], [c, d]) = (self.sources, other.sources);
        sign_of!(|N| Vec2::<N>::between(a, b).cross(&Vec2::between(c, d))) * self.map.orientation()
    }

    /// Positive if the image of `source` is to the left of the supporting line.
    pub fn side_of_image(&self, source: Point) -> Sign {
        let [start, end] = self.sources;
        let side = FloatSegment::between(start, end).side(source) * self.map.orientation();
        if start.precedes(end) { side } else { -side }
    }
}
