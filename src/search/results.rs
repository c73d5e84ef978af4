//! What a search gives.

use super::classify::rows::{Row, Rows};
use super::options::Statistics;
use super::overlap::{OverlapRow, Overlaps};
use crate::pieces::Pieces;
use crate::pieces::kind::Kind;
use crate::pieces::point::LazyPoint;
use crate::planar::{ExactPoint, Stretch};
use crate::point::Point;
use std::fmt;
use std::sync::Arc;

/// Which of a search's slices a curve is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// The only slice, or the first of two.
    First,
    /// The second of two.
    Second,
}

/// A curve that was given to a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CurveId {
    layer: Layer,
    index: usize,
}

impl CurveId {
    /// The curve at `index` in a layer.
    pub const fn new(layer: Layer, index: usize) -> Self {
        Self { layer, index }
    }

    /// The slice that holds the curve.
    #[inline]
    pub fn layer(self) -> Layer {
        self.layer
    }

    /// The curve's index in that slice.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }
}

/// The points where curves meet, and the stretches that they share.
#[derive(Clone)]
pub struct Intersections {
    pub(crate) pieces: Arc<Pieces>,
    /// Each slab's rows, after the number of rows before them.
    slabs: Vec<(usize, Rows)>,
    overlaps: Overlaps,
    pub(crate) statistics: Statistics,
}

impl Intersections {
    /// One row for each exact point, sorted by rounded x, then rounded y. Distinct points that
    /// round alike keep their own rows, in exact order.
    pub fn points(
        &self,
    ) -> impl ExactSizeIterator<Item = IntersectionPoint<'_>> + DoubleEndedIterator + Clone {
        // Rows are mostly read in order, so the last slab is remembered.
        let mut slab = 0;
        (0..self.point_count()).map(move |index| {
            let (before, rows) = &self.slabs[slab];
            if !(*before..before + rows.points.len()).contains(&index) {
                slab = self.slab_of(index);
            }
            self.point_in(slab, index)
        })
    }

    /// The row at this index among [`Self::points`], in O(log n).
    pub fn point(&self, place: usize) -> Option<IntersectionPoint<'_>> {
        (place < self.point_count()).then(|| self.point_in(self.slab_of(place), place))
    }

    fn slab_of(&self, index: usize) -> usize {
        self.slabs.partition_point(|(before, _)| *before <= index) - 1
    }

    #[inline]
    fn point_in(&self, slab: usize, index: usize) -> IntersectionPoint<'_> {
        let (before, rows) = &self.slabs[slab];
        IntersectionPoint { pieces: &self.pieces, rows, row: &rows.points[index - before] }
    }

    /// One row for each stretch that two or more pieces cover, split at every end of a piece along
    /// it. They are sorted by their rounded starts, and their order is fixed by the input alone.
    pub fn overlaps(
        &self,
    ) -> impl ExactSizeIterator<Item = Overlap<'_>> + DoubleEndedIterator + Clone {
        self.overlaps.rows.iter().map(|row| Overlap { found: self, row })
    }

    /// Whether there is neither a point nor an overlap.
    pub fn is_empty(&self) -> bool {
        self.slabs.is_empty() && self.overlaps.rows.is_empty()
    }

    /// What the search did. In a batch of a stream it is all zeros: the stream gives its own.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn point_count(&self) -> usize {
        self.slabs.last().map_or(0, |(before, rows)| before + rows.points.len())
    }

    pub(crate) fn empty(pieces: &Arc<Pieces>) -> Self {
        Self::of_overlaps(pieces, Overlaps::default())
    }

    pub(crate) fn of_points(pieces: &Arc<Pieces>, rows: Rows) -> Self {
        let slabs = if rows.points.is_empty() { Vec::new() } else { vec![(0, rows)] };
        Self { slabs, ..Self::empty(pieces) }
    }

    pub(crate) fn of_overlaps(pieces: &Arc<Pieces>, overlaps: Overlaps) -> Self {
        Self {
            pieces: Arc::clone(pieces),
            slabs: Vec::new(),
            overlaps,
            statistics: Statistics::default(),
        }
    }

    /// Adds the next batch of a stream, in which only the last has overlaps.
    pub(crate) fn append(&mut self, batch: Self) {
        for (_, rows) in batch.slabs {
            self.slabs.push((self.point_count(), rows));
        }
        self.overlaps = batch.overlaps;
    }
}

