//! Every point where two pieces meet.

use super::point::{LazyPoint, Recipe};
use super::{PieceId, Pieces};
use crate::planar::{Axis, ExactPoint, Meet, Tip, crossing};
use crate::search::strategy::hits::Hits;

impl Pieces {
    /// Records every point where two pieces meet, the ends of an overlap included.
    #[inline]
    pub fn meet(&self, a: PieceId, b: PieceId, hits: &mut Hits) {
        let (ours, theirs) = (&self[a], &self[b]);
        if !(ours.is_plain() && theirs.is_plain()) {
            return self.meet_in_general(a, b, hits);
        }
        let marks = [ours.marks, theirs.marks];
        match ours.edge.meet(&theirs.edge) {
            Meet::Apart => {}
            Meet::Crossing => {
                let point = crossing::rounded(&ours.edge, &theirs.edge);
                hits.add(LazyPoint::new(point, [a, b], Recipe::Crossing));
            }
            Meet::At(point) => hits.add_contact([a, b], marks, [point; 2], |_| None),
            Meet::Overlap(from, to) => hits.add_contact([a, b], marks, [from, to], |_| None),
        }
    }

    fn meet_in_general(&self, a: PieceId, b: PieceId, hits: &mut Hits) {
        if self.is_either_curved(a, b) {
            return self.meet_curved(a, b, hits);
        }
        let mut add_tip = |tip| {
            let (pair, end) = match tip {
                Tip::OurStart => ([a, b], 0),
                Tip::OurEnd => ([a, b], 1),
                Tip::TheirStart => ([b, a], 0),
                Tip::TheirEnd => ([b, a], 1),
            };
            if let Some(site) = self.site_at_end(pair, end) {
                hits.add(site);
            }
        };
        match self.as_span(a).meet(&self.as_span(b)) {
            Meet::Apart => {}
            Meet::Crossing => hits.add(self.crossing_of_spans(a, b)),
            Meet::At(tip) => add_tip(tip),
            Meet::Overlap(from, to) => {
                add_tip(from);
                add_tip(to);
                hits.links.push([a, b]);
            }
        }
    }

    pub fn crossing_of_spans(&self, a: PieceId, b: PieceId) -> LazyPoint {
        let point = ExactPoint::crossing(self.support_line(a), self.support_line(b)).point();
        LazyPoint::new(point, [a, b], Recipe::Crossing)
    }

    /// [`Pieces::meet`], for a pair with a curved piece.
    fn meet_curved(&self, a: PieceId, b: PieceId, hits: &mut Hits) {
        // The parts of one arc meet only at their joints.
        if self.siblings(a) == self.siblings(b) || !self.visit_cuts(a, b, |site| hits.add(site)) {
            return;
        }
        let (Some(ours), Some(theirs)) = (self.part(a), self.part(b)) else { return };
        for (pair, part) in [([a, b], ours), ([b, a], theirs)] {
            for (end, point) in [&part.start, &part.end].into_iter().enumerate() {
                let half = if ours.half == theirs.half {
                    part.half
                } else {
                    part.conic.facing(point, Axis::Y)
                };
                if self.locate(pair[1], point, half).is_some() {
                    self.site_at_end(pair, end).into_iter().for_each(|site| hits.add(site));
                }
            }
        }
        if ours.half == theirs.half && ours.start < theirs.end && theirs.start < ours.end {
            hits.links.push([a, b]);
        }
    }
}
