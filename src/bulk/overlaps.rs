//! The last pass: along each set of linked pieces, the stretches that two or more cover.

use super::links::{Link, gather_sets};
use super::pieces::{PieceId, Pieces};
use super::site::Site;
use super::sort::Sorter;
use super::sweep::Geometry;
use crate::planar::{Aabb, Span, Stretch};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct OverlapRow {
    pub start: Option<Site>,
    pub end: Option<Site>,
    /// The lowest piece that covers the stretch.
    pub piece: PieceId,
    /// In [`Overlaps::curves`].
    pub curves: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overlaps {
    pub rows: Vec<OverlapRow>,
    pub curves: Vec<u32>,
}

impl OverlapRow {
    pub fn stretch(&self, pieces: &Pieces) -> Stretch {
        let [start, end] = [self.start, self.end].map(|end| end.map(|site| pieces.exact(&site)));
        Stretch::new(Span { carrier: pieces.carrier(self.piece), start, end })
    }
}

impl Overlaps {
    pub fn from_links(pieces: &Pieces, mut links: Vec<Link>) -> Self {
        gather_sets(&mut links);
        let mut overlaps = Self::default();
        let (mut cuts, mut covering) = (Vec::new(), Vec::new());
        for set in links.chunk_by(|a, b| a[0] == b[0]) {
            cuts.clear();
            covering.clear();
            for &[_, id] in set {
                let [start, end] = pieces.finite_ends(id);
                cuts.extend(start.into_iter().chain(end));
                if start.is_none() {
                    covering.push(id);
                }
            }
            cuts.sort_unstable_by(|a, b| pieces.compare(a, b));
            overlaps.walk(pieces, &cuts, &mut covering);
        }
        // Which sets were linked depends on the strategy, so the order must not follow them.
        let rows = &overlaps.rows;
        let start = |&i: &usize| rows[i].start.map_or(Aabb::EVERYTHING.min, |site| site.point);
        let mut order: Vec<_> = Sorter::default().order(rows.len(), |i| start(&i)).collect();
        for alike in order.chunk_by_mut(|a, b| start(a) == start(b)) {
            alike.sort_unstable_by_key(|&i| (rows[i].piece, i));
        }
        Self { rows: order.into_iter().map(|i| rows[i].clone()).collect(), ..overlaps }
    }

    /// Goes along sorted `cuts`, at each of which its own piece starts or stops covering.
    fn walk(&mut self, pieces: &Pieces, cuts: &[Site], covering: &mut Vec<PieceId>) {
        let mut start = None;
        for here in cuts.chunk_by(|a, b| pieces.are_one_point(a, b)) {
            self.add(pieces, start, Some(here[0]), covering);
            start = Some(here[0]);
            covering.extend(here.iter().map(|cut| cut.origin.pieces[0]));
            covering.sort();
            remove_pairs(covering);
        }
        self.add(pieces, start, None, covering);
    }

    fn add(
        &mut self,
        pieces: &Pieces,
        start: Option<Site>,
        end: Option<Site>,
        covering: &[PieceId],
    ) {
        if pieces.hold_opposed_pair(covering) {
            let first = self.curves.len();
            let by_curve = covering.chunk_by(|&a, &b| pieces[a].curve == pieces[b].curve);
            self.curves.extend(by_curve.map(|ids| pieces[ids[0]].curve));
            let curves = first..self.curves.len();
            self.rows.push(OverlapRow { start, end, piece: covering[0], curves });
        }
    }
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