/// A point where curves meet.
#[derive(Clone, Copy)]
pub struct IntersectionPoint<'a> {
    pub(crate) pieces: &'a Pieces,
    rows: &'a Rows,
    row: &'a Row,
}

impl<'a> IntersectionPoint<'a> {
    /// The point, rounded as [`ExactPoint::point`] says.
    #[inline]
    pub fn point(&self) -> Point {
        self.row.point
    }

    /// The point, exactly.
    pub fn exact(&self) -> ExactPoint {
        self.pieces.exact(&self.lazy_point())
    }

    pub(crate) fn lazy_point(&self) -> LazyPoint {
        LazyPoint::new(self.row.point, self.row.provenance.pieces, self.row.provenance.recipe)
    }

    #[inline]
    pub(crate) fn labels(&self) -> &'a [u32] {
        let [first, end] = self.row.curves;
        &self.rows.curves[first as usize..end as usize]
    }

    /// How the curves meet.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.row.kind
    }

    /// Every curve that holds the point, ascending, each once.
    #[inline]
    pub fn curves(&self) -> impl ExactSizeIterator<Item = CurveId> + Clone + use<'a> {
        identify(self.pieces, self.labels())
    }
}

/// A stretch that curves share, or that one curve covers twice.
#[derive(Clone, Copy)]
pub struct Overlap<'a> {
    found: &'a Intersections,
    row: &'a OverlapRow,
}

impl<'a> Overlap<'a> {
    /// The rounded start, or `None` if the stretch comes from infinity or is a whole conic.
    pub fn start(&self) -> Option<Point> {
        self.row.start.map(|point| point.rounded)
    }

    /// The rounded end, or `None` if the stretch goes on for ever or is a whole conic.
    pub fn end(&self) -> Option<Point> {
        self.row.end.map(|point| point.rounded)
    }

    /// The stretch, exactly.
    pub fn exact(&self) -> Stretch {
        self.row.stretch(&self.found.pieces)
    }

    /// Every curve that covers the stretch, ascending, each once.
    pub fn curves(&self) -> impl ExactSizeIterator<Item = CurveId> + Clone + use<'a> {
        identify(&self.found.pieces, self.labels())
    }

    pub(crate) fn labels(&self) -> &'a [u32] {
        &self.found.overlaps.curves[self.row.curves.clone()]
    }
}

#[inline]
pub(crate) fn identify<'a>(
    pieces: &Pieces,
    curves: &'a [u32],
) -> impl ExactSizeIterator<Item = CurveId> + Clone + use<'a> {
    let in_first_layer = pieces.first_layer_curves();
    curves.iter().map(move |&curve| match curve.checked_sub(in_first_layer) {
        Some(index) => CurveId { layer: Layer::Second, index: index as usize },
        None => CurveId { layer: Layer::First, index: curve as usize },
    })
}

impl fmt::Debug for Intersections {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.points()).entries(self.overlaps()).finish()
    }
}

impl fmt::Debug for IntersectionPoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IntersectionPoint")
            .field("kind", &self.kind())
            .field("point", &self.point())
            .field("curves", &self.curves().collect::<Vec<_>>())
            .finish()
    }
}

impl fmt::Debug for Overlap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlap")
            .field("start", &self.start())
            .field("end", &self.end())
            .field("curves", &self.curves().collect::<Vec<_>>())
            .finish()
    }
}
