//! Collects what tests of pairs find, and merges it into one row for each point.

use crate::number::Sign;
use crate::pieces::kind::Kind;
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{PieceId, PieceRef, Pieces, Sink};
use crate::planar::Aabb;

use crate::pieces::CoincidentPair;
use crate::search::classify::rows::RowBuilder;
use crate::search::overlap::sets::gather_sets;
use crate::util::radix_sort::Sorter;

const FEW_POINTS: usize = 6;

/// A *hit* is a point where one pair of pieces meets. A point of d pieces may have d²/2 hits.
pub(crate) struct Hits {
    /// Points outside it are not kept.
    area: Aabb,
    pub points: Vec<LazyPoint>,
    pub coincident: Vec<CoincidentPair>,
    sorter: Sorter,
    spare: Vec<LazyPoint>,
}

impl Sink for Hits {
    #[inline(always)]
    fn add_point(&mut self, point: LazyPoint) {
        if self.area.contains(point.rounded) {
            self.points.push(point);
        }
    }

    #[inline(always)]
    fn add_coincident(&mut self, pair: CoincidentPair) {
        self.coincident.push(pair);
    }
}

impl Hits {
    pub fn new(area: Aabb) -> Self {
        Self {
            area,
            points: Vec::new(),
            coincident: Vec::new(),
            sorter: Sorter::default(),
            spare: Vec::new(),
        }
    }

    /// Starts afresh, but keeps the buffers.
    pub fn reset(&mut self, area: Aabb) {
        self.area = area;
        self.points.clear();
        self.coincident.clear();
    }

    pub fn len(&self) -> usize {
        self.points.len() + self.coincident.len()
    }

    /// Sorts the hits by their rounded coordinates.
    pub fn sort(&mut self) {
        let points = &self.points;
        self.spare.clear();
        self.spare
            .extend(self.sorter.order(points.len(), |i| points[i].rounded).map(|i| points[i]));
        std::mem::swap(&mut self.points, &mut self.spare);
    }

    /// How many different rounded points the sorted hits have.
    pub fn count_rounded_points(&self) -> usize {
        self.points.chunk_by(|a, b| a.rounded == b.rounded).count()
    }

    /// Drops each hit whose pieces are both known at its point, and each redundant coincident pair.
    pub fn compact(&mut self, pieces: &Pieces) {
        let mut kept = Vec::new();
        let mut seen = Vec::new();
        self.for_each_point(pieces, |points, members| {
            seen.clear();
            seen.resize(members.len(), false);
            let mut is_new = |id: &PieceId| {
                !std::mem::replace(&mut seen[members.partition_point(|member| member < id)], true)
            };
            let telling = points.iter().filter(|point| {
                let [a, b] = &point.provenance.pieces;
                is_new(a) | is_new(b)
            });
            // A dropped pair may have been the one that gives the point its kind.
            kept.extend(telling.map(|&point| LazyPoint { pair_kind: None, ..point }));
        });
        self.points = kept;
        gather_sets(&mut self.coincident);
    }

    pub fn make_rows(&mut self, pieces: &Pieces, rows: &mut RowBuilder<'_>) {
        rows.reserve(self.points.len());
        self.for_each_point(pieces, |points, members| {
            // A crossing tells the point's kind at once.
            match points.iter().find(|point| point.is_crossing()) {
                Some(crossing) => rows.add(crossing, members, None),
                None => rows.add(&points[0], members, kind_from_pairs(points)),
            }
        });
    }

    /// Visits each exact point in the order of output, with its hits and its ascending pieces.
    fn for_each_point(&mut self, pieces: &Pieces, mut visit: impl FnMut(&[LazyPoint], &[PieceId])) {
        self.sort();
        let mut members = Vec::new();
        for alike in self.points.chunk_by_mut(|a, b| a.rounded == b.rounded) {
            if let [LazyPoint { provenance, .. }] = *alike {
                let [a, b] = provenance.pieces;
                visit(alike, &[a.min(b), a.max(b)]);
                continue;
            }
            gather(alike, &mut members);
            if are_plainly_one_point(pieces, alike, &members) {
                visit(alike, &members);
                continue;
            }
            alike.sort_unstable_by(|a, b| pieces.compare(a, b));
            for equal in alike.chunk_by_mut(|a, b| pieces.compare(a, b).is_eq()) {
                gather(equal, &mut members);
                visit(equal, &members);
            }
        }
    }
}

/// The kind of a point where no pieces cross, if the kind of each pair there is known.
///
/// The point is a touch if any piece passes through it, and otherwise an end. Every piece there is in
/// some hit, even where a search between two layers skips pairs, so the hits are enough to tell.
#[inline(always)]
fn kind_from_pairs(points: &[LazyPoint]) -> Option<Kind> {
    // `None` sorts first, so one unknown pair makes the result unknown. `Touch` sorts before `End`.
    points.iter().map(|point| point.pair_kind).min().flatten()
}

/// Lists the pieces of the hits, ascending. It also moves a float hit to the front, since predicates
/// are cheapest on that.
fn gather(points: &mut [LazyPoint], members: &mut Vec<PieceId>) {
    members.clear();
    if points.len() <= FEW_POINTS {
        // A selection sort that drops duplicates. It has no branch to mispredict.
        let mut floor = 0;
        loop {
            let ids = points.iter().flat_map(|point| point.provenance.pieces);
            let step = ids.fold(PieceId::MAX, |least, id| least.min(id.wrapping_sub(floor)));
            let Some(next) = floor.checked_add(step) else { break };
            members.push(next);
            floor = next + 1;
        }
    } else {
        members.extend(points.iter().flat_map(|point| point.provenance.pieces));
        members.sort_unstable();
        members.dedup();
    }
    points.swap(0, points.iter().position(LazyPoint::is_float).unwrap_or(0));
}

/// Whether hits that round alike can be shown to be one point without sorting them exactly.
///
/// Two lines cross only once, so crossings are one point if all their pieces hold the first. That
/// takes one test for each piece, where a sort would take several for each pair.
fn are_plainly_one_point(pieces: &Pieces, alike: &[LazyPoint], members: &[PieceId]) -> bool {
    let is_rounded_point = |LazyPoint { rounded, provenance, .. }: &LazyPoint| {
        let holds =
            |id: PieceId| pieces[id].is_plain() && pieces[id].corners.side(*rounded) == Sign::Zero;
        provenance.pieces.into_iter().all(holds)
    };
    // Where there are far more hits than pieces, the second test below is the cheaper.
    let are_few = alike.len() <= 2 * members.len();
    alike.iter().all(|point| point.is_float() || (are_few && is_rounded_point(point)))
        || (alike
            .iter()
            .all(|point| point.is_float() || point.provenance.recipe == Recipe::Crossing)
            && members.iter().all(|&id| {
                matches!(pieces.view(id), PieceRef::Straight(_))
                    && pieces.side_of_lazy_point(id, &pieces[id].plain_segment(), &alike[0])
                        == Sign::Zero
            }))
}
