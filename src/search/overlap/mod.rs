//! The final step of a search: along each set of coincident pieces, the stretches that two or more cover.

pub(crate) mod sets;
pub(crate) mod window;

use crate::pieces::CoincidentPair;
use crate::pieces::point::LazyPoint;
use crate::pieces::{PieceId, PieceRef, Pieces};
use crate::planar::conic::Conic;
use crate::planar::{Aabb, ExactPoint, LinearPiece, Stretch};
use crate::util::radix_sort::Sorter;
use sets::gather_sets;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct OverlapRow {
    pub start: Option<LazyPoint>,
    pub end: Option<LazyPoint>,
    /// The lowest piece that covers the stretch.
    pub piece: PieceId,
    /// Where the row's curves are in [`Overlaps::curves`].
    pub curves: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    pub rows: Vec<OverlapRow>,
    pub curves: Vec<u32>,
}

impl OverlapRow {
    pub fn stretch(&self, pieces: &Pieces) -> Stretch {
        let [start, end] = [self.start, self.end].map(|end| end.map(|point| pieces.exact(&point)));
        match pieces.view(self.piece) {
            PieceRef::Conic(arc) => Stretch::curved(&arc.conic, start.zip(end).map(Into::into)),
            PieceRef::Straight(straight) => Stretch::straight(LinearPiece {
                support: straight.support_line().into_owned(),
                start,
                end,
            }),
        }
    }
}

impl Overlaps {
    pub fn from_coincident_pairs(pieces: &Pieces, mut coincident: Vec<CoincidentPair>) -> Self {
        // An overlap is split only at an arc's own ends, so the arc's first piece stands for all of it.
        coincident.as_flattened_mut().iter_mut().for_each(|id| *id = pieces.siblings(*id).start);
        gather_sets(&mut coincident);
        let mut overlaps = Self::default();
        let (mut breaks, mut covering) = (Vec::new(), Vec::new());
        for set in coincident.chunk_by(|a, b| a[0] == b[0]) {
            breaks.clear();
            covering.clear();
            let members = set.iter().map(|&[_, id]| id);
            match pieces.view(set[0][1]) {
                PieceRef::Conic(arc) => {
                    arrange_around(pieces, &arc.conic, members, &mut breaks, &mut covering);
                    // The stretch that holds the conic's left extreme runs from the last end to the first.
                    overlaps.walk(pieces, breaks.last().copied(), &breaks, &mut covering);
                    if breaks.is_empty() {
                        overlaps.add(pieces, None, None, &covering);
                    }
                }
                PieceRef::Straight(_) => {
                    arrange_along(pieces, members, &mut breaks, &mut covering);
                    overlaps.walk(pieces, None, &breaks, &mut covering);
                    overlaps.add(pieces, breaks.last().copied(), None, &covering);
                }
            }
        }
        // How pieces were grouped into sets depends on the strategy, so the order of rows must not.
        let rows = &overlaps.rows;
        let start = |&i: &usize| rows[i].start.map_or(Aabb::EVERYTHING.min, |point| point.rounded);
        let mut order: Vec<_> = Sorter::default().order(rows.len(), |i| start(&i)).collect();
        for alike in order.chunk_by_mut(|a, b| start(a) == start(b)) {
            alike.sort_unstable_by_key(|&i| (rows[i].piece, i));
        }
        Self { rows: order.into_iter().map(|i| rows[i].clone()).collect(), ..overlaps }
    }

    /// Adds the stretches from `start` through sorted `breaks`, at each of which a piece enters or
    /// leaves `covering`.
    fn walk(
        &mut self,
        pieces: &Pieces,
        mut start: Option<LazyPoint>,
        breaks: &[LazyPoint],
        covering: &mut Vec<PieceId>,
    ) {
        for here in breaks.chunk_by(|a, b| pieces.are_one_point(a, b)) {
            self.add(pieces, start.replace(here[0]), Some(here[0]), covering);
            covering.extend(here.iter().map(|end| pieces.siblings(end.provenance.pieces[0]).start));
            covering.sort();
            remove_pairs(covering);
        }
    }

    fn add(
        &mut self,
        pieces: &Pieces,
        start: Option<LazyPoint>,
        end: Option<LazyPoint>,
        covering: &[PieceId],
    ) {
        if pieces.hold_opposed_pair(covering) {
            let first = self.curves.len();
            let by_curve = covering.chunk_by(|&a, &b| pieces.label(a) == pieces.label(b));
            self.curves.extend(by_curve.map(|ids| pieces.label(ids[0])));
            let curves = first..self.curves.len();
            self.rows.push(OverlapRow { start, end, piece: covering[0], curves });
        }
    }
}

/// Sorts the ends of straight pieces, and lists those that cover the line before the first.
fn arrange_along(
    pieces: &Pieces,
    members: impl Iterator<Item = PieceId>,
    breaks: &mut Vec<LazyPoint>,
    covering: &mut Vec<PieceId>,
) {
    for id in members {
        let [start, end] = pieces.finite_ends(id);
        breaks.extend(start.into_iter().chain(end));
        if start.is_none() {
            covering.push(id);
        }
    }
    breaks.sort_unstable_by(|a, b| pieces.compare(a, b));
}

/// The same for arcs, counter-clockwise from the conic's left extreme.
fn arrange_around(
    pieces: &Pieces,
    conic: &Conic,
    members: impl Iterator<Item = PieceId>,
    breaks: &mut Vec<LazyPoint>,
    covering: &mut Vec<PieceId>,
) {
    let order = |(a, _): &(ExactPoint, LazyPoint), (b, _): &(ExactPoint, LazyPoint)| {
        conic.order_around(a, b)
    };
    let mut ends = Vec::new();
    for id in members {
        let own = pieces.arc_ends(id).map(|own| own.map(|end| (pieces.exact(&end), end)));
        if own.as_ref().is_none_or(|[from, to]| order(to, from).is_lt()) {
            covering.push(id);
        }
        ends.extend(own.into_iter().flatten());
    }
    ends.sort_unstable_by(order);
    breaks.extend(ends.into_iter().map(|(_, point)| point));
}

/// Removes both copies of whatever is in a sorted list twice.
fn remove_pairs(ids: &mut Vec<PieceId>) {
    let mut kept = 0;
    for i in 0..ids.len() {
        if kept > 0 && ids[kept - 1] == ids[i] {
            kept -= 1;
        } else {
            ids[kept] = ids[i];
            kept += 1;
        }
    }
    ids.truncate(kept);
}
